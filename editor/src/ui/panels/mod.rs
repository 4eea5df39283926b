//! The panels that list things: the outliner, the inspector, the plots, the problems, the code and
//! the comparison of engines.

mod code;
mod compare;
mod field_row;
mod force_plot;
mod haptics;
mod inspector;
mod outline;
mod outliner;
mod own_fields;
mod plots;
mod problems;
mod scope_inspector;

pub use code::CodePanel;
pub use compare::ComparePanel;
pub use haptics::HapticsPanel;
pub use inspector::inspector;
pub use outliner::Outliner;
pub use plots::plots;
pub use problems::problems;
