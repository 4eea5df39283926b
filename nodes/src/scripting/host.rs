//! Runs each Script node's turns: its start, its events and its end.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use fieldroute_core::{Field, Graph, Name, NodeId, Severity, Text, Time, Turn};
use fieldroute_script::{Engine, Hook, Report, ReportKind};

use super::console::{MOST_KEPT, News, ScriptFault};
use super::services::SceneServices;
use super::source::{self, Source};
use crate::library::Script;

/// The most different problems that are reported of one script's code.
const MOST_PROBLEMS: usize = 20;
/// When this many scripts with the same code have passed a limit, the rest are not waited for.
const MOST_RUNAWAYS: usize = 3;
/// Forgives the rounding in sums of times, s.
const SLACK: f64 = 1e-9;

pub(super) struct Host {
    folder: Option<PathBuf>,
    services: Rc<SceneServices>,
    /// Made for the first script that has code.
    engine: Option<Engine>,
    scripts: BTreeMap<NodeId, Running>,
    /// The scripts that have passed a limit, by their code.
    runaways: HashMap<Text, HashSet<NodeId>>,
    news: Vec<News>,
    turns: u64,
}

#[derive(Default)]
struct Running {
    path: Name,
    /// The count of turns when it started.
    serial: u64,
    source: Option<Source>,
    /// Scene times, s: when its fields last chose its code, and when that was last read.
    chosen_at: f64,
    read_at: f64,
    reported: HashSet<(Option<usize>, String)>,
}

impl Host {
    pub fn new(folder: Option<&Path>, services: Rc<SceneServices>) -> Self {
        Self {
            folder: folder.map(Into::into),
            services,
            engine: None,
            scripts: BTreeMap::new(),
            runaways: HashMap::new(),
            news: Vec::new(),
            turns: 0,
        }
    }

    /// In the order that they started.
    pub fn scripts(&self) -> Vec<NodeId> {
        let mut nodes = Vec::from_iter(self.scripts.keys().copied());
        nodes.sort_by_key(|it| self.scripts[it].serial);
        nodes
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    pub fn take_turn(&mut self, graph: &mut Graph, turn: Turn) {
        let node = turn.node;
        let choosers = [
            Script::sourceCode.index(),
            Script::url.index(),
            Script::load.index(),
        ];
        let is_chosen = turn.is_starting || turn.events.iter().any(|(it, _)| choosers.contains(it));
        self.turns += 1;
        let serial = self.turns;
        let running = self.scripts.entry(node).or_insert_with(|| Running {
            path: graph.path(node).into(),
            serial,
            ..Running::default()
        });
        let now = graph.time();
        if is_chosen {
            running.chosen_at = now;
        }
        if is_chosen
            || running
                .next_refresh(graph, node)
                .is_some_and(|it| it <= now + SLACK)
        {
            self.reload(graph, node, turn.is_starting);
        }
        self.stop_if_runaway(graph, node);
        if let Some(engine) = &mut self.engine {
            if turn.is_woken {
                engine.call(graph, node, Hook::PrepareEvents);
            }
            let mut has_heard = false;
            for (index, value) in turn
                .events
                .iter()
                .filter(|(it, _)| *it >= Script::FIRST_OWN)
            {
                let field = graph.node_type(node).and_then(|it| it.fields.get(*index));
                if field.is_some_and(|it| it.access.receives()) {
                    engine.hear(graph, node, *index, value);
                    has_heard = true;
                }
            }
            if has_heard {
                engine.call(graph, node, Hook::EventsProcessed);
            }
            if (turn.is_woken || is_chosen) && engine.has(node, Hook::PrepareEvents) {
                graph.wake_next_tick(node);
            }
        }
        if let Some(time) = self.scripts[&node].next_refresh(graph, node) {
            graph.wake_at(node, time);
        }
        self.collect(graph);
    }

    /// Starts the script afresh, if its code has changed.
    fn reload(&mut self, graph: &mut Graph, node: NodeId, is_first: bool) {
        let (source, failures) = match graph.get(node, Script::load) {
            true => source::find(graph, node, self.folder.as_deref()),
            false => (None, Vec::new()),
        };
        let is_changed = self.scripts[&node].source != source;
        if is_changed && !is_first {
            self.stop(graph, node);
            let twin = graph.authored_as(node);
            (self.news)
                .extend(twin.map(|(scope, name)| News::NewCode(scope.clone(), name.clone())));
        }
        let code = source.as_ref().map(|it| it.code.clone());
        if let Some(running) = self.scripts.get_mut(&node) {
            (running.source, running.read_at) = (source, graph.time());
            running.reported.retain(|_| !is_changed);
        }
        for why in failures {
            self.complain(
                graph,
                node,
                Script::url.name(),
                why.clone(),
                (None, why),
                Severity::Warning,
            );
        }
        let Some(code) = code.filter(|_| is_changed && !self.stop_if_runaway(graph, node)) else {
            return;
        };
        let engine =
            (self.engine.take()).map_or_else(|| Engine::new(graph, self.services.clone()), Ok);
        match engine {
            Ok(engine) => {
                let engine = self.engine.insert(engine);
                engine.load(graph, node, Script::FIRST_OWN, &code);
                engine.call(graph, node, Hook::Initialize);
            }
            Err(why) => self.report_stopped(graph, node, why),
        }
    }

    /// A thousand instances of an endless loop would take a thousand times as long to refuse.
    fn stop_if_runaway(&mut self, graph: &Graph, node: NodeId) -> bool {
        let source = self.scripts.get(&node).and_then(|it| it.source.as_ref());
        let others = (source.filter(|_| !self.runaways.is_empty()))
            .and_then(|it| self.runaways.get(&it.code));
        let is_runaway = others.is_some_and(|it| it.len() >= MOST_RUNAWAYS && !it.contains(&node));
        if is_runaway {
            self.engine.iter_mut().for_each(|it| it.unload(node));
            let why = "it is stopped, as other scripts with the same code have passed a limit";
            self.report_stopped(graph, node, why.into());
        }
        is_runaway
    }

    fn report_stopped(&mut self, graph: &Graph, node: NodeId, text: String) {
        let report = Report {
            node,
            kind: ReportKind::Stopped,
            line: None,
            text,
        };
        self.pass_on(graph, report);
    }

    fn stop(&mut self, graph: &mut Graph, node: NodeId) {
        if let Some(engine) = &mut self.engine {
            engine.call(graph, node, Hook::Shutdown);
            engine.unload(node);
        }
        self.collect(graph);
    }

    pub fn remove(&mut self, graph: &mut Graph, node: NodeId) {
        self.stop(graph, node);
        self.scripts.remove(&node);
    }

    fn collect(&mut self, graph: &Graph) {
        for report in self
            .engine
            .as_mut()
            .map(Engine::take_reports)
            .unwrap_or_default()
        {
            self.pass_on(graph, report);
        }
    }

    fn pass_on(
        &mut self,
        graph: &Graph,
        Report {
            node,
            kind,
            line,
            text,
        }: Report,
    ) {
        let Some(running) = self.scripts.get(&node) else {
            return;
        };
        let severity = match kind {
            ReportKind::Warning => Severity::Warning,
            ReportKind::Stopped => Severity::Error,
            ReportKind::Printed => {
                // With nowhere to print, the scene still runs.
                let _ = writeln!(std::io::stderr(), "{}: {text}", running.path);
                if self.news.len() > 2 * MOST_KEPT {
                    News::drop_old_lines(&mut self.news);
                }
                return self
                    .news
                    .push(News::Printed(running.path.clone(), text.into()));
            }
        };
        let source = running.source.as_ref();
        if let Some(source) = source.filter(|_| kind == ReportKind::Stopped) {
            (self.runaways.entry(source.code.clone()).or_default()).insert(node);
        }
        let place = match (line, source.and_then(|it| it.file.as_ref())) {
            (Some(line), Some(file)) => format!("line {line} of {file}: "),
            (Some(line), None) => format!("line {line} of the script: "),
            (None, _) => String::new(),
        };
        let field = source.map_or(Script::sourceCode.name(), |it| it.field);
        self.complain(graph, node, field, place + &text, (line, text), severity);
    }

    fn complain(
        &mut self,
        graph: &Graph,
        node: NodeId,
        field: &str,
        message: String,
        fault: (Option<usize>, String),
        severity: Severity,
    ) {
        let Some(Running { reported, .. }) = self.scripts.get_mut(&node) else {
            return;
        };
        let has_room = reported.len() < MOST_PROBLEMS || severity == Severity::Error;
        if !(has_room && reported.insert(fault.clone())) {
            return;
        }
        let mut problem = graph.warning(node, Some(field), message);
        problem.severity = severity;
        let twin = (graph.authored_as(node)).filter(|_| graph.linked_file(node).is_none());
        let fault = twin.map(|(scope, name)| ScriptFault {
            script: (scope.clone(), name.clone()),
            line: fault.0,
            message: fault.1,
            problem: problem.clone(),
        });
        self.news
            .push(News::Problem(Box::new(problem), fault.map(Box::new)));
    }
}

impl Running {
    /// When `autoRefresh` next reads the code, s.
    fn next_refresh(&self, graph: &mut Graph, node: NodeId) -> Option<f64> {
        let mut seconds = |field: Field<Time>| graph.get(node, field).0;
        let (period, span) = (
            seconds(Script::autoRefresh),
            seconds(Script::autoRefreshTimeLimit),
        );
        let time = self.read_at + period;
        (period > 0.0 && time <= self.chosen_at + span + SLACK).then_some(time)
    }
}
