//! Names the prototypes, and finds the type of each node.

use std::collections::{HashMap, HashSet};

use fieldroute_core::{Name, Registry, ScopeName};

use super::components::is_standard;
use super::marks;
use super::statements::{SCENE, Statement, Statements};
use super::tree::{Element, Encoding, Tree};
use crate::numbering::Numbering;

/// Follows the name of a prototype that would otherwise hide a built-in type.
pub const PROTOTYPE_SUFFIX: &str = "Proto";

pub(super) struct Types {
    /// By region. A prototype that only stands for a built-in type makes no scope.
    pub scopes: Vec<Option<ScopeName>>,
    /// By element.
    of_nodes: Vec<Option<Name>>,
}

/// One declaration of a prototype.
struct Declared<'a> {
    written: &'a str,
    element: usize,
    outer: usize,
    type_name: Name,
}

impl Types {
    pub fn of(tree: &Tree<'_>, statements: &Statements, registry: &Registry) -> Self {
        let regions = &statements.regions;
        let declarations = regions.iter().enumerate();
        let mut declarations: Vec<_> =
            (declarations.filter_map(|(region, it)| Some((region, it.declaration?)))).collect();
        // Other files find a prototype by its name, and can reach only those of the scene.
        declarations.sort_by_key(|(_, (_, outer))| *outer != SCENE);

        let mut scopes = vec![Some(ScopeName::Scene); regions.len()];
        let mut declared: HashMap<String, Vec<Declared<'_>>> = HashMap::new();
        let mut namer = Namer::default();
        for (region, (index, outer)) in declarations {
            let element = &tree.elements[index];
            let written = element.word("name").unwrap_or("Unnamed");
            let built_in = built_in(element, written, registry);
            let type_name = built_in.map_or_else(|| namer.unique(written, registry), Name::from);
            scopes[region] = (built_in.is_none()).then(|| ScopeName::Prototype(type_name.clone()));
            let alike = declared.entry(written.to_ascii_lowercase()).or_default();
            alike.push(Declared {
                written,
                element: index,
                outer,
                type_name,
            });
        }

        let mut of_nodes = vec![None; tree.elements.len()];
        let mut plain: HashMap<&str, Name> = HashMap::new();
        for index in regions.iter().flat_map(|it| it.all(Statement::Node)) {
            let element = &tree.elements[index];
            let is_instance = element.name == "ProtoInstance";
            let written = (element.word("name").filter(|_| is_instance)).unwrap_or(element.name);
            let alike = (!declared.is_empty()).then(|| declared.get(&written.to_ascii_lowercase()));
            let alike = alike.flatten().map_or(&[][..], Vec::as_slice);
            let is_built_in =
                !is_instance && (is_standard(written) || registry.get(written).is_some());
            // In VRML a prototype replaces a type from its end on. Elsewhere it has its own element.
            let is_vrml = matches!(tree.encoding, Encoding::Classic | Encoding::Vrml97);
            let may_be_instance = is_instance || is_vrml || !is_standard(written);
            let is_visible = |it: &&Declared<'_>| {
                let outer = regions[it.outer].declaration.map(|(element, _)| element);
                outer.is_none_or(|outer| (outer..tree.elements[outer].end).contains(&index))
            };
            let is_finished = |it: &Declared<'_>| tree.elements[it.element].end <= index;
            let found = (alike.iter().filter(is_visible))
                .filter(|it| {
                    may_be_instance && (!is_built_in || (is_finished(it) && it.written == written))
                })
                .max_by_key(|it| (it.written == written, is_finished(it), it.element));
            of_nodes[index] = Some(match found {
                Some(prototype) => prototype.type_name.clone(),
                None => (plain.entry(written).or_insert_with(|| written.into())).clone(),
            });
        }
        Self { scopes, of_nodes }
    }

    /// The type of the node that an element makes.
    pub fn of_node(&self, element: usize) -> Option<&Name> {
        self.of_nodes[element].as_ref()
    }
}

/// The built-in type that a declaration is only there to describe, for programs that lack it.
fn built_in<'a>(element: &'a Element<'_>, name: &'a str, registry: &Registry) -> Option<&'a str> {
    let is_native = element.word("url").is_some_and(|it| it.contains("urn:"))
        && is_standard(name)
        && registry.get(name).is_some();
    marks::stood_for(element).or(is_native.then_some(name))
}

#[derive(Default)]
struct Namer {
    taken: HashSet<Name>,
    numbering: Numbering,
}

impl Namer {
    fn unique(&mut self, written: &str, registry: &Registry) -> Name {
        let hides = registry.get(written).is_some() || is_standard(written);
        let stem = format!("{written}{}", if hides { PROTOTYPE_SUFFIX } else { "" });
        (self.numbering).prototype_name(&stem, |it| self.taken.insert(it.clone()))
    }
}
