//! Sends scene time to Timelines before each step.

use fieldroute_core::{Endpoint, FieldType, Graph, NodeId, NodeType, Time};

use crate::curve::Tween;
use crate::facets::Keyed;
use crate::library::{RotationKeyframes, Timeline};
use crate::reader::Reader;

#[derive(Default)]
pub(crate) struct Timing {
    /// Every node of the category Keyframes, which takes are too.
    pub nodes: Vec<NodeId>,
    timelines: Vec<NodeId>,
    /// The keyframes that may move bodies.
    movers: Vec<(NodeId, Keyed)>,
    /// Their ticks before the last advance.
    ticks: Vec<f32>,
}

impl Timing {
    pub fn survey(&mut self, reader: &mut Reader<'_>) {
        let (graph, mut idle) = (&mut *reader.graph, Vec::new());
        let old = std::mem::take(&mut self.timelines);
        self.movers.clear();
        self.nodes.clear();
        for (node, node_type) in graph
            .nodes()
            .filter_map(|it| Some((it, graph.node_type(it)?)))
        {
            if node_type.category != "Keyframes" {
                continue;
            }
            self.nodes.push(node);
            idle.extend(idle_field(graph, node, node_type).map(|it| (node, it)));
            let output = node_type.field("value_changed").map(|it| it.field_type());
            match node_type.facet::<Keyed>() {
                Some(&keyed)
                    if matches!(output, Some(FieldType::SFVec3f | FieldType::SFRotation)) =>
                {
                    self.movers.push((node, keyed));
                }
                None if node_type.facet::<Timeline>().is_some() => self.timelines.push(node),
                _ => {}
            }
        }
        // One that has come in mid-run has yet to hear the time.
        let new: Vec<NodeId> = self
            .timelines
            .iter()
            .copied()
            .filter(|it| !old.contains(it))
            .collect();
        if !new.is_empty() && graph.time() > 0.0 {
            send(graph, &new, graph.time());
        }
        idle.into_iter()
            .for_each(|(node, why)| reader.warn(node, why));
    }

    /// The fields that it sends the time to.
    pub fn clocks(&self, graph: &Graph) -> impl Iterator<Item = (NodeId, usize)> {
        let all = self
            .timelines
            .iter()
            .map(|&it| (it, Timeline::set_time.index()));
        all.filter(|&(node, index)| graph.feeders(node, index).next().is_none())
    }

    /// Says whether all keyed positions and rotations got to `time` without a jump, if there is a Timeline.
    pub fn advance(&mut self, graph: &mut Graph, time: f64) -> Option<bool> {
        if self.timelines.is_empty() {
            return None;
        }
        self.ticks.clear();
        self.ticks.extend(
            self.movers
                .iter()
                .map(|(node, it)| graph.get(*node, it.tick)),
        );
        send(graph, &self.timelines, time);
        let mut moves = self.movers.iter().zip(&self.ticks);
        Some(!moves.any(|(&(node, keyed), &before)| has_jumped(graph, node, keyed, before)))
    }
}

/// Says why some of what a node of keyframes was given does nothing.
fn idle_field(graph: &Graph, node: NodeId, node_type: &NodeType) -> Option<&'static str> {
    let (keyed, given) = (node_type.facet::<Keyed>()?, &graph.twin(node)?.fields);
    if given.contains_key(keyed.key.name())
        && graph.feeders(node, keyed.tick.index()).next().is_none()
    {
        return Some("its keys stand still until a Timeline's `tick` is routed to its `set_tick`");
    }
    let (scope, name) = graph
        .authored_as(node)
        .filter(|_| given.contains_key(RotationKeyframes::pivot.name()))?;
    let output = Endpoint::new(name.clone(), RotationKeyframes::position_changed.name());
    let is_routed = graph
        .document()
        .scope(scope)?
        .routes
        .iter()
        .any(|it| it.from == output);
    (!is_routed).then_some("its `pivot` has no effect until its `position_changed` is routed to the position of what it turns")
}

fn send(graph: &mut Graph, timelines: &[NodeId], time: f64) {
    graph.cascade(|sources| {
        for &node in timelines {
            if !sources.is_routed(node, Timeline::set_time) {
                sources.set(node, Timeline::set_time, Time(time));
            }
        }
    });
}

fn has_jumped(graph: &mut Graph, node: NodeId, keyed: Keyed, before: f32) -> bool {
    let (now, ticks) = (graph.get(node, keyed.tick), graph.get(node, keyed.key));
    let [first, end] = [before, now].map(|tick| ticks.partition_point(|it| *it <= tick));
    let tweens = keyed
        .tween
        .map(|it| graph.get(node, it))
        .unwrap_or_default();
    now < before
        || (first.max(1)..end)
            .any(|it| ticks[it - 1] == ticks[it] || Tween::after(&tweens, it - 1) == Tween::Step)
}
