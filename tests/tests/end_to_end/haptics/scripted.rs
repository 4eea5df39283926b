//! Replayed and simulated devices, and H3D's and the thesis's files.

use super::{PRESS, last_row};
use crate::program::{Folder, assert_near, assert_says, engines, json, numbers, text_of};
use crate::x3d::{Scene, assert_survives_json, assert_survives_x3d, iso, read};

/// A box of 500 N/m whose top is y = 0, felt through `H3D_EXPORTS`.
fn pad() -> String {
    iso(
        "<IMPORT inlineDEF='H3D_EXPORTS' exportedDEF='HDEV' AS='Hand'/>
        <Transform translation='0 -0.05 0'><Shape>
          <Appearance><SmoothSurface stiffness='500' useRelativeValues='false'/></Appearance>
          <Box DEF='Pad' size='0.1 0.1 0.1'/>
        </Shape></Transform>
        <Transform DEF='Marker'/>
        <ROUTE fromNode='Hand' fromField='proxyPosition' toNode='Marker' toField='translation'/>",
    )
}

fn folder() -> Folder {
    Folder::new()
        .with("pad.x3d", pad())
        .with("press.csv", PRESS)
}

#[test]
fn a_replay_is_armed_and_gives_the_same_force_at_any_frequency() {
    for frequency in [30, 100, 1000] {
        let line = format!(
            "pad.x3d --seconds 1 --frequency {frequency} --device replay:press.csv --strict --watch Hand.force --watch Marker.translation --watch Pad.isTouched"
        );
        let row = last_row(&folder(), &line);
        assert_near(&numbers(&row["Hand.force"]), &[0.0, 1.0, 0.0], 0.005);
        assert_near(&numbers(&row["Marker.translation"]), &[0.0; 3], 1e-5);
        assert_eq!(row["Pad.isTouched"], json("[true]"));
    }
}

#[test]
fn an_import_in_an_inlined_file_reaches_the_scenes_device() {
    let main = iso(
        "<DeviceInfo><PhantomDevice DEF='Own' forceLimit='0.5'><GodObjectRenderer/></PhantomDevice></DeviceInfo><Inline DEF='In' url='pad.x3d'/>",
    );
    let row = last_row(
        &folder().with("main.x3d", main),
        "main.x3d --seconds 1 --device replay:press.csv --watch In/Hand.force --watch Own.force",
    );
    assert_eq!(
        (numbers(&row["In/Hand.force"]), numbers(&row["Own.force"])),
        (vec![0.0, 0.5, 0.0], vec![0.0, 0.5, 0.0])
    );
}

#[test]
fn a_haptic_scene_survives_json_and_x3d() {
    let loaded = read(pad()).expect("a scene");
    assert_survives_json(&loaded);
    assert_survives_x3d(&loaded.document);
}

#[test]
fn a_recording_has_each_tick_and_its_force_and_replays_to_the_same_path() {
    let folder = folder();
    folder
        .run("run pad.x3d --seconds 1 --device 'simulated:omni,path=press.csv' --record first.csv")
        .passed();
    folder
        .run("run pad.x3d --seconds 1 --device replay:first.csv --record second.csv")
        .passed();
    let [first, second] = ["first.csv", "second.csv"].map(|name| {
        let cells = |line: &str| {
            line.split(',')
                .map(|it| it.parse().expect("a number"))
                .collect()
        };
        text_of(folder.path(name))
            .lines()
            .skip(1)
            .map(cells)
            .collect::<Vec<Vec<f64>>>()
    });
    assert_eq!((first.len(), second.len()), (1001, 1001));
    for (tick, (first, second)) in first.iter().zip(&second).enumerate() {
        assert_near(&[first[0]], &[tick as f64 / 1000.0], 1e-12);
        assert_near(&first[..9], &second[..9], 1e-12);
    }
    // A hand of 600 N/m and a pad of 500 share 2 mm, give or take 0.1 N of friction.
    assert_near(
        &[first[1000][10]],
        &[0.002 / (1.0 / 600.0 + 1.0 / 500.0)],
        0.1 * 500.0 / 1100.0 + 500.0 * 55e-6,
    );
}

#[test]
fn a_probe_has_all_its_attributes_and_its_scale_divides_the_force() {
    let scene = iso("<DeviceInfo><HLHapticsDevice DEF='Hand'/></DeviceInfo><PhysicSimulator/>
        <PSRigidBody translation='0 -0.055 0'><PSMaterial DEF='M' nominalDynamicFriction='0'/><PSElement><Box size='0.1 0.1 0.1'/></PSElement></PSRigidBody>
        <PSProbe DEF='Probe' linearK='500' linearD='100' angularK='400' angularD='90' springScaleConst='10' mass='2' inertiaTensor='0.5' force='3 0 0'>
          <PSMaterial USE='M'/><PSElement><Box size='0.01 0.01 0.04'/></PSElement>
        </PSProbe>");
    let mut loaded = Scene::clean(&scene);
    let fields = [
        "linearStiffness",
        "linearDamping",
        "angularStiffness",
        "angularDamping",
        "forceDivisor",
        "computedMass",
    ];
    assert_eq!(
        fields.map(|it| loaded.numbers(&format!("Probe.{it}"))[0]),
        [500.0, 100.0, 400.0, 90.0, 10.0, 2.0]
    );
    assert_eq!(loaded.numbers("Probe.computedInertia")[0], 0.5);
    let folder = folder().with("probe.x3d", scene);
    for engine in engines() {
        let row = last_row(
            &folder,
            &format!(
                "probe.x3d --seconds 3 --backend {engine} --strict --device replay:press.csv --watch Hand.force"
            ),
        );
        assert_near(&numbers(&row["Hand.force"]), &[0.3, 0.1, 0.0], 0.001);
    }
}

#[test]
fn bad_devices_and_traces_get_a_clear_error() {
    let folder = folder().with("bad.csv", "time,x,y,z\n0,0,0,0\n1,0,oops,0\n");
    let run = |options: &str| folder.run(&format!("run pad.x3d --seconds 1 {options}"));
    run("--device simulatd").failed(2, &["simulatd", "did you mean `simulated`"]);
    run("--device replay:none.csv").failed(1, &["none.csv"]);
    run("--device replay:bad.csv").failed(1, &["bad.csv", "row 3", "oops"]);
    run("--device mouse --device simulated").failed(2, &["only in a window"]);
    run("--device simulated --record a.csv --record b.csv").failed(2, &["--record"]);
    run("--device simulated --record no/folder.csv").failed(1, &["cannot record", "folder.csv"]);
    run("--device replay:press.csv --record press.csv")
        .failed(2, &["press.csv", "is being replayed"]);
    run("--device simulated --record pad.x3d").failed(2, &["pad.x3d does not end in .csv"]);
    run(&"--device simulated --record a.csv ".repeat(2)).failed(2, &["a.csv twice"]);
    run(&"--device simulated ".repeat(5)).failed(2, &["at most 4"]);
    assert_says(&run("").err, &["with no --device"]);
}

#[test]
fn a_formula_and_a_calibration_are_checked_with_the_file() {
    let scene = iso("<DeviceInfo><AnyDevice positionCalibration='0.002 0 0 0  0 0.002 0 0  0 0 0.002 0  0 0 0 1'/></DeviceInfo>
        <PositionFunctionEffect><GeneralFunction containerField='yFunction' function='2 * sinn(x)'/></PositionFunctionEffect>");
    assert_says(
        &Folder::new().with("a.x3d", scene).run("check a.x3d").err,
        &["millimetres", "at character 5", "`sinn`"],
    );
}
