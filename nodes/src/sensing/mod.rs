//! The user's part in a scene: the viewer, the pointer, and the nodes that answer to them.

mod links;
mod picking;
mod proxies;
mod reach;
mod regions;
mod showing;
mod surroundings;
mod viewer;

pub(crate) use links::{Links, outside_link};
pub use picking::{Hit, Ray};
pub(crate) use proxies::proxy_items;
pub(crate) use reach::{Placed, Reach};
pub(crate) use surroundings::Surroundings;
pub use viewer::Offset;
pub(crate) use viewer::{Sight, Stand, Viewer};
