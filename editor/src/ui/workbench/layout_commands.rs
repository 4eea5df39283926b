//! The commands that change only how the canvas looks.

use super::selection::Selection;
use super::state::Workbench;
use crate::ui::board::{Board, Card};
use crate::ui::commands::Command;
use egui::{Align, Pos2, Rect, vec2};
use fieldroute_core::{Name, Note};
use fieldroute_nodes::roles;

impl Workbench {
    /// A part is folded into its Shape for as long as it has no place of its own.
    pub(super) fn fold(&mut self, nodes: &[Name]) {
        let (board, here) = (self.board(), self.here());
        let is_shape =
            |card: &&Card| card.node_type.roles.contains(&roles::SHAPE) && !card.is_instance;
        let shapes: Vec<&Card> = nodes
            .iter()
            .filter_map(|it| board.card_of(it))
            .filter(is_shape)
            .collect();
        if shapes.iter().all(|it| it.folded.is_empty()) {
            let shapes: Vec<Name> = shapes.iter().map(|it| it.name.clone()).collect();
            let mut parts = here.in_order(&here.with_contents(&shapes));
            parts.retain(|it| !shapes.contains(it));
            self.arrangement()
                .automatic
                .retain(|it, _| !parts.contains(it));
            self.change("Fold", |draft, _| {
                parts.iter().try_for_each(|it| draft.place(it, None))
            });
            return;
        }
        self.change("Unfold", |draft, _| {
            for shape in shapes {
                let mut corner = shape.rect.min - vec2(Card::COLUMN, 0.0);
                for part in &shape.folded {
                    corner = board.free_spot(corner, vec2(Card::WIDTH, 130.0));
                    draft.place(part, Some(corner))?;
                    corner.y += 150.0;
                }
            }
            Ok(())
        });
    }

    pub(super) fn add_note(&mut self, is_frame: bool) {
        let around = self
            .board()
            .bounds_of(&self.selection.names())
            .filter(|_| is_frame);
        let size = if is_frame {
            vec2(480.0, 300.0)
        } else {
            vec2(220.0, 100.0)
        };
        let spot = self.spot_for_card().round();
        let area = around.map_or([spot.x, spot.y, size.x, size.y], frame_around);
        let mut note = Note::new(if is_frame { "Frame" } else { "Note" }, area);
        note.is_frame = is_frame;
        let notes = [&self.here().scope.notes[..], &[note]].concat();
        let newest = notes.len() - 1;
        self.change(
            if is_frame { "Add frame" } else { "Add note" },
            |draft, _| draft.set_notes(notes),
        );
        self.selection = Selection {
            notes: vec![newest],
            ..Selection::default()
        };
        self.reveals += 1;
        if !is_frame {
            self.ask(Command::Rename);
        }
    }

    /// Lines cards up along `axis`, and spreads them along the other where they would overlap.
    pub(super) fn align(&mut self, nodes: &[Name], axis: usize, side: Align) {
        self.change("Align", |draft, board| {
            let bounds = board.bounds_of(nodes).unwrap_or(Rect::ZERO);
            let mut cards: Vec<&Card> = board
                .places_of(nodes)
                .into_iter()
                .map(|it| &board.cards[it])
                .collect();
            let across = 1 - axis;
            cards.sort_by(|a, b| a.rect.min[across].total_cmp(&b.rect.min[across]));
            let mut free = f32::MIN;
            for card in cards {
                let mut corner = card.rect.min;
                corner[axis] =
                    bounds.min[axis] + side.to_factor() * (bounds.size() - card.rect.size())[axis];
                corner[across] = corner[across].max(free);
                free = corner[across] + card.rect.size()[across] + 20.0;
                draft.place(&card.name, Some(corner))?;
            }
            Ok(())
        });
    }

    /// The selection or, with fewer than two nodes selected, everything. Then each frame keeps its
    /// cards, and goes beneath the rest.
    pub(super) fn arrange(&mut self, nodes: &[Name]) {
        self.change("Arrange", |draft, board| {
            let is_all = nodes.len() < 2;
            let mut loose = if is_all {
                (0..board.cards.len()).collect()
            } else {
                board.places_of(nodes)
            };
            let corners = loose.iter().map(|&it| board.cards[it].rect.min);
            let mut corner = corners.reduce(Pos2::min).unwrap_or_default();
            let mut notes = draft.here().scope.notes.clone();
            let mut groups = Vec::new();
            for frame in notes.iter_mut().filter(|it| is_all && it.is_frame) {
                let is_framed = |it: &mut usize| {
                    Board::area_of(frame.area).contains(board.cards[*it].rect.center())
                };
                groups.push((loose.extract_if(.., is_framed).collect(), Some(frame)));
            }
            for (cards, frame) in std::iter::once((loose, None)).chain(groups) {
                let mut taken = Rect::NOTHING;
                for (&card, place) in cards.iter().zip(board.arranged(&cards, corner)) {
                    draft.place(&board.cards[card].name, Some(place))?;
                    taken |= Rect::from_min_size(place, board.cards[card].rect.size());
                }
                if let Some(frame) = frame.filter(|_| !cards.is_empty()) {
                    frame.area = frame_around(taken);
                }
                corner.y = corner.y.max(taken.bottom() + 100.0);
            }
            if notes != draft.here().scope.notes {
                draft.set_notes(notes)?;
            }
            Ok(())
        });
    }
}

/// With room for the title.
fn frame_around(cards: Rect) -> [f32; 4] {
    [
        cards.left() - 20.0,
        cards.top() - 48.0,
        cards.width() + 40.0,
        cards.height() + 68.0,
    ]
}
