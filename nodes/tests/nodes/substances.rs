//! What bodies are made of, and the mass of meshes.

use fieldroute_core::Value;

use crate::rig::*;

on_each_engine!(a_substance_gives_its_bounce_and_its_friction);

fn litre(fields: &str, material: &str) -> Rig {
    let name = material.split(' ').next().unwrap();
    Rig::new(&format!(
        r#"*B RigidBody "children": ["Part"], {fields}
        Part Shape "geometry": "Form", "appearance": "Look"
        Form Box "size": [0.1, 0.1, 0.1]
        Look Appearance "material": "{name}"
        {material}"#
    ))
}

#[test]
fn each_substance_has_its_handbook_density_unless_another_is_given() {
    let table = "GEM 3.5 GLASS 2.5 METAL 7.8 PAINT 1.2 PLASTER 0.85 PLASTIC 1.05 STEEL 7.85 ALUMINIUM 2.7 WOOD 0.7 RUBBER 1.1 ICE 0.917 NONE 1";
    for row in Vec::from_iter(table.split(' ')).chunks(2) {
        let mut rig = litre(&format!(r#""substance": "{}""#, row[0]), "M Material");
        rig.has("B.computedMass", &[row[1].parse().unwrap()]);
        rig.put("B.density", "300")
            .has("B.computedMass", &[0.3])
            .expect_quiet();
    }
}

#[test]
fn a_substance_is_inferred_from_a_name_or_else_from_the_look() {
    for (material, expected) in [
        ("MA_brushedSteel2 Material", "STEEL"),
        ("oak.001 Material \"transparency\": 0.5", "WOOD"),
        ("Dice Material", "PLASTER"),
        ("M Material \"transparency\": 0.6", "GLASS"),
        (
            "M Material \"transparency\": 0.4, \"diffuseColor\": [0.9, 0, 0.1]",
            "GEM",
        ),
        (
            "M Material \"diffuseColor\": [0.3, 0.3, 0.3], \"specularColor\": [0.9, 0.9, 0.9]",
            "METAL",
        ),
        ("M Material \"specularColor\": [0.6, 0.6, 0.6]", "PLASTIC"),
        ("M Material \"specularColor\": [0.2, 0.2, 0.2]", "PAINT"),
        ("M PhysicalMaterial", "METAL"),
        (
            "M PhysicalMaterial \"metallic\": 0, \"roughness\": 0.3",
            "PLASTIC",
        ),
    ] {
        let found = litre(r#""substance": "AUTO""#, material).field("B.computedSubstance");
        assert_eq!(
            found,
            Value::MFString([expected.into()].into()),
            "{material}"
        );
    }
    litre(r#""substance": "AUTO""#, "M UnlitMaterial").expect_warning(&["cannot be inferred"]);
    let mut rig = litre(r#""substance": "AUTO""#, "M Material");
    rig.until(0.1).author("M.transparency", "0.5");
    rig.has("B.computedMass", &[2.5]);
}

#[test]
fn parts_of_two_substances_put_the_centre_of_mass_near_the_denser() {
    let mut rig = Rig::new(
        r#"*B RigidBody "substance": "AUTO", "children": ["Head", "Arm"]
        Head Shape "geometry": "Form", "appearance": "Steel"
        Arm Transform "translation": [1, 0, 0], "children": ["Grip"]
        Grip Shape "geometry": "Form", "appearance": "Wood"
        Form Box "size": [0.1, 0.1, 0.1]
        Steel Appearance
        Wood Appearance"#,
    );
    rig.has("B.computedMass", &[8.55])
        .has("B.computedCenterOfMass", &[0.7 / 8.55, 0.0, 0.0]);
}

fn a_substance_gives_its_bounce_and_its_friction(engine: &str) {
    let on_its_like = |substance: &str, fields: &str, form: &str| {
        let floor = FLOOR.replace(
            r#""fixed""#,
            &format!(r#""substance": "{substance}", "fixed""#),
        );
        Rig::on(
            engine,
            &format!(
                "*B RigidBody \"substance\": \"{substance}\", \"children\": [\"Part\"], {fields}\nPart = {form}{floor}"
            ),
        )
    };
    let mut ball = on_its_like(
        "RUBBER",
        r#""position": [0, 0.2, 0], "linearVelocity": [0, -3, 0], "useGlobalGravity": false"#,
        r#"Sphere "radius": 0.1"#,
    );
    within_percent(ball.until(0.2).velocity("B").y, 0.8 * 3.0, 2.0);
    let mut puck = on_its_like(
        "ICE",
        r#""position": [0, 0.05, 0], "linearVelocity": [2, 0, 0]"#,
        r#"Box "size": [0.4, 0.1, 0.4]"#,
    );
    within_percent(2.0 - puck.until(2.0).velocity("B").x, 0.03 * G * 2.0, 5.0);
}

/// An L of three unit cubes, with the faces that `faces` makes of its six sides, its back and its front.
fn ell(faces: impl Fn(Vec<Vec<usize>>) -> Vec<Vec<usize>>, scale: f64) -> Rig {
    let outline = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]];
    let points = Vec::from_iter([0, 1].iter().flat_map(|&z| outline.map(|[x, y]| [x, y, z])));
    let sides = (0..6).map(|it| vec![it, (it + 1) % 6, (it + 1) % 6 + 6, it + 6]);
    let all = faces(
        sides
            .chain([(0..6).rev().collect(), (6..12).collect()])
            .collect(),
    );
    let index = Vec::from_iter(
        all.iter()
            .flat_map(|face| face.iter().map(|it| *it as i32).chain([-1])),
    );
    Rig::new(&format!(
        r#"*B RigidBody "density": 1, "children": ["Mirror"]
        Mirror Transform "scale": [1, 1, {scale}], "children": ["Part"]
        Part = IndexedFaceSet "convex": false, "coord": "Points", "coordIndex": {index:?}
        Points Coordinate "point": {points:?}"#
    ))
}

#[test]
fn a_mesh_weighs_what_it_encloses_and_says_if_it_is_open_or_inside_out() {
    type Faces = Vec<Vec<usize>>;
    let flipped = |faces: Faces, count: usize| {
        let each = faces.into_iter().enumerate();
        each.map(|(place, it)| {
            if place < count {
                it.into_iter().rev().collect()
            } else {
                it
            }
        })
        .collect()
    };
    type Spoil<'a> = &'a dyn Fn(Faces) -> Faces;
    let cases: [(Spoil<'_>, f64, &str); 5] = [
        (&|it| it, 1.0, ""),
        (&|it| it, -1.0, ""),
        (&|it| flipped(it, 8), 1.0, "inside out"),
        (&|it| flipped(it, 1), 1.0, "holes capped"),
        (&|it| it[..7].to_vec(), 1.0, "holes capped"),
    ];
    for (faces, scale, warning) in cases {
        let mut rig = ell(faces, scale);
        rig.has("B.computedMass", &[3.0]).has(
            "B.computedCenterOfMass",
            &[5.0 / 6.0, 5.0 / 6.0, 0.5 * scale],
        );
        // Three cubes of 1/6 each, at squared distances of 2/9, 5/9 and 5/9.
        near(rig.numbers("B.computedInertia")[8], 0.5 + 12.0 / 9.0, 1e-5);
        let of_mass = Vec::from_iter(rig.messages().into_iter().filter(|it| it.contains("mass")));
        assert!(
            of_mass.len() == usize::from(!warning.is_empty()) && of_mass.concat().contains(warning),
            "{of_mass:?}"
        );
    }
}
