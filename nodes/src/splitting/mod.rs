//! The convex pieces of concave meshes, each worked out once for its content.

mod disk;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use fieldroute_geometry::solid::{Decomposition, Surface, decompose};
use rayon::prelude::*;

/// Raise it when `decompose` gives other pieces, so that stored ones are not used.
const METHOD: u32 = 1;
/// The most corners that are remembered, which take 48 MB.
const MOST_CORNERS: usize = 4_000_000;
/// Quicker work is not worth a file.
const WORTH_KEEPING: Duration = Duration::from_millis(20);

type ByContent<T> = Arc<Mutex<HashMap<u64, T>>>;

/// Its clones share what it remembers.
#[derive(Clone, Default)]
pub(crate) struct Splitter {
    known: ByContent<Arc<Decomposition>>,
    pub folder: Option<PathBuf>,
    /// If set, work is noted here in place of being done.
    postponed: Option<ByContent<(Surface, f64)>>,
}

impl std::fmt::Debug for Splitter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Splitter")
            .field("folder", &self.folder)
            .finish_non_exhaustive()
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Splitter {
    /// One that gives only what is known, and leaves the rest to [`Self::catch_up`].
    pub fn postponing(&self) -> Self {
        Self {
            postponed: Some(Arc::default()),
            ..self.clone()
        }
    }

    /// `None` if it is postponed.
    pub fn split(&self, surface: &Surface, tolerance: f64) -> Option<Arc<Decomposition>> {
        let key = key_of(surface, tolerance);
        if let Some(known) = locked(&self.known).get(&key) {
            return Some(known.clone());
        }
        if let Some(stored) = self.folder.as_deref().and_then(|it| disk::load(it, key)) {
            return Some(self.remember(key, stored));
        }
        match &self.postponed {
            Some(postponed) => locked(postponed)
                .insert(key, (surface.clone(), tolerance))
                .and(None),
            None => Some(self.work_out(key, surface, tolerance)),
        }
    }

    /// Does what was postponed, in parallel, and says whether there was any. `progress` is told how
    /// many meshes of how many are done, and says whether to go on.
    pub fn catch_up(&self, progress: &(dyn Fn(usize, usize) -> bool + Sync)) -> bool {
        let waiting = self
            .postponed
            .as_deref()
            .map(|it| std::mem::take(&mut *locked(it)));
        let (waiting, done) = (waiting.unwrap_or_default(), AtomicUsize::new(0));
        waiting.par_iter().for_each(|(key, (surface, tolerance))| {
            if progress(done.load(Ordering::Relaxed), waiting.len()) {
                self.work_out(*key, surface, *tolerance);
                done.fetch_add(1, Ordering::Relaxed);
            }
        });
        !waiting.is_empty()
    }

    fn work_out(&self, key: u64, surface: &Surface, tolerance: f64) -> Arc<Decomposition> {
        let start = Instant::now();
        let made = decompose(surface, tolerance);
        if let Some(folder) = self
            .folder
            .as_deref()
            .filter(|_| start.elapsed() >= WORTH_KEEPING)
        {
            // Without the file it is only worked out again.
            let _ = disk::store(folder, key, &made);
        }
        self.remember(key, made)
    }

    fn remember(&self, key: u64, made: Decomposition) -> Arc<Decomposition> {
        let (mut known, made) = (locked(&self.known), Arc::new(made));
        let is_time_to_count = known.len() % 64 == 63;
        if is_time_to_count
            && known
                .values()
                .flat_map(|it| &it.pieces)
                .map(Vec::len)
                .sum::<usize>()
                > MOST_CORNERS
        {
            known.clear();
        }
        known.insert(key, made.clone());
        made
    }
}

fn key_of(surface: &Surface, tolerance: f64) -> u64 {
    let mut hasher = DefaultHasher::new();
    (
        METHOD,
        tolerance.to_bits(),
        surface.triangles.as_flattened(),
    )
        .hash(&mut hasher);
    for point in &surface.points {
        <[f64; 3]>::from(*point).map(f64::to_bits).hash(&mut hasher);
    }
    hasher.finish()
}
