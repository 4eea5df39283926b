//! Lends the force loop the bodies near a hand.
//!
//! While the loop moves a body, its engine still steps it, under the impulses that hands have given
//! it. So joints feel their loads, sensors their contacts, and bodies beyond the loop's knowledge
//! their push. The body then takes the loop's state, so that no engine's softness reaches the hand.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use fieldroute_core::NodeId;
use fieldroute_haptics::{
    BodyReport, Dynamics, Joint, MOST_LOCAL, MOST_OBJECTS, Object, Scene, Vector, precise,
};
use nalgebra::Vector3;

use super::{Member, Physics};
use crate::hashing::hashed;
use crate::physics::body::Body;
use crate::physics::forces;

/// How many of the nearest bodies come with all that surrounds them.
const MOST_SURROUNDED: usize = 2 * MOST_LOCAL;
/// What surrounds a body is within this distance of it, m, and its travel in `LOOKAHEAD`.
const MARGIN: f64 = 0.02;
/// s.
const LOOKAHEAD: f64 = 0.1;

/// Where a hand could get to.
pub(crate) struct Reach {
    pub center: Vector,
    pub radius: f64,
    pub tool: Option<NodeId>,
}

/// A body that the loop has moved.
pub(crate) struct Loan {
    pub node: NodeId,
    pub is_tool: bool,
    pub report: BodyReport,
    /// The hands' force on it, and their torque about its centre of mass.
    pub load: [Vector; 2],
}

impl Physics {
    pub fn simulates(&self, node: NodeId) -> bool {
        self.body(node).is_some_and(|it| it.id.is_some())
    }

    fn body(&self, node: NodeId) -> Option<&Body> {
        self.body_of.get(&node).map(|&it| &self.bodies[it])
    }

    pub fn origin_of(&self, node: NodeId) -> Option<Vector> {
        self.body(node).map(Body::origin)
    }

    /// The nearest body that collides as `geometry`, if `position` is within its reach.
    pub fn body_made_of(&self, geometry: NodeId, position: Vector) -> Option<NodeId> {
        let bodies = self
            .bodies_made_of
            .get(&geometry)?
            .iter()
            .map(|&it| &self.bodies[it]);
        let apart = |body: &Body| (body.origin() - position).norm();
        let nearest = bodies.min_by(|a, b| apart(a).total_cmp(&apart(b)))?;
        (apart(nearest) <= nearest.reach()).then_some(nearest.node)
    }

    /// Takes a tool out of the world.
    pub fn put_down(&mut self, tool: NodeId) {
        if let Some(&place) = self
            .body_of
            .get(&tool)
            .filter(|&&it| self.bodies[it].lending.is_held)
        {
            self.bodies[place].lending.is_held = false;
            self.stale.insert(Member::Body(place));
        }
    }

    /// For the coming step. What the graph has moved since the loop last heard is the graph's.
    pub fn lend(&mut self, loans: impl Iterator<Item = Loan>) {
        self.loans.clear();
        for loan in loans {
            let Some(&place) = self.body_of.get(&loan.node) else {
                continue;
            };
            let body = &mut self.bodies[place];
            if loan.is_tool && !std::mem::replace(&mut body.lending.is_held, true) {
                self.stale.insert(Member::Body(place));
            }
            let is_current = body.id.is_some() && body.lending.placings == loan.report.placings;
            if body.is_dynamic()
                && (loan.is_tool || is_current)
                && self.worlds[body.world].is_running
            {
                self.loans.push((place, loan));
            }
        }
    }

    pub(super) fn push_loans(&mut self) {
        for (place, loan) in &self.loans {
            let body = &self.bodies[*place];
            let [force, torque] = loan.load.map(|it| it.cast());
            if let Some((id, backend)) = body.id.zip(self.worlds[body.world].backend.as_mut())
                && let Err(error) = backend.push(id, force, torque)
            {
                self.faults.push((
                    body.node,
                    format!("the hand's force on it is ignored: {error}"),
                ));
            }
        }
    }

    /// After the step that ends in `tick`.
    pub(super) fn take_back_loans(&mut self, tick: u64) {
        for (place, Loan { report, .. }) in self.loans.drain(..) {
            let body = &mut self.bodies[place];
            let mut state = body.def.state;
            state.pose = report.pose.cast();
            [state.linear_velocity, state.angular_velocity] = report.velocity.map(|it| it.cast());
            let backend = self.worlds[body.world].backend.as_mut();
            if let Some(Err(error)) = body
                .id
                .zip(backend)
                .map(|(id, it)| it.set_state(id, &state))
            {
                self.faults
                    .push((body.node, format!("the hand cannot move it: {error}")));
                continue;
            }
            if body.before.0 != tick {
                body.before = (tick, body.def.state);
                self.moved.push(place);
            }
            body.def.state = state;
        }
    }

    /// Adds the bodies that hands could touch, what surrounds those, and their joints. Gives the
    /// node of each. `local` are those that the loop is moving, and `extent` says how far a body's
    /// skins reach from its origin, if it has any.
    pub fn describe(
        &self,
        scene: &mut Scene,
        reaches: &[Reach],
        local: &[NodeId],
        extent: impl Fn(NodeId) -> Option<f64>,
    ) -> Vec<NodeId> {
        let chosen = self.choose(reaches, local, &extent);
        let has_solids = chosen.keys().any(|&it| self.bodies[it].is_dynamic());
        let places: Vec<usize> = chosen.keys().copied().collect();
        let mut joints = BTreeSet::new();
        for (&place, &is_surrounded) in &chosen {
            let body = &self.bodies[place];
            let radius = body.reach().max(extent(body.node).unwrap_or(0.0));
            let mut object = Object::new(body.loop_id(), precise(&body.def.state.pose), radius);
            object.world = Some(body.world);
            if has_solids {
                object.solids = body.loop_solids();
            }
            object.dynamics = self
                .is_moving(body)
                .then(|| self.dynamics(place, is_surrounded));
            scene.objects.push(object);
            joints.extend(body.joints.iter().filter(|_| is_surrounded));
        }
        for joint in joints.into_iter().map(|it: usize| &self.joints[it]) {
            let objects = joint
                .bodies
                .map(|side| side.map(|it| places.binary_search(&it)).transpose());
            if let (Some(def), Some(_), [Ok(first), Ok(second)]) = (&joint.told, joint.id, objects)
            {
                scene.joints.push(Joint {
                    id: hashed(joint.node),
                    objects: [first, second],
                    def: def.clone(),
                });
            }
        }
        places.into_iter().map(|it| self.bodies[it].node).collect()
    }

    fn is_moving(&self, body: &Body) -> bool {
        body.is_dynamic() && self.worlds[body.world].is_running && !self.has_stopped
    }

    /// Places among the bodies, each with whether all that surrounds it is among them too.
    fn choose(
        &self,
        reaches: &[Reach],
        local: &[NodeId],
        extent: &impl Fn(NodeId) -> Option<f64>,
    ) -> BTreeMap<usize, bool> {
        let travel = |body: &Body| f64::from(body.def.state.linear_velocity.norm()) * LOOKAHEAD;
        let present = || {
            self.bodies
                .iter()
                .enumerate()
                .filter(|(_, it)| it.id.is_some())
        };
        let mut near = Vec::new();
        for reach in reaches {
            let tool_reach = reach.tool.and_then(|it| self.body(it)).map(Body::reach);
            for (place, body) in present() {
                // A proxy feels only skins.
                let radius = match tool_reach {
                    Some(own) => Some(own + body.reach()),
                    None => extent(body.node),
                };
                let apart =
                    radius.map(|it| (body.origin() - reach.center).norm() - it - travel(body));
                near.extend(apart.filter(|it| *it <= reach.radius).map(|it| (it, place)));
            }
        }
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.truncate(MOST_OBJECTS / 2);

        let tools = reaches.iter().filter_map(|it| self.body_of.get(&it.tool?));
        let local = local
            .iter()
            .filter_map(|it| self.body_of.get(it))
            .filter(|&&it| self.bodies[it].id.is_some());
        let seeds = tools
            .chain(local)
            .copied()
            .chain(near.into_iter().map(|it| it.1));
        let mut waiting: VecDeque<usize> = seeds.collect();
        let mut chosen: BTreeMap<usize, bool> = waiting.iter().map(|&it| (it, false)).collect();
        let mut surrounded = 0;
        while let Some(place) = waiting.pop_front().filter(|_| surrounded < MOST_SURROUNDED) {
            let body = &self.bodies[place];
            if !self.is_moving(body) || chosen[&place] {
                continue;
            }
            let around = body.reach() + MARGIN + travel(body);
            let is_around = |it: &Body| {
                (it.origin() - body.origin()).norm() <= around + it.reach() + travel(it)
            };
            let joined = body
                .joints
                .iter()
                .filter(|&&it| self.joints[it].id.is_some())
                .flat_map(|&it| self.joints[it].bodies)
                .flatten();
            let joined: Vec<usize> = joined.collect();
            let neighbours: Vec<usize> = present()
                .filter(|(_, it)| it.world == body.world && is_around(it))
                .map(|it| it.0)
                .collect();
            if chosen.len() + joined.len() + neighbours.len() > MOST_OBJECTS
                && body.id.is_some()
                && !body.lending.is_held
            {
                continue;
            }
            // A mechanism comes before what merely lies about.
            joined.iter().for_each(|&it| waiting.push_front(it));
            waiting.extend(&neighbours);
            for other in joined.into_iter().chain(neighbours) {
                chosen.entry(other).or_insert(false);
            }
            chosen.insert(place, true);
            surrounded += 1;
        }
        chosen
    }

    fn dynamics(&self, place: usize, is_surrounded: bool) -> Dynamics {
        let body = &self.bodies[place];
        let (def, world) = (&body.def, &self.worlds[body.world]);
        let (gravity, seconds) = (world.settings.gravity, self.last_step.seconds.max(1e-3));
        let mut load = body.load;
        load[0] += forces::total(&self.forces, body, gravity, seconds, 1);
        load[0] += body
            .spring
            .map_or(Vector3::zeros(), |it| it.load(def, gravity, seconds)[0]);
        for joint in body
            .joints
            .iter()
            .map(|&it| &self.joints[it])
            .filter(|it| it.is_pushed())
        {
            for (_, [force, torque]) in joint
                .loads(&self.bodies, self.last_step)
                .filter(|it| it.0 == place)
            {
                load = [load[0] + force, load[1] + torque];
            }
        }
        Dynamics {
            mass: def.mass.mass.into(),
            center: def.mass.center.coords.cast(),
            inertia: (!def.settings.infinite_inertia).then(|| def.mass.inertia.cast()),
            velocity: [def.state.linear_velocity, def.state.angular_velocity].map(|it| it.cast()),
            gravity: gravity.cast() * f64::from(def.settings.gravity),
            load: load.map(|it| it.cast()),
            struck: body.lending.struck,
            damping: [def.settings.linear_damping, def.settings.angular_damping].map(f64::from),
            placings: body.lending.placings,
            mixing: world.settings.mixing,
            min_bounce_speed: world.settings.min_bounce_speed.into(),
            is_surrounded,
        }
    }
}
