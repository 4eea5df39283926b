//! The simulated device and hand, against closed forms and reference results.

use fieldroute_devices::{DeviceLimits, HapticDevice, TICK};

use crate::rig::{assert_near, assert_says, force, invalid, open};

/// The encoders' steps, m.
const OMNI_STEP: f64 = 55e-6;
const OMEGA_STEP: f64 = 10e-6;

fn x_at(device: &mut dyn HapticDevice, time: f64) -> f64 {
    device.read(time).unwrap().unwrap().position.x
}

/// Whether a handle that is pushed into a spring wall at x = 0 moves by at most four encoder steps
/// in the last half second of three.
fn is_stable(device: &mut dyn HapticDevice, step: f64, rate: u32, stiffness: f64) -> bool {
    device.rewind();
    let (mut least, mut most) = (f64::MAX, f64::MIN);
    for tick in 0..3 * rate {
        let time = f64::from(tick) / f64::from(rate);
        let x = x_at(device, time);
        let wall = force(-stiffness * x.max(0.0), 0.0, 0.0);
        device.write(&wall).unwrap();
        if time >= 2.5 {
            (least, most) = (least.min(x), most.max(x));
        }
    }
    ((most - least) / step).round() <= 4.0
}

#[test]
fn a_released_handle_holds_the_reference_walls() {
    for (model, step, rate, delay, reference) in [
        ("omni", OMNI_STEP, 1000, 0, 3560.0),
        ("omni", OMNI_STEP, 1000, 1, 750.0),
        ("omni", OMNI_STEP, 60, 0, 94.0),
        ("omega", OMEGA_STEP, 1000, 0, 8560.0),
        ("omega", OMEGA_STEP, 1000, 1, 1340.0),
        ("omega", OMEGA_STEP, 60, 0, 86.0),
    ] {
        let start = "start=-0.002 0 0,velocity=0.05 0 0,push=1 0 0";
        let spec = format!("simulated:{model},grip=released,delay={delay},{start}");
        let mut device = open(&spec).unwrap();
        // The reference rose in steps of 5% too, so it is known to within one.
        let stiffness = |rise: i32| reference * 1.05_f64.powi(rise);
        let rises = (-14..14).take_while(|it| is_stable(&mut *device, step, rate, stiffness(*it)));
        let last = rises.last().unwrap();
        let found = stiffness(last);
        println!("{model}, {rate} Hz, delay {delay}: {found:.0} N/m for {reference}");
        assert!(last.abs() <= 1, "{spec} at {rate} Hz holds {found} N/m");
    }
}

#[test]
fn a_push_moves_it_against_mass_damping_and_friction() {
    // Friction is 0.1 N, so nothing moves along z.
    let mut device = open("simulated:grip=released,push=0.3 -0.2 0.09").unwrap();
    let lag = 0.045 / 0.5;
    let per_newton = (0.2 - lag * (1.0 - (-0.2_f64 / lag).exp())) / 0.5;
    let position = device.read(0.2).unwrap().unwrap().position;
    let expected = [0.2 * per_newton, -0.1 * per_newton, 0.0];
    assert_near(position, expected, 1.5 * OMNI_STEP);
    assert_eq!(position.z, 0.0);
}

#[test]
fn friction_stops_it_and_never_turns_it_back() {
    let mut device = open("simulated:omega,grip=released,velocity=0.1 0 0").unwrap();
    let (mass, damping, friction) = (0.22, 0.01, 0.147);
    let reach = mass / damping * (0.1 - friction / damping * f64::ln_1p(damping * 0.1 / friction));
    let stopped = x_at(&mut *device, 0.2);
    assert!((stopped - reach).abs() <= OMEGA_STEP, "{stopped} {reach}");
    assert_eq!(x_at(&mut *device, 1e6), stopped);
}

#[test]
fn the_encoder_rounds_down() {
    let mut device = open("simulated:start=0.0001 -0.00001 0").unwrap();
    let position = device.read(1.0).unwrap().unwrap().position;
    assert_near(position, [OMNI_STEP, -OMNI_STEP, 0.0], 1e-18);
}

#[test]
fn force_is_clamped_delayed_and_held() {
    for delay in 0..4 {
        let mut device = open(&format!("simulated:omega,grip=released,delay={delay}")).unwrap();
        assert_eq!(device.profile().lag, (0.5 + f64::from(delay)) * TICK);
        for tick in 0..=delay {
            assert_eq!(x_at(&mut *device, f64::from(tick) * TICK), 0.0);
            device.write(&force(100.0, 0.0, 0.0)).unwrap();
        }
        let x = x_at(&mut *device, f64::from(delay + 10) * TICK);
        let expected = 0.5 * (12.0 - 0.147) / 0.22 * 0.01 * 0.01;
        assert!((x - expected).abs() <= OMEGA_STEP, "{x} {expected}");
    }
}

#[test]
fn the_hand_draws_it_along_its_path() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("path.csv");
    let csv = "time,x,y,z,qx,qy,qz,qw,buttons\n0,0.1,0,0,0,0,0,1,1\n2,0.3,0,0,1,0,0,1,0\n";
    std::fs::write(&file, csv).unwrap();
    for (grip, stiffness) in [("light", 600.0), ("firm", 1500.0)] {
        let spec = format!("simulated:grip={grip},push=-1 0 0,path={}", file.display());
        let mut device = open(&spec).unwrap();
        assert!(device.profile().senses_orientation);
        assert!((x_at(&mut *device, 0.0) - 0.1).abs() <= OMNI_STEP);
        let reading = device.read(1.0).unwrap().unwrap();
        // At a steady 0.1 m/s, the grip stretches by the push, the damping and the friction.
        let stretch = (1.0 + 0.5 * 0.1 + 0.1) / stiffness;
        assert_near(reading.position, [0.2 - stretch, 0.0, 0.0], OMNI_STEP);
        let turn = [std::f64::consts::FRAC_PI_4, 0.0, 0.0];
        assert_near(reading.orientation.scaled_axis(), turn, 1e-12);
        assert_eq!(reading.buttons, 1);
    }
    assert_says(&invalid(open("simulated:path=gone.csv")), "gone.csv");
}

#[test]
fn it_repeats_itself_after_a_rewind() {
    let mut device = open("simulated:delay=2,velocity=0.1 0 0").unwrap();
    let mut run = || {
        device.rewind();
        let tick = |tick| {
            let x = x_at(&mut *device, f64::from(tick) * TICK);
            device.write(&force(1.0 - 100.0 * x, 0.0, 0.0)).unwrap();
            x
        };
        (0..100).map(tick).collect::<Vec<_>>()
    };
    let first = run();
    assert!(first[99] > 0.0);
    assert_eq!(run(), first);
}

#[test]
fn each_model_declares_its_limits() {
    for (spec, limits) in [
        ("simulated", DeviceLimits::new(3.3, 2000.0, 5.0)),
        ("simulated:omega", DeviceLimits::new(12.0, 5000.0, 30.0)),
    ] {
        let profile = open(spec).unwrap().profile();
        assert_eq!(profile.limits, limits);
        assert!(profile.is_scripted && !profile.senses_orientation);
    }
}
