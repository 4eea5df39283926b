//! The small languages within and beside a scene.

use fieldroute_core::{FieldType, Value};
use fieldroute_devices::Trace;
use fieldroute_formats::sheet::Sheet;
use fieldroute_haptics::{Formula, VARIABLES};

/// As a value of each type. One that is read must come back the same from both of its spellings.
pub(crate) fn value(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for &kind in FieldType::ALL.iter().filter(|it| !it.is_node()) {
        for value in [Value::from_x3d(kind, &text), Value::parse(kind, &text)]
            .into_iter()
            .flatten()
        {
            assert!(value.is_finite(), "{value:?}");
            assert_eq!(Value::from_x3d(kind, &value.to_string()), Ok(value.clone()));
            assert_eq!(Value::from_json(kind, &value.to_json()), Ok(value));
        }
    }
}

pub(crate) fn table_and_trace(bytes: &[u8]) {
    if let Ok(sheet) = Sheet::read(bytes) {
        for column in 0..sheet.header.len().min(8) {
            let numbers = sheet.numbers(column).cells;
            assert_eq!(numbers.len(), sheet.booleans(column).cells.len());
            assert!(numbers.iter().flatten().all(|it| it.is_finite()));
        }
    }
    if let Ok(trace) = Trace::parse(bytes) {
        for time in [-1.0, 0.0, 0.3 * trace.end(), trace.end(), f64::MAX] {
            crate::reports::assert_sound(&trace.at(time));
        }
    }
}

pub(crate) fn formula(bytes: &[u8]) {
    let names: Vec<_> = VARIABLES.into_iter().zip(0..).collect();
    if let Ok(formula) = Formula::parse(&String::from_utf8_lossy(bytes), &names) {
        std::hint::black_box(formula.evaluate(&[0.5; VARIABLES.len()]));
    }
}
