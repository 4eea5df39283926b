//! Finds every list of URLs in a document, however it is spelt.

use std::collections::HashMap;
use std::path::Path;

use fieldroute_core::{
    Authored, Document, Edit, Endpoint, FieldInfo, FieldType, Kept, Name, NodeDef, ScopeName,
    Subject, Text, Value,
};

use crate::url;

/// The user of an external prototype's URLs.
pub const EXTERNAL: &str = "ExternProtoDeclare";

/// The user of strings that are given to an external prototype, which may or may not be URLs.
pub const UNSEEN: &str = "";

/// The edit that keeps a scene's relative URLs, links included, naming the same files when it is
/// moved from the folder `from` into `to`. If none is needed, it is an empty batch.
pub fn rebasing(document: &Document, from: &Path, to: &Path) -> Edit {
    let real = |folder: &Path| {
        let folder = Path::new(".").join(folder);
        folder
            .canonicalize()
            .or_else(|_| std::path::absolute(folder))
    };
    match (real(from), real(to)) {
        (Ok(from), Ok(to)) if from != to => changing(document, &mut |site, urls| {
            site.has_urls(urls, &from).then_some(())?;
            let moved = |it: &Text| url::rebased(it, &from, &to).map_or(it.clone(), Text::from);
            Some(urls.iter().map(moved).collect::<Vec<_>>()).filter(|it| it != urls)
        }),
        _ => Edit::Batch(Vec::new()),
    }
}

/// Where a list of URLs stands.
pub struct Site<'a> {
    /// The scope that they are written in.
    pub scope: &'a ScopeName,
    /// What a warning about them is about.
    pub subject: &'a Subject,
    /// The type of the node that uses them.
    pub user: &'a str,
    /// The node that they are written in, unless they are in a prototype's declaration.
    pub node: Option<&'a NodeDef>,
}

impl Site<'_> {
    /// Strings whose use cannot be seen are taken for URLs if one names a file from `folder`.
    pub fn has_urls(&self, strings: &[Text], folder: &Path) -> bool {
        let is_file =
            |it: &Text| !url::is_self_contained(it) && url::read(it, Some(folder)).is_ok();
        self.user != UNSEEN || strings.iter().any(is_file)
    }
}

/// Gives the URLs to put in a list's place, or `None` to leave it.
pub type Change<'a> = dyn FnMut(&Site<'_>, &[Text]) -> Option<Vec<Text>> + 'a;

/// The edit that replaces each list of URLs by what `change` gives for it.
pub fn changing(document: &Document, change: &mut Change<'_>) -> Edit {
    let users = Users::of(document);
    let mut edits = Vec::new();
    // Defaults come first, since replacing a prototype would undo the edits within it.
    for (name, prototype) in &document.prototypes {
        let scope = &ScopeName::Prototype(name.clone());
        let mut changed = None;
        for (index, field) in prototype.declares.iter().enumerate() {
            let Some(user) = users.exposed.get(&(name, &field.name)) else {
                continue;
            };
            let subject = &Subject::Field(Endpoint::new(Endpoint::SELF, field.name.clone()));
            let site = Site {
                scope,
                subject,
                user,
                node: None,
            };
            if let Some(default) = changed_value(&field.default, &mut |it| change(&site, it)) {
                let copy = changed.get_or_insert_with(|| Box::new(prototype.clone()));
                copy.declares[index].default = default;
            }
        }
        let site = Site {
            scope,
            subject: &Subject::Scope,
            user: EXTERNAL,
            node: None,
        };
        if let Some(urls) = (!prototype.url.is_empty())
            .then(|| change(&site, &prototype.url))
            .flatten()
        {
            changed
                .get_or_insert_with(|| Box::new(prototype.clone()))
                .url = urls;
        }
        edits.extend(changed.map(|prototype| Edit::SetPrototype {
            name: name.clone(),
            prototype: Some(prototype),
            index: None,
        }));
    }
    for (scope, body) in document.scopes() {
        for (name, node) in &body.nodes {
            for (field_name, value) in &node.fields {
                let Some(user) = users.of_field(node, field_name) else {
                    continue;
                };
                let field = || Endpoint::new(name.clone(), field_name.clone());
                let site = Site {
                    scope: &scope,
                    subject: &Subject::Field(field()),
                    user,
                    node: Some(node),
                };
                let new = changed(value, &mut |it| change(&site, it));
                edits.extend(new.map(|new| Edit::SetField {
                    scope: scope.clone(),
                    field: field(),
                    value: Some(new),
                }));
            }
        }
    }
    Edit::Batch(edits)
}

/// Tells which fields hold URLs, and for which type of node.
struct Users<'a> {
    document: &'a Document,
    /// By prototype and field: those that are routed to a field of URLs within.
    exposed: HashMap<(&'a Name, &'a Name), &'a str>,
}

impl<'a> Users<'a> {
    fn of(document: &'a Document) -> Self {
        let mut users = Self {
            document,
            exposed: HashMap::new(),
        };
        // Each pass reaches through one more level of prototypes.
        loop {
            let known = users.exposed.len();
            for (name, prototype) in &document.prototypes {
                let body = &prototype.body;
                for route in (body.routes.iter()).filter(|it| &*it.from.node == Endpoint::SELF) {
                    let node = body.nodes.get(&route.to.node);
                    if let Some(user) = node.and_then(|it| users.of_field(it, &route.to.field)) {
                        users.exposed.insert((name, &route.from.field), user);
                    }
                }
            }
            if users.exposed.len() == known {
                return users;
            }
        }
    }

    fn of_field(&self, node: &'a NodeDef, field: &'a Name) -> Option<&'a str> {
        if (self.document.prototypes.get(&node.type_name)).is_some_and(|it| it.url.is_empty()) {
            return self.exposed.get(&(&node.type_name, field)).copied();
        }
        if &**field == "url" || field.ends_with("Url") {
            return Some(&node.type_name);
        }
        let external = self.document.prototypes.get(&node.type_name)?;
        let is_list = |it: &FieldInfo| it.name == *field && it.field_type() == FieldType::MFString;
        external.declares.iter().any(is_list).then_some(UNSEEN)
    }
}

type ChangeOne<'a> = dyn FnMut(&[Text]) -> Option<Vec<Text>> + 'a;

fn changed_value(value: &Value, change: &mut ChangeOne<'_>) -> Option<Value> {
    match value {
        Value::MFString(urls) => Some(Value::MFString(change(urls)?.into())),
        Value::SFString(url) => change(std::slice::from_ref(url))?.pop().map(Value::from),
        _ => None,
    }
}

/// The changed value, in the spelling that it had.
fn changed(value: &Authored, change: &mut ChangeOne<'_>) -> Option<Authored> {
    Some(match value {
        Authored::Value(value) => Authored::Value(changed_value(value, change)?),
        Authored::Kept(Kept::X3d(text)) => {
            let urls = Value::from_x3d(FieldType::MFString, text).ok()?;
            Authored::Kept(Kept::X3d(changed_value(&urls, change)?.to_string()))
        }
        Authored::Kept(Kept::Json(json)) => {
            let value = match serde_json::from_str::<Vec<String>>(json) {
                Ok(urls) => Value::MFString(urls.into_iter().map(Text::from).collect()),
                Err(_) => Value::SFString(serde_json::from_str::<String>(json).ok()?.into()),
            };
            Authored::Kept(Kept::Json(changed_value(&value, change)?.to_json()))
        }
        _ => return None,
    })
}
