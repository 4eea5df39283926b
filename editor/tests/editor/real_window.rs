//! The program itself, on a virtual display and without one.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use egui::{Key, vec2};
use tempfile::TempDir;

use crate::display::{Display, Process};
use crate::scenes::{BENCH, PENDULUM};
use crate::user::{CTRL, PATIENCE, User};

struct Desktop {
    folder: TempDir,
    display: Display,
}

impl Desktop {
    fn with(scene: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("scene.json"), scene).unwrap();
        Self {
            folder,
            display: Display::start(),
        }
    }

    fn fieldroute(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fieldroute"));
        command
            .args(line.split(' '))
            .current_dir(&self.folder)
            .env("DISPLAY", &self.display.name)
            .env_remove("WAYLAND_DISPLAY");
        command.env("FIELDROUTE_HOME", self.folder.path().join("home"));
        command
    }

    /// Presses a key in the window with this title, until `is_done`.
    fn press_until(&self, title: &str, key: &str, mut is_done: impl FnMut() -> bool) {
        let start = Instant::now();
        while !is_done() {
            assert!(
                start.elapsed() < PATIENCE,
                "{key} in `{title}` had no effect"
            );
            let line = [
                "search",
                "--onlyvisible",
                "--name",
                title,
                "windowfocus",
                "key",
                "--window",
                "0",
                key,
            ];
            Command::new("xdotool")
                .args(line)
                .env("DISPLAY", &self.display.name)
                .output()
                .expect("xdotool, which tests/run installs");
            std::thread::sleep(Duration::from_millis(500));
        }
    }
}

#[track_caller]
fn assert_fails(output: std::io::Result<Output>, code: i32, wanted: &[&str]) {
    let output = output.unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(code)
            && wanted.iter().all(|it| said.contains(it))
            && !said.contains("panicked"),
        "{}: {said}",
        output.status
    );
}

#[test]
fn changes_are_recovered_after_a_kill() {
    let desktop = Desktop::with(BENCH);
    let editor = Process(desktop.fieldroute("scene.json").spawn().unwrap());
    let recovery = desktop.folder.path().join("home/recovery");
    let has_autosave = || {
        fs::read_dir(&recovery)
            .into_iter()
            .flatten()
            .flatten()
            .any(|it| it.path().extension() == Some("json".as_ref()))
    };
    desktop.press_until("scene.json", "ctrl+j", has_autosave);
    drop(editor);

    let mut user = User::start(desktop.folder, None, vec2(1280.0, 720.0), false);
    user.must_read("Fieldroute ended while scene.json had changes");
    user.click("Recover");
    assert!(user.document().scene.notes[0].is_frame && user.document().scene.nodes.len() == 4);
    assert_eq!(fs::read_to_string(user.path("scene.json")).unwrap(), BENCH);
    user.press_with(CTRL, Key::S);
    assert_eq!(
        fs::read_to_string(user.path("scene.json")).unwrap(),
        user.text()
    );
    assert!(!user.restart(None).sees("Recover"));
}

#[test]
fn play_opens_a_window_that_escape_closes() {
    let desktop = Desktop::with(PENDULUM);
    let mut player = Process(
        desktop
            .fieldroute("play scene.json --backend box3d --set Controller.enabled=false@1")
            .spawn()
            .unwrap(),
    );
    desktop.press_until("^scene$", "Escape", || {
        player.0.try_wait().unwrap().is_some()
    });
    assert!(player.0.wait().unwrap().success());
    assert_fails(
        desktop
            .fieldroute("play scene.json --set Controler.enabled=false")
            .output(),
        2,
        &["did you mean `Controller`"],
    );
}

#[test]
fn what_is_missing_is_named() {
    let desktop = Desktop::with(BENCH);
    assert_fails(
        desktop.fieldroute("sceen.json").output(),
        1,
        &["did you mean `scene.json`"],
    );
    assert_fails(
        desktop
            .fieldroute("scene.json")
            .env_remove("DISPLAY")
            .output(),
        1,
        &["no display", "`fieldroute run`"],
    );
    let no_driver = [
        ("WGPU_BACKEND", "vulkan"),
        ("VK_DRIVER_FILES", "none.json"),
        ("VK_ICD_FILENAMES", "none.json"),
    ];
    assert_fails(
        desktop.fieldroute("scene.json").envs(no_driver).output(),
        1,
        &["apt install mesa-vulkan-drivers"],
    );
}

#[test]
fn a_save_that_fails_halfway_leaves_the_old_file_whole() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("new.json"), PENDULUM).unwrap();
    fs::write(folder.path().join("old.json"), BENCH).unwrap();
    // No file may grow past one block, as on a disk that fills.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" convert new.json old.json";
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_fieldroute")])
        .current_dir(&folder)
        .output();
    assert_fails(output, 1, &["old.json", "cannot save it"]);
    assert_eq!(
        fs::read_to_string(folder.path().join("old.json")).unwrap(),
        BENCH
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
