//! The options of `haply`.

use crate::{DeviceError, options};

const VARIABLE: &str = "FIELDROUTE_HAPLY_PORT";
const USUAL_PORT: u16 = 10001;

/// Which service on this machine, and which of its devices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Address {
    pub port: Option<u16>,
    pub index: u8,
}

impl Address {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut address = Self::default();
        for (key, value) in options::split("haply", text, &["port", "device"])? {
            match key {
                "port" => address.port = Some(parse_port(value)?),
                _ => address.index = options::index(value)?,
            }
        }
        Ok(address)
    }

    /// The options that differ from the defaults, as they are typed.
    pub fn spelled(self) -> Vec<String> {
        let device = (self.index > 0).then(|| format!("device={}", self.index));
        (self.port.iter().map(u16::to_string).chain(device)).collect()
    }
}

/// `port`, or else the environment's, or else the service's usual one.
pub(super) fn port_or_default(port: Option<u16>) -> Result<u16, DeviceError> {
    match (port, std::env::var_os(VARIABLE)) {
        (Some(port), _) => Ok(port),
        (None, None) => Ok(USUAL_PORT),
        (None, Some(text)) => parse_port(text.to_string_lossy().trim())
            .map_err(|why| DeviceError::Invalid(format!("{VARIABLE}: {why}"))),
    }
}

fn parse_port(text: &str) -> Result<u16, String> {
    (text.parse().ok().filter(|it| *it > 0))
        .ok_or_else(|| format!("`{text}` is not a port of this machine, from 1 to 65535"))
}
