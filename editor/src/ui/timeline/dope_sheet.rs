//! A row for each track, with a mark at each key.

use egui::{Painter, Rect, Stroke, pos2};

use super::gestures::Spot;
use super::key_selection::KeySelection;
use super::ruler::Axis;
use crate::ui::editing::Track;
use crate::ui::theme::Palette;
use crate::ui::widgets::diamond;

/// Paints the track at `place` across `row`, and appends its keys to `spots`.
pub(super) fn paint_row(
    painter: &Painter,
    palette: &Palette,
    row: Rect,
    axis: &Axis,
    (place, track): (usize, &Track),
    selection: &KeySelection,
    spots: &mut Vec<Spot>,
) {
    let at = |tick: f64| pos2(axis.point(tick), row.center().y);
    painter.hline(
        row.x_range(),
        row.bottom(),
        Stroke::new(1.0, palette.line.gamma_multiply(0.5)),
    );
    // A bar says that the value stands still.
    for pair in track
        .keys
        .windows(2)
        .filter(|it| it[0].value == it[1].value)
    {
        painter.line_segment(
            [at(pair[0].tick), at(pair[1].tick)],
            Stroke::new(5.0, palette.control),
        );
    }
    let mut last = f32::MIN;
    for (key, it) in track
        .keys
        .iter()
        .enumerate()
        .filter(|(_, it)| row.expand(6.0).contains(at(it.tick)))
    {
        let (at, is_selected) = (at(it.tick), selection.has(track, it));
        if is_selected || at.x - last >= 1.5 {
            diamond(
                painter,
                at,
                5.5,
                if is_selected {
                    palette.selected
                } else {
                    palette.text
                },
                palette.canvas,
            );
            last = at.x;
        }
        spots.push(Spot {
            at,
            track: place,
            key,
            channel: None,
            handle: None,
        });
    }
}
