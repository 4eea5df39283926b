//! How much a scene may ask for, so that a small file cannot exhaust the machine.

/// The most that a scene may use. A scene past one of these is refused, with the flag that raises it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Levels of nodes within nodes in one file, and of files within files.
    pub depth: usize,
    /// Bytes in one file, after decompression.
    pub bytes: u64,
    /// Running nodes, and instances in the drawn tree, after expansion.
    pub nodes: usize,
    /// Interpreter steps in one call of a script.
    pub script_steps: u64,
    /// Bytes that all scripts together may hold.
    pub script_memory: u64,
    /// Bytes for the ticks that scrubbing keeps. Older ones are simulated again when they are wanted.
    pub cache: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: 1000,
            bytes: 1 << 30,
            nodes: 5_000_000,
            script_steps: 40_000_000,
            script_memory: 512 << 20,
            cache: 1 << 30,
        }
    }
}
