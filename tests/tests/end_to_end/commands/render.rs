//! `fieldroute render`.

use super::folder;
use crate::program::{Ran, assert_near, assert_says, engines};

/// A glowing ball at the origin, 10 m before a camera that sees 10 m to each side there.
const BALL: &str = "<X3D><Scene>
  <Viewpoint position='0 0 10' fieldOfView='1.5707963'/><Background skyColor='0 0 1'/>
  <RigidBody DEF='B'><Shape><Sphere radius='0.5'/>
    <Appearance><Material diffuseColor='0 0 0' emissiveColor='1 0 0'/></Appearance>
  </Shape></RigidBody>
</Scene></X3D>";

fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > 127 && green < 100 && blue < 128
}

#[test]
fn a_png_shows_the_moment_asked_for_from_the_viewpoint() {
    let folder = folder().with("ball.x3d", BALL);
    let ball_at = |options: &str| {
        let line = format!("render ball.x3d -o out.png --size 300x200 {options}");
        folder.run(&line).exported();
        let picture = folder.picture("out.png");
        assert_eq!((picture.size, picture.pixels[0]), ([300, 200], [0, 0, 255]));
        picture.middle_of(is_red)
    };
    // Ten pixels to a metre.
    assert_near(&ball_at(""), &[150.0, 100.0], 1.0);
    for engine in engines() {
        assert_near(
            &ball_at(&format!("--at 1 --backend {engine}")),
            &[150.0, 149.0],
            1.0,
        );
    }
    assert_near(&ball_at("--set B.position=3,2,0"), &[180.0, 80.0], 1.0);
}

#[test]
fn a_scene_with_no_viewpoint_is_framed_whole() {
    let folder = folder();
    folder.run("render drop.json -o out.png").exported();
    let picture = folder.picture("out.png");
    assert_eq!(picture.size, [960, 540]);
    let drawn = picture.places(|[red, green, _]| red > green.saturating_add(20));
    assert!(drawn.len() > picture.pixels.len() / 50, "{}", drawn.len());
    assert!(
        drawn
            .iter()
            .all(|[x, y]| (1..959).contains(x) && (1..539).contains(y))
    );
}

#[test]
fn a_gif_plays_in_real_time() {
    let folder = folder().with("ball.x3d", BALL);
    folder
        .run("render ball.x3d -o out.gif --seconds 1 --size 100x100")
        .exported();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let file = std::fs::File::open(folder.path("out.gif")).unwrap();
    let mut seconds = 0.0;
    for frame in options.read_info(file).unwrap() {
        let frame = frame.unwrap();
        let picture = crate::program::Picture {
            size: [100, 100],
            pixels: frame
                .buffer
                .chunks(4)
                .map(|it| [it[0], it[1], it[2]])
                .collect(),
        };
        let fallen = 4.9 * seconds * seconds;
        assert_near(
            &picture.middle_of(is_red),
            &[50.0, 50.0 + 5.0 * fallen],
            1.0,
        );
        seconds += f64::from(frame.delay) / 100.0;
    }
    assert_near(&[seconds], &[1.0], 1e-9);
}

#[test]
fn a_png_of_an_animation_says_that_it_shows_the_end() {
    let folder = folder().with("ball.x3d", BALL);
    let ran = folder.run("render ball.x3d -o out.png --seconds 1 --size 200x200");
    ran.passed();
    assert_says(&ran.err, &["warning", ".gif"]);
    assert_near(
        &folder.picture("out.png").middle_of(is_red),
        &[100.0, 149.0],
        1.0,
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_graphics_driver_it_says_what_to_install() {
    let folder = folder();
    let without_drivers = |line| {
        let lists = [
            "VK_DRIVER_FILES",
            "VK_ICD_FILENAMES",
            "__EGL_VENDOR_LIBRARY_FILENAMES",
        ];
        let absent = lists.map(|it| (it, folder.path("absent.json")));
        Ran::of(folder.command(line).envs(absent))
    };
    let parts = [
        "no graphics driver",
        "mesa-vulkan-drivers",
        "`fieldroute run`",
    ];
    without_drivers("render drop.json -o out.png").failed(1, &parts);
    assert!(!folder.path("out.png").exists());
    without_drivers("run drop.json --seconds 1").quiet();
}

#[test]
fn a_gif_with_no_viewpoint_holds_the_whole_run() {
    let scene = "<X3D><Scene><RigidBody><Shape><Appearance><Material diffuseColor='0 0 0' emissiveColor='1 0 0'/></Appearance>\
        <Sphere radius='0.3'/></Shape></RigidBody></Scene></X3D>";
    let folder = folder().with("fall.x3d", scene);
    folder
        .run("render fall.x3d -o out.gif --seconds 1 --size 100x100")
        .passed();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options
        .read_info(std::fs::File::open(folder.path("out.gif")).unwrap())
        .unwrap();
    let first_red = |frame: gif::Frame<'_>| {
        frame
            .buffer
            .chunks(4)
            .position(|it| is_red([it[0], it[1], it[2]]))
    };
    let rows: Vec<usize> = frames
        .into_iter()
        .map(|it| first_red(it.unwrap()).expect("the ball") / 100)
        .collect();
    assert!(rows[0] < 20 && rows[24] > 60, "{rows:?}");
}
