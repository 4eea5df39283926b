//! Turns clicks and drags on the canvas into changes.

use std::rc::Rc;

use egui::{Key, PointerButton, Pos2, Rect, Response, Vec2};
use fieldroute_core::Value;

use super::drag::{Drag, LooseWire, Move, boxed, cut};
use super::hit::{Hit, Spot};
use super::inline::{Inline, Subject};
use super::values::{number_count, slots};
use super::view::View;
use crate::ui::board::Board;
use crate::ui::widgets::{ValueChange, author, dragged_number};
use crate::ui::workbench::{Purpose, Request, Selection, Workbench};

/// What the pointer is doing.
#[derive(Default)]
pub(super) struct Pointer {
    pub drag: Option<Drag>,
    /// What the drag's places refer to.
    board: Option<Rc<Board>>,
    /// On the screen.
    pub position: Pos2,
    pub inline: Option<Inline>,
}

impl Pointer {
    pub fn handle(&mut self, response: &Response, view: &mut View, bench: &mut Workbench) {
        let board = bench.board();
        let (origin, latest, is_cancelled) = response.ctx.input(|it| {
            (
                it.pointer.press_origin(),
                it.pointer.latest_pos(),
                it.key_pressed(Key::Escape),
            )
        });
        self.position = latest.unwrap_or(self.position);
        let is_stale = self
            .board
            .as_ref()
            .is_some_and(|it| !Rc::ptr_eq(it, &board))
            && !matches!(self.drag, Some(Drag::Number { .. } | Drag::Resize { .. }));
        if is_cancelled || is_stale {
            (self.drag, self.board) = (None, None);
        }
        if response.contains_pointer() {
            let (wheel, pinch) = response
                .ctx
                .input(|it| (it.smooth_scroll_delta, it.zoom_delta()));
            view.zoom_about(self.position, pinch * (wheel.y / 300.0).exp());
            view.pan(Vec2::new(wheel.x, 0.0));
        }
        let hit_at =
            |point, bench: &Workbench| Hit::at(point, view, &board, &bench.here().scope.notes);

        if let Some(origin) = origin.filter(|_| response.drag_started()) {
            self.drag = begin(
                response,
                hit_at(origin, bench),
                view.on_canvas(origin),
                &board,
                bench,
            );
            self.board = Some(board.clone());
        } else if response.clicked() {
            self.click(response, hit_at(self.position, bench), view, &board, bench);
        }
        if response.drag_stopped() {
            self.finish(&hit_at(self.position, bench), view, &board, bench);
        } else if response.dragged() {
            self.follow(response, view, &board, bench);
        } else {
            (self.drag, self.board) = (None, None);
        }
    }

    fn click(
        &mut self,
        response: &Response,
        hit: Hit,
        view: &View,
        board: &Board,
        bench: &mut Workbench,
    ) {
        let adds = response
            .ctx
            .input(|it| it.modifiers.shift || it.modifiers.command);
        let is_double = response.double_clicked() || response.triple_clicked();
        match hit {
            Hit::Card(card, Spot::Footer) => {
                let (name, expanded) = (&board.cards[card].name, &mut bench.arrangement().expanded);
                if !expanded.remove(name) {
                    expanded.insert(name.clone());
                }
            }
            Hit::Card(card, Spot::Value(row, place)) => {
                let card = &board.cards[card];
                let field = card.rows[row].field.clone();
                let slot = slots(&card.rows[row], card.row_rect(row))
                    .nth(place)
                    .unwrap_or(card.rect);
                match bench.shown_value(&field) {
                    Some(Value::SFBool(old)) => {
                        author(bench, &[field], &ValueChange::Whole((!old).into()))
                    }
                    _ if card.rows[row].info().and_then(number_count).is_some() => {
                        self.inline = Some(Inline::new(Subject::Number(field, place), slot))
                    }
                    _ => self.inline = Some(Inline::new(Subject::Value(field), card.row_rect(row))),
                }
            }
            Hit::Card(card, _) => {
                let card = &board.cards[card];
                // Quick clicks on two cards are no double click.
                let is_again = is_double && !adds && bench.selection.nodes.contains(&card.name);
                bench.selection.pick(&card.name, adds);
                if is_again && !bench.enter(&card.name) && !card.is_interface() {
                    self.inline = Some(Inline::new(
                        Subject::Name(card.name.clone()),
                        card.header().shrink(7.0),
                    ));
                }
            }
            Hit::Note(note) | Hit::NoteCorner(note) if is_double => {
                self.inline = Some(Inline::new(
                    Subject::Note(note),
                    Board::area_of(bench.here().scope.notes[note].area).shrink(4.0),
                ));
            }
            Hit::Nothing if is_double => {
                bench.requests.push(Request::Search(
                    Purpose::Add(view.on_canvas(self.position), None),
                    Some(self.position),
                ));
            }
            other => select(&other, adds, board, bench),
        }
    }

    fn follow(
        &mut self,
        response: &Response,
        view: &mut View,
        board: &Board,
        bench: &mut Workbench,
    ) {
        if matches!(
            self.drag,
            Some(Drag::Wire(_) | Drag::Move(_) | Drag::Select { .. })
        ) {
            // Past the edge, the canvas comes along.
            let beyond = self.position - view.screen.clamp(self.position);
            view.pan(
                -beyond.clamp(Vec2::splat(-60.0), Vec2::splat(60.0))
                    * response.ctx.input(|it| it.stable_dt.min(0.1))
                    * 10.0,
            );
            response.ctx.request_repaint();
        }
        let point = view.on_canvas(self.position);
        match &mut self.drag {
            Some(Drag::Pan) => view.pan(response.drag_delta()),
            Some(Drag::Select { start, kept }) => {
                bench.selection = boxed(bench, board, Rect::from_two_pos(*start, point), kept)
            }
            Some(Drag::Cut(stroke)) => {
                stroke.extend((stroke.last() != Some(&point)).then_some(point))
            }
            Some(Drag::Move(moving)) => moving.follow(bench, board, point),
            Some(Drag::Number {
                field,
                info,
                place,
                start,
            }) if response.drag_delta().x != 0.0 => {
                let number = dragged_number(
                    info,
                    *start,
                    response.total_drag_delta().unwrap_or_default().x,
                );
                author(
                    bench,
                    std::slice::from_ref(field),
                    &ValueChange::Number(*place, number),
                );
            }
            Some(Drag::Resize { note }) if response.drag_delta() != Vec2::ZERO => {
                let mut notes = bench.here().scope.notes.clone();
                if let Some([x, y, width, height]) = notes.get_mut(*note).map(|it| &mut it.area) {
                    [*width, *height] = (point - Pos2::new(*x, *y) + Vec2::splat(6.0))
                        .max(Vec2::new(100.0, 40.0))
                        .round()
                        .into();
                }
                let scope = bench.here().name.clone();
                bench.apply(
                    "Resize",
                    fieldroute_core::Edit::SetNotes { scope, notes },
                    Some(response.id),
                );
            }
            _ => {}
        }
    }

    fn finish(&mut self, hit: &Hit, view: &View, board: &Board, bench: &mut Workbench) {
        let point = view.on_canvas(self.position);
        self.board = None;
        match self.drag.take() {
            Some(Drag::Cut(stroke)) => cut(bench, board, &[&stroke[..], &[point]].concat()),
            Some(Drag::Move(mut moving)) => {
                moving.follow(bench, board, point);
                moving.finish(bench);
            }
            Some(Drag::Wire(wire)) if view.screen.contains(self.position) => {
                wire.finish(bench, board, hit, point, self.position)
            }
            _ => {}
        }
    }
}

/// Makes `hit` the selection or, if `adds`, a part of it.
pub(super) fn select(hit: &Hit, adds: bool, board: &Board, bench: &mut Workbench) {
    let selection = &mut bench.selection;
    if !adds {
        *selection = Selection::default();
    }
    match *hit {
        _ if is_selected(hit, board, selection) => {}
        Hit::Card(card, _) => {
            selection.nodes.insert(board.cards[card].name.clone());
        }
        Hit::Wire(wire) => selection.wires.push(board.wires[wire].link.clone()),
        Hit::Note(note) | Hit::NoteCorner(note) => selection.notes.push(note),
        Hit::Nothing => {}
    }
}

pub(super) fn is_selected(hit: &Hit, board: &Board, selection: &Selection) -> bool {
    match hit {
        Hit::Card(card, _) => selection.nodes.contains(&board.cards[*card].name),
        Hit::Wire(wire) => selection.wires.contains(&board.wires[*wire].link),
        Hit::Note(note) | Hit::NoteCorner(note) => selection.notes.contains(note),
        Hit::Nothing => false,
    }
}

fn begin(
    response: &Response,
    hit: Hit,
    start: Pos2,
    board: &Board,
    bench: &mut Workbench,
) -> Option<Drag> {
    let modifiers = response.ctx.input(|it| it.modifiers);
    if !response.dragged_by(PointerButton::Primary) {
        let cuts = modifiers.command && response.dragged_by(PointerButton::Secondary);
        return Some(if cuts {
            Drag::Cut(vec![start])
        } else {
            Drag::Pan
        });
    }
    if let Hit::Card(card, Spot::Value(row, place)) = hit
        && let row = &board.cards[card].rows[row]
        && let Some(info) = row.info().filter(|it| number_count(it).is_some())
    {
        let start = *bench.measured_value(&row.field)?.numbers().get(place)?;
        return Some(Drag::Number {
            field: row.field.clone(),
            info: Box::new(bench.here().measure(&row.field).info(info)),
            place,
            start,
        });
    }
    Some(match hit {
        _ if modifiers.alt => Drag::Pan,
        Hit::Card(_, Spot::Pin(pin)) => Drag::Wire(LooseWire::begin(bench, board, pin)?),
        Hit::NoteCorner(note) => Drag::Resize { note },
        Hit::Card(..) | Hit::Note(_) => {
            if !is_selected(&hit, board, &bench.selection) {
                select(&hit, modifiers.shift, board, bench);
            }
            Drag::Move(Move::begin(bench, board, start))
        }
        _ if modifiers.command => Drag::Cut(vec![start]),
        _ => Drag::Select {
            start,
            kept: if modifiers.shift {
                bench.selection.clone()
            } else {
                Selection::default()
            },
        },
    })
}
