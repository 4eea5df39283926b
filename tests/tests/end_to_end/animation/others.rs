//! Bakes as X3D, as a page and as CSV, and what `bake` refuses.

use super::{folder, is_red, names_in, peer};
use crate::program::{assert_near, assert_says, in_project, json, numbers, rows, text_of};

#[test]
fn a_bake_in_x3d_has_no_physics_and_plays_the_run() {
    let folder = folder();
    folder
        .run("bake toss.json -o out.x3d --seconds 2 --tolerance 0.001")
        .passed();
    let text = text_of(folder.path("out.x3d"));
    assert!(
        !text.contains("RigidBody") && !text.contains("Proto") && !text.contains("\"nodes\""),
        "{}",
        &text[..900]
    );
    let places = |file: &str, field: &str| {
        let rows = rows(
            folder
                .run(&format!(
                    "run {file} --seconds 1.9 --every 0.05 --format json --watch {field}"
                ))
                .quiet(),
        );
        Vec::from_iter(rows.iter().flat_map(|it| numbers(&it[field])))
    };
    assert_near(
        &places("out.x3d", "Box.translation"),
        &places("toss.json", "Box.position"),
        0.001,
    );
}

#[test]
fn a_bake_in_x3d_looks_as_its_scene_does() {
    let folder = folder();
    for scene in [
        "marble-run.json".into(),
        in_project("scenes/x3d/geometry.x3d").display().to_string(),
    ] {
        folder
            .run(&format!("bake '{scene}' -o out.x3d --seconds 1.5"))
            .passed();
        let [baked, original] = ["out.x3d", &scene].map(|it| {
            folder
                .run(&format!("render '{it}' -o out.png --at 1 --size 240x160"))
                .passed();
            folder.picture("out.png").pixels
        });
        let differs =
            |(a, b): &(&[u8; 3], &[u8; 3])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 24);
        let share = baked.iter().zip(&original).filter(differs).count() as f64 / baked.len() as f64;
        assert!(share < 0.01, "{scene}: {share}");
    }
}

#[test]
fn the_page_plays_and_scrubs_in_a_browser_and_names_stay_text() {
    let name = "</script><script>alert(1)</script><img src=x onerror=alert(2)>";
    let scene = text_of(folder().path("toss.json")).replace("\"Floor\"", &format!("\"{name}\""));
    let (folder, page) = (
        folder().with("odd.json", scene),
        "<b onclick=alert(3)>&amp;{{data}}.html",
    );
    folder
        .run(&format!(
            "bake odd.json -o '{page}' --seconds 2 --x-ite x_ite.min.js"
        ))
        .passed();
    let seen = &peer(&folder, "play.cjs", &[page, "Box", "0.25", "page.png"])[0];
    assert_eq!(seen["complaints"], json("[]"));
    assert_eq!(
        [&seen["title"], &seen["time"], &seen["button"]],
        ["<b onclick=alert(3)>&amp;{{data}}", "0.50 / 2.00 s", "Play"]
    );
    assert_eq!(seen["hasPlayed"], true);
    let wanted = json(
        folder
            .run("run toss.json --seconds 0.5 --format json")
            .quiet(),
    );
    assert_near(
        &numbers(&seen["translation"]),
        &numbers(&wanted["Box.position"]),
        0.001,
    );
    // The box is 0.5 m left of the view's middle, 5 m away, in a view 45° high.
    let across = folder.picture("page.png").middle_of(is_red)[0];
    assert_near(
        &[across],
        &[320.0 - 0.1 * 176.0 / std::f64::consts::FRAC_PI_8.tan()],
        6.0,
    );
}

#[test]
fn a_table_has_a_row_for_each_frame_and_no_name_is_a_formula() {
    let scene = text_of(folder().path("toss.json")).replacen("\"Box\"", "\"=1+2, \\\"x\\\"\"", 2);
    let folder = folder().with("odd.json", scene);
    folder
        .run("bake odd.json -o out.csv --seconds 0.5 --fps 8")
        .passed();
    let text = text_of(folder.path("out.csv"));
    assert!(
        text.starts_with(r#"time,"'=1+2, ""x"".x","'=1+2, ""x"".y""#),
        "{text}"
    );
    let column = |at: usize| {
        Vec::from_iter(
            text.lines()
                .skip(1)
                .map(|it| it.split(',').nth(at).unwrap().parse::<f64>().unwrap()),
        )
    };
    assert_eq!(column(0), [0.0, 0.125, 0.25, 0.375, 0.5]);
    assert_near(&column(1), &column(0), 1e-5);
    assert_says(
        folder.run("run odd.json --seconds 0 --format csv").quiet(),
        &["\"'=1+2"],
    );

    folder
        .run("bake marble-run.json -o out.csv --to 0.5 --fps 2")
        .passed();
    assert!(
        text_of(folder.path("out.csv"))
            .lines()
            .nth(1)
            .unwrap()
            .ends_with(",,,,,,,")
    );
}

#[test]
fn a_table_keeps_the_scenes_time() {
    let folder = folder();
    folder
        .run("bake toss.json -o out.csv --from 0.25 --to 0.5 --fps 8")
        .exported();
    let text = text_of(folder.path("out.csv"));
    let times = text.lines().skip(1).filter_map(|it| it.split(',').next());
    assert_eq!(Vec::from_iter(times), ["0.25", "0.375", "0.5"]);
}

#[test]
fn a_bake_counts_its_keys_before_and_after_thinning() {
    let scene = "<X3D><Scene><RigidBody linearVelocity='1 0 0' useGlobalGravity='false'><Shape><Box/></Shape></RigidBody></Scene></X3D>";
    let ran = folder()
        .with("drift.x3d", scene)
        .run("bake drift.x3d -o out.glb --seconds 1");
    assert_says(&ran.err, &["101 frames; their 101 keys are thinned to 2,"]);
}

#[test]
fn what_cannot_be_baked_is_refused_or_named_and_nothing_is_lost() {
    let folder = folder();
    folder.run("convert toss.json toss.x3d").quiet();
    let before = names_in(&folder);
    for (line, code, words) in [
        ("toss.json -o a.glb", 2, "--seconds"),
        (
            "toss.json -o a.fbx --seconds 1",
            2,
            ".glb, .gltf, .x3d, .html, .csv",
        ),
        ("toss.json -o a.mp4 --seconds 1", 2, "`render` writes that"),
        ("toss.x3d -o toss.x3d --seconds 1", 2, "the scene itself"),
        (
            "dominoes.json -o a.glb --from 9",
            2,
            "after the end, at 5 s",
        ),
        ("dominoes.json -o a.glb --fps 0", 2, "more than 0"),
        ("dominoes.json -o a.glb --fps 1e12", 1, "too many"),
        ("dominoes.json -o a.glb --tolerance -1", 2, "metres"),
        (
            "toss.json -o a.glb --seconds 1 --camera Abov",
            1,
            "did you mean `Above`",
        ),
        ("toss.json -o no/a.glb --seconds 1e5", 1, "no folder"),
    ] {
        folder.run(&format!("bake {line}")).failed(code, &[words]);
    }
    assert_eq!(names_in(&folder), before);
    let morph = "<X3D><Scene><TimeSensor DEF='T' loop='true'/><ScalarInterpolator DEF='S' key='0 1' keyValue='0.1 1'/><PointLight DEF='L'/>
        <Shape DEF='Ring'><Disk2D DEF='D' outerRadius='2'/></Shape>
        <ROUTE fromNode='T' fromField='fraction_changed' toNode='S' toField='set_fraction'/>
        <ROUTE fromNode='S' fromField='value_changed' toNode='D' toField='innerRadius'/>
        <ROUTE fromNode='S' fromField='value_changed' toNode='L' toField='intensity'/></Scene></X3D>";
    assert_says(
        &folder
            .with("morph.x3d", morph)
            .run("bake morph.x3d -o a.glb --seconds 1")
            .err,
        &["Ring changes its mesh", "lights"],
    );
}
