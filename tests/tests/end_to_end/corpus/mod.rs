//! Other people's files, which are not in the repository. `FIELDROUTE_SHARED` names their folder,
//! in full or from the repository's root.

mod cad;
mod haptics;
mod object_model;
mod physics;
mod scenes;
mod thesis;

use std::path::PathBuf;

use crate::program::in_project;

fn shared(path: &str) -> PathBuf {
    in_project(&std::env::var("FIELDROUTE_SHARED").expect("FIELDROUTE_SHARED is set")).join(path)
}
