//! Errors and warnings about a scene, each with its subject and its place in the file.

use std::fmt;

use crate::name::{Endpoint, Name, ScopeName};

/// One problem with a scene.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// The scope that holds its subject.
    pub scope: ScopeName,
    /// What it is about.
    pub subject: Subject,
    /// The cause, and the remedy where one is known.
    pub message: String,
    /// Where in the file, if the scene came from one.
    pub location: Option<Location>,
    #[doc(hidden)]
    pub cause: Option<Cause>,
}

/// The problems that a layer above treats apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Cause {
    /// A node stands where it has no effect.
    Misplaced,
    UnknownType,
    /// A file was read as raw numbers, and may be any private file.
    RawFile,
}

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    /// The scene runs, though perhaps not as meant.
    Warning,
    /// The scene is wrong.
    Error,
}

/// The part of a scope that a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// The scope as a whole; for the scene, the file.
    Scope,
    /// The document's physics settings.
    Physics,
    /// The scope's list of root nodes.
    Root,
    /// A node.
    Node(Name),
    /// A node's field.
    Field(Endpoint),
    /// A route, from and to.
    Route(Endpoint, Endpoint),
}

/// A place in a text file. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Location {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Diagnostic {
    /// An error about something in the scene's own scope.
    pub fn error(subject: Subject, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            scope: ScopeName::Scene,
            subject,
            message: message.into(),
            location: None,
            cause: None,
        }
    }

    /// A warning about something in the scene's own scope.
    pub fn warning(subject: Subject, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(subject, message)
        }
    }

    /// The same problem, in another scope.
    #[must_use]
    pub fn within(mut self, scope: &ScopeName) -> Self {
        self.scope = scope.clone();
        self
    }

    /// The same problem, at a place in the file.
    #[must_use]
    pub fn at(mut self, location: Location) -> Self {
        self.location = Some(location);
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn because(mut self, cause: Cause) -> Self {
        self.cause = Some(cause);
        self
    }

    /// Whether this is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Subject {
    /// The node to look at, if there is one.
    pub fn node(&self) -> Option<&Name> {
        match self {
            Self::Node(node) => Some(node),
            Self::Field(endpoint) | Self::Route(_, endpoint) => Some(&endpoint.node),
            Self::Scope | Self::Physics | Self::Root => None,
        }
    }
}

/// The subject and the message, without the severity or the place in the file.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let ScopeName::Prototype(name) = &self.scope {
            write!(f, "prototype {name}: ")?;
        }
        match &self.subject {
            Subject::Scope => {}
            Subject::Physics => write!(f, "physics: ")?,
            Subject::Root => write!(f, "root: ")?,
            Subject::Node(node) => write!(f, "{node}: ")?,
            Subject::Field(field) => write!(f, "{field}: ")?,
            Subject::Route(from, to) => write!(f, "route {from} -> {to}: ")?,
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}
