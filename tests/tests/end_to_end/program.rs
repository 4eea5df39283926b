//! Runs the program in a scratch folder, and reads what it makes.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value as Json;
use tempfile::TempDir;

/// Every engine of this build, the optional ones too.
pub fn engines() -> Vec<&'static str> {
    let toolkit = fieldroute::Toolkit::default();
    toolkit.engines().iter().map(|it| it.name).collect()
}

/// The document of a file that opens with no error.
#[track_caller]
pub fn open_sound(path: PathBuf) -> fieldroute::Document {
    let loaded = fieldroute::open(path, &fieldroute::Toolkit::default()).expect("it opens");
    let errors = Vec::from_iter(loaded.diagnostics.iter().filter(|it| it.is_error()));
    assert!(errors.is_empty(), "{errors:#?}");
    loaded.document
}

/// A path from the repository's root.
pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn text_of(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().expect("a scratch folder"))
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect("a scratch folder");
        std::fs::write(path, contents).expect("a scratch file");
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Arguments are parted by spaces, except within single quotes.
    pub fn command(&self, line: &str) -> Command {
        self.command_of(env!("CARGO_BIN_EXE_fieldroute-under-test").as_ref(), line)
    }

    /// The same, for one of the library's examples.
    pub fn example(&self, name: &str, line: &str) -> Command {
        let program = Path::new(env!("CARGO_BIN_EXE_fieldroute-under-test"));
        self.command_of(&program.with_file_name(format!("example-{name}")), line)
    }

    fn command_of(&self, program: &Path, line: &str) -> Command {
        let mut command = Command::new(program);
        for (index, part) in line.split('\'').enumerate() {
            match index % 2 {
                0 => command.args(part.split_whitespace()),
                _ => command.arg(part),
            };
        }
        // Mesa's Vulkan driver complains on standard error without a runtime folder.
        command
            .current_dir(self.0.path())
            .env("FIELDROUTE_CACHE", "")
            .env("FIELDROUTE_HOME", self.path("home"))
            .env("XDG_RUNTIME_DIR", self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    pub fn picture(&self, name: &str) -> Picture {
        let bytes = std::fs::read(self.path(name)).expect("a picture");
        let decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        let mut reader = decoder.read_info().expect("a PNG");
        let mut rgba = vec![0; reader.output_buffer_size().expect("a modest size")];
        let frame = reader.next_frame(&mut rgba).expect("a whole PNG");
        Picture {
            size: [frame.width as usize, frame.height as usize],
            pixels: rgba
                .chunks(frame.color_type.samples())
                .map(|it| [it[0], it[1], it[2]])
                .collect(),
        }
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().expect("the program starts");
        let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
        Self {
            code: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// The output of a run that succeeded, warnings or not.
    #[track_caller]
    pub fn passed(&self) -> &str {
        assert_eq!(self.code, Some(0), "{self:#?}");
        &self.out
    }

    /// The output of a run that succeeded with nothing to remark.
    #[track_caller]
    pub fn quiet(&self) -> &str {
        assert_eq!(self.err, "", "{self:#?}");
        self.passed()
    }

    /// The warnings of an export that succeeded: all that it said before its closing line.
    #[track_caller]
    pub fn warnings(&self) -> &str {
        assert_eq!(self.passed(), "");
        let end = self.err.trim_end().rfind('\n').map_or(0, |it| it + 1);
        let (warnings, closing) = self.err.split_at(end);
        assert!(
            !closing.is_empty() && !closing.starts_with("warning"),
            "{self:#?}"
        );
        warnings
    }

    /// Asserts that an export succeeded, with no warning.
    #[track_caller]
    pub fn exported(&self) {
        assert_eq!(self.warnings(), "", "{self:#?}");
    }

    /// Asserts the exit code, that no result was printed, and what the message says.
    #[track_caller]
    pub fn failed(&self, code: i32, parts: &[&str]) {
        assert_eq!((self.code, &*self.out), (Some(code), ""), "{self:#?}");
        assert_says(&self.err, parts);
    }
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is missing from:\n{text}");
    }
}

#[track_caller]
pub fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance;
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "{found:?} is not within {tolerance} of {expected:?}"
    );
}

#[track_caller]
pub fn json(text: &str) -> Json {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error} in:\n{text}"))
}

/// The rows of `run --format json`.
pub fn rows(text: &str) -> Vec<Json> {
    text.lines().map(json).collect()
}

#[track_caller]
pub fn numbers(value: &Json) -> Vec<f64> {
    let items = value
        .as_array()
        .map_or(std::slice::from_ref(value), |it| it);
    let number = |it: &Json| it.as_f64().unwrap_or_else(|| panic!("{it} is no number"));
    items.iter().map(number).collect()
}

#[derive(PartialEq)]
pub struct Picture {
    pub size: [usize; 2],
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// The columns and rows of the pixels that pass a test.
    pub fn places(&self, is_wanted: impl Fn([u8; 3]) -> bool) -> Vec<[usize; 2]> {
        let indices = (0..self.pixels.len()).filter(|it| is_wanted(self.pixels[*it]));
        indices
            .map(|it| [it % self.size[0], it / self.size[0]])
            .collect()
    }

    /// The middle of those pixels, from the top left corner.
    #[track_caller]
    pub fn middle_of(&self, is_wanted: impl Fn([u8; 3]) -> bool) -> [f64; 2] {
        let places = self.places(is_wanted);
        assert!(!places.is_empty(), "no pixel has the colour");
        let sum = |axis: usize| places.iter().map(|it| it[axis] as f64 + 0.5).sum::<f64>();
        [0, 1].map(|axis| sum(axis) / places.len() as f64)
    }
}
