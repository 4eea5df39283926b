//! Huber's davit.

use fieldroute::nodes::{RigidBody, SingleAxisHingeJoint as Hinge, SliderJoint};
use fieldroute::{Endpoint, Input, Text};
use nalgebra::{Point3, Vector3};

use super::{named, started};
use crate::program::{
    Folder, assert_near, assert_says, engines, in_project, json, numbers, text_of,
};

/// As the model was drawn.
const HINGES: [([&str; 2], [f64; 3]); 4] = [
    (["Base", "MainArm"], [0.0, 0.3, 0.0]),
    (["Base", "OuterCylinder"], [-0.8, 0.3, 0.0]),
    (["MainArm", "InnerCylinder"], [-0.68, 1.45, 0.0]),
    (["MainArm", "SmallArm"], [0.35, 3.2, 0.0]),
];

#[test]
fn one_command_finds_its_hinges_its_slider_and_its_base() {
    let folder = Folder::new().with("davit.x3d", text_of(in_project("scenes/x3d/davit.x3d")));
    let report = json(
        folder
            .run("physicalize davit.x3d scene.json --joints --json")
            .quiet(),
    );
    for (bodies, anchor) in HINGES {
        let hinge = named(&report["joints"], &bodies.join("_"));
        assert_eq!(hinge["kind"], "hinge");
        assert_near(&numbers(&hinge["anchor"]), &anchor, 1e-3);
        assert_near(&numbers(&hinge["axis"]), &[0.0, 0.0, 1.0], 1e-3);
    }
    let slider = named(&report["joints"], "OuterCylinder_InnerCylinder");
    assert_eq!(slider["kind"], "slider");
    assert_near(
        &numbers(&slider["axis"]),
        Vector3::new(0.12, 1.15, 0.0).normalize().as_slice(),
        1e-3,
    );
    assert_says(
        &report["notes"].to_string(),
        &["the base is guessed to be Base"],
    );
    let simulation = started(&folder, "rapier");
    assert_eq!(
        (simulation.bodies().len(), simulation.joints().len()),
        (5, 5)
    );
}

#[test]
fn a_key_swings_the_boat_out_and_the_loop_stays_closed() {
    let folder = Folder::new().with("scene.json", text_of(in_project("scenes/davit.json")));
    for engine in engines() {
        let mut simulation = started(&folder, engine);
        assert_eq!(
            simulation.get("Boat", RigidBody::computedMass).unwrap(),
            500.0
        );
        let pose = |simulation: &mut fieldroute::Simulation, body: &str| {
            let turn = simulation
                .get(body, RigidBody::orientation)
                .unwrap()
                .quaternion();
            nalgebra::Isometry3::from_parts(
                simulation.get(body, RigidBody::position).unwrap().into(),
                turn,
            )
        };
        let carried = HINGES.map(|(bodies, anchor)| {
            bodies
                .map(|it| pose(&mut simulation, it).inverse() * Point3::from(anchor).cast::<f32>())
        });
        simulation
            .send(Input::new(
                0,
                Endpoint::new("Keys", "set_key"),
                Text::from("ArrowRight").into(),
            ))
            .unwrap();
        let mut drift = 0.0_f32;
        while simulation.time() < 8.0 {
            simulation.step();
            for ((bodies, _), anchors) in HINGES.iter().zip(&carried) {
                let [first, second] =
                    [0, 1].map(|it| pose(&mut simulation, bodies[it]) * anchors[it]);
                drift = drift.max((first - second).norm());
            }
        }
        println!("{engine}: the joints part by {drift} m");
        assert!(drift < 0.005, "{engine}: {drift}");
        assert!(
            (simulation
                .get("OuterCylinder_InnerCylinder", SliderJoint::separation)
                .unwrap()
                - 0.5)
                .abs()
                < 0.005,
            "{engine}"
        );
        // The law of cosines, in the triangle of the base, the arm and the cylinder.
        let (base, arm, cylinder) = (0.8_f32, 0.68_f32.hypot(1.15), 0.12_f32.hypot(1.15));
        let corner =
            |length: f32| ((base * base + arm * arm - length * length) / (2.0 * base * arm)).acos();
        let swung = simulation.get("Base_MainArm", Hinge::angle).unwrap();
        assert!(
            (swung + corner(cylinder + 0.5) - corner(cylinder)).abs() < 0.01,
            "{engine}: {swung}"
        );
        assert!(
            simulation.get("Boat", RigidBody::position).unwrap().x > 1.8,
            "{engine}"
        );
    }
}
