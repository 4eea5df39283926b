//! Fuzzes the parser that `FIELDROUTE_FUZZ` names. `fuzz/run` starts it.
#![no_main]

use std::sync::LazyLock;

use fieldroute_fuzz::{TARGETS, Target};

static CHOSEN: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("FIELDROUTE_FUZZ").unwrap_or_default();
    let found = TARGETS.iter().find(|(it, _)| *it == name);
    found.expect("FIELDROUTE_FUZZ names a target").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHOSEN(bytes));
