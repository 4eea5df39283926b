//! Keeps two force loops off one device.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::DeviceError;

static CLAIMED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// This process's one right to drive a device, until it is dropped.
pub(super) struct Claim(String);

impl Claim {
    /// `device` tells it from every other, in words for the user.
    pub fn take(device: String) -> Result<Self, DeviceError> {
        if lock(&CLAIMED).insert(device.clone()) {
            return Ok(Self(device));
        }
        Err(DeviceError::Unavailable(format!(
            "{device} is open already: choose another device"
        )))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        lock(&CLAIMED).remove(&self.0);
    }
}

/// Locks even after a panic, since a device must be closed then above all.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
