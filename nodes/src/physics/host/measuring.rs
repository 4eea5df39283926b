//! What the engines have been told, and where they have left it, for measuring from outside them.

use std::collections::HashMap;

use fieldroute_core::NodeId;
use fieldroute_physics::{BodyDef, JointDef, JointReading};
use nalgebra::{Point3, Vector3};

use super::Physics;

/// The bodies and joints that engines have now.
pub(crate) struct Snapshot<'a> {
    pub bodies: Vec<Specimen<'a>>,
    pub joints: Vec<Link<'a>>,
}

pub(crate) struct Specimen<'a> {
    pub node: NodeId,
    pub world: usize,
    pub def: &'a BodyDef,
    /// Its world's, m/s².
    pub gravity: Vector3<f32>,
    /// Its lasting force and torque, in the world.
    pub load: [Vector3<f32>; 2],
}

pub(crate) struct Link<'a> {
    pub node: NodeId,
    /// Places in the snapshot. `None` is the world.
    pub bodies: [Option<usize>; 2],
    pub def: &'a JointDef,
}

impl Physics {
    /// The bodies that pushed each other in the last step, and where.
    pub(crate) fn pressings(&self) -> Vec<([NodeId; 2], Point3<f32>)> {
        self.is_probed.set(true);
        let nodes: HashMap<_, _> = (self.bodies.iter())
            .filter_map(|it| Some(((it.world, it.id?), it.node)))
            .collect();
        let mut pressings = Vec::new();
        for (world, backend) in self
            .worlds
            .iter()
            .enumerate()
            .filter_map(|(place, it)| Some((place, it.backend.as_ref()?)))
        {
            for contact in backend
                .contacts()
                .into_iter()
                .filter(|it| it.impulse > 0.0 || it.depth > 0.0)
            {
                if let [Some(first), Some(second)] =
                    contact.bodies.map(|it| nodes.get(&(world, it)))
                {
                    pressings.push(([*first, *second], contact.point));
                }
            }
        }
        pressings
    }

    /// What each joint that has a motor is told, and is doing.
    pub(crate) fn drives(&self) -> impl Iterator<Item = (NodeId, &JointDef, JointReading)> {
        self.joints.iter().filter_map(|joint| {
            let def = (joint.told.as_ref()).filter(|it| {
                it.linear
                    .iter()
                    .chain(&it.angular)
                    .any(|it| it.motor.is_some())
            })?;
            let backend = self.worlds[joint.world?].backend.as_ref()?;
            Some((joint.node, def, backend.joint_reading(joint.id?)?))
        })
    }

    pub(crate) fn snapshot(&self) -> Snapshot<'_> {
        let (mut bodies, mut places) = (Vec::new(), Vec::new());
        for body in &self.bodies {
            places.push(body.id.map(|_| bodies.len()));
            bodies.extend(body.id.map(|_| Specimen {
                node: body.node,
                world: body.world,
                def: &body.def,
                load: body.load,
                gravity: self.worlds[body.world].settings.gravity,
            }));
        }
        let holding = self.joints.iter().filter(|it| it.id.is_some());
        let links = holding.filter_map(|joint| {
            Some(Link {
                node: joint.node,
                bodies: joint.bodies.map(|it| places[it?]),
                def: joint.told.as_ref()?,
            })
        });
        Snapshot {
            joints: links.collect(),
            bodies,
        }
    }
}
