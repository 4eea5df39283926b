//! X3D, in and out. An encoding's parser makes a tree of elements, and `import` turns that tree into
//! a document.

mod annex;
mod components;
mod declarations;
mod departures;
mod dialect;
mod encodings;
mod extensions;
mod h3d;
mod header;
mod import;
mod kept;
mod loops;
mod marks;
mod names;
mod nodes;
mod placing;
mod prototypes;
mod report;
mod routes;
mod scopes;
mod source;
mod spelling;
mod statements;
mod thesis;
mod tree;
mod types;
mod units;
mod values;
mod vocabulary;
mod write;

use fieldroute_core::{Diagnostic, Loaded, Registry};

pub use components::{COMPONENTS, is_standard};
pub use departures::{DEPARTURES, Departure};
pub use dialect::Dialect;
pub(crate) use encodings::recognise;
pub use extensions::{EXTENSIONS, GEOMETRY_EXTENSIONS};
pub(crate) use kept::explain_kept;
pub use kept::explained_check;
pub use report::uncounted;
pub(crate) use tree::Encoding;
pub use types::PROTOTYPE_SUFFIX;
pub use write::{write, write_plain};

pub(crate) fn read(
    text: &str,
    encoding: Encoding,
    dialect: Option<Dialect>,
    registry: &Registry,
) -> Result<Loaded, Box<Diagnostic>> {
    let tree = encodings::parse(text, encoding, registry.limits())?;
    import::import(tree, dialect, registry)
}
