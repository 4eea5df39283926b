//! Questions about one scope of a document.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use fieldroute_core::{
    Authored, Catalog, Declared, Document, Endpoint, FieldInfo, Name, NodeType, Role, Scope,
    ScopeName, Value,
};
use fieldroute_nodes::library::Script;
use fieldroute_nodes::roles;

/// One scope, with what is needed to know its nodes' types.
#[derive(Clone, Copy)]
pub struct Here<'a> {
    pub document: &'a Document,
    pub catalog: &'a Catalog,
    pub name: &'a ScopeName,
    pub scope: &'a Scope,
}

/// What a node is to the field that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bond {
    /// It stands there in the tree, as a Transform's children do.
    Child,
    /// It belongs to its holder, as a Shape's geometry does.
    Part,
    /// It stands elsewhere, as a joint's bodies do, and nodes that metadata or a script points at.
    Reference,
}

/// One node in one field of another.
#[derive(Clone, Copy)]
pub struct Holding<'a> {
    pub holder: &'a Name,
    pub field: &'a Name,
    pub held: &'a Name,
    pub bond: Bond,
}

impl Holding<'_> {
    pub fn endpoint(&self) -> Endpoint {
        Endpoint::new(self.holder.clone(), self.field.clone())
    }
}

impl<'a> Here<'a> {
    /// A scope that does not exist reads as an empty one.
    pub fn new(document: &'a Document, catalog: &'a Catalog, name: &'a ScopeName) -> Self {
        static EMPTY: LazyLock<Scope> = LazyLock::new(Scope::default);
        let scope = document.scope(name).unwrap_or(&EMPTY);
        Self {
            document,
            catalog,
            name,
            scope,
        }
    }

    pub fn type_of(self, node: &str) -> Option<Arc<NodeType>> {
        self.catalog.type_in(self.document, self.name, node)
    }

    pub fn plays(self, node: &str, role: Role) -> bool {
        self.type_of(node)
            .is_some_and(|it| it.roles.contains(&role))
    }

    pub fn field(self, field: &Endpoint) -> Option<FieldInfo> {
        self.type_of(&field.node)?.field(&field.field).cloned()
    }

    pub fn authored(self, field: &Endpoint) -> Option<&'a Authored> {
        self.scope.nodes.get(&field.node)?.fields.get(&field.field)
    }

    /// What a field holds at load, routes aside.
    pub fn value(self, field: &Endpoint) -> Option<Value> {
        match self.authored(field) {
            Some(Authored::Value(value)) => Some(value.clone()),
            _ => Some(
                self.type_of(&field.node)?
                    .field(&field.field)?
                    .default
                    .clone(),
            ),
        }
    }

    pub fn held_in(self, field: &Endpoint) -> &'a [Name] {
        self.authored(field).map_or(&[], Authored::nodes)
    }

    pub fn is_instance(self, node: &str) -> bool {
        let node = self.scope.nodes.get(node);
        node.is_some_and(|it| self.document.prototypes.contains_key(&it.type_name))
    }

    /// A prototype of that name hides the type.
    pub fn is_script(self, node: &str) -> bool {
        let found = self.scope.nodes.get(node);
        found.is_some_and(|it| &*it.type_name == Script::NAME) && !self.is_instance(node)
    }

    /// The prototype that `node` is an instance of, or that it spawns.
    pub fn prototype_of(self, node: &Name) -> Option<&'a Name> {
        let wanted = match self.authored(&Endpoint::new(node.clone(), "prototype")) {
            Some(Authored::Value(Value::SFString(spawned))) if !self.is_instance(node) => spawned,
            _ => &self.scope.nodes.get(node)?.type_name,
        };
        Some(self.document.prototypes.get_key_value(wanted)?.0)
    }

    pub fn bond(self, holder: &str, field: &str, held: &str) -> Bond {
        let type_of = |name| self.catalog.named(&self.scope.nodes.get(name)?.type_name);
        let places = |it: &Arc<NodeType>| {
            it.field_index(field)
                .is_some_and(|index| fieldroute_nodes::places(it, index))
        };
        let plays = |name, role| type_of(name).is_some_and(|it| it.roles.contains(&role));
        if type_of(holder).is_some_and(places) {
            Bond::Child
        } else if (type_of(holder).is_some() && plays(held, roles::BODY))
            || (self.is_script(holder) && field != "metadata")
            || (plays(holder, Role::METADATA) && !plays(held, Role::METADATA))
        {
            Bond::Reference
        } else {
            Bond::Part
        }
    }

    /// What `holder`'s fields hold.
    pub fn holdings_of(self, holder: &str) -> impl Iterator<Item = Holding<'a>> + use<'a> {
        let node = self.scope.nodes.get_key_value(holder);
        node.into_iter().flat_map(move |(holder, node)| {
            node.fields.iter().flat_map(move |(field, value)| {
                value.nodes().iter().map(move |held| Holding {
                    holder,
                    field,
                    held,
                    bond: self.bond(holder, field, held),
                })
            })
        })
    }

    pub fn holdings(self) -> impl Iterator<Item = Holding<'a>> {
        self.scope
            .nodes
            .keys()
            .flat_map(move |holder| self.holdings_of(holder))
    }

    /// The children and parts of `holder`.
    pub fn contents_of(self, holder: &str) -> impl Iterator<Item = Holding<'a>> + use<'a> {
        self.holdings_of(holder)
            .filter(|it| it.bond != Bond::Reference)
    }

    /// The nodes, and all their children and parts.
    pub fn with_contents(self, nodes: &[Name]) -> HashSet<Name> {
        self.spread(nodes, |_| true)
    }

    /// The nodes, and those of their children and parts that nothing else has.
    pub fn with_own_contents(self, nodes: &[Name]) -> HashSet<Name> {
        let mut uses: HashMap<&Name, usize> = HashMap::new();
        let contents = self.holdings().filter(|it| it.bond != Bond::Reference);
        for name in contents.map(|it| it.held).chain(&self.scope.root) {
            *uses.entry(name).or_default() += 1;
        }
        self.spread(nodes, |held| {
            uses.get_mut(held).is_some_and(|left| {
                *left -= 1;
                *left == 0
            })
        })
    }

    fn spread(self, nodes: &[Name], mut admits: impl FnMut(&Name) -> bool) -> HashSet<Name> {
        let exists = |name: &&Name| self.scope.nodes.contains_key(*name);
        let mut found: HashSet<Name> = nodes.iter().filter(exists).cloned().collect();
        let mut waiting: Vec<Name> = found.iter().cloned().collect();
        while let Some(holder) = waiting.pop() {
            for held in self.contents_of(&holder).map(|it| it.held).filter(exists) {
                if admits(held) && found.insert(held.clone()) {
                    waiting.push(held.clone());
                }
            }
        }
        found
    }

    /// The members of `nodes` in the document's order.
    pub fn in_order(self, nodes: &HashSet<Name>) -> Vec<Name> {
        self.scope
            .nodes
            .keys()
            .filter(|it| nodes.contains(*it))
            .cloned()
            .collect()
    }
}
