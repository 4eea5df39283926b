//! Ticks of the animation, which are not those of the simulation, and the seconds that they stand for.

use fieldroute_core::{Authored, Declared, Document, Field, FieldValue, Name, NodeDef};

use crate::library::Timeline;

/// What a Timeline says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: f32,
    pub end: f32,
    pub seconds: f64,
    pub loops: bool,
    pub speed: f64,
}

impl Span {
    /// A Timeline's defaults: 25 ticks a second.
    pub const USUAL: Self = Self {
        start: 0.0,
        end: 250.0,
        seconds: 10.0,
        loops: false,
        speed: 1.0,
    };

    /// The scene's first Timeline, as it is authored.
    pub fn of(document: &Document) -> Option<(&Name, Self)> {
        fn given<T: FieldValue>(node: &NodeDef, field: Field<T>) -> Option<T> {
            match node.fields.get(field.name())? {
                Authored::Value(value) => T::within(value).cloned(),
                _ => None,
            }
        }
        let mut nodes = document.scene.nodes.iter();
        let (name, node) = nodes.find(|(_, it)| &*it.type_name == Timeline::NAME)?;
        let span = Self {
            start: given(node, Timeline::start).unwrap_or(Self::USUAL.start),
            end: given(node, Timeline::end).unwrap_or(Self::USUAL.end),
            seconds: given(node, Timeline::duration).map_or(Self::USUAL.seconds, |it| it.0),
            loops: given(node, Timeline::r#loop).unwrap_or_default(),
            speed: given(node, Timeline::speed).map_or(1.0, f64::from),
        };
        Some((name, span.made_sound()))
    }

    pub(crate) fn made_sound(self) -> Self {
        let or = |number: f64, usual: f64| {
            if number > 0.0 && number.is_finite() {
                number
            } else {
                usual
            }
        };
        Self {
            end: if self.end > self.start {
                self.end
            } else {
                (self.start + 1.0).max(self.start.next_up())
            },
            seconds: or(self.seconds, Self::USUAL.seconds),
            speed: or(self.speed, 1.0),
            ..self
        }
    }

    pub fn ticks_a_second(&self) -> f64 {
        (f64::from(self.end) - f64::from(self.start)) / self.seconds
    }

    /// Frames a second for a film: its ticks, if they come at a rate that films have.
    pub fn frame_rate(&self) -> f64 {
        Some(self.ticks_a_second())
            .filter(|it| (12.0..=50.0).contains(it))
            .unwrap_or(25.0)
    }

    pub fn tick_at(&self, seconds: f64) -> f64 {
        f64::from(self.start) + seconds * self.ticks_a_second()
    }

    pub fn seconds_at(&self, tick: f64) -> f64 {
        (tick - f64::from(self.start)) / self.ticks_a_second()
    }
}
