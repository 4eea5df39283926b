//! Decompositions as files. Each is little-endian words: the excess, then for each piece the number of
//! its corners and their coordinates, and last a checksum, which catches a file that was cut short.

use std::path::{Path, PathBuf};
use std::{fs, io};

use fieldroute_geometry::solid::Decomposition;
use nalgebra::Point3;

use crate::hashing::hashed;

const EXTENSION: &str = "pieces";
/// Past this, the older half go.
const MOST_FILES: usize = 2000;

fn path_of(folder: &Path, key: u64) -> PathBuf {
    folder.join(format!("{key:016x}.{EXTENSION}"))
}

pub(super) fn load(folder: &Path, key: u64) -> Option<Decomposition> {
    let bytes = fs::read(path_of(folder, key)).ok()?;
    let (body, sum) = bytes.split_last_chunk()?;
    (hashed((key, body)) == u64::from_le_bytes(*sum)).then_some(())?;
    let mut words = body.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it));
    let excess = Some(f32::from_bits(words.next()?)).filter(|it| *it > 0.0);
    let mut pieces = Vec::new();
    while let Some(count) = words.next() {
        let mut next = || words.next().map(f32::from_bits);
        let corners = (0..count).map(|_| Some(Point3::new(next()?, next()?, next()?)));
        pieces.push(corners.collect::<Option<_>>()?);
    }
    Some(Decomposition { pieces, excess })
}

pub(super) fn store(folder: &Path, key: u64, made: &Decomposition) -> io::Result<()> {
    let mut words = vec![made.excess.unwrap_or(0.0).to_bits()];
    for piece in &made.pieces {
        words.push(piece.len() as u32);
        words.extend(
            piece
                .iter()
                .flat_map(|it| [it.x, it.y, it.z])
                .map(f32::to_bits),
        );
    }
    let mut bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    bytes.extend(hashed((key, &bytes[..])).to_le_bytes());
    fs::create_dir_all(folder)?;
    fs::write(path_of(folder, key), bytes)?;

    let paths = fs::read_dir(folder)?.flatten().map(|it| it.path());
    let mut ours: Vec<_> = paths
        .filter(|it| it.extension().is_some_and(|it| it == EXTENSION))
        .collect();
    if ours.len() > MOST_FILES {
        ours.sort_by_cached_key(|it| it.metadata().and_then(|it| it.modified()).ok());
        ours[..MOST_FILES / 2]
            .iter()
            .try_for_each(fs::remove_file)?;
    }
    Ok(())
}
