//! What a user gets who has no checkout.

use std::process::Command;

use crate::program::{Folder, Ran, assert_says, in_project, json, text_of};

#[test]
fn an_unpacked_archive_runs_its_examples_and_completes_its_commands() {
    let folder = Folder::new();
    let mut making = Command::new(in_project(".ci/archive"));
    let made = Ran::of(
        making
            .arg(folder.path("."))
            .arg(env!("CARGO_BIN_EXE_fieldroute-under-test")),
    );
    let shell = |script: &str| {
        let mut bash = Command::new("bash");
        Ran::of(
            bash.args(["-ec", script, made.quiet().trim()])
                .current_dir(folder.path(".")),
        )
    };
    shell("tar -xzf \"$0\" --strip-components 1").quiet();
    assert_says(
        &text_of(folder.path("THIRD-PARTY.txt")),
        &["==== rapier3d", "Bitstream"],
    );

    let ran = shell("./fieldroute run scenes/load-profile.json --seconds 1 --format json --strict");
    assert_eq!(json(ran.quiet())["time"], 1.0);
    let completed = shell(
        "source completions/fieldroute.bash
        COMP_WORDS=(fieldroute physicalize --join) COMP_CWORD=2
        _fieldroute fieldroute --join physicalize
        echo ${COMPREPLY[@]}",
    );
    assert_eq!(completed.quiet(), "--joints --joint\n");
}

#[test]
fn the_program_writes_out_every_example_and_leaves_the_users_changes() {
    let folder = Folder::new().with("mine/car.json", "my car");
    assert_says(
        folder.run("examples").quiet(),
        &["ramps.json", "Balls on two ramps"],
    );
    let ran = folder.run("examples mine");
    assert_says(ran.warnings(), &["car.json differs"]);
    assert_eq!(text_of(folder.path("mine/car.json")), "my car");

    let mut comparing = Command::new("diff");
    comparing.args(["-rq", "-x", "src", "-x", "Cargo.toml", "-x", "car.json"]);
    Ran::of(comparing.arg(in_project("scenes")).arg(folder.path("mine"))).quiet();
    folder
        .run("examples mine/car.json")
        .failed(1, &["mine/car.json is a file, not a folder"]);
}
