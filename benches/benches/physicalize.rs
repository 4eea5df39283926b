//! What making a large model physical costs, against loading it.

use std::f32::consts::TAU;
use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const PARTS: usize = 200;
/// A torus of this many sides each way has 5,000 triangles.
const SIDES: usize = 50;

/// Each overlaps its neighbours in its row, so that overlaps are looked into.
fn torus(number: usize) -> (Vec<[f32; 3]>, Vec<[usize; 3]>) {
    let point = |index: usize| {
        let [around, across] =
            [index / SIDES, index % SIDES].map(|it| TAU * it as f32 / SIDES as f32);
        let radius = 0.4 + 0.1 * across.cos();
        [
            0.95 * (number % 20) as f32 + radius * around.cos(),
            1.2 * (number / 20) as f32 + radius * around.sin(),
            0.1 * across.sin(),
        ]
    };
    let quad = |index: usize| {
        let [a, b, c, d] = [[0, 0], [1, 0], [1, 1], [0, 1]]
            .map(|[i, j]| (index / SIDES + i) % SIDES * SIDES + (index + j) % SIDES);
        [[a, b, c], [a, c, d]]
    };
    (
        (0..SIDES * SIDES).map(point).collect(),
        (0..SIDES * SIDES).flat_map(quad).collect(),
    )
}

fn x3d() -> Result<Vec<u8>, std::fmt::Error> {
    let mut text = String::from("<X3D><Scene>");
    for (number, (points, triangles)) in (0..PARTS).map(torus).enumerate() {
        write!(
            text,
            "<Transform DEF='Ring{number}'><Shape><IndexedFaceSet creaseAngle='1' coordIndex='"
        )?;
        triangles
            .iter()
            .try_for_each(|[a, b, c]| write!(text, "{a} {b} {c} -1 "))?;
        text += "'><Coordinate point='";
        points
            .iter()
            .try_for_each(|[x, y, z]| write!(text, "{x} {y} {z} "))?;
        text += "'/></IndexedFaceSet></Shape></Transform>\n";
    }
    Ok((text + "</Scene></X3D>").into())
}

fn stl() -> Vec<u8> {
    let mut bytes = vec![0; 80];
    bytes.extend(((2 * PARTS * SIDES * SIDES) as u32).to_le_bytes());
    for (points, triangles) in (0..PARTS).map(torus) {
        for triangle in triangles {
            let numbers = [[0.0; 3]]
                .into_iter()
                .chain(triangle.map(|it| points[it]))
                .flatten();
            bytes.extend(numbers.flat_map(f32::to_le_bytes).chain([0; 2]));
        }
    }
    bytes
}

/// The least of three runs, s.
fn time(folder: &Path, line: &str) -> std::io::Result<f64> {
    let mut least = f64::MAX;
    for _ in 0..3 {
        let start = Instant::now();
        let status = Command::new(env!("CARGO_BIN_EXE_fieldroute-under-bench"))
            .args(line.split_whitespace())
            .current_dir(folder)
            .stdout(Stdio::null())
            .status()?;
        assert!(status.success(), "{line}");
        least = least.min(start.elapsed().as_secs_f64());
    }
    Ok(least)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    for (name, bytes, options) in [
        ("model.x3d", x3d()?, ""),
        ("model.stl", stl(), "--split --units m"),
    ] {
        std::fs::write(folder.path().join(name), bytes)?;
        let loading = time(folder.path(), &format!("info {name}"))?;
        let making = time(
            folder.path(),
            &format!("physicalize {name} scene.json --collider hull {options}"),
        )?;
        println!(
            "{name}: loading {loading:.2} s, making physical {making:.2} s, ratio {:.1}",
            making / loading
        );
    }
    Ok(())
}
