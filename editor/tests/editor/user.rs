//! Someone at the editor.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use fieldroute::ui::{Editor, Start};
use fieldroute::{Authored, Document, Toolkit};
use tempfile::TempDir;

use crate::stuck::Stuck;

pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const SHIFT: Modifiers = Modifiers::SHIFT;
/// Only so that a test that has gone wrong ends.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct User {
    pub harness: Harness<'static, Editor>,
    /// Holds `scene.json` and the editor's own files.
    pub folder: TempDir,
    pub clipboard: String,
    /// Whether each action waits for the simulation to catch up.
    pub waits: bool,
    /// As the editor is told it, s.
    time: f64,
}

impl User {
    /// With `scene` open, in a window large enough for a small graph.
    pub fn with(scene: &str) -> Self {
        Self::with_window(scene, vec2(1900.0, 1500.0), false)
    }

    pub fn with_window(scene: &str, size: Vec2, draws: bool) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("scene.json"), scene).unwrap();
        Self::start(folder, Some("scene.json"), size, draws)
    }

    pub fn start(folder: TempDir, file: Option<&str>, size: Vec2, draws: bool) -> Self {
        let start = Start {
            rig: None,
            file: file.map(|it| folder.path().join(it)),
            home: Some(folder.path().join("home")),
            toolkit: Toolkit::default().with_node::<Stuck>(),
            backend: None,
        };
        let builder = Harness::builder()
            .with_size(size)
            .with_step_dt(0.01)
            .with_max_steps(2);
        let builder = if draws { builder.wgpu() } else { builder };
        let harness = builder.build_eframe(|creation| Editor::new(creation, start));
        let mut user = Self {
            harness,
            folder,
            clipboard: String::new(),
            waits: true,
            time: 1.0,
        };
        user.settle();
        user
    }

    /// Ends the editor with no farewell, and starts another on the same files.
    pub fn restart(self, file: Option<&str>) -> Self {
        let Self {
            harness, folder, ..
        } = self;
        drop(harness);
        Self::start(folder, file, vec2(1900.0, 1500.0), false)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn document(&self) -> &Document {
        self.harness.state().document()
    }

    /// The scene's text, as Save would write it.
    pub fn text(&self) -> String {
        fieldroute_core::json::write(self.document())
    }

    /// An authored field of the scene as JSON, or the names that it holds.
    pub fn field(&self, node: &str, field: &str) -> Option<String> {
        Some(match self.document().scene.nodes[node].fields.get(field)? {
            Authored::Value(value) => value.to_json(),
            held => held.nodes().join(" "),
        })
    }

    pub fn numbers(&self, node: &str, field: &str) -> Vec<f64> {
        let flat = self.field(node, field).unwrap().replace(['[', ']'], "");
        serde_json::from_str(&format!("[{flat}]")).unwrap()
    }

    pub fn routes(&self) -> Vec<String> {
        self.document()
            .scene
            .routes
            .iter()
            .map(|it| format!("{} > {}", it.from, it.to))
            .collect()
    }

    pub fn tick(&self) -> u64 {
        self.harness.state().running().0
    }

    fn frame(&mut self, event: Option<Event>) {
        self.time += 0.01;
        let input = self.harness.input_mut();
        input.time = Some(self.time);
        input.events.extend(event);
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    pub fn send(&mut self, event: Event) {
        self.frame(Some(event));
    }

    pub fn wait_until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "{what} never came about");
            std::thread::sleep(Duration::from_millis(1));
            self.frame(None);
        }
    }

    /// Lets the editor and its simulation catch up, and leaves too long for a double click.
    pub fn settle(&mut self) {
        self.time += 0.4;
        for _ in 0..3 {
            self.frame(None);
            self.wait_until("a settled editor", |it| {
                !it.waits || it.harness.state().is_settled()
            });
        }
    }

    /// As far as the editor can tell.
    pub fn pass_seconds(&mut self, seconds: f64) {
        self.time += seconds;
        self.settle();
    }

    pub fn labels(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive();
        nodes
            .filter_map(|it| it.accesskit_node().label().or(it.value()))
            .collect()
    }

    pub fn sees(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    pub fn reads(&self, part: &str) -> bool {
        self.labels().iter().any(|it| it.contains(part))
    }

    #[track_caller]
    pub fn must_read(&self, part: &str) {
        assert!(self.reads(part), "no `{part}` among {:?}", self.labels());
    }

    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        let found = self.harness.query_all_by_label(label).last();
        found
            .unwrap_or_else(|| panic!("no `{label}` among {:?}", self.labels()))
            .rect()
    }

    #[track_caller]
    pub fn at(&self, label: &str) -> Pos2 {
        self.rect(label).center()
    }

    #[track_caller]
    pub fn number_in(&self, label: &str) -> f64 {
        let mut found = self.harness.query_all_by_label(label);
        let number = found.find_map(|it| it.accesskit_node().numeric_value());
        number.unwrap_or_else(|| panic!("no number `{label}` among {:?}", self.labels()))
    }

    /// A point of the canvas, by shares of its width and height.
    pub fn on_canvas(&self, across: f32, down: f32) -> Pos2 {
        self.rect("Canvas").lerp_inside(vec2(across, down))
    }

    pub fn point_at(&mut self, pos: Pos2) {
        self.send(Event::PointerMoved(pos));
        self.frame(None);
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.ctx.input(|it| it.modifiers);
        self.send(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
    }

    pub fn click_at(&mut self, pos: Pos2, button: PointerButton, times: usize) {
        self.point_at(pos);
        for pressed in [true, false].repeat(times) {
            self.button(pos, button, pressed);
        }
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.at(label), PointerButton::Primary, 1);
    }

    #[track_caller]
    pub fn right_click(&mut self, label: &str) {
        self.click_at(self.at(label), PointerButton::Secondary, 1);
    }

    #[track_caller]
    pub fn menu(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.click(item);
    }

    pub fn holding(&mut self, modifiers: Modifiers, action: impl FnOnce(&mut Self)) {
        self.send(Event::ModifiersChanged(modifiers));
        action(self);
        self.send(Event::ModifiersChanged(Modifiers::NONE));
    }

    /// Clicks the first, and shift-clicks the others.
    #[track_caller]
    pub fn select(&mut self, labels: &[impl AsRef<str>]) {
        self.click(labels[0].as_ref());
        self.holding(SHIFT, |user| {
            labels[1..].iter().for_each(|it| user.click(it.as_ref()))
        });
    }

    /// Presses at `from` and moves to `to`, without letting go.
    pub fn begin_drag(&mut self, from: Pos2, to: Pos2, button: PointerButton) {
        self.point_at(from);
        self.button(from, button, true);
        for share in [0.25, 0.5, 0.75, 1.0] {
            self.send(Event::PointerMoved(from.lerp(to, share)));
        }
        self.frame(None);
    }

    pub fn end_drag(&mut self, at: Pos2, button: PointerButton) {
        self.button(at, button, false);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.begin_drag(from, to, PointerButton::Primary);
        self.end_drag(to, PointerButton::Primary);
    }

    #[track_caller]
    pub fn wire(&mut self, from: &str, to: &str) {
        self.drag(self.at(from), self.at(to));
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.holding(modifiers, |user| {
            for pressed in [true, false] {
                user.send(Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers,
                });
            }
        });
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn write(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
        self.settle();
    }

    /// Types over what the focused box holds, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.press_with(CTRL, Key::A);
        self.write(text);
        self.press(Key::Enter);
    }

    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.enter(text);
    }

    /// Adds a node by the search box.
    pub fn add(&mut self, query: &str, at: Pos2) {
        self.point_at(at);
        self.press_with(SHIFT, Key::A);
        self.enter(query);
    }

    pub fn command(&mut self, title: &str) {
        self.press(Key::F3);
        self.enter(title);
    }

    pub fn step(&mut self, ticks: usize) {
        let modifiers = Modifiers::NONE;
        let press = Event::Key {
            key: Key::ArrowRight,
            physical_key: None,
            pressed: true,
            repeat: true,
            modifiers,
        };
        self.harness.input_mut().events.extend(vec![press; ticks]);
        self.settle();
    }

    pub fn drop_file(&mut self, path: &Path) {
        #[derive(Debug)]
        struct Dropped(PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }
            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|it| it.to_string())
            }
        }
        self.harness
            .input_mut()
            .dropped_files
            .push(std::sync::Arc::new(Dropped(path.into())));
        self.settle();
    }
}
