//! The shafts, holes and balls of a scene, for joints to snap to.

use fieldroute_geometry::solid::{Point, Vector};
use nalgebra::{Point3, Vector3};

use super::anatomy::pieces;
use super::bearings::{barrels, freedoms};
use crate::simulation::Simulation;

/// In the world.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundFace {
    /// The path of the body or Transform that carries it.
    pub carrier: String,
    pub part: String,
    pub center: Point3<f32>,
    /// `None` for a ball or a socket.
    pub axis: Option<Vector3<f32>>,
    pub radius: f32,
    pub half_length: f32,
    pub is_hollow: bool,
}

/// As the scene now stands.
pub fn round_faces(simulation: &mut Simulation) -> Vec<RoundFace> {
    let mut faces = Vec::new();
    for piece in pieces(simulation, &[]) {
        let face = |center: Point,
                    axis: Option<Vector>,
                    [radius, half_length]: [f64; 2],
                    is_hollow| RoundFace {
            carrier: simulation.graph().path(piece.carrier),
            part: piece.form.name.clone(),
            center: center.cast(),
            axis: axis.map(|it| it.cast()),
            radius: radius as f32,
            half_length: half_length as f32,
            is_hollow,
        };
        faces.extend(barrels(&piece).map(|it| {
            face(
                it.center,
                Some(it.axis),
                [it.radius, it.half_length],
                it.is_hollow,
            )
        }));
        faces.extend(
            (piece.form.features().globes.iter())
                .map(|it| face(piece.pose * it.center, None, [it.radius, 0.0], it.is_hollow)),
        );
    }
    faces
}

/// Each hinge or ball joint that lies on a round face of one of its bodies, with that body.
pub(crate) fn joints_on_axes(simulation: &mut Simulation) -> Vec<(String, String)> {
    let faces = round_faces(simulation);
    let (snapshot, graph, mut found) = (simulation.snapshot(), simulation.graph(), Vec::new());
    for joint in snapshot
        .joints
        .iter()
        .filter(|it| freedoms(it.def).first() == Some(&3))
    {
        for (body, frame) in joint
            .bodies
            .iter()
            .zip(joint.def.frames)
            .filter_map(|(body, frame)| Some((&snapshot.bodies[(*body)?], frame)))
        {
            let (frame, path) = (body.def.state.pose * frame, graph.path(body.node));
            let is_on = |face: &RoundFace| {
                let offset = face.center.coords - frame.translation.vector;
                let (aside, tilt) = face.axis.map_or((offset, 0.0), |it| {
                    (it.cross(&offset), it.cross(&(frame * Vector3::x())).norm())
                });
                face.carrier == path && aside.norm() < 0.1 * face.radius && tilt < 0.01
            };
            found.extend(
                faces
                    .iter()
                    .any(is_on)
                    .then(|| (graph.path(joint.node), path.clone())),
            );
        }
    }
    found
}
