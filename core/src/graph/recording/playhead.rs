//! Shows the moments of a recording.

use std::sync::Arc;

use super::frame::Frame;
use super::recorder::{Chunk, Recording};
use super::structure::Structure;
use crate::document::{Authored, Edit, EditError};
use crate::graph::running::Graph;
use crate::name::{Endpoint, ScopeName};
use crate::network::{Replica, SlotId, Stamp};
use crate::value::{NodeId, Time, Value};

/// The state of one replica.
#[derive(Default)]
pub struct Playhead {
    replica: Replica,
    structure: Arc<Structure>,
    /// The slots that may differ from their nodes' portraits: at the moment shown, and at the one before.
    filled: Vec<SlotId>,
    once_filled: Vec<SlotId>,
    /// By slot, the last move in which it was filled.
    moves: Vec<u64>,
    this_move: u64,
    /// Fields that have been given other values for all time.
    amendments: Vec<(ScopeName, Endpoint, Value, Stamp)>,
    /// Their slots, and their places among them. `None` until those are found.
    amended: Option<Vec<(SlotId, usize)>>,
    /// Counts the amendments, whose stamps are older than any write's.
    edits: u64,
}

impl Playhead {
    /// A replica of `graph`, with nothing in it until a moment is shown.
    pub fn on_replica_of(graph: &Graph) -> (Self, Graph) {
        (Self::default(), graph.empty_replica())
    }

    /// Edits the replica's document, and shows the values that the edit authors at every moment. It must
    /// only set fields that nothing writes.
    pub fn amend(&mut self, replica: &mut Graph, edit: &Edit) -> Result<(), EditError> {
        replica.document.apply(edit)?;
        for step in edit.steps() {
            let Edit::SetField { scope, field, .. } = step else {
                continue;
            };
            let node = replica
                .document
                .scope(scope)
                .and_then(|it| it.nodes.get(&field.node));
            let value = node.and_then(|node| {
                let node_type = replica.catalog.type_of(node);
                let info = node_type.field(&field.field)?;
                Some(match node.fields.get(&field.field) {
                    Some(Authored::Value(value)) if info.check(value).is_ok() => value.clone(),
                    _ => info.default.clone(),
                })
            });
            self.edits = self.edits % ((1 << Replica::BLEND_BITS) - 1) + 1;
            let stamp = Stamp::from_count(self.edits);
            self.amendments
                .retain(|it| (&it.0, &it.1) != (scope, field));
            self.amendments
                .extend(value.map(|it| (scope.clone(), field.clone(), it, stamp)));
            self.amended = None;
        }
        Ok(())
    }

    /// Makes `replica` what `live`, whose recording this is, was `share` of the way from `tick` to the
    /// next, at scene time `time`. Says whether the recording has that moment.
    pub fn show(
        &mut self,
        replica: &mut Graph,
        live: &Graph,
        recording: &Recording,
        (tick, share, time): (u64, f64, f64),
    ) -> bool {
        let next_tick = tick + u64::from(share > 0.0);
        if !recording
            .ticks()
            .is_some_and(|it| it.contains(&tick) && it.contains(&next_tick))
        {
            return false;
        }
        let place = recording
            .chunks
            .partition_point(|it| it.first_tick() <= tick)
            - 1;
        let chunk = &recording.chunks[place];
        let (past, future) = chunk
            .frames
            .split_at(chunk.frames.partition_point(|it| it.tick <= tick));
        if !Arc::ptr_eq(&self.structure, &chunk.structure) {
            self.take_structure(replica, live, chunk);
        }
        self.this_move += 1;
        self.once_filled.append(&mut self.filled);
        self.fill_amended(replica);
        let mut later = None;
        for frame in past.iter().rev() {
            if later
                .replace(&frame.entries)
                .is_none_or(|it| !Arc::ptr_eq(it, &frame.entries))
            {
                self.fill(replica, frame);
            }
        }
        for slot in self.once_filled.drain(..) {
            if self.moves[slot as usize] != self.this_move {
                let portrait = |index: usize| Some(&self.structure.members.get(index)?.portrait);
                self.replica
                    .put_start(&mut replica.instances.network, slot, portrait);
            }
        }
        let next_chunk = recording
            .chunks
            .get(place + 1)
            .map(|it| (&it.frames[0], it));
        if let Some((frame, chunk)) = future.first().map(|it| (it, chunk)).or(next_chunk) {
            self.blend(replica, frame, &chunk.structure, share);
        }
        replica.instances.network.set_now(time);
        true
    }

    /// Shows another value in a field, until the next moment is shown.
    pub fn overrule(&mut self, replica: &mut Graph, node: NodeId, index: usize, value: Value) {
        let network = &mut replica.instances.network;
        if let Some(slot) = network.slot(node, index) {
            self.claim(slot);
            // Newer than any write, and another each time.
            let stamp = Stamp::from_count((1 << 63) + self.this_move);
            self.replica.put(network, slot, value, stamp);
        }
    }

    fn take_structure(&mut self, replica: &mut Graph, live: &Graph, chunk: &Chunk) {
        let files = |graph: &Graph| graph.catalog.library().prototypes.len();
        if files(replica) != files(live) {
            replica.catalog = live.catalog.clone();
        }
        chunk
            .structure
            .install(&self.structure, &mut replica.instances, &mut self.replica);
        self.structure = chunk.structure.clone();
        self.moves.resize(self.replica.slot_count(), 0);
        self.amended = None;
    }

    /// Says whether a slot had yet to be filled in this move.
    #[inline]
    fn claim(&mut self, slot: SlotId) -> bool {
        let is_new =
            std::mem::replace(&mut self.moves[slot as usize], self.this_move) != self.this_move;
        if is_new {
            self.filled.push(slot);
        }
        is_new
    }

    fn fill(&mut self, replica: &mut Graph, frame: &Frame) {
        for entry in &*frame.entries {
            let stamp = Replica::widen(frame.stamp(entry));
            if self.claim(entry.slot) && self.replica.stamp(entry.slot) != stamp {
                self.replica.put(
                    &mut replica.instances.network,
                    entry.slot,
                    frame.value(entry),
                    stamp,
                );
            }
        }
    }

    fn fill_amended(&mut self, replica: &mut Graph) {
        let amended = self
            .amended
            .take()
            .unwrap_or_else(|| self.find_amended(replica));
        for &(slot, place) in &amended {
            self.claim(slot);
            let (.., value, stamp) = &self.amendments[place];
            if self.replica.stamp(slot) != *stamp {
                self.replica
                    .put(&mut replica.instances.network, slot, value.clone(), *stamp);
            }
        }
        self.amended = Some(amended);
    }

    fn find_amended(&self, replica: &Graph) -> Vec<(SlotId, usize)> {
        let mut amended = Vec::new();
        for (place, (definition, field, ..)) in self.amendments.iter().enumerate() {
            let scopes = replica.instances.scopes.iter().flatten();
            let slots = scopes
                .filter(|it| it.definition == *definition)
                .filter_map(|scope| {
                    let node = *scope.nodes.get(&field.node)?;
                    let index = replica.node_type(node)?.field_index(&field.field)?;
                    replica.instances.network.slot(node, index)
                });
            amended.extend(slots.map(|slot| (slot, place)));
        }
        amended
    }

    /// Moves what is continuous towards its value in `next`, a frame of `structure`.
    fn blend(&mut self, replica: &mut Graph, next: &Frame, structure: &Structure, share: f64) {
        let whole = f64::from(1 << Replica::BLEND_BITS);
        let parts = (share * whole).round().min(whole - 1.0);
        if parts == 0.0 {
            return;
        }
        let is_restructured = !std::ptr::eq(structure, &*self.structure);
        let network = &mut replica.instances.network;
        for entry in &*next.entries {
            let Some(from) = self.replica.continuous(network, entry.slot) else {
                continue;
            };
            let stamp = self.replica.stamp(entry.slot);
            let is_same_node = || {
                let node = network.living_owner(entry.slot);
                let member = node.and_then(|it| structure.members.get(it.index()));
                member.zip(node).is_some_and(|(it, node)| {
                    it.portrait.is_alive() && it.portrait.id(node.index()) == node
                })
            };
            if Replica::widen(next.stamp(entry)) <= stamp || (is_restructured && !is_same_node()) {
                continue;
            }
            if let Some(value) = between(from, &next.value(entry), parts / whole) {
                self.claim(entry.slot);
                self.replica.put(
                    network,
                    entry.slot,
                    value,
                    Stamp::from_count(stamp.count() + parts as u64),
                );
            }
        }
    }
}

/// A number is a clock's, and one that goes back has begun another cycle.
#[inline]
fn between(from: &Value, to: &Value, share: f64) -> Option<Value> {
    let part = share as f32;
    match (from, to) {
        _ if from == to => None,
        (Value::SFFloat(from), Value::SFFloat(to)) if to > from => {
            Some((from + (to - from) * part).into())
        }
        (Value::SFTime(from), Value::SFTime(to)) if to > from => {
            Some(Time(from.0 + (to.0 - from.0) * share).into())
        }
        (Value::SFVec3f(from), Value::SFVec3f(to)) => Some((from + (to - from) * part).into()),
        (Value::SFRotation(from), Value::SFRotation(to)) => Some(from.towards(to, part).into()),
        _ => None,
    }
}
