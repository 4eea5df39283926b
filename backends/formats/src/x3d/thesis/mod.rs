//! The dialect of Per Engström's thesis of 2006. Its `PS*` types exist only while a file is read:
//! then each node becomes one of Fieldroute's, under the same name.

mod bodies;
mod constraints;
mod draft;
mod rewiring;
mod simulator;
mod types;

use std::collections::HashSet;

use fieldroute_core::{Catalog, Document, Name, NodeType, Registry, ScopeName, Subject};

use super::report::Report;
use super::tree::Tree;
use super::units::Units;
use draft::Translation;
pub(super) use types::{is_repeatable, spelling};

/// What the dialect's nodes become.
const TARGETS: &str = "AngleJoint BallJoint CollidableShape Compare ContactMaterial DistanceJoint \
    FixedJoint Generic6DOFJoint Group HapticTool Import MetadataSet MetadataString RigidBody \
    RigidBodyCollection Shape SingleAxisHingeJoint SliderJoint";

/// `registry` and the dialect's types, if the file uses any and they can be translated.
pub(super) fn registry_for(tree: &Tree<'_>, registry: &Registry) -> Option<Registry> {
    let is_used = tree.elements.iter().any(|it| spelling(it.name).is_some());
    let has = |name: &str| registry.get(name).is_some();
    (is_used && TARGETS.split(' ').all(has) && !types::NAMES.iter().any(|it| has(it)))
        .then(|| types::added_to(registry))
}

/// Leaves no node of the dialect's types, which `registry` has.
pub(super) fn translate(
    document: &mut Document,
    registry: &Registry,
    units: &Units,
    report: &mut Report,
) {
    warn_if_no_simulator(document, report);
    let catalog = Catalog::new(registry, document);
    let is_body = |it: &NodeType| it.fits_anywhere() || it.roles.contains(&types::BODY);
    let bodily: HashSet<Name> = (document.prototypes.keys())
        .filter(|it| catalog.named(it).is_some_and(|it| is_body(it)))
        .cloned()
        .collect();
    let names: Vec<ScopeName> = document.scopes().map(|(name, _)| name).collect();
    for name in names {
        report.enter(name.clone());
        let Some(scope) = document.scope_mut(&name) else {
            continue;
        };
        let mut translation = Translation::new(scope, registry, units, &bodily, report);
        simulator::translate(&mut translation);
        bodies::translate(&mut translation);
        constraints::translate(&mut translation);
        rewiring::rewire(&mut translation);
    }
    report.enter(ScopeName::Scene);
}

fn warn_if_no_simulator(document: &Document, report: &mut Report) {
    let first = |type_name: &str| {
        document.scopes().find_map(|(scope, it)| {
            let (name, _) = (it.nodes.iter()).find(|(_, it)| &*it.type_name == type_name)?;
            Some((scope, name.clone()))
        })
    };
    if let (None, Some((scope, body))) = (first("PhysicSimulator"), first("PSRigidBody")) {
        let message = "this file has no PhysicSimulator: unless a scene that inlines it has one, \
            its bodies get the gravity, damping and mixing of Fieldroute's default world";
        report.enter(scope);
        report.warn(Subject::Node(body), message);
    }
}
