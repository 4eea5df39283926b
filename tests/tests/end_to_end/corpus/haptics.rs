//! H3D's surface and effect scenes give the forces that their fields ask for.

use super::shared;
use crate::program::{Folder, assert_near, text_of};

/// The last force that a replay of `trace` is sent in one of H3D's examples.
fn force(scene: &str, trace: &str, options: &str) -> Vec<f64> {
    let folder = Folder::new().with("in.csv", format!("time,x,y,z\n{trace}"));
    let scene = shared(&format!("x3d/corpus/h3d-GPL/H3DAPI/examples/{scene}.x3d"));
    folder
        .run(&format!(
            "run '{}' --seconds 1 --device replay:in.csv --record out.csv {options}",
            scene.display()
        ))
        .passed();
    let text = text_of(folder.path("out.csv"));
    let cells = text.lines().last().expect("a row").split(',');
    cells
        .skip(9)
        .take(3)
        .map(|it| it.parse().expect("a number"))
        .collect()
}

#[test]
#[ignore = "needs FIELDROUTE_SHARED"]
fn the_surface_and_effect_scenes_are_felt() {
    let poke =
        |x: f64, y: f64, z: f64| format!("0,{x},{y},{}\n0.5,{x},{y},{}\n", z + 0.02, z - 0.001);
    let drag = 6.0 * std::f64::consts::PI * 0.5 * 0.01 * 0.0025;
    for (scene, trace, options, expected) in [
        ("All/Surfaces", poke(-0.18, 0.08, 0.06), "", [0.0, 0.0, 3.0]),
        ("All/Surfaces", poke(0.0, 0.08, 0.06), "", [0.0, 0.0, 3.0]),
        (
            "All/Surfaces",
            "0,0.18,0.08,0.061".into(),
            "",
            [0.0, 0.0, -3.0],
        ),
        (
            "All/Surfaces",
            poke(-0.18, -0.08, 0.06),
            "",
            [0.0, 0.0, 2.5],
        ),
        (
            "All/MultiDeviceSurface",
            poke(0.0, 0.01, 0.0),
            "",
            [0.0, 0.0, 2.5],
        ),
        ("All/ForceField", "0,0,0,0".into(), "", [0.5, 0.0, 0.0]),
        (
            "All/SpringEffect",
            "0,0,0.01,0".into(),
            "",
            [0.0, -1.0, 0.0],
        ),
        (
            "All/ViscosityEffect",
            "0,0,0,0\n2,2,0,0".into(),
            "",
            [-drag, 0.0, 0.0],
        ),
        (
            "All/MagneticGeometryEffect",
            "0,0.06,0,0".into(),
            "",
            [-3.0, 0.0, 0.0],
        ),
        // Its calibration doubles y, which halves the stiffness that the device holds.
        (
            "magneticlines/magneticlines",
            "0,0.102,0,0".into(),
            "",
            [-2.5, 0.0, 0.0],
        ),
        (
            "ForceEffects/timeFunctionEffect",
            "0,0,0,0".into(),
            "",
            [0.0; 3],
        ),
        (
            "ForceEffects/timeFunctionEffect",
            "0,0,0,0".into(),
            "--set TG.hapticsOn=true",
            [2.0_f64.sin(), 0.0, 0.0],
        ),
    ] {
        println!("{scene}");
        let size = expected
            .iter()
            .fold(0.0, |most: f64, it| most.max(it.abs()));
        assert_near(&force(scene, &trace, options), &expected, 0.005 * size);
    }
}
