//! Ticks of the animation, which are not those of the simulation, and the seconds that they stand for.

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
