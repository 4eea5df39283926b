//! A prototype's name, and the fields that it shows to the outside.

use fieldroute_core::{
    Access, Authored, Edit, Endpoint, FieldInfo, Name, Prototype, Route, ScopeName,
};

use super::draft::{Draft, Outcome};
use super::fragment::retype;
use super::here::Here;

pub(super) fn check_field_name(name: &str) -> Outcome {
    if name.is_empty() || name.contains('.') {
        return Err("a field's name cannot be empty, or hold a dot".into());
    }
    Ok(())
}

/// Declares a field like `info`, named after `inner`. Returns it as the body sees it.
pub(super) fn declare(
    prototype: &mut Prototype,
    inner: &Endpoint,
    info: &FieldInfo,
    access: Access,
) -> Endpoint {
    let is_free = |name: &String| {
        name != "metadata" && !prototype.declares.iter().any(|it| *it.name == **name)
    };
    // A route splits at its last dot.
    let qualified = format!("{}_{}", inner.node.replace('.', "_"), inner.field);
    let numbered = (2..).map(|number| format!("{qualified}{number}"));
    let mut names = [inner.field.to_string(), qualified.clone()]
        .into_iter()
        .chain(numbered);
    let name = names.find(is_free).unwrap_or_default();
    prototype
        .declares
        .push(FieldInfo::new(&name, access, info.field_type().zero()).help(&info.help));
    Endpoint::new(Endpoint::SELF, name)
}

impl Draft {
    fn own_prototype(&self) -> Outcome<(Name, Prototype)> {
        match self.here().name {
            ScopeName::Prototype(name) => Some(name),
            _ => None,
        }
        .and_then(|name| {
            Some((
                name.clone(),
                self.here().document.prototypes.get(name)?.clone(),
            ))
        })
        .ok_or_else(|| "only a subgraph has fields to expose".into())
    }

    /// Gives the subgraph a field that sets `inner` or, if `as_output`, that reports it.
    pub fn expose(&mut self, inner: &Endpoint, as_output: bool) -> Outcome {
        let (name, mut prototype) = self.own_prototype()?;
        let info = self
            .here()
            .field(inner)
            .ok_or_else(|| format!("{inner} is not supported"))?;
        let access = match (info.access, as_output) {
            (Access::InitializeOnly, _) => return Err(format!("no route reaches {inner}")),
            (_, true) => Access::OutputOnly,
            (access, false) => access,
        };
        if !self.here().held_in(inner).is_empty() && !as_output {
            return Err(format!("{inner} holds nodes already: take them out first"));
        }
        let exposed = declare(&mut prototype, inner, &info, access);
        if let (Some(declared), Some(value)) =
            (prototype.declares.last_mut(), self.here().value(inner))
            && access == Access::InputOutput
        {
            declared.default = value;
        }
        prototype.body.routes.push(match access {
            Access::OutputOnly => Route::new(inner.clone(), exposed),
            _ => Route::new(exposed, inner.clone()),
        });
        self.set_prototype(&name, Some(prototype))
    }

    /// Renames one of the subgraph's fields or, with `None`, removes it, inside and on every instance.
    pub fn redeclare(&mut self, old: &Name, new: Option<&str>) -> Outcome {
        let (name, mut prototype) = self.own_prototype()?;
        let new: Option<Name> = new.map(|it| it.trim().into());
        if let Some(new) = &new {
            check_field_name(new)?;
            if self
                .here()
                .type_of(Endpoint::SELF)
                .is_some_and(|it| it.field(new).is_some())
            {
                return Err(format!("{name} has a field `{new}` already"));
            }
        }
        prototype.declares.retain_mut(|it| {
            it.name != *old
                || new.iter().any(|new| {
                    it.name = new.clone();
                    true
                })
        });
        let held = prototype.body.defaults.remove(old);
        prototype.body.defaults.extend(new.clone().zip(held));
        let mut users = instances(self.here(), &name);
        users.push((self.here().name.clone(), Endpoint::SELF.into()));
        self.set_prototype(&name, Some(prototype))?;
        for (scope, node) in users {
            self.within(scope, |draft| {
                draft.rename_field(&Endpoint::new(node, old.clone()), new.as_ref())
            })?;
        }
        Ok(())
    }

    pub(super) fn rename_field(&mut self, old: &Endpoint, new: Option<&Name>) -> Outcome {
        let new = new.map(|it| Endpoint::new(old.node.clone(), it.clone()));
        if let Some(value) = self.here().authored(old).cloned() {
            self.set(old, None)?;
            new.iter()
                .try_for_each(|new| self.set(new, Some(Authored::clone(&value))))?;
        }
        let routes = self.here().scope.routes.clone();
        for (index, route) in routes
            .into_iter()
            .enumerate()
            .rev()
            .filter(|(_, it)| it.from == *old || it.to == *old)
        {
            self.remove_route(route.clone())?;
            if let Some(new) = &new {
                let mut route = route;
                for end in [&mut route.from, &mut route.to]
                    .into_iter()
                    .filter(|it| *it == old)
                {
                    *end = new.clone();
                }
                self.insert_route(route, Some(index))?;
            }
        }
        Ok(())
    }

    /// Renames a prototype, in its instances and spawners too.
    pub fn rename_prototype(&mut self, old: &Name, new: &str) -> Outcome<Name> {
        let (here, new) = (self.here(), Name::from(new.trim()));
        if new.is_empty() || here.catalog.named(&new).is_some() {
            return Err(format!("the name `{new}` is not free"));
        }
        let (index, _, prototype) = here
            .document
            .prototypes
            .get_full(old)
            .ok_or("there is no such subgraph")?;
        let prototype = Some(Box::new(prototype.clone()));
        let mut steps = vec![Edit::SetPrototype {
            name: new.clone(),
            prototype,
            index: Some(index),
        }];
        for (scope, body) in here
            .document
            .scopes()
            .filter(|(it, _)| *it != ScopeName::Prototype(old.clone()))
        {
            for (index, (name, node)) in body.nodes.iter().enumerate() {
                let (mut node, name) = (node.clone(), name.clone());
                if retype(&mut node, old, &new) {
                    steps.push(Edit::RemoveNode {
                        scope: scope.clone(),
                        name: name.clone(),
                    });
                    steps.push(Edit::AddNode {
                        scope: scope.clone(),
                        name,
                        node,
                        index: Some(index),
                    });
                }
            }
        }
        steps.into_iter().try_for_each(|step| self.push(|_| step))?;
        self.set_prototype(old, None)?;
        Ok(new)
    }
}

fn instances(here: Here<'_>, prototype: &Name) -> Vec<(ScopeName, Name)> {
    let mut found = Vec::new();
    for (scope, body) in here.document.scopes() {
        let nodes = body
            .nodes
            .iter()
            .filter(|(_, node)| node.type_name == *prototype);
        found.extend(nodes.map(|(name, _)| (scope.clone(), name.clone())));
    }
    found
}
