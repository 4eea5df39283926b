//! The controls for the selected keys.

use egui::{ComboBox, Id, Ui, WidgetInfo, WidgetType};
use egui_phosphor::regular as icon;
use fieldroute_nodes::curve::Tween;

use super::curves::channels;
use super::key_selection::{KeySelection, scaled};
use crate::ui::editing::Key;
use crate::ui::widgets::{icon_button, number_editor};
use crate::ui::workbench::Workbench;

const TITLES: [&str; 4] = ["Step", "Linear", "Eased", "Bézier"];

fn change(
    bench: &mut Workbench,
    selection: &mut KeySelection,
    label: &str,
    gesture: Option<Id>,
    change: impl Fn(&mut Key),
) {
    let tracks = selection.changed(&bench.tracks(), |_, mut key| {
        change(&mut key);
        Some(key)
    });
    bench.write_tracks(label, &tracks, gesture);
}

pub(super) fn key_bar(ui: &mut Ui, bench: &mut Workbench, selection: &mut KeySelection) {
    let picked = selection.picked(&bench.tracks());
    let Some((track, first)) = picked.first().map(|it| (it, &it.keys[0])) else {
        return;
    };
    let keys = || picked.iter().flat_map(|it| &it.keys);
    let has_tweens = picked.iter().all(|it| it.has_tweens);
    ui.add_enabled_ui(has_tweens, |ui| {
        let is_alike = keys().all(|it| it.tween == first.tween)
            && picked.iter().all(|it| it.is_spline == track.is_spline);
        let title = match (is_alike, track.is_spline) {
            (false, _) => "Mixed",
            (true, true) => "Spline",
            (true, false) => TITLES[first.tween as usize],
        };
        let menu = ComboBox::from_id_salt("tween")
            .width(64.0)
            .selected_text(title)
            .show_ui(ui, |ui| {
                for (tween, name) in Tween::ALL.into_iter().zip(TITLES) {
                    if ui.selectable_label(name == title, name).clicked() {
                        change(bench, selection, "Set tween", None, |it| it.tween = tween);
                    }
                }
            });
        menu.response.widget_info(|| WidgetInfo {
            current_text_value: Some(title.into()),
            ..WidgetInfo::labeled(WidgetType::ComboBox, has_tweens, "Tween")
        });
        menu.response
            .on_hover_text("How the value goes on to the next key")
            .on_disabled_hover_text(
                "X3D's interpolators, and switches, have one way to go from key to key.",
            );
    });
    if keys().flat_map(|it| &it.handles).any(|it| it.amax() != 0.0)
        && icon_button(ui, icon::MAGIC_WAND, "Automatic handles").clicked()
    {
        change(bench, selection, "Reset handles", None, |it| {
            it.handles.fill(Default::default())
        });
    }
    ui.weak("tick");
    if let Some(tick) = number_editor(ui, bench, "Tick of the key", first.tick, 52.0) {
        let ticks = if ui.input(|it| it.pointer.any_down()) {
            tick.round()
        } else {
            tick
        } - first.tick;
        change(
            bench,
            selection,
            "Move keys",
            Some(Id::new("key tick")),
            |it| it.tick += ticks,
        );
    }
    if keys().count() > 1 {
        ui.weak("scale").on_hover_text(
            "Type a factor for their distances from the playhead. −1 reverses them.",
        );
        let typed = number_editor(ui, bench, "Scale the keys", 1.0, 44.0)
            .filter(|_| !ui.input(|it| it.pointer.any_down()));
        match typed {
            Some(0.0) => bench.refuse("keys cannot be scaled by 0"),
            Some(factor) => {
                let centre = bench.tick();
                change(bench, selection, "Scale keys", None, |it| {
                    *it = scaled(it.clone(), centre, factor)
                });
            }
            None => {}
        }
        return;
    }
    let (channels, unit) = channels(bench.here(), track);
    for channel in channels {
        ui.colored_label(channel.color, channel.name);
        let label = format!("{} of the key", channel.name);
        if let Some(number) = number_editor(
            ui,
            bench,
            &label,
            first.value[channel.place] * channel.factor,
            56.0,
        ) {
            change(bench, selection, "Set key", Some(Id::new(label)), |it| {
                it.value[channel.place] = number / channel.factor
            });
        }
    }
    ui.weak(unit);
}
