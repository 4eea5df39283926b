//! Haptic devices: taking them up, and the exchange with their force loop.

use std::time::Duration;

use fieldroute_haptics::{HandReport, Station};

use super::Simulation;
use crate::facets::BindingStack;
use crate::haptics::{Moment, Outlooks, Source};
use crate::reader::Reader;
use crate::takes::station_of;

impl Simulation {
    /// Has a station's devices feel this scene, or with `None` lets go of them. They stay through a
    /// reset. If the station is live, the scene must be stepped in time with the clock.
    pub fn use_devices(&mut self, station: Option<&Station>) {
        let Some(station) = station else {
            if self.plays_device_takes {
                return;
            }
            return self.play_device_takes();
        };
        let reader = &mut Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        };
        if let Some((take, _)) = station_of(reader, &self.timing.nodes) {
            reader.warn(
                take,
                "it is not played, as the scene has been given a device",
            );
        }
        self.plays_device_takes = false;
        self.connect(Some(station));
    }

    /// Has the scene's takes of devices, if it has any, stand in for all others.
    pub(super) fn play_device_takes(&mut self) {
        let station = station_of(
            &mut Reader {
                graph: &mut self.graph,
                problems: &mut self.problems,
            },
            &self.timing.nodes,
        );
        self.plays_device_takes = station.is_some();
        if station.is_some() || self.haptics.has_hands() {
            self.connect(station.as_ref().map(|(_, it)| it));
        }
    }

    pub(super) fn note_motions(&mut self) {
        let is_wanted =
            self.cache.is_some() && !self.plays_device_takes && !self.haptics.is_paused();
        if let Some(station) = self.haptics.station().filter(|_| is_wanted) {
            self.motions
                .note(station, self.haptics.reports(), self.clock.time());
        }
    }

    fn connect(&mut self, station: Option<&Station>) {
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

    /// The same, unless its own takes do that.
    pub fn wants_device(&self) -> bool {
        self.is_haptic() && !self.plays_device_takes
    }

    /// Whether a device follows the clock, so that the scene cannot run ahead.
    pub fn has_live_device(&self) -> bool {
        self.haptics.station().is_some_and(Station::is_live)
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
