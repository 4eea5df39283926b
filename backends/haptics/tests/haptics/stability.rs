//! A wall on the simulated Omni, released, with one tick of delay. The handle starts 2 mm off at
//! 0.05 m/s under a push of 1 N, and must move no more than four encoder steps in the last half
//! second of three.

use fieldroute_haptics::{Scene, Source, Surface, Vector};

use crate::bench::*;

const ENCODER_STEP: f64 = 55e-6;

/// The span of the last half second, and the mean depth and force in it.
fn settle(mut scene: Scene, top: f64, options: &str) -> (f64, f64, f64) {
    let spec = format!(
        "simulated:omni,grip=released,start=0 {} 0,velocity=0 -0.05 0,push=0 -1 0,{options}",
        top + 0.002
    );
    scene.period = 0.001;
    let mut bench = Bench::with(vec![Source::Named(spec.parse().unwrap())], scene);
    bench.run_until(2.5);
    let hands: Vec<_> = (1..=500)
        .map(|it| bench.run_until(2.5 + 0.001 * f64::from(it)))
        .collect();
    let heights = || hands.iter().map(|it| it.reading.position.y);
    let span = heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min);
    (
        span,
        top - heights().sum::<f64>() / 500.0,
        hands.iter().map(|it| it.sent.force.y).sum::<f64>() / 500.0,
    )
}

#[track_caller]
fn assert_holds((span, depth, force): (f64, f64, f64), stiffness: f64) {
    assert!(span <= 4.0 * ENCODER_STEP, "it moves {span} m");
    assert!(
        (force / depth / stiffness - 1.0).abs() < 0.05,
        "it renders {} N/m",
        force / depth
    );
}

#[test]
fn a_point_holds_2000_newtons_a_metre() {
    for friction in [0.0, 0.5] {
        let surface = Surface {
            friction: [friction; 2],
            ..Surface::smooth(2000.0)
        };
        assert_holds(settle(floor(surface), 0.0, "delay=1"), 2000.0);
    }
}

#[test]
fn a_tool_of_any_mass_holds_2000_newtons_a_metre() {
    for mass in [0.001, 0.01, 0.05, 0.2, 1.0] {
        let mut scene = floor(Surface::smooth(0.0));
        add_tool(
            &mut scene,
            mass,
            &[(cuboid(0.01, 0.01, 0.04), Vector::zeros())],
        )
        .stiffness = Some(2000.0);
        assert_holds(settle(scene, 0.005, "delay=1"), 2000.0);
    }
}

#[test]
fn with_more_delay_the_wall_is_softened_to_what_the_damping_can_steady() {
    // 5 N·s/m over 1.3 times 2.5 ms.
    assert_holds(
        settle(floor(Surface::smooth(2000.0)), 0.0, "delay=2"),
        1538.0,
    );
}
