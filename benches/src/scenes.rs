//! The scenes that are measured.

use std::path::Path;

use fieldroute::nalgebra::Vector3;
use fieldroute::nodes::{
    Box, PositionInterpolator, RigidBody, ScalarMath, Shape, TimeSensor, Transform,
};
use fieldroute::{Document, Field, List, NodeDef, Scope, Simulation, Time, Toolkit};

use crate::harness::Outcome;

/// The engines in this build.
pub fn engines() -> impl Iterator<Item = &'static str> {
    fieldroute_physics::engines().into_iter().map(|it| it.name)
}

/// Starts a scene on an engine.
pub fn start(mut document: Document, engine: &str) -> Simulation {
    document.physics.backend = engine.into();
    Simulation::new(document, &Toolkit::default())
}

/// One whole tick, as a window that shows every one would take it.
pub fn tick(simulation: &mut Simulation) {
    simulation.step();
    std::hint::black_box(simulation.draw_list());
}

/// Huber's ramps, with one of its spawner's times changed.
pub fn ramps(field: Field<Time>, seconds: f64) -> Outcome<Document> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenes/ramps.json");
    let mut document = fieldroute::open(path, &Toolkit::default())?.document;
    let spawner = (document.scene.nodes.get_mut("Balls")).ok_or("the scene has no spawner")?;
    *spawner = spawner.clone().with(field, Time(seconds));
    Ok(document)
}

/// Adds a Shape of this name.
fn add_box(scene: &mut Scope, name: &str, size: Vector3<f32>) {
    let form = format!("{name}Form");
    scene.add(&form, NodeDef::of::<Box>().with(Box::size, size));
    scene.add(
        name,
        NodeDef::of::<Shape>().with_node(Shape::geometry, &form),
    );
}

/// What one chain follows.
pub struct Track {
    /// s.
    pub cycle: f64,
    /// Fractions of the cycle.
    pub keys: Vec<f32>,
    /// One for each key.
    pub places: Vec<Vector3<f32>>,
}

impl Track {
    /// That of the chain with this number. `peers/chains.cjs` makes the same.
    pub fn of(number: usize) -> Self {
        let start = Vector3::new(number % 100, 0, number / 100).cast::<f32>();
        Self {
            cycle: 2.0 + (number % 7) as f64,
            keys: vec![0.0, 0.5, 1.0],
            places: vec![start, start + Vector3::y(), start],
        }
    }
}

/// TimeSensor → PositionInterpolator → Transform, so many times. Each moves the same box.
pub fn chains(count: usize) -> Document {
    let mut document = Document::default();
    let scene = &mut document.scene;
    add_box(scene, "Cube", Vector3::repeat(0.5));
    for number in 0..count {
        let Track {
            cycle,
            keys,
            places,
        } = Track::of(number);
        let [clock, path, mover] = ["Clock", "Path", "Mover"].map(|it| format!("{it}{number}"));
        let timer = NodeDef::of::<TimeSensor>()
            .with(TimeSensor::cycleInterval, Time(cycle))
            .with(TimeSensor::r#loop, true);
        let keyframes = NodeDef::of::<PositionInterpolator>()
            .with(PositionInterpolator::key, List::from(keys))
            .with(PositionInterpolator::keyValue, List::from(places));
        let holder = NodeDef::of::<Transform>().with_nodes(Transform::children, &["Cube"]);
        scene
            .add_root(&clock, timer)
            .add_root(&path, keyframes)
            .add_root(&mover, holder)
            .route(
                (&clock, TimeSensor::fraction_changed),
                (&path, PositionInterpolator::set_fraction),
            )
            .route(
                (&path, PositionInterpolator::value_changed),
                (&mover, Transform::translation),
            );
    }
    document
}

/// So many chains, of which only the first has its timer running.
pub fn one_running_among(count: usize) -> Document {
    let mut document = chains(count);
    for number in 1..count {
        let timer = NodeDef::of::<TimeSensor>().with(TimeSensor::enabled, false);
        document.scene.add(&format!("Clock{number}"), timer);
    }
    document
}

/// Sums, each routed to the next.
pub fn one_long_chain(count: usize) -> Document {
    let mut document = Document::default();
    for number in 0..count {
        let name = format!("Sum{number}");
        document
            .scene
            .add(&name, NodeDef::of::<ScalarMath>().with(ScalarMath::b, 1.0));
        if let Some(before) = number.checked_sub(1) {
            let from = (&*format!("Sum{before}"), ScalarMath::value);
            document.scene.route(from, (&name, ScalarMath::a));
        }
    }
    document
}

/// Cubes above a floor.
pub struct Cubes {
    /// Of each, m.
    pub side: f32,
    /// Their centres.
    pub places: Vec<Vector3<f32>>,
    /// Whether they may sleep.
    pub can_sleep: bool,
}

impl Cubes {
    /// The floor's size, m. Its top is at 0.
    pub const FLOOR: Vector3<f32> = Vector3::new(800.0, 2.0, 800.0);

    /// Ten layers of metre cubes that never sleep. Each falls on four others, and the sides crumble.
    pub fn pile(count: usize) -> Self {
        let mut pile = Self::towers(count, 1.0);
        for (number, place) in pile.places.iter_mut().enumerate() {
            let shift = 0.55 * (number % 2) as f32;
            (place.x, place.z) = (place.x + shift, place.z + shift);
        }
        pile
    }

    /// The same, but each falls on one other, so an engine has less to do for each.
    pub fn towers(count: usize, side: f32) -> Self {
        let across = ((count / 10) as f32).sqrt().ceil() as usize;
        let mut random = fastrand::Rng::with_seed(1);
        let place = |number: usize| {
            let cell = Vector3::new(number / 10 % across, number % 10, number / 10 / across);
            let slip = Vector3::from_fn(|_, _| 0.2 * random.f32());
            ((cell.cast::<f32>() + slip) * 1.3 + Vector3::y()) * side
        };
        Self {
            side,
            places: (0..count).map(place).collect(),
            can_sleep: false,
        }
    }

    /// Metre cubes that stand apart on the floor.
    pub fn resting(count: usize, can_sleep: bool) -> Self {
        let across = count.isqrt();
        let place =
            |it: usize| Vector3::new((it % across) as f32 * 1.5, 0.5, (it / across) as f32 * 1.5);
        Self {
            side: 1.0,
            places: (0..count).map(place).collect(),
            can_sleep,
        }
    }

    /// As a scene.
    pub fn document(&self) -> Document {
        let mut document = Document::default();
        let scene = &mut document.scene;
        add_box(scene, "Cube", Vector3::repeat(self.side));
        add_box(scene, "Slab", Self::FLOOR);
        let body = |shape, at| {
            NodeDef::of::<RigidBody>()
                .with_nodes(RigidBody::children, &[shape])
                .with(RigidBody::position, at)
        };
        let below = Vector3::y() * (-0.5 * Self::FLOOR.y);
        scene.add_root("Floor", body("Slab", below).with(RigidBody::fixed, true));
        for (number, &at) in self.places.iter().enumerate() {
            let cube = body("Cube", at).with(RigidBody::autoDisable, self.can_sleep);
            scene.add_root(&format!("Box{number}"), cube);
        }
        document
    }
}

/// The work whose cost must grow in proportion to the scene, each with its name.
///
/// `measure` is given one piece of work at one size, and says what it cost.
pub fn at_two_sizes(
    mut measure: impl FnMut(&mut dyn FnMut()) -> f64,
    rounds: usize,
    mut report: impl FnMut(&str, [f64; 2]),
) -> Outcome {
    let (folder, toolkit) = (tempfile::tempdir()?, Toolkit::default());
    let documents = [10_000, 100_000].map(chains);
    let piles = [5_000, 50_000].map(|it| Cubes::resting(it, false).document());
    let file = |size: usize, extension: &str| folder.path().join(format!("{size}.{extension}"));
    let play = |document: &Document| {
        let mut simulation = Simulation::new(document.clone(), &toolkit);
        (0..20).for_each(|_| tick(&mut simulation));
        simulation.warnings().is_empty()
    };
    let works: [(&str, &dyn Fn(usize) -> bool); 6] = [
        ("Saving 300,000 nodes", &|it| {
            fieldroute::save(&documents[it], file(it, "json")).is_ok()
        }),
        ("Writing them as X3D", &|it| {
            fieldroute::export(&documents[it], file(it, "x3d"), &toolkit).is_ok()
        }),
        ("Loading them", &|it| {
            fieldroute::open(file(it, "json"), &toolkit).is_ok()
        }),
        ("Loading them from X3D", &|it| {
            fieldroute::open(file(it, "x3d"), &toolkit).is_ok()
        }),
        ("Starting them, and 20 ticks", &|it| play(&documents[it])),
        ("Starting 50,000 bodies, and 20 ticks", &|it| {
            play(&piles[it])
        }),
    ];
    for (name, work) in works {
        let mut cost = |size| measure(&mut || assert!(work(size), "{name} failed"));
        report(name, crate::harness::medians(rounds, || [cost(0), cost(1)]));
    }
    Ok(())
}
