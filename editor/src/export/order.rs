//! What an export is asked for, and what it answers.

use super::format::Format;
use super::shot::Shot;

/// What to make of a run.
#[derive(Clone)]
pub(crate) struct Order {
    pub format: Format,
    pub shot: Shot,
    /// How far a baked point may stray, m. `None` suits it to the scene's size.
    pub tolerance: Option<f64>,
    /// Of pictures, in pixels. Its shape is also that of a baked camera's view.
    pub size: [u16; 2],
    /// Where a page finds X_ITE.
    pub x_ite: String,
}

/// What was made.
pub(crate) struct Receipt {
    pub summary: String,
    pub warnings: Vec<String>,
}
