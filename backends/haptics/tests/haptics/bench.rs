//! A station in lockstep, and the parts of scenes.

use std::sync::{Arc, Mutex};

use fieldroute_devices::{DeviceError, DeviceLimits, DeviceProfile, HapticDevice, Reading, Wrench};
use fieldroute_haptics::{
    Dynamics, Effect, Faces, Form, HandReport, HandSetup, Law, Link, Object, Pose, Scene, Skin,
    Solid, Source, Station, Surface, Tool, Vector,
};
use fieldroute_physics::Shape;
use nalgebra::{Matrix3, Point3, UnitQuaternion};

pub const GENEROUS: DeviceLimits =
    DeviceLimits::new(20.0, 5000.0, 200.0).with_torque(5.0, 100.0, 20.0);

pub fn v(x: f64, y: f64, z: f64) -> Vector {
    Vector::new(x, y, z)
}

pub fn at(position: Vector) -> Reading {
    Reading::new(position, UnitQuaternion::identity(), 0)
}

/// Straight lines between timed points.
pub fn through(points: &[(f64, Vector)]) -> impl Fn(f64) -> Vector + Send + Clone + use<> {
    let points = points.to_vec();
    move |time| match points.iter().position(|it| it.0 > time) {
        Some(0) => points[0].1,
        Some(next) => {
            let (from, to) = (points[next - 1], points[next]);
            from.1.lerp(&to.1, (time - from.0) / (to.0 - from.0))
        }
        None => points[points.len() - 1].1,
    }
}

type Script = Box<dyn FnMut(f64) -> Result<Option<Reading>, DeviceError> + Send>;

/// Every wrench that a device has been sent.
#[derive(Clone, Default)]
pub struct Sent(Arc<Mutex<Vec<Wrench>>>);

impl Sent {
    pub fn all(&self) -> Vec<Wrench> {
        self.0.lock().unwrap().clone()
    }

    pub fn last(&self) -> Vector {
        self.0
            .lock()
            .unwrap()
            .last()
            .map_or(Vector::zeros(), |it| it.force)
    }

    pub fn count(&self) -> usize {
        self.0.lock().unwrap().len()
    }

    /// The greatest change in force over any `ticks` ticks after the first `from`, N.
    pub fn steepest(&self, from: usize, ticks: usize) -> f64 {
        let all = self.all();
        let changes = all[from..]
            .windows(ticks + 1)
            .map(|it| (it[ticks].force - it[0].force).norm());
        changes.fold(0.0, f64::max)
    }
}

/// A device that does as a test says.
pub struct Puppet {
    pub profile: DeviceProfile,
    script: Script,
    pub sent: Sent,
}

impl Puppet {
    pub fn new(
        script: impl FnMut(f64) -> Result<Option<Reading>, DeviceError> + Send + 'static,
    ) -> Self {
        let mut profile = DeviceProfile::new("Puppet", GENEROUS);
        (profile.lag, profile.is_scripted, profile.senses_orientation) = (0.0, true, true);
        Self {
            profile,
            script: Box::new(script),
            sent: Sent(Arc::new(Mutex::new(Vec::with_capacity(20_000)))),
        }
    }

    pub fn on(path: impl Fn(f64) -> Vector + Send + 'static) -> Self {
        Self::new(move |time| Ok(Some(at(path(time)))))
    }
}

impl HapticDevice for Puppet {
    fn profile(&self) -> DeviceProfile {
        self.profile.clone()
    }

    fn read(&mut self, time: f64) -> Result<Option<Reading>, DeviceError> {
        (self.script)(time)
    }

    fn write(&mut self, wrench: &Wrench) -> Result<(), DeviceError> {
        self.sent.0.lock().unwrap().push(*wrench);
        Ok(())
    }
}

pub struct Bench {
    pub link: Link,
    pub scene: Scene,
    pub sent: Sent,
    steps: u64,
}

impl Bench {
    /// Armed.
    pub fn new(puppet: Puppet, scene: Scene) -> Self {
        let sent = puppet.sent.clone();
        Self {
            sent,
            ..Self::with(vec![Source::Open(Box::new(puppet))], scene)
        }
    }

    pub fn with(sources: Vec<Source>, scene: Scene) -> Self {
        let station = Station::open(sources).unwrap();
        station.arm(true);
        Self {
            link: station.connect(0.0),
            scene,
            sent: Sent::default(),
            steps: 0,
        }
    }

    pub fn time(&self) -> f64 {
        self.steps as f64 * self.scene.period
    }

    /// One tick of a world that takes the loop's word for every body.
    pub fn step(&mut self) {
        self.send();
        self.advance();
        for body in &self.link.report().bodies {
            let object = self
                .scene
                .objects
                .iter_mut()
                .find(|it| it.id == body.id)
                .unwrap();
            object.pose = body.pose;
            object.dynamics.as_mut().unwrap().velocity = body.velocity;
        }
    }

    pub fn send(&mut self) {
        self.scene.time = self.time();
        self.link.send(self.scene.clone());
    }

    pub fn advance(&mut self) {
        self.steps += 1;
        self.link.advance(self.time());
    }

    pub fn run_until(&mut self, seconds: f64) -> HandReport {
        while self.time() < seconds - 1e-9 {
            self.step();
        }
        self.hand()
    }

    pub fn hand(&self) -> HandReport {
        self.link.report().hands[0]
    }
}

/// With one hand, at 100 Hz.
pub fn empty() -> Scene {
    let mut scene = Scene::default();
    scene.period = 0.01;
    scene.hands.push(HandSetup::default());
    scene
}

pub fn cuboid(x: f64, y: f64, z: f64) -> Form {
    let half_extents = (v(x, y, z) / 2.0).cast();
    Form::of(&Shape::Box { half_extents }).unwrap()
}

pub fn ball(radius: f32) -> Form {
    Form::of(&Shape::Sphere { radius }).unwrap()
}

/// A box of twelve triangles.
pub fn meshed_box(x: f32, y: f32, z: f32) -> Form {
    let side = |index: u32, bit: u32, size: f32| {
        if index & bit == 0 {
            -size / 2.0
        } else {
            size / 2.0
        }
    };
    let points: Vec<_> = (0..8)
        .map(|it| Point3::new(side(it, 1, x), side(it, 2, y), side(it, 4, z)))
        .collect();
    let faces = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    Form::mesh(
        &points,
        faces
            .into_iter()
            .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]),
    )
    .unwrap()
}

/// A grid of `rows` by `columns` cells, bent by `place`, which takes two shares from 0 to 1.
pub fn sheet(rows: u32, columns: u32, place: impl Fn(f64, f64) -> Vector) -> Form {
    let shares = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)));
    let point = |(row, column)| {
        place(
            f64::from(row) / f64::from(rows),
            f64::from(column) / f64::from(columns),
        )
    };
    let points: Vec<Point3<f32>> = shares.map(|it| point(it).cast().into()).collect();
    let corners = (0..rows).flat_map(|row| (0..columns).map(move |it| row * (columns + 1) + it));
    let next = columns + 1;
    Form::mesh(
        &points,
        corners.flat_map(|it| [[it, it + 1, it + next + 1], [it, it + next + 1, it + next]]),
    )
    .unwrap()
}

/// A closed mesh whose distance from the origin is `radius` of the direction. It faces outwards.
pub fn globe(rows: u32, radius: impl Fn(Vector) -> f64) -> Form {
    sheet(rows, 2 * rows, |down, around| {
        let (tilt, turn) = (
            down * std::f64::consts::PI,
            around.fract() * std::f64::consts::TAU,
        );
        let ring = if down.fract() == 0.0 { 0.0 } else { tilt.sin() };
        let direction = v(ring * turn.cos(), tilt.cos(), ring * turn.sin());
        direction * radius(direction)
    })
}

/// Adds something that no force moves, which both proxies and tools feel. Gives its place.
pub fn add_fixed(scene: &mut Scene, form: &Form, position: Vector, surface: Surface) -> usize {
    let place = scene.objects.len();
    let mut object = Object::new(place as u64, position.into(), form.radius());
    object.solids = [Solid::new(
        form.clone(),
        Pose::identity(),
        surface.friction.map(|it| it as f32),
    )]
    .into();
    object.world = Some(0);
    scene.objects.push(object);
    scene.skins.push(Skin {
        id: place as u64,
        object: place,
        offset: Pose::identity(),
        form: form.clone(),
        faces: Faces::Front,
        surfaces: [Some(surface); _],
    });
    place
}

/// A slab whose top is y = 0.
pub fn floor(surface: Surface) -> Scene {
    let mut scene = empty();
    add_fixed(
        &mut scene,
        &cuboid(1.0, 0.125, 1.0),
        v(0.0, -0.0625, 0.0),
        surface,
    );
    scene
}

pub fn rough(friction: f64) -> Surface {
    Surface {
        friction: [friction; 2],
        ..Surface::smooth(1000.0)
    }
}

/// Adds a cube that gravity pulls.
pub fn add_cube(scene: &mut Scene, side: f64, mass: f64, position: Vector, friction: f64) -> usize {
    let place = add_fixed(scene, &cuboid(side, side, side), position, rough(friction));
    let mut dynamics = Dynamics::new(
        mass,
        Matrix3::from_diagonal_element(mass * side * side / 6.0),
    );
    dynamics.gravity = v(0.0, -9.8, 0.0);
    scene.objects[place].dynamics = Some(dynamics);
    place
}

/// Gives the first hand a frictionless tool of these parts.
pub fn add_tool<'a>(scene: &'a mut Scene, mass: f64, parts: &[(Form, Vector)]) -> &'a mut Tool {
    let place = scene.objects.len();
    let radius = parts
        .iter()
        .map(|(form, at)| form.radius() + at.norm())
        .fold(0.0, f64::max);
    let mut object = Object::new(place as u64, Pose::identity(), radius);
    object.solids = parts
        .iter()
        .map(|(form, at)| Solid::new(form.clone(), (*at).into(), [0.0; 2]))
        .collect();
    object.world = Some(0);
    object.dynamics = Some(Dynamics::new(
        mass,
        Matrix3::from_diagonal_element(0.2 * mass * radius * radius),
    ));
    scene.objects.push(object);
    scene.hands[0].tool.insert(Tool::new(place))
}

pub fn with_law(law: Law) -> Scene {
    let mut scene = empty();
    scene.effects.push(Effect {
        id: 0,
        hands: !0,
        law,
    });
    scene
}

pub fn pushing(force: Vector) -> Scene {
    with_law(Law::Constant {
        force,
        torque: Vector::zeros(),
    })
}

#[track_caller]
pub fn assert_near(found: Vector, expected: Vector, tolerance: f64) {
    assert!(
        (found - expected).norm() <= tolerance,
        "{:?} is not within {tolerance} of {:?}",
        found.as_slice(),
        expected.as_slice()
    );
}
