//! What the CAD tools have found, drawn on the model.

use egui::{Align2, Color32, FontId, Pos2, Sense, Stroke, Ui, WidgetType, vec2};
use fieldroute_nodes::Probe;
use fieldroute_nodes::mechanism::{Obstruction, RoundFace, Trouble};
use nalgebra::Point3;

use super::lens::Lens;
use super::overlays;
use crate::cad::wording;
use crate::ui::theme::Palette;
use crate::ui::widgets::label_as;
use crate::ui::workbench::Workbench;

/// More would hide the model.
const MOST_MARKS: usize = 24;
/// How near a round face's middle an anchor must be dragged to snap to it, in points.
const SNAP: f32 = 12.0;

pub(super) fn paint(ui: &Ui, lens: &Lens, bench: &Workbench) {
    let (painter, palette) = (ui.painter_at(lens.rect), Palette::of(ui));
    if let Some(preview) = &bench.machining.shown_preview {
        preview
            .colliders
            .iter()
            .for_each(|it| overlays::paint(&painter, lens, it));
        overlays::paint(
            &painter,
            lens,
            &Probe {
                joints: preview.joints.clone(),
                ..Probe::default()
            },
        );
        if let Some(center) = preview.pointed_at.and_then(|it| lens.project(it)) {
            painter.circle_stroke(center, 14.0, Stroke::new(3.0, palette.selected));
        }
    }
    let frame = bench.live.frame();
    let now = bench
        .incidents()
        .iter()
        .filter(|it| (it.from - 0.02..=it.to + 0.02).contains(&frame.time));
    let incidents = now.map(|it| {
        let text = match it.trouble {
            Trouble::Collision { depth: 0.0 } => "touch".into(),
            Trouble::Collision { depth } => format!("{} deep", wording::length(depth.into())),
            Trouble::Stall { .. } => "stalls".into(),
        };
        (
            it.point,
            palette.of_trouble(it.trouble),
            format!("{}: {text}", it.names.join(", ")),
        )
    });
    let obstacles = bench
        .obstacles()
        .iter()
        .filter(|it| it.what.binds())
        .map(|it| {
            let text = if it.what == Obstruction::Misalignment {
                "out of true"
            } else {
                "collide when driven"
            };
            (
                it.point,
                palette.error,
                format!("{}: {text}", it.names.join(", ")),
            )
        });
    let mut taken: Vec<egui::Rect> = Vec::new();
    for (place, (point, color, text)) in obstacles.chain(incidents).take(MOST_MARKS).enumerate() {
        let is_in_view = |it: &egui::Pos2| painter.clip_rect().contains(*it);
        let Some(center) = lens.project(point).filter(is_in_view) else {
            continue;
        };
        painter.circle(
            center,
            7.0,
            color.gamma_multiply(0.4),
            Stroke::new(2.0, color),
        );
        let label =
            painter.layout_no_wrap(text.clone(), FontId::proportional(12.0), Color32::WHITE);
        let mut rect = Align2::LEFT_CENTER.anchor_size(center + vec2(14.0, 0.0), label.size());
        while taken.iter().any(|it| it.expand(5.0).intersects(rect)) {
            rect = rect.translate(vec2(0.0, 7.0));
        }
        taken.push(rect);
        painter.line_segment([center, rect.left_center()], Stroke::new(1.0, color));
        painter.rect_filled(rect.expand(3.0), 3, Color32::from_black_alpha(190));
        painter.galley(rect.min, label, Color32::WHITE);
        label_as(
            &ui.interact(rect, ui.id().with(("mark", place)), Sense::hover()),
            WidgetType::Label,
            &text,
        );
    }
}

/// Marks where an anchor can snap.
pub(super) fn paint_faces(ui: &Ui, lens: &Lens, faces: &[RoundFace]) {
    for center in faces.iter().filter_map(|it| lens.project(it.center)) {
        ui.painter_at(lens.rect).circle(
            center,
            3.0,
            Palette::of(ui).accent,
            Stroke::new(1.0, Color32::BLACK),
        );
    }
}

/// The face that an anchor which is dragged to `point` snaps to.
pub(super) fn face_near<'a>(
    lens: &Lens,
    faces: &'a [RoundFace],
    point: Point3<f32>,
) -> Option<&'a RoundFace> {
    let at: Pos2 = lens.project(point)?;
    let near = faces.iter().filter(|it| {
        lens.project(it.center)
            .is_some_and(|it| it.distance(at) <= SNAP)
    });
    near.min_by(|a, b| {
        (a.center - point)
            .norm()
            .total_cmp(&(b.center - point).norm())
    })
}
