//! Calibrates a haptic device, by an edit of the node that stands for it.

use fieldroute_core::{Endpoint, Name, Rotation, ScopeName};
use fieldroute_devices::Reading;
use fieldroute_nodes::library::AnyDevice;
use nalgebra::{Matrix4, Vector3};

use super::state::Workbench;

/// About the smallest of the real devices' workspaces, m.
const WORKSPACE: f32 = 0.12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calibrating {
    /// Where the handle is now becomes the middle of the scene.
    Center,
    /// The workspace spans the scene.
    Fit,
    /// How the handle is turned now becomes no turn.
    Level,
    Clear,
}

impl Workbench {
    /// `reading` is the device's now. A scene that has no node for it gets one.
    pub fn calibrate(&mut self, device: usize, how: Calibrating, reading: &Reading) {
        self.go_to(&ScopeName::Scene);
        let frame = self.live.frame().clone();
        let path = frame.hands.get(device).and_then(|it| it.node.as_deref());
        let node = path.map(|it| {
            self.here()
                .scope
                .nodes
                .get_key_value(it)
                .map(|it| it.0.clone())
        });
        if node == Some(None) {
            return self
                .refuse("that device's node is in another file or a subgraph: calibrate it there");
        }
        let missing = frame
            .hands
            .iter()
            .take(device + 1)
            .filter(|it| it.node.is_none())
            .count();
        let bounds = frame.draw_list.loose_bounds();
        let middle = bounds.map_or(Vector3::zeros(), |it| it.center().coords);
        let card = self.spot_for_card();
        self.change("Calibrate the device", |draft, _| {
            let mut node: Option<Name> = node.flatten();
            // Devices count in the order of their nodes, so those before it need theirs too.
            for place in (0..missing.max(1)).filter(|_| path.is_none()) {
                node = Some(draft.add("AnyDevice", card + egui::vec2(0.0, 260.0 * place as f32))?);
            }
            let node = node.unwrap_or_default();
            let [position, orientation] = [
                AnyDevice::positionCalibration.name(),
                AnyDevice::orientationCalibration.name(),
            ]
            .map(|it| Endpoint::new(node.clone(), it));
            let numbers = draft
                .here()
                .value(&position)
                .map(|it| it.numbers())
                .unwrap_or_default();
            // The field's numbers go row by row.
            let mut matrix =
                Matrix4::from_iterator(numbers.iter().map(|&it| it as f32).chain([0.0; 16]))
                    .transpose();
            match how {
                Calibrating::Center => {
                    let shift = middle
                        - matrix
                            .transform_point(&reading.position.cast().into())
                            .coords;
                    matrix.append_translation_mut(&shift);
                }
                Calibrating::Fit => {
                    let scale = bounds
                        .map_or(1.0, |it| it.size().max() / WORKSPACE)
                        .max(0.01);
                    matrix = Matrix4::new_scaling(scale).append_translation(&middle);
                }
                Calibrating::Level => {
                    let turn = Rotation::from(reading.orientation.inverse().cast::<f32>());
                    return draft.set_value(&node, &orientation.field, turn);
                }
                Calibrating::Clear => {
                    return draft
                        .set(&position, None)
                        .and(draft.set(&orientation, None));
                }
            }
            draft.set_value(&node, &position.field, matrix.transpose())
        });
    }
}
