//! All that a running script can reach.

use std::collections::HashMap;
use std::rc::Rc;

use fieldroute_core::{Document, Graph, Library, NodeDef, NodeId, Value, did_you_mean};

use crate::meter::Meter;
use crate::report::{Report, ReportKind};
use crate::wire::{Handles, bytes_of};

/// What scripts need from the layers above the graph.
pub trait Services {
    /// Reads the text of a scene, and lists what is wrong in it.
    fn parse(&self, text: &str, graph: &Graph) -> Result<(Document, Vec<String>), String>;

    /// A script has just sent a list of nodes, and may be about to send another the same way.
    fn nodes_sent(&self, graph: &mut Graph);
}

/// The most lines that one call may print.
const MOST_LINES: usize = 1000;
/// The longest line that waits for its end, bytes.
const LONGEST_LINE: usize = 4096;
/// How many new nodes scripts may meet between sweeps, at least.
const SWEEP_SLACK: usize = 4;
/// What a running node is taken to cost.
const BYTES_PER_NODE: u64 = 1024;
const STEPS_PER_NODE: u64 = 500;
const STEPS_PER_INSTANCE: u64 = 2000;
const STEPS_PER_PARSED_BYTE: u64 = 4;

pub(crate) struct Stage {
    /// The scene's graph during a call, and an empty one between calls.
    pub graph: Graph,
    /// The script that is running, and its random numbers.
    pub script: Option<NodeId>,
    pub random: fastrand::Rng,
    pub handles: Handles,
    pub meter: Rc<Meter>,
    pub reports: Vec<Report>,
    /// Promises that were rejected with no handler, each by its hash.
    pub rejections: Vec<(u64, Option<usize>, String)>,
    pub services: Rc<dyn Services>,
    /// The instances that scripts have made, and the memory counted for each.
    made: HashMap<NodeId, u64>,
    /// How many nodes scripts knew of after the last sweep.
    swept: usize,
    /// The size of each large value that a script has left in the graph.
    lodged: HashMap<(NodeId, usize), u64>,
    open_line: String,
    lines_printed: usize,
}

impl Stage {
    pub fn new(graph: Graph, meter: Rc<Meter>, services: Rc<dyn Services>) -> Self {
        Self {
            graph,
            script: None,
            random: fastrand::Rng::with_seed(0),
            handles: Handles::default(),
            meter,
            reports: Vec::new(),
            rejections: Vec::new(),
            services,
            made: HashMap::new(),
            swept: 0,
            lodged: HashMap::new(),
            open_line: String::new(),
            lines_printed: 0,
        }
    }

    pub fn report(&mut self, kind: ReportKind, line: Option<usize>, text: &str) {
        (self.reports).extend(self.script.map(|it| Report::new(it, kind, line, text)));
    }

    pub fn print(&mut self, text: &str) {
        for piece in text.split_inclusive('\n').take(MOST_LINES + 1) {
            if self.lines_printed > MOST_LINES {
                return;
            }
            self.open_line
                .push_str(piece.trim_end_matches(['\r', '\n']));
            if piece.ends_with('\n') || self.open_line.len() > LONGEST_LINE {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        let mut line = std::mem::take(&mut self.open_line);
        self.lines_printed += 1;
        if self.lines_printed > MOST_LINES {
            line = format!("(only {MOST_LINES} lines of one call are shown)");
        }
        self.report(ReportKind::Printed, None, &line);
    }

    pub fn end_call(&mut self) {
        if !self.open_line.is_empty() {
            self.end_line();
        }
        self.lines_printed = 0;
        self.script = None;
    }

    /// Counts a value that is about to be written against the scripts' memory.
    pub fn lodge(&mut self, node: NodeId, index: usize, value: &Value) -> bool {
        let size = bytes_of(value);
        self.meter.spend_steps(size / 16);
        if size < BYTES_PER_NODE && self.lodged.is_empty() {
            return true;
        }
        (self.meter).release(self.lodged.remove(&(node, index)).unwrap_or(0));
        if size >= BYTES_PER_NODE && self.meter.admits(size) {
            self.meter.hold(size);
            self.lodged.insert((node, index), size);
        }
        self.meter.breach().is_none()
    }

    /// Now and then, stops counting what removed nodes held. Returns their handles.
    pub fn sweep(&mut self) -> Vec<u32> {
        if self.handles.count() < self.swept + self.swept / 4 + SWEEP_SLACK {
            return Vec::new();
        }
        let is_removed = |node: &NodeId| self.graph.node_type(*node).is_none();
        let made = self.made.extract_if(|node, _| is_removed(node));
        let lodged = self.lodged.extract_if(|(node, _), _| is_removed(node));
        (self.meter).release(made.map(|it| it.1).chain(lodged.map(|it| it.1)).sum());
        let handles = self.handles.take_removed(&self.graph);
        self.swept = self.handles.count();
        handles
    }

    /// Whether a script made `node`.
    pub fn is_made(&self, node: NodeId) -> bool {
        let mut instances = std::iter::successors(Some(node), |it| self.graph.enclosing(*it));
        instances.any(|it| self.made.contains_key(&it))
    }

    /// Makes the nodes of a scene's text. Returns the instance that holds them, and what was wrong.
    pub fn parse(&mut self, text: &str) -> Result<(NodeId, Vec<String>), String> {
        (self.meter).spend_steps(text.len() as u64 * STEPS_PER_PARSED_BYTE);
        if !self.meter.admits(text.len() as u64) {
            return Err("the text is too long".into());
        }
        let (document, faults) = self.services.parse(text, &self.graph)?;
        Ok((self.instantiate(document, text.len() as u64)?, faults))
    }

    /// Makes one node of a type or prototype, inside an instance of its own.
    pub fn create(&mut self, type_name: &str) -> Result<NodeId, String> {
        let catalog = self.graph.catalog();
        if !is_known_type(&self.graph, type_name) {
            let types = catalog.registry().types().map(|it| &it.name);
            let hint = did_you_mean(
                type_name,
                types.chain(self.graph.document().prototypes.keys()),
            );
            return Err(format!("there is no node type `{type_name}`{hint}"));
        }
        let mut document = Document::default();
        document.scene.add_root(type_name, NodeDef::new(type_name));
        self.instantiate(document, 0)
    }

    fn instantiate(&mut self, document: Document, text_bytes: u64) -> Result<NodeId, String> {
        let script = self.script.ok_or("no script is running")?;
        let before = self.graph.node_count();
        let instance = (self.graph.instantiate(script, document)).map_err(|it| it.to_string())?;
        self.graph.admit_new();
        let nodes = self.graph.node_count().saturating_sub(before) as u64;
        let bytes = nodes * BYTES_PER_NODE + text_bytes;
        self.meter
            .spend_steps(STEPS_PER_INSTANCE + nodes * STEPS_PER_NODE);
        self.meter.admits(bytes);
        self.meter.hold(bytes);
        self.made.insert(instance, bytes);
        Ok(instance)
    }
}

/// Whether a node that a script makes can be of this type: a registered one, or a prototype of
/// any of the scene's files.
pub fn is_known_type(graph: &Graph, name: &str) -> bool {
    let mut linked = graph.catalog().library().prototypes.keys();
    graph.catalog().named(name).is_some()
        || linked.any(|it| **it == *Library::name(Library::file_of(it), name))
}
