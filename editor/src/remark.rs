//! Messages for whoever started the program.

use std::io::{self, Write};

/// Prints a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn remark(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
