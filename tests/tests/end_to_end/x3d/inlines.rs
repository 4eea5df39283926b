//! Inline, IMPORT, EXPORT and LoadSensor.

use super::{Scene, assert_survives_json, h3d, iso, read, route, vrml};
use crate::program::{Folder, assert_near, assert_says, json};

const TILE: &str = "<Transform DEF='Slide'><Shape DEF='Tile'><Box/><Appearance><Material DEF='Paint'/></Appearance></Shape></Transform>
    <EXPORT localDEF='Slide' AS='Handle'/>";

fn beside_tile(main: &str) -> Folder {
    Folder::new()
        .with("main.x3d", iso(main))
        .with("tile.x3d", iso(TILE))
}

#[test]
fn each_inline_is_a_scene_of_its_own_that_imports_reach() {
    let folder = beside_tile(&format!(
        "<Inline DEF='A' url='\"tile.x3d\"'/>
         <Transform translation='0 10 0'><Inline DEF='B' url='\"./tile.x3d\"'/></Transform>
         <IMPORT inlineDEF='A' importedDEF='Handle' AS='Low'/><IMPORT inlineDEF='B' importedDEF='Handle'/>
         <Transform DEF='In'/><Transform DEF='Out'/>{}{}{}",
        route("In.translation", "Low.set_translation"),
        route("Low.translation_changed", "Handle.center"),
        route("Handle.center", "Out.translation"),
    ));
    let mut scene = Scene::within(&folder).warns(&[]);
    scene.send("In.translation", "5 0 0");
    assert_eq!(scene.bounds(), [-1.0, -1.0, -1.0, 6.0, 11.0, 1.0]);
    for field in ["Out.translation", "Low.translation", "A/Slide.translation"] {
        assert_eq!(scene.text(field), "5 0 0");
    }
}

#[test]
fn an_imported_name_can_be_used_even_within_a_prototypes_instance() {
    let folder = beside_tile("").with("main.x3d", r#"#X3D V4.0 utf8
        PROTO Raised [ inputOutput MFNode parts [] ] { Transform { translation 0 7 0 children IS parts } }
        DEF Part Inline { url "tile.x3d" visible FALSE }
        IMPORT Part.Tile AS Borrowed  IMPORT Part.Paint
        Raised { parts USE Borrowed }
        Shape { geometry Box {} appearance Appearance { material USE Paint } }"#);
    let mut scene = Scene::within(&folder).warns(&[]);
    assert_eq!((scene.triangles(), scene.bounds()[4]), (24, 8.0));
    let before = format!("{:?}", scene.simulation.draw_list().items[1].material);
    scene.send("Paint.diffuseColor", "1 0 0");
    assert_ne!(
        format!("{:?}", scene.simulation.draw_list().items[1].material),
        before
    );
}

#[test]
fn a_file_may_export_what_it_imports() {
    let folder = beside_tile(&format!(
        "<Inline DEF='M' url='\"sub/middle.x3d\"'/><IMPORT inlineDEF='M' importedDEF='Far'/><Transform DEF='In'/>{}",
        route("In.scale", "Far.scale")
    ))
    .with("sub/middle.x3d", iso("<Inline DEF='T' url='\"../tile.x3d\"'/>
        <IMPORT inlineDEF='T' importedDEF='Handle'/><EXPORT localDEF='Handle' AS='Far'/>"));
    let mut scene = Scene::within(&folder).warns(&[]);
    assert_eq!(scene.send("In.scale", "3 3 3").bounds()[3], 3.0);
}

#[test]
fn a_missing_file_is_a_warning_whatever_its_name() {
    let folder = Folder::new().with("a.x3d", iso("<Inline url='a--max-b.x3d'/>"));
    let ran = folder.run("check a.x3d");
    ran.passed();
    assert_says(&ran.err, &["warning", "`a--max-b.x3d` does not exist"]);
}

#[test]
fn a_file_may_export_what_an_open_inline_offers() {
    let loaded = read(h3d(
        "<Inline importMode='AUTO' url='\"tile.x3d\"'/><EXPORT localDEF='Slide' AS='Far'/>",
    ))
    .expect("an import");
    assert_eq!(&*loaded.document.scene.nodes["Slide"].type_name, "Import");
    assert_survives_json(&loaded);
}

#[test]
fn an_export_that_is_left_out_takes_its_uses_with_it() {
    let loaded = read(h3d("<EXPORT id='Gone'/><Group USE='Gone'/>
        <RigidBodyCollection DEF='World'>
            <RigidBody DEF='Stone'/><RigidBody USE='Gone' containerField='bodies'/>
        </RigidBodyCollection>"))
    .expect("an import");
    let scene = &loaded.document.scene;
    assert_eq!(scene.root.join(" "), "World");
    assert_eq!(
        scene.nodes["World"].fields["bodies"].nodes().join(" "),
        "Stone"
    );
    assert_survives_json(&loaded);
}

#[test]
fn a_body_falls_inside_an_inline() {
    let folder = Folder::new()
        .with("main.x3d", iso(&format!(
            "<Inline DEF='Part' url='\"stone.x3d\"'/><IMPORT inlineDEF='Part' importedDEF='Stone'/>
             <Transform DEF='Flag'/>{}",
            route("Stone.position", "Flag.translation")
        )))
        .with("stone.x3d", iso("<RigidBodyCollection><RigidBody DEF='Stone' position='0 10 0'>
            <CollidableShape><Shape><Sphere/></Shape></CollidableShape></RigidBody></RigidBodyCollection>"));
    let mut scene = Scene::within(&folder).warns(&[]);
    assert_near(
        &scene.at(1.0).numbers("Flag.translation"),
        &[0.0, 5.1, 0.0],
        0.049,
    );
    assert_eq!(scene.simulation.bodies(), ["Part/Stone"]);
}

#[test]
fn its_fields_take_effect_in_mid_run() {
    let folder = beside_tile(&format!(
        "<Inline DEF='Part' load='false' url='\"tile.x3d\"'/><IMPORT inlineDEF='Part' importedDEF='Handle'/>
         <Transform DEF='In'/>{}",
        route("In.translation", "Handle.translation")
    ))
    .with("two.x3d", vrml("DEF Handle Transform { children [ DEF S Shape { geometry Box {} } USE S ] }"));
    let mut scene = Scene::within(&folder).warns(&[]);
    assert_eq!(scene.at(0.1).triangles(), 0);
    assert_eq!(
        scene
            .send("Part.load", "true")
            .send("In.translation", "4 0 0")
            .bounds()[0],
        3.0
    );
    assert_eq!(scene.send("Part.url", "\"two.x3d\"").triangles(), 24);
    assert_eq!(scene.send("In.translation", "8 0 0").bounds()[0], 7.0);
    assert_eq!(scene.send("Part.visible", "false").triangles(), 0);
    scene
        .send("Part.visible", "true")
        .send("Part.load", "false");
    assert_eq!(scene.triangles(), 0);
    assert_eq!(scene.send("Part.load", "true").bounds()[0], -1.0);
    assert_eq!(scene.simulation.warnings(), []);
}

#[test]
fn a_url_given_through_a_prototype_starts_from_the_file_that_gives_it() {
    let folder = beside_tile("")
        .with("main.x3d", vrml(r#"EXTERNPROTO Show [ field MFString file ] "lib/show.wrl" Show { file "tile.x3d" } Show {}"#))
        .with("lib/show.wrl", vrml(r#"PROTO Show [ field MFString file "tile.x3d" ] { Inline { url IS file } }"#))
        .with("lib/tile.x3d", vrml("Shape { geometry Box { size 10 1 1 } }"));
    let mut scene = Scene::within(&folder).warns(&[]);
    assert_eq!(scene.bounds(), [-5.0, -1.0, -1.0, 5.0, 1.0, 1.0]);
}

#[test]
fn whatever_is_missing_or_wrong_costs_only_itself_and_is_named() {
    let folder = beside_tile(&format!(
        r#"<Inline DEF='Gone' url='"gone.x3d"'/><Inline DEF='Bad' url='"bad.x3d"'/>
           <Inline DEF='Far' url='"https://example.org/a.x3d" "Tile.X3D"'/><Inline DEF='Odd' url='"odd.x3d"'/>
           <IMPORT inlineDEF='Far' importedDEF='Handel' AS='Slip'/><IMPORT inlineDEF='Far' importedDEF='Handle'/>
           <Transform DEF='In'/>{}"#,
        route("In.translation", "Handle.translaton")
    ))
    .with("bad.x3d", "#VRML V1.0 ascii\nSeparator {}")
    .with("odd.x3d", iso("<Shape><Box/></Shape>\n<Sound/>"));
    let mut scene = Scene::within(&folder).warns(&[
        &["Gone.url", "`gone.x3d` does not exist"],
        &["Bad.url", "VRML 1.0"],
        &["Far.url", "nothing is fetched"],
        &["Far.url", "tile.x3d"],
        &["Odd.url: in odd.x3d:3:1", "`Sound` is not supported"],
        &["Slip.name", "did you mean `Handle`?"],
        &["Handle", "carries nothing", "did you mean `translation`?"],
    ]);
    assert_eq!(scene.triangles(), 24);
    assert_eq!(
        json(folder.run("info main.x3d --json").passed())["unsupported"]["Sound"],
        1
    );
}

#[test]
fn h3ds_inline_offers_its_names_and_passes_on_its_dialect() {
    let part = format!(
        "<Transform DEF='Lead' translation='4 0 0'/>{TILE}{}",
        route("Lead.translation", "Slide.translation")
    );
    let folder = Folder::new().with("part.x3d", iso(&part)).with("main.x3d", h3d(&format!(
        "<Inline importMode='AUTO' url='\"part.x3d\"'/><Transform DEF='Copy' scale='1 3 1'><Geometry USE='Tile'/></Transform>{}",
        route("Lead.translation", "Copy.translation")
    )));
    let mut scene = Scene::within(&folder).warns(&[]);
    assert_eq!(scene.bounds(), [3.0, -3.0, -1.0, 5.0, 3.0, 1.0]);
}

#[test]
fn a_load_sensor_tells_whether_its_files_were_found() {
    let folder = beside_tile(&format!(
        "<Inline DEF='A' url='\"tile.x3d\"'/><Inline DEF='B' url='\"late.x3d\"'/>
         <LoadSensor DEF='Watch'><Inline USE='A' containerField='watchList'/><Inline USE='B'/></LoadSensor>
         <TimeSensor DEF='Clock'/><Counter DEF='Reports'/>{}{}",
        route("Watch.loadTime", "Clock.startTime"),
        route("Watch.isActive", "Reports.set_boolean")
    ));
    let mut scene = Scene::within(&folder).warns(&[&["`late.x3d` does not exist"]]);
    let state = |scene: &mut Scene| {
        [
            "Watch.isLoaded",
            "Watch.progress",
            "Clock.isActive",
            "Reports.count",
        ]
        .map(|it| scene.text(it))
    };
    assert_eq!(state(scene.at(0.5)), ["false", "0.5", "false", "1"]);
    assert_eq!(
        state(scene.send("B.url", "\"tile.x3d\"").at(1.0)),
        ["true", "1", "true", "2"]
    );
    scene.send("Watch.enabled", "false").send("B.load", "false");
    assert_eq!(state(&mut scene), ["true", "1", "true", "2"]);
    assert_eq!(scene.triangles(), 12);
}

#[test]
fn a_packed_scene_holds_its_inlines_and_external_prototypes() {
    let folder = beside_tile("")
        .with("main.x3d", vrml(r#"EXTERNPROTO Two [] "lib/two.wrl#Two"  Two {}  Inline { url "tile.x3d" }"#))
        .with("lib/two.wrl", vrml(r#"PROTO One [] { Group {} } PROTO Two [] { Transform { scale 2 2 2 children Inline { url "../tile.x3d" } } }"#));
    let expected = json(folder.run("info main.x3d --json").quiet());
    assert_eq!(expected["triangles"], 24);
    for packed in ["packed.json", "packed.x3d"] {
        folder
            .run(&format!("convert main.x3d {packed} --pack"))
            .quiet();
        let away = Folder::new().with(packed, std::fs::read(folder.path(packed)).expect("a file"));
        let found = json(away.run(&format!("info {packed} --json")).quiet());
        assert_eq!(
            [&found["bounds"], &found["triangles"]],
            [&expected["bounds"], &expected["triangles"]]
        );
    }
    assert_says(folder.run("check main.x3d --strict").quiet(), &["ok"]);
}

#[test]
fn a_file_given_to_an_external_prototype_is_rebased_and_packed() {
    let folder = Folder::new()
        .with("in/tile.x3d", iso(TILE))
        .with("in/lib.wrl", vrml("PROTO Show [ field MFString file [] field MFString words [] ] { Inline { url IS file } }"))
        .with("in/main.wrl", vrml(r#"EXTERNPROTO Show [ field MFString file field MFString words ] "lib.wrl"
            Show { file "tile.x3d" words "plain" }"#));
    for options in ["", "--pack"] {
        folder
            .run(&format!("convert in/main.wrl out.json {options}"))
            .quiet();
        let text = std::fs::read_to_string(folder.path("out.json")).expect("a file");
        assert_eq!(
            (text.contains(r#"["plain"]"#), text.contains("tile.x3d")),
            (true, options.is_empty())
        );
        assert_eq!(
            json(folder.run("info out.json --json").quiet())["triangles"],
            12
        );
    }
}

#[test]
fn a_page_reaches_into_an_inline_by_its_name_space() {
    let folder = beside_tile("").with("main.x3d", "<html><body><x3d><scene>
        <inline namespacename='P' url='\"tile.x3d\"'></inline><transform def='In'></transform>
        <route fromnode='In' fromfield='scale' tonode='P__Slide' tofield='scale'></route></scene></x3d></body></html>");
    assert_eq!(
        Scene::within(&folder)
            .warns(&[])
            .send("In.scale", "3 3 3")
            .bounds()[3],
        3.0
    );
}
