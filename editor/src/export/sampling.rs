//! Where everything is in each frame of a shot.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use fieldroute_geometry::Bounds;
use fieldroute_nodes::{Carrier, Simulation};
use fieldroute_render::{Camera, DrawItem, DrawList};
use nalgebra::{Isometry3, Matrix3, Matrix4, Rotation3, UnitQuaternion, Vector3};

use super::order::Order;
use super::shot::{Operator, Run};

/// A value by frame. Of a stretch in which it is the same, only the ends are kept.
pub(super) struct Track<T>(pub Vec<(usize, T)>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Track<T> {
    fn add(&mut self, frame: usize, value: T, is_same: impl Fn(&T, &T) -> bool) {
        match &mut self.0[..] {
            [.., (_, first), (end, last)] if is_same(first, &value) && is_same(last, &value) => {
                *end = frame
            }
            _ => self.0.push((frame, value)),
        }
    }

    pub fn at(&self, frame: usize) -> Option<&T> {
        Some(
            &self
                .0
                .get(self.0.partition_point(|it| it.0 <= frame).checked_sub(1)?)?
                .1,
        )
    }
}

/// The stretches of frames in which something is there, each with its first and its last.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Presence(pub Vec<[usize; 2]>);

impl Presence {
    fn add(&mut self, frame: usize) {
        match self.0.last_mut() {
            Some([_, last]) if *last + 1 == frame => *last = frame,
            _ => self.0.push([frame; 2]),
        }
    }

    pub fn has(&self, frame: usize) -> bool {
        self.0
            .iter()
            .any(|&[first, last]| (first..=last).contains(&frame))
    }
}

/// A scale, then a turn, then a move.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub pose: Isometry3<f32>,
    pub scale: Vector3<f32>,
}

/// Diffuse colour, emissive colour, transparency.
pub(super) type Tint = [f32; 7];

pub(super) struct Actor {
    pub name: String,
    pub is_body: bool,
    pub poses: Track<Isometry3<f32>>,
    pub presence: Presence,
    pub parts: Vec<Part>,
}

pub(super) struct Part {
    pub name: String,
    /// As it first was.
    pub item: DrawItem,
    /// What its first matrix had that no place has.
    pub shear: Matrix3<f32>,
    /// Within its actor.
    pub places: Track<Place>,
    pub tints: Track<Tint>,
    pub presence: Presence,
}

#[derive(Default)]
pub(super) struct Samples {
    /// Scene times, s.
    pub times: Vec<f64>,
    pub actors: Vec<Actor>,
    pub cameras: Track<Camera>,
    /// The first frame, for its lights and its background.
    pub setting: DrawList,
    /// Of the first frame that draws anything.
    pub bounds: Option<Bounds>,
    pub aspect: f32,
    pub warnings: BTreeSet<String>,
    actor_places: HashMap<u64, usize>,
    part_places: HashMap<u64, usize>,
}

impl Samples {
    pub fn take<R: Run>(run: &mut R, order: &Order, path: &Path) -> Result<Self, R::Error> {
        let times = order.shot.times(true, path)?;
        let operator = Operator::new(run.simulation(), &order.shot, &times, path)?;
        let mut samples = Self {
            aspect: f32::from(order.size[0]) / f32::from(order.size[1]),
            ..Self::default()
        };
        for (frame, &time) in times.iter().enumerate() {
            let moment = operator.go_to(run, time, path)?;
            if let Some(camera) = operator.camera(moment) {
                samples.cameras.add(frame, camera, Camera::eq);
            }
            for carrier in moment.carriers() {
                samples.add(frame, moment, &carrier);
            }
            samples.follow_setting(frame, moment.draw_list());
        }
        samples.times = times;
        Ok(samples)
    }

    fn follow_setting(&mut self, frame: usize, list: &DrawList) {
        self.bounds = self.bounds.or_else(|| list.loose_bounds());
        let lights = |list: &DrawList| {
            Vec::from_iter(
                list.lights
                    .iter()
                    .map(|it| (it.kind, it.color, it.intensity)),
            )
        };
        if frame == 0 {
            self.setting = list.clone();
        } else if lights(list) != lights(&self.setting)
            || list.background != self.setting.background
        {
            self.warnings
                .insert("lights and the background change, and are baked as they start".into());
        }
    }

    fn add(&mut self, frame: usize, moment: &mut Simulation, carrier: &Carrier) {
        let place = *self.actor_places.entry(carrier.id).or_insert_with(|| {
            self.actors.push(Actor {
                name: moment.graph().path(carrier.node),
                is_body: carrier.is_body,
                poses: Track::default(),
                presence: Presence::default(),
                parts: Vec::new(),
            });
            self.actors.len() - 1
        });
        let actor = &mut self.actors[place];
        actor.poses.add(frame, carrier.pose, Isometry3::eq);
        actor.presence.add(frame);
        let inverse = carrier.pose.inverse().to_homogeneous();
        for &index in &carrier.items {
            let item = moment.drawn()[index].clone();
            let (within, shear) = take_apart(&(inverse * item.transform));
            let place = *self.part_places.entry(item.id).or_insert_with(|| {
                let shape = moment
                    .nodes_above_item(index)
                    .first()
                    .map(|&it| moment.graph().path(it));
                actor.parts.push(Part {
                    name: shape.unwrap_or_default(),
                    item: item.clone(),
                    shear,
                    places: Track::default(),
                    tints: Track::default(),
                    presence: Presence::default(),
                });
                actor.parts.len() - 1
            });
            let part = &mut actor.parts[place];
            if !Arc::ptr_eq(&part.item.mesh, &item.mesh)
                || part.item.finish != item.finish
                || (part.shear - shear).amax() > 1e-3
            {
                self.warnings.insert(format!(
                    "{} changes its mesh, texture or shear, and is baked with its first",
                    part.name
                ));
            }
            let noise = 1e-6
                * (carrier.pose.translation.vector.amax() + within.pose.translation.vector.amax());
            part.places.add(frame, within, |a, b| {
                (a.pose.translation.vector - b.pose.translation.vector).amax() <= noise
                    && (a.pose.rotation.coords - b.pose.rotation.coords).amax() <= 1e-6
                    && (a.scale - b.scale).amax() <= 1e-6 * a.scale.amax()
            });
            part.tints.add(frame, tint_of(&item), Tint::eq);
            part.presence.add(frame);
        }
    }
}

fn tint_of(item: &DrawItem) -> Tint {
    item.material
        .map_or([1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0], |it| {
            let ([red, green, blue], glow) = (it.diffuse, it.emissive);
            [red, green, blue, glow[0], glow[1], glow[2], it.transparency]
        })
}

/// A matrix as a place, after a shear. A mirror shows as a negative scale.
fn take_apart(matrix: &Matrix4<f32>) -> (Place, Matrix3<f32>) {
    let linear = matrix.cast::<f64>().fixed_view::<3, 3>(0, 0).into_owned();
    // The first two axes that are not flattened give the turn.
    let turn = (0..3).find_map(|first| {
        let mut axes = [Vector3::zeros(); 3];
        let (second, third) = ((first + 1) % 3, (first + 2) % 3);
        axes[first] = linear.column(first).try_normalize(1e-30)?;
        axes[third] = axes[first]
            .cross(&linear.column(second))
            .try_normalize(1e-30)?;
        axes[second] = axes[third].cross(&axes[first]);
        Some(Rotation3::from_basis_unchecked(&axes))
    });
    let turn = turn.unwrap_or_default();
    let rest = turn.inverse() * linear;
    let scale = rest.diagonal();
    let shear = Matrix3::from_fn(|row, column| match rest[(row, column)] / scale[row] {
        _ if row == column => 1.0,
        ratio if ratio.is_finite() && rest[(row, column)].abs() > 1e-5 * scale[column].abs() => {
            ratio as f32
        }
        _ => 0.0,
    });
    let pose = Isometry3::from_parts(
        matrix.column(3).xyz().into(),
        UnitQuaternion::from(turn).cast(),
    );
    (
        Place {
            pose,
            scale: scale.cast(),
        },
        shear,
    )
}
