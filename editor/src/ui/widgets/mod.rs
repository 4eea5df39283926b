//! Small controls that several panels use.

mod buttons;
mod code_editor;
mod field_menu;
mod highlight;
mod key_button;
mod numbers;
mod progress;
mod text;
mod value;

pub use buttons::{command_button, command_item, icon_button, icon_toggle, label_as};
pub use code_editor::CodeEditor;
pub use field_menu::{field_help, field_menu};
pub use key_button::{diamond, key_button};
pub use numbers::{brief_part, dragged_number, exact_text, summary};
pub use progress::job_progress;
pub use text::{committed_text, one_line};
pub use value::{ValueChange, author, number_editor, value_editor};
