//! A virtual display.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// Killed when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Display {
    /// For `DISPLAY`.
    pub name: String,
    _server: Process,
}

impl Display {
    pub fn start() -> Self {
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -noreset -nolisten tcp -screen 0 1440x900x24".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("Xvfb, which tests/run installs"));
        let mut number = String::new();
        let mut output = BufReader::new(server.0.stdout.as_mut().expect("a pipe"));
        output.read_line(&mut number).expect("the display's number");
        Self {
            name: format!(":{}", number.trim()),
            _server: server,
        }
    }
}
