//! Tools and proxies on simulated bodies, whichever engine runs the world.

use super::*;
use crate::rig::{G, within_percent};

on_each_engine!(
    a_held_body_weighs_what_it_should_and_falls_when_let_go,
    a_tool_feels_friction_and_the_wall_behind_a_body,
    a_proxy_pushes_a_body_by_a_shape_within_it_or_drawn_apart,
    a_struck_ball_goes_on_in_the_world_with_the_momentum_that_it_was_given,
    the_worlds_sensors_feel_the_hand,
    a_tool_without_a_device_touches_nothing,
    the_scenes_own_forces_and_moves_reach_a_held_body,
    a_row_of_blocks_is_felt_whole_and_one_too_long_for_the_loop_draws_a_warning,
    the_simulated_omni_is_stable_against_a_body_on_the_floor,
);

const TABLE: &str = r#"
    *Hand AnyDevice
    *Table RigidBody "fixed": true, "position": [0, -0.05, 0], "children": ["Top"]
    Top = Box "size": [4, 0.1, 1]
"#;
/// 0.1 kg, from x = 0 to 0.04.
const BLOCK: &str = r#"
    *Block RigidBody "mass": 0.1, "position": [0.02, 0.02, 0], "children": ["Cube"]
    Cube = Box "size": [0.04, 0.04, 0.04]
"#;
/// A frictionless ball of 5 mm radius.
const TOOL: &str = r#"
    *Tool HapticTool "mass": 0.01, "friction": 0, "linearStiffness": 1000, "angularStiffness": 20, "children": ["Tip"]
    Tip = Sphere "radius": 0.005
"#;

/// Takes the block by its side, and holds it 50 mm up from 1 s until 3 s.
fn lifting(engine: &str, more: &str) -> Rig {
    let rows = [
        (0.0, -0.01, 0.02, 0),
        (0.3, -0.0055, 0.02, 1),
        (0.5, -0.0055, 0.02, 1),
        (1.0, -0.0055, 0.07, 1),
        (3.0, -0.0055, 0.07, 0),
    ];
    let rows = rows.map(|(time, x, y, buttons)| (time, [x, y, 0.0], [0.0; 3], buttons));
    Rig::on(engine, &[TABLE, BLOCK, TOOL, more].concat()).felt_by([posed(&rows)])
}

fn a_held_body_weighs_what_it_should_and_falls_when_let_go(engine: &str) {
    let mut rig = lifting(engine, "");
    rig.until(2.0)
        .expect("Hand.force", &[0.0, -0.1 * G, 0.0], 0.005)
        .expect("Hand.torque", &[0.0, 0.0, -0.0255 * 0.1 * G], 3e-4);
    rig.expect("Block.position", &[0.02, 0.069, 0.0], 2e-4);
    assert!(rig.is("Tool.isHolding") && rig.node_in("Tool.heldBody") == "Block");
    rig.until(4.0)
        .expect("Block.position", &[0.02, 0.02, 0.0], 1e-3)
        .expect("Hand.force", &[0.0; 3], 1e-6)
        .expect_quiet();
}

fn a_tool_feels_friction_and_the_wall_behind_a_body(engine: &str) {
    let wall = "*Wall RigidBody \"fixed\": true, \"position\": [0.0905, 0.05, 0], \"children\": [\"Sheet\"]\nSheet = Box \"size\": [0.001, 0.1, 0.2]";
    let path = [(0.5, [-0.006, 0.01, 0.0]), (2.5, [0.055, 0.01, 0.0])];
    let mut rig = Rig::on(engine, &[TABLE, BLOCK, TOOL, wall].concat()).felt_by([along(&path)]);
    within_percent(rig.until(1.5).numbers("Hand.force")[0], -0.5 * 0.1 * G, 2.0);
    assert!(rig.is("Tool.isTouching"));
    // Through a body and against a wall, the tool is as stiff as its coupling.
    rig.until(3.0)
        .expect("Hand.force", &[-10.0, 0.0, 0.0], 0.05)
        .expect("Block.position", &[0.07, 0.02, 0.0], 2e-4)
        .expect_quiet();
}

fn a_proxy_pushes_a_body_by_a_shape_within_it_or_drawn_apart(engine: &str) {
    let shape = r#"
        Cube Shape "geometry": "Form", "appearance": "Skin"
        Form Box "size": [0.04, 0.04, 0.04]
        Skin Appearance "surface": "Feel"
        Feel SmoothSurface "damping": 10"#;
    let within =
        r#"*Block RigidBody "mass": 0.1, "position": [0.02, 0.02, 0], "children": ["Cube"]"#;
    let apart = r#"*Block RigidBody "mass": 0.1, "position": [0.02, 0.02, 0], "geometry": ["Solid"]
        Solid CollidableShape "shape": "Bare"
        Bare Shape "geometry": "Form"
        *Drawn Transform "children": ["Cube"]
        Block.position -> Drawn.translation
        Block.orientation -> Drawn.rotation"#;
    for block in [within, apart] {
        let path = [(0.5, [-0.001, 0.01, 0.0]), (2.5, [0.059, 0.01, 0.0])];
        let mut rig = Rig::on(engine, &[TABLE, block, shape].concat()).felt_by([along(&path)]);
        within_percent(rig.until(1.5).numbers("Hand.force")[0], -0.5 * 0.1 * G, 2.0);
        rig.until(3.0)
            .expect("Block.position", &[0.079, 0.02, 0.0], 5e-4)
            .expect_quiet();
    }
}

fn a_struck_ball_goes_on_in_the_world_with_the_momentum_that_it_was_given(engine: &str) {
    let ball = "*Ball RigidBody \"mass\": 0.2, \"useGlobalGravity\": false, \"position\": [0.02, 0, 0], \"children\": [\"Round\"]\nRound = Sphere \"radius\": 0.01";
    let path = [(0.6, [-0.05, 0.0, 0.0]), (0.75, [0.025, 0.0, 0.0])];
    let station = Station::open(vec![along(&path)]).unwrap();
    station.arm(true);
    let mut rig = Rig::on(engine, &[DEVICE, TOOL, ball].concat());
    rig.use_devices(Some(&station));
    let speed = rig.until(2.0).velocity("Ball").x;
    let given: f64 = station.history(0).iter().map(|it| -it.sent.x * 0.001).sum();
    assert!(speed > 0.3, "{speed}");
    within_percent(0.2 * speed, given, 1.0);
    let (from, to) = (rig.position("Ball").x, rig.until(3.0).position("Ball").x);
    within_percent(to - from, speed, 0.1);
}

fn the_worlds_sensors_feel_the_hand(engine: &str) {
    let scene = r#"
        *Shelf RigidBody "mass": 0.1, "position": [0, -0.01, 0], "children": ["Plank"]
        Plank = Box "size": [0.04, 0.02, 0.04]
        *Bracket FixedJoint "body1": "Shelf", "anchorPoint": [0, -0.01, 0], "breakForce": 6"#;
    let path = [
        (0.0, [0.0, 0.01, 0.0]),
        (1.0, [0.0, 0.002, 0.0]),
        (2.0, [0.0, 0.002, 0.0]),
        (3.0, [0.0, -0.002, 0.0]),
    ];
    let mut rig = Rig::on(engine, &[DEVICE, TOOL, scene].concat()).felt_by([along(&path)]);
    within_percent(rig.until(2.0).number("Bracket.load"), 3.0 + 0.1 * G, 5.0);
    assert!(!rig.until(2.3).is("Bracket.broken") && rig.until(3.0).is("Bracket.broken"));
    assert!(rig.until(4.0).position("Shelf").y < -1.0);
}

fn a_tool_without_a_device_touches_nothing(engine: &str) {
    let scene = [
        TABLE,
        &BLOCK.replace("[0.02, 0.02, 0]", "[0, 0.2, 0]"),
        &TOOL.replace("\"mass\"", "\"position\": [0, 0.1, 0], \"mass\""),
    ]
    .concat();
    let mut rig = Rig::on(engine, &scene);
    rig.until(1.0)
        .expect("Block.position", &[0.0, 0.02, 0.0], 1e-3)
        .expect("Tool.position", &[0.0, 0.1, 0.0], 1e-7)
        .expect_quiet();
    let mut rig = rig.felt_by([along(&[(0.0, [0.3, 0.1, 0.0])])]);
    rig.until(1.5)
        .expect("Tool.position", &[0.3, 0.1, 0.0], 1e-6)
        .expect("Block.position", &[0.0, 0.02, 0.0], 1e-3);
    rig.use_devices(None);
    rig.put("Block.position", "0.3 0.2 0").until(2.5).expect(
        "Block.position",
        &[0.3, 0.02, 0.0],
        1e-3,
    );
}

fn the_scenes_own_forces_and_moves_reach_a_held_body(engine: &str) {
    let mut rig = lifting(
        engine,
        r#"*Wind ForceRegion "force": [0, 0, 0.2], "region": "BOX", "center": [0.02, 0.07, 0], "size": [0.02, 0.02, 0.02]"#,
    );
    rig.until(1.2)
        .put("Block.force", "0.5 0 0")
        .put("Tool.force", "0 -1 0");
    rig.until(1.6)
        .expect("Hand.force", &[0.5, -1.0 - 0.1 * G, 0.2], 0.01);
    rig.put("Block.set_impulse", "0 0 0.02").step();
    // It reaches the loop a tick later, at 0.18 m/s, on 1,000 N/m and 15 N·s/m.
    assert!(rig.until(1.62).numbers("Hand.force")[2] > 1.0);
    rig.until(2.0).author("Block.mass", "0.3");
    assert!(rig.steepest_until(2.5) < 0.11 && rig.is("Tool.isHolding"));
    rig.put("Block.position", "1 0.02 0");
    assert!(rig.steepest_until(2.99) < 0.11 && !rig.is("Tool.isHolding"));
    rig.expect("Hand.force", &[0.0, -1.0, 0.0], 0.01);
    assert!(rig.position("Block").x > 0.99);
}

fn a_row_of_blocks_is_felt_whole_and_one_too_long_for_the_loop_draws_a_warning(engine: &str) {
    let pushed = |count: u32| {
        let block = |it: u32| {
            format!(
                "*B{it} RigidBody \"mass\": 0.02, \"position\": [{}, 0.02, 0], \"children\": [\"Cube\"]\n",
                0.02 + 0.0401 * f64::from(it)
            )
        };
        let row: String = (0..count).map(block).collect();
        let tool = TOOL.replace(
            r#"Sphere "radius": 0.005"#,
            r#"Box "size": [0.01, 0.01, 0.03]"#,
        );
        let scene = [
            TABLE,
            &tool,
            &row,
            r#"Cube = Box "size": [0.04, 0.04, 0.04]"#,
        ]
        .concat();
        Rig::on(engine, &scene).felt_by([along(&[
            (0.5, [-0.006, 0.01, 0.0]),
            (2.0, [0.024, 0.01, 0.0]),
        ])])
    };
    let mut rig = pushed(30);
    within_percent(
        rig.until(1.5).numbers("Hand.force")[0],
        -0.5 * 0.02 * G * 30.0,
        5.0,
    );
    rig.expect_quiet();
    let mut rig = pushed(45);
    // The hand has gone 29 mm past the first, of which gaps and the coupling take up to 9.
    assert!(rig.until(2.0).position("B44").x > 0.02 + 0.0401 * 44.0 + 0.019);
    assert!(-rig.numbers("Hand.force")[0] < 0.5 * 0.02 * G * 45.0);
    rig.expect_warning(&["more than 32 bodies"]);
}

fn the_simulated_omni_is_stable_against_a_body_on_the_floor(engine: &str) {
    let scene = [
        TABLE,
        BLOCK,
        &TOOL.replace("1000", "2000").replace("\"friction\": 0,", ""),
    ]
    .concat();
    let mut rig = Rig::on(engine, &scene).felt_by([named(
        "simulated:omni,grip=released,start=0.02 0.047 0,velocity=0 -0.05 0,push=0 -1 0",
    )]);
    let heights: Vec<f64> = (250..300)
        .map(|it| {
            rig.until(0.01 * f64::from(it))
                .numbers("Hand.devicePosition")[1]
        })
        .collect();
    let span = heights.iter().fold(f64::MIN, |a, b| a.max(*b))
        - heights.iter().fold(f64::MAX, |a, b| a.min(*b));
    assert!(span <= 4.0 * 55e-6, "{span}");
    within_percent(
        rig.numbers("Hand.force")[1] / (rig.position("Tool").y - heights[49]),
        2000.0,
        1.0,
    );
    rig.has("Hand.effectiveStiffness", &[2000.0]);
}
