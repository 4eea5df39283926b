//! Box3D's ball joints, hinges, sliders and welds.

use box3d_rust::world::World;
use box3d_rust::{self as b3, joint};
use nalgebra::{UnitQuaternion, Vector3};

use super::convert::{self, plain_vector};
use crate::axis::Motor;
use crate::gauge::cycle_axes;
use crate::joint::{Axis, JointDef, JointKind, Motion};

/// A joint that is yet to be tuned. For a general joint, it holds the pivot if there is one, and
/// otherwise only keeps the bodies from colliding.
pub(super) fn create(world: &mut World, base: b3::JointDef, def: &JointDef) -> b3::JointId {
    match JointKind::of(def) {
        JointKind::General if !def.is_pivot() => {
            joint::create_filter_joint(world, &b3::FilterJointDef { base })
        }
        JointKind::Ball | JointKind::General => joint::create_spherical_joint(
            world,
            &b3::SphericalJointDef {
                base,
                ..Default::default()
            },
        ),
        JointKind::Hinge(_) => joint::create_revolute_joint(
            world,
            &b3::RevoluteJointDef {
                base,
                ..Default::default()
            },
        ),
        JointKind::Slider(_) => joint::create_prismatic_joint(
            world,
            &b3::PrismaticJointDef {
                base,
                ..Default::default()
            },
        ),
        JointKind::Weld => joint::create_weld_joint(
            world,
            &b3::WeldJointDef {
                base,
                ..Default::default()
            },
        ),
    }
}

/// Sets the frames, stops and motor of a joint of the same kind as `def`.
pub(super) fn tune(world: &mut World, id: b3::JointId, def: &JointDef) {
    let mut frames = def.frames;
    match JointKind::of(def) {
        // Box3D's hinges turn about z.
        JointKind::Hinge(index) => {
            let (stops, motor) = parts(&def.angular[index]);
            frames = frames.map(|frame| frame * cycle_axes(index + 1));
            // Its angle wraps at ±π. Measuring from between the stops puts that far from both.
            let (middle, half) = stops.map_or((0.0, 0.0), |(min, max)| {
                (0.5 * (min + max), 0.5 * (max - min))
            });
            frames[0] *= UnitQuaternion::from_axis_angle(&Vector3::z_axis(), middle);
            joint::revolute_joint_enable_limit(world, id, stops.is_some());
            joint::revolute_joint_set_limits(world, id, -half, half);
            joint::revolute_joint_enable_motor(world, id, motor.max_force > 0.0);
            joint::revolute_joint_set_motor_speed(world, id, motor.speed);
            joint::revolute_joint_set_max_motor_torque(world, id, motor.max_force);
        }
        // Its sliders run along x.
        JointKind::Slider(index) => {
            let (stops, motor) = parts(&def.linear[index]);
            frames = frames.map(|frame| frame * cycle_axes(index));
            let (min, max) = stops.unwrap_or_default();
            joint::prismatic_joint_enable_limit(world, id, stops.is_some());
            joint::prismatic_joint_set_limits(world, id, min, max);
            joint::prismatic_joint_enable_motor(world, id, motor.max_force > 0.0);
            joint::prismatic_joint_set_motor_speed(world, id, motor.speed);
            joint::prismatic_joint_set_max_motor_force(world, id, motor.max_force);
        }
        JointKind::Weld | JointKind::Ball | JointKind::General => {}
    }
    joint::joint_set_local_frame_a(world, id, convert::pose(&frames[0]));
    joint::joint_set_local_frame_b(world, id, convert::pose(&frames[1]));
}

/// On the second body in the last substep: linear, and angular about its frame's origin. Box3D's own
/// readings count a hinge's torque twice, and mix up a slider's axes.
pub(super) fn impulses(world: &World, id: b3::JointId) -> [Vector3<f32>; 2] {
    let sim = joint::get_joint_sim_ref(world, joint::get_joint_full_id(world, id));
    let blend = |parts: [(b3::Vec3, f32); 3]| {
        parts
            .iter()
            .map(|(axis, it)| plain_vector(*axis) * *it)
            .sum()
    };
    match sim.type_ {
        joint::JointType::Spherical => [
            plain_vector(sim.spherical().linear_impulse),
            Vector3::zeros(),
        ],
        joint::JointType::Weld => {
            [sim.weld().linear_impulse, sim.weld().angular_impulse].map(plain_vector)
        }
        joint::JointType::Revolute => {
            let it = sim.revolute();
            let angular = blend([
                (
                    it.rotation_axis_z,
                    it.motor_impulse + it.lower_impulse - it.upper_impulse,
                ),
                (it.perp_axis_x, it.perp_impulse.x),
                (it.perp_axis_y, it.perp_impulse.y),
            ]);
            [plain_vector(it.linear_impulse), angular]
        }
        joint::JointType::Prismatic => {
            let it = sim.prismatic();
            let linear = blend([
                (
                    it.joint_axis,
                    it.motor_impulse + it.lower_impulse - it.upper_impulse,
                ),
                (it.perp_axis_y, it.perp_impulse.x),
                (it.perp_axis_z, it.perp_impulse.y),
            ]);
            [linear, plain_vector(it.angular_impulse)]
        }
        _ => Default::default(),
    }
}

pub(super) fn motor_impulse(world: &World, id: b3::JointId, axis: usize) -> f32 {
    let sim = joint::get_joint_sim_ref(world, joint::get_joint_full_id(world, id));
    match axis {
        0..3 => sim.prismatic().motor_impulse,
        _ => sim.revolute().motor_impulse,
    }
}

fn parts(axis: &Axis) -> (Option<(f32, f32)>, Motor) {
    let stops = match axis.motion {
        Motion::Limited { min, max } => Some((min, max)),
        Motion::Free | Motion::Locked => None,
    };
    (stops, axis.motor.unwrap_or(Motor::new(0.0, 0.0)))
}
