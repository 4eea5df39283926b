//! Shapes with surfaces.

use super::*;
use crate::rig::set_root;

/// A box of 500 N/m whose top is y = 0. `Pad` is its Transform.
const PAD: &str = r#"
    Pad Transform "translation": [0, -0.05, 0], "children": ["Look"]
    Look Shape "geometry": "Form", "appearance": "Skin"
    Form Box "size": [0.1, 0.1, 0.1]
    Skin Appearance "surface": "Feel"
    Feel SmoothSurface "stiffness": 500, "useRelativeValues": false
"#;

fn pad() -> String {
    format!("{DEVICE}\n{}", PAD.replacen("Pad", "*Pad", 1))
}

#[test]
fn a_touched_geometry_tells_where_and_how_hard_in_its_own_coordinates() {
    // Its own x is the world's y, and is twice as long there.
    let scene = pad().replace(
        r#""translation""#,
        r#""rotation": [0, 0, 1, 1.5707964], "scale": [2, 1, 1], "translation""#,
    );
    let path = [
        (0.0, [0.01, 0.06, 0.02]),
        (0.5, [0.01, 0.048, 0.02]),
        (1.0, [0.01, 0.048, 0.02]),
        (1.5, [0.01, 0.06, 0.02]),
    ];
    let mut rig = Rig::new(&scene).felt_by([along(&path)]);
    assert_eq!(rig.field("Form.isTouched").to_string(), "false");
    rig.until(1.0)
        .expect("Hand.force", &[0.0, 1.0, 0.0], 0.005)
        .expect("Hand.proxyPosition", &[0.01, 0.05, 0.02], 1e-5)
        .expect("Hand.weightedProxyPosition", &[0.01, 0.0499, 0.02], 1e-5)
        .expect("Form.force", &[1.0, 0.0, 0.0], 0.005)
        .expect("Form.contactPoint", &[0.05, -0.01, 0.02], 1e-5)
        .expect("Form.contactNormal", &[1.0, 0.0, 0.0], 1e-5);
    assert_eq!(rig.field("Form.isTouched").to_string(), "true");
    rig.until(1.5).has("Form.force", &[0.0; 3]).expect_quiet();
    assert_eq!(rig.field("Form.isTouched").to_string(), "false");
}

#[test]
fn a_tap_between_two_ticks_of_the_world_is_not_lost() {
    let path = [
        (1.001, [0.0, 0.001, 0.0]),
        (1.004, [0.0, -0.001, 0.0]),
        (1.007, [0.0, 0.001, 0.0]),
    ];
    let mut rig = Rig::new(&pad()).felt_by([along(&path)]);
    let touched = [1.0, 1.01, 1.02].map(|it| rig.until(it).field("Form.isTouched").to_string());
    assert_eq!(touched, ["false", "true", "false"]);
}

#[test]
fn every_primitive_is_felt_as_exactly_itself() {
    let top = |form: &str| pad().replace(r#"Box "size": [0.1, 0.1, 0.1]"#, form);
    for (form, aside, height) in [
        (r#"Sphere "radius": 0.05"#, 0.03, -0.01),
        (r#"Cylinder "radius": 0.05, "height": 0.1"#, 0.03, 0.0),
        (r#"Capsule "radius": 0.025, "height": 0.05"#, 0.015, -0.005),
    ] {
        let normal = if height == 0.0 {
            [0.0, 1.0, 0.0]
        } else {
            [0.6, 0.8, 0.0]
        };
        let at = |out: f64| [aside + normal[0] * out, height + normal[1] * out, 0.0];
        let mut rig = Rig::new(&top(form)).felt_by([along(&[(0.0, at(0.01)), (0.5, at(-0.002))])]);
        rig.until(1.0).expect("Hand.force", &normal, 0.005);
    }
}

#[test]
fn a_cylinder_without_a_top_is_open_and_a_mirrored_mesh_keeps_its_outside() {
    let open = pad().replace(
        r#"Box "size": [0.1, 0.1, 0.1]"#,
        r#"Cylinder "radius": 0.05, "height": 0.1, "top": false"#,
    );
    Rig::new(&open)
        .felt_by([pressing(0.002)])
        .until(1.0)
        .has("Hand.force", &[0.0; 3]);
    let mirrored = pad()
        .replace(r#"Box "size": [0.1, 0.1, 0.1]"#, "IndexedFaceSet \"coord\": \"Points\", \"coordIndex\": [0, 1, 2]\nPoints Coordinate \"point\": [[-1, 0.05, 1], [1, 0.05, 1], [0, 0.05, -1]]")
        .replace(r#""translation""#, r#""scale": [-1, 1, 1], "translation""#);
    Rig::new(&mirrored)
        .felt_by([pressing(0.002)])
        .until(1.0)
        .expect("Hand.force", &[0.0, 1.0, 0.0], 0.005);
}

#[test]
fn a_haptic_geometry_is_felt_in_place_of_the_drawn_one() {
    let scene = pad().replace(
        r#""geometry": "Form""#,
        r#""geometry": "Form", "hapticGeometry": "Felt""#,
    ) + r#"Felt Box "size": [0.1, 0.104, 0.1]"#;
    let mut rig = Rig::new(&scene).felt_by([pressing(0.002)]);
    rig.until(1.0).expect("Hand.force", &[0.0, 2.0, 0.0], 0.005);
    rig.expect("Felt.force", &[0.0, 2.0, 0.0], 0.005)
        .expect("Form.force", &[0.0, 2.0, 0.0], 0.005);
    Rig::new(
        &scene
            .replace(r#""surface": "Feel""#, "")
            .replace("Feel Smooth", "Unused Smooth")
            .replace(
                "Unused SmoothSurface \"stiffness\": 500, \"useRelativeValues\": false",
                "",
            ),
    )
    .expect_warning(&["hapticGeometry", "no `surface`"]);
}

#[test]
fn touchable_face_chooses_the_side() {
    let scene = pad().replace(
        "[0.1, 0.1, 0.1]",
        r#"[0.1, 0.1, 0.1], "options": ["Sides"]"#,
    ) + r#"Sides HapticsOptions "touchableFace": "BACK""#;
    let path = [(0.0, [0.0, 0.01, 0.0]), (0.5, [0.0, -0.102, 0.0])];
    Rig::new(&scene).felt_by([along(&path)]).until(1.0).expect(
        "Hand.force",
        &[0.0, 1.0, 0.0],
        0.005,
    );
}

#[test]
fn what_is_hidden_is_felt_and_what_is_switched_off_is_not() {
    for (group, force) in [
        (r#"Group "visible": false"#, 1.0),
        (r#"ToggleGroup "graphicsOn": false"#, 1.0),
        (r#"ToggleGroup "hapticsOn": false"#, 0.0),
        (r#"Switch "whichChoice": -1"#, 0.0),
        (r#"Switch "whichChoice": 0"#, 1.0),
    ] {
        let scene = format!("{DEVICE}\n*Outer {group}, \"children\": [\"Pad\"]{PAD}");
        Rig::new(&scene)
            .felt_by([pressing(0.002)])
            .until(1.0)
            .expect("Hand.force", &[0.0, force, 0.0], 0.005);
    }
}

#[test]
fn an_animated_shape_carries_the_proxy() {
    let scene = pad()
        + r#"*Clock TimeSensor "cycleInterval": 2
        *Path PositionInterpolator "key": [0, 0.5, 1], "keyValue": [[0, -0.06, 0], [0, -0.048, 0], [0, -0.048, 0]]
        Clock.fraction_changed -> Path.set_fraction
        Path.value_changed -> Pad.translation"#;
    let mut rig = Rig::new(&scene).felt_by([along(&[(0.0, [0.0; 3])])]);
    rig.until(1.5)
        .expect("Hand.force", &[0.0, 1.0, 0.0], 0.005)
        .expect_quiet();
}

#[test]
fn a_ball_proxy_and_each_kind_of_surface_have_their_fields() {
    let with = |surface: &str| {
        let scene = pad().replace("SmoothSurface", surface).replace(
            DEVICE,
            "*Hand AnyDevice \"hapticsRenderer\": \"Ball\"\nBall RuspiniRenderer",
        );
        let path = [
            (0.0, [-0.03, 0.01, 0.0]),
            (0.5, [-0.03, 0.0005, 0.0]),
            (1.5, [0.03, 0.0005, 0.0]),
            (2.0, [0.03, 0.0035, 0.0]),
        ];
        let mut rig = Rig::new(&scene).felt_by([along(&path)]);
        [1.0, 2.5].map(|it| rig.until(it).numbers("Hand.force"))
    };
    for (surface, friction, pull) in [
        ("SmoothSurface", 0.0, 0.0),
        (r#"FrictionalSurface "dynamicFriction": 0.25,"#, 0.25, 0.0),
        ("MagneticSurface", 0.4, 0.5),
        ("OpenHapticsSurface", 0.4, 0.0),
        (r#"OpenHapticsSurface "magnetic": true,"#, 0.4, 0.5),
    ] {
        let [sliding, above] = with(surface);
        crate::rig::all_near(
            surface,
            &[sliding, above].concat(),
            &[-friction, 1.0, 0.0, 0.0, -pull, 0.0],
            0.005,
        );
    }
}

#[test]
fn a_surface_beyond_the_devices_limit_is_softened_with_a_warning() {
    let mut rig = Rig::new(&pad().replace("500", "9000")).felt_by([pressing(0.002)]);
    rig.expect_warning(&["Feel", "9000 N/m", "rendered as 5000 N/m"]);
    rig.until(1.0)
        .has("Hand.effectiveStiffness", &[5000.0])
        .expect("Hand.force", &[0.0, 10.0, 0.0], 0.02);
}

#[test]
fn two_devices_feel_their_own_surfaces_at_once() {
    let scene = pad().replace(r#""surface": "Feel""#, r#""surface": "Both""#)
        + r#"*Other AnyDevice
        Both MultiDeviceSurface "surface": ["Feel", "Harder"]
        Harder SmoothSurface "stiffness": 0.2"#;
    let mut rig = Rig::new(&scene).felt_by([pressing(0.002), pressing(0.003)]);
    rig.until(1.0)
        .expect("Hand.force", &[0.0, 1.0, 0.0], 0.005)
        .expect("Other.force", &[0.0, 3.0, 0.0], 0.005);
    rig.expect("Form.force", &[0.0, 1.0, 0.0, 0.0, 3.0, 0.0], 0.005);
}

#[test]
fn a_scene_with_no_device_node_gets_a_default_one() {
    let mut rig = Rig::new(&pad().replace(DEVICE, "")).felt_by([pressing(0.002)]);
    rig.until(1.0).expect("Form.force", &[0.0, 1.0, 0.0], 0.005);
}

#[test]
fn no_edit_or_teleport_kicks_the_hand() {
    type Upset = fn(&mut Rig);
    let upsets: [(Upset, f64); 6] = [
        (|rig| _ = rig.author("Feel.stiffness", "4000"), 8.0),
        (|rig| _ = rig.author("Form.size", "0.1 0.11 0.1"), 3.5),
        (|rig| _ = rig.put("Pad.translation", "0 -0.044 0"), 4.0),
        (|rig| _ = rig.put("Pad.translation", "3 0 0"), 0.0),
        (|rig| _ = rig.apply(&set_root(&["Hand"])).unwrap(), 0.0),
        (
            |rig| {
                _ = rig.author(
                    "Hand.positionCalibration",
                    "1 0 0 0  0 1 0 -0.006  0 0 1 0  0 0 0 1",
                )
            },
            4.0,
        ),
    ];
    for (place, (upset, after)) in upsets.into_iter().enumerate() {
        let mut rig = Rig::new(&pad()).felt_by([pressing(0.002)]);
        upset(rig.until(1.0));
        let steepest = rig.steepest_until(3.0);
        assert!(steepest < 0.11, "{place}: {steepest} N in 10 ms");
        rig.expect("Hand.force", &[0.0, after, 0.0], 0.02);
    }
}

#[test]
fn an_edit_of_nothing_that_is_felt_changes_no_force() {
    let scene = pad() + "*About WorldInfo";
    let [mut edited, mut plain] = [(); 2]
        .map(|()| Rig::new(&scene).felt_by([along(&[(0.6, [0.0; 3]), (0.7, [0.0, -0.02, 0.0])])]));
    edited.until(0.62).author("About.title", "Other");
    assert_eq!(
        edited.until(0.68).numbers("Hand.force"),
        plain.until(0.68).numbers("Hand.force")
    );
}

#[test]
fn a_reset_starts_a_replay_again_and_gives_the_same_bits() {
    let mut rig = Rig::new(&pad()).felt_by([named("simulated:omni,start=0 0.01 0,push=0 -8 0")]);
    let run = |rig: &mut Rig| {
        (1..100)
            .map(|it| rig.until(0.01 * f64::from(it)).numbers("Hand.force"))
            .collect::<Vec<_>>()
    };
    let first = run(&mut rig);
    assert!(first[98][1] > 0.5);
    rig.reset();
    assert_eq!(run(&mut rig), first);
}
