//! How a command can end early.

use std::io;
use std::process::ExitCode;

use crate::files::FileError;
use crate::remark::remark;

pub(super) enum Failure {
    /// The arguments are wrong.
    Usage(String),
    /// The scene is wrong, or the work could not be done.
    Work(String),
    File(FileError),
    /// The scene is wrong, and the reasons have been printed.
    Reported,
    Output(io::Error),
    Interrupted,
}

/// What a shell reports of a process that Ctrl-C ended.
pub(super) const INTERRUPTED: u8 = 130;

pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    /// Says what went wrong, and gives the exit code.
    pub fn report(self) -> ExitCode {
        let code = if matches!(self, Self::Usage(_)) { 2 } else { 1 };
        match self {
            // The reader, such as `head`, has all that it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => remark(format_args!("error: cannot write the output: {error}")),
            Self::Usage(message) | Self::Work(message) => remark(format_args!("error: {message}")),
            Self::File(error) => remark(error),
            Self::Reported => {}
            Self::Interrupted => {
                remark("interrupted: no file is left half written");
                return ExitCode::from(INTERRUPTED);
            }
        }
        ExitCode::from(code)
    }
}
