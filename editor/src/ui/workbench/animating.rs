//! The playhead, keys at it, and takes.

use std::collections::HashSet;
use std::rc::Rc;

use fieldroute_core::{Edit, Endpoint, Name, ScopeName, Value};
use fieldroute_nodes::library::RigidBody;
use fieldroute_nodes::timeline::Span;

use super::keeping::Known;
use super::key_cards::place_key_cards;
use super::notices::Tone;
use super::state::Workbench;
use crate::ui::board::Card;
use crate::ui::commands::AnimationCommand;
use crate::ui::editing::{SAME_TICK, Track};
use crate::ui::live::Order;

/// The fields that place a body, a Transform or a viewpoint.
const POSE: [&str; 4] = ["position", "translation", "orientation", "rotation"];

impl Workbench {
    /// The scene's Timeline.
    pub fn timeline(&mut self) -> Option<(Name, Span)> {
        let revision = self.scene.history.revision();
        self.animating
            .known
            .take_if(|it| (it.revision, &it.scope) != (revision, &self.scope));
        let find = || Known {
            revision,
            scope: self.scope.clone(),
            timeline: Span::of(self.scene.document()).map(|(name, it)| (name.clone(), it)),
            tracks: None,
        };
        self.animating
            .known
            .get_or_insert_with(find)
            .timeline
            .clone()
    }

    pub fn span(&mut self) -> Span {
        self.timeline().map_or(Span::USUAL, |it| it.1)
    }

    /// Those of the scope being edited.
    pub fn tracks(&mut self) -> Rc<[Track]> {
        let span = self.span();
        let known = self
            .animating
            .known
            .as_ref()
            .and_then(|it| it.tracks.clone());
        let tracks = known.unwrap_or_else(|| self.here().tracks(span).into());
        self.animating
            .known
            .iter_mut()
            .for_each(|it| it.tracks = Some(tracks.clone()));
        tracks
    }

    pub fn track_of(&mut self, field: &Endpoint) -> Option<Track> {
        let tracks = self.tracks();
        let field = (!tracks.is_empty()).then(|| self.here().before_pivot(field))?;
        tracks
            .iter()
            .find(|it| it.targets.contains(&field))
            .cloned()
    }

    /// The ticks of the keys on the selected nodes and their parts, or on all if none is selected.
    pub fn key_ticks(&mut self) -> Vec<f64> {
        let tracks = self.tracks();
        let mut ticks: Vec<f64> = self
            .chosen(&tracks)
            .flat_map(|it| &it.keys)
            .map(|it| it.tick)
            .collect();
        ticks.sort_by(f64::total_cmp);
        ticks.dedup();
        ticks
    }

    /// Those among `tracks` that belong to the selection, or all if that is empty.
    pub fn chosen<'a>(&self, tracks: &'a [Track]) -> impl Iterator<Item = &'a Track> + use<'a> {
        let mut nodes = if tracks.is_empty() {
            Default::default()
        } else {
            self.here().with_contents(&self.selection.names())
        };
        let is_of = |track: &Track, nodes: &HashSet<Name>| {
            nodes.contains(&track.node) || track.targets.iter().any(|it| nodes.contains(&it.node))
        };
        // Keys on a pivot drive other keyframes.
        nodes.extend(Vec::from_iter(
            tracks
                .iter()
                .filter(|it| is_of(it, &nodes))
                .map(|it| it.node.clone()),
        ));
        tracks
            .iter()
            .filter(move |it| nodes.is_empty() || is_of(it, &nodes))
    }

    /// The playhead's.
    pub fn tick(&mut self) -> f64 {
        self.span().tick_at(self.live.playhead())
    }

    pub fn seek_tick(&mut self, tick: f64) {
        let seconds = self.span().seconds_at(tick).max(0.0);
        self.live.seek(seconds);
    }

    /// The tick for a key: one that is there, or the nearest whole one. The playhead goes to it.
    pub fn key_tick(&mut self) -> f64 {
        let now = self.tick();
        let on_key = self
            .tracks()
            .iter()
            .flat_map(|it| &it.keys)
            .find(|it| it.is_at(now))
            .map(|it| it.tick);
        let tick = on_key.unwrap_or(now.round().max(self.span().start.into()));
        if !self.live.is_playing() {
            self.seek_tick(tick);
        }
        tick
    }

    /// Keys fields at the playhead. If `holds_start`, a field's first key comes with one at the start, of the value that it had.
    pub(super) fn set_keys(
        &mut self,
        values: Vec<(Endpoint, Value)>,
        holds_start: bool,
        gesture: Option<egui::Id>,
    ) {
        let (tick, start) = (self.key_tick(), f64::from(self.span().start));
        let mut keys = Vec::new();
        for (field, value) in values {
            let (field, value) = self.before_pivot(field, value);
            let first = self
                .here()
                .value(&field)
                .filter(|_| holds_start && tick != start);
            keys.extend(
                first
                    .filter(|_| self.track_of(&field).is_none())
                    .map(|it| (field.clone(), start, it)),
            );
            keys.push((field, tick, value));
        }
        self.change_during("Set key", gesture, |draft, board| {
            let mut added = Vec::new();
            for (field, tick, value) in &keys {
                let count = draft.here().scope.nodes.len();
                draft.set_key(field, *tick, value)?;
                let new = draft.here().scope.nodes.keys().skip(count);
                added.extend(new.map(|it| (it.clone(), field.node.clone())));
            }
            place_key_cards(draft, board, &added)
        });
        self.warn_of_unreached(|track| keys.iter().any(|it| track.targets.contains(&it.0)));
    }

    /// Keys what the gizmo has moved.
    pub fn auto_key(&mut self, values: Vec<(Endpoint, Value)>, gesture: egui::Id) {
        match self.hand_over_among(&values) {
            Some(why) => self.refuse(&why),
            None => self.set_keys(values, true, Some(gesture)),
        }
    }

    /// Tells of a key that its interpolator's clock never comes to, among the tracks that have changed.
    fn warn_of_unreached(&mut self, has_changed: impl Fn(&Track) -> bool) {
        let tracks = self.tracks();
        let mut changed = tracks.iter().filter(|it| has_changed(it));
        if let Some(text) = changed.find_map(Track::unreached_key) {
            self.notices.add(Tone::Refused, text);
        }
    }

    /// What to write, so that `field` comes to `value` once it is swung about any pivot.
    pub(super) fn before_pivot(&mut self, field: Endpoint, value: Value) -> (Endpoint, Value) {
        let inner = self.here().before_pivot(&field);
        let mut read = |name: &str| self.shown_value(&Endpoint::new(inner.node.clone(), name));
        match (
            &value,
            (inner != field).then(|| (read("pivot"), read("value_changed"))),
        ) {
            (
                Value::SFVec3f(wanted),
                Some((Some(Value::SFVec3f(pivot)), Some(Value::SFRotation(turn)))),
            ) => (inner, (wanted - pivot + turn.quaternion() * pivot).into()),
            _ => (inner, value),
        }
    }

    /// Keys the fields as they are now or, if all have a key here, removes those.
    pub fn toggle_keys(&mut self, fields: &[Endpoint]) {
        let now = self.tick();
        let tracks: Option<Vec<Track>> = fields
            .iter()
            .map(|it| {
                self.track_of(it)
                    .filter(|it| it.keys.iter().any(|it| it.is_at(now)))
            })
            .collect();
        let Some(mut tracks) = tracks else {
            return self.key_as_shown(fields);
        };
        tracks
            .iter_mut()
            .for_each(|it| it.keys.retain(|it| !it.is_at(now)));
        self.write_tracks("Remove key", &tracks, None);
    }

    fn key_as_shown(&mut self, fields: &[Endpoint]) {
        let values: Vec<_> = fields
            .iter()
            .filter_map(|it| Some((it.clone(), self.shown_value(it)?)))
            .collect();
        // Such a key is where the keys may take the body back, so it is made.
        if let Some(why) = self.hand_over_among(&values) {
            self.notices
                .add(Tone::Refused, format!("Keyed, but {why}."));
        }
        self.set_keys(values, false, None);
    }

    pub fn write_tracks(&mut self, label: &str, tracks: &[Track], gesture: Option<egui::Id>) {
        // Keys belong to the whole run, which must start over even if the scene has no Timeline.
        if self.timeline().is_none() {
            self.live.seek(self.live.playhead());
        }
        self.change_during(label, gesture, |draft, _| {
            tracks.iter().try_for_each(|it| draft.write_track(it))
        });
        self.warn_of_unreached(|track| tracks.iter().any(|it| it.node == track.node));
    }

    /// Sets fields of the scene's Timeline, which is added if there is none.
    pub fn set_timeline(&mut self, field: &str, value: Value, gesture: Option<egui::Id>) {
        self.change_during("Set timeline", gesture, |draft, board| {
            let is_laid_out =
                *draft.here().name == ScopeName::Scene && !draft.here().scope.layout.is_empty();
            let node = draft.timeline(
                is_laid_out.then(|| board.free_spot(board.heart().min, Card::USUAL_SIZE)),
            )?;
            draft.set_in_scene(&Endpoint::new(node, field), value)
        });
    }

    pub(super) fn pose_fields(&self) -> Vec<Endpoint> {
        let fields = self
            .selection
            .nodes
            .iter()
            .flat_map(|node| POSE.map(|it| Endpoint::new(node.clone(), it)));
        fields
            .filter(|it| {
                self.here()
                    .field(it)
                    .is_some_and(|it| it.access.is_authored())
            })
            .collect()
    }

    /// The selected bodies that keyframes move.
    pub fn keyed_bodies(&mut self) -> Vec<Name> {
        let mut fields = self.pose_fields();
        fields.retain(|it| {
            self.here()
                .field(&Endpoint::new(
                    it.node.clone(),
                    RigidBody::followsKeys.name(),
                ))
                .is_some()
                && self.track_of(it).is_some()
        });
        fields.dedup_by(|a, b| a.node == b.node);
        fields.into_iter().map(|it| it.node).collect()
    }

    pub fn animate(&mut self, command: AnimationCommand) {
        use AnimationCommand as A;
        let (now, has_timeline) = (self.tick(), self.timeline().is_some());
        match command {
            A::KeyPose if self.pose_fields().is_empty() => {
                self.refuse("select a body, a Transform or a viewpoint first")
            }
            A::KeyPose => self.key_as_shown(&self.pose_fields()),
            A::HandOver if self.keyed_bodies().is_empty() => {
                self.refuse("select a body that has keys on its pose first")
            }
            A::HandOver => {
                let field = |it| {
                    (
                        Endpoint::new(it, RigidBody::followsKeys.name()),
                        false.into(),
                    )
                };
                let values = self.keyed_bodies().into_iter().map(field).collect();
                self.set_keys(values, true, None);
            }
            A::AutoKey => self.animating.keys_itself ^= true,
            A::Trails => self.animating.shows_trails ^= true,
            A::PreviousKey | A::NextKey => {
                let mut ticks = self.key_ticks().into_iter();
                let found = match command {
                    A::NextKey => ticks.find(|it| *it > now + SAME_TICK),
                    _ => ticks.rfind(|it| *it < now - SAME_TICK),
                };
                found.into_iter().for_each(|it| self.pause_at(it));
            }
            A::Forward if has_timeline => self.pause_at((now + SAME_TICK).floor() + 1.0),
            A::Forward => {
                self.live.set_playing(false);
                self.live.order(Order::Step);
            }
            A::Back if has_timeline => self.pause_at((now - SAME_TICK).ceil() - 1.0),
            A::Back => {
                let frequency = self.scene.document().physics.frequency;
                self.pause_at(Span::USUAL.tick_at(
                    ((self.live.playhead() * frequency - SAME_TICK).ceil() - 1.0) / frequency,
                ));
            }
            A::End => {
                let end = self.span().end;
                self.pause_at(end.into());
            }
            A::KeepTake | A::DiscardInput if !self.live.has_live_input() => {
                match self.live.withdraw_dropped_take() {
                    Some(take) if command == A::KeepTake => self.keep_take(take),
                    Some(_) => {}
                    None => self.refuse("this run has had no live input"),
                }
            }
            A::KeepTake => self.live.order(Order::MakeTake),
            A::DiscardInput => self.live.order(Order::ForgetInputs),
        }
    }

    fn pause_at(&mut self, tick: f64) {
        self.live.set_playing(false);
        self.seek_tick(tick);
    }

    /// Adds the take that the run has made, and runs again with that in place of the input.
    pub(super) fn keep_take(&mut self, take: Edit) {
        self.live.set_playing(false);
        self.live.seek(self.live.playhead());
        if self.apply("Keep take", take, None) {
            self.live.order(Order::ForgetInputs);
            self.notices
                .add(Tone::Done, "The input is kept with the scene, as a take.");
        }
    }
}
