//! The program with a real driver, against a stand-in for Haply's service on a free loopback port.

use std::net::TcpListener;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};
use tungstenite::Message;

use crate::program::{Folder, Ran, assert_says, json};
use crate::x3d::iso;

struct Service {
    /// The force along x in each message that had one.
    forces: Arc<Mutex<Vec<f64>>>,
    thread: JoinHandle<()>,
}

impl Service {
    /// Serves one client, until it leaves.
    fn on(listener: TcpListener) -> Self {
        let forces = Arc::<Mutex<Vec<f64>>>::default();
        let log = Arc::clone(&forces);
        let thread = std::thread::spawn(move || {
            let stream = listener.accept().expect("a client").0;
            stream.set_nodelay(true).expect("a socket");
            let mut socket = tungstenite::accept(stream).expect("a handshake");
            let state = json!({ "inverse3": [{
                "device_id": "049D",
                "state": { "cursor_position": { "x": 0, "y": 0, "z": 0 } },
                "status": { "calibrated": true, "power_supply": true, "ready": true, "started": true },
            }] });
            while socket.send(Message::text(state.to_string())).is_ok()
                && let Ok(Message::Text(text)) = socket.read()
            {
                let message: Json = json(&text);
                let force = &message["inverse3"][0]["commands"]["set_cursor_force"]["vector"]["x"];
                log.lock().expect("no panic").extend(force.as_f64());
            }
        });
        Self { forces, thread }
    }

    fn wait_for(&self, is_there: impl Fn(&[f64]) -> bool) {
        let start = Instant::now();
        while !is_there(&self.forces.lock().expect("no panic")) {
            assert!(start.elapsed() < Duration::from_secs(120), "it never came");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn finish(self) -> Vec<f64> {
        self.thread.join().expect("no panic");
        self.forces.lock().expect("no panic").clone()
    }
}

fn listen() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
    let port = listener.local_addr().expect("an address").port();
    (listener, port)
}

fn folder() -> Folder {
    Folder::new().with("push.x3d", iso("<ForceField force='2 0 0'/>"))
}

fn start(folder: &Folder, options: &str) -> Child {
    let mut command = folder.command(&format!("run push.x3d {options}"));
    command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .expect("the program starts")
}

fn is_pushing(forces: &[f64]) -> bool {
    forces.last().is_some_and(|it| *it > 0.0)
}

#[test]
fn a_real_device_gets_no_force_without_arm() {
    let (listener, port) = listen();
    let service = Service::on(listener);
    let ran = folder().run(&format!("run push.x3d --seconds 1 --device haply:{port}"));
    ran.passed();
    assert_says(&ran.err, &["force is off; --arm allows it"]);
    let forces = service.finish();
    assert!(!forces.is_empty() && forces.iter().all(|it| *it == 0.0));
}

#[test]
fn the_force_is_off_when_the_run_ends() {
    let ((listener, port), folder) = (listen(), folder());
    let service = Service::on(listener);
    assert!(
        start(&folder, &format!("--seconds 3 --arm --device haply:{port}"))
            .wait()
            .expect("it ends")
            .success()
    );
    let forces = service.finish();
    assert!(forces.iter().any(|it| *it > 0.0) && forces.last() == Some(&0.0));
}

#[test]
#[cfg(unix)]
fn ctrl_c_and_termination_take_the_force_off_and_keep_the_recording() {
    for signal in ["-INT", "-TERM"] {
        let ((listener, port), folder) = (listen(), folder());
        let service = Service::on(listener);
        let mut program = start(
            &folder,
            &format!("--seconds 1000 --arm --record take.csv --device haply:{port}"),
        );
        service.wait_for(is_pushing);
        let kill = format!("kill {signal} {}", program.id());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .expect("a shell")
                .success()
        );
        assert_eq!(program.wait().expect("it ends").code(), Some(130));
        assert_eq!(service.finish().last(), Some(&0.0));
        folder
            .run("run push.x3d --seconds 1 --device replay:take.csv")
            .passed();
    }
}

#[test]
fn a_device_can_be_plugged_in_while_the_scene_runs() {
    let ((listener, port), folder) = (listen(), folder());
    let mut program = start(
        &folder,
        &format!("--seconds 1000 --arm --device haply:{port}"),
    );
    // The first try finds no service behind the port.
    drop(listener.accept().expect("a client"));
    let service = Service::on(listener);
    service.wait_for(is_pushing);
    program
        .kill()
        .and_then(|()| program.wait())
        .expect("it ends");
}

#[test]
fn a_device_that_never_comes_fails_the_run_and_the_list_says_why() {
    let ((listener, port), folder) = (listen(), folder());
    // It hangs up on every caller, and ends with the tests.
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let run = |line: &str| {
        let mut command = folder.command(line);
        let missing = folder.path("none.so");
        command.env("FIELDROUTE_HAPLY_PORT", port.to_string());
        Ran::of(
            command
                .env("FIELDROUTE_OPENHAPTICS", &missing)
                .env("FIELDROUTE_FORCEDIMENSION", &missing),
        )
    };
    let ran = run("run push.x3d --seconds 0.1 --device openhaptics");
    assert_eq!(ran.code, Some(1));
    assert_says(&ran.err, &["none.so", "never connected"]);
    assert_says(
        run("devices").quiet(),
        &[
            "none.so",
            "have not been tried on hardware: spacemouse, dualsense, openhaptics, forcedimension, haply",
        ],
    );
    let listed = json(run("devices --json").quiet());
    let entry = |name: &str| {
        listed
            .as_array()
            .into_iter()
            .flatten()
            .find(|it| it["name"] == name)
            .expect("an entry")
    };
    assert!(entry("simulated")["available"] == true && entry("haply")["available"] == false);
    assert_says(
        run("devices --udev-rules").quiet(),
        &["ATTRS{idVendor}==\"256f\""],
    );
}
