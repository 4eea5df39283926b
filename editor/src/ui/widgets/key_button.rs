//! The diamond that stands for a key.

use egui::{Color32, Painter, Pos2, Sense, Shape, Stroke, Ui, WidgetType, vec2};
use fieldroute_core::Endpoint;

use super::buttons::label_as;
use crate::ui::theme::Palette;
use crate::ui::workbench::Workbench;

pub fn diamond(painter: &Painter, at: Pos2, radius: f32, fill: Color32, line: Color32) {
    let corners = [
        vec2(0.0, -1.0),
        vec2(1.0, 0.0),
        vec2(0.0, 1.0),
        vec2(-1.0, 0.0),
    ];
    painter.add(Shape::convex_polygon(
        corners.map(|it| at + it * radius).into(),
        fill,
        Stroke::new(1.0, line),
    ));
}

/// Coloured if the fields have keys, and filled if they have one at the playhead.
pub fn key_button(ui: &mut Ui, bench: &mut Workbench, fields: &[Endpoint]) {
    let (palette, now, track) = (Palette::of(ui), bench.tick(), bench.track_of(&fields[0]));
    let is_on_key = track.iter().flat_map(|it| &it.keys).any(|it| it.is_at(now));
    let (rect, response) = ui.allocate_exact_size(vec2(14.0, 18.0), Sense::click());
    let line = match track {
        Some(_) => palette.selected,
        None if response.hovered() || response.has_focus() => palette.text,
        None => palette.faint.gamma_multiply(0.6),
    };
    diamond(
        ui.painter(),
        rect.center(),
        4.5,
        if is_on_key {
            line
        } else {
            Color32::TRANSPARENT
        },
        line,
    );
    let (verb, help) = if is_on_key {
        ("Unkey", "Remove the key at this tick")
    } else {
        ("Key", "Key it at this tick")
    };
    label_as(
        &response,
        WidgetType::Button,
        &format!("{verb} {}", fields[0]),
    );
    if response.on_hover_text(help).clicked() {
        bench.toggle_keys(fields);
    }
}
