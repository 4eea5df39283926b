//! A physics engine from outside Fieldroute. It knows only free flight, without turning.
//!
//! ```sh
//! cargo run --example custom_engine -- backends --conformance --backend ballistic
//! cargo run --example custom_engine -- compare scenes/falling-ball-and-box.json --seconds 1
//! ```

use std::process::ExitCode;

use fieldroute::Toolkit;
use fieldroute::nalgebra::{Isometry3, Vector3};
use fieldroute::physics::{
    BodyDef, BodyId, BodyKind, BodySettings, BodyState, Collider, Engine, Feature, JointDef,
    JointId, Mass, PhysicsBackend, PhysicsError, WorldSettings,
};

type Done = Result<(), PhysicsError>;

#[derive(Default)]
struct Ballistic {
    settings: WorldSettings,
    /// Each with its force for the next step. No index is used twice, so generations stay 0.
    bodies: Vec<Option<(BodyDef, Vector3<f32>)>>,
}

impl Ballistic {
    fn entry(&mut self, id: BodyId) -> Result<&mut (BodyDef, Vector3<f32>), PhysicsError> {
        let slot = self.bodies.get_mut(id.index as usize);
        slot.and_then(Option::as_mut)
            .ok_or(PhysicsError::StaleHandle)
    }
}

impl PhysicsBackend for Ballistic {
    fn supports(&self, _: Feature) -> bool {
        false
    }

    fn configure(&mut self, settings: &WorldSettings) {
        self.settings = settings.clone();
    }

    fn add_body(&mut self, body: &BodyDef) -> Result<BodyId, PhysicsError> {
        let index = self.bodies.len() as u32;
        self.bodies.push(Some((body.clone(), Vector3::zeros())));
        Ok(BodyId {
            index,
            generation: 0,
        })
    }

    fn remove_body(&mut self, id: BodyId) -> Done {
        self.entry(id)?;
        self.bodies[id.index as usize] = None;
        Ok(())
    }

    fn set_settings(&mut self, id: BodyId, settings: &BodySettings) -> Done {
        self.entry(id).map(|(body, _)| body.settings = *settings)
    }

    fn reshape(&mut self, id: BodyId, _: &[Collider], mass: &Mass) -> Done {
        self.entry(id).map(|(body, _)| body.mass = *mass)
    }

    fn set_state(&mut self, id: BodyId, state: &BodyState) -> Done {
        self.entry(id).map(|(body, _)| body.state = *state)
    }

    fn move_kinematic(&mut self, id: BodyId, pose: &Isometry3<f32>) -> Done {
        self.entry(id).map(|(body, _)| body.state.pose = *pose)
    }

    fn push(&mut self, id: BodyId, force: Vector3<f32>, _torque: Vector3<f32>) -> Done {
        self.entry(id).map(|(_, total)| *total += force)
    }

    fn state(&self, id: BodyId) -> Result<BodyState, PhysicsError> {
        let entry = self.bodies.get(id.index as usize).and_then(Option::as_ref);
        entry
            .map(|(body, _)| body.state)
            .ok_or(PhysicsError::StaleHandle)
    }

    fn add_joint(&mut self, _: &JointDef) -> Result<JointId, PhysicsError> {
        Err(PhysicsError::Invalid("this engine has no joints".into()))
    }

    fn update_joint(&mut self, _: JointId, _: &JointDef) -> Done {
        Err(PhysicsError::StaleHandle)
    }

    fn remove_joint(&mut self, _: JointId) -> Done {
        Err(PhysicsError::StaleHandle)
    }

    fn step(&mut self, seconds: f32, moved: &mut Vec<(BodyId, BodyState)>) {
        for (index, slot) in (0..).zip(&mut self.bodies) {
            let Some((body, force)) = slot
                .as_mut()
                .filter(|it| it.0.settings.kind == BodyKind::Dynamic)
            else {
                continue;
            };
            let gravity = self.settings.gravity * f32::from(body.settings.gravity);
            let gain = (gravity + std::mem::take(force) / body.mass.mass) * seconds;
            let state = &mut body.state;
            state.pose.translation.vector += (state.linear_velocity + 0.5 * gain) * seconds;
            state.linear_velocity += gain;
            moved.push((
                BodyId {
                    index,
                    generation: 0,
                },
                *state,
            ));
        }
    }
}

/// How a toolkit knows it.
pub fn engine() -> Engine {
    let new_world = || Box::<Ballistic>::default() as Box<dyn PhysicsBackend>;
    Engine::new(
        "ballistic",
        "Ballistic",
        "Free flight alone.",
        &[],
        new_world,
    )
}

fn main() -> ExitCode {
    fieldroute::command_line(Toolkit::default().with_engine(engine()))
}
