//! Runs the servo a thousand times a second, on a thread of its own.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use fieldroute_devices::TICK;
use thread_priority::{ThreadPriority, set_current_thread_priority};

use crate::servo::Servo;

const PERIOD: Duration = Duration::from_micros((TICK * 1e6) as u64);
/// The rate, the jitter and the cost are measured over this long.
const WINDOW: Duration = Duration::from_millis(500);

/// Sums over one window.
#[derive(Default)]
struct Sums {
    ticks: f64,
    squared_lateness: f64,
    cost: f64,
}

/// Until it is told to stop.
pub(super) fn run(mut servo: Servo) {
    let start = Instant::now();
    let (mut due, mut window, mut sums) = (start, start, Sums::default());
    while !servo.switches.is_stopping.load(Ordering::Acquire) {
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        let now = Instant::now();
        let lateness = now.saturating_duration_since(due);
        // Ticks are left out and not made up for, as a burst of them would shake the hand.
        let missed = lateness.div_duration_f64(PERIOD).min(1e9) as u32;
        servo.timing.missed += u64::from(missed);
        due += PERIOD * (missed + 1);
        servo.tick((now - start).as_secs_f64());

        sums.ticks += 1.0;
        sums.squared_lateness += lateness.as_secs_f64().powi(2);
        sums.cost += now.elapsed().as_secs_f64();
        if now - window >= WINDOW {
            servo.timing.rate = sums.ticks / (now - window).as_secs_f64();
            servo.timing.jitter = (sums.squared_lateness / sums.ticks).sqrt();
            servo.timing.cost = sums.cost / sums.ticks;
            (window, sums) = (now, Sums::default());
        }
    }
}

/// Asks for real-time scheduling of this thread, and says whether the system allows it.
pub(super) fn raise_priority() -> bool {
    #[cfg(unix)]
    {
        use thread_priority::{
            RealtimeThreadSchedulePolicy, ThreadSchedulePolicy, set_thread_priority_and_policy,
            thread_native_id,
        };
        // Below the kernel's interrupt threads, at 50, through which a device's data comes.
        let priority = 40_u8
            .try_into()
            .map_or(ThreadPriority::Min, ThreadPriority::Crossplatform);
        let policy = ThreadSchedulePolicy::Realtime(RealtimeThreadSchedulePolicy::Fifo);
        if set_thread_priority_and_policy(thread_native_id(), priority, policy).is_ok() {
            return true;
        }
    }
    set_current_thread_priority(ThreadPriority::Max).is_ok()
}
