//! A graph tied to its backends, and stepped at a fixed rate.

mod feeling;
mod gestures;
mod measuring;
mod membership;
mod pointer;
mod scripts;
mod viewing;

use std::cell::RefCell;
use std::rc::Rc;

use fieldroute_core::{
    Diagnostic, Document, Edit, EditError, Endpoint, Field, FieldValue, Graph, GraphError, Input,
    InputLog, Literal, NodeId, PhysicsSettings, Subject, Value,
};
use fieldroute_physics::Engine;
use fieldroute_render::DrawList;

pub use self::feeling::HandView;
use self::gestures::Contacts;
pub use self::gestures::{Gesture, Hotspot, Targets};
use self::membership::Membership;
pub use self::viewing::{Steering, View};
use self::viewing::{is_for_viewer, sight_in};
use crate::haptics::Haptics;
use crate::lettering::Lettering;
use crate::library::{Sheets, Spawner};
use crate::linking::Linking;
use crate::meshes::Meshes;
use crate::physics::Physics;
use crate::profile::{Profile, timed};
use crate::reader::{Problems, Reader};
use crate::scripting::Scripting;
use crate::sensing::{Links, Reach, Surroundings, Viewer};
use crate::spawning::Spawning;
use crate::toolkit::Toolkit;
use crate::tree::Tree;
use crate::view::{Bindings, Drawing};

/// A running scene. The run is a function of the document and the inputs: the same two give the
/// same bits, whatever is read along the way.
pub struct Simulation {
    toolkit: Toolkit,
    graph: Graph,
    problems: Problems,
    inputs: InputLog,
    clock: Clock,
    is_diverged: bool,
    profile: Option<Profile>,
    /// The body that an input last took hold of.
    held: Option<NodeId>,

    tree: Tree,
    /// The graph's structure revision when `tree` was made.
    surveyed: Option<u64>,
    meshes: Meshes,
    lettering: Lettering,
    /// Shared with the scripts, which may send many requests to one group in one call.
    membership: Rc<RefCell<Membership>>,
    linking: Linking,
    scripting: Scripting,
    spawning: Spawning,
    bindings: Bindings,
    reach: Reach,
    links: Links,
    viewer: Viewer,
    surroundings: Surroundings,
    contacts: Contacts,
    physics: Physics,
    haptics: Haptics,
    drawing: Drawing,
}

/// Times are multiplied out, not summed, so that they gather no rounding.
#[derive(Clone, Copy)]
struct Clock {
    tick: u64,
    frequency: f64,
    /// The tick and the time at which `frequency` took over.
    since: (u64, f64),
}

impl Clock {
    fn time(&self) -> f64 {
        self.since.1 + (self.tick - self.since.0) as f64 / self.frequency
    }
}

impl Simulation {
    /// Loads a scene at time 0. Whatever is an error in the document is left out. Files that it
    /// names are found from the toolkit's folder: see [`Toolkit::beside`].
    pub fn new(document: Document, toolkit: &Toolkit) -> Self {
        Self::with_inputs(document, toolkit.clone(), InputLog::default())
    }

    fn with_inputs(document: Document, toolkit: Toolkit, inputs: InputLog) -> Self {
        let mut problems = Problems::default();
        let engine = choose_engine(&toolkit, &document.physics, &mut problems);
        let frequency = frequency(&document.physics);
        let (mut graph, linking) = Linking::load(document, &toolkit, &mut problems);
        graph.provide(Sheets::new(toolkit.folder()));
        let scripting = Scripting::attach(&mut graph, &toolkit);
        let membership = Membership::shared_with(&scripting, &mut graph);
        graph.start();
        let mut simulation = Self {
            physics: Physics::new(engine, toolkit.engines(), graph.open_feed()),
            haptics: Haptics::new(&mut graph),
            drawing: Drawing::new(&mut graph, &toolkit),
            meshes: Meshes::new(toolkit.registry().limits().bytes),
            toolkit,
            graph,
            problems,
            inputs,
            clock: Clock {
                tick: 0,
                frequency,
                since: (0, 0.0),
            },
            is_diverged: false,
            profile: None,
            held: None,
            tree: Tree::default(),
            surveyed: None,
            lettering: Lettering::default(),
            membership,
            linking,
            scripting,
            spawning: Spawning::default(),
            bindings: Bindings::default(),
            reach: Reach::default(),
            links: Links::default(),
            viewer: Viewer::default(),
            surroundings: Surroundings::default(),
            contacts: Contacts::default(),
        };
        simulation.settle();
        simulation.deliver_inputs();
        simulation
    }

    /// Goes back to time 0 with the document as it now is, and forgets every input.
    pub fn reset(&mut self) {
        self.restart(InputLog::default());
    }

    fn restart(&mut self, inputs: InputLog) {
        let (station, is_paused) = (self.haptics.station().cloned(), self.haptics.is_paused());
        // Loading may take a while, and the old scene must not push meanwhile.
        self.set_paused(true);
        *self = Self::with_inputs(self.graph.document().clone(), self.toolkit.clone(), inputs);
        self.set_paused(is_paused);
        if station.is_some() {
            self.use_devices(station.as_ref());
        }
    }

    /// What the author wrote, with every edit so far. Running never changes it.
    pub fn document(&self) -> &Document {
        self.graph.document()
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.clock.tick
    }

    /// Scene time, s.
    pub fn time(&self) -> f64 {
        self.clock.time()
    }

    /// Ticks a second.
    pub fn frequency(&self) -> f64 {
        self.clock.frequency
    }

    /// The first tick whose time is `seconds` or later.
    pub fn tick_at(&self, seconds: f64) -> u64 {
        let Clock {
            frequency, since, ..
        } = self.clock;
        // The slack keeps 0.07 s at 100 Hz from rounding up to the eighth tick.
        since
            .0
            .saturating_add(((seconds - since.1) * frequency - 1e-6).ceil() as u64)
    }

    /// The name of the scene's engine, if this build has any. A collection may name another.
    pub fn engine(&self) -> Option<&'static str> {
        self.physics.engine_name()
    }

    /// Whether an edit was made in mid-run, so that running the document again would differ.
    pub fn is_diverged(&self) -> bool {
        self.is_diverged
    }

    /// What the backends have found wrong so far, each kind once, oldest first. If a body's motion
    /// blows up, an error here names it and the time, and the physics stands still until a reset.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.problems.all
    }

    /// Runs one tick: the force loop reports, the engines step, then the graph, and then the inputs that are due arrive.
    pub fn step(&mut self) {
        self.settle();
        let mut profile = self.profile;
        timed(
            &mut profile,
            |it| &mut it.haptics,
            || {
                self.tell_force_loop();
                self.clock.tick += 1;
                self.haptics.advance(self.clock.time(), &mut self.physics);
            },
        );
        self.profile = profile;
        let (seconds, time) = (self.clock.frequency.recip() as f32, self.clock.time());
        timed(
            &mut self.profile,
            |it| &mut it.engine,
            || self.physics.step(seconds),
        );
        timed(
            &mut self.profile,
            |it| &mut it.graph,
            || {
                self.graph
                    .tick(time, |sources| self.physics.publish(sources));
            },
        );
        self.hear_force_loop();
        self.settle();
        self.deliver_inputs();
    }

    /// Steps until scene time is `seconds` or later.
    pub fn run_until(&mut self, seconds: f64) {
        while self.tick() < self.tick_at(seconds) {
            self.step();
        }
    }

    /// A field of the node at `path`, such as `Ball` or `Spawner#3/Ball`.
    pub fn get<T: FieldValue>(&mut self, path: &str, field: Field<T>) -> Result<T, GraphError> {
        let endpoint = Endpoint::new(path, field.name());
        let value = self.value(&endpoint)?;
        T::within(&value).cloned().ok_or_else(|| {
            let found = value.field_type();
            GraphError::Refused(format!("{endpoint} is {found}, not {}", T::TYPE))
        })
    }

    /// A field by name.
    pub fn value(&mut self, field: &Endpoint) -> Result<Value, GraphError> {
        let (node, index) = self.graph.find_field(field)?;
        let value = self.graph.value(node, index).cloned();
        value.ok_or_else(|| GraphError::NotFound(format!("there is no field {field}")))
    }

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

    fn deliver_inputs(&mut self) {
        while let Some(Input { to, value, .. }) = self.inputs.take_due(self.tick()) {
            if let Some(Ok(sight)) = is_for_viewer(&to).then(|| sight_in(&value)) {
                self.viewer.take(sight);
                self.settle();
                continue;
            }
            self.note_grab(&to);
            let found = self.graph.find_field(&to);
            if let Err(why) = found.and_then(|(node, index)| self.graph.send(node, index, value)) {
                let message = format!("an input was dropped: {why}");
                self.problems
                    .report(Diagnostic::warning(Subject::Scope, message));
            }
            if self.tick() == 0 {
                // Joints are assembled where the bodies start, and they have not started yet.
                self.physics.forget();
                self.surveyed = None;
            }
            self.settle();
        }
    }

    /// Edits the document, and returns the inverse. In mid-run it takes effect at once. At time 0
    /// the scene is loaded afresh, so that what plays is exactly what would be saved.
    pub fn apply(&mut self, edit: &Edit) -> Result<Edit, EditError> {
        let settings = self.document().physics.clone();
        let inverse = self.graph.apply(edit)?;
        if edit.is_layout_only() {
            return Ok(inverse);
        }
        if self.tick() == 0 {
            let mut inputs = std::mem::take(&mut self.inputs);
            // The way that the viewer took is no part of the new run. A viewport says where it is.
            inputs.rewind(|it| it.tick > 0 || !is_for_viewer(&it.to));
            self.restart(inputs);
            return Ok(inverse);
        }
        self.is_diverged = true;
        self.haptics.note_edit();
        let new = &self.graph.document().physics;
        if new.backend != settings.backend {
            self.physics
                .switch(choose_engine(&self.toolkit, new, &mut self.problems));
        }
        if new.frequency != settings.frequency {
            self.clock.since = (self.clock.tick, self.clock.time());
            self.clock.frequency = frequency(new);
        }
        if edit
            .steps()
            .any(|step| matches!(step, Edit::SetRoot { .. }))
        {
            self.physics.look_again();
        }
        self.settle();
        Ok(inverse)
    }

    /// Brings the backends up to date with the graph, and with what its sensors then find.
    fn settle(&mut self) {
        self.sync();
        let reader = &mut Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        };
        let (physics, meshes) = (&mut self.physics, &mut self.meshes);
        if timed(
            &mut self.profile,
            |it| &mut it.sync,
            || physics.sense(reader, &self.tree, meshes, self.clock.tick),
        ) {
            self.sync();
        }
    }

    fn sync(&mut self) {
        let mut profile = self.profile;
        timed(
            &mut profile,
            |it| &mut it.sync,
            || {
                let reader = &mut Reader {
                    graph: &mut self.graph,
                    problems: &mut self.problems,
                };
                self.linking.update(reader);
                self.scripting.update(reader);
                self.membership.borrow_mut().update(reader.graph);
                self.survey();
                self.lettering
                    .update(&mut self.graph, &mut self.problems, &self.tree);
                self.spawning.update(&mut Reader {
                    graph: &mut self.graph,
                    problems: &mut self.problems,
                });
                self.survey();
                self.sense();
                let reader = &mut Reader {
                    graph: &mut self.graph,
                    problems: &mut self.problems,
                };
                self.physics.sync(
                    reader,
                    &self.tree,
                    &mut self.meshes,
                    &self.toolkit,
                    self.clock.tick,
                );
            },
        );
        self.profile = profile;
        for warning in self.graph.take_warnings() {
            self.problems.report(warning);
        }
    }

    fn survey(&mut self) {
        let revision = self.graph.structure_revision();
        if self.surveyed.replace(revision) == Some(revision) {
            return;
        }
        let reader = &mut Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        };
        self.tree = Tree::of_scene(reader);
        self.meshes.forget_removed(reader.graph);
        self.spawning.survey(reader, &self.tree);
        self.bindings.survey(reader, &self.tree);
        self.physics.survey(reader, &self.tree);
        self.haptics.survey(reader, &self.tree);
        self.drawing.tree_changed();
        self.survey_sensors();
    }

    /// The paths of the bodies, in the order of the scene's tree.
    pub fn bodies(&self) -> Vec<String> {
        self.physics
            .bodies()
            .map(|body| self.graph.path(body))
            .collect()
    }

    /// The paths of the joints, in the order of the scene's tree.
    pub fn joints(&self) -> Vec<String> {
        self.physics
            .joints()
            .map(|joint| self.graph.path(joint))
            .collect()
    }
}

/// For Fieldroute's own editor and commands. These may change in any version.
#[doc(hidden)]
impl Simulation {
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Whether `path` leads through something that a Spawner makes.
    pub fn may_yet_spawn(&self, path: &str) -> bool {
        let spawner = path
            .split_once('#')
            .and_then(|(it, _)| self.graph.find(it).ok());
        let node_type = spawner.and_then(|it| self.graph.node_type(it));
        node_type.is_some_and(|it| it.facet::<Spawner>().is_some())
    }

    /// A field by id and place.
    pub fn read(&mut self, node: NodeId, index: usize) -> Option<&Value> {
        self.graph.value(node, index)
    }

    pub fn draw_list(&mut self) -> &DrawList {
        let reader = &mut Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        };
        timed(
            &mut self.profile,
            |it| &mut it.draw_list,
            || {
                self.drawing
                    .update(reader, &self.tree, &mut self.meshes, &self.bindings);
            },
        );
        &self.drawing.list
    }

    /// The instance path of an item of the last draw list, from its Shape up to the root.
    pub fn nodes_above_item(&self, item: usize) -> Vec<NodeId> {
        let entries = &self.tree.entries;
        let shape = self.drawing.entry_of(item).filter(|&it| it < entries.len());
        let path = std::iter::successors(shape, |&it| entries[it].parent);
        path.map(|it| entries[it].node).collect()
    }

    /// The matrix to the world from the coordinates in which a node first stands.
    pub fn matrix_above(&mut self, node: NodeId) -> Option<nalgebra::Matrix4<f32>> {
        let entry = self.tree.uses(node).next()?;
        Some(self.tree.matrix_above(&mut self.graph, entry))
    }

    pub fn start_profiling(&mut self) {
        self.profile = Some(Profile::default());
        self.haptics
            .link()
            .into_iter()
            .for_each(|it| it.start_timing());
    }

    pub fn profile(&self) -> Option<Profile> {
        self.profile
    }
}

fn frequency(settings: &PhysicsSettings) -> f64 {
    let verdict = PhysicsSettings::check_frequency(settings.frequency);
    verdict.map_or(PhysicsSettings::default().frequency, |()| {
        settings.frequency
    })
}

fn choose_engine(
    toolkit: &Toolkit,
    settings: &PhysicsSettings,
    problems: &mut Problems,
) -> Option<Engine> {
    let engine = toolkit
        .engine(&settings.backend)
        .map(Some)
        .unwrap_or_else(|why| {
            let fallback = toolkit.engines().first();
            let outcome = fallback.map_or("nothing is simulated".into(), |it| {
                format!("running on {}", it.name)
            });
            problems.report(Diagnostic::warning(
                Subject::Physics,
                format!("{outcome}, as {why}"),
            ));
            fallback
        });
    engine.cloned()
}
