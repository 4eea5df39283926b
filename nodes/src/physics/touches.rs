//! Turns the engines' contacts into the outputs of ContactSensors and CollisionSensors.

use std::collections::{HashMap, HashSet};

use fieldroute_core::{Document, NodeDef, NodeId, Time};
use fieldroute_physics::Mixing;
use nalgebra::{Point3, Vector2, Vector3};

use super::body::Body;
use super::listing::Listing;
use super::survey::Instrument;
use crate::library::{CollisionCollection, CollisionSensor, Contact, ContactSensor, RigidBody};
use crate::outputs::Outputs;
use crate::placement::Placement;
use crate::reader::Reader;
use crate::tree::Tree;

/// The most Contact nodes that one sensor makes.
const MOST_CONTACTS: usize = 4096;

/// A point at which two bodies touched in the last step, in the world.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// The first is dynamic.
    pub bodies: [NodeId; 2],
    pub point: Point3<f32>,
    /// The way that the second pushes the first.
    pub normal: Vector3<f32>,
    /// N·s.
    pub impulse: f32,
    pub depth: f32,
    /// Whether the two press on each other here, and are not merely near.
    pub bears: bool,
    pub mixing: Mixing,
}

/// All that one other body did to a sensor's, over one or two steps.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    other: NodeId,
    /// Where it pushed hardest, and that point's impulse.
    hardest: (Point3<f32>, Vector3<f32>, f32),
    /// The sums of the impulses, and of the points times their impulses.
    impulse: Vector3<f32>,
    moment: Vector3<f32>,
    weight: f32,
    bears: bool,
}

impl Blow {
    fn add(&mut self, more: &Self) {
        if more.hardest.2 > self.hardest.2 {
            self.hardest = more.hardest;
        }
        self.impulse += more.impulse;
        self.moment += more.moment;
        self.weight += more.weight;
        self.bears |= more.bears;
    }

    /// Those on `body`, in the order that the other bodies first come in `touches`.
    fn all_on(body: NodeId, touches: &[Touch]) -> Vec<Self> {
        let (mut blows, mut places) = (Vec::<Self>::new(), HashMap::new());
        for touch in touches {
            let (other, normal) = match touch.bodies {
                [first, second] if first == body => (second, touch.normal),
                [first, second] if second == body => (first, -touch.normal),
                _ => continue,
            };
            let blow = Self {
                other,
                hardest: (touch.point, normal, touch.impulse),
                impulse: normal * touch.impulse,
                moment: touch.point.coords * touch.impulse,
                weight: touch.impulse,
                bears: touch.bears,
            };
            let place = *places.entry(other).or_insert(blows.len());
            match blows.get_mut(place) {
                Some(earlier) => earlier.add(&blow),
                None => blows.push(blow),
            }
        }
        blows
    }
}

/// The body that a ContactSensor senses, if it does.
pub(super) fn subject(reader: &mut Reader<'_>, tree: &Tree, found: &Instrument) -> Option<NodeId> {
    reader
        .get(found.node, ContactSensor::enabled)
        .then_some(())?;
    let given = reader.part_of_type::<RigidBody>(found.node, ContactSensor::body);
    let body = given.or_else(|| found.carriers(reader, tree).first().copied());
    if body.is_none() {
        reader.warn(
            found.node,
            "it senses nothing: give it a `body`, or put it among a body's children",
        );
    }
    body
}

/// What one sensor is told of the last step.
pub(super) struct Report<'a> {
    pub node: NodeId,
    pub placement: Placement,
    pub touches: &'a [Touch],
    pub seconds: f32,
}

impl Report<'_> {
    /// Writes a ContactSensor's outputs. `begun` has the hits that began in the step before, and
    /// gets those that began in this.
    pub fn on_body(
        &self,
        reader: &mut Reader<'_>,
        body: Option<NodeId>,
        begun: &mut Vec<Blow>,
        outputs: &mut Outputs,
    ) {
        use ContactSensor as Node;
        let (node, placement) = (self.node, &self.placement);
        let before: HashSet<NodeId> = reader
            .graph
            .get(node, Node::bodies)
            .iter()
            .copied()
            .collect();
        let mut blows = body
            .map(|it| Blow::all_on(it, self.touches))
            .unwrap_or_default();
        // A body that rests on another may bear nothing for a step.
        blows.retain(|it| it.bears || before.contains(&it.other));

        for hit in begun.iter_mut() {
            if let Some(rest) = blows.iter().find(|it| it.other == hit.other) {
                hit.add(rest);
            }
        }
        let least = reader.get(node, Node::minImpulse);
        let hits = begun
            .drain(..)
            .filter(|it| body.is_some() && it.impulse.norm() >= least);
        if let Some(hit) = hits.max_by(|a, b| a.weight.total_cmp(&b.weight)) {
            let point = if hit.weight > 0.0 {
                hit.moment / hit.weight
            } else {
                hit.hardest.0.coords
            };
            let normal = hit.impulse.try_normalize(0.0).unwrap_or(hit.hardest.1);
            outputs.send(node, Node::hitPoint, placement.point_to_local(point));
            outputs.send(node, Node::hitNormal, placement.vector_to_local(normal));
            outputs.send(node, Node::hitImpulse, hit.impulse.norm());
            outputs.send(node, Node::hitBody, Some(hit.other));
            outputs.send(node, Node::hitTime, Time(reader.graph.time()));
        }
        begun.extend(blows.iter().filter(|it| !before.contains(&it.other)));

        let force = blows.iter().map(|it| it.impulse / self.seconds).sum();
        let mut others: Vec<NodeId> = blows.iter().map(|it| it.other).collect();
        others.sort_unstable();
        outputs.update(reader, node, Node::force, placement.vector_to_local(force));
        outputs.update(reader, node, Node::isActive, !others.is_empty());
        outputs.update(reader, node, Node::bodies, others.into());
    }

    /// Writes a CollisionSensor's outputs with the Contact nodes in `pool`, and says what each stands for.
    pub fn on_collection<'b>(
        &self,
        reader: &mut Reader<'_>,
        body_of: impl Fn(NodeId) -> Option<&'b Body>,
        pool: &mut Vec<NodeId>,
        outputs: &mut Outputs,
    ) -> Vec<Reported> {
        use CollisionSensor as Node;
        let node = self.node;
        let collider = reader.part_of_type::<CollisionCollection>(node, Node::collider);
        let collider = collider.filter(|_| reader.get(node, Node::enabled));
        let listing = collider
            .map(|it| Listing::of(reader, it))
            .unwrap_or_default();
        let listed: HashSet<NodeId> = listing.collidables.iter().map(|(it, _)| *it).collect();
        let side = |body: NodeId, point| {
            let body = body_of(body)?;
            let (collider, within) = body.part_at(point)?;
            let collidable = *within.iter().find(|it| listed.contains(it))?;
            Some((
                Some(body.node).filter(|_| !body.is_bare_collidable),
                collidable,
                collider,
            ))
        };
        let touches = self
            .touches
            .iter()
            .filter(|it| it.bears && !listed.is_empty());
        let found: Vec<_> = touches
            .filter_map(|it| {
                Some((
                    it,
                    [side(it.bodies[0], it.point)?, side(it.bodies[1], it.point)?],
                ))
            })
            .collect();
        grow(reader, node, pool, found.len());

        let mut reported = Vec::new();
        for (&contact, &(&touch, [first, second])) in pool.iter().zip(&found) {
            let friction = touch.mixing.friction(first.2.friction, second.2.friction);
            let bounce = touch
                .mixing
                .restitution(first.2.restitution, second.2.restitution);
            outputs.update(reader, contact, Contact::body1, first.0);
            outputs.update(reader, contact, Contact::body2, second.0);
            outputs.update(reader, contact, Contact::geometry1, Some(first.1));
            outputs.update(reader, contact, Contact::geometry2, Some(second.1));
            outputs.send(
                contact,
                Contact::position,
                self.placement.point_to_local(touch.point.coords),
            );
            outputs.send(
                contact,
                Contact::contactNormal,
                self.placement.vector_to_local(touch.normal),
            );
            outputs.send(contact, Contact::depth, touch.depth);
            outputs.send(contact, Contact::impulse, touch.impulse);
            outputs.update(reader, contact, Contact::bounce, bounce);
            outputs.update(reader, contact, Contact::minBounceSpeed, MIN_BOUNCE_SPEED);
            outputs.update(
                reader,
                contact,
                Contact::frictionCoefficients,
                Vector2::repeat(friction),
            );
            let applied = ["BOUNCE".into(), "FRICTION_COEFFICIENT_2".into()].into();
            outputs.update(reader, contact, Contact::appliedParameters, applied);
            reported.push(Reported {
                contact,
                sensor: node,
                touch,
                friction,
                bounce,
            });
        }
        let touching: HashSet<NodeId> = found
            .iter()
            .flat_map(|(_, sides)| sides.map(|it| it.1))
            .collect();
        let in_order = listing.collidables.iter().map(|(it, _)| *it);
        let intersections = in_order.filter(|it| touching.contains(it)).collect();
        outputs.update(reader, node, Node::intersections, intersections);
        outputs.update(reader, node, Node::isActive, !found.is_empty());
        let contacts = reported.iter().map(|it| it.contact).collect();
        if reported.is_empty() {
            outputs.update(reader, node, Node::contacts, contacts);
        } else {
            outputs.send(node, Node::contacts, contacts);
        }
        reported
    }
}

/// What a Contact starts with, so that a body that is given a bounce still comes to rest, m/s.
const MIN_BOUNCE_SPEED: f32 = 0.1;

/// A Contact node, and what the engine did there.
#[derive(Clone, Copy)]
pub(super) struct Reported {
    pub contact: NodeId,
    pub sensor: NodeId,
    pub touch: Touch,
    pub friction: f32,
    pub bounce: f32,
}

/// Makes Contact nodes until a sensor has `wanted`. They go when it does.
fn grow(reader: &mut Reader<'_>, sensor: NodeId, pool: &mut Vec<NodeId>, wanted: usize) {
    if wanted > MOST_CONTACTS {
        reader.warn(
            sensor,
            format!("it reports only its first {MOST_CONTACTS} contacts"),
        );
    }
    let wanted = wanted.min(MOST_CONTACTS);
    if wanted <= pool.len() {
        return;
    }
    let mut document = Document::default();
    for serial in pool.len()..wanted.next_power_of_two() {
        let name = format!("Contact{}", serial + 1);
        document.scene.add_root(&name, NodeDef::new("Contact"));
    }
    match reader.graph.instantiate(sensor, document) {
        Ok(made) => {
            pool.extend(reader.graph.contents(made).unwrap_or_default());
            reader.graph.cascade(|_| {});
        }
        Err(why) => reader.warn(sensor, format!("it leaves out some contacts, as {why}")),
    }
}
