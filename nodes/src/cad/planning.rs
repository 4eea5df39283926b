//! Decides what each part is to be, and how they are joined.

use fieldroute_core::did_you_mean;
use fieldroute_geometry::solid::find_joints;
use heck::ToSnakeCase;
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use super::link::Link;
use super::model::{Model, Part};
use super::options::{Bond, Options};

/// Whether a word of its name says that a part stands still. `Standoff` and `Embedded` do not.
fn is_named_as_base(name: &str) -> bool {
    const BASES: [&str; 13] = [
        "base",
        "baseplate",
        "frame",
        "mainframe",
        "chassis",
        "ground",
        "floor",
        "stand",
        "housing",
        "wall",
        "bed",
        "bedplate",
        "foot",
    ];
    let words = name.to_snake_case();
    (words.split(|it: char| !it.is_alphabetic())).any(|it| BASES.contains(&it))
}

/// Why a part is left out.
#[derive(Clone, Copy)]
pub(super) enum Omission {
    NoSurface,
    Small,
    Chosen,
}

impl Omission {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoSurface => "no surface",
            Self::Small => "small",
            Self::Chosen => "chosen",
        }
    }
}

/// What is decided for one part.
#[derive(Clone, Default)]
pub(super) struct Fate {
    pub is_fixed: bool,
    pub omission: Option<Omission>,
    pub collider: Option<&'static str>,
    pub substance: Option<&'static str>,
    pub mass: Option<f32>,
    /// Whether the user has named its body after it.
    pub leads: bool,
}

pub(super) struct Plan<'a> {
    pub parts: &'a [Part],
    pub fates: Vec<Fate>,
    pub hefts: Vec<f64>,
    pub links: Vec<Link>,
    pub bodies: UnionFind<usize>,
    /// The parts that were guessed to stand still.
    pub bases: Vec<usize>,
    /// Whether any colliders are left to push each other apart.
    pub has_shallow_overlaps: bool,
    verdicts: Vec<([Vec<usize>; 2], Bond)>,
}

/// Whether a verdict on two sets of parts is one on this pair, in either order.
fn concerns([first, second]: &[Vec<usize>; 2], [a, b]: [usize; 2]) -> bool {
    first.contains(&a) && second.contains(&b) || first.contains(&b) && second.contains(&a)
}

impl<'a> Plan<'a> {
    /// Fails with a message if an option names no part.
    pub fn new(model: &'a Model, options: &Options) -> Result<Self, String> {
        let parts = &model.parts[..];
        let named = |pattern: &str| {
            let exact = parts.iter().position(|it| it.name == pattern);
            let found: Vec<usize> = exact.map_or_else(
                || {
                    (0..parts.len())
                        .filter(|&it| parts[it].answers_to(pattern))
                        .collect()
                },
                |it| vec![it],
            );
            let hint = || did_you_mean(pattern, parts.iter().map(|it| &it.name));
            Some(found)
                .filter(|it| !it.is_empty())
                .ok_or_else(|| format!("the model has no part `{pattern}`{}", hint()))
        };
        let mut fates: Vec<Fate> = parts
            .par_iter()
            .map(|part| Fate {
                is_fixed: part.carrier.is_some(),
                omission: match part.surface.area() > 0.0 {
                    false => Some(Omission::NoSurface),
                    true => (options.least_size > 0.0 && part.extents()[2] < options.least_size)
                        .then_some(Omission::Small),
                },
                ..Fate::default()
            })
            .collect();
        let mut set = |pattern: &str, change: &dyn Fn(&mut Fate)| {
            named(pattern).map(|found| found.into_iter().for_each(|it| change(&mut fates[it])))
        };
        options
            .fixed
            .iter()
            .try_for_each(|it| set(it, &|fate| fate.is_fixed = true))?;
        options
            .left_out
            .iter()
            .try_for_each(|it| set(it, &|fate| fate.omission = Some(Omission::Chosen)))?;
        options
            .colliders
            .iter()
            .try_for_each(|(it, choice)| set(it, &|fate| fate.collider = Some(choice)))?;
        options
            .substances
            .iter()
            .try_for_each(|(it, choice)| set(it, &|fate| fate.substance = Some(choice)))?;
        options
            .masses
            .iter()
            .try_for_each(|(it, mass)| set(it, &|fate| fate.mass = Some(*mass)))?;
        for fate in fates.iter_mut().filter(|it| it.collider == Some("NONE")) {
            fate.omission = Some(Omission::Chosen);
        }
        let verdicts = options
            .verdicts
            .iter()
            .map(|it| Ok(([named(&it.parts[0])?, named(&it.parts[1])?], it.bond)));
        let mut plan = Self {
            verdicts: verdicts.collect::<Result<_, String>>()?,
            hefts: parts.par_iter().map(Part::heft).collect(),
            bodies: UnionFind::new(parts.len()),
            links: Vec::new(),
            bases: Vec::new(),
            has_shallow_overlaps: false,
            parts,
            fates,
        };
        for merge in &options.merges {
            let members = merge
                .iter()
                .map(|it| named(it))
                .collect::<Result<Vec<_>, _>>()?
                .concat();
            if let Some(stray) = members
                .iter()
                .find(|&&it| parts[it].carrier != parts[members[0]].carrier)
            {
                return Err(format!(
                    "{} and {} cannot be one body, as they are animated apart",
                    parts[members[0]].name, parts[*stray].name
                ));
            }
            members
                .first()
                .into_iter()
                .for_each(|&it| plan.fates[it].leads = true);
            members
                .windows(2)
                .for_each(|it| _ = plan.bodies.union(it[0], it[1]));
        }
        if options.finds_joints {
            plan.find_joints();
        }
        Ok(plan)
    }

    pub fn solid_parts(&self) -> impl Iterator<Item = usize> + use<'_> {
        (0..self.parts.len()).filter(|&it| self.fates[it].omission.is_none())
    }

    pub fn members_of(&self, part: usize) -> impl Iterator<Item = usize> + use<'_> {
        (0..self.parts.len()).filter(move |&it| self.bodies.equiv(it, part))
    }

    pub fn is_fixed(&self, part: usize) -> bool {
        self.members_of(part).any(|it| self.fates[it].is_fixed)
    }

    /// The hinges, sliders and ball joints of the part's body.
    pub fn joints_of(&self, part: usize) -> impl Iterator<Item = &Link> {
        let is_own = move |link: &Link| link.parts.iter().any(|&it| self.bodies.equiv(it, part));
        (self.links.iter()).filter(move |it| it.bond.moves() && is_own(it))
    }

    /// Whether any part stands still.
    pub fn has_base(&self) -> bool {
        (self.parts.iter().zip(&self.fates))
            .any(|(part, fate)| fate.is_fixed && part.carrier.is_none())
    }

    /// That of the part's body.
    pub fn heft(&self, part: usize) -> f64 {
        self.members_of(part).map(|it| self.hefts[it]).sum()
    }

    fn find_joints(&mut self) {
        // A pin that is left out for its size still shows where its hinge is.
        let seen: Vec<usize> = (0..self.parts.len())
            .filter(|&it| matches!(self.fates[it].omission, None | Some(Omission::Small)))
            .collect();
        let shapes: Vec<_> = seen
            .par_iter()
            .map(|&it| &self.parts[it])
            .map(|it| (&*it.name, it.solid(), it.features()))
            .collect();
        let is_one = |a: usize, b: usize| {
            self.bodies.equiv(a, b)
                || self.fates[a].is_fixed
                    && self.fates[b].is_fixed
                    && self.parts[a].carrier == self.parts[b].carrier
        };
        let first_alike = |place: usize| (0..place).find(|&it| is_one(seen[it], seen[place]));
        let united: Vec<Vec<usize>> = (0..seen.len())
            .filter_map(|place| Some(vec![first_alike(place)?, place]))
            .collect();
        for found in find_joints(&shapes, &united) {
            self.suggest(Link::found(found, &seen));
        }
    }

    /// Adds a link, as the user would have it.
    pub fn suggest(&mut self, mut link: Link) {
        let [a, b] = link.parts;

        link.bond = self
            .verdicts
            .iter()
            .rfind(|it| concerns(&it.0, link.parts))
            .map_or(link.bond, |it| it.1);
        if link.bond == Bond::Merge && self.parts[a].carrier != self.parts[b].carrier {
            link.bond = Bond::Weld;
        }
        if link.bond == Bond::Merge {
            self.bodies.union(a, b);
        }
        self.links.push(link);
    }

    /// Fails if a verdict is on parts of which nothing was suggested.
    pub fn require_verdicts_used(&self, options: &Options) -> Result<(), String> {
        let is_used =
            |sides: &[Vec<usize>; 2]| self.links.iter().any(|it| concerns(sides, it.parts));
        match options
            .verdicts
            .iter()
            .zip(&self.verdicts)
            .find(|it| !is_used(&it.1.0))
        {
            Some((verdict, _)) => Err(format!(
                "nothing is suggested between {} and {}",
                verdict.parts[0], verdict.parts[1]
            )),
            None => Ok(()),
        }
    }

    /// The sets of parts that joints hold together.
    pub fn mechanisms(&self) -> UnionFind<usize> {
        let mut mechanisms = self.bodies.clone();
        for link in self.links.iter().filter(|it| it.holds_together()) {
            mechanisms.union(link.parts[0], link.parts[1]);
        }
        mechanisms
    }

    /// For each part, how many joints lie between it and a fixed one.
    pub fn remoteness(&self) -> Vec<usize> {
        let mut of_body = vec![usize::MAX; self.parts.len()];
        (0..self.parts.len())
            .filter(|&it| self.fates[it].is_fixed)
            .for_each(|it| of_body[self.bodies.find(it)] = 0);
        let joints = self.links.iter().filter(|it| it.holds_together());
        let pairs: Vec<_> = joints
            .map(|it| it.parts.map(|it| self.bodies.find(it)))
            .flat_map(|[a, b]| [[a, b], [b, a]])
            .collect();
        for count in 0..pairs.len() {
            for &[near, far] in &pairs {
                if of_body[near] == count {
                    of_body[far] = of_body[far].min(count + 1);
                }
            }
        }
        (0..self.parts.len())
            .map(|it| of_body[self.bodies.find(it)])
            .collect()
    }

    /// Fixes one body of each mechanism: one that is named as a base, or else is heavy, low and much joined.
    pub fn guess_bases(&mut self) {
        let mechanisms = self.mechanisms();
        let mut bases: Vec<usize> = Vec::new();
        for link in self.links.iter().filter(|it| it.bond.moves()) {
            if bases.iter().any(|&it| mechanisms.equiv(it, link.parts[0])) {
                continue;
            }
            let members: Vec<usize> = self
                .solid_parts()
                .filter(|&it| {
                    mechanisms.equiv(it, link.parts[0]) && self.parts[it].carrier.is_none()
                })
                .collect();
            let heights = members
                .iter()
                .map(|&it| self.parts[it].bounds().map(|it| it.y));
            let [low, high] = heights.fold([f64::MAX, f64::MIN], |a, b| {
                [a[0].min(b[0]), a[1].max(b[1])]
            });
            let merit = |part: usize| {
                let is_named = is_named_as_base(&self.parts[part].name);
                let is_low = self.parts[part].bounds()[0].y <= low + 0.02 * (high - low);
                self.hefts[part]
                    * (1 + self.joints_of(part).count()) as f64
                    * if is_low { 4.0 } else { 1.0 }
                    * if is_named { 100.0 } else { 1.0 }
            };
            bases.extend(
                members
                    .iter()
                    .copied()
                    .max_by(|&a, &b| merit(a).total_cmp(&merit(b))),
            );
        }
        bases.iter().for_each(|&it| self.fates[it].is_fixed = true);
        self.bases = bases;
    }

    /// Has each part that is left out ride with the nearest one that is not, if that is close.
    pub fn attach_the_left_out(&mut self) {
        for part in (0..self.parts.len()).filter(|&it| self.fates[it].omission.is_some()) {
            if self.fates[part].is_fixed
                || self
                    .members_of(part)
                    .any(|it| self.fates[it].omission.is_none())
            {
                continue;
            }
            let [least, most] = self.parts[part].bounds();
            let (middle, reach) = (least.lerp(&most, 0.5), (most - least).norm());
            let gap = |other: usize| {
                let [low, high] = self.parts[other].bounds();
                let is_near = (middle.sup(&low).inf(&high) - middle).norm() <= reach;
                let is_larger = (high - low).norm() >= reach;
                let near = (is_near && is_larger && self.parts[other].carrier.is_none())
                    .then(|| self.parts[other].solid().nearest_to(&middle, reach));
                Some(((near?? - middle).norm(), other))
            };
            if let Some((_, host)) = self
                .solid_parts()
                .filter_map(gap)
                .min_by(|a, b| a.0.total_cmp(&b.0))
            {
                self.bodies.union(host, part);
            }
        }
    }
}
