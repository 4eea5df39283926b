//! The panels that list things: the outliner, the inspector, the plots, the problems, the code,
//! the comparison of engines and the CAD tools.

mod code;
mod compare;
mod field_row;
mod force_plot;
mod haptics;
mod inspector;
mod mechanism;
mod outline;
mod outliner;
mod own_fields;
mod physicalize;
mod plots;
mod problems;
mod scope_inspector;

pub use code::CodePanel;
pub use compare::ComparePanel;
pub use haptics::HapticsPanel;
pub use inspector::inspector;
pub use mechanism::MechanismPanel;
pub use outliner::Outliner;
pub use physicalize::PhysicalizePanel;
pub use plots::plots;
pub use problems::problems;
