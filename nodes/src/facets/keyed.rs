//! What keyframe nodes have in common.

use fieldroute_core::{Field, List, Text};

/// A node of keyframes.
#[derive(Clone, Copy)]
pub(crate) struct Keyed {
    pub tick: Field<f32>,
    pub key: Field<List<f32>>,
    /// Without it, each key holds until the next.
    pub tween: Option<Field<List<Text>>>,
}
