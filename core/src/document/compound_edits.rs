//! Edits that take several steps to leave a document consistent.

use std::collections::HashSet;

use super::edit::Edit;
use super::model::{Authored, Document, Route};
use crate::name::{Endpoint, Name, ScopeName};

impl Document {
    /// The edit that puts the scene on one engine, and has no collection name another.
    #[doc(hidden)]
    pub fn engine_switch(&self, engine: &str) -> Edit {
        const FIELD: &str = "physicsEngine";
        let mut steps = Vec::new();
        for (scope, body) in self.scopes() {
            let naming = (body.nodes.iter()).filter(|(_, it)| {
                it.type_name.ends_with("BodyCollection") && it.fields.contains_key(FIELD)
            });
            steps.extend(naming.map(|(name, _)| Edit::SetField {
                scope: scope.clone(),
                field: Endpoint::new(name.clone(), FIELD),
                value: None,
            }));
        }
        if *self.physics.backend != *engine {
            let mut settings = self.physics.clone();
            settings.backend = engine.into();
            steps.push(Edit::SetPhysics(settings));
        }
        Edit::Batch(steps)
    }

    /// The edit that gives it the scene and the units of `other`.
    #[doc(hidden)]
    pub fn change_to(&self, other: &Self) -> Edit {
        let (old, new, scope) = (&self.scene, &other.scene, || ScopeName::Scene);
        let is_kept = |name: &Name| old.nodes.get(name) == new.nodes.get(name);
        let [old_routes, new_routes] =
            [old, new].map(|it| it.routes.iter().collect::<HashSet<_>>());
        let stays = |it: &&Route| {
            old_routes.contains(it)
                && new_routes.contains(it)
                && is_kept(&it.from.node)
                && is_kept(&it.to.node)
        };
        let mut steps = Vec::new();
        for route in old.routes.iter().rev().filter(|it| !stays(it)).cloned() {
            steps.push(Edit::RemoveRoute {
                scope: scope(),
                route,
            });
        }
        for name in old.nodes.keys().rev().filter(|it| !is_kept(it)).cloned() {
            if !new.nodes.contains_key(&name) {
                steps.push(Edit::SetLayout {
                    scope: scope(),
                    node: name.clone(),
                    position: None,
                });
                steps.push(Edit::SetPins {
                    scope: scope(),
                    node: name.clone(),
                    fields: Vec::new(),
                });
            }
            steps.push(Edit::RemoveNode {
                scope: scope(),
                name,
            });
        }
        for (index, (name, node)) in new
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, it)| !is_kept(it.0))
        {
            steps.push(Edit::AddNode {
                scope: scope(),
                name: name.clone(),
                node: node.clone(),
                index: Some(index),
            });
        }
        for (index, route) in new.routes.iter().enumerate().filter(|(_, it)| !stays(it)) {
            steps.push(Edit::AddRoute {
                scope: scope(),
                route: route.clone(),
                index: Some(index),
            });
        }
        steps.push(Edit::SetRoot {
            scope: scope(),
            root: new.root.clone(),
        });
        steps.push(Edit::SetUnits(other.units));
        Edit::Batch(steps)
    }

    /// The edit that deletes nodes together with their routes, their cards' places and every
    /// mention of them. Its inverse brings all of that back.
    pub fn deletion(&self, scope: &ScopeName, names: &[Name]) -> Edit {
        let mut steps = Vec::new();
        let Some(body) = self.scope(scope) else {
            return Edit::Batch(steps);
        };
        let doomed: HashSet<&Name> = names.iter().collect();
        if let ScopeName::Prototype(name) = scope
            && (body.defaults.values().flatten()).any(|held| doomed.contains(held))
        {
            let mut prototype = self.prototypes[name].clone();
            prototype.body.defaults.retain(|_, held| {
                held.retain(|it| !doomed.contains(it));
                !held.is_empty()
            });
            steps.push(Edit::SetPrototype {
                name: name.clone(),
                prototype: Some(prototype.into()),
                index: None,
            });
        }
        let scope = || scope.clone();

        for route in body.routes.iter().rev() {
            if doomed.contains(&route.from.node) || doomed.contains(&route.to.node) {
                let (scope, route) = (scope(), route.clone());
                steps.push(Edit::RemoveRoute { scope, route });
            }
        }
        let spared = |name: &Name| (!doomed.contains(name)).then(|| name.clone());
        for (name, node) in &body.nodes {
            for (field, value) in &node.fields {
                if value.nodes().iter().any(|held| doomed.contains(held)) {
                    let rest: Authored = value.map_nodes(spared);
                    steps.push(Edit::SetField {
                        scope: scope(),
                        field: Endpoint::new(name.clone(), field.clone()),
                        value: (!rest.nodes().is_empty()).then_some(rest),
                    });
                }
            }
        }
        if body.root.iter().any(|name| doomed.contains(name)) {
            let (scope, root) = (scope(), body.root.iter().filter_map(spared).collect());
            steps.push(Edit::SetRoot { scope, root });
        }
        for name in body.nodes.keys().rev().filter(|name| doomed.contains(name)) {
            steps.push(Edit::SetLayout {
                scope: scope(),
                node: name.clone(),
                position: None,
            });
            if body.pins.contains_key(name) {
                let (scope, node) = (scope(), name.clone());
                steps.push(Edit::SetPins {
                    scope,
                    node,
                    fields: Vec::new(),
                });
            }
            let (scope, name) = (scope(), name.clone());
            steps.push(Edit::RemoveNode { scope, name });
        }
        Edit::Batch(steps)
    }
}
