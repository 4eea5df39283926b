//! The keys that are selected, and what can be done to them together.

use fieldroute_core::Name;

use crate::ui::editing::{Key, Track};

/// Keys by their tracks' nodes and their ticks, which outlast edits as their places do not.
#[derive(Clone, Default)]
pub(super) struct KeySelection(pub Vec<(Name, f64)>);

impl KeySelection {
    pub fn all<'a>(tracks: impl IntoIterator<Item = &'a Track>) -> Self {
        Self(
            tracks
                .into_iter()
                .flat_map(|track| track.keys.iter().map(|it| (track.node.clone(), it.tick)))
                .collect(),
        )
    }

    pub fn has(&self, track: &Track, key: &Key) -> bool {
        self.0
            .iter()
            .any(|(node, tick)| key.is_at(*tick) && *node == track.node)
    }

    /// Does what a click on a key does: selects it alone or, if `adds`, toggles it.
    pub fn pick(&mut self, track: &Track, key: &Key, adds: bool) {
        let was_selected = self.has(track, key);
        self.0
            .retain(|(node, tick)| adds && !(key.is_at(*tick) && *node == track.node));
        self.0
            .extend((!(adds && was_selected)).then(|| (track.node.clone(), key.tick)));
    }

    /// The tracks that have any, each with only those keys.
    pub fn picked(&self, tracks: &[Track]) -> Vec<Track> {
        let own = tracks
            .iter()
            .filter(|track| self.0.iter().any(|it| it.0 == track.node));
        let parts = own.map(|track| {
            let mut part = track.clone();
            part.keys.retain(|it| self.has(track, it));
            part
        });
        parts.filter(|it| !it.keys.is_empty()).collect()
    }

    /// The tracks that have any, with each replaced by what `change` makes of it. Those are then selected.
    pub fn changed(
        &mut self,
        tracks: &[Track],
        change: impl Fn(&Track, Key) -> Option<Key>,
    ) -> Vec<Track> {
        let mut parts = self.picked(tracks);
        for part in &mut parts {
            part.keys = std::mem::take(&mut part.keys)
                .into_iter()
                .filter_map(|it| change(part, it))
                .collect();
        }
        let mut rest = tracks.to_vec();
        for track in &mut rest {
            track.keys = track
                .keys
                .iter()
                .filter(|it| !self.has(track, it))
                .cloned()
                .collect();
        }
        self.place(&rest, parts)
    }

    /// The tracks that `parts` belong to, with their keys added. Those are then selected.
    pub fn place(&mut self, tracks: &[Track], parts: Vec<Track>) -> Vec<Track> {
        *self = Self::all(&parts);
        let merged = |part: Track| {
            let mut track = tracks
                .iter()
                .find(|it| it.node == part.node && it.value_type == part.value_type)?
                .clone();
            track.merge(part.keys);
            Some(track)
        };
        parts.into_iter().filter_map(merged).collect()
    }
}

/// A key `factor` times as far from the tick `centre`, with its handles stretched to match.
pub(super) fn scaled(mut key: Key, centre: f64, factor: f64) -> Key {
    key.tick = ((centre + (key.tick - centre) * factor) * 1e3).round() / 1e3;
    for it in &mut key.handles {
        if factor < 0.0 {
            *it = nalgebra::Vector4::new(it.z, it.w, it.x, it.y);
        }
        (it.x, it.z) = (it.x * factor as f32, it.z * factor as f32);
    }
    key
}
