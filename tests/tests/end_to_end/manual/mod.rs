//! The manual says what the program does.

mod commands;

use fieldroute_formats::x3d::DEPARTURES;

use crate::program::{Folder, assert_says, in_project, text_of};

/// The contents of a page's code blocks in one language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = text_of(in_project(page));
    let blocks = text.split("```").skip(1).step_by(2);
    let wanted = blocks.filter_map(|it| it.strip_prefix(language)?.strip_prefix('\n'));
    wanted.map(String::from).collect()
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
        "docs/concepts.md",
        "docs/data.md",
        "docs/haptics.md",
        "docs/timeline.md",
    ];
    let scenes = pages.map(|it| blocks(it, "json"));
    assert!(scenes.iter().all(|it| !it.is_empty()));
    for scene in scenes.concat() {
        let trials = blocks("docs/data.md", "csv").concat();
        let folder = Folder::new()
            .with("scene.json", &scene)
            .with("trials.csv", trials);
        folder.run("check --strict scene.json").quiet();
        folder.run("convert scene.json saved.json").quiet();
        assert_eq!(text_of(folder.path("saved.json")), scene);
    }
}

/// The README, and every page of the manual.
fn pages() -> Vec<String> {
    let files = in_project("docs").read_dir().expect("a manual").flatten();
    let names = files.map(|it| format!("docs/{}", it.file_name().display()));
    let mut pages: Vec<_> = names.filter(|it| it.ends_with(".md")).collect();
    pages.sort();
    pages.push("README.md".into());
    pages
}

#[test]
fn every_link_leads_to_its_file_and_heading() {
    let anchor = |heading: &str| -> String {
        let words = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        words.replace(|it: char| !(it.is_alphanumeric() || "-_".contains(it)), "")
    };
    let mut broken = Vec::new();
    for page in pages() {
        let (path, text) = (in_project(&page), text_of(in_project(&page)));
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|it| it.split(')').next());
        for link in links.filter(|it| !it.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => path.clone(),
                _ => path.with_file_name(file),
            };
            let is_it = |line: &str| line.starts_with('#') && anchor(line) == heading;
            if !(target.exists() && (heading.is_empty() || text_of(target).lines().any(is_it))) {
                broken.push(format!("{page}: {link}"));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
