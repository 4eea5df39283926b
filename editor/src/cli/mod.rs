//! The command line.

mod arguments;
mod cad_arguments;
mod catalogue;
mod compare;
mod conformance;
mod convert;
mod devices;
mod dispatch;
mod examples;
mod exporting;
mod failure;
mod feeling;
mod inspect;
mod mechanism;
mod output;
mod physicalize;
mod playback;
mod plot;
mod progress;
mod reference;
mod report;
mod run;
mod scene;
mod support;
mod values;

pub use dispatch::command_line;
