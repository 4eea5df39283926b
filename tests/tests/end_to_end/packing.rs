//! Scenes that name other files, saved elsewhere with them or without.

use base64::Engine;
use serde_json::{Value as Json, json};

use crate::data::{MASSES, scene, second_mass};
use crate::program::{Folder, assert_says, in_project, json, text_of};

/// A PNG of one grey pixel.
fn picture(grey: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 1, 1)
        .write_header()
        .expect("a header");
    writer.write_image_data(&[grey]).expect("a pixel");
    writer.finish().expect("an end");
    bytes
}

/// The contents of each `data:` URL in a text, without those within them.
fn embedded(text: &str) -> Vec<Vec<u8>> {
    let urls = text.split("\"data:").skip(1);
    let contents = |rest: &str| {
        let url = rest.split(['"', '\\', '#']).next().expect("an end");
        match url.split_once(',').expect("a comma") {
            (header, body) if header.ends_with(";base64") => {
                (base64::engine::general_purpose::STANDARD.decode(body)).expect("base64")
            }
            (_, body) => percent_encoding::percent_decode_str(body).collect(),
        }
    };
    urls.map(contents).collect()
}

#[track_caller]
fn only_text(text: &str) -> String {
    let [only] = <[_; 1]>::try_from(embedded(text)).expect("one URL");
    String::from_utf8(only).expect("text")
}

/// The packed scene's text, and the warnings about packing.
fn packed(folder: &Folder, scene: &str) -> (String, Vec<String>) {
    let plain = folder.run(&format!("convert {scene} out.json"));
    let ran = folder.run(&format!("convert {scene} out.json --pack"));
    ran.passed();
    let added = ran.err.lines().filter(|it| !plain.err.contains(it));
    (
        text_of(folder.path("out.json")),
        added.map(String::from).collect(),
    )
}

fn x3d(nodes: &str) -> String {
    format!("<X3D><Scene>{nodes}</Scene></X3D>")
}

#[test]
fn a_packed_scene_runs_alone_to_the_same_numbers() {
    // Not the table that the example carries a copy of.
    let text = "\u{feff}time\tspeed\r\n0\t0\r\n1\t0,75\r\n3\t-1\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for table in [&utf16[..], text.as_bytes()] {
        let example = text_of(in_project("scenes/load-profile.json"));
        let home = (Folder::new().with("a/scene.json", example)).with("a/load-profile.csv", table);
        let options = "--seconds 3 --every 0.25 --format csv";
        let before = home.run(&format!("run a/scene.json {options}"));
        let (text, warnings) = packed(&home, "a/scene.json");
        drop(home);

        assert_eq!((embedded(&text), warnings), (vec![table.to_vec()], vec![]));
        let away = Folder::new().with("alone.json", &text);
        let after = away.run(&format!("run alone.json {options}"));
        assert_eq!(after.quiet(), before.quiet());
        assert_eq!(packed(&away, "alone.json").0, text);
    }
}

#[test]
fn kept_nodes_have_their_first_readable_files_embedded() {
    let scene = x3d(
        r#"<Background frontUrl='"gone.png" "urn:x:y" "a.png" "b.png"'/>
        <ImageTexture url="b.png"/>
        <Anchor url='"a.png"'/>
        <Script url='"ecmascript: let a;"'/>
        <ProtoDeclare name='P'><ProtoBody><ImageTexture url='"c.png"'/></ProtoBody></ProtoDeclare>
        <Gizmo skinUrl='"a.png"'/>"#,
    );
    let folder = (Folder::new().with("scene.x3d", scene))
        .with("a.png", picture(0))
        .with("b.png", picture(1))
        .with("c.png", picture(2));
    let (text, warnings) = packed(&folder, "scene.x3d");
    assert_eq!(embedded(&text), [2, 0, 1, 0].map(picture));
    assert_eq!(warnings, [""; 0]);
    assert_says(&text, &["data:image/png;base64,", "a.png", "let a;"]);
}

#[test]
fn inlined_scenes_bring_their_own_files_from_their_own_folders() {
    let inner = json!({ "fieldroute": 1, "nodes": {
        "Skin": { "type": "ImageTexture", "fields": { "url": ["../../skin.png"] } }
    } });
    let middle = b"<?xml version='1.0' encoding='ISO-8859-1'?>\
        <X3D><Scene><Inline url = \"deep/inner.json\" description='\xe9'/></Scene></X3D>";
    let folder = Folder::new()
        .with("scene.x3d", x3d("<Inline url='parts/middle.x3d#Top'/>"))
        .with("parts/middle.x3d", middle)
        .with("parts/deep/inner.json", inner.to_string())
        .with("skin.png", picture(3));
    let (text, warnings) = packed(&folder, "scene.x3d");
    assert_eq!(warnings, [""; 0]);
    assert_says(&text, &["#Top"]);
    let middle = only_text(&text);
    assert_says(&middle, &["UTF-8", "description='é'"]);
    let inner = only_text(&middle);
    assert_eq!(embedded(&inner), [picture(3)]);
    let away = Folder::new().with("m.x3d", middle).with("i.json", inner);
    away.run("check m.x3d i.json").passed();
}

#[test]
fn a_long_chain_of_inlines_is_embedded_to_its_end() {
    let mut folder = Folder::new().with("60.x3d", x3d("<Box/>"));
    for link in 0..60 {
        let inline = format!("<Inline url='{}.x3d'/>", link + 1);
        folder = folder.with(&format!("{link}.x3d"), x3d(&inline));
    }
    let innermost = (0..60).fold(packed(&folder, "0.x3d").0, |text, _| only_text(&text));
    assert_eq!(innermost, x3d("<Box/>"));
}

#[test]
fn what_stays_outside_is_named() {
    let scene = x3d(
        "<Inline DEF='Loop' url='a.x3d'/><Inline DEF='Old' url='old.wrl'/>
        <ImageTexture DEF='Far' url='urn:example:far.png'/>",
    );
    let folder = (Folder::new().with("scene.x3d", scene))
        .with(
            "a.x3d",
            x3d("<Inline url='./a.x3d'/><AudioClip url='gone.wav'/>"),
        )
        .with("old.wrl", "#VRML V1.0 ascii");
    let (text, warnings) = packed(&folder, "scene.x3d");
    assert_eq!(warnings.len(), 4, "{warnings:#?}");
    assert_says(&warnings[0], &["Loop.url: in `a.x3d`", "inlines itself"]);
    assert_says(&warnings[1], &["Loop.url", "`gone.wav` does not exist"]);
    assert_says(&warnings[2], &["Old.url: not embedded", "VRML 1.0"]);
    assert_says(&warnings[3], &["Far.url: not embedded", "not a local file"]);
    assert_says(&text, &["urn:example:far.png"]);
    assert_eq!(embedded(&text).len(), 1);
}

#[test]
fn a_file_that_is_not_what_the_scene_takes_it_for_stays_outside() {
    let private = [
        (
            "key.png",
            "-----BEGIN KEY-----\nhunter2\n-----END KEY-----\n",
        ),
        ("settings", "USER=me\nPASSWORD=hunter2\n"),
        (
            "settings.xml",
            "<settings><server password='hunter2'/></settings>",
        ),
        (
            "group.xml",
            "<settings><Group/><password>hunter2</password></settings>",
        ),
        ("profile", "PROFILE = prod\nTOKEN = hunter2\n"),
        ("cookies.txt", "site\texpiry\tvalue\nexample\t17\thunter2\n"),
        ("token.json", r#"{ "token": "hunter2" }"#),
    ];
    for (name, contents) in private {
        let users = [
            "ImageTexture",
            "Inline",
            "Script",
            "Table",
            "AudioClip",
            "Gizmo",
        ];
        let mut nodes = users.map(|it| format!("<{it} url='\"{name}\"'/>")).concat();
        nodes += &format!("<ExternProtoDeclare name='P' url='\"{name}\"'/>");
        let folder = Folder::new()
            .with("scene.x3d", x3d(&nodes))
            .with(name, contents);
        let (text, warnings) = packed(&folder, "scene.x3d");
        assert!(embedded(&text).is_empty(), "{text}");
        let refusals = warnings.iter().filter(|it| it.contains("not embedded"));
        assert_eq!(refusals.count(), users.len() + 1, "{warnings:#?}");
    }
}

#[test]
fn a_model_does_not_bring_a_private_file_as_its_buffer() {
    let model = json!({ "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }], "scenes": [{ "nodes": [0] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "private.txt", "byteLength": 36 }]
    });
    let folder = (Folder::new().with("scene.x3d", x3d("<Inline url='a.gltf'/>")))
        .with("a.gltf", model.to_string())
        .with("private.txt", "hunter2 ".repeat(5));
    let (text, warnings) = packed(&folder, "scene.x3d");
    assert!(embedded(&text).is_empty(), "{text}");
    assert_says(
        &warnings.concat(),
        &["not embedded", "`private.txt` is not named `.bin`"],
    );
}

#[test]
fn a_script_and_a_table_of_any_name_are_embedded() {
    let scene = x3d(r#"<Script url='"a.js"'/><Table url='"b.dat"' column='mass'/>"#);
    let folder = (Folder::new().with("scene.x3d", scene))
        .with("a.js", "let a;")
        .with("b.dat", "mass\n1");
    let (text, warnings) = packed(&folder, "scene.x3d");
    assert_eq!(
        (embedded(&text), warnings),
        (vec![b"let a;".to_vec(), b"mass\n1".to_vec()], vec![])
    );
}

#[test]
fn a_url_given_to_a_prototype_is_packed_and_rebased() {
    let scene = json!({ "fieldroute": 1,
        "prototypes": { "P": {
            "declares": { "file": { "type": "MFString", "default": ["one.csv"] } },
            "nodes": {
                "T": { "type": "Table", "fields": { "column": "mass" } },
                "U": { "type": "Table", "fields": { "column": "mass", "url": ["two.csv"] } }
            },
            "routes": [["self.file", "T.url"]]
        } },
        "nodes": { "A": { "type": "P" }, "B": { "type": "P", "fields": { "file": ["three.csv"] } } }
    });
    let folder = (Folder::new().with("in/scene.json", scene.to_string()))
        .with("in/one.csv", "mass\n1")
        .with("in/two.csv", "mass\n2")
        .with("in/three.csv", "mass\n3");
    folder.run("convert in/scene.json moved.json").quiet();
    let away = Folder::new().with("moved.json", packed(&folder, "in/scene.json").0);
    for place in [folder, away] {
        let watches = "--watch A/T.value --watch A/U.value --watch B/T.value";
        let ran = place.run(&format!(
            "run moved.json --seconds 0 --format csv {watches}"
        ));
        assert!(ran.quiet().trim_end().ends_with(",1,2,3"), "{ran:?}");
    }
}

#[test]
fn converting_into_another_folder_keeps_urls_on_their_files() {
    let folder = Folder::new()
        .with("50% #1/scene.json", scene("data/masses.csv"))
        .with("50% #1/data/masses.csv", MASSES)
        .with("out/deep/keep", "");
    let mut from = "'50% #1/scene.json'";
    for (to, url) in [
        ("out/deep/a.json", "../../50%25 %231/data/masses.csv"),
        ("b.json", "50%25 %231/data/masses.csv"),
        ("'50% #1/data/c.json'", "masses.csv"),
        ("'50% #1/d.json'", "data/masses.csv"),
    ] {
        folder.run(&format!("convert {from} {to}")).quiet();
        let saved = json(&text_of(folder.path(to.trim_matches('\''))));
        assert_eq!(saved["nodes"]["T"]["fields"]["url"], json!([url]));
        assert_eq!(second_mass(&folder, to), 7.0);
        from = to;
    }
}

#[test]
fn only_relative_urls_are_rebased() {
    let fixed = r##""#View" "/abs/a.x3d" "urn:a:b" "data:,a" """##;
    let scene = x3d(&format!("<Anchor DEF='A' url='\"b.x3d#Top\" {fixed}'/>"));
    let folder = Folder::new().with("in/scene.x3d", scene);
    folder.run("convert in/scene.x3d out.json").passed();
    let saved: Json = json(&text_of(folder.path("out.json")));
    let expected = json!([
        "in/b.x3d#Top",
        "#View",
        "/abs/a.x3d",
        "urn:a:b",
        "data:,a",
        ""
    ]);
    assert_eq!(saved["nodes"]["A"]["fields"]["url"], expected);
}
