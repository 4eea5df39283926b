//! Stages for joints.

use super::BLOCK;

/// Two overlapping blocks of 64 kg. The second tumbles and flies off, or with `sign` −1 the reverse.
fn joint(sign: f32, fields: &str) -> String {
    let [slow, fast] = [sign, 3.0 * sign];
    format!(
        r#"*A RigidBody "useGlobalGravity": false, "children": ["Look"]
        *B RigidBody "position": [0.3, 0, 0], "angularVelocity": [{fast}, {fast}, {fast}], "linearVelocity": [{slow}, {slow}, {slow}], "children": ["Look"]
        {BLOCK}
        *@ "body1": "A", "body2": "B"{fields}"#
    )
}

/// The fields, with each `#` in turn replaced by the number of each of three axes.
fn thrice(fields: &str) -> String {
    ["1", "2", "3"].map(|it| fields.replace('#', it)).concat()
}

pub fn stages(name: &str) -> Vec<String> {
    let broken = r#", "breakTorque": 0.001"#;
    let six_stops =
        thrice(r#", "minLimit#": -0.4, "maxLimit#": 0.4, "minAngle#": -0.4, "maxAngle#": 0.4"#);
    let six_motors = thrice(r#", "maxForce#": 90, "maxTorque#": 1"#);
    let six_drives = thrice(
        r#", "maxForce#": 9000, "maxTorque#": 900, "desiredLinearVelocity#": ±1, "desiredAngularVelocity#": ±1"#,
    );
    let three_motors = thrice(r#", "axis#Torque": 1"#);
    let settings: Vec<String> = match name {
        "BallJoint" => scenes![r#", "friction": 1"#, r#", "breakForce": 0.001"#],
        "FixedJoint" => scenes!["", "{broken}"],
        "PassThroughJoint" => scenes![""],
        "SingleAxisHingeJoint" => scenes![
            r#", "minAngle": -0.4, "maxAngle": 0.4, "maxTorque": 50, "desiredAngularVelocity": ±1"#,
            r#", "minAngle": -0.4, "maxAngle": 0.4, "stiffness": 1"#,
            r#", "motorMode": "POSITION", "maxTorque": 50"#,
            "{broken}",
        ],
        "SliderJoint" => scenes![
            r#", "minSeparation": -0.4, "maxSeparation": 0.4, "maxForce": 900, "desiredVelocity": ±1"#,
            r#", "minSeparation": -0.4, "maxSeparation": 0.4, "stiffness": 1"#,
            r#", "motorMode": "POSITION", "maxForce": 900"#,
            "{broken}",
        ],
        "UniversalJoint" => scenes![
            r#", "anchorPoint": [0.3, 0, 0], "minAngle1": -0.6, "maxAngle1": 0.6, "minAngle2": -0.6, "maxAngle2": 0.6"#,
            "{broken}",
        ],
        "DoubleAxisHingeJoint" => scenes![
            r#", "anchorPoint": [0.3, 0, 0], "minAngle1": -0.6, "maxAngle1": 0.6, "suspensionForce": 0.001"#,
            r#", "maxTorque1": 50, "maxTorque2": 50, "suspensionStiffness": 900"#,
            r#", "maxTorque1": 50, "maxTorque2": 50, "motorMode1": "POSITION", "motorMode2": "POSITION""#,
            "{broken}",
        ],
        "MotorJoint" => scenes![
            r#", "enabledAxes": 3{three_motors}"#,
            r#", "axis1Torque": 1{broken}"#,
        ],
        "DistanceJoint" => scenes![
            r#", "stiffness": 900, "anchorPoint2": [0.1, 0.1, 0]"#,
            r#", "breakForce": 0.001"#,
        ],
        "AngleJoint" => scenes![r#", "stiffness": 9, "maxAngle": 0.5"#, "{broken}"],
        "Generic6DOFJoint" => scenes![
            r#"{six_stops}{six_motors}, "linearStiffness": [9, 9, 9], "angularStiffness": [1, 1, 1]"#,
            "{six_stops}{six_drives}",
            r#"{six_stops}{six_motors}, "linearMotorMode": "POSITION", "angularMotorMode": "POSITION""#,
            r#"{six_stops}, "axis2": [1, 0, 0]"#,
            r#", "breakForce": 0.001"#,
        ],
        _ => panic!("{name} needs a stage"),
    };
    let both_ways = |it: &String| {
        [
            joint(1.0, &it.replace('±', "")),
            joint(-1.0, &it.replace('±', "-")),
        ]
    };
    let dropped = format!(
        r#"*A RigidBody "fixed": true, "children": ["Look"]
        *B RigidBody "position": [0, 0.55, 0], "children": ["Look"]
        {BLOCK}
        *@ "body1": "A", "body2": "B""#
    );
    settings
        .iter()
        .flat_map(both_ways)
        .chain([dropped])
        .collect()
}
