//! What Rapier's contacts lack: static friction, a least speed for a bounce, and true rolling.

use rapier3d::prelude as r;

use super::convert;
use crate::backend::{Mixing, WorldSettings};

/// Rapier has no place for a static friction but a collider's user data.
pub(super) fn grip(collider: &r::Collider) -> f32 {
    f32::from_bits(collider.user_data as u32)
}

pub(super) fn needs_hook(collider: &r::Collider) -> bool {
    collider.restitution() > 0.0 || grip(collider) != collider.friction() || has_rim(collider)
}

fn has_rim(collider: &r::Collider) -> bool {
    matches!(
        collider.shape().shape_type(),
        r::ShapeType::Cylinder | r::ShapeType::Cone
    )
}

/// Rapier keeps a contact's points through a turn of 1°. They then lie behind a slow wheel and push
/// it along, so they are put back in the plane of its axis and the normal.
fn true_up(wheel: &r::Collider, normal: r::Vector, contacts: &mut [r::SolverContact]) {
    /// The sine of the least tilt at which it stands on its rim, and not on an end.
    const LEAST_TILT: f32 = 0.1;
    let place = wheel.position();
    let ahead = normal.cross(place.rotation * r::Vector::Y);
    for contact in contacts.iter_mut().filter(|_| ahead.length() > LEAST_TILT) {
        let lag = (contact.anchor1 - place.translation).project_onto(ahead);
        contact.anchor1 -= lag;
        contact.anchor2 -= lag;
    }
}

pub(super) fn set_mixing(collider: &mut r::Collider, mixing: Mixing) {
    use r::CoefficientCombineRule::{ClampedSum, GeometricMean, Max, Multiply};
    let (friction, restitution) = match mixing {
        Mixing::Mean => (GeometricMean, Max),
        Mixing::Product => (Multiply, ClampedSum),
    };
    collider.set_friction_combine_rule(friction);
    collider.set_restitution_combine_rule(restitution);
}

/// Rapier bounces each point once, in turn, so a box that lands flat would leave slowly and spinning.
/// This puts one point where the whole blow falls.
fn merge(
    bodies: [&r::RigidBody; 2],
    normal: r::Vector,
    seconds: f32,
    contacts: &mut r::SolverContacts,
) {
    const PASSES: usize = 32;
    let coupling = |from: r::Vector, to: r::Vector| -> f32 {
        let of_side = |body: &&r::RigidBody| {
            let (mass, center) = (body.mass_properties(), body.center_of_mass());
            let spin = mass
                .effective_world_inv_inertia
                .mul_vec((from - center).cross(normal));
            mass.effective_inv_mass.dot(normal * normal) + spin.dot((to - center).cross(normal))
        };
        bodies
            .iter()
            .filter(|it| it.is_dynamic())
            .map(of_side)
            .sum()
    };
    let approach = |it: &r::SolverContact| {
        (bodies[0].velocity_at_point(it.anchor1) - bodies[1].velocity_at_point(it.anchor2))
            .dot(normal)
    };
    let landing: Vec<_> = (contacts
        .iter()
        .filter(|it| it.dist < approach(it) * seconds))
    .copied()
    .collect();
    let mut impulses = vec![0.0_f32; landing.len()];
    for (index, it) in std::iter::repeat_n(&landing, PASSES).flat_map(|it| it.iter().enumerate()) {
        let met: f32 = landing
            .iter()
            .zip(&impulses)
            .map(|(other, size)| size * coupling(other.anchor1, it.anchor1))
            .sum();
        impulses[index] =
            (impulses[index] + (approach(it) - met) / coupling(it.anchor1, it.anchor1)).max(0.0);
    }
    let total: f32 = impulses.iter().sum();
    if let ([first, _, ..], true) = (&landing[..], total.is_normal()) {
        let shares = || landing.iter().zip(impulses.iter().map(|it| it / total));
        contacts.truncate(1);
        contacts[0] = *first;
        contacts[0].anchor1 = shares().map(|(it, share)| it.anchor1 * share).sum();
        contacts[0].anchor2 = shares().map(|(it, share)| it.anchor2 * share).sum();
        contacts[0].dist = shares().map(|(it, share)| it.dist * share).sum();
    }
}

/// Amends the contacts of one slice.
pub(super) struct Referee {
    pub settings: WorldSettings,
    pub seconds: f32,
}

impl r::PhysicsHooks for Referee {
    fn modify_solver_contacts(&self, context: &mut r::ContactModificationContext) {
        let (bodies, colliders, settings) = (context.bodies, context.colliders, &self.settings);
        let sides = [context.collider1, context.collider2].map(|it| &colliders[it]);
        let grips = sides.map(grip);
        let [first, second] =
            [context.rigid_body1, context.rigid_body2].map(|body| bodies.get(body?));
        let (Some(first), Some(second), Some(manifold)) = (first, second, context.rigid_mut())
        else {
            return;
        };
        let normal = *manifold.normal;
        for wheel in sides.into_iter().filter(|it| has_rim(it)) {
            true_up(wheel, normal, manifold.solver_contacts);
        }
        let (mut approach, mut gap, mut least_slip) = (0.0_f32, 0.0, f32::MAX);
        for contact in manifold.solver_contacts.iter() {
            let velocity = first.velocity_at_point(contact.anchor1)
                - second.velocity_at_point(contact.anchor2);
            least_slip = least_slip.min(velocity.reject_from_normalized(normal).length());
            if velocity.dot(normal) > approach {
                (approach, gap) = (velocity.dot(normal), contact.dist);
            }
        }
        if least_slip < settings.slip_speed {
            *manifold.friction = settings.mixing.friction(grips[0], grips[1]);
        }
        let is_new = manifold
            .manifold
            .points
            .iter()
            .all(|it| it.data.impulse == 0.0);
        if is_new
            && *manifold.restitution > 0.0
            && approach > settings.min_bounce_speed
            && manifold.solver_contacts.len() > 1
        {
            merge(
                [first, second],
                normal,
                self.seconds,
                manifold.solver_contacts,
            );
        }
        if approach <= settings.min_bounce_speed {
            *manifold.restitution = 0.0;
        } else if *manifold.restitution < 1.0 {
            // Rapier would give back a share of the speed from before the last of the fall.
            let weight = |body: &r::RigidBody| f32::from(body.is_dynamic()) * body.gravity_scale();
            let pull =
                convert::vector(&settings.gravity).dot(normal) * (weight(first) - weight(second));
            let landing = (approach * approach + 2.0 * pull * gap.max(0.0))
                .max(0.0)
                .sqrt();
            *manifold.restitution = (*manifold.restitution * landing / approach).min(0.999);
        }
    }
}
