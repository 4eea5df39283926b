//! The DualSense's output report: the size of a force, as trigger resistance and rumble.

/// The force that gives the strongest of both, N.
const FULL_FORCE: f64 = 8.0;

/// How a pad is asked to rumble.
#[derive(Clone, Copy)]
pub(super) enum Rumble {
    Classic,
    Newer,
}

impl Rumble {
    /// From feature report 0x20, which holds the firmware's version.
    pub fn of(is_edge: bool, firmware: Option<[u8; 64]>) -> Self {
        let version = firmware.map_or(0, |it| u16::from_le_bytes([it[44], it[45]]));
        if is_edge || version >= 0x0224 {
            Self::Newer
        } else {
            Self::Classic
        }
    }
}

/// A level from 0 to 255.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Feedback(u8);

impl Feedback {
    pub const OFF: Self = Self(0);

    /// For a force of this size, N.
    pub fn of(force: f64) -> Self {
        Self((force / FULL_FORCE * 255.0).round() as u8)
    }

    pub fn report(self, rumble: Rumble) -> [u8; 48] {
        let mut report = [0; 48];
        report[0] = 0x02;
        // Rumble in place of audio haptics, and apply both triggers.
        report[1] = 0b1110;
        match rumble {
            Rumble::Classic => report[1] |= 0b1,
            Rumble::Newer => report[39] = 0b100,
        }
        report[3..5].fill(self.0);
        let trigger = self.trigger();
        report[11..22].copy_from_slice(&trigger);
        report[22..33].copy_from_slice(&trigger);
        report
    }

    /// A mode and its parameters: off, or one resistance in all ten zones of the travel.
    fn trigger(self) -> [u8; 11] {
        let mut effect = [0; 11];
        if self == Self::OFF {
            effect[0] = 0x05;
            return effect;
        }
        // Three bits for each zone hold its strength, from 1 to 8, less one.
        let strength = u32::from(self.0 - 1) / 32;
        let strengths = (0..10).fold(0, |all, zone| all | strength << (3 * zone));
        effect[0] = 0x21;
        effect[1..3].copy_from_slice(&0x03ff_u16.to_le_bytes());
        effect[3..7].copy_from_slice(&u32::to_le_bytes(strengths));
        effect
    }
}
