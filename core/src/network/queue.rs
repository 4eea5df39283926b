//! The eager units that are waiting to run, least rank first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::slot::SlotId;

/// Rank, then the node's place in document order, then the unit.
pub(super) type Priority = (u32, u64, SlotId);

/// Units arrive unranked, because an edit may queue one before ranks are brought up to date.
#[derive(Default)]
pub(super) struct Queue {
    arrivals: Vec<SlotId>,
    /// Descending. The clock wakes thousands of nodes at once and nearly in order, which sorts
    /// much faster than it sifts.
    sorted: Vec<Priority>,
    heap: BinaryHeap<Reverse<Priority>>,
}

impl Queue {
    pub fn push(&mut self, unit: SlotId) {
        self.arrivals.push(unit);
    }

    #[inline]
    pub fn pop(&mut self, priority: impl Fn(SlotId) -> Priority) -> Option<SlotId> {
        if !self.arrivals.is_empty() {
            let arrivals = self.arrivals.drain(..).map(priority);
            if self.sorted.is_empty() {
                self.sorted.extend(arrivals);
                self.sorted.sort_unstable_by(|a, b| b.cmp(a));
            } else {
                self.heap.extend(arrivals.map(Reverse));
            }
        }
        let next = match (self.heap.peek(), self.sorted.last()) {
            (Some(Reverse(late)), Some(early)) if early <= late => self.sorted.pop(),
            (Some(_), _) => self.heap.pop().map(|Reverse(it)| it),
            (None, _) => self.sorted.pop(),
        };
        next.map(|(.., unit)| unit)
    }
}
