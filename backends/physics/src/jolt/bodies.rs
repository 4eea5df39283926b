//! What is kept of a body beside Jolt's own record.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use nalgebra::{Isometry3, Point3, Rotation3, UnitQuaternion, Vector3};

use super::native;
use super::shapes::Shapes;
use crate::body::{BodyKind, BodyState};
use crate::solver::{Dynamics, MAX_SPEED, MAX_SPIN};

/// How long a body rests before it sleeps, s.
const TIME_TO_SLEEP: f32 = 0.5;
/// Jolt drops a step's turn if it is no greater than this, rad.
const LEAST_TURN: f32 = 1e-6;

pub(super) struct Body {
    pub native: Rc<native::Body>,
    pub shapes: Shapes,
    pub kind: BodyKind,
    pub has_gravity: bool,
    /// As the last substep or change left it. Jolt's own is in flux while it asks about contacts.
    pub state: BodyState,
    /// Its centre of mass in the world, likewise.
    pub center: Vector3<f32>,
    /// Its centre of mass in its own frame.
    pub local_center: Point3<f32>,
    /// Zero unless it is dynamic.
    pub inverse_mass: f32,
    /// About the axis on which it turns most easily. Zero unless it is dynamic.
    pub inverse_moment: f32,
    /// Linear and angular, as the driver gave them.
    pub damping: [f32; 2],
    /// Whether it touches nothing in the next substep, so that Jolt forgets its contacts.
    pub is_ghost: bool,
    reach: f32,
    sleep_speed: Option<f32>,
    rested_seconds: f32,
    /// Its centre of mass when its rest began.
    resting_place: Vector3<f32>,
    can_roll: bool,
    /// What Jolt has dropped of its turning.
    lost_turn: Vector3<f32>,
    /// Of a body that Jolt would sweep at any speed, which would make it drag on the floor.
    sweep_stride: Option<f32>,
}

impl Body {
    pub(super) fn new(system: &Rc<native::System>, pose: &Isometry3<f32>, tag: u32) -> Self {
        let native = native::Body::new(system, pose, tag);
        Self {
            state: native.state(),
            center: native.center(),
            native,
            shapes: Shapes::none(),
            kind: BodyKind::Fixed,
            has_gravity: false,
            local_center: Point3::origin(),
            inverse_mass: 0.0,
            inverse_moment: 0.0,
            damping: [0.0; 2],
            is_ghost: false,
            reach: 0.0,
            sleep_speed: None,
            rested_seconds: 0.0,
            resting_place: pose.translation.vector,
            can_roll: false,
            lost_turn: Vector3::zeros(),
            sweep_stride: None,
        }
    }

    pub(super) fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    pub(super) fn set_shapes(&mut self, shapes: Shapes) {
        self.native
            .set_shape(&shapes.whole.centered_on(&self.local_center));
        self.native.set_merges_contacts(shapes.may_merge_contacts());
        let is_pointed = shapes.whole.inner_radius() <= 0.0;
        let thickness = shapes.colliders.iter().map(|it| it.shape.thickness());
        self.sweep_stride = is_pointed.then(|| 0.25 * thickness.fold(f32::INFINITY, f32::min));
        self.native.set_swept(!is_pointed);
        self.can_roll = shapes.can_roll();
        self.shapes = shapes;
    }

    pub(super) fn set_dynamics(&mut self, dynamics: &Dynamics) {
        let center = dynamics.mass.map_or(Point3::origin(), |mass| mass.center);
        if center != self.local_center {
            self.local_center = center;
            self.native
                .set_shape(&self.shapes.whole.centered_on(&center));
        }
        if dynamics.kind != self.kind {
            self.kind = dynamics.kind;
            self.native.set_kind(self.kind);
            self.native.doubt_contacts();
        }
        (self.inverse_mass, self.inverse_moment) = (0.0, 0.0);
        if let Some(mass) = &dynamics.mass
            && let Some((moments, axes)) = mass.principal_axes()
        {
            let moments = moments.map(|moment| moment.recip() as f32);
            let axes = UnitQuaternion::from(Rotation3::from_matrix_unchecked(axes)).cast();
            (self.inverse_mass, self.inverse_moment) = (mass.mass.recip(), moments.max());
            self.native
                .set_lightness(self.inverse_mass, &moments, &axes);
        }
        self.has_gravity = dynamics.gravity && self.is_dynamic();
        self.native.set_gravity(self.has_gravity);
        self.reach = dynamics.reach;
        self.sleep_speed = dynamics.sleep_speed;
        self.read();
    }

    pub(super) fn set_pose(&mut self, pose: &Isometry3<f32>) {
        self.native.set_pose(pose);
        self.read();
    }

    pub(super) fn set_velocity(&mut self, linear: Vector3<f32>, angular: Vector3<f32>) {
        self.native.set_velocity(&linear, &angular);
        (self.state.linear_velocity, self.state.angular_velocity) = (linear, angular);
    }

    pub(super) fn wake(&mut self) {
        if self.kind != BodyKind::Fixed {
            self.native.wake();
            self.rested_seconds = 0.0;
        }
    }

    /// Stops it here, and has Jolt forget its contacts.
    pub(super) fn put_back(&mut self, pose: &Isometry3<f32>) {
        self.set_velocity(Vector3::zeros(), Vector3::zeros());
        self.set_pose(pose);
        self.native.doubt_contacts();
        self.is_ghost = true;
    }

    fn read(&mut self) {
        self.state = self.native.state();
        self.center = self.native.center();
    }

    pub(super) fn velocity_at(&self, point: &Vector3<f32>) -> Vector3<f32> {
        self.state.linear_velocity + self.state.angular_velocity.cross(&(point - self.center))
    }

    /// No point of it is faster.
    pub(super) fn top_speed(&self) -> f32 {
        self.state.linear_velocity.norm() + self.state.angular_velocity.norm() * self.reach
    }

    /// Whether it is asleep, or may be within `seconds`.
    pub(super) fn is_drowsy(&self, seconds: f32) -> bool {
        self.rested_seconds + seconds >= TIME_TO_SLEEP
            || (self.is_dynamic() && !self.native.is_awake())
    }

    /// Readies an awake body for a substep.
    pub(super) fn prepare(&self, seconds: f32, may_sleep: bool) {
        self.native
            .set_damping(self.damping.map(|it| it / (1.0 + it * seconds)));
        self.native
            .allow_sleep(may_sleep && self.rested_seconds >= TIME_TO_SLEEP);
        if self.can_roll {
            // Jolt keeps the contacts of a pair that has hardly moved. A ball would topple off its own.
            self.native.doubt_contacts();
        }
        if let Some(stride) = self.sweep_stride {
            self.native
                .set_swept(self.state.linear_velocity.norm() * seconds > stride);
        }
    }

    /// Takes in what a substep did. Returns false if the body ran away, and was put back.
    pub(super) fn follow(&mut self, seconds: f32) -> bool {
        let before = self.state.pose;
        self.read();
        if std::mem::take(&mut self.is_ghost) {
            self.native.doubt_contacts();
        }
        self.native.allow_sleep(false);
        let BodyState {
            pose,
            linear_velocity,
            angular_velocity,
        } = self.state;
        let spin = angular_velocity.norm();
        let is_sane = linear_velocity.norm() < MAX_SPEED
            && spin < MAX_SPIN
            && (self.center.norm_squared() + pose.rotation.norm_squared()).is_finite();
        if self.is_dynamic() && !is_sane {
            self.put_back(&before);
            return false;
        }
        // Jolt moves a body out of an overlap without giving it any speed.
        let drift = (self.center - self.resting_place).norm();
        let is_resting = |most: f32| {
            self.top_speed() <= most && drift <= most * (self.rested_seconds + TIME_TO_SLEEP)
        };
        if self.sleep_speed.is_some_and(is_resting) && self.native.is_awake() {
            self.rested_seconds += seconds;
        } else {
            (self.rested_seconds, self.resting_place) = (0.0, self.center);
        }
        if self.is_dynamic() && spin * seconds <= LEAST_TURN {
            self.make_up(angular_velocity * seconds);
        }
        true
    }

    /// Keeps a slow body turning, by adding up what Jolt drops until it is worth a move.
    fn make_up(&mut self, turn: Vector3<f32>) {
        self.lost_turn += turn;
        if self.lost_turn.norm() > 10.0 * LEAST_TURN {
            let turn = UnitQuaternion::new(std::mem::take(&mut self.lost_turn));
            let rotation = turn * self.state.pose.rotation;
            let origin = self.center - rotation * self.local_center.coords;
            self.set_pose(&Isometry3::from_parts(origin.into(), rotation));
        }
    }
}

/// The bodies of a world, by their tags. Indexing needs a live tag.
#[derive(Default)]
pub(super) struct Bodies(Vec<Option<Body>>);

impl Bodies {
    pub(super) fn get(&self, tag: u32) -> Option<&Body> {
        self.0.get(tag as usize)?.as_ref()
    }

    pub(super) fn get_mut(&mut self, tag: u32) -> Option<&mut Body> {
        self.0.get_mut(tag as usize)?.as_mut()
    }

    pub(super) fn set(&mut self, tag: u32, body: Option<Body>) {
        let length = self.0.len().max(tag as usize + 1);
        self.0.resize_with(length, || None);
        self.0[tag as usize] = body;
    }
}

impl Index<u32> for Bodies {
    type Output = Body;

    fn index(&self, tag: u32) -> &Body {
        self.get(tag).expect("a solver is given only live handles")
    }
}

impl IndexMut<u32> for Bodies {
    fn index_mut(&mut self, tag: u32) -> &mut Body {
        self.get_mut(tag)
            .expect("a solver is given only live handles")
    }
}
