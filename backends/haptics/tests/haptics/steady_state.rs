//! The loop allocates nothing, and frees nothing, once it is going.

use fieldroute_devices::Reading;
use fieldroute_haptics::{Joint, Source, Vector};
use fieldroute_physics::{Axis, JointDef};
use nalgebra::{Isometry3, UnitQuaternion};

use crate::bench::*;
use crate::effects::written;

#[test]
fn ticks_and_new_scenes_allocate_nothing() {
    let mut scene = floor(rough(0.5));
    add_fixed(
        &mut scene,
        &globe(40, |_| 0.03),
        v(0.2, 0.03, 0.0),
        rough(0.5),
    );
    let block = add_cube(&mut scene, 0.04, 0.1, v(0.0, 0.02, 0.0), 0.5);
    let frames = [
        Isometry3::translation(0.0, 0.02, 0.0),
        Isometry3::identity(),
    ];
    scene.joints.push(Joint {
        id: 0,
        objects: [None, Some(block)],
        def: JointDef::slider([None; 2], frames, Axis::FREE),
    });
    scene.effects = written(["-x", "-vy", "sin(t)"]).effects;
    scene.hands.push(scene.hands[0]);
    add_tool(
        &mut scene,
        0.02,
        &[(cuboid(0.01, 0.01, 0.01), Vector::zeros())],
    );
    let tool = |time: f64| {
        let position = v(-0.026 + 0.002 * time, 0.02, 0.0);
        Ok(Some(Reading::new(
            position,
            UnitQuaternion::identity(),
            u32::from(time.fract() < 0.5),
        )))
    };
    let finger = |time: f64| {
        v(0.2, 0.03, 0.0) + v(time.cos(), 0.0, time.sin()) * (0.028 + (-9.0 * time).exp() * 0.01)
    };
    let puppets = [Puppet::new(tool), Puppet::on(finger)];
    let mut bench = Bench::with(puppets.map(|it| Source::Open(Box::new(it))).into(), scene);
    // The history for the plot fills in 5 s.
    bench.run_until(6.0);
    for _ in 0..200 {
        bench.send();
        let counted = allocation_counter::measure(|| bench.advance());
        assert_eq!(
            (counted.count_total, counted.count_current),
            (0, 0),
            "at {} s",
            bench.time()
        );
    }
    let report = bench.link.report();
    assert!(report.bodies.len() == 2 && report.hands[1].is_touching);
}
