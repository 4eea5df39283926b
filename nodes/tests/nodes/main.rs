//! Tests of the node library and the simulation, against the X3D standard and closed forms.
#![allow(clippy::unwrap_used, missing_docs)]

/// Makes one test for each engine out of each `fn(&str)` named.
macro_rules! on_each_engine {
    ($($check:ident),+ $(,)?) => {$(
        mod $check {
            #[cfg(feature = "rapier")]
            #[test]
            fn rapier() {
                super::$check("rapier");
            }

            #[cfg(feature = "box3d")]
            #[test]
            fn box3d() {
                super::$check("box3d");
            }

            #[cfg(feature = "jolt")]
            #[test]
            fn jolt() {
                super::$check("jolt");
            }

            #[cfg(feature = "bullet")]
            #[test]
            fn bullet() {
                super::$check("bullet");
            }
        }
    )+};
}

mod appearances;
mod bad_values;
mod bindings;
mod bodies;
mod contacts;
mod drawing;
mod engines;
mod events;
mod every_field;
mod extremes;
mod feelers;
mod followers;
mod forces;
mod geometries;
mod glue;
mod haptics;
mod interpolators;
mod joints;
mod keyed_bodies;
mod keyframes;
mod live_changes;
mod manual;
mod mishaps;
mod overlays;
mod pulling;
mod repeatability;
mod rig;
mod scripts;
mod scrubbing;
mod sensors;
mod spawner;
mod splines;
mod stages;
mod steady_state;
mod substances;
mod surfaces;
mod table_files;
mod tables;
mod takes;
mod timers;
mod transforms;
mod worlds;
