//! The fields that Fieldroute adds to the standard's node types.

use super::vocabulary::default_container;

/// Each type, and its fields that X3D 4.0 lacks, parted by spaces.
pub const EXTENSIONS: &[(&str, &str)] = &[
    ("Anchor", "set_click"),
    ("Appearance", "tintTexture surface"),
    (
        "BallJoint",
        "friction angle enabled bodiesCollide breakForce load reactionForce breakTorque \
         torqueLoad reactionTorque broken set_mend",
    ),
    ("Billboard", "viewerPosition viewerUp"),
    ("CollidableOffset", "contactMaterial layers"),
    ("CollidableShape", "contactMaterial layers"),
    ("Collision", "set_touch"),
    ("Contact", "impulse"),
    ("CylinderSensor", "set_drag set_hover set_press set_release"),
    (
        "DoubleAxisHingeJoint",
        "motorMode1 desiredAngle1 motorMode2 desiredAngle2 suspensionStiffness suspensionDamping \
         separation motorTorque1 motorTorque2 motorPower friction enabled bodiesCollide \
         breakForce load reactionForce breakTorque torqueLoad reactionTorque broken set_mend",
    ),
    ("Inline", "dialect"),
    ("KeySensor", "set_keyDown set_keyUp set_key"),
    ("LOD", "viewerPosition"),
    (
        "MotorJoint",
        "motorPower enabled bodiesCollide breakTorque torqueLoad reactionTorque broken set_mend",
    ),
    ("PlaneSensor", "set_drag set_hover set_press set_release"),
    (
        "RigidBody",
        "children followsKeys collider colliderTolerance substance density friction staticFriction rollingFriction bounce contactMaterial layers \
         force torque set_impulse set_angularImpulse set_grab set_pull set_release \
         autoCenterOfMass lockRotation posesGeometry isAsleep computedSubstance computedMass computedCenterOfMass \
         computedInertia",
    ),
    (
        "RigidBodyCollection",
        "includeLooseBodies physicsEngine useFriction contactMixing meetingLayers passingLayers \
         collideUnlisted linearDampingFactor angularDampingFactor disableEnergy \
         constraintTolerance",
    ),
    ("Shape", "hapticGeometry"),
    (
        "SingleAxisHingeJoint",
        "desiredAngularVelocity maxTorque motorMode desiredAngle torque friction stiffness \
         damping restAngle motorTorque motorPower enabled bodiesCollide breakForce load \
         reactionForce breakTorque torqueLoad reactionTorque broken set_mend",
    ),
    (
        "SliderJoint",
        "desiredVelocity maxForce motorMode desiredSeparation friction stiffness damping \
         restSeparation motorForce motorPower enabled bodiesCollide breakForce load reactionForce \
         breakTorque torqueLoad reactionTorque broken set_mend",
    ),
    ("SphereSensor", "set_drag set_hover set_press set_release"),
    ("SquadOrientationInterpolator", "closed"),
    ("StringSensor", "set_text set_key"),
    ("TimeSensor", "since1970"),
    ("TouchSensor", "set_click set_hover set_press set_release"),
    (
        "UniversalJoint",
        "minAngle1 maxAngle1 minAngle2 maxAngle2 friction hinge1Angle hinge1AngleRate hinge2Angle \
         hinge2AngleRate enabled bodiesCollide breakForce load reactionForce breakTorque \
         torqueLoad reactionTorque broken set_mend",
    ),
];

/// What it adds to every geometry.
pub const GEOMETRY_EXTENSIONS: &str = "options isTouched force contactPoint contactNormal";

/// Whether a standard type has `field` here, and not in X3D 4.0.
pub(super) fn is_extension(type_name: &str, field: &str) -> bool {
    let row = EXTENSIONS.iter().find(|(name, _)| *name == type_name);
    let of_geometry = (default_container(type_name) == "geometry").then_some(GEOMETRY_EXTENSIONS);
    let mut lists = row.map(|it| it.1).into_iter().chain(of_geometry);
    lists.any(|fields| fields.split(' ').any(|it| it == field))
}
