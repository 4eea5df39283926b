//! The running scene. It is built and kept on a thread of its own, so that no step, however slow,
//! holds up the window. The window sends orders, and gets frames that never change.

mod comparing;
mod devices;
mod exporting;
mod frame;
mod handle;
mod job;
mod keyboard;
mod observer;
mod order;
mod recorder;
mod sweeps;
mod traces;
mod transport;
mod waking;
mod worker;

pub use comparing::{Comparing, Stage};
pub use devices::Devices;
pub use exporting::Exporting;
pub use frame::{Frame, Reading};
pub use handle::Live;
pub use job::Job;
pub use order::{Look, Order, Timed, Watch};
pub use recorder::Recorder;
pub use traces::Traces;
