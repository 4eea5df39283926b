//! The keyframes that go with nodes when those are copied or deleted.

use std::collections::HashSet;

use fieldroute_core::{Endpoint, Name, Route, Scope, ScopeName};
use fieldroute_nodes::library::Timeline;

use super::draft::{Draft, Outcome};
use super::here::Here;

impl Here<'_> {
    /// The Timeline and takes are of their category, but have no keys.
    pub(super) fn is_keyframes(self, node: &Name) -> bool {
        self.type_of(node)
            .is_some_and(|it| it.category == "Keyframes" && it.field("set_tick").is_some())
    }

    /// The nodes, their contents, and the keyframes that drive any of those.
    pub fn with_contents_and_keyframes(self, nodes: &[Name]) -> HashSet<Name> {
        self.spread_to_keyframes(self.with_contents(nodes), false)
    }

    /// The nodes, and the keyframes that drive nothing else.
    pub(super) fn with_own_keyframes(self, nodes: HashSet<Name>) -> HashSet<Name> {
        self.spread_to_keyframes(nodes, true)
    }

    /// Keyframes may drive others, as those on a pivot do.
    fn spread_to_keyframes(self, mut nodes: HashSet<Name>, only_own: bool) -> HashSet<Name> {
        let routes = self.scope.routes.iter();
        let sent: Vec<&Route> = routes
            .filter(|it| self.is_keyframes(&it.from.node))
            .collect();
        loop {
            let outward = sent.iter().filter(|it| !nodes.contains(&it.to.node));
            let shared: HashSet<&Name> = outward.map(|it| &it.from.node).collect();
            let found: Vec<Name> = (sent.iter().filter(|it| nodes.contains(&it.to.node)))
                .map(|it| &it.from.node)
                .filter(|it| !(nodes.contains(*it) || (only_own && shared.contains(it))))
                .cloned()
                .collect();
            if found.is_empty() {
                return nodes;
            }
            nodes.extend(found);
        }
    }
}

impl Draft {
    /// Routes the scene's Timeline to those keyframes of a pasted `part` that drive something and have no tick.
    /// `renamed` gives their names here.
    pub(super) fn time_keyframes(
        &mut self,
        part: &Scope,
        renamed: impl Fn(&Name) -> Name,
    ) -> Outcome {
        if *self.here().name != ScopeName::Scene {
            return Ok(());
        }
        for old in part.nodes.keys() {
            let (node, tick) = (renamed(old), Endpoint::new(old.clone(), "set_tick"));
            if self.here().is_keyframes(&node)
                && part.routes.iter().any(|it| it.from.node == *old)
                && part.routes.iter().all(|it| it.to != tick)
            {
                let source = Endpoint::new(self.timeline(None)?, Timeline::tick.name());
                self.add_route(Route::new(source, Endpoint::new(node, tick.field)))?;
            }
        }
        Ok(())
    }
}
