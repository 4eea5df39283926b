//! Which engine runs each world, and what to say when it lacks something.

use fieldroute_physics::{Engine, Feature, Mixing, PhysicsError};

use super::Physics;
use crate::library::RigidBodyCollection;
use crate::physics::body::Body;
use crate::physics::surface::LayerPairs;
use crate::reader::Reader;
use crate::toolkit::Toolkit;

/// H3D's engines that no build of Fieldroute has.
const FOREIGN: [&str; 4] = ["ODE", "PhysX", "PhysX3", "SOFA"];

impl Physics {
    pub(super) fn engine_of(&self, world: usize) -> Option<&Engine> {
        self.worlds[world].engine.as_ref().or(self.engine.as_ref())
    }

    /// Changes the scene's engine. Poses, velocities and joints carry over.
    pub fn switch(&mut self, engine: Option<Engine>) {
        self.engine = engine;
        for world in 0..self.worlds.len() {
            if self.worlds[world].engine.is_none() {
                self.drop_backend(world);
            }
            // What one engine honours, the next may not.
            self.stale.insert(super::Member::World(world));
        }
    }

    /// Puts a world on the engine that its collection names.
    pub(super) fn choose_engine(
        &mut self,
        reader: &mut Reader<'_>,
        toolkit: &Toolkit,
        world: usize,
    ) {
        let Some(node) = self.worlds[world].collection else {
            return;
        };
        let field = RigidBodyCollection::physicsEngine;
        let name = reader.get(node, field);
        let name =
            Some(name.trim()).filter(|it| !it.is_empty() && !toolkit.overrules_collections());
        let named = name.and_then(|name| {
            let refusal = |why: &String| {
                let scene = self.engine_name().unwrap_or("nothing");
                let message = if FOREIGN.iter().any(|it| it.eq_ignore_ascii_case(name)) {
                    format!(
                        "running on {scene}, as H3D's {name} is not one of Fieldroute's engines"
                    )
                } else {
                    format!("running on {scene}, as {why}")
                };
                reader.warn_about(node, field, message);
            };
            toolkit.engine(name).inspect_err(refusal).ok()
        });
        let before = self.engine_of(world).map(|it| it.name);
        self.worlds[world].engine = named.cloned();
        if self.engine_of(world).map(|it| it.name) != before {
            self.drop_backend(world);
        }
        if self.worlds[world].settings.mixing == Mixing::Product
            && self.lacks(world, Feature::ProductMixing)
        {
            let message = format!(
                "MEAN is used, as {}",
                self.lack_of(world, Feature::ProductMixing)
            );
            reader.warn_about(node, RigidBodyCollection::contactMixing, message);
        }
    }

    pub(super) fn lacks(&self, world: usize, feature: Feature) -> bool {
        self.engine_of(world)
            .is_some_and(|it| !it.features.contains(&feature))
    }

    /// Warns of a body that its engine takes, but will not move as it should.
    pub(super) fn check_features(&self, reader: &mut Reader<'_>, body: &Body) {
        let lacks = |feature: &Feature| self.lacks(body.world, *feature);
        for collider in body.def.colliders.iter().filter(|_| body.id.is_some()) {
            // The force loop moves a tool, whatever the engine.
            let rolling = collider
                .shape
                .needs_to_roll()
                .filter(|_| body.is_dynamic() && !body.lending.is_held);
            if let Some(feature) = rolling.filter(lacks) {
                let lack = self.lack_of(body.world, feature);
                reader.warn(body.node, format!("it rolls poorly, as {lack}"));
            }
            let is_plain = collider.layers == LayerPairs::PLAIN;
            let needs = collider
                .needs()
                .filter(|it| !(is_plain && *it == Feature::Layers));
            for feature in needs.filter(lacks) {
                let lack = self.lack_of(body.world, feature);
                reader.warn(
                    body.node,
                    format!("one of its settings has no effect, as {lack}"),
                );
            }
        }
    }

    pub(super) fn explain(&self, world: usize, error: &PhysicsError) -> String {
        match error {
            PhysicsError::Unsupported(feature) => {
                format!("it is not simulated, as {}", self.lack_of(world, *feature))
            }
            _ => format!("it is not simulated: {error}"),
        }
    }

    pub(super) fn lack_of(&self, world: usize, feature: Feature) -> String {
        let engine = self.engine_of(world).map_or("", |it| it.name);
        let able = (self.engines.iter()).find(|it| it.features.contains(&feature));
        let advice = able
            .map(|it| format!("; try {}", it.name))
            .unwrap_or_default();
        format!("{engine} lacks {feature}{advice}")
    }
}
