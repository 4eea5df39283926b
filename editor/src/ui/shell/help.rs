//! The list of keys and gestures.

use egui::{Align, Id, Label, Layout, Modal, RichText, ScrollArea, Ui};

use crate::ui::commands::{Entry, MENUS};

/// What the mouse does.
const GESTURES: &[(&str, &[(&str, &str)])] = &[
    (
        "Graph",
        &[
            ("Add a node", "Double-click"),
            ("Wire", "Drag from a pin"),
            ("Wire to a hidden field", "Drop on the card"),
            ("Wire to a new node", "Drop on nothing"),
            ("Put a node into a wire", "Drop it on the wire"),
            ("Cut wires", "Ctrl+drag"),
            ("Box select", "Drag"),
            ("Add to the selection", "Shift+click"),
            ("Pan", "Right- or middle-drag"),
            ("Zoom", "Wheel"),
            ("Change a number", "Drag or click it"),
        ],
    ),
    (
        "Viewport",
        &[
            ("Orbit", "Drag"),
            ("Pan", "Right- or Shift+drag"),
            ("Zoom", "Wheel"),
            ("Select", "Click"),
            ("Select a Shape", "Alt+click"),
            ("Snap the gizmo", "Hold Ctrl"),
            ("Pull a body", "Drag it while playing"),
            ("Work a sensor", "Click or drag it while playing"),
            (
                "Move a haptic device",
                "Point while playing; the wheel is depth",
            ),
            ("Turn a haptic device", "Shift or Alt + wheel"),
            ("Pass over sensors", "Hold Ctrl or Alt"),
        ],
    ),
    (
        "Timeline and keys",
        &[
            ("Scrub", "Drag on a ruler"),
            ("Move keys", "Drag one"),
            ("Scale keys about the playhead", "Alt+drag one"),
            ("Go between ticks", "Hold Ctrl"),
            ("Move one handle alone", "Alt+drag it"),
            ("Add a key", "Double-click"),
        ],
    ),
];

/// Says whether it stays open.
pub(super) fn shortcuts(ctx: &egui::Context) -> bool {
    let room = ctx.content_rect().size();
    let modal = Modal::new(Id::new("shortcuts")).show(ctx, |ui| {
        ui.set_width((room.x - 60.0).min(900.0));
        ui.heading("Keys and gestures");
        ScrollArea::vertical()
            .max_height(room.y - 130.0)
            .min_scrolled_height(room.y - 130.0)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing = egui::vec2(24.0, 0.0);
                let last = (ui.available_width() / 290.0).clamp(1.0, 3.0) as usize - 1;
                ui.columns(last + 1, |columns| {
                    for (index, (menu, sections)) in MENUS.iter().enumerate() {
                        let entries = sections
                            .iter()
                            .copied()
                            .flatten()
                            .filter(|it| !it.keys.is_empty());
                        let keys = |it: &Entry| {
                            it.keys
                                .iter()
                                .take(2)
                                .map(|key| ctx.format_shortcut(key))
                                .collect::<Vec<_>>()
                                .join(", ")
                        };
                        group(
                            &mut columns[usize::from(index > 2).min(last.saturating_sub(1))],
                            menu,
                            entries.map(|it| (it.title, keys(it))),
                        );
                    }
                    for (panel, gestures) in GESTURES {
                        group(
                            &mut columns[last],
                            panel,
                            gestures
                                .iter()
                                .map(|(what, how)| (*what, crate::ui::theme::with_key_names(how))),
                        );
                    }
                });
            });
        ui.button("Close").clicked()
    });
    !(modal.should_close() || modal.inner)
}

fn group<'a>(ui: &mut Ui, title: &str, lines: impl Iterator<Item = (&'a str, String)>) {
    ui.add_space(10.0);
    ui.colored_label(ui.visuals().hyperlink_color, title);
    for (what, how) in lines {
        ui.horizontal_top(|ui| {
            ui.set_min_height(ui.spacing().interact_size.y);
            ui.label(what);
            ui.with_layout(Layout::top_down(Align::Max), |ui| {
                ui.add(Label::new(RichText::new(how).weak()).wrap())
            });
        });
    }
}
