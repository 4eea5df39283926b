//! Lets comparisons and the CAD tools see within.

use super::Simulation;
use crate::meshes::Meshes;
use crate::physics::{Physics, Snapshot};
use crate::reader::Reader;
use crate::tree::Tree;

impl Simulation {
    pub(crate) fn snapshot(&self) -> Snapshot<'_> {
        self.physics.snapshot()
    }

    pub(crate) fn physics(&self) -> &Physics {
        &self.physics
    }

    pub(crate) fn scenery(&mut self) -> (Reader<'_>, &Tree, &mut Meshes) {
        let reader = Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        };
        (reader, &self.tree, &mut self.meshes)
    }
}
