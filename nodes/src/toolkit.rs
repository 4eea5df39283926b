//! The node types and physics engines that scenes can use.

use std::path::{Path, PathBuf};

use fieldroute_core::{Declared, Limits, Registry, did_you_mean};
use fieldroute_formats::x3d::Dialect;
use fieldroute_physics::Engine;

use crate::library;
use crate::splitting::Splitter;

/// An engine that only some builds have.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct OptionalEngine {
    /// Also the name of its cargo feature.
    pub name: &'static str,
    pub title: &'static str,
    needs: &'static str,
}

const OPTIONAL_ENGINES: &[OptionalEngine] = &[
    OptionalEngine {
        name: "jolt",
        title: "Jolt",
        needs: "cmake and a C++ compiler",
    },
    OptionalEngine {
        name: "bullet",
        title: "Bullet",
        needs: "Bullet (on Debian, libbullet-dev), pkg-config and a C++ compiler",
    },
];

impl OptionalEngine {
    /// What to do to get it.
    pub fn remedy(&self) -> String {
        let Self { name, needs, .. } = self;
        format!("install {needs}, and build Fieldroute with `--features {name}`")
    }
}

/// The node types, physics engines and folder that scenes can use. The default has all that is
/// built in, and no folder.
#[derive(Clone, Debug)]
pub struct Toolkit {
    registry: Registry,
    engines: Vec<Engine>,
    folder: Option<PathBuf>,
    dialect: Option<Dialect>,
    overrules_collections: bool,
    pub(crate) splitter: Splitter,
}

impl Default for Toolkit {
    fn default() -> Self {
        Self {
            registry: library::registry(),
            engines: fieldroute_physics::engines(),
            folder: None,
            dialect: None,
            overrules_collections: false,
            splitter: Splitter::default(),
        }
    }
}

impl Toolkit {
    /// Adds a node type declared with `node!`, in place of any of the same name.
    #[must_use]
    pub fn with_node<N: Declared>(mut self) -> Self {
        self.registry.register::<N>();
        self
    }

    /// Adds an engine, in place of any of the same name.
    #[must_use]
    pub fn with_engine(mut self, engine: Engine) -> Self {
        match self.engines.iter_mut().find(|old| old.name == engine.name) {
            Some(old) => *old = engine,
            None => self.engines.push(engine),
        }
        self
    }

    /// Raises or lowers the most that a scene may use.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.registry.set_limits(limits);
        self
    }

    /// Has X3D files opened as being of `dialect`, whatever their content suggests.
    #[must_use]
    pub fn with_dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = Some(dialect);
        self
    }

    /// The dialect that X3D files are opened as, if one is set.
    pub fn dialect(&self) -> Option<Dialect> {
        self.dialect
    }

    /// Sets the folder that a scene's relative URLs start from. Without one, each draws a warning.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// The same toolkit for the scene in `file`: its relative URLs start from that file's folder.
    #[must_use]
    pub fn beside(&self, file: impl AsRef<Path>) -> Self {
        let folder = fieldroute_formats::url::folder_of(file.as_ref());
        self.clone().with_folder(folder)
    }

    /// Keeps the convex pieces of concave meshes in `folder`, so that later runs need not find them again.
    #[must_use]
    pub fn with_cache(mut self, folder: impl Into<PathBuf>) -> Self {
        self.splitter.folder = Some(folder.into());
        self
    }

    /// The folder that [`Self::with_cache`] has set.
    pub fn cache(&self) -> Option<&Path> {
        self.splitter.folder.as_deref()
    }

    /// The folder that relative URLs start from.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The node types.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The engines. The first is the default.
    pub fn engines(&self) -> &[Engine] {
        &self.engines
    }

    /// The engine called `name`, in any letter case, or a message that lists those there are, and
    /// says how to get one that a cargo feature adds.
    pub fn engine(&self, name: &str) -> Result<&Engine, String> {
        let found = self
            .engines
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let names: Vec<&str> = self.engines.iter().map(|it| it.name).collect();
            let mut absent = self.absent_engines();
            let hint = match absent.find(|it| it.name.eq_ignore_ascii_case(name)) {
                Some(engine) => format!("; to get it, {}", engine.remedy()),
                None => {
                    let absent = self.absent_engines().map(|it| it.name);
                    did_you_mean(name, names.iter().copied().chain(absent))
                }
            };
            let list = names.join(", ");
            format!("this build has no engine `{name}` (it has {list}){hint}")
        })
    }
}

/// For Fieldroute's own editor and commands. These may change in any version.
#[doc(hidden)]
impl Toolkit {
    /// The engines that it would have in another build.
    pub fn absent_engines(&self) -> impl Iterator<Item = &'static OptionalEngine> {
        (OPTIONAL_ENGINES.iter()).filter(|it| self.engines.iter().all(|has| has.name != it.name))
    }

    #[must_use]
    pub fn without_engine(mut self, name: &str) -> Self {
        self.engines.retain(|it| it.name != name);
        self
    }

    /// Has every collection run on the scene's engine, whichever it names.
    #[must_use]
    pub fn overruling_collections(mut self) -> Self {
        self.overrules_collections = true;
        self
    }

    pub fn overrules_collections(&self) -> bool {
        self.overrules_collections
    }
}
