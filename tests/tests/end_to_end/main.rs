//! Fieldroute as its users meet it: scene files, the library's public face and the program.

mod animation;
mod cad;
mod closed_forms;
mod commands;
mod corpus;
#[path = "../../../editor/examples/custom_node.rs"]
mod custom_node;
mod data;
mod drawn;
mod encodings;
mod examples;
mod geometries;
mod haptics;
mod installing;
mod interaction;
mod manual;
mod models;
mod packing;
mod program;
mod scripts;
mod thesis;
mod x3d;
