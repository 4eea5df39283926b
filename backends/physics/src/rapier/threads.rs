//! Which threads step a world. The result is the same on any number.

use std::cell::Cell;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;

use rapier3d::prelude as r;

use super::surfaces::Referee;

/// With fewer bodies awake, waking other threads costs more than they save.
const LEAST_SHARED: usize = 400;

thread_local! {
    /// An empty world, to leave in the place of one that is lent.
    static STAND_IN: Cell<Option<Box<r::PhysicsWorld>>> = const { Cell::new(None) };
}

pub(super) fn step(world: &mut Box<r::PhysicsWorld>, referee: Referee) {
    let is_large = world.islands.active_bodies().nth(LEAST_SHARED).is_some();
    if rayon::current_thread_index().is_some() {
        world.step_with_events(&referee, &());
    } else if is_large {
        // One crossing into the pool, and not one for each of the step's phases.
        rayon::scope(|_| world.step_with_events(&referee, &()));
    } else {
        step_here(world, referee);
    }
}

/// Rapier wakes every thread of the pool that it runs in, however little there is to do. So this
/// thread stands in for a pool of one, which ends with the step.
fn step_here(world: &mut Box<r::PhysicsWorld>, referee: Referee) {
    let mut worker = None;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .spawn_handler(|it| {
            worker = Some(it);
            Ok(())
        })
        .build();
    let (Ok(pool), Some(worker)) = (pool, worker) else {
        return world.step_with_events(&referee, &());
    };
    let (sender, receiver) = mpsc::sync_channel(1);
    let mut lent = mem::replace(world, STAND_IN.take().unwrap_or_default());
    pool.spawn(move || {
        let outcome =
            panic::catch_unwind(AssertUnwindSafe(|| lent.step_with_events(&referee, &())));
        // The receiver outlives the pool.
        let _ = sender.send(outcome.map(|()| lent));
    });
    drop(pool);
    worker.run();
    if let Ok(outcome) = receiver.recv() {
        let stepped = outcome.unwrap_or_else(|cause| panic::resume_unwind(cause));
        STAND_IN.set(Some(mem::replace(world, stepped)));
    }
}
