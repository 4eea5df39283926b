//! Bodies, floors and joints that work as soon as they are added.

use egui::{Pos2, vec2};
use fieldroute_core::{Color, Endpoint, Name, NodeDef, ScopeName};
use fieldroute_nodes::library::{
    Appearance, BallJoint, Box, Capsule, Cone, Cylinder, DirectionalLight, Material, RigidBody,
    Shape, SingleAxisHingeJoint, SliderJoint, Sphere,
};
use fieldroute_nodes::roles;
use nalgebra::Vector3;

use super::draft::{Draft, Outcome};

/// A body with a shape and a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadyMade {
    Floor,
    Box,
    Ball,
    Cylinder,
    Capsule,
    Cone,
}

/// A joint with settings that suit a first try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointKind {
    Hinge,
    MotorHinge,
    Slider,
    Ball,
}

/// Successive bodies take these in turn.
const COLORS: [[f32; 3]; 6] = [
    [0.9, 0.45, 0.2],
    [0.25, 0.55, 0.85],
    [0.35, 0.7, 0.4],
    [0.9, 0.75, 0.25],
    [0.65, 0.45, 0.8],
    [0.85, 0.35, 0.45],
];

impl ReadyMade {
    /// How far a Shape's card lies to the left of its body's.
    pub const SHAPE_OFFSET: f32 = 290.0;

    fn parts(self) -> (&'static str, NodeDef) {
        let solid = |size: [f32; 3]| NodeDef::of::<Box>().with(Box::size, size);
        match self {
            Self::Floor => ("Floor", solid([6.0, 0.2, 6.0])),
            Self::Box => ("Block", solid([1.0; 3])),
            Self::Ball => ("Ball", NodeDef::of::<Sphere>().with(Sphere::radius, 0.5)),
            Self::Cylinder => (
                "Drum",
                NodeDef::of::<Cylinder>()
                    .with(Cylinder::radius, 0.5)
                    .with(Cylinder::height, 1.0),
            ),
            Self::Capsule => (
                "Pill",
                NodeDef::of::<Capsule>()
                    .with(Capsule::radius, 0.3)
                    .with(Capsule::height, 0.8),
            ),
            Self::Cone => (
                "Peak",
                NodeDef::of::<Cone>()
                    .with(Cone::bottomRadius, 0.5)
                    .with(Cone::height, 1.0),
            ),
        }
    }
}

impl Draft {
    /// Adds a body at the root, clear of those added before it. Its Shape's card goes at `card`.
    pub fn add_ready_made(&mut self, kind: ReadyMade, card: Pos2) -> Outcome<Name> {
        /// m.
        const SPACING: f32 = 1.25;
        let here = self.here();
        let is_body = |name: &&Name| here.plays(name, roles::BODY);
        let positions: Vec<Vector3<f32>> = (here.scope.root.iter().filter(is_body))
            .filter_map(|it| here.value(&Endpoint::new(it.clone(), "position")))
            .map(|it| {
                Vector3::from_iterator(it.numbers().into_iter().map(|n| n as f32).chain([0.0; 3]))
            })
            .collect();
        // 0, 1, −1, 2, −2…
        let mut spots = (1..).map(|it: i32| {
            Vector3::new(
                SPACING * (if it % 2 == 0 { it / 2 } else { -(it / 2) }) as f32,
                1.1,
                0.0,
            )
        });
        let spot = spots
            .find(|spot| positions.iter().all(|it| (it - spot).norm() > 1.0))
            .unwrap_or_default();
        let raised = positions.iter().filter(|it| it.y > 0.0).count();

        let (stem, form) = kind.parts();
        let name = here.scope.free_name(stem);
        let (body, color) = match kind {
            ReadyMade::Floor => (
                NodeDef::of::<RigidBody>()
                    .with(RigidBody::fixed, true)
                    .with(RigidBody::position, [0.0, -0.1, 0.0]),
                [0.6, 0.62, 0.65],
            ),
            // Light, so that a modest motor moves it. A density would outrank any other substance.
            _ => (
                NodeDef::of::<RigidBody>()
                    .with(RigidBody::position, spot)
                    .with(RigidBody::substance, "WOOD"),
                COLORS[raised % COLORS.len()],
            ),
        };
        let form = self.insert(&format!("{name}Form"), form)?;
        let paint = self.insert(
            &format!("{name}Paint"),
            NodeDef::of::<Material>().with(Material::diffuseColor, Color(color)),
        )?;
        let look = self.insert(
            &format!("{name}Look"),
            NodeDef::of::<Appearance>().with_node(Appearance::material, &paint),
        )?;
        let shape = NodeDef::of::<Shape>()
            .with_node(Shape::geometry, &form)
            .with_node(Shape::appearance, &look);
        let shape = self.insert(&format!("{name}Shape"), shape)?;
        let name = self.insert(&name, body.with_nodes(RigidBody::children, &[&shape]))?;
        self.set_at_root(&name, true)?;
        self.place(&shape, Some(card))?;
        self.place(&name, Some(card + vec2(ReadyMade::SHAPE_OFFSET, 0.0)))?;
        if kind == ReadyMade::Floor {
            self.light_if_dark(card - vec2(ReadyMade::SHAPE_OFFSET, 0.0))?;
        }
        Ok(name)
    }

    /// The headlight alone leaves a floor dark.
    fn light_if_dark(&mut self, card: Pos2) -> Outcome {
        let here = self.here();
        let is_light = |name: &Name| here.type_of(name).is_some_and(|it| it.category == "Lights");
        if *here.name != ScopeName::Scene || here.scope.nodes.keys().any(is_light) {
            return Ok(());
        }
        let sun = NodeDef::of::<DirectionalLight>()
            .with(DirectionalLight::direction, [-0.4, -1.0, -0.3])
            .with(DirectionalLight::intensity, 0.55)
            .with(DirectionalLight::shadows, true)
            .with(DirectionalLight::ambientIntensity, 0.6);
        let sun = self.insert("Sun", sun)?;
        self.set_at_root(&sun, true)?;
        self.place(&sun, Some(card))
    }

    /// Joins two bodies, or one to the world, at `anchor` in the scope's coordinates.
    pub fn join(
        &mut self,
        kind: JointKind,
        bodies: &[Name],
        anchor: Vector3<f32>,
        card: Pos2,
    ) -> Outcome<Name> {
        type Hinge = SingleAxisHingeJoint;
        let here = self.here();
        let is_body = |name: &Name| {
            here.type_of(name)
                .is_some_and(|it| it.roles.contains(&roles::BODY) && &*it.name != "Spawner")
        };
        if !(1..=2).contains(&bodies.len()) || !bodies.iter().all(is_body) {
            return Err("select two bodies to join, or one to join to the world".into());
        }
        let hinge = NodeDef::of::<Hinge>().with(Hinge::anchorPoint, anchor);
        let (stem, joint) = match kind {
            JointKind::Hinge => ("Hinge", hinge),
            JointKind::MotorHinge => (
                "Hinge",
                hinge
                    .with(Hinge::desiredAngularVelocity, 1.0)
                    .with(Hinge::maxTorque, 500.0),
            ),
            JointKind::Slider => (
                "Slider",
                NodeDef::of::<SliderJoint>().with(SliderJoint::axis, [1.0, 0.0, 0.0]),
            ),
            JointKind::Ball => (
                "Socket",
                NodeDef::of::<BallJoint>().with(BallJoint::anchorPoint, anchor),
            ),
        };
        // The joint measures its second body against its first, so one that is fixed comes first.
        let mut bodies = bodies.to_vec();
        bodies
            .sort_by_key(|it| here.value(&Endpoint::new(it.clone(), "fixed")) != Some(true.into()));
        let name = self.insert(stem, joint)?;
        for (field, body) in ["body2", "body1"].into_iter().zip(bodies.iter().rev()) {
            self.hold(&Endpoint::new(name.clone(), field), body)?;
        }
        self.set_at_root(&name, true)?;
        self.place(&name, Some(card))?;
        Ok(name)
    }
}
