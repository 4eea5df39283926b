//! Tells the edits that have no path to simulated state, and so leave the past of a run true.

use std::collections::HashSet;

use fieldroute_core::{
    Access, Authored, Behaviour, Declared, Edit, Endpoint, FieldInfo, Graph, Input, NodeType,
    Scope, Text, Value,
};

use crate::facets::{BackgroundSource, FogSource, LightSource, MaterialSource, Outlook};
use crate::library::{RigidBody, Script, Take, Timeline};
use crate::substances::AUTO;

pub(crate) struct Inertness<'a> {
    pub graph: &'a Graph,
    pub inputs: &'a [Input],
    /// Whether anything has depended on where the viewer is.
    pub is_viewer_felt: bool,
}

impl Inertness<'_> {
    /// Whether `edit` only changes looks that nothing else writes or reads. In doubt, it does not.
    pub fn holds_for(&self, edit: &Edit) -> bool {
        let is_inert = |step: &Edit| match step {
            Edit::SetField {
                scope,
                field,
                value: None | Some(Authored::Value(_)),
            } => (self.graph.document().scope(scope))
                .is_some_and(|it| self.reaches_only_looks(it, field)),
            other => other.is_layout_only(),
        };
        edit.steps().all(is_inert)
    }

    fn scopes(&self) -> impl Iterator<Item = &Scope> {
        let linked = self
            .graph
            .catalog()
            .library()
            .prototypes
            .values()
            .map(|it| &it.body);
        self.graph
            .document()
            .scopes()
            .map(|(_, it)| it)
            .chain(linked)
    }

    /// Whether any run may send a value to a field of this name, past routes.
    fn may_be_sent(&self, field: &Endpoint) -> bool {
        let is_it =
            |to: &Endpoint| to.node.ends_with(&*field.node) && to.field.contains(&*field.field);
        let mut nodes = self.scopes().flat_map(|it| it.nodes.values());
        self.inputs.iter().any(|it| is_it(&it.to))
            || nodes.any(
                |node| match (&*node.type_name, node.fields.get(Take::field.name())) {
                    (Script::NAME, _) => true,
                    (Take::NAME, Some(Authored::Value(Value::MFString(fields)))) => fields
                        .iter()
                        .any(|it| it.parse().is_ok_and(|it| is_it(&it))),
                    _ => false,
                },
            )
    }

    fn infers_substances(&self) -> bool {
        let (name, auto) = (
            RigidBody::substance.name(),
            Authored::Value(Text::from(AUTO).into()),
        );
        let may_infer = |scope: &Scope| {
            scope.routes.iter().any(|it| &*it.to.field == name)
                || scope
                    .nodes
                    .values()
                    .any(|it| it.fields.get(name) == Some(&auto))
        };
        self.scopes().any(may_infer) || self.may_be_sent(&Endpoint::new("", name))
    }

    fn is_look(&self, node_type: &NodeType, field: &FieldInfo) -> bool {
        let is_playback = node_type.facet::<Timeline>().is_some()
            && [Timeline::r#loop.name(), Timeline::speed.name()].contains(&&*field.name);
        let is_lighting = node_type.facet::<LightSource>().is_some()
            || node_type.facet::<FogSource>().is_some()
            || node_type.facet::<BackgroundSource>().is_some();
        // Pictures are kept by the stamps of the texts that name them.
        let is_plain = field.access == Access::InputOutput
            && (field.field_type().numbers_per_element().is_some()
                || matches!(field.default, Value::SFBool(_)));
        is_plain
            && (is_playback
                || is_lighting
                || (node_type.facet::<MaterialSource>().is_some() && !self.infers_substances())
                || (node_type.facet::<Outlook>().is_some()
                    && !self.is_viewer_felt
                    && &*field.name != "viewAll"))
    }

    /// Follows routes from a field. Each must be the only one into its end, as the order of writes would matter.
    fn reaches_only_looks(&self, scope: &Scope, edited: &Endpoint) -> bool {
        let routes = || scope.routes.iter().filter(|it| !it.muted);
        let (mut waiting, mut computed) = (vec![edited.clone()], HashSet::new());
        while let Some(field) = waiting.pop() {
            let Some(node_type) = scope
                .nodes
                .get(&field.node)
                .map(|it| self.graph.catalog().type_of(it))
            else {
                return false;
            };
            let feeders = routes().filter(|it| it.to == field).count();
            let info = node_type
                .field(&field.field)
                .filter(|it| !it.field_type().is_node());
            let Some(info) = info
                .filter(|_| feeders == usize::from(field != *edited) && !self.may_be_sent(&field))
            else {
                return false;
            };
            let mut senders = vec![field.field.clone()];
            if !self.is_look(&node_type, info) {
                let is_formula =
                    matches!(node_type.behaviour, Behaviour::Pure(_)) && !node_type.needs_place;
                if !(is_formula && computed.insert(field.node.clone())) {
                    return false;
                }
                let outputs = node_type
                    .fields
                    .iter()
                    .filter(|it| it.access == Access::OutputOnly);
                senders.extend(outputs.map(|it| it.name.clone()));
            }
            for route in
                routes().filter(|it| it.from.node == field.node && senders.contains(&it.from.field))
            {
                if route.silent || route.to == *edited {
                    return false;
                }
                waiting.push(route.to.clone());
            }
        }
        true
    }
}
