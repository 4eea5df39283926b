//! A bake as glTF 2.0.

mod store;
mod surfaces;

use std::path::Path;

use fieldroute_formats::url::embedding;
use fieldroute_render::{Camera, Light, LightKind};
use nalgebra::{UnitQuaternion, Vector3};
use serde_json::{Value as Json, json};

use self::store::Store;
use self::surfaces::Surfaces;
use super::baked::{Baked, Node};

pub(super) fn write(
    baked: &Baked,
    title: &str,
    is_binary: bool,
    warnings: &mut Vec<String>,
) -> Result<Vec<u8>, String> {
    let (mut store, mut surfaces) = (Store::default(), Surfaces::default());
    let mut roots = Vec::new();
    for node in &baked.nodes {
        roots.push(add_node(&mut store, &mut surfaces, node)?);
    }
    if let Some((camera, node)) = &baked.camera {
        let (lens, place) = (
            store.add("cameras", lens(camera, baked.aspect)),
            add_node(&mut store, &mut surfaces, node)?,
        );
        store.root["nodes"][place]["camera"] = lens.into();
        roots.push(place);
    }
    let lights: Vec<Json> = baked
        .setting
        .lights
        .iter()
        .filter_map(|it| light(it, &mut store, &mut roots))
        .collect();
    if !lights.is_empty() {
        store.root["extensions"] =
            json!({ store.uses("KHR_lights_punctual"): { "lights": lights } });
    }
    if baked.setting.background.is_some() {
        warnings.push("glTF has no background, so that is left out".into());
    }
    store.add(
        "scenes",
        if roots.is_empty() {
            json!({ "name": title })
        } else {
            json!({ "name": title, "nodes": roots })
        },
    );
    store.root["scene"] = 0.into();
    let (mut root, mut data) = store.finish(title);
    if !is_binary && !data.is_empty() {
        root["buffers"][0]["uri"] = embedding(Path::new("data.bin"), &data).into();
    }
    let mut text = serde_json::to_vec(&root).map_err(|why| why.to_string())?;
    if !is_binary {
        return Ok(text);
    }
    text.resize(text.len().next_multiple_of(4), b' ');
    data.resize(data.len().next_multiple_of(4), 0);
    let length = |bytes: usize| {
        u32::try_from(bytes)
            .map(u32::to_le_bytes)
            .map_err(|_| "a GLB holds at most 4 GB")
    };
    let mut chunks = Vec::new();
    for (kind, chunk) in [(b"JSON", &text), (b"BIN\0", &data)]
        .into_iter()
        .filter(|it| !it.1.is_empty())
    {
        chunks.extend([&length(chunk.len())?, &kind[..], chunk].concat());
    }
    Ok([
        b"glTF",
        &2_u32.to_le_bytes()[..],
        &length(12 + chunks.len())?,
        &chunks,
    ]
    .concat())
}

fn add_node(store: &mut Store, surfaces: &mut Surfaces, node: &Node) -> Result<usize, String> {
    let mut entry = json!({
        "name": node.name,
        "translation": node.translation[0].1.as_slice(),
        "rotation": node.rotation[0].1.coords.as_slice(),
        "scale": node.scale[0].1.as_slice(),
    });
    if let Some(surface) = &node.surface {
        entry["mesh"] = surfaces.mesh(store, surface, &node.name)?.into();
    }
    let children: Result<Vec<usize>, String> = node
        .children
        .iter()
        .map(|it| add_node(store, surfaces, it))
        .collect();
    if !node.children.is_empty() {
        entry["children"] = children?.into();
    }
    let place = store.add("nodes", entry);
    let target = |path: &str| json!({ "node": place, "path": path });
    store.animate(target("translation"), &node.translation, false, |it| {
        <[f32; 3]>::from(*it)
    });
    store.animate(target("rotation"), &node.rotation, false, |it| {
        <[f32; 4]>::from(it.coords)
    });
    store.animate(target("scale"), &node.scale, node.is_stepped, |it| {
        <[f32; 3]>::from(*it)
    });
    Ok(place)
}

fn lens(camera: &Camera, aspect: f32) -> Json {
    let distance = (camera.center.coords - camera.pose.translation.vector)
        .norm()
        .max(1e-3);
    let near = camera.near.unwrap_or(distance / 100.0);
    let far = camera
        .far
        .filter(|it| *it > near)
        .unwrap_or(distance.max(near) * 1e4);
    let [across, up] = camera.half_view(aspect);
    match camera.orthographic {
        Some(_) => {
            json!({ "type": "orthographic", "orthographic": { "xmag": across, "ymag": up, "znear": near, "zfar": far } })
        }
        None => {
            json!({ "type": "perspective", "perspective": { "aspectRatio": aspect, "yfov": 2.0 * up.atan(), "znear": near, "zfar": far } })
        }
    }
}

/// Adds its node, and gives its entry among the lights.
fn light(light: &Light, store: &mut Store, roots: &mut Vec<usize>) -> Option<Json> {
    // X3D's intensity of 1 makes a white surface white, which takes π lux.
    let mut entry =
        json!({ "color": light.color, "intensity": light.intensity * std::f32::consts::PI });
    let (kind, location, direction) = match light.kind {
        LightKind::Directional { direction } => ("directional", Vector3::zeros(), direction),
        LightKind::Point { location, .. } => ("point", location.coords, -Vector3::z()),
        LightKind::Spot {
            location,
            direction,
            beam_width,
            cut_off_angle,
            ..
        } => {
            let outer = cut_off_angle.min(1.57);
            entry["spot"] =
                json!({ "innerConeAngle": beam_width.min(0.999 * outer), "outerConeAngle": outer });
            ("spot", location.coords, direction)
        }
        _ => return None,
    };
    entry["type"] = kind.into();
    let about = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), std::f32::consts::PI);
    let turn = UnitQuaternion::rotation_between(&-Vector3::z(), &direction).unwrap_or(about);
    let number = store.lights;
    store.lights += 1;
    roots.push(store.add(
        "nodes",
        json!({
            "name": format!("Light {}", number + 1),
            "translation": location.as_slice(),
            "rotation": turn.coords.normalize().as_slice(),
            "extensions": { "KHR_lights_punctual": { "light": number } },
        }),
    ));
    Some(entry)
}
