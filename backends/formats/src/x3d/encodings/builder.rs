//! Grows a tree as a parser walks its file, within the stated limits.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use fieldroute_core::{Limits, SourceMap};

use crate::x3d::report::counted;
use crate::x3d::thesis;
use crate::x3d::tree::{Attribute, Element, Encoding, Tree};

/// A byte offset, and why the file cannot be read past it.
pub(super) type Fault = (usize, String);

/// The elements that are not nodes, and so are no level of nesting.
const STATEMENTS: [&str; 17] = [
    "X3D",
    "head",
    "component",
    "unit",
    "meta",
    "Scene",
    "ROUTE",
    "IMPORT",
    "EXPORT",
    "ProtoDeclare",
    "ProtoInterface",
    "ProtoBody",
    "ExternProtoDeclare",
    "field",
    "fieldValue",
    "IS",
    "connect",
];

/// More kinds of repair than anyone would read.
const MOST_REPAIRS: usize = 200;

/// An element whose end has not come yet.
struct Open {
    index: usize,
    /// How many levels of nodes its contents lie within. A Shape and its parts are not levels.
    levels: usize,
    is_in_shape: bool,
}

pub(super) struct Builder<'a> {
    pub source: &'a str,
    limits: Limits,
    elements: Vec<Element<'a>>,
    open: Vec<Open>,
    nodes: usize,
    /// By message: where it first applied, and how many more times.
    repairs: HashMap<String, (usize, usize)>,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a str, limits: &Limits) -> Self {
        Self {
            source,
            limits: *limits,
            elements: Vec::new(),
            open: Vec::new(),
            nodes: 0,
            repairs: HashMap::new(),
        }
    }

    /// Where a slice of the source starts.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.source.as_ptr().addr()
    }

    pub fn begin(&mut self, name: &'a str, offset: usize) -> Result<(), Fault> {
        let is_node = !STATEMENTS.iter().any(|it| it.eq_ignore_ascii_case(name));
        let (levels, is_in_shape) =
            (self.open.last()).map_or((0, false), |it| (it.levels, it.is_in_shape));
        let Limits { depth, nodes, .. } = self.limits;
        // What is not counted as a level is bounded too.
        if levels > depth || self.open.len() > depth.saturating_mul(3).saturating_add(64) {
            let message =
                format!("nodes are nested more than {depth} deep; --max-depth raises the limit");
            return Err((offset, message));
        }
        self.nodes += usize::from(is_node);
        let statements = self.elements.len() + 1 - self.nodes;
        if self.nodes > nodes || statements > nodes.max(Limits::default().nodes) {
            let message =
                format!("the file holds more than {nodes} nodes; --max-nodes raises the limit");
            return Err((offset, message));
        }
        let is_in_shape = is_in_shape || name.eq_ignore_ascii_case("Shape");
        self.open.push(Open {
            index: self.elements.len(),
            levels: levels + usize::from(is_node && !is_in_shape),
            is_in_shape,
        });
        self.elements.push(element(name, offset));
        Ok(())
    }

    /// Gives the open element an attribute.
    pub fn attribute(&mut self, name: &'a str, value: impl Into<Cow<'a, str>>, offset: usize) {
        self.push(Attribute {
            name,
            value: value.into(),
            offset,
            is_quoted: false,
        });
    }

    pub fn push(&mut self, attribute: Attribute<'a>) {
        if let Some(open) = self.open.last() {
            self.elements[open.index].attributes.push(attribute);
        }
    }

    /// Adds character data to the open element.
    pub fn text(&mut self, text: &str) {
        if let Some(open) = self.open.last() {
            let so_far = &mut self.elements[open.index].text;
            if !(so_far.is_empty() && text.trim().is_empty()) {
                so_far.push_str(text);
            }
        }
    }

    /// Ends the open element, with its last byte before `offset`.
    pub fn end(&mut self, offset: usize) {
        self.close(self.elements.len(), offset);
    }

    /// Ends the open element, and leaves what seemed to be within it to its parent.
    pub fn end_empty(&mut self, offset: usize) {
        if let Some(open) = self.open.last() {
            self.close(open.index + 1, offset);
        }
    }

    fn close(&mut self, end: usize, offset: usize) {
        let Some(Open { index, .. }) = self.open.pop() else {
            return;
        };
        let mut attributes = std::mem::take(&mut self.elements[index].attributes);
        self.drop_repeats(&mut attributes);
        attributes.shrink_to_fit();
        let element = &mut self.elements[index];
        (element.attributes, element.end, element.span.end) = (attributes, end, offset);
    }

    fn drop_repeats(&mut self, attributes: &mut Vec<Attribute<'a>>) {
        if attributes.len() < 2 {
            return;
        }
        join_repeatable(attributes);
        let mut seen = HashSet::with_capacity(attributes.len());
        attributes.reverse();
        attributes.retain(|it| {
            let is_last = seen.insert(it.name);
            if !is_last {
                let message = format!("`{}` is given twice: the last counts", shown(it.name));
                self.repair(it.offset, message);
            }
            is_last
        });
        attributes.reverse();
    }

    /// An element with no contents, whose attributes are words.
    pub fn statement(
        &mut self,
        name: &'a str,
        span: std::ops::Range<usize>,
        attributes: impl IntoIterator<Item = (&'a str, Cow<'a, str>)>,
    ) -> Result<(), Fault> {
        self.begin(name, span.start)?;
        for (name, value) in attributes {
            self.attribute(name, value, span.start);
        }
        self.end(span.end);
        Ok(())
    }

    /// From the innermost outwards.
    pub fn open_elements(&self) -> impl Iterator<Item = &Element<'a>> {
        self.open.iter().rev().map(|it| &self.elements[it.index])
    }

    pub fn current(&self) -> Option<&Element<'a>> {
        self.open_elements().next()
    }

    pub fn current_is_childless(&self) -> bool {
        (self.open.last()).is_some_and(|it| it.index + 1 == self.elements.len())
    }

    pub fn root(&self) -> Option<&Element<'a>> {
        self.elements.first()
    }

    pub fn line_of(&self, element: &Element<'_>) -> usize {
        SourceMap::location(self.source, element.span.start).line
    }

    pub fn repair(&mut self, offset: usize, message: impl Into<String>) {
        let mut message = message.into();
        if self.repairs.len() >= MOST_REPAIRS && !self.repairs.contains_key(&message) {
            message = "there is another slip here".into();
        }
        (self.repairs.entry(message))
            .and_modify(|(first, more)| (*first, *more) = (offset.min(*first), *more + 1))
            .or_insert((offset, 0));
    }

    /// Puts several top-level elements into one root.
    fn wrap(&mut self) {
        let all = &self.elements;
        let after = |it: &&Element<'_>| all.get(it.end);
        let has_parts =
            std::iter::successors(all.first(), after).any(|it| it.is("head") || it.is("Scene"));
        let start = all.first().map_or(0, |it| it.span.start);
        let mut root = element(if has_parts { "X3D" } else { "Scene" }, start);
        (root.end, root.span.end) = (all.len(), self.source.len());
        self.elements.insert(0, root);
        self.elements.iter_mut().for_each(|it| it.end += 1);
        self.repair(start, "no <X3D> encloses the scene, so one is assumed");
    }

    pub fn finish(mut self, encoding: Encoding) -> Tree<'a> {
        while !self.open.is_empty() {
            self.end(self.source.len());
        }
        if self.root().is_none_or(|it| it.end < self.elements.len()) {
            self.wrap();
        }
        let mut around: Vec<(usize, usize)> = Vec::new();
        for (index, element) in self.elements.iter_mut().enumerate() {
            while around.pop_if(|(_, end)| *end <= index).is_some() {}
            element.parent = around.last().map(|(parent, _)| *parent);
            around.push((index, element.end));
        }
        let with_count = |(message, (offset, more)): (String, _)| match more {
            0 => (offset, message),
            _ => (offset, counted(&message, more)),
        };
        let mut repairs: Vec<_> = self.repairs.into_iter().map(with_count).collect();
        repairs.sort();
        Tree {
            source: self.source,
            encoding,
            elements: self.elements,
            repairs,
        }
    }
}

fn element(name: &str, offset: usize) -> Element<'_> {
    Element {
        name,
        attributes: Vec::new(),
        text: String::new(),
        span: offset..offset,
        parent: None,
        end: 0,
    }
}

/// The start of some text, to quote in a message.
pub(super) fn shown(text: &str) -> String {
    let line = text.trim().chars().take_while(|it| !it.is_control());
    line.take(40).collect()
}

/// Makes one list of the values of each attribute that may be given many times.
fn join_repeatable(attributes: &mut Vec<Attribute<'_>>) {
    let repeatable = attributes.extract_if(.., |it| thesis::is_repeatable(it.name));
    let mut joined: Vec<Attribute<'_>> = Vec::new();
    for attribute in repeatable {
        match joined.iter_mut().find(|it| it.name == attribute.name) {
            Some(first) => first.value.to_mut().extend([" ", &attribute.value]),
            None => joined.push(attribute),
        }
    }
    attributes.extend(joined);
}
