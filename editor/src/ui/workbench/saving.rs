//! Writes the scene, so that the files that it names are still found.

use std::path::Path;

use fieldroute_core::Edit;
use fieldroute_formats::references;

use super::notices::Tone;
use super::state::Workbench;
use crate::ui::live::Order;
use crate::{files, packing};

impl Workbench {
    /// Says whether it was saved. If not, nothing has changed.
    pub fn save(&mut self, path: &Path) -> bool {
        let path = &std::path::absolute(path).unwrap_or_else(|_| path.into());
        let (old, new) = (self.scene.folder(), path.parent());
        let has_moved = old != new;
        let mut document = self.scene.document().clone();
        let rebasing = old.zip(new).map_or(Edit::Batch(Vec::new()), |(old, new)| {
            references::rebasing(&document, old, new)
        });
        let rebased = document.apply(&rebasing).map_err(|why| why.to_string());
        if let Err(why) =
            rebased.and_then(|_| files::save(&document, path).map_err(|why| why.to_string()))
        {
            self.notices.add(Tone::Failed, why);
            return false;
        }
        if rebasing.steps().next().is_some() {
            self.apply("Keep paths", rebasing, None);
        }
        self.scene.mark_saved(path);
        if let Some(folder) = new.filter(|_| has_moved) {
            self.live.order(Order::MoveTo(folder.into()));
        }
        let (tone, remark) = match self.live.has_live_input() {
            true => (
                Tone::Refused,
                " The file lacks the live input until that is kept as a take.",
            ),
            false => (Tone::Done, ""),
        };
        self.notices
            .add(tone, format!("Saved {}.{remark}", self.scene.title));
        true
    }

    /// Writes a copy for other programs. The open scene keeps its own file.
    pub fn export(&mut self, path: &Path) {
        let mut document = self.scene.document().clone();
        let rebasing = (self.scene.folder())
            .map(|it| references::rebasing(&document, it, files::folder_of(path)));
        let rebased = rebasing.map(|it| document.apply(&it)).transpose();
        let written = (rebased.map_err(|why| why.to_string())).and_then(|_| {
            files::export(&document, path, &self.toolkit).map_err(|why| why.to_string())
        });
        let (tone, text) = match written.as_deref() {
            Ok([]) => (Tone::Done, format!("Exported {}.", path.display())),
            Ok([loss, ..]) => (
                Tone::Failed,
                format!("Exported {}. {loss}.", path.display()),
            ),
            Err(why) => (Tone::Failed, why.clone()),
        };
        self.notices.add(tone, text);
    }

    /// Writes a copy that holds the files too. The open scene keeps its own file.
    pub fn save_with_assets(&mut self, path: &Path) {
        let mut document = self.scene.document().clone();
        let folder = self
            .scene
            .folder()
            .or(path.parent())
            .unwrap_or(Path::new("."));
        let left_out = packing::pack(&mut document, folder, self.toolkit.registry());
        match (files::save(&document, path), left_out.first()) {
            (Err(why), _) => self.notices.add(Tone::Failed, why.to_string()),
            (Ok(()), None) => self.notices.add(
                Tone::Done,
                format!("Saved {} with its assets.", path.display()),
            ),
            (Ok(()), Some(first)) => {
                let text = format!(
                    "Saved {}, but {} of its assets could not be embedded. {first}",
                    path.display(),
                    left_out.len()
                );
                self.notices.add(Tone::Failed, text);
            }
        }
    }
}
