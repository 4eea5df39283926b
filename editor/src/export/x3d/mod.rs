//! A bake as X3D: Transforms, meshes and interpolators, and nothing that a small browser lacks.

mod shapes;
mod sheet;

use fieldroute_core::{Color, List, Registry, Rotation, Time, Value};
use fieldroute_formats::x3d::write_plain;
use fieldroute_render::{Background, Camera, Light, LightKind};

use self::shapes::Shapes;
use self::sheet::Sheet;
pub(super) use self::sheet::{CLOCK, PLAYHEAD};
use super::baked::{Baked, Node};

/// Beyond the Interchange profile.
const COMPONENTS: [(&str, u8); 5] = [
    ("EnvironmentalEffects", 2),
    ("Lighting", 3),
    ("Navigation", 3),
    ("Rendering", 4),
    ("Shape", 4),
];

pub(super) fn write(baked: &Baked, registry: &Registry) -> Result<String, String> {
    let mut sheet = Sheet::new(baked.seconds, baked.nodes.iter().map(|it| &*it.name));
    let ends = || List::from([0.0_f32, 1.0]).into();
    let cycle = Time(baked.seconds.max(1e-3)).into();
    sheet.add_root(
        CLOCK,
        "TimeSensor",
        [
            ("cycleInterval", cycle),
            ("loop", true.into()),
            ("since1970", true.into()),
        ],
    );
    sheet.add_root(
        PLAYHEAD,
        "ScalarInterpolator",
        [("key", ends()), ("keyValue", ends())],
    );
    sheet.route((CLOCK, "fraction_changed"), (PLAYHEAD, "set_fraction"));
    sheet.add_root(
        "Navigation",
        "NavigationInfo",
        [("headlight", baked.setting.headlight.into())],
    );
    if let Some((camera, node)) = &baked.camera {
        add_camera(&mut sheet, camera, node);
    }
    baked
        .setting
        .background
        .iter()
        .for_each(|it| add_background(&mut sheet, it));
    baked
        .setting
        .lights
        .iter()
        .for_each(|it| add_light(&mut sheet, it));
    let mut shapes = Shapes::default();
    for node in &baked.nodes {
        let name = add_node(&mut sheet, &mut shapes, node, true)?;
        sheet.document.scene.root.push(name);
    }
    Ok(write_plain(
        &sheet.finish(),
        registry,
        "Interchange",
        &COMPONENTS,
    ))
}

fn add_node(
    sheet: &mut Sheet,
    shapes: &mut Shapes,
    node: &Node,
    is_top: bool,
) -> Result<fieldroute_core::Name, String> {
    let children: Result<Vec<_>, String> = node
        .children
        .iter()
        .map(|it| add_node(sheet, shapes, it, false))
        .collect();
    let mut children = children?;
    if let Some(surface) = &node.surface {
        children.extend(shapes.add(sheet, surface, &node.name)?);
    }
    let name = if is_top {
        sheet.reserved(&node.name)
    } else {
        sheet.free(&node.name)
    };
    let fields = [
        ("translation", node.translation[0].1.into()),
        ("rotation", Rotation::from(node.rotation[0].1).into()),
        ("scale", node.scale[0].1.into()),
    ];
    sheet.insert(&name, "Transform", fields);
    sheet.hold(&name, "children", children);
    sheet.animate(
        (&name, "translation"),
        "PositionInterpolator",
        &node.translation,
        |it| *it,
    );
    sheet.animate(
        (&name, "rotation"),
        "OrientationInterpolator",
        &node.rotation,
        |it| Rotation::from(*it),
    );
    let mut scales = node.scale.clone();
    if node.is_stepped {
        let steps = node
            .scale
            .windows(2)
            .flat_map(|it| [(it[1].0, it[0].1), it[1]]);
        scales = std::iter::once(node.scale[0]).chain(steps).collect();
    }
    sheet.animate((&name, "scale"), "PositionInterpolator", &scales, |it| *it);
    Ok(name)
}

fn add_camera(sheet: &mut Sheet, camera: &Camera, node: &Node) {
    let (kind, lens) = match camera.orthographic {
        Some([across, up]) => (
            "OrthoViewpoint",
            List::from([-across, -up, across, up]).into(),
        ),
        None => ("Viewpoint", camera.field_of_view.into()),
    };
    let distance = (camera.center.coords - camera.pose.translation.vector)
        .norm()
        .max(1e-3);
    let name = sheet.add_root(
        &node.name,
        kind,
        [
            ("position", node.translation[0].1.into()),
            ("orientation", Rotation::from(node.rotation[0].1).into()),
            ("centerOfRotation", camera.center.coords.into()),
            ("fieldOfView", lens),
            // Browsers otherwise cut away all within 0.125 m.
            (
                "nearDistance",
                camera.near.unwrap_or(distance / 100.0).into(),
            ),
        ],
    );
    sheet.animate(
        (&name, "position"),
        "PositionInterpolator",
        &node.translation,
        |it| *it,
    );
    sheet.animate(
        (&name, "orientation"),
        "OrientationInterpolator",
        &node.rotation,
        |it| Rotation::from(*it),
    );
}

fn add_background(sheet: &mut Sheet, background: &Background) {
    let colors =
        |all: &[(f32, [f32; 3])]| Value::from(List::from_iter(all.iter().map(|it| Color(it.1))));
    let angles =
        |all: &[(f32, [f32; 3])]| Value::from(List::from_iter(all.iter().skip(1).map(|it| it.0)));
    let Background { sky, ground, .. } = background;
    sheet.add_root(
        "Sky",
        "Background",
        [
            ("skyColor", colors(sky)),
            ("skyAngle", angles(sky)),
            ("groundColor", colors(ground)),
            ("groundAngle", angles(ground)),
        ],
    );
}

fn add_light(sheet: &mut Sheet, light: &Light) {
    let (kind, mut fields): (_, Vec<(&str, Value)>) = match light.kind {
        LightKind::Directional { direction } => {
            ("DirectionalLight", vec![("direction", direction.into())])
        }
        LightKind::Point {
            location,
            radius,
            attenuation,
        } => (
            "PointLight",
            vec![
                ("location", location.coords.into()),
                ("radius", radius.into()),
                ("attenuation", attenuation.into()),
            ],
        ),
        LightKind::Spot {
            location,
            radius,
            attenuation,
            direction,
            beam_width,
            cut_off_angle,
        } => (
            "SpotLight",
            vec![
                ("location", location.coords.into()),
                ("radius", radius.into()),
                ("attenuation", attenuation.into()),
                ("direction", direction.into()),
                ("beamWidth", beam_width.into()),
                ("cutOffAngle", cut_off_angle.into()),
            ],
        ),
        _ => return,
    };
    fields.extend([
        ("color", Color(light.color).into()),
        ("intensity", light.intensity.into()),
        ("ambientIntensity", light.ambient_intensity.into()),
    ]);
    sheet.add_root("Light", kind, fields);
}
