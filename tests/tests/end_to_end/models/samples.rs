//! Small models, written as other programs write them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value as Json, json};

pub type Facet = [[f32; 3]; 3];

/// The corner of a box of 1 by 2 by 3, moved along x. Its faces look outward.
pub fn tetrahedron(x: f32) -> Vec<Facet> {
    let points = [
        [x, 0.0, 0.0],
        [x + 1.0, 0.0, 0.0],
        [x, 2.0, 0.0],
        [x, 0.0, 3.0],
    ];
    let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    faces.map(|it| it.map(|corner| points[corner])).into()
}

pub fn text_stl(name: &str, facets: &[Facet]) -> String {
    let facet = |corners: &Facet| {
        let lines = corners.map(|[x, y, z]| format!("   vertex {x:e} {y:e} {z:e}\n"));
        format!(
            " facet normal 0 0 0\n  outer loop\n{}  endloop\n endfacet\n",
            lines.concat()
        )
    };
    let facets: String = facets.iter().map(facet).collect();
    format!("solid {name}\n{facets}endsolid {name}\n")
}

pub fn binary_stl(title: &str, facets: &[Facet]) -> Vec<u8> {
    let mut bytes = format!("{title:80}").into_bytes();
    bytes.extend((facets.len() as u32).to_le_bytes());
    for facet in facets {
        bytes.extend([0; 12]);
        bytes.extend(facet.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
        bytes.extend([0; 2]);
    }
    bytes
}

/// Red above blue.
pub fn flag_png() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 8);
    encoder.set_color(png::ColorType::Rgb);
    let rows = [[[255, 0, 0]; 4], [[0, 0, 255]; 4]];
    (encoder.write_header())
        .and_then(|mut it| it.write_image_data(rows.as_flattened().as_flattened()))
        .expect("a PNG");
    bytes
}

pub struct Gltf {
    pub json: Json,
    pub data: Vec<u8>,
}

impl Gltf {
    /// Mesh 0 is a square of side 1 from the origin, which faces +z: accessor 0 holds its corners,
    /// and 1 its indices. The first node is the scene.
    pub fn with_square(nodes: Json) -> Self {
        let mut made = Self {
            json: json!({
                "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": nodes,
                "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
                "accessors": [], "bufferViews": [],
            }),
            data: Vec::new(),
        };
        made.floats(&[
            [0.0, 0.0, 0.0],
            [1.0, 0.0, 0.0],
            [1.0, 1.0, 0.0],
            [0.0, 1.0, 0.0],
        ]);
        let view = made.view(&[0, 1, 2, 0, 2, 3]);
        made.add(
            "accessors",
            json!({ "bufferView": view, "componentType": 5121, "count": 6, "type": "SCALAR" }),
        );
        made
    }

    pub fn add(&mut self, list: &str, entry: Json) -> usize {
        let mut all = self.json[list].as_array().cloned().unwrap_or_default();
        let place = all.len();
        all.push(entry);
        self.json[list] = all.into();
        place
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.data.len(), "byteLength": bytes.len() });
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    pub fn floats<const N: usize>(&mut self, all: &[[f32; N]]) -> usize {
        let view = self.view(&Vec::from_iter(
            all.iter().flatten().flat_map(|it| it.to_le_bytes()),
        ));
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        self.add(
            "accessors",
            json!({ "bufferView": view, "componentType": 5126, "count": all.len(), "type": kind }),
        )
    }

    /// Adds an animation of one channel of node 0.
    pub fn animate<const N: usize>(
        &mut self,
        name: &str,
        path: &str,
        kind: &str,
        times: &[f32],
        values: &[[f32; N]],
    ) {
        let (input, output) = (self.floats(times.as_chunks::<1>().0), self.floats(values));
        self.add(
            "animations",
            json!({
                "name": name,
                "samplers": [{ "input": input, "output": output, "interpolation": kind }],
                "channels": [{ "sampler": 0, "target": { "node": 0, "path": path } }],
            }),
        );
    }

    pub fn text_with_buffer_at(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "uri": uri, "byteLength": self.data.len() }]);
        json.to_string()
    }

    pub fn text(&self) -> String {
        let data = STANDARD.encode(&self.data);
        self.text_with_buffer_at(&format!("data:application/octet-stream;base64,{data}"))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.data.len() }]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |it: usize| (it as u32).to_le_bytes();
        let length = 28 + text.len() + self.data.len();
        [
            &b"glTF"[..],
            &word(2),
            &word(length),
            &word(text.len()),
            b"JSON",
            &text,
            &word(self.data.len()),
            b"BIN\0",
            &self.data,
        ]
        .concat()
    }
}
