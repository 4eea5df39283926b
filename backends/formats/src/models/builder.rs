//! The scene that a reader is making, its warnings, and what it may still spend.

use std::collections::HashSet;
use std::path::Path;

use fieldroute_core::{
    Authored, Cause, Diagnostic, Document, Limits, List, Loaded, Location, Name, NodeDef, Registry,
    Scope, SourceMap, Subject, Value, check,
};
use nalgebra::Vector3;

use super::names::Names;
use super::outcome::{Outcome, refusal};
use crate::url::{self, Resource};

/// Faces that meet at less than this are shaded as one, where a file gives no normals, rad. A
/// prism of twelve sides is then round, and a chamfer stays sharp.
const CREASE_ANGLE: f32 = 0.6;

/// A badly broken file gets only so many.
const MOST_WARNINGS: usize = 100;

pub(super) struct Builder<'a> {
    pub scope: Scope,
    pub names: Names,
    path: Option<&'a Path>,
    registry: &'a Registry,
    warnings: Vec<Diagnostic>,
    said: HashSet<String>,
    /// Bytes, for side files and for arrays that the file's own size does not bound.
    room: u64,
    /// The nodes made, and their uses.
    placed: usize,
    plain_appearance: Option<Name>,
}

impl<'a> Builder<'a> {
    pub fn new(path: Option<&'a Path>, registry: &'a Registry) -> Self {
        Self {
            scope: Scope::default(),
            names: Names::default(),
            path,
            registry,
            warnings: Vec::new(),
            said: HashSet::new(),
            room: registry.limits().bytes,
            placed: 0,
            plain_appearance: None,
        }
    }

    pub fn limits(&self) -> &'a Limits {
        self.registry.limits()
    }

    /// The file's name without its extensions, or nothing if it has none.
    pub fn stem(&self) -> String {
        let path = self.path.unwrap_or(Path::new(""));
        let is_packed = (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("gz"));
        let unpacked = path.file_stem().filter(|_| is_packed).map(Path::new);
        let stem = unpacked.unwrap_or(path).file_stem().unwrap_or_default();
        stem.to_string_lossy().into()
    }

    /// Adds a node that the file does not name.
    pub fn add(&mut self, node: NodeDef) -> Outcome<Name> {
        self.add_named("", node)
    }

    /// Adds a node that the file calls `given`.
    pub fn add_named(&mut self, given: &str, node: NodeDef) -> Outcome<Name> {
        let name = self.names.claim(given, &node.type_name);
        self.put(name.clone(), node)?;
        Ok(name)
    }

    /// Adds a node under a name that is already claimed, without the fields that are at their defaults.
    pub fn put(&mut self, name: Name, mut node: NodeDef) -> Outcome {
        self.placed += node.held().count().max(1);
        let most = self.limits().nodes;
        if self.placed > most {
            return Err(refusal(format!(
                "it expands to more than {most} nodes; --max-nodes raises the limit"
            )));
        }
        let node_type = self.registry.get(&node.type_name);
        node.fields.retain(|field, value| match value {
            Authored::Value(value) => {
                (node_type.and_then(|it| it.field(field))).is_none_or(|it| it.default != *value)
            }
            _ => !value.nodes().is_empty(),
        });
        self.scope.nodes.insert(name, node);
        Ok(())
    }

    /// Grey and lit, for what has no material.
    pub fn plain_appearance(&mut self) -> Outcome<Name> {
        if let Some(made) = &self.plain_appearance {
            return Ok(made.clone());
        }
        let material = self.add(NodeDef::new("Material"))?;
        let made = self.add(NodeDef::new("Appearance").hold("material", material))?;
        Ok(self.plain_appearance.insert(made).clone())
    }

    /// Polygons from a format that says nothing reliable of their smoothness or of which side is out.
    pub fn polygons(&mut self, points: List<Vector3<f32>>, index: List<i32>) -> Outcome<NodeDef> {
        let points = self.add(NodeDef::new("Coordinate").set("point", points))?;
        Ok(NodeDef::new("IndexedFaceSet")
            .hold("coord", points)
            .set("coordIndex", index)
            .set("creaseAngle", CREASE_ANGLE)
            .set("solid", false))
    }

    /// Asks for room before it is allocated.
    pub fn spend(&mut self, bytes: usize) -> Outcome {
        let most = self.limits().bytes;
        self.room = self.room.checked_sub(bytes as u64).ok_or_else(|| {
            refusal(format!(
                "it expands to more than {most} bytes; --max-bytes raises the limit"
            ))
        })?;
        Ok(())
    }

    /// Reads a file that the model names, as an Inline's is read. The inner error costs only that file.
    pub fn side_file<'u>(&mut self, url: &'u str) -> Outcome<Result<Resource<'u>, String>> {
        let folder = self.path.map(url::folder_of);
        let mut found = url::read_at_most(url, folder, self.limits().bytes);
        if let Ok(found) = &mut found {
            self.spend(found.bytes.len())?;
            if let Some(repair) = found.repair.take() {
                self.warn(repair);
            }
        }
        Ok(found)
    }

    /// Any file at all reads as a buffer, so only its name says that it is one.
    pub fn check_buffer_name(&mut self, url: &str, path: &Path) {
        if !url::is_named(path, &["bin", "glbin", "glbuf"]) {
            let message = format!("the buffer {} is not named `.bin`", url::shown(url));
            self.warnings
                .push(Diagnostic::warning(Subject::Scope, message).because(Cause::RawFile));
        }
    }

    /// Says it once, however often it is so.
    pub fn warn(&mut self, message: impl Into<String>) {
        self.warn_at(None, message);
    }

    pub fn warn_at(&mut self, location: Option<Location>, message: impl Into<String>) {
        let message = match self.warnings.len() {
            ..MOST_WARNINGS => message.into(),
            _ => "there are more warnings, which are left out".into(),
        };
        if self.said.insert(message.clone()) {
            let mut warning = Diagnostic::warning(Subject::Scope, message);
            warning.location = location;
            self.warnings.push(warning);
        }
    }

    /// The document, unless a number in the file made a value that no field can hold.
    pub fn finish(mut self) -> Outcome<Loaded> {
        if !(self.scope.nodes.values()).any(|it| &*it.type_name == "Shape") {
            self.warn("the model has nothing to draw");
        }
        let mut document = Document::default();
        document.scene = self.scope;
        for found in check(&document, self.registry) {
            if found.is_error() {
                return Err(Box::new(found));
            }
            self.warnings.push(found);
        }
        Ok(Loaded::new(document, self.warnings, SourceMap::default()))
    }
}

/// Gives a node its fields by name, since this crate knows no node type's code.
pub(super) trait Fill {
    fn set(self, field: &str, value: impl Into<Value>) -> Self;
    fn hold(self, field: &str, node: impl Into<Option<Name>>) -> Self;
    fn hold_all(self, field: &str, nodes: Vec<Name>) -> Self;
}

impl Fill for NodeDef {
    fn set(mut self, field: &str, value: impl Into<Value>) -> Self {
        (self.fields).insert(field.into(), Authored::Value(value.into()));
        self
    }

    fn hold(mut self, field: &str, node: impl Into<Option<Name>>) -> Self {
        (self.fields).insert(field.into(), Authored::Node(node.into()));
        self
    }

    fn hold_all(mut self, field: &str, nodes: Vec<Name>) -> Self {
        self.fields.insert(field.into(), Authored::Nodes(nodes));
        self
    }
}

/// From 0 to 1, as colours and most factors must be. NaN is 0.
pub(super) fn share(number: f32) -> f32 {
    if number > 0.0 { number.min(1.0) } else { 0.0 }
}
