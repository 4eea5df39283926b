//! The fields that one node declares for itself, as a Script and a Table do.

use fieldroute_core::{Access, Declared, Edit, Endpoint, FieldInfo, FieldType, Name, Route};
use fieldroute_nodes::library::{Import, Script, Table};

use super::draft::{Draft, Outcome};
use super::here::Here;
use super::interface::check_field_name;

impl Here<'_> {
    /// The access types of the fields that `node` can make use of, if it declares them.
    pub fn declarable(self, node: &str) -> &'static [Access] {
        match self.scope.nodes.get(node).map(|it| &*it.type_name) {
            Some(Script::NAME) => &[
                Access::InputOnly,
                Access::OutputOnly,
                Access::InputOutput,
                Access::InitializeOnly,
            ],
            // They are the pins for the fields of the node that it stands for.
            Some(Import::NAME) => &[Access::InputOutput, Access::InputOnly, Access::OutputOnly],
            Some(Table::NAME) => &[Access::OutputOnly],
            _ => &[],
        }
    }
}

impl Draft {
    /// Gives a node one more field, under a free name.
    pub fn add_own_field(&mut self, node: &Name, access: Access) -> Outcome {
        let stem = match access {
            Access::InputOnly => "input",
            Access::OutputOnly => "output",
            Access::InputOutput | Access::InitializeOnly => "setting",
        };
        let mut names = std::iter::once(stem.into()).chain((2..).map(|it| format!("{stem}{it}")));
        let is_free = |it: &String| {
            self.here()
                .field(&Endpoint::new(node.clone(), &**it))
                .is_none()
        };
        let name = names.find(is_free).unwrap_or_default();
        let field = FieldInfo::new(&name, access, FieldType::SFFloat.zero());
        self.change_declarations(node, |all| all.push(field))
    }

    /// Renames one of a node's own fields, in its routes too.
    pub fn rename_own_field(&mut self, field: &Endpoint, new: &str) -> Outcome {
        let new = Name::from(new.trim());
        check_field_name(&new)?;
        let node_type = self.here().type_of(&field.node);
        if node_type.is_some_and(|it| it.fields.iter().any(|it| it.name == new)) {
            return Err(format!("{} has a field `{new}` already", field.node));
        }
        self.rename_field(field, Some(&new))?;
        self.change_declaration(field, |it| it.name = new)
    }

    pub fn remove_own_field(&mut self, field: &Endpoint) -> Outcome {
        self.rename_field(field, None)?;
        self.change_declarations(&field.node, |all| all.retain(|it| it.name != field.field))
    }

    /// Changes a field's type or access. The value and the routes that no longer fit go.
    pub fn retype_own_field(
        &mut self,
        field: &Endpoint,
        kind: FieldType,
        access: Access,
    ) -> Outcome {
        let is_same_type = self
            .here()
            .field(field)
            .is_some_and(|it| it.field_type() == kind);
        let keeps_value = is_same_type && access.is_authored();
        if !keeps_value && self.here().authored(field).is_some() {
            self.set(field, None)?;
        }
        self.change_declaration(field, |it| {
            it.access = access;
            if !keeps_value {
                it.default = kind.zero();
            }
        })?;
        let here = self.here();
        let is_broken = |it: &&Route| {
            // An instance gives its value even to a field that no other route can reach.
            let is_given = keeps_value && it.to == *field && &*it.from.node == Endpoint::SELF;
            (it.from == *field || it.to == *field)
                && !is_given
                && here
                    .catalog
                    .check_route(here.document, here.name, it)
                    .is_err()
        };
        let broken: Vec<Route> = here
            .scope
            .routes
            .iter()
            .filter(is_broken)
            .cloned()
            .collect();
        (broken.into_iter()).try_for_each(|route| self.remove_route(route))
    }

    fn change_declaration(
        &mut self,
        field: &Endpoint,
        change: impl FnOnce(&mut FieldInfo),
    ) -> Outcome {
        self.change_declarations(&field.node, |all| {
            if let Some(it) = all.iter_mut().find(|it| it.name == field.field) {
                change(it);
            }
        })
    }

    /// Deletes a node and undoes that with another in its place, so that in a running scene it
    /// alone starts afresh.
    fn change_declarations(
        &mut self,
        name: &Name,
        change: impl FnOnce(&mut Vec<FieldInfo>),
    ) -> Outcome {
        let here = self.here();
        let deletion = here
            .document
            .deletion(here.name, std::slice::from_ref(name));
        let undoing = here
            .document
            .clone()
            .apply(&deletion)
            .map_err(|it| it.to_string())?;
        self.push(|_| deletion)?;
        let mut steps: Vec<Edit> = undoing.steps().cloned().collect();
        let added = steps.iter_mut().find_map(|step| match step {
            Edit::AddNode { node, .. } => Some(node),
            _ => None,
        });
        change(&mut added.ok_or("there is no such node")?.declares);
        self.push(|_| Edit::Batch(steps))
    }
}
