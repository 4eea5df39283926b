//! Makes a [`PhysicsBackend`] of a [`Solver`]. Handles, waking, pushes, kinematic moves, damping,
//! servos, breaking, rolling friction and the cutting of steps are written here once, so that
//! they mean the same on every engine.

mod body;
mod conserving;
mod joint;
mod jointing;
mod mechanisms;
mod pieces;
mod response;
mod rolling;
mod slicing;
mod slots;
mod steering;
mod stepping;
mod touching;

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use nalgebra::{Isometry3, Point3, Vector3};

use self::body::{Body, Form};
use self::joint::{Joint, Pace};
use self::slots::Slots;
use crate::backend::{Contact, Feature, PhysicsBackend, PhysicsError, WorldSettings};
use crate::body::{BodyDef, BodyId, BodyKind, BodySettings, BodyState, Collider, Mass};
use crate::joint::{JointDef, JointId, JointReading};
use crate::solver::{Load, Solver};
use crate::wireframe::Wireframe;

pub(crate) struct Driver<S: Solver> {
    solver: S,
    settings: WorldSettings,
    bodies: Slots<BodyId, Body<S>>,
    joints: Slots<JointId, Joint<S>>,
    /// For the next step.
    loads: BTreeMap<BodyId, Load<S::Body>>,
    /// Where kinematic bodies are to be after the next step.
    targets: BTreeMap<BodyId, Isometry3<f32>>,
    /// The joints that are steered or weighed in every slice.
    tended: BTreeSet<JointId>,
    /// Indices of the bodies that the last step left awake, or that were changed since.
    awake: Vec<u32>,
    /// That of the last step, for which the engine's damping coefficients were worked out.
    pace: Pace,
    /// `None` after a change to its mechanisms.
    needs: Option<mechanisms::Needs>,
    /// That it has had. A world starts with Earth's, so this tells how small its parts are.
    strongest_gravity: f32,
    /// The bodies that the last step put back.
    runaways: Vec<BodyId>,
    /// The joints that it broke.
    broken: Vec<JointId>,
    earlier_touches: touching::Earlier,
    expects_contact_queries: bool,
    /// Whether any body has ever been so.
    has_kinematic: bool,
    /// Whether any body has ever had some.
    has_rolling_friction: bool,
    /// Whether that was so in the last step, whose impulses are then known.
    had_rolling_friction: bool,
    rolling_holds: rolling::Holds,
}

impl<S: Solver> Driver<S> {
    pub(crate) fn new(mut solver: S) -> Self {
        let settings = WorldSettings::default();
        solver.configure(&settings);
        Self {
            solver,
            pace: Pace {
                step_seconds: 0.01,
                slice: slicing::slices::<S>(0.01, settings.iterations, slicing::Demands::NONE).1,
                min_bounce_speed: settings.min_bounce_speed,
            },
            broken: Vec::new(),
            earlier_touches: BTreeMap::new(),
            expects_contact_queries: true,
            has_kinematic: false,
            has_rolling_friction: false,
            had_rolling_friction: false,
            rolling_holds: BTreeMap::new(),
            needs: None,
            strongest_gravity: 0.0,
            runaways: Vec::new(),
            settings,
            bodies: Slots::new(),
            joints: Slots::new(),
            loads: BTreeMap::new(),
            targets: BTreeMap::new(),
            tended: BTreeSet::new(),
            awake: Vec::new(),
        }
    }

    /// Notes what a body of this form will need, if the engine has it.
    fn admit(&mut self, kind: BodyKind, form: &Form) -> Result<(), PhysicsError> {
        if kind == BodyKind::Dynamic
            && form.has_mesh
            && !S::FEATURES.contains(&Feature::DynamicMesh)
        {
            return Err(PhysicsError::Unsupported(Feature::DynamicMesh));
        }
        self.has_kinematic |= kind == BodyKind::Kinematic;
        self.has_rolling_friction |= form.rolling_friction > 0.0;
        Ok(())
    }

    /// Changes a body, and wakes whatever touched it, now touches it or is joined to it.
    fn change(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&mut Body<S>, &mut S),
    ) -> Result<(), PhysicsError> {
        let body = self.bodies.get_mut(id)?;
        self.solver.wake_neighbours(body.handle);
        change(body, &mut self.solver);
        self.solver.wake_neighbours(body.handle);
        for joint in body.joints.clone() {
            self.wake_joined(joint);
        }
        self.awake.push(id.index);
        Ok(())
    }

    /// For the next step. It does not wake the body.
    fn add_load(&mut self, id: BodyId, force: Vector3<f32>, torque: Vector3<f32>) {
        if let Some(body) = self.bodies.get(id).ok().filter(|it| it.is_dynamic()) {
            let load = self.loads.entry(id).or_insert(Load {
                body: body.handle,
                force: Vector3::zeros(),
                torque: Vector3::zeros(),
            });
            load.force += force;
            load.torque += torque;
        }
    }
}

impl<S: Solver> PhysicsBackend for Driver<S> {
    fn supports(&self, feature: Feature) -> bool {
        S::FEATURES.contains(&feature)
    }

    fn configure(&mut self, settings: &WorldSettings) {
        if settings.gravity != self.settings.gravity {
            for body in self.bodies.values() {
                self.solver.wake(body.handle);
            }
        }
        self.solver.configure(settings);
        self.strongest_gravity = self.strongest_gravity.max(settings.gravity.norm());
        self.pace.min_bounce_speed = settings.min_bounce_speed;
        self.settings = settings.clone();
    }

    fn add_body(&mut self, def: &BodyDef) -> Result<BodyId, PhysicsError> {
        let form = Form::new(&def.colliders, &def.mass);
        self.admit(def.settings.kind, &form)?;
        let shapes = S::build_shapes(&def.colliders)?;
        let id = self.bodies.insert_with(|id| {
            let mut body = Body {
                handle: self
                    .solver
                    .add_body(def.settings.kind, &def.state.pose, id.index),
                settings: def.settings,
                form,
                joints: Vec::new(),
                may_turn: false,
                is_bullet: false,
                state: def.state,
            };
            self.solver.set_shapes(body.handle, shapes);
            body.apply(&mut self.solver, self.pace.slice);
            self.solver.wake_neighbours(body.handle);
            body
        });
        self.needs = None;
        self.awake.push(id.index);
        Ok(id)
    }

    fn remove_body(&mut self, id: BodyId) -> Result<(), PhysicsError> {
        for joint in mem::take(&mut self.bodies.get_mut(id)?.joints) {
            self.remove_joint(joint)?;
        }
        let body = self.bodies.remove(id)?;
        self.needs = None;
        self.loads.remove(&id);
        self.targets.remove(&id);
        self.earlier_touches
            .retain(|tags, _| !tags.contains(&id.index));
        self.solver.wake_neighbours(body.handle);
        self.solver.remove_body(body.handle);
        Ok(())
    }

    fn set_settings(&mut self, id: BodyId, settings: &BodySettings) -> Result<(), PhysicsError> {
        let Body {
            form,
            settings: old,
            ..
        } = *self.bodies.get(id)?;
        self.admit(settings.kind, &form)?;
        if settings.kind != old.kind {
            self.loads.remove(&id);
            self.targets.remove(&id);
        }
        self.needs = None;
        let slice = self.pace.slice;
        self.change(id, |body, solver| {
            body.settings = *settings;
            body.apply(solver, slice);
        })
    }

    fn reshape(
        &mut self,
        id: BodyId,
        colliders: &[Collider],
        mass: &Mass,
    ) -> Result<(), PhysicsError> {
        let form = Form::new(colliders, mass);
        self.admit(self.bodies.get(id)?.settings.kind, &form)?;
        let shapes = S::build_shapes(colliders)?;
        self.needs = None;
        let slice = self.pace.slice;
        self.change(id, |body, solver| {
            body.form = form;
            solver.set_shapes(body.handle, shapes);
            body.apply(solver, slice);
        })
    }

    fn set_state(&mut self, id: BodyId, state: &BodyState) -> Result<(), PhysicsError> {
        self.targets.remove(&id);
        self.change(id, |body, solver| {
            body.state = *state;
            solver.set_pose(body.handle, &state.pose);
            body.apply_velocity(solver);
        })
    }

    fn move_kinematic(&mut self, id: BodyId, pose: &Isometry3<f32>) -> Result<(), PhysicsError> {
        let body = self.bodies.get_mut(id)?;
        if body.settings.kind != BodyKind::Kinematic {
            return Err(PhysicsError::Invalid(
                "only a kinematic body can be led to a pose".into(),
            ));
        }
        if pose.rotation != body.state.pose.rotation {
            body.expect_turning(&mut self.solver, self.pace.slice);
        }
        if *pose == body.state.pose {
            self.targets.remove(&id);
        } else {
            self.targets.insert(id, *pose);
        }
        Ok(())
    }

    fn push(
        &mut self,
        id: BodyId,
        force: Vector3<f32>,
        torque: Vector3<f32>,
    ) -> Result<(), PhysicsError> {
        let body = self.bodies.get(id)?;
        if body.is_dynamic() {
            self.solver.wake(body.handle);
        }
        self.add_load(id, force, torque);
        Ok(())
    }

    fn state(&self, id: BodyId) -> Result<BodyState, PhysicsError> {
        Ok(self.bodies.get(id)?.state)
    }

    fn add_joint(&mut self, def: &JointDef) -> Result<JointId, PhysicsError> {
        self.sides(def)?;
        let id = self.joints.insert_with(|_| Joint::new(def));
        self.link(id).map(|()| id)
    }

    fn update_joint(&mut self, id: JointId, def: &JointDef) -> Result<(), PhysicsError> {
        self.sides(def)?;
        self.unlink(id)?;
        self.joints.get_mut(id)?.redefine(def);
        self.link(id)
    }

    fn remove_joint(&mut self, id: JointId) -> Result<(), PhysicsError> {
        self.unlink(id)?;
        self.joints.remove(id)?.release(&mut self.solver);
        Ok(())
    }

    fn step(&mut self, seconds: f32, moved: &mut Vec<(BodyId, BodyState)>) {
        self.take_step(seconds, moved);
    }

    fn substeps(&self) -> u32 {
        (self.pace.step_seconds / self.pace.slice.substep_seconds()).round() as u32
    }

    fn runaways(&self) -> &[BodyId] {
        &self.runaways
    }

    fn motor_load(&self, joint: JointId) -> Option<f32> {
        self.joints.get(joint).ok()?.motor_load()
    }

    fn joint_reading(&self, joint: JointId) -> Option<JointReading> {
        let joint = self.joints.get(joint).ok()?;
        Some(joint.reading(&self.sides(&joint.def).ok()?))
    }

    fn broken_joints(&self) -> &[JointId] {
        &self.broken
    }

    fn contacts(&self) -> Vec<Contact> {
        self.list_contacts()
    }

    fn expect_contact_queries(&mut self, are_expected: bool) {
        self.expects_contact_queries = are_expected;
    }

    fn is_asleep(&self, body: BodyId) -> Result<bool, PhysicsError> {
        let body = self.bodies.get(body)?;
        Ok(body.is_dynamic() && self.solver.is_asleep(body.handle))
    }

    fn outline(&self, body: BodyId, most: usize) -> Result<Vec<[Point3<f32>; 2]>, PhysicsError> {
        let body = self.bodies.get(body)?;
        let mut wireframe = Wireframe::new(body.state.pose, most);
        self.solver.outline(body.handle, &mut wireframe);
        Ok(wireframe.into_lines())
    }
}
