//! The mouse as a haptic device.

use egui::{Align2, CursorIcon, Event, FontId, MouseWheelUnit, PointerButton, Response, Ui, vec2};
use fieldroute_devices::{Pointer, Reading};
use nalgebra::{Point3, UnitQuaternion, Vector3};

use super::lens::Lens;
use crate::ui::theme::Palette;

/// How far a notch of the wheel moves the handle, in points of the screen.
const NOTCH: f32 = 6.0;
/// How far it turns it, rad.
const NOTCH_TURN: f32 = 5.0_f32.to_radians();
/// A touchpad's travel that counts as a notch, in points.
const POINTS_PER_NOTCH: f32 = 40.0;
const HINT: &str = "Click: grab   Wheel: depth   Shift or Alt + wheel: turn   Middle drag: orbit";

/// The handle moves in the plane of two of the world's axes that most nearly faces the camera.
#[derive(Default)]
pub struct Touch {
    /// A point of that plane, once the handle has been anywhere.
    anchor: Option<Point3<f32>>,
    turn: UnitQuaternion<f32>,
    is_inside: bool,
}

impl Touch {
    /// Says whether it has the pointer. It then takes the wheel too.
    pub fn follow(
        &mut self,
        ui: &Ui,
        response: &Response,
        camera: fieldroute_render::Camera,
        pointer: Option<&mut Pointer>,
    ) -> bool {
        let Some(pointer) = pointer else {
            self.is_inside = false;
            return false;
        };
        let lens = Lens {
            camera,
            rect: response.rect,
        };
        let hint = response.rect.left_bottom() + vec2(8.0, -6.0);
        (ui.painter_at(response.rect)).text(
            hint,
            Align2::LEFT_BOTTOM,
            HINT,
            FontId::proportional(11.0),
            Palette::of(ui).faint,
        );
        let is_steering = [PointerButton::Middle, PointerButton::Secondary]
            .into_iter()
            .any(|it| response.dragged_by(it));
        let spot = response
            .interact_pointer_pos()
            .or(response.hover_pos())
            .filter(|_| !is_steering);
        let was_inside = std::mem::replace(&mut self.is_inside, spot.is_some());
        let Some(spot) = spot else {
            if let Some(anchor) = self.anchor.filter(|_| was_inside) {
                pointer.point(self.reading(anchor, 0));
            }
            return false;
        };
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        let [across, up, out] = nearest_axes(camera.pose.rotation);
        let mut anchor = self.anchor.unwrap_or(camera.center);
        let (notches, modifiers) = take_wheel(ui);
        match (modifiers.shift, modifiers.alt) {
            (false, false) => {
                anchor -= out * notches * NOTCH * lens.grain(lens.depth(anchor).abs())
            }
            (shift, alt) => {
                let axis = if shift && alt {
                    out
                } else if shift {
                    up
                } else {
                    across
                };
                self.turn =
                    UnitQuaternion::from_scaled_axis(axis * notches * NOTCH_TURN) * self.turn;
            }
        }
        let ray = lens.ray(spot);
        let along = (anchor - ray.origin).dot(&out) / ray.direction.dot(&out);
        // Near the plane's horizon, or with the plane behind the camera, the handle stays.
        if along.is_finite() && along > 0.0 && ray.direction.normalize().dot(&out).abs() > 0.1 {
            anchor = ray.origin + ray.direction * along;
        }
        self.anchor = Some(anchor);
        let is_pressed =
            response.is_pointer_button_down_on() && ui.input(|it| it.pointer.primary_down());
        let reading = self.reading(anchor, is_pressed.into());
        if was_inside {
            pointer.point(reading)
        } else {
            pointer.jump(reading)
        }
        true
    }

    fn reading(&self, position: Point3<f32>, buttons: u32) -> Reading {
        let mut turn = self.turn.cast();
        turn.renormalize();
        Reading::new(position.coords.cast(), turn, buttons)
    }
}

/// The world's axes that lie nearest to a camera's right, up and back.
fn nearest_axes(camera: UnitQuaternion<f32>) -> [Vector3<f32>; 3] {
    let snapped = |direction: Vector3<f32>| {
        Vector3::ith(direction.iamax(), direction[direction.iamax()].signum())
    };
    let (out, right) = (snapped(camera * Vector3::z()), camera * Vector3::x());
    let across = snapped(right - out * out.dot(&right));
    [across, out.cross(&across), out]
}

/// This frame's notches, which then zoom nothing. With Ctrl they are left to do so.
fn take_wheel(ui: &Ui) -> (f32, egui::Modifiers) {
    ui.input_mut(|input| {
        let notches = input.events.iter().map(|event| match event {
            Event::MouseWheel {
                unit,
                delta,
                modifiers,
                ..
            } if !modifiers.command => {
                // Some systems turn the wheel sideways under Shift.
                (delta.x + delta.y)
                    / if *unit == MouseWheelUnit::Point {
                        POINTS_PER_NOTCH
                    } else {
                        1.0
                    }
            }
            _ => 0.0,
        });
        let notches = notches.sum();
        input.smooth_scroll_delta = egui::Vec2::ZERO;
        (notches, input.modifiers)
    })
}
