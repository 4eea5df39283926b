//! Names, routes, misprints and other files.

use fieldroute::Toolkit;

use super::*;
use crate::program::{Folder, in_project, text_of};
use crate::x3d::route;

fn type_of<'a>(scene: &'a Scene, name: &str) -> &'a str {
    &scene.simulation.document().scene.nodes[name].type_name
}

#[test]
fn each_name_survives_on_a_built_in_type() {
    let pair = "body2='My body'";
    let ends = "point1='0 1 0' point2='0 0 0'";
    let contents = format!(
        "<PSRigidBody DEF='My body' {FREE}><PSMaterial DEF='Rubber' nominalStaticFriction='1'/>
          <PSElement DEF='Part'>{BALL}</PSElement></PSRigidBody>
        <PSConstraint DEF='Links'>
          <PSJoint DEF='Joint' {pair} type='Prismatic' direction='0 1 0'/>
          <PSLimit DEF='Limit' {pair} type='Linear' {ends} limit='2'/>
          <PSMotor DEF='Motor' {pair} type='Linear' direction='0 1 0' maxForce='1'/>
          <PSSpringDamper DEF='Spring' {pair} type='Linear' {ends} restLength='1' k='9'/>
        </PSConstraint>"
    );
    let parts = "<PSSolver DEF='Solver'/><PSRigidBodyModule DEF='Module'/>";
    let scene = Scene::clean(scene("", parts, &contents));
    for (name, type_name) in [
        ("World", "RigidBodyCollection"),
        ("Solver", "MetadataString"),
        ("Module", "MetadataString"),
        ("My body", "RigidBody"),
        ("Rubber", "ContactMaterial"),
        ("Part", "CollidableShape"),
        ("Links", "Group"),
        ("Joint", "SliderJoint"),
        ("Limit", "DistanceJoint"),
        ("Motor", "Generic6DOFJoint"),
        ("Spring", "DistanceJoint"),
    ] {
        assert_eq!(type_of(&scene, name), type_name);
    }
    let toolkit = Toolkit::default();
    assert!(
        toolkit
            .registry()
            .types()
            .all(|it| !it.name.starts_with("PS"))
    );
}

#[test]
fn routes_follow_their_fields() {
    let contents = [
        body(
            "Ball",
            &format!("{FREE} translation='1 0 0' rotation='0 1 0 1'"),
            BALL,
        ),
        "<Transform DEF='Marker'/><PointLight DEF='Dial' intensity='0.5'/>".into(),
        "<PSMotor DEF='Motor' body2='Ball' type='Linear' direction='1 0 0' maxForce='99'/>".into(),
        route("Ball.translation_changed", "Marker.translation"),
        route("Ball.rotation", "Marker.set_rotation"),
        route("Dial.intensity", "Motor.set_velocity"),
        route("Dial.intensity", "Module.angularDamping"),
    ];
    let module = "<PSRigidBodyModule DEF='Module' linearDamping='0'/>";
    on_each_engine(&scene("", module, &contents.concat()), |scene| {
        assert_near(
            &scene.at(1.0).numbers("Marker.translation"),
            &[1.5, -5.0, 0.0],
            0.06,
        );
        assert_near(
            &scene.numbers("Marker.rotation"),
            &[0.0, 1.0, 0.0, 1.0],
            1e-3,
        );
        assert_eq!(scene.numbers("World.angularDampingFactor"), [0.5]);
    });
}

#[test]
fn a_route_that_cannot_follow_is_warned_of() {
    let contents = body("Ball", FREE, BALL)
        + "<PSJoint DEF='Pivot' body2='Ball' type='Ball' point='0 1 0'/><Transform DEF='Marker'/>\n"
        + &route("Marker.translation", "Pivot.direction");
    Scene::of(scene("", "", &contents)).warns(&[&["3:1", "left out", "`direction`"]]);
}

#[test]
fn a_prototype_gives_each_body_its_own_mass_and_place() {
    let ties = "<IS><connect nodeField='mass' protoField='mass'/>\
        <connect nodeField='translation' protoField='at'/></IS><PSMaterial";
    let inner = body("Inner", "inertiaTensor='-1'", BALL).replace("<PSMaterial", ties);
    let instance = |name: &str, mass: u32, x: u32| {
        format!(
            "<ProtoInstance name='Marble' DEF='{name}'><fieldValue name='mass' value='{mass}'/>\
            <fieldValue name='at' value='{x} 0 0'/></ProtoInstance>"
        )
    };
    let contents = format!(
        "<ProtoDeclare name='Marble'><ProtoInterface>
          <field name='mass' type='SFFloat' accessType='initializeOnly'/>
          <field name='at' type='SFVec3f' accessType='initializeOnly'/>
        </ProtoInterface><ProtoBody>{inner}</ProtoBody></ProtoDeclare>{}{}{}
        <PSJoint body1='Still' body2='Held' type='Fixed'/>",
        instance("Still", 0, 1),
        instance("Falling", 2, 2),
        instance("Held", 2, 3),
    );
    on_each_engine(&scene("", IDEAL, &contents), |scene| {
        assert_eq!(
            scene.at(1.0).numbers("Still/Inner.position"),
            [1.0, 0.0, 0.0]
        );
        assert_near(
            &scene.numbers("Falling/Inner.position"),
            &[2.0, -5.0, 0.0],
            0.06,
        );
        assert_near(
            &scene.numbers("Held/Inner.position"),
            &[3.0, 0.0, 0.0],
            0.001,
        );
    });
}

#[test]
fn an_inlined_body_joins_the_world_and_is_found_by_its_name() {
    let rope = "<Inline DEF='Part' url='\"part.x3d\"'/>\
        <PSLimit body2='Ball' type='Linear' point1='0 0 0' point2='0 0 0' limit='1'/>";
    let folder = Folder::new()
        .with("main.x3d", scene("gravity='4 0 0'", "", rope))
        .with(
            "part.x3d",
            format!("<Scene>{}</Scene>", body("Ball", FREE, BALL)),
        );
    let read = Scene::within(&folder).warns(&[&["part.x3d", "no PhysicSimulator"]]);
    for mut scene in read.on_each_engine() {
        assert_near(
            &scene.at(3.0).numbers("Part/Ball.position"),
            &[1.0, 0.0, 0.0],
            0.005,
        );
    }
}

#[test]
fn misprints_are_put_right_with_a_warning() {
    let contents = "<psrigidbody DEF='Ball' mass='1'>
        <PSMaterial DEF='Rubber' nominalStaticRestitution='0.9' nominalDynamicRestitution='0.7' nominalRetitution='0.25'/>
        <PSElement><Sphere/></PSElement></psrigidbody>
        <PSJoint DEF='Pivot' body2='Ball' type=’Ball’ point’0 2 0’/>";
    let mut scene = Scene::of(scene("", "", contents)).warns(&[
        &["`psrigidbody` is read as `PSRigidBody`"],
        &["read as `nominalStaticFriction`"],
        &["read as `nominalDynamicFriction`"],
        &["read as `nominalRestitution`"],
        &["typographic quotes"],
        &["`=`"],
    ]);
    let fields = ["staticFriction", "friction", "bounce"];
    assert_eq!(
        fields.map(|it| scene.text(&format!("Rubber.{it}"))),
        ["0.9", "0.7", "0.25"]
    );
    assert_eq!(scene.text("Pivot.anchorPoint"), "0 2 0");
}

#[test]
fn unknown_attributes_and_misplaced_nodes_are_warned_of() {
    let contents = body("Ball", "mas='1'", BALL) + "\n<Transform><PSSolver/></Transform>";
    Scene::of(scene("", "", &contents)).warns(&[
        &["2:25", "left out", "`mass`"],
        &["3:12", "no effect"],
        &["3:12", "no effect"],
    ]);
}

#[test]
fn a_probe_without_a_device_touches_nothing() {
    let probe = body("Probe", "mass='1' linearK='500'", CUBE).replace("PSRigidBody", "PSProbe");
    let ball = body("Ball", &format!("{FREE} translation='0 1 0'"), BALL);
    let mut scene = Scene::clean(scene("", IDEAL, &(probe + &ball)));
    assert_within(0.02, scene.at(1.0).numbers("Ball.position")[1], -4.0);
}

#[test]
fn the_examples_paddle_turns_at_its_motors_speed_and_its_weight_hangs_on_its_spring() {
    on_each_engine(
        &text_of(in_project("scenes/x3d/thesis-dialect.x3d")),
        |scene| {
            assert_within(
                0.02,
                scene.at(8.0).numbers("Paddle.angularVelocity")[1],
                1.5,
            );
            assert_within(
                0.02,
                scene.numbers("Spring.distance")[0],
                0.4 + 2.0 * 10.0 / 80.0,
            );
            assert_eq!(scene.text("Peg.broken"), "true");
        },
    );
}
