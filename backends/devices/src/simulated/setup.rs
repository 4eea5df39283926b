//! The options of `simulated`.

use std::path::PathBuf;

use nalgebra::Vector3;

use super::models::{FIRM, Grip, LIGHT, Mechanism, OMEGA, OMNI, RELEASED};
use crate::options;

const KEYS: [&str; 7] = [
    "model", "grip", "delay", "path", "start", "velocity", "push",
];
/// Ticks.
const LONGEST_DELAY: usize = 1000;

/// What is simulated, and how it starts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub(super) mechanism: &'static Mechanism,
    pub(super) grip: &'static Grip,
    /// Ticks.
    pub(super) delay: usize,
    /// A trace of where the hand means to be.
    pub(crate) path: Option<PathBuf>,
    /// m. By default, where the path starts.
    pub(super) start: Option<Vector3<f64>>,
    /// m/s.
    pub(super) velocity: Vector3<f64>,
    /// N.
    pub(super) push: Vector3<f64>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            mechanism: &OMNI,
            grip: &LIGHT,
            delay: 1,
            path: None,
            start: None,
            velocity: Vector3::zeros(),
            push: Vector3::zeros(),
        }
    }
}

impl Setup {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut setup = Self::default();
        for (key, value) in options::split("simulated", text, &KEYS)? {
            match key {
                "model" => {
                    setup.mechanism = options::choose(key, value, &[&OMNI, &OMEGA], |it| it.name)?;
                }
                "grip" => {
                    let grips = [&RELEASED, &LIGHT, &FIRM];
                    setup.grip = options::choose(key, value, &grips, |it| it.name)?;
                }
                "delay" => setup.delay = delay(value)?,
                "path" => setup.path = Some(value.into()),
                "start" => setup.start = Some(vector(key, value)?),
                "velocity" => setup.velocity = vector(key, value)?,
                _ => setup.push = vector(key, value)?,
            }
        }
        Ok(setup)
    }

    /// The options that differ from the defaults, as they are typed.
    pub fn spelled(&self) -> Vec<String> {
        let usual = Self::default();
        let spell = |key, it: Vector3<f64>| format!("{key}={} {} {}", it.x, it.y, it.z);
        let options = [
            (self.mechanism != usual.mechanism).then(|| self.mechanism.name.to_owned()),
            (self.grip != usual.grip).then(|| format!("grip={}", self.grip.name)),
            (self.delay != usual.delay).then(|| format!("delay={}", self.delay)),
            (self.path.as_ref()).map(|it| format!("path={}", it.display())),
            self.start.map(|it| spell("start", it)),
            (self.velocity != usual.velocity).then(|| spell("velocity", self.velocity)),
            (self.push != usual.push).then(|| spell("push", self.push)),
        ];
        options.into_iter().flatten().collect()
    }
}

fn delay(text: &str) -> Result<usize, String> {
    (text.parse().ok().filter(|it| *it <= LONGEST_DELAY)).ok_or_else(|| {
        format!("`delay` is a whole number of ticks from 0 to {LONGEST_DELAY}, not `{text}`")
    })
}

fn vector(key: &str, text: &str) -> Result<Vector3<f64>, String> {
    let number = |it: &str| it.parse().ok().filter(|it: &f64| it.is_finite());
    match text.split_whitespace().map(number).collect::<Vec<_>>()[..] {
        [Some(x), Some(y), Some(z)] => Ok(Vector3::new(x, y, z)),
        _ => Err(format!(
            "`{key}` is three numbers with spaces between, as in `{key}=0 0.01 0`, not `{text}`"
        )),
    }
}
