//! A simulation set up as the arguments ask, and fed its `--set`s on time.

use fieldroute_core::{Endpoint, GraphError, Input, Value};
use fieldroute_nodes::{Simulation, Toolkit};

use super::arguments::{Devices, Play, Setting};
use super::failure::{Failure, Outcome};
use super::feeling::Feeling;
use super::scene::Reporter;
use crate::remark::remark;

pub(super) struct Playback {
    pub simulation: Simulation,
    pub reporter: Reporter,
    /// Those for nodes that have yet to be spawned, whose types are not known before then.
    waiting: Vec<Setting>,
    feeling: Option<Feeling>,
}

impl Playback {
    /// `seconds` is how long it will run.
    pub fn start(play: &Play, seconds: f64, toolkit: &Toolkit) -> Outcome<Self> {
        let engine = play.backend.as_ref().map(|name| toolkit.engine(name));
        let engine = engine.transpose().map_err(Failure::Usage)?;
        let (mut document, reporter) = Reporter::open_sound(&play.file, toolkit)?;
        let mut toolkit = toolkit.beside(&play.file);
        if let Some(engine) = engine {
            document.physics.backend = engine.name.into();
            toolkit = toolkit.overruling_collections();
        }
        document.physics.frequency = play.frequency.unwrap_or(document.physics.frequency);

        let simulation = Simulation::new(document, &toolkit);
        let mut playback = Self {
            simulation,
            reporter,
            waiting: Vec::new(),
            feeling: None,
        };
        playback.follow()?;
        for setting in &play.settings {
            if playback.simulation.tick_at(setting.seconds) > playback.simulation.tick_at(seconds) {
                let Setting { field, seconds, .. } = setting;
                remark(format_args!(
                    "warning: --set {field}: the run ends before {seconds} s"
                ));
            }
            if setting.seconds > 0.0 && playback.simulation.may_yet_spawn(&setting.field.node) {
                playback.waiting.push(setting.clone());
            } else {
                playback.send(setting)?;
            }
        }
        playback.follow()?;
        Ok(playback)
    }

    /// Has haptic devices feel it until [`Self::finish`].
    pub fn with_devices(mut self, devices: &Devices) -> Outcome<Self> {
        self.feeling = Feeling::start(devices, &mut self.simulation)?;
        self.follow().map(|()| self)
    }

    pub fn finish(&mut self) -> Outcome {
        self.feeling.take().map_or(Ok(()), Feeling::finish)
    }

    fn follow(&mut self) -> Outcome {
        self.reporter.follow(&self.simulation);
        self.reporter.require_no_errors()
    }

    fn send(
        &mut self,
        Setting {
            field,
            value,
            seconds,
        }: &Setting,
    ) -> Outcome {
        let refused = |why: GraphError| Failure::Usage(format!("--set: {why}"));
        let graph = self.simulation.graph();
        let (node, index) = graph.find_field(field).map_err(refused)?;
        let field_type = graph
            .node_type(node)
            .map(|it| it.fields[index].field_type());
        let value = match field_type.filter(|it| !it.is_node()) {
            Some(field_type) => Value::parse(field_type, value),
            None => Err("it holds nodes, which only the file can give it".into()),
        };
        let value = value.map_err(|why| Failure::Usage(format!("--set: {field}: {why}")))?;
        let input = Input::new(self.simulation.tick_at(*seconds), field.clone(), value);
        self.simulation.send(input).map_err(refused)
    }

    pub fn step(&mut self) -> Outcome {
        if let Some(feeling) = &mut self.feeling {
            feeling.wait_for(self.simulation.time() + self.simulation.frequency().recip());
        }
        self.simulation.step();
        let now = self.simulation.tick();
        let is_due = |it: &mut Setting| self.simulation.tick_at(it.seconds) <= now;
        let due: Vec<Setting> = self.waiting.extract_if(.., is_due).collect();
        due.iter().try_for_each(|setting| self.send(setting))?;
        self.follow()
    }

    /// The scene as it was at `seconds`, from the cache or by running there.
    pub fn scrub_to(&mut self, seconds: f64) -> Outcome<&mut Simulation> {
        if self.simulation.must_rewind_for(seconds) {
            if self.simulation.has_live_device() {
                return Err(Failure::Work(format!(
                    "{seconds} s has left the cache, and a live device cannot be run again: raise --max-cache"
                )));
            }
            self.simulation.rewind();
        }
        while self.simulation.tick() < self.simulation.tick_at(seconds) {
            self.step()?;
        }
        self.simulation
            .as_at(seconds)
            .ok_or_else(|| Failure::Work(format!("{seconds} s has not been simulated")))
    }

    /// The fields of the `--set`s that are not yet among the simulation's inputs.
    pub fn waiting(&self) -> impl Iterator<Item = &Endpoint> {
        self.waiting.iter().map(|it| &it.field)
    }

    /// Fails unless `field` exists, or may come to.
    pub fn require(&self, field: &Endpoint) -> Outcome {
        match self.simulation.graph().find_field(field) {
            Err(why) if !self.simulation.may_yet_spawn(&field.node) => {
                Err(Failure::Usage(format!("--watch: {why}")))
            }
            _ => Ok(()),
        }
    }
}
