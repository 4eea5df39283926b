//! Models on the command line and in Inlines.

use serde_json::json;

use super::samples::{Gltf, binary_stl, flag_png, tetrahedron};
use super::{loaded, refusal};
use crate::program::{Folder, assert_near, assert_says, in_project, json, numbers, text_of};
use crate::x3d::iso;

/// One of each format under `parts`, with their side files, and a scene that inlines them all.
fn workshop() -> Folder {
    let square = Gltf::with_square(json!([{ "mesh": 0 }]));
    let inlines = ["a.gltf", "b.stl", "c.obj"].map(|it| format!("<Inline url='\"parts/{it}\"'/>"));
    (Folder::new().with("main.x3d", iso(&inlines.concat())))
        .with("parts/a.gltf", square.text_with_buffer_at("a.bin"))
        .with("parts/a.bin", &square.data)
        .with("parts/b.stl", binary_stl("", &tetrahedron(0.0)))
        .with(
            "parts/c.obj",
            "mtllib c.mtl\nv 0 0 0\nv 9 0 0\nv 0 1 0\nusemtl m\nf 1 2 3",
        )
        .with("parts/c.mtl", "newmtl m\nmap_Kd flag.png")
        .with("parts/flag.png", flag_png())
}

#[test]
fn a_load_says_whether_the_format_states_its_units() {
    let folder = workshop();
    let files = [
        ("main.x3d", "iso", true),
        ("parts/a.gltf", "gltf", true),
        ("parts/b.stl", "stl", false),
        ("parts/c.obj", "obj", false),
    ];
    for (name, dialect, states_units) in files {
        let loaded = loaded(&folder, name).expect("a scene");
        assert_eq!(
            (loaded.dialect, loaded.states_units),
            (Some(dialect), states_units)
        );
    }
}

#[test]
fn inlined_models_find_their_side_files_and_pack_with_them() {
    let folder = workshop();
    folder.run("convert main.x3d packed.json --pack").quiet();
    let alone = Folder::new().with("packed.json", text_of(folder.path("packed.json")));
    for (folder, name) in [(&folder, "main.x3d"), (&alone, "packed.json")] {
        let info = json(folder.run(&format!("info {name} --json")).quiet());
        assert_eq!(info["triangles"], 7);
        assert_eq!(numbers(&info["bounds"]["max"]), [9.0, 2.0, 3.0]);
    }
}

#[test]
fn a_converted_model_still_finds_its_pictures() {
    let folder = workshop();
    folder.run("convert parts/c.obj c.json").quiet();
    assert_says(&text_of(folder.path("c.json")), &["\"parts/flag.png\""]);
    folder.run("check --strict c.json").quiet();
}

#[test]
fn a_baked_run_plays_back_as_it_was_simulated() {
    let folder = Folder::new().with(
        "a.json",
        text_of(in_project("scenes/falling-ball-and-box.json")),
    );
    folder.run("bake a.json -o a.glb --seconds 2").passed();
    let [before, after] =
        ["a.json", "a.glb"].map(|it| json(folder.run(&format!("info {it} --json")).quiet()));
    assert_eq!(before["triangles"], after["triangles"]);
    for corner in ["min", "max"] {
        assert_near(
            &numbers(&after["bounds"][corner]),
            &numbers(&before["bounds"][corner]),
            1e-4,
        );
    }
    for seconds in [0.3, 1.5] {
        let [simulated, played] =
            [("a.json", "Ball.position"), ("a.glb", "Ball.translation")].map(|(file, field)| {
                let line = format!("run {file} --seconds {seconds} --watch {field} --format json");
                numbers(&json(folder.run(&line).quiet())[field])
            });
        assert_near(&played, &simulated, 5e-3);
    }
}

#[test]
fn other_formats_of_models_say_what_to_export() {
    let iges = format!("{:72}S      1\n", "made by hand");
    let files = [
        ("a.STEP", "", "a STEP"),
        ("a.txt", "ISO-10303-21;\nHEADER;", "a STEP"),
        ("a.igs", "", "an IGES"),
        ("a.stl", &iges, "an IGES"),
        ("a.SLDPRT", "\0", "SolidWorks"),
        ("a.f3d", "PK\x03\x04", "Fusion"),
        ("a.FCStd", "PK\x03\x04", "FreeCAD"),
        ("a.blend1", "BLENDER-v402", "Blender"),
        ("a.fbx", "", "an FBX"),
    ];
    for (name, contents, format) in files {
        assert_says(
            &refusal(name, contents),
            &[format, "glTF or GLB", "OBJ or STL"],
        );
    }
    let folder = Folder::new().with("a.step", "ISO-10303-21;");
    folder.run("info a.step").failed(1, &["a.step", "STEP"]);
}
