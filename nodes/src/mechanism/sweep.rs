//! Drives one joint through its range, with no engine, and measures at each station.

use std::f64::consts::TAU;

use fieldroute_core::did_you_mean;
use fieldroute_physics::linkage::{Coupling, Linkage, Member};
use fieldroute_physics::{Axis, BodyKind, JointDef, Motion};
use petgraph::unionfind::UnionFind;

use super::anatomy::{Piece, pieces};
use super::bearings::{Bearings, freedoms};
use super::rig::{Rig, Sample};
use super::verdict::{Station, Sweep};
use crate::physics::{Link, Snapshot, Specimen};
use crate::simulation::Simulation;

/// The most bodies that are solved for. The time goes as the cube of their number.
const MOST_BODIES: usize = 100;

/// Positions are in radians or metres.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub joint: String,
    /// Each end that is not given is the joint's stop or, with no stops, that of a full turn.
    pub range: [Option<f64>; 2],
    pub steps: usize,
    /// At 0 the efforts are those of moving very slowly.
    pub speed: f64,
    /// How far out of true a joint may be before it binds, rad.
    pub play: f64,
}

impl Course {
    pub fn new(joint: String) -> Self {
        Self {
            joint,
            range: [None; 2],
            steps: 360,
            speed: 0.0,
            play: 0.1_f64.to_radians(),
        }
    }
}

/// The path of each hinge and slider, with whether it turns and whether it has a motor.
pub fn drivable_joints(simulation: &Simulation) -> Vec<(String, bool, bool)> {
    let drivable = |joint: &Link<'_>| {
        let [axis] = freedoms(joint.def)[..] else {
            return None;
        };
        Some((
            simulation.graph().path(joint.node),
            axis >= 3,
            axis_of(joint.def, axis).motor.is_some(),
        ))
    };
    simulation
        .snapshot()
        .joints
        .iter()
        .filter_map(drivable)
        .collect()
}

fn axis_of(def: &JointDef, axis: usize) -> &Axis {
    if axis < 3 {
        &def.linear[axis]
    } else {
        &def.angular[axis - 3]
    }
}

/// Starts from the scene as it now stands. `progress` is told how many stations of how many are done, and says whether to go on.
pub fn sweep(
    simulation: &mut Simulation,
    course: &Course,
    progress: &mut dyn FnMut(usize, usize) -> bool,
) -> Result<Sweep, String> {
    let pieces = pieces(simulation, &[]);
    let (snapshot, graph) = (simulation.snapshot(), simulation.graph());
    let joints: Vec<String> = snapshot
        .joints
        .iter()
        .map(|it| graph.path(it.node))
        .collect();
    let name = &course.joint;
    let Some(driven) = joints.iter().position(|it| it == name) else {
        return Err(format!(
            "no joint `{name}` holds a moving body{}",
            did_you_mean(name, &joints)
        ));
    };
    let [axis] = freedoms(snapshot.joints[driven].def)[..] else {
        return Err(format!(
            "{name} cannot be driven, as it is neither a hinge nor a slider"
        ));
    };
    let (members, loose) = members(&snapshot, driven);
    if members.iter().filter(|it| it.mass.is_some()).count() > MOST_BODIES {
        return Err(format!(
            "the mechanism has over {MOST_BODIES} moving bodies; merge some, or fix them"
        ));
    }
    let mover = |piece: &Piece| {
        snapshot
            .bodies
            .iter()
            .position(|it| it.node == piece.carrier)
            .filter(|&it| members[it].mass.is_some())
    };
    let movers: Vec<Option<usize>> = pieces.iter().map(mover).collect();
    let reaches = pieces
        .iter()
        .zip(&movers)
        .filter(|it| it.1.is_some())
        .map(|it| 2.0 * it.0.form.radius);
    let size = reaches
        .reduce(f64::max)
        .filter(|it| *it > 0.0)
        .unwrap_or(1.0);
    let couplings = snapshot.joints.iter().map(|it| Coupling {
        def: it.def.clone(),
        members: it.bodies,
    });
    let mut linkage = Linkage::new(members, couplings.collect(), (driven, axis), size);
    let mut rig = Rig {
        resting: Vec::new(),
        play: course.play,
        bearings: Bearings::of(&snapshot, &pieces),
        pieces,
        movers,
        joints,
        size,
    };

    rig.note_resting(&linkage.members);

    let start = linkage.start();
    let stops = match axis_of(snapshot.joints[driven].def, axis).motion {
        Motion::Limited { min, max } => Some([min, max].map(f64::from)),
        _ => None,
    };
    let range = match (course.range, stops) {
        ([from, to], Some(stops)) => [from.unwrap_or(stops[0]), to.unwrap_or(stops[1])],
        ([Some(from), Some(to)], None) => [from, to],
        ([from, to], None) if axis >= 3 => [
            from.unwrap_or(start),
            to.unwrap_or(from.unwrap_or(start) + TAU),
        ],
        _ => {
            return Err(format!(
                "{name} has no stops, so both ends of its range must be given"
            ));
        }
    };
    let range = [range[0].min(range[1]), range[0].max(range[1])];
    if let Some([min, max]) =
        stops.filter(|[min, max]| range[0] < min - 1e-6 || range[1] > max + 1e-6)
    {
        let [min, max] = [min, max].map(|it| (if axis >= 3 { it.to_degrees() } else { it }) as f32);
        return Err(format!(
            "the range passes the stops of {name}, which are at {min} and {max} {}",
            if axis >= 3 { "degrees" } else { "m" }
        ));
    }
    let longest = if axis >= 3 {
        100.0 * TAU
    } else {
        1000.0 * size
    };
    if range[1].max(start) - range[0].min(start) > longest {
        return Err("the range is too long to be driven through".into());
    }
    let step = (range[1] - range[0]) / course.steps.max(1) as f64;
    let stations = (0..=course.steps).map(|it| range[0] + step * it as f64);
    let (up, mut down): (Vec<f64>, Vec<f64>) = stations.partition(|it| *it >= start - 1e-9);
    down.reverse();
    rig.move_to(&mut linkage, start);

    let (mut samples, mut obstacles) = (Vec::new(), Vec::new());
    let mut travel = |stations: &[f64], samples: &mut Vec<Sample>| {
        let end = rig.travel(&linkage, start, stations, samples, &mut |done| {
            progress(done, course.steps + 1)
        });
        end.ok_or("it was called off")
    };
    obstacles.extend(travel(&up, &mut samples)?);
    if !obstacles.is_empty() && course.range == [None; 2] && stops.is_none() {
        // It cannot go round, so the rest of its range lies the other way.
        down = (1..=course.steps - samples.len().min(course.steps))
            .map(|it| start - step * it as f64)
            .collect();
    }
    obstacles.extend(travel(&down, &mut samples)?);
    samples.sort_by(|a, b| a.position.total_cmp(&b.position));
    let (collisions, clearance) = rig.collisions(&samples);
    obstacles.extend(collisions);
    obstacles.sort_by(|a, b| a.span[0].total_cmp(&b.span[0]));
    Ok(Sweep {
        joint: name.clone(),
        turns: axis >= 3,
        range,
        stations: (0..samples.len())
            .map(|it| station(&samples, it, course.speed))
            .collect(),
        obstacles,
        clearance,
        loose: loose
            .into_iter()
            .map(|it| graph.path(snapshot.bodies[it].node))
            .collect(),
    })
}

/// Every body, and the places of those that are kept still for want of a joint. A mechanism that is
/// fixed nowhere is held by the first body of its driving joint.
fn members(snapshot: &Snapshot<'_>, driven: usize) -> (Vec<Member>, Vec<usize>) {
    let ground = snapshot.bodies.len();
    let is_dynamic = |body: usize| snapshot.bodies[body].def.settings.kind == BodyKind::Dynamic;
    let place = |body: Option<usize>| body.filter(|&it| is_dynamic(it)).unwrap_or(ground);
    let mut sets = UnionFind::new(ground + 1);
    for joint in snapshot
        .joints
        .iter()
        .filter(|it| it.def.is_distance || freedoms(it.def).len() < 6)
    {
        sets.union(place(joint.bodies[0]), place(joint.bodies[1]));
    }
    let first = place(snapshot.joints[driven].bodies[0]);
    let held = Some(first).filter(|&it| sets.union(it, ground));
    let member = |(place, body): (usize, &Specimen<'_>)| {
        let weight = body.gravity * body.def.mass.mass * f32::from(body.def.settings.gravity);
        Member {
            pose: body.def.state.pose.cast(),
            mass: (is_dynamic(place) && sets.equiv(place, ground) && held != Some(place))
                .then_some(body.def.mass),
            load: [(body.load[0] + weight).cast(), body.load[1].cast()],
        }
    };
    let members: Vec<Member> = snapshot.bodies.iter().enumerate().map(member).collect();
    let loose = (0..ground)
        .filter(|&it| is_dynamic(it) && members[it].mass.is_none())
        .collect();
    (members, loose)
}

fn station(samples: &[Sample], place: usize, speed: f64) -> Station {
    let Sample {
        position,
        demand,
        meetings,
        ..
    } = &samples[place];
    let [before, after] =
        [place.saturating_sub(1), (place + 1).min(samples.len() - 1)].map(|it| &samples[it]);
    // At a steady speed, the kinetic energy changes only as the inertia that the joint feels does.
    let slope = (after.demand.inertia - before.demand.inertia)
        / (after.position - before.position).max(f64::MIN_POSITIVE);
    let (lasting, resisting) = (
        demand.holding + slope * speed * speed / 2.0,
        demand.friction + demand.damping * speed,
    );
    Station {
        position: *position,
        efforts: [lasting + resisting, lasting - resisting],
        clearance: meetings.iter().map(|it| it.1.gap).reduce(f64::min),
    }
}
