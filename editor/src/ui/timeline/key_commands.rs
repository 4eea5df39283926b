//! Adding, copying, pasting and deleting keys.

use super::key_selection::KeySelection;
use crate::ui::commands::GraphCommand;
use crate::ui::editing::Track;
use crate::ui::workbench::Workbench;

/// Says whether the command is one that edits keys. `copied` is their clipboard.
pub(super) fn edit_keys(
    command: GraphCommand,
    selection: &mut KeySelection,
    copied: &mut Vec<Track>,
    bench: &mut Workbench,
) -> bool {
    use GraphCommand as G;
    let (tracks, now) = (bench.tracks(), bench.tick().round());
    let picked = selection.picked(&tracks);
    match command {
        G::Copy | G::Cut | G::Delete | G::Duplicate if picked.is_empty() => {
            bench.refuse("select some keys first")
        }
        G::Copy | G::Cut | G::Delete => {
            if command != G::Delete {
                *copied = picked;
                // A window hears of Paste only while the clipboard has text.
                bench.window.copy_text("Keys, copied in Fieldroute".into());
            }
            if command != G::Copy {
                bench.write_tracks(
                    "Delete keys",
                    &selection.changed(&tracks, |_, _| None),
                    None,
                );
            }
        }
        G::Paste if copied.is_empty() => bench.refuse("copy some keys first"),
        G::Paste | G::Duplicate => {
            let mut parts = if command == G::Paste {
                copied.clone()
            } else {
                picked
            };
            let first = parts
                .iter()
                .map(|it| it.keys[0].tick)
                .fold(f64::MAX, f64::min);
            parts
                .iter_mut()
                .flat_map(|it| &mut it.keys)
                .for_each(|it| it.tick += now - first);
            match &selection.place(&tracks, parts)[..] {
                [] => bench.refuse("the fields that those keys came from have no keys now"),
                changed => bench.write_tracks("Paste keys", changed, None),
            }
        }
        _ => return false,
    }
    true
}

/// With the value that the track has there or, if it has no curves, that of the key before.
pub(super) fn add_key(bench: &mut Workbench, mut track: Track, tick: f64) {
    let before = track
        .keys
        .iter()
        .rfind(|it| it.tick <= tick)
        .or(track.keys.first());
    let value = Some(bench.here().played(&track, &[tick]).concat())
        .filter(|it| !it.is_empty())
        .or(before.map(|it| it.value.clone()));
    if let Some(value) = value {
        track.set_key(tick, value);
        bench.write_tracks("Add key", &[track], None);
    }
}
