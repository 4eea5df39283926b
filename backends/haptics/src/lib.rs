//! The force loop.
