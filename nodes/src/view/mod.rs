//! What a viewer sees: the bound nodes, the camera and the draw list.

mod bindings;
mod camera;
mod drawing;
mod dressing;
mod surroundings;
mod texturing;

pub(crate) use bindings::{Bindings, Stacks, is_switched_out};
pub(crate) use camera::camera;
pub(crate) use drawing::Drawing;
