//! Records a device as CSV.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::{Reading, Wrench};

/// Writes readings, and the forces sent for them, as a file that replays exactly.
///
/// It waits for the disk, so it belongs on another thread than the force loop's.
#[derive(Debug)]
pub struct TraceWriter {
    file: BufWriter<File>,
}

impl TraceWriter {
    /// Makes the file, or empties it, and writes the header.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut file = BufWriter::new(File::create(path)?);
        writeln!(file, "time,x,y,z,qx,qy,qz,qw,buttons,fx,fy,fz,tx,ty,tz")?;
        Ok(Self { file })
    }

    /// Adds a row. For the file to replay, `time`, s, must never go back.
    pub fn write(&mut self, time: f64, reading: &Reading, sent: &Wrench) -> io::Result<()> {
        // `{:?}` gives the fewest digits that read back as the same number.
        write!(self.file, "{time:?}")?;
        for number in reading.position.iter().chain(&reading.orientation.coords) {
            write!(self.file, ",{number:?}")?;
        }
        write!(self.file, ",{}", reading.buttons)?;
        for number in sent.force.iter().chain(&sent.torque) {
            write!(self.file, ",{number:?}")?;
        }
        writeln!(self.file)
    }

    /// Hands every row so far to the system. Dropping it does too, but cannot tell of a failure.
    pub fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
