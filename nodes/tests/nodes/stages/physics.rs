//! Stages for bodies and worlds.

use fieldroute_nodes::Toolkit;

use super::{BLOCK, BRACKET};
use crate::rig::FLOOR;

const THROWN: &str =
    r#""position": [0, 0.6, 0], "linearVelocity": [1, -1, 0], "angularVelocity": [1, 2, 3]"#;
const DRIFTING: &str = r#""useGlobalGravity": false, "linearVelocity": [0.1, 0, 0]"#;

pub fn stages(name: &str) -> Vec<String> {
    let joints = if name == "PhysicsBodyCollection" {
        "constraints"
    } else {
        "joints"
    };
    let toolkit = Toolkit::default();
    let naming = toolkit.engines().iter().map(|engine| {
        format!(
            r#"*@ "includeLooseBodies": true, "physicsEngine": "{}"
            *B RigidBody {THROWN}, "children": ["Look"]
            {BLOCK}{FLOOR}"#,
            engine.name
        )
    });
    let world = |world: &str, collider: &str| {
        format!(
            r#"*{world} "bodies": ["B"], "joints": ["J"], "collider": "{}", "maxCorrectionSpeed": 0.01
            {collider} "collidables": ["Ground"], "bounce": 0.5
            Ground CollidableShape "translation": [0, -0.5, 0], "shape": "Slab"
            Slab = Box "size": [9, 1, 9]
            B RigidBody {THROWN}, "geometry": ["Skin"], "children": ["Look"]
            J SliderJoint "body1": "B", "axis": [1, -1, 0]
            Skin CollidableShape "shape": "Look"
            {BLOCK}"#,
            if collider == "@" { "It" } else { "Contacts" },
        )
    };
    // A block that static friction holds or lets go.
    let held = |fields: &str| {
        format!(
            r#""position": [0, 0.2, 0], "mass": 1, "force": [3, 0, 0], {fields}
            {BLOCK}{FLOOR}"#
        )
    };
    let sensor = |fields: &str| {
        format!(
            r#"*@ {fields}
            *B RigidBody "position": [0, 1.5, 0], "children": ["Look"]
            *C RigidBody "fixed": true, "position": [0, 0, 0.1], "children": ["Look"]
            *D RigidBody "useGlobalGravity": false, "position": [3, 0.1, 0], "linearVelocity": [-3, 0, 0], "children": ["Look"]
            {BLOCK}"#
        )
    };
    match name {
        "RigidBody" => scenes![
            r#"*@ {THROWN}, "contactMaterial": "Rubber", "layers": [1], "children": ["Look"]
            Rubber ContactMaterial "bounce": 0.8
            {BLOCK}{FLOOR}"#,
            r#"*@ {DRIFTING}, "disableLinearSpeed": 1, "angularVelocity": [0, 0.9, 0]"#,
            r#"*@ {THROWN}, "autoDamp": true, "force": [9, 0, 0], "children": ["Aside"]
            Aside Transform "translation": [0.1, 0, 0], "children": ["Look"]
            {BLOCK}{FLOOR}"#,
            r#"*@ {THROWN}, "inertia": [1, 0, 0, 0, 2, 0, 0, 0, 2], "massDensityModel": "Model", "force": [9, 0, 0], "geometry": ["Skin"]
            Skin CollidableShape "translation": [0, 0.1, 0], "shape": "Look"
            Model Sphere
            {BLOCK}{FLOOR}"#,
            r#"*@ {DRIFTING}, "disableLinearSpeed": 1"#,
            r#"*@ "position": [0, 0.6, 0], "orientation": [1, 0, 0, 1.5], "children": ["Look"]
            {BRACKET}
            *Peg RigidBody "fixed": true, "position": [0.2, 0, 0.1], "children": ["Knob"]
            Knob = Sphere "radius": 0.08"#,
            r#"*@
            Clock Timeline
            Path VectorKeyframes "key": [0, 9], "keyValue": [[0, 0, 0], [1, 0, 0]]
            Clock.tick -> Path.set_tick
            Path.value_changed -> It.position"#,
            r#"*@
            Goal VectorMath "a": [1, 0, 0]
            Goal.value -> It.set_pull"#,
        ].into_iter().chain([format!("*@ {}", held(r#""friction": 0.01, "children": ["Look"]"#))]).collect(),
        "RigidBodyCollection" | "PhysicsBodyCollection" => vec![
            world("@", "Contacts CollisionCollection").replace(r#""joints""#, &format!(r#""{joints}""#)),
            format!(
                r#"*@ "includeLooseBodies": true, "meetingLayers": [1, 2, 2, 3], "passingLayers": [2, 3], "gravity": [0, -5, 0]
                *A RigidBody {THROWN}, "layers": [2], "children": ["Look"]
                *B RigidBody "position": [0, 1.1, 0], "layers": [3], "children": ["Look"]
                {BLOCK}{FLOOR}"#
            ),
            format!(
                r#"*@ "includeLooseBodies": true, "autoDisable": true, "disableLinearSpeed": 9
                *A RigidBody {DRIFTING}, "position": [0, 5, 0], "angularVelocity": [0, 0.9, 0]"#
            ),
            world("@", "Contacts CollisionCollection"),
            world("@", "Contacts CollisionCollection").replace("[0, 0.6, 0]", "[0, 0, 0]"),
            format!(
                r#"*@ "bodies": ["B"], "autoDisable": true, "disableLinearSpeed": 1
                B RigidBody {DRIFTING}, "autoDisable": false"#
            ),
        ].into_iter().chain(naming).collect(),
        "CollisionSpace" => vec![format!(
            "{}\n@ \"collidables\": [\"Ground\"]",
            world("World RigidBodyCollection", "Contacts CollisionCollection").replace(r#"["Ground"]"#, r#"["It"]"#)
        )],
        "CollisionSensor" => vec![format!(
            "{}\n*@ \"collider\": \"Contacts\"",
            world("World RigidBodyCollection", "Contacts CollisionCollection").replace(r#"["Ground"]"#, r#"["Ground", "Skin"]"#)
        )],
        "Contact" => scenes!["@"],
        "ContactMaterial" => vec![
            format!(
                r#"*B RigidBody {THROWN}, "contactMaterial": "It", "children": ["Look"]
                @
                {BLOCK}{FLOOR}"#
            ),
            format!("@ \"friction\": 0.01\n*B RigidBody {}", held(r#""contactMaterial": "It", "children": ["Look"]"#)),
        ],
        "ContactSensor" => scenes![
            r#"*@ "body": "B"
            *B RigidBody {THROWN}, "mass": 0.1, "children": ["Look"]
            {BLOCK}{FLOOR}"#
        ],
        "ForceRegion" => ["BOX", "SPHERE"]
            .map(|region| {
                format!(
                    r#"*@ "region": "{region}", "radialForce": 9, "vortexForce": 9, "drag": 9
                    *B RigidBody {THROWN}, "children": ["Look"]
                    {BLOCK}"#
                )
            })
            .into(),
        "BoxSensor" | "BallSensor" => vec![sensor("")],
        "LineSensor" => vec![sensor(r#""start": [-0.1, 0, 0], "end": [0.1, 0.4, 0]"#)],
        "RayCast" => vec![sensor(r#""origin": [0, 3, 0]"#), sensor(r#""origin": [9, 3, 0]"#)],
        "ShapeCast" => ["0", "9"]
            .map(|x| sensor(&format!(r#""origin": [{x}, 3, 0], "geometry": "LookForm", "orientation": [0, 0, 1, 0.5]"#)))
            .into(),
        "CollisionCollection" => {
            vec![
                world("World RigidBodyCollection", "@")
                    .replace("\"axis\"", "\"enabled\": false, \"axis\""),
            ]
        }
        "CollidableShape" => scenes![
            r#"*B RigidBody {THROWN}, "geometry": ["It"]
            *@ "shape": "Look", "contactMaterial": "Rubber"
            Rubber ContactMaterial "bounce": 0.8
            {BLOCK}{FLOOR}"#
        ],
        "CollidableOffset" => scenes![
            r#"*B RigidBody {THROWN}, "geometry": ["It"]
            *@ "collidable": "Skin", "contactMaterial": "Rubber"
            Rubber ContactMaterial "bounce": 0.8
            Skin CollidableShape "shape": "Look"
            {BLOCK}{FLOOR}"#
        ],
        "Spawner" => {
            scenes!["*@ \"prototype\": \"Thing\", \"interval\": 0.2\n[Thing]\n*Body RigidBody"]
        }
        _ => panic!("{name} needs a stage"),
    }
}
