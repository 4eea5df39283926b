//! The bar along the foot of the window.

use egui::{
    Align, Grid, Id, Layout, Popup, PopupCloseBehavior, RichText, Sense, Ui, WidgetType, pos2, vec2,
};
use egui_phosphor::regular as icon;
use fieldroute_core::{Time, Value};
use fieldroute_nodes::library::Timeline;

use super::ruler::{Axis, ruler};
use crate::ui::commands::{AnimationCommand, Command, Pane};
use crate::ui::live::Order;
use crate::ui::theme::Palette;
use crate::ui::widgets::{
    command_button, diamond, icon_button, icon_toggle, label_as, number_editor,
};
use crate::ui::workbench::Workbench;

pub fn timeline_bar(ui: &mut Ui, bench: &mut Workbench) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let now = (bench.tick() * 100.0).round() / 100.0;
        if let Some(tick) = number_editor(ui, bench, "Tick", now, 54.0) {
            bench.live.set_playing(false);
            bench.seek_tick(if ui.input(|it| it.pointer.any_down()) {
                tick.round()
            } else {
                tick
            });
        }
        command_button(ui, bench, AnimationCommand::KeyPose.into(), false);
        command_button(
            ui,
            bench,
            AnimationCommand::AutoKey.into(),
            bench.animating.keys_itself,
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, bench, Command::Show(Pane::Keys), false);
            command_button(
                ui,
                bench,
                AnimationCommand::Trails.into(),
                bench.animating.shows_trails,
            );
            Popup::menu(&icon_button(ui, icon::TIMER, "Timeline settings"))
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| settings(ui, bench));
            let loops = bench.span().loops;
            if icon_toggle(ui, icon::REPEAT, "Loop", loops).clicked() {
                bench.set_timeline(Timeline::r#loop.name(), (!loops).into(), None);
            }
            if bench.live.has_live_input() || bench.live.has_dropped_take() {
                command_button(ui, bench, AnimationCommand::KeepTake.into(), true);
            }
            cache(ui, bench);
            strip(ui, bench);
        });
    });
}

/// How far the simulation has come, and the button that stops it or lets it go on.
fn cache(ui: &mut Ui, bench: &mut Workbench) {
    let (frame, seconds) = (bench.live.frame().clone(), bench.span().seconds);
    let (cached, palette) = (frame.cached, Palette::of(ui));
    let is_working = cached.is_filling || frame.is_pending;
    let is_whole = cached.times[0] == 0.0 && cached.times[1] >= seconds - 1e-9;
    // The same width whatever it says, or the ruler would jump under the pointer.
    ui.allocate_ui_with_layout(vec2(74.0, 20.0), Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(74.0);
        let (glyph, label) = if is_working { (icon::X, "Cancel simulating") } else { (icon::FAST_FORWARD, "Simulate ahead") };
        if (is_working || !(is_whole || cached.is_full)) && icon_button(ui, glyph, label).clicked() {
            bench.live.order(Order::Simulate(!is_working));
        }
        let share = (100.0 * (cached.times[1] - cached.times[0]) / seconds.max(frame.time)).min(100.0);
        let color = if is_working || cached.is_full { palette.warning } else { palette.faint };
        let text = ui.label(RichText::new(format!("{share:.0}%")).color(color));
        label_as(&text, WidgetType::Label, &format!("{share:.0}% simulated"));
        let most = bench.toolkit.registry().limits().cache;
        text.on_hover_text(format!(
            "From {:.2} to {:.2} s is cached, in {} of {} MB. Any other time is simulated when you go there.",
            cached.times[0], cached.times[1], cached.bytes >> 20, most >> 20
        ));
    });
}

fn strip(ui: &mut Ui, bench: &mut Workbench) {
    let (rect, _) = ui.allocate_exact_size(
        vec2(ui.available_width().max(40.0) - 4.0, 24.0),
        Sense::hover(),
    );
    let (span, mut last) = (bench.span(), f64::from(bench.span().end));
    // A scene with no Timeline has no end.
    let reached = span.tick_at(bench.live.frame().cached.times[1].max(bench.live.playhead()));
    while bench.timeline().is_none() && last < reached - 0.5 && last.is_finite() {
        last *= 2.0;
    }
    let axis = Axis {
        numbers: [span.start.into(), last],
        points: rect.x_range().shrink(5.0),
    };
    ruler(ui, bench, rect, &axis, "Playhead", last);
    let (palette, mut marks) = (
        Palette::of(ui),
        Vec::from_iter(
            bench
                .key_ticks()
                .into_iter()
                .map(|it| axis.point(it).round()),
        ),
    );
    marks.dedup();
    for x in marks {
        diamond(
            &ui.painter_at(rect),
            pos2(x, rect.bottom() - 8.0),
            4.0,
            palette.selected,
            palette.well,
        );
    }
}

fn settings(ui: &mut Ui, bench: &mut Workbench) {
    let span = bench.span();
    let rows = [
        ("First tick", Timeline::start.name(), span.start.into()),
        ("Last tick", Timeline::end.name(), span.end.into()),
        ("Length in seconds", Timeline::duration.name(), span.seconds),
    ];
    Grid::new("timeline settings").show(ui, |ui| {
        for (title, field, old) in rows {
            ui.label(title);
            if let Some(new) =
                number_editor(ui, bench, &format!("{title} of the timeline"), old, 70.0)
            {
                let value: Value = if field == Timeline::duration.name() {
                    Time(new).into()
                } else {
                    (new.round() as f32).into()
                };
                bench.set_timeline(field, value, Some(Id::new(field)));
            }
            ui.end_row();
        }
    });
    let frequency = bench.scene.document().physics.frequency;
    ui.weak(
        format!(
            "{:.4} ticks a second. Physics takes {frequency} steps.",
            span.ticks_a_second() as f32
        )
        .replace(".0000", ""),
    );
}
