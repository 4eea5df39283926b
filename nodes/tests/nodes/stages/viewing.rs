//! Stages for groups and cameras.

use super::{BLOCK, BRACKET};

/// Fields that are labels, or act only on a user's gestures. The tests of sensors go through those.
pub const BY_GESTURE: &[(&str, &str)] = &[
    ("Anchor", "url"),
    ("Anchor", "load"),
    ("Anchor", "set_click"),
    ("Collision", "enabled"),
    ("Anchor", "parameter"),
    ("Collision", "proxy"),
    ("Viewpoint", "jump"),
    ("Viewpoint", "retainUserOffsets"),
    ("OrthoViewpoint", "jump"),
    ("OrthoViewpoint", "retainUserOffsets"),
    ("ViewpointGroup", "displayed"),
    ("ViewpointGroup", "size"),
    ("ViewpointGroup", "center"),
    ("ViewpointGroup", "retainUserOffsets"),
    ("NavigationInfo", "type"),
    ("NavigationInfo", "speed"),
    ("NavigationInfo", "avatarSize"),
    ("NavigationInfo", "transitionType"),
    ("NavigationInfo", "transitionTime"),
    ("CADAssembly", "name"),
    ("CADLayer", "name"),
    ("CADPart", "name"),
    ("CADFace", "name"),
    // These act when a model is read again.
    ("SolidPart", "name"),
    ("SolidPart", "origin"),
    ("ModelSource", "url"),
    ("ModelSource", "units"),
    ("ModelSource", "up"),
    ("ModelSource", "split"),
];

pub fn stages(name: &str) -> Vec<String> {
    match name {
        "Transform" | "CADPart" => {
            scenes!["*@ \"scale\": [1, 2, 3], \"children\": [\"Look\"]\n{BLOCK}"]
        }
        "Group" | "StaticGroup" | "Anchor" | "Collision" | "MatrixTransform" | "ToggleGroup"
        | "CADAssembly" | "CADLayer" => scenes!["*@ \"children\": [\"Look\"]\n{BLOCK}"],
        "SolidPart" => scenes![
            "*B RigidBody \"children\": [\"It\"]\n@ \"scale\": [1, 2, 3], \"children\": [\"Look\"]\n{BRACKET}"
        ],
        "ModelSource" => scenes!["*@"],
        "CADFace" => scenes!["*@ \"shape\": \"Look\"\n{BLOCK}"],
        "Billboard" => {
            scenes!["*@ \"children\": [\"Look\"]\n{BLOCK}\n*View Viewpoint \"position\": [3, 4, 5]"]
        }
        "LOD" => scenes![
            "*@ \"range\": [9.9], \"children\": [\"Look\", \"Far\"]\n{BLOCK}\nFar = Sphere\n*View Viewpoint"
        ],
        "Switch" => scenes!["*@ \"whichChoice\": 0, \"children\": [\"Look\"]\n{BLOCK}"],
        "Viewpoint" | "OrthoViewpoint" => scenes![
            "*@ \"navigationInfo\": \"Dark\"\nDark NavigationInfo \"headlight\": false\n*{BLOCK}"
        ],
        "ViewpointGroup" => scenes!["*@ \"children\": [\"View\"]\nView Viewpoint"],
        "NavigationInfo" => scenes!["*@\n*View Viewpoint"],
        _ => panic!("{name} needs a stage"),
    }
}
