//! The last step before a device: whatever the scene asks, the hand gets a force that it can bear.

use fieldroute_devices::{TICK, Wrench};

use crate::math::{Vector, shortened};

/// How long force takes to come in, s.
const RAMP: f64 = 0.5;
/// How long it takes to go when the scene pauses or ends, s.
const FADE: f64 = 0.05;
/// It takes at least this long to go from nothing to the device's greatest, s.
const SWING: f64 = 0.005;
/// What an edit or a teleport changes comes no faster than this, N/s, nor faster than the ramp.
const GENTLE_FORCE: f64 = 10.0;
/// The same for torque, N·m/s.
const GENTLE_TORQUE: f64 = 1.0;
/// How long a tool and its bodies take to settle after a teleport, s.
const SETTLING: f64 = 0.03;

/// The greatest force, N, and torque, N·m.
pub(crate) type Greatest = [f64; 2];

#[derive(Default)]
pub(crate) struct Guard {
    channels: [Channel; 2],
    /// Since force last came on, s.
    running_for: f64,
    /// While it is going off: the time left, s.
    fading: Option<f64>,
    upset: Option<Upset>,
}

/// Something that the hand did not bring about, and must not feel as a blow.
#[derive(Clone, Copy)]
struct Upset {
    age: f64,
    /// Until this age, s, every change in force is put down to it.
    lasts: f64,
}

/// Force or torque.
#[derive(Default)]
struct Channel {
    sent: Vector,
    /// What was sent less what was wanted, just after an upset. It dies away.
    offset: Vector,
    /// The most that may be sent after an upset. It rises.
    ceiling: Option<f64>,
}

/// What a tick's wrench has come to.
#[derive(Default)]
pub(crate) struct Verdict {
    pub sent: Wrench,
    pub is_clamped: bool,
    pub is_saturated: bool,
    pub is_slewed: bool,
}

impl Guard {
    /// Takes the force off at once. It ramps in again afterwards.
    pub fn cut(&mut self) {
        *self = Self::default();
    }

    /// Takes it off quickly, but without a jolt.
    pub fn fade(&mut self) -> Wrench {
        let left = self.fading.unwrap_or(FADE);
        let kept = ((left - TICK) / left).max(0.0);
        let [force, torque] = self.channels.each_ref().map(|it| it.sent * kept);
        self.cut();
        (self.channels[0].sent, self.channels[1].sent) = (force, torque);
        self.fading = (kept > 1e-9 && (force, torque) != Default::default()).then_some(left - TICK);
        if self.fading.is_none() {
            self.cut();
            return Wrench::default();
        }
        Wrench { force, torque }
    }

    /// Eases in a change that the coming tick shows in full.
    pub fn ease(&mut self) {
        self.upset_for(0.0);
    }

    /// The same for one that takes a few ticks to show.
    pub fn brace(&mut self) {
        self.upset_for(SETTLING);
    }

    fn upset_for(&mut self, lasts: f64) {
        // The ramp has barely begun, and hides it.
        if self.running_for < 0.1 * RAMP {
            return;
        }
        let left = self.upset.map_or(0.0, |it| it.lasts - it.age);
        self.upset = Some(Upset {
            age: 0.0,
            lasts: lasts.max(left),
        });
    }

    /// `own` are the device's limits, and `allowed` the scene's.
    pub fn pass(&mut self, wanted: &Wrench, own: Greatest, allowed: Greatest) -> Verdict {
        if self.fading.is_some() {
            return Verdict {
                sent: self.fade(),
                is_clamped: true,
                ..Verdict::default()
            };
        }
        self.running_for += TICK;
        let share = (self.running_for / RAMP).min(1.0);
        let gain = share * share * (3.0 - 2.0 * share);
        let mut verdict = Verdict::default();
        let parts = [(wanted.force, GENTLE_FORCE), (wanted.torque, GENTLE_TORQUE)];
        for (place, (wanted, gentle)) in parts.into_iter().enumerate() {
            if own[place] == 0.0 {
                continue;
            }
            let greatest = own[place].min(allowed[place]);
            let gentle = gentle.min(own[place] / RAMP) * TICK;
            let channel = &mut self.channels[place];
            let aim = channel.soften(wanted.cap_magnitude(greatest) * gain, self.upset, gentle);
            let (step, most) = (aim - channel.sent, own[place] * TICK / SWING);
            verdict.is_slewed |= step.norm_squared() > most * most;
            let step = step.cap_magnitude(most);
            channel.sent = (channel.sent + step).cap_magnitude(greatest);
            verdict.is_saturated |= wanted.norm_squared() > greatest * greatest;
            verdict.is_clamped |= (channel.sent - wanted).norm_squared() > 1e-18;
        }
        self.upset = self.upset.filter(|it| it.age < RAMP).map(|it| Upset {
            age: it.age + TICK,
            ..it
        });
        verdict.sent = Wrench {
            force: self.channels[0].sent,
            torque: self.channels[1].sent,
        };
        verdict
    }
}

impl Channel {
    /// A lower slew limit would do this too, but its lag would make a wall shake. An offset and a
    /// ceiling add none. `gentle` is the change allowed in a tick.
    fn soften(&mut self, wanted: Vector, upset: Option<Upset>, gentle: f64) -> Vector {
        if upset.is_some_and(|it| it.age <= it.lasts) {
            self.offset = self.sent - wanted;
            self.ceiling = Some(self.sent.norm());
        }
        let Some(ceiling) = self.ceiling.map(|it| it + gentle) else {
            return wanted;
        };
        self.offset = shortened(self.offset, gentle);
        let aim = wanted + self.offset;
        let is_over = upset.is_none() && self.offset == Vector::zeros() && aim.norm() <= ceiling;
        self.ceiling = (!is_over).then_some(ceiling);
        aim.cap_magnitude(ceiling)
    }
}
