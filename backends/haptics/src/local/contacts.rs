//! The contacts of the bodies that the loop moves, and their rows.

use fieldroute_devices::TICK;

use super::collide::{Collider, Patch};
use super::rows::{Bounds, Side, System};
use crate::math::{Vector, angular, tangents};
use crate::scene::{Dynamics, Id, Scene};

const MOST_CONTACTS: usize = 400;
/// Solids may overlap this much, m, so that a contact at rest stays one.
const SLOP: f64 = 1e-6;
/// The share of a deeper overlap that is undone in a tick.
const CORRECTION: f64 = 0.1;
/// Overlaps are undone no faster than this, m/s.
const FASTEST_CORRECTION: f64 = 0.05;
/// A contact that slides slower than this has static friction, m/s.
const SLIP_SPEED: f64 = 0.002;
/// A contact starts from the impulse of the last tick's nearest, within this distance, m.
const SAME_PLACE: f64 = 0.005;

#[derive(Clone, Copy)]
pub(crate) struct Contact {
    /// Places in the scene. The first pushes the second along the normal.
    pub objects: [usize; 2],
    ids: [Id; 2],
    solids: [usize; 2],
    pub point: Vector,
    pub normal: Vector,
    pub gap: f64,
    /// On the second, once the tick is solved, N·s.
    pub impulse: Vector,
    /// Its first row, and whether it has two more for friction.
    rows: Option<(usize, bool)>,
    slip: f64,
}

pub(super) struct Contacts {
    pub now: Vec<Contact>,
    before: Vec<Contact>,
}

impl Default for Contacts {
    fn default() -> Self {
        Self {
            now: Vec::with_capacity(MOST_CONTACTS),
            before: Vec::with_capacity(MOST_CONTACTS),
        }
    }
}

impl Contacts {
    pub fn begin_tick(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
    }

    /// Takes a patch's points for the solid at `solid` in `object`, but none within `spacing` of
    /// one that it has: a fine mesh gives hundreds where a few would do.
    pub fn add(
        &mut self,
        scene: &Scene,
        collider: &Collider,
        patch: &Patch,
        (object, solid): (usize, usize),
        spacing: f64,
    ) {
        let (objects, solids) = ([patch.object, object], [patch.solid, solid]);
        for point in collider.points(patch) {
            let is_twin = |it: &&mut Contact| {
                (it.objects, it.solids) == (objects, solids)
                    && it.normal.dot(&patch.normal) > 0.99
                    && (it.point - point.position).norm_squared() < spacing * spacing
            };
            let contact = Contact {
                objects,
                ids: objects.map(|it| scene.objects[it].id),
                solids,
                point: point.position,
                normal: patch.normal,
                gap: point.gap,
                impulse: Vector::zeros(),
                rows: None,
                slip: 0.0,
            };
            let has_room = self.now.len() < MOST_CONTACTS;
            match self
                .now
                .iter_mut()
                .rev()
                .take_while(|it| it.objects[1] == object)
                .find(is_twin)
            {
                Some(twin) if point.gap < twin.gap - SLOP => *twin = contact,
                None if has_room => self.now.push(contact),
                _ => {}
            }
        }
    }

    /// `side` gives an object's side, and `earlier` the same with its velocity as the tick began.
    pub fn add_rows(
        &mut self,
        scene: &Scene,
        system: &mut System,
        side: impl Fn(usize) -> Side,
        earlier: impl Fn(usize) -> Side,
    ) {
        for contact in &mut self.now {
            let (Some(dynamics), true) = (
                scene.objects[contact.objects[1]].dynamics,
                system.has_room_for(4),
            ) else {
                continue;
            };
            let old = contact.inherit(&mut self.before);
            let points = [contact.point, contact.point + contact.normal * contact.gap];
            let approach = -system.speed(&system.sliding(
                contact.objects.map(&earlier),
                points,
                contact.normal,
            ));
            contact.add_rows(
                scene,
                system,
                (contact.objects.map(&side), points),
                (&dynamics, approach, old),
            );
        }
    }

    pub fn read_impulses(&mut self, system: &System) {
        for contact in &mut self.now {
            let Some((first, has_friction)) = contact.rows else {
                continue;
            };
            contact.impulse = contact.normal * system.rows[first].impulse;
            if has_friction {
                let rows = [1, 2].map(|it| &system.rows[first + it]);
                let [along, across] = tangents(&contact.normal);
                contact.impulse += along * rows[0].impulse + across * rows[1].impulse;
                contact.slip = system.speed(rows[0]).hypot(system.speed(rows[1]));
            }
        }
    }
}

impl Contact {
    /// The object on its other side, if `object` is on one.
    pub fn other_than(&self, object: usize) -> Option<usize> {
        let side = self.objects.iter().position(|it| *it == object)?;
        Some(self.objects[1 - side])
    }

    /// Takes over the nearest of the last tick's contacts between the same solids, and gives its
    /// impulse and how fast it slid.
    fn inherit(&self, before: &mut Vec<Self>) -> Option<(Vector, f64)> {
        let reversed = ([self.ids[1], self.ids[0]], [self.solids[1], self.solids[0]]);
        let sign = |it: &Self| match (it.ids, it.solids) {
            same if same == (self.ids, self.solids) => Some(1.0),
            other => (other == reversed).then_some(-1.0),
        };
        let (place, sign, _) = (before.iter().enumerate())
            .filter_map(|(place, it)| Some((place, sign(it)?, it)))
            .filter(|(_, sign, it)| sign * it.normal.dot(&self.normal) > 0.9)
            .map(|(place, sign, it)| (place, sign, (it.point - self.point).norm_squared()))
            .filter(|it| it.2 < SAME_PLACE * SAME_PLACE)
            .min_by(|a, b| a.2.total_cmp(&b.2))?;
        let old = before.swap_remove(place);
        Some((old.impulse * sign, old.slip))
    }

    fn add_rows(
        &mut self,
        scene: &Scene,
        system: &mut System,
        (sides, points): ([Side; 2], [Vector; 2]),
        (dynamics, approach, old): (&Dynamics, f64, Option<(Vector, f64)>),
    ) {
        let [first, second] =
            [0, 1].map(|it| &scene.objects[self.objects[it]].solids[self.solids[it]]);
        let (impulse, slip) = old.unwrap_or((Vector::zeros(), f64::INFINITY));
        let mut row = system.sliding(sides, points, self.normal);
        row.target = match self.gap > 0.0 {
            true => -self.gap / TICK,
            false => ((-self.gap - SLOP).max(0.0) * CORRECTION / TICK).min(FASTEST_CORRECTION),
        };
        let bounce = f64::from(
            dynamics
                .mixing
                .restitution(first.restitution, second.restitution),
        );
        if bounce > 0.0 && approach > dynamics.min_bounce_speed && self.gap < approach * TICK {
            row.target = bounce * approach;
        }
        row.bounds = Bounds::PUSH;
        row.impulse = impulse.dot(&self.normal).max(0.0);
        let load = system.add(row);

        let kind = usize::from(slip > SLIP_SPEED);
        let factor = f64::from(
            dynamics
                .mixing
                .friction(first.friction[kind], second.friction[kind]),
        );
        self.rows = Some((load, factor > 0.0));
        if factor > 0.0 {
            for (tangent, twin) in tangents(&self.normal).into_iter().zip([load + 2, load + 1]) {
                let mut row = system.sliding(sides, points, tangent);
                row.bounds = Bounds::Friction {
                    load,
                    factor,
                    twin: Some(twin),
                };
                row.impulse = impulse.dot(&tangent);
                system.add(row);
            }
        }
        let factor = f64::from(first.rolling_friction.max(second.rolling_friction));
        let [turn1, turn2] = sides.map(|side| match side {
            Side::Mover(mover) => angular(&system.movers[mover].velocity),
            Side::Given(_, velocity) => angular(&velocity),
        });
        if let Some(axis) = (turn2 - turn1).try_normalize(1e-9).filter(|_| factor > 0.0) {
            let mut row = system.turning(sides, axis);
            row.bounds = Bounds::Friction {
                load,
                factor,
                twin: None,
            };
            system.add(row);
        }
    }
}
