//! Standard output, whose reader may leave early, as `head` does.

use std::io::{self, Write};

use super::arguments::Command;

/// A command that only prints ends with its reader. One with a verdict to give or a file to write goes on unheard.
pub(super) fn for_command(command: &Command) -> impl Write + use<> {
    let only_prints = matches!(command, Command::Run(run)
        if !run.strict && run.keep_take.is_none() && run.devices.recordings.is_empty());
    io::BufWriter::new(Output {
        stdout: io::stdout().lock(),
        outlives_reader: !only_prints,
    })
}

struct Output {
    stdout: io::StdoutLock<'static>,
    outlives_reader: bool,
}

impl Output {
    fn forgiving<T>(&self, outcome: io::Result<T>, unheard: T) -> io::Result<T> {
        match outcome {
            Err(why) if self.outlives_reader && why.kind() == io::ErrorKind::BrokenPipe => {
                Ok(unheard)
            }
            other => other,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.stdout.write(bytes);
        self.forgiving(outcome, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let outcome = self.stdout.flush();
        self.forgiving(outcome, ())
    }
}
