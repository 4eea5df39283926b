//! Ticks across the screen, with what is cached and the playhead, which can be dragged.

use egui::{Align2, FontId, Painter, Rangef, Rect, Sense, Stroke, Ui, WidgetInfo, pos2};
use fieldroute_nodes::mechanism::Trouble;

use crate::ui::theme::Palette;
use crate::ui::workbench::Workbench;

/// A range of numbers, laid over a range of the screen.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub numbers: [f64; 2],
    pub points: Rangef,
}

impl Axis {
    pub fn point(&self, number: f64) -> f32 {
        let share = (number - self.numbers[0]) / (self.numbers[1] - self.numbers[0]);
        self.points.min + (share as f32).clamp(-100.0, 100.0) * self.points.span()
    }

    pub fn number(&self, point: f32) -> f64 {
        self.numbers[0] + f64::from(point - self.points.min) * self.grain()
    }

    /// What one point of the screen spans.
    pub fn grain(&self) -> f64 {
        (self.numbers[1] - self.numbers[0]) / f64::from(self.points.span())
    }

    /// Round numbers in view, at least `spacing` points apart.
    pub fn marks(&self, spacing: f32) -> impl Iterator<Item = f64> + use<> {
        let least = self.grain().abs() * f64::from(spacing);
        let decade = 10_f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|it| it * decade)
            .find(|it| *it >= least)
            .unwrap_or(10.0 * decade);
        let [first, last] = [
            self.numbers[0].min(self.numbers[1]),
            self.numbers[0].max(self.numbers[1]),
        ];
        (0..200)
            .map(move |it| ((first / step).ceil() + f64::from(it)) * step + 0.0)
            .take_while(move |it| *it <= last)
    }
}

/// Whole ticks, unless Ctrl is held.
pub(super) fn snapped(ui: &Ui, ticks: f64) -> f64 {
    if ui.input(|it| it.modifiers.command) {
        ticks
    } else {
        ticks.round()
    }
}

pub(super) fn paint_playhead(painter: &Painter, palette: &Palette, x: f32, down: Rangef) {
    painter.vline(x, down, Stroke::new(2.0, palette.accent));
}

/// `label` names it for screen readers. Dragging on it scrubs, no further than `last`.
pub(super) fn ruler(
    ui: &Ui,
    bench: &mut Workbench,
    rect: Rect,
    axis: &Axis,
    label: &str,
    last: f64,
) {
    let response = ui.interact(rect, ui.id().with(label), Sense::CLICK | Sense::DRAG);
    let (palette, painter, span) = (Palette::of(ui), ui.painter_at(rect), bench.span());
    if let Some(pointer) = response.interact_pointer_pos() {
        let tick = snapped(ui, axis.number(pointer.x))
            .min(last)
            .max(span.start.into());
        if tick != bench.tick()
            && (response.drag_started()
                || response.clicked()
                || ui.input(|it| it.pointer.any_pressed() || it.pointer.delta().x != 0.0))
        {
            bench.live.set_playing(false);
            bench.seek_tick(tick);
        }
    }
    let now = bench.tick();
    response.widget_info(|| WidgetInfo::slider(true, now, label));
    painter.rect_filled(rect, 3, palette.well);
    for mark in axis.marks(46.0) {
        let x = axis.point(mark);
        painter.vline(x, rect.y_range(), Stroke::new(1.0, palette.line));
        painter.text(
            pos2(x + 3.0, rect.top() + 1.0),
            Align2::LEFT_TOP,
            mark as f32,
            FontId::proportional(10.5),
            palette.faint,
        );
    }
    let frame = bench.live.frame();
    if !frame.is_diverged {
        let [from, to] = frame.cached.times.map(|it| axis.point(span.tick_at(it)));
        painter.rect_filled(
            Rect::from_x_y_ranges(from..=to, rect.bottom() - 3.0..=rect.bottom()),
            0,
            palette.running,
        );
    }
    for incident in bench.incidents() {
        let [from, to] = [incident.from, incident.to].map(|it| axis.point(span.tick_at(it)));
        // A stall comes with a collision, and would hide it.
        let top = rect.bottom()
            - if matches!(incident.trouble, Trouble::Stall { .. }) {
                11.0
            } else {
                7.0
            };
        let mark = Rect::from_x_y_ranges(from - 1.0..=to + 1.0, top..=top + 3.0);
        painter.rect_filled(mark, 1, palette.of_trouble(incident.trouble));
    }
    paint_playhead(&painter, palette, axis.point(now), rect.y_range());
}
