//! All the parts on one axis: which are only fasteners, and what bears on what.

use petgraph::unionfind::UnionFind;

use super::fits::{Evidence, Fit, ends, is_in_line, is_parallel, spanning};
use super::part::Part;
use super::suggestion::{JointKind, Suggestion};
use crate::solid::features::Barrel;

/// Fits that are in line, and linked by parts that they share.
pub(super) struct Pivot<'a> {
    fits: Vec<&'a Fit>,
    line: Barrel,
    members: Vec<usize>,
}

/// Two parts that turn or slide on a pivot.
#[derive(Clone)]
pub(super) struct Bearing {
    pub parts: [usize; 2],
    pub line: Barrel,
    /// Over how many diameters the second is borne.
    pub depth: f64,
    /// By how much a shaft is wider than its hole, across. Negative where it has play.
    pub excess: f64,
    /// How far the second could slide back and forth and still be borne.
    pub reach: [f64; 2],
    /// Whether nothing about it says that it is made to turn.
    pub may_slide: bool,
    /// Whether another axis of one of them crosses this, so that it is pushed along it.
    pub is_thrust: bool,
    pub confidence: f64,
    pub reason: String,
}

impl Bearing {
    pub fn suggest(&self, kind: JointKind, confidence: f64, reason: String) -> Suggestion {
        Suggestion {
            kind,
            parts: self.parts,
            anchor: self.line.center,
            axis: self.line.axis,
            stops: None,
            excess: (kind != JointKind::OneBody && self.excess > 0.02 * self.line.radius)
                .then_some(self.excess),
            confidence,
            reason,
        }
    }
}

impl<'a> Pivot<'a> {
    pub fn gather(parts: &[Part<'_>], fits: &'a [Fit]) -> Vec<Self> {
        let mut of_part = vec![Vec::new(); parts.len()];
        for (place, fit) in fits.iter().enumerate() {
            fit.parts.into_iter().for_each(|it| of_part[it].push(place));
        }
        let mut sets = UnionFind::new(fits.len());
        for places in &of_part {
            for (index, &a) in places.iter().enumerate() {
                for &b in places[..index]
                    .iter()
                    .filter(|&&b| is_in_line(&fits[a].line, &fits[b].line))
                {
                    sets.union(a, b);
                }
            }
        }
        let mut labelled: Vec<_> = sets.into_labeling().into_iter().zip(fits).collect();
        labelled.sort_by_key(|(label, fit)| (*label, fit.evidence));
        let pivot = |same: &[(usize, &'a Fit)]| {
            let fits: Vec<&Fit> = same.iter().map(|it| it.1).collect();
            let mut members: Vec<usize> = fits.iter().flat_map(|it| it.parts).collect();
            members.sort_unstable();
            members.dedup();
            let line = fits
                .iter()
                .fold(fits[0].line, |line, it| spanning(&line, &it.line));
            Self {
                fits,
                line,
                members,
            }
        };
        labelled.chunk_by(|a, b| a.0 == b.0).map(pivot).collect()
    }

    fn fits_of(&self, part: usize) -> impl Iterator<Item = &'a Fit> {
        self.fits
            .iter()
            .copied()
            .filter(move |it| it.parts.contains(&part))
    }

    /// The fits in which a part is the shaft.
    fn as_shaft(&self, part: usize) -> impl Iterator<Item = &'a Fit> {
        self.fits_of(part)
            .filter(move |it| it.parts[1] == part && it.has_shaft())
    }

    fn has_rollers(&self) -> bool {
        self.fits.iter().any(|it| it.evidence == Evidence::Rollers)
    }

    /// The stretch over which a part's own fits reach.
    fn stretch_of(&self, part: usize) -> Barrel {
        let best = self.fits_of(part).map(|it| it.evidence).min();
        let lines = self
            .fits_of(part)
            .filter(|it| Some(it.evidence) == best)
            .map(|it| it.line);
        lines.reduce(|a, b| spanning(&a, &b)).unwrap_or(self.line)
    }

    fn others_of<'p>(&'p self, part: usize, all: &'p [Self]) -> impl Iterator<Item = &'p Self> {
        all.iter()
            .filter(move |it| !std::ptr::eq(*it, self) && it.members.contains(&part))
    }

    /// Whether a part is a pin, bolt, nut, washer or bush: little more than its fit, and on no other axis.
    fn is_fastener(&self, parts: &[Part<'_>], part: usize, all: &[Self]) -> bool {
        let radius = self
            .fits_of(part)
            .map(|it| it.line.radius)
            .fold(f64::MAX, f64::min);
        let widest = self
            .fits_of(part)
            .map(|it| it.line.radius)
            .fold(0.0, f64::max);
        let (girth, length) = (
            parts[part].girth_about(&self.line),
            parts[part].length_along(&self.line.axis),
        );
        let [is_shaft, is_around] = [1, 0].map(|side| {
            self.fits_of(part)
                .any(|it| it.parts[side] == part && it.has_shaft())
        });
        let is_slight = match (is_shaft, is_around) {
            (true, false) => girth <= 2.6 * radius,
            // A long one is a stage of a telescope.
            (true, true) => {
                girth <= 1.6 * widest && widest <= 3.0 * radius && length <= 6.0 * widest
            }
            (false, _) => girth <= 2.6 * radius && length <= 3.0 * radius,
        };
        // A cotter through a pin does not make a link of it.
        let is_minor = |other: &Self| {
            other.line.radius < 0.4 * radius
                && other
                    .members
                    .iter()
                    .all(|&it| it == part || parts[it].extents[2] < 5.0 * radius)
        };
        is_slight && self.others_of(part, all).all(is_minor)
    }

    /// What is fastened to what, and what is left to move. `are_one` knows the bodies so far.
    pub fn resolve(
        &self,
        parts: &[Part<'_>],
        all: &[Self],
        are_one: impl Fn(usize, usize) -> bool,
    ) -> (Vec<Suggestion>, Vec<Bearing>) {
        let (mut fasteners, mut links): (Vec<usize>, Vec<usize>) = self
            .members
            .iter()
            .partition(|&&it| self.is_fastener(parts, it, all));
        // A housing may be little wider than its bore, but no nut outweighs all that it holds.
        let largest = self
            .members
            .iter()
            .copied()
            .max_by(|&a, &b| parts[a].volume.total_cmp(&parts[b].volume));
        let is_housing = |it: &mut usize| {
            self.as_shaft(*it).next().is_none()
                && (Some(*it) == largest
                    || self
                        .fits_of(*it)
                        .any(|fit| fit.parts[0] == *it && self.has_rollers()))
        };
        links.extend(fasteners.extract_if(.., is_housing));
        // A plain rod in a single part is what moves in it. A bolt there only holds it down.
        let is_rod = |&part: &usize| {
            self.as_shaft(part).count() == self.fits_of(part).filter(|it| it.has_shaft()).count()
        };
        let rods: Vec<usize> = fasteners
            .iter()
            .copied()
            .filter(|it| is_rod(it) && self.as_shaft(*it).next().is_some())
            .collect();
        if let (&[only], &[_]) = (&rods[..], &links[..])
            && let Some(fit) = self.as_shaft(only).next()
            && (self.has_rollers()
                || fasteners
                    .iter()
                    .all(|&it| it == only || self.as_shaft(it).next().is_some())
                    && (parts[only].girth_about(&self.line) < 1.2 * fit.line.radius
                        || parts[only].length_along(&self.line.axis) > 16.0 * fit.line.radius))
        {
            fasteners.retain(|&it| it != only);
            links.push(only);
        }
        // The host has the shaft, or else holds it from both ends, or else is the largest.
        let grip = |part: usize| {
            let fits: Vec<&Fit> = self
                .members
                .iter()
                .filter(|&&it| it == part || are_one(it, part))
                .flat_map(|&it| self.fits_of(it))
                .collect();
            let whole = fits
                .iter()
                .filter(|it| it.has_shaft())
                .map(|it| it.line)
                .reduce(|a, b| spanning(&a, &b));
            whole.is_some_and(|it| it.half_length > 0.8 * self.line.half_length)
        };
        let rank = |&part: &usize| {
            (
                links.len() > 2 && self.as_shaft(part).next().is_some(),
                grip(part),
                parts[part].volume,
            )
        };
        let candidates = if links.is_empty() { &fasteners } else { &links };
        let Some(host) = candidates.iter().copied().max_by(|a, b| {
            rank(a)
                .partial_cmp(&rank(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        }) else {
            return Default::default();
        };
        let pin = rods.iter().copied().find(|it| fasteners.contains(it));
        // One that is keyed to a link, or that the user has merged with it, stays there.
        let is_loose = |part: usize| part != host && !links.iter().any(|&it| are_one(it, part));
        let fastenings = fasteners.iter().filter(|&&it| is_loose(it)).map(|&part| {
            let kind = match self.as_shaft(part).next() {
                Some(_) if rods.contains(&part) => "pin or bolt",
                Some(_) => "bush or race",
                None => "nut or washer",
            };
            let reason = format!("{} is a {kind} at {}", parts[part].name, parts[host].name);
            self.bearing(parts, [host, part], None, all)
                .suggest(JointKind::OneBody, 0.9, reason)
        });
        let bearings = links
            .iter()
            .filter(|&&it| it != host)
            .map(|&it| self.bearing(parts, [host, it], pin, all));
        (fastenings.collect(), bearings.collect())
    }

    fn bearing(
        &self,
        parts: &[Part<'_>],
        pair: [usize; 2],
        pin: Option<usize>,
        all: &[Self],
    ) -> Bearing {
        let [host, part] = pair;
        let fit = self.fits_of(part).next().unwrap_or(self.fits[0]);
        let line = spanning(&self.stretch_of(part), &self.stretch_of(host));
        let alike = || self.fits_of(part).filter(|it| it.evidence == fit.evidence);
        let [outer, inner] = fit.parts.map(|it| parts[it].name);
        let (confidence, mut reason) = match fit.evidence {
            Evidence::ShaftInBore => (
                0.95 - (1.0 - fit.faces[1].radius / fit.faces[0].radius).abs(),
                format!("a shaft of {inner} fits a hole in {outer}"),
            ),
            Evidence::Rollers => (
                0.9,
                format!("balls or rollers run between {outer} and {inner}"),
            ),
            Evidence::ShaftInSolid => (
                0.6,
                format!("a shaft of {inner} is sunk in {outer}, which has no hole for it"),
            ),
            Evidence::BoresInLine => (
                0.7,
                format!("holes in {outer} and {inner} lie side by side on one axis"),
            ),
        };
        if let Some(pin) = pin.filter(|it| fit.parts.contains(it)) {
            let what = if fit.evidence == Evidence::ShaftInBore {
                "coaxial holes in "
            } else {
                ""
            };
            reason = format!(
                "{} passes through {what}{} and {}",
                parts[pin].name, parts[host].name, parts[part].name
            );
        }

        let own_side = usize::from(fit.parts[1] == part);
        let [own, other] = [own_side, 1 - own_side].map(|side| {
            ends(
                &line,
                &alike().fold(fit.faces[side], |all, it| spanning(&all, &it.faces[side])),
            )
        });
        let engaged: f64 = alike().map(|it| 2.0 * it.line.half_length).sum();
        let depth: f64 = alike().map(|it| it.line.half_length / it.line.radius).sum();
        let kept = (2.0 * line.radius).min(engaged);
        let fitted = || {
            self.fits_of(part)
                .filter(|it| it.evidence == Evidence::ShaftInBore)
        };
        // A piston is no wheel, as its rim is borne.
        let widest = alike().map(|it| it.line.radius).fold(line.radius, f64::max);
        let crosses = |it: &&Self| {
            !is_parallel(&it.line.axis, &line.axis)
                && line.aside(&it.line.center) < 2.0 * line.radius
        };
        let is_crank = |part: usize| {
            self.others_of(part, all)
                .any(|it| is_parallel(&it.line.axis, &line.axis))
        };
        let is_wheel = |part: usize| {
            let is_rim = |it: &Barrel| {
                !it.is_hollow
                    && is_in_line(it, &line)
                    && it.radius > 2.0 * widest
                    && it.radius > 1.5 * it.half_length
            };
            let girth = parts[part].girth_about(&line);
            let is_disc = girth > 3.0 * widest
                && girth > parts[part].length_along(&line.axis)
                && parts[part].extents[1] > 1.8 * girth;
            is_disc
                || parts[part]
                    .features
                    .barrels
                    .iter()
                    .any(|it| is_rim(it) && it.radius > 0.9 * girth)
        };
        let mover = if parts[part].volume <= parts[host].volume {
            part
        } else {
            host
        };
        let crossings = || {
            self.others_of(mover, all)
                .filter(crosses)
                .map(|it| line.along(&it.line.center))
        };
        let is_borne_at = |along: f64| {
            alike()
                .map(|it| ends(&line, &it.line))
                .any(|[low, high]| (low..=high).contains(&along))
        };
        // An axis that crosses between two bearings is that of a gimbal or a Cardan joint.
        let [low, high] = ends(&line, &self.stretch_of(part));
        let is_trunnion = crossings().any(|it| (low..high).contains(&it) && !is_borne_at(it));
        Bearing {
            parts: pair,
            line,
            depth,
            excess: fitted()
                .map(|it| 2.0 * (it.faces[1].radius - it.faces[0].radius))
                .fold(f64::MIN, f64::max),
            reach: [
                (other[0] + kept - own[1]).min(0.0),
                (other[1] - kept - own[0]).max(0.0),
            ],
            may_slide: fit.has_shaft()
                && !(self.has_rollers() || is_wheel(mover) || is_crank(mover) || is_trunnion),
            is_thrust: crossings().any(|it| depth >= 1.2 || is_borne_at(it)),
            confidence,
            reason,
        }
    }
}
