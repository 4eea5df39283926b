//! OBJ and its material libraries.

use super::samples::flag_png;
use super::{count_of, length_of, opened, refusal, root};
use crate::program::{Folder, assert_near, assert_says};
use crate::x3d::Scene;

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

#[test]
fn groups_lie_in_their_objects_and_each_has_only_its_own_points() {
    let text = format!(
        "# made by hand\n{SQUARE}f 1 2 3\no Door\ng Leaf\nf 1 2 3 4 # a quad\ng Knob\n\
         v 0 0 5\nf -1 1 \\\n 2\ng Leaf\nf 2 3 4\ng Unused\no Frame\ng Frame\nf 1 3 4\n"
    );
    let mut scene = opened("room.obj", text).warns(&[]);
    assert_eq!(root(&scene), ["room", "Door", "Frame"]);
    assert_eq!(scene.held("Door.children"), ["Leaf", "Knob"]);
    assert_eq!(scene.held("Leaf.children"), ["Shape2"]);
    assert_eq!(
        scene.numbers("IndexedFaceSet2.coordIndex"),
        [0, 1, 2, 3, -1, 1, 2, 3, -1].map(f64::from)
    );
    assert_eq!(
        scene.numbers("Coordinate3.point"),
        [0, 0, 5, 0, 0, 0, 1, 0, 0].map(f64::from)
    );
    assert_eq!(scene.triangles(), 6);
}

#[test]
fn corners_keep_their_normals_texture_points_and_colours() {
    let text = "v 0 0 0 1 0 0\nv 1 0 0 0 255 0\nv 1 1 0\nvt 0.25 0.5\nvt 1\nvn 1 0 0\nvn 0 0 1\n\
                f 1/2/2 2/1/2 3//2\nl 1 2 3\np 3";
    let mut scene = opened("a.obj", text).warns(&[]);
    assert_eq!(
        scene.numbers("TextureCoordinate.point"),
        [1.0, 0.0, 0.25, 0.5, 0.0, 0.0]
    );
    assert_eq!(scene.numbers("Normal.vector"), [0.0, 0.0, 1.0]);
    assert_eq!(
        scene.numbers("Color.color"),
        [1, 0, 0, 0, 1, 0, 1, 1, 1].map(f64::from)
    );
    assert_eq!(
        scene.numbers("IndexedLineSet.coordIndex"),
        [0.0, 1.0, 2.0, -1.0]
    );
    assert_eq!((scene.triangles(), count_of(&scene, "PointSet")), (1, 1));
}

#[test]
fn materials_keep_their_names_and_find_pictures_beside_their_library() {
    let library = "newmtl Brushed steel\n\tKd 0.5 0.25 2\n\tKs 1 1 1\n\tNs 64\n\td 0.75\nKa spectral a.rfl\n\
                   newmtl Flag\nmap_Kd -s 2 4 1 -o 1 1 -clamp on my flag.png\nbump dents.png\n";
    let model = format!(
        "mtllib looks/my parts.mtl\n{SQUARE}usemtl Brushed steel\nf 1 2 3\nusemtl Flag\nf 1 3 4\n\
         o Other\nusemtl Brushed steel\nf 2 3 4\nusemtl Oak\nf 1 2 4\n"
    );
    let folder = (Folder::new().with("a.obj", model))
        .with("looks/my parts.mtl", library)
        .with("looks/my flag.png", flag_png());
    let mut scene =
        Scene::of_file(&folder, "a.obj").warns(&[&["line 6", "spectral"], &["`bump`"], &["`Oak`"]]);
    assert_eq!(
        scene.numbers("Brushed_steel.diffuseColor"),
        [0.5, 0.25, 1.0]
    );
    assert_eq!(scene.numbers("Brushed_steel.shininess"), [0.5]);
    assert_eq!(scene.numbers("Brushed_steel.transparency"), [0.25]);
    assert_eq!(
        scene.held("Shape3.appearance"),
        scene.held("Shape.appearance")
    );
    assert_says(&scene.text("ImageTexture.url"), &["\"looks/my flag.png\""]);
    assert_eq!(scene.text("ImageTexture.repeatS").to_lowercase(), "false");
    assert_near(
        &scene.numbers("TextureTransform.translation"),
        &[0.5, 0.25],
        0.0,
    );
    assert_eq!(scene.held("Appearance3.material"), ["Oak"]);
}

#[test]
fn what_is_left_out_is_said_once() {
    let text =
        format!("mtllib gone.mtl\n{SQUARE}usemtl rubber\nf 1 2 3\ncstype bezier\ndeg 3\nlod 1\n");
    let scene = opened("a.obj", text).warns(&[
        &["`gone.mtl` does not exist"],
        &["8:1", "free-form"],
        &["`lod`"],
    ]);
    assert_eq!(scene.held("Appearance.material"), ["rubber"]);
    assert_eq!(
        length_of(
            &opened("a.obj", SQUARE).warns(&[&["dots"]]),
            "Coordinate.point"
        ),
        4
    );
}

#[test]
fn a_bad_line_is_refused_with_its_number() {
    let cases = [
        ("f 1 2 5", "no vertex 5: the file has 4"),
        ("f 1 2 2147483647", "no vertex 2147483647"),
        ("f 1 2 0", "no vertex 0"),
        ("f 1 2 -5", "no vertex -5"),
        ("f 1/1 2/1 3/1", "no texture coordinate 1"),
        ("f 1 2 3/1/1/1", "is not a corner"),
        ("f 1 2", "three corners"),
        ("v 1 nan 0", "not finite"),
        ("v 1 2", "three numbers"),
        ("v 1,5 2 3", "with a point"),
    ];
    for (line, words) in cases {
        assert_says(
            &refusal("a.obj", format!("{SQUARE}{line}\n")),
            &["5:1", words],
        );
    }
}
