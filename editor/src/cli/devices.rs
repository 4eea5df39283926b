//! `fieldroute devices`.

use std::io::Write;

use fieldroute_devices::{Finding, UDEV_RULES, survey};
use serde_json::json;

use super::failure::Outcome;
use super::report::write_columns;

pub(super) fn devices(as_json: bool, prints_rules: bool, out: &mut dyn Write) -> Outcome {
    if prints_rules {
        return Ok(write!(out, "{UDEV_RULES}")?);
    }
    let findings = survey();
    if as_json {
        let describe = |it: &Finding| {
            json!({
                "name": it.spec.split(':').next(),
                "spec": it.spec,
                "available": it.is_available,
                "title": it.title,
                "detail": it.detail,
                "triedOnHardware": it.is_tried_on_hardware,
            })
        };
        let all: serde_json::Value = findings.iter().map(describe).collect();
        return Ok(writeln!(out, "{all:#}")?);
    }
    let line = |it: &Finding| {
        let state = if it.is_available {
            "ready"
        } else {
            "not found"
        };
        vec![
            it.spec.clone(),
            state.into(),
            format!("{}: {}", it.title, it.detail),
        ]
    };
    write_columns(out, &findings.iter().map(line).collect::<Vec<_>>())?;
    let untried = findings
        .iter()
        .filter(|it| it.is_tried_on_hardware == Some(false));
    let mut untried: Vec<&str> = untried.filter_map(|it| it.spec.split(':').next()).collect();
    untried.dedup();
    Ok(writeln!(
        out,
        "\nThese drivers have not been tried on hardware: {}.",
        untried.join(", ")
    )?)
}
