//! One kind of node.

use std::any::Any;
use std::sync::Arc;

use super::behaviour::{Behaviour, Fields, Reactive};
use super::field::{Access, FieldInfo, Role};
use crate::name::Name;
use crate::spelling::did_you_mean;
use crate::value::Value;

/// A Rust type that stands for a node type. [`node!`](crate::node) implements it.
pub trait Declared {
    /// The type's name in files.
    const NAME: &'static str;

    /// Its declaration.
    fn node_type() -> NodeType;
}

/// How a node depends on another file. A layer above the graph reads that file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum LinkKind {
    /// It holds another file's scene, or watches such nodes.
    Loads,
    /// Its name stands for a node in another file's scene, in routes and in fields.
    Alias,
}

/// A node type's fields and behaviour. The palette, the inspector, the schema, the importer and
/// the reference all derive from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NodeType {
    /// Its name in files.
    pub name: Name,
    /// What it is for.
    pub help: String,
    /// Its heading in the palette and the reference.
    pub category: &'static str,
    /// Its fields, in the order of their handles.
    pub fields: Vec<FieldInfo>,
    /// The parts that it can play.
    pub roles: Vec<Role>,
    /// What it does.
    pub behaviour: Behaviour,
    /// Whether it does nothing unless it is at the root or in another node.
    pub needs_place: bool,
    /// Whether any field may hold it, as what it stands for is not known until the scene runs.
    pub(crate) fits_anywhere: bool,
    pub(crate) link: Option<LinkKind>,
    pub(crate) lint: Option<fn(&Fields<'_>) -> Option<String>>,
    facets: Vec<Arc<dyn Any + Send + Sync>>,
}

impl NodeType {
    /// A passive type with these fields, and the `metadata` that every node has.
    pub fn new(name: &str, help: &str, mut fields: Vec<FieldInfo>) -> Self {
        if !fields.iter().any(|field| &*field.name == "metadata") {
            let metadata = FieldInfo::new("metadata", Access::InputOutput, Value::SFNode(None));
            let help = "Notes about this node, for people and other programs.";
            fields.push(metadata.help(help).accepts(&[Role::METADATA]));
        }
        Self {
            name: name.into(),
            help: help.trim().into(),
            category: "Other",
            fields,
            roles: Vec::new(),
            behaviour: Behaviour::Passive,
            needs_place: false,
            fits_anywhere: false,
            link: None,
            lint: None,
            facets: Vec::new(),
        }
    }

    /// Sets the category.
    #[must_use]
    pub fn category(mut self, category: &'static str) -> Self {
        self.category = category;
        self
    }

    /// Adds a role.
    #[must_use]
    pub fn role(mut self, role: Role) -> Self {
        self.roles.push(role);
        self
    }

    /// Adds a role that it plays only where it is placed, as shapes, lights and bodies do.
    #[must_use]
    pub fn placed_as(mut self, role: Role) -> Self {
        self.needs_place = true;
        self.role(role)
    }

    /// Makes it [`Behaviour::Pure`]. `compute` must set every output, from the other fields alone.
    #[must_use]
    pub fn pure(mut self, compute: fn(&mut Fields<'_>)) -> Self {
        self.behaviour = Behaviour::Pure(compute);
        self
    }

    /// Makes it [`Behaviour::Reactive`], with an `S` as each node's memory.
    #[must_use]
    pub fn reactive<S: Reactive + Default + 'static>(mut self) -> Self {
        self.behaviour = Behaviour::Reactive(|| Box::new(S::default()));
        self
    }

    /// Makes it [`Behaviour::Delayed`].
    #[must_use]
    pub fn delayed(mut self, answer: fn(&mut Fields<'_>)) -> Self {
        self.behaviour = Behaviour::Delayed(answer);
        self
    }

    /// Adds a check of a node's authored values against each other. Its text becomes a warning.
    #[must_use]
    pub fn checked_by(mut self, lint: fn(&Fields<'_>) -> Option<String>) -> Self {
        self.lint = Some(lint);
        self
    }

    /// Attaches what a layer above the graph needs to know of this type, such as how to draw it.
    #[must_use]
    #[doc(hidden)]
    pub fn with<F: Any + Send + Sync>(mut self, facet: F) -> Self {
        self.facets.push(Arc::new(facet));
        self
    }

    /// Has the graph list each such node as it is made.
    #[must_use]
    #[doc(hidden)]
    pub fn linking(mut self, kind: LinkKind) -> Self {
        self.fits_anywhere = kind == LinkKind::Alias;
        self.link = Some(kind);
        self
    }

    /// Whether any field may hold it, as what it stands for is not known until the scene runs.
    #[doc(hidden)]
    pub fn fits_anywhere(&self) -> bool {
        self.fits_anywhere
    }

    /// Whether its name stands for a node in another file.
    #[doc(hidden)]
    pub fn is_alias(&self) -> bool {
        self.link == Some(LinkKind::Alias)
    }

    /// The facet of type `F` that was attached last.
    #[doc(hidden)]
    pub fn facet<F: Any>(&self) -> Option<&F> {
        self.facets
            .iter()
            .rev()
            .find_map(|facet| facet.downcast_ref())
    }

    /// The place of the field called `name`. As in X3D, `set_x` and `x_changed` also name an
    /// inputOutput field `x`.
    pub fn field_index(&self, name: &str) -> Option<usize> {
        let exactly = |name: &str| self.fields.iter().position(|field| &*field.name == name);
        exactly(name).or_else(|| {
            let plain = (name.strip_prefix("set_")).or_else(|| name.strip_suffix("_changed"))?;
            exactly(plain).filter(|&index| self.fields[index].access == Access::InputOutput)
        })
    }

    /// The field called `name`.
    pub fn field(&self, name: &str) -> Option<&FieldInfo> {
        self.field_index(name).map(|index| &self.fields[index])
    }

    /// Says that this type has no field `name`, and what was probably meant.
    pub fn no_such_field(&self, name: &str) -> String {
        let names = || self.fields.iter().map(|field| &field.name);
        let plain = name.trim_start_matches("set_").trim_end_matches("_changed");
        let mut hint = did_you_mean(name, names());
        if hint.is_empty() {
            hint = did_you_mean(plain, names());
        }
        // What other tools, and other node types, call the same thing.
        const SYNONYMS: [&[&str]; 5] = [
            &["position", "translation", "location"],
            &["orientation", "rotation"],
            &["mass", "weight"],
            &["bounce", "restitution"],
            &["fixed", "static"],
        ];
        let mut synonyms = SYNONYMS
            .into_iter()
            .filter(|it| it.contains(&plain))
            .flatten();
        if let Some(own) = synonyms.find(|it| self.field_index(it).is_some()) {
            hint = format!("; did you mean `{own}`?");
        } else if self.category == "Unknown" {
            return format!("the type `{}` is not supported", self.name);
        }
        format!("{} has no field `{name}`{hint}", self.name)
    }

    /// Whether `field` may hold a node of this type.
    pub fn fits(&self, field: &FieldInfo) -> bool {
        self.fits_anywhere
            || field.accepts.is_empty()
            || field.accepts.iter().any(|role| self.roles.contains(role))
    }
}
