//! What the engine asks of the layers that it cannot see.

use std::cell::OnceCell;

use fieldroute_core::{Cause, Diagnostic, Document, Graph, Name, Subject};
use fieldroute_script::{Services, is_known_type};

/// The most problems in one string that are passed on.
const MOST_FAULTS: usize = 10;

type Action = Box<dyn Fn(&mut Graph)>;

#[derive(Default)]
pub(super) struct SceneServices {
    pub after_nodes: OnceCell<Action>,
}

impl Services for SceneServices {
    fn parse(&self, text: &str, graph: &Graph) -> Result<(Document, Vec<String>), String> {
        let registry = graph.catalog().registry();
        let loaded = fieldroute_formats::read(text.as_bytes(), registry);
        let loaded = loaded.map_err(|why| why.to_string())?;
        let document = loaded.document;
        // The reader does not know the scene's prototypes, which the text may use.
        let concerns_borrowed = |problem: &Diagnostic| {
            let is_borrowed = |name: &Name| {
                let node = document
                    .scope(&problem.scope)
                    .and_then(|it| it.nodes.get(name));
                node.is_some_and(|it| {
                    registry.get(&it.type_name).is_none()
                        && !document.prototypes.contains_key(&it.type_name)
                        && is_known_type(graph, &it.type_name)
                })
            };
            matches!(&problem.subject, Subject::Route(from, _) if is_borrowed(&from.node))
                || problem.subject.node().is_some_and(is_borrowed)
        };
        // A script puts what it makes wherever that belongs.
        let is_about_place = |problem: &Diagnostic| problem.cause == Some(Cause::Misplaced);
        let faults = (loaded.diagnostics.iter())
            .filter(|it| !concerns_borrowed(it) && !is_about_place(it))
            .take(MOST_FAULTS)
            .map(ToString::to_string)
            .collect();
        Ok((document, faults))
    }

    fn nodes_sent(&self, graph: &mut Graph) {
        if let Some(act) = self.after_nodes.get() {
            act(graph);
        }
    }
}
