//! Files.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use fieldroute_benches::harness::{Outcome, medians, output_of, seconds};
use fieldroute_benches::scenes;
use fieldroute_benches::table::Figure::{Bytes, Seconds};
use fieldroute_benches::table::{Target, row, tenfold};

/// A rippled sheet with this many squares each way has 500,000 triangles.
const SIDE: usize = 500;

fn face_set() -> Result<String, std::fmt::Error> {
    let mut text = String::from(
        "<?xml version='1.0' encoding='UTF-8'?>\n<X3D profile='Interchange' version='3.3'><Scene><Shape><IndexedFaceSet coordIndex='",
    );
    for square in 0..SIDE * SIDE {
        let a = square / SIDE * (SIDE + 1) + square % SIDE;
        let (b, c, d) = (a + SIDE + 1, a + SIDE + 2, a + 1);
        write!(text, "{a} {b} {c} -1 {a} {c} {d} -1 ")?;
    }
    text += "'><Coordinate point='";
    for point in 0..(SIDE + 1).pow(2) {
        let [x, z] = [point % (SIDE + 1), point / (SIDE + 1)].map(|it| it as f32 * 0.02);
        write!(
            text,
            "{x:.4} {:.4} {z:.4} ",
            0.2 * (3.0 * x).sin() * (2.0 * z).cos()
        )?;
    }
    Ok(text + "'/></IndexedFaceSet></Shape></Scene></X3D>")
}

/// A whole process's time, s, and its greatest memory, bytes.
fn cost(program: &str, file: &Path, options: &[&str]) -> Outcome<[f64; 2]> {
    let report = file.with_extension("memory");
    let mut command = Command::new("time");
    command.args(["--format=%M", "--output"]).arg(&report);
    command.args([program, "info"]).arg(file).args(options);
    let mut output = Ok(String::new());
    let time = seconds(|| output = output_of(&mut command));
    if !output?.contains(&(2 * SIDE * SIDE).to_string()) {
        return Err(format!("{program} did not find every triangle").into());
    }
    let kibibytes: f64 = std::fs::read_to_string(report)?.trim().parse()?;
    Ok([time, kibibytes * 1024.0])
}

pub fn mesh() -> Outcome {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("sheet.x3d");
    std::fs::write(&file, face_set()?)?;
    let both = || -> Outcome<[f64; 4]> {
        let [time, memory] = cost(env!("CARGO_BIN_EXE_fieldroute-under-bench"), &file, &[])?;
        let [their_time, their_memory] = cost("assimp", &file, &["--raw"])?;
        Ok([time, their_time, memory, their_memory])
    };
    let runs: Vec<_> = (0..9).map(|_| both()).collect::<Outcome<_>>()?;
    let mut each = runs.iter().copied();
    let [time, their_time, memory, their_memory] =
        medians(runs.len(), || each.next().unwrap_or_default());
    row(
        "Loading 500,000 triangles",
        Seconds(time),
        "assimp",
        Seconds(their_time),
        Target::Faster(3.0),
    );
    row(
        "Its memory",
        Bytes(memory),
        "assimp",
        Bytes(their_memory),
        Target::AtMost(1.0),
    );
    Ok(())
}

pub fn growth() -> Outcome {
    scenes::at_two_sizes(
        |work| seconds(work),
        3,
        |work, costs| tenfold(work, costs.map(Seconds)),
    )
}
