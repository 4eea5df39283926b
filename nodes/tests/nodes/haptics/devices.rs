//! The nodes that stand for devices.

use std::f64::consts::FRAC_PI_2;

use super::*;

const PUSH: &str = r#"*Push ForceField "force": [3, 0, 0]"#;

fn still() -> Source {
    along(&[(0.0, [0.01, 0.02, 0.03])])
}

#[test]
fn both_calibrations_place_the_tracker() {
    for type_name in [
        "AnyDevice",
        "HLHapticsDevice",
        "PhantomDevice",
        "FalconDevice",
        "ForceDimensionDevice",
    ] {
        let scene = format!(
            r#"*Info DeviceInfo "device": ["Hand"]
            Hand {type_name} "orientationCalibration": [0, 0, 1, 0.5], "positionCalibration": [0, -2, 0, 1,  2, 0, 0, 2,  0, 0, 2, 3,  0, 0, 0, 1]"#
        );
        let rows = [
            (0.0, [0.0; 3], [0.0; 3], 0),
            (2.0, [0.02, 0.04, 0.06], [0.0, 0.0, 0.4], 0),
        ];
        let mut rig = Rig::new(&scene).felt_by([posed(&rows)]);
        rig.until(1.0)
            .expect("Hand.devicePosition", &[0.01, 0.02, 0.03], 1e-7)
            .expect("Hand.trackerPosition", &[0.96, 2.02, 3.06], 1e-6)
            .expect("Hand.trackerVelocity", &[-0.04, 0.02, 0.06], 1e-6)
            .expect("Hand.trackerOrientation", &[0.0, 0.0, 1.0, 0.7], 1e-5)
            .has("Hand.maxStiffness", &[2500.0])
            .has("Hand.hapticsRate", &[1000.0])
            .has("Hand.outputDOF", &[6.0])
            .expect_quiet();
    }
}

#[test]
fn the_stylus_is_drawn_at_the_proxy_only_while_there_is_a_device() {
    let scene = r#"*Away Transform "translation": [5, 0, 0], "children": ["Hand"]
        Hand AnyDevice "stylus": "Pen"
        Pen = Box"#;
    let mut rig = Rig::new(scene);
    assert!(rig.draw_list().items.is_empty());
    let mut rig = rig.felt_by([posed(&[(
        0.0,
        [0.01, 0.02, 0.03],
        [0.0, 0.0, FRAC_PI_2],
        0,
    )])]);
    let corner = rig.until(0.1).draw_list().items[0]
        .transform
        .transform_point(&[0.5, 0.0, 0.0].into());
    assert!(
        (corner.coords - Vector3::new(0.01, 1.02, 0.03)).norm() < 1e-5,
        "{corner}"
    );
    rig.use_devices(None);
    assert!(rig.draw_list().items.is_empty() && !rig.is("Hand.initialized"));
}

#[test]
fn a_click_within_one_tick_reaches_a_toggle() {
    let scene = format!("{DEVICE}\n*Lamp BooleanToggle\nHand.mainButton ~> Lamp.set_boolean");
    let rows = [(0.0, 0), (0.502, 1), (0.505, 0), (0.7, 2)]
        .map(|(time, buttons)| (time, [0.0; 3], [0.0; 3], buttons));
    let mut rig = Rig::new(&scene).felt_by([posed(&rows)]);
    assert!(
        rig.until(1.0).is("Lamp.toggle")
            && !rig.is("Hand.mainButton")
            && rig.is("Hand.secondaryButton")
    );
}

#[test]
fn no_scene_arms_a_device_or_raises_its_limits() {
    let station = Station::open(vec![named("simulated:omni,grip=firm")]).unwrap();
    let mut rig = Rig::new(&format!(
        "*Hand AnyDevice \"forceLimit\": 100\n{}",
        PUSH.replace('3', "50")
    ));
    rig.use_devices(Some(&station));
    rig.put("Hand.set_enabled", "true")
        .until(1.0)
        .has("Hand.force", &[0.0; 3])
        .has("Hand.requestedForce", &[50.0, 0.0, 0.0]);
    let arming =
        fieldroute_core::Input::new(100, crate::rig::endpoint("Hand.isArmed"), true.into());
    assert!(rig.send(arming).is_err() && !rig.is("Hand.isArmed"));
    station.arm(true);
    rig.until(2.0)
        .expect("Hand.force", &[3.3, 0.0, 0.0], 1e-6)
        .expect_warning(&["Hand", "at 1.01 s", "clamped"]);
    assert!(rig.is("Hand.isClamped") && rig.number("Hand.clampedTicks") == 1000.0);
}

#[test]
fn a_scene_can_lower_the_limit_or_take_the_force_off() {
    let mut rig =
        Rig::new(&format!("*Hand AnyDevice \"forceLimit\": 2\n{PUSH}")).felt_by([still()]);
    rig.until(1.0).has("Hand.force", &[2.0, 0.0, 0.0]);
    rig.put("Hand.set_enabled", "false")
        .until(1.01)
        .has("Hand.force", &[0.0; 3]);
    assert!(!rig.is("Hand.enabled"));
    rig.put("Hand.set_enabled", "true");
    assert!(rig.steepest_until(2.0) < 0.11);
    rig.put("Hand.deadmansSwitch", "true")
        .until(2.01)
        .has("Hand.force", &[0.0; 3]);
}

#[test]
fn an_import_has_its_devices_outputs_and_passes_on_what_it_is_sent() {
    for own in [DEVICE, ""] {
        let mut rig = Rig::new(&format!(
            "*Alias DeviceImport\n*Second DeviceImport \"deviceIndex\": 1\n{own}\n{PUSH}"
        ))
        .felt_by([still()]);
        rig.until(1.0).has("Alias.force", &[3.0, 0.0, 0.0]);
        rig.put("Alias.forceLimit", "1")
            .until(2.0)
            .has("Alias.force", &[1.0, 0.0, 0.0]);
        assert!(rig.is("Alias.initialized") && !rig.is("Second.initialized"));
    }
}

#[test]
fn the_workspace_follows_the_viewpoint_unless_told_not_to() {
    for (follows, x) in [(true, 1.01), (false, 0.01)] {
        let scene = format!(
            "*Hand AnyDevice \"followViewpoint\": {follows}\n*View Viewpoint \"position\": [0, 0, 0.6]"
        );
        let mut rig = Rig::new(&scene).felt_by([still()]);
        rig.until(0.1)
            .expect("Hand.trackerPosition", &[0.01, 0.02, 0.03], 1e-6);
        rig.put("View.position", "1 0 0.6").until(0.2).expect(
            "Hand.trackerPosition",
            &[x, 0.02, 0.03],
            1e-6,
        );
    }
}

#[test]
fn the_bound_device_info_chooses_the_nodes() {
    let scene = "*First DeviceInfo \"device\": [\"Hand\"]\n*Second DeviceInfo \"device\": [\"Other\"]\nHand AnyDevice\nOther AnyDevice";
    let mut rig = Rig::new(scene).felt_by([still()]);
    assert!(rig.is("Hand.initialized") && !rig.is("Other.initialized"));
    rig.put("Second.set_bind", "true").until(0.1);
    assert!(!rig.is("Hand.initialized") && rig.is("Other.initialized"));
}
