//! The solid that a mesh encloses, whether or not it is sound.

use std::collections::BTreeMap;

use nalgebra::{Point3, Vector3};

use crate::mass::MassProperties;

/// Caps with less than this share of the surface only close cracks, such as T-junctions.
const CRACK: f64 = 1e-4;
/// A volume below this share of area^1.5 is none. A sheet 1 m square and 0.01 mm thick has 3.5e-6.
const FLAT: f64 = 1e-6;

/// What a mesh holds, with each hole capped.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Enclosure {
    /// The solid.
    pub solid: MassProperties,
    /// Whether the mesh had holes to cap, or faces that were turned against their neighbours.
    pub has_holes: bool,
    /// Whether its faces look inwards.
    pub is_inside_out: bool,
}

impl Enclosure {
    /// `None` if the welded mesh is flat.
    pub fn of(points: &[Point3<f32>], triangles: &[[u32; 3]]) -> Option<Self> {
        let point = |index: u32| points[index as usize].cast::<f64>();
        let caps = caps(points, triangles).into_iter();
        let faces = triangles.iter().map(|it| it.map(point));
        let area_of = |[a, b, c]: [Point3<f64>; 3]| (b - a).cross(&(c - a)).norm() / 2.0;
        let (area, capped): (f64, f64) = (
            faces.clone().map(area_of).sum(),
            caps.clone().map(area_of).sum(),
        );
        let (solid, volume) = MassProperties::within(faces.chain(caps))?;
        (volume.abs() > FLAT * area.powf(1.5)).then_some(Self {
            solid,
            has_holes: capped > CRACK * area,
            is_inside_out: volume < 0.0,
        })
    }
}

/// Whether each edge of a welded mesh is run once each way.
pub fn is_closed(triangles: &[[u32; 3]]) -> bool {
    rim(triangles).is_empty()
}

/// Fans of triangles that close the holes of a welded mesh.
pub(crate) fn caps(points: &[Point3<f32>], triangles: &[[u32; 3]]) -> Vec<[Point3<f64>; 3]> {
    let point = |index: u32| points[index as usize].cast::<f64>();
    let rim = rim(triangles);
    let middles = middles_of_loops(points, &rim);
    let cap = |&[from, to]: &[u32; 2]| [point(to), point(from), middles[&from]];
    rim.iter().map(cap).collect()
}

/// The edges that no triangle runs the other way, in order.
pub(crate) fn rim(triangles: &[[u32; 3]]) -> Vec<[u32; 2]> {
    let edges = triangles
        .iter()
        .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mut edges: Vec<([u32; 2], isize)> = edges
        .map(|[a, b]| if a < b { ([a, b], 1) } else { ([b, a], -1) })
        .collect();
    edges.sort_unstable();
    let unpaired = edges.chunk_by(|a, b| a.0 == b.0).flat_map(|same| {
        let ([a, b], surplus) = (same[0].0, same.iter().map(|it| it.1).sum::<isize>());
        std::iter::repeat_n(
            if surplus > 0 { [a, b] } else { [b, a] },
            surplus.unsigned_abs(),
        )
    });
    unpaired.collect()
}

/// For each point of a rim, the mean of those that it is joined to.
fn middles_of_loops(points: &[Point3<f32>], rim: &[[u32; 2]]) -> BTreeMap<u32, Point3<f64>> {
    let mut onward: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for &[from, to] in rim {
        onward.entry(from).or_default().push(to);
    }
    let mut middles = BTreeMap::new();
    while let Some((first, mut waiting)) = onward.pop_first() {
        let mut members = vec![first];
        while let Some(next) = waiting.pop() {
            if let Some(more) = onward.remove(&next) {
                members.push(next);
                waiting.extend(more);
            }
        }
        let sum: Vector3<f64> = members
            .iter()
            .map(|&it| points[it as usize].coords.cast())
            .sum();
        let middle = Point3::from(sum / members.len() as f64);
        middles.extend(members.into_iter().map(|it| (it, middle)));
    }
    middles
}
