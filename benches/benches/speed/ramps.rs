//! Huber's ramps, beside the engines of the web.

use fieldroute::nalgebra::{Matrix3, Rotation3, UnitQuaternion};
use fieldroute::nodes::{RigidBody, Spawner};
use fieldroute::{Document, Simulation};
use fieldroute_benches::harness::{Outcome, numbers_from, peer, seconds};
use fieldroute_benches::scenes::{ramps, start, tick};
use fieldroute_benches::table::Figure::Seconds;
use fieldroute_benches::table::{Target, row};
use fieldroute_render::DrawItem;
use serde_json::{Value, json};

const STEPS: usize = 1000;

pub fn beside_web_engines() -> Outcome {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("ramps.json");
    for interval in [0.25, 0.1] {
        let document = ramps(Spawner::interval, interval)?;
        let (description, balls) = describe(&document)?;
        std::fs::write(&file, description.to_string())?;
        for engine in ["cannon-es", "ammo.js"] {
            let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
            // A run is short, so each has the best of ten, in two turns.
            for _ in 0..2 {
                for _ in 0..5 {
                    let mut simulation = start(document.clone(), "rapier");
                    ours = ours.min(seconds(|| (0..STEPS).for_each(|_| tick(&mut simulation))));
                }
                let [best] = numbers_from(peer("ramps.cjs").arg(engine).arg(&file))?;
                theirs = theirs.min(best);
            }
            let work = format!("Huber's ramps, 1,000 steps, {balls} balls");
            row(
                &work,
                Seconds(ours),
                engine,
                Seconds(theirs),
                Target::Faster(1.0),
            );
        }
    }
    Ok(())
}

/// The scene's boxes, and when and where each ball appears, as a run of it finds them.
fn describe(document: &Document) -> Outcome<(Value, usize)> {
    let mut simulation = start(document.clone(), "rapier");
    let items = simulation.draw_list().items.iter();
    let boxes: Vec<Value> = items
        .filter(|it| it.mesh.triangles.len() == 12)
        .map(describe_box)
        .collect();
    let mut balls = Vec::new();
    for step in 0..STEPS {
        while let Some(position) = ball(&mut simulation, balls.len() + 1) {
            balls.push(json!({ "step": step, "position": position }));
        }
        simulation.step();
    }
    if boxes.is_empty() || balls.is_empty() {
        return Err("the scene has no boxes, or no balls".into());
    }
    let (count, seconds) = (balls.len(), simulation.frequency().recip());
    Ok((
        json!({ "steps": STEPS, "seconds": seconds, "boxes": boxes, "balls": balls }),
        count,
    ))
}

fn ball(simulation: &mut Simulation, serial: usize) -> Option<[f32; 3]> {
    let position = simulation.get(&format!("Balls#{serial}/Body"), RigidBody::position);
    position.ok().map(Into::into)
}

fn describe_box(item: &DrawItem) -> Value {
    let linear: Matrix3<f32> = item.transform.fixed_view::<3, 3>(0, 0).into();
    let corner = item.mesh.positions[0].coords.abs();
    let axes = [0, 1, 2].map(|it| linear.column(it).normalize());
    let turn = UnitQuaternion::from(Rotation3::from_basis_unchecked(&axes));
    let half = [0, 1, 2].map(|it| linear.column(it).norm() * corner[it]);
    let position = [0, 1, 2].map(|it| item.transform[(it, 3)]);
    json!({ "half": half, "position": position, "turn": turn.coords.as_slice() })
}
