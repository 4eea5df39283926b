//! STL, in text and in binary.

use super::samples::{binary_stl, tetrahedron, text_stl};
use super::{length_of, opened, refusal, root};
use crate::program::assert_says;

#[test]
fn both_forms_give_one_welded_part_named_after_the_file() {
    let mut facets = tetrahedron(0.0);
    facets[0][0][1] = -0.0;
    let forms = [
        text_stl("", &facets).into_bytes(),
        text_stl("", &facets)
            .to_uppercase()
            .replace('\n', "\r")
            .into_bytes(),
        binary_stl("made by hand", &facets),
        binary_stl("solid part\n", &facets),
    ];
    for bytes in forms {
        let mut scene = opened("left bracket.STL", bytes).warns(&[]);
        assert_eq!(root(&scene), ["left_bracket"]);
        assert_eq!(scene.held("left_bracket.children"), ["Shape"]);
        assert_eq!(length_of(&scene, "Coordinate.point"), 4);
        assert_eq!(scene.triangles(), 4);
        assert_eq!(scene.bounds(), [0.0, 0.0, 0.0, 1.0, 2.0, 3.0]);
    }
}

#[test]
fn corners_that_differ_in_the_last_bit_stay_apart() {
    let mut facets = tetrahedron(0.0);
    facets[3][0][0] = 1.0_f32.next_up();
    assert_eq!(
        length_of(
            &opened("a.stl", binary_stl("", &facets)),
            "Coordinate.point"
        ),
        5
    );
}

#[test]
fn each_solid_is_a_part_and_a_name_that_the_file_gives_is_never_generated() {
    let names = ["Pin", "Pin", "Pin2", "Shape", "self", "Arm:1 / left"];
    let solids = (0_u8..)
        .zip(names)
        .map(|(x, name)| text_stl(name, &tetrahedron(x.into())));
    let mut scene = opened("a.stl", solids.collect::<String>()).warns(&[]);
    assert_eq!(
        root(&scene),
        ["Pin", "Pin3", "Pin2", "Shape", "self2", "Arm_1_left"]
    );
    assert_eq!(scene.held("Pin.children"), ["Shape2"]);
    assert_eq!((scene.triangles(), scene.bounds()[3]), (24, 6.0));
}

#[test]
fn what_is_left_out_is_said() {
    let mut facets = tetrahedron(0.0);
    facets[1][2][0] = f32::NAN;
    let mut bytes = binary_stl("COLOR=", &facets);
    bytes.extend(b"end");
    let warnings: [&[&str]; 3] = [&["3 bytes after"], &["colours"], &["not finite", ": 1"]];
    assert_eq!(opened("a.stl", bytes).warns(&warnings).triangles(), 3);

    let unended = text_stl("a", &tetrahedron(0.0)).replace("endsolid a", "");
    opened("a.stl", unended).warns(&[&["29:1", "cut short"]]);
    opened("a.stl", binary_stl("", &[])).warns(&[&["nothing to draw"]]);
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let mut bytes = binary_stl("solid a", &tetrahedron(0.0));
    assert_says(
        &refusal("a.stl", &bytes[..200]),
        &["states 4 facets, and holds 2"],
    );
    bytes[80..84].fill(0xff);
    assert_says(&refusal("a.stl", bytes), &["states 4294967295 facets"]);

    let text = text_stl("a", &tetrahedron(0.0));
    let cases = [
        (
            text.replacen("2e0", "2,5", 1),
            ["5:1", "`2,5` is not a number"],
        ),
        (text.replacen(" 2e0", "", 1), ["5:1", "three numbers"]),
        (text.replacen("endloop", "edge", 1), ["7:1", "not `edge`"]),
        (text.replace('\n', " "), ["1:1", "line ends"]),
        (
            text.lines().take(5).collect::<Vec<_>>().join("\n"),
            ["5:1", "cut short"],
        ),
    ];
    for (text, words) in cases {
        assert_says(&refusal("a.stl", text), &words);
    }
}
