//! Rigid-body physics behind one trait, [`PhysicsBackend`].
//!
//! Everything here is in SI units and world space unless it says otherwise. A world from
//! [`Engine::create`] has three layers, each a [`PhysicsBackend`]: one refuses senseless
//! descriptions, one enlarges small parts, and one is the engine.
//!
//! ```
//! use fieldroute_physics::{BodyDef, Collider, Shape, engines};
//!
//! let shape = Shape::Sphere { radius: 0.035 };
//! for engine in engines() {
//!     let mut world = engine.create(Some(shape.thickness()));
//!     let mut ball = BodyDef::default();
//!     ball.colliders.push(Collider::new(shape.clone()));
//!     let ball = world.add_body(&ball)?;
//!     for _ in 0..100 {
//!         world.step(0.01, &mut Vec::new());
//!     }
//!     assert!((world.state(ball)?.pose.translation.y + 4.9).abs() < 0.02);
//! }
//! # Ok::<(), fieldroute_physics::PhysicsError>(())
//! ```

// With no engine built in, what only the engines share goes unused.
#![cfg_attr(
    not(any(
        feature = "box3d",
        feature = "bullet",
        feature = "jolt",
        feature = "rapier"
    )),
    allow(dead_code)
)]

mod axis;
mod backend;
mod body;
#[cfg(feature = "box3d")]
mod box3d;
#[cfg(feature = "bullet")]
mod bullet;
mod checked;
mod driver;
mod engine;
mod feature;
mod gauge;
mod joint;
#[cfg(feature = "jolt")]
mod jolt;
#[doc(hidden)]
pub mod linkage;
mod misfit;
#[cfg(feature = "rapier")]
mod rapier;
mod scaled;
mod shape;
mod solver;
mod stopwatch;
mod suite;
mod wireframe;

pub use axis::{Axis, AxisReading, Motion, Motor, Spring};
pub use backend::{Contact, Mixing, PhysicsBackend, PhysicsError, WorldSettings};
pub use body::{BodyDef, BodyId, BodyKind, BodySettings, BodyState, Collider, Layers, Mass, Shape};
pub use engine::{Engine, engines};
pub use feature::Feature;
pub use joint::{JointDef, JointId, JointReading};
#[doc(hidden)]
pub use stopwatch::time_in_engines;
pub use suite::{Trial, Verdict};
