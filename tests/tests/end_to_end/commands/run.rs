//! `fieldroute run`.

use std::io::Read;
use std::process::Stdio;

use serde_json::{Value as Json, json};

use super::{DROP, folder};
use crate::program::{
    Folder, Ran, assert_near, assert_says, engines, in_project, numbers, rows, text_of,
};

#[track_caller]
fn run(options: &str) -> Vec<Json> {
    let line = format!("run drop.json --format json {options}");
    rows(folder().run(&line).quiet())
}

fn column(rows: &[Json], name: &str) -> Vec<f64> {
    rows.iter().flat_map(|it| numbers(&it[name])).collect()
}

#[test]
fn with_no_watch_it_prints_each_bodys_pose_at_the_end() {
    assert_eq!(
        folder()
            .run("run drop.json --seconds 0 --format json")
            .quiet(),
        "{\"time\": 0.0, \"Crate.position\": [0, 5, 0], \"Crate.orientation\": [0, 0, 1, 0]}\n"
    );
    let end = run("--seconds 1");
    assert_eq!(column(&end, "time"), [1.0]);
    assert_near(&column(&end, "Crate.position"), &[0.0, 0.1, 0.0], 0.049);
}

#[test]
fn watches_split_at_the_last_dot_and_print_any_type() {
    let watches = "--watch Marker.1.translation --watch Crate.fixed --watch Crate.mass \
        --watch Crate.children --watch Look.geometry";
    let expected = json!({
        "time": 0.0,
        "Marker.1.translation": [0, 5, 0],
        "Crate.fixed": false,
        "Crate.mass": 2,
        "Crate.children": ["Look"],
        "Look.geometry": "Form",
    });
    assert_eq!(run(&format!("--seconds 0 {watches}")), [expected]);
}

#[test]
fn a_field_watched_twice_is_printed_once() {
    let line = "run drop.json --seconds 0 --format json --watch Crate.mass --watch Crate.mass";
    assert_eq!(
        folder().run(line).quiet(),
        "{\"time\": 0.0, \"Crate.mass\": 2}\n"
    );
}

#[test]
fn every_prints_the_start_each_interval_and_the_end() {
    let times = |options| column(&run(options), "time");
    assert_eq!(
        times("--seconds 0.35 --every 0.1"),
        [0.0, 0.1, 0.2, 0.3, 0.35]
    );
    assert_eq!(times("--seconds 0.14 --every 0.07"), [0.0, 0.07, 0.14]);
    assert_eq!(times("--seconds 0.02 --every 0.001"), [0.0, 0.01, 0.02]);
    assert_eq!(
        times("--seconds 0.5 --every 0.001 --frequency 4"),
        [0.0, 0.25, 0.5]
    );
}

#[test]
fn watching_and_profiling_change_nothing() {
    let plain = run("--seconds 1");
    assert_eq!(run("--seconds 1 --every 0.01").last(), plain.last());
    let profiled = folder().run("run drop.json --seconds 1 --format json --profile");
    assert_eq!(rows(profiled.passed()), plain);
    let parts = [
        "100 ticks on rapier",
        "engine",
        "graph",
        "draw list",
        "total",
    ];
    assert_says(&profiled.err, &parts);
}

#[test]
fn set_takes_either_spelling_at_the_start_or_at_a_time() {
    let sent = run(
        "--seconds 2 --every 1 --watch Crate.linearVelocity --set Crate.useGlobalGravity=FALSE \
         --set 'Crate.linearVelocity=1 0 0' --set Crate.linearVelocity=[0,0,-3]@1.5",
    );
    let velocities = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, -3.0];
    assert_near(&column(&sent, "Crate.linearVelocity"), &velocities, 1e-6);
    let pushed = run("--seconds 1 --watch Crate.linearVelocity --set Crate.force=4,0,0@0.5");
    assert_near(
        &column(&pushed, "Crate.linearVelocity"),
        &[1.0, -9.8, 0.0],
        1e-3,
    );
}

#[test]
fn a_set_after_the_end_draws_a_warning() {
    let ran = folder().run("run drop.json --seconds 1 --set Crate.mass=3@2");
    ran.passed();
    assert_says(&ran.err, &["warning", "Crate.mass", "ends before 2 s"]);
}

#[test]
fn the_file_names_its_engine_and_backend_overrides_it() {
    for own in engines() {
        let folder = folder().with("own.json", DROP.replace("rapier", own));
        let used =
            |options: &str| folder.run(&format!("run own.json --seconds 0 --profile {options}"));
        assert_says(&used("").err, &[own]);
        for chosen in engines() {
            assert_says(&used(&format!("--backend {chosen}")).err, &[chosen]);
        }
    }
}

#[test]
fn the_table_rounds_and_csv_gives_each_number_a_column() {
    let line = "run drop.json --watch Crate.position --set Crate.fixed=true --seconds";
    assert_eq!(
        folder().run(&format!("{line} 1")).quiet(),
        "time            1\nCrate.position    0.00000   5.00000   0.00000\n"
    );
    assert_eq!(
        folder()
            .run(&format!("{line} 1 --every 1 --format table"))
            .quiet(),
        "time  Crate.position\n0       0.00000   5.00000   0.00000\n1       0.00000   5.00000   0.00000\n"
    );
    assert_eq!(
        folder()
            .run(&format!(
                "{line} 1 --every 1 --watch Crate.mass --format csv"
            ))
            .quiet(),
        "time,Crate.position.x,Crate.position.y,Crate.position.z,Crate.mass\n0,0,5,0,2\n1,0,5,0,2\n"
    );
}

#[test]
fn a_spawned_node_can_be_watched_and_set_once_it_exists() {
    let folder = folder().with("ramps.json", text_of(in_project("scenes/ramps.json")));
    let ran = folder.run(
        "run ramps.json --seconds 1 --every 0.5 --format json \
         --watch Balls#2/Body.mass --set Balls#2/Body.mass=7@0.8",
    );
    let masses = rows(ran.quiet())
        .into_iter()
        .map(|it| it["Balls#2/Body.mass"].clone());
    assert_eq!(masses.collect::<Json>(), json!([null, 0, 7]));
}

#[test]
fn warnings_go_to_standard_error_and_the_run_succeeds() {
    let ran = folder().run("run odd.x3d --seconds 1 --format json");
    assert_near(
        &column(&rows(ran.passed()), "B.position"),
        &[0.0, -4.9, 0.0],
        0.049,
    );
    assert!(ran.err.starts_with("odd.x3d:2:3: warning: "), "{ran:?}");
    assert_eq!(ran.err.lines().count(), 1, "{ran:?}");
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let folder = folder();
    // Several times what a pipe holds.
    let mut command = folder.command("run drop.json --seconds 60 --every 0.01 --format json");
    let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn csv_columns_keep_the_order_asked_for_whenever_their_nodes_come() {
    let folder = folder().with("ramps.json", text_of(in_project("scenes/ramps.json")));
    let watches = "--watch Balls#1/Body.fixed --watch Balls#9/Body.mass --watch Balls.count";
    let ran = folder.run(&format!(
        "run ramps.json --seconds 0.1 --every 0.1 --format csv {watches}"
    ));
    assert_eq!(
        ran.passed(),
        "time,Balls#1/Body.fixed,Balls#9/Body.mass,Balls.count\n0,,,0\n0.1,false,,1\n"
    );
}

#[test]
fn strict_fails_on_a_warning() {
    let folder = folder().with("odd.json", DROP.replace("RigidBody", "Rigidbody"));
    folder.run("run drop.json --seconds 0 --strict").quiet();
    folder
        .run("run odd.json --seconds 0 --watch Look.visible")
        .passed();
    assert_eq!(
        folder
            .run("run odd.json --seconds 0 --watch Look.visible --strict")
            .code,
        Some(1)
    );
}

#[test]
fn a_closed_pipe_costs_no_verdict_and_no_file() {
    let scene = text_of(in_project("scenes/falling-ball-and-box.json"));
    let folder = Folder::new().with("a.json", scene).with("bad.json", "{");
    let unheard = |line: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Ran::of(folder.command(line).stdout(writer))
    };
    unheard("check a.json bad.json").failed(1, &["bad.json"]);
    unheard("run a.json --seconds 5 --every 0.01 --set Ball.mass=2@1 --keep-take take.json")
        .passed();
    assert!(text_of(folder.path("take.json")).contains("Ball.mass"));
    unheard("nodes --markdown").quiet();
}
