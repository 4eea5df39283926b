//! Every change to a document, each with its inverse.

use super::model::{Authored, Document, NodeDef, Note, PhysicsSettings, Prototype, Route, Scope};
use super::units::Units;
use crate::name::{Endpoint, Name, ScopeName};

/// A change to a [`Document`]. One type serves undo and the running graph's update.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Edit {
    /// Adds a node at `index` in the document's order, or last.
    AddNode {
        scope: ScopeName,
        name: Name,
        node: NodeDef,
        index: Option<usize>,
    },
    /// Removes a node, and leaves what refers to it. [`Document::deletion`] removes that too.
    RemoveNode { scope: ScopeName, name: Name },
    /// Renames a node wherever its name stands.
    RenameNode {
        scope: ScopeName,
        from: Name,
        to: Name,
    },
    /// Authors a field, or with `None` returns it to its default.
    SetField {
        scope: ScopeName,
        field: Endpoint,
        value: Option<Authored>,
    },
    /// Adds a route at `index` in the document's order, or last.
    AddRoute {
        scope: ScopeName,
        route: Route,
        index: Option<usize>,
    },
    /// Removes the route between two fields.
    RemoveRoute { scope: ScopeName, route: Route },
    /// Replaces a scope's root nodes.
    SetRoot { scope: ScopeName, root: Vec<Name> },
    /// Moves a node's card, or with `None` forgets its place.
    SetLayout {
        scope: ScopeName,
        node: Name,
        position: Option<[f32; 2]>,
    },
    /// Replaces the fields chosen to show on a node's card.
    SetPins {
        scope: ScopeName,
        node: Name,
        fields: Vec<Name>,
    },
    /// Replaces a scope's frames and notes.
    SetNotes { scope: ScopeName, notes: Vec<Note> },
    /// Replaces the physics settings.
    SetPhysics(PhysicsSettings),
    /// Replaces the units that numbers are shown in.
    SetUnits(Units),
    /// Replaces a prototype, adds one (at `index`, or last), or with `None` removes one.
    SetPrototype {
        name: Name,
        prototype: Option<Box<Prototype>>,
        index: Option<usize>,
    },
    /// Several edits that succeed, fail and undo as one.
    Batch(Vec<Edit>),
}

/// Why an edit was refused. The document is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The prototype does not exist.
    #[error("there is no such prototype")]
    NoSuchPrototype,
    /// The node does not exist.
    #[error("there is no node `{0}`")]
    NoSuchNode(Name),
    /// The name is another node's, or empty, or reserved.
    #[error("the name `{0}` is not free")]
    NameTaken(Name),
    /// The route does not exist.
    #[error("there is no route from {0} to {1}")]
    NoSuchRoute(Endpoint, Endpoint),
    /// The route exists already.
    #[error("{0} is already routed to {1}")]
    RouteExists(Endpoint, Endpoint),
    /// A number could not be saved.
    #[error("NaN and infinity cannot be stored")]
    NotFinite,
}

impl Edit {
    /// Whether it changes nothing but how the editor shows the scene.
    pub fn is_layout_only(&self) -> bool {
        self.steps().all(|e| {
            matches!(
                e,
                Self::SetLayout { .. }
                    | Self::SetPins { .. }
                    | Self::SetNotes { .. }
                    | Self::SetUnits(_)
            )
        })
    }

    /// The edits that it is made of, none of them a batch.
    pub fn steps(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            loop {
                match stack.pop()? {
                    Self::Batch(edits) => stack.extend(edits.iter().rev()),
                    step => return Some(step),
                }
            }
        })
    }
}

impl Document {
    /// Makes a change, and returns the edit that undoes it.
    ///
    /// Types and ranges are not judged here, so that undo can bring back a faulty scene as it was.
    pub fn apply(&mut self, edit: &Edit) -> Result<Edit, EditError> {
        let mut inverses = Vec::new();
        for step in edit.steps() {
            match self.apply_step(step) {
                Ok(inverse) => inverses.push(inverse),
                Err(error) => {
                    for inverse in inverses.iter().rev() {
                        self.apply(inverse)?;
                    }
                    return Err(error);
                }
            }
        }
        inverses.reverse();
        Ok(match <[Edit; 1]>::try_from(inverses) {
            Ok([inverse]) => inverse,
            Err(inverses) => Edit::Batch(inverses),
        })
    }

    fn apply_step(&mut self, edit: &Edit) -> Result<Edit, EditError> {
        let mut inverse = edit.clone();
        match &mut inverse {
            Edit::AddNode {
                scope,
                name,
                node,
                index,
            } => {
                let body = self.body(scope)?;
                body.require_free(name)?;
                node.fields.values().try_for_each(require_finite)?;
                let index = clamped(*index, body.nodes.len());
                body.nodes.shift_insert(index, name.clone(), node.clone());
                let (scope, name) = (scope.clone(), name.clone());
                return Ok(Edit::RemoveNode { scope, name });
            }
            Edit::RemoveNode { scope, name } => {
                let removed = self.body(scope)?.nodes.shift_remove_full(name);
                let (index, name, node) = removed.ok_or(EditError::NoSuchNode(name.clone()))?;
                let (scope, index) = (scope.clone(), Some(index));
                return Ok(Edit::AddNode {
                    scope,
                    name,
                    node,
                    index,
                });
            }
            Edit::RenameNode { scope, from, to } => {
                self.body(scope)?.rename(from, to)?;
                std::mem::swap(from, to);
            }
            Edit::SetField {
                scope,
                field,
                value,
            } => {
                value.iter().try_for_each(require_finite)?;
                let node = self.body(scope)?.nodes.get_mut(&field.node);
                let fields = &mut node
                    .ok_or(EditError::NoSuchNode(field.node.clone()))?
                    .fields;
                *value = match value.take() {
                    Some(new) => fields.insert(field.field.clone(), new),
                    None => fields.remove(&field.field),
                };
            }
            Edit::AddRoute {
                scope,
                route,
                index,
            } => {
                let routes = &mut self.body(scope)?.routes;
                if routes.iter().any(|old| old.joins_same(route)) {
                    return Err(EditError::RouteExists(route.from.clone(), route.to.clone()));
                }
                routes.insert(clamped(*index, routes.len()), route.clone());
                let (scope, route) = (scope.clone(), route.clone());
                return Ok(Edit::RemoveRoute { scope, route });
            }
            Edit::RemoveRoute { scope, route } => {
                let routes = &mut self.body(scope)?.routes;
                let Some(index) = routes.iter().rposition(|old| old.joins_same(route)) else {
                    return Err(EditError::NoSuchRoute(route.from.clone(), route.to.clone()));
                };
                let (scope, route) = (scope.clone(), routes.remove(index));
                return Ok(Edit::AddRoute {
                    scope,
                    route,
                    index: Some(index),
                });
            }
            Edit::SetRoot { scope, root } => std::mem::swap(&mut self.body(scope)?.root, root),
            Edit::SetLayout {
                scope,
                node,
                position,
            } => {
                let layout = &mut self.body(scope)?.layout;
                *position = match *position {
                    Some(new) if new.iter().all(|n| n.is_finite()) => {
                        layout.insert(node.clone(), new)
                    }
                    Some(_) => return Err(EditError::NotFinite),
                    None => layout.remove(node),
                };
            }
            Edit::SetPins {
                scope,
                node,
                fields,
            } => {
                let pins = &mut self.body(scope)?.pins;
                let old = if fields.is_empty() {
                    pins.remove(node)
                } else {
                    pins.insert(node.clone(), std::mem::take(fields))
                };
                *fields = old.unwrap_or_default();
            }
            Edit::SetNotes { scope, notes } => {
                if !notes.iter().flat_map(|it| it.area).all(f32::is_finite) {
                    return Err(EditError::NotFinite);
                }
                std::mem::swap(&mut self.body(scope)?.notes, notes);
            }
            Edit::SetPhysics(settings) if !settings.frequency.is_finite() => {
                return Err(EditError::NotFinite);
            }
            Edit::SetPhysics(settings) => std::mem::swap(&mut self.physics, settings),
            Edit::SetUnits(units) => std::mem::swap(&mut self.units, units),
            Edit::SetPrototype {
                name,
                prototype,
                index,
            } => {
                let old = self.prototypes.shift_remove_full(name);
                let old_index = old.as_ref().map(|(index, ..)| *index);
                if let Some(new) = prototype.take() {
                    let place = clamped(old_index.or(*index), self.prototypes.len());
                    self.prototypes.shift_insert(place, name.clone(), *new);
                }
                *index = old_index;
                *prototype = old.map(|(.., old)| Box::new(old));
            }
            Edit::Batch(_) => return self.apply(edit),
        }
        Ok(inverse)
    }

    fn body(&mut self, scope: &ScopeName) -> Result<&mut Scope, EditError> {
        self.scope_mut(scope).ok_or(EditError::NoSuchPrototype)
    }
}

impl Scope {
    fn require_free(&self, name: &Name) -> Result<(), EditError> {
        if name.is_empty() || &**name == Endpoint::SELF || self.nodes.contains_key(name) {
            return Err(EditError::NameTaken(name.clone()));
        }
        Ok(())
    }

    /// Whether a route, a field or the root uses `name`.
    pub fn mentions(&self, name: &Name) -> bool {
        self.root.contains(name)
            || self.defaults.values().any(|held| held.contains(name))
            || self.routes.iter().any(|route| route.touches(name))
            || (self.nodes.values()).any(|node| node.held().any(|held| held == name))
    }

    fn rename(&mut self, from: &Name, to: &Name) -> Result<(), EditError> {
        self.require_free(to)?;
        // Taking over a dangling reference could not be undone.
        if self.mentions(to) || self.layout.contains_key(to) || self.pins.contains_key(to) {
            return Err(EditError::NameTaken(to.clone()));
        }
        let removed = self.nodes.shift_remove_full(from);
        let (index, _, node) = removed.ok_or(EditError::NoSuchNode(from.clone()))?;
        self.nodes.shift_insert(index, to.clone(), node);

        let renamed = |name: &Name| if name == from { to } else { name }.clone();
        let ends = (self.routes.iter_mut()).flat_map(|it| [&mut it.from.node, &mut it.to.node]);
        let defaults = self.defaults.values_mut().flatten();
        for name in self.root.iter_mut().chain(ends).chain(defaults) {
            *name = renamed(name);
        }
        for value in self.nodes.values_mut().flat_map(|n| n.fields.values_mut()) {
            if value.nodes().contains(from) {
                *value = value.map_nodes(|name| Some(renamed(name)));
            }
        }
        if let Some(position) = self.layout.remove(from) {
            self.layout.insert(to.clone(), position);
        }
        if let Some(fields) = self.pins.remove(from) {
            self.pins.insert(to.clone(), fields);
        }
        Ok(())
    }
}

fn clamped(index: Option<usize>, length: usize) -> usize {
    index.map_or(length, |index| index.min(length))
}

fn require_finite(value: &Authored) -> Result<(), EditError> {
    match value {
        Authored::Value(value) if !value.is_finite() => Err(EditError::NotFinite),
        _ => Ok(()),
    }
}
