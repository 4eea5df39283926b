//! What the physics is doing, drawn over the scene.

use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Stroke, Ui, WidgetType, vec2};
use fieldroute_nodes::{Overlays, Probe};
use nalgebra::{Point3, Vector3};

use super::lens::Lens;
use crate::ui::live::Frame;
use crate::ui::theme::Palette;
use crate::ui::widgets::label_as;

// Bright in either theme, as they lie on the scene's own colours.
const COLLIDER: Color32 = Color32::from_rgb(60, 220, 130);
const CONTACT: Color32 = Color32::from_rgb(255, 70, 70);
const JOINT: Color32 = Color32::from_rgb(255, 205, 60);
const SLEEP: Color32 = Color32::from_rgb(120, 190, 255);

pub(super) fn choose(ui: &mut Ui, overlays: &mut Overlays) {
    ui.checkbox(&mut overlays.colliders, "Colliders");
    ui.checkbox(&mut overlays.contacts, "Contacts");
    ui.checkbox(&mut overlays.joints, "Joint axes");
    ui.checkbox(&mut overlays.centers_of_mass, "Centres of mass");
    ui.checkbox(&mut overlays.sleep, "Sleeping bodies");
}

pub(super) fn paint(painter: &Painter, lens: &Lens, probe: &Probe) {
    // Of the same length on the screen at any distance.
    let reach = |at: Point3<f32>, direction: Vector3<f32>, points: f32| {
        direction * points * lens.grain(lens.depth(at))
    };
    let on_screen = |points: &[Point3<f32>]| {
        points
            .iter()
            .filter_map(|it| lens.project(*it))
            .collect::<Vec<_>>()
    };
    for ends in &probe.collider_lines {
        lens.line(painter, *ends, Stroke::new(1.0, COLLIDER));
    }
    for &(at, normal) in &probe.contacts {
        lens.line(
            painter,
            [at, at + reach(at, normal, 16.0)],
            Stroke::new(1.5, CONTACT),
        );
        if let Some(centre) = lens.project(at) {
            painter.circle_filled(centre, 2.5, CONTACT);
        }
    }
    for &(at, axis) in &probe.joints {
        let half = reach(at, axis.unwrap_or_default(), 36.0);
        lens.line(painter, [at - half, at + half], Stroke::new(2.0, JOINT));
        if let Some(centre) = lens.project(at) {
            painter.circle_stroke(centre, 4.5, Stroke::new(2.0, JOINT));
        }
    }
    for centre in on_screen(&probe.centers_of_mass) {
        painter.circle(
            centre,
            3.5,
            Color32::WHITE,
            Stroke::new(1.5, Color32::BLACK),
        );
    }
    for centre in on_screen(&probe.sleeping) {
        painter.circle_filled(
            centre + vec2(9.0, -9.0),
            8.0,
            Color32::from_black_alpha(170),
        );
        painter.text(
            centre + vec2(9.0, -9.0),
            Align2::CENTER_CENTER,
            "z",
            FontId::monospace(12.0),
            SLEEP,
        );
    }
    if probe.is_cut_short {
        let corner = lens.rect.left_bottom() + vec2(8.0, -6.0);
        painter.text(
            corner,
            Align2::LEFT_BOTTOM,
            "There is too much to overlay: some is left out.",
            FontId::proportional(12.0),
            JOINT,
        );
    }
}

/// Where the selection has been, and more faintly where it will be.
pub(super) fn paint_trails(ui: &Ui, lens: &Lens, frame: &Frame) {
    let (painter, palette) = (ui.painter_at(lens.rect), Palette::of(ui));
    for trail in &*frame.trails {
        for (from, to) in trail
            .iter()
            .zip(trail.iter().skip(1))
            .filter(|(from, to)| from.1 != to.1)
        {
            let color = if to.0 <= frame.time {
                palette.selected
            } else {
                palette.accent
            };
            lens.line(&painter, [from.1, to.1], Stroke::new(1.8, color));
        }
    }
}

/// Veils a picture in which only the keyframes have reached the playhead.
pub(super) fn paint_pending(ui: &Ui, rect: Rect, frame: &Frame) {
    let (painter, palette) = (ui.painter_at(rect), Palette::of(ui));
    painter.rect_filled(rect, 0, palette.space.gamma_multiply(0.45));
    let text = format!(
        "Simulating: {:.2} of {:.2} s",
        frame.cached.times[1], frame.time
    );
    let response = ui.interact(
        Rect::from_min_size(rect.min, vec2(1.0, 1.0)),
        ui.id().with("pending"),
        Sense::hover(),
    );
    label_as(&response, WidgetType::Label, &text);
    painter.text(
        rect.center_top() + vec2(0.0, 10.0),
        Align2::CENTER_TOP,
        text,
        FontId::proportional(14.0),
        palette.warning,
    );
}
