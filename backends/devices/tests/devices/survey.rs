//! The survey, and the environment variables. Each test runs again in a process of its own, whose
//! environment points every driver at the test's own stand-ins.

use std::ffi::OsStr;
use std::process::Command;

use fieldroute_devices::{Finding, Spec, UDEV_RULES, survey};

use crate::rig::{assert_says, invalid, open, reading, unavailable};
use crate::{forcedimension, haply, openhaptics};

const IS_CHILD: &str = "FIELDROUTE_TEST_IS_CHILD";

fn is_child() -> bool {
    std::env::var_os(IS_CHILD).is_some()
}

fn run_again(test: &str, variables: &[(&str, &OsStr)]) {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &format!("survey::{test}")])
        .env(IS_CHILD, "1")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    assert_says(&String::from_utf8_lossy(&output.stdout), "ok. 1 passed");
}

fn finding(findings: &[Finding], spec: &str) -> Finding {
    findings.iter().find(|it| it.spec == spec).unwrap().clone()
}

#[test]
fn every_kind_is_listed_and_found_where_the_environment_says() {
    if !is_child() {
        let (hd, dhd) = (openhaptics::library(), forcedimension::library(0));
        let service = haply::service();
        let port = service.port.to_string();
        return run_again(
            "every_kind_is_listed_and_found_where_the_environment_says",
            &[
                ("FIELDROUTE_OPENHAPTICS", hd.path.as_ref()),
                ("FIELDROUTE_FORCEDIMENSION", dhd.path.as_ref()),
                ("FIELDROUTE_HAPLY_PORT", port.as_ref()),
            ],
        );
    }
    let findings = survey();
    let mut kinds = Vec::new();
    for finding in &findings {
        let spec: Spec = finding.spec.parse().unwrap();
        let is_real = !spec.is_scripted() && !spec.is_mouse();
        assert_eq!(finding.is_tried_on_hardware, is_real.then_some(false));
        kinds.push(spec.kind());
    }
    kinds.dedup();
    let all = "mouse replay simulated spacemouse dualsense openhaptics forcedimension haply";
    assert_eq!(kinds.join(" "), all);
    // In this process, the libraries start with nothing plugged in.
    for (spec, words) in [("openhaptics", "no link"), ("forcedimension", "plug one")] {
        assert_says(&finding(&findings, spec).detail, words);
        assert_says(&unavailable(open(spec)), words);
    }
    assert!(finding(&findings, "haply").is_available);
    reading(&mut *open("haply").unwrap(), |it| it.position.x == 0.01);
}

#[test]
fn a_missing_library_and_a_bad_port_are_explained() {
    if !is_child() {
        let folder = tempfile::tempdir().unwrap();
        let missing = folder.path().join("missing");
        return run_again(
            "a_missing_library_and_a_bad_port_are_explained",
            &[
                ("FIELDROUTE_OPENHAPTICS", missing.as_ref()),
                ("FIELDROUTE_FORCEDIMENSION", missing.as_ref()),
                ("FIELDROUTE_HAPLY_PORT", "none".as_ref()),
            ],
        );
    }
    let findings = survey();
    for (spec, words) in [
        ("openhaptics", "install OpenHaptics"),
        ("forcedimension", "install Force Dimension's SDK"),
        ("haply", "FIELDROUTE_HAPLY_PORT: `none` is not a port"),
    ] {
        assert!(!finding(&findings, spec).is_available);
        assert_says(&finding(&findings, spec).detail, words);
    }
    assert_says(&invalid(open("haply")), "FIELDROUTE_HAPLY_PORT");
}

#[test]
fn a_library_with_a_version_in_its_name_is_found_in_the_vendors_kit() {
    if !is_child() {
        let hd = openhaptics::library();
        return run_again(
            "a_library_with_a_version_in_its_name_is_found_in_the_vendors_kit",
            &[
                ("FIELDROUTE_OPENHAPTICS", "".as_ref()),
                ("OH_SDK_BASE", hd.folder.path().as_ref()),
            ],
        );
    }
    assert_says(&unavailable(open("openhaptics:Left")), "no link");
}

#[test]
fn the_udev_rules_cover_every_vendor() {
    for vendor in ["256f", "046d", "054c", "0403", "1451", "2988"] {
        let matcher = format!("ATTRS{{idVendor}}==\"{vendor}\"");
        let rule = UDEV_RULES.lines().find(|it| it.contains(&matcher)).unwrap();
        assert!(rule.ends_with("TAG+=\"uaccess\""));
    }
}

#[cfg(not(feature = "hid"))]
#[test]
fn a_build_without_hid_says_so() {
    for spec in ["spacemouse", "dualsense"] {
        assert_says(&invalid(open(spec)), "the cargo feature `hid`");
    }
}
