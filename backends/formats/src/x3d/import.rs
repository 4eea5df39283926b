//! From a tree of elements to a document which JSON can hold with no error: whatever is wrong is
//! left out, with a warning. Only a scene that could never be made is an error.

use fieldroute_core::{
    Catalog, Diagnostic, Document, Loaded, Registry, Scope, ScopeName, Severity, Subject, Unit,
    check,
};

use super::dialect::Dialect;
use super::header::Header;
use super::kept::explain_kept;
use super::names::Names;
use super::prototypes::Outliner;
use super::report::{Report, merge_alike};
use super::source::Source;
use super::statements::Statements;
use super::tree::{Encoding, Tree};
use super::types::Types;
use super::{annex, departures, h3d, loops, marks, routes, scopes, spelling, thesis};

pub(super) fn import(
    tree: Tree<'_>,
    dialect: Option<Dialect>,
    built_in: &Registry,
) -> Result<Loaded, Box<Diagnostic>> {
    let with_thesis = thesis::registry_for(&tree, built_in);
    let (mut tree, registry) = (tree, with_thesis.as_ref().unwrap_or(built_in));
    spelling::correct(&mut tree, registry);
    marks::restore_names(&mut tree);
    let (tree, mut report) = (&tree, Report::default());
    for (offset, message) in &tree.repairs {
        report.warn_at(*offset, Subject::Scope, message);
    }
    let header = &Header::of(tree, dialect, registry, &mut report)?;
    let statements = &Statements::of(tree, &header.scene);
    let types = &Types::of(tree, statements, registry);
    let outliner = Outliner {
        tree,
        header,
        statements,
        types,
        registry,
    };
    let mut document = outliner.outline(&mut report);
    let catalog = &Catalog::new(registry, &document);

    for (region, name) in statements.regions.iter().zip(&types.scopes) {
        let Some(name) = name else { continue };
        report.enter(name.clone());
        let mut names = Names::of(tree, region, types);
        let is_scene = *name == ScopeName::Scene;
        let spare = names.fresh(if is_scene { marks::HEAD } else { "Unseen" });
        let source = &Source {
            tree,
            header,
            statements,
            types,
            region,
            names: &names,
            catalog,
        };
        let mut scope = scopes::build(source, &spare, &mut report);
        if let Some(meta) = header.meta_node(registry).filter(|_| is_scene) {
            scope.add_root(&spare, meta);
        }
        keep_meaning(&mut scope, header, tree.encoding, registry, &mut report);
        if let Some(place) = document.scope_mut(name) {
            *place = scope;
        }
        routes::add(source, name, &mut document, &mut report);
    }
    report.enter(ScopeName::Scene);
    let is_crowded = |line: &str| line.starts_with('#') && line.contains('{');
    if header.scene.is_empty() && tree.source.lines().take(1).any(is_crowded) {
        let message =
            "the scene is empty, as its first line is all a comment: were its line ends lost?";
        report.warn_at(0, Subject::Scope, message);
    }
    header
        .units
        .warn_of_unconverted(&document, registry, &mut report);
    if with_thesis.is_some() {
        thesis::translate(&mut document, registry, &header.units, &mut report);
    }
    let registry = built_in;
    finish(&mut document, header, registry, &mut report);

    let mut found = check(&document, registry);
    for diagnostic in found.iter_mut().filter(|it| it.subject != Subject::Scope) {
        diagnostic.severity = Severity::Warning;
    }
    let mut loaded = report.finish(tree.source, document, found);
    loaded.dialect = Some(header.dialect.name());
    explain_kept(&mut loaded, registry);
    merge_alike(&mut loaded.diagnostics, &loaded.document);
    Ok(loaded)
}

fn keep_meaning(
    scope: &mut Scope,
    header: &Header,
    encoding: Encoding,
    registry: &Registry,
    report: &mut Report,
) {
    let dialect = header.dialect;
    if header.version < 4 {
        departures::let_inlined_lights_out(scope);
        // H3D and X3DOM multiply, whatever the version.
        if dialect == Dialect::Iso && encoding != Encoding::Html {
            departures::let_textures_replace_colors(scope);
        }
    }
    loops::cut(scope, registry, report);
    departures::refuse_zero_masses(scope, report);
    if dialect == Dialect::H3d {
        h3d::keep_meaning(scope, registry, report);
    }
    departures::apply(scope, dialect, registry);
}

fn finish(document: &mut Document, header: &Header, registry: &Registry, report: &mut Report) {
    // Values are in SI by now, and a file has no place for a declared field's unit.
    for field in document
        .prototypes
        .values_mut()
        .flat_map(|it| &mut it.declares)
    {
        field.unit = Unit::None;
    }
    document.units.length = header.units.length_unit().unwrap_or_default();
    if let Some((offset, text)) = &header.annex
        && let Err(why) = annex::apply(document, text, registry)
    {
        let message = format!("what Fieldroute added to this file is left out: {why}");
        report.warn_at(*offset, Subject::Scope, message);
    }
}
