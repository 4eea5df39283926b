//! What can be opened on this machine, and why the rest cannot.

use crate::Finding;
use crate::drivers::{DualSense, ForceDimension, Haply, OpenHaptics, SpaceMouse, SystemBus};

/// Looks for every kind of device. It applies no force, and leaves open devices as they are.
pub fn survey() -> Vec<Finding> {
    let mut findings = vec![
        Finding::built_in("mouse", "Mouse", "works in the editor's viewport"),
        Finding::built_in("replay:FILE.csv", "Replay", "follows a trace from a file"),
        Finding::built_in(
            "simulated",
            "Simulated",
            "a model of an Omni or an omega, and of the hand on it",
        ),
    ];
    findings.extend(SpaceMouse::survey(&SystemBus));
    findings.extend(DualSense::survey(&SystemBus));
    findings.extend(OpenHaptics::survey(None));
    findings.extend(ForceDimension::survey(None));
    findings.extend(Haply::survey(None));
    findings
}
