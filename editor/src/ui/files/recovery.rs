//! Autosaves, and finding those of an editor that was killed.
//!
//! Each editor with unsaved changes keeps `ID.json`, the scene, and `ID.about`, which says whose it
//! is. It holds a lock on the second, and the system lets go of that when the process ends.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{SystemTime, UNIX_EPOCH};

use fieldroute_nodes::Toolkit;
use serde_json::json;

use super::home::Home;
use super::scene::OpenScene;
use crate::files;

/// The least time from one autosave to the next, s.
const INTERVAL: f64 = 3.0;

fn folder(home: &Home) -> PathBuf {
    home.0.join("recovery")
}

/// The two files of one autosave, locked.
struct Slot {
    about: File,
    about_path: PathBuf,
}

impl Slot {
    fn create(folder: &Path) -> std::io::Result<Self> {
        fs::create_dir_all(folder)?;
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
        let about_path = folder.join(format!("{}-{}.about", now.as_nanos(), std::process::id()));
        let about = File::create_new(&about_path)?;
        about.lock()?;
        Ok(Self { about, about_path })
    }

    fn scene_path(&self) -> PathBuf {
        self.about_path.with_extension("json")
    }

    fn describe(&mut self, scene: &OpenScene) -> std::io::Result<()> {
        let about =
            json!({ "title": scene.title, "path": scene.path.as_deref().and_then(Path::to_str) });
        self.about.set_len(0)?;
        self.about.rewind()?;
        self.about.write_all(about.to_string().as_bytes())
    }

    fn remove(self) {
        // What cannot be removed is offered again at the next start, which loses nothing.
        let _ = fs::remove_file(self.scene_path());
        drop(self.about);
        let _ = fs::remove_file(self.about_path);
    }
}

/// Keeps a copy of the open scene for as long as it has unsaved changes.
pub struct Autosave {
    folder: PathBuf,
    slot: Option<Slot>,
    writing: Option<JoinHandle<Result<(), String>>>,
    /// The revision last written, unless that failed, and when.
    last: Option<(Option<u64>, f64)>,
}

impl Autosave {
    pub fn new(home: &Home) -> Self {
        Self {
            folder: folder(home),
            slot: None,
            writing: None,
            last: None,
        }
    }

    /// Call it often. `now` is in seconds. After a failure it tries again.
    pub fn keep_up(&mut self, scene: &OpenScene, now: f64) -> Result<(), String> {
        self.write_if_due(scene, now)
            .inspect_err(|_| self.last = Some((None, now)))
    }

    fn write_if_due(&mut self, scene: &OpenScene, now: f64) -> Result<(), String> {
        if let Some(finished) = self.writing.take_if(|it| it.is_finished()) {
            finished.join().unwrap_or(Ok(()))?;
        }
        let revision = scene.history.revision();
        let is_due = self
            .last
            .is_none_or(|(last, then)| last != Some(revision) && now - then >= INTERVAL);
        if !scene.is_modified() {
            self.discard();
        } else if is_due && self.writing.is_none() {
            self.last = Some((Some(revision), now));
            let path = self
                .prepare(scene)
                .map_err(|why| format!("{}: {why}", self.folder.display()))?;
            let document = scene.document().clone();
            self.writing = Some(std::thread::spawn(move || {
                files::save(&document, path).map_err(|why| why.to_string())
            }));
        }
        Ok(())
    }

    /// Whether there is a copy still to make, or to hear the outcome of.
    pub fn is_behind(&self, scene: &OpenScene) -> bool {
        let written = self.last.and_then(|(revision, _)| revision);
        self.writing.is_some() || (scene.is_modified() && written != Some(scene.history.revision()))
    }

    fn prepare(&mut self, scene: &OpenScene) -> std::io::Result<PathBuf> {
        let slot = self
            .slot
            .take()
            .map_or_else(|| Slot::create(&self.folder), Ok)?;
        let slot = self.slot.insert(slot);
        slot.describe(scene)?;
        Ok(slot.scene_path())
    }

    /// Removes the copy: the changes are saved, or unwanted.
    pub fn discard(&mut self) {
        // A write that ended after this would bring the file back.
        let _ = self.writing.take().map(JoinHandle::join);
        if let Some(it) = self.slot.take() {
            Slot::remove(it);
        }
        self.last = None;
    }

    /// Reads an orphan, and takes over its files.
    pub fn adopt(&mut self, orphan: Orphan, toolkit: &Toolkit) -> Result<OpenScene, String> {
        let loaded =
            files::open(orphan.slot.scene_path(), toolkit).map_err(|why| why.to_string())?;
        let mut scene = OpenScene::new(&orphan.title, loaded.document, toolkit.registry());
        if let Some(it) = &orphan.path {
            scene.belong_to(it);
        }
        scene.mark_unsaved();
        self.discard();
        self.slot = Some(orphan.slot);
        Ok(scene)
    }
}

/// An autosave whose editor is gone. Dropping it leaves it for the next start.
pub struct Orphan {
    pub title: String,
    pub path: Option<PathBuf>,
    slot: Slot,
}

impl Orphan {
    /// The oldest first.
    pub fn find_all(home: &Home) -> Vec<Self> {
        let mut paths: Vec<PathBuf> = folder(home)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.path())
            .collect();
        paths.retain(|path| {
            path.extension().is_some_and(|it| it == "about") && path.with_extension("json").exists()
        });
        paths.sort();
        paths.into_iter().filter_map(Self::claim).collect()
    }

    fn claim(about_path: PathBuf) -> Option<Self> {
        let mut about = File::options()
            .read(true)
            .write(true)
            .open(&about_path)
            .ok()?;
        about.try_lock().ok()?;
        let mut bytes = Vec::new();
        about.read_to_end(&mut bytes).ok()?;
        let said: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
        Some(Self {
            title: said["title"].as_str().unwrap_or("Untitled").into(),
            path: said["path"].as_str().map(PathBuf::from),
            slot: Slot { about, about_path },
        })
    }

    pub fn discard(self) {
        self.slot.remove();
    }
}
