//! The document that a bake is written as, while it grows.

use std::collections::{HashMap, HashSet};

use fieldroute_core::{Authored, Document, Endpoint, List, Name, NodeDef, Route, Value};

/// The TimeSensor, which a page stops, and the interpolator through which all else hears of it.
pub(in crate::export) const CLOCK: &str = "FieldrouteClock";
pub(in crate::export) const PLAYHEAD: &str = "FieldroutePlayhead";

pub(super) struct Sheet {
    pub document: Document,
    seconds: f64,
    /// Names that only the outermost Transforms may take.
    reserved: HashSet<Name>,
    counts: HashMap<String, usize>,
    interpolators: Vec<Name>,
}

impl Sheet {
    pub fn new<'a>(seconds: f64, reserved: impl Iterator<Item = &'a str>) -> Self {
        Self {
            document: Document::default(),
            seconds,
            reserved: reserved
                .filter(|it| ![CLOCK, PLAYHEAD].contains(it))
                .map(Name::from)
                .collect(),
            counts: HashMap::new(),
            interpolators: Vec::new(),
        }
    }

    pub fn free(&mut self, wanted: &str) -> Name {
        let count = self.counts.entry(wanted.into()).or_insert(1);
        let mut name = Name::from(wanted);
        while self.reserved.contains(&name) || self.document.scene.nodes.contains_key(&name) {
            *count += 1;
            name = format!("{wanted}_{count}").into();
        }
        name
    }

    pub fn reserved(&mut self, name: &str) -> Name {
        self.reserved
            .get(name)
            .cloned()
            .unwrap_or_else(|| self.free(name))
    }

    pub fn insert<'a>(
        &mut self,
        name: &Name,
        kind: &str,
        fields: impl IntoIterator<Item = (&'a str, Value)>,
    ) {
        let mut node = NodeDef::new(kind);
        node.fields.extend(
            fields
                .into_iter()
                .map(|(field, it)| (field.into(), Authored::Value(it))),
        );
        self.document.scene.nodes.insert(name.clone(), node);
    }

    pub fn add<'a>(
        &mut self,
        wanted: &str,
        kind: &str,
        fields: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Name {
        let name = self.free(wanted);
        self.insert(&name, kind, fields);
        name
    }

    pub fn add_root<'a>(
        &mut self,
        wanted: &str,
        kind: &str,
        fields: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Name {
        let name = self.add(wanted, kind, fields);
        self.document.scene.root.push(name.clone());
        name
    }

    /// Any field but `children` holds one node.
    pub fn hold(&mut self, holder: &Name, field: &str, nodes: impl IntoIterator<Item = Name>) {
        let mut nodes = Vec::from_iter(nodes);
        if let Some(holder) = self
            .document
            .scene
            .nodes
            .get_mut(holder)
            .filter(|_| !nodes.is_empty())
        {
            let held = if field == "children" {
                Authored::Nodes(nodes)
            } else {
                Authored::Node(nodes.pop())
            };
            holder.fields.insert(field.into(), held);
        }
    }

    pub fn route(&mut self, from: (&str, &str), to: (&str, &str)) {
        let mut route = Route::new(Endpoint::new(from.0, from.1), Endpoint::new(to.0, to.1));
        route.silent = true;
        self.document.scene.routes.push(route);
    }

    /// Keys that are all the same need no interpolator.
    pub fn animate<T, V: PartialEq>(
        &mut self,
        to: (&str, &str),
        kind: &str,
        keys: &[(f64, T)],
        value: impl Fn(&T) -> V,
    ) where
        List<V>: Into<Value>,
    {
        let values: List<V> = keys.iter().map(|it| value(&it.1)).collect();
        if values.iter().all(|it| *it == values[0]) {
            return;
        }
        let fractions: List<f32> = keys.iter().map(|it| (it.0 / self.seconds) as f32).collect();
        let name = self.add(
            &format!("{}_{}", to.0, to.1),
            kind,
            [
                ("key", Value::MFFloat(fractions)),
                ("keyValue", values.into()),
            ],
        );
        self.route((PLAYHEAD, "value_changed"), (&name, "set_fraction"));
        self.route((&name, "value_changed"), to);
        self.interpolators.push(name);
    }

    pub fn finish(mut self) -> Document {
        let scene = &mut self.document.scene;
        scene.root.append(&mut self.interpolators);
        self.document
    }
}
