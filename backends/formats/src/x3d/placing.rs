//! Decides which of a node's fields each of its children goes in.

use std::collections::HashSet;

use fieldroute_core::{FieldInfo, FieldType, Name, NodeType, Role};

use super::vocabulary::{UNPLACED, default_container, is_only_in_h3d};

pub(super) struct Child<'a> {
    pub name: Name,
    pub type_name: &'a str,
    /// `None` if the type is not registered. Any field can hold such a node.
    pub node_type: Option<&'a NodeType>,
    /// The field that the file names for it.
    pub container: Option<&'a str>,
    pub offset: usize,
}

pub(super) struct Parent<'a> {
    pub node_type: &'a NodeType,
    pub is_known: bool,
    /// X3D's major version.
    pub version: u32,
}

impl<'a> Parent<'a> {
    /// A field for each child.
    pub fn place(&self, children: &[Child<'a>]) -> Vec<&'a str> {
        // Children that name their field rightly choose first, and those that name it wrongly last.
        let mut fields: Vec<_> = (children.iter())
            .map(|child| child.container.filter(|it| self.takes(it, child)))
            .collect();
        let mut filled: HashSet<&str> = fields.iter().flatten().copied().collect();
        // X3D 4 changed the default within a MetadataSet from `metadata`, which holds one node, to
        // `value`.
        let unplaced = fields.iter().filter(|it| it.is_none()).count();
        if &*self.node_type.name == "MetadataSet" && (self.version >= 4 || unplaced > 1) {
            filled.insert("metadata");
        }
        for is_wrong in [false, true] {
            for (child, field) in children.iter().zip(&mut fields) {
                if field.is_none() && child.container.is_some() == is_wrong {
                    *field = self.choose(child, &filled);
                    filled.extend(*field);
                }
            }
        }
        fields
            .into_iter()
            .map(|it| it.unwrap_or(UNPLACED))
            .collect()
    }

    fn field(&self, name: &str) -> Option<&'a FieldInfo> {
        self.node_type.fields.iter().find(|it| &*it.name == name)
    }

    fn takes(&self, field: &str, child: &Child<'_>) -> bool {
        match self.field(field) {
            Some(field) => fits(field, child),
            None => {
                !self.is_known || field == UNPLACED || is_only_in_h3d(&self.node_type.name, field)
            }
        }
    }

    fn choose(&self, child: &Child<'a>, filled: &HashSet<&str>) -> Option<&'a str> {
        let has_room =
            |it: &&FieldInfo| it.field_type() == FieldType::MFNode || !filled.contains(&*it.name);
        let is_metadata = child
            .node_type
            .is_some_and(|it| it.roles.contains(&Role::METADATA));
        if is_metadata && !filled.contains("metadata") {
            return Some("metadata");
        }
        // H3D's field takes only a geometry that names it.
        let mut fitting = (self.node_type.fields.iter())
            .filter(|it| fits(it, child) && &*it.name != "hapticGeometry");
        let found = if child.node_type.is_some() && self.is_known {
            let replaced = fitting.clone().next().filter(|_| child.container.is_none());
            let usual = default_container(child.type_name);
            let usual = fitting
                .clone()
                .find(|it| usual != "children" && &*it.name == usual && has_room(it));
            usual.or_else(|| fitting.find(has_room)).or(replaced)
        } else {
            let usual = default_container(child.type_name);
            if self.takes(usual, child) {
                return Some(usual);
            }
            // Nothing says what an unknown node is, so it must not displace one that is known.
            fitting.find(|it| it.field_type() == FieldType::MFNode && it.no_effect.is_none())
        };
        found.map(|it| &*it.name)
    }
}

fn fits(field: &FieldInfo, child: &Child<'_>) -> bool {
    field.holds_nodes() && child.node_type.is_none_or(|it| it.fits(field))
}
