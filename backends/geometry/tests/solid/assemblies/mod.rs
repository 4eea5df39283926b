//! Mechanisms whose joints are known, in millimetres.

#![allow(dead_code, reason = "each test program uses a part of it")]

mod kit;

use fieldroute_geometry::solid::JointKind::{Ball, Hinge, Slider};
use fieldroute_geometry::solid::{Surface, Vector};

pub use self::kit::*;
use super::workshop::*;

type Maker = fn(&mut Assembly);

pub const ALL: [(&str, Maker); 20] = [
    ("four-bar", four_bar),
    ("slider-crank", slider_crank),
    ("door", door),
    ("scissor lift", scissor_lift),
    ("robot arm", robot_arm),
    ("ram", ram),
    ("linear stage", linear_stage),
    ("dovetail", dovetail),
    ("ball mount", ball_mount),
    ("cart", cart),
    ("gearbox", gearbox),
    ("gimbal", gimbal),
    ("bolted bracket", bolted_bracket),
    ("sketch", sketch),
    ("bushed fork", bushed_fork),
    ("keyed pulley", keyed_pulley),
    ("Cardan joint", cardan_joint),
    ("piston", piston),
    ("ball bearing", ball_bearing),
    ("telescope", telescope),
];

const X: [f64; 3] = [1.0, 0.0, 0.0];
const Y: [f64; 3] = [0.0, 1.0, 0.0];

/// The crank turns fully. Its pivots are, in order, those of the base, crank, coupler and rocker.
pub const FOUR_BAR: [[f64; 2]; 4] = [[0.0, 0.0], [0.0, 30.0], [100.0, 70.0], [100.0, 0.0]];

pub fn four_bar(it: &mut Assembly) {
    let [a, b, c, d] = FOUR_BAR;
    it.part(
        "Base",
        prism(
            rectangle([-50.0, -50.0], [150.0, 20.0]),
            &it.holes(&[a, d], 4.0),
            it.layer(0),
        ),
    );
    it.part("Crank", it.link(&[a, b], 1));
    it.part("Coupler", it.link(&[b, c], 2));
    it.part("Rocker", it.link(&[c, d], 1));
    for (parts, center, layer) in [
        (["Base", "Crank"], a, 0),
        (["Crank", "Coupler"], b, 1),
        (["Coupler", "Rocker"], c, 1),
        (["Base", "Rocker"], d, 0),
    ] {
        it.pin(center, [layer, layer + 1]);
        it.hinge(parts, center);
    }
}

fn slider_crank(it: &mut Assembly) {
    let [a, b, c] = [[0.0, 0.0], [15.0, 20.0], [110.0, 0.0]];
    let plate = prism(
        rectangle([-40.0, -40.0], [190.0, 40.0]),
        &it.holes(&[a], 4.0),
        it.layer(-1),
    );
    let barrel = aimed(it.tube(8.0, 12.0, [0.0, 30.0]), [150.0, 0.0, 13.0], X);
    it.part(
        "Frame",
        together([plate, barrel, block([150.0, -5.0, -3.0], [180.0, 5.0, 3.0])]),
    );
    it.part("Crank", it.link(&[a, b], 0));
    it.part("Rod", it.link(&[b, c], 1));
    let stem = aimed(
        rod([0.0; 2], 8.0, [0.0, 90.0], it.sides),
        [122.0, 0.0, 13.0],
        X,
    );
    let eye = prism(
        rectangle([100.0, -8.0], [126.0, 8.0]),
        &it.holes(&[c], 4.0),
        it.layer(2),
    );
    it.part("Piston", together([stem, eye]));
    for (parts, center, layer) in [
        (["Frame", "Crank"], a, -1),
        (["Crank", "Rod"], b, 0),
        (["Rod", "Piston"], c, 1),
    ] {
        it.pin(center, [layer, layer + 1]);
        it.hinge(parts, center);
    }
    it.joint(Slider, ["Frame", "Piston"], [0.0, 0.0, 13.0], X);
}

fn door(it: &mut Assembly) {
    let knuckle = |it: &Assembly, low: f64| it.tube(4.0, 9.0, [low + it.gap, low + 30.0]);
    let posts = [0.0, 60.0, 300.0, 360.0].map(|low| {
        together([
            knuckle(it, low),
            block([-20.0, -2.0, low + 1.0], [-7.0, 2.0, low + 29.0]),
        ])
    });
    it.part(
        "Frame",
        together(
            posts
                .into_iter()
                .chain([block([-60.0, -20.0, -50.0], [-15.0, 20.0, 450.0])]),
        ),
    );
    let leaves = [30.0, 330.0].map(|low| {
        together([
            knuckle(it, low),
            block([7.0, -2.0, low + 1.0], [20.0, 2.0, low + 29.0]),
        ])
    });
    it.part(
        "Door",
        together(
            leaves
                .into_iter()
                .chain([block([15.0, -8.0, -40.0], [260.0, 8.0, 440.0])]),
        ),
    );
    it.part("LowerPin", rod([0.0; 2], 4.0, [0.0, 90.0], it.sides));
    it.part("UpperPin", rod([0.0; 2], 4.0, [300.0, 390.0], it.sides));
    it.hinge(["Frame", "Door"], [0.0; 2]);
}

fn scissor_lift(it: &mut Assembly) {
    let at = |x: f64, level: f64| [x, 70.0 * level];
    it.part(
        "Base",
        prism(
            rectangle([-30.0, -25.0], [170.0, 12.0]),
            &it.holes(&[at(0.0, 0.0)], 4.0),
            it.layer(-1),
        ),
    );
    it.part(
        "A",
        it.link(&[at(0.0, 0.0), at(60.0, 0.5), at(120.0, 1.0)], 0),
    );
    it.part(
        "B",
        it.link(&[at(120.0, 0.0), at(60.0, 0.5), at(0.0, 1.0)], 1),
    );
    it.part(
        "C",
        it.link(&[at(0.0, 1.0), at(60.0, 1.5), at(120.0, 2.0)], 0),
    );
    it.part(
        "D",
        it.link(&[at(120.0, 1.0), at(60.0, 1.5), at(0.0, 2.0)], 1),
    );
    it.part(
        "Table",
        prism(
            rectangle([-30.0, 128.0], [170.0, 160.0]),
            &it.holes(&[at(0.0, 2.0)], 4.0),
            it.layer(2),
        ),
    );
    for (parts, center, layer) in [
        (["Base", "A"], at(0.0, 0.0), -1),
        (["A", "B"], at(60.0, 0.5), 0),
        (["B", "C"], at(0.0, 1.0), 0),
        (["A", "D"], at(120.0, 1.0), 0),
        (["C", "D"], at(60.0, 1.5), 0),
        (["D", "Table"], at(0.0, 2.0), 1),
    ] {
        it.bolt(center, [it.layer(layer)[0], it.layer(layer + 1)[1]]);
        it.hinge(parts, center);
    }
}

/// Its shafts are of one piece with its links, and its wrist has holes and no pin.
fn robot_arm(it: &mut Assembly) {
    let [shoulder, elbow, wrist] = [[0.0, 70.0], [60.0, 170.0], [160.0, 190.0]];
    it.part(
        "Base",
        aimed(it.tube(10.0, 60.0, [-45.0, -it.gap]), [0.0; 3], Y),
    );
    let stem = aimed(
        lathe(
            &[
                [0.0, -40.0],
                [10.0, -40.0],
                [10.0, 0.0],
                [30.0, 0.0],
                [30.0, 12.0],
                [0.0, 12.0],
            ],
            it.sides,
        ),
        [0.0; 3],
        Y,
    );
    let cheek = |layer| {
        prism(
            rectangle([-15.0, 10.0], [15.0, 85.0]),
            &it.holes(&[shoulder], 4.0),
            it.layer(layer),
        )
    };
    it.part("Turret", together([stem, cheek(-1), cheek(1)]));
    let bar = prism(stadium(shoulder, elbow, 10.0, it.sides), &[], it.layer(0));
    it.part(
        "UpperArm",
        together([
            bar,
            rod(shoulder, 4.0, [-6.0, 12.0], it.sides),
            rod(elbow, 4.0, [3.0, 12.0], it.sides),
        ]),
    );
    it.part("Forearm", it.link(&[elbow, wrist], 1));
    it.part(
        "Hand",
        prism(
            rectangle([150.0, 180.0], [200.0, 200.0]),
            &it.holes(&[wrist], 4.0),
            it.layer(2),
        ),
    );
    it.joint(Hinge, ["Base", "Turret"], [0.0; 3], Y);
    it.hinge(["Turret", "UpperArm"], shoulder);
    it.hinge(["UpperArm", "Forearm"], elbow);
    it.hinge(["Forearm", "Hand"], wrist);
}

fn ram(it: &mut Assembly) {
    let [foot, pivot, head] = [[0.0, 0.0], [200.0, -120.0], [200.0, 0.0]];
    let plate = vec![
        [-20.0, -140.0],
        [220.0, -140.0],
        [220.0, -100.0],
        [20.0, -100.0],
        [20.0, 14.0],
        [-20.0, 14.0],
    ];
    it.part(
        "Frame",
        prism(plate, &it.holes(&[foot, pivot], 4.0), it.layer(-1)),
    );
    let bore = 6.0 * it.fit;
    let barrel = lathe(
        &[
            [0.0, 22.0],
            [10.0, 22.0],
            [10.0, 130.0],
            [bore, 130.0],
            [bore, 30.0],
            [0.0, 30.0],
        ],
        it.sides,
    );
    let eye = |x: f64, [left, right]: [f64; 2]| {
        prism(
            rectangle([x + left, -8.0], [x + right, 8.0]),
            &it.holes(&[[x, 0.0]], 4.0),
            it.layer(0),
        )
    };
    let stem = rod([0.0; 2], 6.0, [75.0, 186.0], it.sides);
    let (tail, nose) = (eye(0.0, [-8.0, 25.0]), eye(200.0, [-18.0, 8.0]));
    it.part(
        "Barrel",
        together([aimed(barrel, [0.0, 0.0, 3.0], X), tail]),
    );
    it.part("Piston", together([aimed(stem, [0.0, 0.0, 3.0], X), nose]));
    it.part("Lever", it.link(&[pivot, head], 1));
    for (parts, center, layers) in [
        (["Frame", "Barrel"], foot, [-1, 0]),
        (["Piston", "Lever"], head, [0, 1]),
        (["Frame", "Lever"], pivot, [-1, 1]),
    ] {
        it.pin(center, layers);
        it.hinge(parts, center);
    }
    it.joint(Slider, ["Barrel", "Piston"], [0.0, 0.0, 3.0], X);
}

fn linear_stage(it: &mut Assembly) {
    let rods = [[-25.0, 0.0], [25.0, 0.0]];
    let plate = |low: f64, heights| {
        prism(
            rectangle([-40.0, low], [40.0, 12.0]),
            &it.holes(&rods, 5.0),
            heights,
        )
    };
    let frame = together([
        plate(-25.0, [0.0, 12.0]),
        plate(-25.0, [238.0, 250.0]),
        block([-40.0, -32.0, 0.0], [40.0, -24.0, 250.0]),
    ]);
    let carriage = plate(-12.0, [80.0, 125.0]);
    it.part("Frame", frame);
    it.part("Carriage", carriage);
    it.part("LeftRod", rod(rods[0], 5.0, [0.0, 250.0], it.sides));
    it.part("RightRod", rod(rods[1], 5.0, [0.0, 250.0], it.sides));
    it.joint(Slider, ["Frame", "Carriage"], [0.0; 3], Z);
}

fn dovetail(it: &mut Assembly) {
    let gap = it.gap / 2.0;
    let rail = vec![
        [-40.0, -15.0],
        [40.0, -15.0],
        [40.0, 0.0],
        [10.0, 0.0],
        [17.0, 12.0],
        [-17.0, 12.0],
        [-10.0, 0.0],
        [-40.0, 0.0],
    ];
    let (neck, top) = (10.0 + 1.75 * gap, 17.0 + 1.75 * gap);
    let saddle = vec![
        [-30.0, gap],
        [-neck, gap],
        [-top, 12.0 + gap],
        [top, 12.0 + gap],
        [neck, gap],
        [30.0, gap],
        [30.0, 26.0],
        [-30.0, 26.0],
    ];
    it.part("Bed", prism(rail, &[], [0.0, 240.0]));
    it.part("Saddle", prism(saddle, &[], [60.0, 130.0]));
    // It only lies there.
    it.part("Offcut", block([-20.0, 26.0, 70.0], [10.0, 36.0, 110.0]));
    it.joint(Slider, ["Bed", "Saddle"], [0.0; 3], Z);
}

fn ball_mount(it: &mut Assembly) {
    let mut cup = vec![[0.0, -30.0], [24.0, -30.0], [24.0, 15.0 * it.fit * 0.5]];
    cup.extend(meridian(15.0 * it.fit, [30.0, -90.0], it.sides / 2));
    let mut knob = meridian(15.0, [-90.0, 70.0], it.sides / 2);
    knob.extend([[15.0 * 70_f64.to_radians().cos(), 80.0], [0.0, 80.0]]);
    it.part("Foot", lathe(&cup, it.sides));
    it.part(
        "Stalk",
        aimed(lathe(&knob, it.sides), [0.0; 3], [0.2, 0.1, 1.0]),
    );
    it.joint(Ball, ["Foot", "Stalk"], [0.0; 3], Z);
}

fn cart(it: &mut Assembly) {
    let axles = [[0.0, 0.0], [140.0, 0.0]];
    let mut chassis = block([-20.0, -8.0, -40.0], [160.0, 15.0, 40.0]);
    for (center, names) in axles.into_iter().zip([["A", "B"], ["C", "D"]]) {
        for (side, name) in [-1.0, 1.0].into_iter().zip(names) {
            let middle = side * (48.0 + it.gap);
            chassis.append(&rod(
                center,
                5.0,
                [side * 52.0 - 16.0, side * 52.0 + 16.0],
                it.sides,
            ));
            it.part(
                name,
                moved(it.tube(5.0, 35.0, [-8.0, 8.0]), [center[0], 0.0, middle]),
            );
            it.hinge(["Chassis", name], center);
        }
    }
    it.part("Chassis", chassis);
    it.part(
        "Ground",
        block([-100.0, -45.0, -100.0], [250.0, -35.0, 100.0]),
    );
}

fn gearbox(it: &mut Assembly) {
    let centers = [[0.0, 0.0], [80.0, 0.0]];
    it.part(
        "Case",
        prism(
            rectangle([-50.0, -50.0], [130.0, 50.0]),
            &it.holes(&centers, 4.0),
            it.layer(0),
        ),
    );
    for (center, (name, turn)) in centers
        .into_iter()
        .zip([("Driver", 0.0), ("Follower", 9_f64)])
    {
        let wheel = prism(
            gear(20, 40.0, 0.2),
            &it.holes(&[[0.0; 2]], 4.0),
            [6.0 + it.gap, 16.0],
        );
        it.part(
            name,
            posed(
                wheel,
                &nalgebra::Isometry3::new(
                    [center[0], 0.0, 0.0].into(),
                    Vector::z() * turn.to_radians(),
                ),
            ),
        );
        it.pin(center, [0, 2]);
        it.hinge(["Case", name], center);
    }
}

fn gimbal(it: &mut Assembly) {
    let lug = |it: &Assembly, axis, [low, high]: [f64; 2]| {
        aimed(
            prism(
                rectangle([-10.0; 2], [10.0; 2]),
                &it.holes(&[[0.0; 2]], 4.0),
                [low, high],
            ),
            [0.0; 3],
            axis,
        )
    };
    let pair = |it: &Assembly, axis, low: f64| {
        together([
            lug(it, axis, [low + it.gap, low + 10.0]),
            lug(it, axis, [-low - 10.0, -low - it.gap]),
        ])
    };
    let hoop = |inner: f64| {
        prism(
            rectangle([-inner - 9.0; 2], [inner + 9.0; 2]),
            &[rectangle([-inner - 1.0; 2], [inner + 1.0; 2])],
            [-14.0, -9.0],
        )
    };
    it.part("Outer", together([hoop(70.0), pair(it, X, 70.0)]));
    it.part(
        "Middle",
        together([hoop(60.0), pair(it, X, 60.0), pair(it, Y, 60.0)]),
    );
    it.part("Inner", together([hoop(50.0), pair(it, Y, 50.0)]));
    for (axis, low) in [(X, 60.0), (X, -80.0), (Y, 50.0), (Y, -70.0)] {
        it.part(
            &format!("Pin{}", it.parts.len()),
            aimed(
                rod([0.0; 2], 4.0, [low, low + 20.0], it.sides),
                [0.0; 3],
                axis,
            ),
        );
    }
    it.joint(Hinge, ["Outer", "Middle"], [0.0; 3], X);
    it.joint(Hinge, ["Middle", "Inner"], [0.0; 3], Y);
}

/// The bracket is one with the wall, which is bolted down besides.
fn bolted_bracket(it: &mut Assembly) {
    let [low, high, tip, foot] = [[0.0, 0.0], [0.0, 50.0], [80.0, 25.0], [-50.0, -20.0]];
    it.part(
        "Wall",
        prism(
            rectangle([-70.0, -40.0], [20.0, 90.0]),
            &it.holes(&[low, high, foot], 4.0),
            it.layer(0),
        ),
    );
    it.part(
        "Bracket",
        prism(
            rectangle([-15.0, -15.0], [95.0, 65.0]),
            &it.holes(&[low, high, tip], 4.0),
            it.layer(1),
        ),
    );
    it.part("Lever", it.link(&[tip, [160.0, 0.0]], 2));
    for (center, [first, last]) in [(low, [0, 1]), (high, [0, 1]), (tip, [1, 2]), (foot, [0, 0])] {
        it.bolt(center, [it.layer(first)[0], it.layer(last)[1]]);
    }
    it.hinge(["Bracket", "Lever"], tip);
}

/// Boxes with pins pushed through them, and no holes.
fn sketch(it: &mut Assembly) {
    it.part("Post", block([-12.0, -150.0, -12.0], [12.0, 14.0, -it.gap]));
    it.part("Arm", block([-10.0, -10.0, 0.0], [110.0, 10.0, 6.0]));
    it.part(
        "Bob",
        block([90.0, -90.0, 6.0 + it.gap], [110.0, 10.0, 12.0]),
    );
    it.pin([0.0, 0.0], [-2, 0]);
    it.pin([100.0, 0.0], [0, 1]);
    it.hinge(["Post", "Arm"], [0.0, 0.0]);
    it.hinge(["Arm", "Bob"], [100.0, 0.0]);
}

fn cheeks(it: &Assembly, radius: f64, [inner, outer]: [f64; 2]) -> Surface {
    let cheek = |heights| {
        prism(
            rectangle([-20.0, -60.0], [20.0, 20.0]),
            &it.holes(&[[0.0; 2]], radius),
            heights,
        )
    };
    together([
        cheek([inner, outer]),
        cheek([-outer, -inner]),
        block([-30.0, -70.0, -outer], [30.0, -59.0, outer]),
    ])
}

fn bushed_fork(it: &mut Assembly) {
    let bore = 4.0 * it.fit;
    it.part("Fork", cheeks(it, 4.0, [10.0, 18.0]));
    it.part(
        "Arm",
        prism(
            stadium([0.0; 2], [100.0, 0.0], 14.0, it.sides),
            &it.holes(&[[0.0; 2]], 7.0),
            [-8.0, 8.0],
        ),
    );
    it.part(
        "Bush",
        lathe(
            &[
                [bore, -8.0],
                [7.0, -8.0],
                [7.0, 8.0],
                [10.0, 8.0],
                [10.0, 9.5],
                [bore, 9.5],
                [bore, -8.0],
            ],
            it.sides,
        ),
    );
    it.bolt([0.0; 2], [-18.0, 18.0]);
    it.hinge(["Fork", "Arm"], [0.0; 2]);
}

fn keyed_pulley(it: &mut Assembly) {
    it.part("Frame", cheeks(it, 10.0, [35.0, 50.0]));
    it.part("Shaft", rod([0.0; 2], 10.0, [-60.0, 60.0], it.sides));
    it.part("Pulley", it.tube(10.0, 45.0, [-10.0, 10.0]));
    it.part("Key", block([-3.0, 6.5, -10.0], [3.0, 12.5, 10.0]));
    it.hinge(["Frame", "Pulley"], [0.0; 2]);
}

fn cardan_joint(it: &mut Assembly) {
    let ear = |heights| {
        prism(
            rectangle([-32.0, -10.0], [10.0, 10.0]),
            &it.holes(&[[0.0; 2]], 4.0),
            heights,
        )
    };
    let stem = aimed(rod([0.0; 2], 8.0, [-90.0, -35.0], it.sides), [0.0; 3], X);
    let yoke = together([
        ear([17.0, 24.0]),
        ear([-24.0, -17.0]),
        block([-40.0, -10.0, -24.0], [-30.0, 10.0, 24.0]),
        stem,
    ]);
    let turn = nalgebra::UnitQuaternion::new(Vector::y() * std::f64::consts::PI)
        * nalgebra::UnitQuaternion::new(Vector::x() * std::f64::consts::FRAC_PI_2);
    let arm = rod([0.0; 2], 4.0, [-24.0, 24.0], it.sides);
    it.part(
        "Stand",
        aimed(
            prism(
                rectangle([-20.0, -50.0], [20.0, 20.0]),
                &it.holes(&[[0.0; 2]], 8.0),
                [-75.0, -60.0],
            ),
            [0.0; 3],
            X,
        ),
    );
    it.part("Input", yoke.clone());
    it.part(
        "Output",
        posed(
            yoke,
            &nalgebra::Isometry3::from_parts(Default::default(), turn),
        ),
    );
    it.part(
        "Cross",
        together([
            arm.clone(),
            aimed(arm, [0.0; 3], Y),
            block([-6.0; 3], [6.0; 3]),
        ]),
    );
    it.joint(Hinge, ["Stand", "Input"], [0.0; 3], X);
    it.joint(Hinge, ["Input", "Cross"], [0.0; 3], Z);
    it.joint(Hinge, ["Cross", "Output"], [0.0; 3], Y);
}

/// In a closed cylinder, with a gland for its rod.
fn piston(it: &mut Assembly) {
    let [gland, bore] = [8.0, 25.0].map(|radius| radius * it.fit);
    let barrel = [
        [0.0, -10.0],
        [32.0, -10.0],
        [32.0, 220.0],
        [gland, 220.0],
        [gland, 200.0],
        [bore, 200.0],
        [bore, 0.0],
        [0.0, 0.0],
    ];
    it.part("Barrel", lathe(&barrel, it.sides));
    it.part(
        "Rod",
        lathe(
            &[
                [0.0, 50.0],
                [25.0, 50.0],
                [25.0, 70.0],
                [8.0, 70.0],
                [8.0, 300.0],
                [0.0, 300.0],
            ],
            it.sides,
        ),
    );
    it.joint(Slider, ["Barrel", "Rod"], [0.0; 3], Z);
}

fn ball_bearing(it: &mut Assembly) {
    it.part(
        "Block",
        prism(
            rectangle([-40.0; 2], [40.0; 2]),
            &it.holes(&[[0.0; 2]], 26.0),
            [-8.0, 8.0],
        ),
    );
    it.part(
        "Outer",
        prism(
            circle([0.0; 2], 26.0, it.sides),
            &[circle([0.0; 2], 22.0, it.sides)],
            [-7.0, 7.0],
        ),
    );
    it.part("Inner", it.tube(10.0, 14.0, [-7.0, 7.0]));
    it.part("Shaft", rod([0.0; 2], 10.0, [-50.0, 50.0], it.sides));
    for (number, [x, y]) in circle([0.0; 2], 18.0, 8).into_iter().enumerate() {
        it.part(&format!("Ball{number}"), moved(ball(4.0, 12), [x, y, 0.0]));
    }
    it.hinge(["Block", "Shaft"], [0.0; 2]);
}

fn telescope(it: &mut Assembly) {
    for (stage, name) in [(0.0, "Outer"), (1.0, "Middle"), (2.0, "Inner")] {
        let half = 25.0 - stage * (1.5 + it.gap / 2.0);
        let [outline, hole] = [half, half - 1.5].map(|it| rectangle([-it; 2], [it; 2]));
        it.part(
            name,
            prism(outline, &[hole], [100.0 * stage, 100.0 * stage + 300.0]),
        );
    }
    it.joint(Slider, ["Outer", "Middle"], [0.0; 3], Z);
    it.joint(Slider, ["Middle", "Inner"], [0.0; 3], Z);
}
