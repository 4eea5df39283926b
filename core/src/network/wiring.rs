//! Adds and removes links, and brings what is new into the running network.

use super::slot::{
    COMPUTED, EAGER, HOLDS, HOSTED, Link, LinkId, LinkState, NONE, PENDING, QUEUED, SENDS, SHARED,
    SlotId, Stamp,
};
use super::state::{Life, Network};
use crate::declaration::{Activity, Occasion};

/// A route between two slots.
#[derive(Clone, Copy)]
pub(crate) struct Wire {
    pub from: SlotId,
    pub to: SlotId,
    pub sends_at_once: bool,
    /// Whether it comes from inside the prototype instance that it ends at. Those lose ties.
    pub from_inside: bool,
    /// Whether one of its ends is the prototype instance that it is inside.
    pub crosses: bool,
}

impl Network {
    /// Adds a link, which the next `admit_new` activates. `later` lists the sources of the links to
    /// the same slot that come after it in the document.
    pub fn connect(&mut self, wire: Wire, later: &[SlotId]) {
        let Wire {
            from,
            to,
            sends_at_once,
            from_inside,
            crosses,
        } = wire;
        let wins_ties = |&other: &LinkId| {
            let other = &self.links[other as usize];
            if other.from_inside == from_inside {
                later.contains(&other.from)
            } else {
                from_inside
            }
        };
        let previous = self.links_into(to).take_while(wins_ties).last();
        let id = self.free_links.pop().unwrap_or(self.links.len() as LinkId);
        let place = match previous {
            Some(previous) => &mut self.links[previous as usize].next_in,
            None => &mut self.traffic[to as usize].first_in,
        };
        let next_in = std::mem::replace(place, id);
        let (from_unit, to_unit) = (self.unit_of(from), self.unit_of(to));
        let link = Link {
            from,
            to,
            next_in,
            next_out: std::mem::replace(&mut self.traffic[from as usize].first_out, id),
            edge: self.topology.connect(from_unit, to_unit),
            state: LinkState::New,
            sends_at_once,
            from_inside,
            crosses,
            born: Stamp::default(),
            seen: Stamp::default(),
            fired_in: 0,
        };
        match self.links.get_mut(id as usize) {
            Some(old) => *old = link,
            None => self.links.push(link),
        }
        self.slots[from as usize].flags |= SENDS;
        self.new_links.push(id);
        self.changes.wiring_revision += 1;
    }

    /// Says whether there was such a link.
    pub fn disconnect(&mut self, from: SlotId, to: SlotId) -> bool {
        let link = (self.links_into(to)).find(|&it| self.links[it as usize].from == from);
        link.map(|link| self.remove_link(link)).is_some()
    }

    pub(super) fn remove_link(&mut self, id: LinkId) {
        let link = self.links[id as usize];
        let first_in = &mut self.traffic[link.to as usize].first_in;
        unlink(&mut self.links, first_in, id, |it| &mut it.next_in);
        let first_out = &mut self.traffic[link.from as usize].first_out;
        unlink(&mut self.links, first_out, id, |it| &mut it.next_out);
        if *first_out == NONE {
            self.slots[link.from as usize].flags &= !SENDS;
        }
        self.topology.disconnect(link.edge);
        self.links[id as usize].state = LinkState::Free;
        self.free_links.push(id);
        self.changes.wiring_revision += 1;
    }

    /// Makes the links into `slot` offer their standing values again.
    pub(super) fn resend_into(&mut self, slot: SlotId) {
        let stamp = self.next_stamp();
        let mut next = self.traffic[slot as usize].first_in;
        while next != NONE {
            let link = &mut self.links[next as usize];
            next = link.next_in;
            if link.sends_at_once {
                link.born = stamp;
                self.changes.wiring_revision += 1;
                self.touch(slot);
            }
        }
    }

    /// Starts the new nodes and links. What they send joins the next cascade, or the one that is
    /// running.
    pub fn admit_new(&mut self) {
        let (on_loops, off_loops): (Vec<_>, Vec<_>) =
            (self.topology.update().into_iter()).partition(|(_, is_loop)| *is_loop);
        for (unit, _) in on_loops {
            self.make_eager(unit);
        }
        for (unit, _) in off_loops {
            self.make_lazy(unit);
        }
        self.activate_links();
        self.start_nodes();
    }

    fn fields_of(&self, unit: SlotId) -> Vec<usize> {
        let shared = self.slots[unit as usize].flags & SHARED;
        let belongs = |slot: &usize| self.slots[*slot].flags & SHARED == shared;
        self.span_of(unit).filter(belongs).collect()
    }

    /// The links that close the loop are not active yet, so these pulls end.
    fn make_eager(&mut self, unit: SlotId) {
        if self.slots[unit as usize].has(EAGER) {
            return;
        }
        let fields = self.fields_of(unit);
        fields.iter().for_each(|&slot| self.pull(slot as SlotId));
        for slot in fields.into_iter().chain([unit as usize]) {
            self.slots[slot].flags |= EAGER;
        }
    }

    fn make_lazy(&mut self, unit: SlotId) {
        let state = self.slots[unit as usize];
        let is_reactive = state.has(SHARED) && self.nodes[state.node as usize].memory.is_some();
        if !state.has(EAGER) || state.has(HOLDS | HOSTED) || is_reactive {
            return;
        }
        let fields = self.fields_of(unit);
        for &slot in fields.iter().chain([&(unit as usize)]) {
            self.slots[slot].take(EAGER | PENDING | QUEUED);
            self.activity[slot] = Activity::default();
        }
        // Whatever it was queued for is now found by pulling.
        for slot in fields {
            if !self.slots[slot].has(COMPUTED) {
                self.touch(slot as SlotId);
            }
        }
    }

    fn activate_links(&mut self) {
        if self.new_links.is_empty() {
            return;
        }
        let (before, born) = (self.latest, self.next_stamp());
        for id in std::mem::take(&mut self.new_links) {
            let link = &mut self.links[id as usize];
            if link.state == LinkState::New {
                link.state = LinkState::Active;
                link.seen = before;
                link.born = if link.sends_at_once { born } else { before };
                let to = link.to;
                self.touch(to);
            }
        }
    }

    fn start_nodes(&mut self) {
        let mut new = std::mem::take(&mut self.new_nodes);
        new.retain(|&id| self.node(id).is_some());
        new.sort_by_key(|id| self.nodes[id.index()].order);
        for id in new {
            let node = &mut self.nodes[id.index()];
            let head = node.head;
            if self.slots[head as usize].has(HOSTED) {
                node.life = Life::Starting;
                self.hosting.starting.push_back(id);
            } else if node.memory.is_some() {
                node.life = Life::Starting;
                self.enqueue(head);
            } else {
                node.life = Life::Running;
                self.answer(
                    id.index(),
                    Occasion {
                        starting: true,
                        ..self.occasion()
                    },
                );
            }
        }
    }
}

/// Takes `id` out of the list that starts at `first` and goes on through `next`.
fn unlink(links: &mut [Link], first: &mut LinkId, id: LinkId, next: fn(&mut Link) -> &mut LinkId) {
    let after = *next(&mut links[id as usize]);
    if *first == id {
        *first = after;
        return;
    }
    let mut current = *first;
    while *next(&mut links[current as usize]) != id {
        current = *next(&mut links[current as usize]);
    }
    *next(&mut links[current as usize]) = after;
}
