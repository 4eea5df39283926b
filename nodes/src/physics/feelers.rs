//! Sensors and casts. They ask the bodies' own shapes and no engine, so they mean the same on all.

use std::collections::HashSet;

use fieldroute_core::{NodeId, Time};
use fieldroute_geometry::query::{Form, Impact, Placed};
use nalgebra::{Isometry3, Matrix4, Point3, UnitQuaternion, Vector3};

use super::body::Body;
use super::part::Part;
use super::survey::Instrument;
use super::{forms, parts, surface};
use crate::library::{BallSensor, BoxSensor, LineSensor, RayCast, ShapeCast};
use crate::meshes::Meshes;
use crate::outputs::Outputs;
use crate::placement::Placement;
use crate::reader::Reader;
use crate::tree::Tree;

/// Beyond this, squares of lengths overflow, m.
const FARTHEST: f32 = 1e9;

/// The bodies that an instrument can meet: those that are simulated and do not carry it.
fn others<'a>(
    reader: &Reader<'_>,
    tree: &Tree,
    found: &Instrument,
    bodies: &'a [Body],
) -> impl Iterator<Item = &'a Body> + use<'a> {
    let carriers = found.carriers(reader, tree);
    (bodies.iter()).filter(move |it| it.id.is_some() && !carriers.contains(&it.node))
}

/// Reports the bodies in a BoxSensor, a BallSensor or a LineSensor, and those that the step of `tick`
/// took right through it.
pub(super) fn sense_region(
    reader: &mut Reader<'_>,
    tree: &Tree,
    found: &Instrument,
    bodies: &[Body],
    tick: u64,
    outputs: &mut Outputs,
) {
    use BoxSensor as Node;
    let node = found.node;
    let (mut inside, before) = (Vec::new(), reader.graph.get(node, Node::bodies));
    if reader.get(node, Node::enabled)
        && let Some(placement) = found.placement(reader, tree)
    {
        let (form, pose) = region(reader, node, &placement);
        let region = form.at(&pose);
        let layers = surface::layers(reader, node, Node::layers).unwrap_or(u32::MAX);
        let takes_fixed = reader.get(node, Node::includeFixed);
        inside.extend(
            others(reader, tree, found, bodies)
                .filter(|body| takes_fixed || body.is_dynamic())
                .filter(|body| {
                    body.solids(layers).any(|(_, it)| it.overlaps(&region))
                        || (!before.contains(&body.node)
                            && has_crossed(body, &region, layers, tick))
                })
                .map(|body| body.node),
        );
    }
    if *before == *inside {
        return;
    }
    let now = Time(reader.graph.time());
    let events = [
        (&*before, &*inside, Node::exitedBody, Node::exitTime),
        (&*inside, &*before, Node::enteredBody, Node::enterTime),
    ];
    for (these, those, body_field, time_field) in events {
        let those: HashSet<&NodeId> = those.iter().collect();
        if let Some(&body) = these.iter().find(|it| !those.contains(it)) {
            outputs.send(node, body_field, Some(body));
            outputs.send(node, time_field, now);
        }
    }
    outputs.update(reader, node, Node::isActive, !inside.is_empty());
    outputs.update(reader, node, Node::count, inside.len() as i32);
    outputs.send(node, Node::bodies, inside.into());
}

/// Whether a body passed through a region in the step of `tick`.
fn has_crossed(body: &Body, region: &Placed<'_>, layers: u32, tick: u64) -> bool {
    let back = body.before.1.pose.translation.vector - body.def.state.pose.translation.vector;
    let direction = back
        .try_normalize(0.0)
        .filter(|_| body.before.0 == tick && body.is_dynamic());
    direction.is_some_and(|direction| {
        (body.solids(layers)).any(|(_, it)| region.meet_form(&it, direction, back.norm()).is_some())
    })
}

fn region(reader: &mut Reader<'_>, node: NodeId, placement: &Placement) -> (Form, Isometry3<f32>) {
    let scale = placement.scale.abs();
    let (form, center) = if reader.is::<BoxSensor>(node) {
        let size = reader.get(node, BoxSensor::size).component_mul(&scale);
        (Form::cuboid(bounded(size / 2.0)), BoxSensor::center)
    } else if reader.is::<BallSensor>(node) {
        let radius = reader.get(node, BallSensor::radius) * scale.max();
        (Form::sphere(radius.min(FARTHEST)), BallSensor::center)
    } else {
        let [start, end] = [LineSensor::start, LineSensor::end]
            .map(|it| bounded(placement.point_to_world(reader.get(node, it))));
        let half = (end - start) / 2.0;
        let pose = Isometry3::from_parts((start + half).into(), UnitQuaternion::identity());
        return (Form::line((-half).into(), half.into()), pose);
    };
    let center = bounded(placement.point_to_world(reader.get(node, center)));
    (
        form,
        Isometry3::from_parts(center.into(), placement.rotation),
    )
}

fn bounded(vector: Vector3<f32>) -> Vector3<f32> {
    vector.map(|it| {
        if it.is_nan() {
            FARTHEST
        } else {
            it.clamp(-FARTHEST, FARTHEST)
        }
    })
}

/// Reports what a RayCast or a ShapeCast meets.
pub(super) fn cast(
    reader: &mut Reader<'_>,
    tree: &Tree,
    meshes: &mut Meshes,
    found: &Instrument,
    bodies: &[Body],
    outputs: &mut Outputs,
) {
    use RayCast as Node;
    let node = found.node;
    let mut hit = None;
    if reader.get(node, Node::enabled)
        && let Some(placement) = found.placement(reader, tree)
        && let Some(path) = Path::read(reader, meshes, node, &placement)
    {
        let layers = surface::layers(reader, node, Node::layers).unwrap_or(u32::MAX);
        let first = path.first_among(others(reader, tree, found, bodies), layers);
        let distance = first.map_or(path.length, |(_, it)| it.distance);
        let end = path.origin.coords + path.direction * distance;
        outputs.update(reader, node, Node::distance, distance / path.stretch);
        outputs.update(reader, node, Node::endPoint, placement.point_to_local(end));
        if let Some((body, Impact { point, normal, .. })) = first {
            outputs.update(
                reader,
                node,
                Node::hitPoint,
                placement.point_to_local(point.coords),
            );
            outputs.update(
                reader,
                node,
                Node::hitNormal,
                placement.vector_to_local(normal),
            );
            hit = Some(body);
        }
    }
    outputs.update(reader, node, Node::hitBody, hit);
    outputs.update(reader, node, Node::isHit, hit.is_some());
}

/// The way that a cast goes, in the world.
struct Path {
    origin: Point3<f32>,
    direction: Vector3<f32>,
    length: f32,
    /// The length in the world of one unit along it in the node's coordinates.
    stretch: f32,
    /// What goes that way, and where it starts. `None` is a ray.
    shape: Option<(Form, Isometry3<f32>)>,
}

impl Path {
    fn read(
        reader: &mut Reader<'_>,
        meshes: &mut Meshes,
        node: NodeId,
        placement: &Placement,
    ) -> Option<Self> {
        let Some(local) = bounded(reader.get(node, RayCast::direction)).try_normalize(1e-18) else {
            reader.warn_about(
                node,
                RayCast::direction,
                "it has no length, so nothing is met",
            );
            return None;
        };
        let step = placement.vector_to_world(local.component_mul(&placement.scale.abs()));
        let origin = bounded(placement.point_to_world(reader.get(node, RayCast::origin)));
        let mut shape = None;
        if reader.is::<ShapeCast>(node) {
            let Some(geometry) = reader.part(node, ShapeCast::geometry) else {
                reader.warn(node, "it meets nothing, as it has no `geometry`");
                return None;
            };
            let scale = Matrix4::new_nonuniform_scaling(&placement.scale);
            let Part { solid, offset, .. } = parts::convex(reader, meshes, geometry, &scale)?;
            let turn = reader.get(node, ShapeCast::orientation).quaternion();
            let turn = placement.pose_to_world(Vector3::zeros(), turn).rotation;
            shape = Some((
                forms::of(&solid)?,
                Isometry3::from_parts(origin.into(), turn) * offset,
            ));
        }
        Some(Self {
            origin: origin.into(),
            direction: step.try_normalize(0.0)?,
            length: (reader.get(node, RayCast::maxDistance) * step.norm()).min(FARTHEST),
            stretch: step.norm(),
            shape,
        })
    }

    fn first_among<'a>(
        &self,
        bodies: impl Iterator<Item = &'a Body>,
        layers: u32,
    ) -> Option<(NodeId, Impact)> {
        let mover = self.shape.as_ref().map(|(form, pose)| form.at(pose));
        let mut first: Option<(NodeId, Impact)> = None;
        for body in bodies {
            for (_, solid) in body.solids(layers) {
                let most = first.map_or(self.length, |(_, it)| it.distance);
                let impact = match &mover {
                    Some(mover) => solid.meet_form(mover, self.direction, most),
                    None => solid.meet_ray(self.origin, self.direction, most),
                };
                if let Some(impact) = impact.filter(|it| first.is_none() || it.distance < most) {
                    first = Some((body.node, impact));
                }
            }
        }
        first
    }
}
