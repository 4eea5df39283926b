//! `physicalize`: parts, masses, colliders, and what is kept.

use std::f64::consts::PI;

use fieldroute::nodes::RigidBody;
use fieldroute_geometry::solid::Surface;
use serde_json::{Value as Json, json};

use super::assemblies::{Assembly, four_bar};
use super::workshop::*;
use super::{made, named, obj, place, scene, started};
use crate::program::{Folder, assert_near, assert_says, engines, json, numbers};

fn of_x3d(text: &str, options: &str) -> (Folder, Json) {
    let folder = Folder::new().with("model.x3d", format!("<X3D><Scene>{text}</Scene></X3D>"));
    let report = json(
        folder
            .run(&format!(
                "physicalize model.x3d scene.json --json {options}"
            ))
            .passed(),
    );
    (folder, report)
}

fn column(report: &Json, key: &str) -> Json {
    report["parts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it[key].clone())
        .collect()
}

#[track_caller]
fn assert_drawn_alike(folder: &Folder, files: [&str; 2]) {
    let [before, after] = files.map(|it| json(folder.run(&format!("info {it} --json")).quiet()));
    assert_eq!(before["triangles"], after["triangles"]);
    for end in ["min", "max"] {
        assert_near(
            &numbers(&after["bounds"][end]),
            &numbers(&before["bounds"][end]),
            1e-5,
        );
    }
}

#[test]
fn parts_are_named_and_placed_through_prototypes_inlines_and_reuse() {
    let text = "<X3D><Scene>
        <ProtoDeclare name='Bolt'><ProtoInterface><field name='at' type='SFVec3f' accessType='inputOutput'/></ProtoInterface><ProtoBody>
          <Transform DEF='Shank'><IS><connect nodeField='translation' protoField='at'/></IS><Shape><Cylinder radius='0.1'/></Shape></Transform>
        </ProtoBody></ProtoDeclare>
        <Transform DEF='Machine' rotation='1 2 3 1' scale='1 2 -1' translation='3 0 0'>
          <Transform DEF='Left' rotation='0 0 1 0.5'><Group DEF='Cube'><Shape><Box/></Shape></Group></Transform>
          <Transform DEF='Right' translation='9 0 0'><Group USE='Cube'/></Transform>
          <Viewpoint DEF='Close' position='0 0 4'/>
        </Transform>
        <ProtoInstance name='Bolt' DEF='First'><fieldValue name='at' value='0 9 0'/></ProtoInstance>
        <ProtoInstance name='Bolt' DEF='Second'><fieldValue name='at' value='0 9 4'/></ProtoInstance>
        <CADPart name='End cap' translation='0 -9 0'><CADFace><Shape><Sphere/></Shape></CADFace></CADPart>
        <Transform translation='-9 0 0'><Inline DEF='Pump' url='\"parts/pump.x3d\"'/></Transform>
        <Shape DEF='Plate'><Box size='0.1 0.1 0.1'/></Shape>
        <Switch><Transform DEF='Spare'><Shape><Box/></Shape></Transform></Switch>
        </Scene></X3D>";
    let pump = "<X3D><Scene><Transform DEF='Case'><Shape><Appearance><ImageTexture url='\"dot.png\"'/></Appearance><Box/></Shape></Transform>
        <Transform DEF='Lid' translation='0 3 0'><Shape><Cone/></Shape></Transform></Scene></X3D>";
    let mut dot = Vec::new();
    png::Encoder::new(&mut dot, 1, 1)
        .write_header()
        .unwrap()
        .write_image_data(&[9])
        .unwrap();
    let folder = Folder::new()
        .with("in/model.x3d", text)
        .with("in/parts/pump.x3d", pump)
        .with("in/parts/dot.png", dot);
    let report = json(
        folder
            .run("physicalize in/model.x3d scene.json --json --fixed Machine")
            .quiet(),
    );
    assert_eq!(
        column(&report, "name"),
        json!([
            "Left", "Right", "First", "Second", "End_cap", "Case", "Lid", "Plate"
        ])
    );
    assert_eq!(column(&report, "body"), column(&report, "name"));
    assert_eq!(
        column(&report, "fixed"),
        json!([true, true, false, false, false, false, false, false])
    );
    assert_says(&report["notes"].to_string(), &["hidden", "Spare"]);
    assert_drawn_alike(&folder, ["in/model.x3d", "scene.json"]);
    let nodes = &scene(&folder)["nodes"];
    assert_eq!(
        (
            &nodes["Pump"]["fields"]["children"],
            &nodes["Close"]["type"]
        ),
        (&json!(["Case", "Lid"]), &json!("Viewpoint"))
    );
    folder.run("physicalize in/model.x3d scene.x3d").quiet();
    assert_drawn_alike(&folder, ["in/model.x3d", "scene.x3d"]);
}

#[test]
fn faces_that_are_exported_one_by_one_are_one_part() {
    let faces = ["0 2 1", "0 1 3", "1 2 3", "0 3 2"].map(|it| {
        format!("<Shape><IndexedFaceSet coordIndex='{it}'><Coordinate point='0 0 0, 1 0 0, 0 1 0, 0 0 1'/></IndexedFaceSet></Shape>")
    });
    let (_, report) = of_x3d(
        &format!(
            "<Shape/>{}<Group>{}</Group>",
            faces[..2].concat(),
            faces[2..].concat()
        ),
        "",
    );
    assert_eq!(
        (column(&report, "collider"), &report["warnings"]),
        (json!(["hull"]), &json!([]))
    );
    assert_near(&numbers(&column(&report, "mass")), &[1000.0 / 6.0], 1e-3);
}

#[test]
fn an_animated_part_keeps_its_animation_and_pushes() {
    let (folder, report) = of_x3d(
        "<Transform translation='0 100 0'><Transform DEF='Ram'><Shape><Box size='200 200 200'/></Shape></Transform></Transform>
        <Transform DEF='Crate' translation='400 100 0'><Shape><Box size='200 200 200'/></Shape></Transform>
        <Transform DEF='Table' translation='0 -50 0'><Shape><Box size='5000 100 5000'/></Shape></Transform>
        <TimeSensor DEF='Clock' cycleInterval='4' loop='true'/><PositionInterpolator DEF='Path' key='0 1' keyValue='0 0 0, 1000 0 0'/>
        <ROUTE fromNode='Clock' fromField='fraction_changed' toNode='Path' toField='set_fraction'/>
        <ROUTE fromNode='Path' fromField='value_changed' toNode='Ram' toField='translation'/>",
        "--units mm --fixed Table",
    );
    assert_eq!(
        (&report["warnings"], &report["joints"]),
        (&json!([]), &json!([]))
    );
    let mut simulation = started(&folder, "rapier");
    simulation.run_until(2.0);
    assert!((place(&mut simulation, "Crate").x - 700.0).abs() < 5.0);
}

#[test]
fn mass_is_from_metadata_or_else_from_material_and_volume() {
    let part = |name: &str, x: u8, inside: &str, material: &str| {
        format!(
            "<Transform DEF='{name}' translation='{x} 0 0'>{inside}<Shape><Appearance><Material {material}/></Appearance><Box size='0.1 0.2 0.5'/></Shape></Transform>"
        )
    };
    let text = [
        part(
            "A",
            0,
            "<MetadataFloat containerField='metadata' name='Mass' value='3'/>",
            "",
        ),
        part(
            "B",
            1,
            "<MetadataSet containerField='metadata'><MetadataString containerField='value' name='weight' value='\"250 g\"'/></MetadataSet>",
            "",
        ),
        part("C", 2, "<MetadataDouble name='density' value='500'/>", ""),
        part(
            "D",
            3,
            "<MetadataString containerField='metadata' name='material' value='\"Aluminum 6061\"'/>",
            "",
        ),
        part("E", 4, "", "DEF='Brushed_steel'"),
        part(
            "F",
            5,
            "<MetadataString containerField='metadata' name='mass' value='\"heavy\"'/>",
            "",
        ),
        part("G", 6, "", ""),
    ];
    let (folder, report) = of_x3d(&text.concat(), "--substance F=wood --mass G=9");
    let masses = [3.0, 0.25, 5.0, 27.0, 78.5, 7.0, 9.0];
    assert_near(&numbers(&column(&report, "mass")), &masses, 1e-3);
    assert_says(&report["warnings"].to_string(), &["F: ", "`heavy`"]);
    let mut simulation = started(&folder, "rapier");
    let found = simulation
        .bodies()
        .into_iter()
        .map(|it| f64::from(simulation.get(&it, RigidBody::computedMass).unwrap()));
    assert_near(&found.collect::<Vec<_>>(), &masses, 1e-3);
}

fn kit() -> Vec<(&'static str, Surface)> {
    vec![
        ("Brick", block([0.0; 3], [20.0, 10.0, 30.0])),
        ("Roller", rod([50.0, 10.0], 10.0, [0.0, 40.0], 48)),
        ("Nut", rod([90.0, 10.0], 10.0, [0.0, 8.0], 6)),
        ("Ring", moved(torus(20.0, 4.0, 96), [140.0, 24.0, 0.0])),
        ("Crumb", block([8.0, 10.0, 8.0], [9.0, 11.0, 9.0])),
    ]
}

#[test]
fn colliders_are_chosen_and_can_be_overridden() {
    assert_eq!(
        column(&made(&kit(), "").1, "collider"),
        json!(["box", "cylinder", "hull", "convex pieces", "box"])
    );
    let (_, report) = made(
        &kit(),
        "--collider hull --collider N*=primitive --fixed Ring --collider Ring=concave",
    );
    assert_eq!(
        column(&report, "collider"),
        json!(["hull", "hull", "cylinder", "mesh", "hull"])
    );
    let pieces =
        |options| named(&made(&kit(), options).1["parts"], "Ring")["after"]["objects"].as_u64();
    assert!(pieces("--tolerance 1mm") < pieces(""));
}

#[test]
fn merging_leaving_out_and_simplifying_change_nothing_that_is_drawn() {
    let (folder, report) = made(
        &kit(),
        "--merge Nut,Roller --min-size 2mm --simplify 0.1 --substance steel",
    );
    assert_eq!(
        column(&report, "body"),
        json!(["Brick", "Nut", "Nut", "Ring", "Brick"])
    );
    assert_eq!(
        column(&report, "leftOut"),
        json!([null, null, null, null, "small"])
    );
    let ring = named(&report["parts"], "Ring");
    assert_eq!(
        (&ring["before"]["triangles"], &ring["after"]["triangles"]),
        (&json!(9216), &json!(920))
    );
    assert_near(
        &numbers(&ring["mass"]),
        &[7850e-9 * 2.0 * PI * PI * 20.0 * 16.0],
        3e-4,
    );
    let [before, after] = ["model.obj", "scene.json"]
        .map(|it| json(folder.run(&format!("info {it} --json")).quiet()));
    assert_eq!(
        (&before["triangles"], &after["bodies"]),
        (&after["triangles"], &json!(3))
    );
    let table = folder.run("physicalize model.obj other.json --units mm --leave-out Ring");
    assert_says(
        table.quiet(),
        &[
            "left out (chosen)",
            "as drawn",
            "prepared",
            "fewer by",
            "unseen floor",
            "4 bodies",
        ],
    );
}

#[test]
fn an_stl_in_inches_with_z_up_is_split_into_parts() {
    let shells = together([
        block([0.0; 3], [10.0, 20.0, 1.0]),
        block([0.0, 0.0, 5.0], [1.0, 1.0, 6.0]),
    ]);
    let facet = |corners: &[u32; 3]| {
        let vertices = corners
            .map(|it| shells.points[it as usize])
            .map(|it| format!("vertex {} {} {}\n", it.x, it.y, it.z));
        format!(
            "facet normal 0 0 0\nouter loop\n{}endloop\nendfacet\n",
            vertices.concat()
        )
    };
    let folder = Folder::new().with(
        "kit.stl",
        format!(
            "solid kit\n{}endsolid kit\n",
            shells.triangles.iter().map(facet).collect::<String>()
        ),
    );
    let report = json(
        folder
            .run("physicalize kit.stl scene.json --units in --up z --split --json")
            .quiet(),
    );
    assert_eq!(column(&report, "body"), json!(["kit_1", "kit_2"]));
    let info = json(folder.run("info scene.json --json").quiet());
    assert_eq!(info["triangles"], 24);
    assert_near(
        &[
            numbers(&info["bounds"]["min"]),
            numbers(&info["bounds"]["max"]),
        ]
        .concat(),
        &[0.0, 0.0, -0.508, 0.254, 0.1524, 0.0],
        1e-6,
    );
    assert_says(
        &folder.run("physicalize kit.stl whole.json").err,
        &["states no unit", "--units mm"],
    );
}

#[test]
fn parts_that_overlap_as_modelled_do_not_fly_apart() {
    let parts = [
        ("Body", block([0.0; 3], [100.0, 40.0, 60.0])),
        ("Wing", block([80.0, 0.0, 10.0], [160.0, 30.0, 50.0])),
        ("Strut", block([70.0, 20.0, 20.0], [120.0, 50.0, 40.0])),
        ("Stud", block([10.0, 35.0, 10.0], [15.0, 45.0, 15.0])),
        ("Lid", block([20.0, 39.9, 10.0], [60.0, 45.0, 50.0])),
    ];
    let (folder, report) = made(&parts, "--substance plaster");
    let kinds: Vec<&Json> = report["joints"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["kind"])
        .collect();
    assert_eq!(kinds, ["weld", "weld", "pass", "merge"]);
    for engine in engines() {
        let mut simulation = started(&folder, engine);
        let starts: Vec<_> = simulation
            .bodies()
            .into_iter()
            .map(|it| (place(&mut simulation, &it), it))
            .collect();
        while simulation.time() < 0.5 {
            simulation.step();
            // The floor is 1.8 mm down.
            assert!(
                starts
                    .iter()
                    .all(|(start, body)| (place(&mut simulation, body) - start).norm() < 3.0),
                "{engine}"
            );
        }
        assert_eq!(simulation.warnings(), [], "{engine}");
    }
}

#[test]
fn faulty_meshes_warn_and_still_come_to_rest() {
    let mut open = block([0.0; 3], [20.0; 3]);
    open.triangles.truncate(8);
    let mut knotted = moved(ball(10.0, 12), [50.0, 10.0, 0.0]);
    knotted.points[30].x = 100.0 - knotted.points[30].x * 1.0 + (50.0 - knotted.points[30].x);
    let mut inverted = block([100.0, 0.0, 0.0], [120.0, 20.0, 20.0]);
    inverted.triangles.iter_mut().for_each(|it| it.swap(0, 1));
    let flat = |points: [[f64; 3]; 3]| Surface {
        points: points.map(Into::into).into(),
        triangles: vec![[0, 1, 2]],
    };
    let parts = [
        ("Open", open),
        ("Knotted", knotted),
        ("Inverted", inverted),
        (
            "Sheet",
            flat([[150.0, 5.0, 0.0], [170.0, 5.0, 0.0], [150.0, 5.0, 20.0]]),
        ),
        (
            "Line",
            flat([[0.0, 50.0, 0.0], [1.0, 50.0, 0.0], [2.0, 50.0, 0.0]]),
        ),
    ];
    let folder = Folder::new().with("model.obj", obj(&parts));
    let ran =
        folder.run("physicalize model.obj scene.json --units mm --joints --substance plaster");
    ran.passed();
    assert_says(
        &ran.err,
        &[
            "Open_part: it is open",
            "Knotted: its surface passes through itself",
            "inside out",
            "encloses nothing",
            "Line: it is left out",
        ],
    );
    for engine in engines() {
        let mut simulation = started(&folder, engine);
        simulation.run_until(1.0);
        assert_eq!(simulation.bodies().len(), 4);
        for body in simulation.bodies() {
            assert!(place(&mut simulation, &body).y > -25.0, "{engine}: {body}");
        }
    }
    assert_says(
        &of_x3d("<Shape><IndexedFaceSet/></Shape>", "").1["warnings"].to_string(),
        &["makes no body"],
    );
}

#[test]
fn a_whole_word_of_its_name_makes_a_light_part_the_base() {
    // The wheel is lower than the pin, and seven times as heavy.
    let wheel = prism(
        circle([0.0; 2], 20.0, 32),
        &[circle([0.0; 2], 5.05, 32)],
        [0.0, 10.0],
    );
    let pin = rod([0.0; 2], 5.0, [-5.0, 15.0], 32);
    for (name, is_base) in [
        ("pinBase2", true),
        ("FRAME_01", true),
        ("Standoff", false),
        ("Embedded", false),
    ] {
        let (_, report) = made(&[("Wheel", wheel.clone()), (name, pin.clone())], "--joints");
        assert_eq!(
            column(&report, "fixed"),
            json!([!is_base, is_base]),
            "{name}"
        );
    }
}

#[test]
fn suggestions_can_be_changed_or_rejected_and_mistakes_write_nothing() {
    let mut assembly = Assembly::new(16, 1.02, 0.5);
    four_bar(&mut assembly);
    let (folder, _) = made(
        &assembly.parts,
        "--joints --joint Crank,Coupler=ball --joint Coupler,Rocker=none",
    );
    let nodes = scene(&folder)["nodes"].clone();
    assert_eq!(
        (&nodes["Crank_Coupler"]["type"], &nodes["Rocker_Coupler"]),
        (&json!("BallJoint"), &Json::Null)
    );
    let folder = folder.with("part.step", "ISO-10303-21;\nHEADER;\n");
    for (line, code, words) in [
        ("model.obj new.json --fixed Bse", 2, "did you mean `Base`"),
        (
            "model.obj new.json --joints --joint Base,Coupler=hinge",
            2,
            "nothing is suggested",
        ),
        ("model.obj new.json --simplify 90", 2, "such as 0.1"),
        (
            "model.obj new.json --min-size 3furlongs",
            2,
            "mm, cm, m, in or ft",
        ),
        ("model.obj new.obj", 2, ".json"),
        ("scene.json scene.json", 2, "replace its own model"),
        ("part.step new.json", 1, "glTF"),
    ] {
        folder
            .run(&format!("physicalize {line}"))
            .failed(code, &[words]);
    }
    assert!(!folder.path("new.json").exists());
}
