//! Devices by name, as `--device` spells them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::drivers::{
    DualSense, ForceDimension, Haply, HaplyAddress, OpenHaptics, SpaceMouse, SystemBus,
};
use crate::simulated::{self, Simulated};
use crate::{DeviceError, HapticDevice, Replay, Trace, options};

const KINDS: [&str; 8] = [
    "mouse",
    "replay",
    "simulated",
    "spacemouse",
    "dualsense",
    "openhaptics",
    "forcedimension",
    "haply",
];

/// Which device to open, such as `simulated:omega,grip=firm`. The default is the mouse.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spec(Choice);

#[derive(Clone, Debug, Default, PartialEq)]
enum Choice {
    #[default]
    Mouse,
    Replay(PathBuf),
    Simulated(simulated::Setup),
    SpaceMouse(u8),
    DualSense(u8),
    OpenHaptics(Option<String>),
    ForceDimension(u8),
    Haply(HaplyAddress),
}

impl Spec {
    /// Opens the device, with no force on. It may wait, so it is not for the force loop's thread.
    /// A failure leaves nothing behind.
    pub fn open(&self) -> Result<Box<dyn HapticDevice>, DeviceError> {
        Ok(match &self.0 {
            Choice::Mouse => {
                let why = "the mouse works only in the editor's viewport: choose another device, \
                           such as `replay:FILE.csv` or `simulated`";
                return Err(DeviceError::Invalid(why.into()));
            }
            Choice::Replay(file) => Box::new(Replay::new(Trace::read(file)?)),
            Choice::Simulated(setup) => Box::new(Simulated::open(setup)?),
            Choice::SpaceMouse(index) => Box::new(SpaceMouse::open(&SystemBus, *index)?),
            Choice::DualSense(index) => Box::new(DualSense::open(&SystemBus, *index)?),
            Choice::OpenHaptics(name) => Box::new(OpenHaptics::open(None, name.as_deref())?),
            Choice::ForceDimension(index) => Box::new(ForceDimension::open(None, *index)?),
            Choice::Haply(address) => Box::new(Haply::open(address.port, address.index)?),
        })
    }

    /// The word before the colon, such as "replay".
    pub fn kind(&self) -> &'static str {
        match self.0 {
            Choice::Mouse => "mouse",
            Choice::Replay(_) => "replay",
            Choice::Simulated(_) => "simulated",
            Choice::SpaceMouse(_) => "spacemouse",
            Choice::DualSense(_) => "dualsense",
            Choice::OpenHaptics(_) => "openhaptics",
            Choice::ForceDimension(_) => "forcedimension",
            Choice::Haply(_) => "haply",
        }
    }

    /// The trace that it reads, if any.
    pub fn file(&self) -> Option<&Path> {
        match &self.0 {
            Choice::Replay(file) => Some(file),
            Choice::Simulated(setup) => setup.path.as_deref(),
            _ => None,
        }
    }

    /// Whether its readings follow from the time and the forces alone.
    pub fn is_scripted(&self) -> bool {
        matches!(self.0, Choice::Replay(_) | Choice::Simulated(_))
    }

    /// Whether it is the mouse, which [`Mouse::new`](crate::Mouse::new) makes and `open` cannot.
    pub fn is_mouse(&self) -> bool {
        self.0 == Choice::Mouse
    }
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, rest) = text.split_once(':').unwrap_or((text, ""));
        let kind = kind.trim();
        let rest = Some(rest.trim()).filter(|it| !it.is_empty());
        let index = || rest.map_or(Ok(0), options::index);
        Ok(Self(match (&*kind.to_ascii_lowercase(), rest) {
            ("mouse", None) => Choice::Mouse,
            ("mouse", Some(rest)) => return Err(format!("`mouse` has no option `{rest}`")),
            ("replay", Some(file)) => Choice::Replay(file.into()),
            ("replay", None) => return Err("`replay` needs a file, as in `replay:FILE.csv`".into()),
            ("simulated", None) => Choice::Simulated(simulated::Setup::default()),
            ("simulated", Some(rest)) => Choice::Simulated(simulated::Setup::parse(rest)?),
            ("spacemouse", _) => Choice::SpaceMouse(index()?),
            ("dualsense", _) => Choice::DualSense(index()?),
            ("openhaptics", name) => Choice::OpenHaptics(name.map(str::to_owned)),
            ("forcedimension", _) => Choice::ForceDimension(index()?),
            ("haply", None) => Choice::Haply(HaplyAddress::default()),
            ("haply", Some(rest)) => Choice::Haply(HaplyAddress::parse(rest)?),
            // One letter before a colon is a drive on Windows.
            _ if text.to_ascii_lowercase().ends_with(".csv")
                && (rest.is_none() || kind.len() == 1) =>
            {
                return Err(format!(
                    "there is no device `{text}`; did you mean `replay:{text}`?"
                ));
            }
            _ => {
                let hint = options::hint(kind, &KINDS);
                return Err(format!("there is no device `{kind}`{hint}"));
            }
        }))
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let options = match &self.0 {
            Choice::Mouse => Vec::new(),
            Choice::Replay(file) => vec![file.display().to_string()],
            Choice::Simulated(setup) => setup.spelled(),
            Choice::SpaceMouse(index)
            | Choice::DualSense(index)
            | Choice::ForceDimension(index) => {
                Vec::from_iter((*index > 0).then(|| index.to_string()))
            }
            Choice::OpenHaptics(name) => Vec::from_iter(name.clone()),
            Choice::Haply(address) => address.spelled(),
        };
        if options.is_empty() {
            return formatter.pad(self.kind());
        }
        formatter.pad(&format!("{}:{}", self.kind(), options.join(",")))
    }
}
