//! Files as releases saved them. Those in `tests/formats` are never edited: a release that adds
//! something adds a file.

use std::collections::HashSet;

use fieldroute::{Access, Authored, Document, Toolkit};

use crate::program::{Folder, assert_near, in_project, json, numbers, open_sound, text_of};

const EVERYTHING: &str = "tests/formats/1/everything.json";

fn all() -> Vec<Document> {
    let versions = in_project("tests/formats")
        .read_dir()
        .expect("a folder")
        .flatten();
    let files = versions.flat_map(|it| it.path().read_dir().expect("a version's folder").flatten());
    files.map(|it| open_sound(it.path())).collect()
}

#[test]
fn between_them_they_give_every_field_of_every_type_and_each_is_understood() {
    let (documents, toolkit) = (all(), Toolkit::default());
    let mut given = HashSet::new();
    for (_, scope) in documents.iter().flat_map(Document::scopes) {
        for (name, node) in scope
            .nodes
            .iter()
            .filter(|(name, _)| !name.starts_with("Foreign"))
        {
            for (field, value) in &node.fields {
                assert!(
                    !matches!(value, Authored::Kept(_)),
                    "{name}.{field} is not understood"
                );
                given.insert(format!("{}.{field}", node.type_name));
            }
        }
    }
    let mut lacking = Vec::new();
    for node_type in toolkit.registry().types() {
        let is_saved = |it: Access| ![Access::InputOnly, Access::OutputOnly].contains(&it);
        let fields = node_type.fields.iter().filter(|it| is_saved(it.access));
        lacking.extend(fields.map(|it| format!("{}.{}", node_type.name, it.name)));
    }
    lacking.retain(|it| !given.contains(it));
    assert_eq!(lacking, [""; 0]);
}

#[test]
fn version_1_is_saved_back_whole_directly_and_through_x3d() {
    let text = text_of(in_project(EVERYTHING));
    let folder = Folder::new().with("in.json", &text);
    for line in ["in.json a.json", "in.json b.x3d", "b.x3d b.json"] {
        folder.run(&format!("convert {line}")).passed();
    }
    for name in ["a.json", "b.json"] {
        assert!(text_of(folder.path(name)) == text, "{name} differs");
    }
}

#[test]
fn version_1_still_means_what_it_did() {
    let folder = Folder::new().with("in.json", text_of(in_project(EVERYTHING)));
    let expected: [(&str, &[f64], f64); 9] = [
        // Free fall, within the error of a step.
        ("Marble/Body.position", &[0.0, -4.9, 0.0], 0.03),
        ("Marble/Round.radius", &[0.3], 1e-6),
        ("Keyed.value_changed", &[2.5], 1e-5),
        ("Doubler.twice", &[5.0], 1e-5),
        ("Taken.value", &[7.0], 0.0),
        ("Silent.value", &[1.0], 0.0),
        ("Muted.value", &[2.0], 0.0),
        ("Rows.value", &[4.0], 0.0),
        ("Outside.size", &[6.0], 0.0),
    ];
    let watches = expected
        .map(|(field, ..)| format!("--watch {field}"))
        .join(" ");
    let row = json(
        folder
            .run(&format!("run in.json --seconds 1 --format json {watches}"))
            .passed(),
    );
    for (field, value, tolerance) in expected {
        assert_near(&numbers(&row[field]), value, tolerance);
    }
}
