//! The menu bar with the transport, and the notices.

use std::path::PathBuf;

use egui::{
    Align, Align2, Area, Button, ComboBox, Frame, Id, Layout, MenuBar, Order, RichText, ScrollArea,
    Stroke, Ui, WidgetType, vec2,
};
use egui_phosphor::regular as icon;
use fieldroute_core::Severity;
use fieldroute_nodes::library::Timeline;
use fieldroute_scenes::EXAMPLES;

use crate::ui::commands::{AnimationCommand, Command, FileCommand, MENUS, Pane};
use crate::ui::theme::Palette;
use crate::ui::widgets::{command_button, command_item, icon_button, icon_toggle, label_as};
use crate::ui::workbench::{Notices, Request, Target, Tone, Workbench};

/// In a narrower window, in points, the menus fold into one.
const ROOMY: f32 = 980.0;

pub(super) fn top_bar(ui: &mut Ui, bench: &mut Workbench, recent: &[PathBuf]) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        if ui.available_width() < ROOMY {
            let all = ui.menu_button(icon::LIST, |ui| menus(ui, bench, recent));
            label_as(&all.response, WidgetType::Button, "Menus");
        } else {
            menus(ui, bench, recent);
        }
        ui.separator();
        transport(ui, bench);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| status(ui, bench));
    });
}

fn menus(ui: &mut Ui, bench: &mut Workbench, recent: &[PathBuf]) {
    for (title, sections) in MENUS {
        ui.menu_button(*title, |ui| {
            ScrollArea::vertical()
                .max_height(ui.ctx().content_rect().height() - 50.0)
                .min_scrolled_height(640.0)
                .show(ui, |ui| {
                    for (index, section) in sections.iter().enumerate() {
                        if index > 0 {
                            ui.separator();
                        }
                        for it in section.iter() {
                            command_item(ui, bench, it.command);
                        }
                        if section
                            .iter()
                            .any(|it| it.command == Command::File(FileCommand::Open))
                        {
                            ui.add_enabled_ui(!recent.is_empty(), |ui| {
                                recent_menu(ui, bench, recent)
                            });
                        }
                    }
                });
        });
    }
    ui.menu_button("Examples", |ui| {
        for example in EXAMPLES
            .iter()
            .filter(|it| ui.button(it.title).clicked())
            .collect::<Vec<_>>()
        {
            bench
                .requests
                .push(Request::Open(Target::Example(*example)));
        }
    });
}

fn recent_menu(ui: &mut Ui, bench: &mut Workbench, recent: &[PathBuf]) {
    let menu = ui.menu_button(
        format!("{}  Open recent", icon::CLOCK_COUNTER_CLOCKWISE),
        |ui| {
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui
                    .button(name)
                    .on_hover_text(path.display().to_string())
                    .clicked()
                {
                    bench
                        .requests
                        .push(Request::Open(Target::File(path.clone())));
                }
            }
        },
    );
    label_as(&menu.response, WidgetType::Button, "Open recent");
}

fn transport(ui: &mut Ui, bench: &mut Workbench) {
    command_button(ui, bench, Command::Reset, false);
    let is_playing = bench.live.is_playing();
    let (glyph, label) = if is_playing {
        (icon::PAUSE, "Pause (Space)")
    } else {
        (icon::PLAY, "Play (Space)")
    };
    if icon_toggle(ui, glyph, label, is_playing).clicked() {
        bench.ask(Command::PlayPause);
    }
    command_button(ui, bench, AnimationCommand::Forward.into(), false);
    ui.label(RichText::new(format!("{:>7.2} s", bench.live.playhead())).monospace());
    ui.add_space(6.0);

    let old = bench
        .timeline()
        .map_or(bench.live.speed() as f32, |it| it.1.speed as f32);
    let mut speed = old;
    let speeds = ComboBox::from_id_salt("speed")
        .width(48.0)
        .selected_text(format!("{speed}×"))
        .show_ui(ui, |ui| {
            for it in [0.1, 0.25, 0.5, 1.0, 2.0, 4.0] {
                ui.selectable_value(&mut speed, it, format!("{it}×"));
            }
        });
    label_as(
        &speeds.response.on_hover_text("Speed of play"),
        WidgetType::ComboBox,
        "Speed",
    );
    if speed != old && bench.timeline().is_some() {
        bench.set_timeline(Timeline::speed.name(), speed.into(), None);
    } else if speed != old {
        bench.live.set_speed(speed.into());
    }
    engine_chooser(ui, bench);
}

fn engine_chooser(ui: &mut Ui, bench: &mut Workbench) {
    let wanted = bench.scene.document().physics.backend.clone();
    let text = match (bench.toolkit.engine(&wanted), bench.live.frame().engine) {
        (Err(_), Some(running)) => format!("{} {running}, for want of {wanted}", icon::WARNING),
        _ => format!("{} {wanted}", icon::ENGINE),
    };
    let engines: Vec<&str> = bench.toolkit.engines().iter().map(|it| it.name).collect();
    let chooser = ComboBox::from_id_salt("engine")
        .width(90.0)
        .selected_text(text)
        .show_ui(ui, |ui| {
            for name in engines {
                if ui
                    .selectable_label(wanted.eq_ignore_ascii_case(name), name)
                    .clicked()
                {
                    let edit = bench.scene.document().engine_switch(name);
                    if edit.steps().next().is_some() {
                        bench.apply("Switch engine", edit, None);
                    }
                }
            }
            for engine in bench.toolkit.absent_engines() {
                let (title, remedy) = (engine.title, engine.remedy());
                let help = format!("This build lacks {title}. To get it, {remedy}.");
                let text = RichText::new(format!("{} (not built in)", engine.name)).weak();
                if ui
                    .selectable_label(false, text)
                    .on_hover_text(&help)
                    .clicked()
                {
                    bench.notices.add(Tone::Failed, help);
                }
            }
        });
    label_as(
        &chooser
            .response
            .on_hover_text("The physics engine, for every collection. It is saved with the scene."),
        WidgetType::ComboBox,
        "Engine",
    );
}

fn status(ui: &mut Ui, bench: &mut Workbench) {
    let palette = Palette::of(ui);
    let (count, worst) = (
        bench.problems().count(),
        bench.problems().map(|it| it.severity).max(),
    );
    let (glyph, color) = worst.map_or((icon::CHECK_CIRCLE, palette.faint), |it: Severity| {
        palette.of_severity(it)
    });
    let problems = ui.add(Button::new(
        RichText::new(format!("{glyph} {count}")).color(color),
    ));
    label_as(&problems, WidgetType::Button, &format!("{count} problems"));
    if problems.on_hover_text("Problems").clicked() {
        bench.ask(Command::Show(Pane::Problems));
    }
    command_button(ui, bench, Command::Redo, false);
    command_button(ui, bench, Command::Undo, false);
    let frame = bench.live.frame();
    let remarks = [
        (!bench.live.has_frame()).then(|| {
            (
                "Starting…".into(),
                palette.faint,
                "The scene is being built.",
            )
        }),
        frame.recorded.map(|_| {
            (
                format!("{} Recording", icon::RECORD),
                palette.error,
                "The plotted fields are being written to a file.",
            )
        }),
        frame.lagging_at.map(|it| {
            (
                format!("Slow: {it:.2}×"),
                palette.warning,
                "The scene takes longer to simulate than it lasts.",
            )
        }),
        frame.is_diverged.then(|| {
            (
                "Edited in mid-run".into(),
                palette.faint,
                "Playing the scene from the start would give another result, and scrubbing does that.",
            )
        }),
    ];
    for (text, color, help) in remarks.into_iter().flatten() {
        ui.add_space(8.0);
        ui.add(egui::Label::new(RichText::new(text).color(color)).truncate())
            .on_hover_text(help);
    }
}

pub(super) fn toasts(ctx: &egui::Context, notices: &mut Notices) {
    if notices.0.is_empty() {
        return;
    }
    Area::new(Id::new("notices"))
        .order(Order::Foreground)
        .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -14.0))
        .show(ctx, |ui| {
            let palette = Palette::of(ui);
            ui.set_max_width(560.0_f32.min(ctx.content_rect().width() - 40.0));
            notices.0.retain(|notice| {
                let (glyph, color) = match notice.tone {
                    Tone::Done => (icon::CHECK_CIRCLE, palette.running),
                    Tone::Refused => (icon::INFO, palette.warning),
                    Tone::Failed => (icon::WARNING_OCTAGON, palette.error),
                };
                let contents = |ui: &mut Ui| {
                    let is_dismissed = notice.tone == Tone::Failed
                        && icon_button(ui, icon::X, "Dismiss").clicked();
                    ui.label(RichText::new(glyph).size(16.0).color(color));
                    ui.add(egui::Label::new(&notice.text).wrap());
                    !is_dismissed
                };
                Frame::popup(ui.style())
                    .stroke(Stroke::new(1.0, color))
                    .inner_margin(8)
                    .show(ui, |ui| ui.horizontal(contents).inner)
                    .inner
            });
        });
}
