//! For each node type, scenes in which the fields of a node `It` of that type matter.

macro_rules! scenes {
    ($($scene:literal),+ $(,)?) => {
        vec![$(format!($scene)),+]
    };
}

mod appearance;
mod geometry;
mod haptics;
mod joints;
mod keyframes;
mod physics;
pub mod trials;
mod viewing;
mod wired;

use fieldroute_core::NodeType;
pub use viewing::BY_GESTURE;

const BLOCK: &str = r#"Look = Box "size": [0.4, 0.4, 0.4]"#;
/// A concave mesh.
const BRACKET: &str = r#"Look = Extrusion "crossSection": [[0, 0], [0, 0.4], [0.1, 0.4], [0.1, 0.1], [0.4, 0.1], [0.4, 0], [0, 0]], "spine": [[0, 0, 0], [0, 0.2, 0]]"#;

/// The categories whose fields act on a user's gestures or on other files. Their own tests go
/// through each field.
const UNSTAGED: [&str; 3] = ["Sensors", "Scripting", "Linking"];

pub fn is_staged(node_type: &NodeType) -> bool {
    !UNSTAGED.contains(&node_type.category) && !node_type.name.ends_with("Take")
}

pub fn stages(node_type: &NodeType) -> Vec<String> {
    let name = &*node_type.name;
    let mut scenes = match node_type.category {
        "Physics" if name.ends_with("Joint") => joints::stages(name),
        "Physics" => physics::stages(name),
        "Keyframes" => keyframes::stages(node_type),
        "Haptics" => Vec::new(),
        "Geometry" | "Geometry 2D" => geometry::stages(name),
        "Shape" | "Textures" | "Lights" | "Environment" => appearance::stages(name),
        "Grouping" | "CAD" | "View" => viewing::stages(name),
        _ => wired::stages(name),
    };
    scenes.extend(haptics::stages(name));
    scenes
        .iter()
        .map(|it| it.replace('@', &format!("It {name}")))
        .collect()
}
