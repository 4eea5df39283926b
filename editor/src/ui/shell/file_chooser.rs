//! The dialog in which the user picks a file.

use std::path::{Path, PathBuf};

use egui::{Align2, Vec2, vec2};
use egui_file_dialog::{DialogState, FileDialog};

const SCENES: &str = "json x3d x3dv x3dj x3dz x3dvz wrl wrz vrml gz xml html htm xhtml X3D X3DV WRL \
    gltf glb stl obj GLTF GLB STL OBJ";

pub(super) struct FileChooser {
    dialog: FileDialog,
    /// Of the file to write, if one is to be written.
    extension: Option<&'static str>,
}

/// How a dialog ended.
pub(super) enum Chosen {
    File(PathBuf),
    Cancelled,
    Refused(String),
}

fn dialog(title: &str, folder: &Path, ctx: &egui::Context) -> FileDialog {
    FileDialog::new()
        .title(title)
        .initial_directory(folder.into())
        .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
        .max_size(ctx.content_rect().size() - vec2(40.0, 80.0))
}

impl FileChooser {
    pub fn for_opening(folder: &Path, ctx: &egui::Context) -> Self {
        let mut dialog = dialog("Open a scene", folder, ctx)
            .add_file_filter_extensions("Scenes", SCENES.split(' ').collect())
            .default_file_filter("Scenes");
        dialog.pick_file();
        Self {
            dialog,
            extension: None,
        }
    }

    pub fn for_writing(
        title: &str,
        folder: &Path,
        stem: &str,
        extension: &'static str,
        ctx: &egui::Context,
    ) -> Self {
        let kind = extension.to_uppercase();
        let mut dialog = dialog(title, folder, ctx)
            .add_save_extension(&kind, extension)
            .default_save_extension(&kind)
            .default_file_name(&format!("{stem}.{extension}"));
        dialog.save_file();
        Self {
            dialog,
            extension: Some(extension),
        }
    }

    /// Returns nothing while it stays open.
    pub fn show(&mut self, ctx: &egui::Context) -> Option<Chosen> {
        if *self.dialog.update(ctx).state() == DialogState::Open {
            return None;
        }
        let Some(path) = self.dialog.take_picked() else {
            return Some(Chosen::Cancelled);
        };
        let is_lacking = |wanted: &&str| {
            !path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(wanted))
        };
        Some(
            match self
                .extension
                .filter(is_lacking)
                .map(|it| path.with_added_extension(it))
            {
                None => Chosen::File(path),
                // The dialog has asked about replacing only the file as it was typed.
                Some(whole) if whole.exists() => Chosen::Refused(format!(
                    "{} exists: type its whole name to replace it",
                    whole.display()
                )),
                Some(whole) => Chosen::File(whole),
            },
        )
    }
}
