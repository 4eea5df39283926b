//! Running values for the panels. Each asks anew in every frame, and is answered in a later one.

use std::collections::HashSet;

use fieldroute_core::{Endpoint, Name, Value};
use fieldroute_geometry::Bounds;
use fieldroute_render::DrawList;
use nalgebra::Matrix4;

use super::notices::Tone;
use super::state::Workbench;
use crate::ui::live::{Order, Reading};

/// Of the selected nodes, this many get trails.
const MOST_FOLLOWED: usize = 64;

impl Workbench {
    /// The path of a node's running twin. A subgraph entered through no instance has none.
    pub fn path_of(&self, node: &Name) -> Option<Name> {
        if self.trail.is_empty() {
            return Some(node.clone());
        }
        let instances: Option<Vec<&str>> =
            self.trail.iter().map(|it| it.instance.as_deref()).collect();
        let mut steps = instances?;
        steps.extend((&**node != Endpoint::SELF).then_some(&**node));
        Some(steps.join("/").into())
    }

    /// The node of the scope being edited whose running twin is at `path`.
    pub fn node_at(&self, path: &str) -> Option<Name> {
        let name = self.trail.iter().try_fold(path, |rest, level| {
            rest.strip_prefix(level.instance.as_deref()?)?
                .strip_prefix('/')
        })?;
        Some(self.here().scope.nodes.get_key_value(name)?.0.clone())
    }

    pub fn running(&self, field: &Endpoint) -> Option<Endpoint> {
        Some(Endpoint::new(
            self.path_of(&field.node)?,
            field.field.clone(),
        ))
    }

    /// A field's running state. Unless `computes`, asking leaves a lazy value unevaluated.
    pub fn reading(&mut self, field: &Endpoint, computes: bool) -> Option<Reading> {
        let field = self.running(field)?;
        let reading = self.live.frame().readings.get(&field).cloned();
        if computes {
            &mut self.wanted.read
        } else {
            &mut self.wanted.glanced
        }
        .push(field);
        reading
    }

    /// A field's running value or, while the run has yet to catch up with an edit, its authored one.
    pub fn shown_value(&mut self, field: &Endpoint) -> Option<Value> {
        let running = self.reading(field, true).and_then(|it| it.value);
        let is_driven = || {
            self.here().scope.routes.iter().any(|it| it.to == *field)
                || self
                    .here()
                    .field(field)
                    .is_some_and(|it| !it.access.is_authored())
        };
        running
            .filter(|_| self.live.has_followed_edits() || is_driven())
            .or_else(|| self.here().value(field))
    }

    /// The same, in the project's units.
    pub fn measured_value(&mut self, field: &Endpoint) -> Option<Value> {
        let value = self.shown_value(field)?;
        Some(self.here().measure(field).shown(&value))
    }

    /// The matrix to the world from the coordinates that a node stands in.
    pub fn location(&mut self, node: &Name) -> Option<Matrix4<f32>> {
        let path = self.path_of(node)?;
        let location = self.live.frame().locations.get(&path).copied();
        self.wanted.located.push(path);
        location
    }

    /// The places in the draw list of all that the nodes draw.
    pub fn drawn_items(&self, nodes: &[Name]) -> Vec<usize> {
        let paths: HashSet<Name> = nodes.iter().filter_map(|it| self.path_of(it)).collect();
        let owners = self
            .live
            .frame()
            .owners
            .iter()
            .enumerate()
            .filter(|_| !paths.is_empty());
        owners
            .filter(|(_, owner)| owner.paths.iter().any(|it| paths.contains(it)))
            .map(|(index, _)| index)
            .collect()
    }

    pub fn drawn_bounds(&self, nodes: &[Name]) -> Option<Bounds> {
        let all = &self.live.frame().draw_list.items;
        let mut list = DrawList::default();
        list.items = self
            .drawn_items(nodes)
            .into_iter()
            .map(|it| all[it].clone())
            .collect();
        list.loose_bounds()
    }

    /// `field` is named by its running path.
    pub fn toggle_plot(&mut self, field: &Endpoint) {
        self.traces.toggle(field);
        if self.live.frame().recorded.is_some() {
            self.notices.add(
                Tone::Refused,
                "The recording keeps the columns that it began with.",
            );
        }
    }

    pub fn want_overlays(&mut self, overlays: fieldroute_nodes::Overlays) {
        self.wanted.overlays = overlays;
    }

    /// Sends an input, which is no edit.
    pub fn send(&mut self, field: &Endpoint, value: Value) {
        match self.running(field) {
            Some(field) => self.live.order(Order::Send(field, value)),
            None => self.refuse("no instance of this subgraph is open"),
        }
    }

    pub fn begin_frame(&mut self) {
        for notice in self.devices.serve(&mut self.live) {
            let tone = if notice.is_failure {
                Tone::Failed
            } else {
                Tone::Done
            };
            self.notices.add(tone, notice.text);
        }
        for failure in self.live.receive(&mut self.traces) {
            self.notices.add(Tone::Failed, failure);
        }
        if let Some(take) = self.live.take.take() {
            self.keep_take(take);
        }
        self.catch_up_with_machining();
        if self.devices.may_bring_news() {
            self.window.request_repaint_after_secs(1.0);
        }
    }

    pub fn end_frame(&mut self) {
        self.notices.drop_stale(&self.window);
        let mut wanted = std::mem::take(&mut self.wanted);
        wanted.traced = self.traces.fields();
        // So that a command finds them, whichever panels are open.
        if self.selection.nodes.len() <= MOST_FOLLOWED {
            wanted
                .read
                .extend(self.pose_fields().iter().filter_map(|it| self.running(it)));
        }
        let trailed = self
            .selection
            .nodes
            .iter()
            .take(MOST_FOLLOWED)
            .filter(|_| self.animating.shows_trails);
        wanted.trailed = trailed.filter_map(|it| self.path_of(it)).collect();
        self.live.set_watch(wanted);
        if !self.window.input(|it| it.pointer.any_down()) {
            self.scene.history.end_gesture();
            self.departures.clear();
        }
    }
}
