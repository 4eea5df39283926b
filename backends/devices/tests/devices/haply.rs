//! The Haply driver, against a WebSocket server.

use std::f64::consts::FRAC_PI_2;
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use fieldroute_devices::drivers::Haply;
use fieldroute_devices::{DeviceError, DeviceLimits, HapticDevice, TICK};
use serde_json::json;

use crate::allocation::assert_ticks_allocate_nothing;
use crate::rig::{
    assert_near, assert_says, at, force, lost, push_until, reading, unavailable, until, until_stale,
};
use crate::stand_ins::service::{Service, arm};

const ID: &str = "049D";

pub fn service() -> Service {
    Service::start(json!({ "session_id": 1, "inverse3": [arm(ID, [0.01, 0.02, 0.03])] }))
}

fn open(service: &Service, index: u8) -> Result<Box<dyn HapticDevice>, DeviceError> {
    crate::rig::open(&format!("haply:{},device={index}", service.port))
}

/// Right, up and towards the user, for the service's right, away from the user and up.
fn press(device: &mut dyn HapticDevice, service: &Service, id: &str) {
    let has_arrived = || service.force(id) == Some([1.0, -3.0, 2.0]);
    push_until(device, force(1.0, 2.0, 3.0), has_arrived);
}

fn is_slack(service: &Service) -> bool {
    service.force(ID) == Some([0.0; 3])
}

#[test]
fn it_introduces_itself_and_turns_positions_and_forces_between_the_frames() {
    let service = service();
    let mut device = open(&service, 0).unwrap();
    let profile = device.profile();
    assert_eq!(profile.name, "Inverse3 049D");
    assert_eq!(profile.limits, DeviceLimits::new(10.0, 1000.0, 5.0));
    assert!(!profile.senses_orientation && profile.lag == 2.5 * TICK);
    assert_eq!(reading(&mut *device, |_| true), at(0.01, 0.03, -0.02));
    press(&mut *device, &service, ID);
    assert_ticks_allocate_nothing(&mut *device);
    let received = service.desk().received.clone();
    let (session, arm) = (&received[0]["session"], &received[0]["inverse3"][0]);
    assert_eq!(session["configure"]["profile"]["name"], "fieldroute");
    assert_eq!(arm["configure"]["preset"]["preset"], "arm_front_centered");
    assert_eq!(arm["commands"], json!({ "probe_position": {} }));
    assert!(!received[1].to_string().contains("configure"));
}

#[test]
fn a_grip_gives_orientation_and_buttons_and_holds_its_turn_asleep() {
    // A quarter turn about up, in whole numbers.
    let turn = json!({ "w": 1, "x": 0, "y": 0, "z": 1 });
    let buttons = json!({ "a": false, "b": true, "c": true });
    for (key, state, expected) in [
        (
            "verse_grip",
            json!({ "orientation": turn, "button": true }),
            1,
        ),
        (
            "wireless_verse_grip",
            json!({ "orientation": turn, "buttons": buttons }),
            6,
        ),
    ] {
        let service = service();
        service.desk().state[key] = json!([{ "device_id": "61", "state": state }]);
        let mut device = open(&service, 0).unwrap();
        assert!(device.profile().senses_orientation);
        let awake = reading(&mut *device, |it| it.buttons == expected);
        assert_near(awake.orientation.scaled_axis(), [0., FRAC_PI_2, 0.], 1e-12);
        let other = json!({ "orientation": { "w": 1, "x": 0, "y": 0, "z": 0 } });
        service.desk().state[key] = json!([{ "device_id": "62", "state": other }]);
        let asleep = reading(&mut *device, |it| it.buttons == 0);
        assert_eq!(asleep.orientation, awake.orientation);
    }
}

#[test]
fn the_force_ends_when_the_loop_falls_silent_and_on_drop() {
    let service = service();
    let mut device = open(&service, 0).unwrap();
    press(&mut *device, &service, ID);
    until(|| is_slack(&service));
    press(&mut *device, &service, ID);
    drop(device);
    until(|| service.desk().clients == 0);
    assert!(is_slack(&service));
}

#[test]
fn a_silent_service_is_stale_and_gets_no_force() {
    let service = service();
    let mut device = open(&service, 0).unwrap();
    press(&mut *device, &service, ID);
    service.desk().is_silent = true;
    push_until(&mut *device, force(1.0, 2.0, 3.0), || is_slack(&service));
    until_stale(&mut *device);
    service.desk().is_silent = false;
    press(&mut *device, &service, ID);
}

#[test]
fn malformed_messages_are_stale_and_get_no_force() {
    let service = service();
    let mut device = open(&service, 0).unwrap();
    let with_position = |text| {
        format!(r#"{{"inverse3":[{{"device_id":"049D","state":{{"cursor_position":{text}}}}}]}}"#)
    };
    for nonsense in [
        String::new(),
        "{".into(),
        "[1]".into(),
        "[".repeat(100_000),
        r#"{"inverse3":7}"#.into(),
        with_position("null"),
        with_position(r#"{"x":0,"y":"far","z":0}"#),
        with_position(r#"{"x":0,"y":1e999,"z":0}"#),
    ] {
        press(&mut *device, &service, ID);
        service.desk().nonsense = Some(nonsense);
        push_until(&mut *device, force(1.0, 2.0, 3.0), || is_slack(&service));
        until_stale(&mut *device);
        service.desk().nonsense = None;
    }
    service.desk().nonsense = Some(with_position(r#"{"x":1,"y":0,"z":0}"#));
    reading(&mut *device, |it| *it == at(1.0, 0.0, 0.0));
}

#[test]
fn a_fault_loses_it_and_keeps_it_from_opening() {
    for (flag, words) in [
        ("power_supply", "no power"),
        ("calibrated", "needs calibrating"),
        ("ready", "is not ready"),
    ] {
        let service = service();
        let mut device = open(&service, 0).unwrap();
        press(&mut *device, &service, ID);
        service.desk().state["inverse3"][0]["status"][flag] = false.into();
        assert_says(&lost(&mut *device), words);
        until(|| service.desk().clients == 0);
        assert!(is_slack(&service));
        drop(device);
        assert_says(&unavailable(open(&service, 0)), words);
        until(|| service.desk().clients == 0);
    }
}

#[test]
fn unplugging_loses_it_until_it_is_plugged_in_again() {
    let service = service();
    let mut device = open(&service, 0).unwrap();
    let arms = std::mem::replace(&mut service.desk().state["inverse3"], json!([]));
    assert_says(&lost(&mut *device), "049D was unplugged");
    drop(device);
    assert_says(&unavailable(open(&service, 0)), "no Inverse3 is plugged in");
    service.desk().state["inverse3"] = arms;
    press(&mut *open(&service, 0).unwrap(), &service, ID);
}

#[test]
fn a_service_that_hangs_up_or_is_another_program_is_named() {
    let service = service();
    let mut device = open(&service, 0).unwrap();
    service.desk().is_down = true;
    assert_says(&lost(&mut *device), "service has stopped");
    drop(device);
    assert_says(&unavailable(open(&service, 0)), "does not answer as");
    service.desk().is_down = false;
    service.desk().nonsense = Some("hello".into());
    assert_says(&unavailable(open(&service, 0)), "no list of Inverse3s");
}

#[test]
fn a_service_that_is_not_running_is_named() {
    // A connection keeps the port this test's own after its listener has gone.
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = listener.local_addr().unwrap();
    let _ends = (
        TcpStream::connect(address).unwrap(),
        listener.accept().unwrap(),
    );
    drop(listener);
    // A process that another test is starting may hold the listener for a moment longer.
    let open = || Haply::open(Some(address.port()), 0);
    until(|| unavailable(open()).contains("service is not running"));
}

#[test]
fn two_work_at_once_and_each_keeps_its_own_arm() {
    let arms = [arm(ID, [0.0; 3]), arm("04BA", [0.1, 0.0, 0.0])];
    let service = Service::start(json!({ "inverse3": arms }));
    let [mut first, mut second] = [0, 1].map(|it| open(&service, it).unwrap());
    assert_says(&unavailable(open(&service, 1)), "open already");
    assert_says(&unavailable(open(&service, 2)), "is number 1");
    press(&mut *second, &service, "04BA");
    assert!(is_slack(&service));
    assert_eq!(reading(&mut *first, |_| true).position.x, 0.0);
    service.desk().state["inverse3"] = json!([arm("04BA", [0.2, 0.0, 0.0])]);
    assert_says(&lost(&mut *first), "unplugged");
    reading(&mut *second, |it| it.position.x == 0.2);
}

#[test]
fn the_survey_lists_each_arm_and_sends_no_command() {
    let mut arms = [arm(ID, [0.0; 3]), arm("04BA", [0.0; 3])];
    arms[1]["status"]["calibrated"] = false.into();
    let service = Service::start(json!({ "inverse3": arms }));
    let findings = Haply::survey(Some(service.port));
    assert!(findings[0].is_available && !findings[1].is_available);
    assert_eq!(findings[1].spec, format!("haply:{},device=1", service.port));
    assert_says(&findings[1].detail, "04BA needs calibrating");
    until(|| service.desk().clients == 0);
    assert!(service.desk().received.is_empty());
}
