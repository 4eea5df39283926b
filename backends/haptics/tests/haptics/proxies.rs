//! What a proxy makes a hand feel.

use fieldroute_haptics::{Calibration, Faces, Form, Stiffness, Surface};
use nalgebra::{Matrix4, Point3, UnitQuaternion};

use crate::bench::*;

fn pressing(depth: f64) -> Puppet {
    Puppet::on(through(&[
        (0.0, v(0.0, 0.01, 0.0)),
        (0.5, v(0.0, -depth, 0.0)),
    ]))
}

#[test]
fn pressing_2_mm_into_500_newtons_a_metre_gives_1_newton() {
    let forms = [
        (cuboid(0.1, 0.1, 0.1), 0.0),
        (meshed_box(0.1, 0.1, 0.1), 0.0),
        (ball(0.05), 0.0),
        (globe(100, |_| 0.05), 0.0),
        (meshed_box(0.1, 0.1, 0.1), 0.0025),
        (globe(100, |_| 0.05), 0.005),
    ];
    for (form, radius) in forms {
        let mut scene = empty();
        add_fixed(
            &mut scene,
            &form,
            v(0.0, -0.05, 0.0),
            Surface::smooth(500.0),
        );
        scene.hands[0].proxy_radius = radius;
        let hand = Bench::new(pressing(0.002 - radius), scene).run_until(1.0);
        assert_near(hand.sent.force, v(0.0, 1.0, 0.0), 0.05);
        assert_near(hand.proxy, v(0.0, radius, 0.0), 1e-4);
        assert_eq!(hand.gains.stiffness, 500.0);
    }
}

#[test]
fn a_relative_stiffness_is_a_share_of_the_devices() {
    let surface = Surface {
        stiffness: Stiffness::Relative(0.3),
        ..Surface::smooth(0.0)
    };
    let hand = Bench::new(pressing(0.002), floor(surface)).run_until(1.0);
    assert_near(hand.sent.force, v(0.0, 0.3 * 5000.0 * 0.002, 0.0), 0.01);
}

#[test]
fn damping_resists_the_way_in_and_never_holds_a_hand_back() {
    let path = through(&[
        (1.0, v(0.0, 0.001, 0.0)),
        (1.5, v(0.0, -0.004, 0.0)),
        (1.51, v(0.0, 0.004, 0.0)),
    ]);
    let mut bench = Bench::new(
        Puppet::on(path),
        floor(Surface {
            damping: 50.0,
            ..Surface::smooth(500.0)
        }),
    );
    assert_near(
        bench.run_until(1.3).sent.force,
        v(0.0, 500.0 * 0.002 + 50.0 * 0.01, 0.0),
        0.01,
    );
    bench.run_until(2.0);
    assert!(bench.sent.all().iter().all(|it| it.force.y >= 0.0));
}

#[test]
fn friction_sticks_inside_its_cone_and_then_slides_at_the_dynamic_coefficient() {
    let path = [
        (0.0, v(0.0, 0.001, 0.0)),
        (0.5, v(0.0, -0.002, 0.0)),
        (1.0, v(0.0015, -0.002, 0.0)),
        (2.0, v(0.05, -0.002, 0.0)),
    ];
    let mut bench = Bench::new(
        Puppet::on(through(&path)),
        floor(Surface {
            friction: [0.8, 0.4],
            ..Surface::smooth(500.0)
        }),
    );
    let stuck = bench.run_until(1.0);
    assert_near(stuck.proxy, v(0.0, 0.0, 0.0), 1e-5);
    assert_near(stuck.sent.force, v(-0.75, 1.0, 0.0), 0.01);
    assert_near(bench.run_until(1.5).sent.force, v(-0.4, 1.0, 0.0), 0.01);
}

#[test]
fn a_slow_slide_does_not_stick_between_the_steps_of_an_encoder() {
    let path = through(&[
        (0.0, v(0.0, 0.001, 0.0)),
        (0.5, v(0.0, -0.002, 0.0)),
        (2.5, v(0.02, -0.002, 0.0)),
    ]);
    let stepped = move |time| path(time).map(|it| (it / 50e-6).round() * 50e-6);
    let surface = Surface {
        friction: [0.8, 0.4],
        ..Surface::smooth(500.0)
    };
    let mut bench = Bench::new(Puppet::on(stepped), floor(surface));
    for tick in 1500..2000 {
        assert_near(
            bench.run_until(f64::from(tick) / 1000.0).sent.force,
            v(-0.4, 1.0, 0.0),
            0.01,
        );
    }
}

#[test]
fn a_finely_meshed_plane_is_as_smooth_as_a_whole_one() {
    for radius in [0.0, 0.003] {
        let mut scene = empty();
        add_fixed(
            &mut scene,
            &sheet(100, 100, |a, b| v(0.1 * a - 0.05, 0.0, 0.1 * b - 0.05)),
            v(0.0, 0.0, 0.0),
            Surface::smooth(500.0),
        );
        scene.objects[0].pose.rotation = UnitQuaternion::from_scaled_axis(v(0.0, 0.3, 0.0));
        scene.hands[0].proxy_radius = radius;
        let y = radius - 0.002;
        let path = [
            (0.0, v(-0.03, 0.01, 0.0)),
            (0.6, v(-0.03, y, 0.0)),
            (1.0, v(0.03, y, 0.02)),
        ];
        let mut bench = Bench::new(Puppet::on(through(&path)), scene);
        bench.run_until(1.0);
        for sent in &bench.sent.all()[600..] {
            assert_near(sent.force, v(0.0, 1.0, 0.0), 0.002);
        }
    }
}

#[test]
fn a_corner_of_two_skins_pushes_with_each_ones_stiffness() {
    let mut scene = floor(Surface::smooth(500.0));
    add_fixed(
        &mut scene,
        &meshed_box(0.1, 0.2, 0.1),
        v(0.05, 0.0, 0.0),
        Surface::smooth(2000.0),
    );
    let path = [(0.0, v(-0.01, 0.01, 0.0)), (0.5, v(0.001, -0.002, 0.0))];
    let mut bench = Bench::new(Puppet::on(through(&path)), scene);
    assert_near(bench.run_until(1.0).sent.force, v(-2.0, 1.0, 0.0), 0.01);
    let touches = &bench.link.report().touches;
    assert_eq!(touches.len(), 2);
    assert_near(
        touches.iter().find(|it| it.id == 1).unwrap().normal,
        v(-1.0, 0.0, 0.0),
        1e-9,
    );
}

#[test]
fn a_mesh_stops_a_proxy_only_from_its_touchable_sides() {
    for (faces, from_above, from_below) in [
        (Faces::Front, true, false),
        (Faces::Back, false, true),
        (Faces::Both, true, true),
    ] {
        for (sign, stops) in [(1.0, from_above), (-1.0, from_below)] {
            let mut scene = empty();
            add_fixed(
                &mut scene,
                &sheet(1, 1, |a, b| v(a - 0.4, 0.0, b - 0.5)),
                v(0.0, 0.0, 0.0),
                Surface::smooth(500.0),
            );
            scene.skins[0].faces = faces;
            let path = [
                (0.0, v(0.0, sign * 0.01, 0.0)),
                (0.5, v(0.0, sign * -0.002, 0.0)),
            ];
            let hand = Bench::new(Puppet::on(through(&path)), scene).run_until(1.0);
            assert_near(hand.sent.force, v(0.0, sign * f64::from(stops), 0.0), 0.01);
        }
    }
}

#[test]
fn a_moving_skin_lifts_a_still_hand_evenly_and_drags_it_by_friction() {
    let mut bench = Bench::new(
        Puppet::on(|_| v(0.0, 0.001, 0.0)),
        floor(Surface {
            friction: [0.5; 2],
            ..Surface::smooth(500.0)
        }),
    );
    bench.run_until(0.6);
    for _ in 0..100 {
        bench.scene.objects[0].pose.translation.vector += v(1e-4, 3e-5, 0.0);
        bench.step();
    }
    assert_near(bench.hand().sent.force, v(0.5, 1.0, 0.0), 0.01);
    // The world moves it in steps of 0.1 mm, which would be 0.05 N each.
    assert!(bench.sent.steepest(600, 1) < 0.006);
}

#[test]
fn a_skin_that_swells_keeps_the_proxy_outside() {
    for is_mesh in [false, true] {
        let form = |radius: f64| {
            if is_mesh {
                globe(30, |_| radius)
            } else {
                ball(radius as f32)
            }
        };
        let mut scene = empty();
        add_fixed(&mut scene, &form(0.05), v(0.0, 0.0, 0.0), rough(1.0));
        scene.objects[0].radius = 0.2;
        let mut bench = Bench::new(Puppet::on(|_| v(0.03, 0.041, 0.001)), scene);
        for step in 0..100 {
            bench.scene.skins[0].form = form(0.05 + 5e-5 * f64::from(step));
            bench.step();
        }
        assert!(bench.hand().proxy.norm() > 0.0545, "{is_mesh}");
    }
}

#[test]
fn a_magnetic_line_pulls_as_a_spring_and_lets_go_without_a_jump() {
    let line = Form::mesh(
        &[Point3::new(-1.0, 0.0, 0.0), Point3::new(1.0, 0.0, 0.0)],
        [[0, 1, 1]].into_iter(),
    );
    let mut scene = empty();
    add_fixed(
        &mut scene,
        &line.unwrap(),
        v(0.0, 0.0, 0.0),
        Surface {
            snap_distance: 0.01,
            ..Surface::smooth(500.0)
        },
    );
    let path = [(1.0, v(0.0, 0.002, 0.0)), (2.0, v(0.1, 0.012, 0.0))];
    let mut bench = Bench::new(Puppet::on(through(&path)), scene);
    assert_near(bench.run_until(1.0).sent.force, v(0.0, -1.0, 0.0), 0.01);
    assert_eq!(bench.run_until(2.0).sent.force, v(0.0, 0.0, 0.0));
    assert!(bench.sent.steepest(1000, 1) < 0.006);
}

#[test]
fn a_calibration_places_the_hand_and_turns_the_force_back() {
    // The device's x is the scene's y, twice as long.
    let turn = UnitQuaternion::from_scaled_axis(v(0.0, 0.0, std::f64::consts::FRAC_PI_2));
    let matrix = Matrix4::new_translation(&v(0.0, 0.01, 0.0))
        * turn.to_homogeneous()
        * Matrix4::new_scaling(2.0);
    let mut scene = floor(Surface::smooth(4000.0));
    scene.hands[0].calibration = Calibration::new(&matrix, turn).unwrap();
    let mut bench = Bench::new(
        Puppet::on(through(&[
            (0.0, v(0.0, 0.0, 0.0)),
            (0.5, v(-0.006, 0.0, 0.0)),
        ])),
        scene,
    );
    let hand = bench.run_until(1.0);
    assert_near(hand.tracker.translation.vector, v(0.0, -0.002, 0.0), 1e-9);
    // 2,500 N/m in the scene is the device's 5,000.
    assert!((hand.gains.stiffness - 2500.0).abs() < 1e-9);
    assert_near(hand.sent.force, v(0.0, 5.0, 0.0), 0.01);
    assert_near(bench.sent.last(), v(5.0, 0.0, 0.0), 0.01);
}

#[test]
fn pushing_a_block_along_the_floor_takes_its_friction_however_light_it_is() {
    for mass in [0.001, 0.1, 1.0] {
        let mut scene = floor(rough(0.4));
        let block = add_cube(&mut scene, 0.04, mass, v(0.0, 0.02, 0.0), 0.4);
        let path = [(0.5, v(-0.021, 0.005, 0.0)), (3.0, v(0.029, 0.005, 0.0))];
        scene.skins[block].surfaces = [Some(Surface {
            damping: 20.0,
            ..Surface::smooth(2000.0)
        }); _];
        let mut bench = Bench::new(Puppet::on(through(&path)), scene);
        let friction = 0.4 * mass * 9.8;
        assert_near(
            bench.run_until(2.5).sent.force,
            v(-friction, 0.0, 0.0),
            0.02 * friction,
        );
        assert_near(
            bench.scene.objects[block].pose.translation.vector,
            v(0.039 - friction / 2000.0, 0.02, 0.0),
            1e-4,
        );
        assert_near(
            bench.link.load_on(block as u64)[0],
            v(friction, 0.0, 0.0),
            0.02 * friction,
        );
    }
}

#[test]
fn two_hands_squeeze_a_block_and_lift_it() {
    let mut scene = floor(rough(1.0));
    let block = add_cube(&mut scene, 0.04, 0.1, v(0.0, 0.02, 0.0), 1.0);
    scene.skins[block].surfaces = [Some(Surface {
        damping: 5.0,
        ..rough(1.0)
    }); _];
    scene.hands.push(scene.hands[0]);
    let finger = |side: f64| {
        let path = [
            (0.0, v(side * 0.025, 0.025, 0.0)),
            (0.5, v(side * 0.018, 0.025, 0.0)),
            (1.5, v(side * 0.018, 0.075, 0.0)),
        ];
        fieldroute_haptics::Source::Open(Box::new(Puppet::on(through(&path))))
    };
    let mut bench = Bench::with(vec![finger(-1.0), finger(1.0)], scene);
    bench.run_until(2.5);
    assert!(bench.scene.objects[block].pose.translation.y > 0.068);
    let hands = &bench.link.report().hands;
    assert_near(hands[0].sent.force, v(-2.0, -0.49, 0.0), 0.02);
    assert_near(hands[1].sent.force, v(2.0, -0.49, 0.0), 0.02);
}
