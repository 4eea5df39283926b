//! What a tool makes a hand feel.

use fieldroute_devices::Reading;
use fieldroute_haptics::{Scene, Surface, Vector};
use nalgebra::UnitQuaternion;

use crate::bench::*;

const ORIGIN: Vector = Vector::new(0.0, 0.0, 0.0);

#[test]
fn a_tool_on_the_floor_feels_its_coupling_over_the_divisor() {
    for (mass, divisor) in [(0.001, 1.0), (0.05, 1.0), (1.0, 10.0)] {
        let mut scene = floor(Surface::smooth(0.0));
        let tool = add_tool(&mut scene, mass, &[(cuboid(0.01, 0.01, 0.04), ORIGIN)]);
        (tool.stiffness, tool.divisor) = (Some(500.0), divisor);
        let path = [(0.0, v(0.0, 0.02, 0.0)), (0.5, v(0.0, 0.003, 0.0))];
        let hand = Bench::new(Puppet::on(through(&path)), scene).run_until(1.5);
        assert_near(hand.sent.force, v(0.0, 1.0 / divisor, 0.0), 0.005 / divisor);
        assert_near(hand.proxy, v(0.0, 0.005, 0.0), 1e-5);
    }
}

#[test]
fn a_tool_in_free_space_is_felt_only_as_its_mass() {
    let mut scene = empty();
    add_tool(&mut scene, 0.1, &[(ball(0.01), ORIGIN)]);
    let mut bench = Bench::new(Puppet::on(|time| v(time * time, 0.3 * time, 0.0)), scene);
    assert_near(bench.run_until(1.0).sent.force, v(-0.2, 0.0, 0.0), 0.002);
}

#[test]
fn an_l_shaped_tool_gives_the_torque_of_its_lever() {
    let mut scene = empty();
    add_fixed(
        &mut scene,
        &ball(0.005),
        v(0.04, -0.06, 0.0),
        Surface::smooth(0.0),
    );
    let parts = [
        (cuboid(0.01, 0.05, 0.01), v(0.0, -0.025, 0.0)),
        (cuboid(0.05, 0.01, 0.01), v(0.025, -0.05, 0.0)),
    ];
    let tool = add_tool(&mut scene, 0.05, &parts);
    (tool.stiffness, tool.angular_stiffness) = (Some(1000.0), Some(50.0));
    let path = [(0.0, v(0.0, 0.01, 0.0)), (0.5, v(0.0, -0.002, 0.0))];
    let sent = Bench::new(Puppet::on(through(&path)), scene)
        .run_until(1.5)
        .sent;
    // The two springs act in series, the angular one on a lever of 40 mm.
    let force = 0.002 / (1.0 / 1000.0 + 0.04 * 0.04 / 50.0);
    assert_near(sent.force, v(0.0, force, 0.0), 0.01 * force);
    assert_near(sent.torque, v(0.0, 0.0, 0.04 * force), 0.01 * 0.04 * force);
}

/// A plate whose top is y = 0, with a square hole of 21 mm.
fn plate() -> Scene {
    let mut scene = empty();
    for side in [-1.0, 1.0] {
        add_fixed(
            &mut scene,
            &cuboid(0.04, 0.03, 0.101),
            v(side * 0.0305, -0.015, 0.0),
            rough(0.3),
        );
        add_fixed(
            &mut scene,
            &cuboid(0.021, 0.03, 0.04),
            v(0.0, -0.015, side * 0.0305),
            rough(0.3),
        );
    }
    scene
}

#[test]
fn a_square_peg_enters_its_hole_only_when_aligned() {
    let cases = [
        (0.0, 0.0, true),
        (90.0, 0.0004, true),
        (2.0, 0.0, true),
        (4.0, 0.0, false),
        (45.0, 0.0, false),
        (0.0, 0.001, false),
    ];
    for (degrees, aside, enters) in cases {
        let mut scene = plate();
        add_tool(&mut scene, 0.05, &[(cuboid(0.02, 0.04, 0.02), ORIGIN)]).stiffness = Some(500.0);
        scene.hands[0].tool.as_mut().unwrap().angular_stiffness = Some(50.0);
        let path = through(&[(0.0, v(aside, 0.03, 0.0)), (1.0, v(aside, 0.01, 0.0))]);
        let turn = UnitQuaternion::from_scaled_axis(v(0.0, f64::to_radians(degrees), 0.0));
        let hand = Bench::new(
            Puppet::new(move |time| Ok(Some(Reading::new(path(time), turn, 0)))),
            scene,
        )
        .run_until(1.5);
        let (height, force) = if enters { (0.01, 0.0) } else { (0.02, 5.0) };
        assert!(
            (hand.proxy.y - height).abs() < 1e-4,
            "{degrees}°, {aside} m: {}",
            hand.proxy.y
        );
        assert_near(hand.sent.force, v(0.0, force, 0.0), 0.05);
    }
}

#[test]
fn a_tool_slides_over_seams_without_catching() {
    let mut tiles = empty();
    for tile in 0..8 {
        add_fixed(
            &mut tiles,
            &cuboid(0.015625, 0.03125, 0.125),
            v(0.015625 * f64::from(tile) - 0.06, -0.015625, 0.0),
            Surface::smooth(0.0),
        );
    }
    let mut mesh = empty();
    add_fixed(
        &mut mesh,
        &sheet(20, 20, |a, b| v(0.2 * a - 0.1, 0.0, 0.2 * b - 0.1)),
        ORIGIN,
        Surface::smooth(0.0),
    );
    for (scene, form) in [&tiles, &mesh]
        .into_iter()
        .flat_map(|it| [(it, cuboid(0.01, 0.01, 0.01)), (it, ball(0.005))])
    {
        let mut scene = scene.clone();
        add_tool(&mut scene, 0.02, &[(form, ORIGIN)]).stiffness = Some(1000.0);
        let path = [
            (0.0, v(-0.05, 0.01, 0.0)),
            (0.5, v(-0.05, 0.003, 0.0)),
            (1.5, v(0.04, 0.003, 0.01)),
        ];
        let mut bench = Bench::new(Puppet::on(through(&path)), scene);
        bench.run_until(1.5);
        for sent in &bench.sent.all()[600..] {
            assert_near(sent.force, v(0.0, 2.0, 0.0), 0.04);
        }
    }
}

#[test]
fn a_held_body_weighs_what_it_should_and_falls_when_let_go() {
    let mut scene = floor(rough(0.5));
    let block = add_cube(&mut scene, 0.04, 0.1, v(0.0, 0.02, 0.0), 0.5);
    add_tool(&mut scene, 0.01, &[(ball(0.005), ORIGIN)]).angular_stiffness = Some(20.0);
    let path = through(&[
        (0.0, v(0.03, 0.02, 0.0)),
        (0.3, v(0.026, 0.02, 0.0)),
        (0.5, v(0.026, 0.02, 0.0)),
        (1.0, v(0.026, 0.07, 0.0)),
    ]);
    let script = move |time| {
        Ok(Some(Reading::new(
            path(time),
            UnitQuaternion::identity(),
            u32::from((0.4..2.0).contains(&time)),
        )))
    };
    let mut bench = Bench::new(Puppet::new(script), scene);
    let hand = bench.run_until(1.9);
    assert_eq!(hand.held, Some(block as u64));
    assert_near(hand.sent.force, v(0.0, -0.98, 0.0), 0.005);
    assert_near(hand.sent.torque, v(0.0, 0.0, 0.026 * 0.98), 0.0005);
    assert_near(
        bench.link.load_on(block as u64)[0],
        v(0.0, 0.98, 0.0),
        0.005,
    );
    let hand = bench.run_until(2.04);
    assert_eq!(hand.held, None);
    assert!((bench.scene.objects[block].dynamics.unwrap().velocity[0].y + 9.8 * 0.04).abs() < 0.02);
}

#[test]
fn a_light_body_squeezed_against_a_thin_wall_stays_on_its_side_and_is_as_hard_as_the_wall() {
    let mut scene = empty();
    add_fixed(
        &mut scene,
        &meshed_box(0.2, 0.001, 0.2),
        v(0.0, -0.0005, 0.0),
        rough(0.5),
    );
    let block = add_cube(&mut scene, 0.01, 0.001, v(0.0, 0.005, 0.0), 0.5);
    add_tool(&mut scene, 0.1, &[(cuboid(0.02, 0.02, 0.02), ORIGIN)]).stiffness = Some(2000.0);
    let path = [(0.6, v(0.0, 0.05, 0.0)), (0.635, v(0.0, 0.015, 0.0))];
    let mut bench = Bench::new(Puppet::on(through(&path)), scene);
    assert_near(bench.run_until(1.0).sent.force, v(0.0, 10.0, 0.0), 0.1);
    assert_near(
        bench.scene.objects[block].pose.translation.vector,
        v(0.0, 0.005, 0.0),
        1e-4,
    );
}

#[test]
fn a_tool_that_starts_inside_a_wall_is_free_until_it_is_out() {
    let mut scene = floor(Surface::smooth(0.0));
    add_tool(&mut scene, 0.01, &[(ball(0.005), ORIGIN)]).stiffness = Some(500.0);
    let path = [
        (1.0, v(0.0, -0.02, 0.0)),
        (1.5, v(0.0, 0.01, 0.0)),
        (2.0, v(0.0, 0.003, 0.0)),
    ];
    let mut bench = Bench::new(Puppet::on(through(&path)), scene);
    assert_near(bench.run_until(1.0).sent.force, ORIGIN, 1e-9);
    assert_near(bench.run_until(2.5).sent.force, v(0.0, 1.0, 0.0), 0.01);
}
