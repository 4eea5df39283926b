//! Which light casts shadows, and where its map is laid.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use nalgebra::Vector3;

use super::batches::Drawn;
use super::extent::{Extent, PlacedBox, Triple, WORLD_AXES, dot, eye, view_axes};
use super::projection::{Projection, to_center};
use crate::camera::Camera;
use crate::draw_list::{DrawList, LightKind};

/// The way that rays travel in a scene with no directional light.
const OVERHEAD: [f32; 3] = [0.35, -1.0, -0.3];
/// The share of all light that an overhead shadow lacks.
const OVERHEAD_INTENSITY: f32 = 0.4;
/// For a light that did not ask for shadows.
const AID_INTENSITY: f32 = 0.75;
/// Shadows end this many times as far away as what the camera looks at.
const REACH: f64 = 4.0;
/// A texel spans at least this many pixels, so that edges are soft however small the scene.
const SOFTNESS: f64 = 1.25;
/// Texels left clear around the map's contents, for the filter and for snapping.
const MARGIN: f64 = 4.0;

/// The rays that cast shadows.
pub(super) struct Sun {
    direction: Vector3<f32>,
    intensity: f32,
    /// Its place among the lights, or `None` if it darkens them all.
    pub(super) light: Option<usize>,
    /// The items that can block it.
    scope: Range<usize>,
}

impl Sun {
    pub(super) fn of(list: &DrawList) -> Option<Self> {
        let lights = list.lights.iter().enumerate();
        let mut directional = lights.filter_map(|(index, light)| match light.kind {
            LightKind::Directional { direction } => Some((index, light, direction)),
            _ => None,
        });
        let asking = (directional.clone()).find(|(_, light, _)| light.shadow_intensity.is_some());
        if asking.is_none() && !list.aids.shadows {
            return None;
        }
        let sun = match asking.or_else(|| directional.next()) {
            Some((index, light, direction)) => Self {
                direction,
                intensity: light.shadow_intensity.unwrap_or(AID_INTENSITY),
                light: Some(index),
                scope: light.scope.clone().unwrap_or(0..usize::MAX),
            },
            None => Self {
                direction: OVERHEAD.into(),
                intensity: OVERHEAD_INTENSITY,
                light: None,
                scope: 0..usize::MAX,
            },
        };
        (sun.intensity > 0.0).then_some(sun)
    }

    /// Two across the rays, and one along them.
    fn axes(&self) -> Option<[Triple; 3]> {
        let along = self.direction.cast::<f64>().try_normalize(0.0)?;
        let across = (along.cross(&Vector3::z()).try_normalize(0.1))
            .unwrap_or_else(|| along.cross(&Vector3::y()).normalize());
        Some([across, along.cross(&across), along].map(Into::into))
    }
}

/// As in frame.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Shadow {
    axes: [[f32; 4]; 3],
    side: f32,
    depth: f32,
    reach: f32,
    intensity: f32,
    scope: [u32; 2],
    dims_every_light: u32,
    padding: u32,
}

/// An item's extent along the sun's axes, the camera's and the world's.
struct Measured {
    lit: Extent,
    seen: Extent,
    world: Extent,
    is_in_view: bool,
    casts: bool,
    shades_itself: bool,
}

impl Shadow {
    /// Lays a map of `side` texels over the shadows that may be in view. `None` if there are none.
    pub(super) fn fit(
        sun: &Sun,
        drawn: &[Drawn],
        camera: &Camera,
        projection: &Projection,
        side: u32,
    ) -> Option<Self> {
        let (axes, view, eye) = (sun.axes()?, view_axes(camera), eye(camera));
        let items: Vec<_> = (drawn.iter())
            .filter_map(|drawn| {
                let placed = PlacedBox::new(drawn.item, drawn.mesh.bounds.as_ref()?, eye);
                let seen = placed.along(&view);
                Some(Measured {
                    lit: placed.along(&axes),
                    seen,
                    world: placed.along(&WORLD_AXES),
                    is_in_view: seen.on_screen(projection).is_some(),
                    casts: drawn.casts_shadow && sun.scope.contains(&drawn.index),
                    shades_itself: drawn.mesh.may_shade_itself(drawn.item.two_sided),
                })
            })
            .collect();
        let in_view = || items.iter().filter(|it| it.is_in_view);

        // A plain floor's shadow shows only on other items, so the map need not cover all of it.
        let area = |index: &usize| items[*index].lit.size(0) * items[*index].lit.size(1);
        let floor = (0..items.len())
            .max_by(|a, b| area(a).total_cmp(&area(b)))
            .filter(|&index| !items[index].shades_itself);
        let rest = || {
            (0..items.len())
                .filter(|&it| Some(it) != floor)
                .map(|it| &items[it])
        };

        let to_center = f64::from(to_center(camera));
        let distances = rest()
            .filter(|it| it.is_in_view)
            .map(|it| it.seen.middle(2));
        let nearest = distances.filter(|&it| it > 0.0).reduce(f64::min);
        let farthest = Extent::around(in_view().map(|it| it.seen)).max[2];
        let reach = match to_center.max(nearest.unwrap_or(0.0)) {
            focus if focus > 0.0 && !projection.is_parallel => REACH * focus,
            _ => 2.0 * farthest,
        };

        let scene = Extent::around(in_view().map(|it| it.world));
        let corners = visible_corners(&scene, &view, projection, reach.min(2.0 * farthest));
        let window = Extent::around(corners.map(|it| Extent::at(axes.map(|axis| dot(axis, it)))));
        let casters = Extent::around(items.iter().filter(|it| it.casts).map(|it| it.lit));
        let window = window.seen_through(&casters)?;
        let covered = Extent::around(rest().filter_map(|it| it.lit.seen_through(&window)));
        let overlapping = items.iter().filter_map(|it| it.lit.seen_through(&covered));
        let deep = Extent::around(overlapping);
        if deep.size(2) < 0.0 {
            return None;
        }

        let focus = nearest.map_or(0.0, |nearest| to_center.min(2.0 * nearest));
        let across =
            projection.in_view([1.0, 0.0], focus)[0] - projection.in_view([-1.0, 0.0], focus)[0];
        let pixel = across / f64::from(projection.size[0]);
        let tightest = covered.size(0).max(covered.size(1)) / (f64::from(side) - 2.0 * MARGIN);
        // Texels come in a few sizes and keep their places in the world, or still edges would crawl.
        let texel = ((tightest.max(SOFTNESS * pixel).log2() * 4.0).ceil() / 4.0).exp2();
        let origin: Triple = from_fn(|i| {
            let from_world = dot(axes[i], eye);
            let middle = ((covered.middle(i) + from_world) / texel).round() - from_world / texel;
            match i {
                2 => deep.min[2] / texel - MARGIN,
                _ => middle - f64::from(side / 2),
            }
        });
        let shadow = Self {
            axes: from_fn(|i| {
                let [x, y, z] = axes[i].map(|part| part / texel);
                [x, y, z, -origin[i]].map(|part| part as f32)
            }),
            side: side as f32,
            depth: (deep.size(2) / texel + 2.0 * MARGIN) as f32,
            reach: reach as f32,
            intensity: sun.intensity.min(1.0),
            scope: [sun.scope.start, sun.scope.end].map(|it| u32::try_from(it).unwrap_or(u32::MAX)),
            dims_every_light: sun.light.is_none().into(),
            padding: 0,
        };
        let is_finite = shadow.axes.as_flattened().iter().all(|x| x.is_finite());
        is_finite.then_some(shadow)
    }
}

/// The corners of the part of `scene` that is in view and within `reach`.
fn visible_corners(
    scene: &Extent,
    view: &[Triple; 3],
    projection: &Projection,
    reach: f64,
) -> impl Iterator<Item = Triple> {
    let [near, far] = [0.0, reach].map(|ahead| {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|on_screen| -> Triple {
            let seen = projection.in_view(on_screen, ahead);
            from_fn(|i| dot(seen, view.map(|axis| axis[i])))
        })
    });
    let sides = (0..4).map(|i| vec![near[i], far[i], far[(i + 1) % 4], near[(i + 1) % 4]]);
    let mut corners = Vec::new();
    for mut face in sides.chain([near.to_vec(), far.to_vec()]) {
        for i in 0..3 {
            // Rounding must not clip a flat scene away.
            let slack = reach * 1e-9;
            face = clip(&face, |point| point[i] - scene.min[i] + slack);
            face = clip(&face, |point| scene.max[i] - point[i] + slack);
        }
        corners.extend(face);
    }
    let own = (0..8).map(|n| from_fn(|i| [scene.min, scene.max][n >> i & 1][i]));
    corners.extend(own.filter(|&corner| {
        let seen = view.map(|axis| dot(axis, corner));
        seen[2] <= reach && Extent::at(seen).on_screen(projection).is_some()
    }));
    corners.into_iter()
}

/// The part of a convex polygon where `inside` is not negative.
fn clip(polygon: &[Triple], inside: impl Fn(Triple) -> f64) -> Vec<Triple> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (inside(from), inside(to));
        if start >= 0.0 {
            kept.push(from);
        }
        if (start >= 0.0) != (end >= 0.0) {
            kept.push(from_fn(|i| {
                from[i] + (to[i] - from[i]) * start / (start - end)
            }));
        }
    }
    kept
}
