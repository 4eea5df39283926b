//! Writes the bodies and joints that a plan comes to.

use fieldroute_core::{Declared, Document, List, Name, NodeDef, Scope, Text};
use fieldroute_geometry::solid::Vector;
use nalgebra::Matrix4;

use super::drafting::{Names, adopt, placed, tidy, with_children};
use super::link::Link;
use super::model::{Model, Part};
use super::options::{Bond, Options};
use super::planning::{Fate, Plan};
use crate::library::{
    BallJoint, Box, CollidableShape, CollisionCollection, ContactMaterial, FixedJoint, ModelSource,
    PassThroughJoint, PhysicsBodyCollection, RigidBody, RigidBodyCollection, Shape,
    SingleAxisHingeJoint, SliderJoint, SolidPart,
};

pub(super) struct Assembly {
    pub document: Document,
    /// By part. One that is left out may be in none.
    pub bodies: Vec<Option<Name>>,
    /// By link.
    pub joints: Vec<Option<Name>>,
    /// Its height.
    pub floor: Option<f64>,
    names: Names,
}

/// Where a part's body stands in its home: at the part's own origin, unless that is far from it.
pub(super) fn origin_of(part: &Part) -> Vector {
    let ([least, most], own) = (part.bounds(), part.to_home.column(3).xyz());
    let (middle, size) = (least.lerp(&most, 0.5).coords, (most - least).norm());
    let is_near = part.carrier.is_some() || (own - middle).norm() <= 0.75 * size;
    tidy(if is_near { own } else { middle }, size).cast()
}

/// A part's SolidPart, placed in a body that stands at `origin` in the part's home.
pub(super) fn seated(node: NodeDef, part: &Part, origin: Vector) -> NodeDef {
    let mut node = placed(node, &(Matrix4::new_translation(&-origin) * part.to_home));
    node.fields.remove(SolidPart::origin.name());
    if origin == Vector::zeros() {
        node
    } else {
        node.with(SolidPart::origin, origin.cast::<f32>())
    }
}

/// A SolidPart with the fields that its model and its fate give it.
pub(super) fn specified(mut node: NodeDef, part: &Part, fate: &Fate) -> NodeDef {
    if fate.omission.is_some() {
        return node.with(SolidPart::collider, "NONE");
    }
    let substance = fate
        .substance
        .or(part.stated.substance.or(part.inferred).map(|it| it.name));
    for (field, choice) in [
        (SolidPart::collider, fate.collider),
        (SolidPart::substance, substance),
    ] {
        node = choice
            .into_iter()
            .fold(node, |node, it| node.with(field, it));
    }
    let density = part.stated.density.filter(|_| fate.substance.is_none());
    for (field, number) in [
        (SolidPart::mass, fate.mass.or(part.stated.mass)),
        (SolidPart::density, density),
    ] {
        node = number
            .into_iter()
            .fold(node, |node, it| node.with(field, it));
    }
    node
}

impl Assembly {
    pub fn new(model: &Model, options: &Options, plan: &Plan<'_>) -> Self {
        let mut assembly = Self {
            document: model.frame.clone(),
            names: Names::beside(&model.frame.scene),
            bodies: vec![None; model.parts.len()],
            joints: Vec::new(),
            floor: None,
        };
        let labels = plan.bodies.clone().into_labeling();
        let mut members = vec![Vec::new(); labels.len()];
        labels
            .iter()
            .enumerate()
            .for_each(|(part, &label)| members[label].push(part));
        for &label in &labels {
            assembly.add_body(plan, options, &std::mem::take(&mut members[label]));
        }
        let (size, remoteness) = (model.size(), plan.remoteness());
        for (place, link) in plan.links.iter().enumerate() {
            let joint = assembly.add_joint(plan, link, &plan.links[..place], (size, &remoteness));
            assembly.joints.push(joint);
        }
        assembly.add_world(model, options, plan);
        assembly.add_source(model, options);
        assembly
    }

    fn scene(&mut self) -> &mut Scope {
        &mut self.document.scene
    }

    fn add(&mut self, wanted: &str, node: NodeDef) -> Name {
        self.names.add(&mut self.document.scene, wanted, node)
    }

    fn add_body(&mut self, plan: &Plan<'_>, options: &Options, members: &[usize]) {
        let rank = |&part: &usize| {
            (
                plan.fates[part].leads,
                plan.fates[part].omission.is_none(),
                plan.fates[part].is_fixed,
                plan.hefts[part],
            )
        };
        let Some(leader) = members
            .iter()
            .copied()
            .reduce(|a, b| if rank(&b) > rank(&a) { b } else { a })
        else {
            return;
        };
        let is_body = members.iter().any(|&it| plan.fates[it].omission.is_none());
        let (leader, mut children) = (&plan.parts[leader], Vec::new());
        let origin = if is_body {
            origin_of(leader)
        } else {
            Vector::zeros()
        };
        for &member in members {
            let (part, fate) = (&plan.parts[member], &plan.fates[member]);
            let mut node = specified(
                seated(self.scene().nodes[&part.node].clone(), part, origin),
                part,
                fate,
            );
            let numbers = [
                (
                    SolidPart::colliderTolerance,
                    Some(options.tolerance).filter(|it| *it > 0.0),
                ),
                (SolidPart::simplifyRatio, options.simplify_ratio),
                (
                    SolidPart::simplifyError,
                    Some(options.simplify_error).filter(|it| *it > 0.0),
                ),
            ];
            for (field, number) in numbers.into_iter().filter(|_| fate.omission.is_none()) {
                node = number
                    .into_iter()
                    .fold(node, |node, it| node.with(field, it));
            }
            self.scene().nodes.insert(part.node.clone(), node);
            children.push(part.node.clone());
        }
        if !is_body {
            return children
                .into_iter()
                .for_each(|it| adopt(self.scene(), leader.home.as_ref(), it));
        }
        let mut body = with_children(NodeDef::of::<RigidBody>(), children);
        if origin != Vector::zeros() {
            body = body.with(RigidBody::position, origin.cast::<f32>());
        }
        if members.iter().any(|&it| plan.fates[it].is_fixed) {
            body = body.with(RigidBody::fixed, true);
        }
        // An animated Transform keeps its name, as keys and routes know it by that.
        let is_taken = self.scene().nodes.contains_key(&*leader.name);
        let name = self.add(
            &format!("{}{}", leader.name, if is_taken { "_body" } else { "" }),
            body,
        );
        adopt(self.scene(), leader.home.as_ref(), name.clone());
        members
            .iter()
            .for_each(|&it| self.bodies[it] = Some(name.clone()));
    }

    fn add_joint(
        &mut self,
        plan: &Plan<'_>,
        link: &Link,
        earlier: &[Link],
        (size, remoteness): (f64, &[usize]),
    ) -> Option<Name> {
        let [Some(first), Some(second)] = link.parts.map(|it| self.bodies[it].clone()) else {
            return None;
        };
        let [is_first_fixed, is_second_fixed] = link.parts.map(|it| plan.is_fixed(it));
        let is_repeat = earlier.iter().any(|it| {
            let bodies = it.parts.map(|it| self.bodies[it].as_ref());
            it.bond == link.bond
                && bodies.contains(&Some(&first))
                && bodies.contains(&Some(&second))
                && it.is_in_line_with(link, size)
        });
        if first == second || is_first_fixed && is_second_fixed || is_repeat {
            return None;
        }
        // A joint measures its second body against its first, so what is nearer the base comes first.
        let is_reversed = remoteness[link.parts[1]] < remoteness[link.parts[0]];
        let (bodies, sign) = if is_reversed {
            ([second, first], -1.0)
        } else {
            ([first, second], 1.0)
        };
        let (anchor, axis) = (tidy(link.anchor.coords, 10.0 * size), tidy(link.axis, 10.0));
        let node = match link.bond {
            Bond::Hinge => NodeDef::of::<SingleAxisHingeJoint>()
                .with(SingleAxisHingeJoint::anchorPoint, anchor)
                .with(SingleAxisHingeJoint::axis, axis),
            Bond::Slider => {
                let slider = NodeDef::of::<SliderJoint>()
                    .with(SliderJoint::axis, axis.map(|it| it * sign + 0.0));
                let stops = link
                    .stops
                    .filter(|[back, forth]| back < forth)
                    .map(|it| it.map(|it| it as f32 + 0.0));
                stops.into_iter().fold(slider, |it, [back, forth]| {
                    it.with(SliderJoint::minSeparation, back)
                        .with(SliderJoint::maxSeparation, forth)
                })
            }
            Bond::Ball => NodeDef::of::<BallJoint>().with(BallJoint::anchorPoint, anchor),
            Bond::Weld => NodeDef::of::<FixedJoint>().with(FixedJoint::anchorPoint, anchor),
            Bond::Pass => NodeDef::of::<PassThroughJoint>(),
            Bond::Merge | Bond::None => return None,
        };
        let node = node
            .with_node(FixedJoint::body1, &bodies[0])
            .with_node(FixedJoint::body2, &bodies[1]);
        let name = self.add(&format!("{}_{}", bodies[0], bodies[1]), node);
        self.scene().root.push(name.clone());
        Some(name)
    }

    /// A world of its own is needed only for a floor, or to ease overlaps apart gently.
    fn add_world(&mut self, model: &Model, options: &Options, plan: &Plan<'_>) {
        let has_world = self.scene().nodes.values().any(|it| {
            [RigidBodyCollection::NAME, PhysicsBodyCollection::NAME].contains(&&*it.type_name)
        });
        let is_held = model.has_physics || plan.has_base();
        let wants_floor = options.floor.unwrap_or(!is_held);
        let Some([least, most]) = model
            .bounds()
            .filter(|_| !has_world && (wants_floor || plan.has_shallow_overlaps))
        else {
            return;
        };
        let (size, mut world) = (
            model.size(),
            NodeDef::of::<RigidBodyCollection>()
                .with(RigidBodyCollection::includeLooseBodies, true),
        );
        if plan.has_shallow_overlaps {
            // At this speed a part rises by half a per cent of the model's size.
            world = world.with(
                RigidBodyCollection::maxCorrectionSpeed,
                (0.1 * (9.8 * size).sqrt()) as f32,
            );
        }
        if wants_floor {
            // Clear of the lowest tooth of a gear that is yet to be hinged.
            let (top, middle) = (least.y - 0.01 * size, least.lerp(&most, 0.5));
            let slab = self.add(
                "Floor_box",
                NodeDef::of::<Box>().with(
                    Box::size,
                    Vector::new(40.0 * size, size, 40.0 * size).cast::<f32>(),
                ),
            );
            let shape = self.add(
                "Floor_shape",
                NodeDef::of::<Shape>().with_node(Shape::geometry, &slab),
            );
            // Round parts would otherwise rock and roll on it for ever.
            let felt = self.add(
                "Floor_material",
                NodeDef::of::<ContactMaterial>()
                    .with(ContactMaterial::rollingFriction, (0.005 * size) as f32),
            );
            let floor = NodeDef::of::<CollidableShape>()
                .with_node(CollidableShape::shape, &shape)
                .with_node(CollidableShape::contactMaterial, &felt);
            let floor = self.add(
                "Floor",
                floor.with(
                    CollidableShape::translation,
                    Vector::new(middle.x, top - size / 2.0, middle.z).cast::<f32>(),
                ),
            );
            let collider = self.add(
                "Surroundings",
                NodeDef::of::<CollisionCollection>()
                    .with_nodes(CollisionCollection::collidables, &[&floor]),
            );
            (world, self.floor) = (
                world.with_node(RigidBodyCollection::collider, &collider),
                Some(top),
            );
        }
        let world = self.add("World", world);
        self.scene().root.push(world);
    }

    fn add_source(&mut self, model: &Model, options: &Options) {
        let import = model.import;
        if import.units != Default::default() || import.up != Default::default() {
            (self.document.units.length, self.document.units.up) = (import.units, import.up);
        }
        if let Some(url) = &options.source {
            let source = NodeDef::of::<ModelSource>()
                .with(ModelSource::url, List::<Text>::from([url.as_str().into()]))
                .with(ModelSource::units, import.units.symbol())
                .with(ModelSource::up, import.up.symbol())
                .with(ModelSource::split, import.splits);
            let source = self.add("Source", source);
            self.scene().root.push(source);
        }
    }
}
