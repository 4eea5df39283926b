//! H3D's two groups.

use fieldroute_core::{Graph, NodeId};
use nalgebra::{Matrix4, RowVector4};

use super::members::grouping_node;
use crate::facets::{Frame, Grouping};

grouping_node! {
    /// Places its children by a matrix.
    pub struct MatrixTransform {
        /// Row by row, with the translation at the ends of the first three rows, as in H3D. One
        /// with its translation in the last row instead is taken column by column.
        inout matrix: Matrix4<f32> = Matrix4::<f32>::identity() => principal();
    }
    category("Grouping").with(MatrixTransform::grouping(Frame::Local(matrix))).checked_by(|io| {
        let matrix = io.get(MatrixTransform::matrix);
        (!is_affine(&matrix) && !is_affine(&matrix.transpose()))
            .then(|| "its matrix's last row is taken as 0 0 0 1: a group has no perspective".into())
    })
}

fn is_affine(matrix: &Matrix4<f32>) -> bool {
    (matrix.row(3) - RowVector4::new(0.0, 0.0, 0.0, 1.0)).amax() < 1e-6
}

fn matrix(graph: &mut Graph, node: NodeId) -> Matrix4<f32> {
    h3d_matrix(graph.get(node, MatrixTransform::matrix))
}

/// What a field means whose numbers go row by row. They fill the columns of its value.
pub(in crate::library) fn h3d_matrix(by_columns: Matrix4<f32>) -> Matrix4<f32> {
    let mut matrix = by_columns.transpose();
    if !is_affine(&matrix) && is_affine(&by_columns) {
        matrix = by_columns;
    }
    matrix.set_row(3, &RowVector4::new(0.0, 0.0, 0.0, 1.0));
    matrix
}

grouping_node! {
    /// A Group that can be switched off, as in H3D.
    pub struct ToggleGroup {
        /// Whether its children are drawn.
        inout graphicsOn: bool = true => principal();
        /// Whether a haptic device feels them.
        inout hapticsOn: bool = true => principal();
    }
    category("Grouping").with(ToggleGroup).with(Grouping {
        chooser: Some(|graph, node, _| (!graph.get(node, ToggleGroup::graphicsOn)).then_some(-1)),
        ..ToggleGroup::grouping(Frame::Same)
    })
}
