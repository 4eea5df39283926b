//! A body held by a tool.

use fieldroute_physics::JointDef;

use super::contacts::Contact;
use super::joints::JointState;
use crate::math::Pose;
use crate::motion::Motion;
use crate::scene::{Grip, Id, Scene, Tool};
use crate::tracker::Handle;

#[derive(Clone)]
pub(super) struct Grasp {
    pub id: Id,
    /// The body's place in the scene.
    pub object: usize,
    pub def: JointDef,
    /// In the tool and in the body.
    pub frames: [Pose; 2],
    pub state: JointState,
}

impl Grasp {
    /// Takes the nearest of the bodies that the tool touches and the loop moves.
    pub fn take(
        scene: &Scene,
        motions: &[Motion],
        tool: &Tool,
        handle: &Handle,
        contacts: &[Contact],
    ) -> Option<Self> {
        let (object, contact) = (contacts.iter())
            .filter(|it| it.gap <= tool.grab_distance)
            .filter_map(|it| Some((it.other_than(tool.object)?, it)))
            .filter(|(it, _)| motions[*it].spell.is_some() && scene.hand_holding(*it).is_none())
            .min_by(|a, b| a.1.gap.total_cmp(&b.1.gap))?;
        let is_jointed = || {
            scene
                .joints
                .iter()
                .any(|it| it.objects.contains(&Some(object)))
        };
        let pivots = match tool.grip {
            Grip::Auto => !handle.capacity.senses_orientation && is_jointed(),
            grip => grip == Grip::Pivot,
        };
        let join = if pivots {
            JointDef::ball
        } else {
            JointDef::weld
        };
        let anchor = Pose::from(contact.point);
        Some(Self {
            id: scene.objects[object].id,
            object,
            def: join([None; 2], Default::default()),
            frames: [tool.object, object].map(|it| motions[it].pose.inv_mul(&anchor)),
            state: JointState::default(),
        })
    }
}
