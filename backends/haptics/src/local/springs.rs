//! A proxy's press on a body that the loop moves. Solved with the body, it is stable on the lightest.

use arrayvec::ArrayVec;
use fieldroute_devices::TICK;

use super::rows::{Bounds, Side, System};
use crate::capacity::Gains;
use crate::math::{Vector, tangents};
use crate::proxy::Press;

/// The rows of one press, each with its direction.
pub(super) type Springs = ArrayVec<(usize, Vector), 3>;

/// `velocity` is the hand's.
pub(super) fn add_rows(
    press: &Press,
    gains: Gains,
    velocity: Vector,
    body: Side,
    system: &mut System,
) -> Springs {
    let mut rows = Springs::new();
    let (Some(inward), true) = ((-press.stretch).try_normalize(0.0), system.has_room_for(3)) else {
        return rows;
    };
    let damping = gains.damping * press.share;
    let resistance = damping + gains.stiffness * press.share * TICK;
    let is_stuck = press.held_axes.is_full();
    let across = tangents(&inward).into_iter().filter(|_| is_stuck);
    for (place, direction) in [inward].into_iter().chain(across).enumerate() {
        let force = (velocity * damping - press.stretch * gains.stiffness).dot(&direction);
        let mut row = system.sliding([Side::STILL, body], [press.point; 2], direction);
        if place == 0 {
            row.bounds = Bounds::PUSH;
        }
        // Started from nothing, a body that it holds up would sag through the first passes.
        row.impulse = -press.stretch.dot(&direction) * gains.stiffness * TICK;
        rows.push((
            system.add(row.springy(force, resistance.max(1e-9))),
            direction,
        ));
    }
    rows
}

/// The force on the hand.
pub(super) fn reaction(rows: &Springs, system: &System) -> Vector {
    let impulse: Vector = rows
        .iter()
        .map(|(row, direction)| direction * system.rows[*row].impulse)
        .sum();
    -impulse / TICK
}
