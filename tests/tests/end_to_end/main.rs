//! Fieldroute as its users meet it: scene files, the library's public face and the program.

mod animation;
mod cad;
mod closed_forms;
mod commands;
mod corpus;
mod data;
#[path = "../../../editor/tests/editor/display.rs"]
mod display;
mod drawn;
mod encodings;
mod examples;
mod geometries;
mod haptics;
mod installing;
mod interaction;
mod library;
mod manual;
mod models;
mod packing;
mod program;
mod released_formats;
mod saving;
mod scripts;
mod thesis;
mod x3d;
