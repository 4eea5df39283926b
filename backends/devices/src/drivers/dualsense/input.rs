//! The DualSense's input report, and its gyroscope's calibration.

use nalgebra::{UnitQuaternion, Vector3};

use crate::drivers::hid::signed;
use crate::drivers::steering::{LONGEST_STEP, response};

/// A stick at rest may be 5% off its middle.
const DEAD_ZONE: f64 = 0.12;
/// °/s for each count.
const NOMINAL_SCALE: f64 = 1.0 / 16.0;
/// A slower turn is taken for the gyroscope's drift, °/s.
const DRIFT: f64 = 2.0;
/// The sensors' clock, Hz.
const CLOCK_RATE: f64 = 3e6;

/// What the player is doing.
#[derive(Clone, Copy)]
pub(super) struct Controls {
    /// Shares of the top speed.
    pub push: Vector3<f64>,
    /// How the pad has turned since it was opened.
    pub attitude: UnitQuaternion<f64>,
    pub buttons: u32,
    pub is_recentring: bool,
}

pub(super) struct Decoder {
    /// Counts.
    bias: Vector3<f64>,
    /// °/s for each count.
    scale: Vector3<f64>,
    attitude: UnitQuaternion<f64>,
    clock: Option<u32>,
}

impl Decoder {
    /// With feature report 5, unless that is missing or makes no sense.
    pub fn new(calibration: Option<&[u8; 41]>) -> Self {
        let nominal = (Vector3::zeros(), Vector3::repeat(NOMINAL_SCALE));
        let (bias, scale) = calibration.and_then(bias_and_scale).unwrap_or(nominal);
        Self {
            bias,
            scale,
            attitude: UnitQuaternion::identity(),
            clock: None,
        }
    }

    /// `None` for anything but USB's report 1.
    pub fn decode(&mut self, report: &[u8]) -> Option<Controls> {
        let report: &[u8; 64] = report.try_into().ok().filter(|it: &&[u8; 64]| it[0] == 1)?;
        self.follow_gyroscope(report);
        // A stick reads 0 at the left and at the top.
        let stick = |at: usize| response(f64::from(report[at]) / 127.5 - 1.0, DEAD_ZONE);
        let is_down = |at: usize, bit: u8| report[at] >> bit & 1 == 1;
        let [square, cross, circle, triangle] = [4, 5, 6, 7].map(|it| is_down(8, it));
        let [l1, r1, options] = [0, 1, 5].map(|it| is_down(9, it));
        let buttons = [cross || r1, circle || l1, square, triangle];
        Some(Controls {
            push: Vector3::new(stick(1), -stick(4), stick(2)),
            attitude: self.attitude,
            buttons: (buttons.iter()).rfold(0, |mask, it| mask << 1 | u32::from(*it)),
            is_recentring: options,
        })
    }

    fn follow_gyroscope(&mut self, report: &[u8; 64]) {
        let clock = u32::from_le_bytes([report[28], report[29], report[30], report[31]]);
        let last = self.clock.replace(clock).unwrap_or(clock);
        let span = (f64::from(clock.wrapping_sub(last)) / CLOCK_RATE).min(LONGEST_STEP);
        let counts = Vector3::from([16, 18, 20].map(|it| signed(report, it)));
        let rate = (counts - self.bias).component_mul(&self.scale);
        if rate.norm() > DRIFT {
            self.attitude *= UnitQuaternion::new(rate.map(f64::to_radians) * span);
            self.attitude.renormalize_fast();
        }
    }
}

fn bias_and_scale(report: &[u8; 41]) -> Option<(Vector3<f64>, Vector3<f64>)> {
    let number = |at| signed(report, at);
    let bias = Vector3::from([1, 3, 5].map(number));
    let speeds = number(19) + number(21);
    let scale = Vector3::from([7, 11, 15].map(|it| speeds / (number(it) - number(it + 2))));
    let is_near_nominal = |it: &f64| (it / NOMINAL_SCALE - 1.0).abs() <= 0.5;
    (bias.amax() <= 1024.0 && scale.iter().all(is_near_nominal)).then_some((bias, scale))
}
