//! Work under way.

use egui::{ProgressBar, Ui};

use crate::ui::live::Job;

/// A bar and a Cancel button while `slot` has a job. Says whether it has.
pub fn job_progress<T: Send + 'static>(ui: &mut Ui, slot: &mut Option<Job<T>>) -> bool {
    let Some(job) = slot else {
        return false;
    };
    let bar = ProgressBar::new(job.progress())
        .desired_width(160.0)
        .show_percentage();
    if ui.button("Cancel").clicked() {
        *slot = None;
    }
    ui.add(bar);
    // A thread that fails does not wake the window.
    ui.ctx().request_repaint_after_secs(0.5);
    true
}
