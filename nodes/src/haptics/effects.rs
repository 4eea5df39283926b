//! The force effects in the scene's tree.

use std::collections::HashMap;
use std::sync::Arc;

use fieldroute_core::{Field, NodeId, Stamp};
use fieldroute_haptics::{Formula, Id, Law};
use nalgebra::Matrix4;

use super::forms::Felt;
use super::skins::is_switched_on;
use crate::facets::{ForceEffect, Recipe};
use crate::library::{GeneralFunction, MagneticGeometryEffect};
use crate::meshes::Meshes;
use crate::placement::Placement;
use crate::reader::Reader;
use crate::tree::Tree;

/// One use of an effect.
pub(super) struct Effect {
    pub id: Id,
    pub node: NodeId,
    pub facet: ForceEffect,
    entry: usize,
    felt: Option<Felt>,
    /// With the newest write to their texts.
    formulas: Option<(Stamp, Arc<[Option<Formula>; 3]>)>,
}

#[derive(Default)]
pub(super) struct Effects(pub Vec<Effect>);

impl Effects {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn survey(&mut self, reader: &mut Reader<'_>, tree: &Tree) {
        let mut forms: HashMap<Id, Felt> = self
            .0
            .drain(..)
            .filter_map(|it| Some((it.id, it.felt?)))
            .collect();
        for (index, entry) in tree.entries.iter().enumerate() {
            if let Some(facet) = reader.facet::<ForceEffect>(entry.node) {
                self.0.push(Effect {
                    id: entry.id,
                    node: entry.node,
                    facet,
                    entry: index,
                    felt: forms.remove(&entry.id),
                    formulas: None,
                });
            }
        }
    }

    /// Those that act now.
    pub fn read(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        meshes: &mut Meshes,
    ) -> Vec<fieldroute_haptics::Effect> {
        self.0
            .iter_mut()
            .filter_map(|it| it.read(reader, tree, meshes))
            .collect()
    }
}

impl Effect {
    fn read(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        meshes: &mut Meshes,
    ) -> Option<fieldroute_haptics::Effect> {
        let node = self.node;
        (reader.get(node, self.facet.enabled) && is_switched_on(reader, tree, self.entry))
            .then_some(())?;
        let matrix = tree.matrix_above(reader.graph, self.entry);
        let Some(placement) = Placement::of(&matrix) else {
            reader.warn(node, "it does nothing, as a Transform above it has no size");
            return None;
        };
        let law = match self.facet.recipe {
            Recipe::Plain(read) => read(reader, node, &placement)?,
            Recipe::Magnet => {
                let geometry = reader.part(node, MagneticGeometryEffect::geometry);
                self.felt =
                    geometry.and_then(|it| Felt::of(reader, meshes, it, &matrix, self.felt.take()));
                let Some((pose, form)) = self
                    .felt
                    .as_mut()
                    .and_then(|it| Some((it.pose, it.form(true)?)))
                else {
                    reader.warn(
                        node,
                        "it does nothing, as it has no geometry to pull towards",
                    );
                    return None;
                };
                let tether = MagneticGeometryEffect::tether(reader, node, placement.scale.amax());
                Law::Magnet { form, pose, tether }
            }
            Recipe::Formulas(fields, arguments) => Law::Formulas {
                parts: self.formulas(reader, fields, arguments),
                to_local: Matrix4::<f64>::try_inverse(matrix.cast())?,
                axes: placement.axes().cast(),
            },
        };
        let devices = reader.get(node, self.facet.devices);
        let bits = devices
            .iter()
            .map(|&it| 1_u32.checked_shl(it.unsigned_abs()).unwrap_or(0));
        Some(fieldroute_haptics::Effect {
            id: self.id,
            hands: bits.reduce(|all, it| all | it).unwrap_or(u32::MAX),
            law,
        })
    }

    fn formulas(
        &mut self,
        reader: &mut Reader<'_>,
        fields: [Field<Option<NodeId>>; 3],
        arguments: &[usize],
    ) -> Arc<[Option<Formula>; 3]> {
        let functions = fields.map(|it| reader.part_of_type::<GeneralFunction>(self.node, it));
        let texts = [GeneralFunction::function, GeneralFunction::params];
        let stamps = functions
            .iter()
            .flatten()
            .flat_map(|&node| texts.map(|it| (node, it)));
        let stamp = stamps
            .map(|(node, it)| reader.graph.stamp(node, it.index()))
            .max()
            .unwrap_or_default();
        if let Some((_, parts)) = self.formulas.as_ref().filter(|it| it.0 == stamp) {
            return Arc::clone(parts);
        }
        let parts = Arc::new(functions.map(|function| {
            let node = function?;
            let [text, params] = texts.map(|it| reader.get(node, it));
            let formula = GeneralFunction::formula(&text, &params, arguments);
            // A fault in what was authored has been reported with the file.
            let is_known =
                stamp == Stamp::default() && GeneralFunction::check(&text, &params).is_some();
            formula
                .inspect_err(|why| {
                    if !is_known {
                        reader.warn(node, why)
                    }
                })
                .ok()
        }));
        self.formulas = Some((stamp, Arc::clone(&parts)));
        parts
    }
}
