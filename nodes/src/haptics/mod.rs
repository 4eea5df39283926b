//! Tells the force loop what is near the hands, and carries its reports to the graph and the engines.

mod describing;
mod effects;
mod forms;
mod hands;
mod notices;
mod publishing;
mod skins;
mod survey;

use std::collections::HashMap;

use fieldroute_core::{ChangeFeed, Graph, NodeId};
use fieldroute_haptics::{HandReport, Id, Link, Station};
use nalgebra::Isometry3;

pub(crate) use self::describing::Moment;
use self::effects::Effects;
use self::hands::Hand;
use self::skins::Skins;
pub(crate) use self::skins::Source;
use self::survey::Survey;
use crate::library::AnyDevice;
use crate::physics::{Loan, Physics};
use crate::reader::Reader;
use crate::tree::Tree;

pub(crate) struct Haptics {
    link: Option<Link>,
    feed: Option<ChangeFeed>,
    survey: Survey,
    skins: Skins,
    effects: Effects,
    /// One for each of the station's devices.
    hands: Vec<Hand>,
    /// The bodies that the loop has been told of.
    bodies: HashMap<Id, NodeId>,
    /// The pose of the first viewpoint, from which workspaces follow the viewer.
    first_view: Option<Isometry3<f32>>,
    edits: u64,
    /// The geometries whose outputs say that they are touched.
    touched: Vec<NodeId>,
    /// The loop's tick at the last report that was published.
    heard: u64,
    /// How many ticks it had missed at the first.
    missed_before: Option<u64>,
    is_paused: bool,
}

/// Where the scene is seen from, while a viewpoint is bound.
#[derive(Clone, Copy)]
pub(crate) struct Outlooks {
    pub viewpoint: Isometry3<f32>,
    /// With the user's own moves.
    pub viewer: Isometry3<f32>,
}

impl Haptics {
    pub fn new(graph: &mut Graph) -> Self {
        Self {
            link: None,
            feed: graph.open_feed(),
            survey: Survey::default(),
            skins: Skins::default(),
            effects: Effects::default(),
            hands: Vec::new(),
            bodies: HashMap::new(),
            first_view: None,
            edits: 0,
            touched: Vec::new(),
            heard: 0,
            missed_before: None,
            is_paused: false,
        }
    }

    /// Takes up a station's devices at scene time `time`, or lets go of those that it has.
    pub fn connect(&mut self, station: Option<&Station>, time: f64) {
        self.link = station.map(|it| it.connect(time));
        self.pause(self.is_paused);
        (self.heard, self.missed_before) = (0, None);
        // The nodes of a hand that has gone must still be told so.
        let count = station
            .map_or(0, Station::device_count)
            .max(self.hands.len());
        self.hands.resize_with(count, Hand::default);
        self.hands.iter_mut().for_each(Hand::forget_counts);
        self.skins.forget_limits();
    }

    pub fn station(&self) -> Option<&Station> {
        self.link.as_ref().map(Link::station)
    }

    pub fn link(&mut self) -> Option<&mut Link> {
        self.link.as_mut()
    }

    pub fn has_hands(&self) -> bool {
        !self.hands.is_empty()
    }

    pub fn node_of(&self, device: usize) -> Option<NodeId> {
        self.hands.get(device)?.nodes.first().copied()
    }

    /// Each device's last.
    pub fn reports(&self) -> &[HandReport] {
        self.link.as_ref().map_or(&[], |it| &it.report().hands)
    }

    /// Whether the scene draws a stylus or a tool at a device.
    pub fn is_drawn(&self, reader: &mut Reader<'_>, device: usize) -> bool {
        (self.hands.get(device)).is_some_and(|it| {
            it.tool.is_some() || it.get(reader, AnyDevice::stylus).flatten().is_some()
        })
    }

    pub fn pause(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        // A loop in lockstep stands still with the scene, and takes single steps with it.
        self.link
            .iter()
            .for_each(|it| it.pause(is_paused && it.station().is_live()));
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn note_edit(&mut self) {
        self.edits += 1;
    }

    /// Whether the scene has anything for a device to feel or to move.
    pub fn has_work(&self) -> bool {
        !(self.survey.is_empty() && self.skins.is_empty() && self.effects.is_empty())
    }

    pub fn survey(&mut self, reader: &mut Reader<'_>, tree: &Tree) {
        self.survey = Survey::of(reader, tree);
        self.skins.survey(reader, tree);
        self.effects.survey(reader, tree);
        self.bodies
            .retain(|_, node| reader.graph.node_type(*node).is_some());
    }

    /// Runs or reads the loop up to scene time `time`, and lends the bodies that it has moved.
    pub fn advance(&mut self, time: f64, physics: &mut Physics) {
        let Some(link) = &mut self.link else {
            return;
        };
        link.advance(time);
        let loans = link.report().bodies.iter().filter_map(|it| {
            let node = *self.bodies.get(&it.id)?;
            Some(Loan {
                node,
                is_tool: self.hands.iter().any(|hand| hand.tool == Some(node)),
                report: *it,
                load: link.load_on(it.id),
            })
        });
        physics.lend(loans);
    }
}
