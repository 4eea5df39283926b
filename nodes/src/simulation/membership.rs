//! Carries out `addChildren` and `removeChildren`, so that groups need not be reactive.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use fieldroute_core::{ChangeFeed, Graph, NodeId, Stamp};

use crate::facets::Members;
use crate::scripting::Scripting;

/// One group's new children can be routed on to another's `addChildren`, and back. What is left
/// after this many rounds waits for the next tick.
const MOST_ROUNDS: usize = 32;

pub(super) struct Membership {
    feed: Option<ChangeFeed>,
    seen: Stamp,
    changed: Vec<NodeId>,
}

impl Membership {
    /// For a graph that has yet to start. A field has room for one request, so each that a script
    /// sends is carried out at once.
    pub fn shared_with(scripting: &Scripting, graph: &mut Graph) -> Rc<RefCell<Self>> {
        let membership = Rc::new(RefCell::new(Self {
            feed: graph.open_feed_for(|node_type, field| {
                let members = node_type.facet::<Members>();
                members.is_some_and(|it| [it.add.index(), it.remove.index()].contains(&field))
            }),
            seen: Stamp::default(),
            changed: Vec::new(),
        }));
        let shared = membership.clone();
        scripting.when_nodes_are_sent(move |graph| {
            // If it is busy, its next round finds the request.
            if let Ok(mut membership) = shared.try_borrow_mut() {
                membership.update(graph);
            }
        });
        membership
    }

    pub fn update(&mut self, graph: &mut Graph) {
        for _ in 0..MOST_ROUNDS {
            let requests = self.take_requests(graph);
            if requests.is_empty() {
                break;
            }
            for Request {
                group,
                members,
                adds,
                nodes,
                ..
            } in requests
            {
                let old = graph.get(group, members.children);
                let mut new = old.to_vec();
                if adds {
                    let mut present: HashSet<NodeId> = old.iter().copied().collect();
                    new.extend(nodes.into_iter().filter(|it| present.insert(*it)));
                } else {
                    let doomed: HashSet<NodeId> = nodes.into_iter().collect();
                    new.retain(|it| !doomed.contains(it));
                }
                if new.len() != old.len() {
                    graph.cascade(|sources| sources.set(group, members.children, new.into()));
                }
            }
        }
    }

    /// Oldest first. Of two that were sent together, the removal comes first.
    fn take_requests(&mut self, graph: &mut Graph) -> Vec<Request> {
        if let Some(feed) = self.feed {
            graph.take_changes(feed, &mut self.changed);
        }
        let mut requests = Vec::new();
        for group in self.changed.drain(..) {
            let Some(&members) = graph.node_type(group).and_then(|it| it.facet::<Members>()) else {
                continue;
            };
            for (field, adds) in [(members.remove, false), (members.add, true)] {
                let stamp = graph.stamp(group, field.index());
                if stamp > self.seen {
                    let nodes = graph.get(group, field).to_vec();
                    requests.push(Request {
                        stamp,
                        group,
                        members,
                        adds,
                        nodes,
                    });
                }
            }
        }
        self.seen = graph.latest_stamp();
        requests.sort_by_key(|it| (it.stamp, it.adds, it.group));
        requests
    }
}

struct Request {
    stamp: Stamp,
    group: NodeId,
    members: Members,
    adds: bool,
    nodes: Vec<NodeId>,
}
