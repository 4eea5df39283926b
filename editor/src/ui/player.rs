//! The scene alone, in real time: for a demonstration, or for a study's participant.

use egui::{
    Align2, CentralPanel, Color32, FontId, Frame, Key, Sense, Ui, ViewportCommand, WidgetType,
};
use fieldroute_core::{Diagnostic, Document, Endpoint};
use fieldroute_nodes::Toolkit;

use super::live::{Devices, Live, Order, Timed, Traces};
use super::theme;
use super::viewport::{Hand, Orbit, Pull, Screen, Touch, paint_hands};
use super::widgets::label_as;
use crate::rig::Rig;

/// What is played.
pub struct Show {
    pub title: String,
    pub document: Document,
    pub settings: Vec<Timed>,
    pub toolkit: Toolkit,
    pub rig: Option<Rig>,
}

/// Problems go to standard error, and never before the viewer's eyes.
pub struct Player {
    show: Show,
    live: Live,
    screen: Screen,
    orbit: Orbit,
    pull: Pull,
    hand: Hand,
    devices: Devices,
    touch: Touch,
    /// How many of the run's problems are known: printed, or there when it began.
    known: Option<usize>,
}

impl Player {
    pub fn new(creation: &eframe::CreationContext<'_>, mut show: Show) -> Self {
        let ctx = &creation.egui_ctx;
        theme::install(ctx);
        ctx.send_viewport_cmd(ViewportCommand::Title(show.title.clone()));
        let screen = Screen::new(creation.wgpu_render_state.as_ref());
        Self {
            live: begin(&show, ctx),
            devices: Devices::new(show.rig.take()),
            touch: Touch::default(),
            show,
            screen,
            orbit: Orbit::default(),
            pull: Pull::default(),
            hand: Hand::default(),
            known: None,
        }
    }

    /// Scene time, s.
    pub fn time(&self) -> f64 {
        self.live.frame().time
    }

    /// Whether the scene takes the plain keys.
    pub fn wants_keys(&self) -> bool {
        self.live.is_playing() && self.live.frame().targets.wants_keys
    }

    fn read_keys(&mut self, ctx: &egui::Context) {
        let is_pressed = |key| ctx.input(|it| it.key_pressed(key));
        if is_pressed(Key::F11) {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(
                ctx.input(|it| it.viewport().fullscreen != Some(true)),
            ));
        }
        if is_pressed(Key::Escape) {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        // A scene that listens takes the plain keys, and leaves those pressed with Ctrl.
        if self.wants_keys() {
            self.live.claim_keys();
        }
        self.live.read_keys(ctx, false);
        if is_pressed(Key::Space) {
            self.live.set_playing(!self.live.is_playing());
        }
        if is_pressed(Key::R) {
            (self.live, self.known) = (begin(&self.show, ctx), None);
            (self.orbit, self.hand) = Default::default();
        }
        let step = isize::from(is_pressed(Key::PageDown)) - isize::from(is_pressed(Key::PageUp));
        let frame = self.live.frame().clone();
        if step != 0 && !frame.viewpoints.is_empty() {
            let bound = frame.viewpoints.iter().position(|it| it.is_bound);
            let next = bound.map_or(0, |it| {
                (it as isize + step).rem_euclid(frame.viewpoints.len() as isize)
            });
            let to = Endpoint::new(frame.viewpoints[next as usize].path.clone(), "set_bind");
            self.live.order(Order::Send(to, true.into()));
        }
    }

    fn report(&mut self) {
        let mut failures = self.live.receive(&mut Traces::default());
        failures.extend(
            self.devices
                .serve(&mut self.live)
                .into_iter()
                .map(|it| it.text),
        );
        let problems = &self.live.frame().problems;
        let new = self
            .known
            .and_then(|it| problems.get(it..))
            .unwrap_or_default();
        for line in failures
            .into_iter()
            .chain(new.iter().map(Diagnostic::to_string))
        {
            crate::remark::remark(format_args!("warning: {line}"));
        }
        self.known = self.live.has_frame().then_some(problems.len());
    }
}

fn begin(show: &Show, window: &egui::Context) -> Live {
    let mut live = Live::start_uncached(show.document.clone(), &show.toolkit, window);
    for it in show.settings.iter() {
        live.order(Order::SendAt(it.clone()));
    }
    live
}

impl eframe::App for Player {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let had_frame = self.live.has_frame();
        self.report();
        // Only now, so that none of the run passes before the window shows it.
        if !had_frame && self.live.has_frame() {
            self.live.set_playing(true);
        }
        self.read_keys(&ui.ctx().clone());
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::DRAG);
            label_as(&response, WidgetType::Other, "3D view");
            let frame = self.live.frame().clone();
            let camera = self.orbit.look(&mut self.live, rect.aspect_ratio());
            self.screen
                .paint(ui, rect, &self.live.draw_list(), camera, Default::default());
            if !self.live.is_playing() && frame.tick > 0 {
                let corner = rect.left_top() + egui::vec2(16.0, 16.0);
                ui.painter().text(
                    corner,
                    Align2::LEFT_TOP,
                    egui_phosphor::regular::PAUSE,
                    FontId::proportional(28.0),
                    Color32::GRAY,
                );
            }
            let is_playing = self.live.is_playing();
            paint_hands(ui, camera, rect, &frame.hands, false);
            let mouse = self.devices.pointer().filter(|_| is_playing);
            let is_taken = (self.touch.follow(ui, &response, camera, mouse)
                | self
                    .hand
                    .follow(ui, &response, camera, &mut self.live, is_playing))
                || self.pull.follow(ui, &response, camera, &mut self.live);
            self.orbit
                .steer(&response, &mut self.live, frame.view.steering, !is_taken);
        });
    }
}
