//! Scenes that a hand feels.

use fieldroute_haptics::Source;

use crate::haptics::posed;

const FORM: &str = r#"Form Box "size": [0.1, 0.004, 0.1]"#;
const SKIN: &str = "Skin Appearance \"surface\": \"Feel\"\nFeel SmoothSurface";
const PAD: &str = r#"*Pad Shape "geometry": "Form", "appearance": "Skin""#;

/// For a stage that has anything to feel: a hand that comes down to y = 0, and moves on turning,
/// with its main button down from 0.3 s.
pub fn hand_for(stage: &str) -> Option<Source> {
    let rows = [
        (0.0, [0.0, 0.009, 0.0], [0.0; 3], 0),
        (0.3, [0.0, 0.0, 0.0], [0.1, 0.0, 0.0], 1),
        (1.5, [0.02, 0.0, 0.001], [0.3, 0.2, 0.0], 1),
    ];
    stage.contains("*Felt Group").then(|| posed(&rows))
}

pub fn stages(name: &str) -> Vec<String> {
    let felt = format!("{PAD}\n{FORM}\n{SKIN}");
    let with_surface =
        |fields: &str| format!("{PAD}\n{FORM}\nSkin Appearance \"surface\": \"It\"\n@ {fields}");
    let tool = |fields: &str| {
        format!(
            r#"*@ "mass": 0.02, "children": ["Tip"] {fields}
            Tip = Sphere "radius": 0.002
            *Block RigidBody "useGlobalGravity": false, "position": [0.003, -0.0135, 0], "children": ["Cube"]
            Cube = Box "size": [0.02, 0.02, 0.02]"#
        )
    };
    let laws = r#""xFunction": "Law", "yFunction": "Law", "zFunction": "Law"
        Law GeneralFunction "function": "1""#;
    let scenes = match name {
        "HapticTool" => vec![tool(""), tool(r#", "grabDistance": 0.0001"#)],
        "AnyDevice"
        | "HLHapticsDevice"
        | "PhantomDevice"
        | "FalconDevice"
        | "ForceDimensionDevice"
        | "DeviceImport" => scenes![
            r#"*@ "stylus": "Pen", "hapticsRenderer": "Ball"
            Ball RuspiniRenderer
            Pen = Box
            *Twist ForceField "torque": [1, 0, 0]
            *View Viewpoint
            *Clock TimeSensor "loop": true
            *Path PositionInterpolator "key": [0, 1], "keyValue": [[0, 0, 10], [0, 0, 10.01]]
            Clock.fraction_changed -> Path.set_fraction
            Path.value_changed -> View.position
            {felt}"#
        ],
        "DeviceInfo" => scenes![
            "*@ \"device\": [\"Hand\"]\nHand AnyDevice \"stylus\": \"Pen\", \"forceLimit\": 1\nPen = Box\n{felt}"
        ],
        "SmoothSurface" | "FrictionalSurface" | "MagneticSurface" | "OpenHapticsSurface" => {
            vec![with_surface("")]
        }
        "MultiDeviceSurface" => vec![with_surface("\"surface\": [\"Feel\"]\nFeel SmoothSurface")],
        "ForceField" => scenes![r#"*@ "force": [1, 0, 0]"#],
        "RotationalSpringEffect" => scenes![r#"*@ "springConstant": 1"#],
        "SpringEffect" => scenes![
            "*@",
            r#"*@ "startDistance": 0, "escapeDistance": 1, "position": [0, 0, 0.1]"#
        ],
        "ViscosityEffect" => scenes!["*@"],
        "MagneticGeometryEffect" => scenes![
            "*@ \"geometry\": \"Form\"\n{FORM}",
            "*@ \"geometry\": \"Form\", \"startDistance\": 0, \"escapeDistance\": 1\n{FORM}"
        ],
        "PositionFunctionEffect" | "TimeFunctionEffect" => scenes!["*@ {laws}"],
        "GeneralFunction" => scenes![
            "*Law PositionFunctionEffect \"xFunction\": \"It\"\n@ \"function\": \"a\", \"params\": \"a,b,c\""
        ],
        "GodObjectRenderer" | "RuspiniRenderer" | "OpenHapticsRenderer" => {
            scenes!["*Hand AnyDevice \"hapticsRenderer\": \"It\"\n@\n{felt}"]
        }
        "HapticsOptions" => scenes!["{PAD}\n{FORM}, \"options\": [\"It\"]\n{SKIN}\n@"],
        "Shape" => {
            scenes!["*@ \"hapticGeometry\": \"Form\", \"appearance\": \"Skin\"\n{FORM}\n{SKIN}"]
        }
        "Appearance" => scenes![
            "*Pad Shape \"geometry\": \"Form\", \"appearance\": \"It\"\n{FORM}\n@ \"surface\": \"Feel\"\nFeel SmoothSurface"
        ],
        "ToggleGroup" => {
            scenes!["*@ \"children\": [\"Push\"]\nPush ForceField \"force\": [1, 0, 0]"]
        }
        _ => Vec::new(),
    };
    scenes.into_iter().map(|it| it + "\n*Felt Group").collect()
}
