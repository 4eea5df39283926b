//! Live input, kept with the scene.

use fieldroute_core::{List, Role, Rotation, Text, Time, Unit, node};
use nalgebra::Vector3;

node! {
    /// Input from keys, the pointer or `--set`, which every run sends again. The editor's Keep take makes one.
    pub struct Take {
        /// Whether it is played.
        init enabled: bool = true => principal();
        /// When each value is sent, in rising order.
        init time: List<Time> => unit(Unit::Time).at_least(0.0);
        /// Where each goes, as `NODE.FIELD`.
        init field: List<Text>;
        /// Each value, spelt as in JSON or X3D.
        init value: List<Text>;
    }
    category("Keyframes").role(Role::CHILD).with(Take).checked_by(|io| {
        let counts = [io.list(Self::field).len(), io.list(Self::value).len()];
        check_rows(io.list(Self::time), &counts, "`time`, `field` and `value`")
    })
}

node! {
    /// The motion of a haptic device, which every run plays again unless it is given a device. The scene's
    /// first stands for the first device, and so on.
    pub struct DeviceTake {
        /// Whether it is played.
        init enabled: bool = true => principal();
        /// The time of each row, in rising order. Two rows at one time make a jump.
        init time: List<Time> => unit(Unit::Time).at_least(0.0);
        /// Where the handle is.
        init position: List<Vector3<f32>> => unit(Unit::Length);
        /// How it is turned.
        init orientation: List<Rotation>;
        /// A bit for each button that is down.
        init buttons: List<i32>;
        /// Whether its rows are in the scene's coordinates, as the mouse's are, and take no calibration.
        init isInScene: bool;
        /// The device's greatest force, stiffness and damping.
        init linearLimits: Vector3<f32> = [20.0, 5000.0, 200.0] => range(1e-6, 1e6);
        /// The same for torque, or 0 if it gives none.
        init angularLimits: Vector3<f32> = [5.0, 100.0, 20.0] => range(0.0, 1e6);
        /// How late its force came, which the force loop makes up for with damping.
        init lag: Time => unit(Unit::Time).range(0.0, 1.0);
    }
    category("Keyframes").role(Role::CHILD).with(DeviceTake).checked_by(|io| {
        let counts = [io.list(Self::position).len(), io.list(Self::orientation).len(), io.list(Self::buttons).len()];
        check_rows(io.list(Self::time), &counts, "`time`, `position`, `orientation` and `buttons`")
    })
}

fn check_rows(times: &[Time], counts: &[usize], columns: &str) -> Option<String> {
    if counts.iter().any(|it| *it != times.len()) {
        return Some(format!(
            "its {columns} differ in length, so the surplus is not used"
        ));
    }
    (!times.is_sorted())
        .then(|| "its times are not in rising order, and are played as if they were sorted".into())
}
