//! The loop's own rigid-body solver. It moves the tools, and the bodies that hands touch or hold,
//! in the same way whichever engine runs the world.

mod axes;
mod collide;
mod contacts;
mod coupling;
mod grasp;
mod island;
mod joints;
mod rows;
mod springs;
mod step;

use self::collide::Collider;
use self::contacts::{Contact, Contacts};
use self::coupling::Coupling;
use self::grasp::Grasp;
use self::joints::JointState;
use self::rows::{MOST_ROWS, Side, System};
pub(crate) use self::step::Participant;
use crate::math::{Vector, find_from};
use crate::motion::Motion;
use crate::scene::{Id, MOST_HANDS, MOST_LOCAL, MOST_OBJECTS, Scene};

/// What one tick works on.
pub(crate) struct Stage<'a> {
    pub scene: &'a Scene,
    /// One for each of its objects.
    pub motions: &'a mut [Motion],
    pub tick: u64,
}

pub(crate) struct Local {
    system: System,
    /// For each object, its place among this tick's movers.
    mover_of: Vec<Option<usize>>,
    /// How many movers have had their contacts and joints followed.
    explored: usize,
    /// How many bodies the loop is moving.
    spells: usize,
    /// The longest way that any mover so far may go in this tick, m.
    fastest: f64,
    /// The objects near the mover that is being explored, each with how near counts as contact.
    neighbours: Vec<(usize, f64)>,
    collider: Collider,
    contacts: Contacts,
    /// One for each of the scene's joints.
    joints: Vec<JointState>,
    spare_joints: Vec<JointState>,
    tools: [ToolState; MOST_HANDS],
}

#[derive(Default)]
struct ToolState {
    /// These three last for one tick.
    object: Option<usize>,
    coupling: Option<Coupling>,
    /// How far it looks for something to grab, m.
    reach: f64,
    grasp: Option<Grasp>,
}

impl Default for Local {
    fn default() -> Self {
        Self {
            system: System {
                movers: Vec::with_capacity(MOST_LOCAL + MOST_HANDS),
                rows: Vec::with_capacity(MOST_ROWS),
            },
            mover_of: vec![None; MOST_OBJECTS],
            explored: 0,
            spells: 0,
            fastest: 0.0,
            neighbours: Vec::with_capacity(MOST_OBJECTS),
            collider: Collider::default(),
            contacts: Contacts::default(),
            joints: Vec::with_capacity(MOST_OBJECTS),
            spare_joints: Vec::with_capacity(MOST_OBJECTS),
            tools: Default::default(),
        }
    }
}

impl Local {
    /// Carries joints and grasps over to a new scene, whose objects stand as `motions` say.
    pub fn adopt(&mut self, old: &Scene, new: &Scene, motions: &[Motion]) {
        self.spare_joints.clear();
        for (place, joint) in new.joints.iter().enumerate() {
            let found = find_from(&old.joints, place, |it| it.id == joint.id);
            self.spare_joints
                .push(found.map_or_else(JointState::default, |it| self.joints[it]));
        }
        std::mem::swap(&mut self.joints, &mut self.spare_joints);
        for tool in &mut self.tools {
            tool.grasp = tool.grasp.take().and_then(|grasp| {
                let object = find_from(&new.objects, grasp.object, |it| it.id == grasp.id)?;
                let motion = &motions[object];
                // A body that the scene has moved or fixed is let go.
                (motion.spell.is_some() && !motion.is_fresh).then_some(Grasp { object, ..grasp })
            });
        }
        self.spells = motions.iter().filter(|it| it.spell.is_some()).count();
    }

    /// Drops all that it knows, once no body has a spell.
    pub fn forget(&mut self) {
        self.contacts.now.clear();
        self.joints.fill(JointState::default());
        self.tools = Default::default();
        self.spells = 0;
    }

    pub fn let_go(&mut self, hand: usize) {
        self.tools[hand].grasp = None;
    }

    pub fn held_by(&self, hand: usize) -> Option<Id> {
        self.tools[hand].grasp.as_ref().map(|it| it.id)
    }

    /// Whether a body that it had no room to move has held up one that it moves, in this tick.
    pub fn is_crowded(&self, scene: &Scene) -> bool {
        let is_left_out = |object: usize| {
            self.mover_of[object].is_none() && scene.objects[object].dynamics.is_some()
        };
        (self.contacts.now.iter())
            .any(|it| is_left_out(it.objects[0]) && it.impulse != Vector::zeros())
    }

    /// This tick's, with their impulses.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts.now
    }
}

fn side(mover_of: &[Option<usize>], motions: &[Motion], object: usize) -> Side {
    mover_of[object].map_or_else(|| given(motions, object), Side::Mover)
}

fn given(motions: &[Motion], object: usize) -> Side {
    Side::Given(motions[object].center(), motions[object].velocity)
}
