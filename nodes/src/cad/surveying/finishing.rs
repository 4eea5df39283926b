//! Removes the dissolved groups, and hands their names on.

use fieldroute_core::{Edit, Name, NodeDef, ScopeName};
use rayon::prelude::*;

use super::Survey;
use crate::cad::copying::own_name;
use crate::cad::drafting::{Names, prune};
use crate::cad::model::Model;

impl Survey<'_> {
    pub(super) fn finish(mut self, has_physics: bool) -> Model {
        let mut frame = self.copier.document;
        let is_retained = |name: &Name| {
            self.retained
                .iter()
                .any(|&it| self.reader.graph.name_of(it) == Some(name))
        };
        self.dissolved.retain(|it| !is_retained(it));
        // An Import names a node in an Inline, which has been copied if it is needed.
        let is_cut_off = |node: &NodeDef| {
            &*node.type_name == "Import" && node.held().any(|it| self.dissolved.contains(it))
        };
        let imports: Vec<Name> = frame
            .scene
            .nodes
            .iter()
            .filter(|it| is_cut_off(it.1))
            .map(|it| it.0.clone())
            .collect();
        frame.scene.root.retain(|it| !imports.contains(it));
        self.dissolved.extend(imports);
        for route in prune(&mut frame.scene, self.dissolved) {
            self.warnings.push(format!(
                "the route from {} to {} is dropped, as one end was a group around parts",
                route.from, route.to
            ));
        }
        let mut names = Names::beside(&frame.scene);
        let mut rename = |from: &Name, wanted: &str| {
            let edit = Edit::RenameNode {
                scope: ScopeName::Scene,
                from: from.clone(),
                to: names.fresh(wanted),
            };
            match (frame.apply(&edit), edit) {
                (Ok(_), Edit::RenameNode { to, .. }) => Some(to),
                _ => None,
            }
        };
        for (group, title) in self.heirs {
            let renamed = rename(&group, &title);
            (self
                .parts
                .iter_mut()
                .filter(|it| it.home.as_ref() == Some(&group)))
            .for_each(|it| it.home = renamed.clone().or(it.home.take()));
        }
        // A part's own Shape gives its name up to the body.
        for (index, entry) in self.tree.entries.iter().enumerate() {
            let is_whole_part =
                !self.ownership.shapes[index].is_empty() && !self.ownership.is_animated[index];
            if let Some(name) = own_name(self.reader.graph, entry.node)
                .filter(|_| is_whole_part && self.ownership.titles[index].is_some())
            {
                rename(&name, &format!("{name}_shape"));
            }
        }
        self.parts
            .par_iter_mut()
            .for_each(|it| it.surface = std::mem::take(&mut it.surface).welded());
        Model {
            import: self.import,
            frame,
            parts: self.parts,
            hidden: self.hidden,
            warnings: self.warnings,
            has_physics,
        }
    }
}
