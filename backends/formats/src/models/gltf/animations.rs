//! A glTF's animations, to TimeSensors and interpolators.

use std::collections::HashSet;

use fieldroute_core::{Endpoint, List, Name, NodeDef, Route, Text, Time};
use nalgebra::{Vector3, Vector4};

use super::accessors::Data;
use super::hierarchy::rotation;
use super::schema::{Animation, Curve, Root, item};
use crate::models::builder::{Builder, Fill};
use crate::models::lines::quoted;
use crate::models::outcome::{Outcome, refusal};

/// How far the linear keys that stand for a cubic rotation may be from it, rad.
const TURN_TOLERANCE: f32 = 1e-4;
const MOST_PIECES: f32 = 256.0;

/// A channel's keys, as an interpolator takes them.
struct Track {
    target: Endpoint,
    /// Seconds.
    times: Vec<f32>,
    /// With all but its keys.
    interpolator: NodeDef,
}

pub(super) fn add(
    root: &Root,
    transforms: &[Option<Name>],
    data: &mut Data<'_>,
    builder: &mut Builder<'_>,
) -> Outcome {
    let mut driven = HashSet::new();
    for animation in &root.animations {
        let tracks = tracks(animation, transforms, data, builder)?;
        let Some(end) = tracks
            .iter()
            .filter_map(|it| it.times.last().copied())
            .reduce(f32::max)
        else {
            continue;
        };
        // A single pose has no length.
        let length = if end > 0.0 { end } else { 1.0 };
        // Blender writes one animation for each object. Those of one object are alternatives.
        let plays = tracks.iter().all(|it| !driven.contains(&it.target));
        let clock = NodeDef::new("TimeSensor")
            .set("cycleInterval", Time(length.into()))
            .set("loop", true)
            .set("enabled", plays)
            .set("description", Text::from(&*animation.name));
        let clock = builder.add_named(&animation.name, clock)?;
        if plays {
            driven.extend(tracks.iter().map(|it| it.target.clone()));
        } else {
            builder.warn(format!(
                "`{clock}` moves what an earlier animation moves, so it waits for its `enabled`"
            ));
        }
        builder.scope.root.push(clock.clone());
        for track in tracks {
            let keys: List<f32> = track.times.iter().map(|it| it / length).collect();
            let interpolator = builder.add(track.interpolator.set("key", keys))?;
            let ends = [
                (
                    Endpoint::new(clock.clone(), "fraction_changed"),
                    Endpoint::new(interpolator.clone(), "set_fraction"),
                ),
                (
                    Endpoint::new(interpolator.clone(), "value_changed"),
                    track.target,
                ),
            ];
            for (from, to) in ends {
                let mut route = Route::new(from, to);
                route.silent = !plays;
                builder.scope.routes.push(route);
            }
            builder.scope.root.push(interpolator);
        }
    }
    Ok(())
}

fn tracks(
    animation: &Animation,
    transforms: &[Option<Name>],
    data: &mut Data<'_>,
    builder: &mut Builder<'_>,
) -> Outcome<Vec<Track>> {
    let mut tracks = Vec::new();
    for channel in &animation.channels {
        let path = &*channel.target.path;
        let (Some(node), "translation" | "rotation" | "scale") = (channel.target.node, path) else {
            builder.warn(match path {
                "weights" => "the animation of morph targets is left out",
                _ => "the animation of anything but a node's translation, rotation and scale is left out",
            });
            continue;
        };
        let Some(transform) = item(transforms, node, "node")? else {
            continue;
        };
        let curve = item(&animation.samplers, channel.sampler, "animation sampler")?;
        let (times, interpolator) = match path {
            "rotation" => turning(Keys::of(curve, data, builder)?, builder)?,
            _ => moving(Keys::of(curve, data, builder)?),
        };
        tracks.push(Track {
            target: Endpoint::new(transform.clone(), path),
            times,
            interpolator,
        });
    }
    Ok(tracks)
}

struct Keys<const N: usize> {
    /// Seconds, in rising order.
    times: Vec<f32>,
    values: Vec<[f32; N]>,
    /// Of a cubic, the rates at which it arrives at each key and leaves, per second. Otherwise empty.
    rates: Vec<[[f32; N]; 2]>,
}

impl<const N: usize> Keys<N> {
    fn of(curve: &Curve, data: &mut Data<'_>, builder: &mut Builder<'_>) -> Outcome<Self> {
        let mut times = data.finite::<1>(curve.input, builder)?.into_flattened();
        if times.is_empty() || !times.is_sorted() {
            return Err(refusal(format!(
                "accessor {} does not hold times in rising order",
                curve.input
            )));
        }
        let mut values = data.finite::<N>(curve.output, builder)?;
        let kind = curve.interpolation.as_deref().unwrap_or("LINEAR");
        let needed = times.len() * if kind == "CUBICSPLINE" { 3 } else { 1 };
        if values.len() != needed {
            let (accessor, held) = (curve.output, values.len());
            return Err(refusal(format!(
                "accessor {accessor} has {held} values, and its keys need {needed}"
            )));
        }
        let mut rates = Vec::new();
        match kind {
            "LINEAR" => {}
            // A repeated key makes a jump.
            "STEP" => {
                times = times.iter().flat_map(|it| [*it; 2]).skip(1).collect();
                values = values
                    .iter()
                    .flat_map(|it| [*it; 2])
                    .take(times.len())
                    .collect();
            }
            "CUBICSPLINE" => {
                (values, rates) = values.chunks(3).map(|it| (it[1], [it[0], it[2]])).unzip();
            }
            _ => return Err(refusal(format!("{} is no `interpolation`", quoted(kind)))),
        }
        Ok(Self {
            times,
            values,
            rates,
        })
    }

    fn is_cubic(&self) -> bool {
        self.rates.len() > 1
    }
}

fn moving(keys: Keys<3>) -> (Vec<f32>, NodeDef) {
    if !keys.is_cubic() {
        let values: List<_> = keys.values.into_iter().map(Vector3::from).collect();
        return (
            keys.times,
            NodeDef::new("PositionInterpolator").set("keyValue", values),
        );
    }
    // X3D has one tangent to a key, so each stretch gets two keys of its own.
    let (mut times, mut values, mut tangents) = (Vec::new(), Vec::new(), Vec::new());
    let (all, last) = (&keys.times, keys.times.len() - 1);
    for (stretch, key, side) in (0..last).flat_map(|it| [(it, it, 1), (it, it + 1, 0)]) {
        // Beside a repeated key, X3D's scaling for uneven keys doubles a tangent.
        let share = if key == 0 || key == last { 1.0 } else { 0.5 };
        times.push(all[key]);
        values.push(Vector3::from(keys.values[key]));
        tangents
            .push(Vector3::from(keys.rates[key][side]) * (all[stretch + 1] - all[stretch]) * share);
    }
    let spline = NodeDef::new("SplinePositionInterpolator")
        .set("keyValue", List::from(values))
        .set("keyVelocity", List::from(tangents));
    (times, spline)
}

fn turning(keys: Keys<4>, builder: &mut Builder<'_>) -> Outcome<(Vec<f32>, NodeDef)> {
    let (times, values) = match keys.is_cubic() {
        true => sampled(&keys, builder)?,
        false => (keys.times, keys.values),
    };
    let values: List<_> = values.into_iter().map(rotation).collect();
    Ok((
        times,
        NodeDef::new("OrientationInterpolator").set("keyValue", values),
    ))
}

/// Linear keys along a cubic of quaternions, which X3D has no node for.
fn sampled(keys: &Keys<4>, builder: &mut Builder<'_>) -> Outcome<(Vec<f32>, Vec<[f32; 4]>)> {
    let (mut times, mut values) = (vec![keys.times[0]], vec![keys.values[0]]);
    for (key, ends) in keys.times.windows(2).enumerate() {
        let seconds = ends[1] - ends[0];
        let from = Vector4::from(keys.values[key]);
        let chord = Vector4::from(keys.values[key + 1]) - from;
        let leaving = Vector4::from(keys.rates[key][1]) * seconds;
        let arriving = Vector4::from(keys.rates[key + 1][0]) * seconds;
        let (square, cube) = (
            3.0 * chord - 2.0 * leaving - arriving,
            leaving + arriving - 2.0 * chord,
        );
        // A chord of 1/n of a curve is within bend / 8n² of it, and a turn is twice its quaternion's angle.
        let bend = 2.0 * square.norm().max((square + 3.0 * cube).norm()) + chord.norm_squared();
        let pieces = ((bend / (4.0 * TURN_TOLERANCE))
            .sqrt()
            .ceil()
            .min(MOST_PIECES) as usize)
            .max(1);
        builder.spend(pieces * size_of::<[f32; 5]>())?;
        for piece in 1..pieces {
            let share = piece as f32 / pieces as f32;
            times.push((ends[0] + seconds * share).min(ends[1]));
            values.push((from + (leaving + (square + cube * share) * share) * share).into());
        }
        times.push(ends[1]);
        values.push(keys.values[key + 1]);
    }
    Ok((times, values))
}
