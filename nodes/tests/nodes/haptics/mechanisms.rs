//! Joints in the force loop's own solver mean what they do in the engines.

use super::*;
use crate::rig::all_near;

on_each_engine!(a_hand_feels_a_doors_spring_and_then_its_stop);

/// Two bars in a line along x, at rest. Each case joins the first to the world and the second to it.
const BARS: &str = r#"
    *First RigidBody "mass": 0.2, "position": [0.1, 0, 0], "children": ["Bar"]
    *Second RigidBody "mass": 0.1, "position": [0.3, 0, 0.02], "children": ["Bar"]
    Bar Shape "geometry": "Form", "appearance": "Skin"
    Form Box "size": [0.18, 0.02, 0.03]
"#;

fn a_hand_feels_a_doors_spring_and_then_its_stop(engine: &str) {
    let scene = r#"*Hand AnyDevice
        *Door RigidBody "mass": 0.2, "position": [0.1, 0, 0], "children": ["Leaf"]
        Leaf = Box "size": [0.2, 0.1, 0.01]
        *Hinge SingleAxisHingeJoint "body1": "Door", "stiffness": 0.5, "damping": 0.01, "minAngle": 0, "maxAngle": 0.4
        *Tool HapticTool "mass": 0.01, "friction": 0, "linearStiffness": 1000, "children": ["Tip"]
        Tip = Sphere "radius": 0.005"#;
    // The tool's middle, 0.15 m along the door and 10 mm before it, and `depth` further in.
    let at = |angle: f64, depth: f64| {
        let (sine, cosine) = angle.sin_cos();
        [
            0.15 * cosine + (0.01 - depth) * sine,
            0.0,
            -0.15 * sine + (0.01 - depth) * cosine,
        ]
    };
    let force = 0.5 * 0.2 / 0.15;
    let path = [
        (0.2, at(0.0, -0.001)),
        (1.0, at(0.2, force / 1000.0)),
        (2.0, at(0.2, force / 1000.0)),
        (2.5, at(0.4, 0.005)),
    ];
    let mut rig = Rig::on(engine, scene).felt_by([along(&path)]);
    let outward = |angle: f64, size: f64| [size * angle.sin(), 0.0, size * angle.cos()];
    rig.until(2.0).expect("Hinge.angle", &[0.2], 1e-3).expect(
        "Hand.force",
        &outward(0.2, force),
        0.01,
    );
    rig.until(3.0)
        .expect("Hinge.angle", &[0.4], 1e-3)
        .expect("Hand.force", &outward(0.4, 5.0), 0.05)
        .expect_quiet();
}

#[test]
fn each_kind_of_joint_moves_in_the_loop_as_it_does_in_an_engine() {
    let both = r#""body1": "First", "body2": "Second""#;
    let joints = [
        format!(r#"FixedJoint {both}"#),
        format!(r#"BallJoint {both}, "anchorPoint": [0.2, 0, 0]"#),
        format!(
            r#"SingleAxisHingeJoint {both}, "anchorPoint": [0.2, 0, 0], "axis": [0, 1, 1], "minAngle": -0.3, "maxAngle": 0.3"#
        ),
        format!(
            r#"SingleAxisHingeJoint {both}, "anchorPoint": [0.2, 0, 0], "maxTorque": 1, "desiredAngularVelocity": 2"#
        ),
        format!(
            r#"SingleAxisHingeJoint {both}, "anchorPoint": [0.2, 0, 0], "axis": [0, 0, 1], "friction": 0.01"#
        ),
        format!(r#"SliderJoint {both}, "axis": [1, 1, 0], "stiffness": 30, "damping": 0.5"#),
        format!(
            r#"SliderJoint {both}, "maxForce": 5, "motorMode": "POSITION", "desiredSeparation": 0.05, "desiredVelocity": 0.2"#
        ),
        format!(r#"SliderJoint {both}, "axis": [1, 0, 0], "sliderForce": 0.1"#),
        format!(
            r#"UniversalJoint {both}, "anchorPoint": [0.2, 0, 0], "axis1": [0, 0, 1], "axis2": [0, 1, 0]"#
        ),
        format!(r#"DistanceJoint {both}"#),
        format!(
            r#"Generic6DOFJoint {both}, "anchorPoint": [0.2, 0, 0], "minAngle1": -0.1, "maxAngle1": 0.1, "minAngle2": -0.2, "maxAngle2": 0.2, "minAngle3": -0.15, "maxAngle3": 0.15"#
        ),
    ];
    for joint in joints {
        // A magnet of no strength has the loop take the bars up, and gives them no force.
        let scene = format!(
            r#"{BARS}
            Skin Appearance "surface": "Feel"
            Feel MagneticSurface "stiffness": 0, "snapDistance": 1
            *Pivot SingleAxisHingeJoint "body1": "First", "axis": [0, 0, 1], "stiffness": 1, "damping": 0.05
            *Joint {joint}"#
        );
        let mut world = Rig::new(&scene);
        let mut settings = world.document().physics.clone();
        settings.frequency = 1000.0;
        world
            .apply(&fieldroute_core::Edit::SetPhysics(settings))
            .unwrap();
        let mut felt = Rig::new(&scene).felt_by([along(&[(0.0, [0.1, 0.1, 0.0])])]);
        for field in ["First.position", "Second.position"] {
            let [expected, found] = [&mut world, &mut felt].map(|it| it.until(0.3).numbers(field));
            all_near(&joint, &found, &expected, 0.003);
        }
        assert_eq!(felt.field("Form.isTouched").to_string(), "true");
    }
}
