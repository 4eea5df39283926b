use std::f64::consts::PI;

use fieldroute_geometry::MassProperties;
use fieldroute_geometry::query::Form;
use fieldroute_geometry::solid::{
    Decomposition, MOST_PIECES, Point, Primitive, Solid, Surface, Vector, decompose, fit_primitive,
};
use nalgebra::Isometry3;

use crate::workshop::*;

fn askew(surface: Surface) -> Surface {
    let mut surface = posed(
        surface,
        &Isometry3::new([30.0, -20.0, 50.0].into(), [0.4, 1.1, -0.7].into()),
    );
    (surface.points.iter_mut()).for_each(|it| *it = it.cast::<f32>().cast());
    surface
}

/// Tries random points of the pieces against the part, and of the part against the pieces.
#[track_caller]
fn assert_true_to(surface: &Surface, tolerance: f64) -> Decomposition {
    let made = decompose(surface, tolerance);
    assert_eq!(made.excess, None);
    let (solid, mut random) = (Solid::new(surface.clone()), fastrand::Rng::with_seed(1));
    for piece in &made.pieces {
        for _ in 0..60 {
            let [a, b, c] = [(); 3].map(|()| piece[random.usize(..piece.len())].cast::<f64>());
            let point = a.lerp(&b, random.f64()).lerp(&c, random.f64() / 2.0);
            let out = (solid.nearest_to(&point, f64::INFINITY).unwrap() - point).norm();
            assert!(
                out < 1.2 * tolerance || solid.holds(&point),
                "{out} out at {point}"
            );
        }
    }
    let forms: Vec<Form> = made.pieces.iter().filter_map(|it| Form::hull(it)).collect();
    let [least, most] = surface.bounds().unwrap();
    let scattered = (0..2000).map(|_| least + (most - least).map(|it| it * random.f64()));
    for point in scattered
        .filter(|it| solid.holds(it))
        .chain(surface.points.iter().copied().take(2000))
    {
        let gap = forms
            .iter()
            .map(|it| it.at(&Isometry3::identity()).distance_to(point.cast()))
            .fold(f32::MAX, f32::min);
        assert!(f64::from(gap) < tolerance / 2.0, "{gap} bare at {point}");
    }
    println!("{} pieces", made.pieces.len());
    made
}

fn volume(made: &Decomposition) -> f64 {
    made.pieces
        .iter()
        .map(|it| f64::from(MassProperties::hull(it).unwrap().volume))
        .sum()
}

#[test]
fn an_extruded_outline_is_split_exactly() {
    let channel = vec![
        [0.0, 0.0],
        [30.0, 0.0],
        [30.0, 20.0],
        [25.0, 20.0],
        [25.0, 5.0],
        [5.0, 5.0],
        [5.0, 20.0],
        [0.0, 20.0],
    ];
    let made = assert_true_to(&askew(prism(channel, &[], [0.0, 40.0])), 0.15);
    assert_eq!(made.pieces.len(), 3);
    assert!((volume(&made) / (300.0 * 40.0) - 1.0).abs() < 1e-3);
}

#[test]
fn a_convex_part_is_one_piece() {
    for part in [ball(10.0, 40), block([0.0; 3], [1.0, 20.0, 30.0])] {
        assert_eq!(assert_true_to(&askew(part), 0.1).pieces.len(), 1);
    }
}

#[test]
fn teeth_holes_and_hollows_are_kept_to_the_tolerance() {
    let gear = prism(
        gear(20, 40.0, 0.2),
        &[circle([0.0; 2], 5.0, 32)],
        [0.0, 10.0],
    );
    assert!(assert_true_to(&askew(gear), 0.44).pieces.len() <= 100);
    assert!(
        assert_true_to(&askew(torus(20.0, 4.0, 48)), 0.24)
            .pieces
            .len()
            <= 48
    );
    let mut bowl = meridian(42.0, [-90.0, 0.0], 16);
    bowl.extend(meridian(40.0, [0.0, -90.0], 16));
    assert_true_to(&askew(lathe(&bowl, 48)), 0.42);
    let holes: Vec<_> = (0..9)
        .map(|it| {
            circle(
                [f64::from(it % 3) * 30.0, f64::from(it / 3) * 30.0],
                5.0,
                24,
            )
        })
        .collect();
    assert_true_to(
        &askew(prism(rectangle([-20.0; 2], [80.0; 2]), &holes, [0.0, 0.3])),
        0.5,
    );
}

#[test]
fn an_open_box_is_only_its_walls_and_a_box_with_a_pinhole_is_solid() {
    let mut open = block([0.0; 3], [10.0; 3]);
    open.triangles
        .retain(|it| it.iter().any(|&corner| corner < 4));
    // Five walls of 10 by 10, each as thick as the tolerance.
    let walls = decompose(&askew(open), 0.05);
    assert!((volume(&walls) / (500.0 * 0.05) - 1.0).abs() < 1e-3);

    let mut flawed = ball(10.0, 32);
    flawed.triangles.remove(200);
    assert_eq!(decompose(&flawed, 0.1).pieces.len(), 1);
}

#[test]
fn a_tolerance_that_cannot_be_met_is_owned_up_to() {
    let mut bowl = meridian(42.0, [-90.0, 0.0], 32);
    bowl.extend(meridian(40.0, [0.0, -90.0], 32));
    let made = decompose(&lathe(&bowl, 96), 0.005);
    assert!(made.pieces.len() <= MOST_PIECES);
    assert!(
        (0.005..1.0).contains(&made.excess.unwrap()),
        "{:?}",
        made.excess
    );
}

#[test]
fn the_pieces_do_not_depend_on_the_number_of_threads() {
    let part = askew(torus(20.0, 4.0, 32));
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| decompose(&part, 0.1))
    };
    assert_eq!(on(1), on(4));
}

#[test]
fn heaps_of_random_triangles_give_pieces() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let grain = [1.0, 1e-3][seed as usize % 2];
        let heap = Surface {
            points: (0..12)
                .map(|_| {
                    Point::from(Vector::from_fn(|_, _| {
                        f64::from(random.u8(..4)) + grain * random.f64().round()
                    }))
                })
                .collect(),
            triangles: (0..random.usize(4..30))
                .map(|_| [(); 3].map(|()| random.u32(..12)))
                .collect(),
        }
        .welded();
        let made = decompose(&heap, 0.05);
        assert!(
            !made.pieces.is_empty()
                && made
                    .pieces
                    .iter()
                    .flatten()
                    .all(|it| it.coords.norm() < 10.0),
            "{seed}"
        );
    }
}

#[test]
fn primitives_are_known_however_they_are_turned() {
    let fitted = |surface: Surface| {
        let surface = askew(surface);
        fit_primitive(&surface)
            .filter(|it| it.is_true_to(&surface, 0.1))
            .map(|it| it.primitive)
    };
    let is_near = |a: f64, b: f64| (a - b).abs() < 1e-3;
    assert!(
        matches!(fitted(block([0.0; 3], [8.0; 3])), Some(Primitive::Box { half_extents }) if half_extents.iter().all(|it| is_near(*it, 4.0)))
    );
    assert!(
        matches!(fitted(rod([0.0; 2], 10.0, [0.0, 6.0], 33)), Some(Primitive::Cylinder { half_height, radius }) if is_near(half_height, 3.0) && is_near(radius, 10.0))
    );
    assert!(
        matches!(fitted(ball(10.0, 48)), Some(Primitive::Sphere { radius }) if (radius - 10.0).abs() < 0.05)
    );
    assert_eq!(fitted(rod([0.0; 2], 10.0, [0.0, 6.0], 6)), None);
    assert_eq!(fitted(torus(10.0, 1.0 / PI, 32)), None);
}
