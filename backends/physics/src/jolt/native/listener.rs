//! Jolt's questions about contacts.

use std::cell::Cell;
use std::ffi::c_void;

use nalgebra::Vector3;
use oxijolt_sys::*;

use super::convert::read_vector;
use super::impulses::PatchKey;

/// One collider of one body.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub tag: u32,
    pub collider: usize,
}

/// Where two colliders touch, or soon may.
pub(crate) struct Manifold<'a> {
    pub key: PatchKey,
    pub sides: [Side; 2],
    /// From the first side to the second.
    pub normal: Vector3<f32>,
    /// On each side's surface.
    pub points: &'a [[Vector3<f32>; 2]],
}

pub(crate) struct Surface {
    pub friction: f32,
    pub restitution: f32,
}

/// It is called from C++, where a panic would abort the process.
pub(crate) trait Listener {
    /// Whether two colliders this far apart get a contact.
    fn admits(&mut self, sides: [Side; 2], gap: f32) -> bool;

    fn surface(&mut self, manifold: &Manifold<'_>) -> Surface;
}

/// Points to the `&mut dyn Listener` of the step that is under way.
#[derive(Default)]
pub(super) struct Slot(Cell<*mut c_void>);

impl Slot {
    pub(super) fn lend(&self, mut listener: &mut dyn Listener, step: impl FnOnce()) {
        self.0.set((&raw mut listener).cast());
        step();
        self.0.take();
    }
}

pub(super) static CALLBACKS: JPH_ContactListener_Procs = JPH_ContactListener_Procs {
    OnContactValidate: Some(validate),
    OnContactAdded: Some(touch),
    OnContactPersisted: Some(touch),
    OnContactRemoved: None,
};

/// # Safety
/// `slot` is a [`Slot`] within [`Slot::lend`], and no other reference to its listener is in use.
unsafe fn listener<'a>(slot: *mut c_void) -> &'a mut dyn Listener {
    // SAFETY: as above.
    unsafe { &mut **(*slot.cast::<Slot>()).0.get().cast::<&mut dyn Listener>() }
}

/// # Safety
/// `body` is alive, and `part` is one of its shape's.
unsafe fn side(body: *const JPH_Body, part: JPH_SubShapeID) -> Side {
    // SAFETY: as above. Neither call changes the body.
    unsafe {
        let leaf = JPH_Shape_GetLeafShape(JPH_Body_GetShape(body.cast_mut()), part, &mut 0);
        Side {
            tag: JPH_Body_GetUserData(body.cast_mut()) as u32,
            collider: if leaf.is_null() {
                0
            } else {
                JPH_Shape_GetUserData(leaf) as usize
            },
        }
    }
}

unsafe extern "C" fn validate(
    slot: *mut c_void,
    first: *const JPH_Body,
    second: *const JPH_Body,
    _origin: *const JPH_RVec3,
    hit: *const JPH_CollideShapeResult,
) -> JPH_ValidateResult {
    // SAFETY: Jolt calls this within a step, one call at a time, with live arguments.
    let is_admitted = unsafe {
        let hit = &*hit;
        let sides = [side(first, hit.subShapeID1), side(second, hit.subShapeID2)];
        listener(slot).admits(sides, -hit.penetrationDepth)
    };
    if is_admitted {
        JPH_ValidateResult_AcceptContact
    } else {
        JPH_ValidateResult_RejectContact
    }
}

unsafe extern "C" fn touch(
    slot: *mut c_void,
    first: *const JPH_Body,
    second: *const JPH_Body,
    manifold: *const JPH_ContactManifold,
    settings: *mut JPH_ContactSettings,
) {
    // SAFETY: as in `validate`. Only points that the manifold has are read.
    unsafe {
        let parts = [
            JPH_ContactManifold_GetSubShapeID1(manifold),
            JPH_ContactManifold_GetSubShapeID2(manifold),
        ];
        let key = [
            JPH_Body_GetID(first),
            parts[0],
            JPH_Body_GetID(second),
            parts[1],
        ];
        let mut points = [[Vector3::zeros(); 2]; 4];
        let count = JPH_ContactManifold_GetPointCount(manifold).min(4);
        for (index, point) in (0..count).zip(&mut points) {
            *point = [
                read_vector(|out| {
                    JPH_ContactManifold_GetWorldSpaceContactPointOn1(manifold, index, out)
                }),
                read_vector(|out| {
                    JPH_ContactManifold_GetWorldSpaceContactPointOn2(manifold, index, out)
                }),
            ];
        }
        let surface = listener(slot).surface(&Manifold {
            key,
            sides: [side(first, parts[0]), side(second, parts[1])],
            normal: read_vector(|out| JPH_ContactManifold_GetWorldSpaceNormal(manifold, out)),
            points: &points[..count as usize],
        });
        (*settings).combinedFriction = surface.friction;
        (*settings).combinedRestitution = surface.restitution;
    }
}
