//! Replaces an instance of a prototype with the nodes inside it.

use std::collections::HashSet;

use egui::Pos2;
use fieldroute_core::{Access, Authored, Endpoint, FieldType, Name, Prototype, Route};

use super::draft::{Draft, Outcome};
use super::fragment::{Renaming, top_left};
use super::here::{Bond, Here};

impl Draft {
    /// Unpacks one instance, with its top left card at `corner`. A prototype that nothing uses any
    /// more goes too. Returns the new nodes.
    pub fn unpack(&mut self, instance: &Name, corner: Pos2) -> Outcome<Vec<Name>> {
        let here = self.here();
        let not_instance = || format!("{instance} is not a subgraph");
        let (index, _, node) = here
            .scope
            .nodes
            .get_full(instance)
            .ok_or_else(not_instance)?;
        let node = node.clone();
        let mut prototype = here
            .document
            .prototypes
            .get(&node.type_name)
            .ok_or_else(not_instance)?
            .clone();
        if let Some(url) = prototype.url.first() {
            return Err(format!(
                "{} is defined in another file, {url}",
                node.type_name
            ));
        }
        prototype.body.layout.remove(Endpoint::SELF);
        let routes = here.scope.routes.clone();
        let root = here.scope.root.clone();
        let holders: Vec<_> = (here.holdings().filter(|it| it.held == instance))
            .map(|it| {
                (
                    it.endpoint(),
                    it.bond,
                    here.held_in(&it.endpoint()).to_vec(),
                )
            })
            .collect();

        self.remove(&HashSet::from([instance.clone()]))?;
        let renaming = self.merge(
            &prototype.body,
            corner - top_left(&prototype.body),
            Some(index),
        )?;
        let tops: Vec<Name> = prototype
            .body
            .root
            .iter()
            .filter_map(|it| renaming.get(it).cloned())
            .collect();
        let spliced = |held: &[Name], count: usize| -> Vec<Name> {
            let standing_for = |it: &Name| {
                if it == instance {
                    tops.iter().take(count).cloned().collect()
                } else {
                    vec![it.clone()]
                }
            };
            held.iter().flat_map(standing_for).collect()
        };
        self.set_root(spliced(&root, tops.len()))?;
        for (field, bond, held) in holders {
            let is_list = self
                .here()
                .field(&field)
                .is_none_or(|it| it.field_type().is_multiple());
            self.set_held(
                &field,
                spliced(
                    &held,
                    if bond == Bond::Child && is_list {
                        tops.len()
                    } else {
                        1
                    },
                ),
            )?;
        }

        let border = Border::new(instance, &prototype, &routes, &renaming);
        for field in prototype
            .declares
            .iter()
            .filter(|it| it.access.is_authored())
        {
            let held = prototype.body.defaults.get(&field.name);
            let held = held
                .map(|all| Vec::from_iter(all.iter().filter_map(|it| renaming.get(it).cloned())));
            let default = match field.field_type() {
                FieldType::SFNode => held.map(|mut it| Authored::Node(it.pop())),
                FieldType::MFNode => held.map(Authored::Nodes),
                _ => Some(Authored::Value(field.default.clone())),
            };
            if let Some(value) = node.fields.get(&field.name).cloned().or(default) {
                self.hand_on(&border, &field.name, &value)?;
            }
        }
        let mut staying = 0;
        for route in &routes {
            if !route.touches(instance) {
                staying += 1;
                continue;
            }
            for route in border.joined(&seen_from_border(route, instance)) {
                staying += usize::from(self.add_if_new(route, Some(staying))?);
            }
        }
        for route in border.halves.iter().flat_map(|it| border.joined(it)) {
            self.add_if_new(route, None)?;
        }
        if !is_used(self.here(), &node.type_name) {
            self.set_prototype(&node.type_name, None)?;
        }
        Ok(prototype
            .body
            .nodes
            .keys()
            .map(|it| renaming[it].clone())
            .collect())
    }

    fn add_if_new(&mut self, route: Route, index: Option<usize>) -> Outcome<bool> {
        let is_new = route.from != route.to
            && !self
                .here()
                .scope
                .routes
                .iter()
                .any(|it| it.joins_same(&route));
        if is_new {
            self.insert_route(route, index)?;
        }
        Ok(is_new)
    }

    /// Authors the value of one of the instance's fields in the fields that got it at load.
    fn hand_on(&mut self, border: &Border, field: &Name, value: &Authored) -> Outcome {
        let start = Endpoint::new(Endpoint::SELF, field.clone());
        for route in border.onward(&Route::new(start.clone(), start.clone())) {
            let Some(info) = self
                .here()
                .field(&route.to)
                .filter(|_| !route.silent && !route.muted)
            else {
                continue;
            };
            if info.access == Access::InputOnly {
                return Err(format!(
                    "the subgraph's `{field}` sends its value to {}, which cannot keep one: route a constant to that instead",
                    route.to
                ));
            }
            let is_default = matches!(value, Authored::Value(value) if *value == info.default);
            self.set(&route.to, (!is_default).then(|| value.clone()))?;
        }
        Ok(())
    }
}

/// The routes that start or end at an instance's fields, from outside or from inside. All call the
/// instance `self`, since a node from inside may take over its name.
struct Border {
    halves: Vec<Route>,
}

fn is_border(field: &Endpoint) -> bool {
    &*field.node == Endpoint::SELF
}

fn with_nodes(route: &Route, change: impl Fn(&Name) -> Name) -> Route {
    let mut route = route.clone();
    (route.from.node, route.to.node) = (change(&route.from.node), change(&route.to.node));
    route
}

fn seen_from_border(route: &Route, instance: &Name) -> Route {
    with_nodes(route, |it| {
        if it == instance {
            Endpoint::SELF.into()
        } else {
            it.clone()
        }
    })
}

impl Border {
    fn new(instance: &Name, prototype: &Prototype, outer: &[Route], renaming: &Renaming) -> Self {
        let outer = outer
            .iter()
            .filter(|it| it.touches(instance))
            .map(|it| seen_from_border(it, instance));
        let inner = (prototype
            .body
            .routes
            .iter()
            .filter(|it| it.touches(Endpoint::SELF)))
        .map(|route| with_nodes(route, |it| renaming.get(it).unwrap_or(it).clone()));
        Self {
            halves: outer.chain(inner).collect(),
        }
    }

    /// The whole routes that `half` is a piece of.
    fn joined(&self, half: &Route) -> Vec<Route> {
        if !is_border(&half.from) {
            return self.onward(half);
        }
        let starts = self.halves.iter().filter(|it| !is_border(&it.from));
        starts
            .filter(|it| it.to == half.from)
            .flat_map(|it| self.onward(&chained(it, half)))
            .collect()
    }

    /// `route` carried on through the instance's fields, to each field beyond them.
    fn onward(&self, route: &Route) -> Vec<Route> {
        let mut whole = Vec::new();
        let mut waiting = vec![route.clone()];
        let mut passed = HashSet::new();
        while let Some(route) = waiting.pop() {
            if !is_border(&route.to) {
                whole.push(route);
            } else if passed.insert(route.to.clone()) {
                let next = self.halves.iter().rev().filter(|it| it.from == route.to);
                waiting.extend(next.map(|it| chained(&route, it)));
            }
        }
        whole
    }
}

fn chained(first: &Route, second: &Route) -> Route {
    let mut route = Route::new(first.from.clone(), second.to.clone());
    (route.silent, route.muted) = (first.silent || second.silent, first.muted || second.muted);
    route
}

fn is_used(here: Here<'_>, prototype: &Name) -> bool {
    here.document.scopes().any(|(name, scope)| {
        let there = Here::new(here.document, here.catalog, &name);
        scope
            .nodes
            .keys()
            .any(|it| there.prototype_of(it) == Some(prototype))
    })
}
