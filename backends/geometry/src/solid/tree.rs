//! Boxes within boxes around a surface's triangles. parry's are in f32, and cannot be walked in
//! pairs that are turned against each other.

use nalgebra::{Isometry3, Matrix3};

use super::math::{Point, Vector};
use super::surface::Surface;

const LEAF: usize = 4;

#[derive(Clone, Copy)]
struct Node {
    center: Point,
    half: Vector,
    /// Its triangles, as a range of `Tree::order`.
    range: [u32; 2],
    /// The place of its first child, which the second follows. 0 in a leaf.
    children: u32,
}

impl Node {
    fn gap_to(&self, center: &Point, half: &Vector) -> f64 {
        ((center - self.center).abs() - self.half - half)
            .sup(&Vector::zeros())
            .norm()
    }

    fn is_on_ray(&self, origin: &Point, inverse: &Vector, most: f64) -> bool {
        let (mut enters, mut leaves) = (0.0_f64, most);
        for axis in 0..3 {
            let offset = self.center[axis] - origin[axis];
            let [a, b] = [-1.0, 1.0].map(|side| (offset + side * self.half[axis]) * inverse[axis]);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        enters <= leaves
    }
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    order: Vec<u32>,
}

impl Tree {
    pub fn of(surface: &Surface) -> Self {
        let boxes: Vec<[Point; 2]> = (surface.faces())
            .map(|it| {
                [
                    it.0[0].inf(&it.0[1]).inf(&it.0[2]),
                    it.0[0].sup(&it.0[1]).sup(&it.0[2]),
                ]
            })
            .collect();
        let mut order: Vec<u32> = (0..boxes.len() as u32).collect();
        let around = |order: &[u32], range: [usize; 2]| {
            let members = order[range[0]..range[1]]
                .iter()
                .map(|&it| boxes[it as usize]);
            let [least, most] = members.reduce(|a, b| [a[0].inf(&b[0]), a[1].sup(&b[1])])?;
            // So that rounding loses no ray at a flat box.
            let margin = Vector::repeat(least.coords.amax().max(most.coords.amax()) * 1e-12);
            Some(Node {
                center: least + (most - least) / 2.0,
                half: (most - least) / 2.0 + margin,
                range: range.map(|it| it as u32),
                children: 0,
            })
        };
        let mut nodes: Vec<Node> = around(&order, [0, order.len()]).into_iter().collect();
        let mut next = 0;
        while let Some(node) = nodes.get(next) {
            let [start, end] = node.range.map(|it| it as usize);
            if end - start > LEAF {
                let middle_of =
                    |it: &u32| boxes[*it as usize][0].coords + boxes[*it as usize][1].coords;
                let middles = order[start..end].iter().map(middle_of).map(|it| [it; 2]);
                let spread = middles.reduce(|a, b| [a[0].inf(&b[0]), a[1].sup(&b[1])]);
                let axis = spread.map_or(0, |[least, most]| (most - least).imax());
                let half = (end - start) / 2;
                order[start..end].select_nth_unstable_by(half, |a, b| {
                    middle_of(a)[axis].total_cmp(&middle_of(b)[axis])
                });
                nodes[next].children = nodes.len() as u32;
                nodes.extend(around(&order, [start, start + half]));
                nodes.extend(around(&order, [start + half, end]));
            }
            next += 1;
        }
        Self { nodes, order }
    }

    fn faces(&self, node: &Node) -> &[u32] {
        &self.order[node.range[0] as usize..node.range[1] as usize]
    }

    fn members(&self, node: &Node) -> impl Iterator<Item = usize> {
        self.faces(node).iter().map(|&it| it as usize)
    }

    fn roots(&self) -> Vec<u32> {
        (!self.nodes.is_empty()).then_some(0).into_iter().collect()
    }

    /// The distance from a point to the box around everything.
    pub fn gap_to(&self, point: &Point) -> f64 {
        self.nodes
            .first()
            .map_or(f64::INFINITY, |it| it.gap_to(point, &Vector::zeros()))
    }

    /// Visits the triangles that may lie within `reach` of a point. `visit` gives the reach from then on.
    pub fn near(&self, point: &Point, mut reach: f64, mut visit: impl FnMut(usize) -> f64) {
        let gap = |node: u32| self.nodes[node as usize].gap_to(point, &Vector::zeros());
        let mut waiting = self.roots();
        while let Some(place) = waiting.pop() {
            let node = &self.nodes[place as usize];
            match node.children {
                _ if gap(place) > reach => {}
                0 => self.members(node).for_each(|it| reach = visit(it)),
                first if gap(first) < gap(first + 1) => waiting.extend([first + 1, first]),
                first => waiting.extend([first, first + 1]),
            }
        }
    }

    /// The same for the triangles that a ray may meet within `reach`.
    pub fn along(
        &self,
        origin: &Point,
        direction: &Vector,
        mut reach: f64,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        let inverse = direction.map(|it| if it == 0.0 { 1e300 } else { it.recip() });
        let mut waiting = self.roots();
        while let Some(place) = waiting.pop() {
            let node = &self.nodes[place as usize];
            match node.children {
                _ if !node.is_on_ray(origin, &inverse, reach) => {}
                0 => self.members(node).for_each(|it| reach = visit(it)),
                first => waiting.extend([first, first + 1]),
            }
        }
    }

    /// The same for pairs of a few triangles from each tree. `pose` is that of `other` within this.
    pub fn pairs(
        &self,
        other: &Self,
        pose: &Isometry3<f64>,
        mut reach: f64,
        mut visit: impl FnMut(&[u32], &[u32]) -> f64,
    ) {
        let turn: Matrix3<f64> = pose.rotation.to_rotation_matrix().into_inner();
        let (spread, shift) = (turn.abs(), pose.translation.vector);
        let weighed = |pair: [u32; 2]| {
            let (mine, theirs) = (
                &self.nodes[pair[0] as usize],
                &other.nodes[pair[1] as usize],
            );
            let here = mine.gap_to(&(turn * theirs.center + shift), &(spread * theirs.half));
            let back = turn.tr_mul(&(mine.center.coords - shift));
            (
                here.max(theirs.gap_to(&back.into(), &spread.tr_mul(&mine.half))),
                pair,
            )
        };
        let is_empty = self.nodes.is_empty() || other.nodes.is_empty();
        let mut waiting: Vec<_> = (!is_empty).then(|| weighed([0, 0])).into_iter().collect();
        while let Some((gap, [a, b])) = waiting.pop() {
            if gap > reach {
                continue;
            }
            let (mine, theirs) = (&self.nodes[a as usize], &other.nodes[b as usize]);
            let [first, second] = match (mine.children, theirs.children) {
                (0, 0) => {
                    reach = visit(self.faces(mine), other.faces(theirs));
                    continue;
                }
                (a, next) if a != 0 && (next == 0 || mine.half.max() > theirs.half.max()) => {
                    [[a, b], [a + 1, b]]
                }
                (_, b) => [[a, b], [a, b + 1]],
            }
            .map(weighed);
            waiting.extend(if first.0 < second.0 {
                [second, first]
            } else {
                [first, second]
            });
        }
    }
}
