//! What the window asks of the running scene. Nodes are named by their paths.

use std::path::PathBuf;

use fieldroute_core::{Edit, Endpoint, Name, Value};
use fieldroute_haptics::Station;
use fieldroute_nodes::{Gesture, Hit, Offset, Overlays, Ray};
use nalgebra::Point3;

use super::recorder::Recorder;

pub enum Order {
    Edit(Edit),
    Play(bool),
    Step,
    /// Puts the playhead at a scene time, s.
    Seek(f64),
    /// Starts or cancels the simulating ahead of the playhead.
    Simulate(bool),
    /// Asks for an edit that keeps the run's input.
    MakeTake,
    /// Runs again without it.
    ForgetInputs,
    /// Runs again with it, and finds the scene's files from this folder.
    MoveTo(PathBuf),
    /// Scene seconds for each real one, if the scene has no Timeline to say.
    Speed(f64),
    Watch(Watch),
    Send(Endpoint, Value),
    SendAt(Timed),
    /// Takes hold of a body by a point of the world.
    Grab(Name, Point3<f32>),
    PullTo(Point3<f32>),
    LetGo,
    /// With what the pointer's ray meets.
    Point(Gesture, Ray, Option<Hit>),
    /// A character or a key's name, and whether it goes down.
    Key(String, bool),
    Look(Look),
    /// The id of the item that the viewer has run into, if any.
    Bump(Option<u64>),
    Devices(Option<Station>),
    /// Starts a recording, and ends any that was going.
    Record(Option<Box<Recorder>>),
}

/// How the window sees the scene.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub aspect: f32,
    pub offset: Option<Offset>,
    /// The scene's count of moves to viewpoints, as the window knew it. After another, this is void.
    pub moves: u64,
}

/// A value to send at a time. It is read then, as its node may have yet to be spawned.
#[derive(Clone)]
pub struct Timed {
    pub field: Endpoint,
    pub value: String,
    pub seconds: f64,
}

/// What frames are to tell of.
#[derive(Clone, Default, PartialEq)]
pub struct Watch {
    /// Reported only as far as something else has computed them.
    pub glanced: Vec<Endpoint>,
    /// Computed for each frame.
    pub read: Vec<Endpoint>,
    /// Computed at every tick.
    pub traced: Vec<Endpoint>,
    /// The nodes whose coordinate systems are wanted.
    pub located: Vec<Name>,
    /// Those whose paths through the whole run are.
    pub trailed: Vec<Name>,
    pub overlays: Overlays,
}
