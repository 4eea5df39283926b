//! Models in glTF, STL and OBJ.

mod commands;
mod damage;
mod gltf;
mod obj;
mod samples;
mod stl;

use fieldroute::{Authored, Loaded, Toolkit};

use crate::program::Folder;
use crate::x3d::{Scene, placed};

fn loaded(folder: &Folder, name: &str) -> Result<Loaded, String> {
    fieldroute::open(folder.path(name), &Toolkit::default()).map_err(|why| placed(&why.diagnostic))
}

/// A model that is alone in its folder.
#[track_caller]
fn opened(name: &str, contents: impl AsRef<[u8]>) -> Scene {
    Scene::of_file(&Folder::new().with(name, contents), name)
}

#[track_caller]
fn refusal(name: &str, contents: impl AsRef<[u8]>) -> String {
    loaded(&Folder::new().with(name, contents), name).expect_err("a refusal")
}

fn root(scene: &Scene) -> Vec<&str> {
    let names = scene.simulation.document().scene.root.iter();
    names.map(|it| &**it).collect()
}

fn count_of(scene: &Scene, type_name: &str) -> usize {
    let nodes = scene.simulation.document().scene.nodes.values();
    nodes.filter(|it| &*it.type_name == type_name).count()
}

#[track_caller]
fn length_of(scene: &Scene, field: &str) -> usize {
    match scene.authored(field) {
        Some(Authored::Value(value)) => value.element_count(),
        other => panic!("{field} is {other:?}"),
    }
}
