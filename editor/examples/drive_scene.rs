//! Opens a scene, steers it from a loop of your own, and reads what happens.
//!
//! `cargo run --example drive_scene -- scenes/motorised-door.json`

use fieldroute::nodes::SingleAxisHingeJoint as Hinge;
use fieldroute::{Endpoint, Input, Simulation, Toolkit};

/// Where the door is to stand, rad.
const WANTED: f32 = 0.8;
/// Its speed for each radian that is left, 1/s.
const GAIN: f32 = 2.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args()
        .nth(1)
        .ok_or("name a scene with a joint called Hinge")?;
    let toolkit = Toolkit::default().beside(&path);
    let loaded = fieldroute::open(&path, &toolkit)?;
    let mut simulation = Simulation::new(loaded.document, &toolkit);

    let motor = Endpoint::new("Hinge", Hinge::desiredAngularVelocity.name());
    while simulation.time() < 8.0 {
        let speed = GAIN * (WANTED - simulation.get("Hinge", Hinge::angle)?);
        simulation.send(Input::new(simulation.tick(), motor.clone(), speed.into()))?;
        simulation.step();
    }

    for problem in loaded.diagnostics.iter().chain(simulation.warnings()) {
        eprintln!("{problem}");
    }
    let angle = simulation.get("Hinge", Hinge::angle)?;
    println!("The door stands at {angle:.2} rad.");
    Ok(())
}
