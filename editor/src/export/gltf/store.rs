//! A glTF file's lists, its one buffer and its one animation, as they grow.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
pub(super) const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

#[derive(Default)]
pub(super) struct Store {
    pub root: Json,
    pub lights: usize,
    data: Vec<u8>,
    extensions: BTreeSet<&'static str>,
    samplers: Vec<Json>,
    channels: Vec<Json>,
}

impl Store {
    /// Gives its place in the list.
    pub fn add(&mut self, list: &str, entry: Json) -> usize {
        match &mut self.root[list] {
            Json::Array(entries) => {
                entries.push(entry);
                entries.len() - 1
            }
            none => {
                *none = json!([entry]);
                0
            }
        }
    }

    pub fn uses(&mut self, extension: &'static str) -> &'static str {
        self.extensions.insert(extension);
        extension
    }

    pub fn view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.data.len().next_multiple_of(4);
        self.data.resize(start, 0);
        self.data.extend(bytes);
        let mut view =
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.data.len() - start });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.add("bufferViews", view)
    }

    /// An accessor, with its least and greatest numbers.
    pub fn floats<const N: usize>(
        &mut self,
        elements: impl Iterator<Item = [f32; N]>,
        target: Option<u32>,
    ) -> usize {
        let elements: Vec<[f32; N]> = elements.collect();
        let view = self.view(
            elements.iter().flatten().flat_map(|it| it.to_le_bytes()),
            target,
        );
        let bound = |pick: fn(f32, f32) -> f32| {
            Vec::from_iter((0..N).map(|at| elements.iter().map(|it| it[at]).reduce(pick)))
        };
        let kind = if N == 1 {
            "SCALAR".into()
        } else {
            format!("VEC{N}")
        };
        self.add(
            "accessors",
            json!({
                "bufferView": view, "componentType": FLOAT, "count": elements.len(), "type": kind,
                "min": bound(f32::min), "max": bound(f32::max),
            }),
        )
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        let view = self.view(
            indices.iter().flat_map(|it| it.to_le_bytes()),
            Some(ELEMENT_ARRAY_BUFFER),
        );
        self.add("accessors", json!({ "bufferView": view, "componentType": UNSIGNED_INT, "count": indices.len(), "type": "SCALAR" }))
    }

    /// One key needs no channel.
    pub fn animate<T, const N: usize>(
        &mut self,
        target: Json,
        keys: &[(f64, T)],
        is_stepped: bool,
        numbers: impl Fn(&T) -> [f32; N],
    ) {
        if keys.len() < 2 {
            return;
        }
        // Times must rise, even where an f32 cannot tell them apart.
        let times = keys.iter().scan(-1.0_f32, |last, it| {
            *last = (it.0 as f32).max(last.next_up());
            Some([*last])
        });
        let (input, output) = (
            self.floats(times, None),
            self.floats(keys.iter().map(|it| numbers(&it.1)), None),
        );
        self.channels
            .push(json!({ "sampler": self.samplers.len(), "target": target }));
        self.samplers.push(json!({ "input": input, "output": output, "interpolation": if is_stepped { "STEP" } else { "LINEAR" } }));
    }

    /// The JSON, and the buffer that it has yet to find.
    pub fn finish(mut self, title: &str) -> (Json, Vec<u8>) {
        self.root["asset"] = json!({ "version": "2.0", "generator": concat!("Fieldroute ", env!("CARGO_PKG_VERSION")) });
        if !self.channels.is_empty() {
            self.root["animations"] =
                json!([{ "name": title, "channels": self.channels, "samplers": self.samplers }]);
        }
        if !self.extensions.is_empty() {
            self.root["extensionsUsed"] = Json::from_iter(self.extensions);
        }
        if !self.data.is_empty() {
            self.root["buffers"] = json!([{ "byteLength": self.data.len() }]);
        }
        (self.root, self.data)
    }
}
