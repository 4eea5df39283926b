//! What stands at the drivers' outer edges in place of hardware.

pub mod hid;
pub mod library;
pub mod service;
