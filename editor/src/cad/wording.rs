//! Findings about a model or a mechanism, in words.

use fieldroute_nodes::cad::{Outcome, PartRow};
use fieldroute_nodes::mechanism::{Incident, Obstacle, Obstruction, Sweep, Trouble};
use nalgebra::Point3;

/// To three figures, with no exponent unless it is tiny.
pub(crate) fn rounded(number: f64) -> String {
    let number: f64 = format!("{number:.2e}").parse().unwrap_or(number);
    match number.abs() {
        0.0 => "0".into(),
        ..1e-5 => format!("{number:e}"),
        _ => number.to_string(),
    }
}

pub(crate) fn length(metres: f64) -> String {
    if metres.abs() < 1.0 {
        format!("{} mm", rounded(1e3 * metres))
    } else {
        format!("{} m", rounded(metres))
    }
}

pub(crate) fn place(point: &Point3<f32>) -> String {
    let decimals = if point.coords.amax() < 0.1 { 5 } else { 4 };
    let short = |it: f32| format!("{it:.decimals$}").parse::<f32>().unwrap_or(it) + 0.0;
    format!("{} {} {}", short(point.x), short(point.y), short(point.z))
}

pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub(crate) fn collider(row: &PartRow) -> String {
    match (row.omission, row.after.objects) {
        (Some(why), _) => format!("left out ({why})"),
        (None, 0) => "none".into(),
        (None, 1) => row.collider.clone(),
        (None, count) if row.collider == "convex pieces" => format!("{count} convex pieces"),
        (None, count) => format!("{count}: {}", row.collider),
    }
}

pub(crate) fn mass(row: &PartRow) -> String {
    match row.omission {
        Some(_) => String::new(),
        None => format!("{} kg, {}", rounded(row.mass.into()), row.basis),
    }
}

/// What was made, such as "4 bodies and 4 joints from 8 parts".
pub(crate) fn summary(outcome: &Outcome) -> String {
    let bodies: std::collections::HashSet<_> = outcome
        .parts
        .iter()
        .filter_map(|it| it.body.as_ref())
        .collect();
    let joints = outcome
        .joinings
        .iter()
        .filter(|it| it.node.is_some())
        .count();
    format!(
        "{} and {} from {}",
        counted(bodies.len(), "body", "bodies"),
        counted(joints, "joint", "joints"),
        counted(outcome.parts.len(), "part", "parts")
    )
}

/// A model that is far too large for metres was drawn in something else.
pub(crate) fn doubt_units(size: f64) -> Option<String> {
    (size > 20.0).then(|| {
        format!(
            "its format states no unit, and in metres it is {} across",
            length(size)
        )
    })
}

#[cfg(feature = "editor")]
pub(crate) fn round_face(face: &fieldroute_nodes::mechanism::RoundFace) -> String {
    let kind = [["ball", "socket"], ["shaft", "hole"]][usize::from(face.axis.is_some())]
        [usize::from(face.is_hollow)];
    format!(
        "{}: {} {kind} at {}",
        face.part,
        length(2.0 * f64::from(face.radius)),
        place(&face.center)
    )
}

pub(crate) fn incident(incident: &Incident) -> String {
    let names = incident.names.join(" and ");
    match incident.trouble {
        Trouble::Collision { depth: 0.0 } => format!("{names} touch"),
        Trouble::Collision { depth } => format!(
            "{names} collide, {} deep at {} s",
            length(depth.into()),
            incident.worst as f32
        ),
        Trouble::Stall { effort, turns } => format!(
            "the motor of {names} stalls, at {} {}",
            rounded(effort.into()),
            effort_unit(turns)
        ),
    }
}

pub(crate) fn effort_unit(turns: bool) -> &'static str {
    if turns { "N·m" } else { "N" }
}

pub(crate) fn position(sweep: &Sweep, position: f64) -> String {
    if sweep.turns {
        format!(
            "{:.1}°",
            (10.0 * position.to_degrees()).round() / 10.0 + 0.0
        )
    } else {
        length(position)
    }
}

pub(crate) fn obstacle(sweep: &Sweep, obstacle: &Obstacle) -> String {
    let ([from, to], names) = (
        obstacle.span.map(|it| position(sweep, it)),
        obstacle.names.join(" and "),
    );
    let at = place(&obstacle.point);
    match obstacle.what {
        Obstruction::Collision { depth } => format!(
            "From {from} to {to}, {names} collide, {} deep at {at}.",
            length(depth)
        ),
        Obstruction::Overlap { depth } => format!(
            "{names} overlap as modelled, and all the way, up to {} deep at {at}.",
            length(depth)
        ),
        Obstruction::Misalignment => format!(
            "At {from} it jams: {names}, at {at}, is out of true with the other joints of its loop."
        ),
        Obstruction::Stop => format!("At {from} its travel ends, as {names} comes to a stop."),
        Obstruction::DeadPoint => {
            format!("At {from} its travel ends, as the linkage comes to a dead point.")
        }
    }
}

pub(crate) fn verdict(sweep: &Sweep) -> String {
    let reached = sweep
        .stations
        .first()
        .zip(sweep.stations.last())
        .map(|(first, last)| [first.position, last.position]);
    let ends = sweep
        .obstacles
        .iter()
        .filter(|it| !it.what.binds() && it.names.len() == 1)
        .map(|it| it.span[0]);
    match reached.map(|reached| ends.fold(reached, |[from, to], it| [from.min(it), to.max(it)])) {
        _ if sweep.binds() => format!("{} binds.", sweep.joint),
        Some([from, to]) => format!(
            "{} is free from {} to {}.",
            sweep.joint,
            position(sweep, from),
            position(sweep, to)
        ),
        None => format!("{} cannot reach that range.", sweep.joint),
    }
}

/// The least clearance, the effort, and what was kept still.
pub(crate) fn figures(sweep: &Sweep) -> Vec<String> {
    let (unit, effort) = (
        effort_unit(sweep.turns),
        if sweep.turns { "Torque" } else { "Force" },
    );
    let clearance = sweep.clearance.as_ref().map_or(
        "No two parts come near each other outside their bearings.".into(),
        |it| {
            let [first, second] = &it.parts;
            format!(
                "Least clearance: {}, between {first} and {second} at {}, at {}.",
                length(it.gap),
                position(sweep, it.position),
                place(&it.point)
            )
        },
    );
    let efforts = sweep.peak().zip(sweep.rms()).map(|([peak, at], rms)| {
        format!(
            "{effort}: peak {} {unit} at {}, RMS {} {unit}.",
            rounded(peak),
            position(sweep, at),
            rounded(rms)
        )
    });
    let loose = (!sweep.loose.is_empty()).then(|| {
        format!(
            "No joint holds these to anything fixed, so they were kept still: {}.",
            sweep.loose.join(", ")
        )
    });
    std::iter::once(clearance)
        .chain(efforts)
        .chain(loose)
        .collect()
}
