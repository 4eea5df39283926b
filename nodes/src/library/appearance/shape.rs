//! A geometry with its look.

use fieldroute_core::{List, NodeId, Role, Text, node};
use fieldroute_render::AlphaMode;

use super::styles::NO_SOUND;
use crate::facets::{Frame, Grouping};
use crate::library::bounded::bounded_node;
use crate::reader::Reader;
use crate::roles::{
    ACOUSTIC_PROPERTIES, APPEARANCE, FILL_PROPERTIES, GEOMETRY, LINE_PROPERTIES, MATERIAL,
    POINT_PROPERTIES, SHADER, SHAPE, SURFACE, TEXTURE, TEXTURE_TRANSFORM,
};

bounded_node! {
    /// Something to draw: a geometry with an appearance.
    pub struct Shape {
        /// Its form.
        inout geometry: Option<NodeId> => accepts(&[GEOMETRY]).principal();
        /// Its look. Without a material it is plain white, and unlit.
        inout appearance: Option<NodeId> => accepts(&[APPEARANCE]).principal();
        /// What a haptic device feels in place of `geometry`.
        inout hapticGeometry: Option<NodeId> => accepts(&[GEOMETRY]);
        /// Whether it blocks lights that cast shadows. One more than half transparent never does.
        inout castShadow: bool = true;
    }
    category("Shape")
        .placed_as(Role::CHILD)
        .role(SHAPE)
        .with(Shape)
        .with(Grouping::new(&[], Frame::Same, Shape::visible))
}

node! {
    /// The look of a Shape.
    pub struct Appearance {
        /// How it takes light.
        inout material: Option<NodeId> => accepts(&[MATERIAL]).principal();
        /// Multiplies the material's main colour, unless the material has a texture for that.
        inout texture: Option<NodeId> => accepts(&[TEXTURE]);
        /// Whether the material's diffuse colour tints a `texture` that is not all grey. In VRML97
        /// and X3D 3 it does not.
        inout tintTexture: bool = true;
        /// Moves the textures over the surface.
        inout textureTransform: Option<NodeId> => accepts(&[TEXTURE_TRANSFORM]);
        /// How the backs of faces take light, where the geometry is not `solid`.
        inout backMaterial: Option<NodeId> => accepts(&[MATERIAL]);
        /// AUTO and BLEND let what is behind show through, MASK cuts holes, and OPAQUE does neither.
        inout alphaMode: Text = "AUTO" => choices(&["AUTO", "OPAQUE", "MASK", "BLEND"]);
        /// The alpha below which MASK cuts a hole.
        inout alphaCutoff: f32 = 0.5 => range(0.0, 1.0);
        /// How lines are drawn.
        inout lineProperties: Option<NodeId> => accepts(&[LINE_PROPERTIES]);
        /// How points are drawn.
        inout pointProperties: Option<NodeId> => accepts(&[POINT_PROPERTIES]);
        /// How faces are filled.
        inout fillProperties: Option<NodeId> => accepts(&[FILL_PROPERTIES]);
        /// How it feels to a haptic device. With none, a proxy passes through it.
        inout surface: Option<NodeId> => accepts(&[SURFACE]);
        /// How it takes sound.
        inout acousticProperties: Option<NodeId> => accepts(&[ACOUSTIC_PROPERTIES]).no_effect(NO_SOUND);
        /// Programs that replace the lighting.
        inout shaders: List<NodeId> => accepts(&[SHADER]).no_effect("shaders are not run, so the material and texture are drawn");
    }
    category("Shape").placed_as(APPEARANCE).with(Appearance)
}

impl Appearance {
    pub(crate) fn alpha_mode(reader: &mut Reader<'_>, node: NodeId) -> AlphaMode {
        match &*reader.get(node, Self::alphaMode) {
            "OPAQUE" => AlphaMode::Opaque,
            "MASK" => AlphaMode::Mask(reader.get(node, Self::alphaCutoff)),
            _ => AlphaMode::Blend,
        }
    }
}
