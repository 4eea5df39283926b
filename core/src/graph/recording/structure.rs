//! Which nodes there are, and how they are named, held and wired. What is as before is shared.

use std::sync::Arc;

use crate::graph::instances::{Instances, Origin, RunningScope};
use crate::network::{Links, Portrait, Replica};
use crate::value::NodeId;

#[derive(Default)]
pub(super) struct Structure {
    /// By node index.
    pub members: Vec<Arc<Member>>,
    links: Arc<Links>,
    scopes: Vec<Option<Arc<RunningScope>>>,
    /// The network's counts of changes to nodes and to links.
    revisions: [u64; 2],
    /// Those that it does not share with the structure before.
    pub bytes: usize,
}

pub(super) struct Member {
    pub portrait: Portrait,
    origin: Origin,
    spawned: Vec<NodeId>,
    owned: Vec<NodeId>,
}

fn revisions(instances: &Instances) -> [u64; 2] {
    let changes = &instances.network.changes;
    [changes.structure_revision, changes.wiring_revision]
}

impl Member {
    fn of(instances: &Instances, index: usize) -> Self {
        let portrait = instances.network.portrait(index);
        let id = portrait.id(index);
        Self {
            origin: instances.origins[index].clone(),
            spawned: instances
                .spawned
                .get(&id)
                .into_iter()
                .flatten()
                .copied()
                .collect(),
            owned: instances.owned.get(&id).cloned().unwrap_or_default(),
            portrait,
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.portrait.bytes()
            + size_of::<NodeId>() * (self.spawned.len() + self.owned.len())
    }
}

impl Structure {
    pub fn is_current(&self, instances: &Instances) -> bool {
        self.revisions == revisions(instances)
    }

    /// The present structure. The first costs the recording nothing: it is a copy of the scene.
    pub fn of(instances: &Instances, before: Option<&Self>) -> Self {
        let empty = Self::default();
        let old = before.unwrap_or(&empty);
        let mut bytes = 0;
        let mut is_maker = vec![false; instances.network.node_places()];
        for maker in instances.spawned.keys().chain(instances.owned.keys()) {
            is_maker[maker.index()] = true;
        }
        let member = |(index, is_maker): (usize, bool)| {
            let is_same = |it: &&Arc<Member>| {
                let id = it.portrait.id(index);
                let made_the_same = || {
                    instances
                        .spawned
                        .get(&id)
                        .into_iter()
                        .flatten()
                        .eq(&it.spawned)
                        && instances.owned.get(&id).into_iter().flatten().eq(&it.owned)
                };
                instances.network.resembles(index, &it.portrait)
                    && it.origin == instances.origins[index]
                    && (!is_maker || made_the_same())
            };
            old.members
                .get(index)
                .filter(is_same)
                .cloned()
                .unwrap_or_else(|| {
                    let new = Member::of(instances, index);
                    bytes += new.bytes();
                    Arc::new(new)
                })
        };
        let members: Vec<_> = is_maker.into_iter().enumerate().map(member).collect();
        let scope = |(id, scope): (usize, &Option<RunningScope>)| {
            let scope = scope.as_ref()?;
            let is_same = |it: &Arc<RunningScope>| {
                it.instance == scope.instance
                    && it.root == scope.root
                    && it.nodes.values().eq(scope.nodes.values())
            };
            let kept = old.scopes.get(id).cloned().flatten().filter(is_same);
            Some(kept.unwrap_or_else(|| {
                /// A name, an id, a hash and an index.
                const BYTES_PER_NAME: usize = 48;
                bytes += size_of::<RunningScope>() + BYTES_PER_NAME * scope.nodes.len();
                Arc::new(scope.clone())
            }))
        };
        let scopes: Vec<_> = instances.scopes.iter().enumerate().map(scope).collect();
        let revisions = revisions(instances);
        let mut links = old.links.clone();
        if revisions[1] != old.revisions[1] {
            links = instances.network.copy_links().into();
            bytes += links.bytes();
        }
        bytes += size_of_val(&members[..]) + size_of_val(&scopes[..]);
        Self {
            members,
            links,
            scopes,
            revisions,
            bytes: before.map_or(0, |_| bytes),
        }
    }

    /// Gives this structure to a replica that has `old`.
    pub fn install(&self, old: &Self, instances: &mut Instances, replica: &mut Replica) {
        for (index, gone) in old.members.iter().enumerate() {
            if self
                .members
                .get(index)
                .is_none_or(|it| !Arc::ptr_eq(it, gone))
            {
                instances.spawned.remove(&gone.portrait.id(index));
                instances.owned.remove(&gone.portrait.id(index));
            }
        }
        instances
            .origins
            .resize(self.members.len(), Origin::default());
        for (index, member) in self.members.iter().enumerate() {
            if old
                .members
                .get(index)
                .is_some_and(|it| Arc::ptr_eq(it, member))
            {
                continue;
            }
            replica.install(&mut instances.network, index, &member.portrait);
            instances.origins[index] = member.origin.clone();
            let id = member.portrait.id(index);
            if !member.spawned.is_empty() {
                instances.spawned.insert(id, member.spawned.clone().into());
            }
            if !member.owned.is_empty() {
                instances.owned.insert(id, member.owned.clone());
            }
        }
        replica.rewire(&mut instances.network, self.members.len(), &self.links);
        instances.scopes.resize(self.scopes.len(), None);
        for (id, scope) in self.scopes.iter().enumerate() {
            let had = old.scopes.get(id).and_then(Option::as_ref);
            if had.map(Arc::as_ptr) != scope.as_ref().map(Arc::as_ptr) {
                instances.scopes[id] = scope.as_deref().cloned();
            }
        }
    }
}
