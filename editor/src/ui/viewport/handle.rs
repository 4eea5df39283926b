//! A node as the gizmo sees it: something with a place, a turn and a size.

use fieldroute_core::{Endpoint, FieldType, Name, Rotation, Value};
use nalgebra::{Matrix4, Point3, Rotation3, UnitQuaternion, Vector3};

use crate::ui::editing::Here;
use crate::ui::workbench::Workbench;

/// A node's placing fields, found by their X3D names, and their values when it was picked up.
#[derive(Clone)]
pub(super) struct Handle {
    /// From the coordinates that the node stands in, to the world.
    parent: Matrix4<f32>,
    position: Option<(Endpoint, Vector3<f32>)>,
    turn: Option<(Endpoint, Value)>,
    /// Its `scale` or, for want of one, the measures of the one primitive beneath it.
    sizes: Vec<(Endpoint, Value)>,
    /// In the world.
    pub origin: Point3<f32>,
    pub rotation: UnitQuaternion<f32>,
}

/// To six significant digits of the largest, so that files get no noise.
fn tidy(vector: Vector3<f32>) -> Vector3<f32> {
    let steps = 10_f64.powi(5 - f64::from(vector.amax().max(0.01)).log10().floor() as i32);
    vector.map(|it| ((f64::from(it) * steps).round() / steps) as f32 + 0.0)
}

impl Handle {
    pub fn of(bench: &mut Workbench, node: &Name) -> Option<Self> {
        let node_type = bench.here().type_of(node).filter(|it| it.needs_place)?;
        let parent = bench.location(node)?;
        let mut find = |names: &[&str], types: &[FieldType]| {
            let info = names
                .iter()
                .filter_map(|it| node_type.field(it))
                .find(|it| it.access.is_authored() && types.contains(&it.field_type()))?;
            let field = Endpoint::new(node.clone(), info.name.clone());
            Some((field.clone(), bench.shown_value(&field)?))
        };
        let position = match find(
            &["position", "translation", "anchorPoint", "location"],
            &[FieldType::SFVec3f],
        ) {
            Some((field, Value::SFVec3f(position))) => Some((field, position)),
            _ => None,
        };
        let turn = find(
            &["orientation", "rotation", "axis", "direction"],
            &[FieldType::SFRotation, FieldType::SFVec3f],
        );
        let sizes = find(&["scale"], &[FieldType::SFVec3f])
            .map_or_else(|| measures(bench.here(), node), |it| vec![it]);

        let local = match &turn {
            Some((_, Value::SFRotation(it))) => it.quaternion(),
            _ => UnitQuaternion::identity(),
        };
        let at_body = || {
            let bodies = ["body2", "body1"]
                .map(|it| {
                    bench
                        .here()
                        .held_in(&Endpoint::new(node.clone(), it))
                        .to_vec()
                })
                .concat();
            Some(bench.drawn_bounds(bodies.get(..1)?)?.center())
        };
        let origin = position
            .as_ref()
            .map(|it| parent.transform_point(&it.1.into()))
            .or_else(at_body);
        let handle = Self {
            origin: origin.unwrap_or_else(|| parent.transform_point(&Point3::origin())),
            rotation: rotation_of(&parent) * local,
            parent,
            position,
            turn,
            sizes,
        };
        Some(handle).filter(|it| it.can_move() || it.can_turn() || it.can_scale())
    }

    /// Its place and its turn, as they were when it was picked up.
    pub fn pose(&self) -> impl Iterator<Item = (Endpoint, Value)> {
        let position = self.position.clone().map(|(field, it)| (field, it.into()));
        position.into_iter().chain(self.turn.clone())
    }

    pub fn can_move(&self) -> bool {
        self.position.is_some()
    }

    pub fn can_turn(&self) -> bool {
        self.turn.is_some()
    }

    pub fn can_scale(&self) -> bool {
        !self.sizes.is_empty()
    }

    /// A joint's axis or a light's direction, in the world.
    pub fn direction(&self) -> Option<Vector3<f32>> {
        match self.turn {
            Some((_, Value::SFVec3f(direction))) => self
                .parent
                .transform_vector(&direction)
                .try_normalize(1e-12),
            _ => None,
        }
    }

    pub fn moved_to(&self, origin: Point3<f32>) -> Option<(Endpoint, Value)> {
        let local = self.parent.try_inverse()?.transform_point(&origin);
        Some((self.position.as_ref()?.0.clone(), tidy(local.coords).into()))
    }

    pub fn turned_to(&self, rotation: UnitQuaternion<f32>) -> Option<(Endpoint, Value)> {
        let (field, start) = self.turn.as_ref()?;
        let local = rotation_of(&self.parent).inverse() * rotation;
        let value = match start {
            Value::SFVec3f(direction) => tidy(local * direction).into(),
            _ => {
                let Rotation { axis, angle } = local.into();
                Rotation {
                    axis: tidy(axis),
                    angle: tidy(Vector3::repeat(angle)).x,
                }
                .into()
            }
        };
        Some((field.clone(), value))
    }

    /// Along the node's own axes. A radius follows whichever factor is furthest from 1.
    pub fn scaled_by(&self, factors: Vector3<f32>) -> impl Iterator<Item = (Endpoint, Value)> {
        let factors = factors.map(|it| it.max(1e-3));
        let has_height = self
            .sizes
            .iter()
            .any(|(field, _)| &*field.field == "height");
        let across = [
            factors.x,
            factors.z,
            if has_height { 1.0 } else { factors.y },
        ];
        let radial = across
            .into_iter()
            .max_by(|a, b| a.ln().abs().total_cmp(&b.ln().abs()))
            .unwrap_or(1.0);
        self.sizes.iter().filter_map(move |(field, start)| {
            let value = match start {
                Value::SFVec3f(size) => tidy(size.component_mul(&factors)).into(),
                Value::SFFloat(length) => tidy(Vector3::repeat(
                    length
                        * if &*field.field == "height" {
                            factors.y
                        } else {
                            radial
                        },
                ))
                .x
                .into(),
                _ => return None,
            };
            Some((field.clone(), value))
        })
    }
}

fn rotation_of(matrix: &Matrix4<f32>) -> UnitQuaternion<f32> {
    let axis = |column| matrix.fixed_view::<3, 1>(0, column).into_owned();
    let basis = axis(0)
        .try_normalize(1e-12)
        .zip(axis(0).cross(&axis(1)).try_normalize(1e-20));
    basis.map_or_else(UnitQuaternion::identity, |(x, z)| {
        Rotation3::from_basis_unchecked(&[x, z.cross(&x), z]).into()
    })
}

fn measures(here: Here<'_>, node: &Name) -> Vec<(Endpoint, Value)> {
    let mut shape = node;
    if let [only] = here.held_in(&Endpoint::new(node.clone(), "children")) {
        shape = only;
    }
    let forms = here
        .held_in(&Endpoint::new(shape.clone(), "geometry"))
        .iter();
    let fields = forms.flat_map(|form| {
        ["size", "radius", "bottomRadius", "height"].map(|it| Endpoint::new(form.clone(), it))
    });
    fields
        .filter_map(|field| Some((field.clone(), here.value(&field)?)))
        .collect()
}
