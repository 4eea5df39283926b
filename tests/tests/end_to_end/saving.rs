//! A save that is cut short loses nothing.
#![cfg(unix)]

use std::process::Command;

use crate::program::{Folder, Ran, in_project, text_of};

const OLD: &str = "what was there before";
/// Each writes `out.EXTENSION`, of more than the largest size below.
const WRITERS: [(&str, &str); 4] = [
    ("json", "convert in.json out.json"),
    ("x3d", "convert in.json out.x3d"),
    ("glb", "bake in.json -o out.glb --seconds 1"),
    ("csv", "bake in.json -o out.csv --seconds 1"),
];

/// Runs each writer with room for only so much of its file. At the first byte too many the system
/// kills it, or with `trap` fails the write as on a full disk.
fn with_little_room(trap: &str, judge: impl Fn(&Ran, &[String])) {
    for (extension, line) in WRITERS {
        let name = format!("out.{extension}");
        for kibibytes in [0, 1, 4] {
            let scene = text_of(in_project("scenes/car.json"));
            let folder = Folder::new().with("in.json", scene).with(&name, OLD);
            let script = format!("ulimit -c 0 -f {kibibytes}; {trap} exec \"$0\" {line}");
            let ran = Ran::of(
                Command::new("bash")
                    .args(["-c", &script, env!("CARGO_BIN_EXE_fieldroute-under-test")])
                    .env("FIELDROUTE_CACHE", "")
                    .current_dir(folder.path(".")),
            );
            assert_eq!(text_of(folder.path(&name)), OLD, "{line}");
            let files = folder.path(".").read_dir().expect("a folder").flatten();
            let names = files.map(|it| it.file_name().to_string_lossy().into_owned());
            judge(&ran, &names.filter(|it| *it != name).collect::<Vec<_>>());

            folder.run(line).passed();
            assert!(
                folder
                    .path(&name)
                    .metadata()
                    .is_ok_and(|it| it.len() > 4096)
            );
        }
    }
}

#[test]
fn a_process_that_is_killed_as_it_writes_leaves_the_old_file() {
    with_little_room("", |ran, _| assert_eq!(ran.code, None, "{ran:?}"));
}

#[test]
fn a_full_disk_is_an_error_that_leaves_the_old_file_and_no_other() {
    with_little_room("trap '' XFSZ;", |ran, others| {
        ran.failed(1, &["error: cannot save it"]);
        assert_eq!(others, ["in.json"]);
    });
}
