//! Reloads a model, snaps joints to its axes, and keeps the CAD tools' findings current.

use std::sync::Arc;

use fieldroute_core::{Document, Endpoint, Name, Value};
use fieldroute_nodes::cad::Reloaded;
use fieldroute_nodes::mechanism::{Incident, Obstacle, RoundFace, round_faces};
use fieldroute_nodes::{Simulation, roles};

use super::notices::Tone;
use super::state::Workbench;
use crate::cad::{reloading, wording};
use crate::ui::live::Job;

impl Workbench {
    fn current<'a, T>(&self, findings: &'a Option<(u64, Vec<T>)>) -> &'a [T] {
        let findings = findings
            .as_ref()
            .filter(|it| it.0 == self.scene.history.revision());
        findings.map_or(&[], |it| &it.1)
    }

    /// None once the scene has changed.
    pub fn incidents(&self) -> &[Incident] {
        self.current(&self.machining.incidents)
    }

    pub fn obstacles(&self) -> &[Obstacle] {
        self.current(&self.machining.obstacles)
    }

    /// Puts another scene in place of this one, as one step of undo, and starts the run again.
    pub fn become_document(&mut self, label: &str, document: &Document) -> bool {
        self.set_trail(Vec::new());
        let is_done = self.apply(label, self.scene.document().change_to(document), None);
        self.arrangements.clear();
        self.reset();
        is_done
    }

    pub fn reload_source(&mut self) {
        let (document, toolkit) = self.snapshot();
        let revision = self.scene.history.revision();
        let work = move |progress: fieldroute_nodes::cad::Progress<'_>| {
            Ok((
                revision,
                reloading::reload(&document, None, &toolkit, progress)?,
            ))
        };
        self.machining.reloading = Some(Job::start(&self.window, work));
        self.notices.add(Tone::Done, "Reading the model again…");
    }

    /// The round faces that a joint may be put on: those of its own bodies, at the start of the run.
    pub fn faces_for(&mut self, joint: &Name) -> Vec<RoundFace> {
        if !self.here().plays(joint, roles::JOINT) || self.live.frame().tick > 0 {
            return Vec::new();
        }
        let revision = self.scene.history.revision();
        let is_dragging = self.window.input(|it| it.pointer.any_down());
        if self.machining.faces.0 != Some(revision)
            && self.machining.finding_faces.is_none()
            && !is_dragging
        {
            let (document, toolkit) = self.snapshot();
            self.machining.faces.0 = Some(revision);
            self.machining.finding_faces = Some(Job::start(&self.window, move |_| {
                Ok(round_faces(&mut Simulation::new(document, &toolkit)))
            }));
        }
        let held = ["body1", "body2"].map(|it| {
            self.here()
                .held_in(&Endpoint::new(joint.clone(), it))
                .to_vec()
        });
        let bodies: Vec<Name> = held
            .concat()
            .iter()
            .filter_map(|it| self.path_of(it))
            .collect();
        let is_own =
            |face: &&RoundFace| bodies.len() < 2 || bodies.iter().any(|it| **it == face.carrier);
        self.machining
            .faces
            .1
            .iter()
            .filter(is_own)
            .cloned()
            .collect()
    }

    /// The values that put a joint on a face. Its axis keeps its sense.
    pub fn seating(&mut self, joint: &Name, face: &RoundFace) -> Vec<(Endpoint, Value)> {
        let Some(from_world) = self.location(joint).and_then(|it| it.try_inverse()) else {
            return Vec::new();
        };
        let [anchor, axis] = ["anchorPoint", "axis"].map(|it| Endpoint::new(joint.clone(), it));
        let mut values = Vec::new();
        if let Some(Value::SFVec3f(_)) = self.here().value(&anchor) {
            values.push((
                anchor,
                from_world
                    .transform_point(&face.center)
                    .coords
                    .map(|it| {
                        if it.abs() < 1e-5 * face.radius {
                            0.0
                        } else {
                            it
                        }
                    })
                    .into(),
            ));
        }
        if let (Some(Value::SFVec3f(old)), Some(new)) = (self.here().value(&axis), face.axis) {
            let new = from_world.transform_vector(&new).normalize();
            let new = if new.dot(&old) < -1e-3 { -new } else { new };
            values.push((
                axis,
                new.map(|it| if it.abs() < 1e-6 { 0.0 } else { it }).into(),
            ));
        }
        values
    }

    pub(super) fn catch_up_with_machining(&mut self) {
        self.machining.shown_preview = self.machining.preview.take();
        if let Some(faces) = Job::finish(&mut self.machining.finding_faces) {
            self.machining.faces.1 = Arc::new(faces.unwrap_or_default());
        }
        match Job::finish(&mut self.machining.reloading) {
            None => {}
            Some(Err(why)) => self.refuse(&why),
            Some(Ok((revision, _))) if revision != self.scene.history.revision() => {
                self.refuse("the scene changed while its model was read")
            }
            Some(Ok((_, reloaded))) => self.take_reloaded(reloaded),
        }
    }

    fn take_reloaded(&mut self, reloaded: Reloaded) {
        if self.become_document("Reload from source", &reloaded.document) {
            let done = format!(
                "Reloaded {}.",
                wording::counted(reloaded.matched, "part", "parts")
            );
            // What no longer matches stays in view until it is dismissed.
            let tone = if reloaded.mismatches.is_empty() {
                Tone::Done
            } else {
                Tone::Failed
            };
            self.notices
                .add(tone, [vec![done], reloaded.mismatches].concat().join("\n"));
        }
    }
}
