//! Measures a joint's axes, as the physics crate defines them.

use std::f64::consts::PI;

use fieldroute_physics::{Axis, JointDef, Motion};

use crate::math::{Pose, Vector, turn_between};

/// Three linear axes, three angular, and the cone.
pub(super) const AXES: usize = 7;

/// Where one axis stands.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    pub axis: Axis,
    /// m or rad.
    pub position: f64,
    /// The second body's velocity or spin along this, less the first's, is its speed.
    pub direction: Vector,
}

/// `frames` are in the world. An axis that holds nothing, or has no direction now, is `None`.
pub(super) fn measure(def: &JointDef, frames: &[Pose; 2]) -> [Option<Measure>; AXES] {
    let mut found = [None; AXES];
    let mut note = |place: usize, axis: Axis, (position, direction): (f64, Vector)| {
        let is_usable = axis != Axis::FREE && (position + direction.sum()).is_finite();
        found[place] = is_usable.then_some(Measure {
            axis,
            position,
            direction,
        });
    };
    let apart = frames[1].translation.vector - frames[0].translation.vector;
    if def.is_distance {
        note(0, def.linear[0], (apart.norm(), apart.normalize()));
        return found;
    }
    let [first, second] =
        frames.map(|it| [0, 1, 2].map(|axis| it.rotation * Vector::ith(axis, 1.0)));
    for (place, direction) in first.into_iter().enumerate() {
        note(place, def.linear[place], (direction.dot(&apart), direction));
    }
    for (place, turn) in turns(def, frames, &first, &second).into_iter().enumerate() {
        note(3 + place, def.angular[place], turn);
    }
    let across = first[0].cross(&second[0]);
    note(
        6,
        def.cone,
        (
            across.norm().atan2(first[0].dot(&second[0])),
            across.normalize(),
        ),
    );
    found
}

fn turns(
    def: &JointDef,
    frames: &[Pose; 2],
    first: &[Vector; 3],
    second: &[Vector; 3],
) -> [(f64, Vector); 3] {
    let only = |test: &dyn Fn(&Axis) -> bool| {
        let mut places = (0..3).filter(|&it| test(&def.angular[it]));
        places.next().filter(|_| places.next().is_none())
    };
    let relative = frames[0].rotation.inverse() * frames[1].rotation;
    let twist = |about: usize| wrapped(2.0 * relative.imag()[about].atan2(relative.w));
    if def.angular.iter().all(|it| it.motion == Motion::Locked) {
        let error = turn_between(&frames[0].rotation, &frames[1].rotation);
        first.map(|it| (it.dot(&error), it))
    } else if let Some(hinge) = only(&|it| it.motion != Motion::Locked) {
        let tilt = first[hinge].cross(&second[hinge]);
        [0, 1, 2].map(|it| {
            (
                if it == hinge {
                    twist(it)
                } else {
                    first[it].dot(&tilt)
                },
                first[it],
            )
        })
    } else if let Some(held) = only(&|it| *it != Axis::FREE) {
        let middle = (first[held] + second[held]) / (1.0 + first[held].dot(&second[held]));
        [(twist(held), middle); 3]
    } else {
        cardan(def, first, second)
    }
}

/// About the first frame's x, the y that results, and the second frame's z.
fn cardan(def: &JointDef, first: &[Vector; 3], second: &[Vector; 3]) -> [(f64, Vector); 3] {
    let part = |row: usize, column: usize| first[row].dot(&second[column]);
    let angle_about_x = |y: Vector| first[2].dot(&y).atan2(first[1].dot(&y));
    if def.angular[2].motion == Motion::Locked {
        // A universal joint, whose y may pass a quarter turn.
        let normal = first[0].cross(&second[1]);
        return [
            (angle_about_x(second[1]), first[0]),
            (part(0, 2).atan2(part(0, 0)), second[1]),
            (-part(0, 1), normal),
        ];
    }
    let (x, z) = (first[0], second[2]);
    let y = z.cross(&x).normalize();
    let volume = x.dot(&y.cross(&z));
    [
        (angle_about_x(y), y.cross(&z) / volume),
        (part(0, 2).clamp(-1.0, 1.0).asin(), y),
        ((-part(0, 1)).atan2(part(0, 0)), x.cross(&y) / volume),
    ]
}

/// The same angle within ±π.
pub(super) fn wrapped(angle: f64) -> f64 {
    (angle + PI).rem_euclid(2.0 * PI) - PI
}
