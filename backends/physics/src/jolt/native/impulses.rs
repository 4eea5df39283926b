//! Reads contact impulses out of Jolt's saved state, which is the only place where it tells them.
//!
//! The layout is that of Jolt 5.6, to which the crate is pinned.

/// Names a patch of contact: each side's body and part, in Jolt's numbers.
pub(crate) type PatchKey = [u32; 4];

/// `None` if the bytes are not such a state.
pub(super) fn read(mut bytes: &[u8], mut found: impl FnMut(PatchKey, [f32; 4])) -> Option<()> {
    let bytes = &mut bytes;
    let _contents = take::<1>(bytes)?;
    for _pair in 0..word(bytes)? {
        let _bodies_and_relative_pose = take::<32>(bytes)?;
        for _patch in 0..word(bytes)? {
            let key = [word(bytes)?, word(bytes)?, word(bytes)?, word(bytes)?];
            let points = u16::from_ne_bytes(take(bytes)?);
            let _normal_and_friction = take::<24>(bytes)?;
            let mut impulses = [0.0; 4];
            for impulse in impulses.get_mut(..points.into())? {
                let _places = take::<24>(bytes)?;
                *impulse = f32::from_ne_bytes(take(bytes)?);
            }
            found(key, impulses);
        }
    }
    let sweeps = word(bytes)?;
    (bytes.len() == sweeps as usize * size_of::<PatchKey>()).then_some(())
}

fn word(bytes: &mut &[u8]) -> Option<u32> {
    take(bytes).map(u32::from_ne_bytes)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (taken, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*taken)
}
