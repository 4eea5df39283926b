//! The values that a track gives as the scene plays. An interpolator is asked itself, since it may go by a
//! spline, through hues or by the short way.

use std::f64::consts::TAU;

use fieldroute_core::{Document, Endpoint, FieldType, Graph, Value};
use fieldroute_nodes::curve::Tween;

use super::here::Here;
use super::tracks::Track;

impl Here<'_> {
    /// For each of the track's curves, its values at `ticks`.
    pub fn played(self, track: &Track, ticks: &[f64]) -> Vec<Vec<f64>> {
        let ticks: Vec<f64> = ticks.iter().map(|it| track.played_tick(*it)).collect();
        let curve = |channel| {
            track.with_curve(channel, |it| {
                ticks.iter().map(|tick| it.at(*tick)).collect()
            })
        };
        let mut curves: Vec<Vec<f64>> = (0..track.curve_count()).map(curve).collect();
        let Some(mut graph) = self.interpolator_alone(track) else {
            return curves;
        };
        for (place, tick) in ticks.iter().enumerate() {
            let Some(value) = output(&mut graph, track, *tick) else {
                continue;
            };
            let mut numbers = value.numbers();
            if value.field_type() == FieldType::SFRotation {
                let straight: Vec<f64> = curves.iter().map(|it| it[place]).collect();
                spell_like(&mut numbers, &straight);
            }
            for (curve, number) in curves.iter_mut().zip(numbers) {
                curve[place] = number;
            }
        }
        curves
    }

    /// A graph of the track's node and nothing else, if that is an interpolator that has curves.
    fn interpolator_alone(self, track: &Track) -> Option<Graph> {
        if track.has_tweens || track.tween == Tween::Step || track.curve_count() == 0 {
            return None;
        }
        let mut node = self.scope.nodes.get(&track.node)?.clone();
        node.fields.retain(|_, it| it.nodes().is_empty());
        let mut document = Document::default();
        document.scene.nodes.insert(track.node.clone(), node);
        Some(Graph::new(document, self.catalog.registry()))
    }
}

fn output(graph: &mut Graph, track: &Track, tick: f64) -> Option<Value> {
    let find = |field: &str| {
        graph
            .find_field(&Endpoint::new(track.node.clone(), field))
            .ok()
    };
    let ((node, input), (_, output)) = (find("set_fraction")?, find("value_changed")?);
    graph
        .send(node, input, track.fraction_at(tick).into())
        .ok()?;
    graph.value(node, output).cloned()
}

/// Of the axes and angles that say the same rotation, takes those nearest to `near`, so that the curves meet their keys.
fn spell_like(turn: &mut [f64], near: &[f64]) {
    /// rad. Less of a turn has no axis to speak of.
    const SLIGHT: f64 = 1e-5;
    let ([axis @ .., angle], [near_axis @ .., near_angle]) = (turn, near) else {
        return;
    };
    if angle.abs() < SLIGHT {
        axis.iter_mut()
            .zip(near_axis)
            .for_each(|(own, it)| *own = *it);
    } else if axis.iter().zip(near_axis).map(|(a, b)| a * b).sum::<f64>() < 0.0 {
        axis.iter_mut().for_each(|it| *it = -*it);
        *angle = -*angle;
    }
    *angle += TAU * ((near_angle - *angle) / TAU).round();
}
