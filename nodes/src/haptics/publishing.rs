//! Writes the force loop's last report to the graph.

use std::collections::BTreeMap;

use fieldroute_core::{ChangeFeed, List, NodeId, Rotation, Time};
use fieldroute_haptics::{EffectReport, HandReport, Report, Touch, Vector};
use nalgebra::Vector3;

use super::hands::Hand;
use super::{Haptics, notices};
use crate::facets::Touches;
use crate::library::{AnyDevice, HapticTool};
use crate::outputs::Outputs;
use crate::reader::Reader;

fn narrow(vector: Vector) -> Vector3<f32> {
    vector.cast()
}

fn count(count: u64) -> i32 {
    i32::try_from(count).unwrap_or(i32::MAX)
}

impl Haptics {
    /// Only what has changed is sent.
    pub fn publish(&mut self, reader: &mut Reader<'_>) {
        if self.hands.is_empty() {
            return;
        }
        let link = self.link.take();
        let absent = link.is_none().then(Report::default);
        if let Some(report) = link.as_ref().map(|it| it.report()).or(absent.as_ref()) {
            let is_live = link.as_ref().is_some_and(|it| it.station().is_live());
            self.publish_hands(reader, report, is_live);
            self.publish_touches(reader, report);
            self.publish_effects(reader, report);
            self.heard = report.tick;
        }
        if link.as_ref().is_some_and(|it| it.station().is_broken()) {
            notices::warn(
                reader,
                None,
                "the force loop has stopped through a fault, and sends no more force".into(),
            );
        }
        match link {
            Some(_) => self.link = link,
            None => self.hands.clear(),
        }
    }

    fn publish_hands(&mut self, reader: &mut Reader<'_>, report: &Report, is_live: bool) {
        let timing = &report.timing;
        let missed = if report.tick > 0 {
            timing.missed - *self.missed_before.get_or_insert(timing.missed)
        } else {
            0
        };
        let mut outputs = Outputs::default();
        for (place, hand) in self.hands.iter_mut().enumerate() {
            let own = report.hands.get(place).copied().unwrap_or_default();
            for node in std::mem::take(&mut hand.former_nodes) {
                write_device(reader, &mut outputs, node, hand, &HandReport::default());
            }
            for &node in &hand.nodes {
                write_device(reader, &mut outputs, node, hand, &own);
                if own.capacity.is_some() {
                    outputs.update(
                        reader,
                        node,
                        AnyDevice::hapticsRate,
                        timing.rate.round() as i32,
                    );
                    outputs.update(reader, node, AnyDevice::missedDeadlines, count(missed));
                    outputs.update(
                        reader,
                        node,
                        AnyDevice::hapticsLoopTime,
                        Time(if is_live { timing.cost } else { -1.0 }),
                    );
                }
            }
            notices::warn_of_limiting(reader, hand, &own);
            hand.limiting = own.limiting;
        }
        for &tool in &self.survey.tools {
            let own = self
                .hands
                .iter()
                .zip(&report.hands)
                .find(|it| it.0.tool == Some(tool))
                .map(|it| it.1);
            let held = own.and_then(|it| self.bodies.get(&it.held?).copied());
            outputs.update(
                reader,
                tool,
                HapticTool::isTouching,
                own.is_some_and(|it| it.is_touching),
            );
            outputs.update(reader, tool, HapticTool::isHolding, held.is_some());
            outputs.update(reader, tool, HapticTool::heldBody, held);
        }
        outputs.deliver(reader, self.feed);
        // Each change is an event of its own, so that a click within one tick reaches a toggle.
        for (hand, own) in self.hands.iter_mut().zip(&report.hands) {
            for buttons in own.buttons.since(std::mem::replace(
                &mut hand.button_changes,
                own.buttons.changes,
            )) {
                let mut outputs = Outputs::default();
                for &node in &hand.nodes {
                    outputs.update(reader, node, AnyDevice::buttons, buttons.cast_signed());
                    outputs.update(reader, node, AnyDevice::mainButton, buttons & 1 != 0);
                    outputs.update(reader, node, AnyDevice::secondaryButton, buttons & 2 != 0);
                }
                outputs.deliver(reader, self.feed);
            }
        }
    }

    fn publish_touches(&mut self, reader: &mut Reader<'_>, report: &Report) {
        // Every geometry that is touched, or was when last told.
        let mut touched: BTreeMap<NodeId, Vec<(&Touch, usize)>> = BTreeMap::new();
        touched.extend(
            std::mem::take(&mut self.touched)
                .into_iter()
                .map(|it| (it, Vec::new())),
        );
        if self.heard == 0 {
            touched.extend(
                self.skins
                    .all
                    .iter()
                    .flat_map(|it| it.geometries)
                    .flatten()
                    .map(|it| (it, Vec::new())),
            );
        }
        for touch in report
            .touches
            .iter()
            .filter(|it| it.tick > self.heard || it.tick == report.tick)
        {
            if let Some(&place) = self.skins.place_of.get(&touch.id) {
                for geometry in self.skins.all[place].geometries.into_iter().flatten() {
                    touched.entry(geometry).or_default().push((touch, place));
                }
            }
        }
        let (hands, mut outputs) = (self.hands.len(), Outputs::default());
        for (geometry, touches) in touched {
            let Some(fields) = reader.facet::<Touches>(geometry) else {
                continue;
            };
            let was_touched = reader.graph.get(geometry, fields.is_touched);
            let [mut points, mut normals] =
                [fields.point, fields.normal].map(|it| reader.graph.get(geometry, it).to_vec());
            [&mut points, &mut normals]
                .into_iter()
                .for_each(|it| it.resize(hands, Vector3::zeros()));
            let (mut is_touched, mut forces) = (vec![false; hands], vec![Vector3::zeros(); hands]);
            for (touch, place) in touches.into_iter().filter(|it| it.0.hand < hands) {
                // A tap that is over already still shows for one tick.
                let is_over =
                    touch.tick < report.tick && was_touched.get(touch.hand) == Some(&true);
                if let Some(felt) = self.skins.all[place].felt.as_ref().filter(|_| !is_over) {
                    is_touched[touch.hand] = true;
                    forces[touch.hand] += felt.placement.vector_to_local(narrow(touch.force));
                    points[touch.hand] = felt.placement.point_to_local(narrow(touch.point));
                    normals[touch.hand] = felt.placement.normal_to_local(narrow(touch.normal));
                }
            }
            self.touched
                .extend(is_touched.contains(&true).then_some(geometry));
            outputs.update(reader, geometry, fields.point, points.into());
            outputs.update(reader, geometry, fields.normal, normals.into());
            outputs.update(reader, geometry, fields.force, forces.into());
            outputs.update(reader, geometry, fields.is_touched, is_touched.into());
        }
        // The geometry itself is as it was, and no mesh or collider need be made again.
        outputs.deliver(reader, Some(ChangeFeed::EVERY));
    }

    fn publish_effects(&self, reader: &mut Reader<'_>, report: &Report) {
        let mut acting: BTreeMap<NodeId, (_, Vec<&EffectReport>)> = BTreeMap::new();
        for effect in &self.effects.0 {
            let (_, reports) = acting
                .entry(effect.node)
                .or_insert((effect.facet, Vec::new()));
            reports.extend(report.effects.iter().filter(|it| it.id == effect.id));
        }
        let mut outputs = Outputs::default();
        for (node, (facet, reports)) in acting {
            if let Some(field) = facet.active {
                outputs.update(reader, node, field, !reports.is_empty());
            }
            for (field, is_torque) in [(facet.force, false), (facet.torque, true)] {
                let on = |hand: usize| {
                    let wrenches = reports
                        .iter()
                        .filter(|it| it.hand == hand)
                        .map(|it| it.wrench);
                    narrow(
                        wrenches
                            .map(|it| if is_torque { it.torque } else { it.force })
                            .sum(),
                    )
                };
                if let Some(field) = field {
                    outputs.update(
                        reader,
                        node,
                        field,
                        (0..self.hands.len()).map(on).collect::<List<_>>(),
                    );
                }
            }
            let lacks_torque =
                |it: &&HandReport| it.capacity.is_some_and(|it| it.angular().is_none());
            if reports.iter().any(|it| {
                it.wrench.torque != Vector::zeros()
                    && report.hands.get(it.hand).filter(lacks_torque).is_some()
            }) {
                reader.warn(node, "its torque is not felt, as the device gives none");
            }
        }
        outputs.deliver(reader, Some(ChangeFeed::EVERY));
    }
}

fn write_device(
    reader: &mut Reader<'_>,
    outputs: &mut Outputs,
    node: NodeId,
    hand: &Hand,
    report: &HandReport,
) {
    let is_there = report.capacity.is_some();
    let is_enabled = is_there && hand.is_enabled(reader);
    let (tracker, proxy) = (
        narrow(report.tracker.translation.vector),
        narrow(report.proxy),
    );
    let weight = hand.get(reader, AnyDevice::proxyWeighting).unwrap_or(1.0);
    for (field, value) in [
        (AnyDevice::force, report.sent.force),
        (AnyDevice::torque, report.sent.torque),
        (AnyDevice::requestedForce, report.wanted.force),
    ] {
        outputs.update(reader, node, field, narrow(value));
    }
    if let Some(capacity) = report.capacity {
        for (field, value) in [
            (AnyDevice::devicePosition, narrow(report.reading.position)),
            (AnyDevice::deviceVelocity, narrow(report.device_velocity)),
            (AnyDevice::trackerPosition, tracker),
            (AnyDevice::trackerVelocity, narrow(report.tracker_velocity)),
            (AnyDevice::proxyPosition, proxy),
            (
                AnyDevice::weightedProxyPosition,
                tracker.lerp(&proxy, weight),
            ),
        ] {
            outputs.update(reader, node, field, value);
        }
        outputs.update(reader, node, AnyDevice::proxyPositions, [proxy].into());
        for (field, turn) in [
            (AnyDevice::deviceOrientation, report.reading.orientation),
            (AnyDevice::trackerOrientation, report.tracker.rotation),
        ] {
            outputs.update(reader, node, field, Rotation::from(turn.cast::<f32>()));
        }
        for (field, value) in [
            (AnyDevice::effectiveStiffness, report.gains.stiffness),
            (AnyDevice::effectiveDamping, report.gains.damping),
            (AnyDevice::maxForce, capacity.limits.force),
            (
                AnyDevice::maxStiffness,
                capacity.linear(hand.scale).most.stiffness,
            ),
        ] {
            outputs.update(reader, node, field, value as f32);
        }
        let axes = |has_turning: bool| if has_turning { 6 } else { 3 };
        outputs.update(
            reader,
            node,
            AnyDevice::inputDOF,
            axes(capacity.senses_orientation),
        );
        outputs.update(
            reader,
            node,
            AnyDevice::outputDOF,
            axes(capacity.angular().is_some()),
        );
        outputs.update(
            reader,
            node,
            AnyDevice::clampedTicks,
            count(report.limiting.clamped),
        );
    }
    for (field, value) in [
        (
            AnyDevice::isClamped,
            report.limiting.clamped > hand.limiting.clamped,
        ),
        (AnyDevice::isArmed, is_there && report.is_armed),
        (AnyDevice::enabled, is_enabled),
        (AnyDevice::initialized, is_there),
    ] {
        outputs.update(reader, node, field, value);
    }
}
