//! Speed, each figure beside a peer or a baseline from the same run. Name cases to run only those.

mod bodies;
mod graph;
mod loading;
mod ramps;

use fieldroute_benches::harness::{self, Outcome};

fn main() -> Outcome {
    harness::main(
        &[
            ("chains", graph::chains),
            ("x_ite", graph::beside_x_ite),
            ("idle", graph::idle),
            ("routes", graph::routes),
            ("mesh", loading::mesh),
            ("pile", bodies::pile),
            ("stock", bodies::beside_stock_rapier),
            ("threads", bodies::threads),
            ("sleep", bodies::sleep),
            ("ramps", ramps::beside_web_engines),
            ("growth", loading::growth),
        ],
        &[("large-pile", bodies::large_pile)],
    )
}
