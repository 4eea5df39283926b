//! Each effect against its closed form.

use fieldroute_devices::Reading;
use fieldroute_haptics::{Effect, Formula, Law, Pose, Scene, Tether, VARIABLES, Vector};
use nalgebra::{Matrix3, Matrix4, UnitQuaternion};

use crate::bench::*;

const TETHER: Tether = Tether {
    stiffness: 100.0,
    damping: 2.0,
    start: 0.01,
    escape: 0.03,
};

pub fn written(parts: [&str; 3]) -> Scene {
    let names: Vec<_> = VARIABLES.into_iter().zip(0..).collect();
    with_law(Law::Formulas {
        parts: parts
            .map(|it| Some(Formula::parse(it, &names).unwrap()))
            .into(),
        to_local: Matrix4::identity(),
        axes: Matrix3::identity(),
    })
}

#[test]
fn a_spring_takes_hold_within_one_distance_and_lets_go_at_another() {
    let path = [
        (1.0, v(0.02, 0.0, 0.0)),
        (2.0, v(0.0, 0.0, 0.0)),
        (4.0, v(0.04, 0.0, 0.0)),
    ];
    let mut bench = Bench::new(
        Puppet::on(through(&path)),
        with_law(Law::Spring {
            anchor: Vector::zeros(),
            tether: TETHER,
        }),
    );
    assert_eq!(bench.run_until(1.4).sent.force, Vector::zeros());
    assert_near(
        bench.run_until(3.0).sent.force,
        v(-100.0 * 0.02 - 2.0 * 0.02, 0.0, 0.0),
        1e-6,
    );
    assert_eq!(bench.link.report().effects.len(), 1);
    assert_eq!(bench.run_until(3.6).sent.force, Vector::zeros());
}

#[test]
fn a_springs_anchor_glides_between_the_worlds_ticks() {
    let spring = |anchor| {
        with_law(Law::Spring {
            anchor,
            tether: TETHER,
        })
        .effects
    };
    let mut bench = Bench::new(Puppet::on(|_| Vector::zeros()), empty());
    for step in 0..100 {
        bench.scene.effects = spring(v(2e-4 * f64::from(step), 0.0, 0.0));
        bench.step();
    }
    assert_near(bench.sent.last(), v(1.98, 0.0, 0.0), 1e-6);
    assert!(bench.sent.steepest(600, 1) < 0.0021);
}

#[test]
fn a_magnet_pulls_to_its_surface_from_either_side() {
    for x in [0.046, 0.05, 0.055] {
        let law = Law::Magnet {
            form: meshed_box(0.1, 0.1, 0.1),
            pose: Pose::identity(),
            tether: TETHER,
        };
        let hand = Bench::new(
            Puppet::on(move |time| v(x, 0.01 * time, 0.0)),
            with_law(law),
        )
        .run_until(1.0);
        assert_near(hand.sent.force, v(100.0 * (0.05 - x), 0.0, 0.0), 1e-5);
    }
}

#[test]
fn viscosity_resists_velocity() {
    let hand = Bench::new(
        Puppet::on(|time| v(0.0, 0.0, 0.2 * time)),
        with_law(Law::Viscous { damping: 3.0 }),
    )
    .run_until(1.0);
    assert_near(hand.sent.force, v(0.0, 0.0, -0.6), 1e-6);
}

#[test]
fn a_rotational_spring_turns_the_handle_towards_its_axis() {
    let tilted = Reading::new(
        Vector::zeros(),
        UnitQuaternion::from_scaled_axis(v(0.2, 0.0, 0.0)),
        0,
    );
    let law = Law::Turning {
        axis: Vector::z(),
        stiffness: 2.0,
        damping: 0.0,
    };
    let hand = Bench::new(Puppet::new(move |_| Ok(Some(tilted))), with_law(law)).run_until(1.0);
    assert_near(hand.sent.torque, v(-0.4, 0.0, 0.0), 1e-9);
}

#[test]
fn a_formula_is_evaluated_in_every_tick_of_the_loop() {
    let mut bench = Bench::new(
        Puppet::on(|time| v(0.1 * time, 0.0, 0.0)),
        written(["-20 * x", "-3 * vx", "sin(2 * pi * 80 * t)"]),
    );
    bench.run_until(1.0);
    for (tick, sent) in bench.sent.all().iter().enumerate().skip(600) {
        let time = tick as f64 / 1000.0;
        assert_near(
            sent.force,
            v(
                -2.0 * time,
                -0.3,
                (std::f64::consts::TAU * 80.0 * time).sin(),
            ),
            1e-6,
        );
    }
}

#[test]
fn effects_that_are_together_too_stiff_are_softened_and_say_so() {
    let tether = Tether {
        stiffness: 4000.0,
        damping: 0.0,
        ..TETHER
    };
    let mut springs = with_law(Law::Spring {
        anchor: Vector::zeros(),
        tether,
    });
    springs.effects.push(Effect {
        id: 1,
        ..springs.effects[0].clone()
    });
    for scene in [springs, written(["-1e5 * x", "0", "0"])] {
        let hand = Bench::new(Puppet::on(|_| v(0.001, 0.0, 0.0)), scene).run_until(1.0);
        assert_near(hand.sent.force, v(-5.0, 0.0, 0.0), 1e-3);
        assert!((hand.gains.stiffness - 5000.0).abs() < 1.0 && hand.limiting.softened == 1000);
    }
    let hand = Bench::new(
        Puppet::on(|time| v(0.01 * time, 0.0, 0.0)),
        written(["1 - 1000 * vx", "0", "0"]),
    )
    .run_until(1.0);
    assert_near(hand.sent.force, v(1.0 - 200.0 * 0.01, 0.0, 0.0), 1e-3);
}
