//! The nodes that stand for haptic devices. The user chooses the devices, and a scene only says
//! where they are in it.

use fieldroute_core::{Graph, List, NodeId, Role, Rotation, Text, Time, Unit};
use fieldroute_haptics::Calibration;
use nalgebra::{Isometry3, Matrix4, Vector3};

use crate::facets::{Frame, Grouping};
use crate::library::bindable::bindable_node;
use crate::library::derived::derived_node;
use crate::library::grouping::h3d_matrix;
use crate::roles::{DEVICE, HAPTICS_RENDERER};

const USERS_CHOICE: &str = "the user chooses the device, with --device or in the Haptics panel";
const MAKERS_SETTING: &str = "no scene may change a device's own settings";

bindable_node! {
    /// Lists the scene's devices. The first stands for the first that the user has chosen, and so on.
    pub struct DeviceInfo in Devices {
        /// The devices.
        inout device: List<NodeId> => accepts(&[DEVICE]).principal();
        /// Whether their styluses are drawn.
        inout visible: bool = true;
    }
    .category("Haptics")
    .with(Grouping::new(const { &[DeviceInfo::device.index()] }, Frame::Same, DeviceInfo::visible))
}

fieldroute_core::node! {
    /// A haptic device, whichever the user has chosen. Its outputs are in the world's coordinates,
    /// unless they say otherwise. Without a DeviceInfo, devices count in the order of the scene.
    pub struct AnyDevice {
        /// What is drawn at its proxy, turned as its handle is.
        inout stylus: Option<NodeId> => accepts(&[Role::CHILD]).principal();
        /// Makes its proxy a point or a ball. With none, it is a point.
        inout hapticsRenderer: Option<NodeId> => accepts(&[HAPTICS_RENDERER]);
        /// From its own coordinates, in metres, to the world. Row by row, as in H3D.
        inout positionCalibration: Matrix4<f32> = Matrix4::<f32>::identity();
        /// Turns its orientation into the world's.
        inout orientationCalibration: Rotation;
        /// Whether its workspace moves as the viewer does from the first viewpoint.
        inout followViewpoint: bool = true;
        /// Lowers its greatest force. Below 0 there is only the device's own limit.
        inout forceLimit: f32 = -1.0 => unit(Unit::Force);
        /// The same for torque.
        inout torqueLimit: f32 = -1.0 => unit(Unit::Torque);
        /// Whether there is force only while the main button is down.
        inout deadmansSwitch: bool;
        /// How far from the tracker to the proxy the stylus is drawn.
        inout proxyWeighting: f32 = 0.95 => range(0.0, 1.0);
        /// Whether the stylus is drawn.
        inout visible: bool = true;
        /// H3D's name for the device.
        init deviceName: Text => no_effect(USERS_CHOICE);
        /// H3D's rate for its loop.
        init desiredHapticsRate: i32 = 1024 => no_effect("the force loop runs at 1,000 Hz");
        /// False takes its force off. True cannot arm it.
        input set_enabled: bool = true;
        /// Whether a device is there.
        output initialized: bool;
        /// Whether it is there, and `set_enabled` has not taken its force off.
        output enabled: bool;
        /// Whether the user has allowed force.
        output isArmed: bool;
        /// Where its handle is, in its own coordinates.
        output devicePosition: Vector3<f32> => unit(Unit::Length);
        /// How that is turned.
        output deviceOrientation: Rotation;
        /// How fast that moves.
        output deviceVelocity: Vector3<f32> => unit(Unit::Speed);
        /// Where its handle is.
        output trackerPosition: Vector3<f32> => unit(Unit::Length).principal();
        /// How that is turned.
        output trackerOrientation: Rotation;
        /// How fast that moves.
        output trackerVelocity: Vector3<f32> => unit(Unit::Speed);
        /// The point that surfaces hold back, or its tool's origin.
        output proxyPosition: Vector3<f32> => unit(Unit::Length).principal();
        /// The same, as a list of one.
        output proxyPositions: List<Vector3<f32>> => unit(Unit::Length);
        /// Where the stylus is drawn.
        output weightedProxyPosition: Vector3<f32> => unit(Unit::Length);
        /// Whether its main button is down.
        output mainButton: bool => principal();
        /// Whether its second is.
        output secondaryButton: bool;
        /// A bit for each button that is down.
        output buttons: i32;
        /// The force that it was last sent.
        output force: Vector3<f32> => unit(Unit::Force).principal();
        /// The torque that it was last sent.
        output torque: Vector3<f32> => unit(Unit::Torque);
        /// The force that the scene asked for, before any limit.
        output requestedForce: Vector3<f32> => unit(Unit::Force);
        /// The stiffness that is being rendered, for each metre of the scene. The hand has that times the calibration's scale.
        output effectiveStiffness: f32 => unit(Unit::Stiffness);
        /// The damping that is being rendered, with what keeps the device steady.
        output effectiveDamping: f32 => unit(Unit::Damping);
        /// Whether, in the last tick, force was ramping in or was limited in size or in slew.
        output isClamped: bool;
        /// In how many ticks of the force loop it has been.
        output clampedTicks: i32;
        /// How many ticks the force loop has left out for want of time.
        output missedDeadlines: i32;
        /// The force loop's ticks a second.
        output hapticsRate: i32;
        /// How long each takes, or −1 while the loop is in step with the scene.
        output hapticsLoopTime: Time = -1.0 => unit(Unit::Time);
        /// Its greatest force.
        output maxForce: f32 => unit(Unit::Force);
        /// The greatest stiffness that it holds, under its calibration.
        output maxStiffness: f32 => unit(Unit::Stiffness);
        /// In how many axes it senses.
        output inputDOF: i32 = 3;
        /// In how many it pushes.
        output outputDOF: i32 = 3;
    }
    category("Haptics")
        .placed_as(Role::CHILD)
        .role(DEVICE)
        .with(AnyDevice)
        .with(Grouping {
            chooser: Some(|graph, node, _| (!graph.get(node, AnyDevice::initialized)).then_some(-1)),
            ..Grouping::new(const { &[AnyDevice::stylus.index()] }, Frame::Facing(to_stylus), AnyDevice::visible)
        })
        .checked_by(|io| {
            let calibration = AnyDevice::calibration(io.get(AnyDevice::positionCalibration), Rotation::default());
            match calibration.map(|it| it.scale()) {
                None => Some("its `positionCalibration` flattens space, and is left out".into()),
                Some(..0.01) => Some(
                    "its `positionCalibration` seems to be for millimetres, but devices give metres: \
                    multiply its first three columns by 1000".into(),
                ),
                Some(_) => None,
            }
        })
}

impl AnyDevice {
    pub(crate) fn calibration(
        position: Matrix4<f32>,
        orientation: Rotation,
    ) -> Option<Calibration> {
        let mut turn = orientation.quaternion().cast();
        turn.renormalize();
        Calibration::new(&h3d_matrix(position).cast(), turn)
    }
}

/// A device is in the world's coordinates, wherever its node stands.
fn to_stylus(parent: &Matrix4<f32>, graph: &mut Graph, node: NodeId) -> Option<Matrix4<f32>> {
    let turn = graph.get(node, AnyDevice::trackerOrientation).quaternion();
    let pose = Isometry3::from_parts(
        graph.get(node, AnyDevice::weightedProxyPosition).into(),
        turn,
    );
    Some(parent.try_inverse()? * pose.to_homogeneous())
}

derived_node! {
    /// H3D's older name for an AnyDevice.
    pub struct HLHapticsDevice extends AnyDevice after outputDOF {}
}

derived_node! {
    /// An AnyDevice, by H3D's name for a Touch or an Omni.
    pub struct PhantomDevice extends AnyDevice after outputDOF {}
}

derived_node! {
    /// An AnyDevice, by H3D's name for a Falcon.
    pub struct FalconDevice extends AnyDevice after outputDOF {
        /// Which Falcon it is.
        init deviceIndex: i32 => no_effect(USERS_CHOICE);
        /// Which library drives it.
        init preferredDriver: Text = "NOVINT" => no_effect(USERS_CHOICE);
    }
}

derived_node! {
    /// An AnyDevice, by H3D's name for an omega, a delta or a sigma.
    pub struct ForceDimensionDevice extends AnyDevice after outputDOF {
        /// Whether the device bears its own weight.
        inout useGravityCompensation: bool = true => no_effect(MAKERS_SETTING);
        /// Whether its brakes are on.
        inout useBrakes: bool => no_effect(MAKERS_SETTING);
        /// Has it calibrate itself.
        inout reset: bool => no_effect(MAKERS_SETTING);
        /// Waits for that.
        inout waitForReset: bool => no_effect(MAKERS_SETTING);
        /// The mass of its handle.
        inout endEffectorMass: f32 => unit(Unit::Mass).no_effect(MAKERS_SETTING);
    }
}

derived_node! {
    /// Another name for a device that the scene has elsewhere, or has by default, as H3D's
    /// `H3D_EXPORTS` gives. It has that one's outputs, and what is sent to it reaches that one.
    pub struct DeviceImport extends AnyDevice after outputDOF {
        /// Which device, counted from 0.
        init deviceIndex: i32 => at_least(0.0).principal();
    }
    |node_type| node_type.with(DeviceImport)
}
