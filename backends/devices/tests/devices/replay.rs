//! Traces, read, played and recorded.

use std::f64::consts::FRAC_PI_8;

use fieldroute_devices::{
    DeviceError, DeviceLimits, HapticDevice, Reading, Replay, TICK, Trace, TraceWriter, Wrench,
};
use nalgebra::{UnitQuaternion, Vector3};

use crate::rig::{assert_near, assert_says, at, invalid, open};

fn replay(csv: &str) -> Result<Box<dyn HapticDevice>, DeviceError> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("stroke.csv");
    std::fs::write(&file, csv).unwrap();
    open(&format!("replay:{}", file.display()))
}

#[test]
fn it_runs_straight_between_rows_and_holds_beyond_them() {
    let mut device = replay("time,x,y,z\n1,0,0,8\n3,2,-4,8\n3,5,5,5\n").unwrap();
    assert_eq!(device.read(0.0), Ok(Some(at(0.0, 0.0, 8.0))));
    assert_eq!(device.read(1.5), Ok(Some(at(0.5, -1.0, 8.0))));
    assert_eq!(device.read(3.0), Ok(Some(at(5.0, 5.0, 5.0))));
    assert_eq!(device.read(9.0), Ok(Some(at(5.0, 5.0, 5.0))));
    let profile = device.profile();
    assert!(profile.is_scripted && !profile.senses_orientation && profile.lag == 0.0);
    let limits = DeviceLimits::new(20.0, 5000.0, 200.0).with_torque(5.0, 100.0, 20.0);
    assert_eq!(profile.limits, limits);
}

#[test]
fn it_turns_the_short_way_and_holds_its_buttons() {
    // The second quaternion is a quarter turn about z, negated and not of unit length.
    let csv = "time,x,y,z,qx,qy,qz,qw,buttons\n0,0,0,0,0,0,0,1,2\n1,0,0,0,0,0,-1,-1,1\n";
    let mut device = replay(csv).unwrap();
    assert!(device.profile().senses_orientation);
    let reading = device.read(0.25).unwrap().unwrap();
    let turn = reading.orientation.scaled_axis();
    assert_near(turn, [0.0, 0.0, FRAC_PI_8], 1e-12);
    assert_eq!(device.read(0.999).unwrap().unwrap().buttons, 2);
    assert_eq!(device.read(1.0).unwrap().unwrap().buttons, 1);
}

#[test]
fn it_reads_what_a_spreadsheet_saves() {
    let csv =
        "\u{feff}Note;Z;Y;X;Time\r\nstart;0;0;0;0\r\n\"a;b\";0,5;1,5E-02;-0,25;2,0\r\n;;;;\r\n";
    let reading = replay(csv).unwrap().read(2.0);
    assert_eq!(reading, Ok(Some(at(-0.25, 0.015, 0.5))));
}

#[test]
fn a_bad_file_is_refused_with_its_row_and_column() {
    for (csv, words) in [
        ("", "the file is empty"),
        ("time,x,y,z\n", "no row under the header"),
        (
            "time,x,y,z\n1798000000,0,0,0\n",
            "its times start at 1798000000",
        ),
        ("tiem,x,y,z\n0,0,0,0\n", "no column `time`"),
        (
            "time,x,y,z\n1,0,0,0\n\n0,0,0,0\n",
            "row 4 of `time` goes back",
        ),
        ("time,x,y,z\n0,0,NaN,0\n", "row 2 of `y` holds `NaN`"),
        ("time,x,y,z\n0,0,0,1e999\n", "row 2 of `z` holds"),
        ("time,x,y,z\n0,,0,0\n", "row 2 of `x` is empty"),
        ("time,x,y,z\n0,0,0,0\n1,0\n", "row 3 has 2 cells"),
        ("time,x,y,z,qx,qy,qz\n0,0,0,0,0,0,0\n", "no column `qw`"),
        ("time,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,0\n", "row 2 of `qx`"),
        ("time,x,y,z,buttons\n0,0,0,0,-1\n", "row 2 of `buttons`"),
        ("time,x,y,z,buttons\n0,0,0,0,0.5\n", "row 2 of `buttons`"),
    ] {
        let why = invalid(replay(csv));
        assert_says(&why, "stroke.csv: ");
        assert_says(&why, words);
    }
    let why = invalid(open("replay:no such file.csv"));
    assert_says(&why, "no such file.csv: cannot be read");
}

#[test]
fn rows_from_memory_are_checked_too() {
    let still = Reading::default();
    for (rows, words) in [
        (vec![], "at least one row"),
        (vec![(1.0, still), (0.0, still)], "backwards in row 2"),
        (vec![(0.0, at(f64::NAN, 0.0, 0.0))], "row 1 is not finite"),
    ] {
        assert_says(&invalid(Trace::from_rows(rows)), words);
    }
    let senses_orientation = |turn| {
        let reading = Reading::new(Vector3::zeros(), UnitQuaternion::new(turn), 0);
        let trace = Trace::from_rows(vec![(0.0, reading)]).unwrap();
        Replay::new(trace).profile().senses_orientation
    };
    assert!(senses_orientation(Vector3::x()) && !senses_orientation(Vector3::zeros()));
}

#[test]
fn a_recording_replays_bit_for_bit() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("recording.csv");
    let row = |tick: u32| {
        let time = f64::from(tick) * TICK;
        let position = Vector3::new(time.sin(), 1e-9 * time, 1.001);
        let orientation = UnitQuaternion::from_euler_angles(time, 0.3, -2.0 * time);
        (time, Reading::new(position, orientation, u32::MAX - tick))
    };
    let sent = Wrench {
        force: Vector3::new(1.0, 2.0, 3.0),
        torque: Vector3::new(4.0, 5.0, 0.1 + 0.2),
    };
    let mut writer = TraceWriter::create(&file).unwrap();
    for (time, reading) in (0..2000).map(row) {
        writer.write(time, &reading, &sent).unwrap();
    }
    writer.flush().unwrap();
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(text.starts_with("time,x,y,z,qx,qy,qz,qw,buttons,fx,fy,fz,tx,ty,tz\n"));
    assert!(text.ends_with(",1.0,2.0,3.0,4.0,5.0,0.30000000000000004\n"));
    let mut device = Replay::new(Trace::read(&file).unwrap());
    for (time, reading) in (0..2000).map(row) {
        assert_eq!(device.read(time), Ok(Some(reading)));
    }
}
