//! One body: what its node asks for, and what its engine has been told.

mod holding;
mod keying;
mod leading;
mod lending;
mod rest;
mod shape;
mod state;

use std::cell::OnceCell;

use fieldroute_core::{Field, List, NodeId, Stamp};
use fieldroute_geometry::query::Form;
use fieldroute_physics::{
    BodyDef, BodyId, BodyKind, BodySettings, BodyState, PhysicsBackend, PhysicsError,
};
use nalgebra::{Matrix4, Vector3};
use smallvec::SmallVec;

use self::keying::Keying;
pub(crate) use self::leading::Moment;
use self::leading::Move;
use self::lending::Lending;
use self::rest::Rest;
use self::state::OwnWrites;
pub(super) use self::state::{Pass, Step};
use super::mass::Measure;
use super::part::Part;
use super::spring::Spring;
use super::world::Rules;
use crate::facets::Pose;
use crate::library::{HapticTool, RigidBody};
use crate::meshes::Meshes;
use crate::placement::Placement;
use crate::reader::Reader;

pub(super) struct Body {
    pub node: NodeId,
    /// A collidable that belongs to no body stands as a fixed body of its own.
    pub is_bare_collidable: bool,
    /// The entry of the tree whose coordinates it stands in.
    pub entry: usize,
    pub world: usize,
    pub joints: Vec<usize>,
    /// Whether other bodies or joints stand beneath it.
    pub carries_others: bool,

    pub id: Option<BodyId>,
    /// What its fields come to. Its state is the engine's latest.
    pub def: BodyDef,
    pub is_wanted: bool,
    /// N and N·m, in the world.
    pub load: [Vector3<f32>; 2],
    /// While it is held.
    pub spring: Option<Spring>,
    /// The nodes that its parts were read from.
    pub dependencies: Vec<NodeId>,
    pub is_shape_stale: bool,
    /// What its `isAsleep` says.
    pub is_asleep: bool,
    /// The tick of the last step that moved it, and its state as that began.
    pub before: (u64, BodyState),
    pub lending: Lending,

    /// `None` until it is first read, and while its parents flatten it.
    pub placement: Option<Placement>,
    /// The scale that its parts were gathered at.
    scale: Vector3<f32>,
    parts: Vec<Part>,
    /// For each of its colliders, the place in `parts`.
    colliding: Vec<usize>,
    /// Its colliders, made ready for queries when one is first asked.
    forms: OnceCell<Vec<Option<Form>>>,
    /// Only if it has a rule for rest that engines lack.
    rest: Option<Rest>,
    measure: Measure,
    /// The nodes whose pose is this body's: itself, and any collidables that it poses.
    posed: SmallVec<[(NodeId, Pose); 1]>,
    /// Writes up to this one have been read.
    seen: Stamp,
    own_writes: OwnWrites,
    /// What `is_routed` last found, and the graph's wiring revision then.
    routing: Option<(u64, bool)>,
    last_move: Option<Move>,
    keying: Keying,
}

/// What reading a body has found to differ from what its engine knows.
#[derive(Default)]
pub(super) struct Changes {
    settings: bool,
    shape: bool,
    state: bool,
    /// Whether it is driven to its new pose, and does not jump there.
    glides: bool,
    /// The impulse and the angular impulse that it has been sent, in the world.
    pub impulses: [Option<(Stamp, Vector3<f32>)>; 2],
}

impl Body {
    pub fn new(node: NodeId, is_bare_collidable: bool) -> Self {
        Self {
            node,
            is_bare_collidable,
            entry: 0,
            world: 0,
            joints: Vec::new(),
            carries_others: false,
            id: None,
            def: BodyDef::default(),
            is_wanted: false,
            load: [Vector3::zeros(); 2],
            spring: None,
            dependencies: Vec::new(),
            is_shape_stale: true,
            placement: None,
            scale: Vector3::repeat(1.0),
            parts: Vec::new(),
            colliding: Vec::new(),
            forms: OnceCell::new(),
            rest: None,
            is_asleep: false,
            before: Default::default(),
            lending: Lending::default(),
            measure: Measure::of(&[]),
            posed: SmallVec::new(),
            seen: Stamp::default(),
            own_writes: OwnWrites::default(),
            routing: None,
            last_move: None,
            keying: Keying::None,
        }
    }

    pub fn is_dynamic(&self) -> bool {
        self.def.settings.kind == BodyKind::Dynamic
    }

    /// The matrix from the world to the coordinates of its children, as it now stands.
    pub fn matrix_from_world(&self) -> Matrix4<f32> {
        let rigid = self.def.state.pose.inverse().to_homogeneous();
        rigid.append_nonuniform_scaling(&self.scale.map(f32::recip))
    }

    /// Reads its node, which stands under the matrix `above`.
    pub fn read(
        &mut self,
        reader: &mut Reader<'_>,
        meshes: &mut Meshes,
        above: &Matrix4<f32>,
        rules: &Rules,
        now: Moment,
    ) -> Changes {
        let Some(placement) = Placement::of(above) else {
            reader.warn(
                self.node,
                "it is not simulated, as a Transform above it has no size",
            );
            (self.is_wanted, self.placement, self.spring) = (false, None, None);
            return Changes::default();
        };
        let old_placement = self.placement.replace(placement);
        let was_wanted = self.is_wanted;
        self.is_wanted = self.is_bare_collidable || reader.get(self.node, RigidBody::enabled);
        self.is_wanted &= self.lending.is_held || !reader.is::<HapticTool>(self.node);
        let was_led = self.keying == Keying::Led;
        self.keying = self.read_keying(reader);
        let mut settings = self.read_settings(reader, rules);
        let is_dynamic = settings.kind == BodyKind::Dynamic;

        let mut changes = Changes {
            shape: self.read_shape(reader, meshes, rules, placement.scale, is_dynamic),
            ..Changes::default()
        };

        // A body that physics moves stays where it is when its parent moves. Any other goes along.
        let is_placed_anew =
            old_placement.is_none() || !(was_wanted && self.is_dynamic() && is_dynamic);
        if old_placement.is_none() && now.tick > 0 {
            // What its collidables were told before it came does not place it.
            self.seen = reader.graph.latest_stamp();
        }
        let old = self.def.state;
        let is_let_go = is_dynamic && !self.is_dynamic() && was_wanted && old_placement.is_some();
        // Keyframes are a step ahead of the body, and physics takes that step from here.
        self.read_state(
            reader,
            &placement,
            is_placed_anew && !(is_let_go && was_led),
        );
        if is_let_go {
            self.keep_glide(reader, old.pose, was_led, now);
        }
        if !is_dynamic {
            (
                self.def.state.linear_velocity,
                self.def.state.angular_velocity,
            ) = Default::default();
            if self.is_dynamic() {
                self.last_move = None;
            } else if self.def.state.pose != old.pose && old_placement.is_some() {
                changes.glides = self.note_move(old.pose, now);
            }
            if changes.glides || self.def.settings.kind == BodyKind::Kinematic {
                settings.kind = BodyKind::Kinematic;
            }
        }
        changes.state = self.def.state != old;
        self.lending.placings += u64::from(changes.state);
        changes.settings = std::mem::replace(&mut self.def.settings, settings) != settings;
        self.load = if is_dynamic {
            self.read_load(reader, &placement)
        } else {
            Default::default()
        };
        self.read_spring(reader, &placement, is_dynamic && self.is_wanted);
        changes.impulses = self.read_impulses(reader, &placement);
        self.seen = reader.graph.latest_stamp();
        self.own_writes.clear();
        changes
    }

    fn read_settings(&mut self, reader: &mut Reader<'_>, rules: &Rules) -> BodySettings {
        /// A factor of 1 would be an infinite rate.
        const LEAST_KEPT: f32 = 1e-6;
        let node = self.node;
        let mut settings = BodySettings::default();
        if self.is_bare_collidable
            || self.keying == Keying::Led
            || reader.get(node, RigidBody::fixed)
        {
            settings.kind = BodyKind::Fixed;
            self.rest = None;
            return settings;
        }
        settings.gravity = reader.get(node, RigidBody::useGlobalGravity);
        settings.infinite_inertia = reader.get(node, RigidBody::lockRotation);
        let mut damping = rules.damping;
        if reader.get(node, RigidBody::autoDamp) {
            damping = [
                RigidBody::linearDampingFactor,
                RigidBody::angularDampingFactor,
            ]
            .map(|it| reader.get(node, it));
        }
        [settings.linear_damping, settings.angular_damping] =
            damping.map(|lost| (1.0 - lost).max(LEAST_KEPT).ln().abs());
        self.read_rest(reader, rules, &mut settings);
        settings
    }

    fn read_impulses(
        &self,
        reader: &mut Reader<'_>,
        placement: &Placement,
    ) -> [Option<(Stamp, Vector3<f32>)>; 2] {
        if self.is_bare_collidable {
            return [None; 2];
        }
        let [linear, angular] = [RigidBody::set_impulse, RigidBody::set_angularImpulse].map(|it| {
            let stamp = self.news(reader, self.node, it)?;
            let impulse = reader.get(self.node, it);
            if !(self.is_dynamic() && self.is_wanted) {
                reader.warn_about(
                    self.node,
                    it,
                    "it is ignored while the body is fixed or disabled",
                );
                return None;
            }
            Some((stamp, impulse)).filter(|_| impulse != Vector3::zeros())
        });
        [
            linear.map(|(stamp, it)| (stamp, placement.vector_to_world(it))),
            angular.map(|(stamp, it)| (stamp, placement.spin_to_world(it))),
        ]
    }

    /// The change in its velocity and its spin that an impulse and an angular impulse make.
    pub fn response(&self, [linear, angular]: [Vector3<f32>; 2]) -> [Vector3<f32>; 2] {
        if !self.is_dynamic() {
            return Default::default();
        }
        let (turn, mass) = (self.def.state.pose.rotation, &self.def.mass);
        let local = turn.inverse_transform_vector(&angular).cast::<f64>();
        // In f32 the determinant of a small part's inertia is 0.
        let inverse = mass.inertia.cast::<f64>().try_inverse();
        let inverse = inverse.filter(|_| !self.def.settings.infinite_inertia);
        [
            linear / mass.mass,
            turn * (inverse.unwrap_or_default() * local).cast::<f32>(),
        ]
    }

    /// Changes its velocities by an impulse and an angular impulse.
    pub fn strike(
        &mut self,
        backend: &mut dyn PhysicsBackend,
        impulses: [Vector3<f32>; 2],
    ) -> Result<(), PhysicsError> {
        let Some(id) = self.id.filter(|_| self.is_dynamic()) else {
            return Ok(());
        };
        let [velocity, spin] = self.response(impulses);
        let mut state = self.def.state;
        state.linear_velocity += velocity;
        state.angular_velocity += spin;
        backend.set_state(id, &state)?;
        self.def.state = state;
        self.lending.struck[0] += velocity.cast();
        self.lending.struck[1] += spin.cast();
        Ok(())
    }

    /// How far from its centre its mass lies on average, m.
    pub fn radius(&self) -> f32 {
        (0.5 * self.def.mass.inertia.trace() / self.def.mass.mass).sqrt()
    }

    fn read_load(&self, reader: &mut Reader<'_>, placement: &Placement) -> [Vector3<f32>; 2] {
        let mut total = |one: Field<Vector3<f32>>, more: Field<List<Vector3<f32>>>| {
            reader.get(self.node, one) + reader.get(self.node, more).iter().sum::<Vector3<f32>>()
        };
        [
            placement.vector_to_world(total(RigidBody::force, RigidBody::forces)),
            placement.spin_to_world(total(RigidBody::torque, RigidBody::torques)),
        ]
    }

    /// Tells an engine that already has this body what has changed.
    pub fn tell(
        &self,
        backend: &mut dyn PhysicsBackend,
        id: BodyId,
        changes: &Changes,
    ) -> Result<(), PhysicsError> {
        // An engine refuses a mesh on a moving body, so change whichever keeps them apart first.
        if changes.settings && !self.is_dynamic() {
            backend.set_settings(id, &self.def.settings)?;
        }
        if changes.shape {
            backend.reshape(id, &self.def.colliders, &self.def.mass)?;
        }
        if changes.settings && self.is_dynamic() {
            backend.set_settings(id, &self.def.settings)?;
        }
        match changes {
            Changes { state: false, .. } => Ok(()),
            Changes { glides: true, .. } => backend.move_kinematic(id, &self.def.state.pose),
            Changes { .. } => backend.set_state(id, &self.def.state),
        }
    }
}
