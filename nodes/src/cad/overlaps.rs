//! Keeps parts that overlap as modelled from flying apart.

use fieldroute_geometry::solid::Meeting;
use nalgebra::Isometry3;
use rayon::prelude::*;

use super::link::Link;
use super::options::Bond;
use super::planning::Plan;

/// An overlap deeper than this share of the smaller part's width was meant. A shallower one is eased apart.
const DEEP: f64 = 0.01;
/// A joint cannot hold a body that is lighter than this share of the other.
const SLIGHT: f64 = 0.02;

impl Plan<'_> {
    fn are_joined(&self, [a, b]: [usize; 2]) -> bool {
        let joins = |[first, second]: [usize; 2]| {
            self.bodies.equiv(first, a) && self.bodies.equiv(second, b)
        };
        self.bodies.equiv(a, b)
            || self.links.iter().any(|it| {
                it.bond != Bond::None && (joins(it.parts) || joins([it.parts[1], it.parts[0]]))
            })
    }

    /// Each two parts whose colliders overlap, with the depth as a share of the smaller one's width.
    fn overlaps(&self) -> Vec<([usize; 2], Meeting, f64)> {
        let mut bounds: Vec<_> = self
            .solid_parts()
            .map(|it| (it, self.parts[it].bounds()))
            .collect();
        bounds.sort_by(|a, b| a.1[0].x.total_cmp(&b.1[0].x));
        let mut pairs = Vec::new();
        for (place, (a, first)) in bounds.iter().enumerate() {
            for (b, second) in bounds[place + 1..]
                .iter()
                .take_while(|it| it.1[0].x <= first[1].x)
            {
                let pair = [*a.min(b), *a.max(b)];
                if (first[1].inf(&second[1]) - first[0].sup(&second[0])).min() >= 0.0
                    && !self.are_joined(pair)
                {
                    pairs.push(pair);
                }
            }
        }
        pairs.sort_unstable();
        let overlap = |pair: &[usize; 2]| {
            let [first, second] = pair.map(|it| match self.fates[it].collider {
                Some("HULL" | "PRIMITIVE") => self.parts[it].hull(),
                _ => self.parts[it].solid(),
            });
            let [thickness, width] = [0, 1].map(|side| {
                self.parts[pair[0]].extents()[side].min(self.parts[pair[1]].extents()[side])
            });
            // Colliders stand out from their meshes a little.
            let meeting = first.meet(second, &Isometry3::identity(), DEEP * width, &|_| false)?;

            // A sheet has no inside to be deep in, and is held wherever it is cut.
            let is_pierced =
                meeting.gap <= 0.0 && thickness < DEEP * width && meeting.gap < -0.4 * thickness;
            Some((
                *pair,
                meeting,
                if is_pierced {
                    1.0
                } else {
                    -meeting.gap / width
                },
            ))
        };
        pairs.par_iter().filter_map(overlap).collect()
    }

    /// Joins those that are deep in each other. If they are in one mechanism already, they pass through each other.
    pub fn settle_overlaps(&mut self, finds_joints: bool) {
        let mut overlaps = self.overlaps();
        self.has_shallow_overlaps = overlaps.iter().any(|it| it.2 <= DEEP);
        overlaps.retain(|it| it.2 > DEEP);
        // The heavy are joined first, so that no light part has to hold two heavy ones together.
        let lighter = |pair: [usize; 2]| self.hefts[pair[0]].min(self.hefts[pair[1]]);
        overlaps.sort_by(|a, b| lighter(b.0).total_cmp(&lighter(a.0)));
        let mut mechanisms = self.mechanisms();
        let fixed: Vec<usize> = self
            .solid_parts()
            .filter(|&it| self.fates[it].is_fixed)
            .collect();
        fixed
            .windows(2)
            .for_each(|it| _ = mechanisms.union(it[0], it[1]));
        for ([a, b], meeting, _) in overlaps {
            if self.are_joined([a, b]) || self.is_fixed(a) && self.is_fixed(b) {
                continue;
            }
            let [heavy, light] = if self.heft(a) >= self.heft(b) {
                [a, b]
            } else {
                [b, a]
            };
            let share = self.heft(light) / self.heft(heavy);
            // The second lug of a fork has only its pin to hang by.
            let is_lug = finds_joints
                && share < 0.2
                && self.joints_of(light).count() == 1
                && self.shares_pin([heavy, light]);
            let (bond, outcome) = match mechanisms.equiv(a, b) {
                _ if self
                    .members_of(light)
                    .any(|it| self.parts[it].carrier.is_some()) =>
                {
                    (Bond::Pass, "and the lighter is animated")
                }
                true if !is_lug => (Bond::Pass, "and are held by other joints"),
                _ if finds_joints || share < SLIGHT => (Bond::Merge, "as if they were one piece"),
                _ => (Bond::Weld, "and would fly apart"),
            };
            let [first, second] = [heavy, light].map(|it| &self.parts[it].name);
            let reason = format!(
                "{first} and {second} overlap by {:.3} mm, {outcome}",
                -1e3 * meeting.gap
            );
            self.suggest(Link::at_overlap(
                bond,
                [heavy, light],
                meeting.point,
                reason,
            ));
            if self
                .links
                .last()
                .is_some_and(|it| !matches!(it.bond, Bond::None | Bond::Pass))
            {
                mechanisms.union(a, b);
            }
        }
    }

    /// Whether the bodies of two parts each have a hinge on one axis.
    fn shares_pin(&self, parts: [usize; 2]) -> bool {
        let hinges = |part: usize| self.joints_of(part).filter(|it| it.bond == Bond::Hinge);
        hinges(parts[0]).any(|a| {
            hinges(parts[1]).any(|b| a.is_in_line_with(b, self.parts[parts[1]].extents()[2]))
        })
    }
}
