//! Makes the scene that the force loop gets: the hands, and all that they could reach before the next.

use fieldroute_core::NodeId;
use fieldroute_haptics::{
    Faces, HandReport, HandSetup, MOST_OBJECTS, Object, Pose, Scene, Solid, precise,
};

use super::skins::{Skin, Source};
use super::{Haptics, Outlooks};
use crate::library::{AnyDevice, HapticTool, RigidBody};
use crate::physics::Reach;
use crate::reader::Reader;

/// The loop is told of what is this near to a hand, in the device's own metres. At 1 m/s, that lets
/// the world stall for a quarter of a second.
const REACH: f64 = 0.25;
/// And of what the hand would get to in this time, s, beyond a tick of the world.
const LOOKAHEAD: f64 = 0.1;

/// The moment that a scene is made for.
pub(crate) struct Moment {
    /// s.
    pub time: f64,
    /// s.
    pub period: f64,
    pub outlooks: Option<Outlooks>,
}

impl Haptics {
    /// Finds which nodes and which tool each device has now. `info` is the bound DeviceInfo.
    pub fn assign(&mut self, reader: &mut Reader<'_>, info: Option<NodeId>) {
        for (place, hand) in self.hands.iter_mut().enumerate() {
            let nodes = self.survey.nodes_of(reader, info, place);
            hand.former_nodes
                .extend(hand.nodes.iter().filter(|it| !nodes.contains(it)));
            hand.nodes = nodes;
            let report = self
                .link
                .as_ref()
                .and_then(|it| it.report().hands.get(place));
            hand.tool = self
                .survey
                .tool_of(reader, place)
                .filter(|_| report.is_some_and(|it| it.capacity.is_some()));
        }
        for &tool in &self.survey.tools {
            let index = reader.get(tool, HapticTool::deviceIndex);
            if usize::try_from(index).is_ok_and(|it| it >= self.hands.len())
                && reader.get(tool, RigidBody::enabled)
            {
                let message =
                    format!("no device holds it, as there is no device {index}: they count from 0");
                reader.warn_about(tool, HapticTool::deviceIndex, message);
            }
        }
    }

    /// The tools that no device holds.
    pub fn idle_tools(&self) -> impl Iterator<Item = NodeId> {
        (self.survey.tools.iter().copied())
            .filter(|&tool| self.hands.iter().all(|it| it.tool != Some(tool)))
    }

    /// Sends the loop the scene as it now is.
    pub fn describe(&mut self, source: &mut Source<'_, '_>, moment: &Moment) {
        let Some(link) = &self.link else {
            return;
        };
        let reports = link.report().hands.clone();
        let local: Vec<NodeId> = link
            .report()
            .bodies
            .iter()
            .filter_map(|it| self.bodies.get(&it.id).copied())
            .collect();
        let mut scene = Scene::default();
        (scene.time, scene.period, scene.edits) = (moment.time, moment.period, self.edits);
        let mut reaches = Vec::new();
        for place in 0..self.hands.len() {
            let report = reports.get(place).copied().unwrap_or_default();
            let setup = self.setup(source.reader, place, &report, moment);
            reaches.extend(reach(
                &report,
                &setup,
                self.hands[place].tool,
                moment.period,
            ));
            scene.hands.push(setup);
        }
        let bounds: Vec<_> = (self.hands.iter().zip(&reports))
            .map(|(hand, it)| Some(it.capacity?.linear(hand.scale)))
            .collect();
        self.skins.update(source, self.feed, &bounds);

        let extent = |node| self.skins.carried.get(&node).map(|it| it.1);
        let bodies = source
            .physics
            .describe(&mut scene, &reaches, &local, extent);
        self.add_skins(source, &mut scene, &bodies, &reaches);
        for ((hand, setup), report) in self.hands.iter().zip(&mut scene.hands).zip(&reports) {
            let object = hand
                .tool
                .and_then(|tool| bodies.iter().position(|it| *it == tool));
            let object = object.filter(|&it| scene.objects[it].dynamics.is_some());
            setup.tool = object
                .zip(report.capacity)
                .map(|(it, capacity)| hand.coupling(source.reader, bodies[it], it, &capacity));
        }
        self.bodies
            .extend(scene.objects.iter().map(|it| it.id).zip(bodies));
        scene.effects = self.effects.read(source.reader, source.tree, source.meshes);
        if scene
            .objects
            .len()
            .max(scene.skins.len())
            .max(scene.effects.len())
            > MOST_OBJECTS
        {
            super::notices::warn(
                source.reader,
                None,
                format!(
                    "more than {MOST_OBJECTS} shapes or effects are near a haptic device, and only the nearest are felt"
                ),
            );
        }
        if let Some(link) = &mut self.link {
            link.send(scene);
        }
    }

    fn setup(
        &mut self,
        reader: &mut Reader<'_>,
        place: usize,
        report: &HandReport,
        moment: &Moment,
    ) -> HandSetup {
        let hand = &mut self.hands[place];
        let mut setup = hand.setup(reader);
        let follows = hand.get(reader, AnyDevice::followViewpoint).unwrap_or(true);
        if let Some(outlooks) = moment.outlooks {
            let first = *self.first_view.get_or_insert(outlooks.viewpoint);
            // What a script does must not depend on how the user is looking at it.
            let is_scripted = report.capacity.is_some_and(|it| it.is_scripted);
            let now = if is_scripted {
                outlooks.viewpoint
            } else {
                outlooks.viewer
            };
            if follows && now != first {
                setup.carried = precise(&now) * precise(&first).inverse();
            }
        }
        if report.capacity.is_some_and(|it| it.is_in_scene) {
            (setup.calibration, setup.carried) = Default::default();
        }
        hand.scale = setup.calibration.scale();
        setup
    }

    /// `bodies` are the nodes of the scene's objects so far.
    fn add_skins(
        &mut self,
        source: &mut Source<'_, '_>,
        scene: &mut Scene,
        bodies: &[NodeId],
        reaches: &[Reach],
    ) {
        for (object, body) in bodies.iter().enumerate() {
            for place in self
                .skins
                .carried
                .get(body)
                .map(|it| it.0.clone())
                .unwrap_or_default()
            {
                self.skins.refresh(source, place);
                let pose = scene.objects[object].pose;
                scene
                    .skins
                    .extend(described(&mut self.skins.all[place], object, &pose));
            }
        }
        let mut loose = Vec::new();
        for (place, skin) in self.skins.all.iter().enumerate() {
            let is_loose = skin
                .carrier
                .flatten()
                .is_none_or(|it| !source.physics.simulates(it));
            if let Some(felt) = skin.felt.as_ref().filter(|_| is_loose) {
                let pull = skin
                    .surfaces
                    .iter()
                    .flatten()
                    .fold(0.0, |most, it| it.snap_distance.max(most));
                let apart = |it: &Reach| {
                    Some(felt.distance_to(it.center) - pull).filter(|apart| *apart <= it.radius)
                };
                loose.extend(
                    reaches
                        .iter()
                        .filter_map(apart)
                        .reduce(f64::min)
                        .map(|it| (it, place)),
                );
            }
        }
        if scene.objects.len() + loose.len() > MOST_OBJECTS {
            loose.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        let has_tool = reaches.iter().any(|it| it.tool.is_some());
        for (_, place) in loose {
            self.skins.refresh(source, place);
            let skin = &mut self.skins.all[place];
            let Some((pose, radius)) = skin.felt.as_ref().map(|it| (it.pose, it.radius)) else {
                continue;
            };
            let Some(described) = described(skin, scene.objects.len(), &pose) else {
                continue;
            };
            let mut object = Object::new(skin.id, pose, radius);
            if let Some(surface) = skin.surfaces.iter().flatten().next().filter(|_| has_tool) {
                let friction = surface.friction.map(|it| it as f32);
                object.solids = [Solid::new(
                    described.form.clone(),
                    Pose::identity(),
                    [friction[0].max(friction[1]), friction[1]],
                )]
                .into();
            }
            scene.objects.push(object);
            scene.skins.push(described);
        }
    }
}

/// Where a hand could get to before the loop has its next scene, if it is there at all.
fn reach(
    report: &HandReport,
    setup: &HandSetup,
    tool: Option<NodeId>,
    period: f64,
) -> Option<Reach> {
    let capacity = report.capacity?;
    // The loop may not have had this calibration yet.
    let center = setup.workspace().place(report.reading.position);
    let speed = report.device_velocity.norm() * setup.calibration.scale();
    let stretch = (report.proxy - report.tracker.translation.vector).norm();
    let radius = REACH * setup.calibration.scale()
        + speed * (period + LOOKAHEAD)
        + stretch
        + setup.proxy_radius;
    Some(Reach {
        center,
        // A pointer can cross a scene of any size in a moment.
        radius: if capacity.is_in_scene {
            f64::INFINITY
        } else {
            radius
        },
        tool,
    })
}

/// `pose` is that of the object at `object`, which carries it.
fn described(skin: &mut Skin, object: usize, pose: &Pose) -> Option<fieldroute_haptics::Skin> {
    let felt = skin.felt.as_mut()?;
    let offset = pose.inv_mul(&felt.pose);
    // Rounding shakes the offset within a body that moves, which must not count as a change.
    let slack = 1e-6 * (felt.radius + pose.translation.vector.norm());
    let is_moved = (offset.translation.vector - skin.offset.translation.vector).norm() > slack
        || (offset.rotation.inverse() * skin.offset.rotation)
            .imag()
            .norm()
            > 1e-6;
    if is_moved {
        skin.offset = offset;
    }
    Some(fieldroute_haptics::Skin {
        id: skin.id,
        object,
        offset: skin.offset,
        form: felt.form(skin.faces == Faces::Front)?,
        faces: skin.faces,
        surfaces: skin.surfaces,
    })
}
