//! glTF's nodes, meshes, materials and animations.

use std::f64::consts::{FRAC_PI_2, SQRT_2};

use serde_json::{Value as Json, json};

use super::samples::{Gltf, flag_png};
use super::{count_of, opened, refusal, root};
use crate::program::{Folder, assert_near, assert_says};
use crate::x3d::Scene;

fn plate() -> Gltf {
    Gltf::with_square(json!([{ "name": "Plate", "mesh": 0 }]))
}

#[test]
fn the_hierarchy_and_its_names_are_kept_and_a_mesh_is_shared() {
    let half = SQRT_2 / 2.0;
    let model = Gltf::with_square(json!([
        { "name": "Base plate", "children": [1, 2], "translation": [10, 0, 0], "rotation": [0, 0, half, half] },
        { "name": "Arm.001", "mesh": 0, "scale": [2, 3, 1] },
        { "mesh": 0, "translation": [0, 0, 4] },
    ]));
    let folder = (Folder::new()
        .with("a.glb", model.glb())
        .with("a.json", model.text()))
    .with("a.gltf", model.text_with_buffer_at("my%20data.bin"))
    .with("my data.bin", &model.data);
    for name in ["a.glb", "a.json", "a.gltf"] {
        let mut scene = Scene::of_file(&folder, name).warns(&[]);
        assert_eq!(root(&scene), ["Base_plate"]);
        assert_eq!(scene.held("Base_plate.children"), ["Arm.001", "Transform"]);
        assert_eq!((scene.triangles(), count_of(&scene, "Shape")), (4, 1));
        assert_near(&scene.bounds(), &[7.0, 0.0, 0.0, 10.0, 2.0, 4.0], 1e-5);
    }
}

#[test]
fn a_matrix_may_turn_mirror_shear_or_flatten() {
    let cases = [
        ([0, 2, 0, -3, 0, 0], [2, 6, 7, 5, 8, 7], 0),
        ([0, 2, 0, 3, 0, 0], [5, 6, 7, 8, 8, 7], 0),
        ([1, 0, 0, 2, 1, 0], [5, 6, 7, 8, 7, 7], 1),
    ];
    for ([a, b, c, d, e, f], bounds, unsplit) in cases {
        for (depth, unsplit) in [(1, unsplit), (0, 1)] {
            let matrix = [a, b, c, 0, d, e, f, 0, 0, 0, depth, 0, 5, 6, 7, 1];
            let model = Gltf::with_square(json!([{ "mesh": 0, "matrix": matrix }]));
            let mut scene = opened("a.glb", model.glb());
            assert_near(&scene.bounds(), &bounds.map(f64::from), 1e-5);
            assert_eq!(count_of(&scene, "MatrixTransform"), unsplit);
        }
    }
}

#[test]
fn accessors_may_be_strided_normalized_and_sparse() {
    let mut model = plate();
    let shorts: [i16; 16] = [
        -32768, 0, 0, 9, 32767, 0, 0, 9, 32767, 32767, 0, 9, 0, 0, 0, 9,
    ];
    let view = model.view(shorts.map(i16::to_le_bytes).as_flattened());
    model.json["bufferViews"][view]["byteStride"] = 8.into();
    let (indices, values) = (model.view(&[3]), model.view(&[0, 0, 0, 0, 0xff, 0x7f]));
    model.json["accessors"][0] = json!({
        "bufferView": view, "componentType": 5122, "normalized": true, "count": 4, "type": "VEC3",
        "sparse": { "count": 1, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values } },
    });
    model.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let mut scene = opened("a.glb", model.glb()).warns(&[]);
    assert_eq!(
        scene.numbers("Coordinate.point"),
        [-1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1].map(f64::from)
    );
}

#[test]
fn each_mode_joins_its_vertices() {
    let of_mode = |mode: u8| {
        let mut model = plate();
        model.json["meshes"][0]["primitives"][0] =
            json!({ "attributes": { "POSITION": 0 }, "mode": mode });
        opened("a.glb", model.glb())
    };
    assert_eq!(count_of(&of_mode(0).warns(&[]), "PointSet"), 1);
    for (mode, index) in [(1, "0 1 -1 2 3 -1"), (2, "0 1 2 3 0"), (3, "0 1 2 3")] {
        let index: Vec<f64> = index.split(' ').flat_map(str::parse).collect();
        assert_eq!(
            of_mode(mode)
                .warns(&[])
                .numbers("IndexedLineSet.coordIndex"),
            index
        );
    }
    assert_eq!(of_mode(4).warns(&[&["no whole triangle"]]).triangles(), 1);
    assert_eq!([5, 6].map(|it| of_mode(it).warns(&[]).triangles()), [2, 2]);
}

#[test]
fn a_material_keeps_its_name_and_tints_the_colours_of_vertices() {
    let mut model = plate();
    model.json["materials"] = json!([{
        "name": "Cast iron", "alphaMode": "BLEND", "doubleSided": true,
        "pbrMetallicRoughness": { "baseColorFactor": [0.5, 1, 1, 0.25], "roughnessFactor": 0.5 },
    }]);
    let colors = model.floats(&[[0.5, 0.5, 1.0]; 4]);
    let primitive = &mut model.json["meshes"][0]["primitives"][0];
    (primitive["material"], primitive["attributes"]["COLOR_0"]) = (0.into(), colors.into());
    let mut scene = opened("a.glb", model.glb()).warns(&[]);
    assert_eq!(scene.numbers("Cast_iron.baseColor"), [0.5, 1.0, 1.0]);
    assert_eq!(scene.numbers("Cast_iron.roughness"), [0.5]);
    assert_eq!(scene.numbers("Cast_iron.transparency"), [0.75]);
    assert_eq!(scene.numbers("ColorRGBA.color")[..4], [0.25, 0.5, 1.0, 1.0]);
    assert_eq!(
        scene.text("IndexedTriangleSet.solid").to_lowercase(),
        "false"
    );
}

#[test]
fn a_texture_is_drawn_the_right_way_up_and_moved_as_its_transform_says() {
    let mut model = plate();
    let points = model.floats(&[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]);
    let picture = model.view(&flag_png());
    model.add(
        "images",
        json!({ "bufferView": picture, "mimeType": "image/png" }),
    );
    model.add("textures", json!({ "source": 0 }));
    model.add(
        "materials",
        json!({
            "pbrMetallicRoughness": { "baseColorTexture": { "index": 0, "texCoord": 1 } },
            "extensions": { "KHR_materials_unlit": {} },
        }),
    );
    let primitive = &mut model.json["meshes"][0]["primitives"][0];
    (primitive["material"], primitive["attributes"]["TEXCOORD_1"]) = (0.into(), points.into());
    let folder = Folder::new().with("a.glb", model.glb());
    folder.run("render a.glb -o a.png --size 96x96").passed();
    let picture = folder.picture("a.png");
    let [red, blue] = [[255, 0, 0], [0, 0, 255]].map(|color| picture.middle_of(|it| it == color));
    assert!(
        red[1] + 10.0 < blue[1],
        "red is at {red:?}, and blue at {blue:?}"
    );

    model.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = json!({
        "KHR_texture_transform": { "offset": [0.25, 0.5], "rotation": FRAC_PI_2, "scale": [2, 3] },
    });
    let moved = opened("a.glb", model.glb()).numbers("TextureCoordinate.point");
    assert_near(&moved[2..4], &[3.25, 1.0 - (0.5 - 2.0)], 1e-6);
}

#[test]
fn cameras_lights_and_extras_are_kept() {
    let mut model = Gltf::with_square(json!([{
        "name": "Rig", "mesh": 0, "camera": 0, "extensions": { "KHR_lights_punctual": { "light": 0 } },
        "extras": { "mass": 2.5, "material": "oak", "fixed": true, "limits": { "angle": [-1, 1] } },
    }]));
    model.add(
        "cameras",
        json!({ "perspective": { "yfov": FRAC_PI_2, "aspectRatio": 0.5, "znear": 0.25 } }),
    );
    model.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [
        { "name": "Lamp", "type": "spot", "intensity": 8, "range": 20, "spot": { "outerConeAngle": 0.5 } },
    ] } });
    let mut scene = opened("a.glb", model.glb()).warns(&[]);
    assert_eq!(scene.held("Rig.children"), ["Shape", "Viewpoint", "Lamp"]);
    assert_near(
        &scene.numbers("Viewpoint.fieldOfView"),
        &[2.0 * 0.5_f64.atan()],
        1e-6,
    );
    assert_eq!(scene.numbers("Viewpoint.position"), [0.0; 3]);
    let lamp =
        ["intensity", "radius", "cutOffAngle"].map(|it| scene.numbers(&format!("Lamp.{it}"))[0]);
    assert_eq!(lamp, [8.0, 20.0, 0.5]);

    assert_eq!(scene.held("Rig.metadata"), ["MetadataSet"]);
    assert_eq!(
        scene.held("MetadataSet.value"),
        [
            "MetadataDouble",
            "MetadataString",
            "MetadataBoolean",
            "MetadataSet2"
        ]
    );
    assert_says(&scene.text("MetadataDouble.name"), &["mass"]);
    assert_says(&scene.text("MetadataString.value"), &["oak"]);
    assert_eq!(scene.numbers("MetadataDouble.value"), [2.5]);
    assert_eq!(scene.numbers("MetadataDouble2.value"), [-1.0, 1.0]);
}

#[test]
fn keys_are_stepped_linear_or_cubic() {
    let times = [0.0_f32, 1.0, 4.0];
    let values = times.map(|it| [it.powi(3), 0.0, 0.0]);
    // x = t³, which a cubic follows exactly.
    let cubic = times.map(|it| [3.0 * it * it, it.powi(3), 3.0 * it * it].map(|x| [x, 0.0, 0.0]));
    let cases = [
        ("STEP", &values[..], [0.0, 1.0, 1.0]),
        ("LINEAR", &values[..], [0.5, 22.0, 53.5]),
        ("CUBICSPLINE", cubic.as_flattened(), [0.125, 8.0, 42.875]),
    ];
    for (kind, values, expected) in cases {
        let mut model = plate();
        model.animate("Slide", "translation", kind, &times, values);
        let mut scene = opened("a.glb", model.glb()).warns(&[]);
        let found = [0.5, 2.0, 3.5].map(|it| scene.at(it).numbers("Plate.translation")[0]);
        assert_near(&found, &expected, 1e-4);
    }
}

#[test]
fn a_cubic_rotation_follows_its_quaternions() {
    let mut model = plate();
    let (rest, half) = ([0.0; 4], 0.5_f32.sqrt());
    let values = [
        rest,
        [0.0, 0.0, 0.0, 1.0],
        rest,
        rest,
        [0.0, 0.0, half, half],
        rest,
    ];
    model.animate("Turn", "rotation", "CUBICSPLINE", &[0.0, 2.0], &values);
    let mut scene = opened("a.glb", model.glb()).warns(&[]);
    for share in [0.15, 0.25, 0.5, 0.85] {
        let (eased, half) = (share * share * (3.0 - 2.0 * share), f64::from(half));
        let angle = 2.0 * f64::atan2(eased * half, 1.0 - eased + eased * half);
        assert_near(
            &scene.at(2.0 * share).numbers("Plate.rotation"),
            &[0.0, 0.0, 1.0, angle],
            1e-4,
        );
    }
}

#[test]
fn of_animations_that_move_one_field_only_the_first_plays() {
    let mut model = plate();
    model.animate(
        "Open",
        "translation",
        "LINEAR",
        &[0.0, 2.0],
        &[[0.0; 3], [2.0; 3]],
    );
    model.animate(
        "Shut",
        "translation",
        "LINEAR",
        &[0.0, 2.0],
        &[[-5.0; 3], [-5.0; 3]],
    );
    model.animate(
        "Grow",
        "scale",
        "LINEAR",
        &[0.0, 4.0],
        &[[1.0; 3], [5.0; 3]],
    );
    let mut scene = opened("a.glb", model.glb()).warns(&[&["`Shut`", "`enabled`"]]);
    assert_eq!(scene.numbers("Plate.translation"), [0.0; 3]);
    assert_near(
        &scene.at(1.0).bounds(),
        &[1.0, 1.0, 1.0, 3.0, 3.0, 1.0],
        1e-5,
    );
    scene
        .send("Open.enabled", "false")
        .send("Shut.enabled", "true");
    assert_eq!(scene.at(1.5).numbers("Plate.translation"), [-5.0; 3]);
}

#[test]
fn what_is_not_carried_is_said() {
    let mut model = Gltf::with_square(json!([{ "mesh": 0, "skin": 0 }, {}]));
    model.json["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": 0 }]);
    model.json["extensionsUsed"] = json!(["KHR_materials_sheen", "KHR_materials_unlit"]);
    model.add("scenes", json!({ "nodes": [1] }));
    model.animate("", "weights", "LINEAR", &[0.0], &[[0.0]]);
    let mut scene = opened("a.glb", model.glb()).warns(&[
        &["`KHR_materials_sheen`"],
        &["only scene 0"],
        &["1 of its 2 nodes"],
        &["morph targets"],
        &["skins"],
        &["animation of morph targets"],
    ]);
    assert_eq!(scene.triangles(), 2);
}

#[test]
fn a_file_that_cannot_be_right_is_refused_with_its_cause() {
    let huge = json!({ "componentType": 5126, "count": 1_u64 << 40, "type": "VEC3" });
    let cases: [(&str, Json, &str); 13] = [
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "without Draco",
        ),
        (
            "/extensionsRequired",
            json!(["EXT_meshopt_compression"]),
            "without meshopt",
        ),
        ("/asset/version", json!("1.0"), "export it as glTF 2.0"),
        (
            "/nodes/0",
            json!({ "children": [0] }),
            "node 0 contains itself",
        ),
        ("/nodes/0/mesh", json!(7), "no mesh 7"),
        ("/nodes/0/mesh", json!(-1), "is damaged"),
        (
            "/nodes/0",
            json!({ "translation": [1e99, 0, 0] }),
            "out of range",
        ),
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(9),
            "no accessor 9",
        ),
        ("/accessors/0/count", json!(3), "names vertex 3"),
        ("/accessors/0/count", json!(u64::MAX), "does not fit"),
        ("/accessors/0", huge, "--max-bytes"),
        ("/accessors/0/type", json!("VEC2"), "where 3 are needed"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "ends past"),
    ];
    for (pointer, value, words) in cases {
        let mut model = plate();
        model.json["extensionsRequired"] = json!([]);
        *model.json.pointer_mut(pointer).expect("a place") = value;
        assert_says(&refusal("a.glb", model.glb()), &[words]);
    }

    let mut model = plate();
    assert_says(
        &refusal("a.gltf", &model.text()[..90]),
        &["1:90", "glTF is damaged"],
    );
    assert_says(&refusal("a.glb", &model.glb()[..90]), &["cut short"]);
    assert_says(
        &refusal("a.gltf", model.text_with_buffer_at("a.bin")),
        &["`a.bin` does not exist"],
    );
    assert_says(
        &refusal("a.gltf", model.text_with_buffer_at(".")),
        &["not a plain file"],
    );
    model.data[12..16].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_says(
        &refusal("a.glb", model.glb()),
        &["element 1 of accessor 0 is not finite"],
    );
}

#[test]
fn depth_is_bounded_by_its_limit_and_not_by_the_stack() {
    let chain = (1..30_000).map(|it| json!({ "children": [it] }));
    let model = Gltf::with_square(chain.chain([json!({ "mesh": 0 })]).collect());
    let folder = Folder::new().with("a.glb", model.glb());
    folder
        .run("info a.glb")
        .failed(1, &["more than 1000 deep", "--max-depth"]);
    folder.run("convert a.glb a.json --max-depth 30000").quiet();
}
