//! The scene in three dimensions.

mod forces;
mod gizmo;
mod hand;
mod handle;
mod lens;
mod marks;
mod orbit;
mod overlays;
mod panel;
mod pull;
mod screen;
mod touch;
mod travel;

pub use forces::paint_hands;
pub use hand::Hand;
pub use orbit::Orbit;
pub use panel::Viewport;
pub use pull::Pull;
pub use screen::Screen;
pub use touch::Touch;
