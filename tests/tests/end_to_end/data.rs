//! Tables in files beside their scenes.

use fieldroute::nodes::Table;
use fieldroute::{Simulation, Toolkit};
use serde_json::json;

use crate::program::{Folder, assert_near, assert_says, numbers, rows};

pub const MASSES: &str = "mass;at x;at y;at z\r\n0,5;1;2;3\r\n7;4;5;6\r\n";

pub fn scene(url: &str) -> String {
    let fields = json!({ "url": [url], "column": "mass" });
    json!({ "fieldroute": 1, "nodes": { "T": { "type": "Table", "fields": fields } } }).to_string()
}

/// The second row's mass.
#[track_caller]
pub fn second_mass(folder: &Folder, scene: &str) -> f64 {
    let line = format!("run {scene} --seconds 1 --set T.next=true@1 --watch T.value --format json");
    numbers(&rows(folder.run(&line).quiet())[0]["T.value"])[0]
}

#[test]
fn every_command_finds_a_table_from_the_scenes_folder() {
    let folder = Folder::new()
        .with("study/scene.json", scene("data/masses.csv"))
        .with("study/data/masses.csv", MASSES);
    assert_eq!(second_mass(&folder, "study/scene.json"), 7.0);
    folder.run("check --strict study/scene.json").quiet();
    folder.run("info study/scene.json").quiet();
    (folder.run("render study/scene.json -o out.png --size 8x8")).exported();
}

#[test]
fn a_file_may_be_named_as_a_path_or_as_a_url() {
    let mut folder = Folder::new().with("my data/run #1 50%.csv", MASSES);
    let absolute = folder.path("my data/run #1 50%.csv").display().to_string();
    for url in [
        "my data/run #1 50%.csv",
        "./my%20data/run%20%231%2050%25.csv",
        "my data\\run #1 50%.csv",
        &absolute,
        &format!("file://{absolute}"),
        "data:text/csv;base64,bWFzcwoxCjc=",
    ] {
        folder = folder.with("scene.json", scene(url));
        assert_eq!(second_mass(&folder, "scene.json"), 7.0, "{url}");
    }
}

#[test]
fn what_cannot_be_read_is_a_warning_with_its_place() {
    let mut folder = Folder::new().with("masses.csv", MASSES).with("sub/a", "");
    let huge = std::fs::File::create(folder.path("huge.csv")).unwrap();
    huge.set_len((64 << 20) + 1).unwrap();
    for (url, cause) in [
        ("mases.csv", "does not exist; did you mean `masses.csv`?"),
        ("Masses.CSV", "does not exist, so `masses.csv` is read"),
        ("sub", "not a plain file"),
        ("huge.csv", "larger than 64 MiB"),
        ("data:text/csv;base64,*", "not valid base64"),
        ("urn:example:masses", "not a local file"),
        ("", "names no CSV file"),
    ] {
        folder = folder.with("scene.json", scene(url));
        for line in ["check scene.json", "run scene.json --seconds 0"] {
            let ran = folder.run(line);
            ran.passed();
            assert_says(&ran.err, &["scene.json:1:", "warning: T.url: ", cause]);
        }
        assert_eq!(folder.run("check --strict scene.json").code, Some(1));
    }
}

#[test]
fn declared_outputs_send_the_columns_of_their_names() {
    let folder = Folder::new().with("masses.csv", MASSES).with(
        "scene.x3d",
        "<X3D><Scene><Table DEF='T' url='masses.csv' index='1'>
            <field name='mass' type='SFTime' accessType='outputOnly'/>
            <field name='at' type='SFVec3f' accessType='outputOnly'/>
            <field name='mast' type='SFFloat' accessType='outputOnly'/>
            <field name='at x' type='SFFloat' accessType='inputOutput'/>
        </Table></Scene></X3D>",
    );
    let ran = folder.run("run scene.x3d --seconds 0 --watch T.mass --watch T.at --format json");
    let row = &rows(ran.passed())[0];
    assert_near(&numbers(&row["T.mass"]), &[7.0], 0.0);
    assert_near(&numbers(&row["T.at"]), &[4.0, 5.0, 6.0], 0.0);
    assert_says(
        &ran.err,
        &["T.mast: ", "did you mean `mass`?", "T.at x: ", "outputOnly"],
    );
}

#[test]
fn a_library_user_is_told_to_give_the_folder() {
    let folder = Folder::new()
        .with("scene.json", scene("masses.csv"))
        .with("masses.csv", MASSES);
    let (path, toolkit) = (folder.path("scene.json"), Toolkit::default());
    let document = fieldroute::open(&path, &toolkit).unwrap().document;
    let lost = Simulation::new(document.clone(), &toolkit);
    assert_says(&lost.warnings()[0].message, &["`Toolkit::beside`"]);

    let mut found = Simulation::new(document, &toolkit.beside(&path));
    assert_eq!(found.get("T", Table::value), Ok(0.5));
    std::fs::write(folder.path("masses.csv"), "mass\n9").unwrap();
    found.reset();
    assert_eq!(found.get("T", Table::value), Ok(9.0));
    assert_eq!(found.warnings(), []);
}
