//! Starts a stage, and changes the fields of its node.

use fieldroute_core::{Authored, Edit, FieldInfo, Input, Value};
use fieldroute_nodes::Toolkit;

use super::haptics::hand_for;
use crate::rig::{Rig, endpoint, set_field};

/// The value with each of its numbers changed, if it has any. An empty list gets one element.
pub fn mapped(value: &Value, change: impl FnMut(f64) -> f64) -> Option<Value> {
    let mut numbers = value.numbers();
    if numbers.is_empty() {
        numbers = vec![0.0; value.field_type().numbers_per_element()?];
    }
    Value::from_numbers(
        value.field_type(),
        &numbers.into_iter().map(change).collect::<Vec<_>>(),
    )
}

pub fn edit(field: &FieldInfo, value: Value) -> Edit {
    let value = (!field.holds_nodes()).then_some(Authored::Value(value));
    set_field(&format!("It.{}", field.name), value)
}

pub fn change(rig: &mut Rig, field: &FieldInfo, value: Value) {
    if field.access.is_authored() {
        rig.apply(&edit(field, value)).unwrap();
    } else {
        let input = Input::new(rig.tick(), endpoint(&format!("It.{}", field.name)), value);
        rig.send(input).unwrap();
    }
}

pub fn staged(engine: &str, stage: &str, toolkit: &Toolkit) -> Rig {
    let rig = Rig::with(engine, stage, toolkit);
    match hand_for(stage) {
        Some(hand) => rig.felt_by([hand]),
        None => rig,
    }
}
