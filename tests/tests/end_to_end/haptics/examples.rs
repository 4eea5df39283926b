//! The haptic examples do what they say, on every engine.

use super::{last_row, size};
use crate::program::{Folder, assert_near, engines, in_project, numbers, rows};

fn replaying(name: &str) -> String {
    let path = in_project("scenes").join(name).display().to_string();
    format!("'{path}.json' --device 'replay:{path}.csv' --strict")
}

#[test]
fn the_peg_rests_on_the_plate_until_it_is_turned_and_then_lights_the_lamp() {
    for engine in engines() {
        let at = |seconds: f64| {
            let watches = "--watch Peg.position --watch Bottom.isActive --watch Device.force";
            last_row(
                &Folder::new(),
                &format!(
                    "{} --backend {engine} --seconds {seconds} {watches}",
                    replaying("peg-in-hole")
                ),
            )
        };
        let (resting, home) = (at(1.5), at(4.0));
        assert_near(
            &numbers(&resting["Peg.position"]),
            &[0.0, 0.0225, 0.0],
            1e-5,
        );
        assert_near(&numbers(&resting["Device.force"]), &[0.0, 2.5, 0.0], 0.02);
        assert_near(&numbers(&home["Peg.position"]), &[0.0, -0.0075, 0.0], 1e-5);
        assert!(resting["Bottom.isActive"] == false && home["Bottom.isActive"] == true);
    }
}

#[test]
fn the_key_lifts_the_pin_turns_the_plug_to_its_stop_and_draws_the_bolt() {
    for engine in engines() {
        let watches = "--watch Turning.angle --watch Throw.separation --watch PinSpring.separation --watch Device.torque";
        let row = last_row(
            &Folder::new(),
            &format!(
                "{} --backend {engine} --seconds 4 {watches}",
                replaying("key-in-lock")
            ),
        );
        assert_near(
            &numbers(&row["Turning.angle"]),
            &[std::f64::consts::FRAC_PI_2],
            0.01,
        );
        assert_near(&numbers(&row["Throw.separation"]), &[-0.016], 2e-4);
        assert!(
            numbers(&row["PinSpring.separation"])[0] > 0.0
                && numbers(&row["Device.torque"])[0] < -0.02,
            "{row}"
        );
    }
}

#[test]
fn each_pad_in_the_row_feels_as_it_is_labelled() {
    let ran = Folder::new().run(&format!(
        "run {} --seconds 6.6 --every 0.01 --format json --watch Device.force",
        replaying("surfaces")
    ));
    let forces: Vec<_> = rows(ran.quiet())
        .iter()
        .map(|it| numbers(&it["Device.force"]))
        .collect();
    // The hand is 1 mm in, and crosses 145 mm in 6 s.
    let over =
        |pad: f64| &forces[(60.0 + ((pad - 2.5) * 0.026 + 0.07) / 0.145 * 600.0) as usize..][..20];
    for (pad, expected) in [
        (0.0, [0.0, 4.0]),
        (1.0, [0.0, 0.12]),
        (2.0, [0.0, 0.12]),
        (3.0, [-1.5, 2.5]),
        (4.0, [0.0, 1.5]),
    ] {
        assert_near(&over(pad)[0][..2], &expected, 0.02);
    }
    let ripples = || over(5.0).iter().map(|it| it[0]);
    assert_near(
        &[ripples().fold(0.0, f64::min), ripples().fold(0.0, f64::max)],
        &[-0.25, 0.25],
        0.01,
    );
}

#[test]
fn the_probe_lifts_the_box_and_feels_its_weight() {
    let trace = "time,x,y,z,buttons\n0,0.03,0.04,0,0\n0.5,0.03,0.027,0,1\n1,0.03,0.027,0,1\n1.5,0.03,0.06,0,1\n";
    let (folder, scene) = (
        Folder::new().with("lift.csv", trace),
        in_project("scenes/x3d/probe.x3d"),
    );
    for engine in engines() {
        let line = format!(
            "'{}' --backend {engine} --seconds 3 --strict --device replay:lift.csv --watch HDEV.force --watch Box.position",
            scene.display()
        );
        let row = last_row(&folder, &line);
        assert_near(&[size(&row["HDEV.force"])], &[0.98], 0.01);
        assert!(numbers(&row["Box.position"])[1] > 0.01);
    }
}
