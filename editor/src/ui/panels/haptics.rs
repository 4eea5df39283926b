//! Choosing, arming and calibrating haptic devices, and watching their force loop.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use egui::{Button, Grid, Key, Popup, RichText, ScrollArea, TextEdit, Ui, WidgetType};
use egui_phosphor::regular as icon;
use fieldroute_devices::{Finding, Spec, survey};
use fieldroute_haptics::{DeviceStatus, HandReport, MOST_HANDS, Station, Status};

use super::force_plot::force_plot;
use crate::ui::commands::{Command, FileCommand};
use crate::ui::theme::Palette;
use crate::ui::widgets::{icon_button, label_as};
use crate::ui::workbench::{Calibrating, Tone, Workbench};

/// How often the figures of a live loop are drawn again.
const REFRESH: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct HapticsPanel {
    /// What is typed for each device, and the devices that it was last set from.
    texts: Vec<String>,
    shown: Vec<Spec>,
    findings: Vec<Finding>,
    looking: Option<Receiver<Vec<Finding>>>,
}

impl HapticsPanel {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let specs = bench.devices.specs();
        if specs != self.shown && !bench.devices.is_opening() && bench.devices.refusal.is_none() {
            self.texts = specs.iter().map(Spec::to_string).collect();
            self.shown = specs;
        }
        if let Some(findings) = self.looking.as_ref().and_then(|it| it.try_recv().ok()) {
            (self.findings, self.looking) = (findings, None);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.choose(ui, bench);
            ui.separator();
            match bench.devices.station().cloned() {
                Some(station) => watch(ui, bench, &station),
                None if bench.devices.is_opening() => _ = ui.spinner(),
                None => _ = ui.weak("To have something to feel, give an Appearance a surface, or add a HapticTool or an effect."),
            }
        });
    }

    fn choose(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let (mut is_changed, mut unwanted) = (false, None);
        for place in 0..self.texts.len() {
            ui.horizontal(|ui| {
                let menu = icon_button(ui, icon::CARET_DOWN, &format!("Choose device {place}"));
                if menu.clicked() {
                    self.look(&bench.window);
                }
                Popup::menu(&menu).show(|ui| is_changed |= self.list(ui, place));
                if self.texts.len() > 1
                    && icon_button(ui, icon::X, &format!("Remove device {place}")).clicked()
                {
                    unwanted = Some(place);
                }
                let text = ui
                    .add(TextEdit::singleline(&mut self.texts[place]).desired_width(f32::INFINITY));
                label_as(&text, WidgetType::TextEdit, &format!("Device {place}"));
                is_changed |= text.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
            });
        }
        if let Some(place) = unwanted {
            self.texts.remove(place);
        }
        if self.texts.len() < MOST_HANDS && ui.small_button("Add a device").clicked() {
            self.texts.push(String::new());
        }
        if is_changed || unwanted.is_some() {
            match self
                .texts
                .iter()
                .map(|it| it.trim())
                .filter(|it| !it.is_empty())
                .map(str::parse)
                .collect()
            {
                Ok(specs) => bench.devices.choose(specs, &bench.window),
                Err(why) => bench.devices.refusal = Some(why),
            }
        }
        if let Some(why) = &bench.devices.refusal {
            ui.colored_label(Palette::of(ui).error, why);
        }
    }

    /// Asking the vendors' libraries can take seconds.
    fn look(&mut self, window: &egui::Context) {
        if self.looking.is_none() {
            let ((sender, receiver), window) = (channel(), window.clone());
            std::thread::spawn(move || {
                // With the window gone, no one wants them.
                let _ = sender.send(survey());
                window.request_repaint();
            });
            self.looking = Some(receiver);
        }
    }

    /// Says whether one was chosen that needs no more typing.
    fn list(&mut self, ui: &mut Ui, place: usize) -> bool {
        // The popup is sized before the findings come.
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.set_min_width(240.0);
        if self.looking.is_some() {
            ui.weak("Looking…");
        }
        let mut is_chosen = false;
        for finding in &self.findings {
            let state = if finding.is_available {
                ""
            } else {
                "not found"
            };
            let untried = if finding.is_tried_on_hardware == Some(false) {
                "\nThis driver has not been tried on hardware."
            } else {
                ""
            };
            let button =
                ui.add(Button::new(&finding.title).right_text(RichText::new(state).weak()));
            if button
                .on_hover_text(format!("{}{untried}", finding.detail))
                .clicked()
            {
                self.texts[place].clone_from(&finding.spec);
                is_chosen = !finding.spec.ends_with("FILE.csv");
            }
        }
        is_chosen
    }
}

fn watch(ui: &mut Ui, bench: &mut Workbench, station: &Station) {
    let (status, palette, is_armed) = (station.status(), Palette::of(ui), bench.devices.is_armed());
    if station.is_live() {
        ui.ctx().request_repaint_after(REFRESH);
    }
    ui.horizontal_wrapped(|ui| {
        let is_any_armed = status.devices.iter().any(|it| it.is_armed);
        if !is_armed
            && ui
                .button("Arm")
                .on_hover_text("Allow force. Hold the handle first.")
                .clicked()
        {
            bench.ask(Command::Arm);
        }
        if is_any_armed
            && ui
                .button(RichText::new("Disarm").color(palette.error))
                .clicked()
        {
            station.arm(false);
        }
        match (is_any_armed, bench.live.is_playing()) {
            _ if status.is_broken => ui.colored_label(
                palette.error,
                "The force loop has failed: choose the device again.",
            ),
            (false, _) => ui.weak("Force is off."),
            (true, false) => ui.weak("Force comes on when the scene plays."),
            (true, true) => ui.colored_label(palette.running, "Force is on."),
        };
    });
    timing(ui, &status, station.is_live());
    let frame = bench.live.frame().clone();
    for (place, device) in status.devices.iter().enumerate() {
        ui.separator();
        let Some(profile) = &device.profile else {
            ui.strong(&device.title);
            ui.colored_label(
                palette.warning,
                device.trouble.as_deref().unwrap_or_default(),
            );
            ui.weak("It is looked for each second.");
            continue;
        };
        ui.strong(&profile.name);
        figures(
            ui,
            place,
            device,
            frame.hands.get(place).map(|it| &it.report),
        );
        ui.horizontal_wrapped(|ui| {
            if !profile.is_in_scene {
                calibration(ui, bench, place, device);
            }
            recording(ui, bench, station, place, device);
        });
        force_plot(ui, place, &station.history(place));
    }
}

fn timing(ui: &mut Ui, status: &Status, is_live: bool) {
    if !is_live {
        ui.weak("The loop runs at 1,000 Hz of scene time, in step with the scene.");
        return;
    }
    let timing = &status.timing;
    Grid::new("timing").num_columns(2).show(ui, |ui| {
        row(ui, "Rate", format!("{:.0} Hz", timing.rate));
        row(ui, "Jitter", format!("{:.0} µs", timing.jitter * 1e6));
        row(ui, "Tick", format!("{:.1} µs", timing.cost * 1e6));
        row(ui, "Missed", timing.missed.to_string());
        row(
            ui,
            "Priority",
            if status.has_priority {
                "raised"
            } else {
                "normal"
            }
            .into(),
        );
    });
}

fn row(ui: &mut Ui, name: &str, value: String) {
    ui.weak(name);
    ui.label(value);
    ui.end_row();
}

fn figures(ui: &mut Ui, place: usize, device: &DeviceStatus, report: Option<&HandReport>) {
    Grid::new(("device", place)).num_columns(2).show(ui, |ui| {
        if let Some(limits) = device.profile.as_ref().map(|it| it.limits) {
            row(
                ui,
                "Limits",
                format!(
                    "{} N, {} N/m, {} N·s/m",
                    limits.force as f32, limits.stiffness as f32, limits.damping as f32
                ),
            );
        }
        if let Some(at) = device.reading.map(|it| it.position * 1e3) {
            row(
                ui,
                "Handle",
                format!("{:.1}, {:.1}, {:.1} mm", at.x, at.y, at.z),
            );
        }
        if let Some(report) = report {
            row(
                ui,
                "Rendering",
                format!(
                    "{:.0} N/m, {:.1} N·s/m",
                    report.gains.stiffness, report.gains.damping
                ),
            );
            row(
                ui,
                "Limited in",
                format!("{} ticks", report.limiting.clamped),
            );
        }
    });
}

fn calibration(ui: &mut Ui, bench: &mut Workbench, place: usize, device: &DeviceStatus) {
    let Some(reading) = device.reading else {
        return;
    };
    for (how, name, help) in [
        (
            Calibrating::Center,
            "Centre",
            "Make where the handle is now the middle of the scene",
        ),
        (
            Calibrating::Fit,
            "Fit",
            "Have the device reach across the whole scene",
        ),
        (
            Calibrating::Level,
            "Level",
            "Make how the handle is turned now count as no turn",
        ),
        (Calibrating::Clear, "Clear", "Take both calibrations away"),
    ] {
        if ui.button(name).on_hover_text(help).clicked() {
            bench.calibrate(place, how, &reading);
        }
    }
}

fn recording(
    ui: &mut Ui,
    bench: &mut Workbench,
    station: &Station,
    place: usize,
    device: &DeviceStatus,
) {
    let Some(path) = &device.recording else {
        if ui
            .button("Record…")
            .on_hover_text("Write every tick to a file that `replay:` plays")
            .clicked()
        {
            bench.ask(FileCommand::RecordDevice(place));
        }
        return;
    };
    if ui
        .button(RichText::new("Stop recording").color(Palette::of(ui).error))
        .clicked()
    {
        match station.record(place, None) {
            Ok(()) => bench
                .notices
                .add(Tone::Done, format!("Recorded to {}.", path.display())),
            Err(why) => bench.notices.add(Tone::Failed, why),
        }
    }
}
