//! Models parts as a CAD program would export them. All is along z until it is moved.

#![allow(dead_code, reason = "each test program uses a part of it")]

use std::f64::consts::{PI, TAU};

use fieldroute_geometry::solid::{Point, Surface, Vector};
use nalgebra::{Isometry3, UnitQuaternion};

/// Anticlockwise.
pub type Outline = Vec<[f64; 2]>;

fn polar([x, y]: [f64; 2], radius: f64, angle: f64) -> [f64; 2] {
    [x + radius * angle.cos(), y + radius * angle.sin()]
}

pub fn circle(center: [f64; 2], radius: f64, sides: usize) -> Outline {
    (0..sides)
        .map(|it| polar(center, radius, 0.1 + TAU * it as f64 / sides as f64))
        .collect()
}

pub fn rectangle([left, low]: [f64; 2], [right, high]: [f64; 2]) -> Outline {
    vec![[left, low], [right, low], [right, high], [left, high]]
}

/// A bar with round ends.
pub fn stadium(from: [f64; 2], to: [f64; 2], radius: f64, sides: usize) -> Outline {
    let (heading, half) = ((to[1] - from[1]).atan2(to[0] - from[0]), sides / 2);
    let end = |center, start: f64| {
        (0..=half).map(move |it| polar(center, radius, start + PI * it as f64 / half as f64))
    };
    end(to, heading - PI / 2.0)
        .chain(end(from, heading + PI / 2.0))
        .collect()
}

/// A spur gear with a pressure angle of 20°, and a tooth along x. `backlash` thins each tooth.
pub fn gear(teeth: usize, pitch_radius: f64, backlash: f64) -> Outline {
    let (module, pressure) = (2.0 * pitch_radius / teeth as f64, 20_f64.to_radians());
    let (base, tip, root) = (
        pitch_radius * pressure.cos(),
        pitch_radius + module,
        pitch_radius - 1.25 * module,
    );
    let involute = |angle: f64| angle.tan() - angle;
    let half_width = |radius: f64| {
        PI / (2.0 * teeth as f64) - backlash / (2.0 * pitch_radius) + involute(pressure)
            - involute((base / radius).min(1.0).acos())
    };
    let radii: Vec<f64> = std::iter::once(root)
        .chain((0..=6).map(|it| base + (tip - base) * f64::from(it) / 6.0))
        .collect();
    let mut outline = Vec::new();
    for middle in (0..teeth).map(|it| TAU * it as f64 / teeth as f64) {
        outline.extend(
            radii
                .iter()
                .map(|&it| polar([0.0; 2], it, middle - half_width(it))),
        );
        outline.extend(
            radii
                .iter()
                .rev()
                .map(|&it| polar([0.0; 2], it, middle + half_width(it))),
        );
    }
    outline
}

pub fn prism(outline: Outline, holes: &[Outline], [low, high]: [f64; 2]) -> Surface {
    let mut loops = vec![outline];
    loops.extend(holes.iter().map(|it| it.iter().rev().copied().collect()));
    let flat = loops.concat();
    let count = flat.len() as u32;
    let layer = |z| flat.iter().map(move |it| Point::new(it[0], it[1], z));
    let mut surface = Surface {
        points: layer(low).chain(layer(high)).collect(),
        triangles: Vec::new(),
    };
    let mut starts = vec![0];
    for ring in &loops {
        let (first, length) = (starts[starts.len() - 1], ring.len() as u32);
        for [a, b] in (0..length).map(|it| [first + it, first + (it + 1) % length]) {
            surface
                .triangles
                .extend([[a, b, b + count], [a, b + count, a + count]]);
        }
        starts.push(first + length);
    }
    let mut lid: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(flat.iter().copied(), &starts[1..loops.len()], &mut lid);
    for it in lid.chunks(3) {
        surface.triangles.extend([
            [it[0], it[2], it[1]],
            [it[0], it[1], it[2]].map(|it| it + count),
        ]);
    }
    surface
}

pub fn block([left, low, back]: [f64; 3], [right, high, front]: [f64; 3]) -> Surface {
    prism(rectangle([left, low], [right, high]), &[], [back, front])
}

pub fn rod(center: [f64; 2], radius: f64, heights: [f64; 2], sides: usize) -> Surface {
    prism(circle(center, radius, sides), &[], heights)
}

/// Turns an outline of radius against height about z.
pub fn lathe(profile: &[[f64; 2]], sides: usize) -> Surface {
    let mut surface = Surface::default();
    let place = |ring: usize, side: usize| (ring % profile.len() * sides + side % sides) as u32;
    for (ring, &[radius, z]) in profile.iter().enumerate() {
        surface.points.extend(
            circle([0.0; 2], radius, sides)
                .into_iter()
                .map(|[x, y]| Point::new(x, y, z)),
        );
        for side in 0..sides {
            let [a, b, c, d] = [
                place(ring, side),
                place(ring, side + 1),
                place(ring + 1, side + 1),
                place(ring + 1, side),
            ];
            // A ring on the axis is one point.
            let pole = |it: u32| {
                if profile[it as usize / sides][0] == 0.0 {
                    it - it % sides as u32
                } else {
                    it
                }
            };
            surface
                .triangles
                .extend([[a, b, c].map(pole), [a, c, d].map(pole)]);
        }
    }
    surface.welded()
}

/// An arc of a profile for a lathe, between two latitudes in degrees.
pub fn meridian(radius: f64, [from, to]: [f64; 2], steps: usize) -> Outline {
    let point = |it: usize| {
        polar(
            [0.0; 2],
            radius,
            (from + (to - from) * it as f64 / steps as f64).to_radians(),
        )
    };
    (0..=steps)
        .map(point)
        .map(|[x, z]| [if x < 1e-9 * radius { 0.0 } else { x }, z])
        .collect()
}

pub fn ball(radius: f64, sides: usize) -> Surface {
    lathe(&meridian(radius, [-90.0, 90.0], sides / 2), sides)
}

pub fn torus(radius: f64, thickness: f64, sides: usize) -> Surface {
    lathe(&circle([radius, 0.0], thickness, sides / 2), sides)
}

pub fn posed(mut surface: Surface, pose: &Isometry3<f64>) -> Surface {
    surface.points.iter_mut().for_each(|it| *it = pose * *it);
    surface
}

pub fn moved(surface: Surface, offset: [f64; 3]) -> Surface {
    posed(surface, &Vector::from(offset).into())
}

/// With its z along `axis`, and its origin at `origin`.
pub fn aimed(surface: Surface, origin: [f64; 3], axis: [f64; 3]) -> Surface {
    let turn = UnitQuaternion::rotation_between(&Vector::z(), &axis.into()).unwrap();
    posed(surface, &Isometry3::from_parts(origin.into(), turn))
}

pub fn together(shells: impl IntoIterator<Item = Surface>) -> Surface {
    let mut whole = Surface::default();
    shells.into_iter().for_each(|it| whole.append(&it));
    whole
}
