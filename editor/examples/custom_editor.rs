//! The whole program, editor included, with the other examples' node type and engine in it.
//!
//! `cargo run --example custom_editor`

#[allow(dead_code, reason = "it has a `main` of its own")]
#[path = "custom_engine.rs"]
mod custom_engine;
#[allow(dead_code, reason = "it has a `main` of its own")]
#[path = "custom_node.rs"]
mod custom_node;

use fieldroute::Toolkit;

fn main() -> std::process::ExitCode {
    let toolkit = Toolkit::default()
        .with_node::<custom_node::Drag>()
        .with_engine(custom_engine::engine());
    fieldroute::command_line(toolkit)
}
