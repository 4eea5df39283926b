//! Which sides of a surface are felt.

/// The sides of triangles. The front is the one from which they run anticlockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say all")]
pub enum Faces {
    Front,
    Back,
    Both,
}
