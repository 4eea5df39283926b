//! Every command that the README and the manual show is run.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::{blocks, pages};
use crate::display::{Display, Process};
use crate::program::{Folder, Ran, in_project, text_of};

/// But for those that start so.
const NOT_RUN: [&str; 8] = [
    // These run the tests.
    "tests/run",
    "FIELDROUTE_SHARED=/path/to/corpus cargo test",
    // It changes the system.
    "sudo udevadm",
    // `commands::compare` runs it, and it takes long.
    "cargo run --release --all-features -- backends --conformance",
    // These build everything again. `.ci/release` runs the first.
    "cargo install",
    ".ci/release",
    "benches/run",
    "fuzz/run",
];

/// A line without its comment, or what is done with its output.
fn bare(line: &str) -> &str {
    let ends = [" #", " > ", " | "]
        .into_iter()
        .filter_map(|it| line.find(it));
    line[..ends.min().unwrap_or(line.len())].trim()
}

/// The example that a line runs, if not the program, and the arguments.
fn parse(line: &str) -> (Option<&str>, &str) {
    if let Some(arguments) = line.strip_prefix("fieldroute") {
        return (None, arguments.trim());
    }
    let (cargo, arguments) = line.split_once(" -- ").unwrap_or((line, ""));
    assert!(cargo.starts_with("cargo run"), "no test runs `{line}`");
    (cargo.split_once("--example ").map(|(_, it)| it), arguments)
}

fn opens_a_window(example: Option<&str>, arguments: &str) -> bool {
    let first = arguments.split(' ').next().unwrap_or_default();
    example.is_none_or(|it| it == "custom_editor")
        && (["", "play"].contains(&first) || first.contains('.'))
}

fn see_window(mut command: Command) {
    const PATIENCE: Duration = Duration::from_secs(120);
    let display = Display::start();
    command
        .env("DISPLAY", &display.name)
        .env_remove("WAYLAND_DISPLAY");
    let mut program = Process(
        command
            .stdout(Stdio::null())
            .spawn()
            .expect("the program starts"),
    );
    let mut search = Command::new("xdotool");
    search.args([
        "search",
        "--onlyvisible",
        "--pid",
        &program.0.id().to_string(),
    ]);
    search.env("DISPLAY", &display.name);
    let start = Instant::now();
    // A window is shown once its first frame is painted.
    while Ran::of(&mut search).code != Some(0) {
        assert!(
            matches!(program.0.try_wait(), Ok(None)),
            "{command:?} ended"
        );
        assert!(start.elapsed() < PATIENCE, "{command:?} shows no window");
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn every_command_works_with_no_checkout() {
    let mut count = 0;
    for page in pages() {
        // What the tutorial's reader has built.
        let door = text_of(in_project("scenes/motorised-door.json"));
        let folder = Folder::new().with("door.json", door);
        folder.run("examples scenes").passed();
        let lines = blocks(&page, "sh")
            .concat()
            .replace("\\\n", "")
            .replace('"', "'");
        for line in lines.lines() {
            let (line, code) = (bare(line), i32::from(line.contains("# exits with 1")));
            if line.is_empty() || NOT_RUN.iter().any(|it| line.starts_with(it)) {
                continue;
            }
            let (example, arguments) = parse(line);
            let mut command = match example {
                Some(name) => folder.example(name, arguments),
                None => folder.command(arguments),
            };
            if opens_a_window(example, arguments) {
                see_window(command);
            } else {
                let ran = Ran::of(&mut command);
                assert_eq!(ran.code, Some(code), "{page}: {line}: {ran:#?}");
            }
            count += 1;
        }
    }
    assert!(count > 50, "only {count} commands were found");
}
