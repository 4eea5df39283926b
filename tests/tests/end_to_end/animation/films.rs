//! Sequences of pictures, GIFs and videos.

use std::process::{Command, Stdio};

use super::{folder, is_red, names_in};
use crate::program::{Ran, assert_near, assert_says};

#[test]
fn a_sequence_has_a_numbered_picture_for_each_frame_through_the_chosen_camera() {
    let folder = folder();
    folder.run("render toss.json -o f-###.png --from 0.05 --seconds 0.25 --fps 12 --size 200x100 --camera Above").exported();
    assert_eq!(
        Vec::from_iter(
            names_in(&folder)
                .into_iter()
                .filter(|it| it.ends_with("png"))
        ),
        ["f-001.png", "f-002.png", "f-003.png"]
    );
    let time = 0.05 + 2.0 / 12.0;
    let depth = 5.0 - (2.0 - 4.9 * time * time);
    let across = 100.0 + (time - 1.0) / depth * 50.0 / std::f64::consts::FRAC_PI_8.tan();
    assert_near(
        &folder.picture("f-003.png").middle_of(is_red),
        &[across, 50.0],
        1.5,
    );
}

#[test]
fn a_shorter_sequence_names_the_old_pictures_that_follow_it() {
    let folder = folder();
    let render = |seconds: f64| {
        folder.run(&format!(
            "render toss.json -o f-##.png --seconds {seconds} --fps 10 --size 8x8"
        ))
    };
    render(0.5).exported();
    assert_says(render(0.2).warnings(), &["from f-03.png to f-05.png"]);
    render(0.5).exported();
}

#[test]
fn with_no_viewpoint_a_body_that_falls_away_is_let_out_of_the_picture() {
    let scene = "<X3D><Scene><Shape><Appearance><Material diffuseColor='0 0 0' emissiveColor='1 0 0'/></Appearance><Box/></Shape>\
        <RigidBody DEF='Ball' position='2 0 0'><Shape><Sphere radius='0.3'/></Shape></RigidBody></Scene></X3D>";
    let folder = folder().with("fall.x3d", scene);
    for (options, picture) in [
        ("-o f#.png --seconds 6 --fps 0.5", "f3.png"),
        ("-o still.png --at 6", "still.png"),
    ] {
        let ran = folder.run(&format!("render fall.x3d {options} --size 100x100"));
        assert_says(ran.warnings(), &["Ball falls out of the picture"]);
        let red = folder.picture(picture).places(is_red).len();
        assert!(red > 1500, "the box covers {red} pixels of {picture}");
    }
}

#[test]
fn a_gif_lasts_as_long_as_its_timeline_at_any_rate() {
    let folder = folder();
    folder
        .run("render dominoes.json -o out.gif --from 4 --fps 30 --size 32x32")
        .exported();
    let file = std::fs::File::open(folder.path("out.gif")).unwrap();
    let delays = Vec::from_iter(
        gif::Decoder::new(file)
            .unwrap()
            .into_iter()
            .map(|it| it.unwrap().delay),
    );
    assert_eq!((delays.len(), delays.iter().sum::<u16>()), (30, 100));
    folder
        .run("render dominoes.json -o out.gif --fps 60")
        .failed(1, &["at most 50"]);
}

#[test]
fn a_video_has_its_frames_and_shows_the_scene() {
    let folder = folder();
    let tool = |line: &str| {
        let mut words = line.split(' ');
        Ran::of(
            Command::new(words.next().unwrap())
                .args(["-v", "error"])
                .args(words)
                .current_dir(folder.path("")),
        )
        .quiet()
        .to_owned()
    };
    folder
        .run("render toss.json -o still.png --at 0.4 --size 161x120")
        .exported();
    for video in ["out.mp4", "out.webm", "out.mov"] {
        let ran = folder.run(&format!(
            "render toss.json -o {video} --seconds 0.5 --fps 10 --size 161x120"
        ));
        assert_says(ran.warnings(), &["padded with black to 162x120"]);
        assert_says(&ran.err, &[&format!("{video}: 5 frames of 162x120")]);
        let facts = tool(&format!(
            "ffprobe -count_frames -show_entries stream=width,r_frame_rate,nb_read_frames -of csv=p=0 {video}"
        ));
        assert_eq!(facts.trim(), "162,10/1,5");
        tool(&format!(
            "ffmpeg -y -i {video} -update 1 -pix_fmt rgba last.png"
        ));
        assert_near(
            &folder.picture("last.png").middle_of(is_red),
            &folder.picture("still.png").middle_of(is_red),
            1.5,
        );
    }
    let mut without = folder.command("render toss.json -o other.mp4 --seconds 1");
    Ran::of(without.env("PATH", "")).failed(1, &["needs ffmpeg", ".gif"]);
    assert!(
        !names_in(&folder)
            .iter()
            .any(|it| it.starts_with(".fieldroute") || it == "other.mp4")
    );
}

/// A pseudo-terminal is what makes the bar show, and so tells that the work is under way.
#[test]
#[cfg(target_os = "linux")]
fn long_work_shows_a_bar_and_ctrl_c_leaves_the_old_file_and_no_other() {
    use std::io::{Read, Write};
    for (command, file) in [
        ("bake", "out.glb"),
        ("render --size 64x64", "out.mp4"),
        ("render --size 64x64", "out.gif"),
    ] {
        let folder = folder().with(file, "old");
        let line = format!(
            "exec '{}' {command} toss.json -o {file} --seconds 900000 --fps 1",
            env!("CARGO_BIN_EXE_fieldroute-under-test")
        );
        let mut terminal = Command::new("script");
        terminal
            .args(["--quiet", "--return", "--command", &line, "/dev/null"])
            .env("TERM", "xterm")
            .current_dir(folder.path(""));
        let mut terminal = terminal
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("util-linux's script");
        let (mut screen, mut shown) = (terminal.stdout.take().unwrap(), Vec::new());
        while !shown.ends_with(b" left") {
            let mut byte = [0];
            screen.read_exact(&mut byte).expect("a bar");
            shown.extend(byte);
        }
        terminal.stdin.as_mut().unwrap().write_all(b"\x03").unwrap();
        screen.read_to_end(&mut shown).unwrap();
        assert_eq!(terminal.wait().unwrap().code(), Some(130));
        let left = Vec::from_iter(
            names_in(&folder)
                .into_iter()
                .filter(|it| !it.ends_with(".json")),
        );
        assert_eq!(
            (left, std::fs::read(folder.path(file)).unwrap()),
            (vec![file.to_owned()], b"old".to_vec())
        );
    }
}
