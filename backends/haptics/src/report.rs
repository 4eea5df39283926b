//! What the force loop tells the graph. Only the newest report is read, so whatever must not be
//! lost is a running total.

use fieldroute_devices::{Reading, Wrench};

use crate::capacity::{Capacity, Gains};
use crate::math::{Pose, Vector};
use crate::scene::{Id, MOST_HANDS, MOST_LOCAL, MOST_OBJECTS};

/// How many changes of a device's buttons are remembered between two reports.
const BUTTON_MEMORY: usize = 16;
pub(crate) const MOST_TOUCHES: usize = 64;

/// The state of the loop after one tick.
#[derive(Clone)]
pub struct Report {
    /// How many ticks have run.
    pub tick: u64,
    /// One for each device that was asked for.
    pub hands: Vec<HandReport>,
    /// The bodies that the loop is moving.
    pub bodies: Vec<BodyReport>,
    /// The skins that have been touched since the last report that the world took in.
    pub touches: Vec<Touch>,
    /// The effects that act on a hand.
    pub effects: Vec<EffectReport>,
    /// How well it keeps time.
    pub timing: Timing,
}

impl Default for Report {
    fn default() -> Self {
        Self {
            tick: 0,
            hands: Vec::with_capacity(MOST_HANDS),
            bodies: Vec::with_capacity(MOST_LOCAL + MOST_HANDS),
            touches: Vec::with_capacity(MOST_TOUCHES),
            effects: Vec::with_capacity(MOST_OBJECTS * MOST_HANDS),
            timing: Timing::default(),
        }
    }
}

/// One device, and the hand on it.
#[derive(Clone, Copy, Debug, Default)]
pub struct HandReport {
    /// What the device can do. `None` unless it is there, and has said where it is.
    pub capacity: Option<Capacity>,
    /// In the device's coordinates.
    pub reading: Reading,
    /// In the same, m/s.
    pub device_velocity: Vector,
    /// The handle in the world.
    pub tracker: Pose,
    /// m/s.
    pub tracker_velocity: Vector,
    /// The proxy, or the tool's origin.
    pub proxy: Vector,
    /// The latest states of its buttons.
    pub buttons: ButtonLog,
    /// What was sent, in the world's axes.
    pub sent: Wrench,
    /// What the scene asked for.
    pub wanted: Wrench,
    /// The stiffness and damping that are rendered now, in the scene's units.
    pub gains: Gains,
    /// Whether the user has allowed force.
    pub is_armed: bool,
    /// Whether the proxy or the tool touches anything.
    pub is_touching: bool,
    /// The body that its tool holds.
    pub held: Option<Id>,
    /// How often force has been limited.
    pub limiting: Limiting,
}

impl HandReport {
    /// Whether the force that was sent is other than the scene asked for.
    pub fn is_clamped(&self) -> bool {
        (self.sent.force - self.wanted.force).norm() > 1e-6
    }
}

/// Counts of ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limiting {
    /// With less or other force sent than was asked for, while armed.
    pub clamped: u64,
    /// With more asked for than the greatest force or torque.
    pub saturated: u64,
    /// With a quicker change asked for than is allowed.
    pub slewed: u64,
    /// With effects that were together too stiff or too viscous.
    pub softened: u64,
    /// With more bodies leaning on those that it touched than the loop moves.
    pub crowded: u64,
    /// With a force or a reading that was not a number.
    pub not_numbers: u64,
    /// With no force because the device had fallen silent.
    pub stale: u64,
}

/// The last few states of a device's buttons, so that a click between two reports is not lost.
#[derive(Clone, Copy, Debug, Default)]
pub struct ButtonLog {
    states: [u32; BUTTON_MEMORY],
    /// How many times they have changed.
    pub changes: u64,
}

impl ButtonLog {
    pub(crate) fn note(&mut self, buttons: u32) {
        if buttons != self.after(self.changes) {
            self.changes += 1;
            self.states[self.changes as usize % BUTTON_MEMORY] = buttons;
        }
    }

    fn after(&self, change: u64) -> u32 {
        self.states[change as usize % BUTTON_MEMORY]
    }

    /// The states that followed the first `changes`, oldest first.
    pub fn since(&self, changes: u64) -> impl Iterator<Item = u32> {
        let first = changes.max(self.changes.saturating_sub(BUTTON_MEMORY as u64));
        (first + 1..=self.changes).map(|it| self.after(it))
    }
}

/// A body as the loop has moved it.
#[derive(Clone, Copy, Debug)]
pub struct BodyReport {
    /// Its object's.
    pub id: Id,
    /// The scene's count, as the loop last knew it.
    pub placings: u64,
    /// Where it is.
    pub pose: Pose,
    /// Of its centre of mass, and its spin.
    pub velocity: [Vector; 2],
    /// The tick at which the loop took it up.
    pub since: u64,
    /// The impulse that hands have given it since then, N·s, and the same about its centre, N·m·s.
    pub impulse: [Vector; 2],
}

/// A hand on a skin.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The skin's.
    pub id: Id,
    /// The device's place.
    pub hand: usize,
    /// The last tick in which it touched.
    pub tick: u64,
    /// On the skin, in the world.
    pub point: Vector,
    /// Out of the skin.
    pub normal: Vector,
    /// On the hand, N.
    pub force: Vector,
}

/// An effect on a hand.
#[derive(Clone, Copy, Debug)]
pub struct EffectReport {
    /// The effect's.
    pub id: Id,
    /// The device's place.
    pub hand: usize,
    /// What it adds.
    pub wrench: Wrench,
}

/// How a loop keeps time. One that runs in step with the scene is never late.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// Ticks in the last second.
    pub rate: f64,
    /// The root mean square of how late they began, s.
    pub jitter: f64,
    /// The mean time that they took, s.
    pub cost: f64,
    /// How many ticks have ever been left out for want of time.
    pub missed: u64,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            rate: fieldroute_devices::TICK.recip(),
            jitter: 0.0,
            cost: 0.0,
            missed: 0,
        }
    }
}
