//! What the workbench keeps from frame to frame for keying, and for edits in mid-run.

use std::collections::HashMap;
use std::rc::Rc;

use fieldroute_core::{Endpoint, Name, ScopeName, Value};
use fieldroute_nodes::timeline::Span;

use crate::ui::editing::Track;

#[derive(Default)]
pub struct Animating {
    /// Whether the gizmo keys what it moves.
    pub keys_itself: bool,
    pub shows_trails: bool,
    /// Whether the pointer is on the panel of keys, which then has the commands that copy and delete.
    pub is_pointed_at: bool,
    /// What was found in a revision of the document.
    pub(super) known: Option<Known>,
}

pub(super) struct Known {
    pub(super) revision: u64,
    pub(super) scope: ScopeName,
    pub(super) timeline: Option<(Name, Span)>,
    /// Once they are asked for.
    pub(super) tracks: Option<Rc<[Track]>>,
}

/// The simulated fields that the present gesture changes. The run starts over with each of its steps, so
/// they are measured from its beginning.
pub(super) type Departures = HashMap<Endpoint, Departure>;

pub(super) struct Departure {
    /// At the playhead.
    pub shown: Value,
    /// As authored.
    pub start: Value,
}
