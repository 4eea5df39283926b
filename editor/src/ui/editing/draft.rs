//! A change in the making: steps tried on a copy of the document, to be applied as one edit.

use std::collections::HashSet;

use egui::Pos2;
use fieldroute_core::{
    Authored, Catalog, Declared, Document, Edit, Endpoint, FieldType, List, Name, NodeDef, Note,
    Prototype, Role, Route, ScopeName, Text, Value,
};
use fieldroute_nodes::library::Take;

use super::fresh::fresh_node;
use super::here::{Bond, Here};

/// A failure is a sentence for the user. The draft is then to be dropped.
pub type Outcome<T = ()> = Result<T, String>;

/// A change in the making, to one scope. Each step sees those before it.
pub struct Draft {
    document: Document,
    catalog: Catalog,
    scope: ScopeName,
    steps: Vec<Edit>,
}

impl Draft {
    pub fn new(here: Here<'_>) -> Self {
        Self {
            document: here.document.clone(),
            catalog: here.catalog.clone(),
            scope: here.name.clone(),
            steps: Vec::new(),
        }
    }

    pub fn here(&self) -> Here<'_> {
        Here::new(&self.document, &self.catalog, &self.scope)
    }

    pub fn steps(&self) -> &[Edit] {
        &self.steps
    }

    pub fn finish(self) -> Edit {
        Edit::Batch(self.steps)
    }

    pub(super) fn push(&mut self, edit: impl FnOnce(ScopeName) -> Edit) -> Outcome {
        let edit = edit(self.scope.clone());
        self.document.apply(&edit).map_err(|why| why.to_string())?;
        if matches!(edit, Edit::SetPrototype { .. }) {
            self.catalog = Catalog::new(self.catalog.registry(), &self.document);
        }
        self.steps.push(edit);
        Ok(())
    }

    /// Runs `work` on another scope.
    pub(super) fn within<T>(&mut self, scope: ScopeName, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.scope, scope);
        let result = work(self);
        self.scope = own;
        result
    }

    pub(super) fn set_prototype(&mut self, name: &Name, prototype: Option<Prototype>) -> Outcome {
        self.push(|_| Edit::SetPrototype {
            name: name.clone(),
            prototype: prototype.map(Box::new),
            index: None,
        })
    }

    /// Adds a node that nothing holds yet, under the first free name like `wanted`.
    pub fn insert(&mut self, wanted: &str, node: NodeDef) -> Outcome<Name> {
        let name = self.here().scope.free_name(wanted);
        self.push(|scope| Edit::AddNode {
            scope,
            name: name.clone(),
            node,
            index: None,
        })?;
        Ok(name)
    }

    /// Adds a node with a card, and puts it at the root if that is where it works.
    pub fn add(&mut self, type_name: &str, card: Pos2) -> Outcome<Name> {
        let name = self.insert(type_name, fresh_node(type_name))?;
        if let ScopeName::Prototype(own) = &self.scope
            && Catalog::new(self.catalog.registry(), &self.document).is_recursive(own)
        {
            return Err(format!("{own} cannot contain itself"));
        }
        self.place(&name, Some(card))?;
        self.root_if_adrift(&name)?;
        Ok(name)
    }

    /// Puts a body, a light or the like at the root, unless it has a place already.
    pub(super) fn root_if_adrift(&mut self, name: &Name) -> Outcome {
        let here = self.here();
        let stands_alone = here.type_of(name).is_some_and(|it| {
            it.roles.first() == Some(&Role::CHILD) && (it.needs_place || here.is_instance(name))
        });
        let is_held = || {
            here.holdings()
                .any(|it| it.held == name && it.bond != Bond::Reference)
        };
        if stands_alone && !is_held() {
            self.set_at_root(name, true)?;
        }
        Ok(())
    }

    pub fn set_at_root(&mut self, name: &Name, is_at_root: bool) -> Outcome {
        let mut root = self.here().scope.root.clone();
        match (root.contains(name), is_at_root) {
            (false, true) => root.push(name.clone()),
            (true, false) => root.retain(|it| it != name),
            _ => return Ok(()),
        }
        self.set_root(root)
    }

    pub(super) fn set_root(&mut self, root: Vec<Name>) -> Outcome {
        self.push(|scope| Edit::SetRoot { scope, root })
    }

    /// Puts a node's card somewhere, or takes it off the canvas.
    pub fn place(&mut self, node: &Name, card: Option<Pos2>) -> Outcome {
        let position = card.map(|it| it.round().into());
        self.push(|scope| Edit::SetLayout {
            scope,
            node: node.clone(),
            position,
        })
    }

    pub fn set_notes(&mut self, notes: Vec<Note>) -> Outcome {
        self.push(|scope| Edit::SetNotes { scope, notes })
    }

    /// Chooses whether a field shows on its card even when it is neither wired nor changed.
    pub fn pin(&mut self, field: &Endpoint, is_pinned: bool) -> Outcome {
        let mut fields = self
            .here()
            .scope
            .pins
            .get(&field.node)
            .cloned()
            .unwrap_or_default();
        fields.retain(|it| *it != field.field);
        fields.extend(is_pinned.then(|| field.field.clone()));
        self.push(|scope| Edit::SetPins {
            scope,
            node: field.node.clone(),
            fields,
        })
    }

    pub fn set(&mut self, field: &Endpoint, value: Option<Authored>) -> Outcome {
        self.push(|scope| Edit::SetField {
            scope,
            field: field.clone(),
            value,
        })
    }

    pub fn set_value(&mut self, node: &Name, field: &str, value: impl Into<Value>) -> Outcome {
        self.set(
            &Endpoint::new(node.clone(), field),
            Some(Authored::Value(value.into())),
        )
    }

    /// Replaces what a node-valued field holds.
    pub(super) fn set_held(&mut self, field: &Endpoint, mut nodes: Vec<Name>) -> Outcome {
        let value = match self.here().field(field).map(|it| it.field_type()) {
            _ if nodes.is_empty() => None,
            Some(FieldType::SFNode) => Some(Authored::Node(nodes.pop())),
            Some(_) => Some(Authored::Nodes(nodes)),
            None => Some(Authored::Kept(fieldroute_core::Kept::Nodes(nodes))),
        };
        self.set(field, value)
    }

    pub(super) fn add_route(&mut self, route: Route) -> Outcome {
        self.insert_route(route, None)
    }

    /// At `index` among the routes, or last.
    pub(super) fn insert_route(&mut self, route: Route, index: Option<usize>) -> Outcome {
        self.push(|scope| Edit::AddRoute {
            scope,
            route,
            index,
        })
    }

    pub(super) fn remove_route(&mut self, route: Route) -> Outcome {
        self.push(|scope| Edit::RemoveRoute { scope, route })
    }

    pub fn rename(&mut self, from: &Name, to: &str) -> Outcome<Name> {
        let to: Name = to.trim().into();
        if to.is_empty() {
            return Err("a node needs a name".into());
        }
        self.push(|scope| Edit::RenameNode {
            scope,
            from: from.clone(),
            to: to.clone(),
        })?;
        self.rename_in_takes(from, &to)?;
        Ok(to)
    }

    /// A Take names nodes in text.
    fn rename_in_takes(&mut self, from: &Name, to: &Name) -> Outcome {
        let here = self.here();
        let takes = here
            .scope
            .nodes
            .iter()
            .filter(|(_, it)| &*it.type_name == Take::NAME);
        let renamed = |text: &Text| {
            text.parse::<Endpoint>().map_or(text.clone(), |it| {
                it.after_renaming(from, to).to_string().into()
            })
        };
        let changed =
            takes.filter_map(|(take, node)| match node.fields.get(Take::field.name())? {
                Authored::Value(Value::MFString(old)) => Some((
                    take.clone(),
                    old.iter().map(renamed).collect::<List<Text>>(),
                ))
                .filter(|it| it.1 != *old),
                _ => None,
            });
        (changed.collect::<Vec<_>>().into_iter())
            .try_for_each(|(take, fields)| self.set_value(&take, Take::field.name(), fields))
    }

    /// Deletes nodes with their wires, and with the children, parts and keyframes that nothing else has.
    pub fn delete(&mut self, nodes: &[Name]) -> Outcome {
        let here = self.here();
        let mut doomed = here.with_own_contents(nodes);
        // Keys of a position outlast the keyframes of a rotation that they pass through.
        let keyed = doomed.iter().filter(|it| !here.is_keyframes(it)).cloned();
        doomed.extend(here.with_own_keyframes(keyed.collect()));
        self.remove(&doomed)
    }

    pub(super) fn remove(&mut self, nodes: &HashSet<Name>) -> Outcome {
        let edit = self
            .document
            .deletion(&self.scope, &Vec::from_iter(nodes.iter().cloned()));
        self.push(|_| edit)
    }
}
