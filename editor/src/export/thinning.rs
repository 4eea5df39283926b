//! Drops the keys that blending their neighbours comes near enough to (Douglas and Peucker).

/// Times, s, and values.
pub(super) type Keys<T> = Vec<(f64, T)>;

/// `miss` says how far the blend of two values by a share is from a third. A value that is always
/// within `tolerance` of its first gets one key.
pub(super) fn thinned<T: Copy>(
    keys: &[(f64, T)],
    tolerance: f32,
    miss: impl Fn([&T; 2], f32, &T) -> f32,
) -> Keys<T> {
    let Some(&first) = keys.first() else {
        return Vec::new();
    };
    if keys
        .iter()
        .all(|it| miss([&first.1; 2], 0.0, &it.1) <= tolerance)
    {
        return vec![first];
    }
    let (mut kept, mut start, mut ends) = (vec![first], 0, vec![keys.len() - 1]);
    while let Some(&end) = ends.last() {
        let (from, to) = (&keys[start], &keys[end]);
        let misses = (start + 1..end).map(|it| {
            let share = (keys[it].0 - from.0) / (to.0 - from.0);
            (it, miss([&from.1, &to.1], share as f32, &keys[it].1))
        });
        match misses
            .filter(|it| it.1 > tolerance)
            .max_by(|a, b| a.1.total_cmp(&b.1))
        {
            Some((worst, _)) => ends.push(worst),
            None => {
                kept.push(*to);
                start = end;
                ends.pop();
            }
        }
    }
    kept
}
