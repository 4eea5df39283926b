//! Inputs: logging them, delivering them and the scene's takes on time, and keeping them as a take.

use fieldroute_core::{
    Authored, Declared, Diagnostic, Edit, Endpoint, Field, FieldType, FieldValue, GraphError,
    Input, InputLog, Literal, Name, ScopeName, Subject, Value,
};

use super::Simulation;
use super::viewing::{is_for_viewer, sight_in};
use crate::library::{DeviceTake, Spawner, Take};
use crate::reader::Reader;
use crate::takes::{Cues, take_of};

impl Simulation {
    /// Sends a value to a field now, as a logged input.
    pub fn set<T: FieldValue>(
        &mut self,
        path: &str,
        field: Field<T>,
        value: impl Literal<T>,
    ) -> Result<(), GraphError> {
        let to = Endpoint::new(path, field.name());
        self.send(Input::new(self.tick(), to, value.into_value().into()))
    }

    /// Logs an input, and delivers it at its tick, or now if that has passed. One for a later tick
    /// may name a node that has yet to be spawned.
    pub fn send(&mut self, input: Input) -> Result<(), GraphError> {
        let may_yet_exist = input.tick > self.tick() && self.may_yet_spawn(&input.to.node);
        match self.graph.find_field(&input.to) {
            _ if is_for_viewer(&input.to) => _ = sight_in(&input.value)?,
            Ok((node, index)) => self.graph.check_send(node, index, &input.value)?,
            Err(_) if may_yet_exist => {}
            Err(error) => return Err(error),
        }
        self.inputs.add(input, self.tick());
        self.deliver_inputs();
        Ok(())
    }

    /// Every input so far, and those still to come. Sending them to a new simulation of the same
    /// document repeats the run.
    pub fn inputs(&self) -> &[Input] {
        self.inputs.inputs()
    }

    /// The takes' come first, as they did when the later inputs were made.
    pub(super) fn deliver_inputs(&mut self) {
        let clock = self.clock;
        while let Some(cue) = self.cues.take_if(|it| clock.tick_at(it) <= clock.tick) {
            let field_type = match self.graph.find_field(&cue.field) {
                _ if is_for_viewer(&cue.field) => Ok(FieldType::MFFloat),
                found => found.map(|(node, index)| {
                    self.graph
                        .node_type(node)
                        .map_or(FieldType::SFBool, |it| it.fields[index].field_type())
                }),
            };
            let value = field_type.and_then(|it| {
                Value::parse(it, &cue.value)
                    .map_err(|why| GraphError::Refused(format!("{}: {why}", cue.field)))
            });
            if let Err(why) = value.and_then(|it| self.deliver(&cue.field, it)) {
                let warning = self.graph.warning(
                    cue.take,
                    Some(Take::field.name()),
                    format!("a row is dropped: {why}"),
                );
                self.problems.report(warning);
            }
        }
        while let Some(Input { to, value, .. }) = self.inputs.take_due(self.tick()) {
            if let Err(why) = self.deliver(&to, value) {
                let message = format!("an input was dropped: {why}");
                self.problems
                    .report(Diagnostic::warning(Subject::Scope, message));
            }
        }
    }

    fn deliver(&mut self, to: &Endpoint, value: Value) -> Result<(), GraphError> {
        if is_for_viewer(to) {
            self.viewer.take(sight_in(&value)?);
        } else {
            let (node, index) = self.graph.find_field(to)?;
            self.note_grab(to);
            self.graph.send(node, index, value)?;
            if self.tick() == 0 {
                // Joints are assembled where the bodies start, and they have not started yet.
                self.physics.forget();
                self.surveyed = None;
            }
        }
        self.settle();
        Ok(())
    }

    /// Reads the scene's takes. What they send up to the present tick is dropped, unless `is_loading`.
    pub(super) fn read_takes(&mut self, is_loading: bool) {
        self.cues = Cues::read(
            &mut Reader {
                graph: &mut self.graph,
                problems: &mut self.problems,
            },
            &self.timing.nodes,
        );
        let clock = self.clock;
        while self
            .cues
            .take_if(|it| !is_loading && clock.tick_at(it) <= clock.tick)
            .is_some()
        {}
    }

    /// The log, for a run that starts over after `edit` and had `frequency`.
    pub(super) fn inputs_after(&mut self, edit: &Edit, frequency: f64) -> InputLog {
        let stretch = super::frequency(&self.document().physics) / frequency;
        let mut inputs = std::mem::take(&mut self.inputs);
        inputs.rewind(|input| {
            for step in edit.steps() {
                if let Edit::RenameNode {
                    scope: ScopeName::Scene,
                    from,
                    to,
                } = step
                {
                    input.to = input.to.after_renaming(from, to);
                }
            }
            input.tick = (input.tick as f64 * stretch).round() as u64;
            // The way that the viewer took is no part of the new run. A viewport says where it is.
            input.tick > 0 || !is_for_viewer(&input.to)
        });
        inputs
    }
}

/// For Fieldroute's own editor and commands. These may change in any version.
#[doc(hidden)]
impl Simulation {
    /// Whether `path` leads through something that a Spawner makes.
    pub fn may_yet_spawn(&self, path: &str) -> bool {
        let spawner = path
            .split_once('#')
            .and_then(|(it, _)| self.graph.find(it).ok());
        let node_type = spawner.and_then(|it| self.graph.node_type(it));
        node_type.is_some_and(|it| it.facet::<Spawner>().is_some())
    }

    /// Whether it has had input that a take would keep. The viewer's first place alone is none.
    pub fn has_live_input(&self) -> bool {
        !self.motions.is_empty()
            || self
                .inputs()
                .iter()
                .any(|it| it.tick > 0 || !is_for_viewer(&it.to))
    }

    /// An edit that keeps the run's input with the scene. New takes of devices switch off the old.
    pub fn take(&self) -> Edit {
        let (scene, scope) = (&self.document().scene, ScopeName::Scene);
        let old = scene
            .nodes
            .iter()
            .filter(|(_, it)| &*it.type_name == DeviceTake::NAME && !self.motions.is_empty());
        let switch_off = |(name, _): (&Name, _)| Edit::SetField {
            scope: scope.clone(),
            field: Endpoint::new(name.clone(), DeviceTake::enabled.name()),
            value: Some(Authored::Value(false.into())),
        };
        let mut steps: Vec<Edit> = old.map(switch_off).collect();
        let mut names = scene.clone();
        for node in take_of(self.inputs(), |it| self.clock.time_of(it))
            .into_iter()
            .chain(self.motions.takes())
        {
            let name = names.free_name(&node.type_name);
            names.add(&name, node.clone());
            steps.push(Edit::AddNode {
                scope: scope.clone(),
                name,
                node,
                index: None,
            });
        }
        Edit::Batch(steps)
    }

    pub fn has_later_inputs(&self) -> bool {
        self.inputs().last().is_some_and(|it| it.tick > self.tick())
    }

    /// Forgets the inputs for later ticks than this, which live input is to replace.
    pub fn drop_later_inputs(&mut self) {
        self.inputs.drop_undelivered();
    }
}
