//! A video, made by ffmpeg.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::format::Format;
use super::order::Order;
use crate::files::folder_of;

/// Dropping it ends ffmpeg, and leaves no file.
pub(super) struct Video {
    ffmpeg: Child,
    /// Beside the video's place, so that moving it there is one step.
    folder: TempDir,
    file: PathBuf,
}

impl Video {
    pub fn start(order: &Order, path: &Path) -> Result<Self, String> {
        let folder = tempfile::Builder::new()
            .prefix(".fieldroute-")
            .tempdir_in(folder_of(path));
        let folder = folder.map_err(|why| format!("cannot save it: {why}"))?;
        let file = folder
            .path()
            .join("video")
            .with_extension(path.extension().unwrap_or_default());
        let file = std::path::absolute(file).map_err(|why| why.to_string())?;
        let log = File::create(folder.path().join("log"))
            .map_err(|why| format!("cannot save it: {why}"))?;
        let quality = match order.format {
            Format::Webm => "-crf 28 -b:v 0",
            _ => "-crf 18 -movflags +faststart",
        };
        let ([width, height], fps) = (order.size, order.shot.fps);
        // Players want BT.709 in 4:2:0, and that wants even sides.
        let arguments = format!(
            "-loglevel error -f rawvideo -pixel_format rgba -video_size {width}x{height} -framerate {fps} -i - \
            -vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p {quality}"
        );
        let mut command = Command::new("ffmpeg");
        command
            .args(arguments.split(' '))
            .arg(&file)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(log);
        let ffmpeg = command.spawn().map_err(|why| match why.kind() {
            ErrorKind::NotFound => "a video needs ffmpeg, which is not on the PATH: install it, or write a .gif or frame-####.png".into(),
            _ => format!("cannot start ffmpeg: {why}"),
        })?;
        Ok(Self {
            ffmpeg,
            folder,
            file,
        })
    }

    pub fn add(&mut self, rgba: &[u8]) -> Result<(), String> {
        match self.ffmpeg.stdin.as_mut().map(|it| it.write_all(rgba)) {
            Some(Ok(())) => Ok(()),
            _ => self.wait().and(Err("ffmpeg ended early".into())),
        }
    }

    fn wait(&mut self) -> Result<(), String> {
        if self.ffmpeg.wait().is_ok_and(|it| it.success()) {
            return Ok(());
        }
        let log = std::fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        Err(format!(
            "ffmpeg failed: {}",
            log.lines().next().unwrap_or("it gave no reason")
        ))
    }

    pub fn finish(mut self, path: &Path) -> Result<(), String> {
        self.wait()?;
        std::fs::rename(&self.file, path).map_err(|why| format!("cannot save it: {why}"))
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.ffmpeg.kill();
        let _ = self.ffmpeg.wait();
    }
}
