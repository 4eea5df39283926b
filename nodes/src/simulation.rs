//! A graph tied to its backends, and stepped at a fixed rate.

mod carriers;
mod clock;
mod editing;
mod feeling;
mod gestures;
mod inputs;
mod measuring;
mod membership;
mod pointer;
mod scripts;
mod scrubbing;
mod viewing;

use std::cell::RefCell;
use std::rc::Rc;

use fieldroute_core::{
    Diagnostic, Document, Endpoint, Field, FieldValue, Graph, GraphError, InputLog, NodeId,
    PhysicsSettings, Subject, Value,
};
use fieldroute_physics::Engine;
use fieldroute_render::DrawList;

pub use self::carriers::Carrier;
use self::clock::Clock;
pub use self::feeling::HandView;
use self::gestures::Contacts;
pub use self::gestures::{Gesture, Hotspot, Targets};
use self::membership::Membership;
use self::scrubbing::Cache;
pub use self::viewing::{Steering, View};
use crate::haptics::Haptics;
use crate::lettering::Lettering;
use crate::library::{RigidBody, Sheets};
use crate::linking::Linking;
use crate::meshes::Meshes;
use crate::physics::{Moment, Physics};
use crate::profile::{Profile, timed};
use crate::reader::{Problems, Reader};
use crate::scripting::Scripting;
use crate::sensing::{Links, Reach, Surroundings, Viewer};
use crate::spawning::Spawning;
use crate::takes::{Cues, Motions};
use crate::timing::Timing;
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
    cues: Cues,
    /// Noted only while it caches.
    motions: Motions,
    /// Whether its haptic devices are the scene's own takes.
    plays_device_takes: bool,
    clock: Clock,
    cache: Option<Box<Cache>>,
    /// Whether it only shows the past of another.
    is_replica: bool,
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
    timing: Timing,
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

impl Simulation {
    /// Loads a scene at time 0. Whatever is an error in the document is left out. Files that it
    /// names are found from the toolkit's folder: see [`Toolkit::beside`].
    pub fn new(document: Document, toolkit: &Toolkit) -> Self {
        Self::with_inputs(document, toolkit.clone(), InputLog::default())
    }

    fn with_inputs(document: Document, toolkit: Toolkit, inputs: InputLog) -> Self {
        let mut problems = Problems::default();
        let engine = choose_engine(&toolkit, &document.physics, &mut problems);
        let (mut graph, linking) = Linking::load(document, &toolkit, &mut problems);
        graph.provide(Sheets::new(toolkit.folder()));
        let mut simulation = Self::around(graph, toolkit, linking, engine);
        (simulation.problems, simulation.inputs) = (problems, inputs);
        simulation.settle();
        simulation.read_takes(true);
        simulation.deliver_inputs();
        simulation.play_device_takes();
        simulation
    }

    /// Starts a graph, and gives it backends that have yet to look at it.
    fn around(
        mut graph: Graph,
        toolkit: Toolkit,
        linking: Linking,
        engine: Option<Engine>,
    ) -> Self {
        let scripting = Scripting::attach(&mut graph, &toolkit);
        let membership = Membership::shared_with(&scripting, &mut graph);
        graph.start();
        Self {
            physics: Physics::new(engine, toolkit.engines(), Physics::open_feed(&mut graph)),
            haptics: Haptics::new(&mut graph),
            drawing: Drawing::new(&mut graph, &toolkit),
            meshes: Meshes::new(toolkit.registry().limits().bytes, toolkit.splitter.clone()),
            clock: Clock::new(frequency(&graph.document().physics)),
            toolkit,
            graph,
            problems: Problems::default(),
            inputs: InputLog::default(),
            cues: Cues::default(),
            motions: Motions::default(),
            plays_device_takes: false,
            cache: None,
            is_replica: false,
            is_diverged: false,
            profile: None,
            held: None,
            tree: Tree::default(),
            surveyed: None,
            lettering: Lettering::default(),
            membership,
            linking,
            scripting,
            timing: Timing::default(),
            spawning: Spawning::default(),
            bindings: Bindings::default(),
            reach: Reach::default(),
            links: Links::default(),
            viewer: Viewer::default(),
            surroundings: Surroundings::default(),
            contacts: Contacts::default(),
        }
    }

    /// Goes back to time 0 with the document as it now is, and forgets every input.
    pub fn reset(&mut self) {
        self.motions = Motions::default();
        self.restart(InputLog::default());
    }

    fn restart(&mut self, inputs: InputLog) {
        let station = self
            .haptics
            .station()
            .cloned()
            .filter(|_| !self.plays_device_takes);
        let (is_paused, is_cached) = (self.haptics.is_paused(), self.cache.take().is_some());
        // Loading may take a while, and the old scene must not push meanwhile.
        self.set_paused(true);
        let motions = std::mem::take(&mut self.motions);
        *self = Self::with_inputs(self.graph.document().clone(), self.toolkit.clone(), inputs);
        self.motions = motions;
        self.set_paused(is_paused);
        if station.is_some() {
            self.use_devices(station.as_ref());
        }
        if is_cached {
            self.start_caching();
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
        self.clock.tick_at(seconds)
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

    /// Runs one tick: keyframes move on, the force loop reports, the engines step, then the graph, and
    /// then the inputs that are due arrive.
    pub fn step(&mut self) {
        if self.is_replica {
            return;
        }
        self.settle();
        self.note_in_cache();
        let coming = self.clock.time_of(self.clock.tick + 1);
        if let Some(is_smooth) = self.timing.advance(&mut self.graph, coming) {
            self.sync(Some(is_smooth));
        }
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
        self.note_motions();
        // Before the inputs, so that no blend between two ticks leads up to one.
        self.note_in_cache();
        self.deliver_inputs();
    }

    /// Steps until scene time is `seconds` or later.
    pub fn run_until(&mut self, seconds: f64) {
        while self.tick() < self.tick_at(seconds) && !self.is_replica {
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

    /// Brings the backends up to date with the graph, and with what its sensors then find.
    fn settle(&mut self) {
        if self.is_replica {
            return;
        }
        self.sync(None);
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
            self.sync(None);
        }
    }

    /// `is_smooth` is given just after the Timelines have moved on.
    fn sync(&mut self, is_smooth: Option<bool>) {
        let now = Moment {
            tick: self.clock.tick,
            seconds: self.clock.frequency.recip() as f32,
            is_smooth,
        };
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
                self.physics
                    .sync(reader, &self.tree, &mut self.meshes, &self.toolkit, now);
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
        self.timing.survey(reader);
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
        if self.is_replica {
            let is_body = |node| {
                self.graph
                    .node_type(node)
                    .is_some_and(|it| it.facet::<RigidBody>().is_some())
            };
            let entries = self.tree.entries.iter().enumerate();
            let firsts = entries.filter(|(index, it)| {
                is_body(it.node) && self.tree.uses(it.node).next() == Some(*index)
            });
            return firsts.map(|(_, it)| self.graph.path(it.node)).collect();
        }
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
