//! Make physical: the options of `fieldroute physicalize`, with a preview of what they give.

mod form;
mod tables;

use std::sync::Arc;

use egui::{Button, CollapsingHeader, ScrollArea, Ui};
use fieldroute_nodes::cad::{Import, Model, Options, Outcome, Progress};
use fieldroute_nodes::{Overlays, Probe, Simulation, Toolkit};
use nalgebra::Matrix4;

use crate::cad::{reloading, wording};
use crate::files::folder_of;
use crate::ui::commands::Command;
use crate::ui::live::Job;
use crate::ui::theme::Palette;
use crate::ui::widgets::job_progress;
use crate::ui::workbench::{Preview, Tone, Workbench};

/// All that a preview depends on.
#[derive(Clone, PartialEq)]
struct Wish {
    revision: u64,
    import: Import,
    options: Options,
}

struct Draft {
    wish: Wish,
    model: Arc<Model>,
    outcome: Outcome,
    /// From its metres to the scene as it now stands.
    to_scene: Matrix4<f32>,
    probe: Arc<Probe>,
}

pub struct PhysicalizePanel {
    import: Import,
    options: Options,
    /// What the last job was started for.
    asked: Option<Wish>,
    job: Option<Job<Draft>>,
    draft: Option<Draft>,
    failure: Option<String>,
    shows_colliders: bool,
}

impl Default for PhysicalizePanel {
    fn default() -> Self {
        Self {
            import: Import::default(),
            options: Options {
                finds_joints: true,
                ..Options::default()
            },
            asked: None,
            job: None,
            draft: None,
            failure: None,
            shows_colliders: true,
        }
    }
}

fn draft(
    wish: Wish,
    model: Arc<Model>,
    toolkit: &Toolkit,
    progress: Progress<'_>,
) -> Result<Draft, String> {
    let outcome = model.physicalize(&wish.options, toolkit, progress)?;
    let overlays = Overlays {
        colliders: true,
        ..Overlays::default()
    };
    let mut probe = Simulation::new(outcome.document.clone(), toolkit).probe(overlays);
    let to_scene = wish
        .import
        .matrix()
        .try_inverse()
        .unwrap_or_default()
        .cast::<f32>();
    for end in probe.collider_lines.as_flattened_mut() {
        *end = to_scene.transform_point(end);
    }
    Ok(Draft {
        wish,
        model,
        outcome,
        to_scene,
        probe: Arc::new(probe),
    })
}

impl PhysicalizePanel {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn catch_up(&mut self) {
        match Job::finish(&mut self.job) {
            Some(Ok(draft)) => (self.draft, self.failure) = (Some(draft), None),
            Some(Err(why)) => self.failure = Some(why),
            None => {}
        }
    }

    fn wish(&self, bench: &Workbench) -> Wish {
        // A scene of our own format is saved over its file, which is then no model to go back to.
        let model = bench
            .scene
            .path
            .as_deref()
            .filter(|_| bench.scene.own_file().is_none());
        let source = model.map(|it| reloading::url_of(it, folder_of(it)));
        Wish {
            revision: bench.scene.history.revision(),
            import: self.import,
            options: Options {
                source,
                ..self.options.clone()
            },
        }
    }

    fn start(&mut self, wish: Wish, bench: &Workbench) {
        let known = self
            .draft
            .as_ref()
            .filter(|it| (it.wish.revision, it.wish.import) == (wish.revision, wish.import));
        let known = known.map(|it| it.model.clone());
        let (document, toolkit) = bench.snapshot();
        self.asked = Some(wish.clone());
        self.job = Some(Job::start(&bench.window, move |progress| {
            let model = known.map_or_else(
                || Model::survey(document, &toolkit, wish.import).map(Arc::new),
                Ok,
            )?;
            draft(wish, model, &toolkit, progress)
        }));
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.horizontal_wrapped(|ui| self.controls(ui, bench));
        let palette = Palette::of(ui);
        if let Some(why) = &self.failure {
            ui.colored_label(palette.error, format!("Not possible: {why}."));
        }
        ui.separator();
        let (before, mut pointed_at) = (self.import, None);
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - 8.0);
            form::import(
                ui,
                &mut self.import,
                self.draft.as_ref().map(|it| &*it.model),
                bench.scene.states_units,
            );
            form::options(ui, &mut self.options);
            let Some(Draft { outcome, .. }) = &self.draft else {
                return;
            };
            outcome.notes.iter().for_each(|it| _ = ui.label(it));
            outcome
                .warnings
                .iter()
                .take(20)
                .for_each(|it| _ = ui.colored_label(palette.warning, it));
            CollapsingHeader::new("Suggestions")
                .default_open(true)
                .show(ui, |ui| {
                    pointed_at = tables::suggestions(ui, outcome, &mut self.options)
                });
            CollapsingHeader::new("Parts")
                .default_open(true)
                .show(ui, |ui| tables::parts(ui, outcome, &mut self.options));
        });
        if self.import.splits != before.splits {
            self.forget_parts();
        }
        let wish = self.wish(bench);
        if self.asked.as_ref() != Some(&wish) && !ui.input(|it| it.pointer.any_down()) {
            self.start(wish, bench);
        }
        if let Some(draft) = self.draft.as_ref().filter(|it| {
            it.wish.revision == bench.scene.history.revision() && bench.live.frame().tick == 0
        }) {
            let moving = draft
                .outcome
                .joinings
                .iter()
                .filter(|it| it.node.is_some() && it.bond.moves());
            let joints = moving.map(|it| {
                let axis = draft.to_scene.transform_vector(&it.axis).try_normalize(0.0);
                (
                    draft.to_scene.transform_point(&it.anchor),
                    axis.filter(|_| it.bond != fieldroute_nodes::cad::Bond::Ball),
                )
            });
            bench.machining.preview = Some(Preview {
                colliders: self.shows_colliders.then(|| draft.probe.clone()),
                joints: joints.collect(),
                pointed_at: pointed_at.map(|it| draft.to_scene.transform_point(&it)),
            });
        }
    }

    /// Drops the choices that name parts.
    fn forget_parts(&mut self) {
        let Options {
            fixed,
            merges,
            left_out,
            colliders,
            substances,
            verdicts,
            ..
        } = &mut self.options;
        (
            *fixed,
            *merges,
            *left_out,
            *colliders,
            *substances,
            *verdicts,
        ) = Default::default();
    }

    fn controls(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let wish = self.wish(bench);
        let ready = self
            .draft
            .as_ref()
            .filter(|it| it.wish == wish && it.outcome.parts.iter().any(|it| it.body.is_some()));
        if ui
            .add_enabled(ready.is_some(), Button::new("Apply"))
            .on_hover_text("Make it physical. Undo takes it back")
            .clicked()
            && let Some(draft) = ready
            && bench.become_document("Make physical", &draft.outcome.document)
        {
            bench.notices.add(
                Tone::Done,
                format!("Made {}.", wording::summary(&draft.outcome)),
            );
            bench.ask(Command::FinishPhysicalizing);
        }
        ui.checkbox(&mut self.shows_colliders, "Show colliders");
        if job_progress(ui, &mut self.job) {
            return;
        }
        match self.draft.as_ref().filter(|it| it.wish == wish) {
            Some(draft) => _ = ui.label(wording::summary(&draft.outcome)),
            None if self.failure.is_some() => {
                if ui.button("Forget the choices for parts").clicked() {
                    self.forget_parts();
                }
            }
            None => {
                if ui.button("Preview").clicked() {
                    self.asked = None;
                }
            }
        }
    }
}
