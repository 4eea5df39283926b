//! The spring and damper between a device and its tool.

use fieldroute_devices::{TICK, Wrench};
use nalgebra::Matrix6;

use crate::capacity::Gains;
use crate::math::{Pose, Six, Vector, angular, linear, six, turn_between};
use crate::scene::Tool;
use crate::tracker::Handle;

/// Of the device's greatest stiffness, for a tool that states none.
const USUAL_SHARE: f64 = 0.5;
/// The damping ratio of a tool that states no damping.
const USUAL_RATIO: f64 = 0.7;
/// The spring pulls with at most this many times the device's greatest force. A tool that got much
/// more than the hand does would gain energy from nowhere. The excess shows as clamping.
const OVERLOAD: f64 = 1.05;
/// The same for a device that no force moves, whose user cannot feel how hard they push.
const UNFELT_OVERLOAD: f64 = 10.0;
/// Nor does it ask a tool to catch up faster than this many of its own radii a tick.
const MOST_STRETCH_RADII: f64 = 20.0;

/// One tick of a coupling.
#[derive(Clone, Copy)]
pub(super) struct Coupling {
    /// As the tool gets them.
    pub gains: [Gains; 2],
    /// What it would give a tool that stood still, at the tool's origin.
    pull: Six,
    /// From the tool's centre of mass to its origin.
    lever: Vector,
    divisor: f64,
}

/// The gains that a tool asks for, and that its device can hold. `mass` is the tool's with what it
/// holds, kg, and `radius` its size, m.
fn gains(tool: &Tool, handle: &Handle, mass: f64, radius: f64) -> [Gains; 2] {
    let divisor = tool.divisor;
    let stiffness = tool
        .stiffness
        .map_or(USUAL_SHARE * handle.bound.most.stiffness, |it| it / divisor);
    let suited =
        2.0 * USUAL_RATIO * (stiffness.min(handle.bound.most.stiffness) * mass / divisor).sqrt();
    let linear = handle
        .bound
        .hold(stiffness, tool.damping.map_or(suited, |it| it / divisor));
    // As firm at its rim as at its middle.
    let usual = linear.times(radius * radius);
    let stiffness = tool
        .angular_stiffness
        .map_or(usual.stiffness, |it| it / divisor);
    let damping = tool
        .angular_damping
        .map_or(usual.damping, |it| it / divisor);
    let angular = match handle.capacity.angular() {
        Some(bound) => bound.hold(stiffness, damping),
        None => Gains { stiffness, damping },
    };
    [linear, angular].map(|it| it.times(divisor))
}

impl Coupling {
    pub fn new(
        tool: &Tool,
        handle: &Handle,
        (pose, center): (&Pose, Vector),
        mass: f64,
        radius: f64,
    ) -> Self {
        let gains = gains(tool, handle, mass, radius);
        let overload = if handle.capacity.lag > 0.0 {
            OVERLOAD
        } else {
            UNFELT_OVERLOAD
        };
        let most = overload * handle.capacity.limits.force * tool.divisor;
        let stretch = (handle.pose.translation.vector - pose.translation.vector)
            .cap_magnitude(MOST_STRETCH_RADII * radius.max(0.01));
        let twist = turn_between(&pose.rotation, &handle.pose.rotation);
        Self {
            gains,
            pull: six(
                (stretch * gains[0].stiffness).cap_magnitude(most)
                    + handle.velocity * gains[0].damping,
                twist * gains[1].stiffness + handle.spin * gains[1].damping,
            ),
            lever: pose.translation.vector - center,
            divisor: tool.divisor,
        }
    }

    /// How much less it pulls for each unit of the origin's velocity and of the spin.
    fn resistances(&self) -> [f64; 2] {
        self.gains.map(|it| it.damping + it.stiffness * TICK)
    }

    fn about_center(&self, at_origin: &Six) -> Six {
        six(
            linear(at_origin),
            angular(at_origin) + self.lever.cross(&linear(at_origin)),
        )
    }

    /// Solved at the end of the tick, it is an impulse and an added mass. That is stable for any
    /// tool, and makes a light one as firm against its contacts as the hand is.
    pub fn impulse_and_mass(&self) -> (Six, Matrix6<f64>) {
        let mut to_origin = Matrix6::identity();
        to_origin
            .fixed_view_mut::<3, 3>(0, 3)
            .copy_from(&-self.lever.cross_matrix());
        let [along, about] = self.resistances().map(Vector::repeat);
        let resistance = Matrix6::from_diagonal(&six(along, about));
        (
            self.about_center(&self.pull) * TICK,
            to_origin.transpose() * resistance * to_origin * TICK,
        )
    }

    /// For a tool that ends the tick at `velocity`: the impulse on it, and the wrench on the hand.
    pub fn outcome(&self, velocity: &Six) -> (Six, Wrench) {
        let [along, about] = self.resistances();
        let spin = angular(velocity);
        let on_tool = self.pull
            - six(
                (linear(velocity) + spin.cross(&self.lever)) * along,
                spin * about,
            );
        let wrench = Wrench {
            force: -linear(&on_tool) / self.divisor,
            torque: -angular(&on_tool) / self.divisor,
        };
        (self.about_center(&on_tool) * TICK, wrench)
    }
}
