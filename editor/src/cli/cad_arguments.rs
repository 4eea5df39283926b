//! The grammar of the commands for CAD models. Scripts rely on these spellings.

use std::path::PathBuf;

use clap::Args;
use fieldroute_core::{LengthUnit, UpAxis};
use fieldroute_nodes::cad::{Bond, COLLIDERS, SUBSTANCES, Verdict, kilograms, substance_called};

use super::values::{interval, number};

#[derive(Args)]
#[command(
    after_help = "A NAME is a part's, or that of a group of parts. In it, * stands for any letters.\n\
A LENGTH is in metres, or has its unit, as in 5mm."
)]
pub(super) struct Physicalize {
    /// The model, in X3D, VRML, glTF, STL, OBJ or JSON
    pub input: PathBuf,
    /// The scene to write: .json or .x3d
    pub output: PathBuf,
    /// A part that stands still. Give it again for more
    #[arg(long, value_name = "NAME")]
    pub fixed: Vec<String>,
    /// Find hinges, sliders and ball joints in the geometry
    #[arg(long)]
    pub joints: bool,
    /// Change or reject what is suggested between two parts: hinge, slider, ball, merge, weld, pass or none
    #[arg(long = "joint", value_name = "NAME,NAME=KIND", value_parser = verdict)]
    pub verdicts: Vec<Verdict>,
    /// What the model's lengths are in [default: m]
    #[arg(long, value_name = "mm|cm|m|in|ft")]
    pub units: Option<LengthUnit>,
    /// Which of the model's axes is up [default: Y]
    #[arg(long, value_name = "Y|Z")]
    pub up: Option<UpAxis>,
    /// Make a part of each loose shell of a mesh, as an STL of an assembly needs
    #[arg(long)]
    pub split: bool,
    /// Parts to make one body of, which is named after the first
    #[arg(long = "merge", value_name = "NAME,NAME…")]
    pub merges: Vec<String>,
    /// A part that is only drawn, and neither collides nor weighs
    #[arg(long, value_name = "NAME")]
    pub leave_out: Vec<String>,
    /// Leave out the parts whose longest side is shorter
    #[arg(long, value_name = "LENGTH", value_parser = length, allow_hyphen_values = true)]
    pub min_size: Option<f64>,
    /// What all parts, or those named, collide as: auto, primitive, hull or concave
    #[arg(long = "collider", value_name = "[NAME=]KIND", value_parser = |it: &str| choice(it, COLLIDERS))]
    pub colliders: Vec<(String, &'static str)>,
    /// How far a collider may stand out from its mesh [default: 0.5% of the part's width]
    #[arg(long, value_name = "LENGTH", value_parser = length, allow_hyphen_values = true)]
    pub tolerance: Option<f64>,
    /// The share of the triangles to make colliders from, such as 0.1. What is drawn stays as it is
    #[arg(long, value_name = "RATIO", value_parser = ratio, allow_negative_numbers = true)]
    pub simplify: Option<f32>,
    /// How far simplifying may move a surface. Alone, it simplifies that far
    #[arg(long, value_name = "LENGTH", value_parser = length, allow_hyphen_values = true)]
    pub simplify_error: Option<f64>,
    /// What all parts, or those named, are made of, such as steel [default: as their materials suggest]
    #[arg(long = "substance", value_name = "[NAME=]SUBSTANCE", value_parser = substance)]
    pub substances: Vec<(String, &'static str)>,
    /// A part's mass, in place of what its metadata or its volume gives
    #[arg(long = "mass", value_name = "NAME=KG", value_parser = mass)]
    pub masses: Vec<(String, f32)>,
    /// Put an unseen floor under the model [default: if nothing is fixed]
    #[arg(long, conflicts_with = "no_floor")]
    pub floor: bool,
    /// Add no floor
    #[arg(long)]
    pub no_floor: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Reload {
    /// A scene that `physicalize` or Make physical made
    pub scene: PathBuf,
    /// The model to read, in place of the one that the scene names
    #[arg(long, value_name = "MODEL")]
    pub from: Option<PathBuf>,
    /// The file to write [default: the scene itself]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
}

/// A hinge's positions are in degrees, and a slider's in metres.
#[derive(Args)]
pub(super) struct Sweeping {
    /// The hinge or slider to drive [default: the only one that has a motor]
    #[arg(long, value_name = "NAME")]
    pub joint: Option<String>,
    /// Where to start, in degrees or for a slider as a length, such as 0.1 or 100mm [default: its lower stop, or 0]
    #[arg(long, value_name = "POSITION", value_parser = position, allow_hyphen_values = true)]
    pub from: Option<f64>,
    /// Where to end [default: its upper stop, or a full turn on]
    #[arg(long, value_name = "POSITION", value_parser = position, allow_hyphen_values = true)]
    pub to: Option<f64>,
    /// How many steps to take
    #[arg(long, value_name = "N", default_value_t = 360, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub steps: u32,
    /// A steady speed, in degrees or metres a second, at which inertia and damping count [default: very slow]
    #[arg(long, value_name = "SPEED", value_parser = interval, allow_negative_numbers = true)]
    pub speed: Option<f64>,
    /// How far out of true a joint may be before it binds
    #[arg(long = "play", value_name = "DEGREES", default_value_t = 0.1, value_parser = interval, allow_negative_numbers = true)]
    pub slack: f64,
}

fn length(text: &str) -> Result<f64, String> {
    let length = Some(position(text)?).filter(|it| *it > 0.0 && (*it as f32).is_normal());
    length.ok_or_else(|| "expected a length above 0, such as 0.002 or 2mm".into())
}

fn ratio(text: &str) -> Result<f32, String> {
    let ratio = interval(text).ok().filter(|it| *it <= 1.0);
    ratio
        .map(|it| it as f32)
        .ok_or_else(|| "expected the share to keep, above 0 and up to 1, such as 0.1".into())
}

fn mass(text: &str) -> Result<(String, f32), String> {
    let (name, mass) = text
        .rsplit_once('=')
        .ok_or("expected a part and its mass, such as Boat=500")?;
    let mass = kilograms(mass).ok_or("expected a mass above 0, such as 2.5 or 250g")?;
    Ok((name.into(), mass))
}

fn choice(text: &str, choices: &[&'static str]) -> Result<(String, &'static str), String> {
    let (name, word) = text.rsplit_once('=').unwrap_or(("*", text));
    let found = choices.iter().find(|it| it.eq_ignore_ascii_case(word));
    found
        .map(|it| (name.into(), *it))
        .ok_or_else(|| format!("expected one of {}", choices.join(", ").to_lowercase()))
}

fn substance(text: &str) -> Result<(String, &'static str), String> {
    let (name, word) = text.rsplit_once('=').unwrap_or(("*", text));
    substance_called(word).map_or_else(|| choice(text, SUBSTANCES), |it| Ok((name.into(), it)))
}

/// A plain number, or a length with its unit, in metres.
fn position(text: &str) -> Result<f64, String> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = Some(&text[digits.len()..]).filter(|it| !it.is_empty());
    Ok(number(digits)? * unit.unwrap_or("m").parse::<LengthUnit>()?.metres())
}

fn verdict(text: &str) -> Result<Verdict, String> {
    let parts = text
        .rsplit_once('=')
        .and_then(|(names, kind)| Some((names.split_once(',')?, kind)));
    let ((first, second), kind) =
        parts.ok_or("expected two parts and a kind, such as Base,Arm=slider")?;
    let bond = Bond::ALL
        .into_iter()
        .find(|it| it.name().eq_ignore_ascii_case(kind));
    let bond =
        bond.ok_or_else(|| format!("expected one of {}", Bond::ALL.map(Bond::name).join(", ")))?;
    Ok(Verdict {
        parts: [first.into(), second.into()],
        bond,
    })
}
