//! From a document to X3D's XML encoding.
//!
//! The standard's nodes are written as they are, and Fieldroute's own as instances of prototypes
//! that do nothing. The file is then read back, and whatever differs goes in the annex.

mod markup;
mod scope;
mod stand_ins;

use std::collections::HashSet;

use fieldroute_core::{
    Authored, Catalog, Diagnostic, Document, Name, Registry, Scope, Subject, Text, Value,
};

use super::import::import;
use super::tree::Encoding;
use super::{annex, encodings, marks};
use markup::{Markup, Tag};
use scope::ScopeWriter;
use stand_ins::StandIns;

/// A scene's text in X3D, and a warning if reading that would not give the same scene.
pub fn write(
    document: &Document,
    registry: &Registry,
) -> Result<(String, Option<Diagnostic>), String> {
    let notes = head_notes(&document.scene);
    let scene = scene_text(document, registry, notes.is_some());
    let whole = |annex: &str| {
        head_text("Full", &[], notes.unwrap_or_default(), annex) + &scene + "</X3D>\n"
    };

    let plain = whole("");
    let tree = encodings::parse(&plain, Encoding::Xml, registry.limits());
    let read = tree.and_then(|it| import(it, None, registry));
    let mut read = read
        .map_err(|why| format!("it could not be read back: {}", why.message))?
        .document;
    let annex = annex::between(&read, document);
    annex::apply(&mut read, &annex, registry)?;
    let loss = (!annex::is_same(&read, document)).then(|| loss(&read, document));
    Ok((
        if annex.is_empty() {
            plain
        } else {
            whole(&annex)
        },
        loss,
    ))
}

/// With no annex, for a scene that needs only a profile and these levels of components. Browsers load less for it.
pub fn write_plain(
    document: &Document,
    registry: &Registry,
    profile: &str,
    components: &[(&str, u8)],
) -> String {
    head_text(profile, components, Default::default(), "")
        + &scene_text(document, registry, false)
        + "</X3D>\n"
}

fn loss(read: &Document, original: &Document) -> Diagnostic {
    const MESSAGE: &str = "X3D cannot hold this exactly, so keep the JSON too";
    let changed = original.scopes().find_map(|(scope, body)| {
        let twin = |name| read.scope(&scope)?.nodes.get(name);
        let (name, _) = body
            .nodes
            .iter()
            .find(|(name, node)| twin(*name) != Some(node))?;
        Some(Diagnostic::warning(Subject::Node(name.clone()), MESSAGE).within(&scope))
    });
    changed.unwrap_or_else(|| Diagnostic::warning(Subject::Scope, MESSAGE))
}

/// What an import made of a file's `meta` statements, if that is still as it was made.
fn head_notes(scene: &Scope) -> Option<&[Text]> {
    let node = scene.nodes.get(marks::HEAD)?;
    let Some(Authored::Value(Value::MFString(notes))) = node.fields.get("value") else {
        return None;
    };
    let name = Authored::Value(Value::SFString("meta".into()));
    let is_it = |it: &&Name| &***it == marks::HEAD;
    let is_as_made = &*node.type_name == "MetadataString"
        && (node.fields.len(), node.fields.get("name")) == (2, Some(&name))
        && !notes.is_empty()
        && notes
            .iter()
            .all(|it| it.split_once(": ").is_some_and(|it| it.0 != marks::ANNEX))
        && scene.root.iter().filter(is_it).count() == 1
        && !scene.routes.iter().any(|it| it.touches(marks::HEAD))
        && !scene
            .nodes
            .values()
            .any(|node| node.held().any(|it| is_it(&it)));
    is_as_made.then_some(notes)
}

fn head_text(profile: &str, components: &[(&str, u8)], notes: &[Text], annex: &str) -> String {
    let mut out = Markup::at_depth(0);
    out.open(
        Tag::new("X3D")
            .with("profile", profile)
            .with("version", "4.0"),
    );
    out.open(Tag::new("head"));
    for (name, level) in components {
        out.empty(
            Tag::new("component")
                .with("name", name)
                .with("level", &level.to_string()),
        );
    }
    let notes = notes.iter().filter_map(|it| it.split_once(": "));
    for (name, content) in notes.chain([(marks::ANNEX, annex)]) {
        out.empty(Tag::new("meta").with("name", name).with("content", content));
    }
    out.close();
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", out.text)
}

fn scene_text(document: &Document, registry: &Registry, has_head: bool) -> String {
    let catalog = &Catalog::new(registry, document);
    let mut stand_ins = StandIns::default();
    let mut out = Markup::at_depth(2);
    for name in used_first(document) {
        let prototype = &document.prototypes[name];
        ScopeWriter::new(&prototype.body, document, catalog, &mut stand_ins, &mut out)
            .prototype(name, prototype);
    }
    ScopeWriter::new(&document.scene, document, catalog, &mut stand_ins, &mut out).scene(has_head);
    format!(
        "  <Scene>\n{}{}  </Scene>\n",
        stand_ins.declarations(registry),
        out.text
    )
}

/// The prototypes' names, each after those that it uses.
fn used_first(document: &Document) -> Vec<&Name> {
    let (mut order, mut seen) = (Vec::new(), HashSet::new());
    let mut waiting: Vec<(&Name, bool)> = document
        .prototypes
        .keys()
        .rev()
        .map(|it| (it, false))
        .collect();
    while let Some((name, is_ready)) = waiting.pop() {
        if is_ready {
            order.push(name);
        } else if let Some(prototype) = document.prototypes.get(name).filter(|_| seen.insert(name))
        {
            waiting.push((name, true));
            waiting.extend(
                prototype
                    .body
                    .nodes
                    .values()
                    .rev()
                    .map(|it| (&it.type_name, false)),
            );
        }
    }
    order
}
