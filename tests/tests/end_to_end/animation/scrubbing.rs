//! `run --at`, takes and units.

use super::folder;
use crate::program::{assert_near, assert_says, engines, in_project, json, numbers, rows, text_of};

#[test]
fn scrubbing_prints_what_running_straight_does_however_small_the_cache() {
    let folder = folder();
    let straight = |time| {
        folder
            .run(&format!(
                "run marble-run.json --format json --seconds {time}"
            ))
            .quiet()
            .to_owned()
    };
    let expected = ["2.5", "0.3", "1.7", "0"].map(straight).concat();
    for cache in ["1G", "1K"] {
        let line = format!(
            "run marble-run.json --format json --at 2.5 --at 0.3 --at 1.7 --at 0 --max-cache {cache}"
        );
        assert_eq!(folder.run(&line).quiet(), expected);
    }
    let between = json(
        folder
            .run("run toss.json --at 0.1234 --format json --watch Box.position")
            .quiet(),
    );
    assert_near(
        &[
            numbers(&between["time"])[0],
            numbers(&between["Box.position"])[0],
        ],
        &[0.1234; 2],
        1e-5,
    );
    folder
        .run("run toss.json --at 1 --seconds 1")
        .failed(2, &["--at"]);
}

#[test]
fn a_take_is_kept_in_either_format_and_run_and_bake_repeat_it() {
    let folder = folder();
    for kept in ["kept.json", "kept.x3d"] {
        let live = folder.run(&format!("run toss.json --seconds 1 --set Box.set_impulse=0,0,64@0.2 --format json --keep-take {kept}"));
        assert_eq!(
            folder
                .run(&format!("run {kept} --seconds 1 --format json"))
                .quiet(),
            live.quiet()
        );
        folder
            .run(&format!("bake {kept} -o poses.csv --from 0.5 --to 0.5"))
            .passed();
        let z = text_of(folder.path("poses.csv"))
            .lines()
            .nth(1)
            .unwrap()
            .split(',')
            .nth(3)
            .unwrap()
            .parse();
        assert_near(&[z.unwrap()], &[0.3], 1e-4);
    }
    folder
        .run("run toss.json --seconds 1 --keep-take a.csv")
        .failed(2, &["a.csv", ".json"]);
    assert_says(
        &folder
            .run("run toss.json --seconds 0 --keep-take a.json")
            .err,
        &["no input"],
    );
}

#[test]
fn a_take_of_a_device_needs_no_device() {
    let (folder, scene) = (
        folder(),
        in_project("scenes/peg-in-hole").display().to_string(),
    );
    let tail = "--seconds 4 --format json --watch Bottom.isActive --watch Device.devicePosition";
    let live = json(
        folder
            .run(&format!(
                "run '{scene}.json' --device 'replay:{scene}.csv' --keep-take kept.json {tail}"
            ))
            .passed(),
    );
    let again = json(folder.run(&format!("run kept.json {tail}")).passed());
    assert_eq!((&again, &live["Bottom.isActive"]), (&live, &true.into()));
}

#[test]
fn a_model_in_millimetres_runs_as_it_does_in_metres() {
    let model = |head: &str, unit: f64, scale: f64| {
        let [gravity, plate, bead, block, x, y, z] =
            [9.8, 0.2, 0.004, 0.01, -0.03, 0.02, 0.03].map(|it| it / unit);
        let thin = plate / 100.0;
        format!(
            "<X3D version='4.0'><head>{head}</head><Scene><RigidBodyCollection includeLooseBodies='true' gravity='0 -{} 0'/>
            <Transform scale='{scale} {scale} {scale}'>
            <RigidBody DEF='Slope' fixed='true' orientation='0 0 1 -0.15'><Shape><Box size='{plate} {thin} {plate}'/></Shape></RigidBody>
            <RigidBody DEF='Bead' position='{x} {y} 0'><Shape><Sphere radius='{bead}'/></Shape></RigidBody>
            <RigidBody DEF='Block' position='0 {y} {z}'><Shape><Box size='{block} {block} {block}'/></Shape></RigidBody>
            </Transform></Scene></X3D>",
            if head.is_empty() { 9.8 } else { gravity }
        )
    };
    let unit = "<unit category='length' name='mm' conversionFactor='0.001'/>";
    let folder = folder()
        .with("m.x3d", model("", 1.0, 1.0))
        .with("unit.x3d", model(unit, 0.001, 1.0))
        .with("scaled.x3d", model("", 0.001, 0.001));
    for engine in engines() {
        let places = |file: &str, metres: f64| {
            let line = format!(
                "run {file} --seconds 0.4 --every 0.05 --backend {engine} --format json --watch Bead.position --watch Block.position"
            );
            let rows = rows(folder.run(&line).quiet());
            Vec::from_iter(
                rows.iter()
                    .flat_map(|it| [&it["Bead.position"], &it["Block.position"]])
                    .flat_map(numbers)
                    .map(|it| it * metres),
            )
        };
        let expected = places("m.x3d", 1.0);
        assert!(expected[expected.len() - 6] > 0.02, "the bead has rolled");
        // A thousandth of the model's size.
        assert_near(&places("unit.x3d", 1.0), &expected, 2e-4);
        assert_near(&places("scaled.x3d", 0.001), &expected, 2e-4);
    }
    folder.run("convert unit.x3d unit.json").quiet();
    assert_says(
        &text_of(folder.path("unit.json")),
        &[r#""units": { "length": "mm", "up": "Y" }"#],
    );
}

#[test]
fn units_change_no_result_survive_x3d_and_must_be_known() {
    let (scene, units) = (
        text_of(in_project("scenes/marble-run.json")),
        r#""length": "mm", "up": "Z""#,
    );
    assert!(scene.contains(units));
    let folder = folder().with("feet.json", scene.replace(units, r#""length": "ft""#));
    assert_eq!(
        folder.run("run feet.json --seconds 1").quiet(),
        folder.run("run marble-run.json --seconds 1").quiet()
    );
    folder.run("convert marble-run.json there.x3d").quiet();
    folder.run("convert there.x3d back.json").quiet();
    assert_eq!(text_of(folder.path("back.json")), scene);
    for (bad, words) in [
        (r#""length": "yd""#, "mm, cm, m, in or ft"),
        (r#""up": "X""#, "Y or Z"),
        (r#""lenght": "mm""#, "did you mean `length`"),
    ] {
        super::folder()
            .with("bad.json", scene.replace(units, bad))
            .run("info bad.json")
            .failed(1, &["bad.json:4:", words]);
    }
}
