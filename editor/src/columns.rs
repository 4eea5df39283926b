//! Spreads a value over named columns, for CSV files and plots.

use fieldroute_core::{FieldType, Value};

/// The names of a type's numbers. A single number, a list or a matrix has none.
pub(crate) fn component_names(field_type: FieldType) -> &'static [&'static str] {
    use FieldType as T;
    match field_type {
        T::SFVec2f | T::SFVec2d | T::SFVec3f | T::SFVec3d | T::SFVec4f | T::SFVec4d => {
            &["x", "y", "z", "w"]
        }
        T::SFRotation => &["x", "y", "z", "angle"],
        T::SFColor | T::SFColorRGBA => &["r", "g", "b", "a"],
        _ => &[],
    }
}

/// Text that a spreadsheet would take for a formula, behind the apostrophe that tells it not to.
pub(crate) fn as_text(text: String) -> String {
    match text
        .trim_start_matches(' ')
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
    {
        true => format!("'{text}"),
        false => text,
    }
}

/// The heading and the text of each of a field's columns.
pub(crate) fn csv_cells(field: &str, value: &Value) -> Vec<(String, String)> {
    let (field, text) = (as_text(field.into()), value.to_string());
    match component_names(value.field_type()) {
        [] if value.numbers().is_empty() => vec![(field, as_text(text))],
        [] => vec![(field, text)],
        names => {
            let columns = names.iter().map(|name| format!("{field}.{name}"));
            columns.zip(text.split(' ').map(String::from)).collect()
        }
    }
}
