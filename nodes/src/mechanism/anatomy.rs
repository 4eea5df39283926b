//! What is drawn, as rigid solids.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use fieldroute_core::NodeId;
use fieldroute_geometry::Mesh;
use fieldroute_geometry::solid::{Features, Point, Solid, Surface};
use nalgebra::{Isometry3, Matrix4};

use crate::library::SolidPart;
use crate::simulation::Simulation;

/// A SolidPart, or else all the other Shapes that one body or Transform carries.
#[derive(Clone)]
pub(super) struct Piece {
    /// The same from moment to moment.
    pub id: (u64, Option<NodeId>),
    /// The body or Transform.
    pub carrier: NodeId,
    /// The carrier's.
    pub pose: Isometry3<f64>,
    pub form: Arc<Form>,
}

type PlacedMesh = (Arc<Mesh>, Matrix4<f64>);

/// In its carrier's coordinates.
pub(super) struct Form {
    pub name: String,
    pub solid: Solid,
    /// Of a ball around it.
    pub center: Point,
    pub radius: f64,
    features: OnceLock<Features>,
    meshes: Vec<PlacedMesh>,
}

impl Form {
    fn new(name: String, meshes: Vec<PlacedMesh>) -> Self {
        let mut surface = Surface::default();
        meshes
            .iter()
            .for_each(|(mesh, matrix)| surface.add(mesh, matrix));
        let surface = surface.welded().facing_out();
        let [least, most] = surface.bounds().unwrap_or_default();
        Self {
            name,
            center: least.lerp(&most, 0.5),
            radius: (most - least).norm() / 2.0,
            solid: Solid::new(surface),
            features: OnceLock::new(),
            meshes,
        }
    }

    pub fn features(&self) -> &Features {
        self.features
            .get_or_init(|| Features::of(self.solid.surface()))
    }

    fn is_of(&self, meshes: &[PlacedMesh]) -> bool {
        // The matrices have been through the carrier's pose and back, in f32.
        let is_same = |(old, new): (&PlacedMesh, &PlacedMesh)| {
            let change = new.1 - old.1;
            Arc::ptr_eq(&old.0, &new.0)
                && change.fixed_columns::<3>(0).amax() <= 1e-4 * old.1.fixed_columns::<3>(0).amax()
                && change.column(3).amax() <= 1e-3 * self.radius
        };
        self.meshes.len() == meshes.len() && self.meshes.iter().zip(meshes).all(is_same)
    }
}

impl Piece {
    /// An overlap shallower than this is the rounding of faces that lie on each other, m.
    pub fn slack_with(&self, other: &Self) -> f64 {
        let far = self.pose.translation.vector.amax() + self.form.center.coords.amax();
        2e-4 * self.form.radius.min(other.form.radius) + 1e-6 * far
    }
}

/// The scene's pieces as they now stand. Those of `known` that have only moved are not made again.
pub(super) fn pieces(simulation: &mut Simulation, known: &[Piece]) -> Vec<Piece> {
    let known: HashMap<_, _> = known.iter().map(|it| (it.id, &it.form)).collect();
    let mut pieces = Vec::new();
    for carrier in simulation.carriers() {
        let pose: Isometry3<f64> = carrier.pose.cast();
        let mut groups: Vec<(Option<NodeId>, Vec<_>)> = Vec::new();
        for &item in carrier
            .items
            .iter()
            .filter(|&&it| !simulation.drawn()[it].mesh.triangles.is_empty())
        {
            let is_part = |it: &NodeId| {
                simulation
                    .graph()
                    .node_type(*it)
                    .is_some_and(|it| it.facet::<SolidPart>().is_some())
            };
            let owner = simulation.nodes_above_item(item).into_iter().find(is_part);
            let drawn = &simulation.drawn()[item];
            let mesh = (
                drawn.mesh.clone(),
                pose.inverse().to_homogeneous() * drawn.transform.cast::<f64>(),
            );
            match groups.iter_mut().find(|it| it.0 == owner) {
                Some(group) => group.1.push(mesh),
                None => groups.push((owner, vec![mesh])),
            }
        }
        for (owner, meshes) in groups {
            let id = (carrier.id, owner);
            let form = known
                .get(&id)
                .filter(|it| it.is_of(&meshes))
                .map(|it| Arc::clone(it))
                .unwrap_or_else(|| {
                    let given =
                        owner.map(|it| simulation.scenery().0.get(it, SolidPart::name).to_string());
                    let name = given
                        .filter(|it| !it.is_empty())
                        .unwrap_or_else(|| simulation.graph().path(owner.unwrap_or(carrier.node)));
                    Arc::new(Form::new(name, meshes))
                });
            pieces.push(Piece {
                id,
                carrier: carrier.node,
                pose,
                form,
            });
        }
    }
    pieces
}

/// The pairs that are carried apart, and may be within `reach` of each other.
pub(super) fn near_pairs(pieces: &[Piece], reach: f64) -> Vec<[usize; 2]> {
    let mut balls: Vec<_> = (pieces.iter().enumerate())
        .map(|(place, it)| {
            (
                place,
                it.pose * it.form.center,
                it.form.radius + reach / 2.0,
            )
        })
        .collect();
    balls.sort_by(|a, b| (a.1.x - a.2).total_cmp(&(b.1.x - b.2)));
    let mut pairs = Vec::new();
    for (index, &(a, center, radius)) in balls.iter().enumerate() {
        for &(b, other, more) in balls[index + 1..]
            .iter()
            .take_while(|it| it.1.x - it.2 <= center.x + radius)
        {
            if pieces[a].id.0 != pieces[b].id.0 && (other - center).norm() <= radius + more {
                pairs.push([a.min(b), a.max(b)]);
            }
        }
    }
    pairs.sort_unstable();
    pairs
}

/// The box around each piece, in the world, by its name.
pub(crate) fn part_bounds(simulation: &mut Simulation) -> HashMap<String, [Point; 2]> {
    let bounds = |piece: Piece| {
        let points = piece
            .form
            .solid
            .surface()
            .points
            .iter()
            .map(|it| [piece.pose * it; 2]);
        Some((
            piece.form.name.clone(),
            points.reduce(|a, b| [a[0].inf(&b[0]), a[1].sup(&b[1])])?,
        ))
    };
    pieces(simulation, &[])
        .into_iter()
        .filter_map(bounds)
        .collect()
}
