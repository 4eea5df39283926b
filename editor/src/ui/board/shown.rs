//! Decides which nodes get cards, and which fields get rows.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use egui::Rect;
use fieldroute_core::{Endpoint, FieldInfo, Name, NodeType, Role, ScopeName};
use fieldroute_nodes::roles;

use super::card::{Card, Row, RowKind};
use crate::ui::editing::Here;

/// A scope with more cards than this opens on its routed and physical nodes.
const READABLE_CARDS: usize = 80;
/// A type with no more fields than this shows them all.
const FEW_FIELDS: usize = 6;

pub(super) struct Shown<'a> {
    here: Here<'a>,
    /// The parts with no card of their own, by the Shapes that have them.
    parts: HashMap<&'a Name, Vec<Name>>,
    pub folded: HashSet<Name>,
    driven: HashSet<&'a Endpoint>,
    routed_on: HashSet<&'a Endpoint>,
    routed_fields: HashMap<&'a Name, Vec<&'a Name>>,
}

impl<'a> Shown<'a> {
    pub fn new(here: Here<'a>, has_place: impl Fn(&Name) -> bool) -> Self {
        let routes = || here.scope.routes.iter();
        let mut shown = Self {
            here,
            parts: HashMap::new(),
            folded: HashSet::new(),
            driven: routes().map(|it| &it.to).collect(),
            routed_on: routes().map(|it| &it.from).collect(),
            routed_fields: HashMap::new(),
        };
        for end in routes().flat_map(|it| [&it.from, &it.to]) {
            shown
                .routed_fields
                .entry(&end.node)
                .or_default()
                .push(&end.field);
        }
        let is_shape = |name: &Name| !here.is_instance(name) && here.plays(name, roles::SHAPE);
        for shape in here.scope.nodes.keys().filter(|it| is_shape(it)) {
            let mut parts: Vec<Name> = Vec::new();
            let mut waiting = vec![shape];
            while let Some(holder) = waiting.pop() {
                parts.extend((holder != shape).then(|| holder.clone()));
                for held in here.contents_of(holder).map(|it| it.held) {
                    let is_new = !parts.contains(held) && !waiting.contains(&held);
                    if is_new
                        && here.scope.nodes.contains_key(held)
                        && !has_place(held)
                        && !is_shape(held)
                    {
                        waiting.push(held);
                    }
                }
            }
            shown.folded.extend(parts.iter().cloned());
            shown.parts.insert(shape, parts);
        }
        shown
    }

    /// The nodes that have cards, in the document's order.
    pub fn nodes(&self, has_place: impl Fn(&Name) -> bool) -> Vec<Name> {
        let nodes = &self.here.scope.nodes;
        let is_content = |name: &Name| !self.here.plays(name, Role::METADATA);
        let unfolded = nodes.keys().filter(|it| !self.folded.contains(*it));
        let is_small = unfolded
            .clone()
            .filter(|it| is_content(it))
            .nth(READABLE_CARDS)
            .is_none();
        let is_routed = |name: &Name| self.routed_fields.contains_key(name);
        let is_notable = |name: &Name| {
            is_routed(name)
                || self
                    .parts
                    .get(name)
                    .is_some_and(|parts| parts.iter().any(is_routed))
                || self
                    .here
                    .type_of(name)
                    .is_some_and(|it| it.category == "Physics")
        };
        let mut shown: Vec<Name> = unfolded
            .filter(|it| (is_small && is_content(it)) || has_place(it) || is_notable(it))
            .cloned()
            .collect();
        if shown.is_empty() {
            let roots = self
                .here
                .scope
                .root
                .iter()
                .take(READABLE_CARDS)
                .cloned()
                .collect();
            shown = self.here.in_order(&roots);
        }
        if *self.here.name != ScopeName::Scene {
            shown.insert(0, Endpoint::SELF.into());
        }
        shown
    }

    /// A node's card, yet to be put somewhere.
    pub fn card(&self, name: &Name, is_expanded: bool) -> Option<Card> {
        let mut card = Card {
            name: name.clone(),
            node_type: self.here.type_of(name)?,
            rect: Rect::ZERO,
            rows: Vec::new(),
            folded: self.parts.get(name).cloned().unwrap_or_default(),
            hidden: 0,
            is_expanded,
            is_instance: self.here.is_instance(name),
        };
        let shows_all = card.is_instance
            || card.is_interface()
            || card.node_type.fields.len() <= FEW_FIELDS + 1;
        let node_type = card.node_type.clone();
        self.add_rows(&mut card, name, &node_type, shows_all);
        for part in card.folded.clone() {
            let Some(owner) = self.here.type_of(&part) else {
                continue;
            };
            let start = card.rows.len();
            self.add_rows(&mut card, &part, &owner, false);
            let is_form = owner.roles.contains(&roles::GEOMETRY);
            if is_form || card.rows.len() > start {
                card.rows.insert(
                    start,
                    self.row(Endpoint::new(part, ""), &owner, RowKind::Heading),
                );
            }
        }
        Some(card)
    }

    fn add_rows(&self, card: &mut Card, node: &Name, owner: &Arc<NodeType>, shows_all: bool) {
        let scope = self.here.scope;
        let authored = scope.nodes.get(node).map(|it| &it.fields);
        let routed = self.routed_fields.get(node).map_or(&[][..], Vec::as_slice);
        let chosen = scope.pins.get(node).map_or(&[][..], Vec::as_slice);
        let declared = scope.nodes.get(node).map_or(&[][..], |it| &it.declares);
        let is_declared = |info: &FieldInfo| declared.iter().any(|it| it.name == info.name);
        // A row is no place for code.
        let is_plain = |it: &FieldInfo| {
            !["metadata", "sourceCode"].contains(&&*it.name) && it.no_effect.is_none()
        };
        for (index, info) in owner.fields.iter().enumerate() {
            let value = authored.and_then(|it| it.get(&info.name));
            let held = value.map_or(&[][..], |it| it.nodes());
            let is_folded_in = !held.is_empty() && held.iter().all(|it| card.folded.contains(it));
            let is_wanted = routed.contains(&&info.name) || chosen.contains(&info.name);
            let is_telling = is_plain(info)
                && (value.is_some() || info.is_principal || is_declared(info) || shows_all);
            let is_wired = !held.is_empty();
            if is_wanted
                || (card.is_expanded && is_plain(info))
                || (!is_folded_in && (is_telling || is_wired))
            {
                card.rows.push(self.row(
                    Endpoint::new(node.clone(), info.name.clone()),
                    owner,
                    RowKind::Field(index),
                ));
            } else if is_plain(info) {
                card.hidden += 1;
            }
        }
        let named = authored
            .into_iter()
            .flat_map(|it| it.keys())
            .chain(routed.iter().copied());
        let mut unknown: Vec<&Name> = named.filter(|it| owner.field(it).is_none()).collect();
        unknown.sort();
        unknown.dedup();
        card.rows.extend(unknown.into_iter().map(|it| {
            self.row(
                Endpoint::new(node.clone(), it.clone()),
                owner,
                RowKind::Unknown,
            )
        }));
    }

    fn row(&self, field: Endpoint, owner: &Arc<NodeType>, kind: RowKind) -> Row {
        Row {
            is_driven: self.driven.contains(&field),
            is_routed_on: self.routed_on.contains(&field),
            field,
            owner: owner.clone(),
            kind,
        }
    }
}
