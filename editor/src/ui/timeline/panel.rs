//! The panel of keys: its tracks, and its view of the ticks.

use egui::{
    Align2, Color32, FontId, Id, PointerButton, Rangef, Rect, Response, Sense, Stroke, Ui,
    WidgetType, pos2, vec2,
};
use egui_phosphor::regular as icon;
use fieldroute_core::Name;

use super::curves::{Channel, Chart, channels, fitted};
use super::dope_sheet::paint_row;
use super::gestures::{Gestures, Spot};
use super::key_bar::key_bar;
use super::key_commands::{add_key, edit_keys};
use super::key_selection::KeySelection;
use super::ruler::{Axis, paint_playhead, ruler, snapped};
use crate::ui::commands::{AnimationCommand, GraphCommand};
use crate::ui::editing::Track;
use crate::ui::theme::Palette;
use crate::ui::widgets::{command_button, icon_button, icon_toggle, label_as, one_line};
use crate::ui::workbench::Workbench;

/// In points.
const ROW: f32 = 22.0;
const NAMES: f32 = 190.0;

#[derive(Default)]
pub struct KeysPanel {
    shows_curves: bool,
    shows_only_selected: bool,
    /// The ticks in view, unless they are the timeline's.
    ticks: Option<[f64; 2]>,
    /// The values in view. They stay while keys are dragged.
    values: [f64; 2],
    /// How far the rows are scrolled, in points.
    scroll: f32,
    /// The track whose curves show, and which of those are hidden.
    active: Option<Name>,
    hidden: [bool; Track::MOST_CURVES],
    gestures: Gestures,
    copied: Vec<Track>,
}

impl KeysPanel {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        bench.animating.is_pointed_at = ui.rect_contains_pointer(ui.max_rect());
        ui.horizontal(|ui| self.toolbar(ui, bench));
        let (tracks, palette) = (bench.tracks(), Palette::of(ui));
        let rows = self.rows(bench, &tracks);
        if rows.is_empty() {
            ui.weak("Nothing here has keys. Click the diamond beside a field in the inspector, or press I to key the selection's pose.");
            return;
        }
        let (whole, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let (names, right) =
            whole.split_left_right_at_x(whole.left() + NAMES.min(0.4 * whole.width()));
        let (scale, sheet) = right.split_top_bottom_at_y(whole.top() + ROW);
        if sheet.size().min_elem() < 16.0 {
            return;
        }
        let response = ui.interact(sheet, Id::new("keys"), Sense::CLICK | Sense::DRAG);
        label_as(&response, WidgetType::Other, "Keys");
        let axis = self.steer(ui, &response, bench, rows.len());
        ruler(ui, bench, scale, &axis, "Playhead over the keys", f64::MAX);
        let (painter, span) = (ui.painter_at(sheet), bench.span());
        painter.rect_filled(sheet, 0, palette.bar);
        let limits = axis.point(span.start.into())..=axis.point(span.end.into());
        painter.rect_filled(
            Rect::from_x_y_ranges(limits, sheet.y_range()),
            0,
            palette.canvas,
        );
        axis.marks(46.0).for_each(|it| {
            _ = painter.vline(
                axis.point(it),
                sheet.y_range(),
                Stroke::new(1.0, palette.line.gamma_multiply(0.6)),
            )
        });

        let row_at = |y: f32| {
            rows.get(((y - sheet.top() + self.scroll) / ROW) as usize)
                .copied()
        };
        let (top, under) = (
            sheet.top() - self.scroll,
            response.interact_pointer_pos().and_then(|it| row_at(it.y)),
        );
        let active = rows
            .iter()
            .copied()
            .find(|&it| Some(&tracks[it].node) == self.active.as_ref());
        let active = active
            .or_else(|| {
                bench.chosen(&tracks).find_map(|it| {
                    rows.iter()
                        .copied()
                        .find(|&row| tracks[row].node == it.node)
                })
            })
            .unwrap_or(rows[0]);
        let mut spots = Vec::new();
        for (line, &place) in rows.iter().enumerate() {
            let down = Rangef::new(top + ROW * line as f32, top + ROW * (line + 1) as f32);
            if down.intersects(sheet.y_range()) {
                let name =
                    Rect::from_x_y_ranges(names.x_range(), down.intersection(sheet.y_range()));
                self.name(
                    ui,
                    name,
                    &tracks[place],
                    self.shows_curves && place == active,
                );
                if !self.shows_curves {
                    let row = Rect::from_x_y_ranges(sheet.x_range(), down);
                    paint_row(
                        &painter,
                        palette,
                        row,
                        &axis,
                        (place, &tracks[place]),
                        &self.gestures.selection,
                        &mut spots,
                    );
                }
            }
        }
        if self.shows_curves {
            self.curves(
                ui,
                bench,
                sheet,
                &axis,
                (active, &tracks[active]),
                &mut spots,
            );
        }
        paint_playhead(&painter, palette, axis.point(bench.tick()), sheet.y_range());
        label_spots(ui, &tracks, &spots);
        let added = self.gestures.follow(ui, &response, bench, &axis, &spots);
        if let Some((at, place)) = added.zip(if self.shows_curves {
            Some(active)
        } else {
            under
        }) {
            add_key(bench, tracks[place].clone(), snapped(ui, axis.number(at.x)));
        }
        if let Some((node, _)) = self
            .gestures
            .selection
            .0
            .last()
            .filter(|_| !self.shows_curves)
        {
            self.active = Some(node.clone());
        }
    }

    /// The places of the tracks that are listed.
    fn rows(&self, bench: &Workbench, tracks: &[Track]) -> Vec<usize> {
        let chosen: Vec<&Name> = if self.shows_only_selected {
            bench.chosen(tracks).map(|it| &it.node).collect()
        } else {
            Vec::new()
        };
        (0..tracks.len())
            .filter(|&it| !self.shows_only_selected || chosen.contains(&&tracks[it].node))
            .collect()
    }

    fn toolbar(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.selectable_value(&mut self.shows_curves, false, "Dope sheet");
        ui.selectable_value(&mut self.shows_curves, true, "Curves");
        self.shows_only_selected ^= icon_toggle(
            ui,
            icon::FUNNEL,
            "Only the selection's keys",
            self.shows_only_selected,
        )
        .clicked();
        command_button(ui, bench, AnimationCommand::PreviousKey.into(), false);
        command_button(ui, bench, AnimationCommand::NextKey.into(), false);
        ui.separator();
        let buttons = [
            (icon::COPY, "Copy keys", GraphCommand::Copy),
            (
                icon::CLIPBOARD,
                "Paste keys at the playhead",
                GraphCommand::Paste,
            ),
            (icon::TRASH, "Delete keys", GraphCommand::Delete),
        ];
        for (glyph, label, command) in buttons {
            if icon_button(ui, glyph, label).clicked() {
                self.perform(command, bench);
            }
        }
        key_bar(ui, bench, &mut self.gestures.selection);
    }

    /// The wheel zooms, or with Shift scrolls the rows, and the other buttons pan.
    fn steer(&mut self, ui: &Ui, response: &Response, bench: &mut Workbench, rows: usize) -> Axis {
        let span = bench.span();
        let margin = 0.03 * f64::from(span.end - span.start);
        let mut axis = Axis {
            numbers: self
                .ticks
                .unwrap_or([f64::from(span.start) - margin, f64::from(span.end) + margin]),
            points: response.rect.x_range(),
        };
        let (wheel, pointer) = ui.input(|it| (it.smooth_scroll_delta, it.pointer.hover_pos()));
        let is_panned = response.dragged_by(PointerButton::Middle)
            || response.dragged_by(PointerButton::Secondary);
        let travel = if is_panned {
            response.drag_delta()
        } else {
            vec2(0.0, 0.0)
        };
        let (mut zoom, mut scroll) = (1.0, travel.y);
        if bench.animating.is_pointed_at {
            (zoom, scroll) = if response.hovered() {
                (f64::from(-wheel.y / 300.0).exp(), scroll + wheel.x)
            } else {
                (1.0, wheel.y)
            };
        }
        let centre = axis.number(pointer.map_or(0.0, |it| it.x));
        let moved = axis
            .numbers
            .map(|it| centre + (it - centre) * zoom - f64::from(travel.x) * axis.grain());
        if (zoom != 1.0 || travel.x != 0.0) && (0.1..1e8).contains(&(moved[1] - moved[0])) {
            (self.ticks, axis.numbers) = (Some(moved), moved);
        }
        self.scroll = (self.scroll - scroll)
            .min(ROW * rows as f32 - response.rect.height())
            .max(0.0);
        axis
    }

    /// A click on it selects the track's keys, or shows its curves.
    fn name(&mut self, ui: &Ui, rect: Rect, track: &Track, is_active: bool) {
        let (palette, title) = (Palette::of(ui), &track.title);
        let response = ui.interact(rect, Id::new(("track", &track.node)), Sense::click());
        label_as(&response, WidgetType::Button, &format!("Keys of {title}"));
        let fill = if is_active || response.hovered() {
            palette.control
        } else {
            Color32::TRANSPARENT
        };
        ui.painter().rect_filled(rect.shrink(1.0), 3, fill);
        one_line(
            &ui.painter_at(rect),
            rect.shrink2(vec2(5.0, 0.0)),
            Align2::LEFT_CENTER,
            title,
            FontId::proportional(12.5),
            palette.text,
        );
        if response.on_hover_text(&*track.node).clicked() {
            (self.active, self.hidden) = (Some(track.node.clone()), Default::default());
            self.gestures.selection = KeySelection::all((!self.shows_curves).then_some(track));
        }
    }

    fn curves(
        &mut self,
        ui: &Ui,
        bench: &Workbench,
        rect: Rect,
        ticks: &Axis,
        track: (usize, &Track),
        spots: &mut Vec<Spot>,
    ) {
        let ((channels, unit), palette, painter) = (
            channels(bench.here(), track.1),
            Palette::of(ui),
            ui.painter_at(rect),
        );
        let shown: Vec<&Channel> = channels
            .iter()
            .zip(self.hidden)
            .filter(|it| !it.1)
            .map(|it| it.0)
            .collect();
        let across = (0..=rect.width() as usize).map(|it| ticks.number(rect.left() + it as f32));
        let played = bench.here().played(track.1, &Vec::from_iter(across));
        if !self.gestures.is_dragging() {
            self.values = fitted(track.1, &shown, &played);
        }
        let values = Axis {
            numbers: self.values,
            points: rect.y_range(),
        };
        let chart = Chart {
            painter: &painter,
            palette,
            rect,
            ticks: *ticks,
            values,
        };
        chart.paint_scale(&unit);
        for channel in &shown {
            let curve = (*channel, &played[channel.place][..]);
            chart.paint(track, curve, &self.gestures.selection, spots);
        }
        if channels.is_empty() {
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                "Its values are whole lists, which have no curves.",
                FontId::proportional(13.0),
                palette.faint,
            );
        }
        for (place, channel) in channels.iter().enumerate().filter(|_| channels.len() > 1) {
            let chip = Rect::from_min_size(
                pos2(
                    rect.right() - 40.0 * (channels.len() - place) as f32,
                    rect.top() + 4.0,
                ),
                vec2(36.0, 18.0),
            );
            let response = ui.interact(chip, Id::new(("channel", place)), Sense::click());
            label_as(
                &response,
                WidgetType::Button,
                &format!("Show or hide {}", channel.name),
            );
            self.hidden[place] ^= response.on_hover_text("Show or hide").clicked();
            painter.rect_filled(chip, 3, palette.control);
            painter.text(
                chip.center(),
                Align2::CENTER_CENTER,
                channel.name,
                FontId::proportional(12.5),
                if self.hidden[place] {
                    palette.faint.gamma_multiply(0.5)
                } else {
                    channel.color
                },
            );
        }
    }

    /// Shows all the keys and the whole timeline.
    pub fn fit(&mut self, bench: &mut Workbench) {
        let (span, tracks) = (bench.span(), bench.tracks());
        let ticks = tracks.iter().flat_map(|it| &it.keys).map(|it| it.tick);
        let (first, last) = ticks.fold(
            (span.start.into(), span.end.into()),
            |(first, last): (f64, f64), it| (first.min(it), last.max(it)),
        );
        self.ticks = Some([first - 0.03 * (last - first), last + 0.03 * (last - first)]);
    }

    /// Says whether the command is one for keys.
    pub fn perform(&mut self, command: GraphCommand, bench: &mut Workbench) -> bool {
        let tracks = bench.tracks();
        let rows = self.rows(bench, &tracks);
        let selection = &mut self.gestures.selection;
        if command == GraphCommand::SelectAll {
            *selection = KeySelection::all(rows.iter().map(|&it| &tracks[it]));
            return true;
        }
        edit_keys(command, selection, &mut self.copied, bench)
    }
}

/// Names keys and handles for screen readers.
fn label_spots(ui: &Ui, tracks: &[Track], spots: &[Spot]) {
    const MOST: usize = 300;
    for (place, spot) in spots.iter().enumerate().take(MOST) {
        let track = &tracks[spot.track];
        let what = spot
            .handle
            .map_or("Key", |it| ["Handle before", "Handle after"][it]);
        let channel = spot
            .channel
            .map(|it| format!("[{}]", it.0))
            .unwrap_or_default();
        let response = ui.interact(
            Rect::from_center_size(spot.at, vec2(8.0, 8.0)),
            Id::new(("key spot", place)),
            Sense::hover(),
        );
        label_as(
            &response,
            WidgetType::Other,
            &format!(
                "{what} {}{channel} at {}",
                track.title,
                (track.keys[spot.key].tick * 100.0).round() / 100.0
            ),
        );
    }
}
