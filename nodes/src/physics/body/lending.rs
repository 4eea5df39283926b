//! A body as the force loop sees it.

use std::cell::OnceCell;
use std::sync::Arc;

use fieldroute_haptics::{Id, Solid};
use nalgebra::Vector3;

use super::Body;
use crate::hashing::hashed;

#[derive(Default)]
pub(in crate::physics) struct Lending {
    /// Whether it is a tool that a device holds. Any other tool is out of the world.
    pub is_held: bool,
    /// How many times the graph has set its pose or velocity.
    pub placings: u64,
    /// All that impulses have changed its velocity and its spin by.
    pub struck: [Vector3<f64>; 2],
    solids: OnceCell<Arc<[Solid]>>,
    reach: OnceCell<f64>,
}

impl Lending {
    pub(super) fn forget_colliders(&mut self) {
        (self.solids, self.reach) = Default::default();
    }
}

impl Body {
    pub fn loop_id(&self) -> Id {
        hashed(self.node)
    }

    pub fn origin(&self) -> Vector3<f64> {
        self.def.state.pose.translation.vector.cast()
    }

    /// The radius of a ball about its origin that holds its colliders, m.
    pub fn reach(&self) -> f64 {
        let reaches = self
            .def
            .colliders
            .iter()
            .map(|it| it.offset.translation.vector.norm() + it.shape.reach());
        *self
            .lending
            .reach
            .get_or_init(|| reaches.fold(0.0, f32::max).into())
    }

    pub fn loop_solids(&self) -> Arc<[Solid]> {
        Arc::clone(
            self.lending
                .solids
                .get_or_init(|| self.def.colliders.iter().filter_map(Solid::of).collect()),
        )
    }
}
