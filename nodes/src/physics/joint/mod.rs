//! One joint: what its node asks for, and what its engine has been told.

mod hold;
mod measuring;
mod strain;

use fieldroute_core::{NodeId, Stamp};
use fieldroute_physics::{JointDef, JointId, PhysicsBackend, PhysicsError};
use nalgebra::{Isometry3, Matrix4, Vector3};

use self::hold::Hold;
use self::strain::Strain;
use super::body::{Body, Step};
use crate::facets::{self, Duties, Effort, Site};
use crate::placement::Placement;
use crate::reader::Reader;

pub(super) struct Joint {
    pub node: NodeId,
    pub facet: facets::Joint,
    pub entry: usize,
    /// Places in the host's list of bodies. `None` is the world, and then comes first.
    pub bodies: [Option<usize>; 2],
    /// The world of its bodies, or `None` if they are not fit to be joined.
    pub world: Option<usize>,
    /// Whether its only body is the node's `body1`.
    pub is_swapped: bool,
    pub id: Option<JointId>,
    pub told: Option<JointDef>,
    pub duties: Duties,
    pub is_broken: bool,
    /// The tick in which it last reported.
    pub reported_in: u64,
    /// Whether its outputs have changed since then, though its bodies have not moved.
    pub has_news: bool,
    placement: Placement,
    hold: Option<Hold>,
    /// Whether it has let go since it took that hold.
    is_loose: bool,
    /// The last write to `set_mend` that has been read.
    mended: Stamp,
    strain: Strain,
}

impl Joint {
    pub fn new(node: NodeId, facet: facets::Joint) -> Self {
        Self {
            node,
            facet,
            entry: 0,
            bodies: [None; 2],
            world: None,
            is_swapped: false,
            id: None,
            told: None,
            duties: Duties::default(),
            is_broken: false,
            reported_in: 0,
            has_news: false,
            placement: Placement::default(),
            hold: None,
            is_loose: false,
            mended: Stamp::default(),
            strain: Strain::default(),
        }
    }

    fn sides<'a>(&self, bodies: &'a [Body]) -> [Option<&'a Body>; 2] {
        self.bodies.map(|place| place.map(|it| &bodies[it]))
    }

    /// Whether it needs a push in every step.
    pub fn is_pushed(&self) -> bool {
        self.id.is_some() && self.duties.effort != Effort::default()
    }

    /// Breaks it. It lets go when it is next read.
    pub fn snap(&mut self) {
        (self.is_broken, self.is_loose, self.has_news) = (true, true, true);
        self.duties.effort = Effort::default();
    }

    /// What its node asks for, or `None` if it should not hold.
    pub fn read(
        &mut self,
        reader: &mut Reader<'_>,
        above: &Matrix4<f32>,
        bodies: &[Body],
        step: Step,
    ) -> Option<JointDef> {
        let (node, facet) = (self.node, self.facet);
        self.duties.effort = Effort::default();
        let stamp = reader.graph.stamp(node, facet.mend.index());
        let mends =
            reader.get(node, facet.mend) & (std::mem::replace(&mut self.mended, stamp) != stamp);
        let is_enabled = reader.get(node, facet.enabled);
        self.is_broken &= is_enabled && !mends;
        if !is_enabled || self.is_broken {
            self.is_loose = true;
            return None;
        }
        self.world?;
        self.placement = Placement::of(above)?;
        let sides = self.sides(bodies);
        let seat = (facet.seat)(reader, node, self.is_swapped);
        let nodes = sides.map(|side| side.map(|body| body.node));
        let is_kept = |hold: &Hold| (hold.bodies, hold.seat) == (nodes, seat);
        if std::mem::take(&mut self.is_loose) || !self.hold.as_ref().is_some_and(is_kept) {
            self.has_news = true;
            self.hold = Some(Hold::take(seat, sides, &self.placement));
        }
        let is_ready = sides.iter().flatten().all(|body| body.id.is_some())
            && sides.iter().flatten().any(|body| body.is_dynamic());
        if !is_ready {
            return None;
        }
        let site = Site {
            bodies: sides.map(|side| side.and_then(|body| body.id)),
            frames: self.frames()?,
            now: self.movement(&self.in_world(bodies, step)?),
            at_hold: self.hold.as_ref()?.relative,
            is_swapped: self.is_swapped,
            told: self.told.as_ref(),
            seconds: step.seconds,
        };
        let (mut def, duties) = (facet.define)(reader, node, &site);
        if duties.snaps {
            self.snap();
            return None;
        }
        self.has_news |= duties.dials != self.duties.dials;
        self.duties = duties;
        def.bodies_collide = reader.get(node, facet.bodies_collide);
        [def.break_force, def.break_torque] = facet.loads.map(|load| {
            let limit = load.map(|it| reader.get(node, it.limit));
            limit.filter(|it| *it > 0.0).unwrap_or(f32::INFINITY)
        });
        Some(def)
    }

    /// The world's side moves with any Transform above the joint.
    fn frames(&self) -> Option<[Isometry3<f32>; 2]> {
        let mut frames = self.hold.as_ref()?.frames;
        if self.bodies[0].is_none() {
            frames[0] = self
                .placement
                .pose_to_world(frames[0].translation.vector, frames[0].rotation);
        }
        Some(frames)
    }

    /// Makes the engine's joint agree with `wanted`.
    pub fn tell(
        &mut self,
        backend: &mut dyn PhysicsBackend,
        wanted: Option<JointDef>,
    ) -> Result<(), PhysicsError> {
        match (self.id, &wanted) {
            (Some(_), _) if wanted == self.told => {}
            (Some(id), Some(def)) => {
                (backend.update_joint(id, def)).inspect_err(|_| self.release(backend))?
            }
            (None, Some(def)) => self.id = Some(backend.add_joint(def)?),
            (_, None) => self.release(backend),
        }
        self.told = wanted;
        Ok(())
    }

    pub fn release(&mut self, backend: &mut dyn PhysicsBackend) {
        self.has_news |= self.id.is_some();
        // Removing a body has already removed its joints, which is the only way that this fails.
        let _ = self.id.take().map(|id| backend.remove_joint(id));
    }

    /// Applies its force and torque for the coming step.
    pub fn push(
        &self,
        backend: &mut dyn PhysicsBackend,
        bodies: &[Body],
        step: Step,
    ) -> Result<(), PhysicsError> {
        for (place, [force, torque]) in self.loads(bodies, step) {
            if let Some(id) = bodies[place].id.filter(|_| bodies[place].is_dynamic()) {
                backend.push(id, force, torque)?;
            }
        }
        Ok(())
    }

    /// That force on each of its bodies, by its place, and the torque about its centre of mass.
    pub fn loads(
        &self,
        bodies: &[Body],
        step: Step,
    ) -> impl Iterator<Item = (usize, [Vector3<f32>; 2])> {
        let loads = self.in_world(bodies, step).map(|sides| {
            let (point, [force, torque]) = self.effort_in_world(&sides);
            let about = |side: usize| torque + (point - sides[side].center).cross(&force);
            [[-force, -about(0)], [force, about(1)]]
        });
        (self.bodies.into_iter().zip(loads.into_iter().flatten()))
            .filter_map(|(place, load)| Some((place?, load)))
    }
}
