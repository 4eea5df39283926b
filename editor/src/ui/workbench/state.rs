//! The shared state, and moving about in it.

use std::collections::HashMap;
use std::rc::Rc;

use egui::{Pos2, Rect, vec2};
use fieldroute_core::{Diagnostic, Document, Name, ScopeName};
use fieldroute_nodes::Toolkit;

use super::findings::Machining;
use super::keeping::{Animating, Departures};
use super::notices::{Notices, Tone};
use super::requests::Request;
use super::selection::Selection;
use crate::ui::board::{Arrangement, Board, Card};
use crate::ui::commands::{Command, Pane};
use crate::ui::editing::Here;
use crate::ui::files::OpenScene;
use crate::ui::live::{Devices, Live, Traces, Watch};

/// A subgraph that has been entered.
#[derive(Clone)]
pub struct Level {
    pub prototype: Name,
    /// The instance whose running values show, if it was entered through one.
    pub instance: Option<Name>,
}

pub struct Workbench {
    pub toolkit: Toolkit,
    pub window: egui::Context,
    pub scene: OpenScene,
    pub selection: Selection,
    pub live: Live,
    pub devices: Devices,
    pub traces: Traces,
    pub animating: Animating,
    pub machining: Machining,
    pub notices: Notices,
    pub requests: Vec<Request>,
    /// What the canvas has in view, and the pointer on it, in its own units.
    pub canvas_view: Rect,
    pub canvas_pointer: Option<Pos2>,
    /// Counts the times that the panels were asked to scroll to the selection.
    pub reveals: u64,
    /// Counts the scenes opened.
    pub openings: u64,
    /// From the scene inwards.
    pub(super) trail: Vec<Level>,
    pub(super) scope: ScopeName,
    /// What this frame's panels want to know of the run.
    pub(super) wanted: Watch,
    pub(super) departures: Departures,
    pub(super) arrangements: HashMap<ScopeName, Arrangement>,
    /// `None` once it is out of date.
    pub(super) board: Option<Rc<Board>>,
}

impl Workbench {
    pub fn new(scene: OpenScene, toolkit: Toolkit, window: &egui::Context) -> Self {
        Self {
            live: Live::start(scene.document().clone(), &scene.toolkit(&toolkit), window),
            window: window.clone(),
            toolkit,
            scene,
            selection: Selection::default(),
            devices: Devices::default(),
            traces: Traces::default(),
            animating: Animating::default(),
            machining: Machining::default(),
            notices: Notices::default(),
            requests: Vec::new(),
            canvas_view: Rect::from_min_size(Pos2::ZERO, vec2(800.0, 400.0)),
            canvas_pointer: None,
            reveals: 0,
            openings: 0,
            trail: Vec::new(),
            scope: ScopeName::Scene,
            wanted: Watch::default(),
            departures: Departures::new(),
            arrangements: HashMap::new(),
            board: None,
        }
    }

    /// Puts another scene in place of the open one.
    pub fn open(&mut self, scene: OpenScene) {
        let fresh = Self::new(scene, self.toolkit.clone(), &self.window);
        // The user armed them for another scene.
        self.devices.arm(false);
        *self = Self {
            devices: std::mem::take(&mut self.devices),
            openings: self.openings + 1,
            canvas_view: self.canvas_view,
            ..fresh
        };
        let wanted = &self.scene.document().physics.backend;
        if let (Err(_), Some(fallback)) =
            (self.toolkit.engine(wanted), self.toolkit.engines().first())
        {
            let text = format!(
                "This build has no engine `{wanted}`, so the scene runs on {}. Saving keeps `{wanted}`.",
                fallback.name
            );
            let mut absent = self.toolkit.absent_engines();
            let remedy = (absent.find(|it| it.name.eq_ignore_ascii_case(wanted)))
                .map_or(String::new(), |it| format!(" To get it, {}.", it.remedy()));
            self.notices.add(Tone::Failed, text + &remedy);
        }
    }

    pub fn ask(&mut self, command: impl Into<Command>) {
        self.requests.push(Request::Command(command.into()));
    }

    /// The scope being edited.
    pub fn here(&self) -> Here<'_> {
        Here::new(self.scene.document(), &self.scene.catalog, &self.scope)
    }

    pub fn board(&mut self) -> Rc<Board> {
        let here = Here::new(self.scene.document(), &self.scene.catalog, &self.scope);
        let build = || {
            Rc::new(Board::new(
                here,
                self.arrangements.entry(self.scope.clone()).or_default(),
            ))
        };
        self.board.get_or_insert_with(build).clone()
    }

    /// For changing how the canvas shows the scope, which is no edit.
    pub fn arrangement(&mut self) -> &mut Arrangement {
        self.board = None;
        self.arrangements.entry(self.scope.clone()).or_default()
    }

    pub fn trail(&self) -> &[Level] {
        &self.trail
    }

    pub fn set_trail(&mut self, trail: Vec<Level>) {
        self.scope = trail.last().map_or(ScopeName::Scene, |it| {
            ScopeName::Prototype(it.prototype.clone())
        });
        self.trail = trail;
        self.selection = Selection::default();
        self.board = None;
    }

    /// Goes into the prototype that `node` is an instance of, or spawns, or opens a script's code.
    pub fn enter(&mut self, node: &Name) -> bool {
        if self.here().is_script(node) {
            self.ask(Command::Show(Pane::Code));
            return true;
        }
        let here = self.here();
        let level = here.prototype_of(node).map(|it| Level {
            prototype: it.clone(),
            instance: here.is_instance(node).then(|| node.clone()),
        });
        level
            .map(|it| self.set_trail([&self.trail[..], &[it]].concat()))
            .is_some()
    }

    /// Goes to a scope, through the scene's first instance of it if there is one.
    pub fn go_to(&mut self, scope: &ScopeName) {
        match scope {
            _ if *scope == self.scope => {}
            ScopeName::Prototype(prototype) => {
                let mut nodes = self.scene.document().scene.nodes.iter();
                let instance = nodes
                    .find(|(_, it)| it.type_name == *prototype)
                    .map(|(name, _)| name.clone());
                self.set_trail(vec![Level {
                    prototype: prototype.clone(),
                    instance,
                }]);
            }
            _ => self.set_trail(Vec::new()),
        }
    }

    /// Selects nodes, and has the panels scroll to them.
    pub fn select(&mut self, nodes: impl IntoIterator<Item = Name>) {
        self.selection = Selection::of(nodes);
        self.reveals += 1;
    }

    /// The same for one node, which gets a card if it has none.
    pub fn reveal(&mut self, node: &Name) {
        let board = self.board();
        if board.place_of(node).is_none() && self.here().scope.nodes.contains_key(node) {
            let holder = self
                .here()
                .holdings()
                .filter(|it| it.held == node)
                .find_map(|it| board.card_of(it.holder));
            let beside = holder.map(|it| it.rect.min - vec2(Card::COLUMN, 0.0));
            let spot = board.free_spot(
                beside.unwrap_or(self.canvas_view.center()),
                Card::USUAL_SIZE,
            );
            self.arrangement().automatic.insert(node.clone(), spot);
        }
        self.select([node.clone()]);
    }

    /// Where a new card goes: at the pointer, or else in view and clear of the others.
    pub fn spot_for_card(&mut self) -> Pos2 {
        let size = Card::USUAL_SIZE;
        let corner = self.canvas_view.center() - size / 2.0;
        self.canvas_pointer
            .unwrap_or_else(|| self.board().free_spot(corner, size))
    }

    /// The scene as it would be saved, and a toolkit that finds its files: what another thread needs to run it.
    pub fn snapshot(&self) -> (Document, Toolkit) {
        (
            self.scene.document().clone(),
            self.scene.toolkit(&self.toolkit),
        )
    }

    /// Goes back to time 0.
    pub fn reset(&mut self) {
        if self.live.frame().recorded.is_some() {
            self.notices.add(
                Tone::Refused,
                "The run starts again, so the recording is finished.",
            );
        }
        if self.live.has_live_input() {
            self.notices.add(
                Tone::Refused,
                "The run starts again without its live input. Until the next edit, that can still be kept as a take.",
            );
        }
        let (document, toolkit) = self.snapshot();
        self.live.restart(document, &toolkit, &self.window);
    }

    /// Everything that is wrong with the scene.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        self.live
            .frame()
            .problems
            .iter()
            .chain(&self.scene.import_notes)
    }
}
