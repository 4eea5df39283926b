//! Shows what the engines have made of the scene.

use fieldroute_physics::{BodyId, PhysicsBackend};
use nalgebra::{Point3, Vector3};

use super::Physics;
use crate::physics::body::Body;

/// Of each kind.
const MOST: usize = 20_000;

/// What to probe for.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays {
    pub colliders: bool,
    pub contacts: bool,
    pub joints: bool,
    pub centers_of_mass: bool,
    pub sleep: bool,
}

/// In world coordinates. Only the kinds asked for are filled.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Probe {
    /// Wireframes of what the engine collides. Those of dynamic bodies come first.
    pub collider_lines: Vec<[Point3<f32>; 2]>,
    /// Touching points, and unit normals that point into a dynamic body.
    pub contacts: Vec<(Point3<f32>, Vector3<f32>)>,
    /// The anchor of each joint that holds, as now carried, and its unit axis if it has one.
    pub joints: Vec<(Point3<f32>, Option<Vector3<f32>>)>,
    /// Of dynamic bodies.
    pub centers_of_mass: Vec<Point3<f32>>,
    /// The centres of mass of the bodies that sleep.
    pub sleeping: Vec<Point3<f32>>,
    /// Whether some kind had too many to list.
    pub is_cut_short: bool,
}

impl Physics {
    pub fn probe(&self, overlays: Overlays) -> Probe {
        let mut probe = Probe::default();
        let cut = &mut probe.is_cut_short;
        let center = |body: &Body| body.def.state.pose * body.def.mass.center;
        if overlays.colliders {
            let mut lines = Vec::new();
            // A terrain could use up all the lines.
            for (_, id, backend) in self.simulated(true).chain(self.simulated(false)) {
                let Some(room) = MOST.checked_sub(lines.len()) else {
                    break;
                };
                lines.extend(backend.outline(id, room + 1).unwrap_or_default());
            }
            probe.collider_lines = capped(lines, cut);
        }
        if overlays.contacts {
            self.is_probed.set(true);
            let backends = self.worlds.iter().flat_map(|it| &it.backend);
            let contacts = backends.flat_map(|it| it.contacts());
            probe.contacts = capped(contacts.map(|it| (it.point, it.normal)), cut);
        }
        if overlays.joints {
            let joints = self.joints.iter();
            probe.joints = capped(
                joints.filter_map(|it| it.anchor_and_axis(&self.bodies)),
                cut,
            );
        }
        if overlays.centers_of_mass {
            probe.centers_of_mass = capped(self.simulated(true).map(|(it, ..)| center(it)), cut);
        }
        if overlays.sleep {
            let sleeping = (self.simulated(true))
                .filter(|(_, id, backend)| backend.is_asleep(*id) == Ok(true));
            probe.sleeping = capped(sleeping.map(|(it, ..)| center(it)), cut);
        }
        probe
    }

    /// The dynamic bodies that an engine has, or the others.
    fn simulated(
        &self,
        dynamic: bool,
    ) -> impl Iterator<Item = (&Body, BodyId, &dyn PhysicsBackend)> {
        let bodies = self
            .bodies
            .iter()
            .filter(move |it| it.is_dynamic() == dynamic);
        bodies.filter_map(|it| Some((it, it.id?, self.worlds[it.world].backend.as_deref()?)))
    }
}

fn capped<T>(all: impl IntoIterator<Item = T>, is_cut_short: &mut bool) -> Vec<T> {
    let mut all = all.into_iter();
    let kept = all.by_ref().take(MOST).collect();
    *is_cut_short |= all.next().is_some();
    kept
}
