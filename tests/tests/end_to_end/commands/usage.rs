//! Bad usage exits with 2, and says what to type instead.

use super::folder;
use crate::program::assert_says;

#[test]
fn help_lists_every_command() {
    let commands = [
        "run", "info", "check", "convert", "render", "backends", "nodes", "schema",
    ];
    let help = folder().run("--help");
    for command in commands {
        assert_says(help.quiet(), &[&format!("\n  {command} ")]);
        assert_says(
            folder().run(&format!("{command} --help")).quiet(),
            &["Usage:"],
        );
    }
    let version = concat!("fieldroute ", env!("CARGO_PKG_VERSION"), "\n");
    assert_eq!(folder().run("--version").quiet(), version);
}

#[test]
fn a_misspelt_command_is_not_taken_for_a_file() {
    for line in ["chek", "chek drop.json", "chek drop.json --strict"] {
        folder().run(line).failed(2, &["did you mean `check`?"]);
    }
}

#[test]
fn bad_arguments_name_their_fault() {
    let folder = folder();
    for (line, words) in [
        ("run drop.json", "--seconds"),
        ("run --seconds 1", "<FILE>"),
        ("run drop.json --seconds -1", "cannot be negative"),
        ("run drop.json --seconds nan", "finite number"),
        ("check", "<FILES>"),
        ("nodes RigidBdy", "did you mean `RigidBody`?"),
        ("drop.json --backend box3", "did you mean `box3d`?"),
        ("render drop.json", "--output"),
        ("render drop.json -o a.jpg", ".png, .gif, .mp4"),
        ("render drop.json -o a.png --size 0x9", "1280x720"),
        (
            "render drop.json -o a.gif --at 1 --seconds 1",
            "cannot be used with",
        ),
    ] {
        folder.run(line).failed(2, &[words]);
    }
    for (options, words) in [
        ("--wach Crate.mass", "--watch"),
        ("--every 0", "more than 0"),
        ("--frequency 0", "from 1 to 100000 Hz"),
        ("--format xml", "table, csv, json"),
        ("--backend rappier", "did you mean `rapier`?"),
        ("--watch Crate", "NODE.FIELD"),
        ("--watch Crat.mass", "did you mean `Crate`?"),
        ("--watch Crate.postion", "did you mean `position`?"),
        ("--set Crate.mass", "no `=`"),
        ("--set Crate.mas=1", "did you mean `mass`?"),
        ("--set Crate.mass=-1", "negative"),
        ("--set Crate.mass=NaN", "finite"),
        ("--set Crate.mass=1@-1", "cannot be negative"),
        ("--set Crate.position=1,2", "3 numbers"),
        ("--set Crate.children=Look", "holds nodes"),
        ("--set Crate.bboxSize=1,1,1", "initializeOnly"),
    ] {
        folder
            .run(&format!("run drop.json --seconds 1 {options}"))
            .failed(2, &[words]);
    }
}
