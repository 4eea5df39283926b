//! Makes frames from a simulation.

use std::collections::HashMap;
use std::sync::Arc;

use fieldroute_core::{Diagnostic, Endpoint, Field, Name, NodeId};
use fieldroute_formats::x3d::explained_check;
use fieldroute_nodes::library::RigidBody;
use fieldroute_nodes::{ScriptFault, Simulation};

use super::frame::{Frame, Owner, Reading, ViewpointEntry};
use super::order::Watch;

/// Keeps what need not be worked out for every frame.
#[derive(Default)]
pub(super) struct Observer {
    /// By draw item id.
    owners: HashMap<u64, Arc<Owner>>,
    /// What is wrong with the document, until it is edited.
    checked: Option<Vec<Diagnostic>>,
    problems: Arc<Vec<Diagnostic>>,
    /// How many of the simulation's warnings `problems` has.
    warnings: usize,
    /// The scripts' faults that it has.
    faults: Arc<Vec<ScriptFault>>,
}

impl Observer {
    pub fn observe(&mut self, simulation: &mut Simulation, watch: &Watch) -> Frame {
        // First, so that what drawing computes counts as evaluated.
        let draw_list = Arc::new(simulation.draw_list().clone());
        let mut readings = HashMap::new();
        for (fields, computes) in [(&watch.read, true), (&watch.glanced, false)] {
            readings.extend(
                fields
                    .iter()
                    .filter_map(|it| Some((it.clone(), read(simulation, it, computes)?))),
            );
        }
        if self.owners.len() > 2 * draw_list.items.len() {
            self.owners.clear();
        }
        let owners = (draw_list.items.iter().enumerate())
            .map(|(index, item)| {
                self.owners
                    .entry(item.id)
                    .or_insert_with(|| Arc::new(owner(simulation, index)))
                    .clone()
            })
            .collect();
        let locate = |path: &Name| {
            Some((
                path.clone(),
                simulation.matrix_above(simulation.graph().find(path).ok()?)?,
            ))
        };
        let locations = watch.located.iter().filter_map(locate).collect();
        Frame {
            tick: simulation.tick(),
            targets: simulation.targets(),
            view: simulation.view(),
            viewpoints: viewpoints(simulation),
            probe: simulation.probe(watch.overlays),
            spring: simulation.spring(),
            hands: simulation.hands(),
            draw_list,
            owners,
            readings,
            locations,
            ..Frame::default()
        }
    }

    /// Adds what belongs to the whole run, whichever moment of it is shown.
    pub fn with_state(&mut self, moment: Frame, simulation: &Simulation) -> Frame {
        Frame {
            engine: simulation.engine(),
            is_diverged: simulation.is_diverged(),
            is_haptic: simulation.wants_device(),
            has_live_input: simulation.has_live_input(),
            problems: self.problems(simulation),
            console: simulation.console().clone(),
            ..moment
        }
    }

    fn problems(&mut self, simulation: &Simulation) -> Arc<Vec<Diagnostic>> {
        let warnings = simulation.warnings();
        let console = simulation.console();
        let is_same = self.warnings == warnings.len() && Arc::ptr_eq(&self.faults, &console.faults);
        if self.checked.is_none() || !is_same {
            let registry = simulation.graph().catalog().registry();
            let checked = self
                .checked
                .get_or_insert_with(|| explained_check(simulation.document(), registry));
            self.problems = Arc::new([&checked[..], &console.amended(warnings)].concat());
            self.faults = console.faults.clone();
            self.warnings = warnings.len();
        }
        self.problems.clone()
    }
}

fn read(simulation: &mut Simulation, field: &Endpoint, computes: bool) -> Option<Reading> {
    let (node, index) = simulation.graph().find_field(field).ok()?;
    if computes {
        simulation.read(node, index);
    }
    let graph = simulation.graph();
    let value = graph.value_if_evaluated(node, index).cloned();
    Some(Reading {
        stamp: graph.stamp_if_evaluated(node, index).unwrap_or_default(),
        value,
    })
}

fn owner(simulation: &Simulation, item: usize) -> Owner {
    let graph = simulation.graph();
    let nodes = simulation.nodes_above_item(item);
    let is_body = |node: &NodeId| {
        graph
            .node_type(*node)
            .is_some_and(|it| it.facet::<RigidBody>().is_some())
    };
    let body = nodes.iter().copied().find(is_body);
    let says = |field: Field<bool>, wanted: bool| {
        body.and_then(|it| graph.value_if_evaluated(it, field.index())) == Some(&wanted.into())
    };
    Owner {
        paths: nodes.iter().map(|&it| graph.path(it).into()).collect(),
        body: body.map(|it| graph.path(it).into()),
        is_loose: says(RigidBody::fixed, false) && says(RigidBody::enabled, true),
    }
}

fn viewpoints(simulation: &mut Simulation) -> Vec<ViewpointEntry> {
    let (all, bound) = simulation.viewpoints();
    let entry = |(node, title)| ViewpointEntry {
        path: simulation.graph().path(node).into(),
        title,
        is_bound: bound == Some(node),
    };
    all.into_iter().map(entry).collect()
}
