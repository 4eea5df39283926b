//! Scrubbing, takes, units, bakes and films, from the command line.

mod examples;
mod films;
mod gltf;
mod others;
mod scrubbing;

use std::process::Command;

use serde_json::Value as Json;

use crate::program::{Folder, Ran, in_project, rows, text_of};

/// With the two animated examples, and `toss.json`: a spinning box that bounces, and a second viewpoint.
fn folder() -> Folder {
    let toss = r#"{ "fieldroute": 1, "root": ["Front", "Above", "Box", "Floor"], "nodes": {
        "Front": { "type": "Viewpoint", "fields": { "position": [1, 1, 5] } },
        "Above": { "type": "Viewpoint", "fields": { "position": [1, 5, 0], "orientation": [1, 0, 0, -1.5708], "description": "From above" } },
        "Box": { "type": "RigidBody", "fields": { "children": ["Cube"], "position": [0, 2, 0], "linearVelocity": [1, 0, 0], "angularVelocity": [0, 0, 9], "bounce": 0.5 } },
        "Cube": { "type": "Shape", "fields": { "geometry": "Form", "appearance": "Look" } },
        "Form": { "type": "Box", "fields": { "size": [0.4, 0.4, 0.4] } },
        "Look": { "type": "Appearance", "fields": { "material": "Red" } },
        "Red": { "type": "Material", "fields": { "diffuseColor": [0, 0, 0], "emissiveColor": [1, 0, 0] } },
        "Floor": { "type": "RigidBody", "fields": { "children": ["Slab"], "fixed": true, "position": [0, -0.1, 0] } },
        "Slab": { "type": "Shape", "fields": { "geometry": "Wide" } },
        "Wide": { "type": "Box", "fields": { "size": [8, 0.2, 3] } }
    } }"#;
    let example = |folder: Folder, name: &str| {
        folder.with(name, text_of(in_project(&format!("scenes/{name}"))))
    };
    ["dominoes.json", "marble-run.json"]
        .into_iter()
        .fold(Folder::new().with("toss.json", toss), example)
}

fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > 200 && green < 90 && blue < 90
}

/// Runs a script of `tests/peers` in the folder, and gives its lines of JSON.
fn peer(folder: &Folder, script: &str, arguments: &[&str]) -> Vec<Json> {
    let mut node = Command::new("node");
    node.arg(in_project("tests/peers").join(script))
        .args(arguments)
        .current_dir(folder.path(""));
    rows(Ran::of(&mut node).passed())
}

fn names_in(folder: &Folder) -> Vec<String> {
    let entries = folder.path("").read_dir().expect("a folder").flatten();
    let mut names = Vec::from_iter(entries.map(|it| it.file_name().to_string_lossy().into_owned()));
    names.sort();
    names
}
