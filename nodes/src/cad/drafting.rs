//! Small steps in writing a scene.

use std::collections::{HashMap, HashSet};

use fieldroute_core::{Authored, Name, NodeDef, Rotation, Route, Scope, Value};
use nalgebra::{Matrix3, Matrix4, Rotation3, UnitQuaternion, Vector3};

use crate::library::Transform;

/// Hands out names that nothing in a scene has.
#[derive(Clone, Default)]
pub(super) struct Names {
    taken: HashSet<Name>,
    /// The last number that each wanted name was given.
    numbers: HashMap<String, usize>,
}

impl Names {
    pub fn beside(scope: &Scope) -> Self {
        let taken = scope.nodes.keys().cloned().chain(["self".into()]);
        Self {
            taken: taken.collect(),
            ..Self::default()
        }
    }

    /// `wanted`, or else the first free one of `wanted_2`, `wanted_3`…
    pub fn fresh(&mut self, wanted: &str) -> Name {
        let (mut name, number) = (
            Name::from(wanted),
            self.numbers.entry(wanted.into()).or_insert(1),
        );
        while !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{wanted}_{number}").into();
        }
        name
    }

    pub fn add(&mut self, scope: &mut Scope, wanted: &str, node: NodeDef) -> Name {
        let name = self.fresh(wanted);
        scope.nodes.insert(name.clone(), node);
        name
    }
}

pub(super) fn children_of(node: &NodeDef) -> &[Name] {
    node.fields.get("children").map_or(&[], Authored::nodes)
}

pub(super) fn with_children(mut node: NodeDef, children: Vec<Name>) -> NodeDef {
    node.fields.remove("children");
    node.fields
        .extend((!children.is_empty()).then(|| ("children".into(), Authored::Nodes(children))));
    node
}

/// Puts `child` in `parent`, or at the root.
pub(super) fn adopt(scope: &mut Scope, parent: Option<&Name>, child: Name) {
    let Some(parent) = parent.and_then(|it| scope.nodes.get_mut(it)) else {
        return scope.root.push(child);
    };
    let children = parent
        .fields
        .entry("children".into())
        .or_insert(Authored::Nodes(Vec::new()));
    if let Authored::Nodes(children) = children {
        children.push(child);
    }
}

pub(super) fn value_of<'a>(node: &'a NodeDef, field: &str) -> Option<&'a Value> {
    match node.fields.get(field)? {
        Authored::Value(value) => Some(value),
        _ => None,
    }
}

pub(super) fn is_identity(matrix: &Matrix4<f64>) -> bool {
    (matrix - Matrix4::identity()).amax() < 1e-9
}

/// In f32, with what is only rounding beside `scale` made 0.
pub(super) fn tidy(vector: Vector3<f64>, scale: f64) -> Vector3<f32> {
    vector.map(|it| {
        if it.abs() < 1e-7 * scale {
            0.0
        } else {
            it as f32
        }
    })
}

/// A node with a Transform's fields, set so that they come to `matrix`.
pub(super) fn placed(mut node: NodeDef, matrix: &Matrix4<f64>) -> NodeDef {
    let linear: Matrix3<f64> = matrix.fixed_view::<3, 3>(0, 0).into();
    let squares = linear.tr_mul(&linear);
    let is_square =
        (squares - Matrix3::from_diagonal(&squares.diagonal())).amax() <= 1e-6 * squares.amax();
    // The polar decomposition: a stretch along the squares' eigenvectors, and then a turn.
    let eigen = (!is_square)
        .then(|| squares.try_symmetric_eigen(f64::EPSILON, 200))
        .flatten();
    let axes = eigen.map_or(Matrix3::identity(), |it| {
        it.eigenvectors * it.eigenvectors.determinant().signum()
    });
    let mut images = [0, 1, 2].map(|it| linear * axes.column(it));
    let mut scale = Vector3::from(images.map(|it| it.norm()));
    if scale.max() - scale.min() < 1e-6 * scale.max() {
        scale.fill(if (scale.x - 1.0).abs() < 1e-6 {
            1.0
        } else {
            scale.x
        });
    }
    if linear.determinant() < 0.0 {
        (scale.x, images[0]) = (-scale.x, -images[0]);
    }
    let images = images.map(|it| it.try_normalize(0.0));
    // A flattened axis goes where the other two leave it.
    let image = |axis: usize| {
        images[axis].or_else(|| Some(images[(axis + 1) % 3]?.cross(&images[(axis + 2) % 3]?)))
    };
    let turned =
        Matrix3::from_columns(&[0, 1, 2].map(|it| image(it).unwrap_or(Vector3::ith(it, 1.0))));

    for field in [
        "translation",
        "rotation",
        "scale",
        "scaleOrientation",
        "center",
    ] {
        node.fields.remove(field);
    }
    let translation = matrix.column(3).xyz();
    if translation != Vector3::zeros() {
        node = node.with(
            Transform::translation,
            tidy(translation, translation.amax()),
        );
    }
    if scale != Vector3::repeat(1.0) {
        node = node.with(Transform::scale, scale.cast::<f32>());
    }
    for (field, turn) in [
        (Transform::rotation, turned * axes.transpose()),
        (Transform::scaleOrientation, axes),
    ] {
        let turn = UnitQuaternion::from(Rotation3::from_matrix_unchecked(turn));
        if let Some((axis, angle)) = turn.axis_angle().filter(|it| it.1 > 1e-7) {
            node = node.with(
                field,
                Rotation {
                    axis: tidy(*axis, 1.0),
                    angle: angle as f32,
                },
            );
        }
    }
    node
}

/// Removes `doomed`, and what they hold, unless something else holds it. Gives the routes that went too.
pub(super) fn prune(scope: &mut Scope, doomed: Vec<Name>) -> Vec<Route> {
    let beneath = |mut waiting: Vec<Name>| {
        let mut reached = HashSet::new();
        while let Some(name) = waiting.pop() {
            if let Some(node) = scope
                .nodes
                .get(&name)
                .filter(|_| reached.insert(name.clone()))
            {
                waiting.extend(node.held().cloned());
            }
        }
        reached
    };
    let mut doomed = beneath(doomed);
    let others = scope.nodes.keys().filter(|it| !doomed.contains(*it));
    let needed = beneath(others.chain(&scope.root).cloned().collect());
    doomed.retain(|it| !needed.contains(it));
    scope.nodes.retain(|name, _| !doomed.contains(name));
    scope.layout.retain(|name, _| !doomed.contains(name));
    scope.pins.retain(|name, _| !doomed.contains(name));
    let is_cut = |it: &mut Route| doomed.contains(&it.from.node) || doomed.contains(&it.to.node);
    scope.routes.extract_if(.., is_cut).collect()
}
