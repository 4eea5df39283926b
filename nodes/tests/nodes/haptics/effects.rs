//! Effects, in the coordinates that they stand in.

use std::f64::consts::PI;

use super::*;

/// Its x is the world's y, and its origin is at (0.1, 0, 0).
const TURNED: &str = r#"*Turned Transform "translation": [0.1, 0, 0], "rotation": [0, 0, 1, 1.5707964], "children": ["It"]"#;

/// With a hand that moves up from (0.1, 0, 0) at 4 mm/s, after a second.
fn felt(effect: &str) -> Rig {
    let mut rig = Rig::new(&format!("{DEVICE}\n{TURNED}\nIt {effect}"))
        .felt_by([along(&[(0.0, [0.1, 0.0, 0.0]), (10.0, [0.1, 0.04, 0.0])])]);
    rig.until(1.0);
    rig
}

#[test]
fn each_effect_follows_its_law() {
    let formulas = |effect: &str, text: &str, params: &str| {
        format!(
            "{effect} \"xFunction\": \"Law\"\nLaw GeneralFunction \"function\": \"{text}\", \"params\": \"{params}\""
        )
    };
    for (effect, force) in [
        (r#"ForceField "force": [2, 0, 0]"#.into(), 2.0),
        (
            r#"ForceField "force": [2, 0, 0], "deviceIndex": [1]"#.into(),
            0.0,
        ),
        (
            r#"ForceField "force": [2, 0, 0], "enabled": false"#.into(),
            0.0,
        ),
        (
            r#"SpringEffect "position": [0.001, 0, 0], "damping": 10"#.into(),
            -0.3 - 0.04,
        ),
        (
            r#"ViscosityEffect "viscosity": 1000"#.into(),
            -6.0 * PI * 0.6 * 1000.0 * 0.0025 * 0.004,
        ),
        (
            "MagneticGeometryEffect \"geometry\": \"Form\"\nForm Sphere \"radius\": 0.009".into(),
            0.5,
        ),
        (
            formulas("PositionFunctionEffect", "-100 * x + 50 * vx + t", "x,y,z"),
            -0.4 + 0.2 + 1.0,
        ),
        (
            formulas("PositionFunctionEffect", "100 * a", "a, b, c"),
            0.4,
        ),
        (
            formulas("TimeFunctionEffect", "sin(2 * x)", "x"),
            2.0_f64.sin(),
        ),
    ] {
        println!("{effect}");
        felt(&effect)
            .expect("Hand.force", &[0.0, force, 0.0], 1e-4)
            .expect_quiet();
    }
}

#[test]
fn springs_say_when_they_hold_and_with_what() {
    let mut rig = felt("SpringEffect");
    assert!(
        rig.expect("It.force", &[0.0, -0.4, 0.0], 1e-4)
            .is("It.active")
    );
    assert!(!rig.until(3.0).has("It.force", &[0.0; 3]).is("It.active"));
    // The world's y is a quarter turn from the handle's z.
    felt(r#"RotationalSpringEffect "desiredAxis": [1, 0, 0], "springConstant": 2"#)
        .expect("It.torque", &[-PI, 0.0, 0.0], 1e-4)
        .expect("Hand.torque", &[-PI, 0.0, 0.0], 1e-4);
}

#[test]
fn what_cannot_be_rendered_draws_a_warning() {
    felt(r#"SpringEffect "springConstant": 1e5, "position": [0.002, 0, 0]"#)
        .expect_warning(&["stiffer", "weakened"]);
    felt("MagneticGeometryEffect").expect_warning(&["It", "no geometry"]);
    let law =
        "PositionFunctionEffect \"xFunction\": \"Law\"\nLaw GeneralFunction \"function\": \"1\"";
    let mut rig = felt(law);
    rig.put("Law.function", "1 +")
        .until(1.1)
        .has("Hand.force", &[0.0; 3])
        .expect_warning(&["Law", "at character 4"]);
    felt(&law.replace("\"1\"", "\"sqrt(-t)\""))
        .has("Hand.force", &[0.0; 3])
        .expect_warning(&["not a number"]);
    let mut rig = Rig::new(r#"*It ForceField "torque": [1, 0, 0]"#).felt_by([named("simulated")]);
    rig.until(0.1).expect_warning(&["It", "torque is not felt"]);
}
