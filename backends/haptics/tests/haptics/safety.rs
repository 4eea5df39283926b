//! One test for each rule that keeps the hand safe. Those that need the clock are in `live`.

use fieldroute_devices::{DeviceError, DeviceLimits, Reading};
use fieldroute_haptics::{Calibration, Scene, Source, Station, Surface, Vector};
use nalgebra::{Matrix4, UnitQuaternion};

use crate::bench::*;
use crate::effects::written;

const NONE: Vector = Vector::new(0.0, 0.0, 0.0);
const PUSH: Vector = Vector::new(3.0, 0.0, 0.0);

fn still() -> Puppet {
    Puppet::on(|_| NONE)
}

#[test]
fn there_is_no_force_until_it_is_armed_and_none_from_the_tick_that_it_is_disarmed() {
    let puppet = still();
    let sent = puppet.sent.clone();
    let station = Station::open(vec![Source::Open(Box::new(puppet))]).unwrap();
    let mut link = station.connect(0.0);
    link.send(pushing(PUSH));
    link.advance(1.0);
    assert!(sent.all().iter().all(|it| it.force == NONE));
    assert_eq!(link.report().hands[0].wanted.force, PUSH);
    station.arm(true);
    link.advance(2.0);
    assert_eq!(sent.last(), PUSH);
    station.arm(false);
    link.advance(2.001);
    assert_eq!(sent.last(), NONE);
}

#[test]
fn force_ramps_in_over_half_a_second() {
    let mut bench = Bench::new(still(), pushing(PUSH));
    assert!(bench.run_until(0.05).sent.force.x < 0.1);
    assert_near(bench.run_until(0.6).sent.force, PUSH, 1e-12);
    assert!(bench.sent.steepest(0, 1) < 0.0101);
    assert!((490..600).contains(&bench.hand().limiting.clamped));
}

#[test]
fn force_is_clamped_to_the_device_and_a_scene_can_only_lower_that() {
    for (limit, expected) in [
        (f64::INFINITY, 20.0),
        (1000.0, 20.0),
        (2.0, 2.0),
        (f64::NAN, 0.0),
    ] {
        let mut scene = pushing(v(300.0, 400.0, 0.0));
        scene.hands[0].force_limit = limit;
        let mut bench = Bench::new(still(), scene);
        let hand = bench.run_until(3.0);
        assert_near(hand.sent.force, v(0.6, 0.8, 0.0) * expected, 1e-9);
        assert!(
            bench
                .sent
                .all()
                .iter()
                .all(|it| it.force.norm() <= expected + 1e-12)
        );
        assert_eq!(
            (hand.limiting.saturated, hand.limiting.clamped),
            (3000, 3000)
        );
    }
}

#[test]
fn a_device_without_torque_is_sent_none() {
    let mut puppet = still();
    puppet.profile.limits = DeviceLimits::new(3.3, 700.0, 5.0);
    let law = fieldroute_haptics::Law::Constant {
        force: NONE,
        torque: PUSH,
    };
    assert_eq!(
        Bench::new(puppet, with_law(law)).run_until(1.0).sent.torque,
        NONE
    );
}

#[test]
fn force_slews_no_faster_than_the_greatest_in_five_ticks() {
    let mut bench = Bench::new(
        still(),
        written(["if(t < 1, 0, if(t < 1.1, 20, -20))", "0", "0"]),
    );
    let before = bench.run_until(0.9).limiting.clamped;
    let hand = bench.run_until(1.2);
    assert!((bench.sent.steepest(0, 1) - 4.0).abs() < 1e-9);
    assert_eq!(
        (hand.sent.force.x, hand.limiting.clamped - before),
        (-20.0, 4 + 9)
    );
    assert_eq!(hand.limiting.slewed, 4 + 9);
}

#[test]
fn stiffness_and_damping_are_limited_to_the_devices_and_reported() {
    let mut puppet = Puppet::on(through(&[
        (0.0, v(0.0, 0.01, 0.0)),
        (0.5, v(0.0, -0.002, 0.0)),
    ]));
    puppet.profile.limits = DeviceLimits::new(3.3, 700.0, 5.0);
    let hand = Bench::new(
        puppet,
        floor(Surface {
            damping: 1e3,
            ..Surface::smooth(1e6)
        }),
    )
    .run_until(1.0);
    assert_eq!((hand.gains.stiffness, hand.gains.damping), (700.0, 5.0));
    assert_near(hand.sent.force, v(0.0, 1.4, 0.0), 0.01);
}

#[test]
fn a_dead_mans_switch_allows_force_only_while_the_button_is_down() {
    let script = |time| {
        Ok(Some(Reading::new(
            NONE,
            UnitQuaternion::identity(),
            u32::from((1.0..2.0).contains(&time)),
        )))
    };
    let mut scene = pushing(PUSH);
    scene.hands[0].needs_button = true;
    let mut bench = Bench::new(Puppet::new(script), scene);
    assert_eq!(
        [0.99, 1.99, 2.0].map(|it| bench.run_until(it).sent.force),
        [NONE, PUSH, NONE]
    );
}

/// Runs a push of 3 N with a fault from 1 s to 1.1 s, and expects no force from `delay` ticks into
/// it, and a ramp afterwards.
fn assert_cut(puppet: Puppet, scene: Scene, delay: usize) -> Bench {
    let mut bench = Bench::new(puppet, scene);
    bench.run_until(2.0);
    let sent = bench.sent.all();
    assert_eq!((sent[999].force, sent[2000].force), (PUSH, PUSH));
    assert!(sent[1000 + delay..1100].iter().all(|it| it.force == NONE));
    assert!(bench.sent.steepest(1099, 1) < 0.0101);
    bench
}

fn is_faulty(time: f64) -> bool {
    (0.9995..1.0995).contains(&time)
}

#[test]
fn a_force_that_is_no_number_is_cut() {
    let bench = assert_cut(
        still(),
        written(["if(t > 0.9995 & t < 1.0995, 0 / 0, 3)", "0", "0"]),
        0,
    );
    assert_eq!(bench.hand().limiting.not_numbers, 100);
}

#[test]
fn a_reading_that_is_no_number_cuts_the_force() {
    let puppet = Puppet::on(|time| {
        if is_faulty(time) {
            v(f64::NAN, 0.0, 0.0)
        } else {
            NONE
        }
    });
    assert_eq!(
        assert_cut(puppet, pushing(PUSH), 0)
            .hand()
            .limiting
            .not_numbers,
        100
    );
}

#[test]
fn stale_readings_cut_the_force_within_20_ms() {
    let puppet = Puppet::new(|time| Ok((!is_faulty(time)).then(|| at(NONE))));
    assert!(assert_cut(puppet, pushing(PUSH), 20).hand().limiting.stale >= 80);
}

#[test]
fn a_device_that_is_unplugged_is_sent_no_force_and_is_disarmed_while_the_other_goes_on() {
    let lost = Puppet::new(|time| {
        if time < 1.0 {
            Ok(Some(at(NONE)))
        } else {
            Err(DeviceError::Lost("unplugged".into()))
        }
    });
    let sent = lost.sent.clone();
    let mut scene = pushing(PUSH);
    scene.hands.push(scene.hands[0]);
    let mut bench = Bench::with(
        vec![
            Source::Open(Box::new(lost)),
            Source::Open(Box::new(still())),
        ],
        scene,
    );
    assert!(bench.run_until(1.5).capacity.is_none());
    assert_eq!((sent.count(), sent.last()), (1001, NONE));
    assert_eq!(bench.link.report().hands[1].sent.force, PUSH);
    let station = bench.link.station();
    assert_eq!(
        station
            .status()
            .devices
            .iter()
            .map(|it| it.is_armed)
            .collect::<Vec<_>>(),
        [false, true]
    );
    assert!(station.take_notices()[0].text.contains("unplugged"));
}

#[test]
fn a_pause_fades_the_force_out_and_playing_ramps_it_in() {
    let mut bench = Bench::new(still(), pushing(PUSH));
    bench.run_until(1.0);
    bench.link.pause(true);
    assert_eq!(bench.run_until(1.05).sent.force, NONE);
    assert!(bench.sent.steepest(1000, 1) < 0.061);
    bench.link.pause(false);
    assert_eq!(bench.run_until(2.0).sent.force, PUSH);
    assert!(bench.sent.steepest(1050, 1) < 0.0101);
}

#[test]
fn a_panic_in_the_loop_takes_the_force_off_every_device_for_good() {
    let healthy = still();
    let sent = healthy.sent.clone();
    let faulty = Puppet::on(|time| {
        if time < 1.0 {
            NONE
        } else {
            panic!("a driver's bug")
        }
    });
    let mut bench = Bench::with(
        vec![
            Source::Open(Box::new(healthy)),
            Source::Open(Box::new(faulty)),
        ],
        pushing(PUSH),
    );
    bench.run_until(1.0);
    assert_eq!((sent.all()[999].force, sent.last()), (PUSH, NONE));
    bench.link.station().arm(true);
    bench.run_until(2.0);
    assert!(
        sent.all()[1000..].iter().all(|it| it.force == NONE) && bench.link.station().is_broken()
    );
}

#[test]
fn closing_or_dropping_a_station_takes_the_force_off() {
    for closes in [true, false] {
        let mut bench = Bench::new(still(), pushing(PUSH));
        assert_eq!(bench.run_until(1.0).sent.force, PUSH);
        let sent = bench.sent.clone();
        match closes {
            true => bench.link.station().close(),
            false => drop(bench),
        }
        assert_eq!(sent.last(), NONE);
    }
}

/// Presses 1 mm into a floor of 2,000 N/m, by point and by tool, and then upsets the scene. The
/// force must get to `after` at no more than 10 N/s.
fn assert_gentle(upset: impl Fn(&mut Scene), after: f64) {
    for has_tool in [false, true] {
        let mut scene = floor(Surface::smooth(2000.0));
        let height = 0.005 * f64::from(has_tool);
        if has_tool {
            add_tool(&mut scene, 0.05, &[(ball(0.005), NONE)]).stiffness = Some(2000.0);
        }
        let path = [(0.0, v(0.0, 0.01, 0.0)), (0.5, v(0.0, height - 0.001, 0.0))];
        let mut bench = Bench::new(Puppet::on(through(&path)), scene);
        assert_near(bench.run_until(1.0).sent.force, v(0.0, 2.0, 0.0), 0.01);
        upset(&mut bench.scene);
        assert_near(bench.run_until(3.0).sent.force, v(0.0, after, 0.0), 0.02);
        let steepest = bench.sent.steepest(1000, 10);
        assert!(steepest < 0.11, "tool: {has_tool}, {steepest} N in 10 ms");
    }
}

#[test]
fn a_wall_that_jumps_never_kicks() {
    for (jump, after) in [(0.0004, 2.8), (-0.003, 0.0), (0.05, 0.0), (-5.0, 0.0)] {
        assert_gentle(
            |scene| {
                scene.objects[0].pose.translation.y += jump;
                scene.edits += u64::from(jump == 0.0004);
            },
            after,
        );
    }
}

#[test]
fn a_wall_that_is_taken_away_lets_go_gently() {
    let remove = |scene: &mut Scene| {
        scene.objects.remove(0);
        scene.skins.clear();
        scene.hands[0].tool.iter_mut().for_each(|it| it.object = 0);
    };
    assert_gentle(remove, 0.0);
}

#[test]
fn an_edit_never_kicks() {
    let stiffen = |scene: &mut Scene| {
        scene.skins[0].surfaces[0] = Some(Surface::smooth(5000.0));
        scene.hands[0]
            .tool
            .iter_mut()
            .for_each(|it| it.stiffness = Some(5000.0));
        scene.edits += 1;
    };
    assert_gentle(stiffen, 5.0);
    let add_effect = |scene: &mut Scene| {
        scene.effects = pushing(v(0.0, -8.0, 0.0)).effects;
        scene.edits += 1;
    };
    assert_gentle(add_effect, -6.0);
}

#[test]
fn a_new_calibration_never_kicks() {
    for (shift, after) in [(-0.003, 8.0), (0.2, 0.0)] {
        let recalibrate = |scene: &mut Scene| {
            let matrix = Matrix4::new_translation(&v(0.0, shift, 0.0));
            scene.hands[0].calibration =
                Calibration::new(&matrix, UnitQuaternion::identity()).unwrap();
            scene.edits += 1;
        };
        assert_gentle(recalibrate, after);
    }
}

#[test]
fn a_reading_that_leaps_into_a_wall_never_kicks() {
    let mut bench = Bench::new(
        Puppet::on(|time| v(0.0, if time < 1.0 { 0.05 } else { -0.01 }, 0.0)),
        floor(rough(0.0)),
    );
    bench.run_until(2.0);
    assert!(bench.sent.all().iter().all(|it| it.force == NONE));
}
