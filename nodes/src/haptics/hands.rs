//! How one device stands in the scene, as its nodes and its tool say.

use fieldroute_core::{Field, FieldValue, NodeId, Stamp};
use fieldroute_haptics::{Capacity, Grip, HandSetup, Limiting, Tool};

use crate::library::{AnyDevice, HapticTool, RuspiniRenderer};
use crate::reader::Reader;

#[derive(Default)]
pub(super) struct Hand {
    /// Its own first.
    pub nodes: Vec<NodeId>,
    /// Those that stood for it, and have yet to be told that they no longer do.
    pub former_nodes: Vec<NodeId>,
    pub tool: Option<NodeId>,
    /// How much its calibration enlarges motion.
    pub scale: f64,
    /// As of the last report that was published.
    pub limiting: Limiting,
    pub button_changes: u64,
}

impl Hand {
    pub fn forget_counts(&mut self) {
        (self.limiting, self.button_changes) = Default::default();
    }

    /// A field of whichever of its nodes has had it written last, or else of the first.
    pub fn get<T: FieldValue>(&self, reader: &mut Reader<'_>, field: Field<T>) -> Option<T> {
        let stamp = |node: &&NodeId| -> Stamp { reader.graph.stamp(**node, field.index()) };
        let node = *self.nodes.iter().rev().max_by_key(stamp)?;
        Some(reader.get(node, field))
    }

    pub fn is_enabled(&self, reader: &mut Reader<'_>) -> bool {
        self.get(reader, AnyDevice::set_enabled).unwrap_or(true)
    }

    /// All but its tool, and its following of the viewer.
    pub fn setup(&self, reader: &mut Reader<'_>) -> HandSetup {
        let mut setup = HandSetup::default();
        let matrix = self.get(reader, AnyDevice::positionCalibration);
        if let Some((matrix, turn)) =
            matrix.zip(self.get(reader, AnyDevice::orientationCalibration))
        {
            let calibration = AnyDevice::calibration(matrix, turn);
            if calibration.is_none()
                && self.nodes.iter().any(|&it| {
                    reader
                        .graph
                        .stamp(it, AnyDevice::positionCalibration.index())
                        != Stamp::default()
                })
            {
                reader.warn_about(
                    self.nodes[0],
                    AnyDevice::positionCalibration,
                    "a routed value is ignored, as it flattens space",
                );
            }
            setup.calibration = calibration.unwrap_or_default();
        }
        setup.is_enabled = self.is_enabled(reader);
        [setup.force_limit, setup.torque_limit] = [AnyDevice::forceLimit, AnyDevice::torqueLimit]
            .map(|field| {
                self.get(reader, field)
                    .filter(|it| *it >= 0.0)
                    .map_or(f64::INFINITY, f64::from)
            });
        setup.needs_button = self.get(reader, AnyDevice::deadmansSwitch).unwrap_or(false);
        let renderer = self
            .get(reader, AnyDevice::hapticsRenderer)
            .flatten()
            .map(|it| reader.graph.stand_in(it));
        if let Some(ball) = renderer.filter(|&it| reader.is::<RuspiniRenderer>(it)) {
            setup.proxy_radius = reader.get(ball, RuspiniRenderer::proxyRadius).into();
        }
        setup
    }

    /// The coupling of a tool whose place among the scene's objects is `object`.
    pub fn coupling(
        &self,
        reader: &mut Reader<'_>,
        node: NodeId,
        object: usize,
        capacity: &Capacity,
    ) -> Tool {
        let divisor = f64::from(reader.get(node, HapticTool::forceDivisor));
        let (linear, angular) = (
            capacity.linear(self.scale).most,
            capacity.angular().map(|it| it.most),
        );
        let mut gain = |field: Field<f32>, most: Option<f64>, unit: &str| {
            let given = Some(f64::from(reader.get(node, field))).filter(|it| *it >= 0.0);
            if let Some(most) = most
                .map(|it| it * divisor)
                .filter(|it| given > Some(it * (1.0 + 1e-6)))
            {
                reader.warn_about(
                    node,
                    field,
                    format!(
                        "it counts as {} {unit}, which is all that the device holds",
                        most as f32
                    ),
                );
            }
            given
        };
        Tool {
            object,
            stiffness: gain(HapticTool::linearStiffness, Some(linear.stiffness), "N/m"),
            damping: gain(HapticTool::linearDamping, Some(linear.damping), "N·s/m"),
            angular_stiffness: gain(
                HapticTool::angularStiffness,
                angular.map(|it| it.stiffness),
                "N·m/rad",
            ),
            angular_damping: gain(
                HapticTool::angularDamping,
                angular.map(|it| it.damping),
                "N·m·s/rad",
            ),
            divisor,
            grab_buttons: match &*reader.get(node, HapticTool::grabButton) {
                "MAIN" => 1,
                "SECONDARY" => 2,
                _ => 0,
            },
            grab_distance: reader.get(node, HapticTool::grabDistance).into(),
            grip: match &*reader.get(node, HapticTool::grip) {
                "RIGID" => Grip::Rigid,
                "PIVOT" => Grip::Pivot,
                _ => Grip::Auto,
            },
        }
    }
}
