//! The command line's grammar. Scripts rely on these spellings.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use fieldroute_core::{Endpoint, Limits};
use fieldroute_devices::Spec;
use fieldroute_formats::x3d::Dialect;
use fieldroute_nodes::Toolkit;

use super::cad_arguments::{Physicalize, Reload, Sweeping};
use super::values::{bytes, dialect, distance, frequency, interval, seconds, size};

/// Wire, simulate and share physics scenes. With no command, opens the editor.
#[derive(Parser)]
#[command(name = "fieldroute", version, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The scene to edit, in JSON, X3D, VRML, glTF, STL or OBJ. Without one, an example opens.
    pub file: Option<PathBuf>,
    /// The physics engine, in place of the scene's own
    #[arg(long, value_hint = clap::ValueHint::Other, value_name = "NAME")]
    pub backend: Option<String>,
    /// A haptic device, in place of the mouse. Give it twice for two. See `fieldroute devices`
    #[arg(long = "device", value_name = "SPEC")]
    pub devices: Vec<Spec>,
    #[command(flatten)]
    pub reading: Reading,
}

/// The haptic devices of a command that plays a scene.
#[derive(Args, Default)]
#[command(next_help_heading = "Haptics")]
pub(super) struct Devices {
    /// A haptic device, such as replay:FILE.csv or simulated. Give it twice for two. See `fieldroute devices`
    #[arg(long = "device", value_name = "SPEC")]
    pub specs: Vec<Spec>,
    /// Allow real devices to push. Hold the handle first
    #[arg(long, requires = "specs")]
    pub arm: bool,
    /// Write a device's motion and force in every tick of the force loop, to be replayed. Give it once for each
    #[arg(long = "record", value_name = "FILE.csv", requires = "specs")]
    pub recordings: Vec<PathBuf>,
}

/// How any command reads a scene.
#[derive(Args)]
#[command(next_help_heading = "Reading scenes")]
pub(super) struct Reading {
    /// Whose conventions an X3D file follows, in place of what its content suggests
    #[arg(long, global = true, value_name = "iso|h3d", value_parser = dialect)]
    dialect: Option<Dialect>,
    /// The deepest nesting of nodes, and of Inlines
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().depth)]
    max_depth: usize,
    /// The largest file, after decompression, such as 4G
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes, default_value_t = Limits::default().bytes)]
    max_bytes: u64,
    /// The most nodes, and the most drawn instances, after expansion
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().nodes)]
    max_nodes: usize,
    /// The most interpreter steps in one call of a script
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().script_steps)]
    max_script_steps: u64,
    /// The most memory for all scripts together, such as 512M
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes, default_value_t = Limits::default().script_memory)]
    max_script_memory: u64,
    /// The most memory for the ticks that scrubbing keeps, such as 4G
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes, default_value_t = Limits::default().cache)]
    max_cache: u64,
}

impl Reading {
    /// Changes only what was asked for, since a program may have set its toolkit's own limits.
    pub fn applied_to(&self, toolkit: Toolkit) -> Toolkit {
        let (usual, mut limits) = (Limits::default(), *toolkit.registry().limits());
        fn take<T: PartialEq>(limit: &mut T, asked: T, usual: T) {
            if asked != usual {
                *limit = asked;
            }
        }
        take(&mut limits.depth, self.max_depth, usual.depth);
        take(&mut limits.bytes, self.max_bytes, usual.bytes);
        take(&mut limits.cache, self.max_cache, usual.cache);
        take(&mut limits.nodes, self.max_nodes, usual.nodes);
        take(
            &mut limits.script_steps,
            self.max_script_steps,
            usual.script_steps,
        );
        take(
            &mut limits.script_memory,
            self.max_script_memory,
            usual.script_memory,
        );
        let toolkit = toolkit.with_limits(limits);
        match self.dialect {
            Some(dialect) => toolkit.with_dialect(dialect),
            None => toolkit,
        }
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Simulate without a window, as fast as possible, and print fields
    Run(Run),
    /// Show the scene alone, in real time. Space pauses, R starts again, F11 fills the screen, and
    /// Escape ends it
    Play {
        #[command(flatten)]
        play: Play,
        /// Fill the screen
        #[arg(long)]
        fullscreen: bool,
        #[command(flatten)]
        devices: Devices,
    },
    /// Count and measure what a scene holds
    Info {
        /// The scene, in JSON, X3D, VRML, glTF, STL or OBJ
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Report every problem, with its file, line and column
    Check {
        /// The scenes, in JSON, X3D, VRML, glTF, STL or OBJ
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
        /// The physics engine, in place of each scene's own
        #[arg(long, value_hint = clap::ValueHint::Other, value_name = "NAME")]
        backend: Option<String>,
    },
    /// Save a scene in the format that the output's extension names: .json or .x3d
    Convert {
        /// The scene, in JSON, X3D, VRML, glTF, STL or OBJ
        input: PathBuf,
        /// The file to write
        output: PathBuf,
        /// Embed the files that the scene refers to, and warn of any that cannot be
        #[arg(long)]
        pack: bool,
    },
    /// Draw a scene to a PNG, a sequence of them, a GIF or a video, without a window
    Render(Render),
    /// Write a run as plain keyframes: glTF, X3D, a web page or CSV
    Bake(Bake),
    /// Run a scene on every engine, and report how the runs differ from that on its own
    Compare(Compare),
    /// Make bodies, and joints, from a plain model
    Physicalize(Box<Physicalize>),
    /// Give a physical model's parts the meshes of its file, which has been exported again
    Reload(Reload),
    /// Run a scene, and report which parts collide and which motors stall
    Interference {
        /// How long to run [default: to the end of the scene's Timeline]
        #[arg(long, value_name = "S", value_parser = interval, allow_negative_numbers = true)]
        seconds: Option<f64>,
        #[command(flatten)]
        play: Play,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Exit with 1 if anything is found
        #[arg(long)]
        strict: bool,
    },
    /// Drive a joint through its range, and report whether it binds and what torque it needs
    Sweep {
        #[command(flatten)]
        play: Play,
        #[command(flatten)]
        course: Sweeping,
        /// How to print
        #[arg(long, value_enum, default_value_t = Format::Table)]
        format: Format,
        /// The same as --format json
        #[arg(long, conflicts_with = "format")]
        json: bool,
        /// Exit with 1 if it binds
        #[arg(long)]
        strict: bool,
    },
    /// List the physics engines, and say how to get those that this build lacks
    Backends {
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Run the conformance suite on each, and print the errors as Markdown
        #[arg(long, conflicts_with = "json")]
        conformance: bool,
        /// The one engine to run it on
        #[arg(long, value_hint = clap::ValueHint::Other, value_name = "NAME", requires = "conformance")]
        backend: Option<String>,
    },
    /// List the haptic devices that are found, and say why others are not
    Devices {
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Print the rules that let users open them on Linux, for /etc/udev/rules.d/70-fieldroute.rules
        #[arg(long, conflicts_with = "json")]
        udev_rules: bool,
    },
    /// List the node types, or describe one
    Nodes {
        /// The type to describe
        #[arg(value_name = "TYPE")]
        name: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Print the reference, as Markdown
        #[arg(long, conflicts_with = "json")]
        markdown: bool,
        /// Print the table of X3D support by component, as Markdown
        #[arg(long, conflicts_with_all = ["json", "markdown", "name"])]
        x3d: bool,
    },
    /// List the example scenes, or write them to a folder
    Examples {
        /// Where to write them, with their tables and traces. No file is written over
        folder: Option<PathBuf>,
    },
    /// Print the JSON Schema of scene files
    Schema,
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell
        #[arg(value_enum)]
        shell: clap_complete::Shell,
    },
}

/// What every command that simulates takes.
#[derive(Args)]
pub(super) struct Play {
    /// The scene, in JSON, X3D, VRML, glTF, STL or OBJ
    pub file: PathBuf,
    /// The physics engine, in place of the scene's own
    #[arg(long, value_hint = clap::ValueHint::Other, value_name = "NAME")]
    pub backend: Option<String>,
    /// Ticks a second, in place of the scene's own
    #[arg(long, value_name = "HZ", value_parser = frequency, allow_negative_numbers = true)]
    pub frequency: Option<f64>,
    /// Send a value, spelt as in X3D or JSON, at the start or at a time
    #[arg(long = "set", value_name = "NODE.FIELD=VALUE[@SECONDS]", value_parser = setting)]
    pub settings: Vec<Setting>,
}

#[derive(Args)]
pub(super) struct Run {
    /// How long to simulate
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true, required_unless_present = "moments")]
    pub seconds: Option<f64>,
    /// Scrub to this time and print, in place of running straight. Give it again for more, in any order
    #[arg(long = "at", value_name = "S", value_parser = seconds, allow_negative_numbers = true, conflicts_with_all = ["seconds", "every"])]
    pub moments: Vec<f64>,
    /// Save the scene to this file, with the run's --set and device input as a take
    #[arg(long, value_name = "OUT")]
    pub keep_take: Option<PathBuf>,
    #[command(flatten)]
    pub play: Play,
    /// A field to print. Without any: every body's position and orientation
    #[arg(long = "watch", value_name = "NODE.FIELD")]
    pub watches: Vec<Endpoint>,
    /// Print at time 0 and then this often, as well as at the end
    #[arg(long, value_name = "SECONDS", value_parser = interval, allow_negative_numbers = true)]
    pub every: Option<f64>,
    /// How to print
    #[arg(long, value_enum, default_value_t = Format::Table)]
    pub format: Format,
    /// Build each tick's draw list as a viewer would, and report where the time went
    #[arg(long)]
    pub profile: bool,
    /// Exit with 1 if the scene drew any warning
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub devices: Devices,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// Aligned columns
    Table,
    /// One column for each number
    Csv,
    /// One object a line
    Json,
}

#[derive(Args)]
pub(super) struct Compare {
    /// How long to simulate
    #[arg(long, value_name = "S", value_parser = interval, allow_negative_numbers = true)]
    pub seconds: f64,
    #[command(flatten)]
    pub play: Play,
    /// How to print
    #[arg(long, value_enum, default_value_t = Layout::Table)]
    pub format: Layout,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Also draw the measures over time, to a .svg file
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Layout {
    /// Aligned columns, and notes
    Table,
    /// One object
    Json,
}

#[derive(Args)]
pub(super) struct Render {
    #[command(flatten)]
    pub play: Play,
    /// The file to write: .png, .gif, or with ffmpeg .mp4, .webm or .mov. A name such as frame-####.png
    /// writes a picture for each frame
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Draw this moment [default: 0]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true, conflicts_with_all = ["seconds", "from", "to", "fps"])]
    pub at: Option<f64>,
    #[command(flatten)]
    pub filming: Filming,
    /// Pixels across and down
    #[arg(long, value_name = "WxH", default_value = "960x540", value_parser = size)]
    pub size: [u16; 2],
    #[command(flatten)]
    pub devices: Devices,
}

#[derive(Args)]
pub(super) struct Bake {
    #[command(flatten)]
    pub play: Play,
    /// The file to write: .glb, .gltf, .x3d, .html or .csv
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    #[command(flatten)]
    pub filming: Filming,
    /// How far thinning the keys may move a drawn point [default: at most 1/10,000 of the scene's size]
    #[arg(long, value_name = "METRES", value_parser = distance, allow_negative_numbers = true)]
    pub tolerance: Option<f64>,
    /// Where a page loads x_ite.min.js from, such as a copy beside it
    #[arg(long, value_name = "URL")]
    pub x_ite: Option<String>,
    #[command(flatten)]
    pub devices: Devices,
}

/// The frames that `bake` and `render` make.
#[derive(Args, Clone)]
pub(super) struct Filming {
    /// How long it lasts [default: to the end of the scene's Timeline]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// The scene time at which it starts
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = seconds, allow_negative_numbers = true)]
    pub from: f64,
    /// The scene time at which it ends
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true, conflicts_with = "seconds")]
    pub to: Option<f64>,
    /// Frames a second [default: for `bake` the simulation's frequency, and for `render` the Timeline's ticks or 25]
    #[arg(long, value_name = "N", value_parser = interval, allow_negative_numbers = true)]
    pub fps: Option<f64>,
    /// A viewpoint's name or description, in place of whichever is bound
    #[arg(long, value_hint = clap::ValueHint::Other, value_name = "NAME")]
    pub camera: Option<String>,
}

impl Filming {
    pub fn end(&self) -> Option<f64> {
        self.to.or(self.seconds.map(|it| self.from + it))
    }
}

/// One `--set`. Its value is read once its field's type is known.
#[derive(Clone)]
pub(super) struct Setting {
    pub field: Endpoint,
    pub value: String,
    pub seconds: f64,
}

fn setting(text: &str) -> Result<Setting, String> {
    let (field, value) = text.split_once('=').ok_or("it has no `=`")?;
    let (value, seconds) = match value.rsplit_once('@') {
        Some((value, time)) if time.trim().parse::<f64>().is_ok() => (value, seconds(time)?),
        _ => (value, 0.0),
    };
    Ok(Setting {
        field: field.parse()?,
        value: value.into(),
        seconds,
    })
}
