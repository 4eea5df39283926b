//! The document's plain data. It is the only thing saved.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::units::Units;
use crate::declaration::{Declared, Field, FieldInfo, Registry};
use crate::name::{Endpoint, Name, ScopeName};
use crate::value::{FieldType, FieldValue, List, Literal, NodeId, Text, Value};

/// Keys of a JSON object that this build does not know, kept to be saved back.
pub(crate) type UnknownKeys = serde_json::Map<String, serde_json::Value>;

/// A scene as its author wrote it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Document {
    /// The engine and its rate.
    pub physics: PhysicsSettings,
    /// How its numbers are shown. They change no result.
    pub units: Units,
    /// The scene's own nodes.
    pub scene: Scope,
    /// Subgraphs that any scope can instance, by using the name as a node type.
    pub prototypes: IndexMap<Name, Prototype>,
}

impl Document {
    /// The scope called `name`.
    pub fn scope(&self, name: &ScopeName) -> Option<&Scope> {
        match name {
            ScopeName::Scene => Some(&self.scene),
            ScopeName::Prototype(name) => self.prototypes.get(name).map(|it| &it.body),
        }
    }

    #[doc(hidden)]
    pub fn scope_mut(&mut self, name: &ScopeName) -> Option<&mut Scope> {
        match name {
            ScopeName::Scene => Some(&mut self.scene),
            ScopeName::Prototype(name) => self.prototypes.get_mut(name).map(|it| &mut it.body),
        }
    }

    /// The scene, then each prototype's body, to change in place.
    #[doc(hidden)]
    pub fn bodies_mut(&mut self) -> impl Iterator<Item = &mut Scope> {
        std::iter::once(&mut self.scene).chain(self.prototypes.values_mut().map(|it| &mut it.body))
    }

    /// The scene, then each prototype's body.
    pub fn scopes(&self) -> impl Iterator<Item = (ScopeName, &Scope)> {
        let bodies = (self.prototypes.iter())
            .map(|(name, prototype)| (ScopeName::Prototype(name.clone()), &prototype.body));
        std::iter::once((ScopeName::Scene, &self.scene)).chain(bodies)
    }
}

/// Which engine simulates a document, and how often.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsSettings {
    /// The engine's name.
    pub backend: Name,
    /// Ticks a second.
    pub frequency: f64,
    pub(crate) unknown: UnknownKeys,
}

impl PhysicsSettings {
    /// The frequencies allowed, Hz.
    pub const FREQUENCIES: RangeInclusive<f64> = 1.0..=100_000.0;

    /// Says what is wrong with a frequency.
    pub fn check_frequency(frequency: f64) -> Result<(), String> {
        let (least, most) = Self::FREQUENCIES.into_inner();
        if Self::FREQUENCIES.contains(&frequency) {
            return Ok(());
        }
        Err(format!(
            "the frequency must be from {least} to {most} Hz, not {frequency}"
        ))
    }
}

impl Default for PhysicsSettings {
    fn default() -> Self {
        Self {
            backend: "rapier".into(),
            frequency: 100.0,
            unknown: UnknownKeys::new(),
        }
    }
}

/// Nodes that share one set of names, and the routes among them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scope {
    /// The nodes at the top of the tree that is drawn and simulated.
    pub root: Vec<Name>,
    /// Every node. Their order breaks ties while running.
    pub nodes: IndexMap<Name, NodeDef>,
    /// Every route. When two deliver to one field at once, the later wins.
    pub routes: Vec<Route>,
    /// In a prototype, the nodes that each node-valued field of an instance holds by default.
    pub defaults: BTreeMap<Name, Vec<Name>>,
    /// Where each node's card lies on the canvas. It has no effect on a run.
    pub layout: HashMap<Name, [f32; 2]>,
    /// The fields that each node's card shows even when they are neither wired nor changed.
    pub pins: HashMap<Name, Vec<Name>>,
    /// The frames and notes on the canvas.
    pub notes: Vec<Note>,
    pub(crate) unknown: UnknownKeys,
}

impl Scope {
    /// Adds a node that another will hold, or that only routes reach.
    pub fn add(&mut self, name: &str, node: NodeDef) -> &mut Self {
        self.nodes.insert(name.into(), node);
        self
    }

    /// Adds a node, and puts it at the root.
    pub fn add_root(&mut self, name: &str, node: NodeDef) -> &mut Self {
        self.root.push(name.into());
        self.add(name, node)
    }

    /// Adds a route between two fields of one type.
    pub fn route<T>(&mut self, from: (&str, Field<T>), to: (&str, Field<T>)) -> &mut Self {
        let [from, to] = [from, to].map(|(node, field)| Endpoint::new(node, field.name()));
        self.routes.push(Route::new(from, to));
        self
    }

    /// `wanted` if no node has that name, or else the first free one of `wanted2`, `wanted3`…
    pub fn free_name(&self, wanted: &str) -> Name {
        let is_free = |name: &str| name != Endpoint::SELF && !self.nodes.contains_key(name);
        let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit());
        let mut name = wanted.to_owned();
        let mut number = 1;
        while !is_free(&name) {
            number += 1;
            name = format!("{stem}{number}");
        }
        name.into()
    }
}

/// Text on the canvas. It has no effect on a run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Note {
    /// What it says.
    pub text: String,
    /// Its left, top, width and height.
    pub area: [f32; 4],
    /// Whether it is a frame, which carries the cards that lie in it.
    pub is_frame: bool,
}

impl Note {
    /// A note that is not a frame.
    pub fn new(text: impl Into<String>, area: [f32; 4]) -> Self {
        Self {
            text: text.into(),
            area,
            is_frame: false,
        }
    }
}

/// A reusable subgraph.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Prototype {
    /// The fields of each instance. The body's routes reach them as `self.FIELD`.
    pub declares: Vec<FieldInfo>,
    /// What each instance contains.
    pub body: Scope,
    /// If not empty, the prototype is external: the first of these URLs that can be read defines
    /// it, as `file.x3d#Name`, and `declares` only says what the scene expects to find there.
    pub url: Vec<Text>,
}

/// One authored node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodeDef {
    /// A registered type, a prototype, or a type that this build does not know.
    pub type_name: Name,
    /// The values that the author gave. Other fields have their defaults.
    pub fields: BTreeMap<Name, Authored>,
    /// Fields that this node has beyond its type's.
    pub declares: Vec<FieldInfo>,
    pub(crate) unknown: UnknownKeys,
}

impl NodeDef {
    /// A node of the type called `type_name`, with every field at its default.
    pub fn new(type_name: impl Into<Name>) -> Self {
        Self {
            type_name: type_name.into(),
            fields: BTreeMap::new(),
            declares: Vec::new(),
            unknown: UnknownKeys::new(),
        }
    }

    /// A node of a declared type, with every field at its default.
    pub fn of<N: Declared>() -> Self {
        Self::new(N::NAME)
    }

    /// Gives a field a value.
    #[must_use]
    pub fn with<T: FieldValue>(self, field: Field<T>, value: impl Literal<T>) -> Self {
        self.authored(field.name(), Authored::Value(value.into_value().into()))
    }

    /// Puts a named node in a field that holds one.
    #[must_use]
    pub fn with_node(self, field: Field<Option<NodeId>>, node: &str) -> Self {
        self.authored(field.name(), Authored::Node(Some(node.into())))
    }

    /// Puts named nodes in a field that holds a list.
    #[must_use]
    pub fn with_nodes(self, field: Field<List<NodeId>>, nodes: &[&str]) -> Self {
        let nodes = nodes.iter().map(|&name| name.into()).collect();
        self.authored(field.name(), Authored::Nodes(nodes))
    }

    fn authored(mut self, field: &str, value: Authored) -> Self {
        self.fields.insert(field.into(), value);
        self
    }

    /// The nodes that are parts of it, and so cannot also contain it. Those in a script's own
    /// fields, and those given to an instance as anything but children, are only referred to.
    #[doc(hidden)]
    pub fn parts(&self, registry: &Registry) -> impl Iterator<Item = &Name> {
        let node_type = registry.get(&self.type_name);
        let node_type = node_type.map(|it| &**it).or(registry.unknown_group());
        let is_part = move |field: &Name| node_type.is_some_and(|it| it.field(field).is_some());
        let fields = self.fields.iter().filter(move |(field, _)| is_part(field));
        fields.flat_map(|(_, value)| value.nodes())
    }

    /// The names of the nodes that its fields hold.
    pub fn held(&self) -> impl Iterator<Item = &Name> {
        self.fields.values().flat_map(Authored::nodes)
    }
}

/// What the author gave a field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Authored {
    /// A value other than nodes.
    Value(Value),
    /// An `SFNode`, by name.
    Node(Option<Name>),
    /// An `MFNode`, by names.
    Nodes(Vec<Name>),
    /// Something that this build cannot read, because it does not know the field or the value is
    /// malformed. It is shown and saved back.
    Kept(Kept),
}

/// A field's value as it was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kept {
    /// JSON text, on one line.
    Json(String),
    /// The text of an X3D attribute.
    X3d(String),
    /// The names of nodes.
    Nodes(Vec<Name>),
}

impl Kept {
    /// What it is as a value of this type, if it is one.
    pub(crate) fn read_as(&self, field_type: FieldType) -> Option<Authored> {
        match (field_type, self) {
            (FieldType::MFNode, Self::Nodes(nodes)) => Some(Authored::Nodes(nodes.clone())),
            (FieldType::SFNode, Self::Nodes(nodes)) if nodes.len() <= 1 => {
                Some(Authored::Node(nodes.first().cloned()))
            }
            (FieldType::MFNode, Self::Json(json)) => {
                let nodes: Vec<String> = serde_json::from_str(json).ok()?;
                Some(Authored::Nodes(nodes.into_iter().map(Name::from).collect()))
            }
            (FieldType::SFNode, Self::Json(json)) => {
                let node: Option<String> = serde_json::from_str(json).ok()?;
                Some(Authored::Node(node.map(Name::from)))
            }
            (FieldType::SFNode | FieldType::MFNode, _) | (_, Self::Nodes(_)) => None,
            (_, Self::X3d(text)) => Value::from_x3d(field_type, text).ok().map(Authored::Value),
            (_, Self::Json(json)) => Value::from_json(field_type, json).ok().map(Authored::Value),
        }
    }
}

impl Authored {
    /// The names of the nodes that it holds.
    pub fn nodes(&self) -> &[Name] {
        match self {
            Self::Node(name) => name.as_slice(),
            Self::Nodes(names) | Self::Kept(Kept::Nodes(names)) => names,
            Self::Value(_) | Self::Kept(_) => &[],
        }
    }

    /// The same, with each node's name replaced by what `change` gives, or dropped.
    #[must_use]
    pub fn map_nodes(&self, change: impl Fn(&Name) -> Option<Name>) -> Self {
        let changed = || self.nodes().iter().filter_map(&change);
        match self {
            Self::Node(_) => Self::Node(changed().next()),
            Self::Nodes(_) => Self::Nodes(changed().collect()),
            Self::Kept(Kept::Nodes(_)) => Self::Kept(Kept::Nodes(changed().collect())),
            Self::Value(_) | Self::Kept(_) => self.clone(),
        }
    }
}

/// Carries each value written to one field on to another of the same type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Route {
    /// The field that sends.
    pub from: Endpoint,
    /// The field that receives.
    pub to: Endpoint,
    /// Whether it waits for the first write, as X3D's routes do. Otherwise it also sends its
    /// source's value when the scene loads or the route is made.
    pub silent: bool,
    /// Whether it is switched off, and carries nothing.
    pub muted: bool,
}

impl Route {
    /// A route that sends at load.
    pub fn new(from: Endpoint, to: Endpoint) -> Self {
        Self {
            from,
            to,
            silent: false,
            muted: false,
        }
    }

    /// Whether `other` joins the same two fields.
    pub fn joins_same(&self, other: &Self) -> bool {
        self.to == other.to && self.from == other.from
    }

    /// Whether it starts or ends at `node`.
    pub fn touches(&self, node: &str) -> bool {
        &*self.from.node == node || &*self.to.node == node
    }
}
