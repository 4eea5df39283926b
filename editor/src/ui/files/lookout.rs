//! Watches the scene's file from a thread, so that a window at rest need not wake to look.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

/// When a file was written, and how long it is.
pub(super) type Fingerprint = (SystemTime, u64);

pub(super) fn fingerprint(path: &Path) -> Option<Fingerprint> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// A file, and how it was last seen.
pub type Sighting = (PathBuf, Option<Fingerprint>);

/// Its thread ends when it is dropped.
pub struct Lookout {
    orders: Sender<Option<Sighting>>,
    expected: Option<Sighting>,
}

impl Lookout {
    pub fn start(window: &egui::Context) -> Self {
        let ((orders, inbox), window) = (channel::<Option<Sighting>>(), window.clone());
        std::thread::spawn(move || {
            let mut expected = None;
            loop {
                match inbox.recv_timeout(BETWEEN_LOOKS) {
                    Ok(newer) => expected = newer,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        if expected
                            .iter()
                            .any(|(path, seen)| fingerprint(path) != *seen)
                        {
                            window.request_repaint();
                        }
                    }
                }
            }
        });
        Self {
            orders,
            expected: None,
        }
    }

    /// Has the window woken once a second for as long as the file is not so.
    pub fn expect(&mut self, sighting: Option<Sighting>) {
        if self.expected != sighting {
            self.expected.clone_from(&sighting);
            // Without the thread, a change is still noticed when the user next stirs.
            let _ = self.orders.send(sighting);
        }
    }
}
