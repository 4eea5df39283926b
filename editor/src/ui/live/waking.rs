//! Has a window at rest notice that one of its threads has failed.

/// A thread holds one for as long as it runs.
pub(super) struct WakesOnPanic(pub egui::Context);

impl Drop for WakesOnPanic {
    fn drop(&mut self) {
        if std::thread::panicking() {
            // By then the thread has ended.
            self.0.request_repaint_after_secs(0.5);
        }
    }
}
