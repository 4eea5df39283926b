//! What a user gets who has no checkout.

use std::process::Command;

use crate::program::{Folder, Ran, in_project, json};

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
