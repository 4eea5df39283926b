//! Haptic devices: taking them up, and the exchange with their force loop.

use std::time::Duration;

use fieldroute_haptics::{HandReport, Station};

use super::Simulation;
use crate::facets::BindingStack;
use crate::haptics::{Moment, Outlooks, Source};
use crate::reader::Reader;

impl Simulation {
    /// Has a station's devices feel this scene, or with `None` lets go of them. They stay through a
    /// reset. If the station is live, the scene must be stepped in time with the clock.
    pub fn use_devices(&mut self, station: Option<&Station>) {
        self.haptics.connect(station, self.clock.time());
        self.tell_force_loop();
        self.hear_force_loop();
        self.settle();
    }

    /// Says whether the scene stands still. While it does, devices get no force.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.haptics.pause(is_paused);
    }

    pub(super) fn hear_force_loop(&mut self) {
        self.haptics.publish(&mut Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        });
    }

    pub(super) fn tell_force_loop(&mut self) {
        if !self.haptics.has_hands() {
            return;
        }
        let viewpoint = self.viewpoint_camera().map(|it| it.pose);
        let moment = Moment {
            time: self.clock.time(),
            period: self.clock.frequency.recip(),
            outlooks: viewpoint.map(|viewpoint| Outlooks {
                viewpoint,
                viewer: self.viewer_camera().pose,
            }),
        };
        let reader = &mut Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        };
        self.haptics
            .assign(reader, self.bindings.bound(BindingStack::Devices));
        self.haptics
            .idle_tools()
            .for_each(|it| self.physics.put_down(it));
        let source = &mut Source {
            reader,
            tree: &self.tree,
            meshes: &mut self.meshes,
            physics: &self.physics,
        };
        self.haptics.describe(source, &moment);
    }
}

/// One device in the scene, for a viewport to draw.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct HandView {
    pub report: HandReport,
    /// Whether the scene draws something at it: a stylus or a tool.
    pub is_drawn: bool,
    /// The path of the node that stands for it, if the scene has one.
    pub node: Option<String>,
}

/// For Fieldroute's own editor and commands. These may change in any version.
#[doc(hidden)]
impl Simulation {
    /// Whether the scene has anything for a device to feel or to move.
    pub fn is_haptic(&self) -> bool {
        self.haptics.has_work()
    }

    /// The median and the 99th percentile of the force loop's ticks in lockstep, since profiling began.
    pub fn force_loop_costs(&mut self) -> Option<[Duration; 2]> {
        self.haptics.link()?.tick_costs()
    }

    /// One for each device that was asked for.
    pub fn hands(&mut self) -> Vec<HandView> {
        let reader = &mut Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        };
        let reports = self.haptics.reports().iter().enumerate();
        reports
            .map(|(device, report)| HandView {
                report: *report,
                is_drawn: self.haptics.is_drawn(reader, device),
                node: self.haptics.node_of(device).map(|it| reader.graph.path(it)),
            })
            .collect()
    }
}
