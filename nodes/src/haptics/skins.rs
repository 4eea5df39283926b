//! The Shapes that have a surface, read again only when they change and a hand is near.

use std::collections::HashMap;

use fieldroute_core::{ChangeFeed, NodeId};
use fieldroute_haptics::{Bound, Faces, Id, MOST_HANDS, Pose, Stiffness, Surface};

use super::forms::Felt;
use crate::facets::{Feel, Touches};
use crate::library::{
    AnyDevice, Appearance, HapticTool, HapticsOptions, MultiDeviceSurface, RigidBody, Shape,
    ToggleGroup,
};
use crate::meshes::{self, Meshes};
use crate::physics::Physics;
use crate::reader::Reader;
use crate::tree::Tree;

/// One use of a Shape with a surface.
pub(super) struct Skin {
    pub id: Id,
    entry: usize,
    /// The one that is felt, and the one that is drawn. Both tell of touches.
    pub geometries: [Option<NodeId>; 2],
    surface: NodeId,
    is_stale: bool,
    /// `None` until it is first read.
    pub carrier: Option<Option<NodeId>>,
    /// `None` while it cannot be felt.
    pub felt: Option<Felt>,
    /// Its place in its object, as the loop was last told.
    pub offset: Pose,
    pub faces: Faces,
    pub surfaces: [Option<Surface>; MOST_HANDS],
}

#[derive(Default)]
pub(super) struct Skins {
    /// In the order of the tree.
    pub all: Vec<Skin>,
    pub place_of: HashMap<Id, usize>,
    /// The skins that must be read again when a node changes.
    made_of: HashMap<NodeId, Vec<usize>>,
    /// For each body that carries any: their places, and how far they reach from its origin, m.
    pub carried: HashMap<NodeId, (Vec<usize>, f64)>,
    /// What each device held when their surfaces were last checked.
    bounds: Vec<Option<Bound>>,
    changed: Vec<NodeId>,
}

impl Skins {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn forget_limits(&mut self) {
        self.bounds.clear();
    }

    pub fn survey(&mut self, reader: &mut Reader<'_>, tree: &Tree) {
        let mut old: HashMap<Id, Skin> = self.all.drain(..).map(|it| (it.id, it)).collect();
        *self = Self::default();
        for (index, entry) in tree.entries.iter().enumerate() {
            let shape = entry.node;
            if !reader.is::<Shape>(shape) {
                continue;
            }
            let appearance = reader.part_of_type::<Appearance>(shape, Shape::appearance);
            let geometries =
                [Shape::hapticGeometry, Shape::geometry].map(|it| reader.part(shape, it));
            let Some(surface) = appearance.and_then(|it| reader.part(it, Appearance::surface))
            else {
                if geometries[0].is_some() {
                    reader.warn_about(
                        shape,
                        Shape::hapticGeometry,
                        "it is not felt, as the Shape's Appearance has no `surface`",
                    );
                }
                continue;
            };
            // What a hand carries is not there to be felt.
            let is_carried = tree
                .ancestors(index)
                .any(|it| reader.is::<AnyDevice>(it.node) || reader.is::<HapticTool>(it.node));
            let Some(geometry) = geometries[0].or(geometries[1]).filter(|_| !is_carried) else {
                continue;
            };
            let place = self.all.len();
            for part in [geometry, surface]
                .into_iter()
                .flat_map(|it| meshes::parts(reader.graph, it))
            {
                self.made_of.entry(part).or_default().push(place);
            }
            self.place_of.insert(entry.id, place);
            self.all.push(Skin {
                id: entry.id,
                entry: index,
                geometries: [Some(geometry), geometries[1].filter(|it| *it != geometry)],
                surface,
                is_stale: true,
                carrier: None,
                felt: old.remove(&entry.id).and_then(|it| it.felt),
                offset: Pose::identity(),
                faces: Faces::Front,
                surfaces: [None; MOST_HANDS],
            });
        }
    }

    /// Reads those again that have changed, unless a body carries them. `bounds` are the devices'.
    pub fn update(
        &mut self,
        source: &mut Source<'_, '_>,
        feed: Option<ChangeFeed>,
        bounds: &[Option<Bound>],
    ) {
        self.changed.clear();
        if let Some(feed) = feed {
            source.reader.graph.take_changes(feed, &mut self.changed);
        }
        if self.all.is_empty() {
            return;
        }
        let mut urgent = Vec::new();
        if self.bounds != bounds {
            self.bounds = bounds.to_vec();
            urgent.extend(0..self.all.len());
        }
        for &node in &self.changed {
            urgent.extend(self.made_of.get(&node).into_iter().flatten());
            let is_body = source.reader.is::<RigidBody>(node);
            for entry in source.tree.uses(node) {
                let first_from = |entry: usize| self.all.partition_point(|it| it.entry < entry);
                for place in first_from(entry)..first_from(source.tree.entries[entry].end) {
                    // One that only goes along with its body can wait until that is near.
                    match self.all[place].carrier {
                        Some(Some(_)) if is_body => self.all[place].is_stale = true,
                        _ => urgent.push(place),
                    }
                }
            }
        }
        urgent.sort_unstable();
        urgent.dedup();
        for place in urgent {
            self.all[place].is_stale = true;
            self.refresh(source, place);
        }
    }

    pub fn refresh(&mut self, source: &mut Source<'_, '_>, place: usize) {
        let skin = &mut self.all[place];
        if !std::mem::take(&mut skin.is_stale) {
            return;
        }
        skin.read(source, &self.bounds);
        let Some(felt) = &skin.felt else {
            return;
        };
        let is_new = skin.carrier.is_none();
        let carrier = *skin.carrier.get_or_insert_with(|| {
            let mut above = source.tree.ancestors(skin.entry).map(|it| it.node);
            // H3D's scenes draw a body apart from it, by a geometry that both use.
            let by_geometry = || {
                skin.geometries.into_iter().flatten().find_map(|it| {
                    source
                        .physics
                        .body_made_of(it, felt.pose.translation.vector)
                })
            };
            above
                .find(|&it| source.reader.is::<RigidBody>(it))
                .or_else(by_geometry)
        });
        if let Some((body, origin)) =
            carrier.and_then(|it| Some((it, source.physics.origin_of(it)?)))
        {
            let (places, reach) = self.carried.entry(body).or_default();
            places.extend(is_new.then_some(place));
            *reach = reach.max(felt.distance_to(origin) + 2.0 * felt.radius);
        }
    }
}

/// What skins are read from.
pub(crate) struct Source<'a, 'b> {
    pub reader: &'a mut Reader<'b>,
    pub tree: &'a Tree,
    pub meshes: &'a mut Meshes,
    pub physics: &'a Physics,
}

impl Skin {
    fn read(&mut self, source: &mut Source<'_, '_>, bounds: &[Option<Bound>]) {
        let Source {
            reader,
            tree,
            meshes,
            ..
        } = source;
        let old = self.felt.take();
        let Some(geometry) =
            self.geometries[0].filter(|_| is_switched_on(reader, tree, self.entry))
        else {
            return;
        };
        let matrix = tree.matrix_above(reader.graph, self.entry);
        self.felt = Felt::of(reader, meshes, geometry, &matrix, old);
        self.faces = faces(
            reader,
            geometry,
            self.felt.as_ref().is_some_and(|it| it.is_two_sided),
        );
        let each = reader
            .is::<MultiDeviceSurface>(self.surface)
            .then(|| reader.get(self.surface, MultiDeviceSurface::surface));
        self.surfaces = std::array::from_fn(|hand| {
            let node = match &each {
                Some(each) => reader.graph.stand_in(*each.get(hand)?),
                None => self.surface,
            };
            let surface = reader.facet::<Feel>(node)?.0(reader, node);
            if let Some(Some(bound)) = bounds.get(hand) {
                warn_if_beyond(reader, node, &surface, bound);
            }
            Some(surface)
        });
    }
}

fn faces(reader: &mut Reader<'_>, geometry: NodeId, is_two_sided: bool) -> Faces {
    let options = reader
        .facet::<Touches>(geometry)
        .map(|it| reader.get(geometry, it.options));
    let options = options
        .iter()
        .flat_map(|it| it.iter())
        .map(|&it| reader.graph.stand_in(it));
    let options = options
        .into_iter()
        .find(|&it| reader.is::<HapticsOptions>(it));
    match options
        .map(|it| reader.get(it, HapticsOptions::touchableFace))
        .as_deref()
    {
        Some("FRONT") => Faces::Front,
        Some("BACK") => Faces::Back,
        Some("FRONT_AND_BACK") => Faces::Both,
        _ if is_two_sided => Faces::Both,
        _ => Faces::Front,
    }
}

fn warn_if_beyond(reader: &mut Reader<'_>, node: NodeId, surface: &Surface, bound: &Bound) {
    let mut check = |what: &str, asked: f64, most: f64, unit: &str| {
        if asked > most * (1.0 + 1e-6) {
            let (asked, most) = (asked as f32, most as f32);
            reader.warn(node, format!("its {what} of {asked} {unit} is beyond the device's limit, and is rendered as {most} {unit}"));
        }
    };
    if let Stiffness::Absolute(stiffness) = surface.stiffness {
        check("stiffness", stiffness, bound.most.stiffness, "N/m");
    }
    check("damping", surface.damping, bound.most.damping, "N·s/m");
}

/// Whether every group above an entry passes it on to the force loop. What is only hidden is still felt.
pub(super) fn is_switched_on(reader: &mut Reader<'_>, tree: &Tree, entry: usize) -> bool {
    tree.path_up(entry)
        .zip(tree.path_up(entry).skip(1))
        .all(|(child, parent)| {
            let group = &tree.entries[parent];
            if reader.is::<ToggleGroup>(group.node) {
                return reader.get(group.node, ToggleGroup::hapticsOn);
            }
            let above = |graph: &mut _| tree.matrix_above(graph, parent);
            (group.grouping.as_ref()).is_none_or(|it| {
                it.shows_child(reader.graph, group.node, tree.entries[child].place, &above)
            })
        })
}
