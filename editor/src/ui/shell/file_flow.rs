//! Opening, saving and quitting, with the questions that they raise. No road through here loses work.

use std::path::Path;

use egui::ViewportCommand;
use fieldroute_core::{Document, Name};
use fieldroute_nodes::cad::Source;

use super::export_form::{ExportForm, follow};
use super::file_chooser::{Chosen, FileChooser};
use super::prompts::prompt;
use crate::export::Format;
use crate::remark::remark;
use crate::ui::commands::{Command, FileCommand, Pane};
use crate::ui::files::{Autosave, Home, Loading, Lookout, OpenScene, Orphan, Settings};
use crate::ui::live::{Exporting, Order, Recorder};
use crate::ui::workbench::{Target, Tone, Workbench};

/// What waits for unsaved changes to be dealt with.
#[derive(Clone)]
enum Next {
    Open(Target),
    Quit,
}

/// What the file dialog is open for.
enum Errand {
    Open,
    Save(Option<Next>),
    Pack,
    Export,
    Animation(Box<ExportForm>),
    Record,
    RecordDevice(usize),
}

pub(super) struct FileFlow {
    pub settings: Settings,
    home: Home,
    autosave: Autosave,
    orphans: Vec<Orphan>,
    loading: Option<Loading>,
    asking: Option<Next>,
    dialog: Option<(FileChooser, Errand)>,
    form: Option<Box<ExportForm>>,
    exporting: Option<Exporting>,
    is_changed_on_disk: bool,
    /// When the file was last looked at, s.
    last_look: f64,
    /// From the first frame on.
    lookout: Option<Lookout>,
    is_quitting: bool,
}

impl FileFlow {
    pub fn new(home: Home) -> Self {
        Self {
            settings: Settings::load(&home),
            autosave: Autosave::new(&home),
            orphans: Orphan::find_all(&home),
            home,
            loading: None,
            asking: None,
            dialog: None,
            form: None,
            exporting: None,
            is_changed_on_disk: false,
            last_look: 0.0,
            lookout: None,
            is_quitting: false,
        }
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Whether a question or a dialog has the keyboard.
    pub fn is_asking(&self) -> bool {
        self.is_loading()
            || self.asking.is_some()
            || self.dialog.is_some()
            || self.form.is_some()
            || self.exporting.is_some()
            || self.is_changed_on_disk
            || !self.orphans.is_empty()
    }

    pub fn perform(&mut self, command: FileCommand, bench: &mut Workbench) {
        match command {
            FileCommand::New => self.open(Target::Empty, bench),
            FileCommand::Open => self.browse(Errand::Open, bench),
            FileCommand::Save => self.save(None, bench),
            FileCommand::SaveAs => self.browse(Errand::Save(None), bench),
            FileCommand::SaveWithAssets => self.browse(Errand::Pack, bench),
            FileCommand::Export => self.browse(Errand::Export, bench),
            FileCommand::ExportAnimation => self.form = Some(Box::new(ExportForm::new(bench))),
            FileCommand::Record if bench.live.frame().recorded.is_some() => {
                bench.live.order(Order::Record(None));
                bench.notices.add(Tone::Done, "The recording is finished.");
            }
            FileCommand::Record if bench.traces.all.is_empty() => {
                bench.refuse("plot the fields to record first, by a right click on each")
            }
            FileCommand::Record => self.browse(Errand::Record, bench),
            FileCommand::RecordDevice(device) => self.browse(Errand::RecordDevice(device), bench),
            FileCommand::Quit => self.when_safe(Next::Quit, bench),
        }
    }

    pub fn open(&mut self, target: Target, bench: &mut Workbench) {
        self.when_safe(Next::Open(target), bench);
    }

    fn when_safe(&mut self, next: Next, bench: &mut Workbench) {
        if bench.scene.is_modified() {
            self.asking = Some(next);
        } else {
            self.proceed(next, bench);
        }
    }

    fn proceed(&mut self, next: Next, bench: &mut Workbench) {
        match next {
            Next::Open(target) => self.load(&target, None, bench),
            Next::Quit => {
                self.autosave.discard();
                self.is_quitting = true;
                bench.window.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// The open scene stays until the new one has been read. `backend` replaces the new one's engine.
    pub fn load(&mut self, target: &Target, backend: Option<Name>, bench: &mut Workbench) {
        let registry = bench.toolkit.registry();
        let (title, read) = match target {
            Target::File(path) => {
                return self.loading = Some(Loading::start(path, backend, &bench.toolkit));
            }
            Target::Empty => ("Untitled", Ok(Document::default())),
            Target::Example(example) => (
                example.title,
                fieldroute_formats::read(example.text.as_bytes(), registry).map(|it| it.document),
            ),
        };
        let scene = read.map_err(|why| why.to_string()).map(|mut document| {
            document.physics.backend = backend.unwrap_or(document.physics.backend);
            OpenScene::new(title, document, registry)
        });
        self.autosave.discard();
        self.present(scene, bench);
        bench.live.set_playing(matches!(target, Target::Example(_)));
    }

    fn present(&mut self, scene: Result<OpenScene, String>, bench: &mut Workbench) {
        match scene {
            Ok(scene) => bench.open(scene),
            Err(why) => return bench.notices.add(Tone::Failed, why),
        }
        self.is_changed_on_disk = false;
        self.remember(bench);
        if bench.scene.has_errors {
            bench.ask(Command::Show(Pane::Problems));
        }
    }

    fn remember(&mut self, bench: &mut Workbench) {
        if let Some(path) = &bench.scene.path {
            // Another editor may have added to the list.
            self.settings.recent = Settings::load(&self.home).recent;
            self.settings.note_recent(path);
            self.keep_settings(bench);
        }
    }

    pub fn keep_settings(&self, bench: &mut Workbench) {
        self.settings
            .save(&self.home)
            .unwrap_or_else(|why| bench.notices.add(Tone::Failed, why));
    }

    fn save(&mut self, then: Option<Next>, bench: &mut Workbench) {
        match bench.scene.own_file().map(Path::to_owned) {
            Some(path) => self.save_to(&path, then, bench),
            None => self.browse(Errand::Save(then), bench),
        }
    }

    fn save_to(&mut self, path: &Path, then: Option<Next>, bench: &mut Workbench) {
        if !bench.save(path) {
            return;
        }
        self.remember(bench);
        if let Some(it) = then {
            self.proceed(it, bench);
        }
    }

    fn browse(&mut self, errand: Errand, bench: &Workbench) {
        let (scene, ctx) = (&bench.scene, &bench.window);
        let near = scene.path.as_ref().or(self.settings.recent.first());
        let folder = near
            .and_then(|it| it.parent())
            .filter(|it| it.is_dir())
            .unwrap_or(Path::new("."));
        let stem = match scene.path.as_ref().and_then(|it| it.file_stem()) {
            Some(stem) => stem.to_string_lossy().into(),
            None => scene.title.to_lowercase().replace(' ', "-"),
        };
        let writing = |title, stem: &str, extension| {
            FileChooser::for_writing(title, folder, stem, extension, ctx)
        };
        let chooser = match &errand {
            Errand::Open => FileChooser::for_opening(folder, ctx),
            Errand::Save(_) => writing("Save the scene", &stem, "json"),
            Errand::Pack => writing(
                "Save a copy with its assets",
                &format!("{stem}-packed"),
                "json",
            ),
            Errand::Export => writing("Export as X3D", &format!("{stem}-export"), "x3d"),
            Errand::Animation(form) => {
                let suffix = if form.order.format == Format::Png {
                    "####"
                } else {
                    "animation"
                };
                writing(
                    "Export the animation",
                    &format!("{stem}-{suffix}"),
                    form.kind().0,
                )
            }
            Errand::RecordDevice(_) => {
                writing("Record the device to", &format!("{stem}-trace"), "csv")
            }
            Errand::Record => writing("Record the plotted fields to", &stem, "csv"),
        };
        self.dialog = Some((chooser, errand));
    }

    fn show_dialog(&mut self, ctx: &egui::Context, bench: &mut Workbench) {
        let chosen = self
            .dialog
            .as_mut()
            .and_then(|(chooser, _)| chooser.show(ctx));
        let Some((chosen, (_, errand))) = chosen.and_then(|it| Some((it, self.dialog.take()?)))
        else {
            return;
        };
        match (chosen, errand) {
            (Chosen::Cancelled, _) => {}
            (Chosen::Refused(why), _) => bench.notices.add(Tone::Failed, why),
            (Chosen::File(path), Errand::Open) => self.open(Target::File(path), bench),
            (Chosen::File(path), Errand::Save(then)) => self.save_to(&path, then, bench),
            (Chosen::File(path), Errand::Pack) => bench.save_with_assets(&path),
            (Chosen::File(path), Errand::Export) => bench.export(&path),
            (Chosen::File(path), Errand::Animation(_))
                if bench.scene.path.as_ref() == Some(&path) =>
            {
                bench.refuse("that file is the scene itself, which would be lost")
            }
            (Chosen::File(mut path), Errand::Animation(form)) => {
                let stem = path
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned();
                if form.order.format == Format::Png && !stem.contains('#') {
                    path.set_file_name(format!("{stem}-####.png"));
                }
                let (document, toolkit) = bench.snapshot();
                self.exporting = Some(Exporting::start(document, toolkit, form.order, path));
            }
            (Chosen::File(path), Errand::RecordDevice(device)) => {
                if let Some(Err(why)) = bench
                    .devices
                    .station()
                    .map(|it| it.record(device, Some(&path)))
                {
                    bench.notices.add(Tone::Failed, why);
                }
            }
            (Chosen::File(path), Errand::Record) => {
                match Recorder::create(&path, bench.traces.fields()) {
                    Ok(recorder) => bench.live.order(Order::Record(Some(Box::new(recorder)))),
                    Err(why) => bench.notices.add(Tone::Failed, why),
                }
            }
        }
    }

    /// Call it in every frame.
    pub fn show(&mut self, ctx: &egui::Context, bench: &mut Workbench) {
        let (now, is_closing, dropped) = ctx.input(|it| {
            (
                it.time,
                it.viewport().close_requested(),
                it.raw.dropped_files.first().map(|it| it.path().to_owned()),
            )
        });
        if is_closing && !self.is_quitting && bench.scene.is_modified() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.asking = Some(Next::Quit);
        }
        if let Some(it) = dropped {
            self.open(Target::File(it), bench);
        }
        if !self.is_quitting
            && let Err(why) = self.autosave.keep_up(&bench.scene, now)
        {
            bench
                .notices
                .add(Tone::Failed, format!("Autosave failed: {why}"));
        }
        if now - self.last_look >= 1.0 && !self.is_asking() {
            self.last_look = now;
            self.is_changed_on_disk = bench.scene.take_change_on_disk();
            // Opening the model afresh would drop all that has been made of it.
            if self.is_changed_on_disk
                && bench.scene.own_file().is_none()
                && Source::of(bench.scene.document()).is_ok()
            {
                self.is_changed_on_disk = false;
                let advice = "The model has changed on disk. Reload from source, in the CAD menu, takes in its new meshes.";
                bench.notices.add(Tone::Refused, advice);
            }
        }
        (self.lookout.get_or_insert_with(|| Lookout::start(ctx)))
            .expect(bench.scene.last_sighting());
        if self.autosave.is_behind(&bench.scene) {
            ctx.request_repaint_after_secs(1.0);
        }

        if self.loading.is_some() {
            self.show_loading(ctx, bench);
        } else if self.dialog.is_some() {
            self.show_dialog(ctx, bench);
        } else if self.exporting.is_some() {
            self.exporting.take_if(|it| !follow(ctx, it, bench));
        } else if let Some(mut form) = self.form.take() {
            match form.show(ctx, bench) {
                Some(true) => self.browse(Errand::Animation(form), bench),
                Some(false) => {}
                None => self.form = Some(form),
            }
        } else if let Some(next) = self.asking.clone() {
            self.ask_about_changes(ctx, next, bench);
        } else if self.is_changed_on_disk {
            self.ask_about_disk(ctx, bench);
        } else {
            self.offer_recovery(ctx, bench);
        }
    }

    fn show_loading(&mut self, ctx: &egui::Context, bench: &mut Workbench) {
        ctx.request_repaint_after_secs(0.03);
        if let Some(loading) = self.loading.take_if(|it| it.is_finished()) {
            let scene = loading.finish();
            match &scene {
                Ok(_) => self.autosave.discard(),
                Err(why) => remark(why),
            }
            self.present(scene, bench);
        }
        self.loading.take_if(|it| {
            prompt(
                ctx,
                "Opening…",
                &it.path.display().to_string(),
                &[("Cancel", ())],
            )
            .is_some()
        });
    }

    fn ask_about_changes(&mut self, ctx: &egui::Context, next: Next, bench: &mut Workbench) {
        let text = format!("{} has changes that are not saved.", bench.scene.title);
        let answers = [
            ("Save changes", Some(true)),
            ("Discard changes", Some(false)),
            ("Cancel", None),
        ];
        let Some(answer) = prompt(ctx, "Save the changes?", &text, &answers) else {
            return;
        };
        self.asking = None;
        match answer {
            Some(true) => self.save(Some(next), bench),
            Some(false) => self.proceed(next, bench),
            None => {}
        }
    }

    fn ask_about_disk(&mut self, ctx: &egui::Context, bench: &mut Workbench) {
        let path = bench.scene.path.clone().filter(|it| it.exists());
        let (keep, reload) = (("Keep mine", false), ("Reload", true));
        let (text, answers) = match (&path, bench.scene.is_modified()) {
            (None, _) => (
                "has been moved or deleted. Save to write it again.",
                vec![keep],
            ),
            (_, true) => (
                "was changed by another program. Reloading it drops the changes made here.",
                vec![keep, reload, ("Later", false)],
            ),
            (_, false) => (
                "was changed by another program.",
                vec![keep, reload, ("Later", false)],
            ),
        };
        let Some(reloads) = prompt(
            ctx,
            "The file changed on disk",
            &format!("{} {text}", bench.scene.title),
            &answers,
        ) else {
            return;
        };
        self.is_changed_on_disk = false;
        bench.scene.mark_unsaved();
        if let Some(it) = path.filter(|_| reloads) {
            self.load(&Target::File(it), None, bench);
        }
    }

    fn offer_recovery(&mut self, ctx: &egui::Context, bench: &mut Workbench) {
        let Some(newest) = self.orphans.last() else {
            return;
        };
        let text = format!(
            "Fieldroute ended while {} had changes that were not saved.",
            newest.title
        );
        let answers = [
            ("Recover", Some(true)),
            ("Discard them", Some(false)),
            ("Later", None),
        ];
        let answer = prompt(ctx, "Recover the changes?", &text, &answers);
        match answer.and_then(|answer| Some((answer, self.orphans.pop()?))) {
            Some((Some(true), orphan)) => {
                // The others wait for the next start, since one scene is open at a time.
                self.orphans.clear();
                let scene = self.autosave.adopt(orphan, &bench.toolkit);
                self.present(scene, bench);
            }
            Some((Some(false), orphan)) => orphan.discard(),
            _ => {}
        }
    }
}
