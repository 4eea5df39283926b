//! What a tick of the force loop costs, and how well the loop keeps time. Run it on an idle machine.

use std::f64::consts::{PI, TAU};
use std::time::{Duration, Instant};

use fieldroute::haptics::{
    DeviceError, DeviceLimits, DeviceProfile, HapticDevice, Reading, Source, Station, Wrench,
};
use fieldroute::nalgebra::Vector3;
use fieldroute::nodes::*;
use fieldroute::{Document, List, NodeDef, Simulation, Toolkit};

/// Of the sphere, m.
const RADIUS: f64 = 0.05;
/// CHAI3D's median tick on this mesh, on a machine like the one in the manual, µs, by proxy radius.
const PEER: [(f32, f64); 3] = [(0.0, 2.0), (0.001, 12.0), (0.005, 85.0)];

/// Comes down on the sphere, and then circles it at 0.1 m/s with its proxy pressed 1 mm in.
struct Circling {
    proxy_radius: f64,
    is_scripted: bool,
}

impl HapticDevice for Circling {
    fn profile(&self) -> DeviceProfile {
        let mut profile = DeviceProfile::new("Circling", DeviceLimits::new(20.0, 5000.0, 200.0));
        (profile.lag, profile.is_scripted) = (0.0, self.is_scripted);
        profile
    }

    fn read(&mut self, time: f64) -> Result<Option<Reading>, DeviceError> {
        let distance = RADIUS + self.proxy_radius + (0.01 - 0.022 * time).max(-0.001);
        let (around, up) = (2.0 * time, 0.6 * (0.7 * time).sin());
        let direction = Vector3::new(up.cos() * around.cos(), up.sin(), up.cos() * around.sin());
        Ok(Some(Reading::new(
            direction * distance,
            Default::default(),
            0,
        )))
    }

    fn write(&mut self, _: &Wrench) -> Result<(), DeviceError> {
        Ok(())
    }
}

/// A sphere of 100,000 triangles, and `bodies` that spin for ever two metres away.
fn scene(proxy_radius: f32, has_tool: bool, bodies: usize) -> Document {
    const RINGS: i32 = 201;
    const AROUND: i32 = 250;
    let point = |index: i32| {
        let tilt = PI * f64::from(index / AROUND) / f64::from(RINGS);
        let turn = TAU * f64::from(index % AROUND) / f64::from(AROUND);
        (Vector3::new(tilt.sin() * turn.cos(), tilt.cos(), tilt.sin() * turn.sin()) * RADIUS)
            .cast::<f32>()
    };
    let triangles = (0..RINGS * AROUND).flat_map(|it| {
        let (ring, next) = (it / AROUND, it - it % AROUND + (it + 1) % AROUND);
        let upper = (ring > 0).then_some([it, next, next + AROUND]);
        upper
            .into_iter()
            .chain((ring < RINGS - 1).then_some([it, next + AROUND, it + AROUND]))
    });
    let points: List<_> = (0..(RINGS + 1) * AROUND).map(point).collect();
    let mesh = NodeDef::of::<IndexedTriangleSet>().with(
        IndexedTriangleSet::index,
        triangles.flatten().collect::<List<_>>(),
    );
    let shape = |form| {
        NodeDef::of::<Shape>()
            .with_node(Shape::geometry, form)
            .with_node(Shape::appearance, "Skin")
    };
    let mut document = Document::default();
    let scene = &mut document.scene;
    scene
        .add(
            "Points",
            NodeDef::of::<Coordinate>().with(Coordinate::point, points),
        )
        .add("Mesh", mesh.with_node(IndexedTriangleSet::coord, "Points"))
        .add("Feel", NodeDef::of::<SmoothSurface>())
        .add(
            "Skin",
            NodeDef::of::<Appearance>().with_node(Appearance::surface, "Feel"),
        )
        .add_root("Globe", shape("Mesh"))
        .add(
            "Proxy",
            NodeDef::of::<RuspiniRenderer>().with(RuspiniRenderer::proxyRadius, proxy_radius),
        )
        .add_root(
            "Hand",
            NodeDef::of::<AnyDevice>().with_node(AnyDevice::hapticsRenderer, "Proxy"),
        )
        .add("Cube", NodeDef::of::<Box>().with(Box::size, [0.05; 3]))
        .add("Block", shape("Cube"));
    if has_tool {
        scene
            .add(
                "Round",
                NodeDef::of::<Sphere>().with(Sphere::radius, proxy_radius),
            )
            .add("Tip", shape("Round"))
            .add_root(
                "Tool",
                NodeDef::of::<HapticTool>()
                    .with(RigidBody::mass, 0.01)
                    .with_nodes(RigidBody::children, &["Tip"]),
            );
    }
    for place in 0..bodies {
        let position = [place % 10, place / 10 % 10, place / 100].map(|it| 2.0 + 0.2 * it as f32);
        let body = NodeDef::of::<RigidBody>()
            .with(RigidBody::position, position)
            .with(RigidBody::angularVelocity, [0.0, 1.0, 0.0])
            .with(RigidBody::useGlobalGravity, false);
        scene.add_root(
            &format!("Body{place}"),
            body.with_nodes(RigidBody::children, &["Block"]),
        );
    }
    document
}

fn start(
    proxy_radius: f32,
    has_tool: bool,
    bodies: usize,
    is_scripted: bool,
) -> Result<(Simulation, Station), String> {
    let device = Circling {
        proxy_radius: proxy_radius.into(),
        is_scripted,
    };
    let station = Station::open(vec![Source::Open(std::boxed::Box::new(device))])?;
    station.arm(true);
    let mut simulation =
        Simulation::new(scene(proxy_radius, has_tool, bodies), &Toolkit::default());
    simulation.use_devices(Some(&station));
    Ok((simulation, station))
}

/// The median and the 99th percentile over 20 s of contact, µs.
fn costs(proxy_radius: f32, has_tool: bool, bodies: usize) -> Result<[f64; 2], String> {
    let (mut simulation, _) = start(proxy_radius, has_tool, bodies, true)?;
    simulation.run_until(1.0);
    simulation.start_profiling();
    simulation.run_until(21.0);
    let force = simulation
        .get("Hand", AnyDevice::force)
        .map_err(|why| why.to_string())?;
    let costs = simulation.force_loop_costs().filter(|_| force.norm() > 2.0);
    Ok(costs
        .ok_or("the hand has lost the sphere")?
        .map(|it| it.as_secs_f64() * 1e6))
}

/// Runs 10 s by the clock, with a world that stalls for `stall` in each second.
fn keep_time(bodies: usize, stall: Duration) -> Result<(), String> {
    let (mut simulation, station) = start(0.001, false, bodies, false)?;
    let (start, before) = (Instant::now(), station.status().timing.missed);
    while simulation.time() < 10.0 {
        std::thread::sleep(
            Duration::from_secs_f64(simulation.time()).saturating_sub(start.elapsed()),
        );
        simulation.step();
        if simulation.tick() % 100 == 50 {
            std::thread::sleep(stall);
        }
    }
    let status = station.status();
    let priority = if status.has_priority {
        "raised"
    } else {
        "normal"
    };
    println!(
        "{bodies:>5} bodies, stalls of {stall:>5?}: {:.0} Hz, jitter {:.0} µs, {} of 10,000 missed, priority {priority}",
        status.timing.rate,
        status.timing.jitter * 1e6,
        status.timing.missed - before
    );
    Ok(())
}

fn main() -> Result<(), String> {
    println!("On a sphere of 100,000 triangles, µs a tick:");
    for (radius, peer) in PEER {
        let [median, high] = costs(radius, false, 0)?;
        println!(
            "  proxy of {} mm: median {median:.2}, p99 {high:.2}; {:.2} of CHAI3D's {peer}",
            radius * 1e3,
            median / peer
        );
    }
    for (name, has_tool) in [("proxy of 5 mm", false), ("tool of 5 mm", true)] {
        let ([few, few_high], [many, many_high]) =
            (costs(0.005, has_tool, 10)?, costs(0.005, has_tool, 1000)?);
        println!(
            "  {name}, 10 and 1,000 bodies awake: median {few:.2} and {many:.2}, p99 {few_high:.2} and {many_high:.2}; ratio {:.2}",
            many / few
        );
    }
    println!("By the clock:");
    keep_time(10, Duration::ZERO)?;
    keep_time(1000, Duration::ZERO)?;
    keep_time(1000, Duration::from_millis(200))
}
