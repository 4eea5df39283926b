//! A body that keyframes or routes lead, and its hand-over to physics.

use fieldroute_physics::BodyState;
use nalgebra::{Isometry3, Point3, Vector3};

use super::Body;
use super::keying::Keying;
use super::state::Step;
use crate::facets::Keyed;
use crate::library::RigidBody;
use crate::outputs::Outputs;
use crate::reader::Reader;

/// When the graph is read.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    /// How many ticks have run.
    pub tick: u64,
    /// The length of one, s.
    pub seconds: f32,
    /// While the Timelines are being moved on: whether no keyframes have jumped.
    pub is_smooth: Option<bool>,
}

/// The last time that a fixed body was moved.
#[derive(Clone, Copy)]
pub(super) struct Move {
    tick: u64,
    from: Isometry3<f32>,
    glides: bool,
}

/// The velocity of the body's point `at`, and its spin, in going between two poses.
fn velocities(
    [from, to]: [&Isometry3<f32>; 2],
    at: Point3<f32>,
    seconds: f32,
) -> [Vector3<f32>; 2] {
    let turn = (to.rotation * from.rotation.inverse()).scaled_axis();
    [(to * at - from * at) / seconds, turn / seconds]
}

impl Body {
    pub(super) fn read_keying(&self, reader: &mut Reader<'_>) -> Keying {
        if self.is_bare_collidable {
            return Keying::None;
        }
        if !reader.get(self.node, RigidBody::followsKeys) {
            return Keying::LetGo;
        }
        let pose = [RigidBody::position.index(), RigidBody::orientation.index()];
        let mut feeders = pose
            .into_iter()
            .flat_map(|it| reader.graph.feeders(self.node, it));
        match feeders.any(|(node, _)| reader.is::<Keyed>(node)) {
            true => Keying::Led,
            false => Keying::None,
        }
    }

    /// Notes that a fixed body has been moved, and says whether it glides there, and so pushes.
    /// Keyframes know. Otherwise one jump is a teleport, however many writes it takes, and moves in
    /// successive ticks are motion.
    pub(super) fn note_move(&mut self, from: Isometry3<f32>, now: Moment) -> bool {
        let (last, tick) = (self.last_move, now.tick);
        let is_moving = last.is_some_and(|it| it.tick + 1 == tick);
        let this = last.filter(|it| it.tick == tick).unwrap_or(Move {
            tick,
            from,
            glides: now.is_smooth == Some(true)
                || (is_moving && !(now.is_smooth.is_some() && self.is_leap(from))),
        });
        self.last_move = Some(this);
        this.glides
    }

    /// Whether its move from `from` is out of all proportion to the one before.
    fn is_leap(&self, from: Isometry3<f32>) -> bool {
        const GROWTH: f32 = 4.0;
        let size = |poses: [&Isometry3<f32>; 2]| {
            velocities(poses, Point3::origin(), 1.0).map(|it| it.norm())
        };
        let before = self
            .last_move
            .map_or([0.0; 2], |it| size([&it.from, &from]));
        size([&from, &self.def.state.pose])
            .into_iter()
            .zip(before)
            .any(|(now, before)| now > GROWTH * before + 1e-6)
    }

    /// Its state as `step` ends, with the velocities of any glide during it.
    pub fn state_after(&self, step: Step) -> BodyState {
        let mut state = self.def.state;
        let glide = (self.last_move).filter(|it| it.glides && it.tick + 1 == step.tick);
        if let Some(Move { from, .. }) = glide.filter(|_| !self.is_dynamic()) {
            [state.linear_velocity, state.angular_velocity] =
                velocities([&from, &state.pose], Point3::origin(), step.seconds);
        }
        state
    }

    /// Gives a body that has just become dynamic the velocities of its glide to `pose`, unless it has
    /// been sent others. What one that `was_led` has in those fields is its own report.
    pub(super) fn keep_glide(
        &mut self,
        reader: &mut Reader<'_>,
        pose: Isometry3<f32>,
        was_led: bool,
        now: Moment,
    ) {
        let Some(glide) = self
            .last_move
            .take()
            .filter(|it| it.glides && it.tick + 1 >= now.tick)
        else {
            return;
        };
        let [velocity, spin] = velocities([&glide.from, &pose], self.def.mass.center, now.seconds);
        let mut is_unsent = |field| was_led || self.news(reader, self.node, field).is_none();
        let takes = [RigidBody::linearVelocity, RigidBody::angularVelocity].map(&mut is_unsent);
        if takes[0] {
            self.def.state.linear_velocity = velocity;
        }
        if takes[1] {
            self.def.state.angular_velocity = spin;
        }
    }

    /// Writes the velocities that keyframes give it in the coming step.
    pub fn report_glide(&self, reader: &mut Reader<'_>, outputs: &mut Outputs, now: Moment) {
        let Some(placement) = self
            .placement
            .filter(|_| self.keying == Keying::Led && now.is_smooth.is_some())
        else {
            return;
        };
        let glide = self.last_move.filter(|it| it.glides && it.tick == now.tick);
        let [velocity, spin] = glide.map_or_else(Default::default, |it| {
            velocities(
                [&it.from, &self.def.state.pose],
                self.measure.plain.center,
                now.seconds,
            )
        });
        outputs.update(
            reader,
            self.node,
            RigidBody::linearVelocity,
            placement.vector_to_local(velocity),
        );
        outputs.update(
            reader,
            self.node,
            RigidBody::angularVelocity,
            placement.spin_to_local(spin),
        );
    }
}
