//! A view for a scene that has no Viewpoint: all of a shot, but for bodies that fall away for good.

use std::collections::BTreeMap;

use fieldroute_geometry::Bounds;
use fieldroute_nodes::Simulation;
use fieldroute_render::{Camera, DrawList};

/// Where everything falls, the view follows this many times the stage's size.
const LONGEST_FALL: f32 = 10.0;

#[derive(Default)]
pub(super) struct Framing {
    /// Around all things, each where it first appeared.
    stage: Option<Bounds>,
    /// By carrier.
    courses: BTreeMap<u64, Course>,
    has_shot: bool,
}

/// Where one thing has been.
struct Course {
    name: String,
    is_body: bool,
    last: Bounds,
    is_sinking: bool,
    /// Within the shot: everywhere, while not below the stage, and while not the longest fall below it.
    whole: Option<Bounds>,
    on_stage: Option<Bounds>,
    near_stage: Option<Bounds>,
}

fn grow(bounds: &mut Option<Bounds>, more: Bounds) {
    *bounds = Some(bounds.map_or(more, |it| it.union(more)));
}

/// How far `thing` is below `stage`, in sizes of the stage.
fn depth(thing: Bounds, stage: Bounds) -> f32 {
    (stage.min.y - thing.max.y) / (2.0 * stage.radius()).max(f32::MIN_POSITIVE)
}

impl Framing {
    /// Looks at a moment. They come in order, and those before the shot only tell what the stage is.
    pub fn note(&mut self, moment: &mut Simulation, is_in_shot: bool) {
        self.has_shot |= is_in_shot;
        let mut seen = Vec::new();
        for carrier in moment.carriers() {
            let mut list = DrawList::default();
            list.items = Vec::from_iter(carrier.items.iter().map(|&it| moment.drawn()[it].clone()));
            let Some(bounds) = list.bounds() else {
                continue;
            };
            let course = self.courses.entry(carrier.id).or_insert_with(|| {
                grow(&mut self.stage, bounds);
                Course {
                    name: moment.graph().path(carrier.node),
                    is_body: carrier.is_body,
                    last: bounds,
                    is_sinking: false,
                    whole: None,
                    on_stage: None,
                    near_stage: None,
                }
            });
            course.is_sinking = bounds.center().y < course.last.center().y;
            course.last = bounds;
            seen.push(carrier.id);
        }
        let Some(stage) = self.stage.filter(|_| is_in_shot) else {
            return;
        };
        for id in seen {
            self.courses.entry(id).and_modify(|it| it.count_last(stage));
        }
    }

    /// Whether it has looked at any of the shot.
    pub fn has_shot(&self) -> bool {
        self.has_shot
    }

    pub fn camera(&self, warnings: &mut Vec<String>) -> Camera {
        let Some(stage) = self.stage else {
            return Camera::framing(None);
        };
        let shown = || self.courses.values().filter(|it| it.whole.is_some());
        let all_fall = shown().all(|it| it.falls_away(stage));
        let held = |course: &Course| match course.falls_away(stage) {
            false => course.whole,
            true if all_fall => course.near_stage,
            true => course.on_stage,
        };
        let Some(bounds) = shown().filter_map(held).reduce(Bounds::union) else {
            return Camera::framing(shown().filter_map(|it| it.whole).reduce(Bounds::union));
        };
        let corners = |it: Option<Bounds>| it.map(|it| [it.min, it.max]);
        let mut lost = shown().filter(|it| corners(held(it)) != corners(it.whole));
        if let Some(first) = lost.next() {
            let who = match lost.count() {
                0 => format!("{} falls", first.name),
                more => format!("{} and {more} more fall", first.name),
            };
            warnings.push(format!(
                "{who} out of the picture: a Viewpoint chooses another view"
            ));
        }
        Camera::framing(Some(bounds))
    }
}

impl Course {
    fn count_last(&mut self, stage: Bounds) {
        for (bounds, deepest) in [
            (&mut self.whole, f32::INFINITY),
            (&mut self.on_stage, 0.0),
            (&mut self.near_stage, LONGEST_FALL),
        ] {
            if depth(self.last, stage) <= deepest {
                grow(bounds, self.last);
            }
        }
    }

    /// Nothing that hangs from the stage, as a pendulum does, gets further below it than its size.
    fn falls_away(&self, stage: Bounds) -> bool {
        self.is_body && self.is_sinking && depth(self.last, stage) > 1.0
    }
}
