//! A shot as plain transforms with few keys, ready for any format.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use fieldroute_geometry::{Bounds, Mesh};
use fieldroute_render::{Camera, DrawItem, DrawList, Finish, Texture};
use nalgebra::{Isometry3, Matrix3, Quaternion, UnitQuaternion, Vector3};

use super::sampling::{Actor, Part, Presence, Samples, Tint, Track};
use super::thinning::{Keys, thinned};

/// The tolerance that is not asked for, as a share of the scene's size.
const USUAL_TOLERANCE: f64 = 1e-4;
/// Of the tolerance, what a transform's position and its rotation each get. Its parts share the rest.
const ACTOR_SHARE: f32 = 0.4;
/// Half a step of eight bits.
const TINT_TOLERANCE: f32 = 0.002;

pub(super) struct Baked {
    pub seconds: f64,
    /// m.
    pub tolerance: f64,
    pub nodes: Vec<Node>,
    /// As it starts, and how it moves.
    pub camera: Option<(Camera, Node)>,
    /// A picture's width over its height.
    pub aspect: f32,
    pub setting: DrawList,
    pub warnings: Vec<String>,
}

/// A transform. Each list of keys has at least one.
pub(super) struct Node {
    /// No other has it.
    pub name: String,
    pub translation: Keys<Vector3<f32>>,
    pub rotation: Keys<UnitQuaternion<f32>>,
    pub scale: Keys<Vector3<f32>>,
    /// Whether each key of its scale holds until the next, as those do that hide it.
    pub is_stepped: bool,
    pub surface: Option<Surface>,
    pub children: Vec<Node>,
}

pub(super) struct Surface {
    /// Its mesh has its shear and its texture's transform built in.
    pub item: DrawItem,
    pub texture: Option<Texture>,
    pub tints: Keys<Tint>,
}

impl Node {
    fn still(name: String) -> Self {
        Self {
            name,
            translation: vec![(0.0, Vector3::zeros())],
            rotation: vec![(0.0, UnitQuaternion::identity())],
            scale: vec![(0.0, Vector3::repeat(1.0))],
            is_stepped: false,
            surface: None,
            children: Vec::new(),
        }
    }

    fn curve_lengths(&self) -> Vec<usize> {
        let own = [
            self.translation.len(),
            self.rotation.len(),
            self.scale.len(),
        ];
        own.into_iter()
            .filter(|it| *it > 1)
            .chain(self.children.iter().flat_map(Self::curve_lengths))
            .collect()
    }
}

impl Baked {
    pub fn of(samples: Samples, tolerance: Option<f64>) -> Self {
        let size = samples.bounds.map_or(1.0, |it| 2.0 * it.radius()).max(1e-6);
        let usual = 10_f64.powf((f64::from(size) * USUAL_TOLERANCE).log10().floor());
        let tolerance = tolerance.unwrap_or(usual);
        let mut baker = Baker {
            samples: &samples,
            tolerance: tolerance as f32,
            size,
            names: HashSet::new(),
            counts: HashMap::new(),
            warnings: samples.warnings.iter().cloned().collect(),
        };
        // Bodies first, so that they keep their names.
        let mut actors: Vec<&Actor> = samples.actors.iter().collect();
        actors.sort_by_key(|it| !it.is_body);
        let names: Vec<String> = actors.iter().map(|it| baker.free(&it.name)).collect();
        let nodes = actors
            .into_iter()
            .zip(names)
            .map(|(actor, name)| baker.actor(actor, name))
            .collect();
        let camera = baker.camera();
        let mut warnings = baker.warnings;
        if !(samples.setting.fogs.is_empty() && samples.setting.clip_planes.is_empty()) {
            warnings.push("fog and clip planes are not baked".into());
        }
        Self {
            seconds: samples
                .times
                .last()
                .zip(samples.times.first())
                .map_or(0.0, |(last, first)| last - first),
            tolerance,
            nodes,
            camera,
            aspect: samples.aspect,
            warnings,
            setting: samples.setting,
        }
    }

    /// How many keys each translation, rotation and scale has that changes.
    pub fn curve_lengths(&self) -> Vec<usize> {
        self.nodes
            .iter()
            .chain(self.camera.iter().map(|it| &it.1))
            .flat_map(Node::curve_lengths)
            .collect()
    }
}

struct Baker<'a> {
    samples: &'a Samples,
    tolerance: f32,
    /// The scene's, m.
    size: f32,
    names: HashSet<String>,
    counts: HashMap<String, usize>,
    warnings: Vec<String>,
}

impl Baker<'_> {
    fn free(&mut self, wanted: &str) -> String {
        let count = self.counts.entry(wanted.into()).or_insert(1);
        let mut name = wanted.to_owned();
        while !self.names.insert(name.clone()) {
            *count += 1;
            name = format!("{wanted}_{count}");
        }
        name
    }

    fn time(&self, frame: usize) -> f64 {
        self.samples.times[frame] - self.samples.times[0]
    }

    fn keys<T, V>(&self, track: &Track<T>, part: impl Fn(&T) -> V) -> Keys<V> {
        track
            .0
            .iter()
            .map(|(frame, it)| (self.time(*frame), part(it)))
            .collect()
    }

    /// Neither its position nor its turn puts a point within `reach` of it off by more than `tolerance`.
    fn posed(&self, name: String, poses: Keys<Isometry3<f32>>, reach: f32, tolerance: f32) -> Node {
        let positions: Keys<_> = poses
            .iter()
            .map(|it| (it.0, it.1.translation.vector))
            .collect();
        let turns: Keys<_> = poses
            .iter()
            .map(|it| {
                (
                    it.0,
                    UnitQuaternion::new_normalize(it.1.rotation.into_inner()),
                )
            })
            .collect();
        let mut rotation = thinned(&turns, tolerance / reach, |[from, to], share, actual| {
            // Programs disagree on which way is short, near half a turn.
            let blend = (from.dot(to).abs() > 0.1).then(|| slerp(from, to, share));
            blend.map_or(f32::MAX, |it| {
                2.0 * (it.conjugate() * actual.cast::<f64>().into_inner())
                    .imag()
                    .norm() as f32
            })
        });
        for key in 1..rotation.len() {
            if rotation[key].1.dot(&rotation[key - 1].1) < 0.0 {
                rotation[key].1 = UnitQuaternion::new_unchecked(-rotation[key].1.into_inner());
            }
        }
        Node {
            translation: thinned(&positions, tolerance, distance),
            rotation,
            ..Node::still(name)
        }
    }

    fn actor(&mut self, actor: &Actor, name: String) -> Node {
        let reaches = actor.parts.iter().flat_map(|part| {
            let radius = radius_of(part);
            part.places
                .0
                .iter()
                .map(move |(_, it)| it.pose.translation.vector.norm() + radius * it.scale.amax())
        });
        let reach = reaches
            .reduce(f32::max)
            .unwrap_or(0.1 * self.size)
            .max(1e-9);
        let mut node = self.posed(
            name,
            self.keys(&actor.poses, |it| *it),
            reach,
            ACTOR_SHARE * self.tolerance,
        );
        self.hide(&mut node, &actor.presence);
        for part in &actor.parts {
            let mut child = self.part(part);
            if part.presence != actor.presence {
                let mut switch = Node::still(self.free(&format!("{}_shown", part.name)));
                self.hide(&mut switch, &part.presence);
                switch.children.push(child);
                child = switch;
            }
            node.children.push(child);
        }
        node
    }

    /// Scales it to nothing while it is not there, since glTF has no other way that all readers know.
    fn hide(&self, node: &mut Node, presence: &Presence) {
        let ends = presence
            .0
            .iter()
            .flat_map(|&[first, last]| [(first, 1.0), (last + 1, 0.0)]);
        let changes = (!presence.has(0))
            .then_some((0, 0.0))
            .into_iter()
            .chain(ends);
        let changes = changes.filter(|it| it.0 < self.samples.times.len());
        node.scale = changes
            .map(|(frame, size)| (self.time(frame), Vector3::repeat(size)))
            .collect();
        node.is_stepped = true;
    }

    fn part(&mut self, part: &Part) -> Node {
        let (radius, tolerance) = (
            radius_of(part).max(1e-9),
            self.tolerance * (1.0 - 2.0 * ACTOR_SHARE) / 3.0,
        );
        let scales = self.keys(&part.places, |it| it.scale);
        let reach = radius * scales.iter().map(|it| it.1.amax()).fold(1e-9, f32::max);
        let name = self.free(&part.name);
        let tints = thinned(
            &self.keys(&part.tints, |it| *it),
            TINT_TOLERANCE,
            |[from, to], share, actual| {
                // X3D blends colours by hue and glTF does not, so only what is the same either way is dropped.
                let misses = (0..7).map(|it| match it {
                    6 => from[it] + (to[it] - from[it]) * share - actual[it],
                    _ => (from[it] - actual[it])
                        .abs()
                        .max((to[it] - actual[it]).abs()),
                });
                misses.map(f32::abs).fold(0.0, f32::max)
            },
        );
        Node {
            scale: thinned(&scales, tolerance / radius, distance),
            surface: Some(self.surface(part, tints)),
            ..self.posed(
                name,
                self.keys(&part.places, |it| it.pose),
                reach,
                tolerance,
            )
        }
    }

    fn surface(&mut self, part: &Part, tints: Keys<Tint>) -> Surface {
        let mut item = part.item.clone();
        let mut finish = item.finish.as_deref().cloned().unwrap_or_default();
        let first = finish.maps.color.stages.first().map(|it| it.0.clone());
        let texture = first.filter(|_| {
            !item.mesh.texture_coordinates.is_empty() && item.mesh.texture_generator.is_none()
        });
        if texture.is_some() && finish.maps.color.stages.len() == 1 {
            finish.maps.color = Default::default();
        }
        finish.alpha = Default::default();
        if finish != Finish::default() {
            self.warnings.push(format!(
                "{} has more than a material and one texture, and the rest is not baked",
                part.name
            ));
        }
        let shift = texture
            .as_ref()
            .map(|it| it.transform)
            .filter(|it| *it != [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
        if shift.is_some() || part.shear != Matrix3::identity() {
            let mesh: &mut Mesh = Arc::make_mut(&mut item.mesh);
            let for_normals = part
                .shear
                .try_inverse()
                .unwrap_or(Matrix3::identity())
                .transpose();
            mesh.positions
                .iter_mut()
                .for_each(|it| *it = part.shear * *it);
            mesh.normals
                .iter_mut()
                .for_each(|it| *it = (for_normals * *it).normalize());
            for (it, rows) in mesh
                .texture_coordinates
                .iter_mut()
                .zip(shift.iter().cycle())
            {
                *it = rows.map(|[s, t, one]| s * it[0] + t * it[1] + one);
            }
        }
        Surface {
            item,
            texture,
            tints,
        }
    }

    /// A scene with no viewpoint gets a view of all that it starts with.
    fn camera(&mut self) -> Option<(Camera, Node)> {
        let (name, cameras) = (self.free("Camera"), &self.samples.cameras);
        let Some(&(_, first)) = cameras.0.first() else {
            let camera = Camera::framing(Some(self.samples.bounds?));
            return Some((camera, self.posed(name, vec![(0.0, camera.pose)], 1.0, 1.0)));
        };
        if cameras.0.iter().any(|(_, it)| {
            (it.field_of_view, it.orthographic) != (first.field_of_view, first.orthographic)
        }) {
            self.warnings
                .push("the camera's field of view changes, and is baked as it starts".into());
        }
        Some((
            first,
            self.posed(
                name,
                self.keys(cameras, |it| it.pose),
                self.size,
                self.tolerance / 2.0,
            ),
        ))
    }
}

/// Of a ball about its mesh's origin that holds it, before any scale.
fn radius_of(part: &Part) -> f32 {
    let corners = part
        .item
        .mesh
        .bounds()
        .into_iter()
        .flat_map(|it: Bounds| it.corners());
    corners
        .map(|it| (part.shear * it.coords).norm())
        .fold(0.0, f32::max)
}

fn distance([from, to]: [&Vector3<f32>; 2], share: f32, actual: &Vector3<f32>) -> f32 {
    (from + (to - from) * share - actual).norm()
}

fn slerp(from: &UnitQuaternion<f32>, to: &UnitQuaternion<f32>, share: f32) -> Quaternion<f64> {
    let [from, to] =
        [from, to].map(|it| UnitQuaternion::new_normalize(it.into_inner().cast::<f64>()));
    from.try_slerp(&to, share.into(), 1e-9)
        .unwrap_or(from)
        .into_inner()
}
