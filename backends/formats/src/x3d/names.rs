//! Gives each node a unique name, and finds what a DEF name means at a place in the file.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap, HashSet};

use fieldroute_core::{Endpoint, Name, did_you_mean};

use super::statements::{Region, Statement};
use super::tree::{Element, Tree};
use super::types::Types;
use crate::numbering::Numbering;

/// Looking for a likely spelling costs a pass over the names, so a badly broken file gets only so
/// many, among so many names.
const MOST_HINTS: usize = 50;
const MOST_COMPARED: usize = 5000;

/// The names of one scope.
pub(super) struct Names<'a> {
    /// By element. They are asked for nearly in order, which a tree serves from the cache.
    given: BTreeMap<usize, Name>,
    /// The elements that define each DEF name, in order.
    definitions: HashMap<&'a str, Vec<usize>>,
    defined_in_order: Vec<&'a str>,
    made: HashSet<Name>,
    numbering: Numbering,
    /// The Inlines that offer all their names, as H3D's can.
    open_inlines: Vec<usize>,
    /// The Inlines that offer their names after a prefix, as X3DOM's can, by that prefix.
    name_spaces: HashMap<&'a str, usize>,
    /// The names that are taken to be theirs, in order.
    pub borrowed: Vec<&'a str>,
    has_inline: bool,
    hints: Cell<usize>,
}

/// What a name means.
#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    Element(usize),
    /// A node in an Inline that offers all its names.
    Borrowed(&'a str),
}

impl<'a> Names<'a> {
    pub fn of(tree: &'a Tree<'_>, region: &Region, types: &'a Types) -> Self {
        let nodes = || {
            let found = region.statements.iter().filter(|(_, it)| it.makes_node());
            found.map(|&(index, _)| (index, &tree.elements[index]))
        };
        let inlines = || nodes().filter(|(_, it)| it.name == "Inline");
        let open = inlines().filter(|(_, it)| it.word("importMode") == Some("AUTO"));
        let mut names = Self {
            given: BTreeMap::new(),
            definitions: HashMap::new(),
            defined_in_order: Vec::new(),
            made: HashSet::new(),
            numbering: Numbering::default(),
            open_inlines: open.map(|(index, _)| index).collect(),
            name_spaces: (inlines()
                .filter_map(|(index, it)| Some((it.word("nameSpaceName")?, index))))
            .collect(),
            borrowed: Vec::new(),
            has_inline: inlines().next().is_some(),
            hints: Cell::new(0),
        };
        for (index, element) in nodes() {
            // A page may reach one node by its `id` and by its DEF.
            let id = element
                .word("id")
                .filter(|it| Some(*it) != defined_name(element));
            for name in defined_name(element).into_iter().chain(id) {
                names.definitions.entry(name).or_default().push(index);
                names.defined_in_order.push(name);
            }
        }
        if !(names.open_inlines.is_empty() && names.name_spaces.is_empty()) {
            let users = region
                .all(Statement::Use)
                .chain(region.all(Statement::Route))
                .chain(region.all(Statement::Export));
            let used = users.flat_map(|it| {
                ["USE", "fromNode", "toNode", "localDEF"].map(|key| tree.elements[it].word(key))
            });
            for name in used.flatten() {
                if names.lender(name).is_some()
                    && !names.definitions.contains_key(name)
                    && names.made.insert(name.into())
                {
                    names.borrowed.push(name);
                }
            }
        }
        for (index, element) in nodes() {
            // Once the file is read a name means its last definition, so that one keeps it.
            let is_last = |name| names.definitions[name].last() == Some(&index);
            let type_name = types.of_node(index).map_or(element.name, |it| it);
            let name = match defined_name(element) {
                Some(name) if is_last(name) && name != Endpoint::SELF => name.into(),
                other => names.fresh(other.unwrap_or(type_name)),
            };
            names.given.insert(index, name);
        }
        names
    }

    /// If an Inline may have the node called `name`: that Inline, unless several may, and the
    /// node's name there.
    pub fn lender<'n>(&self, name: &'n str) -> Option<(Option<usize>, &'n str)> {
        let spaced = name
            .split_once("__")
            .and_then(|(space, inner)| Some((self.name_spaces.get(space)?, inner)));
        match (spaced, &self.open_inlines[..]) {
            (Some((&inline, inner)), _) => Some((Some(inline), inner)),
            (None, []) => None,
            _ if name == Endpoint::SELF => None,
            (None, &[only]) => Some((Some(only), name)),
            (None, _) => Some((None, name)),
        }
    }

    /// Each element whose DEF name a later one takes, with that name.
    pub fn displaced(&self) -> impl Iterator<Item = (usize, &'a str)> {
        (self.definitions.iter())
            .flat_map(|(name, all)| all[..all.len() - 1].iter().map(|index| (*index, *name)))
    }

    /// The first of `stem`, `stem2`, `stem3`… that neither a DEF nor an earlier call has taken.
    pub fn fresh(&mut self, stem: &str) -> Name {
        self.numbering.node_name(stem, |it| {
            !self.definitions.contains_key(&**it) && self.made.insert(it.clone())
        })
    }

    /// The name of the node that an element makes.
    pub fn of_element(&self, element: usize) -> Name {
        self.given.get(&element).cloned().unwrap_or_default()
    }

    pub fn of_meaning(&self, meaning: Meaning<'_>) -> Name {
        match meaning {
            Meaning::Element(element) => self.of_element(element),
            Meaning::Borrowed(name) => name.into(),
        }
    }

    /// The element that `name` means at the element `place`: its latest definition or, if none has
    /// come yet, its next.
    pub fn resolve<'n>(&self, name: &'n str, place: usize) -> Result<Meaning<'n>, String> {
        match self.definitions.get(name) {
            Some(all) => {
                let latest = all.partition_point(|it| *it < place).saturating_sub(1);
                Ok(Meaning::Element(all[latest]))
            }
            None if self.lender(name).is_some() => Ok(Meaning::Borrowed(name)),
            None => Err(self.no_such_name(name)),
        }
    }

    fn no_such_name(&self, name: &str) -> String {
        let asked = self.hints.replace(self.hints.get() + 1);
        let compared = if asked < MOST_HINTS { MOST_COMPARED } else { 0 };
        let mut hint = did_you_mean(name, self.defined_in_order.iter().take(compared));
        if hint.is_empty() && self.has_inline {
            hint = "; one in an Inline needs an IMPORT".into();
        }
        format!("no node is defined as `{name}`{hint}")
    }
}

fn defined_name<'a>(element: &'a Element<'_>) -> Option<&'a str> {
    match element.name {
        "IMPORT" => ["AS", "importedDEF", "exportedDEF"]
            .into_iter()
            .find_map(|it| element.word(it)),
        _ => element.word("DEF").or_else(|| element.word("id")),
    }
}
