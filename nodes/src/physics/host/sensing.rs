//! Has the sensors and casts look once in a tick, if anything has moved or changed.

use std::collections::{HashMap, HashSet};

use fieldroute_core::NodeId;
use fieldroute_physics::Feature;

use super::Physics;
use crate::library::RigidBodyCollection;
use crate::meshes::Meshes;
use crate::outputs::Outputs;
use crate::physics::amending::{self, Amendment};
use crate::physics::feelers;
use crate::physics::survey::{Instrument, InstrumentKind};
use crate::physics::touches::{self, Blow, Report, Reported, Touch};
use crate::reader::Reader;
use crate::tree::Tree;

#[derive(Default)]
pub(super) struct Senses {
    is_stirred: bool,
    /// The tick in which they last looked.
    looked_in: Option<u64>,
    pub wants_touches: bool,
    /// Whether `touches` is to be gathered after the next step, even if nothing moves in it.
    are_touches_stale: bool,
    touches: Vec<Touch>,
    /// Each ContactSensor's hits that have begun, and are reported after one more step.
    begun: HashMap<NodeId, Vec<Blow>>,
    /// Each CollisionSensor's Contact nodes.
    pools: HashMap<NodeId, Vec<NodeId>>,
}

impl Senses {
    pub fn stir(&mut self) {
        self.is_stirred = true;
    }

    pub fn is_stirred(&self) -> bool {
        self.is_stirred
    }

    pub fn adopt(&mut self, instruments: &[Instrument]) {
        use InstrumentKind::{BodyContacts, CollectionContacts};
        let listeners = instruments
            .iter()
            .filter(|it| matches!(it.kind, BodyContacts | CollectionContacts));
        let listeners: HashSet<NodeId> = listeners.map(|it| it.node).collect();
        self.begun.retain(|it, _| listeners.contains(it));
        self.pools.retain(|it, _| listeners.contains(it));
        let wanted_touches = std::mem::replace(&mut self.wants_touches, !listeners.is_empty());
        if wanted_touches != self.wants_touches {
            self.touches.clear();
            self.are_touches_stale = true;
        }
        self.is_stirred = true;
    }
}

impl Physics {
    /// Keeps the contacts of the step that has just ended, if any sensor wants them.
    pub(super) fn gather_touches(&mut self) {
        // A push changes what a body bears, even if it stays put.
        let is_quiet = self.moved.is_empty() && self.pushing.is_empty();
        if !std::mem::take(&mut self.senses.are_touches_stale) && is_quiet {
            return;
        }
        self.senses.stir();
        if !self.senses.wants_touches {
            return;
        }
        self.senses.touches.clear();
        for world in &self.worlds {
            let Some(backend) = &world.backend else {
                continue;
            };
            let knows_impulses = backend.supports(Feature::ContactImpulses);
            let touches = backend.contacts().into_iter().map(|it| Touch {
                bodies: [1, 0]
                    .map(|side| self.bodies[world.bodies[it.bodies[side].index as usize]].node),
                point: it.point,
                normal: it.normal,
                impulse: it.impulse,
                depth: it.depth,
                bears: it.impulse > 0.0 || it.depth > 0.0 || !knows_impulses,
                mixing: world.settings.mixing,
            });
            self.senses.touches.extend(touches);
        }
    }

    /// Writes the outputs of sensors and casts, and says whether there were any to write.
    pub fn sense(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        meshes: &mut Meshes,
        tick: u64,
    ) -> bool {
        if self.senses.looked_in.replace(tick) == Some(tick) {
            return false;
        }
        let mut outputs = Outputs::default();
        let mut reported = Vec::new();
        if std::mem::take(&mut self.senses.is_stirred) {
            let is_simulated = |node: &NodeId| {
                self.body_of
                    .get(node)
                    .is_some_and(|&it| self.bodies[it].id.is_some())
            };
            self.senses
                .touches
                .retain(|it| it.bodies.iter().all(is_simulated));
            for place in 0..self.instruments.len() {
                let found = self.instruments[place];
                match found.kind {
                    InstrumentKind::Force => {}
                    InstrumentKind::Region => {
                        let tick = self.last_step.tick;
                        feelers::sense_region(
                            reader,
                            tree,
                            &found,
                            &self.bodies,
                            tick,
                            &mut outputs,
                        )
                    }
                    InstrumentKind::Cast => {
                        feelers::cast(reader, tree, meshes, &found, &self.bodies, &mut outputs)
                    }
                    InstrumentKind::BodyContacts | InstrumentKind::CollectionContacts => {
                        reported.extend(self.report_touches(reader, tree, &found, &mut outputs));
                    }
                }
            }
        }
        let has_written = outputs.deliver(reader, self.feed);
        (0..self.worlds.len()).for_each(|world| self.amend(reader, world, &reported));
        has_written
    }

    fn report_touches(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        found: &Instrument,
        outputs: &mut Outputs,
    ) -> Vec<Reported> {
        let Some(placement) = found.placement(reader, tree) else {
            return Vec::new();
        };
        let (node, senses) = (found.node, &mut self.senses);
        let report = Report {
            node,
            placement,
            touches: &senses.touches,
            seconds: self.last_step.seconds,
        };
        let body_of = |node| self.body_of.get(&node).map(|&it| &self.bodies[it]);
        if found.kind == InstrumentKind::CollectionContacts {
            let pool = senses.pools.entry(node).or_default();
            return report.on_collection(reader, body_of, pool, outputs);
        }
        let subject = touches::subject(reader, tree, found);
        let begun = senses.begun.entry(node).or_default();
        report.on_body(reader, subject, begun, outputs);
        senses.are_touches_stale |= !begun.is_empty();
        match subject.map(|it| body_of(it).map(|body| body.world)) {
            Some(None) => reader.warn(node, "it senses nothing, as its body is not in the scene"),
            Some(Some(world)) if self.lacks(world, Feature::ContactImpulses) => {
                let lack = self.lack_of(world, Feature::ContactImpulses);
                reader.warn(node, format!("its force and impulse stay 0, as {lack}"));
            }
            _ => {}
        }
        Vec::new()
    }

    /// Acts on what has been sent to a world's `set_contacts`.
    fn amend(&mut self, reader: &mut Reader<'_>, world: usize, reported: &[Reported]) {
        let field = RigidBodyCollection::set_contacts;
        let Some(node) = self.worlds[world].collection else {
            return;
        };
        let stamp = reader.graph.stamp(node, field.index());
        if std::mem::replace(&mut self.worlds[world].contacts_seen, stamp) == stamp {
            return;
        }
        let mut sent: HashSet<NodeId> = reader.graph.get(node, field).iter().copied().collect();
        let heard: HashSet<NodeId> = (reported.iter())
            .filter(|it| sent.is_empty() || sent.contains(&it.contact))
            .map(|it| it.sensor)
            .collect();
        let mut amendments = Vec::new();
        for it in reported.iter().filter(|it| heard.contains(&it.sensor)) {
            let (sides, is_sent) = (
                it.touch.bodies.map(|it| self.body_of[&it]),
                sent.remove(&it.contact),
            );
            if self.bodies[sides[0]].world != world {
                continue;
            }
            if is_sent {
                amendments.extend(Amendment::read(
                    reader,
                    it,
                    sides,
                    &self.bodies,
                    self.last_step.tick,
                ));
            } else {
                let message =
                    "a contact that is left out still acts: use `layers` to let bodies pass";
                reader.warn_about(node, field, message);
            }
        }
        if !sent.is_empty() {
            let message =
                "only the contacts that a CollisionSensor sent in the same tick have an effect";
            reader.warn_about(node, field, message);
        }
        for place in amending::resolve(amendments, &mut self.bodies) {
            let body = &mut self.bodies[place];
            if let Some((id, backend)) = body.id.zip(self.worlds[world].backend.as_deref_mut())
                && let Err(error) = backend.set_state(id, &body.def.state)
            {
                body.def.state = backend.state(id).unwrap_or_default();
                reader.warn_about(node, field, format!("a contact is left as it was: {error}"));
            }
        }
    }
}
