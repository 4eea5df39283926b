//! The tree of a glTF's nodes, to Transforms.

use fieldroute_core::{Name, NodeDef, Rotation};
use nalgebra::{Matrix3, Matrix4, Quaternion, Rotation3, UnitQuaternion, Vector3};

use super::accessors::Data;
use super::meshes::Meshes;
use super::schema::{Node, Root, item};
use super::{extras, fixtures};
use crate::models::builder::{Builder, Fill};
use crate::models::outcome::{Outcome, refusal};

/// Adds the scene that the file shows. Gives each node's Transform, if it is in that scene.
pub(super) fn add(
    root: &Root,
    data: &mut Data<'_>,
    builder: &mut Builder<'_>,
) -> Outcome<Vec<Option<Name>>> {
    let tops = tops(root, builder)?;
    let order = outermost_first(root, &tops, builder.limits().depth)?;
    if order.len() < root.nodes.len() {
        let (others, all) = (root.nodes.len() - order.len(), root.nodes.len());
        builder.warn(format!(
            "{others} of its {all} nodes are not in the scene that it shows, and are left out"
        ));
    }

    let given = |index: usize| {
        let node = &root.nodes[index];
        let mesh = node.mesh.and_then(|it| root.meshes.get(it));
        mesh.filter(|_| node.name.is_empty())
            .map_or(&node.name, |it| &it.name)
    };
    let materials = root.materials.iter().map(|it| &it.name);
    (order.iter().map(|it| given(*it)).chain(materials)).for_each(|it| builder.names.reserve(it));
    let mut names = vec![None; root.nodes.len()];
    // A node's own name goes before one that is borrowed from a mesh.
    for is_borrowed in [false, true] {
        for &index in order
            .iter()
            .filter(|it| root.nodes[**it].name.is_empty() == is_borrowed)
        {
            names[index] = Some(builder.names.claim(given(index), "Transform"));
        }
    }

    let named =
        |indices: &[usize]| Vec::from_iter(indices.iter().filter_map(|it| names[*it].clone()));
    let mut meshes = Meshes::new(root);
    for (&index, name) in order.iter().zip(named(&order)) {
        let node = &root.nodes[index];
        let mut children = match node.mesh {
            Some(mesh) => meshes.shapes(mesh, data, builder)?,
            None => Vec::new(),
        };
        children.extend(fixtures::add(root, node, builder)?);
        children.extend(named(&node.children));
        if node.skin.is_some() {
            builder.warn(
                "skins are left out: their meshes are drawn as they were modelled, and do not bend",
            );
        }
        let transform =
            placed(node, children, builder)?.hold("metadata", extras::add(&node.extras, builder)?);
        builder.put(name, transform)?;
    }
    builder.scope.root = named(&tops);
    Ok(names)
}

fn tops(root: &Root, builder: &mut Builder<'_>) -> Outcome<Vec<usize>> {
    if root.scenes.is_empty() {
        let mut is_top = vec![true; root.nodes.len()];
        for &child in root.nodes.iter().flat_map(|it| &it.children) {
            item(&root.nodes, child, "node")?;
            is_top[child] = false;
        }
        return Ok((0..is_top.len()).filter(|it| is_top[*it]).collect());
    }
    let shown = root.scene.unwrap_or(0);
    if root.scenes.len() > 1 {
        builder.warn(format!(
            "of its {} scenes, only scene {shown} is read",
            root.scenes.len()
        ));
    }
    Ok(item(&root.scenes, shown, "scene")?.nodes.clone())
}

fn outermost_first(root: &Root, tops: &[usize], most_depth: usize) -> Outcome<Vec<usize>> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; root.nodes.len()]);
    let mut waiting: Vec<(usize, usize)> = tops.iter().rev().map(|it| (*it, 1)).collect();
    while let Some((index, depth)) = waiting.pop() {
        let node = item(&root.nodes, index, "node")?;
        if std::mem::replace(&mut is_seen[index], true) {
            return Err(refusal(format!(
                "node {index} contains itself or has two parents, which glTF forbids"
            )));
        }
        if depth > most_depth {
            return Err(refusal(format!(
                "nodes are nested more than {most_depth} deep; --max-depth raises the limit"
            )));
        }
        order.push(index);
        waiting.extend(node.children.iter().rev().map(|it| (*it, depth + 1)));
    }
    Ok(order)
}

/// From x, y, z and w. One of no length is no turn.
pub(super) fn rotation(numbers: [f32; 4]) -> Rotation {
    let turn = UnitQuaternion::try_new(Quaternion::from(numbers), 1e-12);
    turn.map(Rotation::from).unwrap_or_default()
}

fn placed(node: &Node, mut children: Vec<Name>, builder: &mut Builder<'_>) -> Outcome<NodeDef> {
    let mut translation = Vector3::from(node.translation);
    let mut turn = node.rotation.map(rotation).unwrap_or_default();
    let mut scale = Vector3::from(node.scale.unwrap_or([1.0; 3]));
    // Some programs write the identity beside the other three.
    let matrix = node.matrix.map(|it| Matrix4::from_column_slice(&it));
    if let Some(matrix) = matrix.filter(|it| *it != Matrix4::identity()) {
        let linear: Matrix3<f32> = matrix.fixed_view::<3, 3>(0, 0).into();
        let parts = turn_and_scale(linear);
        translation = matrix.column(3).xyz();
        (turn, scale) = parts.unwrap_or((Rotation::default(), Vector3::repeat(1.0)));
        if parts.is_none() {
            // The field lists its numbers row by row.
            let inner =
                NodeDef::new("MatrixTransform").set("matrix", linear.transpose().to_homogeneous());
            children = vec![builder.add(inner.hold_all("children", children))?];
        }
    }
    Ok(NodeDef::new("Transform")
        .set("translation", translation)
        .set("rotation", turn)
        .set("scale", scale)
        .hold_all("children", children))
}

/// Nothing if it shears or flattens.
fn turn_and_scale(linear: Matrix3<f32>) -> Option<(Rotation, Vector3<f32>)> {
    /// What six printed digits leave of a right angle's cosine, and of a length of 1.
    const ROUNDING: f32 = 1e-5;
    let mut scale = Vector3::from_fn(|axis, _| linear.column(axis).norm());
    let mut axes = Matrix3::from_fn(|row, axis| linear[(row, axis)] / scale[axis]);
    let skew = axes.transpose() * axes - Matrix3::identity();
    if !skew.iter().all(|it| it.abs() < ROUNDING) {
        return None;
    }
    if scale.iter().all(|it| (it - 1.0).abs() < ROUNDING / 10.0) {
        scale.fill(1.0);
    }
    if axes.column(0).cross(&axes.column(1)).dot(&axes.column(2)) < 0.0 {
        scale.x = -scale.x;
        axes.column_mut(0).neg_mut();
    }
    let turn = UnitQuaternion::from_rotation_matrix(&Rotation3::from_matrix_unchecked(axes));
    Some((turn.into(), scale))
}
