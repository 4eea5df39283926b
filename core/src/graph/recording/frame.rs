//! The values of some slots at one moment, packed.

use std::sync::Arc;

use nalgebra::Vector3;

use crate::network::{Network, SlotId, Stamp};
use crate::value::{Rotation, Value};

pub(super) struct Frame {
    pub tick: u64,
    /// Shared with the frame before while the same slots are written in the same order.
    pub entries: Arc<[Entry]>,
    latest: u64,
    numbers: Box<[f32]>,
    others: Box<[Value]>,
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry {
    pub slot: SlotId,
    place: Place,
    /// How many writes before the frame's newest it was made.
    age: u64,
}

/// Where a value lies. What bodies and clocks write takes no more than its numbers.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Float(u32),
    Vector(u32),
    Rotation(u32),
    Other(u32),
}

/// Room to make frames in.
#[derive(Default)]
pub(super) struct Packer {
    entries: Vec<Entry>,
    numbers: Vec<f32>,
    last: Arc<[Entry]>,
}

impl Packer {
    /// Makes the next frame share nothing with those before, which may be dropped sooner.
    pub fn start_afresh(&mut self) {
        self.last = Arc::default();
    }

    pub fn pack(&mut self, network: &Network, slots: &[SlotId], tick: u64) -> Frame {
        let (latest, numbers) = (network.latest_stamp().count(), &mut self.numbers);
        let (mut others, mut bytes) = (Vec::new(), size_of::<Frame>());
        numbers.clear();
        self.entries.clear();
        self.entries.extend(slots.iter().map(|&slot| {
            let (value, stamp) = network.stored(slot);
            let at = numbers.len() as u32;
            let place = match value {
                Value::SFFloat(it) => {
                    numbers.push(*it);
                    Place::Float(at)
                }
                Value::SFVec3f(it) => {
                    numbers.extend_from_slice(&[it.x, it.y, it.z]);
                    Place::Vector(at)
                }
                Value::SFRotation(Rotation { axis, angle }) => {
                    numbers.extend_from_slice(&[axis.x, axis.y, axis.z, *angle]);
                    Place::Rotation(at)
                }
                other => {
                    bytes += other.bytes();
                    others.push(other.clone());
                    Place::Other(others.len() as u32 - 1)
                }
            };
            let age = latest - stamp.count();
            Entry { slot, place, age }
        }));
        if *self.last != *self.entries {
            self.last = self.entries[..].into();
            bytes += size_of_val(&*self.last);
        }
        Frame {
            tick,
            entries: self.last.clone(),
            latest,
            numbers: numbers[..].into(),
            others: others.into(),
            bytes: bytes + size_of_val(&numbers[..]),
        }
    }
}

impl Frame {
    #[inline]
    pub fn stamp(&self, entry: &Entry) -> Stamp {
        Stamp::from_count(self.latest - entry.age)
    }

    #[inline]
    pub fn value(&self, entry: &Entry) -> Value {
        let number = |at: u32| self.numbers[at as usize];
        let vector = |at: u32| Vector3::new(number(at), number(at + 1), number(at + 2));
        match entry.place {
            Place::Float(at) => number(at).into(),
            Place::Vector(at) => vector(at).into(),
            Place::Rotation(at) => Value::SFRotation(Rotation {
                axis: vector(at),
                angle: number(at + 3),
            }),
            Place::Other(at) => self.others[at as usize].clone(),
        }
    }
}
