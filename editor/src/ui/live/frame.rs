//! One moment of the running scene, as the window sees it.

use std::collections::HashMap;
use std::sync::Arc;

use fieldroute_core::{Diagnostic, Endpoint, Name, Stamp, Value};
use fieldroute_nodes::Console;
use fieldroute_nodes::{HandView, Probe, Targets, View};
use fieldroute_render::DrawList;
use nalgebra::{Matrix4, Point3};

use super::sweeps::Trails;

#[derive(Default)]
pub struct Frame {
    /// How many orders it reflects.
    pub orders_done: u64,
    pub tick: u64,
    /// The playhead's, s.
    pub time: f64,
    pub is_playing: bool,
    /// Scene seconds for each real one.
    pub speed: f64,
    /// Whether it is the simulation's own present, and not from the cache.
    pub is_present: bool,
    /// Whether the simulation has yet to reach `time`. Only the keyframes are there.
    pub is_pending: bool,
    /// Whether an edit would take effect in the run as it stands, which otherwise starts over.
    pub is_edited_in_mid_run: bool,
    pub cached: Cached,
    /// Whether the run has had input that a take would keep.
    pub has_live_input: bool,
    pub trails: Arc<Trails>,
    pub engine: Option<&'static str>,
    pub is_diverged: bool,
    /// Scene seconds for each real one of late, if the scene cannot keep up.
    pub lagging_at: Option<f64>,
    pub draw_list: Arc<DrawList>,
    /// One for each item of the draw list.
    pub owners: Vec<Arc<Owner>>,
    pub targets: Targets,
    pub view: View,
    pub viewpoints: Vec<ViewpointEntry>,
    pub readings: HashMap<Endpoint, Reading>,
    /// From the coordinates that a located node stands in, to the world.
    pub locations: HashMap<Name, Matrix4<f32>>,
    pub probe: Probe,
    /// While a body is pulled: the point held, and where it is pulled to.
    pub spring: Option<[Point3<f32>; 2]>,
    /// Whether the scene has anything for a haptic device to feel or to move.
    pub is_haptic: bool,
    pub hands: Vec<HandView>,
    pub problems: Arc<Vec<Diagnostic>>,
    pub console: Console,
    /// How many rows are written, while a recording goes on.
    pub recorded: Option<u64>,
}

/// What can be shown without simulating.
#[derive(Clone, Copy, Default)]
pub struct Cached {
    /// From and to, s.
    pub times: [f64; 2],
    pub bytes: usize,
    pub is_filling: bool,
    /// Whether its budget keeps it from going further.
    pub is_full: bool,
}

/// The nodes that a drawn item belongs to.
pub struct Owner {
    /// From its Shape up to the root.
    pub paths: Vec<Name>,
    /// The path of the nearest body among them.
    pub body: Option<Name>,
    /// Whether forces move that body.
    pub is_loose: bool,
}

pub struct ViewpointEntry {
    pub path: Name,
    pub title: String,
    pub is_bound: bool,
}

/// A watched field.
#[derive(Clone)]
pub struct Reading {
    /// `None` while nothing has needed it.
    pub value: Option<Value>,
    pub stamp: Stamp,
}
