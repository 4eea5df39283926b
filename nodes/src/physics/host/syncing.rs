//! Carries changed fields to the engines.

use std::collections::BTreeSet;

use fieldroute_core::Severity;
use fieldroute_physics::PhysicsError;

use super::{Member, Physics, remove};
use crate::library::RigidBody;
use crate::meshes::Meshes;
use crate::outputs::Outputs;
use crate::physics::body::{Body, Changes, Moment};
use crate::physics::forces::Force;
use crate::physics::survey::{InstrumentKind, home_among};
use crate::reader::Reader;
use crate::toolkit::Toolkit;
use crate::tree::Tree;

/// From so many bodies at once, the fixed ones go to the engine last. To add a pair, Rapier looks
/// through all that its older body has, so a crowd's first step on an older floor is quadratic.
/// Fewer keep the scene's order, which decides the ties in their contacts.
const CROWD: usize = 4096;

impl Physics {
    /// Carries whatever has changed to the engines.
    pub fn sync(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        meshes: &mut Meshes,
        toolkit: &Toolkit,
        now: Moment,
    ) {
        for (node, fault) in self.faults.drain(..) {
            reader.warn(node, fault);
        }
        if let Some(node) = self.runaway.take() {
            let (time, path) = (reader.graph.time(), reader.graph.path(node));
            let message = format!(
                "the physics has stopped, as the motion of `{path}` blew up at {} s: \
                lessen the forces on it, or raise the physics `frequency`",
                time as f32
            );
            let mut error = reader.graph.warning(node, None, message);
            error.severity = Severity::Error;
            reader.problems.report(error);
        }
        if self.find_stale(reader, tree) {
            self.senses.stir();
            if home_among(reader, &self.collections) != self.home {
                self.survey(reader, tree);
            }
        }
        if self.senses.is_stirred() {
            let regions = self
                .instruments
                .iter()
                .filter(|it| it.kind == InstrumentKind::Force);
            self.forces = regions
                .filter_map(|it| Force::read(reader, tree, it))
                .collect();
        }
        let mut read = Vec::new();
        while let Some(&member @ (Member::World(_) | Member::Body(_))) = self.stale.first() {
            self.stale.remove(&member);
            match member {
                Member::World(world) => self.read_world(reader, tree, toolkit, world),
                Member::Body(place) => {
                    read.push((place, self.read_body(reader, tree, meshes, place, now)))
                }
                _ => {}
            }
        }
        self.make_backends(&mut read);
        if read.len() >= CROWD {
            let is_new_ground = |it: &Body| it.id.is_none() && !it.is_dynamic();
            read.sort_by_key(|&(place, _)| is_new_ground(&self.bodies[place]));
        }
        let mut outputs = Outputs::default();
        for (place, changes) in read {
            if let Err(error) = self.tell_body(place, &changes) {
                remove(&mut self.bodies[place], &mut self.worlds);
                let body = &self.bodies[place];
                reader.warn(body.node, self.explain(body.world, &error));
            }
            self.check_features(reader, &self.bodies[place]);
            self.bodies[place].report_mass(reader, &mut outputs);
            self.bodies[place].report_glide(reader, &mut outputs, now);
            if self.note_sleep(place) {
                let body = &self.bodies[place];
                outputs.send(body.node, RigidBody::isAsleep, body.is_asleep);
            }
            self.bodies[place].correct_poses(reader);
            self.stale.extend(
                self.bodies[place]
                    .joints
                    .iter()
                    .map(|&it| Member::Joint(it)),
            );
        }
        while let Some(member) = self.stale.pop_first() {
            if let Member::Joint(place) = member {
                self.sync_joint(reader, tree, place);
            }
        }
        outputs.deliver(reader, self.feed);
    }

    fn read_world(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        toolkit: &Toolkit,
        world: usize,
    ) {
        if self.worlds[world].read(reader, tree) {
            let members = (self.bodies.iter().enumerate()).filter(|(_, it)| it.world == world);
            self.stale
                .extend(members.map(|(place, _)| Member::Body(place)));
        }
        self.choose_engine(reader, toolkit, world);
    }

    /// Says whether anything that may concern physics has changed.
    fn find_stale(&mut self, reader: &mut Reader<'_>, tree: &Tree) -> bool {
        // A node is in the feed once at most, so it can wait there.
        if self.bodies.is_empty() && self.instruments.is_empty() {
            return false;
        }
        self.changed.clear();
        if let Some(feed) = self.feed {
            reader.graph.take_changes(feed, &mut self.changed);
        }
        for &node in &self.changed {
            self.stale
                .extend(self.body_of.get(&node).map(|&it| Member::Body(it)));
            self.stale
                .extend(self.joint_of.get(&node).map(|&it| Member::Joint(it)));
            for &place in self.bodies_made_of.get(&node).into_iter().flatten() {
                self.bodies[place].is_shape_stale = true;
                self.stale.insert(Member::Body(place));
            }
            let worlds = self.worlds.iter().enumerate();
            let concerned = worlds
                .filter(|(_, it)| it.collection == Some(node) || it.dependencies.contains(&node));
            self.stale
                .extend(concerned.map(|(place, _)| Member::World(place)));
            for entry in tree.uses(node) {
                if tree.entries[entry].has_frame() {
                    let beneath = &self.by_entry[self.beneath(tree, entry)];
                    self.stale.extend(beneath.iter().map(|(_, member)| *member));
                }
            }
        }
        !self.changed.is_empty()
    }

    fn read_body(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        meshes: &mut Meshes,
        place: usize,
        now: Moment,
    ) -> Changes {
        let body = &mut self.bodies[place];
        let above = tree.matrix_above(reader.graph, body.entry);
        let changes = body.read(reader, meshes, &above, &self.worlds[body.world].rules, now);
        for (kind, &sent) in changes.impulses.iter().enumerate() {
            let Some((stamp, impulse)) = sent else {
                continue;
            };
            let (newest, sum) = &mut self.impulses.entry(body.node).or_default()[kind];
            // At time 0 a body is read afresh for each input.
            if std::mem::replace(newest, stamp) != stamp {
                *sum += impulse;
            }
        }
        set_membership(
            &mut self.pushing,
            Member::Body(place),
            self.bodies[place].is_pushed(),
        );
        self.watch(place);
        changes
    }

    /// Makes the engines of the worlds that `read` bodies need. A world's scale is fixed when it is
    /// made, so one that gets a much smaller part than it has had is made again.
    fn make_backends(&mut self, read: &mut Vec<(usize, Changes)>) {
        /// Engines cope with a part this much thinner than the one that their world was scaled for.
        const THINNER: f32 = 0.25;
        let mut outgrown = BTreeSet::new();
        for body in read
            .iter()
            .map(|(place, _)| &self.bodies[*place])
            .filter(|it| it.is_wanted)
        {
            let world = &self.worlds[body.world];
            let is_thinner = |it: f32| {
                world
                    .smallest_part
                    .is_none_or(|smallest| it < smallest * THINNER)
            };
            if world.backend.is_none() || body.grain().is_some_and(is_thinner) {
                outgrown.insert(body.world);
            }
        }
        for &place in &outgrown {
            self.drop_backend(place);
            let world = &mut self.worlds[place];
            let members = self.bodies.iter().filter(|it| it.world == place);
            world.smallest_part = members.filter_map(Body::grain).reduce(f32::min);
            world.backend = (world.engine.as_ref().or(self.engine.as_ref()))
                .map(|engine| engine.create(world.smallest_part));
            world
                .backend
                .iter_mut()
                .for_each(|backend| backend.configure(&world.settings));
        }
        if !outgrown.is_empty() {
            read.retain(|(place, _)| !outgrown.contains(&self.bodies[*place].world));
            while let Some(&Member::Body(place)) = self.stale.first() {
                self.stale.pop_first();
                read.push((place, Changes::default()));
            }
        }
    }

    fn tell_body(&mut self, place: usize, changes: &Changes) -> Result<(), PhysicsError> {
        let body = &mut self.bodies[place];
        let Some(backend) = self.worlds[body.world]
            .backend
            .as_deref_mut()
            .filter(|_| body.is_wanted)
        else {
            remove(body, &mut self.worlds);
            return Ok(());
        };
        match body.id {
            Some(id) => body.tell(backend, id, changes),
            None => {
                body.id = Some(backend.add_body(&body.def)?);
                self.enter(place);
                Ok(())
            }
        }
    }

    fn sync_joint(&mut self, reader: &mut Reader<'_>, tree: &Tree, place: usize) {
        let joint = &mut self.joints[place];
        let above = tree.matrix_above(reader.graph, joint.entry);
        let wanted = joint.read(reader, &above, &self.bodies, self.last_step);
        let backend = joint
            .world
            .and_then(|it| self.worlds[it].backend.as_deref_mut());
        let told = backend.map_or(Ok(()), |backend| joint.tell(backend, wanted));
        set_membership(&mut self.pushing, Member::Joint(place), joint.is_pushed());
        if let Some((feature, world)) =
            (self.announce_joint(reader, place)).zip(self.joints[place].world)
        {
            let lack = self.lack_of(world, feature);
            reader.warn(
                self.joints[place].node,
                format!("it may not break, as {lack}"),
            );
        }
        let joint = &self.joints[place];
        if let (Err(error), Some(world)) = (told, joint.world) {
            reader.warn(joint.node, self.explain(world, &error));
        }
    }
}

fn set_membership(set: &mut BTreeSet<Member>, member: Member, belongs: bool) {
    if belongs {
        set.insert(member);
    } else {
        set.remove(&member);
    }
}
