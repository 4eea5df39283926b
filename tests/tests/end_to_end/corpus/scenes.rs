//! Every file of the corpus, and what X_ITE made of it.

use std::collections::HashMap;

use fieldroute::{Loaded, Simulation, Toolkit};

use super::shared;
use crate::program::{Folder, assert_near, engines, json, numbers, text_of};
use crate::x3d::{assert_survives_json, assert_survives_x3d};

/// X_ITE counts faces with no area, which are not drawn here.
const NO_AREA: [(&str, u64); 3] = [
    ("CleatClamp_MeshLabLauncherTidy.x3d", 2),
    ("SW_Hotswap_Kailh_Choc_V1.wrl", 1),
    ("axis.x3dz", 12),
];

pub(super) fn table(path: &str) -> Vec<HashMap<String, String>> {
    let text = text_of(shared(path));
    let cells = |line: &str| line.split('\t').map(String::from).collect::<Vec<_>>();
    let mut lines = text.lines().map(cells);
    let header = lines.next().expect("a header");
    lines
        .map(|line| header.iter().cloned().zip(line).collect())
        .collect()
}

pub(super) fn opened(name: &str) -> (Loaded, Toolkit) {
    println!("{name}");
    let path = shared("x3d/corpus").join(name);
    let toolkit = Toolkit::default().beside(&path);
    (fieldroute::open(path, &toolkit).expect("a scene"), toolkit)
}

pub(super) fn names() -> impl Iterator<Item = String> {
    let index = table("x3d/corpus/INDEX.tsv");
    assert_eq!(index.len(), 240);
    index.into_iter().map(|it| it["path"].clone())
}

#[test]
#[ignore = "needs FIELDROUTE_SHARED"]
fn each_file_opens_and_is_the_same_scene_after_trips_through_json_and_x3d() {
    for name in names() {
        let (loaded, _) = opened(&name);
        assert!(loaded.diagnostics.iter().all(|it| it.location.is_some()));
        assert_survives_json(&loaded);
        assert_survives_x3d(&loaded.document);
    }
}

#[test]
#[ignore = "needs FIELDROUTE_SHARED"]
fn each_file_plays_on_each_engine_that_it_needs() {
    for name in names() {
        let (mut loaded, toolkit) = opened(&name);
        for engine in engines() {
            loaded.document.physics.backend = engine.into();
            let mut simulation = Simulation::new(loaded.document.clone(), &toolkit);
            simulation.run_until(0.5);
            simulation.draw_list();
            assert_eq!(simulation.warnings().iter().find(|it| it.is_error()), None);
            if simulation.bodies().is_empty() {
                break;
            }
        }
    }
}

#[test]
#[ignore = "needs FIELDROUTE_SHARED"]
fn graded_scenes_have_the_bounds_that_x_ite_gives_them() {
    let mut compared = 0;
    for entry in table("x3d/expected.tsv") {
        let share = match &*entry["grade"] {
            "A" => 0.001,
            "B" => 0.03,
            _ => continue,
        };
        let (loaded, toolkit) = opened(&entry["path"]);
        let expected = ["min_x", "min_y", "min_z", "max_x", "max_y", "max_z"]
            .map(|it| entry[it].parse::<f64>().unwrap());
        let size = (0..3)
            .map(|it| expected[it + 3] - expected[it])
            .fold(0.0, f64::max);
        let mut simulation = Simulation::new(loaded.document, &toolkit);
        let bounds = simulation.draw_list().bounds().unwrap();
        let found: Vec<f64> = (bounds.min.iter().chain(bounds.max.iter()))
            .map(|it| f64::from(*it))
            .collect();
        assert_near(&found, &expected, share * size);
        if entry["grade"] == "A" {
            let dropped = NO_AREA
                .iter()
                .find(|(name, _)| entry["path"].ends_with(name));
            let triangles = simulation.draw_list().triangle_count() + dropped.map_or(0, |it| it.1);
            assert_eq!(triangles.to_string(), entry["triangles"]);
        }
        compared += 1;
    }
    assert_eq!(compared, 58 + 27);
}

#[test]
#[ignore = "needs FIELDROUTE_SHARED"]
fn the_small_cases_have_their_right_answers() {
    let case = |command: &str, name: &str| {
        let path = shared("cases").join(name);
        json(
            Folder::new()
                .run(&format!("{command} '{}'", path.display()))
                .passed(),
        )
    };
    for (name, triangles, min, max) in [
        ("instances.x3d", 36, [-3.5, -0.5, -1.0], [3.5, 3.0, 1.0]),
        ("repeated-name.x3d", 24, [-1.0, -0.5, -0.5], [1.0, 4.0, 0.5]),
        ("unquoted-url.x3d", 36, [6.5, -0.5, -1.0], [13.5, 3.0, 1.0]),
        (
            "straight-extrusion.x3d",
            12,
            [0.0, -1.0, -1.0],
            [4.0, 1.0, 1.0],
        ),
    ] {
        let info = case("info --json", name);
        assert_eq!(info["triangles"], triangles);
        assert_near(&numbers(&info["bounds"]["min"]), &min, 1e-6);
        assert_near(&numbers(&info["bounds"]["max"]), &max, 1e-6);
    }
    let run = |name: &str, options: &str, field: &str| {
        numbers(
            &case(
                &format!("run {options} --format json --watch {field}"),
                name,
            )[field],
        )
    };
    for (name, options, field, expected, tolerance) in [
        (
            "waiting-timer.x3d",
            "--seconds 2",
            "Door.translation",
            [0.0; 3],
            0.0,
        ),
        (
            "waiting-timer.x3d",
            "--seconds 2 --set Clock.startTime=1@1",
            "Door.translation",
            [2.0, 0.0, 0.0],
            1e-5,
        ),
        (
            "proto-route.x3d",
            "--seconds 1 --set Car.height=0,2,0@0.5",
            "Marker.translation",
            [0.0, 2.0, 0.0],
            0.0,
        ),
        (
            "physics-in-inline.x3d",
            "--seconds 1",
            "Marker.translation",
            [0.0, 5.1, 0.0],
            0.049,
        ),
    ] {
        assert_near(&run(name, options, field), &expected, tolerance);
    }
    let said = ["0.5", "1"].map(|it| {
        run(
            "script-loop.x3d",
            &format!("--seconds {it} --set Echo.hear=1@0.1"),
            "Echo.say",
        )
    });
    assert!(
        said[0] == said[1] && [2.0, 3.0].contains(&said[0][0]),
        "{said:?}"
    );
}

#[test]
#[ignore = "needs FIELDROUTE_SHARED"]
fn the_thesis_appendix_as_printed_is_the_same_scene_as_when_put_right() {
    let [right, printed] = ["thesis-appendix.x3d", "thesis-appendix-as-printed.x3d"]
        .map(|it| fieldroute::open(shared("cases").join(it), &Toolkit::default()).unwrap());
    assert!(right.document == printed.document);
    assert!(printed.diagnostics.len() > right.diagnostics.len());
}
