//! A body's pose and velocities, which both its engine and the graph may write.

use fieldroute_core::{Field, FieldValue, NodeId, Rotation, Sources, Stamp};
use nalgebra::Vector3;
use smallvec::SmallVec;

use super::Body;
use super::keying::Keying;
use crate::facets::Pose;
use crate::library::RigidBody;
use crate::placement::Placement;
use crate::reader::Reader;

/// The stamps of a body's own writes since it was last read, so that they are not echoed back to
/// its engine.
#[derive(Default)]
pub(super) struct OwnWrites(SmallVec<[(NodeId, usize, Stamp); 4]>);

impl OwnWrites {
    #[inline]
    fn set<T: FieldValue>(
        &mut self,
        sources: &mut Sources<'_>,
        node: NodeId,
        field: Field<T>,
        value: T,
    ) {
        sources.set(node, field, value);
        let write = (node, field.index(), sources.latest_stamp());
        match self
            .0
            .iter_mut()
            .find(|it| (it.0, it.1) == (write.0, write.1))
        {
            Some(older) => *older = write,
            None => self.0.push(write),
        }
    }

    #[inline]
    fn set_in<T: FieldValue>(
        &mut self,
        pass: Pass,
        sources: &mut Sources<'_>,
        node: NodeId,
        field: Field<T>,
        value: T,
    ) {
        if sources.is_routed(node, field) == (pass == Pass::Routed) {
            self.set(sources, node, field, value);
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// One step of the engines.
#[derive(Clone, Copy, Default)]
pub(in crate::physics) struct Step {
    /// The tick that it ends in.
    pub tick: u64,
    pub seconds: f32,
}

/// Which of a body's fields to write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::physics) enum Pass {
    /// Those that routes end at. They go first, so that what the routes then carry is newer.
    Routed,
    Unrouted,
}

/// Whether the write at `stamp` came along a route.
fn is_routed_news<T>(reader: &mut Reader<'_>, node: NodeId, field: Field<T>, stamp: Stamp) -> bool {
    let feeders: Vec<_> = reader.graph.feeders(node, field.index()).collect();
    feeders
        .into_iter()
        .any(|(node, index)| reader.graph.stamp(node, index) == stamp)
}

impl Body {
    /// When another last wrote a field, if that was since the body was read.
    pub(super) fn news<T>(
        &self,
        reader: &mut Reader<'_>,
        node: NodeId,
        field: Field<T>,
    ) -> Option<Stamp> {
        let stamp = reader.graph.stamp(node, field.index());
        let is_own = self.own_writes.0.contains(&(node, field.index(), stamp));
        (stamp > self.seen && !is_own).then_some(stamp)
    }

    /// The newest value that another has written to one part of its pose, through any node that it
    /// poses.
    fn written<T: FieldValue>(
        &self,
        reader: &mut Reader<'_>,
        part: fn(&Pose) -> Field<T>,
    ) -> Option<T> {
        let (_, node, field) = (self.posed.iter().rev())
            .filter_map(|(node, pose)| {
                let (node, field) = (*node, part(pose));
                let stamp = self.news(reader, node, field)?;
                (self.keying != Keying::LetGo || !is_routed_news(reader, node, field, stamp))
                    .then_some((stamp, node, field))
            })
            .max_by_key(|(stamp, ..)| *stamp)?;
        Some(reader.get(node, field))
    }

    /// Takes what others have written or, if `takes_all`, all that its fields say.
    pub(super) fn read_state(
        &mut self,
        reader: &mut Reader<'_>,
        placement: &Placement,
        takes_all: bool,
    ) {
        if self.is_bare_collidable {
            self.def.state.pose = placement.pose_to_world(Vector3::zeros(), Default::default());
            return;
        }
        let node = self.node;
        let mut position = self.written(reader, |it| it.position);
        let mut orientation = self.written(reader, |it| it.orientation);
        if takes_all {
            position = position.or_else(|| Some(reader.get(node, RigidBody::position)));
            orientation = orientation.or_else(|| Some(reader.get(node, RigidBody::orientation)));
        } else {
            // Routes may bring its own pose back to it.
            let own = self.local_pose();
            position = position.filter(|it| *it != own.0);
            orientation = orientation.filter(|it| *it != own.1);
        }
        let [velocity, spin] =
            [RigidBody::linearVelocity, RigidBody::angularVelocity].map(|field| {
                (takes_all || self.news(reader, node, field).is_some())
                    .then(|| reader.get(node, field))
            });

        let state = &mut self.def.state;
        if let Some(position) = position {
            state.pose.translation = placement.point_to_world(position).into();
        }
        if let Some(turn) = orientation.map(|it| it.quaternion()) {
            state.pose.rotation = placement.pose_to_world(Vector3::zeros(), turn).rotation;
        }
        if let Some(velocity) = velocity {
            state.linear_velocity = placement.vector_to_world(velocity);
        }
        if let Some(spin) = spin {
            state.angular_velocity = placement.spin_to_world(spin);
        }
    }

    /// The coordinates of its fields, unless they are the world's.
    fn frame(&self) -> Option<&Placement> {
        self.placement.as_ref().filter(|it| !it.is_world)
    }

    fn local_pose(&self) -> (Vector3<f32>, Rotation) {
        let (position, turn) = (
            self.def.state.pose.translation.vector,
            self.def.state.pose.rotation,
        );
        match self.frame() {
            Some(it) => (it.point_to_local(position), it.turn_to_local(turn).into()),
            // Adding zero turns -0 into 0.
            None => (position.add_scalar(0.0), turn.into()),
        }
    }

    /// Writes the engine's state to some of its fields.
    pub fn publish(&mut self, sources: &mut Sources<'_>, pass: Pass) {
        let (position, orientation) = self.local_pose();
        let (velocity, spin) = (
            self.def.state.linear_velocity,
            self.def.state.angular_velocity,
        );
        let (velocity, spin) = match self.frame() {
            Some(it) => (it.vector_to_local(velocity), it.spin_to_local(spin)),
            None => (velocity.add_scalar(0.0), spin.add_scalar(0.0)),
        };
        let writes = &mut self.own_writes;
        for &(node, pose) in &self.posed {
            writes.set_in(pass, sources, node, pose.position, position);
            writes.set_in(pass, sources, node, pose.orientation, orientation);
        }
        writes.set_in(
            pass,
            sources,
            self.node,
            RigidBody::linearVelocity,
            velocity,
        );
        writes.set_in(pass, sources, self.node, RigidBody::angularVelocity, spin);
    }

    /// Whether a route ends at any field that it publishes.
    pub fn is_routed(&mut self, sources: &Sources<'_>) -> bool {
        let revision = sources.wiring_revision();
        match self.routing {
            Some((known, is_routed)) if known == revision => is_routed,
            _ => self.routing.insert((revision, self.finds_route(sources))).1,
        }
    }

    fn finds_route(&self, sources: &Sources<'_>) -> bool {
        let is_posed_by_route = |&(node, pose): &(NodeId, Pose)| {
            sources.is_routed(node, pose.position) || sources.is_routed(node, pose.orientation)
        };
        sources.is_routed(self.node, RigidBody::linearVelocity)
            || sources.is_routed(self.node, RigidBody::angularVelocity)
            || self.posed.iter().any(is_posed_by_route)
    }

    /// Rewrites any pose that no longer says where the body is: because its parent has moved, or
    /// because it was moved through another of the nodes that it poses.
    pub fn correct_poses(&mut self, reader: &mut Reader<'_>) {
        let Some(placement) = self.placement else {
            return;
        };
        let actual = self.def.state.pose;
        let slack = 1e-5 * (placement.scale.amax() + actual.translation.vector.amax());
        let (position, orientation) = self.local_pose();
        for &(node, pose) in &self.posed {
            let turn = reader.graph.get(node, pose.orientation).quaternion();
            let shown = placement.pose_to_world(reader.graph.get(node, pose.position), turn);
            let is_near = (shown.translation.vector - actual.translation.vector).amax() <= slack
                && (shown.rotation.inverse() * actual.rotation).imag().amax() <= 1e-5;
            if !is_near {
                reader.graph.cascade(|sources| {
                    self.own_writes.set(sources, node, pose.position, position);
                    self.own_writes
                        .set(sources, node, pose.orientation, orientation);
                });
            }
        }
    }
}
