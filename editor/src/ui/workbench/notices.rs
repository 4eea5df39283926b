//! Short messages for the user.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Done,
    /// Something was not possible, and nothing has changed.
    Refused,
    /// Stays until it is dismissed.
    Failed,
}

pub struct Notice {
    pub tone: Tone,
    pub text: String,
    since: Instant,
}

/// The newest last.
#[derive(Default)]
pub struct Notices(pub Vec<Notice>);

impl Notices {
    const MOST: usize = 4;

    pub fn add(&mut self, tone: Tone, text: impl Into<String>) {
        let text = text.into();
        self.0
            .retain(|it| it.text != text && it.tone == Tone::Failed);
        self.0.drain(..self.0.len().saturating_sub(Self::MOST - 1));
        self.0.push(Notice {
            tone,
            text,
            since: Instant::now(),
        });
    }

    /// Also has the window woken when the next one is due to go.
    pub fn drop_stale(&mut self, window: &egui::Context) {
        self.0.retain(|it| {
            let life = match it.tone {
                Tone::Done => Duration::from_secs(3),
                Tone::Refused => Duration::from_secs(8),
                Tone::Failed => return true,
            };
            let left = life.checked_sub(it.since.elapsed());
            // One that goes now has been painted in this frame.
            window.request_repaint_after(left.unwrap_or_default());
            left.is_some()
        });
    }
}
