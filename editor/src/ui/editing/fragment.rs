//! Copying, pasting and duplicating. What is copied is itself a scene file.

use std::collections::{HashMap, HashSet};

use egui::{Pos2, Vec2};
use fieldroute_core::{
    Authored, Document, Edit, Endpoint, Name, NodeDef, Role, Route, Scope, ScopeName, Value, json,
};

use super::draft::{Draft, Outcome};
use super::here::{Bond, Here};

/// Old names, and the names that the nodes got.
pub(super) type Renaming = HashMap<Name, Name>;

impl Here<'_> {
    /// The nodes as a scope of their own, with the routes among them. They may name others still.
    pub(super) fn extract(
        self,
        nodes: &HashSet<Name>,
        card_of: impl Fn(&Name) -> Option<Pos2>,
    ) -> Scope {
        let mut part = Scope::default();
        for name in self.in_order(nodes) {
            part.layout
                .extend(card_of(&name).map(|it| (name.clone(), it.into())));
            part.pins.extend(
                self.scope
                    .pins
                    .get(&name)
                    .map(|it| (name.clone(), it.clone())),
            );
            part.nodes
                .insert(name.clone(), self.scope.nodes[&name].clone());
        }
        let is_inside = |it: &&Route| nodes.contains(&it.from.node) && nodes.contains(&it.to.node);
        part.routes = self
            .scope
            .routes
            .iter()
            .filter(is_inside)
            .cloned()
            .collect();

        let contents = || self.holdings().filter(|it| it.bond != Bond::Reference);
        let within: HashSet<&Name> = contents()
            .filter(|it| nodes.contains(it.holder))
            .map(|it| it.held)
            .collect();
        let placed = contents().filter(|it| it.bond == Bond::Child && !within.contains(it.held));
        let mut seen = HashSet::new();
        part.root = (self.scope.root.iter().chain(placed.map(|it| it.held)))
            .filter(|it| nodes.contains(*it) && seen.insert(*it))
            .cloned()
            .collect();
        part
    }

    /// The text for the clipboard: the nodes with their contents, their keyframes and the prototypes that they use.
    pub fn copy(self, nodes: &[Name], card_of: impl Fn(&Name) -> Option<Pos2>) -> String {
        let nodes = self.with_contents_and_keyframes(nodes);
        let mut fragment = Document::default();
        fragment.physics = self.document.physics.clone();
        fragment.scene = self.extract(&nodes, card_of);
        for node in fragment.scene.nodes.values_mut() {
            rename_held(node, |held| nodes.get(held).cloned());
        }
        let mut used: HashSet<&Name> = HashSet::new();
        let mut waiting: Vec<&Name> = nodes
            .iter()
            .filter_map(|it| self.prototype_of(it))
            .collect();
        while let Some(name) = waiting.pop() {
            if used.insert(name) {
                let scope = ScopeName::Prototype(name.clone());
                let inside = Here::new(self.document, self.catalog, &scope);
                let inner = inside
                    .scope
                    .nodes
                    .keys()
                    .filter_map(|it| inside.prototype_of(it));
                waiting.extend(
                    inner.filter_map(|it| Some(self.document.prototypes.get_key_value(it)?.0)),
                );
            }
        }
        fragment.prototypes = self.document.prototypes.clone();
        fragment.prototypes.retain(|name, _| used.contains(name));
        json::write(&fragment)
    }
}

impl Draft {
    /// Adds the scene in `text`, with its top left card at `corner`. Returns the new nodes.
    pub fn paste(&mut self, text: &str, corner: Pos2) -> Outcome<Vec<Name>> {
        // A chat wraps a fragment in words and code fences.
        let start = text
            .find(['{', '<'])
            .ok_or("the clipboard holds no nodes")?;
        let end = text
            .rfind(['}', '>'])
            .filter(|&it| it > start)
            .map_or(text.len(), |it| it + 1);
        let registry = self.here().catalog.registry();
        let loaded = fieldroute_formats::read(&text.as_bytes()[start..end], registry);
        let mut fragment = loaded
            .map_err(|why| format!("the clipboard holds no nodes: {why}"))?
            .document;
        self.adopt_prototypes(&mut fragment)?;

        let mut part = fragment.scene;
        // A name that the fragment lacks must not fasten on a node here.
        let own: HashSet<Name> = part.nodes.keys().cloned().collect();
        part.routes
            .retain(|it| own.contains(&it.from.node) && own.contains(&it.to.node));
        for node in part.nodes.values_mut() {
            rename_held(node, |held| own.get(held).cloned());
        }
        let renaming = self.merge(&part, corner - top_left(&part), None)?;
        let mut root = self.here().scope.root.clone();
        root.extend(part.root.iter().filter_map(|it| renaming.get(it).cloned()));
        self.set_root(root)?;
        self.time_keyframes(&part, |it| renaming[it].clone())?;
        Ok(part.nodes.keys().map(|it| renaming[it].clone()).collect())
    }

    /// Adds a fragment's prototypes. One that differs from its namesake here gets another name.
    fn adopt_prototypes(&mut self, fragment: &mut Document) -> Outcome {
        let here = self.here();
        let mut renaming = Renaming::new();
        // Renaming one changes those that use it, which may then differ too.
        loop {
            let differs = |(name, new): &(&Name, &_)| {
                !renaming.contains_key(*name)
                    && here
                        .document
                        .prototypes
                        .get(*name)
                        .is_some_and(|old| old != *new)
            };
            let Some(old) = fragment
                .prototypes
                .iter()
                .find(differs)
                .map(|it| it.0.clone())
            else {
                break;
            };
            let is_taken = |it: &str| {
                fragment.prototypes.contains_key(it) || renaming.values().any(|new| &**new == it)
            };
            let new = here.free_prototype_name(&old, is_taken);
            let bodies = fragment.prototypes.values_mut().map(|it| &mut it.body);
            for node in bodies
                .chain([&mut fragment.scene])
                .flat_map(|it| it.nodes.values_mut())
            {
                retype(node, &old, &new);
            }
            renaming.insert(old, new);
        }
        for (name, prototype) in std::mem::take(&mut fragment.prototypes) {
            let name = renaming.get(&name).unwrap_or(&name);
            if !self.here().document.prototypes.contains_key(name) {
                self.set_prototype(name, Some(prototype))?;
            }
        }
        Ok(())
    }

    /// Copies nodes, their contents and their keyframes beside themselves: in the same parents, and fed
    /// by the same routes. Returns the copies of `nodes`.
    pub fn duplicate(
        &mut self,
        nodes: &[Name],
        card_of: impl Fn(&Name) -> Option<Pos2>,
        offset: Vec2,
    ) -> Outcome<Vec<Name>> {
        let here = self.here();
        let copied = here.with_contents_and_keyframes(nodes);
        let part = here.extract(&copied, card_of);
        let is_incoming =
            |it: &&Route| !copied.contains(&it.from.node) && copied.contains(&it.to.node);
        let incoming: Vec<Route> = here
            .scope
            .routes
            .iter()
            .filter(is_incoming)
            .cloned()
            .collect();
        let takes_more = |field: &Endpoint| {
            here.field(field)
                .is_some_and(|it| it.field_type().is_multiple())
        };
        let parents: Vec<(Endpoint, Name)> = (here.holdings())
            .filter(|it| {
                it.bond == Bond::Child && !copied.contains(it.holder) && part.root.contains(it.held)
            })
            .map(|it| (it.endpoint(), it.held.clone()))
            .filter(|(field, _)| takes_more(field))
            .collect();

        let renaming = self.merge(&part, offset, None)?;
        for mut route in incoming {
            route.to.node = renaming[&route.to.node].clone();
            self.add_route(route)?;
        }
        let mut root = self.here().scope.root.clone();
        let is_child = |name: &&Name| self.here().plays(name, Role::CHILD);
        root.extend(
            part.root
                .iter()
                .filter(is_child)
                .map(|it| renaming[it].clone()),
        );
        self.set_root(root)?;
        for (field, held) in parents {
            self.hold(&field, &renaming[&held])?;
        }
        Ok(nodes
            .iter()
            .filter_map(|it| renaming.get(it).cloned())
            .collect())
    }

    /// Adds another scope's nodes under free names, from `index` in the order or last, with the
    /// routes among them, their cards and the notes. The root is left to the caller.
    pub(super) fn merge(
        &mut self,
        part: &Scope,
        offset: Vec2,
        index: Option<usize>,
    ) -> Outcome<Renaming> {
        let renaming = self.here().free_names(part);
        let renamed = |name: &Name| renaming.get(name).unwrap_or(name).clone();
        for (place, (old, node)) in part.nodes.iter().enumerate() {
            let (name, mut node) = (renamed(old), node.clone());
            node.fields.retain(|_, value| value.nodes().is_empty());
            self.push(|scope| Edit::AddNode {
                scope,
                name: name.clone(),
                node,
                index: index.map(|it| it + place),
            })?;
            if let Some(card) = part.layout.get(old) {
                self.place(&name, Some(Pos2::from(*card) + offset))?;
            }
            if let Some(fields) = part.pins.get(old).cloned() {
                self.push(|scope| Edit::SetPins {
                    scope,
                    node: name,
                    fields,
                })?;
            }
        }
        // Only now, since a running graph is made afresh when a node that it lacked turns up.
        for (old, node) in &part.nodes {
            for (field, value) in node.fields.iter().filter(|(_, it)| !it.nodes().is_empty()) {
                let value = value.map_nodes(|it| Some(renamed(it)));
                self.set(&Endpoint::new(renamed(old), field.clone()), Some(value))?;
            }
        }
        for route in &part.routes {
            if let (Some(from), Some(to)) =
                (renaming.get(&route.from.node), renaming.get(&route.to.node))
            {
                let mut route = route.clone();
                (route.from.node, route.to.node) = (from.clone(), to.clone());
                self.add_route(route)?;
            }
        }
        if !part.notes.is_empty() {
            let mut notes = self.here().scope.notes.clone();
            notes.extend(part.notes.iter().cloned().map(|mut note| {
                note.area[0] += offset.x;
                note.area[1] += offset.y;
                note
            }));
            self.set_notes(notes)?;
        }
        Ok(renaming)
    }
}

impl Here<'_> {
    fn free_names(self, part: &Scope) -> Renaming {
        let mut next_number: HashMap<&str, usize> = HashMap::new();
        let mut renaming = Renaming::new();
        for old in part.nodes.keys() {
            let stem = old.trim_end_matches(|c: char| c.is_ascii_digit());
            let mut name = old.clone();
            while self.scope.nodes.contains_key(&name)
                || (name != *old && part.nodes.contains_key(&name))
            {
                let number = next_number.entry(stem).or_insert(1);
                *number += 1;
                name = format!("{stem}{number}").into();
            }
            renaming.insert(old.clone(), name);
        }
        renaming
    }

    pub(super) fn free_prototype_name(self, wanted: &str, is_taken: impl Fn(&str) -> bool) -> Name {
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names
            .find(|it| self.catalog.named(it).is_none() && !is_taken(it))
            .unwrap_or_default()
            .into()
    }
}

pub(super) fn top_left(part: &Scope) -> Pos2 {
    let cards = part.layout.values().map(|it| Pos2::from(*it));
    cards.reduce(Pos2::min).unwrap_or_default()
}

fn rename_held(node: &mut NodeDef, change: impl Fn(&Name) -> Option<Name>) {
    node.fields.retain(|_, value| {
        let had_nodes = !value.nodes().is_empty();
        *value = value.map_nodes(&change);
        !had_nodes || !value.nodes().is_empty()
    });
}

/// Makes an instance or a spawner of the prototype `old` one of `new`. Says whether it was one.
pub(super) fn retype(node: &mut NodeDef, old: &Name, new: &Name) -> bool {
    let used = match node.fields.get_mut("prototype") {
        Some(Authored::Value(Value::SFString(spawned))) if node.type_name != *old => spawned,
        _ => &mut node.type_name,
    };
    let is_user = used == old;
    if is_user {
        *used = new.clone();
    }
    is_user
}
