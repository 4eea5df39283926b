//! Scene files, in every format.

use fieldroute_core::{Limits, json};
use fieldroute_formats::x3d;
use fieldroute_nodes::{Simulation, Toolkit};

thread_local! {
    /// With limits so low that no input is slow for its size alone.
    static TOOLKIT: Toolkit = {
        let mut limits = Limits::default();
        (limits.nodes, limits.bytes) = (2000, 1 << 22);
        (limits.script_steps, limits.script_memory) = (20_000, 1 << 24);
        Toolkit::default().with_limits(limits)
    };
}

/// Whatever opens must be saved as a file that opens, and that is saved to the same text.
pub(crate) fn read_and_write(bytes: &[u8]) {
    TOOLKIT.with(|toolkit| {
        let registry = toolkit.registry();
        let Ok(loaded) = fieldroute_formats::read(bytes, registry) else {
            return;
        };
        let saved = json::write(&loaded.document);
        let again = json::read(&saved, registry).unwrap_or_else(|why| panic!("{why} in\n{saved}"));
        assert_eq!(json::write(&again.document), saved);
        // It may refuse.
        let _ = x3d::write(&loaded.document, registry);
    });
}

/// Takes in the meshes, the evaluator and the scripts' host, with no engine.
pub(crate) fn run(bytes: &[u8]) {
    TOOLKIT.with(|toolkit| {
        if let Ok(loaded) = fieldroute_formats::read(bytes, toolkit.registry()) {
            let mut simulation = Simulation::new(loaded.document, toolkit);
            for _ in 0..3 {
                simulation.step();
                simulation.draw_list();
            }
        }
    });
}
