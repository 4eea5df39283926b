//! The parts that the library's nodes play, beyond [`Role::CHILD`] and [`Role::METADATA`].

use fieldroute_core::Role;

/// Gives a Shape its form.
pub const GEOMETRY: Role = Role("a geometry");
/// Gives a Shape its look.
pub const APPEARANCE: Role = Role("an Appearance");
/// Says how an Appearance takes light.
pub const MATERIAL: Role = Role("a Material");
/// A geometry with its look.
pub const SHAPE: Role = Role("a Shape");
/// A mesh's points.
pub const COORDINATES: Role = Role("a Coordinate");
/// A mesh's normals.
pub const NORMALS: Role = Role("a Normal");
/// A mesh's colours.
pub const COLORS: Role = Role("a Color or ColorRGBA");
/// A rigid body.
pub const BODY: Role = Role("a RigidBody");
/// Joins two bodies.
pub const JOINT: Role = Role("a joint");
/// A part of a body that collides.
pub const COLLIDABLE: Role = Role("a CollidableShape or CollidableOffset");
/// The contact settings of a world.
pub const COLLIDER: Role = Role("a CollisionCollection");
/// A group of collidables.
pub const COLLISION_SPACE: Role = Role("a CollisionSpace");
/// The friction and bounce of a surface.
pub const CONTACT_MATERIAL: Role = Role("a ContactMaterial");
/// A point at which two collidables touch.
pub const CONTACT: Role = Role("a Contact");
/// A picture for a surface.
pub const TEXTURE: Role = Role("a texture");
/// One picture for a surface.
pub const SINGLE_TEXTURE: Role = Role("an ImageTexture or PixelTexture");
/// Moves one texture over a surface.
pub const SINGLE_TEXTURE_TRANSFORM: Role = Role("a TextureTransform");
/// A program that replaces the lighting. No built-in node is one.
pub const SHADER: Role = Role("a shader");
/// Moves textures over a surface.
pub const TEXTURE_TRANSFORM: Role = Role("a TextureTransform or MultiTextureTransform");
/// Says how a texture is sampled.
pub const TEXTURE_PROPERTIES: Role = Role("a TextureProperties");
/// Where a mesh's corners lie in a texture.
pub const TEXTURE_COORDINATES: Role = Role("texture coordinates");
/// The depth in fog of a mesh's points.
pub const FOG_COORDINATES: Role = Role("a FogCoordinate");
/// How a Text is set.
pub const FONT_STYLE: Role = Role("a FontStyle");
/// How lines are drawn.
pub const LINE_PROPERTIES: Role = Role("a LineProperties");
/// How points are drawn.
pub const POINT_PROPERTIES: Role = Role("a PointProperties");
/// How faces are filled.
pub const FILL_PROPERTIES: Role = Role("a FillProperties");
/// How a surface takes sound.
pub const ACOUSTIC_PROPERTIES: Role = Role("an AcousticProperties");
/// How a viewer moves.
pub const NAVIGATION: Role = Role("a NavigationInfo");
/// A camera, or a group of them.
pub const VIEWPOINT: Role = Role("a viewpoint");
/// How a Shape feels.
pub const SURFACE: Role = Role("a haptic surface");
/// Stands for a haptic device.
pub const DEVICE: Role = Role("a haptic device");
/// The form of a device's proxy.
pub const HAPTICS_RENDERER: Role = Role("a GodObjectRenderer or RuspiniRenderer");
/// How a geometry is felt.
pub const HAPTICS_OPTIONS: Role = Role("a HapticsOptions");
/// One component of a force.
pub const FUNCTION: Role = Role("a GeneralFunction");
