//! What the graph tells the force loop once a tick: all that is near a hand, in world coordinates.

use std::sync::Arc;

use fieldroute_physics::{Collider, JointDef, Layers, Mixing};
use nalgebra::{Matrix3, Matrix4};

use crate::calibration::Calibration;
use crate::faces::Faces;
use crate::form::Form;
use crate::formula::Formula;
use crate::math::{Pose, Vector, precise};

/// How many devices can work at once.
pub const MOST_HANDS: usize = 4;
/// The loop takes in no more objects than this, and no more skins, joints or effects.
pub const MOST_OBJECTS: usize = 1024;
/// The most bodies that the loop moves itself, tools apart.
pub const MOST_LOCAL: usize = 32;

/// Names something from one scene to the next.
pub type Id = u64;

/// One moment of the world.
#[derive(Clone, Default)]
pub struct Scene {
    /// Scene time, s.
    pub time: f64,
    /// The time until the next scene, s.
    pub period: f64,
    /// How many edits the document has had. What one changes is eased in.
    pub edits: u64,
    /// One for each device that the scene takes up.
    pub hands: Vec<HandSetup>,
    /// Bodies, and shapes that belong to none.
    pub objects: Vec<Object>,
    /// What proxies feel of them.
    pub skins: Vec<Skin>,
    /// The joints of the bodies that the loop may move.
    pub joints: Vec<Joint>,
    /// Forces that come from no contact.
    pub effects: Vec<Effect>,
    /// The tick of the last report that the world had taken in.
    pub(crate) heard: u64,
}

impl Scene {
    /// The hand whose tool is the object at this place.
    pub(crate) fn hand_holding(&self, object: usize) -> Option<usize> {
        self.hands
            .iter()
            .position(|it| it.tool.is_some_and(|it| it.object == object))
    }
}

/// How one device stands in the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandSetup {
    /// From the device's coordinates to the world.
    pub calibration: Calibration,
    /// How far the viewer has carried that workspace.
    pub carried: Pose,
    /// m. 0 is a point.
    pub proxy_radius: f64,
    /// N. It can only lower the device's own.
    pub force_limit: f64,
    /// N·m. The same.
    pub torque_limit: f64,
    /// False takes its force off.
    pub is_enabled: bool,
    /// Whether there is force only while the main button is down.
    pub needs_button: bool,
    /// What it holds in place of a proxy.
    pub tool: Option<Tool>,
}

impl Default for HandSetup {
    fn default() -> Self {
        Self {
            calibration: Calibration::default(),
            carried: Pose::identity(),
            proxy_radius: 0.0,
            force_limit: f64::INFINITY,
            torque_limit: f64::INFINITY,
            is_enabled: true,
            needs_button: false,
            tool: None,
        }
    }
}

impl HandSetup {
    /// Where the workspace is now.
    pub fn workspace(&self) -> Calibration {
        self.calibration.moved(&self.carried)
    }
}

/// The coupling of a body to a device. A gain of `None` is chosen to suit the device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tool {
    /// The body's place among the objects.
    pub object: usize,
    /// N/m.
    pub stiffness: Option<f64>,
    /// N·s/m.
    pub damping: Option<f64>,
    /// N·m/rad.
    pub angular_stiffness: Option<f64>,
    /// N·m·s/rad.
    pub angular_damping: Option<f64>,
    /// The hand gets the coupling's force and torque divided by this.
    pub divisor: f64,
    /// The buttons, a bit each, of which any holds a body.
    pub grab_buttons: u32,
    /// How near a body must be to be grabbed, m.
    pub grab_distance: f64,
    /// How it holds one.
    pub grip: Grip,
}

impl Tool {
    /// A coupling that suits the device, and grabs with the main button.
    pub fn new(object: usize) -> Self {
        Self {
            object,
            stiffness: None,
            damping: None,
            angular_stiffness: None,
            angular_damping: None,
            divisor: 1.0,
            grab_buttons: 1,
            grab_distance: 0.002,
            grip: Grip::Auto,
        }
    }
}

/// How a tool holds a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// By a pivot if the body has joints and the device cannot turn, and otherwise rigidly.
    Auto,
    /// In all six axes.
    Rigid,
    /// By the point that it touches.
    Pivot,
}

/// Something rigid.
#[derive(Clone)]
pub struct Object {
    /// The same in every scene.
    pub id: Id,
    /// Where it is.
    pub pose: Pose,
    /// Of a ball about its origin that holds its solids and skins, m.
    pub radius: f64,
    /// What tools and bodies meet.
    pub solids: Arc<[Solid]>,
    /// Bodies meet only those of their own world. What has none is met by tools alone.
    pub world: Option<usize>,
    /// For a body that forces move.
    pub dynamics: Option<Dynamics>,
}

impl Object {
    /// One that no force moves, with no solids.
    pub fn new(id: Id, pose: Pose, radius: f64) -> Self {
        Self {
            id,
            pose,
            radius,
            solids: Arc::new([]),
            world: None,
            dynamics: None,
        }
    }

    pub(crate) fn has_forms_of(&self, other: &Self) -> bool {
        let (own, theirs) = (self.solids.iter(), other.solids.iter());
        Arc::ptr_eq(&self.solids, &other.solids)
            || own
                .map(|it| (&it.form, it.offset))
                .eq(theirs.map(|it| (&it.form, it.offset)))
    }
}

/// How a body answers forces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dynamics {
    /// kg.
    pub mass: f64,
    /// In its own coordinates, m.
    pub center: Vector,
    /// About that centre, kg·m². `None` if nothing changes its spin.
    pub inertia: Option<Matrix3<f64>>,
    /// Of its centre of mass, m/s, and its spin, rad/s.
    pub velocity: [Vector; 2],
    /// m/s².
    pub gravity: Vector,
    /// The force and torque that the scene puts on it, N and N·m.
    pub load: [Vector; 2],
    /// All the change in its velocity and spin that the scene's impulses have ever made.
    pub struck: [Vector; 2],
    /// The rates at which it loses speed and spin, 1/s.
    pub damping: [f64; 2],
    /// How many times the scene has set its pose or velocity.
    pub placings: u64,
    /// How its contacts mix their two surfaces.
    pub mixing: Mixing,
    /// Slower impacts do not bounce, m/s.
    pub min_bounce_speed: f64,
    /// Whether all that it touches or is joined to is in this scene, so that the loop may move it.
    pub is_surrounded: bool,
}

impl Dynamics {
    /// A body at rest, with no gravity.
    pub fn new(mass: f64, inertia: Matrix3<f64>) -> Self {
        Self {
            mass,
            center: Vector::zeros(),
            inertia: Some(inertia),
            velocity: Default::default(),
            gravity: Vector::zeros(),
            load: Default::default(),
            struck: Default::default(),
            damping: [0.0; 2],
            placings: 0,
            mixing: Mixing::Mean,
            min_bounce_speed: 0.1,
            is_surrounded: true,
        }
    }
}

/// A collider, made ready for the loop.
#[derive(Clone)]
pub struct Solid {
    /// Its form.
    pub form: Form,
    /// Its place in its object.
    pub offset: Pose,
    /// While it sticks, and while it slides.
    pub friction: [f32; 2],
    /// m.
    pub rolling_friction: f32,
    /// The share of an impact's speed that it gives back.
    pub restitution: f32,
    /// Which others it meets.
    pub layers: Layers,
}

impl Solid {
    /// One with no bounce, that meets everything.
    pub fn new(form: Form, offset: Pose, friction: [f32; 2]) -> Self {
        Self {
            form,
            offset,
            friction,
            rolling_friction: 0.0,
            restitution: 0.0,
            layers: Layers::ALL,
        }
    }

    /// `None` if the collider's shape has no form.
    pub fn of(collider: &Collider) -> Option<Self> {
        let sticking = collider.static_friction.unwrap_or(collider.friction);
        Some(Self {
            form: Form::of(&collider.shape)?,
            offset: precise(&collider.offset),
            friction: [sticking, collider.friction],
            rolling_friction: collider.rolling_friction,
            restitution: collider.restitution,
            layers: collider.layers,
        })
    }
}

/// A shape that proxies feel.
#[derive(Clone)]
pub struct Skin {
    /// The same in every scene.
    pub id: Id,
    /// The place among the objects of the one that carries it.
    pub object: usize,
    /// Its place in that object.
    pub offset: Pose,
    /// Its form.
    pub form: Form,
    /// Which sides of a mesh stop a proxy. A convex form has only its outside.
    pub faces: Faces,
    /// How it feels to each hand, if that one feels it at all.
    pub surfaces: [Option<Surface>; MOST_HANDS],
}

impl Skin {
    /// The furthest that it attracts any hand from, m.
    pub(crate) fn snap_distance(&self) -> f64 {
        self.surfaces
            .iter()
            .flatten()
            .fold(0.0, |most, it| it.snap_distance.max(most))
    }
}

/// How a skin feels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// How hard it is.
    pub stiffness: Stiffness,
    /// N·s/m.
    pub damping: f64,
    /// While the proxy sticks, and while it slides.
    pub friction: [f64; 2],
    /// It attracts from this far, m.
    pub snap_distance: f64,
}

impl Surface {
    /// One with no damping, friction or attraction, of `stiffness` in N/m.
    pub fn smooth(stiffness: f64) -> Self {
        Self {
            stiffness: Stiffness::Absolute(stiffness),
            damping: 0.0,
            friction: [0.0; 2],
            snap_distance: 0.0,
        }
    }
}

/// A surface's stiffness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stiffness {
    /// N/m.
    Absolute(f64),
    /// A share of the most that the device holds.
    Relative(f64),
}

/// A joint between two objects.
#[derive(Clone)]
pub struct Joint {
    /// The same in every scene.
    pub id: Id,
    /// Places among the objects. `None` is the world.
    pub objects: [Option<usize>; 2],
    /// Its frames and axes. Its handles are not used.
    pub def: JointDef,
}

/// A force that comes from no contact.
#[derive(Clone, PartialEq)]
pub struct Effect {
    /// The same in every scene.
    pub id: Id,
    /// The hands that feel it, a bit each.
    pub hands: u32,
    /// What the force is.
    pub law: Law,
}

/// How an effect's force follows from the hand's motion.
#[derive(Clone, PartialEq)]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Law {
    /// N and N·m.
    Constant { force: Vector, torque: Vector },
    /// A spring to a point.
    Spring { anchor: Vector, tether: Tether },
    /// A spring to the nearest point of a form.
    Magnet {
        form: Form,
        pose: Pose,
        tether: Tether,
    },
    /// Turns the handle's z axis towards a unit vector, N·m/rad and N·m·s/rad.
    Turning {
        axis: Vector,
        stiffness: f64,
        damping: f64,
    },
    /// N·s/m.
    Viscous { damping: f64 },
    /// A formula for each component. `to_local` gives the position that they see, and `axes` takes
    /// their axes to the world's.
    Formulas {
        parts: Arc<[Option<Formula>; 3]>,
        to_local: Matrix4<f64>,
        axes: Matrix3<f64>,
    },
}

/// A spring that takes hold and lets go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tether {
    /// N/m.
    pub stiffness: f64,
    /// N·s/m.
    pub damping: f64,
    /// It takes hold within this distance, m.
    pub start: f64,
    /// It lets go at this one.
    pub escape: f64,
}
