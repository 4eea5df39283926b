//! Counts what each thread allocates, since a device's `read` and `write` must allocate nothing.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use fieldroute_devices::{HapticDevice, Mouse, Replay, TICK, Trace};

use crate::rig::{at, force, open, until};

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Ticks until it has had twenty readings.
#[track_caller]
pub fn assert_ticks_allocate_nothing(device: &mut dyn HapticDevice) {
    let (before, mut time, mut readings) = (ALLOCATIONS.get(), 0.0, 0);
    until(|| {
        time += TICK;
        readings += device.read(time).unwrap().iter().count();
        device.write(&force(1.0, 0.0, 0.0)).unwrap();
        readings == 20
    });
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn the_devices_without_hardware_allocate_nothing() {
    let before = ALLOCATIONS.get();
    let trace = Trace::from_rows(vec![(0.0, at(0.0, 0.0, 0.0)), (1.0, at(1.0, 0.0, 0.0))]);
    assert!(ALLOCATIONS.get() > before);
    assert_ticks_allocate_nothing(&mut Replay::new(trace.unwrap()));
    assert_ticks_allocate_nothing(&mut *open("simulated:delay=3").unwrap());
    let (mut mouse, mut pointer) = Mouse::new();
    pointer.point(at(1.0, 0.0, 0.0));
    assert_ticks_allocate_nothing(&mut mouse);
}
