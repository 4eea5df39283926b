//! Keeps every world in step with the graph, at a cost that follows what has changed.

mod adopting;
mod engines;
mod holding;
mod jointing;
mod lending;
mod measuring;
mod probing;
mod sensing;
mod stepping;
mod syncing;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use fieldroute_core::{ChangeFeed, Graph, NodeId, Stamp};
use fieldroute_physics::{BodyId, BodyState, Engine};
use nalgebra::Vector3;

pub(crate) use self::lending::{Loan, Reach};
pub(crate) use self::measuring::{Link, Snapshot, Specimen};
pub use self::probing::{Overlays, Probe};
use self::sensing::Senses;
use super::body::{Body, Step};
use super::forces::Force;
use super::joint::Joint;
use super::survey::Instrument;
use super::world::World;
use crate::facets::Grouping;
use crate::tree::Tree;

#[derive(Default)]
pub(crate) struct Physics {
    engine: Option<Engine>,
    /// Every engine, to name one that has what this one lacks.
    engines: Vec<Engine>,
    feed: Option<ChangeFeed>,
    worlds: Vec<World>,
    bodies: Vec<Body>,
    joints: Vec<Joint>,
    collections: Vec<NodeId>,
    /// The collection that takes the bodies that are in no other.
    home: Option<NodeId>,
    instruments: Vec<Instrument>,
    forces: Vec<Force>,
    senses: Senses,
    /// Whether anything but a sensor has asked for contacts.
    is_probed: Cell<bool>,
    /// Each body's impulse and angular impulse for the coming step, with the newest write in each.
    impulses: BTreeMap<NodeId, [(Stamp, Vector3<f32>); 2]>,
    /// The bodies that the force loop has moved for the coming step, by their places.
    loans: Vec<(usize, Loan)>,

    /// Who must look again when a node changes.
    body_of: HashMap<NodeId, usize>,
    joint_of: HashMap<NodeId, usize>,
    bodies_made_of: HashMap<NodeId, BTreeSet<usize>>,
    /// Bodies and joints by their entries in the tree, to find those beneath a Transform.
    by_entry: Vec<(usize, Member)>,

    /// Ordered, so that the engines get the same calls whatever was read in between.
    stale: BTreeSet<Member>,
    /// Those with a lasting force or a spring to apply in every step.
    pushing: BTreeSet<Member>,
    last_step: Step,
    changed: Vec<NodeId>,
    states: Vec<(BodyId, BodyState)>,
    moved: Vec<usize>,
    /// Found while stepping, and reported when the graph is next at hand.
    faults: Vec<(NodeId, String)>,
    /// The same for the body whose motion has blown up.
    runaway: Option<NodeId>,
    /// Whether one has. Nothing after that would mean anything.
    has_stopped: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Member {
    World(usize),
    Body(usize),
    Joint(usize),
}

impl Physics {
    pub fn new(engine: Option<Engine>, engines: &[Engine], feed: Option<ChangeFeed>) -> Self {
        Self {
            engine,
            engines: engines.to_vec(),
            feed,
            ..Self::default()
        }
    }

    /// Only what is placed, or places others, concerns physics, and timers and the like are many.
    pub fn open_feed(graph: &mut Graph) -> Option<ChangeFeed> {
        graph.open_feed_for(|it, _| it.needs_place || it.facet::<Grouping>().is_some())
    }

    pub fn engine_name(&self) -> Option<&'static str> {
        self.engine.as_ref().map(|engine| engine.name)
    }

    pub fn bodies(&self) -> impl Iterator<Item = NodeId> {
        self.bodies
            .iter()
            .filter(|it| !it.is_bare_collidable)
            .map(|body| body.node)
    }

    pub fn joints(&self) -> impl Iterator<Item = NodeId> {
        self.joints.iter().map(|joint| joint.node)
    }

    /// Drops every world. The next survey makes them afresh from the fields.
    pub fn forget(&mut self) {
        *self = Self {
            impulses: std::mem::take(&mut self.impulses),
            ..Self::new(self.engine.take(), &self.engines, self.feed)
        };
    }

    fn drop_backend(&mut self, world: usize) {
        self.worlds[world].backend = None;
        for (place, body) in self
            .bodies
            .iter_mut()
            .enumerate()
            .filter(|(_, it)| it.world == world)
        {
            body.id = None;
            body.joints
                .iter()
                .for_each(|&joint| self.joints[joint].id = None);
            self.stale.insert(Member::Body(place));
        }
    }

    /// Gathers every body's parts again, after a change that no field shows.
    pub fn look_again(&mut self) {
        self.bodies
            .iter_mut()
            .for_each(|body| body.is_shape_stale = true);
        self.stale.extend((0..self.bodies.len()).map(Member::Body));
    }

    /// The places in `by_entry` of what stands beneath an entry of the tree.
    fn beneath(&self, tree: &Tree, entry: usize) -> std::ops::Range<usize> {
        let entries = tree.beneath(entry);
        let first_from = |entry: usize| self.by_entry.partition_point(|(it, _)| *it < entry);
        first_from(entries.start)..first_from(entries.end)
    }

    /// Has a body read again when any node that it is made of changes.
    fn watch(&mut self, place: usize) {
        for &node in &self.bodies[place].dependencies {
            self.bodies_made_of.entry(node).or_default().insert(place);
        }
    }

    /// Lets its world find a body by its handle.
    fn enter(&mut self, place: usize) {
        let body = &self.bodies[place];
        if let Some(index) = body.id.map(|id| id.index as usize) {
            let places = &mut self.worlds[body.world].bodies;
            places.resize(places.len().max(index + 1), 0);
            places[index] = place;
        }
    }
}

fn remove(body: &mut Body, worlds: &mut [World]) {
    if let (Some(id), Some(backend)) = (body.id.take(), &mut worlds[body.world].backend) {
        // The handle came from this engine and is dropped here, so it cannot be stale.
        let _ = backend.remove_body(id);
    }
}
