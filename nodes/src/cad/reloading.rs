//! Gives a scene's parts the meshes of a model that has been exported again.

use std::collections::{HashMap, HashSet};

use fieldroute_core::{Authored, Document, Name, NodeDef, Scope, Value};
use fieldroute_geometry::solid::{Point, Vector};

use super::assembling::{seated, specified};
use super::drafting::{Names, adopt, children_of, prune, value_of, with_children};
use super::model::{Import, Model, Part};
use super::outcome::{Progress, load};
use super::planning::Fate;
use crate::library::SolidPart;
use crate::mechanism::{joints_on_axes, part_bounds};
use crate::toolkit::Toolkit;

/// What a scene's ModelSource says.
pub struct Source {
    pub node: Name,
    pub url: String,
    pub import: Import,
}

fn text_of<'a>(node: &'a NodeDef, field: &str) -> Option<&'a str> {
    match value_of(node, field)? {
        Value::SFString(text) => Some(text),
        Value::MFString(texts) => texts.first().map(|it| &**it),
        _ => None,
    }
}

impl Source {
    /// The last that a scene has.
    pub fn of(document: &Document) -> Result<Self, String> {
        let found = document
            .scene
            .nodes
            .iter()
            .rfind(|it| &*it.1.type_name == "ModelSource");
        let (name, node) =
            found.ok_or("the scene has no ModelSource, which making a model physical adds")?;
        let import = Import {
            units: text_of(node, "units").unwrap_or("m").parse()?,
            up: text_of(node, "up").unwrap_or("Y").parse()?,
            splits: value_of(node, "split") == Some(&Value::SFBool(true)),
        };
        Ok(Self {
            node: name.clone(),
            url: text_of(node, "url").unwrap_or_default().into(),
            import,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Reloaded {
    pub document: Document,
    /// How many parts were found again.
    pub matched: usize,
    /// What no longer matches, a sentence each.
    pub mismatches: Vec<String>,
    pub warnings: Vec<String>,
}

/// `model`'s URLs must start from the scene's folder.
pub fn reload(
    old: &Document,
    model: &Model,
    toolkit: &Toolkit,
    progress: Progress<'_>,
) -> Result<Reloaded, String> {
    let seats = old
        .scene
        .nodes
        .iter()
        .filter(|it| &*it.1.type_name == "SolidPart");
    let seats: Vec<(&str, &Name)> = seats
        .filter_map(|(name, node)| Some((text_of(node, "name")?, name)))
        .collect();
    let called_off = "it was called off";
    let mut as_it_was = load(old, toolkit, progress).ok_or(called_off)?;
    let boxes = part_bounds(&mut as_it_was);
    let twins = twins(seats.iter().map(|it| it.0).collect(), &boxes, model);
    let part_named = |name: &str| twins.get(name).map(|&it| &model.parts[it]);
    let matched: Vec<(&Part, &Name)> = seats
        .iter()
        .filter_map(|&(name, node)| Some((part_named(name)?, node)))
        .collect();
    if matched.is_empty() {
        return Err("no part of the model has the name of a part of the scene".into());
    }
    let mut document = old.clone();
    let mut graft = Graft {
        from: &model.frame.scene,
        names: Names::beside(&old.scene),
        to: &mut document.scene,
        copies: HashMap::new(),
        reused: HashSet::new(),
    };
    let mut replaced = Vec::new();
    for &(part, seat) in &matched {
        replaced.extend(graft.refit(part, seat, &old.scene));
    }
    let gone = seats.iter().filter(|it| part_named(it.0).is_none());
    let mut mismatches: Vec<String> = gone
        .map(|it| {
            format!(
                "{} is no longer in the model, and keeps its old mesh.",
                it.0
            )
        })
        .collect();
    for part in model
        .parts
        .iter()
        .filter(|part| matched.iter().all(|it| it.0.name != part.name))
    {
        mismatches.push(graft.add(part, &matched));
    }
    let cut = prune(&mut document.scene, replaced).into_iter();
    mismatches.extend(cut.map(|it| {
        format!(
            "The route from {} to {} is dropped, as its mesh is replaced.",
            it.from, it.to
        )
    }));

    let before = joints_on_axes(&mut as_it_was);
    let mut simulation = load(&document, toolkit, progress).ok_or(called_off)?;
    let after = joints_on_axes(&mut simulation);
    let now = part_bounds(&mut simulation);
    for (name, old, new) in seats
        .iter()
        .filter_map(|it| Some((it.0, boxes.get(it.0)?, now.get(it.0)?)))
    {
        let change = change(old, new);
        if change > 1e-3 * (old[1] - old[0]).norm() {
            mismatches.push(format!("{name} has moved or changed size, by up to {:.1} mm. Its joints stay where they were.", 1e3 * change));
        }
    }
    let strayed = before.iter().filter(|it| !after.contains(it));
    mismatches.extend(strayed.map(|(joint, body)| {
        format!("The joint {joint} no longer lies on a shaft, hole or ball of {body}.")
    }));
    let warnings = model
        .warnings
        .iter()
        .cloned()
        .chain(simulation.warnings().iter().map(ToString::to_string));
    Ok(Reloaded {
        document,
        matched: matched.len(),
        mismatches,
        warnings: warnings.collect(),
    })
}

/// How far apart the sides of two boxes are at most.
fn change(old: &[Point; 2], new: &[Point; 2]) -> f64 {
    (old[0] - new[0]).amax().max((old[1] - new[1]).amax())
}

/// The place in the model of each of the scene's parts. Shells have only numbers for names, and are known by where they are.
fn twins<'a>(
    names: Vec<&'a str>,
    boxes: &HashMap<String, [Point; 2]>,
    model: &Model,
) -> HashMap<&'a str, usize> {
    let mut candidates: Vec<(f64, &str, usize)> = Vec::new();
    for &name in &names {
        for (place, part) in model.parts.iter().enumerate() {
            let old = boxes.get(name).filter(|_| model.import.splits);
            let share = old.map(|old| change(old, &part.bounds()) / (old[1] - old[0]).norm());
            let rank = share
                .filter(|it| *it < 0.25)
                .or((part.name == name).then_some(1.0));
            candidates.extend(rank.map(|it| (it, name, place)));
        }
    }
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut twins, mut taken) = (HashMap::new(), HashSet::new());
    for (_, name, place) in candidates {
        if !twins.contains_key(name) && taken.insert(place) {
            twins.insert(name, place);
        }
    }
    twins
}

/// Moves nodes from the new model's scope to the scene's.
struct Graft<'a> {
    from: &'a Scope,
    to: &'a mut Scope,
    names: Names,
    copies: HashMap<Name, Name>,
    /// The old Shapes whose names have been given to new ones.
    reused: HashSet<Name>,
}

/// The Shapes beneath a node, in order. An Inline counts as one.
fn shapes_in(scope: &Scope, node: &Name) -> Vec<Name> {
    let (mut shapes, mut waiting, mut budget) = (Vec::new(), vec![node], 100 * scope.nodes.len());
    while let Some(name) = waiting.pop().filter(|_| budget > 0) {
        budget -= 1;
        let Some(node) = scope.nodes.get(name) else {
            continue;
        };
        match &*node.type_name {
            "Shape" | "Inline" => shapes.push(name.clone()),
            "RigidBody" => {}
            _ => waiting.extend(
                children_of(node).iter().rev().chain(
                    node.fields
                        .get("shape")
                        .into_iter()
                        .flat_map(Authored::nodes),
                ),
            ),
        }
    }
    shapes
}

fn origin_of(seat: &NodeDef) -> Vector {
    match value_of(seat, SolidPart::origin.name()) {
        Some(Value::SFVec3f(origin)) => origin.cast(),
        _ => Vector::zeros(),
    }
}

impl Graft<'_> {
    /// Copies a node with all that it holds. The Shapes in `heirs` become the old ones that they are paired with.
    fn copy(&mut self, top: &Name, heirs: &HashMap<Name, (Name, NodeDef)>) -> Name {
        let mut waiting = Vec::new();
        let mut own: HashMap<Name, Name> = HashMap::new();
        let mut name_for = |graft: &mut Self, name: &Name, waiting: &mut Vec<(Name, Name)>| {
            // Meshes and materials stay shared. What leads to a Shape is each part's own.
            let known = if shapes_in(graft.from, name).is_empty() {
                &mut graft.copies
            } else {
                &mut own
            };
            let new = known.entry(name.clone()).or_insert_with(|| {
                let inherited = heirs
                    .get(name)
                    .map(|it| it.0.clone())
                    .filter(|it| graft.reused.insert(it.clone()));
                let new = inherited.unwrap_or_else(|| graft.names.fresh(name));
                waiting.push((name.clone(), new.clone()));
                new
            });
            new.clone()
        };
        let copied = name_for(self, top, &mut waiting);
        while let Some((name, new)) = waiting.pop() {
            let Some(mut node) = self.from.nodes.get(&name).cloned() else {
                continue;
            };
            let heir = heirs
                .get(&name)
                .map(|it| &it.1)
                .filter(|it| &*it.type_name == "Shape" && it.type_name == node.type_name);
            node.fields
                .retain(|field, _| heir.is_none() || &**field == "geometry");
            for value in node.fields.values_mut() {
                let names: HashMap<_, _> = value
                    .nodes()
                    .iter()
                    .map(|it| (it.clone(), name_for(self, it, &mut waiting)))
                    .collect();
                *value = value.map_nodes(|it| names.get(it).cloned());
            }
            let kept = heir
                .into_iter()
                .flat_map(|it| &it.fields)
                .filter(|it| &**it.0 != "geometry");
            node.fields
                .extend(kept.map(|(field, value)| (field.clone(), value.clone())));
            self.to.nodes.insert(new, node);
        }
        copied
    }

    /// Gives the nodes that the part held, and may no longer need.
    fn refit(&mut self, part: &Part, seat: &Name, old: &Scope) -> Vec<Name> {
        let pairs = shapes_in(self.from, &part.node)
            .into_iter()
            .zip(shapes_in(old, seat));
        let heirs: HashMap<_, _> = pairs
            .map(|(new, name)| (new, (name.clone(), old.nodes[&name].clone())))
            .collect();
        let (mut replaced, mut children): (Vec<Name>, Vec<Name>) = children_of(&old.nodes[seat])
            .iter()
            .cloned()
            .partition(|it| !shapes_in(old, it).is_empty());
        replaced.extend(heirs.values().flat_map(|it| it.1.held().cloned()));
        let from = self.from;
        let drawn = children_of(&from.nodes[&part.node])
            .iter()
            .filter(|it| !shapes_in(from, it).is_empty());
        children.splice(
            0..0,
            drawn.map(|it| self.copy(it, &heirs)).collect::<Vec<_>>(),
        );
        let mut node = seated(
            with_children(old.nodes[seat].clone(), children),
            part,
            origin_of(&old.nodes[seat]),
        );
        node = part
            .stated
            .mass
            .into_iter()
            .fold(node, |node, it| node.with(SolidPart::mass, it));
        self.to.nodes.insert(seat.clone(), node);
        replaced
    }

    /// Puts a new part in the body of the nearest old one, and says so.
    fn add(&mut self, part: &Part, matched: &[(&Part, &Name)]) -> String {
        let [least, most] = part.bounds();
        let middle = least.lerp(&most, 0.5);
        let gap = |other: &Part| {
            other
                .solid()
                .nearest_to(&middle, f64::INFINITY)
                .map_or(f64::MAX, |it| (it - middle).norm())
        };
        let beside = matched
            .iter()
            .filter(|it| it.0.carrier == part.carrier)
            .min_by(|a, b| gap(a.0).total_cmp(&gap(b.0)));
        let holder = beside.and_then(|(_, seat)| {
            Some((
                self.to
                    .nodes
                    .iter()
                    .find(|it| children_of(it.1).contains(seat))?
                    .0
                    .clone(),
                *seat,
            ))
        });
        let Some((body, seat)) = holder else {
            return format!(
                "{} is new, and is not added, as it moves with no part of the scene.",
                part.name
            );
        };
        let name = self.copy(&part.node, &HashMap::new());
        let node = seated(
            self.to.nodes[&name].clone(),
            part,
            origin_of(&self.to.nodes[seat]),
        );
        self.to
            .nodes
            .insert(name.clone(), specified(node, part, &Fate::default()));
        adopt(self.to, Some(&body), name);
        format!(
            "{} is new, and is added to {body}, which is nearest.",
            part.name
        )
    }
}
