//! The clock that drives animations.

use fieldroute_core::{Field, Fields, Reactive, Role, Text, Time, Unit, node};

node! {
    /// A timer. While it runs it sends, every tick, how far through its cycle it is.
    pub struct TimeSensor {
        /// The length of one cycle. Changing it in mid-cycle keeps the fraction.
        inout cycleInterval: Time = 1.0 => unit(Unit::Time).above(0.0).principal();
        /// Whether it goes round again. Otherwise it stops at the end of the cycle.
        inout r#loop: bool => principal();
        /// Whether it may run.
        inout enabled: bool = true;
        /// When it starts. Ignored while it runs.
        inout startTime: Time => unit(Unit::Time);
        /// When it stops, if later than `startTime`.
        inout stopTime: Time => unit(Unit::Time);
        /// When it pauses, if later than `resumeTime`.
        inout pauseTime: Time => unit(Unit::Time);
        /// When it goes on after a pause.
        inout resumeTime: Time => unit(Unit::Time);
        /// Whether the four times that it is loaded with count from 1970, as in X3D files, and so
        /// are long past: unless it loops, it waits to be sent a `startTime`.
        inout since1970: bool;
        /// What it is for.
        inout description: Text;
        /// How far through the cycle it is, from 0 to 1.
        output fraction_changed: f32 => principal().continuous();
        /// Scene time.
        output time: Time => unit(Unit::Time);
        /// How long it has run, without pauses.
        output elapsedTime: Time => unit(Unit::Time);
        /// Scene time, sent as each cycle begins.
        output cycleTime: Time => unit(Unit::Time);
        /// Sent when it starts and stops.
        output isActive: bool => principal();
        /// Sent when it pauses and goes on.
        output isPaused: bool;
    }
    category("Animation").role(Role::CHILD).reactive::<Timer>()
}

/// A cycle count this near a whole number is that number.
const CYCLE_SLACK: f64 = 1e-9;
const NEARLY_ONE: f64 = 1.0 - CYCLE_SLACK;

#[derive(Default)]
struct Timer {
    moments: Moments,
    run: Option<Run>,
    /// The `startTime` of the last run that came to its end, which must not start another.
    spent_start: Option<f64>,
}

/// The times of starting, stopping, pausing and going on, on the scene's clock.
#[derive(Clone, Copy, Default)]
struct Moments([f64; 4]);

impl Moments {
    const FIELDS: [Field<Time>; 4] = [
        TimeSensor::startTime,
        TimeSensor::stopTime,
        TimeSensor::pauseTime,
        TimeSensor::resumeTime,
    ];

    /// X3D's time at load, s. It is fixed so that runs repeat, and lies in 2096 so that any time
    /// which an editor saved is past.
    const LOAD_TIME: f64 = 4e9;

    fn follow(&mut self, io: &Fields<'_>) {
        if io.is_starting() || io.event(TimeSensor::since1970).is_some() {
            self.0 = Self::FIELDS.map(|it| io.get(it).0);
            if io.get(TimeSensor::since1970) {
                self.move_from_1970(io.get(TimeSensor::r#loop));
            }
        }
        for (moment, field) in self.0.iter_mut().zip(Self::FIELDS) {
            *moment = io.event(field).map_or(*moment, |Time(sent)| sent);
        }
    }

    fn move_from_1970(&mut self, loops: bool) {
        let [mut start, mut stop, pause, resume] = self.0.map(|it| it - Self::LOAD_TIME);
        let has_stopped = start < stop && stop <= 0.0;
        if loops && start <= 0.0 && !has_stopped {
            // In X3D its phase would depend on the time of day.
            stop = if stop > start { stop } else { 0.0 };
            start = 0.0;
        }
        self.0 = [start, stop, pause, resume];
    }
}

struct Run {
    start: f64,
    interval: f64,
    /// Running time, and cycles, at the last change of `interval`.
    mark: (f64, f64),
    time_paused: f64,
    paused_since: Option<f64>,
    /// The cycle that it is in, counted from 0.
    cycle: f64,
}

impl Run {
    fn elapsed(&self, now: f64) -> f64 {
        (self.paused_since.unwrap_or(now) - self.start - self.time_paused).max(0.0)
    }

    fn cycles(&self, now: f64) -> f64 {
        let cycles = self.mark.1 + (self.elapsed(now) - self.mark.0) / self.interval;
        match fraction_of(cycles) {
            CYCLE_SLACK..=NEARLY_ONE => cycles,
            _ => {
                std::hint::cold_path();
                cycles.round()
            }
        }
    }
}

/// `fract` of a count that is not negative, without the call that it makes on x86-64.
fn fraction_of(cycles: f64) -> f64 {
    const FIRST_WITH_NO_FRACTION: f64 = (1_u64 << 52) as f64;
    if cycles < FIRST_WITH_NO_FRACTION {
        cycles - (cycles as i64) as f64
    } else {
        cycles.fract()
    }
}

impl Reactive for Timer {
    fn react(&mut self, io: &mut Fields<'_>) {
        let earlier = self.moments;
        self.moments.follow(io);
        if let Some(run) = &mut self.run {
            if run.goes_on(io, self.moments) {
                if io.event(TimeSensor::startTime).is_some() {
                    self.moments.0[0] = earlier.0[0];
                    io.set(TimeSensor::startTime, Time(run.start));
                }
                return;
            }
            self.spent_start = Some(run.start).filter(|_| io.get(TimeSensor::enabled));
            if run.paused_since.is_some() {
                io.set(TimeSensor::isPaused, false);
            }
            io.set(TimeSensor::isActive, false);
            self.run = None;
        }
        self.start_if_due(io);
    }
}

impl Timer {
    fn start_if_due(&mut self, io: &mut Fields<'_>) {
        let Moments([start, stop, ..]) = self.moments;
        let Time(interval) = io.get(TimeSensor::cycleInterval);
        if interval <= 0.0 {
            let message = "it was sent a length that is not above 0, and does not start with that";
            io.warn(TimeSensor::cycleInterval.index(), message.into());
        }
        if !(io.get(TimeSensor::enabled) && interval > 0.0 && start.is_finite()) {
            return;
        }
        if !io.has_reached(start) {
            return io.wake_at(start);
        }
        // A cycle shorter than a tick still runs, if it began within this one.
        let is_past =
            io.has_reached(start + interval) && start <= io.now() - io.step() && start < io.now();
        let is_spent = !io.get(TimeSensor::r#loop) && (is_past || self.spent_start == Some(start));
        if is_spent || (stop > start && io.has_reached(stop)) {
            return;
        }
        let mut run = Run {
            start,
            interval,
            mark: (0.0, 0.0),
            time_paused: 0.0,
            paused_since: None,
            cycle: 0.0,
        };
        if io.get(TimeSensor::r#loop) {
            run.cycle = run.cycles(io.now()).floor();
        }
        io.set(TimeSensor::isActive, true);
        io.set(TimeSensor::cycleTime, Time(io.now()));
        run.send(io, run.cycles(io.now()).min(run.cycle + 1.0));
        io.wake_next_tick();
        self.run = Some(run);
    }
}

impl Run {
    /// Sends this moment's events, and says whether the run continues.
    fn goes_on(&mut self, io: &mut Fields<'_>, moments: Moments) -> bool {
        let now = io.now();
        let Moments([_, stop, pause, resume]) = moments;
        let is_stopped =
            !io.get(TimeSensor::enabled) || (stop > self.start && io.has_reached(stop));
        let Time(interval) = io.get(TimeSensor::cycleInterval);
        if interval != self.interval && interval > 0.0 {
            self.mark = (self.elapsed(now), self.cycles(now));
            self.interval = interval;
        }
        self.follow_pause(io, pause, resume);

        let cycles = self.cycles(now);
        let has_wrapped = cycles >= self.cycle + 1.0;
        if has_wrapped && !io.get(TimeSensor::r#loop) {
            self.send(io, self.cycle + 1.0);
            return false;
        }
        if self.paused_since.is_none() && (io.is_woken() || is_stopped) {
            self.send(io, cycles);
        }
        if is_stopped {
            return false;
        }
        if has_wrapped {
            self.cycle = cycles.floor();
            io.set(TimeSensor::cycleTime, Time(now));
        }
        io.wake_next_tick();
        true
    }

    fn follow_pause(&mut self, io: &mut Fields<'_>, pause: f64, resume: f64) {
        match self.paused_since {
            None if pause > resume && io.has_reached(pause) => {
                self.send(io, self.cycles(io.now()).min(self.cycle + 1.0));
                self.paused_since = Some(io.now());
                io.set(TimeSensor::isPaused, true);
            }
            Some(since) if resume > pause && io.has_reached(resume) => {
                self.time_paused += io.now() - since;
                self.paused_since = None;
                io.set(TimeSensor::isPaused, false);
            }
            _ => {}
        }
    }

    /// As X3D has it, the end of a cycle is fraction 1, and only the very start is 0.
    #[inline]
    fn send(&self, io: &mut Fields<'_>, cycles: f64) {
        let fraction = match fraction_of(cycles) {
            0.0 if cycles > 0.0 => 1.0,
            fraction => fraction,
        };
        io.set(TimeSensor::fraction_changed, fraction as f32);
        io.set(TimeSensor::time, Time(io.now()));
        io.set(TimeSensor::elapsedTime, Time(self.elapsed(io.now())));
    }
}
