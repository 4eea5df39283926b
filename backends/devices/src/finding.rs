//! What a search for devices tells the user.

use crate::DeviceError;

/// The rules that let a user open the devices on Linux, as a file for `/etc/udev/rules.d`.
pub const UDEV_RULES: &str = include_str!("../70-fieldroute.rules");

/// Ends a message about a device that the user may have no right to open.
pub(crate) const PERMISSION_ADVICE: &str = if cfg!(target_os = "linux") {
    "install the udev rules that `fieldroute devices --udev-rules` prints"
} else {
    "close any other program that uses it"
};

/// A device that was found, or a kind of which none was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// How `--device` spells it. The replay's has `FILE.csv` in place of a file.
    pub spec: String,
    /// What people call it.
    pub title: String,
    /// Whether it is there to be opened.
    pub is_available: bool,
    /// What was found, or why nothing was and what to do about it.
    pub detail: String,
    /// Whether its driver has ever met the real thing. `None` where there is no real thing.
    pub is_tried_on_hardware: Option<bool>,
}

impl Finding {
    /// The `index`th device of a driver, with what was found or why it cannot be had.
    pub(crate) fn real(
        kind: &str,
        index: usize,
        title: &str,
        found: Result<String, DeviceError>,
    ) -> Self {
        Self {
            spec: match index {
                0 => kind.into(),
                _ => format!("{kind}:{index}"),
            },
            title: title.into(),
            is_available: found.is_ok(),
            detail: found.unwrap_or_else(|why| why.to_string()),
            is_tried_on_hardware: Some(false),
        }
    }

    pub(crate) fn built_in(spec: &str, title: &str, detail: &str) -> Self {
        Self {
            spec: spec.into(),
            title: title.into(),
            is_available: true,
            detail: detail.into(),
            is_tried_on_hardware: None,
        }
    }
}
