//! Stages for the timeline and its keys.

use fieldroute_core::NodeType;

pub fn stages(node_type: &NodeType) -> Vec<String> {
    let Some(values) = node_type.field("keyValue") else {
        return scenes!["@"];
    };
    let (values, tween) = match values.field_type().numbers_per_element() {
        None => ("[false, true]".into(), ""),
        Some(1) => ("[0, 9]".into(), r#", "tween": ["BEZIER"]"#),
        Some(count) => (
            format!("{:?}", [vec![0.0; count], vec![0.9; count]]),
            r#", "tween": ["BEZIER"]"#,
        ),
    };
    let keys = format!(r#"@ "key": [0, 20], "keyValue": {values}{tween}"#);
    scenes![
        "{keys}\nClock Timeline\nClock.tick -> It.set_tick",
        "{keys}",
        r#"@ "key": [0, 0.01], "keyValue": {values}"#
    ]
}
