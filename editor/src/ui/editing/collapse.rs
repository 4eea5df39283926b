//! Turns a selection into a prototype, and leaves one instance in its place.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use egui::Pos2;
use fieldroute_core::{
    Access, Authored, Edit, Endpoint, FieldInfo, Name, NodeDef, Prototype, Route,
};

use super::draft::{Draft, Outcome};
use super::fragment::top_left;
use super::here::{Bond, Here};
use super::interface::declare;

/// How the rest of the scope held the selection.
struct Seat {
    /// The field in which its top nodes stood, or `None` for the root.
    parent: Option<Endpoint>,
    /// The one node that the outside holds otherwise. The instance stands in for it.
    referred: Option<Name>,
}

impl Draft {
    /// Collapses nodes, with the contents that are theirs alone. Each wire that crosses the border
    /// becomes a field of the prototype. Returns the instance.
    pub fn collapse(
        &mut self,
        nodes: &[Name],
        card_of: impl Fn(&Name) -> Option<Pos2>,
    ) -> Outcome<Name> {
        let here = self.here();
        let inside = here.with_own_contents(nodes);
        let first = here.scope.nodes.keys().position(|it| inside.contains(it));
        let first = first.ok_or("select the nodes to collapse first")?;
        let seat = seat(here, &inside)?;
        let type_name =
            here.free_prototype_name("Subgraph", |it| here.scope.nodes.contains_key(it));
        let name = type_name.clone();

        let mut prototype = Prototype::default();
        prototype.body = here.extract(&inside, card_of);
        if let Some(referred) = &seat.referred {
            prototype.body.root.retain(|it| it != referred);
            prototype.body.root.insert(0, referred.clone());
        }
        let mut instance = NodeDef::new(type_name.clone());
        expose_held_nodes(here, &inside, &mut prototype, &mut instance)?;
        let routes = expose_routes(here, &inside, &name, &mut prototype)?;

        let reseated = |held: &[Name]| {
            let mut is_first = true;
            let seated = |it: &Name| {
                if inside.contains(it) {
                    std::mem::take(&mut is_first).then(|| name.clone())
                } else {
                    Some(it.clone())
                }
            };
            held.iter().filter_map(seated).collect::<Vec<Name>>()
        };
        let mut holders: Vec<Endpoint> = (here.holdings())
            .filter(|it| !inside.contains(it.holder) && inside.contains(it.held))
            .map(|it| it.endpoint())
            .collect();
        holders.dedup();
        let holders: Vec<_> = holders
            .into_iter()
            .map(|it| (reseated(here.held_in(&it)), it))
            .collect();
        let root = reseated(&here.scope.root);
        let card = top_left(&prototype.body);

        self.remove(&inside)?;
        self.set_prototype(&type_name, Some(prototype))?;
        self.push(|scope| Edit::AddNode {
            scope,
            name: name.clone(),
            node: instance,
            index: Some(first),
        })?;
        self.place(&name, Some(card))?;
        for (nodes, field) in holders {
            self.set_held(&field, nodes)?;
        }
        if seat.parent.is_none() {
            self.set_root(root)?;
        }
        for (index, route) in routes {
            self.insert_route(route, Some(index))?;
        }
        Ok(name)
    }
}

/// An instance is one node, so it can have one parent and stand in for one node.
fn seat(here: Here<'_>, inside: &HashSet<Name>) -> Outcome<Seat> {
    let at_root = here.scope.root.iter().find(|it| inside.contains(*it));
    let mut parent: Option<(Option<Endpoint>, &Name)> = at_root.map(|it| (None, it));
    let mut referred: Option<&Name> = None;
    for holding in here
        .holdings()
        .filter(|it| !inside.contains(it.holder) && inside.contains(it.held))
    {
        let (holder, held) = (holding.holder, holding.held);
        if holding.bond == Bond::Child {
            let (field, other) = parent.get_or_insert((Some(holding.endpoint()), held));
            if *field != Some(holding.endpoint()) {
                return Err(format!(
                    "{held} and {other} stand in different places: select {holder} too"
                ));
            }
            continue;
        }
        let other = *referred.get_or_insert(held);
        if other != held {
            return Err(format!(
                "both {other} and {held} are used from outside, and a subgraph can stand in for only one: select {holder} too"
            ));
        }
        let mut contents = inside.iter().flat_map(|it| here.contents_of(it));
        if let Some(owner) = contents.find(|it| it.held == held) {
            return Err(format!(
                "{holder} uses {held}, which is inside {}: select {holder} too",
                owner.holder
            ));
        }
    }
    Ok(Seat {
        parent: parent.and_then(|it| it.0),
        referred: referred.cloned(),
    })
}

/// A field that holds outside nodes gets them through a field of the instance.
fn expose_held_nodes(
    here: Here<'_>,
    inside: &HashSet<Name>,
    prototype: &mut Prototype,
    instance: &mut NodeDef,
) -> Outcome {
    for name in here.in_order(inside) {
        for (field, value) in &here.scope.nodes[&name].fields {
            let Some(outsider) = value.nodes().iter().find(|it| !inside.contains(*it)) else {
                continue;
            };
            let field = Endpoint::new(name.clone(), field.clone());
            let can_pass = |it: &FieldInfo| {
                it.access.receives() && !value.nodes().iter().any(|it| inside.contains(it))
            };
            let info = here.field(&field).filter(can_pass);
            let info = info.ok_or_else(|| {
                format!("{field} holds {outsider}, which others use too: select that as well")
            })?;
            let exposed = declare(prototype, &field, &info, Access::InputOutput);
            instance
                .fields
                .insert(exposed.field.clone(), Authored::clone(value));
            prototype.body.nodes[&name].fields.remove(&field.field);
            prototype.body.routes.push(Route::new(exposed, field));
        }
    }
    Ok(())
}

/// Cuts each route that crosses the border in two. Returns the outer halves, with their places.
fn expose_routes(
    here: Here<'_>,
    inside: &HashSet<Name>,
    instance: &Name,
    prototype: &mut Prototype,
) -> Outcome<Vec<(usize, Route)>> {
    let mut inner_routes = Vec::new();
    let mut outer_routes = Vec::new();
    let mut outputs: HashMap<(&Endpoint, bool), Endpoint> = HashMap::new();
    let mut staying = 0;
    for route in &here.scope.routes {
        let info = |field| {
            here.field(field).ok_or_else(|| {
                format!("{field} is not supported, so its route cannot cross a subgraph's border")
            })
        };
        let outside = |exposed: &Endpoint| Endpoint::new(instance.clone(), exposed.field.clone());
        let (mut inner, mut outer) = (route.clone(), route.clone());
        match (
            inside.contains(&route.from.node),
            inside.contains(&route.to.node),
        ) {
            (true, true) => {
                inner_routes.push(inner);
                continue;
            }
            (false, false) => {
                staying += 1;
                continue;
            }
            // A field for each route, so that two events of one cascade both get through.
            (false, true) => {
                inner.from = declare(prototype, &route.to, &info(&route.to)?, Access::InputOnly);
                outer.to = outside(&inner.from);
                (inner.silent, inner.muted) = (false, false);
                inner_routes.push(inner);
            }
            (true, false) => {
                let exposed = match outputs.entry((&route.from, route.silent)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        inner.to = declare(
                            prototype,
                            &route.from,
                            &info(&route.from)?,
                            Access::OutputOnly,
                        );
                        inner.muted = false;
                        inner_routes.push(inner.clone());
                        new.insert(inner.to)
                    }
                };
                outer.from = outside(exposed);
                outer.silent = false;
            }
        }
        outer_routes.push((staying, outer));
        staying += 1;
    }
    prototype
        .body
        .routes
        .retain(|it| &*it.from.node == Endpoint::SELF);
    prototype.body.routes.extend(inner_routes);
    Ok(outer_routes)
}
