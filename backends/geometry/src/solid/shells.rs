//! The separate pieces of a surface, and which way they face.

use std::collections::HashMap;

use petgraph::unionfind::UnionFind;

use super::proximity::Solid;
use super::surface::Surface;

/// Beyond this many shells, none is looked into for cavities.
const MOST_NESTED: usize = 2000;

impl Surface {
    /// The pieces of a welded surface that share no point, each facing outwards. A cavity stays with
    /// the piece around it.
    pub fn shells(&self) -> Vec<Self> {
        let mut shells = self.turned_alike().components();
        let (hollows, mut solids): (Vec<_>, Vec<_>) =
            (shells.drain(..)).partition(|it: &Self| it.volume() < 0.0 && it.is_closed());
        let walls: Vec<Solid> = match hollows.is_empty() || solids.len() > MOST_NESTED {
            true => Vec::new(),
            false => solids.iter().cloned().map(Solid::new).collect(),
        };
        for mut hollow in hollows {
            let holds = |wall: &Solid| {
                super::math::thinned(&hollow.points, 8).all(|it| wall.holds(it))
                    && wall.surface().volume() > -hollow.volume()
            };
            match walls.iter().position(holds) {
                Some(outer) => solids[outer].append(&hollow),
                None => {
                    hollow.turn_inside_out();
                    solids.push(hollow);
                }
            }
        }
        solids
    }

    /// The same welded surface, with every closed piece facing outwards.
    #[must_use]
    pub fn facing_out(&self) -> Self {
        let mut whole = Self::default();
        self.shells().iter().for_each(|it| whole.append(it));
        whole
    }

    pub(super) fn turn_inside_out(&mut self) {
        self.triangles.iter_mut().for_each(|it| it.swap(1, 2));
    }

    /// With each triangle facing as most of those that it is joined to do.
    fn turned_alike(&self) -> Self {
        let mut turned = self.clone();
        if self.is_closed() {
            return turned;
        }
        let neighbours = self.neighbours();
        let mut is_turned: Vec<Option<bool>> = vec![None; self.triangles.len()];
        for seed in 0..self.triangles.len() {
            if is_turned[seed].is_some() {
                continue;
            }
            is_turned[seed] = Some(false);
            let (mut patch, mut next) = (vec![seed], 0);
            while let Some(&face) = patch.get(next) {
                next += 1;
                for (side, other) in neighbours[face].iter().enumerate() {
                    let Some(other) = other
                        .map(|it| it as usize)
                        .filter(|&it| is_turned[it].is_none())
                    else {
                        continue;
                    };
                    let edge = |face: usize, side: usize| {
                        [side, (side + 1) % 3].map(|it| self.triangles[face][it])
                    };
                    let runs_alike = (0..3).any(|it| edge(other, it) == edge(face, side));
                    is_turned[other] = is_turned[face].map(|it| it != runs_alike);
                    patch.push(other);
                }
            }
            let against = patch.iter().filter(|&&it| is_turned[it] == Some(true));
            let minority = 2 * against.count() <= patch.len();
            for face in patch
                .into_iter()
                .filter(|&it| is_turned[it] == Some(minority))
            {
                turned.triangles[face].swap(1, 2);
            }
        }
        turned
    }

    fn components(self) -> Vec<Self> {
        let mut sets = UnionFind::<u32>::new(self.points.len());
        for &[a, b, c] in &self.triangles {
            sets.union(a, b);
            sets.union(a, c);
        }
        let labels = sets.into_labeling();
        let (mut places, mut shells) = (HashMap::new(), Vec::<Self>::new());
        let mut homes = Vec::with_capacity(labels.len());
        for (label, point) in labels.iter().zip(&self.points) {
            let place = *places.entry(label).or_insert_with(|| {
                shells.push(Self::default());
                shells.len() - 1
            });
            homes.push((place, shells[place].points.len() as u32));
            shells[place].points.push(*point);
        }
        for corners in &self.triangles {
            let shell = &mut shells[homes[corners[0] as usize].0];
            shell.triangles.push(corners.map(|it| homes[it as usize].1));
        }
        shells.retain(|it| !it.triangles.is_empty());
        shells
    }
}
