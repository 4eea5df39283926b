//! Makes a model physical, and says what came of it.

use fieldroute_core::{Diagnostic, Document, Name};
use nalgebra::{Point3, Vector3};
use rayon::prelude::*;

use super::assembling::Assembly;
use super::model::{Model, Part};
use super::options::{Bond, Options};
use super::planning::{Fate, Omission, Plan};
use crate::library::SolidPart;
use crate::simulation::Simulation;
use crate::toolkit::Toolkit;

/// Is told how many meshes of how many have been split, and says whether to go on.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) -> bool + Sync);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// Meshes before, and colliders after.
    pub objects: usize,
    pub points: usize,
    pub triangles: usize,
}

#[derive(Clone, Debug)]
pub struct PartRow {
    pub name: String,
    /// Its SolidPart.
    pub node: Name,
    pub body: Option<Name>,
    pub is_fixed: bool,
    pub is_animated: bool,
    /// Why it is left out, if it is.
    pub omission: Option<&'static str>,
    /// As it is drawn.
    pub before: Tally,
    /// Welded and simplified.
    pub after: Tally,
    pub collider: String,
    /// kg.
    pub mass: f32,
    /// Where its mass is from.
    pub basis: String,
}

/// A suggestion, and what became of it.
#[derive(Clone, Debug)]
pub struct Joining {
    pub parts: [String; 2],
    pub suggested: Bond,
    pub bond: Bond,
    /// Its joint, if it has one.
    pub node: Option<Name>,
    pub anchor: Point3<f32>,
    pub axis: Vector3<f32>,
    pub confidence: f32,
    pub reason: String,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub document: Document,
    pub parts: Vec<PartRow>,
    pub joinings: Vec<Joining>,
    /// What was guessed, added and left out.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Outcome {
    /// Before and after, over all the parts.
    pub fn totals(&self) -> [Tally; 2] {
        let sum = |a: Tally, b: Tally| Tally {
            objects: a.objects + b.objects,
            points: a.points + b.points,
            triangles: a.triangles + b.triangles,
        };
        self.parts
            .iter()
            .fold(Default::default(), |[before, after], it| {
                [sum(before, it.before), sum(after, it.after)]
            })
    }
}

/// Loads a scene, with its concave meshes split in parallel. `None` if that was called off.
pub(super) fn load(
    document: &Document,
    toolkit: &Toolkit,
    progress: Progress<'_>,
) -> Option<Simulation> {
    let mut postponing = toolkit.clone();
    postponing.splitter = toolkit.splitter.postponing();
    let simulation = Simulation::new(document.clone(), &postponing);
    if !postponing.splitter.catch_up(progress) {
        return Some(simulation);
    }
    progress(1, 1).then(|| Simulation::new(document.clone(), toolkit))
}

impl Model {
    /// Fails if an option names no part, or if `progress` calls it off.
    pub fn physicalize(
        &self,
        options: &Options,
        toolkit: &Toolkit,
        progress: Progress<'_>,
    ) -> Result<Outcome, String> {
        let mut plan = Plan::new(self, options)?;
        plan.settle_overlaps(options.finds_joints);
        plan.require_verdicts_used(options)?;
        if !plan.has_base() {
            plan.guess_bases();
        }
        plan.attach_the_left_out();
        let assembly = Assembly::new(self, options, &plan);
        let mut simulation =
            load(&assembly.document, toolkit, progress).ok_or("it was called off")?;
        let parts = (0..self.parts.len())
            .map(|it| row(&plan, &assembly, it, &mut simulation))
            .collect();
        let joinings = plan
            .links
            .iter()
            .zip(&assembly.joints)
            .map(|(link, node)| Joining {
                parts: link.parts.map(|it| self.parts[it].name.clone()),
                suggested: link.suggested,
                bond: link.bond,
                node: node.clone(),
                anchor: link.anchor.cast(),
                axis: link.axis.cast(),
                confidence: link.confidence as f32,
                reason: link.reason.clone(),
            });
        let mut warnings = self.warnings(options, &plan, &assembly);
        let more = simulation
            .warnings()
            .iter()
            .map(Diagnostic::to_string)
            .filter(|it| !self.warnings.contains(it));
        warnings.extend(more);
        Ok(Outcome {
            parts,
            joinings: joinings.collect(),
            notes: self.notes(options, &plan, &assembly),
            warnings,
            document: assembly.document,
        })
    }

    fn notes(&self, options: &Options, plan: &Plan<'_>, assembly: &Assembly) -> Vec<String> {
        let listed = |names: Vec<&str>| match names.len() {
            0 => None,
            1..=12 => Some(names.join(", ")),
            count => Some(format!(
                "{} and {} more",
                names[..10].join(", "),
                count - 10
            )),
        };
        let names = |parts: &mut dyn Iterator<Item = usize>| {
            listed(parts.map(|it| &*self.parts[it].name).collect())
        };
        let mechanisms = plan.mechanisms();
        let held: Vec<usize> = plan
            .solid_parts()
            .filter(|&it| plan.fates[it].is_fixed)
            .collect();
        let has_joints = plan.links.iter().any(|it| it.bond.moves());
        let is_guessed = |&part: &usize| {
            let (fate, part) = (&plan.fates[part], &self.parts[part]);
            let is_stated = part.is_material_named
                || part.stated.substance.is_some()
                || part
                    .stated
                    .mass
                    .or(part.stated.density)
                    .or(fate.mass)
                    .is_some();
            !is_stated && fate.substance.is_none() && !fate.is_fixed
        };
        let is_loose = |part: &usize| !held.iter().any(|&it| mechanisms.equiv(it, *part));
        [
            names(&mut plan.bases.iter().copied())
                .map(|it| format!("No part is named as fixed, so the base is guessed to be {it}.")),
            names(
                &mut plan
                    .solid_parts()
                    .filter(|&it| self.parts[it].carrier.is_some()),
            )
            .map(|it| format!("These follow their animation, and push what they meet: {it}.")),
            assembly.floor.map(|it| {
                format!(
                    "An unseen floor lies just under the model, at y = {} m.",
                    it as f32
                )
            }),
            (options.finds_joints && !has_joints).then(|| "No joints were found.".into()),
            has_joints.then(|| "Collisions are off between the two bodies of each joint. A sweep of the joint shows where to put its stops.".into()),
            (matches!(&self.parts[..], [only] if !self.import.splits && only.surface.shells().len() > 1))
                .then(|| "The model is one part of several loose shells. If those are its parts, split it.".into()),
            names(&mut plan.solid_parts().filter(is_guessed)).map(|it| format!("The model names no material for these, so their mass is guessed from their look: {it}.")),
            names(
                &mut plan
                    .solid_parts()
                    .filter(|it| options.finds_joints && assembly.floor.is_none() && is_loose(it)),
            )
            .map(|it| {
                format!(
                    "Nothing holds these to a fixed part, so they fall until they meet one: {it}."
                )
            }),
            listed(self.hidden.iter().map(String::as_str).collect())
                .map(|it| format!("These are hidden, and are left out: {it}.")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn warnings(&self, options: &Options, plan: &Plan<'_>, assembly: &Assembly) -> Vec<String> {
        let fault = |(part, fate): (&Part, &Fate)| {
            let fault = match (fate.omission, fate.collider) {
                (Some(Omission::NoSurface), _) => {
                    "it is left out, as it has no triangles with any area"
                }
                (None, None | Some("AUTO" | "CONCAVE")) if part.cuts_itself() => {
                    "its surface passes through itself, so its mass and its collider are approximate"
                }
                _ => return None,
            };
            Some(format!("{}: {fault}", part.name))
        };
        let mut warnings = self.warnings.clone();
        warnings.par_extend(self.parts.par_iter().zip(&plan.fates).filter_map(fault));
        warnings.extend(plan.links.iter().filter(|it| it.bond.moves()).filter_map(|link| {
            let [first, second] = link.parts.map(|it| &self.parts[it].name);
            Some(format!("{first} and {second}: the shaft of their joint is {:.2} mm wider than its hole", 1e3 * link.excess?))
        }));
        if plan.solid_parts().next().is_none() {
            warnings.push(match self.has_physics {
                true => "it makes no body, as all that is drawn belongs to one already".into(),
                false => "it makes no body, as no part has a surface or all are left out".into(),
            });
        } else if options.floor == Some(true) && assembly.floor.is_none() {
            warnings.push(
                "no floor is added, as the scene has a collection of bodies of its own".into(),
            );
        }
        warnings
    }
}

fn row(plan: &Plan<'_>, assembly: &Assembly, place: usize, simulation: &mut Simulation) -> PartRow {
    let (part, fate) = (&plan.parts[place], &plan.fates[place]);
    let [objects, points, triangles] = part.counts;
    let mut count = |field| simulation.get::<i32>(&part.node, field).unwrap_or(0) as usize;
    let after = Tally {
        objects: count(SolidPart::computedPieces),
        points: count(SolidPart::computedPoints),
        triangles: count(SolidPart::computedTriangles),
    };
    let substance = simulation
        .get(&part.node, SolidPart::substance)
        .unwrap_or_default()
        .to_lowercase();
    let basis = match &*substance {
        _ if fate.omission.is_some() => "",
        _ if fate.mass.is_some() => "given",
        _ if part.stated.mass.is_some() => "metadata",
        _ if part.stated.density.is_some() && fate.substance.is_none() => "metadata's density",
        "none" => "as water",
        substance => substance,
    };
    PartRow {
        name: part.name.clone(),
        node: part.node.clone(),
        body: assembly.bodies[place].clone(),
        is_fixed: plan.is_fixed(place),
        is_animated: part.carrier.is_some(),
        omission: fate.omission.map(Omission::name),
        before: Tally {
            objects,
            points,
            triangles,
        },
        after,
        collider: simulation
            .get(&part.node, SolidPart::computedCollider)
            .unwrap_or_default()
            .to_string(),
        mass: simulation
            .get(&part.node, SolidPart::computedMass)
            .unwrap_or(0.0),
        basis: basis.into(),
    }
}
