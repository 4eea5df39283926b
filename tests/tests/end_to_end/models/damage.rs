//! No change to a model's bytes or numbers makes a reader panic, or gives a scene with an error.

use fieldroute::{Simulation, Toolkit};
use serde_json::{Value as Json, json};

use super::samples::{Gltf, binary_stl, tetrahedron, text_stl};

/// Whether it opens.
fn try_out(bytes: &[u8], toolkit: &Toolkit) -> bool {
    let Ok(loaded) = fieldroute_formats::read(bytes, toolkit.registry()) else {
        return false;
    };
    assert!(loaded.dialect.is_none() || !loaded.diagnostics.iter().any(|it| it.is_error()));
    let mut simulation = Simulation::new(loaded.document, toolkit);
    simulation.run_until(0.02);
    simulation.draw_list();
    true
}

fn rich_gltf() -> Gltf {
    let mut model = Gltf::with_square(json!([
        { "children": [1], "rotation": [0, 0, 0, 1], "camera": 0, "extensions": { "KHR_lights_punctual": { "light": 0 } } },
        { "mesh": 0, "matrix": [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] },
    ]));
    model.add(
        "cameras",
        json!({ "perspective": { "yfov": 1, "aspectRatio": 0.5 } }),
    );
    model.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": "spot", "spot": { "outerConeAngle": 1 } }] } });
    model.json["bufferViews"][0]["byteStride"] = 12.into();
    model.json["accessors"][0]["sparse"] = json!({
        "count": 2, "indices": { "bufferView": 1, "byteOffset": 0, "componentType": 5121 }, "values": { "bufferView": 0 },
    });
    model.json["meshes"][0]["primitives"][0] = json!({ "attributes": { "POSITION": 0, "NORMAL": 0, "COLOR_0": 0 }, "indices": 1, "mode": 5 });
    model.animate("", "rotation", "CUBICSPLINE", &[0.0, 1.0], &[[0.5; 4]; 6]);
    model.animate("", "scale", "CUBICSPLINE", &[0.0, 1.0], &[[0.5; 3]; 6]);
    model
}

#[test]
fn cut_and_scrambled_files() {
    let obj = "o a\nv 0 0 0\nv 1 0 0\nv 0 1 0 1 1 1\nvt 0 1\nvn 0 0 1\ng é\nusemtl m\nf 1/1/1 -2//1 3\nl 1 \\\n2\np 1";
    let samples = [
        rich_gltf().glb(),
        binary_stl("solid", &tetrahedron(0.0)),
        text_stl("a", &tetrahedron(0.0)).into_bytes(),
        obj.into(),
    ];
    let (toolkit, mut random) = (Toolkit::default(), fastrand::Rng::with_seed(1));
    for sample in samples {
        assert!(try_out(&sample, &toolkit));
        for _ in 0..300 {
            let mut bytes = sample.clone();
            let place = random.usize(..bytes.len());
            match random.u8(..4) {
                0 => bytes.truncate(place),
                1 => bytes[place] = random.u8(..),
                _ => bytes[place] = b"019-/ \n\xff\x7f"[random.usize(..9)],
            }
            try_out(&bytes, &toolkit);
        }
    }
}

#[test]
fn each_number_of_a_gltf_at_its_extremes() {
    let (toolkit, mut model) = (Toolkit::default(), rich_gltf());
    let (mut waiting, mut outcomes) = (vec![String::new()], [0, 0]);
    while let Some(pointer) = waiting.pop() {
        match model.json.pointer(&pointer).expect("a place").clone() {
            Json::Object(all) => waiting.extend(all.keys().map(|it| format!("{pointer}/{it}"))),
            Json::Array(all) => waiting.extend((0..all.len()).map(|it| format!("{pointer}/{it}"))),
            sound @ Json::Number(_) => {
                for value in [
                    json!(0),
                    json!(1),
                    json!(-3e38),
                    json!(1e99),
                    json!(u64::MAX),
                    sound,
                ] {
                    *model.json.pointer_mut(&pointer).expect("a place") = value;
                    outcomes[usize::from(try_out(&model.glb(), &toolkit))] += 1;
                }
            }
            _ => {}
        }
    }
    assert!(outcomes.iter().all(|it| *it > 100), "{outcomes:?}");
}
