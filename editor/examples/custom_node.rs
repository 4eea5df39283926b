//! Declares a node type, wires it into a scene built in Rust, and runs that.
//!
//! `cargo run --example custom_node`

use fieldroute::nalgebra::Vector3;
use fieldroute::nodes::{RigidBody, Shape, Sphere};
use fieldroute::{Document, GraphError, NodeDef, Role, Simulation, Toolkit, Unit, node};

node! {
    /// Air resistance, which grows with the square of the speed.
    pub struct Drag {
        /// How fast the body moves.
        inout velocity: Vector3<f32> => unit(Unit::Speed);
        /// The force at 1 m/s, in newtons.
        inout coefficient: f32 = 0.1 => at_least(0.0);
        /// The force against the motion.
        output force: Vector3<f32> => unit(Unit::Force);
    }
    category("Physics").role(Role::CHILD).pure(|io| {
        let velocity = io.get(Drag::velocity);
        io.set(Drag::force, -io.get(Drag::coefficient) * velocity.norm() * velocity);
    })
}

fn main() -> Result<(), GraphError> {
    let toolkit = Toolkit::default().with_node::<Drag>();

    let (mass, coefficient) = (2.0, 0.4);
    let ball = NodeDef::of::<RigidBody>()
        .with(RigidBody::mass, mass)
        .with_nodes(RigidBody::children, &["Look"]);
    let look = NodeDef::of::<Shape>().with_node(Shape::geometry, "Round");
    let air = NodeDef::of::<Drag>().with(Drag::coefficient, coefficient);

    let mut document = Document::default();
    document
        .scene
        .add_root("Ball", ball)
        .add("Look", look)
        .add("Round", NodeDef::of::<Sphere>())
        .add("Air", air)
        .route(("Ball", RigidBody::linearVelocity), ("Air", Drag::velocity))
        .route(("Air", Drag::force), ("Ball", RigidBody::force));

    let mut simulation = Simulation::new(document, &toolkit);
    simulation.run_until(10.0);
    let speed = simulation.get("Ball", RigidBody::linearVelocity)?.norm();
    let expected = f32::sqrt(mass * 9.8 / coefficient);
    println!("The ball falls at {speed:.3} m/s; drag balances its weight at {expected:.3} m/s.");
    assert!((speed - expected).abs() < 0.001 * expected);
    Ok(())
}
