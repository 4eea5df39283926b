//! The editor as a whole.

use std::path::PathBuf;

use egui::{CentralPanel, Frame, Margin, Panel, Ui, ViewportCommand};
use fieldroute_core::{Document, Name};
use fieldroute_nodes::Toolkit;
use fieldroute_scenes::EXAMPLES;

use super::bars::{toasts, top_bar};
use super::dock::{Dock, Panels};
use super::file_flow::FileFlow;
use super::search::Search;
use super::{help, keys};
use crate::rig::Rig;
use crate::ui::commands::{Command, Pane};
use crate::ui::files::{Home, OpenScene};
use crate::ui::live::Devices;
use crate::ui::theme::{self, Palette};
use crate::ui::timeline::timeline_bar;
use crate::ui::viewport::{Screen, Viewport};
use crate::ui::workbench::{Purpose, Request, Target, Workbench};

/// What the editor starts with.
#[derive(Default)]
pub struct Start {
    /// Without one, an example opens.
    pub file: Option<PathBuf>,
    /// In place of the scene's own engine.
    pub backend: Option<Name>,
    /// Haptic devices, in place of the mouse.
    pub rig: Option<Rig>,
    pub toolkit: Toolkit,
    /// The folder for settings and autosaves, in place of the user's.
    pub home: Option<PathBuf>,
}

pub struct Editor {
    bench: Workbench,
    files: FileFlow,
    dock: Dock,
    panels: Panels,
    search: Option<Search>,
    shows_help: bool,
    was_busy: bool,
    /// The workbench's count of scenes opened when the panels were made.
    openings: u64,
    title: String,
}

impl Editor {
    pub fn new(creation: &eframe::CreationContext<'_>, start: Start) -> Self {
        let ctx = &creation.egui_ctx;
        let mut files = FileFlow::new(start.home.map_or_else(Home::of_user, Home));
        theme::install(ctx);

        let empty = OpenScene::new("Untitled", Document::default(), start.toolkit.registry());
        let mut bench = Workbench::new(empty, start.toolkit, ctx);
        bench.devices = Devices::new(start.rig);
        files.load(
            &start
                .file
                .map_or(Target::Example(EXAMPLES[0]), Target::File),
            start.backend,
            &mut bench,
        );
        let viewport = Viewport::new(Screen::new(creation.wgpu_render_state.as_ref()));
        let panels = Panels {
            viewport,
            canvas: Default::default(),
            outliner: Default::default(),
            code: Default::default(),
            compare: Default::default(),
            haptics: Default::default(),
            keys: Default::default(),
            physicalize: Default::default(),
            mechanism: Default::default(),
        };
        Self {
            bench,
            files,
            dock: Dock::default(),
            panels,
            search: None,
            shows_help: false,
            was_busy: false,
            openings: 0,
            title: String::new(),
        }
    }

    /// The scene as it would be saved.
    pub fn document(&self) -> &Document {
        self.bench.scene.document()
    }

    /// Whether the file is read, and the running scene has caught up with all that was asked of it.
    pub fn is_settled(&self) -> bool {
        let is_busy = self.panels.physicalize.is_busy()
            || self.panels.mechanism.is_busy()
            || self.bench.machining.is_busy();
        !self.files.is_loading() && !is_busy && self.bench.live.is_current()
    }

    /// The running scene's tick and engine.
    pub fn running(&self) -> (u64, Option<&'static str>) {
        (self.bench.live.frame().tick, self.bench.live.frame().engine)
    }

    fn show(&mut self, ui: &mut Ui) {
        let (ctx, bench) = (&ui.ctx().clone(), &mut self.bench);
        ctx.set_theme(self.files.settings.theme);
        bench.begin_frame();
        if std::mem::replace(&mut self.openings, bench.openings) != bench.openings {
            (self.panels.canvas, self.panels.outliner, self.panels.code) = Default::default();
            (self.panels.compare, self.panels.keys) = Default::default();
            (self.panels.physicalize, self.panels.mechanism) = Default::default();
            self.panels.viewport.release();
        }
        self.panels.compare.catch_up();
        self.panels.physicalize.catch_up();
        self.panels.mechanism.catch_up(bench);
        if !(self.files.is_asking() || self.search.is_some() || self.shows_help) {
            keys::read_keys(ctx, bench, self.was_busy);
        }
        let bar = Frame::NONE.fill(Palette::of(ui).bar);
        let top = Panel::top("top bar").frame(bar.inner_margin(Margin::symmetric(6, 4)));
        top.show(ui, |ui| top_bar(ui, bench, &self.files.settings.recent));
        let foot = Panel::bottom("timeline").frame(bar.inner_margin(Margin::symmetric(6, 3)));
        foot.show(ui, |ui| timeline_bar(ui, bench));
        CentralPanel::default()
            .frame(bar)
            .show(ui, |ui| self.dock.show(ui, &mut self.panels, bench));

        self.search.take_if(|it| !it.show(ctx, bench));
        self.shows_help = self.shows_help && help::shortcuts(ctx);
        self.files.show(ctx, bench);
        toasts(ctx, &mut bench.notices);
        while !self.bench.requests.is_empty() {
            for it in std::mem::take(&mut self.bench.requests) {
                self.meet(it);
            }
            ctx.request_repaint();
        }
        self.bench.end_frame();
        self.was_busy = keys::is_busy(ctx);

        let scene = &self.bench.scene;
        let title = format!(
            "{}{} - Fieldroute",
            scene.title,
            if scene.is_modified() { " *" } else { "" }
        );
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn meet(&mut self, request: Request) {
        match request {
            Request::Command(command) => self.perform(command),
            Request::Search(purpose, at) => {
                self.search = Some(Search::new(&purpose, at, &mut self.bench))
            }
            Request::Open(target) => self.files.open(target, &mut self.bench),
        }
    }

    fn perform(&mut self, command: Command) {
        let Self { bench, panels, .. } = self;
        match command {
            Command::File(command) => self.files.perform(command, bench),
            Command::Graph(command) => {
                if !(bench.animating.is_pointed_at && panels.keys.perform(command, bench)) {
                    bench.perform(command);
                }
            }
            Command::Animation(command) => bench.animate(command),
            Command::Undo => bench.undo(),
            Command::Redo => bench.redo(),
            Command::AddNode => {
                let (spot, pointer) = (
                    bench.spot_for_card(),
                    bench.canvas_pointer.and(bench.window.pointer_latest_pos()),
                );
                bench
                    .requests
                    .push(Request::Search(Purpose::Add(spot, None), pointer));
            }
            Command::Find => bench.requests.push(Request::Search(Purpose::Find, None)),
            Command::Palette => bench
                .requests
                .push(Request::Search(Purpose::Commands, None)),
            Command::Rename => {
                self.dock.open(Pane::Canvas);
                panels.canvas.rename(bench);
            }
            Command::PlayPause => bench.live.set_playing(!bench.live.is_playing()),
            Command::Arm if bench.devices.station().is_none() => {
                bench.refuse("no haptic device is open: add a surface, an effect or a tool, or choose one in the Haptics panel")
            }
            Command::Arm => bench.devices.arm(!bench.devices.is_armed()),
            Command::Reset => bench.reset(),
            Command::CompareEngines => {
                self.dock.open(Pane::Compare);
                panels.compare.start(bench);
            }
            Command::MakePhysical => {
                // The preview lies over the model as it was drawn.
                bench.live.set_playing(false);
                bench.live.seek(0.0);
                self.dock.open(Pane::Physicalize);
            }
            Command::FinishPhysicalizing => {
                self.dock.close_column(Pane::Physicalize);
                (panels.physicalize, panels.canvas) = Default::default();
                panels.viewport.release();
            }
            Command::ReloadSource => bench.reload_source(),
            Command::CheckInterference => {
                self.dock.open(Pane::Mechanism);
                panels.mechanism.check_interference(bench);
            }
            Command::DriveJoint => {
                self.dock.open(Pane::Mechanism);
                panels.mechanism.drive_selected(bench);
            }
            Command::ZoomToFit if bench.animating.is_pointed_at => panels.keys.fit(bench),
            // With the pointer on one of the two views, only that one moves.
            Command::ZoomToFit | Command::FrameSelection => {
                let only_selection = command == Command::FrameSelection;
                if !panels.viewport.is_pointed_at() {
                    panels.canvas.fit(bench, only_selection);
                }
                if panels.viewport.is_pointed_at()
                    || (only_selection && bench.canvas_pointer.is_none())
                {
                    panels.viewport.fit(bench, only_selection);
                }
            }
            Command::Tool(tool) => panels.viewport.set_tool(tool),
            Command::Show(pane) => self.dock.open(pane),
            Command::ResetPanes => self.dock = Dock::default(),
            Command::Theme(theme) => {
                self.files.settings.theme = theme;
                self.files.keep_settings(bench);
            }
            Command::Shortcuts => self.shows_help = true,
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
