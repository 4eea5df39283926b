//! What the user chooses before an animation is exported, and its progress afterwards.

use egui::{ComboBox, DragValue, Grid, Id, Key, Modal, ProgressBar, Ui, WidgetType};

use crate::export::{Format, Order, Shot, X_ITE};
use crate::ui::commands::AnimationCommand;
use crate::ui::live::Exporting;
use crate::ui::theme::Palette;
use crate::ui::widgets::{command_item, label_as};
use crate::ui::workbench::{Tone, Workbench};

pub(super) struct ExportForm {
    pub order: Order,
}

impl ExportForm {
    pub fn new(bench: &mut Workbench) -> Self {
        let shot = Shot {
            from: 0.0,
            to: bench.span().seconds,
            fps: bench.scene.document().physics.frequency,
            camera: None,
        };
        Self {
            order: Order {
                format: Format::Glb,
                shot,
                tolerance: None,
                size: [1280, 720],
                x_ite: X_ITE.into(),
            },
        }
    }

    /// The format's extension, and its title.
    pub fn kind(&self) -> (&'static str, &'static str) {
        let found = Format::ALL.into_iter().find(|it| it.0 == self.order.format);
        found.map(|it| (it.1, it.2)).unwrap_or_default()
    }

    /// Once it is closed, says whether to go on.
    pub fn show(&mut self, ctx: &egui::Context, bench: &mut Workbench) -> Option<bool> {
        let modal = Modal::new(Id::new("export")).show(ctx, |ui| {
            ui.set_width(380.0);
            ui.heading("Export the animation");
            ui.add_space(4.0);
            Grid::new("export")
                .spacing([12.0, 6.0])
                .show(ui, |ui| self.rows(ui, bench));
            if bench.live.frame().has_live_input {
                ui.colored_label(
                    Palette::of(ui).warning,
                    "This run's live input is left out, unless it is kept.",
                );
                command_item(ui, bench, AnimationCommand::KeepTake);
            }
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                [("Export…", true), ("Cancel", false)]
                    .into_iter()
                    .filter(|it| ui.button(it.0).clicked())
                    .last()
                    .map(|it| it.1)
            })
            .inner
        });
        modal.inner.or((modal.is_top_modal
            && !modal.any_popup_open
            && ctx.input(|it| it.key_pressed(Key::Escape)))
        .then_some(false))
    }

    fn rows(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let (title, was_drawn) = (self.kind().1, self.order.format.is_drawn());
        let Order {
            format,
            shot,
            tolerance,
            size,
            ..
        } = &mut self.order;
        let row = |ui: &mut Ui, title: &str, value: DragValue<'_>| {
            ui.label(title);
            label_as(
                &ui.add(value),
                WidgetType::DragValue,
                &format!("Export: {title}"),
            );
            ui.end_row();
        };
        ui.label("As");
        let menu = ComboBox::from_id_salt("format")
            .width(200.0)
            .height(400.0)
            .selected_text(title)
            .show_ui(ui, |ui| {
                Format::ALL
                    .into_iter()
                    .for_each(|(it, _, title)| _ = ui.selectable_value(format, it, title));
            });
        label_as(&menu.response, WidgetType::ComboBox, "Export: format");
        ui.end_row();
        if format.is_drawn() != was_drawn {
            shot.fps = if was_drawn {
                bench.scene.document().physics.frequency
            } else {
                bench.span().frame_rate()
            };
        }
        row(
            ui,
            "From",
            DragValue::new(&mut shot.from)
                .range(0.0..=shot.to)
                .speed(0.02)
                .suffix(" s"),
        );
        row(
            ui,
            "To",
            DragValue::new(&mut shot.to)
                .range(shot.from..=1e6)
                .speed(0.02)
                .suffix(" s"),
        );
        row(
            ui,
            "Frames a second",
            DragValue::new(&mut shot.fps).range(0.1..=1e5),
        );
        if *format == Format::Csv {
            return;
        }
        const BOUND: &str = "Whichever is bound";
        ui.label("Camera");
        ComboBox::from_id_salt("camera")
            .width(200.0)
            .selected_text(shot.camera.as_deref().unwrap_or(BOUND))
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut shot.camera, None, BOUND);
                for it in &bench.live.frame().viewpoints {
                    ui.selectable_value(&mut shot.camera, Some(it.path.to_string()), &it.title);
                }
            });
        ui.end_row();
        if format.is_drawn() {
            for (title, side) in ["Width", "Height"].into_iter().zip(size) {
                row(
                    ui,
                    title,
                    DragValue::new(side).range(1..=8192).suffix(" px"),
                );
            }
            return;
        }
        let mut millimetres = tolerance.unwrap_or(0.0) * 1e3;
        let shown = |it: f64, _| {
            if it > 0.0 {
                format!("{} mm", it as f32)
            } else {
                "automatic".into()
            }
        };
        let read = |it: &str| it.trim().trim_end_matches("mm").trim().parse().ok();
        row(
            ui,
            "Tolerance",
            DragValue::new(&mut millimetres)
                .range(0.0..=1e3)
                .speed(0.01)
                .custom_formatter(shown)
                .custom_parser(read),
        );
        *tolerance = Some(millimetres / 1e3).filter(|it| *it > 0.0);
    }
}

/// Says whether the work goes on.
pub(super) fn follow(ctx: &egui::Context, work: &mut Exporting, bench: &mut Workbench) -> bool {
    ctx.request_repaint_after_secs(0.05);
    let name = work
        .path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    match work.outcome() {
        Some(Ok(receipt)) => {
            bench
                .notices
                .add(Tone::Done, format!("Wrote {name}: {}.", receipt.summary));
            receipt
                .warnings
                .into_iter()
                .take(3)
                .for_each(|it| bench.notices.add(Tone::Failed, format!("In {name}, {it}.")));
        }
        Some(Err(why)) => bench.notices.add(Tone::Failed, why),
        None => {
            Modal::new(Id::new("exporting")).show(ctx, |ui| {
                ui.set_width(380.0);
                ui.heading(format!("Exporting {name}"));
                ui.add(ProgressBar::new(work.progress()).show_percentage());
                if ui.button("Cancel").clicked() {
                    work.cancel();
                }
            });
            return true;
        }
    }
    false
}
