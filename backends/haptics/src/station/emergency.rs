//! Takes the force off every device when the program is interrupted, panics or ends.

use std::sync::{Mutex, Once, Weak};

use super::{Inner, lock};

static STATIONS: Mutex<Vec<Weak<Inner>>> = Mutex::new(Vec::new());

pub(super) fn enrol(station: Weak<Inner>) {
    let mut stations = lock(&STATIONS);
    stations.retain(|it| it.strong_count() > 0);
    stations.push(station);
}

fn each(act: impl Fn(&Inner)) {
    let stations = lock(&STATIONS).clone();
    stations
        .iter()
        .filter_map(Weak::upgrade)
        .for_each(|it| act(&it));
}

/// Closes every station in the process. Call it before [`std::process::exit`], which drops nothing.
pub fn close_all() {
    each(Inner::close);
}

/// From now on, a panic on any thread disarms every device, and Ctrl-C or a request to terminate
/// closes them before the process ends. It takes those signals over, so it is for programs and not
/// for libraries.
pub fn guard_process() {
    /// What a shell reports of a process that Ctrl-C ended.
    const INTERRUPTED: i32 = 130;
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            each(Inner::disarm);
            earlier(panic);
        }));
        // A program that has a handler of its own keeps it, and calls `close_all` from there.
        let _ = ctrlc::set_handler(|| {
            close_all();
            std::process::exit(INTERRUPTED);
        });
    });
}
