//! The cameras and lights that a glTF's nodes carry.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use fieldroute_core::{Color, List, Name, NodeDef, Text};
use nalgebra::Vector3;

use super::schema::{Camera, Light, Node, Root, item};
use crate::models::builder::{Builder, Fill, share};
use crate::models::lines::quoted;
use crate::models::names::shortened;
use crate::models::outcome::{Outcome, refusal};

/// How far a light with no `range` reaches, m.
const UNLIMITED: f32 = 1e6;

pub(super) fn add(root: &Root, node: &Node, builder: &mut Builder<'_>) -> Outcome<Vec<Name>> {
    let mut names = Vec::new();
    if let Some(index) = node.camera {
        let camera = item(&root.cameras, index, "camera")?;
        let made = viewpoint(camera, node)
            .ok_or_else(|| refusal(format!("camera {index} has no lens")))?;
        names.push(builder.add(made)?);
    }
    if let Some(index) = node.extensions.punctual.light {
        let light = item(&root.extensions.punctual.lights, index, "light")?;
        match lamp(light) {
            Some(made) => {
                // Programs give a light its node's name, which is taken.
                let given = if light.name == node.name {
                    ""
                } else {
                    &*light.name
                };
                names.push(builder.add_named(given, made)?);
            }
            None => builder.warn(format!(
                "lights of type {} are left out",
                quoted(&light.kind)
            )),
        }
    }
    Ok(names)
}

fn viewpoint(camera: &Camera, node: &Node) -> Option<NodeDef> {
    let (lens, made) = match (&camera.perspective, &camera.orthographic) {
        (Some(lens), _) => {
            // glTF's angle is of the picture's height, and X3D's of its smaller side.
            let narrowing = lens.aspect_ratio.filter(|it| *it > 0.0 && *it < 1.0);
            let angle =
                narrowing.map_or(lens.yfov, |it| 2.0 * (it * (lens.yfov / 2.0).tan()).atan());
            (
                lens,
                NodeDef::new("Viewpoint").set("fieldOfView", angle.clamp(0.002, 3.09)),
            )
        }
        (None, Some(lens)) => {
            let [across, up] = [lens.xmag.abs(), lens.ymag.abs()];
            let field = List::from([-across, -up, across, up]);
            (
                lens,
                NodeDef::new("OrthoViewpoint").set("fieldOfView", field),
            )
        }
        (None, None) => return None,
    };
    let distance = |it: Option<f32>| it.filter(|it| *it > 0.0).unwrap_or(-1.0);
    // glTF has no point to orbit, and most cameras look at what is near the origin.
    let place = node
        .matrix
        .map_or(node.translation, |it| [it[12], it[13], it[14]]);
    let ahead = distance(Some(Vector3::from(place).norm())).abs();
    let description = if node.name.is_empty() {
        &camera.name
    } else {
        &node.name
    };
    Some(
        made.set("position", Vector3::<f32>::zeros())
            .set("centerOfRotation", Vector3::new(0.0, 0.0, -ahead))
            .set("nearDistance", distance(lens.znear))
            .set("farDistance", distance(lens.zfar))
            .set("description", Text::from(shortened(description))),
    )
}

fn lamp(light: &Light) -> Option<NodeDef> {
    let local = |type_name: &str| {
        NodeDef::new(type_name)
            .set(
                "radius",
                light.range.filter(|it| *it > 0.0).unwrap_or(UNLIMITED),
            )
            .set("attenuation", Vector3::<f32>::z())
    };
    let made = match &*light.kind {
        "directional" => NodeDef::new("DirectionalLight").set("global", true),
        "point" => local("PointLight"),
        "spot" => {
            // X3D's angles must be more than 0.
            let outer = light
                .spot
                .outer_cone_angle
                .unwrap_or(FRAC_PI_4)
                .clamp(1e-4, FRAC_PI_2);
            local("SpotLight")
                .set("beamWidth", light.spot.inner_cone_angle.clamp(1e-4, outer))
                .set("cutOffAngle", outer)
        }
        _ => return None,
    };
    Some(
        made.set("color", Color(light.color.unwrap_or([1.0; 3]).map(share)))
            .set("intensity", light.intensity.unwrap_or(1.0).max(0.0)),
    )
}
