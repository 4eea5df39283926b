//! The manual says what the program does.

use fieldroute_formats::x3d::DEPARTURES;

use crate::program::{Folder, assert_says, in_project, text_of};

/// The contents of a page's code blocks in one language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = text_of(in_project(page));
    let blocks = text.split("```").skip(1).step_by(2);
    let wanted = blocks.filter_map(|it| it.strip_prefix(language)?.strip_prefix('\n'));
    let found: Vec<String> = wanted.map(String::from).collect();
    assert!(!found.is_empty(), "{page} has no {language} block");
    found
}

#[test]
fn the_node_reference_is_current() {
    assert!(
        Folder::new().run("nodes --markdown").quiet() == text_of(in_project("docs/nodes.md")),
        "run `cargo run -- nodes --markdown > docs/nodes.md`"
    );
}

#[test]
fn the_table_of_x3d_support_is_current() {
    assert!(
        Folder::new().run("nodes --x3d").quiet() == text_of(in_project("docs/x3d-support.md")),
        "run `cargo run -- nodes --x3d > docs/x3d-support.md`"
    );
}

#[test]
fn the_x3d_page_lists_every_departure() {
    let page = text_of(in_project("docs/x3d.md"));
    for departure in DEPARTURES {
        assert_says(
            &page,
            &[&format!("| `{}.{}` |", departure.node, departure.field)],
        );
    }
}

#[test]
fn the_scenes_in_the_manual_are_sound() {
    let pages = [
        "docs/file-format.md",
        "docs/data.md",
        "docs/haptics.md",
        "docs/timeline.md",
    ];
    for scene in pages.iter().flat_map(|it| blocks(it, "json")) {
        let trials = blocks("docs/data.md", "csv").concat();
        let folder = Folder::new()
            .with("scene.json", &scene)
            .with("trials.csv", trials);
        folder.run("check --strict scene.json").quiet();
        folder.run("convert scene.json saved.json").quiet();
        assert_eq!(text_of(folder.path("saved.json")), scene);
    }
}

#[test]
fn the_commands_in_the_manual_work() {
    let folder = Folder::new();
    let scenes = in_project("scenes").display().to_string();
    for page in [
        "baking",
        "cad",
        "command-line",
        "mechanisms",
        "data",
        "engines",
        "file-format",
        "haptics",
        "models",
        "thesis-dialect",
        "timeline",
        "x3d",
    ] {
        let lines = blocks(&format!("docs/{page}.md"), "sh")
            .concat()
            .replace("\\\n", "");
        for line in lines
            .lines()
            .filter_map(|it| it.strip_prefix("fieldroute "))
        {
            let words = line.split(' ').take_while(|it| *it != ">").map(|word| {
                let parts = word.split_once("scenes/");
                parts.map_or(word.into(), |(before, name)| {
                    format!("'{before}{scenes}/{name}'")
                })
            });
            folder.run(&words.collect::<Vec<_>>().join(" ")).passed();
        }
    }
}
