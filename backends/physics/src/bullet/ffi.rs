//! The shim's functions, and the owners of what it allocates.
//!
//! A function is declared `safe` because no arguments of its types can make it misuse memory: it
//! keeps no reference, ignores a body or joint that does not exist, checks a mesh's indices and
//! throws nothing. Worlds share no state, so each may be on a thread of its own.
#![allow(unsafe_code, reason = "this is the foreign interface")]

use std::marker::{PhantomData, PhantomPinned};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use super::plain::{Collider, Dynamics, Joint, Kind, Moved, Pose, Settings, State, Touch, Vector};

/// Stands for the world where a joint wants a body.
pub(super) const GROUND: u32 = u32::MAX;

/// A C++ object, which Rust can neither make, read nor move.
#[repr(C)]
struct Opaque {
    _bytes: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub(super) struct World(Opaque);

/// A body's colliders.
#[repr(C)]
pub(super) struct Parts(Opaque);

/// How the shim hands over a list: it calls this with each item.
type Add<T> = extern "C" fn(&mut Vec<T>, &T);

pub(super) extern "C" fn add<T: Copy>(list: &mut Vec<T>, item: &T) {
    list.push(*item);
}

#[allow(improper_ctypes, reason = "the shim only hands a `Vec`'s address back")]
unsafe extern "C" {
    safe fn fr_bullet_new_parts() -> NonNull<Parts>;
    fn fr_bullet_free_parts(parts: NonNull<Parts>);
    pub(super) safe fn fr_bullet_add_part(parts: &mut Parts, collider: &Collider<'_>) -> bool;
    pub(super) safe fn fr_bullet_hull_edges(
        parts: &Parts,
        list: &mut Vec<[Vector; 2]>,
        add: Add<[Vector; 2]>,
    );

    safe fn fr_bullet_new_world(max_speed: f32, max_spin: f32) -> NonNull<World>;
    fn fr_bullet_free_world(world: NonNull<World>);
    pub(super) safe fn fr_bullet_configure(world: &mut World, settings: &Settings);
    pub(super) safe fn fr_bullet_advance(world: &mut World, seconds: f32, substeps: u32);
    pub(super) safe fn fr_bullet_moved(world: &World, list: &mut Vec<Moved>, add: Add<Moved>);
    pub(super) safe fn fr_bullet_touches(
        world: &World,
        gap: f32,
        list: &mut Vec<Touch>,
        add: Add<Touch>,
    );

    pub(super) safe fn fr_bullet_add_body(
        world: &mut World,
        kind: Kind,
        pose: &Pose,
        tag: u32,
    ) -> u32;
    pub(super) safe fn fr_bullet_remove_body(world: &mut World, body: u32);
    pub(super) safe fn fr_bullet_swap_parts(world: &mut World, body: u32, parts: &mut Parts);
    pub(super) safe fn fr_bullet_set_dynamics(world: &mut World, body: u32, dynamics: &Dynamics);
    pub(super) safe fn fr_bullet_set_damping(
        world: &mut World,
        body: u32,
        linear: f32,
        angular: f32,
    );
    pub(super) safe fn fr_bullet_set_pose(world: &mut World, body: u32, pose: &Pose);
    pub(super) safe fn fr_bullet_set_velocity(
        world: &mut World,
        body: u32,
        linear: &Vector,
        angular: &Vector,
    );
    pub(super) safe fn fr_bullet_push(
        world: &mut World,
        body: u32,
        force: &Vector,
        torque: &Vector,
    );
    pub(super) safe fn fr_bullet_state(world: &World, body: u32, state: &mut State);
    pub(super) safe fn fr_bullet_is_asleep(world: &World, body: u32) -> bool;
    pub(super) safe fn fr_bullet_wake(world: &mut World, body: u32);
    pub(super) safe fn fr_bullet_wake_neighbours(world: &mut World, body: u32);
    pub(super) safe fn fr_bullet_forget_contacts(world: &mut World, body: u32);

    pub(super) safe fn fr_bullet_add_joint(
        world: &mut World,
        first: u32,
        second: u32,
        def: &Joint,
        bodies_collide: bool,
    ) -> u32;
    pub(super) safe fn fr_bullet_retune_joint(world: &mut World, joint: u32, def: &Joint);
    pub(super) safe fn fr_bullet_remove_joint(world: &mut World, joint: u32);
    pub(super) safe fn fr_bullet_motor_force(world: &World, joint: u32, axis: usize) -> f32;
    pub(super) safe fn fr_bullet_joint_load(world: &World, joint: u32, load: &mut [Vector; 2]);
}

/// The only owner of something that the shim has made.
pub(super) struct Owned<T> {
    object: NonNull<T>,
    free: unsafe extern "C" fn(NonNull<T>),
}

impl Owned<World> {
    /// A body that passes either speed is stopped and reported.
    pub(super) fn world(max_speed: f32, max_spin: f32) -> Self {
        Self {
            object: fr_bullet_new_world(max_speed, max_spin),
            free: fr_bullet_free_world,
        }
    }
}

impl Owned<Parts> {
    pub(super) fn parts() -> Self {
        Self {
            object: fr_bullet_new_parts(),
            free: fr_bullet_free_parts,
        }
    }
}

impl<T> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the object lives until `self` is dropped, and is reached only through `self`.
        unsafe { self.object.as_ref() }
    }
}

impl<T> DerefMut for Owned<T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as above. `T` has no size, so swapping two of them moves nothing.
        unsafe { self.object.as_mut() }
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: `free` matches the function that made the object, which is not used again.
        unsafe { (self.free)(self.object) }
    }
}
