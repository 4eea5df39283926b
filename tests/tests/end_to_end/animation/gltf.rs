//! Bakes in glTF, judged by Khronos's validator and read back by the `gltf` crate.

use fieldroute::nalgebra::{Isometry3, Point3, Quaternion, UnitQuaternion, Vector3};
use fieldroute::nodes::RigidBody;
use fieldroute::{Simulation, Toolkit};
use gltf::animation::util::ReadOutputs;
use gltf::animation::{Interpolation, Property};
use gltf::{Gltf, Node};

use super::{folder, peer};
use crate::program::{Folder, assert_near, assert_says, in_project};

fn open(folder: &Folder, name: &str) -> Gltf {
    Gltf::open(folder.path(name)).expect("a glTF file")
}

fn node<'a>(file: &'a Gltf, name: &str) -> Node<'a> {
    file.nodes()
        .find(|it| it.name() == Some(name))
        .unwrap_or_else(|| panic!("there is no {name}"))
}

/// The two values that a player blends at `time`, and how far between them that is.
fn around(
    file: &Gltf,
    node: &Node<'_>,
    property: Property,
    time: f64,
) -> Option<([Vec<f32>; 2], f32)> {
    let mut channels = file.animations().flat_map(|it| it.channels());
    let channel = channels.find(|it| {
        it.target().node().index() == node.index() && it.target().property() == property
    })?;
    let reader = channel.reader(|_| file.blob.as_deref());
    let times = Vec::from_iter(reader.read_inputs()?);
    let values: Vec<Vec<f32>> = match reader.read_outputs()? {
        ReadOutputs::Translations(all) | ReadOutputs::Scales(all) => all.map(Vec::from).collect(),
        ReadOutputs::Rotations(all) => all.into_f32().map(Vec::from).collect(),
        ReadOutputs::MorphTargetWeights(_) => return None,
    };
    let next = times.partition_point(|it| *it <= time as f32);
    let (from, to) = (next.saturating_sub(1), next.min(times.len() - 1));
    let holds = from == to || channel.sampler().interpolation() == Interpolation::Step;
    let share = if holds {
        0.0
    } else {
        (time as f32 - times[from]) / (times[to] - times[from])
    };
    Some(([values[from].clone(), values[to].clone()], share))
}

/// Its pose, and whether it shows.
fn played(file: &Gltf, name: &str, time: f64) -> (Isometry3<f32>, bool) {
    let node = node(file, name);
    let (translation, rotation, scale) = node.transform().decomposed();
    let vector = |property, still: [f32; 3]| {
        let blend = |([from, to], share): ([Vec<f32>; 2], f32)| {
            Vector3::from_vec(from).lerp(&Vector3::from_vec(to), share)
        };
        around(file, &node, property, time).map_or(still.into(), blend)
    };
    let turn = |it: &[f32]| {
        UnitQuaternion::new_normalize(
            Quaternion::<f32>::new(it[3], it[0], it[1], it[2]).cast::<f64>(),
        )
    };
    let turn = around(file, &node, Property::Rotation, time)
        .map_or(turn(&rotation), |([from, to], share)| {
            turn(&from).slerp(&turn(&to), share.into())
        });
    (
        Isometry3::from_parts(
            vector(Property::Translation, translation).into(),
            turn.cast(),
        ),
        vector(Property::Scale, scale).x > 0.0,
    )
}

#[test]
fn the_validator_finds_no_fault_in_the_bake_of_any_kind_of_scene() {
    let fading = r#"<X3D><Scene><TimeSensor DEF='T' loop='true'/><ColorInterpolator DEF='C' key='0 1' keyValue='1 0 0 0 0 1'/>
        <Transform scale='-1 2 0.5' scaleOrientation='0 0 1 0.6'><Shape><Appearance><Material DEF='M'/></Appearance><Box/></Shape></Transform>
        <Transform scale='1 0 1'><Shape><Sphere/></Shape></Transform><OrthoViewpoint/><SpotLight direction='0 0 1'/>
        <ROUTE fromNode='T' fromField='fraction_changed' toNode='C' toField='set_fraction'/>
        <ROUTE fromNode='C' fromField='value_changed' toNode='M' toField='diffuseColor'/></Scene></X3D>"#;
    let folder = folder()
        .with("fading.x3d", fading)
        .with("empty.json", r#"{ "fieldroute": 1 }"#);
    let examples = ["geometry.x3d", "materials.x3d", "followers.x3dv"]
        .map(|it| in_project("scenes/x3d").join(it).display().to_string());
    let scenes = [
        "dominoes.json",
        "marble-run.json",
        "fading.x3d",
        "empty.json",
    ]
    .into_iter()
    .chain(examples.iter().map(|it| &**it));
    let mut files = Vec::new();
    for (number, scene) in scenes.enumerate() {
        for file in ["glb", "gltf"].map(|it| format!("{number}.{it}")) {
            folder
                .run(&format!("bake '{scene}' -o {file} --seconds 1.5 --fps 24"))
                .passed();
            files.push(file);
        }
    }
    let reports = peer(
        &folder,
        "validate.cjs",
        &Vec::from_iter(files.iter().map(|it| &**it)),
    );
    assert_eq!(reports.len(), files.len());
    for report in reports {
        assert_eq!(
            report["faults"],
            serde_json::json!([]),
            "{}",
            report["file"]
        );
    }
    assert_says(
        &crate::program::text_of(folder.path("2.gltf")),
        &["KHR_animation_pointer", "baseColorFactor"],
    );
}

#[test]
fn read_back_every_body_has_its_name_and_is_within_the_tolerance_at_every_step() {
    let (folder, toolkit) = (folder(), Toolkit::default());
    // With the corner of the part that is furthest from its body's origin.
    for (scene, tolerance, corner) in [
        ("toss.json", 0.02, [0.2; 3]),
        ("dominoes.json", 0.0005, [0.014, 0.1, 0.05]),
        ("marble-run.json", 0.00005, [0.005, 0.0, 0.0]),
    ] {
        let ran = folder.run(&format!(
            "bake {scene} -o out.glb --seconds 2.5 --tolerance {tolerance}"
        ));
        assert_says(
            &ran.err,
            &[
                "251 frames",
                &format!("within {} mm", (tolerance * 1e3) as f32),
            ],
        );
        let (file, mut worst) = (open(&folder, "out.glb"), 0.0_f32);
        let mut simulation = Simulation::new(
            fieldroute::open(folder.path(scene), &toolkit)
                .unwrap()
                .document,
            &toolkit,
        );
        while simulation.tick() <= 250 {
            for body in simulation.bodies() {
                let turn = simulation
                    .get(&body, RigidBody::orientation)
                    .unwrap()
                    .quaternion();
                let pose = Isometry3::from_parts(
                    simulation.get(&body, RigidBody::position).unwrap().into(),
                    turn,
                );
                let (baked, shows) = played(&file, &body, simulation.time());
                assert!(shows, "{body} at {} s", simulation.time());
                worst =
                    worst.max((pose * Point3::from(corner) - baked * Point3::from(corner)).norm());
            }
            simulation.step();
        }
        // Keys are dropped, and no more than it allows.
        assert!(
            (0.1 * tolerance..=tolerance).contains(&worst.into()),
            "{scene}: {worst}"
        );
    }
    let file = open(&folder, "out.glb");
    assert_eq!(
        [0.79, 0.8].map(|it| played(&file, "Marbles#3/Body", it).1),
        [false, true]
    );
}

#[test]
fn a_range_starts_at_zero_and_frames_fall_between_steps_and_a_camera_can_be_chosen() {
    let folder = folder();
    folder.run("bake toss.json -o out.glb --from 0.125 --to 0.5 --fps 24 --tolerance 0 --camera 'From above'").passed();
    let file = open(&folder, "out.glb");
    for time in [0.0, 1.0 / 24.0, 0.375] {
        let (place, then) = (played(&file, "Box", time).0.translation, time + 0.125);
        assert_near(&[place.x.into()], &[then], 1e-5);
        assert_near(&[place.y.into()], &[2.0 - 4.9 * then * then], 0.01);
    }
    assert_eq!(
        played(&file, "Camera", 0.0).0.translation.vector,
        Vector3::new(1.0, 5.0, 0.0)
    );
    assert!(node(&file, "Camera").camera().is_some());
}
