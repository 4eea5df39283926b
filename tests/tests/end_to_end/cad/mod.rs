//! From plain models to mechanisms.

#![allow(clippy::unwrap_used)]

#[path = "../../../../backends/geometry/tests/solid/assemblies/mod.rs"]
mod assemblies;
mod concave;
mod davit;
mod interference;
mod preparing;
mod reloading;
mod sweeps;
#[path = "../../../../backends/geometry/tests/solid/workshop.rs"]
mod workshop;

use std::fmt::Write;

use fieldroute::nalgebra::Vector3;
use fieldroute::nodes::RigidBody;
use fieldroute::{Simulation, Toolkit};
use fieldroute_geometry::solid::Surface;
use serde_json::Value as Json;

use crate::program::{Folder, json, text_of};

fn obj<N: AsRef<str>>(parts: &[(N, Surface)]) -> String {
    let (mut text, mut first) = (String::new(), 1);
    for (name, surface) in parts {
        writeln!(text, "o {}", name.as_ref()).unwrap();
        for it in &surface.points {
            writeln!(text, "v {} {} {}", it.x as f32, it.y as f32, it.z as f32).unwrap();
        }
        for [a, b, c] in surface
            .triangles
            .iter()
            .map(|it| it.map(|it| it as usize + first))
        {
            writeln!(text, "f {a} {b} {c}").unwrap();
        }
        first += surface.points.len();
    }
    text
}

/// Makes `scene.json` of parts in millimetres, and gives the report.
#[track_caller]
fn made<N: AsRef<str>>(parts: &[(N, Surface)], options: &str) -> (Folder, Json) {
    let folder = Folder::new().with("model.obj", obj(parts));
    let report = json(
        folder
            .run(&format!(
                "physicalize model.obj scene.json --units mm --json {options}"
            ))
            .quiet(),
    );
    (folder, report)
}

#[track_caller]
fn named<'a>(list: &'a Json, name: &str) -> &'a Json {
    (list
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["name"] == name))
    .unwrap_or_else(|| panic!("no {name} in {list:#}"))
}

fn scene(folder: &Folder) -> Json {
    json(&text_of(folder.path("scene.json")))
}

/// Changes `scene.json`.
fn edited(folder: Folder, change: impl FnOnce(&mut Json)) -> Folder {
    let mut scene = scene(&folder);
    change(&mut scene);
    folder.with("scene.json", scene.to_string())
}

fn add(scene: &mut Json, name: &str, node: Json) {
    scene["nodes"][name] = node;
    scene["root"].as_array_mut().unwrap().push(name.into());
}

fn started(folder: &Folder, engine: &str) -> Simulation {
    let toolkit = Toolkit::default().beside(folder.path("scene.json"));
    let mut document = fieldroute::open(folder.path("scene.json"), &toolkit)
        .unwrap()
        .document;
    document.physics.backend = engine.into();
    Simulation::new(document, &toolkit)
}

/// Where a body is, in millimetres.
fn place(simulation: &mut Simulation, body: &str) -> Vector3<f32> {
    simulation.get(body, RigidBody::position).unwrap() * 1e3
}
