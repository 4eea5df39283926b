//! Turns keys and the clipboard's events into commands.

use egui::{Event, FocusDirection, Key, Popup};

use crate::ui::commands::{Command, GraphCommand};
use crate::ui::workbench::Workbench;

/// `was_busy` says whether a control had the focus, or a menu was open, when the last frame ended:
/// Escape has undone both by now.
pub(super) fn read_keys(ctx: &egui::Context, bench: &mut Workbench, was_busy: bool) {
    bench.live.read_keys(ctx, was_busy);
    let is_busy = was_busy || ctx.input(|it| it.pointer.any_down());
    let mut pasted = None;
    let mut commands = Vec::new();
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let command = match event {
                Event::Copy if !is_busy => GraphCommand::Copy.into(),
                Event::Cut if !is_busy => GraphCommand::Cut.into(),
                Event::Paste(_) if !is_busy && bench.animating.is_pointed_at => {
                    GraphCommand::Paste.into()
                }
                Event::Paste(text) if !is_busy => {
                    pasted = Some(text.clone());
                    return false;
                }
                // Away from the canvas, Tab moves the focus.
                Event::Key { key: Key::Tab, .. } if bench.canvas_pointer.is_none() => return true,
                Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } => {
                    let is_match = |it: &egui::KeyboardShortcut| {
                        it.logical_key == *key && modifiers.matches_exact(it.modifiers)
                    };
                    let entry = Command::entries().find(|it| it.keys.iter().any(is_match));
                    match entry
                        .map(|it| it.command)
                        .filter(|it| !is_busy || matches!(it, Command::File(_)))
                    {
                        Some(command) => command,
                        None => return true,
                    }
                }
                _ => return true,
            };
            commands.push(command);
            false
        });
    });
    if !commands.is_empty() {
        // The key's own letter must not land in a box that the command opens.
        ctx.input_mut(|it| it.events.retain(|it| !matches!(it, Event::Text(_))));
        ctx.memory_mut(|it| {
            it.move_focus(FocusDirection::None);
            // So that what is being typed counts before a save.
            it.stop_text_input();
        });
    }
    if let Some(it) = pasted {
        bench.paste(&it);
    }
    for it in commands {
        bench.ask(it);
    }
}

pub(super) fn is_busy(ctx: &egui::Context) -> bool {
    ctx.egui_wants_keyboard_input() || Popup::is_any_open(ctx)
}
