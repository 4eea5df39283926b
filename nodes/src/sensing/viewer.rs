//! Where the viewer is: at the bound viewpoint, moved from it by the user, or on the way to it.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_4;

use fieldroute_core::{NodeId, Time, Value};
use fieldroute_geometry::Bounds;
use fieldroute_render::Camera;
use nalgebra::{Isometry3, Point3, Quaternion, UnitQuaternion, Vector3};

use crate::facets::{BindingStack, Outlook};
use crate::library::{NavigationInfo, ViewpointGroup};
use crate::reader::Reader;
use crate::tree::Tree;
use crate::view::{Bindings, camera};

/// How the user has moved from the bound viewpoint, in its coordinates, so that it carries the user
/// along. With no viewpoint, they are the world's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Offset {
    pose: Isometry3<f32>,
    center: Point3<f32>,
    /// Scales an orthographic view.
    zoom: f32,
}

impl Offset {
    /// The offset that takes `viewpoint` to `camera`.
    pub fn between(viewpoint: Option<Camera>, camera: &Camera) -> Self {
        let base = viewpoint.map_or(Isometry3::identity(), |it| it.pose);
        let windows = viewpoint
            .and_then(|it| it.orthographic)
            .zip(camera.orthographic);
        Self {
            pose: base.inv_mul(&camera.pose),
            center: base.inverse_transform_point(&camera.center),
            zoom: windows.map_or(1.0, |(base, own)| own[1] / base[1]),
        }
    }

    /// The viewpoint's limits of distance were set for where it stands, and are dropped.
    pub fn camera(&self, viewpoint: Option<Camera>) -> Camera {
        let mut camera = viewpoint.unwrap_or(Camera::new(Isometry3::identity(), FRAC_PI_4));
        camera.center = camera.pose * self.center;
        camera.pose *= self.pose;
        camera.orthographic = camera
            .orthographic
            .map(|it| it.map(|side| side * self.zoom));
        (camera.near, camera.far) = (None, None);
        camera
    }
}

/// What a window or a picture tells of its viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sight {
    /// The picture's width over its height.
    pub aspect: f32,
    pub offset: Option<Offset>,
}

impl Sight {
    /// As the input log holds it.
    pub fn to_value(self) -> Value {
        let mut numbers = vec![self.aspect];
        if let Some(Offset { pose, center, zoom }) = self.offset {
            numbers.extend(pose.translation.vector.iter().chain(&pose.rotation.coords));
            numbers.extend(center.iter().chain([&zoom]));
        }
        Value::MFFloat(numbers.into())
    }

    pub fn from_value(value: &Value) -> Option<Self> {
        let Value::MFFloat(numbers) = value else {
            return None;
        };
        let (&aspect, rest) = numbers.split_first()?;
        let offset = match *rest {
            [] => None,
            [x, y, z, i, j, k, w, center_x, center_y, center_z, zoom] if zoom > 0.0 => {
                let turn = Some(Quaternion::new(w, i, j, k))
                    .filter(|it| (it.norm() - 1.0).abs() < 1e-2)?;
                Some(Offset {
                    pose: Isometry3::from_parts(
                        Vector3::new(x, y, z).into(),
                        UnitQuaternion::new_unchecked(turn),
                    ),
                    center: Point3::new(center_x, center_y, center_z),
                    zoom,
                })
            }
            _ => return None,
        };
        (aspect > 0.0 && numbers.iter().all(|it| it.is_finite())).then_some(Self { aspect, offset })
    }
}

/// The way to a newly bound viewpoint. Times are the scene's, s.
#[derive(Clone, Copy)]
struct Transition {
    from: Camera,
    start: f64,
    length: f64,
    is_eased: bool,
}

#[derive(Default)]
pub(crate) struct Viewer {
    /// Until a window or a picture has told it.
    aspect: Option<f32>,
    offset: Option<Offset>,
    bound: Option<NodeId>,
    /// How many times it has been sent to a viewpoint.
    pub moves: u64,
    /// The offset from each viewpoint when it was last left.
    left: HashMap<NodeId, Option<Offset>>,
    transition: Option<Transition>,
    /// When `transitionComplete` is due. The user can cut a transition short, but not this.
    arrival: Option<f64>,
    /// What each viewpoint with `viewAll` holds in view.
    pub framed: HashMap<NodeId, Option<Bounds>>,
}

/// Where the scene has sent the viewer.
pub(crate) struct Stand {
    bound: Option<NodeId>,
    moves: u64,
    transition: Option<Transition>,
    framed: HashMap<NodeId, Option<Bounds>>,
}

impl Viewer {
    pub fn stand(&self) -> Stand {
        Stand {
            bound: self.bound,
            moves: self.moves,
            transition: self.transition,
            framed: self.framed.clone(),
        }
    }

    pub fn is_at(&self, stand: &Stand) -> bool {
        (self.moves, self.is_passing(), self.framed.len())
            == (stand.moves, stand.transition.is_some(), stand.framed.len())
    }

    /// The user's offset stays, unless the viewer has been sent elsewhere.
    pub fn restore(&mut self, stand: &Stand) {
        self.offset = self.offset.filter(|_| self.moves == stand.moves);
        (self.bound, self.moves, self.transition) = (stand.bound, stand.moves, stand.transition);
        self.framed.clone_from(&stand.framed);
    }

    pub fn bound(&self) -> Option<NodeId> {
        self.bound
    }

    pub fn offset(&self) -> Option<Offset> {
        self.offset
    }

    pub fn sight(&self) -> Option<Sight> {
        self.aspect.map(|aspect| Sight {
            aspect,
            offset: self.offset,
        })
    }

    pub fn is_passing(&self) -> bool {
        self.transition.is_some()
    }

    pub fn take(&mut self, sight: Sight) {
        (self.aspect, self.offset, self.transition) = (Some(sight.aspect), sight.offset, None);
    }

    /// Drops all that the user's moves can have had a part in.
    pub fn forget_user(&mut self) {
        (self.aspect, self.offset, self.transition) = (None, None, None);
        self.left.clear();
    }

    /// The camera of the viewpoint that it stands at.
    pub fn base(
        &self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        bindings: &Bindings,
    ) -> Option<Camera> {
        let node = self.bound?;
        camera(
            reader,
            tree,
            bindings,
            node,
            self.framed.get(&node).copied().flatten(),
        )
    }

    /// With no viewpoint and no offset, this is X3D's default view.
    pub fn camera(&self, reader: &mut Reader<'_>, tree: &Tree, bindings: &Bindings) -> Camera {
        let base = self.base(reader, tree, bindings);
        let mut camera = (self.offset.map(|it| it.camera(base)).or(base)).unwrap_or(Camera::new(
            Isometry3::translation(0.0, 0.0, 10.0),
            FRAC_PI_4,
        ));
        if let Some(Transition {
            from,
            start,
            length,
            is_eased,
        }) = self.transition
        {
            let share = ((reader.graph.time() - start) / length).clamp(0.0, 1.0) as f32;
            let share = if is_eased {
                share * share * (3.0 - 2.0 * share)
            } else {
                share
            };
            let mix = |from: f32, to: f32| from + (to - from) * share;
            camera.pose = from
                .pose
                .try_lerp_slerp(&camera.pose, share, 0.0)
                .unwrap_or(camera.pose);
            camera.center = from.center.lerp(&camera.center, share);
            camera.field_of_view = mix(from.field_of_view, camera.field_of_view);
            if let (Some(old), Some(new)) = (from.orthographic, &mut camera.orthographic) {
                *new = [mix(old[0], new[0]), mix(old[1], new[1])];
            }
        }
        camera
    }

    /// Goes to the bound viewpoint if that has changed, or if `is_sent`. Says whether it has sent an
    /// event.
    pub fn follow(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        bindings: &Bindings,
        is_sent: bool,
    ) -> bool {
        /// Forgives the rounding in sums of times, s.
        const SLACK: f64 = 1e-9;
        if is_sent || bindings.bound(BindingStack::Viewpoint) != self.bound {
            self.set_out(reader, tree, bindings);
        }
        let now = reader.graph.time();
        if self.arrival.take_if(|it| now >= *it - SLACK).is_none() {
            return false;
        }
        self.transition = None;
        let navigation = bindings.bound(BindingStack::Navigation);
        if let Some(node) = navigation {
            reader
                .graph
                .cascade(|sources| sources.set(node, NavigationInfo::transitionComplete, true));
        }
        navigation.is_some()
    }

    fn set_out(&mut self, reader: &mut Reader<'_>, tree: &Tree, bindings: &Bindings) {
        let (from, now) = (self.camera(reader, tree, bindings), reader.graph.time());
        let had_base = self.base(reader, tree, bindings).is_some();
        let has_origin = had_base || self.offset.is_some() || self.bound.is_none();
        self.left.extend(self.bound.map(|it| (it, self.offset)));
        self.bound = bindings.bound(BindingStack::Viewpoint);
        self.moves += 1;
        (self.offset, self.transition, self.arrival) = (None, None, None);
        let Some((node, outlook)) = self
            .bound
            .and_then(|it| Some((it, reader.facet::<Outlook>(it)?)))
        else {
            return;
        };
        if retains_offsets(reader, tree, node, outlook) {
            self.offset = self.left.get(&node).copied().flatten();
        }
        // What is bound as the scene loads is where the viewer starts.
        if now == 0.0 {
            return;
        }
        self.arrival = Some(now);
        if !reader.get(node, outlook.jump) {
            self.offset =
                has_origin.then(|| Offset::between(self.base(reader, tree, bindings), &from));
        } else if let Some((length, is_eased)) = transition_style(reader, bindings) {
            self.arrival = Some(now + length);
            self.transition = has_origin.then_some(Transition {
                from,
                start: now,
                length,
                is_eased,
            });
        }
    }
}

fn retains_offsets(reader: &mut Reader<'_>, tree: &Tree, node: NodeId, outlook: Outlook) -> bool {
    let mut above = tree.uses(node).flat_map(|it| tree.ancestors(it));
    reader.get(node, outlook.retains_offsets)
        || above.any(|it| {
            reader.is::<ViewpointGroup>(it.node)
                && reader.get(it.node, ViewpointGroup::retainUserOffsets)
        })
}

/// How long a transition takes, and whether it is eased, unless it takes no time.
fn transition_style(reader: &mut Reader<'_>, bindings: &Bindings) -> Option<(f64, bool)> {
    let Some(node) = bindings.bound(BindingStack::Navigation) else {
        return Some((1.0, false));
    };
    let Time(length) = reader.get(node, NavigationInfo::transitionTime);
    let styles = reader.get(node, NavigationInfo::transitionType);
    let style = (styles.iter().map(|it| it.to_ascii_uppercase()))
        .find(|it| ["LINEAR", "ANIMATE", "TELEPORT"].contains(&it.as_str()))
        .unwrap_or_default();
    (length > 0.0 && style != "TELEPORT").then_some((length, style == "ANIMATE"))
}
