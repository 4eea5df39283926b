//! The handles that move, turn and scale the selection.

use egui::{Color32, Mesh, Response, Rgba, Stroke, Ui, pos2};
use fieldroute_core::UpAxis;
use nalgebra::{Matrix4, Point3, Quaternion, UnitQuaternion, Vector3};
use transform_gizmo::math::Transform;
use transform_gizmo::{
    EnumSet, GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoResult, GizmoVisuals,
    mint,
};

use super::handle::Handle;
use super::lens::Lens;
use super::marks;
use crate::ui::commands::Tool;
use crate::ui::theme::Palette;
use crate::ui::workbench::Workbench;

/// The gizmo is for a few nodes. For more, the inspector sets them all.
const MOST_HANDLES: usize = 256;
/// In points.
const SIZE: f32 = 60.0;

#[derive(Default)]
pub(super) struct Gizmo {
    pub tool: Tool,
    pub snaps: bool,
    inner: transform_gizmo::Gizmo,
    /// While dragging: the nodes as they were picked up, and where they are now.
    held: Option<(Vec<Handle>, Vec<Transform>)>,
}

impl Gizmo {
    /// Says whether the gizmo has the pointer.
    pub fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        lens: &Lens,
        bench: &mut Workbench,
    ) -> bool {
        let nodes: Vec<_> = bench
            .selection
            .nodes
            .iter()
            .take(MOST_HANDLES)
            .cloned()
            .collect();
        let now: Vec<Handle> = nodes
            .iter()
            .filter_map(|it| Handle::of(bench, it))
            .collect();
        for it in now.iter() {
            paint_direction(ui, lens, it);
        }
        let faces = match &nodes[..] {
            [joint] => bench.faces_for(joint),
            _ => Vec::new(),
        };
        marks::paint_faces(ui, lens, &faces);
        let was_held = self.held.is_some();
        let (handles, targets) = self
            .held
            .take()
            .unwrap_or_else(|| (now.clone(), now.iter().map(transform).collect()));
        let modes = self.modes(&handles);
        if modes.is_empty() || handles.iter().any(|it| lens.depth(it.origin) <= 0.0) {
            return false;
        }
        let (pointer, is_pressed, is_down, is_inverted) = ui.input(|it| {
            (
                it.pointer.latest_pos(),
                it.pointer.primary_pressed(),
                it.pointer.primary_down(),
                it.modifiers.command,
            )
        });
        self.inner.update_config(GizmoConfig {
            modes,
            snapping: self.snaps != is_inverted,
            pixels_per_point: ui.pixels_per_point(),
            ..self.config(lens, bench.scene.document().units.up)
        });
        let interaction = GizmoInteraction {
            cursor_pos: pointer.unwrap_or_default().into(),
            hovered: response.hovered() && !response.dragged(),
            drag_started: is_pressed,
            dragging: is_down,
        };
        if let Some((result, moved)) = self.inner.update(interaction, &targets) {
            if response.dragged() && moved != targets {
                let place = Point3::from(<[f64; 3]>::from(moved[0].translation)).cast();
                let may_snap = matches!(result, GizmoResult::Translation { .. }) && !is_inverted;
                let values = match marks::face_near(lens, &faces, place).filter(|_| may_snap) {
                    Some(face) => bench.seating(&nodes[0], face),
                    None => changes(&handles, &moved, result),
                };
                for (field, shown) in handles.iter().flat_map(Handle::pose) {
                    bench.begin_change(&field, shown);
                }
                match bench.animating.keys_itself {
                    true => bench.auto_key(values, response.id),
                    false => bench.set_values(values, Some(response.id)),
                }
            }
            self.held = Some((handles, moved));
        }
        self.paint(ui, lens);
        self.held.is_some() || (was_held && !response.clicked())
    }

    /// A joint's anchor and axis have their handles whatever the tool.
    fn modes(&self, handles: &[Handle]) -> EnumSet<GizmoMode> {
        let when = |is_wanted: bool, can: fn(&Handle) -> bool, modes| {
            if is_wanted && handles.iter().any(can) {
                modes
            } else {
                EnumSet::empty()
            }
        };
        let is_directed = matches!(handles, [one] if one.direction().is_some());
        let turns = GizmoMode::RotateX | GizmoMode::RotateY | GizmoMode::RotateZ;
        let scales =
            GizmoMode::ScaleX | GizmoMode::ScaleY | GizmoMode::ScaleZ | GizmoMode::ScaleUniform;
        when(
            self.tool == Tool::Move || is_directed,
            Handle::can_move,
            GizmoMode::all_translate(),
        ) | when(
            self.tool == Tool::Rotate || is_directed,
            Handle::can_turn,
            turns,
        ) | when(
            self.tool == Tool::Scale && !is_directed,
            Handle::can_scale,
            scales,
        )
    }

    fn config(&self, lens: &Lens, up_axis: UpAxis) -> GizmoConfig {
        let rows = |matrix: Matrix4<f64>| {
            mint::RowMatrix4::from(<[[f64; 4]; 4]>::from(matrix.transpose()))
        };
        let distance = f64::from(lens.depth(lens.camera.center).abs().max(1e-4));
        let aspect = lens.rect.aspect_ratio();
        let [across, up] = lens.camera.half_view(aspect).map(f64::from);
        let (near, far) = (distance / 100.0, distance * 1000.0);
        let projection = if lens.camera.orthographic.is_some() {
            Matrix4::new_orthographic(-across, across, -up, up, near, far)
        } else {
            Matrix4::new_perspective(aspect.into(), 2.0 * up.atan(), near, far)
        };
        let corner = |it: egui::Pos2| <[f32; 2]>::from(it).into();
        let color = transform_gizmo::Color32::from_rgb;
        let (green, blue) = (color(110, 210, 80), color(70, 140, 250));
        let (y_color, z_color) = if up_axis == UpAxis::Z {
            (blue, green)
        } else {
            (green, blue)
        };
        GizmoConfig {
            view_matrix: rows(lens.camera.pose.cast::<f64>().inverse().to_homogeneous()),
            projection_matrix: rows(projection),
            viewport: transform_gizmo::Rect::from_min_max(
                corner(lens.rect.min),
                corner(lens.rect.max),
            ),
            orientation: if self.tool == Tool::Scale {
                GizmoOrientation::Local
            } else {
                GizmoOrientation::Global
            },
            snap_angle: 15_f32.to_radians(),
            // A power of ten that suits the view: 10 cm from 3 m to 30 m away.
            snap_distance: 10_f32.powf((distance as f32 / 30.0).log10().ceil() - 1.0),
            snap_scale: 0.1,
            visuals: GizmoVisuals {
                x_color: color(240, 80, 80),
                y_color,
                z_color,
                inactive_alpha: 0.85,
                stroke_width: 3.0,
                gizmo_size: SIZE,
                ..GizmoVisuals::default()
            },
            ..GizmoConfig::default()
        }
    }

    fn paint(&self, ui: &Ui, lens: &Lens) {
        let drawn = self.inner.draw();
        let mut mesh = Mesh {
            indices: drawn.indices,
            ..Mesh::default()
        };
        let vertex = |([x, y], [r, g, b, a]): ([f32; 2], [f32; 4])| {
            egui::epaint::Vertex::untextured(
                pos2(x, y),
                Color32::from(Rgba::from_rgba_premultiplied(r, g, b, a)),
            )
        };
        mesh.vertices
            .extend(drawn.vertices.into_iter().zip(drawn.colors).map(vertex));
        ui.painter_at(lens.rect).add(mesh);
    }
}

fn transform(handle: &Handle) -> Transform {
    let origin: [f64; 3] = handle.origin.cast().into();
    let rotation: [f64; 4] = handle.rotation.coords.cast().into();
    Transform::from_scale_rotation_translation([1.0; 3], rotation, origin)
}

fn changes(
    handles: &[Handle],
    moved: &[Transform],
    result: GizmoResult,
) -> Vec<(fieldroute_core::Endpoint, fieldroute_core::Value)> {
    let vector = |it: mint::Vector3<f64>| Vector3::new(it.x, it.y, it.z).cast::<f32>();
    let mut values = Vec::new();
    for (handle, now) in handles.iter().zip(moved) {
        let rotation = UnitQuaternion::new_normalize(Quaternion::from_parts(
            now.rotation.s as f32,
            vector(now.rotation.v),
        ));
        match result {
            GizmoResult::Translation { .. } => {}
            GizmoResult::Scale { total } => values.extend(handle.scaled_by(vector(total))),
            GizmoResult::Rotation { .. } | GizmoResult::Arcball { .. } => {
                values.extend(handle.turned_to(rotation))
            }
        }
        // Several nodes turn about their middle, which moves each.
        if handles.len() > 1 || matches!(result, GizmoResult::Translation { .. }) {
            values.extend(handle.moved_to(Point3::from(vector(now.translation))));
        }
    }
    values
}

fn paint_direction(ui: &Ui, lens: &Lens, handle: &Handle) {
    let (painter, stroke) = (
        ui.painter_at(lens.rect),
        Stroke::new(2.0, Palette::of(ui).selected),
    );
    if let Some(reach) = handle
        .direction()
        .map(|it| it * 1.7 * SIZE * lens.grain(lens.depth(handle.origin)))
    {
        lens.line(
            &painter,
            [handle.origin - reach, handle.origin + reach],
            stroke,
        );
        if let Some(tip) = lens.project(handle.origin + reach) {
            painter.circle_filled(tip, 4.0, stroke.color);
        }
    }
}
