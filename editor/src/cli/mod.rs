//! The command line.

mod arguments;
mod catalogue;
mod compare;
mod conformance;
mod devices;
mod dispatch;
mod exporting;
mod failure;
mod feeling;
mod inspect;
mod playback;
mod plot;
mod progress;
mod reference;
mod report;
mod run;
mod scene;
mod support;

pub use dispatch::command_line;
