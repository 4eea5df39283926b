use fieldroute_geometry::solid::{
    Features, JointKind, Solid, Suggestion, Surface, Vector, find_joints,
};
use nalgebra::Similarity3;

use crate::assemblies::{ALL, Assembly, Truth};
use crate::workshop::*;

/// As a file would give it: rounded to f32, and in loose triangles if there is only one shell.
fn exported(surface: &Surface, place: &Similarity3<f64>) -> Surface {
    let mut exported = surface.clone();
    (exported.points.iter_mut()).for_each(|it| *it = (place * *it).cast::<f32>().cast());
    exported.welded().facing_out()
}

fn found(parts: &[(String, Surface)], place: &Similarity3<f64>) -> Vec<Suggestion> {
    let solids: Vec<Solid> = parts
        .iter()
        .map(|it| Solid::new(exported(&it.1, place)))
        .collect();
    let features: Vec<Features> = solids.iter().map(|it| Features::of(it.surface())).collect();
    // They have no names to go by.
    let parts: Vec<_> = solids
        .iter()
        .zip(&features)
        .map(|(a, b)| ("it", a, b))
        .collect();
    find_joints(&parts, &[])
}

/// Axes must be within 1°, and anchors within 0.5 mm of the true axis.
fn is_right(joint: &Suggestion, truth: &Truth, place: &Similarity3<f64>) -> bool {
    let (axis, offset) = (
        place.isometry * truth.axis,
        (joint.anchor - place * truth.anchor) / place.scaling(),
    );
    let is_aligned = axis.cross(&joint.axis).norm() < 1_f64.to_radians();
    joint.kind == truth.kind
        && match truth.kind {
            JointKind::Ball => offset.norm() < 0.5,
            JointKind::Hinge => is_aligned && axis.cross(&offset).norm() < 0.5,
            _ => is_aligned,
        }
}

#[test]
fn joints_are_found_whatever_the_pose_scale_clearance_and_tessellation() {
    let (mut right, mut suggested, mut real) = (0, 0, 0);
    for (name, make) in ALL {
        let before = (right, real);
        for seed in 0..12 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut assembly = Assembly::new(
                random.usize(8..64),
                1.0 + 0.08 * random.f64() * (seed % 4) as f64 / 3.0,
                0.8 * random.f64(),
            );
            make(&mut assembly);
            random.shuffle(&mut assembly.parts);
            let scale = 10_f64.powf(random.f64() * 4.0 - 4.0);
            let mut vector = || Vector::from_fn(|_, _| random.f64() * 6.0 - 3.0);
            let place = Similarity3::new(vector() * (300.0 * scale), vector(), scale);

            let (fastenings, joints): (Vec<_>, Vec<_>) = (found(&assembly.parts, &place)
                .into_iter())
            .partition(|it| it.kind == JointKind::OneBody);
            let mut bodies = petgraph::unionfind::UnionFind::new(assembly.parts.len());
            for it in &fastenings {
                bodies.union(it.parts[0], it.parts[1]);
            }
            let body = |name: &str| {
                bodies.find(assembly.parts.iter().position(|it| it.0 == name).unwrap())
            };
            let is_found = |truth: &&Truth| {
                let [a, b] = truth.parts.map(body);
                (joints.iter()).any(|it| {
                    [[a, b], [b, a]].contains(&it.parts.map(|it| bodies.find(it)))
                        && is_right(it, truth, &place)
                })
            };
            let count = assembly.joints.iter().filter(is_found).count();
            if count != joints.len() || count != assembly.joints.len() {
                let seen: Vec<_> = joints
                    .iter()
                    .map(|it| (it.kind, it.parts.map(|it| &assembly.parts[it].0)))
                    .collect();
                println!(
                    "{name}, seed {seed}, {} sides: {count} right of {seen:?}",
                    assembly.sides
                );
            }
            (right, suggested, real) = (
                right + count,
                suggested + joints.len(),
                real + assembly.joints.len(),
            );
        }
        assert!(4 * (right - before.0) >= 3 * (real - before.1), "{name}");
    }
    println!("{right} right of {suggested} suggested and {real} real");
    assert!(10 * right >= 9 * suggested && 10 * right >= 9 * real);
}

#[test]
fn a_rod_in_a_blind_bore_stops_at_the_bottom_and_before_it_leaves() {
    let mut assembly = Assembly::new(32, 1.01, 0.2);
    ALL.iter().find(|it| it.0 == "ram").unwrap().1(&mut assembly);
    let joints = found(&assembly.parts, &Similarity3::identity());
    let slider = joints
        .iter()
        .find(|it| it.kind == JointKind::Slider)
        .unwrap();
    // The rod ends 45 mm from the bottom and 55 mm from the mouth, of which one diameter stays in.
    let [back, forth] = slider.stops.unwrap();
    assert!(
        (back + 45.0).abs() < 0.1 && (forth - 43.0).abs() < 0.1,
        "{slider:?}"
    );
}

#[test]
fn only_round_faces_are_features() {
    let plate = prism(
        stadium([0.0; 2], [50.0, 0.0], 10.0, 32),
        &[
            circle([0.0; 2], 4.0, 8),
            circle([25.0, 0.0], 4.0, 6),
            stadium([42.0, 0.0], [52.0, 0.0], 3.0, 16),
        ],
        [1.0, 7.0],
    );
    let features = Features::of(&plate);
    let [bore] = features.barrels[..] else {
        panic!("{features:?}")
    };
    assert!(
        bore.is_hollow && (bore.radius - 4.0).abs() < 1e-9 && (bore.half_length - 3.0).abs() < 1e-9
    );
    assert!((bore.center.coords - Vector::z() * 4.0).norm() < 1e-9 && features.globes.is_empty());

    let features = Features::of(&ball(5.0, 24));
    assert_eq!((features.globes.len(), features.barrels.len()), (1, 0));
}
