//! What X3D has no way to say: a scene in Fieldroute's JSON that holds just what reading the X3D
//! would not bring back. Whatever someone changes in the X3D afterwards stands.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use fieldroute_core::{
    Authored, Catalog, Document, Endpoint, Kept, Name, NodeDef, Registry, Route, Scope, json,
};

use super::departures;

/// Stands for a field that an import fills in, and that the author left.
fn unset() -> Authored {
    Authored::Kept(Kept::Json("null".into()))
}

/// Whether a ROUTE can say all of a route but when it first sends.
pub(super) fn is_plain(route: &Route, scope: &Scope) -> bool {
    // The prototype that stands for a type has only that type's fields.
    let is_own = |end: &Endpoint| {
        scope.nodes.get(&end.node).is_some_and(|node| {
            super::components::is_standard(&node.type_name)
                || node.declares.iter().all(|it| it.name != end.field)
        })
    };
    !route.muted && is_own(&route.from) && is_own(&route.to)
}

/// The text that turns `imported` into `original`, on one line. It is empty if they are the same.
pub(super) fn between(imported: &Document, original: &Document) -> String {
    if is_same(imported, original) {
        return String::new();
    }
    let mut annex = Document::default();
    annex.physics = original.physics.clone();
    annex.units = original.units;
    annex.scene = difference(&imported.scene, &original.scene);
    let is_in_order = imported.prototypes.keys().eq(original.prototypes.keys());
    for (name, prototype) in &original.prototypes {
        let read = imported.prototypes.get(name);
        if let Some(read) = read
            .filter(|it| *it != prototype || !is_in_order || !is_ordered(&it.body, &prototype.body))
        {
            let part = annex.prototypes.entry(name.clone()).or_default();
            part.body = difference(&read.body, &prototype.body);
            if read.declares != prototype.declares {
                part.declares = prototype.declares.clone();
            }
        }
    }
    json::write(&annex).lines().map(str::trim).collect()
}

/// Equal, and in the same order.
pub(super) fn is_same(a: &Document, b: &Document) -> bool {
    a == b && (a.scopes().zip(b.scopes())).all(|(a, b)| a.0 == b.0 && is_ordered(a.1, b.1))
}

fn is_ordered(a: &Scope, b: &Scope) -> bool {
    a.nodes.keys().eq(b.nodes.keys())
}

fn difference(imported: &Scope, original: &Scope) -> Scope {
    let mut part = original.clone();
    part.defaults.clear();
    if imported.root == original.root {
        part.root.clear();
    }
    if imported.routes == original.routes {
        part.routes.clear();
    }
    // The order breaks ties while running, so it is part of the scene.
    let is_in_order = is_ordered(imported, original);
    part.nodes.retain(|name, node| {
        let Some(read) = imported
            .nodes
            .get(name)
            .filter(|it| *it != node || !is_in_order)
        else {
            return false;
        };
        let filled_in = read
            .fields
            .keys()
            .filter(|it| !node.fields.contains_key(*it));
        let filled_in: Vec<Name> = filled_in.cloned().collect();
        node.fields
            .retain(|field, value| read.fields.get(field) != Some(value));
        node.fields
            .extend(filled_in.into_iter().map(|it| (it, unset())));
        if read.declares == node.declares {
            node.declares.clear();
        }
        true
    });
    part
}

pub(super) fn apply(
    document: &mut Document,
    text: &str,
    registry: &Registry,
) -> Result<(), String> {
    if text.trim().is_empty() {
        return Ok(());
    }
    let annex = json::read(text, registry)
        .map_err(|why| why.message)?
        .document;
    let places = places(annex.prototypes.keys());
    let mut prototypes = Vec::from_iter(std::mem::take(&mut document.prototypes));
    reorder(&mut prototypes, |(name, _)| places.get(name).copied());
    document.prototypes = prototypes.into_iter().collect();
    for (name, part) in annex.prototypes {
        if let Some(prototype) = document.prototypes.get_mut(&name) {
            if !part.declares.is_empty() {
                prototype.declares = part.declares;
            }
            merge(&mut prototype.body, part.body);
        }
    }
    (document.physics, document.units) = (annex.physics, annex.units);
    merge(&mut document.scene, annex.scene);

    // The annex did not have the prototypes' fields to read values by.
    let catalog = Catalog::new(registry, document);
    let is_unread = |it: &Authored| matches!(it, Authored::Kept(Kept::Json(_)));
    for node in document.bodies_mut().flat_map(|it| it.nodes.values_mut()) {
        if node.fields.values().any(is_unread) {
            catalog.read_kept(node);
        }
    }
    Ok(())
}

fn merge(scope: &mut Scope, part: Scope) {
    // What is left of the part is the canvas, and keys that this build does not know.
    let read = std::mem::replace(scope, part);
    let mut parts = std::mem::take(&mut scope.nodes);
    let order = places(parts.keys());
    let mut nodes = Vec::from_iter(read.nodes);
    reorder(&mut nodes, |(name, _)| order.get(name).copied());
    for (name, node) in nodes {
        let part = parts
            .swap_remove(&name)
            .filter(|it| it.type_name == node.type_name);
        let node = match part {
            Some(part) => merged(node, part),
            None => node,
        };
        scope.nodes.insert(name, node);
    }
    let order = places(scope.root.iter());
    scope.root = read.root;
    reorder(&mut scope.root, |name| order.get(name).copied());
    scope.defaults = read.defaults;
    let listed = std::mem::take(&mut scope.routes);
    scope.routes = merged_routes(read.routes, listed, scope);
}

fn merged(read: NodeDef, mut node: NodeDef) -> NodeDef {
    if node.declares.is_empty() {
        node.declares = read.declares;
    }
    for (field, value) in read.fields {
        match node.fields.get(&field) {
            Some(given) if *given != unset() => {}
            Some(_) if departures::is_filled_in(&node.type_name, &field, &value) => {
                node.fields.remove(&field);
            }
            _ => {
                node.fields.insert(field, value);
            }
        }
    }
    node
}

fn merged_routes(read: Vec<Route>, mut listed: Vec<Route>, scope: &Scope) -> Vec<Route> {
    if listed.is_empty() {
        return read;
    }
    let ends = |it: &Route| (it.from.clone(), it.to.clone());
    let exists = |it: &Endpoint| &*it.node == Endpoint::SELF || scope.nodes.contains_key(&it.node);
    let in_file: HashSet<_> = read.iter().map(ends).collect();
    listed.retain(|it| {
        exists(&it.from) && exists(&it.to) && (in_file.contains(&ends(it)) || !is_plain(it, scope))
    });
    // One IS is read as a route each way, of which the author may have made one.
    let known: HashSet<_> = listed.iter().map(ends).collect();
    let is_new = |it: &Route| {
        let is_way_back =
            it.touches(Endpoint::SELF) && known.contains(&(it.to.clone(), it.from.clone()));
        !(known.contains(&ends(it)) || is_way_back)
    };
    listed.extend(read.into_iter().filter(is_new));
    listed
}

fn places<'a, T: Clone + Eq + Hash + 'a>(items: impl Iterator<Item = &'a T>) -> HashMap<T, usize> {
    items.cloned().zip(0..).collect()
}

/// Sorts the items that have a rank among the places that they fill, and leaves the others.
fn reorder<T>(items: &mut Vec<T>, rank: impl Fn(&T) -> Option<usize>) {
    let mut ranked: Vec<(usize, usize)> = (items
        .iter()
        .enumerate()
        .filter_map(|(place, it)| Some((rank(it)?, place))))
    .collect();
    let filled: Vec<usize> = ranked.iter().map(|(_, place)| *place).collect();
    ranked.sort_unstable();
    let mut targets: Vec<usize> = (0..items.len()).collect();
    for ((_, from), to) in ranked.into_iter().zip(filled) {
        targets[from] = to;
    }
    let mut moved: Vec<(usize, T)> = targets.into_iter().zip(items.drain(..)).collect();
    moved.sort_by_key(|(to, _)| *to);
    items.extend(moved.into_iter().map(|(_, item)| item));
}
