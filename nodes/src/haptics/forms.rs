//! A geometry as the force loop feels it: a pose, and a form with all stretching built in.

use std::sync::Arc;

use fieldroute_core::NodeId;
use fieldroute_geometry::{Mesh, is_closed};
use fieldroute_haptics::{Form, Pose, Vector, precise};
use fieldroute_physics::Shape as Solid;
use nalgebra::{Matrix3, Matrix4, Point3, Vector3};

use crate::facets::Geometry;
use crate::meshes::Meshes;
use crate::placement::Placement;
use crate::reader::Reader;

/// One use of a geometry. Its form is made when it is first wanted, and kept while it only moves.
pub(super) struct Felt {
    pub pose: Pose,
    /// Of the coordinates that it stands in.
    pub placement: Placement,
    pub is_two_sided: bool,
    /// Of a ball about its origin that holds it, m.
    pub radius: f64,
    mesh: Arc<Mesh>,
    /// From the mesh's coordinates to those of `pose`.
    stretch: Matrix3<f32>,
    exact: Option<Solid>,
    /// With whether it was made for feeling from outside only.
    form: Option<(bool, Option<Form>)>,
}

impl Felt {
    /// `None` if there is nothing to feel. `old` is what it was before.
    pub fn of(
        reader: &mut Reader<'_>,
        meshes: &mut Meshes,
        node: NodeId,
        matrix: &Matrix4<f32>,
        old: Option<Self>,
    ) -> Option<Self> {
        let look = meshes.look(reader, node).filter(|it| !it.mesh.is_empty())?;
        let placement = Placement::of(matrix)?;
        let pose = precise(&placement.pose_to_world(Vector3::zeros(), Default::default()));
        let linear = matrix.fixed_view::<3, 3>(0, 0) * Matrix3::from_diagonal(&look.scale);
        let stretch = placement.rotation.inverse().to_rotation_matrix() * linear;
        // A parent that only turns still shakes the last bits of the stretch.
        let is_same = |it: &Self| {
            Arc::ptr_eq(&it.mesh, &look.mesh)
                && (it.stretch - stretch).amax() <= 1e-5 * stretch.amax()
        };
        let is_two_sided = look.two_sided;
        if let Some(old) = old.filter(is_same) {
            return Some(Self {
                pose,
                placement,
                is_two_sided,
                ..old
            });
        }
        let exact = reader
            .facet::<Geometry>(node)
            .filter(|_| placement.is_square());
        let reach = look
            .mesh
            .positions
            .iter()
            .map(|it| (stretch * it.coords).cast::<f64>().norm());
        Some(Self {
            pose,
            placement,
            is_two_sided,
            // A round solid stands a little out of its mesh.
            radius: 1.01 * reach.fold(0.0, f64::max),
            exact: exact.and_then(|it| (it.solid)(reader, node, placement.scale.abs())),
            mesh: look.mesh,
            stretch,
            form: None,
        })
    }

    /// A whole primitive that is felt from outside only is exact, and has no facets.
    pub fn form(&mut self, is_outside_only: bool) -> Option<Form> {
        if self.form.as_ref().is_none_or(|it| it.0 != is_outside_only) {
            self.form = Some((is_outside_only, self.make(is_outside_only)));
        }
        self.form.as_ref()?.1.clone()
    }

    fn make(&self, is_outside_only: bool) -> Option<Form> {
        if let Some(exact) = self
            .exact
            .as_ref()
            .filter(|_| is_outside_only && is_closed(&self.mesh.welded().1))
        {
            return Form::of(exact);
        }
        let mesh = &*self.mesh;
        let points: Vec<Point3<f32>> = mesh.positions.iter().map(|it| self.stretch * it).collect();
        let is_mirrored = self.stretch.cast::<f64>().determinant() < 0.0;
        let triangles = mesh
            .triangles
            .iter()
            .map(|&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
        let lines = mesh.lines.iter().map(|&[a, b]| [a, b, b]);
        Form::mesh(
            &points,
            triangles
                .chain(lines)
                .chain(mesh.points.iter().map(|&it| [it; 3])),
        )
    }

    /// How far a point is from the ball that holds it, m.
    pub fn distance_to(&self, point: Vector) -> f64 {
        (point - self.pose.translation.vector).norm() - self.radius
    }
}
