//! Making and breaking wires.

use super::draft::{Draft, Outcome};
use super::here::Bond;
use super::links::{Link, Pin, Plug, Source, Verdict};
use egui::Pos2;
use fieldroute_core::{Endpoint, Name, Role, Route};

impl Draft {
    /// Makes a wire. If the types differ and a converter exists, that is added at `between`.
    pub fn connect(&mut self, link: &Link, between: Pos2) -> Outcome {
        match (self.here().judge(link), &link.from) {
            (Verdict::Refused(why), _) => Err(why),
            (Verdict::Convertible { converter, .. }, _) => {
                let node = self.add(&converter, between)?;
                self.wire_through(link, &node, None)
            }
            (Verdict::Fits, Source::Node(held)) => self.hold(&link.to, held),
            (Verdict::Fits, Source::Field(from)) => {
                self.add_route(Route::new(from.clone(), link.to.clone()))
            }
        }
    }

    pub(super) fn hold(&mut self, field: &Endpoint, node: &Name) -> Outcome {
        let here = self.here();
        let mut nodes = here.held_in(field).to_vec();
        let is_single = here
            .field(field)
            .is_some_and(|it| !it.field_type().is_multiple());
        let ousted = if is_single { nodes.pop() } else { None };
        if here.bond(&field.node, &field.field, node) == Bond::Child {
            self.set_at_root(node, false)?;
        }
        nodes.push(node.clone());
        self.set_held(field, nodes)?;
        ousted.map_or(Ok(()), |it| self.root_if_adrift(&it))
    }

    /// Breaks a wire. A child that loses its last parent goes to the root.
    pub fn disconnect(&mut self, link: &Link) -> Outcome {
        if let Some(route) = link.route() {
            return self.remove_route(route);
        }
        self.release(&link.to, link.from.node())?;
        self.root_if_adrift(link.from.node())
    }

    fn release(&mut self, field: &Endpoint, node: &Name) -> Outcome {
        let mut nodes = self.here().held_in(field).to_vec();
        nodes.retain(|it| it != node);
        self.set_held(field, nodes)
    }

    /// Puts a node into a wire.
    pub fn splice(&mut self, link: &Link, node: &Name) -> Outcome {
        let replaced = self.here().route_of(link).map(|(_, route)| route);
        self.disconnect(link)?;
        self.wire_through(link, node, replaced)
    }

    fn wire_through(&mut self, link: &Link, node: &Name, replaced: Option<Route>) -> Outcome {
        let (sink, source) = (self.here().splice_pins(link, node))
            .ok_or_else(|| format!("{node} does not fit this wire"))?;
        for half in [
            Link {
                from: link.from.clone(),
                to: sink,
            },
            Link {
                from: source,
                to: link.to.clone(),
            },
        ] {
            self.connect(&half, Pos2::ZERO)?;
            if let Some(old) = &replaced {
                self.change_route(&half, |new| {
                    (new.silent, new.muted) = (old.silent, old.muted)
                })?;
            }
        }
        Ok(())
    }

    /// Changes a route's flags, and keeps its place among the routes.
    pub fn change_route(&mut self, link: &Link, change: impl FnOnce(&mut Route)) -> Outcome {
        let (index, old) = self
            .here()
            .route_of(link)
            .ok_or("only a route can be muted, and this wire holds a node")?;
        let mut route = old.clone();
        change(&mut route);
        if route != old {
            self.remove_route(old)?;
            self.insert_route(route, Some(index))?;
        }
        Ok(())
    }

    /// Moves a node from one holder's field, or the root, into another node, or to the root.
    pub fn reparent(&mut self, node: &Name, from: Option<&Endpoint>, to: Option<&Name>) -> Outcome {
        match from {
            Some(field) => self.release(field, node)?,
            None => self.set_at_root(node, false)?,
        }
        let here = self.here();
        let node_type = here
            .type_of(node)
            .ok_or_else(|| format!("there is no node `{node}`"))?;
        let Some(parent) = to else {
            if !node_type.roles.contains(&Role::CHILD) {
                return Err(format!(
                    "a {} works only inside another node",
                    node_type.name
                ));
            }
            return self.set_at_root(node, true);
        };
        let mates = here
            .type_of(parent)
            .map(|it| Plug::Node(node_type.clone()).mates(parent, &it));
        let fields = mates.iter().flatten().filter_map(Pin::field);
        let field = fields
            .filter(|it| here.bond(parent, &it.field, node) != Bond::Reference)
            .min_by_key(|it| here.bond(parent, &it.field, node) != Bond::Child)
            .ok_or_else(|| format!("{parent} has no place for a {}", node_type.name))?;
        self.connect(
            &Link {
                from: Source::Node(node.clone()),
                to: field.clone(),
            },
            Pos2::ZERO,
        )
    }
}
