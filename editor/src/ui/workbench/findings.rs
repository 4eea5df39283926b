//! What the CAD tools have found, for the viewport, the timeline and the inspector to show.

use std::sync::Arc;

use fieldroute_nodes::Probe;
use fieldroute_nodes::cad::Reloaded;
use fieldroute_nodes::mechanism::{Incident, Obstacle, RoundFace};
use nalgebra::{Point3, Vector3};

use crate::ui::live::Job;

/// What Make physical would make, where the model now stands.
#[derive(Clone, Default)]
pub struct Preview {
    pub colliders: Option<Arc<Probe>>,
    /// Each anchor, with its axis if it has one.
    pub joints: Vec<(Point3<f32>, Option<Vector3<f32>>)>,
    /// The suggestion that the pointer is on.
    pub pointed_at: Option<Point3<f32>>,
}

/// Each `u64` is the revision of the document that it is of.
#[derive(Default)]
pub struct Machining {
    /// The panel sets it in each frame that it shows.
    pub preview: Option<Preview>,
    pub shown_preview: Option<Preview>,
    pub incidents: Option<(u64, Vec<Incident>)>,
    pub obstacles: Option<(u64, Vec<Obstacle>)>,
    pub(super) faces: (Option<u64>, Arc<Vec<RoundFace>>),
    pub(super) finding_faces: Option<Job<Vec<RoundFace>>>,
    pub(super) reloading: Option<Job<(u64, Reloaded)>>,
}

impl Machining {
    pub fn is_busy(&self) -> bool {
        self.finding_faces.is_some() || self.reloading.is_some()
    }
}
