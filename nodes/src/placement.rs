//! A matrix to the world, taken apart so that a rigid body can stand under it.

use fieldroute_core::{Graph, NodeId};
use nalgebra::{
    Isometry3, Matrix3, Matrix4, Point3, Quaternion, Rotation3, UnitQuaternion, Vector3,
};

use crate::facets::{Frame, Pose};

/// The coordinates that a node stands in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    matrix: Matrix4<f32>,
    inverse: Matrix4<f32>,
    pub rotation: UnitQuaternion<f32>,
    /// Along its own axes. A mirror shows as a negative x.
    pub scale: Vector3<f32>,
    /// Whether it changes nothing.
    pub is_world: bool,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            matrix: Matrix4::identity(),
            inverse: Matrix4::identity(),
            rotation: UnitQuaternion::identity(),
            scale: Vector3::repeat(1.0),
            is_world: true,
        }
    }
}

impl Placement {
    /// `None` if the matrix flattens space, or is not finite.
    pub fn of(matrix: &Matrix4<f32>) -> Option<Self> {
        if *matrix == Matrix4::identity() {
            return Some(Self::default());
        }
        let linear: Matrix3<f32> = matrix.fixed_view::<3, 3>(0, 0).into();
        let y = linear.column(1).try_normalize(0.0)?;
        let x = y.cross(&linear.column(2)).try_normalize(0.0)?;
        let axes = Rotation3::from_basis_unchecked(&[x, y, x.cross(&y)]);
        let mut scale = Vector3::from_fn(|axis, _| linear.column(axis).norm());
        scale.x = scale.x.copysign(linear.determinant());
        let inverse = matrix.try_inverse()?;
        let is_finite = matrix
            .iter()
            .chain(&inverse)
            .chain(&scale)
            .all(|n| n.is_finite());
        is_finite.then(|| Self {
            matrix: *matrix,
            inverse,
            rotation: axes.into(),
            scale,
            is_world: false,
        })
    }

    /// Whether its axes are still at right angles.
    pub fn is_square(&self) -> bool {
        let rebuilt = self.rotation.to_rotation_matrix() * Matrix3::from_diagonal(&self.scale);
        (rebuilt - self.matrix.fixed_view::<3, 3>(0, 0)).amax() <= 1e-4 * self.scale.amax()
    }

    pub fn point_to_world(&self, point: Vector3<f32>) -> Vector3<f32> {
        self.matrix.transform_point(&Point3::from(point)).coords
    }

    pub fn point_to_local(&self, point: Vector3<f32>) -> Vector3<f32> {
        self.inverse.transform_point(&Point3::from(point)).coords
    }

    /// For velocities and forces, which keep their SI size under any scale.
    pub fn vector_to_world(&self, vector: Vector3<f32>) -> Vector3<f32> {
        self.rotation * self.mirrored(vector)
    }

    pub fn vector_to_local(&self, vector: Vector3<f32>) -> Vector3<f32> {
        self.mirrored(self.rotation.inverse() * vector)
    }

    /// Takes directions to the world, as `vector_to_world` does.
    pub fn axes(&self) -> Matrix3<f32> {
        Matrix3::from_columns(&[0, 1, 2].map(|it| self.vector_to_world(Vector3::ith(it, 1.0))))
    }

    pub fn normal_to_local(&self, normal: Vector3<f32>) -> Vector3<f32> {
        let local = self.matrix.fixed_view::<3, 3>(0, 0).tr_mul(&normal);
        local.try_normalize(0.0).unwrap_or(local)
    }

    /// For spins, torques and axes of turning, which a mirror reverses.
    pub fn spin_to_world(&self, spin: Vector3<f32>) -> Vector3<f32> {
        self.vector_to_world(spin) * self.scale.x.signum()
    }

    pub fn spin_to_local(&self, spin: Vector3<f32>) -> Vector3<f32> {
        self.vector_to_local(spin) * self.scale.x.signum()
    }

    pub fn pose_to_world(
        &self,
        position: Vector3<f32>,
        turn: UnitQuaternion<f32>,
    ) -> Isometry3<f32> {
        let turn = self.rotation * self.mirrored_turn(turn);
        Isometry3::from_parts(self.point_to_world(position).into(), turn)
    }

    pub fn turn_to_local(&self, turn: UnitQuaternion<f32>) -> UnitQuaternion<f32> {
        self.mirrored_turn(self.rotation.inverse() * turn)
    }

    fn mirrored(&self, vector: Vector3<f32>) -> Vector3<f32> {
        Vector3::new(vector.x * self.scale.x.signum(), vector.y, vector.z)
    }

    fn mirrored_turn(&self, turn: UnitQuaternion<f32>) -> UnitQuaternion<f32> {
        let axis = self.mirrored(turn.imag()) * self.scale.x.signum();
        UnitQuaternion::new_unchecked(Quaternion::from_parts(turn.w, axis))
    }
}

impl Pose {
    #[inline]
    pub fn matrix(self, graph: &mut Graph, node: NodeId) -> Matrix4<f32> {
        let turn = graph.get(node, self.orientation).quaternion();
        Isometry3::from_parts(graph.get(node, self.position).into(), turn).to_homogeneous()
    }
}

impl Frame {
    /// The matrix from a node's contents to the world, given its parent's.
    #[inline]
    pub fn within(&self, parent: &Matrix4<f32>, graph: &mut Graph, node: NodeId) -> Matrix4<f32> {
        match *self {
            Self::Same => *parent,
            Self::Local(local) => product(parent, &local(graph, node)),
            Self::Facing(turn) => turn(parent, graph, node).map_or(*parent, |it| parent * it),
            Self::Rigid(pose) if *parent == Matrix4::identity() => pose.matrix(graph, node),
            Self::Rigid(pose) => match Placement::of(parent) {
                Some(placement) => {
                    let turn = graph.get(node, pose.orientation).quaternion();
                    let rigid = placement.pose_to_world(graph.get(node, pose.position), turn);
                    rigid
                        .to_homogeneous()
                        .prepend_nonuniform_scaling(&placement.scale)
                }
                None => parent * pose.matrix(graph, node),
            },
        }
    }
}

/// `a * b`, a column at a time, which compiles to vector instructions as nalgebra's does not.
#[inline]
fn product(a: &Matrix4<f32>, b: &Matrix4<f32>) -> Matrix4<f32> {
    let [x, y, z, w] = &a.data.0;
    let mut product = Matrix4::zeros();
    for (column, b) in product.data.0.iter_mut().zip(&b.data.0) {
        for row in 0..4 {
            column[row] = x[row] * b[0] + y[row] * b[1] + z[row] * b[2] + w[row] * b[3];
        }
    }
    product
}
