//! Nodes of keyframes and X3D's interpolators, as lists of keys on the timeline.

use std::collections::HashMap;

use fieldroute_core::{Authored, Declared, Endpoint, FieldType, List, Name, Text, Time, Value};
use fieldroute_nodes::curve::{Curve, Tween};
use fieldroute_nodes::library::{RotationKeyframes, TimeSensor};
use fieldroute_nodes::timeline::Span;
use nalgebra::Vector4;

use super::draft::{Draft, Outcome};
use super::here::Here;

/// Ticks this near are the same. An interpolator's come from fractions.
pub const SAME_TICK: f64 = 1e-3;

#[derive(Clone, PartialEq)]
pub struct Key {
    pub tick: f64,
    pub value: Vec<f64>,
    pub tween: Tween,
    /// One for each number.
    pub handles: Vec<Vector4<f32>>,
    /// A spline's, if it has one for each key.
    velocity: Vec<f64>,
}

impl Key {
    pub fn new(tick: f64, value: Vec<f64>, tween: Tween) -> Self {
        Self {
            handles: vec![Vector4::zeros(); value.len().min(Track::MOST_CURVES)],
            tick,
            value,
            tween,
            velocity: Vec::new(),
        }
    }

    pub fn is_at(&self, tick: f64) -> bool {
        (self.tick - tick).abs() < SAME_TICK
    }
}

/// The TimeSensor that drives an interpolator.
#[derive(Clone, PartialEq)]
struct Cycle {
    clock: Name,
    /// The tick at which its first cycle starts, and how many it lasts.
    scale: [f64; 2],
    loops: bool,
}

#[derive(Clone, PartialEq)]
pub struct Track {
    pub node: Name,
    /// The fields that it drives.
    pub targets: Vec<Endpoint>,
    /// What it drives in the end, or else its own name.
    pub title: String,
    pub keys: Vec<Key>,
    /// Whether each key has a tween of its own.
    pub has_tweens: bool,
    /// Whether its values are angles about the axes.
    pub is_angles: bool,
    /// That of `keyValue`.
    pub value_type: FieldType,
    /// The tick of a `key` of 0, and the ticks in 1.
    scale: [f64; 2],
    /// The one tween of a track that has none of its own.
    pub tween: Tween,
    /// Whether it is an interpolator that goes through its keys on a curve of its own.
    pub is_spline: bool,
    cycle: Option<Cycle>,
}

/// A value's numbers, with false and true as 0 and 1.
pub fn numbers_of(value: &Value) -> Vec<f64> {
    match value {
        Value::SFBool(one) => vec![f64::from(*one)],
        Value::MFBool(all) => all.iter().map(|it| f64::from(*it)).collect(),
        other => other.numbers(),
    }
}

impl Here<'_> {
    /// In the document's order.
    pub fn tracks(self, span: Span) -> Vec<Track> {
        let (mut targets, mut clocks) = (HashMap::<&Name, Vec<Endpoint>>::new(), HashMap::new());
        for route in self.scope.routes.iter().filter(|it| !it.muted) {
            if &*route.from.field == "value_changed" {
                targets
                    .entry(&route.from.node)
                    .or_default()
                    .push(route.to.clone());
            }
            if &*route.to.field == "set_fraction" {
                clocks.insert(&route.to.node, &route.from.node);
            }
        }
        let keyed =
            self.scope.nodes.iter().filter(|(_, it)| {
                it.fields.contains_key("key") || it.type_name.ends_with("Keyframes")
            });
        let track = |(node, _)| {
            self.track(
                node,
                targets.remove(node).unwrap_or_default(),
                clocks.get(node).copied(),
                span,
            )
        };
        keyed.filter_map(track).collect()
    }

    fn track(
        self,
        node: &Name,
        targets: Vec<Endpoint>,
        clock: Option<&Name>,
        span: Span,
    ) -> Option<Track> {
        let node_type = self
            .type_of(node)
            .filter(|it| matches!(it.category, "Keyframes" | "Animation"))?;
        let value = |field: &str| self.value(&Endpoint::new(node.clone(), field));
        let (fractions, values) = (value("key")?.numbers(), value("keyValue")?);
        let (value_type, values) = (values.field_type(), numbers_of(&values));
        let cycle = clock.and_then(|it| self.cycle(it, span));
        let scale = match (node_type.field("set_tick"), &cycle) {
            (Some(_), _) => [0.0, 1.0],
            (None, Some(cycle)) => cycle.scale,
            (None, None) => [span.start.into(), (span.end - span.start).into()],
        };
        let is_list = node_type.field("value_changed")?.field_type().is_multiple();
        let element = value_type.numbers_per_element().unwrap_or(1);
        let width = if is_list {
            values.len() / element / fractions.len().max(1) * element
        } else {
            element
        };
        let tween = if value_type == FieldType::MFBool || node_type.name.ends_with("Sequencer") {
            Tween::Step
        } else {
            Tween::Linear
        };
        let (tweens, handles) = match (value("tween"), value("handles")) {
            (Some(Value::MFString(tweens)), Some(Value::MFVec4f(handles))) => {
                (Some(tweens), handles)
            }
            _ => Default::default(),
        };
        let velocities = value("keyVelocity")
            .map(|it| it.numbers())
            .filter(|it| it.len() == values.len());
        let key = |(place, (fraction, value)): (usize, (&f64, &[f64]))| {
            let tween = tweens.as_ref().map_or(tween, |it| Tween::after(it, place));
            let mut key = Key::new(scale[0] + scale[1] * fraction, value.to_vec(), tween);
            key.handles
                .iter_mut()
                .zip(handles.iter().skip(place * width))
                .for_each(|(own, it)| *own = *it);
            key.velocity = velocities
                .as_ref()
                .map_or(Vec::new(), |it| it[place * width..][..width].to_vec());
            key
        };
        Some(Track {
            keys: fractions
                .iter()
                .zip(values.chunks_exact(width.max(1)))
                .enumerate()
                .map(key)
                .collect(),
            node: node.clone(),
            has_tweens: tweens.is_some(),
            is_angles: &*node_type.name == RotationKeyframes::NAME,
            is_spline: node_type.field("normalizeVelocity").is_some(),
            title: (targets.first())
                .map_or(node.to_string(), |it| self.after_pivot(it).to_string()),
            targets,
            value_type,
            scale,
            cycle,
            tween,
        })
    }

    /// The field that `field` places, if it is the `position` of keyframes that turn about a pivot.
    fn after_pivot(self, field: &Endpoint) -> Endpoint {
        if *field.field != *RotationKeyframes::position.name() || !self.is_keyframes(&field.node) {
            return field.clone();
        }
        let output = Endpoint::new(
            field.node.clone(),
            RotationKeyframes::position_changed.name(),
        );
        let route = self.scope.routes.iter().find(|it| it.from == output);
        route.map_or(field, |it| &it.to).clone()
    }

    fn cycle(self, clock: &Name, span: Span) -> Option<Cycle> {
        self.type_of(clock)
            .filter(|it| &*it.name == TimeSensor::NAME)?;
        let value = |field: &str| self.value(&Endpoint::new(clock.clone(), field));
        let (Value::SFTime(Time(start)), Value::SFTime(Time(length))) =
            (value("startTime")?, value("cycleInterval")?)
        else {
            return None;
        };
        let start = if value("since1970")? == true.into() {
            0.0
        } else {
            start
        };
        (length > 0.0).then(|| Cycle {
            clock: clock.clone(),
            scale: [span.tick_at(start), length * span.ticks_a_second()],
            loops: value("loop") == Some(true.into()),
        })
    }
}

impl Track {
    /// A value of more numbers, such as a whole mesh's, is keyed but not drawn.
    pub const MOST_CURVES: usize = 4;

    /// The tick among its keys that plays at `tick`. An interpolator's clock stops, or goes round.
    pub(super) fn played_tick(&self, tick: f64) -> f64 {
        let Some(Cycle {
            scale: [start, length],
            loops,
            ..
        }) = self.cycle
        else {
            return tick;
        };
        match (tick - start).max(0.0) {
            // The end of one cycle is not yet the start of the next.
            past if loops && past > length => start + length - (-past).rem_euclid(length),
            past => start + past.min(length),
        }
    }

    /// A tick as its node's `key` has it.
    pub(super) fn fraction_at(&self, tick: f64) -> f32 {
        ((tick - self.scale[0]) / self.scale[1]) as f32 + 0.0
    }

    /// Tells of a key that lies outside its clock's cycle, if one does.
    pub fn unreached_key(&self) -> Option<String> {
        let Cycle {
            clock,
            scale: [start, length],
            ..
        } = self.cycle.as_ref()?;
        let reached = start - SAME_TICK..=start + length + SAME_TICK;
        let key = self.keys.iter().find(|it| !reached.contains(&it.tick))?;
        let [tick, from, to] =
            [key.tick, *start, start + length].map(|it| (it * 100.0).round() / 100.0);
        Some(format!(
            "The key of {} at tick {tick} is never reached: {clock}'s cycle is from tick {from} to {to}.",
            self.title
        ))
    }

    /// How many curves it has.
    pub fn curve_count(&self) -> usize {
        self.keys
            .first()
            .map(|it| it.value.len())
            .filter(|it| *it <= Self::MOST_CURVES)
            .unwrap_or(0)
    }

    /// Calls `read` with the curve of one number.
    pub fn with_curve<T>(
        &self,
        channel: usize,
        read: impl FnOnce(&Curve<'_, &dyn Fn(usize) -> (f64, Vector4<f32>)>) -> T,
    ) -> T {
        let ticks: Vec<f32> = self.keys.iter().map(|it| it.tick as f32).collect();
        let tweens: Vec<Text> = self.keys.iter().map(|it| it.tween.name().into()).collect();
        let key = |it: usize| (self.keys[it].value[channel], self.keys[it].handles[channel]);
        read(&Curve {
            ticks: &ticks,
            tweens: &tweens,
            key: &key,
        })
    }

    pub fn value_at(&self, tick: f64) -> Vec<f64> {
        (0..self.curve_count())
            .map(|channel| self.with_curve(channel, |it| it.at(tick)))
            .collect()
    }

    /// Gives the key at `tick` a value, or adds one that blends as the key before it does.
    pub fn set_key(&mut self, tick: f64, value: Vec<f64>) {
        if let Some(key) = self.keys.iter_mut().rfind(|it| it.is_at(tick)) {
            key.value = value;
            return;
        }
        let place = self.keys.partition_point(|it| it.tick < tick);
        let near = self.keys.get(place.saturating_sub(1));
        let mut key = Key::new(tick, value, near.map_or(Tween::Bezier, |it| it.tween));
        key.velocity = near.map_or(Vec::new(), |it| it.velocity.clone());
        self.keys.insert(place, key);
    }

    /// Adds keys, in place of any at their ticks.
    pub fn merge(&mut self, keys: Vec<Key>) {
        self.keys
            .retain(|old| !keys.iter().any(|it| it.is_at(old.tick)));
        self.keys.extend(keys);
        self.keys.sort_by(|a, b| a.tick.total_cmp(&b.tick));
    }
}

impl Draft {
    /// Stores a track's keys in its node. Keyframes with none are removed.
    pub fn write_track(&mut self, track: &Track) -> Outcome {
        let Track { node, keys, .. } = track;
        if keys.is_empty() && self.here().is_keyframes(node) {
            return self.remove_keyframes(node);
        }
        let list = |part: fn(&Key) -> &Vec<f64>| {
            let all: Vec<f64> = keys.iter().flat_map(part).copied().collect();
            match track.value_type {
                FieldType::MFBool => Some(Value::MFBool(all.iter().map(|it| *it >= 0.5).collect())),
                other => Value::from_numbers(other, &all),
            }
        };
        let fractions: List<f32> = keys.iter().map(|it| track.fraction_at(it.tick)).collect();
        let mut fields = vec![
            ("key", Some(fractions.into())),
            ("keyValue", list(|it| &it.value)),
        ];
        if keys.iter().any(|it| !it.velocity.is_empty()) {
            fields.push(("keyVelocity", list(|it| &it.velocity)));
        }
        if track.has_tweens {
            let last = keys
                .iter()
                .rposition(|it| Some(it.tween) != keys.last().map(|it| it.tween))
                .map_or(0, |it| it + 1);
            let tweens: List<Text> = keys
                .iter()
                .take(last + 1)
                .map(|it| it.tween.name().into())
                .collect();
            let handles: List<Vector4<f32>> =
                keys.iter().flat_map(|it| it.handles.clone()).collect();
            let has_handles = handles.iter().any(|it| *it != Vector4::zeros())
                && keys.iter().any(|it| it.tween == Tween::Bezier);
            fields.extend([
                ("tween", Some(tweens.into())),
                ("handles", has_handles.then(|| handles.into())),
            ]);
        }
        for (field, value) in fields {
            let (field, value) = (
                Endpoint::new(node.clone(), field),
                value.map(Authored::Value),
            );
            if self.here().authored(&field) != value.as_ref() {
                self.set(&field, value)?;
            }
        }
        Ok(())
    }
}
