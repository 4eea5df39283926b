//! Finds the joints of an assembly in the shapes of its parts.
//!
//! Round faces that fit each other are gathered by axis. Pins, nuts and washers become one with a part
//! that they hold, and so do parts that two axes lock together. What is left on each axis turns or
//! slides, as the room along it tells.

mod fits;
mod inserts;
mod part;
mod pivots;
mod rails;
mod suggestion;
mod travel;

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use self::part::Part;
use self::pivots::{Bearing, Pivot};
pub use self::suggestion::{JointKind, Suggestion};
use self::travel::Travel;
use super::features::Features;
use super::proximity::Solid;

/// The joints among `parts`, which stand in one frame. Those in each of `united` are one body already.
pub fn find_joints(parts: &[(&str, &Solid, &Features)], united: &[Vec<usize>]) -> Vec<Suggestion> {
    let parts: Vec<Part<'_>> = parts
        .par_iter()
        .map(|it| Part::new(it.0, it.1, it.2))
        .collect();
    let near = part::neighbours(&parts);
    let mut fits: Vec<_> = near
        .par_iter()
        .flat_map_iter(|&pair| fits::between(&parts, pair))
        .collect();
    let mut inserts: Vec<_> = fits
        .par_iter()
        .flat_map_iter(|it| inserts::keys(&parts, it))
        .collect();
    for (fit, rollers) in near
        .iter()
        .filter_map(|&pair| inserts::rollers(&parts, pair))
    {
        fits.push(fit);
        inserts.extend(rollers);
    }
    let pivots = Pivot::gather(&parts, &fits);
    let mut assembly = Assembly {
        bodies: UnionFind::new(parts.len()),
        parts: &parts,
        found: Vec::new(),
    };
    for group in united {
        for pair in group.windows(2) {
            assembly.bodies.union(pair[0], pair[1]);
        }
    }
    inserts.into_iter().for_each(|it| assembly.unite(it));
    let mut bearings = Vec::new();
    for pivot in &pivots {
        let (fastenings, more) = pivot.resolve(&parts, &pivots, |a, b| assembly.bodies.equiv(a, b));
        fastenings.into_iter().for_each(|it| assembly.unite(it));
        bearings.extend(more);
    }
    while let Some(locked) = assembly
        .by_bodies(&bearings)
        .values()
        .find_map(|it| assembly.locked(it))
    {
        assembly.unite(locked);
    }
    for shared in assembly.by_bodies(&bearings).values() {
        let joint = assembly.turning_or_sliding(shared);
        assembly.found.push(joint);
    }
    let sockets: Vec<_> = near
        .iter()
        .flat_map(|&pair| fits::balls(&parts, pair))
        .collect();
    sockets.into_iter().for_each(|it| assembly.add_if_apart(it));
    let loose: Vec<_> = near
        .into_iter()
        .filter(|&pair| assembly.are_apart(pair))
        .collect();
    let mut rails: Vec<_> = loose
        .par_iter()
        .filter_map(|&pair| rails::between(&parts, pair))
        .collect();
    // The outer tube of a telescope is near the innermost too, but the closer fits link them already.
    rails.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut linked = assembly.bodies.clone();
    for (_, slider) in rails
        .into_iter()
        .filter(|it| linked.union(it.1.parts[0], it.1.parts[1]))
    {
        assembly.add_if_apart(slider);
    }
    assembly.found
}

struct Assembly<'a> {
    parts: &'a [Part<'a>],
    bodies: UnionFind<usize>,
    found: Vec<Suggestion>,
}

impl Assembly<'_> {
    fn unite(&mut self, fastening: Suggestion) {
        if self.bodies.union(fastening.parts[0], fastening.parts[1]) {
            self.found.push(fastening);
        }
    }

    fn bodies_of(&self, parts: [usize; 2]) -> [usize; 2] {
        let [a, b] = parts.map(|it| self.bodies.find(it));
        [a.min(b), a.max(b)]
    }

    /// Whether two parts are of different bodies that no joint links yet.
    fn are_apart(&self, parts: [usize; 2]) -> bool {
        let bodies = self.bodies_of(parts);
        bodies[0] != bodies[1]
            && self
                .found
                .iter()
                .all(|it| self.bodies_of(it.parts) != bodies)
    }

    fn add_if_apart(&mut self, joint: Suggestion) {
        if self.are_apart(joint.parts) {
            self.found.push(joint);
        }
    }

    fn by_bodies<'b>(&self, bearings: &'b [Bearing]) -> BTreeMap<[usize; 2], Vec<&'b Bearing>> {
        let mut shared: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for bearing in bearings
            .iter()
            .filter(|it| !self.bodies.equiv(it.parts[0], it.parts[1]))
        {
            shared
                .entry(self.bodies_of(bearing.parts))
                .or_default()
                .push(bearing);
        }
        shared
    }

    fn travel(&self, bearing: &Bearing) -> Travel {
        let [first, second] = bearing.parts.map(|part| {
            let members = (0..self.parts.len()).filter(|&it| self.bodies.equiv(it, part));
            members.map(|it| &self.parts[it]).collect::<Vec<_>>()
        });
        Travel::of(
            &first,
            &second,
            &bearing.line.axis,
            bearing.line.radius / 2.0,
        )
    }

    /// Two bodies that share two axes cannot turn, and are one unless they slide along both.
    fn locked(&self, shared: &[&Bearing]) -> Option<Suggestion> {
        let first = shared[0];
        shared
            .iter()
            .find(|it| !fits::is_in_line(&first.line, &it.line))?;
        let are_parallel = shared
            .iter()
            .all(|it| fits::is_parallel(&first.line.axis, &it.line.axis));
        let slides = are_parallel && self.travel(first).is_roomy(first.line.radius);
        let [a, b] = first.parts.map(|it| self.parts[it].name);
        let reason = format!("{a} and {b} are pinned together on two separate axes");
        (!slides).then(|| first.suggest(JointKind::OneBody, 0.9, reason))
    }

    fn turning_or_sliding(&self, shared: &[&Bearing]) -> Suggestion {
        let mut bearing = shared[0].clone();
        let is_twin = shared
            .iter()
            .any(|it| !fits::is_in_line(&bearing.line, &it.line));
        if !is_twin {
            shared[1..]
                .iter()
                .for_each(|it| bearing.line = fits::spanning(&bearing.line, &it.line));
        }
        let (travel, radius) = (self.travel(&bearing), bearing.line.radius);
        let depth = bearing.depth;
        // What is shut in at both ends, and has room, is a piston however short.
        let least_depth = if travel.most().is_finite() { 0.9 } else { 1.2 };
        let slides = is_twin
            || bearing.may_slide
                && (travel.is_roomy(radius) && depth >= least_depth
                    || bearing.is_thrust
                        && (travel.least() >= radius / 2.0
                            || depth >= 4.0 && travel.most() >= 4.0 * radius));
        if !slides {
            let hinge =
                bearing.suggest(JointKind::Hinge, bearing.confidence, bearing.reason.clone());
            // For a user who makes a slider of it.
            return Suggestion {
                stops: Some(travel.within(bearing.reach)),
                ..hinge
            };
        }
        let how = match is_twin {
            true => "on two parallel rods".into(),
            false => format!("{depth:.1} diameters deep"),
        };
        let reason = format!("{}, {how}, with room to slide", bearing.reason);
        let certainty = if is_twin || bearing.is_thrust {
            0.95
        } else {
            0.75
        };
        let mut slider = bearing.suggest(JointKind::Slider, bearing.confidence * certainty, reason);
        slider.stops = Some(travel.within(bearing.reach));
        slider.pointing_outwards(self.parts)
    }
}
