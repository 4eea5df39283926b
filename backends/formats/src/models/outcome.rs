//! How a reader refuses a file.

use fieldroute_core::{Diagnostic, Subject};

/// What is made, or why the whole file is refused.
pub(super) type Outcome<T = ()> = Result<T, Box<Diagnostic>>;

pub(super) fn refusal(message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(Subject::Scope, message))
}
