use fastrand::Rng;
use fieldroute_geometry::primitives::sphere;
use fieldroute_geometry::{Bounds, MassProperties, convex_hull};
use nalgebra::{Isometry3, Point3, Vector3, point, vector};

use crate::assert_close;

fn random_vector(rng: &mut Rng) -> Vector3<f32> {
    Vector3::from_fn(|_, _| rng.f32() * 2.0 - 1.0)
}

/// Clouds, shells, lattices and stacked circles; squashed, scaled, turned and moved.
fn awkward_points(seed: u64) -> Vec<Point3<f32>> {
    let rng = &mut Rng::with_seed(seed);
    let scale = 10_f32.powi(rng.i32(-4..5));
    let squash = Vector3::from_fn(|axis, _| match axis {
        0 => 1.0,
        _ => [1.0, 1.0, 1e-2, 1e-4, 1e-6, 0.0][rng.usize(..6)],
    });
    let turn = random_vector(rng) * f32::from(rng.u8(0..2));
    let pose = Isometry3::new(random_vector(rng) * scale * 10.0, turn);
    (0..rng.usize(10..150))
        .map(|_| {
            let v = random_vector(rng);
            let v = match seed % 4 {
                0 => v,
                1 => v.normalize(),
                2 => (v * 2.0).map(f32::round),
                _ => v.xy().normalize().push(v.z.round()),
            };
            pose * Point3::from(v.component_mul(&squash) * scale)
        })
        .collect()
}

#[test]
fn a_hull_has_volume_and_reaches_as_far_as_its_points_in_every_direction() {
    let rng = &mut Rng::with_seed(1);
    for seed in 0..300 {
        let points = awkward_points(seed);
        let hull = convex_hull(&points).unwrap();
        assert!(
            MassProperties::hull(&hull).unwrap().volume > 0.0,
            "seed {seed}"
        );
        let length = 2.0 * Bounds::around(points.iter().copied()).unwrap().radius();
        for _ in 0..10 {
            let direction = random_vector(rng).normalize();
            let reach = |set: &[Point3<f32>]| {
                set.iter()
                    .map(|p| p.coords.dot(&direction))
                    .fold(f32::MIN, f32::max)
            };
            let excess = (reach(&hull) - reach(&points)) / length;
            // Short by the tolerance at most, and long by the padding on two axes.
            assert!((-1e-4..1.5e-3).contains(&excess), "seed {seed}: {excess}");
        }
    }
}

#[test]
fn the_hull_of_a_lattice_is_its_eight_corners() {
    let mut points: Vec<_> = (0..1000)
        .map(|i| point![i % 10, i / 10 % 10, i / 100].cast::<f32>() * 0.1)
        .collect();
    let corners = Bounds::around(points.iter().copied()).unwrap().corners();
    points.push(point![f32::NAN, 0.0, f32::INFINITY]);
    for seed in 0..10 {
        Rng::with_seed(seed).shuffle(&mut points);
        let hull = convex_hull(&points).unwrap();
        assert_eq!(hull.len(), 8);
        assert!(corners.iter().all(|corner| hull.contains(corner)));
    }
}

#[test]
fn every_vertex_of_a_ball_is_on_its_hull() {
    let (points, _) = sphere().welded();
    assert_eq!(convex_hull(&points).unwrap(), points);
}

#[test]
fn flat_and_straight_input_is_thickened_and_a_thin_slab_is_not() {
    let size =
        |points: &[Point3<f32>]| Bounds::around(convex_hull(points).unwrap()).unwrap().size();
    let sheet = |y| {
        Bounds {
            min: point![0.0, 0.0, 0.0],
            max: point![3.0, y, 4.0],
        }
        .corners()
    };
    assert!((size(&sheet(0.0)) - vector![3.0, 0.01, 4.0]).amax() < 1e-6);
    assert_close(
        MassProperties::hull(&sheet(0.0)).unwrap().volume,
        0.12,
        1e-5,
    );
    assert_eq!(size(&sheet(0.002)), vector![3.0, 0.002, 4.0]);
    let line = [point![0.0, 0.0, 0.0], point![0.0, 10.0, 0.0]];
    assert!((size(&line) - vector![0.02, 10.0, 0.02]).amax() < 1e-6);
}

#[test]
fn there_is_no_hull_without_two_distinct_points() {
    assert_eq!(convex_hull(&[]), None);
    assert_eq!(convex_hull(&[point![1.0, 2.0, 3.0]; 5]), None);
    assert_eq!(convex_hull(&[point![f32::NAN, 0.0, 0.0]; 5]), None);
}

#[test]
fn extreme_numbers_give_a_finite_hull() {
    let values = [
        0.0,
        1e-45,
        -1e-30,
        1.0,
        1.000_000_1,
        1e20,
        f32::MAX,
        f32::MIN,
    ];
    let rng = &mut Rng::with_seed(2);
    for _ in 0..500 {
        let choice = [0; 3].map(|_| values[rng.usize(..values.len())]);
        let points: Vec<Point3<f32>> = (0..rng.usize(2..8))
            .map(|_| [0; 3].map(|_| choice[rng.usize(..3)]).into())
            .collect();
        let hull = convex_hull(&points).unwrap_or_default();
        assert_eq!(
            hull.len() >= 4,
            points.iter().any(|p| *p != points[0]),
            "{points:?}"
        );
        assert!(hull.iter().all(|p| p.iter().all(|x| x.is_finite())));
    }
}
