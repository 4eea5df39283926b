//! What `render` makes of textures, materials and surroundings in X3D files.

use crate::program::{Folder, Picture, assert_says, in_project, text_of};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0; 3];

/// A metre in the plane z = 0 is ten pixels of [`rendered`].
fn scene(body: &str) -> String {
    format!(
        "<X3D version='4.0'><Scene><Viewpoint position='0 0 5' fieldOfView='1.5707963'/>\
         <Background/>{body}</Scene></X3D>"
    )
}

fn panel(x: f32, appearance: &str) -> String {
    format!(
        "<Transform translation='{x} 0 0'><Shape><Appearance>{appearance}</Appearance>\
         <Rectangle2D size='4 4'/></Shape></Transform>"
    )
}

/// Red above blue.
fn flag() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 8);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().expect("a header");
    let rows = [[RED; 4], [BLUE; 4]];
    (writer.write_image_data(rows.as_flattened().as_flattened())).expect("pixels");
    writer.finish().expect("a PNG");
    bytes
}

/// The picture, and the warnings.
fn rendered(folder: &Folder, arguments: &str) -> (Picture, String) {
    let ran = folder.run(&format!("render {arguments} -o out.png --size 100x100"));
    let warnings = ran.warnings().to_owned();
    (folder.picture("out.png"), warnings)
}

/// The colour at a place in the plane z = 0, in metres.
fn at(picture: &Picture, x: f32, y: f32) -> [u8; 3] {
    picture.pixels[(50.0 - 10.0 * y) as usize * 100 + (50.0 + 10.0 * x) as usize]
}

#[test]
fn an_inlines_texture_is_found_beside_it_and_survives_packing() {
    let part = panel(0.0, r#"<ImageTexture url='"lost.png" "skins/flag.jpg"'/>"#);
    let folder = Folder::new()
        .with("main.x3d", scene(r#"<Inline url='"parts/part.x3d"'/>"#))
        .with(
            "parts/part.x3d",
            format!("<X3D><Scene>{part}</Scene></X3D>"),
        )
        // A PNG, whatever its name.
        .with("parts/skins/flag.jpg", flag());
    let (picture, warnings) = rendered(&folder, "main.x3d");
    assert_eq!(
        (at(&picture, 0.0, 1.0), at(&picture, 0.0, -1.0), &*warnings),
        (RED, BLUE, "")
    );

    folder.run("convert main.x3d packed.json --pack").passed();
    std::fs::remove_dir_all(folder.path("parts")).unwrap();
    assert!(rendered(&folder, "packed.json").0 == picture);
}

#[test]
fn a_misspelt_url_is_repaired_and_a_missing_picture_costs_only_its_texture() {
    let glow = "<UnlitMaterial emissiveColor='0 1 0'/>";
    let panels = panel(-2.5, r#"<ImageTexture url='"Skins\\FLAG.PNG"'/>"#)
        + &panel(
            2.5,
            &format!(r#"{glow}<ImageTexture DEF='Lost' url='"lost.png"'/>"#),
        );
    let folder = Folder::new()
        .with("a.x3d", scene(&panels))
        .with("skins/flag.png", flag());
    let (picture, warnings) = rendered(&folder, "a.x3d");
    assert_eq!(
        [at(&picture, -2.5, 1.0), at(&picture, 2.5, 1.0)],
        [RED, GREEN]
    );
    assert_says(
        &warnings,
        &["FLAG.PNG", "Lost.url", "`lost.png` does not exist"],
    );
}

#[test]
fn an_inlines_global_light_stays_within_it_unless_the_inline_is_global() {
    let wall = |x| panel(x, "<Material diffuseColor='1 1 1'/>");
    let lamp = "<DirectionalLight color='1 0 0' global='true'/>";
    let main = r#"<NavigationInfo headlight='false'/><Inline DEF='Room' url='"room.x3d"'/>"#;
    let folder = Folder::new()
        .with("main.x3d", scene(&(wall(2.5) + main)))
        .with(
            "room.x3d",
            format!(
                "<X3D version='4.0'><Scene><Group>{lamp}</Group>{}</Scene></X3D>",
                wall(-2.5)
            ),
        );
    for (options, outside) in [("", BLACK), ("--set Room.global=true", RED)] {
        let (picture, _) = rendered(&folder, &format!("main.x3d {options}"));
        assert_eq!(
            [at(&picture, -2.5, 0.0), at(&picture, 2.5, 0.0)],
            [RED, outside]
        );
    }
}

#[test]
fn local_fog_and_a_clip_plane_act_on_their_own_groups() {
    let red = |x| panel(x, "<UnlitMaterial emissiveColor='1 0 0'/>");
    let body = format!(
        "<Group><LocalFog color='0 0 1' visibilityRange='1'/>{}</Group><Group>{}<ClipPlane/></Group>",
        red(-2.5),
        red(2.5)
    );
    let (picture, warnings) = rendered(&Folder::new().with("a.x3d", scene(&body)), "a.x3d");
    let places = [[-2.5, -1.0], [2.5, 1.0], [2.5, -1.0]];
    assert_eq!(
        (places.map(|[x, y]| at(&picture, x, y)), &*warnings),
        ([BLUE, RED, BLACK], "")
    );
}

#[test]
fn the_example_needs_no_other_file_and_its_texture_moves() {
    let folder = Folder::new().with("a.x3d", text_of(in_project("scenes/x3d/materials.x3d")));
    let [(start, warnings), (later, _)] = ["a.x3d", "a.x3d --at 3"].map(|it| rendered(&folder, it));
    assert_eq!(warnings, "");
    assert!(start != later);
}
