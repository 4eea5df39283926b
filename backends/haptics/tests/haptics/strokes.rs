//! Nothing pops through, over seeded random strokes at 1 m/s.

use fastrand::Rng;
use fieldroute_haptics::{Faces, Form, Scene, Surface, Vector};
use nalgebra::UnitQuaternion;

use crate::bench::*;

#[derive(Clone, Copy, Debug)]
enum Probe {
    Proxy(f64),
    BallTool,
    BoxTool,
}

const PROBES: [Probe; 5] = [
    Probe::Proxy(0.0),
    Probe::Proxy(0.001),
    Probe::Proxy(0.005),
    Probe::BallTool,
    Probe::BoxTool,
];

fn within(random: &mut Rng, half: Vector) -> Vector {
    half.map(|it| it * (2.0 * random.f64() - 1.0))
}

/// Goes from `start` through targets at 1 m/s, and checks the proxy or the tool after every tick.
fn stroke(
    mut scene: Scene,
    probe: Probe,
    start: Vector,
    targets: impl Iterator<Item = Vector>,
    is_legal: impl Fn(Vector) -> bool,
) {
    match probe {
        Probe::Proxy(radius) => scene.hands[0].proxy_radius = radius,
        Probe::BallTool => _ = add_tool(&mut scene, 0.01, &[(ball(0.002), Vector::zeros())]),
        Probe::BoxTool => {
            _ = add_tool(
                &mut scene,
                0.05,
                &[(cuboid(0.003, 0.003, 0.008), Vector::zeros())],
            )
        }
    }
    let mut path = vec![(0.01, start)];
    for target in targets {
        let (time, from) = path[path.len() - 1];
        path.push((time + (target - from).norm(), target));
    }
    scene.period = 0.001;
    let end = path[path.len() - 1].0;
    let mut bench = Bench::new(Puppet::on(through(&path)), scene);
    let mut touches = 0;
    while bench.time() < end {
        bench.step();
        let hand = bench.hand();
        assert!(
            is_legal(hand.proxy),
            "{probe:?} is at {:?} at {} s",
            hand.proxy.as_slice(),
            bench.time()
        );
        touches += usize::from(hand.is_touching);
    }
    assert!(
        touches as f64 > 100.0 * end,
        "{probe:?} touched in only {touches} ticks"
    );
}

fn alone(form: &Form, seed: u64) -> Scene {
    let mut scene = empty();
    add_fixed(
        &mut scene,
        form,
        Vector::zeros(),
        if seed.is_multiple_of(2) {
            Surface::smooth(1000.0)
        } else {
            rough(0.6)
        },
    );
    scene
}

#[test]
fn a_wall_of_1_mm_holds() {
    for (seed, probe) in (0..30).zip(PROBES.into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let wall = if seed % 3 == 0 {
            cuboid(1.0, 0.001, 1.0)
        } else {
            meshed_box(1.0, 0.001, 1.0)
        };
        let mut scene = alone(&wall, seed);
        let turn = UnitQuaternion::from_scaled_axis(within(&mut random, Vector::repeat(2.0)));
        scene.objects[0].pose.rotation = turn;
        let targets = (0..40).map(|_| turn * within(&mut random, v(0.05, 0.03, 0.05)));
        stroke(scene, probe, turn * v(0.0, 0.02, 0.0), targets, |it| {
            (turn.inverse() * it).y > 0.0005
        });
    }
}

#[test]
fn the_inside_corners_of_a_box_hold() {
    for (seed, probe) in (0..20).zip(PROBES.into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let mut scene = alone(&meshed_box(0.04, 0.04, 0.04), seed);
        scene.skins[0].faces = Faces::Back;
        // Every other stroke goes exactly at a corner or an edge.
        let targets = (0..40).map(|place| match within(&mut random, Vector::repeat(0.04)) {
            target if place % 2 == 0 => target,
            target => target.map(|it| (it / 0.025).round() * 0.025),
        });
        stroke(scene, probe, Vector::zeros(), targets, |it| {
            it.amax() < 0.02
        });
    }
}

#[test]
fn a_groove_too_sharp_to_reach_the_bottom_of_holds() {
    for (seed, probe) in (0..20).zip(PROBES.into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        // Its sides are 11° apart.
        let groove = sheet(2, 8, |a, b| {
            v(0.2 * (a - 0.5), 2.0 * (a - 0.5).abs(), b - 0.5)
        });
        let targets = (0..30).map(|_| within(&mut random, v(0.03, 0.08, 0.03)) + v(0.0, 0.03, 0.0));
        stroke(
            alone(&groove, seed),
            probe,
            v(0.0, 0.1, 0.0),
            targets,
            |it| it.y > 10.0 * it.x.abs(),
        );
    }
}

#[test]
fn the_seams_and_poles_of_a_bumpy_mesh_hold() {
    let radius =
        |it: Vector| 0.03 + 0.004 * (9.0 * it.x).sin() * (7.0 * it.y).cos() * (8.0 * it.z).sin();
    let form = globe(60, radius);
    for (seed, probe) in (0..20).zip(PROBES.into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let targets = (0..30).map(|place| match within(&mut random, Vector::repeat(0.03)) {
            target if place % 3 == 0 => v(0.0, target.y, 0.0),
            target => target,
        });
        // A facet lies up to 0.3 mm beneath the surface that it stands for.
        stroke(
            alone(&form, seed),
            probe,
            v(0.0, 0.05, 0.0),
            targets,
            |it| it.norm() > radius(it.normalize()) - 3e-4,
        );
    }
}

#[test]
fn a_wall_of_1_mm_that_swings_at_a_hand_carries_the_proxy() {
    for radius in [0.0, 0.002] {
        let mut scene = alone(&meshed_box(1.0, 0.001, 1.0), 1);
        scene.hands[0].proxy_radius = radius;
        let mut bench = Bench::new(
            Puppet::on(|time| v(0.02 * (30.0 * time).sin(), 0.01, 0.0)),
            scene,
        );
        for step in 0..300 {
            let time = f64::from(step) / 100.0;
            let wall = &mut bench.scene.objects[0].pose;
            // Up to 1 m/s.
            wall.translation.y = 0.05 * (20.0 * time).sin();
            wall.rotation = UnitQuaternion::from_scaled_axis(v(0.0, 0.0, 0.3 * (7.0 * time).sin()));
            let wall = *wall;
            bench.step();
            // It is a tick, and so up to 1 mm, behind the wall.
            assert!(
                wall.inverse_transform_point(&bench.hand().proxy.into()).y > -0.0006,
                "at {time} s"
            );
        }
    }
}
