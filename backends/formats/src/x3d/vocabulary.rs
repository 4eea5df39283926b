//! What X3D and H3D say of nodes and fields beyond those that are registered.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::components::is_standard;

/// Holds the children of a node that has no field for them.
pub(super) const UNPLACED: &str = "unplaced";

/// What the code of a script may start with.
pub(super) const SCRIPT_SCHEMES: [&str; 3] = ["ecmascript:", "javascript:", "vrmlscript:"];

/// Each row is a list of words, and so is each of its keys.
type Table = &'static [(&'static str, &'static str)];

/// H3D's fields that the built-in nodes lack.
const H3D_FIELDS: Table = &[
    ("Appearance", "renderProperties shadow"),
    ("FontStyle", "renderType"),
    ("NavigationInfo", "nearVisibilityLimit"),
    ("Viewpoint", "totalOrientation totalPosition"),
    ("PIDController", "axis pidParams target"),
    ("CollidableShape", "clipPlanes scale"),
    ("RigidBody", "transform"),
    (
        "BallJoint DistanceJoint DoubleAxisHingeJoint FixedJoint Generic6DOFJoint MotorJoint \
         SingleAxisHingeJoint SliderJoint UniversalJoint",
        "engineOptions transform",
    ),
    (
        "PhysicsBodyCollection RigidBodyCollection",
        "desiredUpdateRate renderCollidables",
    ),
    ("PhysicsBodyCollection", "engineOptions modifiers"),
    (
        "CollidableShape RigidBody RigidBodyCollection",
        "engineOptions",
    ),
];

/// The default `containerField` of each standard node for which it is not `children`.
const CONTAINERS: Table = &[
    ("acousticProperties", "AcousticProperties"),
    ("appearance", "Appearance"),
    (
        "attrib",
        "FloatVertexAttribute Matrix3VertexAttribute Matrix4VertexAttribute",
    ),
    ("bodies", "RigidBody"),
    ("collider", "CollisionCollection"),
    ("color", "Color ColorRGBA"),
    ("contacts", "Contact"),
    ("coord", "Coordinate CoordinateDouble GeoCoordinate"),
    ("displacers", "HAnimDisplacer"),
    (
        "emitter",
        "ConeEmitter ExplosionEmitter PointEmitter PolylineEmitter SurfaceEmitter VolumeEmitter",
    ),
    ("fillProperties", "FillProperties"),
    ("fogCoord", "FogCoordinate"),
    ("fontStyle", "FontStyle ScreenFontStyle"),
    ("geoOrigin", "GeoOrigin"),
    (
        "geometry",
        "Arc2D ArcClose2D Box Circle2D Cone Cylinder Disk2D ElevationGrid Extrusion \
         GeoElevationGrid IndexedFaceSet IndexedLineSet IndexedQuadSet IndexedTriangleFanSet \
         IndexedTriangleSet IndexedTriangleStripSet LineSet NurbsCurve NurbsPatchSurface \
         NurbsSweptSurface NurbsSwungSurface NurbsTrimmedSurface PointSet Polyline2D Polypoint2D \
         QuadSet Rectangle2D Sphere Text TriangleFanSet TriangleSet TriangleSet2D TriangleStripSet",
    ),
    (
        "joints",
        "BallJoint DoubleAxisHingeJoint MotorJoint SingleAxisHingeJoint SliderJoint UniversalJoint",
    ),
    ("layers", "Layer LayoutLayer"),
    ("layout", "Layout"),
    ("lineProperties", "LineProperties"),
    (
        "material",
        "Material PhysicalMaterial TwoSidedMaterial UnlitMaterial",
    ),
    ("motions", "HAnimMotion"),
    ("normal", "Normal"),
    ("parts", "ShaderPart"),
    ("periodicWave", "PeriodicWave"),
    (
        "physics",
        "BoundedPhysicsModel ForcePhysicsModel WindPhysicsModel",
    ),
    ("pointProperties", "PointProperties"),
    ("programs", "ShaderProgram"),
    (
        "renderStyle",
        "BlendedVolumeStyle BoundaryEnhancementVolumeStyle CartoonVolumeStyle ComposedVolumeStyle \
         EdgeEnhancementVolumeStyle OpacityMapVolumeStyle ProjectionVolumeStyle ShadedVolumeStyle \
         SilhouetteEnhancementVolumeStyle ToneMappedVolumeStyle",
    ),
    ("shaders", "ComposedShader PackagedShader ProgramShader"),
    ("source", "AudioClip"),
    (
        "texCoord",
        "MultiTextureCoordinate NurbsTextureCoordinate TextureCoordinate TextureCoordinate3D \
         TextureCoordinate4D TextureCoordinateGenerator",
    ),
    (
        "texture",
        "ComposedCubeMapTexture ComposedTexture3D GeneratedCubeMapTexture ImageCubeMapTexture \
         ImageTexture ImageTexture3D MovieTexture MultiTexture PixelTexture PixelTexture3D",
    ),
    ("textureProperties", "TextureProperties"),
    (
        "textureTransform",
        "MultiTextureTransform TextureTransform TextureTransform3D TextureTransformMatrix3D",
    ),
    ("trimmingContour", "Contour2D"),
    ("viewport", "Viewport"),
];

/// The same for other nodes, such as H3D's, by how their names end.
const CONTAINERS_BY_ENDING: Table = &[
    ("surface", "Surface"),
    ("device", "Device"),
    ("hapticsRenderer", "Renderer"),
    ("options", "HapticsOptions"),
    ("joints", "Joint"),
    ("bodies", "Body"),
    ("elements", "PSElement"),
    ("material", "PSMaterial"),
];

/// The fields that hold one string, and not a list, in the standard's types that are not built in.
const SINGLE_STRINGS: &str = "address channelCountMode channelInterpretation channels description distanceModel \
    geometryType intersectionType joints language mapping marking matchCriterion mediaDeviceID \
    multicastRelayHost name networkMode oversample phaseFunction skeletalConfiguration \
    sortOrder sourceCode style type update version weightFunction1 weightFunction2";

/// VRML and JSON put quotes around such a field's value, and XML must not.
pub(super) fn is_single_string(field: &str) -> bool {
    has(SINGLE_STRINGS, field)
}

fn has(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

/// The field that a node of this type goes in when it names none.
pub(super) fn default_container(type_name: &str) -> &'static str {
    static BY_TYPE: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let row = |&(field, types): &(_, &'static str)| types.split(' ').map(move |it| (it, field));
        CONTAINERS.iter().flat_map(row).collect()
    });
    let by_ending = || {
        CONTAINERS_BY_ENDING
            .iter()
            .find(|(_, it)| type_name.ends_with(it) && !is_standard(type_name))
    };
    let listed = BY_TYPE.get(type_name).copied();
    listed.unwrap_or_else(|| by_ending().map_or("children", |(field, _)| field))
}

/// A type that goes in a field of this name.
pub(super) fn usual_type(field: &str) -> &'static str {
    let row = CONTAINERS.iter().find(|(name, _)| *name == field);
    let otherwise = match field {
        "body1" | "body2" => "RigidBody",
        "collidable" | "collidables" => "CollidableShape",
        "shape" => "Shape",
        _ => "Group",
    };
    row.and_then(|(_, types)| types.split(' ').next())
        .unwrap_or(otherwise)
}

/// Whether a built-in node lacks `field` though H3D gives it one.
pub(super) fn is_only_in_h3d(type_name: &str, field: &str) -> bool {
    (H3D_FIELDS.iter()).any(|(types, fields)| has(types, type_name) && has(fields, field))
}

/// X3D 4's name for a field that older files and other programs spell otherwise.
pub(super) fn modern_name<'a>(type_name: &str, field: &'a str) -> &'a str {
    match (type_name, field) {
        (_, "mustOutput") if type_name.ends_with("Joint") => "forceOutput",
        ("CollisionSensor", "collidables") => "collider",
        ("DoubleAxisHingeJoint", "stopBounce1") => "stop1Bounce",
        ("DoubleAxisHingeJoint", "stopErrorCorrection1") => "stop1ErrorCorrection",
        ("DoubleAxisHingeJoint", "stopConstantForceMix1") => "stop1ConstantForceMix",
        ("IMPORT", "exportedDEF") => "importedDEF",
        (_, "deviceIndices") if type_name.ends_with("Effect") => "deviceIndex",
        ("Collision", "collide") => "enabled",
        ("LoadSensor", "watchList") => "children",
        // X3DOM's.
        (
            "Anchor" | "Group" | "Inline" | "MatrixTransform" | "Shape" | "Switch" | "Transform",
            "render",
        ) => "visible",
        ("OrthoViewpoint" | "Viewpoint", "zNear") => "nearDistance",
        ("OrthoViewpoint" | "Viewpoint", "zFar") => "farDistance",
        ("Switch", "choice") | ("LOD", "level") => "children",
        _ => field,
    }
}

/// `x` for `set_x` and `x_changed`.
pub(super) fn plain_name(field: &str) -> &str {
    (field.strip_prefix("set_"))
        .or_else(|| field.strip_suffix("_changed"))
        .unwrap_or(field)
}

/// Whether an attribute belongs to XML or a web page, and not to the node.
pub(super) fn is_markup(type_name: &str, attribute: &str) -> bool {
    match attribute {
        "DEF" | "USE" | "containerField" | "class" | "id" | "xmlns" => true,
        "style" => !type_name.ends_with("FontStyle"),
        _ => attribute.contains(':'),
    }
}

/// Whether a field of this name holds a moment on the clock.
pub(super) fn is_moment(field: &str) -> bool {
    ["startTime", "stopTime", "pauseTime", "resumeTime"].contains(&plain_name(field))
}
