//! Keeps the nodes that watch the viewer, or another node, up to date. It looks again only when the
//! viewer has moved, or a node that one of them depends on has changed.

use std::collections::HashSet;

use fieldroute_core::{ChangeFeed, Field, FieldValue, Graph, NodeId, Rotation, Stamp, Time};
use fieldroute_render::Camera;
use nalgebra::{Point3, Vector3};

use super::reach::Reach;
use super::regions::{Boxes, Zone};
use super::showing::{geometry_of, shown_above};
use crate::facets::{Region, Sensor};
use crate::library::{Billboard, LOD, ProximitySensor, TransformSensor};
use crate::meshes::{Meshes, parts};
use crate::outputs::Outputs;
use crate::reader::Reader;
use crate::tree::Tree;

#[derive(Default)]
pub(crate) struct Surroundings {
    /// Opened when there is first something to watch.
    feed: Option<ChangeFeed>,
    changed: Vec<NodeId>,
    /// The Billboards and LODs, which are told where the viewer is.
    facing: Vec<(NodeId, Sensor)>,
    /// The LODs, and the sensors that watch a box.
    watchers: Vec<(NodeId, Sensor)>,
    /// The nodes that those depend on.
    causes: HashSet<NodeId>,
    follows_viewer: bool,
    is_stale: bool,
    /// The camera, and its picture's aspect, at the last look.
    seen: Option<(Camera, f32)>,
    boxes: Boxes,
}

impl Surroundings {
    pub fn is_idle(&self) -> bool {
        self.facing.is_empty() && self.watchers.is_empty()
    }

    /// Whether the viewer can change any result.
    pub fn follows_viewer(&self) -> bool {
        self.follows_viewer
    }

    pub fn survey(&mut self, reader: &mut Reader<'_>, tree: &Tree, reach: &Reach) {
        // A sensor that has left the tree has yet to say that it senses nothing.
        self.watchers.retain(|&(node, sensor)| {
            tree.uses(node).next().is_none()
                && region_of(sensor).is_some_and(|it| reader.graph.get(node, it.is_active))
        });
        (self.facing, self.causes, self.boxes) = Default::default();
        (self.is_stale, self.follows_viewer) = (true, false);
        let mut walked = HashSet::new();
        for placed in reach.nodes(tree) {
            let (node, sensor) = (placed.node, placed.sensor);
            if matches!(sensor, Sensor::Billboard | Sensor::Lod) {
                self.facing.push((node, sensor));
            }
            self.follows_viewer |= matches!(
                sensor,
                Sensor::Billboard | Sensor::Lod | Sensor::Proximity(_) | Sensor::Visibility(_)
            );
            if !matches!(sensor, Sensor::Lod) && region_of(sensor).is_none() {
                continue;
            }
            self.watchers.push((node, sensor));
            let target = target_of(reader, node, sensor);
            for entry in [node]
                .into_iter()
                .chain(target)
                .flat_map(|it| tree.uses(it))
            {
                let above = tree.path_up(entry).take_while(|&it| walked.insert(it));
                self.causes.extend(above.map(|it| tree.entries[it].node));
            }
            for top in target.into_iter().flat_map(|it| tree.uses(it)) {
                for entry in &tree.entries[top..tree.entries[top].end] {
                    self.causes.insert(entry.node);
                    if let Some(geometry) = geometry_of(reader, entry.node) {
                        self.causes.extend(parts(reader.graph, geometry));
                    }
                }
            }
        }
        if self.feed.is_none() && !self.watchers.is_empty() {
            self.feed = reader.graph.open_feed();
        }
    }

    /// `viewer` is its camera and its picture's aspect. Says whether anything was sent.
    pub fn update(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        meshes: &mut Meshes,
        viewer: (Camera, f32),
    ) -> bool {
        let has_moved = self.seen.replace(viewer) != Some(viewer) && self.follows_viewer;
        let is_new = std::mem::take(&mut self.is_stale) || has_moved;
        let (camera, aspect) = viewer;
        let mut news = News::default();
        let eye = camera.pose.translation.vector;
        for &(node, sensor) in self.facing.iter().filter(|_| is_new) {
            if matches!(sensor, Sensor::Lod) {
                news.update(reader.graph, node, LOD::viewerPosition, eye);
            } else {
                news.update(reader.graph, node, Billboard::viewerPosition, eye);
                news.update(
                    reader.graph,
                    node,
                    Billboard::viewerUp,
                    camera.pose * Vector3::y(),
                );
            }
        }
        let has_turned = news.deliver(reader, self.feed);

        if let Some(feed) = self.feed {
            reader.graph.take_changes(feed, &mut self.changed);
        }
        let has_cause = self.changed.drain(..).any(|it| self.causes.contains(&it));
        if !(is_new || has_cause || self.feed.is_none()) {
            return has_turned;
        }
        for &(node, sensor) in &self.watchers {
            let Some(region) = region_of(sensor) else {
                if let Some(level) = finest_level(reader.graph, tree, node) {
                    news.update(reader.graph, node, LOD::level_changed, level);
                }
                continue;
            };
            let zones = Zone::all(reader, tree, node, region);
            let was_active = reader.graph.get(node, region.is_active);
            news.repeats = !was_active;
            let is_active = match sensor {
                Sensor::Visibility(_) => zones.iter().any(|it| it.is_in_view(&camera, aspect)),
                Sensor::Proximity(_) => {
                    tell_of_viewer(&mut news, reader.graph, node, &zones, &camera)
                }
                _ => {
                    let uses = target_of(reader, node, sensor)
                        .into_iter()
                        .flat_map(|it| tree.uses(it));
                    let mut targets =
                        uses.filter_map(|it| self.boxes.target(reader, tree, meshes, it));
                    let found = targets.find_map(|target| {
                        let zone = zones
                            .iter()
                            .find(|it| it.meets(target.corners.iter().copied()))?;
                        let place = &zone.placement;
                        Some((
                            place.point_to_local(target.origin),
                            place.turn_to_local(target.rotation),
                        ))
                    });
                    if let Some((position, turn)) = found {
                        news.update(
                            reader.graph,
                            node,
                            TransformSensor::position_changed,
                            position,
                        );
                        news.update(
                            reader.graph,
                            node,
                            TransformSensor::orientation_changed,
                            turn.into(),
                        );
                    }
                    found.is_some()
                }
            };
            news.repeats = false;
            if is_active != was_active {
                let time = if is_active {
                    region.enter_time
                } else {
                    region.exit_time
                };
                news.outputs.send(node, region.is_active, is_active);
                news.outputs.send(node, time, Time(reader.graph.time()));
            }
        }
        news.deliver(reader, self.feed) || has_turned
    }
}

fn region_of(sensor: Sensor) -> Option<Region> {
    match sensor {
        Sensor::Proximity(it) | Sensor::Visibility(it) | Sensor::Transform(it) => Some(it),
        _ => None,
    }
}

fn target_of(reader: &mut Reader<'_>, node: NodeId, sensor: Sensor) -> Option<NodeId> {
    matches!(sensor, Sensor::Transform(_))
        .then(|| reader.part(node, TransformSensor::targetObject))?
}

fn finest_level(graph: &mut Graph, tree: &Tree, node: NodeId) -> Option<i32> {
    let level = |entry| {
        let above = shown_above(graph, tree, entry)?;
        Some(LOD::level(graph, node, &above))
    };
    tree.uses(node).filter_map(level).min()
}

/// Says whether the viewer is in any of a ProximitySensor's zones.
fn tell_of_viewer(
    news: &mut News,
    graph: &mut Graph,
    node: NodeId,
    zones: &[Zone],
    camera: &Camera,
) -> bool {
    let eye = Point3::from(camera.pose.translation.vector);
    let Some(Zone { placement, .. }) = zones.iter().find(|it| it.meets([eye])) else {
        return false;
    };
    let turn = Rotation::from(placement.turn_to_local(camera.pose.rotation));
    let [position, center] = [eye, camera.center].map(|it| placement.point_to_local(it.coords));
    news.update(graph, node, ProximitySensor::position_changed, position);
    news.update(graph, node, ProximitySensor::orientation_changed, turn);
    news.update(
        graph,
        node,
        ProximitySensor::centerOfRotation_changed,
        center,
    );
    true
}

/// Events that go out as one cascade.
#[derive(Default)]
struct News {
    outputs: Outputs,
    /// Whether `update` sends a value even if it has not changed.
    repeats: bool,
}

impl News {
    /// Sends a value that has changed, or has never been sent.
    fn update<T: FieldValue + PartialEq + 'static>(
        &mut self,
        graph: &mut Graph,
        node: NodeId,
        field: Field<T>,
        value: T,
    ) {
        let is_unsent = graph.stamp(node, field.index()) == Stamp::default();
        if self.repeats || is_unsent || graph.get(node, field) != value {
            self.outputs.send(node, field, value);
        }
    }

    /// Says whether there were any.
    fn deliver(&mut self, reader: &mut Reader<'_>, unseen_by: Option<ChangeFeed>) -> bool {
        std::mem::take(&mut self.outputs).deliver(reader, unseen_by)
    }
}
