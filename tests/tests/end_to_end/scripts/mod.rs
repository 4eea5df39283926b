//! Scripts, from the command line.

use std::f64::consts::TAU;

use crate::program::{
    Folder, Ran, assert_near, assert_says, in_project, json, numbers, rows, text_of,
};

fn classic(body: &str) -> Folder {
    Folder::new().with(
        "scene.x3dv",
        format!("#X3D V4.0 utf8\nPROFILE Immersive\n{body}"),
    )
}

/// The scenes on the manual's page: the first example, the PythonScript, and its port.
fn scenes_in_the_manual() -> [Folder; 3] {
    let page = text_of(in_project("docs/scripts.md"));
    let blocks = page.split("```").filter_map(|it| it.strip_prefix("xml\n"));
    let folders = Vec::from_iter(blocks.map(|it| Folder::new().with("scene.x3d", it)));
    folders.try_into().ok().expect("three scenes")
}

fn watched(folder: &Folder, arguments: &str, field: &str) -> Vec<f64> {
    let ran = folder.run(&format!("run {arguments} --watch {field} --format json"));
    numbers(&json(ran.quiet())[field])
}

#[test]
fn a_script_that_hears_itself_comes_to_rest() {
    let folder = classic(
        r#"DEF Parrot Script {
            inputOnly SFInt32 listen outputOnly SFInt32 speak
            url "ecmascript: function listen(n) { speak = n + 1; }"
        }
        ROUTE Parrot.speak TO Parrot.listen"#,
    );
    let line = "run scene.x3dv --seconds 1 --set Parrot.listen=1@0.1 --watch Parrot.speak --every 0.25 --format json";
    let ran = folder.run(line);
    let spoken = Vec::from_iter(
        rows(ran.quiet())
            .iter()
            .flat_map(|it| numbers(&it["Parrot.speak"])),
    );
    assert_eq!(spoken[spoken.len() - 4..], [3.0; 4]);
}

#[test]
fn an_inline_that_a_script_makes_runs_in_document_order_whatever_else_the_scene_holds() {
    let inner = r#"#X3D V4.0 utf8
        PROFILE Immersive
        DEF Wave Oscillator { }
        DEF Clock TimeSensor { loop TRUE cycleInterval 100 }
        DEF Ear Script {
            inputOnly SFFloat hear
            url "ecmascript: function hear(x, time) { if (time > 0.015) print(x > 1e-3 ? 'wave' : 'clock'); }"
        }
        ROUTE Wave.value TO Ear.hear
        ROUTE Clock.fraction_changed TO Ear.hear"#;
    let maker = r#"DEF G Group { } Script {
        directOutput TRUE initializeOnly SFNode group USE G
        url "ecmascript: group.addChildren = Browser.createVrmlFromString('Inline { url \"inner.x3dv\" }');"
    }"#;
    for idle in [0, 41, 100] {
        let others = "TimeSensor { enabled FALSE }\n".repeat(idle);
        let folder = classic(&(others + maker)).with("inner.x3dv", inner);
        let ran = folder.run("run scene.x3dv --seconds 0.02 --watch G.visible");
        let heard = Vec::from_iter(ran.err.lines().filter_map(|it| it.rsplit(' ').next()));
        assert_eq!(heard, ["wave", "clock"], "beside {idle} idle timers");
    }
}

#[test]
fn a_script_that_never_returns_is_refused_with_the_flag_that_allows_more() {
    let endless =
        classic(r#"DEF S Script { url "javascript: function initialize() { while (true) {} }" }"#);
    let ran = endless.run("run scene.x3dv --seconds 1");
    assert_eq!(ran.code, Some(1), "{ran:#?}");
    assert_says(&ran.err, &["error", "S.url", "--max-script-steps"]);

    let long = classic(r#"Script { url "javascript: for (var i = 0; i < 1e6; i++);" }"#);
    assert_eq!(
        long.run("info scene.x3dv --max-script-steps 100000").code,
        Some(1)
    );
    long.run("info scene.x3dv").quiet();
}

#[test]
fn printing_and_exceptions_go_to_standard_error() {
    let folder = classic(
        "DEF S Script { outputOnly SFInt32 n url \"ecmascript: n = 7; print('hello');\nmissing()\" }",
    );
    let ran = folder.run("run scene.x3dv --seconds 0.1 --watch S.n --format json");
    assert_eq!(numbers(&json(ran.passed())["S.n"]), [7.0]);
    assert_says(
        &ran.err,
        &[
            "S: hello\n",
            "scene.x3dv:3:",
            "warning",
            "line 2 of the script",
        ],
    );
}

#[test]
fn shutdown_runs_at_the_end_of_the_run() {
    let folder = classic(
        r#"DEF S Script { url "ecmascript: function shutdown(t) { print('ends at', t); }" }"#,
    );
    assert_says(
        &folder.run("run scene.x3dv --seconds 0.5").err,
        &["S: ends at 0.5\n"],
    );
}

#[test]
fn dates_are_the_same_in_every_time_zone() {
    let code =
        "print(new Date().getHours(), +new Date(1970, 0, 1, 1), Date.parse('Jan 1, 1970 02:00'))";
    let folder = classic(&format!(r#"DEF S Script {{ url "ecmascript: {code}" }}"#));
    for zone in ["UTC0", "AAA-9", "BBB+3:30"] {
        let ran = Ran::of(folder.command("run scene.x3dv --seconds 0").env("TZ", zone));
        assert_says(&ran.err, &["S: 0 3600000 7200000\n"]);
    }
}

#[test]
fn the_example_swings_as_its_formula_says_in_every_format() {
    let folder = Folder::new().with("wave.x3d", text_of(in_project("scenes/x3d/script.x3d")));
    folder.run("convert wave.x3d wave.json").quiet();
    folder.run("convert wave.json back.x3d").quiet();
    for file in ["wave.x3d", "wave.json", "back.x3d"] {
        let angle = watched(&folder, &format!("{file} --seconds 1"), "Wave.firstAngle");
        assert_near(&angle, &[0.4 * (TAU * 22.0 / 60.0).cos()], 1e-6);
    }
}

#[test]
fn the_manuals_ball_hops() {
    let [hop, ..] = scenes_in_the_manual();
    let place = watched(&hop, "scene.x3d --seconds 0.5", "Ball.translation");
    assert_near(&place, &[0.0, 2.0, 0.0], 1e-6);
}

#[test]
fn the_manuals_python_script_is_kept_and_its_port_runs() {
    let [_, python, port] = scenes_in_the_manual();
    assert_says(
        &python.run("convert scene.x3d kept.x3d").err,
        &["never run"],
    );
    assert_says(
        &text_of(python.path("kept.x3d")),
        &["class Tint(", "diffuseColor"],
    );
    let color = watched(&port, "scene.x3d --seconds 0.25", "Paint.diffuseColor");
    assert_near(&color, &[0.25, 0.0, 0.75], 1e-6);
}
