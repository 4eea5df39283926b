//! The kinds of file that a run can become.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Glb,
    Gltf,
    X3d,
    Page,
    Csv,
    /// One picture, or with `#` in its name one for each frame.
    Png,
    Gif,
    Mp4,
    Webm,
    Mov,
}

impl Format {
    /// Each with its extension, and what the editor calls it.
    pub const ALL: [(Self, &str, &str); 10] = [
        (Self::Glb, "glb", "glTF, binary"),
        (Self::Gltf, "gltf", "glTF, text"),
        (Self::X3d, "x3d", "X3D with interpolators"),
        (Self::Page, "html", "Web page"),
        (Self::Csv, "csv", "CSV of poses"),
        (Self::Png, "png", "PNG sequence"),
        (Self::Gif, "gif", "GIF"),
        (Self::Mp4, "mp4", "Video, MP4"),
        (Self::Webm, "webm", "Video, WebM"),
        (Self::Mov, "mov", "Video, QuickTime"),
    ];

    /// That of `path`'s extension, among those that are drawn or among the others.
    pub fn of(path: &Path, is_drawn: bool) -> Result<Self, String> {
        let extension = path.extension().unwrap_or_default();
        let found = Self::ALL
            .iter()
            .find(|it| extension.eq_ignore_ascii_case(it.1));
        let offered = Self::ALL.iter().filter(|it| it.0.is_drawn() == is_drawn);
        let offered = Vec::from_iter(offered.map(|it| format!(".{}", it.1))).join(", ");
        let path = path.display();
        match found {
            Some((format, ..)) if format.is_drawn() == is_drawn => Ok(*format),
            Some(_) => Err(format!(
                "cannot write {path}: `{}` writes that",
                if is_drawn { "bake" } else { "render" }
            )),
            None => Err(format!(
                "cannot write {path}: its extension must be one of {offered}"
            )),
        }
    }

    pub fn is_drawn(self) -> bool {
        matches!(
            self,
            Self::Png | Self::Gif | Self::Mp4 | Self::Webm | Self::Mov
        )
    }
}
