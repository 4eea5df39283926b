//! A body's colliders and mass.

use fieldroute_core::{NodeId, Text};
use fieldroute_geometry::query::Placed;
use fieldroute_physics::{Collider, Mass};
use nalgebra::{Matrix4, Point3, Vector3};

use super::Body;
use crate::library::{RigidBody, SolidPart};
use crate::meshes::{self, Meshes};
use crate::outputs::Outputs;
use crate::physics::mass::Measure;
use crate::physics::part::Part;
use crate::physics::parts::{self, Source};
use crate::physics::shaping::Recipe;
use crate::physics::surface::{self, Surface};
use crate::physics::world::Rules;
use crate::physics::{forms, mass};
use crate::reader::Reader;
use crate::substances;

impl Body {
    /// Reads what it is made of, under its parents' `scale`, and says whether its engine must be told.
    pub(super) fn read_shape(
        &mut self,
        reader: &mut Reader<'_>,
        meshes: &mut Meshes,
        rules: &Rules,
        scale: Vector3<f32>,
        is_dynamic: bool,
    ) -> bool {
        // A parent that only turns still shakes the last bits of its scale.
        let is_rescaled = (self.scale - scale).amax() > 1e-5 * self.scale.amax();
        if is_rescaled {
            self.scale = scale;
        }
        if self.is_shape_stale
            || is_rescaled
            || is_dynamic != self.is_dynamic()
            || self.is_refitted(reader)
        {
            self.read_parts(reader, meshes, is_dynamic);
        }
        self.read_colliders(reader, rules, is_dynamic)
    }

    /// Whether one of its own fields that say what its parts are has been written.
    fn is_refitted(&self, reader: &mut Reader<'_>) -> bool {
        let fields = [
            RigidBody::geometry.index(),
            RigidBody::children.index(),
            RigidBody::massDensityModel.index(),
            RigidBody::posesGeometry.index(),
            RigidBody::contactMaterial.index(),
            RigidBody::substance.index(),
            RigidBody::collider.index(),
            RigidBody::colliderTolerance.index(),
        ];
        !self.is_bare_collidable
            && fields
                .into_iter()
                .any(|it| reader.graph.stamp(self.node, it) > self.seen)
    }

    fn read_parts(&mut self, reader: &mut Reader<'_>, meshes: &mut Meshes, is_moving: bool) {
        let scale = self.scale;
        self.is_shape_stale = false;
        self.dependencies.clear();
        self.posed.clear();
        self.routing = None;
        let substance =
            (!self.is_bare_collidable).then(|| reader.get(self.node, RigidBody::substance));
        let mut source = Source {
            substance: substance.as_deref().unwrap_or_default(),
            roots: &[self.node],
            scale,
            visible_only: false,
            skips_root_poses: false,
            recipe: match self.is_bare_collidable {
                true => Recipe::default(),
                false => Recipe::of_body(reader, self.node, is_moving),
            },
        };
        if self.is_bare_collidable {
            self.parts = parts::gather(reader, meshes, &source, &mut self.dependencies);
            return;
        }

        let collidables = parts::collidables(reader, self.node);
        let roots: Vec<NodeId> = if collidables.is_empty() {
            source.visible_only = true;
            reader.get(self.node, RigidBody::children).to_vec()
        } else {
            source.skips_root_poses = reader.get(self.node, RigidBody::posesGeometry);
            collidables.iter().map(|(node, _)| *node).collect()
        };
        source.roots = &roots;
        self.parts = parts::gather(reader, meshes, &source, &mut self.dependencies);
        self.posed.push((self.node, RigidBody::POSE));
        if source.skips_root_poses {
            self.posed
                .extend(collidables.iter().map(|(node, it)| (*node, it.pose)));
        }

        let material = surface::material(reader, self.node, RigidBody::contactMaterial);
        self.dependencies.extend(material);

        let model = reader
            .part(self.node, RigidBody::massDensityModel)
            .and_then(|model| {
                self.dependencies.extend(meshes::parts(reader.graph, model));
                parts::convex(
                    reader,
                    meshes,
                    model,
                    &Matrix4::new_nonuniform_scaling(&scale),
                )
            });
        self.measure = match model {
            Some(model) => {
                let substance = substances::named(source.substance);
                let substance = substance.or_else(|| self.parts.iter().find_map(|it| it.substance));
                Measure::of(&[Part { substance, ..model }])
            }
            None => Measure::of(&self.parts),
        };
    }

    /// Says whether its colliders or its mass have changed.
    fn read_colliders(&mut self, reader: &mut Reader<'_>, rules: &Rules, is_dynamic: bool) -> bool {
        let (mut own, mut layers) = (rules.surface, None);
        if !self.is_bare_collidable {
            own = Surface::of_body(reader, self.node, rules.surface);
            layers = surface::layers(reader, self.node, RigidBody::layers);
        }
        let mut collider = |part: &Part| {
            let of_substance = |it| Surface::of_body(reader, self.node, Surface::of_substance(it));
            let own = part.substance.map_or(own, of_substance);
            let mut collider = Collider::new(part.solid.clone());
            collider.offset = part.offset;
            collider.layers = rules.layers.for_member(part.layers.or(layers));
            (part.surface.unwrap_or(own)).coat(&mut collider, rules.has_friction);
            collider
        };
        let collides = |part: &Part| part.is_enabled && rules.admits(&part.collidables);
        let parts = &self.parts;
        self.colliding = (0..parts.len())
            .filter(|&it| collides(&parts[it]))
            .collect();
        let colliders: Vec<Collider> = self
            .colliding
            .iter()
            .map(|&it| collider(&parts[it]))
            .collect();
        // Nothing moves a fixed body, and a wide floor's own inertia is more than engines take.
        let mass = if is_dynamic {
            mass::read(reader, self.node, &self.measure, self.scale)
        } else {
            Mass::default()
        };
        let is_reshaped = colliders != self.def.colliders;
        let is_changed = is_reshaped || mass != self.def.mass;
        (self.def.colliders, self.def.mass) = (colliders, mass);
        if is_reshaped {
            self.forms.take();
            self.lending.forget_colliders();
        }
        is_changed
    }

    /// Writes the mass that it has come to.
    pub fn report_mass(&self, reader: &mut Reader<'_>, outputs: &mut Outputs) {
        if self.is_bare_collidable {
            return;
        }
        let mut mass = self.def.mass;
        if !self.is_dynamic() {
            (mass.mass, mass.inertia) = Default::default();
        }
        let center = mass.center.coords.component_div(&self.scale);
        let mut names: Vec<&str> = self
            .parts
            .iter()
            .filter_map(|it| Some(it.substance?.name))
            .collect();
        names.sort_unstable();
        names.dedup();
        let names = names.into_iter().map(Text::from).collect();
        outputs.update(reader, self.node, RigidBody::computedSubstance, names);
        outputs.update(reader, self.node, RigidBody::computedMass, mass.mass);
        outputs.update(reader, self.node, RigidBody::computedCenterOfMass, center);
        outputs.update(reader, self.node, RigidBody::computedInertia, mass.inertia);
        self.report_parts(reader, outputs);
    }

    fn report_parts(&self, reader: &mut Reader<'_>, outputs: &mut Outputs) {
        let owners = self
            .dependencies
            .iter()
            .filter(|&&it| reader.is::<SolidPart>(it));
        for owner in owners.copied().collect::<Vec<_>>() {
            let parts = || self.parts.iter().filter(|it| it.owner == Some(owner));
            let mut kinds: Vec<&str> = parts().map(Part::kind).collect();
            kinds.sort_unstable();
            kinds.dedup();
            outputs.update(
                reader,
                owner,
                SolidPart::computedCollider,
                kinds.join(", ").into(),
            );
            let [points, triangles] =
                [0, 1].map(|count| parts().map(|it| it.counts[count]).sum::<usize>());
            for (field, count) in [
                (SolidPart::computedPieces, parts().count()),
                (SolidPart::computedPoints, points),
                (SolidPart::computedTriangles, triangles),
            ] {
                outputs.update(reader, owner, field, count as i32);
            }
            let mass = parts().fold(0.0, |sum, it| sum + it.volume() * it.density());
            outputs.update(reader, owner, SolidPart::computedMass, mass);
        }
    }

    /// The least size that its world must resolve, if physics moves it, m.
    pub fn grain(&self) -> Option<f32> {
        let parts = self
            .colliding
            .iter()
            .map(|&it| &self.parts[it])
            .filter(|_| self.is_dynamic());
        parts
            .map(|it| it.grain.unwrap_or_else(|| it.solid.thickness()))
            .reduce(f32::min)
    }

    /// Its colliders that are in any of `layers`, each with its place among them, as they now stand.
    pub fn solids(&self, layers: u32) -> impl Iterator<Item = (usize, Placed<'_>)> {
        let colliders = &self.def.colliders;
        let forms =
            (self.forms).get_or_init(|| colliders.iter().map(|it| forms::of(&it.shape)).collect());
        (colliders.iter().zip(forms).enumerate())
            .filter(move |(_, (it, _))| it.layers.member & layers != 0)
            .filter_map(|(place, (it, form))| {
                Some((place, form.as_ref()?.at(&(self.def.state.pose * it.offset))))
            })
    }

    /// The collider nearest to a point in the world, and the collidables that it lies within.
    pub fn part_at(&self, point: Point3<f32>) -> Option<(&Collider, &[NodeId])> {
        let place = match self.colliding.len() {
            1 => 0,
            _ => {
                let distances = self
                    .solids(u32::MAX)
                    .map(|(place, it)| (place, it.distance_to(point)));
                distances.min_by(|a, b| a.1.total_cmp(&b.1))?.0
            }
        };
        let part = &self.parts[self.colliding[place]];
        Some((&self.def.colliders[place], &part.collidables))
    }
}
