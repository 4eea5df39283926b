//! What a node does, and its view of its own fields while it does it.

use std::any::Any;
use std::ops::Range;

use super::field::{Field, FieldInfo};
use crate::value::{FieldValue, List, NodeId, Value};

/// How a node type's outputs come about.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Behaviour {
    /// It only holds values. A backend may read and write them.
    Passive,
    /// Its outputs are a function of its other fields, computed when someone reads one.
    Pure(fn(&mut Fields<'_>)),
    /// It has memory or effects, and runs whenever an input is written.
    Reactive(fn() -> Box<dyn Reactive>),
    /// It reads its inputs at the end of a tick and answers in the next, so a loop through it is
    /// no cycle.
    Delayed(fn(&mut Fields<'_>)),
    /// Reactive, but run by the graph's host, which may read and write any node meanwhile.
    #[doc(hidden)]
    Hosted,
}

/// The memory and the code of a reactive node.
pub trait Reactive {
    /// Runs once when the node starts, then for each event that reaches it and each wake that it
    /// asked for.
    fn react(&mut self, io: &mut Fields<'_>);
}

/// What has happened to one field during the present run of its node.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Activity {
    pub received: bool,
    pub sent: bool,
}

/// When and why a node runs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Occasion {
    pub now: f64,
    pub step: f64,
    pub starting: bool,
    pub woken: bool,
}

/// When a node has asked to run again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wake {
    pub next_tick: bool,
    pub at: Option<f64>,
}

/// A node, the place of one of its fields, and what is wrong there.
pub(crate) type Complaint = (NodeId, usize, String);

/// Only reactive nodes have these: a pure node runs when it is read, and reading changes nothing.
pub(crate) struct Surroundings<'a> {
    pub node: NodeId,
    pub fields: &'a [FieldInfo],
    pub is_routed: &'a dyn Fn(usize) -> bool,
    pub service: Option<&'a dyn Any>,
    pub complaints: &'a mut Vec<Complaint>,
}

/// A node's own fields, and the clock. A pure node sees no clock: its time stands at 0.
pub struct Fields<'a> {
    pub(crate) values: &'a mut [Value],
    /// Empty where nothing is sent or received, as when a pure node is read.
    pub(crate) activity: &'a mut [Activity],
    pub(crate) occasion: Occasion,
    pub(crate) wake: Wake,
    /// Covers the fields that have been set.
    pub(crate) sent: Range<usize>,
    pub(crate) surroundings: Option<Surroundings<'a>>,
}

impl<'a> Fields<'a> {
    /// Values alone, with no events and no clock.
    #[inline]
    pub(crate) fn of(values: &'a mut [Value]) -> Self {
        Self {
            sent: values.len()..0,
            values,
            activity: &mut [],
            occasion: Occasion::default(),
            wake: Wake::default(),
            surroundings: None,
        }
    }

    #[inline]
    pub(super) fn note_sent(&mut self, index: usize) {
        if let Some(activity) = self.activity.get_mut(index) {
            activity.sent = true;
            self.sent = self.sent.start.min(index)..self.sent.end.max(index + 1);
        }
    }

    /// A field's value.
    #[inline]
    pub fn get<T: FieldValue>(&self, field: Field<T>) -> T {
        self.borrowed(field).cloned().unwrap_or_default()
    }

    /// A multi-valued field's elements.
    #[inline]
    pub fn list<T>(&self, field: Field<List<T>>) -> &[T]
    where
        List<T>: FieldValue,
    {
        self.borrowed(field).map_or(&[], |list| list)
    }

    #[inline]
    fn borrowed<T: FieldValue>(&self, field: Field<T>) -> Option<&T> {
        let value = self.values.get(field.index()).and_then(T::within);
        debug_assert!(value.is_some(), "`{}` is another type's", field.name());
        value
    }

    /// Sends a value from a field. If it is set twice in one run, the last value is sent.
    #[inline]
    pub fn set<T: FieldValue>(&mut self, field: Field<T>, value: T) {
        if self.borrowed(field).is_some() {
            value.replace(&mut self.values[field.index()]);
            self.note_sent(field.index());
        }
    }

    /// The value that has just arrived at a field, if one has.
    #[inline]
    pub fn event<T: FieldValue>(&self, field: Field<T>) -> Option<T> {
        let received = self.activity.get(field.index())?.received;
        received.then(|| self.get(field))
    }

    /// Scene time, s.
    #[inline]
    pub fn now(&self) -> f64 {
        self.occasion.now
    }

    /// The time since the tick before, s. It is 0 until the first tick.
    #[inline]
    pub fn step(&self) -> f64 {
        self.occasion.step
    }

    /// Whether this is the node's first run.
    #[inline]
    pub fn is_starting(&self) -> bool {
        self.occasion.starting
    }

    /// Whether the clock is running this node, because it asked to be woken.
    #[inline]
    pub fn is_woken(&self) -> bool {
        self.occasion.woken
    }

    /// Asks to run in the next tick. A node that does not ask costs nothing.
    #[inline]
    pub fn wake_next_tick(&mut self) {
        self.wake.next_tick = true;
    }

    /// Asks to run in the first tick at or after `time`. Only the earliest request is kept, so
    /// ask again when woken.
    pub fn wake_at(&mut self, time: f64) {
        self.wake.at = Some(self.wake.at.map_or(time, |asked| asked.min(time)));
    }

    /// Whether the clock has reached `time`, forgiving the rounding in sums of times.
    #[inline]
    pub fn has_reached(&self, time: f64) -> bool {
        self.occasion.now >= time - Self::TIME_SLACK
    }

    /// Far below any tick, and far above rounding, s.
    pub(crate) const TIME_SLACK: f64 = 1e-9;
}
