use fieldroute_geometry::solid::{Simplification, Solid, Surface, Vector, simplify};
use nalgebra::Isometry3;

use crate::workshop::*;

fn euler_number(surface: &Surface) -> i64 {
    surface.points.len() as i64 - surface.triangles.len() as i64 / 2
}

#[test]
fn simplifying_by_nine_tenths_keeps_a_mesh_closed_with_its_holes_and_volume() {
    let holes = [circle([0.0; 2], 4.0, 128), circle([50.0, 0.0], 4.0, 128)];
    let link = prism(
        stadium([0.0; 2], [50.0, 0.0], 10.0, 256),
        &holes,
        [0.0, 5.0],
    );
    let tube = prism(
        circle([0.0; 2], 10.0, 300),
        &[circle([0.0; 2], 9.0, 300)],
        [0.0, 50.0],
    );
    for part in [
        ball(10.0, 24),
        ball(10.0, 100),
        torus(20.0, 4.0, 64),
        link,
        tube,
    ] {
        let simple = simplify(
            &part,
            Simplification {
                ratio: 0.1,
                error: f64::INFINITY,
            },
        );
        assert!(
            10 * simple.triangles.len() <= part.triangles.len(),
            "{}",
            simple.triangles.len()
        );
        assert!(simple.is_closed());
        assert_eq!(euler_number(&simple), euler_number(&part));
        assert!((simple.volume() / part.volume() - 1.0).abs() < 0.02);
    }
}

#[test]
fn simplifying_to_an_error_stays_within_it() {
    let part = torus(20.0, 4.0, 160);
    let simple = simplify(
        &part,
        Simplification {
            ratio: 0.0,
            error: 0.2,
        },
    );
    assert!(4 * simple.triangles.len() < part.triangles.len());
    for (from, to) in [(&part, &simple), (&simple, &part)] {
        let to = Solid::new(to.clone());
        assert!(
            from.points
                .iter()
                .all(|it| to.nearest_to(it, 0.2).is_some())
        );
    }
}

#[test]
fn loose_triangles_that_face_any_way_are_welded_into_a_solid() {
    let (part, mut random) = (
        block([0.0; 3], [1.0, 2.0, 3.0]),
        fastrand::Rng::with_seed(3),
    );
    let mut loose = Surface::default();
    for mut corners in part.triangles.clone() {
        random.shuffle(&mut corners);
        let points =
            corners.map(|it| part.points[it as usize] + Vector::repeat(1e-6 * random.f64()));
        loose.append(&Surface {
            points: points.to_vec(),
            triangles: vec![[0, 1, 2]],
        });
    }
    let mended = loose.welded().facing_out();
    assert_eq!((mended.points.len(), mended.is_closed()), (8, true));
    assert!((mended.volume() - 6.0).abs() < 1e-4);
}

#[test]
fn a_cavity_stays_with_its_shell_and_an_inverted_shell_is_turned() {
    let inverted = |mut it: Surface| {
        it.triangles.iter_mut().for_each(|it| it.swap(0, 1));
        it
    };
    let all = together([
        block([0.0; 3], [4.0; 3]),
        inverted(block([1.0; 3], [2.0; 3])),
        inverted(block([5.0; 3], [7.0; 3])),
    ]);
    let volumes: Vec<f64> = all.shells().iter().map(|it| it.volume().round()).collect();
    assert_eq!(volumes, [63.0, 8.0]);
}

#[test]
fn gaps_and_depths_are_those_of_the_meshes() {
    let ring = Solid::new(prism(
        circle([0.0; 2], 20.0, 256),
        &[circle([0.0; 2], 10.0, 256)],
        [-20.0, 20.0],
    ));
    let peg = Solid::new(rod([0.0; 2], 8.0, [-5.0, 5.0], 256));
    let gap = |x: f64| {
        ring.meet(&peg, &Isometry3::translation(x, 0.0, 0.0), 5.0, &|_| false)
            .map(|it| it.gap)
    };
    for (x, expected) in [
        (0.0, 2.0),
        (1.5, 0.5),
        (3.0, -1.0),
        (27.5, -0.5),
        (31.0, 3.0),
    ] {
        assert!(
            (gap(x).unwrap() - expected).abs() < 0.01,
            "{x}: {:?}",
            gap(x)
        );
    }
    assert_eq!(gap(34.0), None);
}

#[test]
fn bars_that_cross_with_no_corner_inside_overlap_and_bars_face_to_face_do_not() {
    let first = Solid::new(block([-50.0, -5.0, 0.0], [50.0, 5.0, 4.0]));
    let second = Solid::new(block([-5.0, -50.0, 0.0], [5.0, 50.0, 4.0]));
    let gap = |z: f64| {
        first
            .meet(&second, &Isometry3::translation(0.0, 0.0, z), 1.0, &|_| {
                false
            })
            .unwrap()
            .gap
    };
    assert!((gap(3.0) + 1.0).abs() < 1e-9 && gap(4.0).abs() < 1e-9);
    assert!(gap(0.0) < -1.0, "{}", gap(0.0));
}

#[test]
fn a_mesh_that_passes_through_itself_is_noticed() {
    let mut part = ball(10.0, 24);
    assert!(!Solid::new(part.clone()).cuts_itself());
    part.points[100] *= -1.5;
    assert!(Solid::new(part).cuts_itself());
}
