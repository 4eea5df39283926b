//! Makes and removes the instances that Spawner nodes ask for.

use std::collections::{HashMap, HashSet};

use fieldroute_core::{Field, NodeId, Time};
use nalgebra::Vector3;

use crate::facets::Movable;
use crate::library::{RigidBody, Spawner};
use crate::reader::Reader;
use crate::tree::{Tree, flatten};

#[derive(Default)]
pub(crate) struct Spawning {
    /// Each Spawner in the tree, and how much of its `count` has been made.
    spawners: Vec<(NodeId, i32)>,
    /// The scene time at which each instance was made, s.
    births: HashMap<NodeId, f64>,
}

impl Spawning {
    pub fn survey(&mut self, reader: &mut Reader<'_>, tree: &Tree) {
        let made: HashMap<NodeId, i32> = self.spawners.drain(..).collect();
        for (index, entry) in tree.entries.iter().enumerate() {
            let node = entry.node;
            if reader.is::<Spawner>(node) && tree.uses(node).next() == Some(index) {
                // A spawner counts even outside the tree, and does not make up for that time. Only
                // its very first may have been asked for as it was loaded.
                let made = made.get(&node).copied().unwrap_or_else(|| {
                    let count = reader.graph.get(node, Spawner::count);
                    let is_fresh = count == 1 && reader.graph.spawned(node).next().is_none();
                    if is_fresh { 0 } else { count }
                });
                self.spawners.push((node, made));
            }
        }
        self.births
            .retain(|&node, _| reader.graph.node_type(node).is_some());
    }

    pub fn update(&mut self, reader: &mut Reader<'_>) {
        /// Forgives the rounding in differences of times, s.
        const SLACK: f64 = 1e-9;
        let now = reader.graph.time();
        for (spawner, made) in &mut self.spawners {
            // The node keeps its own schedule. This is only to report an interval out of range.
            reader.get(*spawner, Spawner::interval);
            let count = reader.graph.get(*spawner, Spawner::count);
            for serial in std::mem::replace(made, count)..count {
                let instance = spawn(reader, *spawner, u64::from(serial.unsigned_abs()) + 1);
                self.births.extend(instance.map(|it| (it, now)));
            }
            let limit = reader.get(*spawner, Spawner::limit).unsigned_abs() as usize;
            let Time(lifetime) = reader.get(*spawner, Spawner::lifetime);
            let is_spent = |instance: &NodeId| {
                let age = self.births.get(instance).map(|birth| now - birth);
                lifetime > 0.0 && age.is_some_and(|age| age >= lifetime - SLACK)
            };
            let surplus = reader.graph.spawned(*spawner).count().saturating_sub(limit);
            let doomed: Vec<NodeId> = (reader.graph.spawned(*spawner).enumerate())
                .take_while(|(place, instance)| *place < surplus || is_spent(instance))
                .map(|(_, instance)| instance)
                .collect();
            for oldest in doomed {
                reader.graph.despawn(oldest);
            }
        }
    }
}

fn spawn(reader: &mut Reader<'_>, spawner: NodeId, serial: u64) -> Option<NodeId> {
    let prototype = reader.get(spawner, Spawner::prototype);
    let instance = (reader.graph.spawn(spawner, &prototype, serial))
        .inspect_err(|why| reader.warn_about(spawner, Spawner::prototype, why.to_string()))
        .ok()?;
    let position = reader.get(spawner, Spawner::position);
    let velocity = reader.get(spawner, Spawner::linearVelocity);

    // Moving the outermost nodes, and not wrapping them, keeps bodies in the spawner's coordinates.
    let entries = flatten(reader, &[instance], |_, _| true);
    let mut additions: Vec<(NodeId, Field<Vector3<f32>>, Vector3<f32>)> = Vec::new();
    let mut seen = HashSet::new();
    let mut carried_until = 0;
    for (index, entry) in entries
        .iter()
        .enumerate()
        .filter(|(_, it)| seen.insert(it.node))
    {
        if reader.is::<RigidBody>(entry.node) {
            additions.push((entry.node, RigidBody::linearVelocity, velocity));
        }
        if let Some(Movable(field)) = reader.facet(entry.node).filter(|_| index >= carried_until) {
            additions.push((entry.node, field, position));
            if entry.has_frame() {
                carried_until = entry.end;
            }
        }
    }
    // A body that poses its collidables goes by whichever of them was written last.
    additions.sort_by_key(|(node, ..)| reader.is::<RigidBody>(*node));
    for (node, field, value) in &mut additions {
        *value += reader.graph.get(*node, *field);
    }
    reader.graph.cascade(|sources| {
        for (node, field, value) in additions {
            sources.set(node, field, value);
        }
    });
    Some(instance)
}
