//! The viewer: how it reaches the scene as an input, and what a viewport needs to know of it.

use fieldroute_core::{Endpoint, GraphError, Input, NodeId, Text, Value};
use fieldroute_render::Camera;
use nalgebra::Vector3;

use super::Simulation;
use crate::facets::{BindingStack, Outlook};
use crate::library::{NavigationInfo, ViewpointGroup};
use crate::placement::Placement;
use crate::reader::Reader;
use crate::sensing::{Offset, Reach, Sight};
use crate::view::is_switched_out;

/// The address of the viewer's inputs in the log. No node has a field of this name.
const VIEWER: (&str, &str) = ("viewer", ":sight");
/// The shape of the view when there is no picture.
const USUAL_ASPECT: f32 = 4.0 / 3.0;
/// A sensor can bind a viewpoint, which moves the viewer, which wakes a sensor. What is left after
/// this many rounds waits for the next tick.
const MOST_ROUNDS: usize = 4;

/// How a user's drags move the viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub enum Steering {
    #[default]
    Orbit,
    Walk,
    Fly,
    Locked,
}

/// What a viewport needs to place and move its camera.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct View {
    /// The bound viewpoint's camera.
    pub viewpoint: Option<Camera>,
    pub offset: Option<Offset>,
    /// While the viewer is on the way to a newly bound viewpoint.
    pub passing: Option<Camera>,
    /// How many times the scene has sent the viewer to a viewpoint.
    pub moves: u64,
    /// Whether anything in the scene depends on where the viewer is.
    pub is_followed: bool,
    pub steering: Steering,
    /// m/s.
    pub speed: f32,
    /// How near a surface the viewer may come, the eye's height, and the highest step. m.
    pub avatar: [f32; 3],
}

pub(super) fn is_for_viewer(to: &Endpoint) -> bool {
    (&*to.node, &*to.field) == VIEWER
}

pub(super) fn sight_in(value: &Value) -> Result<Sight, GraphError> {
    Sight::from_value(value)
        .ok_or_else(|| GraphError::Refused("that is no view that a run has logged".into()))
}

impl Simulation {
    pub(super) fn survey_sensors(&mut self) {
        let reader = &mut Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        };
        let was_followed = self.surroundings.follows_viewer();
        self.reach = Reach::survey(reader, &self.tree);
        self.links.survey(&self.tree, &self.reach);
        self.surroundings.survey(reader, &self.tree, &self.reach);
        if self.surroundings.follows_viewer() && !was_followed {
            // The user's moves so far were not logged, so they must not count.
            self.viewer.forget_user();
        }
    }

    /// Brings the bindings, the viewer and all that watches it up to date.
    pub(super) fn sense(&mut self) {
        for _ in 0..MOST_ROUNDS {
            let reader = &mut Reader {
                graph: &mut self.graph,
                problems: &mut self.problems,
            };
            let is_sent = self.links.update(reader);
            self.bindings.update(&mut self.graph);
            self.measure_for_view_all(is_sent);
            let reader = &mut Reader {
                graph: &mut self.graph,
                problems: &mut self.problems,
            };
            let mut has_news = self
                .viewer
                .follow(reader, &self.tree, &self.bindings, is_sent);
            // Until it is run or looked at, a scene is as it was authored.
            let sight = self
                .viewer
                .sight()
                .filter(|_| self.surroundings.follows_viewer());
            let aspect = sight.map(|it| it.aspect);
            if !self.surroundings.is_idle() && (self.clock.tick > 0 || aspect.is_some()) {
                let camera = self.viewer.camera(reader, &self.tree, &self.bindings);
                let viewer = (camera, aspect.unwrap_or(USUAL_ASPECT));
                has_news |= self
                    .surroundings
                    .update(reader, &self.tree, &mut self.meshes, viewer);
            }
            if !has_news {
                break;
            }
            self.survey();
        }
    }

    fn measure_for_view_all(&mut self, is_sent: bool) {
        let Some(node) = self.bindings.bound(BindingStack::Viewpoint) else {
            return;
        };
        let fields = self
            .graph
            .node_type(node)
            .and_then(|it| it.facet::<Outlook>().copied());
        if !fields.is_some_and(|it| self.graph.get(node, it.views_all)) {
            self.viewer.framed.remove(&node);
        } else if is_sent
            || self.viewer.bound() != Some(node)
            || !self.viewer.framed.contains_key(&node)
        {
            let bounds = self.draw_list().bounds();
            self.viewer.framed.insert(node, bounds);
        }
    }
}

/// For Fieldroute's own editor and commands. These may change in any version.
#[doc(hidden)]
impl Simulation {
    /// Says how the scene is seen: in a picture of this width over height, and from this offset. If
    /// `hurries`, a transition ends at once. It is logged only if it is news, and can change a result.
    pub fn look(&mut self, aspect: f32, offset: Option<Offset>, hurries: bool) {
        let sight = Sight { aspect, offset };
        let is_news = self.viewer.sight() != Some(sight) || (hurries && self.viewer.is_passing());
        if is_news && self.surroundings.follows_viewer() && !self.is_replica {
            let to = Endpoint::new(VIEWER.0, VIEWER.1);
            // A view that is not finite is refused, and the last one stands.
            let _ = self.send(Input::new(self.tick(), to, sight.to_value()));
        } else if is_news {
            self.viewer.take(sight);
        }
    }

    /// How many times the scene has sent the viewer to a viewpoint.
    pub fn viewer_moves(&self) -> u64 {
        self.viewer.moves
    }

    /// The bound viewpoint's camera, if there is one.
    pub fn viewpoint_camera(&mut self) -> Option<Camera> {
        let reader = &mut Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        };
        self.viewer.base(reader, &self.tree, &self.bindings)
    }

    /// Where the viewer is now.
    pub fn viewer_camera(&mut self) -> Camera {
        let reader = &mut Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        };
        self.viewer.camera(reader, &self.tree, &self.bindings)
    }

    pub fn view(&mut self) -> View {
        let above = self.viewer.bound().and_then(|it| self.matrix_above(it));
        let scale = above
            .as_ref()
            .and_then(Placement::of)
            .map_or(1.0, |it| it.scale.amax());
        let (mut steering, mut speed, mut avatar) = (Steering::Orbit, 1.0, [0.25, 1.6, 0.75]);
        if let Some(node) = self.bindings.bound(BindingStack::Navigation) {
            let reader = &mut Reader {
                graph: &mut self.graph,
                problems: &mut self.problems,
            };
            steering = steering_of(&reader.get(node, NavigationInfo::r#type));
            speed = reader.get(node, NavigationInfo::speed);
            let sizes = reader.get(node, NavigationInfo::avatarSize);
            avatar
                .iter_mut()
                .zip(sizes.iter())
                .for_each(|(it, size)| *it = size.max(0.0));
        }
        View {
            viewpoint: self.viewpoint_camera(),
            offset: self.viewer.offset(),
            passing: self.viewer.is_passing().then(|| self.viewer_camera()),
            moves: self.viewer.moves,
            is_followed: self.surroundings.follows_viewer(),
            steering,
            speed: speed * scale,
            avatar: avatar.map(|it| it * scale),
        }
    }

    /// The viewpoints to offer the user, each with its title, and the one that is bound.
    pub fn viewpoints(&mut self) -> (Vec<(NodeId, String)>, Option<NodeId>) {
        let eye = self.viewer_camera().pose.translation.vector;
        let all: Vec<NodeId> = self.bindings.all(BindingStack::Viewpoint).collect();
        let listed = all
            .into_iter()
            .filter_map(|it| Some((it, self.title_of(it, eye)?)));
        (listed.collect(), self.viewer.bound())
    }

    /// After the headings of its ViewpointGroups. `None` if it is not to be listed.
    fn title_of(&mut self, node: NodeId, eye: Vector3<f32>) -> Option<String> {
        let (graph, tree) = (&mut self.graph, &self.tree);
        let entry = tree
            .uses(node)
            .find(|&it| !is_switched_out(graph, tree, it))?;
        let description = graph.node_type(node)?.facet::<Outlook>()?.description;
        let mut title = graph.get(node, description).to_string();
        if title.is_empty() {
            title = graph.path(node);
        }
        for above in tree.path_up(entry).skip(1) {
            let group = tree.entries[above].node;
            if graph.node_type(group)?.facet::<ViewpointGroup>().is_none() {
                continue;
            }
            let eye = Placement::of(&tree.matrix_above(graph, above))?.point_to_local(eye);
            let [center, size] =
                [ViewpointGroup::center, ViewpointGroup::size].map(|it| graph.get(group, it));
            let is_near = size == Vector3::zeros() || (eye - center).abs() <= size / 2.0;
            if !(is_near && graph.get(group, ViewpointGroup::displayed)) {
                return None;
            }
            let heading = graph.get(group, ViewpointGroup::description);
            if !heading.is_empty() {
                title = format!("{heading}: {title}");
            }
        }
        Some(title)
    }
}

fn steering_of(types: &[Text]) -> Steering {
    let known = types
        .iter()
        .find_map(|it| match it.trim().to_ascii_uppercase().as_str() {
            "EXAMINE" => Some(Steering::Orbit),
            "WALK" => Some(Steering::Walk),
            "FLY" => Some(Steering::Fly),
            "NONE" => Some(Steering::Locked),
            _ => None,
        });
    known.unwrap_or_default()
}
