//! The cache of a run's past, against running straight there.

use std::f64::consts::PI;

use fastrand::Rng;
use fieldroute_core::{Authored, Edit, Endpoint, NodeDef, Route, ScopeName, Stamp, Value};
use fieldroute_nodes::{Simulation, Toolkit};

use crate::rig::*;

on_each_engine!(
    any_time_in_any_order_is_as_running_straight_there,
    after_each_kind_of_edit_the_cache_is_as_a_fresh_run,
    playing_on_from_a_scrubbed_time_is_as_never_having_stopped,
);

/// Keys, spawned bodies, a joint that breaks, a sensor, a stateful node, a morph, and a change of viewpoint.
fn busy() -> String {
    format!(
        r#"Line Timeline "end": 100, "duration": 1
        Path VectorKeyframes "key": [0, 100], "keyValue": [[-1, 0.2, 0], [1, 0.2, 0]], "tween": ["EASE"]
        Tint ColorKeyframes "key": [0, 100], "keyValue": [[0, 0, 0], [1, 0, 0]]
        *Paddle RigidBody "children": ["Cube"]
        *Crate RigidBody "children": ["Cube"], "position": [0, 0.21, 0.1]
        Cube Shape "geometry": "CubeForm", "appearance": "Look"
        CubeForm Box "size": [0.4, 0.4, 0.4]
        Look Appearance "material": "Paint"
        Paint Material
        *Weight RigidBody "children": ["Cube"], "position": [3, 2, 0], "mass": 1
        *Hook BallJoint "body1": "Weight", "anchorPoint": [3, 3, 0], "breakForce": 30
        Pull VectorKeyframes "key": [0, 100], "keyValue": [[0, 0, 0], [0, -50, 0]]
        *Source Spawner "prototype": "Bead", "interval": 0.13, "limit": 3, "position": [0, 1, 0]
        *Feeler ContactSensor "body": "Crate"
        Touches Counter
        Clock TimeSensor "cycleInterval": 0.3, "startTime": 0.2, "loop": true
        Morph CoordinateInterpolator "key": [0, 1], "keyValue": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 0], [2, 0, 0], [0, 1, 1]]
        *Flag = IndexedFaceSet "coord": "Points", "coordIndex": [0, 1, 2]
        Points Coordinate "point": [[0, 0, 0], [9, 0, 0], [0, 9, 0]]
        *Near Viewpoint
        *Far Viewpoint "position": [0, 0, 30]
        *Lamp PointLight
        Line.tick -> Path.set_tick
        Line.tick -> Tint.set_tick
        Line.tick -> Pull.set_tick
        Path.value_changed -> Paddle.position
        Tint.value_changed -> Paint.emissiveColor
        Pull.value_changed -> Weight.force
        Feeler.isActive -> Touches.set_boolean
        Clock.fraction_changed ~> Morph.set_fraction
        Morph.value_changed ~> Points.point
        Hook.broken -> Far.set_bind
        Crate.position -> Lamp.location
        {FLOOR}
        [Bead]
        *Body RigidBody "children": ["Round"]
        Round Shape "geometry": "RoundForm", "appearance": "Look"
        RoundForm Sphere "radius": 0.1
        Look Appearance "material": "Paint"
        Paint Material"#
    )
}

/// Every field of every node, and all that is drawn.
fn sight(moment: &mut Simulation) -> Vec<String> {
    let mut lines = Vec::new();
    for node in Vec::from_iter(moment.graph().nodes()) {
        let (node_type, path) = (
            moment.graph().node_type(node).unwrap().clone(),
            moment.graph().path(node),
        );
        for (index, field) in node_type.fields.iter().enumerate() {
            lines.push(format!(
                "{path}.{} {:?}",
                field.name,
                moment.read(node, index)
            ));
        }
    }
    let list = moment.draw_list();
    lines.extend(list.items.iter().map(|it| {
        format!(
            "{:?}",
            (
                it.transform,
                it.material,
                it.mesh.positions.len(),
                it.mesh.positions[1]
            )
        )
    }));
    lines.push(format!("{:?}", list.lights));
    lines.push(format!(
        "{:?}",
        (moment.viewer_camera(), moment.bodies(), moment.time())
    ));
    lines
}

#[track_caller]
fn assert_same(found: &[String], expected: &[String], what: &str) {
    let difference = found.iter().zip(expected).find(|(a, b)| a != b);
    assert_eq!((difference, found.len()), (None, expected.len()), "{what}");
}

fn cached(engine: &str, scene: &str, budget: u64) -> Rig {
    let mut limits = *Toolkit::default().registry().limits();
    limits.cache = budget;
    let mut rig = Rig::with(engine, scene, &Toolkit::default().with_limits(limits));
    rig.start_caching();
    rig
}

fn any_time_in_any_order_is_as_running_straight_there(engine: &str) {
    let mut straight = Rig::on(engine, &busy());
    let sights = Vec::from_iter((0..=120).map(|it| sight(straight.until(f64::from(it) / 100.0))));
    assert!(
        straight.is("Hook.broken")
            && straight.number("Touches.count") > 0.0
            && straight.number("Source.count") > 5.0
    );
    straight.expect_quiet();
    for (budget, tries) in [(1 << 30, 80), (40_000, 12)] {
        let (mut rig, mut random) = (cached(engine, &busy(), budget), Rng::with_seed(budget));
        for tick in (0..tries).map(|_| random.usize(..sights.len())) {
            assert_same(
                &sight(rig.scrub_to(tick as f64 / 100.0).unwrap()),
                &sights[tick],
                &format!("tick {tick}"),
            );
        }
        assert_eq!(*rig.until(1.2).cached().start() > 0.0, budget < 1 << 30);
    }
}

fn set(field: &str, value: impl Into<Value>) -> Edit {
    set_field(field, Some(Authored::Value(value.into())))
}

/// With whether it leaves the cache standing.
fn random_edit(random: &mut Rng, kind: usize, rig: &Rig) -> (Edit, bool) {
    let (scope, number) = (ScopeName::Scene, random.f32());
    let color = fieldroute_core::Color([number, 0.5, 0.5]);
    let in_bead = |field: &str, value: Value| Edit::SetField {
        scope: ScopeName::Prototype("Bead".into()),
        field: endpoint(field),
        value: Some(Authored::Value(value)),
    };
    let mut physics = rig.document().physics.clone();
    physics.frequency = 200.0;
    match kind {
        0 => (set("Paint.diffuseColor", color), true),
        1 => (
            set("Tint.keyValue", Value::MFColor([color, color].into())),
            true,
        ),
        2 => (in_bead("Paint.diffuseColor", color.into()), true),
        3 => (
            Edit::SetLayout {
                scope,
                node: "Crate".into(),
                position: Some([number, 0.0]),
            },
            true,
        ),
        4 => (set("Line.loop", true), true),
        5 => (set("Lamp.intensity", number), true),
        6 => (set("Crate.mass", 1.0 + number), false),
        7 => (
            set("Path.key", Value::MFFloat([0.0, 50.0 + number].into())),
            false,
        ),
        8 => (set("Line.end", 150.0 + number), false),
        9 => (
            in_bead("RoundForm.radius", (0.1 + number / 10.0).into()),
            false,
        ),
        10 => (
            Edit::Batch(vec![
                add_node("Wind", NodeDef::new("ForceRegion")),
                set_root(&["Floor", "Wind", "Crate", "Source", "Paddle", "Near"]),
            ]),
            false,
        ),
        11 => (
            Edit::RemoveRoute {
                scope,
                route: Route::new(endpoint("Pull.value_changed"), endpoint("Weight.force")),
            },
            false,
        ),
        12 => (add_route("Touches.count", "Source.limit"), false),
        13 => (rig.document().deletion(&scope, &["Hook".into()]), false),
        14 => (
            Edit::RenameNode {
                scope,
                from: "Feeler".into(),
                to: "Whisker".into(),
            },
            false,
        ),
        _ => (Edit::SetPhysics(physics), false),
    }
}

fn after_each_kind_of_edit_the_cache_is_as_a_fresh_run(engine: &str) {
    for seed in 0..2 {
        let (mut rig, mut random) = (cached(engine, &busy(), 1 << 30), Rng::with_seed(seed));
        let mut kinds = Vec::from_iter(0..16);
        random.shuffle(&mut kinds);
        for kind in kinds {
            rig.scrub_to(0.3 + 0.5 * random.f64());
            let ((edit, is_inert), reached) = (random_edit(&mut random, kind, &rig), rig.tick());
            // One made in mid-play applies at once, and scrubbing then starts over.
            let is_live = random.bool();
            if is_live {
                rig.apply(&edit)
            } else {
                rig.revise(&edit)
            }
            .unwrap();
            assert_eq!(
                rig.tick() == reached && !rig.is_diverged(),
                is_inert,
                "kind {kind}"
            );
            let time = f64::from(random.u8(..70)) / 100.0;
            let mut fresh = Rig(Simulation::new(rig.document().clone(), &Toolkit::default()));
            assert_same(
                &sight(rig.scrub_to(time).unwrap()),
                &sight(fresh.until(time)),
                &format!("seed {seed}, kind {kind}, {time} s"),
            );
        }
    }
}

#[test]
fn a_colour_with_a_path_to_simulated_state_empties_the_cache() {
    for (from, to) in [
        (
            r#"*Crate RigidBody "#,
            r#"*Crate RigidBody "substance": "AUTO", "#,
        ),
        (
            "Touches Counter",
            "Touches Counter\nPaint.transparency -> Crate.mass",
        ),
        ("Touches Counter", "Touches Counter\nCode Script"),
    ] {
        let mut rig = cached("rapier", &busy().replace(from, to), 1 << 30);
        rig.until(0.2)
            .revise(&set("Paint.transparency", 0.5_f32))
            .unwrap();
        assert_eq!(rig.tick(), 0, "{to}");
    }
}

fn playing_on_from_a_scrubbed_time_is_as_never_having_stopped(engine: &str) {
    let (mut straight, mut scrubbed) = (Rig::on(engine, &busy()), cached(engine, &busy(), 1 << 30));
    for rig in [&mut straight, &mut scrubbed] {
        rig.until(0.25).put("Crate.set_impulse", "9 90 0");
    }
    for time in [0.6, 0.333, 0.1, 0.7] {
        sight(scrubbed.scrub_to(time).unwrap());
    }
    assert_eq!(scrubbed.until(1.2).motion(), straight.until(1.2).motion());
    scrubbed.rewind();
    assert_eq!(scrubbed.until(1.2).motion(), straight.motion());
}

fn numbers_at(rig: &mut Rig, seconds: f64, field: &str) -> Vec<f64> {
    rig.scrub_to(seconds)
        .unwrap()
        .value(&endpoint(field))
        .unwrap()
        .numbers()
}

#[test]
fn between_two_steps_poses_are_blended_the_short_way_and_keys_are_exact() {
    let mut rig = cached(
        "rapier",
        r#"*Top RigidBody "useGlobalGravity": false, "linearVelocity": [3, 0, 0], "angularVelocity": [0, 10, 0]
        *Marker Transform
        Line Timeline "end": 10000
        Keys ScalarKeyframes "key": [0, 1003, 1006, 1010], "keyValue": [0, 0, 1, 0]
        Line.tick -> Keys.set_tick
        Top.position -> Marker.translation"#,
        1 << 30,
    );
    all_near(
        "the routed position",
        &numbers_at(&mut rig, 0.5025, "Marker.translation"),
        &[1.5075, 0.0, 0.0],
        1e-4,
    );
    // The stored axis flips as the angle passes π, between 0.31 and 0.32 s.
    all_near(
        "the turn",
        &numbers_at(&mut rig, 0.3125, "Top.orientation"),
        &[0.0, 1.0, 0.0, 3.125],
        2e-3,
    );
    all_near(
        "the turn",
        &numbers_at(&mut rig, 0.3175, "Top.orientation"),
        &[0.0, -1.0, 0.0, 2.0 * PI - 3.175],
        2e-3,
    );
    all_near(
        "a peak that no step meets",
        &numbers_at(&mut rig, 1.006, "Keys.value_changed"),
        &[1.0],
        1e-3,
    );
}

#[test]
fn caching_computes_nothing_that_nobody_reads() {
    let mut rig = cached("rapier", &busy(), 1 << 30);
    let (node, index) = rig
        .until(0.5)
        .graph()
        .find_field(&Endpoint::new("Tint", "value_changed"))
        .unwrap();
    assert_eq!(rig.graph().stamp_if_evaluated(node, index), None::<Stamp>);
}

#[test]
fn memory_stays_within_its_budget_however_long_the_run() {
    const BUDGET: usize = 200_000;
    let mut rig = cached("rapier", &busy(), BUDGET as u64);
    for second in 1..=20 {
        assert!(rig.until(second.into()).cache_bytes() <= BUDGET);
    }
    assert!(rig.cache_bytes() > BUDGET / 2);
    // What is held stays, and says when there is no room to go on.
    let first = *rig.cached().start();
    while rig.hold_in_cache(Some(first)) {
        rig.step();
    }
    assert!(rig.as_at(first).is_some() && rig.cache_bytes() < BUDGET + 20_000);
}

#[test]
fn what_scripts_make_and_wire_is_as_it_was_then() {
    let text = "<X3D><Scene><Group DEF='Home'/><Transform DEF='Marker'/><TimeSensor DEF='Beat' loop='true' cycleInterval='0.1'/>
        <PositionInterpolator DEF='Path' key='0 1' keyValue='0 0 0 1 0 0'/>
        <Script DEF='Maker' directOutput='true'><field accessType='inputOnly' type='SFTime' name='beat'/><![CDATA[ecmascript:
            var count = 0, named = name => Browser.currentScene.getNamedNode(name);
            function beat() {
                var made = Browser.createX3DFromString('<X3D><Scene><Shape><Sphere radius=\"' + ++count + '\"/></Shape></Scene></X3D>');
                named('Home').children = made.rootNodes;
                Browser[count % 2 ? 'addRoute' : 'deleteRoute'](named('Path'), 'value_changed', named('Marker'), 'translation');
            }]]></Script>
        <ROUTE fromNode='Beat' fromField='cycleTime' toNode='Maker' toField='beat'/>
        <ROUTE fromNode='Beat' fromField='fraction_changed' toNode='Path' toField='set_fraction'/></Scene></X3D>";
    let toolkit = Toolkit::default();
    let document = fieldroute_formats::read(text.as_bytes(), toolkit.registry())
        .unwrap()
        .document;
    let [mut straight, mut rig] =
        [(); 2].map(|()| Rig(Simulation::new(document.clone(), &toolkit)));
    let sights = Vec::from_iter((0..=60).map(|it| sight(straight.until(f64::from(it) / 100.0))));
    assert_eq!(straight.draw_list().items.len(), 1);
    straight.expect_quiet();
    let mut random = Rng::with_seed(7);
    for tick in (0..60).map(|_| random.usize(..sights.len())) {
        assert_same(
            &sight(rig.scrub_to(tick as f64 / 100.0).unwrap()),
            &sights[tick],
            &format!("tick {tick}"),
        );
    }
}
