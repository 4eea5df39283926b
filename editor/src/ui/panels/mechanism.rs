//! The reports of `fieldroute interference` and `fieldroute sweep`.

use egui::{ComboBox, DragValue, ScrollArea, Ui, WidgetType};
use egui_plot::{AxisHints, Line, Plot, Span as Band};
use fieldroute_core::Name;
use fieldroute_nodes::Simulation;
use fieldroute_nodes::cad::Progress;
use fieldroute_nodes::mechanism::{Course, Incident, Inspector, Sweep, sweep};

use crate::cad::wording;
use crate::ui::live::Job;
use crate::ui::theme::Palette;
use crate::ui::widgets::{job_progress, label_as};
use crate::ui::workbench::Workbench;

/// Every row is laid out in each frame.
const MOST_ROWS: usize = 300;
const STALE: &str = "The scene has changed since.";

/// Each `u64` is the revision of the document that it is of.
#[derive(Default)]
pub struct MechanismPanel {
    /// In place of the timeline's length.
    seconds: Option<f64>,
    watching: Option<Job<(u64, Vec<Incident>)>>,
    joint: Option<Name>,
    /// In degrees or millimetres, in place of the joint's own.
    range: Option<[f64; 2]>,
    sweeping: Option<Job<(u64, Sweep)>>,
    sweep: Option<(u64, Sweep)>,
}

/// The scene's hinges and sliders, each with whether it is a hinge.
fn joints(bench: &Workbench) -> Vec<(Name, bool)> {
    let nodes = bench.scene.document().scene.nodes.iter();
    let drivable =
        nodes.filter(|it| ["SingleAxisHingeJoint", "SliderJoint"].contains(&&*it.1.type_name));
    drivable
        .map(|(name, node)| (name.clone(), &*node.type_name != "SliderJoint"))
        .collect()
}

/// From radians or metres to what is shown.
fn factor(turns: bool) -> f64 {
    if turns { 1_f64.to_degrees() } else { 1e3 }
}

fn unit(turns: bool) -> &'static str {
    if turns { "°" } else { " mm" }
}

impl MechanismPanel {
    pub fn is_busy(&self) -> bool {
        self.watching.is_some() || self.sweeping.is_some()
    }

    pub fn catch_up(&mut self, bench: &mut Workbench) {
        match Job::finish(&mut self.watching) {
            Some(Ok(incidents)) => bench.machining.incidents = Some(incidents),
            Some(Err(why)) => bench.refuse(&why),
            None => {}
        }
        match Job::finish(&mut self.sweeping) {
            Some(Ok((revision, sweep))) => {
                bench.machining.obstacles = Some((revision, sweep.obstacles.clone()));
                self.sweep = Some((revision, sweep));
            }
            Some(Err(why)) => bench.refuse(&why),
            None => {}
        }
    }

    /// Works on the scene as it would be saved.
    fn start<T: Send + 'static>(
        bench: &Workbench,
        work: impl FnOnce(Simulation, Progress<'_>) -> Result<T, String> + Send + 'static,
    ) -> Job<(u64, T)> {
        let (document, toolkit) = bench.snapshot();
        let revision = bench.scene.history.revision();
        Job::start(&bench.window, move |progress| {
            Ok((
                revision,
                work(Simulation::new(document, &toolkit), progress)?,
            ))
        })
    }

    pub fn check_interference(&mut self, bench: &mut Workbench) {
        let seconds = self.seconds.unwrap_or(bench.span().seconds);
        self.watching = Some(Self::start(bench, move |mut simulation, progress| {
            let (mut inspector, last) = (Inspector::default(), simulation.tick_at(seconds));
            inspector.observe(&mut simulation);
            while simulation.tick() < last && progress(simulation.tick() as usize, last as usize) {
                simulation.step();
                inspector.observe(&mut simulation);
            }
            Ok(inspector.incidents())
        }));
    }

    /// Drives the selected joint, or else the one that is chosen here.
    pub fn drive_selected(&mut self, bench: &mut Workbench) {
        let selected = joints(bench)
            .into_iter()
            .map(|it| it.0)
            .find(|it| bench.selection.nodes.contains(it));
        if selected.is_some() && selected != self.joint {
            (self.joint, self.range) = (selected, None);
        }
        self.drive(bench);
    }

    /// The one that was chosen, or else the first that has a motor.
    fn chosen(&self, bench: &Workbench) -> Option<(Name, bool)> {
        let (joints, nodes) = (joints(bench), &bench.scene.document().scene.nodes);
        let has_motor = |name: &Name| {
            ["maxTorque", "maxForce"]
                .iter()
                .any(|it| nodes[name].fields.contains_key(*it))
        };
        let chosen = joints.iter().find(|it| Some(&it.0) == self.joint.as_ref());
        chosen
            .or(joints.iter().find(|it| has_motor(&it.0)))
            .or(joints.first())
            .cloned()
    }

    fn drive(&mut self, bench: &mut Workbench) {
        let Some((joint, turns)) = self.chosen(bench) else {
            return bench.refuse("the scene has no hinge or slider to drive");
        };
        let range = self
            .range
            .map_or([None; 2], |range| range.map(|it| Some(it / factor(turns))));
        let course = Course {
            range,
            ..Course::new(joint.to_string())
        };
        self.sweeping = Some(Self::start(bench, move |mut simulation, progress| {
            sweep(&mut simulation, &course, &mut |done, all| {
                progress(done, all)
            })
        }));
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 24.0);
        ui.columns(2, |columns| {
            columns
                .iter_mut()
                .for_each(|it| it.spacing_mut().item_spacing.x = spacing);
            columns[0].horizontal_wrapped(|ui| self.sweep_controls(ui, bench));
            ScrollArea::vertical()
                .id_salt("sweep")
                .auto_shrink(false)
                .show(&mut columns[0], |ui| self.sweep_report(ui, bench));
            columns[1].horizontal_wrapped(|ui| self.interference_controls(ui, bench));
            ScrollArea::vertical()
                .id_salt("incidents")
                .auto_shrink(false)
                .show(&mut columns[1], |ui| incidents(ui, bench));
        });
    }

    fn interference_controls(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let mut seconds = self.seconds.unwrap_or(bench.span().seconds);
        let response = ui.add(
            DragValue::new(&mut seconds)
                .range(0.01..=86_400.0)
                .speed(0.1)
                .suffix(" s"),
        );
        label_as(&response, WidgetType::DragValue, "Seconds to check");
        self.seconds = response.changed().then_some(seconds).or(self.seconds);
        if !job_progress(ui, &mut self.watching) && ui.button("Check the run").clicked() {
            self.check_interference(bench);
        }
    }

    fn sweep_controls(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let Some((chosen, turns)) = self.chosen(bench) else {
            ui.weak("The scene has no hinge or slider to drive.");
            return;
        };
        let menu = ComboBox::from_id_salt("joint")
            .selected_text(&*chosen)
            .show_ui(ui, |ui| {
                for (joint, _) in joints(bench) {
                    if ui.selectable_label(joint == chosen, &*joint).clicked() {
                        (self.joint, self.range) = (Some(joint), None);
                    }
                }
            });
        label_as(&menu.response, WidgetType::ComboBox, "Joint to drive");
        let mut is_whole = self.range.is_none();
        if ui.checkbox(&mut is_whole, "Whole range").changed() {
            self.range = (!is_whole).then_some([0.0, 90.0]);
        }
        for (end, label) in self.range.iter_mut().flatten().zip(["From", "To"]) {
            label_as(
                &ui.add(DragValue::new(end).range(-1e6..=1e6).suffix(unit(turns))),
                WidgetType::DragValue,
                label,
            );
        }
        if !job_progress(ui, &mut self.sweeping) && ui.button("Drive").clicked() {
            self.drive(bench);
        }
    }

    fn sweep_report(&self, ui: &mut Ui, bench: &Workbench) {
        let palette = Palette::of(ui);
        let Some((revision, sweep)) = &self.sweep else {
            ui.weak("Drives a joint slowly through its range, and tells whether it binds and what torque it needs.");
            return;
        };
        if *revision != bench.scene.history.revision() {
            ui.colored_label(palette.warning, STALE);
        }
        ui.colored_label(
            if sweep.binds() {
                palette.error
            } else {
                palette.running
            },
            wording::verdict(sweep),
        );
        let obstacles = sweep
            .obstacles
            .iter()
            .take(MOST_ROWS)
            .map(|it| wording::obstacle(sweep, it));
        obstacles
            .chain(wording::figures(sweep))
            .for_each(|it| _ = ui.label(it));
        plot(ui, sweep);
    }
}

fn plot(ui: &mut Ui, sweep: &Sweep) {
    let (palette, turns) = (Palette::of(ui), sweep.turns);
    let across = AxisHints::new_x()
        .label_spacing(30.0..=40.0)
        .formatter(move |mark, _| format!("{}{}", mark.value as f32, unit(turns)));
    let up = AxisHints::new_y()
        .label_spacing(12.0..=18.0)
        .formatter(move |mark, _| format!("{} {}", mark.value as f32, wording::effort_unit(turns)));
    let plot = Plot::new(("effort", &sweep.joint))
        .height(ui.available_height().max(140.0))
        .allow_scroll(false)
        .grid_color(palette.faint.gamma_multiply(0.5));
    plot.custom_x_axes(vec![across])
        .custom_y_axes(vec![up])
        .show(ui, |plot| {
            for obstacle in sweep.obstacles.iter().filter(|it| it.what.binds()) {
                let [from, to] = obstacle.span.map(|it| it * factor(turns));
                plot.span(
                    Band::new("", from..=to)
                        .fill(palette.error.gamma_multiply(0.2))
                        .border_color(palette.error),
                );
            }
            for (way, name, color) in [(1, "Falling", palette.faint), (0, "Rising", palette.accent)]
            {
                let points: Vec<[f64; 2]> = sweep
                    .stations
                    .iter()
                    .map(|it| [it.position * factor(turns), it.efforts[way]])
                    .collect();
                plot.line(Line::new(name, points).width(1.5).color(color));
            }
        });
}

fn incidents(ui: &mut Ui, bench: &mut Workbench) {
    let palette = Palette::of(ui);
    let Some((revision, incidents)) = &bench.machining.incidents else {
        ui.weak("Runs the scene from its start, and marks on the timeline and the model where parts collide and motors stall.");
        return;
    };
    if *revision != bench.scene.history.revision() {
        ui.colored_label(palette.warning, STALE);
    }
    if incidents.is_empty() {
        ui.colored_label(palette.running, "No parts collide, and no motor stalls.");
    }
    let mut wanted = None;
    for incident in incidents.iter().take(MOST_ROWS) {
        let text = format!(
            "{} to {} s: {}",
            incident.from as f32,
            incident.to as f32,
            wording::incident(incident)
        );
        let text = egui::RichText::new(text).color(palette.of_trouble(incident.trouble));
        if ui
            .selectable_label(false, text)
            .on_hover_text("Go there")
            .clicked()
        {
            wanted = Some(incident.worst);
        }
    }
    if let Some(more @ 1..) = incidents.len().checked_sub(MOST_ROWS) {
        ui.weak(format!(
            "And {more} more. `fieldroute interference` lists them all."
        ));
    }
    if let Some(seconds) = wanted {
        bench.live.set_playing(false);
        bench.live.seek(seconds);
    }
}
