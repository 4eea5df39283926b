//! No value that a field takes brings a panic, an abort or a hang.
//!
//! `FIELDROUTE_SEEDS=100..200` tries other seeds, and `--nocapture` says which is running.

use std::ops::Range;

use fastrand::Rng;
use fieldroute_core::{Access, FieldInfo, FieldType, NodeType, Role, Text, Value};
use fieldroute_nodes::{HandView, Toolkit};

use crate::rig::*;
use crate::stages::trials::{change, mapped, staged};
use crate::stages::{is_staged, stages};

on_each_engine!(no_number_breaks_physics, no_mix_of_extremes_breaks_any_node);

/// Runs on, and expects sound numbers and a safe hand.
fn run_on(rig: &mut Rig, seconds: f64, what: &str) {
    rig.until(seconds).draw_list();
    rig.viewpoint_camera();
    let is_finite = |bits: u64| f64::from_bits(bits).is_finite();
    assert!(rig.motion().into_iter().all(is_finite), "{what}");
    let is_safe = |it: &HandView| {
        it.report.sent.force.norm() <= 20.001 && it.report.sent.torque.norm() <= 5.001
    };
    assert!(rig.hands().iter().all(is_safe), "{what}");
    assert!(
        !rig.messages().concat().contains("through a fault"),
        "{what}"
    );
}

/// Gives each numeric field, alone, the most extreme values that it takes.
fn check_each_alone(engine: &str, is_physics: bool) {
    let toolkit = Toolkit::default();
    let types = toolkit.registry().types().filter(|it| is_staged(it));
    for node_type in types.filter(|it| (it.category == "Physics") == is_physics) {
        let stage = &stages(node_type)[0];
        for field in node_type.fields.iter().filter(|it| it.access.receives()) {
            for extreme in [0.0, 1e-30, 3e38, -3e38] {
                let mut rig = staged(engine, stage, &toolkit);
                let value = mapped(&rig.field(&format!("It.{}", field.name)), |_| extreme);
                let Some(value) = value.filter(|it| field.check(it).is_ok()) else {
                    continue;
                };
                change(rig.until(0.02), field, value);
                run_on(
                    &mut rig,
                    0.3,
                    &format!("{}.{} = {extreme}", node_type.name, field.name),
                );
            }
        }
    }
}

fn no_number_breaks_physics(engine: &str) {
    check_each_alone(engine, true);
}

#[test]
fn no_number_breaks_any_other_node() {
    check_each_alone(Toolkit::default().engines()[0].name, false);
}

fn seeds() -> Range<u64> {
    let given = std::env::var("FIELDROUTE_SEEDS").unwrap_or("0..2".into());
    let (first, end) = given.split_once("..").expect("a range, such as 0..10");
    first.parse().unwrap()..end.parse().unwrap()
}

fn extreme_number(random: &mut Rng) -> f64 {
    let sizes = [
        0.0, 1e-45, 1e-30, 1e-12, 1e-4, 1.0, 1e4, 1e9, 1e19, 3.4e38, 1e300,
    ];
    sizes[random.usize(..sizes.len())] * if random.u8(..3) == 0 { -1.0 } else { 1.0 }
}

fn extreme_text(field: &FieldInfo, random: &mut Rng) -> Text {
    let long = "(".repeat(2000);
    let odd = [
        "",
        " ",
        "\0",
        "\u{202e}𝄞\u{fffd}",
        "1e999",
        "data:,",
        "a.b.c",
        &long,
    ];
    let all: Vec<&str> = odd
        .into_iter()
        .chain(field.choices.iter().copied())
        .collect();
    all[random.usize(..all.len())].into()
}

/// A value that the field accepts, unless it holds nodes.
fn extreme_value(field: &FieldInfo, random: &mut Rng) -> Option<Value> {
    let kind = field.field_type();
    let mut draw = |_| {
        let count = match kind.is_multiple() {
            true => [0, 1, 2, 3, 4, 12, 100][random.usize(..7)],
            false => 1,
        };
        match kind {
            FieldType::SFBool => Some(random.bool().into()),
            FieldType::MFBool => Some(Value::MFBool((0..count).map(|_| random.bool()).collect())),
            FieldType::SFString => Some(extreme_text(field, random).into()),
            FieldType::MFString => Some(Value::MFString(
                (0..count.min(4))
                    .map(|_| extreme_text(field, random))
                    .collect(),
            )),
            _ => {
                let numbers = 0..count * kind.numbers_per_element()?;
                Value::from_numbers(
                    kind,
                    &numbers.map(|_| extreme_number(random)).collect::<Vec<_>>(),
                )
            }
        }
    };
    (0..30)
        .filter_map(&mut draw)
        .find(|it| it.is_finite() && field.check(it).is_ok())
}

/// One of the type's stages, with a body in it, so that the engine steps.
fn stage_for(node_type: &NodeType, random: &mut Rng) -> String {
    let root = if node_type.roles.contains(&Role::CHILD) {
        "*"
    } else {
        ""
    };
    let stage = match is_staged(node_type) {
        true => random.choice(stages(node_type)).unwrap(),
        false => format!("{root}It {}", node_type.name),
    };
    let body = r#"
        *Bystander RigidBody "position": [9, 9, 9], "children": ["BystanderLook"]
        BystanderLook = Sphere "radius": 0.3"#;
    format!("{body}\n{stage}")
}

/// Every field in turn, each on top of those before: first in mid-run, and then as the scene loads.
fn no_mix_of_extremes_breaks_any_node(engine: &str) {
    let toolkit = Toolkit::default();
    for seed in seeds() {
        let mut random = Rng::with_seed(seed);
        for node_type in toolkit.registry().types() {
            let what = format!("{} with seed {seed}", node_type.name);
            println!("{what} on {engine}");
            let stage = stage_for(node_type, &mut random);
            let mut rig = match is_staged(node_type) {
                true => staged(engine, &stage, &toolkit),
                false => Rig(fieldroute_nodes::Simulation::new(
                    read(engine, &stage, &toolkit).document,
                    &toolkit,
                )),
            };
            let mut fields: Vec<_> = node_type.fields.iter().collect();
            random.shuffle(&mut fields);
            for field in fields
                .into_iter()
                .filter(|it| it.access != Access::OutputOnly)
            {
                rig.step();
                match extreme_value(field, &mut random) {
                    Some(value) => change(&mut rig, field, value),
                    None => continue,
                }
                let next = rig.time() + 0.01;
                run_on(&mut rig, next, &what);
            }
            rig.reset();
            run_on(&mut rig, 0.1, &what);
        }
    }
}
