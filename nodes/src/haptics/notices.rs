//! Warnings about what the force loop has had to limit. An experiment must not be spoilt unawares.

use fieldroute_core::{Diagnostic, NodeId, Subject};
use fieldroute_haptics::{HandReport, Limiting, MOST_LOCAL};

use super::hands::Hand;
use crate::reader::Reader;

/// At a node, or else of the whole scene.
pub(super) fn warn(reader: &mut Reader<'_>, node: Option<NodeId>, message: String) {
    match node {
        Some(node) => reader.warn(node, message),
        None => reader
            .problems
            .report(Diagnostic::warning(Subject::Scope, message)),
    }
}

/// Warns of each kind of limiting that has happened since the hand's last report.
pub(super) fn warn_of_limiting(reader: &mut Reader<'_>, hand: &Hand, report: &HandReport) {
    let time = reader.graph.time() as f32;
    let mut check = |count: fn(&Limiting) -> u64, what: &str| {
        if count(&report.limiting) > count(&hand.limiting) {
            warn(
                reader,
                hand.nodes.first().copied(),
                format!("at {time} s, {what}"),
            );
        }
    };
    check(
        |it| it.saturated,
        "the scene asked for more force or torque than the haptic device's limit, and it was clamped",
    );
    check(
        |it| it.slewed,
        "the scene asked for a quicker change of force than the haptic device's whole range in 5 ms, and it was slowed",
    );
    check(
        |it| it.crowded,
        &format!(
            "more than {MOST_LOCAL} bodies leant on what the haptic device touched: the rest move at the world's rate, and are not felt in full"
        ),
    );
    check(
        |it| it.softened,
        "the force effects were stiffer or more viscous than the haptic device holds, and were weakened",
    );
    check(
        |it| it.not_numbers,
        "a force, such as a formula's, or a reading was not a number, and the haptic device's force was cut",
    );
    check(
        |it| it.stale,
        "the haptic device stopped sending readings, and its force was cut",
    );
}
