//! The scene on every engine: the report of `fieldroute compare`.

use egui::{Color32, DragValue, Grid, ProgressBar, RichText, ScrollArea, Ui, WidgetType};
use egui_plot::{AxisHints, Line, LineStyle, Plot};
use fieldroute_nodes::comparing::Report;

use crate::comparison::{CHARTS, COLORS, Chart, HEADINGS, figures, notes};
use crate::ui::live::{Comparing, Stage};
use crate::ui::theme::Palette;
use crate::ui::widgets::label_as;
use crate::ui::workbench::Workbench;

const PLOT_HEIGHT: f32 = 220.0;
/// For each engine. Lines wrap, so all are laid out in each frame.
const MOST_WARNINGS: usize = 10;

pub struct ComparePanel {
    seconds: f64,
    chart: usize,
    /// With the revision of the document that it runs.
    comparing: Option<(Comparing, u64)>,
}

impl Default for ComparePanel {
    fn default() -> Self {
        Self {
            seconds: 5.0,
            chart: 0,
            comparing: None,
        }
    }
}

impl ComparePanel {
    /// Compares the scene as it would be saved, in place of any comparison under way.
    pub fn start(&mut self, bench: &Workbench) {
        let (document, toolkit) = bench.snapshot();
        let comparing = Comparing::start(document, toolkit, self.seconds, &bench.window);
        self.comparing = Some((comparing, bench.scene.history.revision()));
    }

    /// Is called in every frame, so that reports do not pile up while the panel is hidden.
    pub fn catch_up(&mut self) {
        if let Some((comparing, _)) = &mut self.comparing {
            comparing.catch_up();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench) {
        ui.horizontal_wrapped(|ui| self.controls(ui, bench));
        let Some(report) = self.comparing.as_ref().and_then(|it| it.0.report.as_ref()) else {
            ui.weak("Runs the scene from its start on every engine, and measures each run.");
            return;
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ScrollArea::horizontal().show(ui, |ui| table(ui, report));
            ui.add_space(6.0);
            ui.horizontal_wrapped(|ui| {
                for (place, chart) in CHARTS.iter().enumerate() {
                    ui.selectable_value(&mut self.chart, place, chart.title);
                }
            });
            plot(ui, report, &CHARTS[self.chart]);
            details(ui, report);
        });
    }

    fn controls(&mut self, ui: &mut Ui, bench: &Workbench) {
        let palette = Palette::of(ui);
        let seconds = DragValue::new(&mut self.seconds).range(0.01..=86_400.0);
        let seconds = ui.add(seconds.speed(0.1).suffix(" s"));
        label_as(&seconds, WidgetType::DragValue, "Seconds to compare");
        if let Some((comparing, _)) = &mut self.comparing
            && let Stage::Running(progress) = comparing.stage
        {
            if ui.button("Cancel").clicked() {
                comparing.cancel();
            }
            ui.add(
                ProgressBar::new(progress)
                    .desired_width(160.0)
                    .show_percentage(),
            );
            // A thread that fails does not wake the window.
            ui.ctx().request_repaint_after_secs(0.5);
            return;
        }
        if ui.button("Compare").clicked() {
            self.start(bench);
        }
        let Some((comparing, revision)) = &self.comparing else {
            return;
        };
        let (color, remark) = match comparing.stage {
            Stage::Failed => (palette.error, "The comparison failed before its end."),
            Stage::Cancelled => (palette.warning, "Cancelled before its end."),
            _ if *revision != bench.scene.history.revision() => {
                (palette.warning, "The scene has changed since.")
            }
            _ => return,
        };
        ui.colored_label(color, remark);
    }
}

fn color(place: usize) -> Color32 {
    let [red, green, blue] = COLORS[place % COLORS.len()];
    Color32::from_rgb(red, green, blue)
}

fn table(ui: &mut Ui, report: &Report) {
    Grid::new("engines").striped(true).show(ui, |ui| {
        for heading in HEADINGS {
            ui.weak(heading);
        }
        ui.end_row();
        for (place, engine) in report.engines.iter().enumerate() {
            let [name, figures @ ..] = figures(report, engine);
            ui.colored_label(color(place), name);
            for figure in figures {
                ui.label(figure);
            }
            ui.end_row();
        }
    });
}

fn plot(ui: &mut Ui, report: &Report, chart: &Chart) {
    let time = AxisHints::new_x()
        .label_spacing(24.0..=32.0)
        .formatter(|mark, _| format!("{} s", mark.value as f32));
    let values = AxisHints::new_y()
        .label_spacing(12.0..=18.0)
        .formatter(|mark, _| format!("{} {}", mark.value as f32, chart.unit));
    Plot::new(chart.title)
        .height(PLOT_HEIGHT)
        .allow_scroll(false)
        .grid_color(Palette::of(ui).faint.gamma_multiply(0.5))
        .custom_x_axes(vec![time])
        .custom_y_axes(vec![values])
        .show(ui, |plot| {
            for (place, engine) in report.engines.iter().enumerate() {
                // Dashes let lines that lie on each other all be seen.
                let style = match place {
                    0 => LineStyle::Solid,
                    _ => LineStyle::Dashed {
                        length: 12.0 / place as f32,
                    },
                };
                let line = Line::new(engine.engine, chart.curve(engine));
                plot.line(line.width(1.5).style(style).color(color(place)));
            }
        });
}

fn details(ui: &mut Ui, report: &Report) {
    for (place, engine) in report.engines.iter().enumerate() {
        ui.add_space(6.0);
        ui.label(RichText::new(engine.engine).color(color(place)));
        for note in notes(report, engine) {
            ui.label(note);
        }
        for warning in engine.warnings.iter().take(MOST_WARNINGS) {
            let (icon, color) = Palette::of(ui).of_severity(warning.severity);
            ui.colored_label(color, format!("{icon} {warning}"));
        }
        if let Some(more @ 1..) = engine.warnings.len().checked_sub(MOST_WARNINGS) {
            ui.weak(format!(
                "And {more} more. `fieldroute compare` lists them all."
            ));
        }
    }
}
