//! A scene opened for a command, with its problems printed as they come to light.

use std::path::{Path, PathBuf};

use fieldroute_core::{Diagnostic, Document, Loaded, SourceMap, Subject};
use fieldroute_nodes::{Simulation, Toolkit};

use super::failure::{Failure, Outcome};
use crate::files::{self, describe};
use crate::remark::remark;

/// Prints the problems of one file.
pub(super) struct Reporter {
    path: PathBuf,
    source_map: SourceMap,
    /// Every line printed.
    pub lines: Vec<String>,
    pub errors: usize,
    /// The dialect that an imported file was taken to be of.
    pub dialect: Option<&'static str>,
    /// Whether its format says what its lengths are in.
    pub states_units: bool,
    /// How many of the simulation's warnings have been printed.
    followed: usize,
}

impl Reporter {
    /// Opens a file, and prints its problems.
    pub fn open(path: &Path, toolkit: &Toolkit) -> Outcome<(Document, Self)> {
        let Loaded {
            document,
            mut diagnostics,
            source_map,
            dialect,
            states_units,
            ..
        } = files::open(path, toolkit)?;
        if toolkit
            .dialect()
            .is_some_and(|it| Some(it.name()) != dialect)
        {
            let message = "--dialect has no effect on a model, or on a file that Fieldroute wrote";
            diagnostics.push(Diagnostic::warning(Subject::Scope, message));
        }
        let mut reporter = Self {
            path: path.into(),
            source_map,
            lines: Vec::new(),
            errors: 0,
            dialect,
            states_units,
            followed: 0,
        };
        reporter.print(diagnostics);
        Ok((document, reporter))
    }

    /// The same, and fails if any is an error.
    pub fn open_sound(path: &Path, toolkit: &Toolkit) -> Outcome<(Document, Self)> {
        let (document, reporter) = Self::open(path, toolkit)?;
        reporter.require_no_errors()?;
        Ok((document, reporter))
    }

    /// Fails if an error has been printed. A running scene has one only when it passes a limit or blows up.
    pub fn require_no_errors(&self) -> Outcome {
        if self.errors > 0 {
            Err(Failure::Reported)
        } else {
            Ok(())
        }
    }

    pub fn print(&mut self, mut diagnostics: Vec<Diagnostic>) {
        self.source_map.locate(&mut diagnostics);
        for diagnostic in diagnostics {
            let line = describe(&self.path, &diagnostic);
            remark(&line);
            self.lines.push(line);
            self.errors += usize::from(diagnostic.is_error());
        }
    }

    /// Prints what the simulation has found since the last call.
    pub fn follow(&mut self, simulation: &Simulation) {
        let warnings = simulation.warnings();
        // A run that starts over finds the same again.
        let followed = self.followed;
        self.followed = followed.max(warnings.len());
        self.print(warnings.get(followed..).unwrap_or_default().to_vec());
    }
}
