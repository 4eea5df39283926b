//! `fieldroute info` and `check`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use fieldroute_core::{Endpoint, Scope, Value};
use fieldroute_nodes::{Simulation, Toolkit};
use nalgebra::Point3;
use serde_json::json;

use super::failure::{Failure, Outcome};
use super::report::write_columns;
use super::scene::Reporter;

pub(super) fn info(path: &Path, as_json: bool, toolkit: &Toolkit, out: &mut dyn Write) -> Outcome {
    let (document, mut reporter) = Reporter::open_sound(path, toolkit)?;
    let mut simulation = Simulation::new(document, &toolkit.beside(path));
    let list = simulation.draw_list();
    let (triangles, bounds) = (list.triangle_count(), list.bounds());
    reporter.follow(&simulation);
    reporter.require_no_errors()?;

    let (document, catalog) = (simulation.document(), simulation.graph().catalog());
    let mut unsupported: BTreeMap<&str, usize> = BTreeMap::new();
    let linked = catalog.library().prototypes.values().map(|it| &it.body);
    let scopes: Vec<&Scope> = document.scopes().map(|(_, it)| it).chain(linked).collect();
    for node in scopes.iter().flat_map(|it| it.nodes.values()) {
        if catalog.named(&node.type_name).is_none() {
            *unsupported.entry(&node.type_name).or_default() += 1;
        }
    }
    // Those that tie a prototype to its interface are X3D's IS, and no ROUTE.
    let routes = document
        .scopes()
        .flat_map(|(_, it)| &it.routes)
        .filter(|it| !it.touches(Endpoint::SELF));
    let counts = [
        ("nodes", simulation.graph().node_count() as u64),
        ("routes", routes.count() as u64),
        ("bodies", simulation.bodies().len() as u64),
        ("joints", simulation.joints().len() as u64),
        ("triangles", triangles),
    ];
    let corner = |point: Point3<f32>| Value::from(point.coords.add_scalar(0.0));
    let corners = bounds.map(|it| [corner(it.min), corner(it.max)]);

    if as_json {
        // Through its text, so that 0.1 does not print as 0.10000000149.
        let exact =
            |value: &Value| serde_json::from_str::<serde_json::Value>(&value.to_json()).ok();
        let mut object: serde_json::Map<_, _> = counts
            .into_iter()
            .map(|(name, count)| (name.into(), count.into()))
            .collect();
        object.insert(
            "bounds".into(),
            json!(corners.map(|[min, max]| json!({ "min": exact(&min), "max": exact(&max) }))),
        );
        object.insert("unsupported".into(), json!(unsupported));
        object.insert("warnings".into(), json!(reporter.lines));
        object.insert("dialect".into(), json!(reporter.dialect));
        object.insert("backend".into(), json!(simulation.engine()));
        object.insert("frequency".into(), json!(simulation.frequency()));
        return Ok(writeln!(out, "{:#}", serde_json::Value::Object(object))?);
    }
    let or_none = |text: String| if text.is_empty() { "none".into() } else { text };
    let unsupported: Vec<_> = unsupported
        .iter()
        .map(|(name, count)| format!("{name} ({count})"))
        .collect();
    let rest = [
        (
            "bounds",
            or_none(
                corners
                    .map(|[min, max]| format!("{min}  to  {max}"))
                    .unwrap_or_default(),
            ),
        ),
        ("unsupported", or_none(unsupported.join(", "))),
        ("warnings", reporter.lines.len().to_string()),
        (
            "physics",
            format!(
                "{} at {} Hz",
                simulation.engine().unwrap_or("none"),
                simulation.frequency()
            ),
        ),
    ];
    let lines = counts
        .map(|(name, count)| (name, count.to_string()))
        .into_iter()
        .chain(rest)
        .chain(reporter.dialect.map(|it| ("dialect", it.to_owned())));
    Ok(write_columns(
        out,
        &lines
            .map(|(name, text)| vec![name.into(), text])
            .collect::<Vec<_>>(),
    )?)
}

pub(super) fn check(
    paths: &[PathBuf],
    is_strict: bool,
    backend: Option<&str>,
    toolkit: &Toolkit,
    out: &mut dyn Write,
) -> Outcome {
    let engine = backend
        .map(|it| toolkit.engine(it))
        .transpose()
        .map_err(Failure::Usage)?;
    let mut is_sound = true;
    for path in paths {
        let (errors, warnings) = match Reporter::open(path, toolkit) {
            Ok((mut document, mut reporter)) => {
                let mut toolkit = toolkit.beside(path);
                if let Some(engine) = engine {
                    document.physics.backend = engine.name.into();
                    toolkit = toolkit.overruling_collections();
                }
                // Engines, meshes and spawners find their own problems, so give each a turn.
                let mut simulation = Simulation::new(document, &toolkit);
                simulation.step();
                simulation.draw_list();
                reporter.follow(&simulation);
                (reporter.errors, reporter.lines.len() - reporter.errors)
            }
            Err(failure) => {
                failure.report();
                (1, 0)
            }
        };
        is_sound &= errors == 0 && !(is_strict && warnings > 0);
        let counted = |count: usize, noun: &str| {
            format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
        };
        let verdict = match errors + warnings {
            0 => "ok".to_owned(),
            _ => format!(
                "{}, {}",
                counted(errors, "error"),
                counted(warnings, "warning")
            ),
        };
        writeln!(out, "{}: {verdict}", path.display())?;
        out.flush()?;
    }
    if is_sound {
        Ok(())
    } else {
        Err(Failure::Reported)
    }
}
