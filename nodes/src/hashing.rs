//! Numbers that stand for values, the same in every run.

use std::hash::{DefaultHasher, Hash, Hasher};

pub(crate) fn hashed(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
