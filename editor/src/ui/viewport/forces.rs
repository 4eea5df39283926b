//! Draws each haptic device's handle, its proxy and its force over the scene.

use egui::{Align2, Color32, FontId, Painter, Stroke, Ui, vec2};
use fieldroute_haptics::{HandReport, Vector};
use fieldroute_nodes::HandView;
use fieldroute_render::Camera;
use nalgebra::Point3;

use super::lens::Lens;
use crate::ui::theme::Palette;

/// An arrow's length is this times the square root of its newtons, so that 0.1 N and 20 N both show.
const POINTS_PER_ROOT_NEWTON: f32 = 28.0;
/// A smaller force has no arrow, N.
const FAINTEST: f64 = 0.02;

/// A player's viewer sees only the proxies that the scene does not draw.
pub fn paint_hands(
    ui: &Ui,
    camera: Camera,
    rect: egui::Rect,
    hands: &[HandView],
    shows_force: bool,
) {
    let (painter, palette, lens) = (ui.painter_at(rect), Palette::of(ui), Lens { camera, rect });
    for hand in hands.iter().filter(|it| it.report.capacity.is_some()) {
        let [tracker, proxy] = [hand.report.tracker.translation.vector, hand.report.proxy]
            .map(|it| Point3::from(it.cast()));
        if let Some(spot) = lens.project(proxy).filter(|_| !hand.is_drawn) {
            let color = if hand.report.is_touching {
                palette.selected
            } else {
                Color32::WHITE
            };
            painter.circle(spot, 4.5, color, Stroke::new(1.0, Color32::BLACK));
        }
        if shows_force {
            let stroke = Stroke::new(1.0, palette.faint);
            lens.line(&painter, [tracker, proxy], stroke);
            lens.project(tracker)
                .inspect(|it| _ = painter.circle_stroke(*it, 3.0, stroke));
            paint_force(&painter, &lens, palette, proxy, &hand.report);
        }
    }
}

/// While a device is not armed, the force that it would get is drawn faintly.
fn paint_force(
    painter: &Painter,
    lens: &Lens,
    palette: &Palette,
    at: Point3<f32>,
    report: &HandReport,
) -> Option<()> {
    let (force, color, remark): (Vector, _, _) = match report.is_armed {
        true if report.is_clamped() => (report.sent.force, palette.warning, ", limited"),
        true => (report.sent.force, palette.running, ""),
        false => (report.wanted.force, palette.faint, ", not armed"),
    };
    let size = Some(force.norm()).filter(|it| *it > FAINTEST)?;
    let length =
        POINTS_PER_ROOT_NEWTON * (size.min(25.0) as f32).sqrt() * lens.grain(lens.depth(at));
    let (start, end) = (
        lens.project(at)?,
        lens.project(at + (force / size).cast() * length)?,
    );
    painter.arrow(start, end - start, Stroke::new(2.5, color));
    let label = format!("{size:.2} N{remark}");
    let text = painter.layout_no_wrap(label, FontId::proportional(12.0), color);
    let place = Align2::LEFT_BOTTOM.anchor_size(end + vec2(6.0, -4.0), text.size());
    painter.rect_filled(place.expand(2.0), 3, palette.panel.gamma_multiply(0.85));
    painter.galley(place.min, text, color);
    Some(())
}
