//! UNIT.

use std::f64::consts::{FRAC_PI_2, PI};

use super::Scene;
use crate::program::assert_near;

fn with_head(head: &str, scene: &str) -> String {
    format!("<X3D version='3.3'><head>\n{head}</head><Scene>{scene}</Scene></X3D>")
}

#[test]
fn each_field_is_converted_by_what_it_measures() {
    let mut scene = Scene::clean(with_head(
        "<unit category='length' name='centimetre' conversionFactor='0.01'/>
         <unit category='angle' name='degree' conversionFactor='0.017453292519943295'/>
         <unit category='mass' name='gram' conversionFactor='0.001'/>
         <unit category='force' name='kilonewton' conversionFactor='1000'/>",
        "<Transform DEF='T' translation='100 0 50' rotation='0 1 0 90' scale='2 2 2' bboxSize='-1 -1 -1'>
           <Shape><Box DEF='Given' size='10 20 30'/></Shape><Shape><Box DEF='Plain'/></Shape>
         </Transform>
         <Group DEF='G' bboxSize='100 200 300'/>
         <OrientationInterpolator DEF='Turn' key='0 1' keyValue='1 0 0 90, 0 0 1 180'/>
         <Viewpoint DEF='V' fieldOfView='90'/>
         <RigidBodyCollection DEF='W' gravity='0 -162 0'>
           <RigidBody DEF='B' mass='500' linearVelocity='200 0 0' angularVelocity='0 180 0'
             forces='0.002 0 0' torques='0 0.3 0' inertia='1e7 0 0 0 1e7 0 0 0 1e7'/>
         </RigidBodyCollection>",
    ));
    let expected: [(&str, &[f64]); 17] = [
        ("T.translation", &[1.0, 0.0, 0.5]),
        ("T.rotation", &[0.0, 1.0, 0.0, FRAC_PI_2]),
        ("T.scale", &[2.0; 3]),
        ("T.bboxSize", &[-1.0; 3]),
        ("G.bboxSize", &[1.0, 2.0, 3.0]),
        ("Given.size", &[0.1, 0.2, 0.3]),
        ("Plain.size", &[2.0; 3]),
        ("Turn.key", &[0.0, 1.0]),
        (
            "Turn.keyValue",
            &[1.0, 0.0, 0.0, FRAC_PI_2, 0.0, 0.0, 1.0, PI],
        ),
        ("V.fieldOfView", &[FRAC_PI_2]),
        ("W.gravity", &[0.0, -1.62, 0.0]),
        ("B.mass", &[0.5]),
        ("B.linearVelocity", &[2.0, 0.0, 0.0]),
        ("B.angularVelocity", &[0.0, PI, 0.0]),
        ("B.forces", &[2.0, 0.0, 0.0]),
        ("B.torques", &[0.0, 3.0, 0.0]),
        ("B.inertia", &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]),
    ];
    for (field, numbers) in expected {
        assert_near(&scene.numbers(field), numbers, 1e-6);
    }
}

#[test]
fn springs_are_converted_but_for_the_value_that_means_rigid() {
    let mut scene = Scene::of(with_head(
        "<unit category='length' conversionFactor='0.001'/><unit category='angle' conversionFactor='0.5'/>",
        "<RigidBody DEF='B'><Shape><Box/></Shape></RigidBody>
        <SliderJoint DEF='S' stiffness='2' damping='0.5'><RigidBody USE='B' containerField='body1'/></SliderJoint>
        <SingleAxisHingeJoint DEF='H' stiffness='3000'><RigidBody USE='B' containerField='body1'/></SingleAxisHingeJoint>
        <DistanceJoint DEF='D' stiffness='-1'><RigidBody USE='B' containerField='body1'/></DistanceJoint>",
    ));
    let expected = [
        ("S.stiffness", 2000.0),
        ("S.damping", 500.0),
        ("H.stiffness", 6.0),
        ("D.stiffness", -1.0),
    ];
    for (field, number) in expected {
        assert_near(&scene.numbers(field), &[number], 1e-3);
    }
}

#[test]
fn a_bad_unit_is_left_out_with_its_cause() {
    let mut scene = Scene::of(with_head(
        "<unit category='lenght' conversionFactor='0.01'/>
<unit category='length' conversionFactor='0'/>",
        "<Transform translation='1 2 3'/>",
    ))
    .warns(&[&["2:1: ", "did you mean `length`?"], &["3:1: ", "above 0"]]);
    assert_eq!(scene.text("Transform.translation"), "1 2 3");
}

#[test]
fn the_heads_notes_are_kept_as_metadata() {
    let mut scene = Scene::clean(with_head("<meta name='license' content='CC0'/>", ""));
    assert_eq!(scene.text("Head.value"), r#""license: CC0""#);
}
