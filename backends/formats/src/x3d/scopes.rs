//! From the elements of the scene, or of a prototype, to a scope's nodes.

use std::collections::HashSet;

use fieldroute_core::{Authored, Catalog, Kept, Name, NodeDef, Role, Scope, Subject, Value};

use super::marks;
use super::nodes;
use super::report::Report;
use super::source::Source;
use super::statements::Statement;
use super::tree::{Element, Encoding};

const DEVICE_IMPORT: &str = "DeviceImport";

/// A scope without its routes. `spare` is a name that no node has.
pub(super) fn build(source: &Source<'_>, spare: &Name, report: &mut Report) -> Scope {
    let mut scope = Scope::default();
    let mut shows_all = source.region.declaration.is_none();
    for &index in &source.region.top {
        if marks::is_roots(&source.tree.elements[index]) {
            shows_all = true;
            (scope.root).extend(source.children(index, report).into_iter().map(|it| it.name));
        }
        scope
            .root
            .extend(source.child(index, report).map(|it| it.name));
    }
    let mut devices = Vec::new();
    let mut left_out = HashSet::new();
    for &(index, statement) in &source.region.statements {
        let element = &source.tree.elements[index];
        let name = || source.names.of_element(index);
        let node = match statement {
            Statement::Node => nodes::build(source, index, report),
            Statement::Import => import(source, index),
            Statement::Export => match export(source, index) {
                Ok(node) => node,
                Err(why) => {
                    let message = format!("this EXPORT is left out: {why}");
                    report.warn_at(element.span.start, Subject::Scope, message);
                    left_out.insert(name());
                    continue;
                }
            },
            _ => continue,
        };
        report.place(element.span.start, Subject::Node(name()));
        if statement == Statement::Import && &*node.type_name == DEVICE_IMPORT {
            devices.push(name());
        }
        scope.nodes.insert(name(), node);
    }
    for &name in &source.names.borrowed {
        if let Some((inline, inner)) = source.names.lender(name) {
            scope.add(
                name,
                alias(inline.map(|it| source.names.of_element(it)), inner),
            );
        }
    }
    for &index in &source.region.interface {
        let held: Vec<Name> =
            (source.children(index, report).into_iter().map(|it| it.name)).collect();
        if let Some(field) = source.tree.elements[index]
            .word("name")
            .filter(|_| !held.is_empty())
        {
            scope.defaults.insert(field.into(), held);
        }
    }
    if !left_out.is_empty() {
        drop_uses(&mut scope, &left_out);
    }
    if !shows_all {
        hide_later_roots(&mut scope, spare, source.catalog);
    }
    scope.root.extend(devices);
    // VRML allows a name to repeat.
    if !matches!(source.tree.encoding, Encoding::Classic | Encoding::Vrml97) {
        for (index, name) in source.names.displaced() {
            let message = "its DEF name is given again later, so it has this one";
            if *source.names.of_element(index) != *name {
                let subject = Subject::Node(source.names.of_element(index));
                report.warn_at(source.tree.elements[index].span.start, subject, message);
            }
        }
    }
    scope
}

fn text(value: &str) -> Authored {
    Authored::Value(Value::SFString(value.into()))
}

fn alias(inline: Option<Name>, exported: &str) -> NodeDef {
    let mut node = NodeDef::new("Import");
    node.fields.insert("name".into(), text(exported));
    (node.fields).extend(inline.map(|it| ("inline".into(), Authored::Node(Some(it)))));
    node
}

/// The number of the device that an IMPORT asks H3D for.
fn h3d_device(element: &Element<'_>) -> Option<i32> {
    (element.word("inlineDEF")? == "H3D_EXPORTS").then_some(())?;
    match element.word("importedDEF")?.strip_prefix("HDEV")? {
        "" => Some(0),
        number => number.parse::<u8>().ok().map(i32::from),
    }
}

fn import(source: &Source<'_>, index: usize) -> NodeDef {
    let element = &source.tree.elements[index];
    if let Some(device) =
        h3d_device(element).filter(|_| source.catalog.named(DEVICE_IMPORT).is_some())
    {
        let mut node = NodeDef::new(DEVICE_IMPORT);
        node.fields
            .extend((device > 0).then(|| ("deviceIndex".into(), Authored::Value(device.into()))));
        return node;
    }
    let inline = element
        .word("inlineDEF")
        .map(|it| source.names.resolve(it, index));
    match inline.transpose() {
        Ok(inline) if element.word("inlineDEF") != Some("H3D_EXPORTS") => {
            let exported = element.word("importedDEF").unwrap_or_default();
            alias(inline.map(|it| source.names.of_meaning(it)), exported)
        }
        _ => kept(element),
    }
}

/// A statement that cannot work here, as a node of an unknown type.
fn kept(element: &Element<'_>) -> NodeDef {
    let mut node = NodeDef::new(element.name);
    for attribute in element.attributes.iter().filter(|it| it.name != "AS") {
        let value = Authored::Kept(Kept::X3d(attribute.text()));
        node.fields.insert(attribute.name.into(), value);
    }
    node
}

fn export(source: &Source<'_>, index: usize) -> Result<NodeDef, String> {
    let element = &source.tree.elements[index];
    let local = element.word("localDEF").ok_or("it has no `localDEF`")?;
    let held = source.names.of_meaning(source.names.resolve(local, index)?);
    let mut node = NodeDef::new("Export");
    node.fields
        .insert("node".into(), Authored::Node(Some(held)));
    (node.fields).insert("name".into(), text(element.word("AS").unwrap_or(local)));
    Ok(node)
}

/// A USE may name an EXPORT that is left out, and what follows expects each held node to exist.
fn drop_uses(scope: &mut Scope, left_out: &HashSet<Name>) {
    let exists = |it: &Name| !left_out.contains(it);
    scope.root.retain(exists);
    for held in scope.defaults.values_mut() {
        held.retain(exists);
    }
    scope.defaults.retain(|_, held| !held.is_empty());
    for value in scope
        .nodes
        .values_mut()
        .flat_map(|it| it.fields.values_mut())
    {
        *value = value.map_nodes(|it| exists(it).then(|| it.clone()));
    }
}

/// Whether a node would be seen if it stood at the root of a prototype.
pub(super) fn may_show(node: &NodeDef, catalog: &Catalog) -> bool {
    let is_hidden = node.fields.get("visible") == Some(&Authored::Value(false.into()));
    let is_instance = catalog.registry().get(&node.type_name).is_none();
    let node_type = catalog.named(&node.type_name);
    let stands_in_tree = node_type.is_none_or(|it| {
        it.fits_anywhere() || (it.roles.contains(&Role::CHILD) && (it.needs_place || is_instance))
    });
    stands_in_tree && (is_instance || !is_hidden)
}

/// X3D draws only the first of a prototype's root nodes. The others run, their physics too.
fn hide_later_roots(scope: &mut Scope, name: &Name, catalog: &Catalog) {
    let later = scope.root.split_off(scope.root.len().min(1));
    let shows = |name: &Name| {
        scope
            .nodes
            .get(name)
            .is_some_and(|it| may_show(it, catalog))
    };
    let (hidden, rest): (Vec<Name>, Vec<Name>) = later.into_iter().partition(shows);
    scope.root.extend(rest);
    if !hidden.is_empty() {
        let mut group = NodeDef::new("Group");
        group
            .fields
            .insert("children".into(), Authored::Nodes(hidden));
        group
            .fields
            .insert("visible".into(), Authored::Value(false.into()));
        scope.add_root(name, group);
    }
}
