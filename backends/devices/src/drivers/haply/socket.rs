//! The WebSocket to Haply's service, which is always on this machine.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpStream};
use std::time::{Duration, Instant};

use serde_json::Value;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};

use super::messages::State;
use crate::DeviceError;
use crate::drivers::link::PATIENCE;

/// A listener on this machine accepts at once, but Windows takes seconds to admit there is none.
const CONNECT_TIMEOUT: Duration = Duration::from_millis(250);
/// The longest that one call to `receive` waits.
const REPLY_TIMEOUT: Duration = Duration::from_millis(10);
/// The longest that a message may take to leave, or the service to agree to close.
const SEND_TIMEOUT: Duration = Duration::from_secs(1);
/// Bytes. The service's messages have a few thousand.
const LONGEST_MESSAGE: usize = 1 << 20;
/// How many messages are passed over at a time, so that a flood cannot hold up the watchdog.
const MOST_MESSAGES: usize = 1000;

pub(super) struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// Connects, and waits for the service's greeting. It sends no command.
    pub fn connect(port: u16) -> Result<(Self, State), DeviceError> {
        let address = (Ipv4Addr::LOCALHOST, port).into();
        let stream = TcpStream::connect_timeout(&address, CONNECT_TIMEOUT).map_err(|_| {
            DeviceError::Unavailable(format!(
                "Haply's Inverse service is not running on port {port}: install it, and start it"
            ))
        })?;
        Self::greet(stream, port).map_err(|why| {
            DeviceError::Unavailable(format!(
                "port {port} does not answer as Haply's Inverse service does ({why}): \
                 restart the service, or name its port"
            ))
        })
    }

    fn greet(stream: TcpStream, port: u16) -> Result<(Self, State), Box<dyn std::error::Error>> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(SEND_TIMEOUT))?;
        let config = WebSocketConfig::default()
            .read_buffer_size(8192)
            .max_message_size(Some(LONGEST_MESSAGE))
            .max_frame_size(Some(LONGEST_MESSAGE));
        let url = format!("ws://localhost:{port}");
        let (socket, _) = tungstenite::client::client_with_config(url, stream, Some(config))?;
        socket.get_ref().set_read_timeout(Some(REPLY_TIMEOUT))?;
        let mut socket = Self(socket);
        let text = socket.await_text()?.ok_or("it says nothing")?;
        let state = State::parse(&text).ok_or("its greeting has no list of Inverse3s")?;
        Ok((socket, state))
    }

    pub fn send(&mut self, message: &Value) -> Result<(), Error> {
        self.0.send(Message::text(message.to_string()))
    }

    /// The next message, which may be seconds in coming.
    pub fn await_text(&mut self) -> Result<Option<String>, Error> {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(text) = self.next_text()? {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }

    /// Waits a moment for a message, and then skips to the newest so that no delay builds up.
    pub fn receive(&mut self) -> Result<Option<String>, Error> {
        let Some(mut newest) = self.next_text()? else {
            return Ok(None);
        };
        self.0.get_ref().set_nonblocking(true)?;
        for _ in 0..MOST_MESSAGES {
            match self.next_text()? {
                Some(text) => newest = text,
                None => break,
            }
        }
        self.0.get_ref().set_nonblocking(false)?;
        Ok(Some(newest))
    }

    fn next_text(&mut self) -> Result<Option<String>, Error> {
        for _ in 0..MOST_MESSAGES {
            match self.0.read() {
                Ok(Message::Text(text)) => return Ok(Some(text.as_str().into())),
                Ok(Message::Close(_)) => return Err(Error::ConnectionClosed),
                // Such as a ping, which is no answer.
                Ok(_) => {}
                Err(Error::Io(error)) if is_early(&error) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}

/// Whether an error says only that nothing has come yet.
fn is_early(error: &io::Error) -> bool {
    use ErrorKind::{Interrupted, TimedOut, WouldBlock};
    matches!(error.kind(), Interrupted | TimedOut | WouldBlock)
}

impl Drop for Socket {
    /// Reads to the end. Leaving replies unread would reset the connection, and the service might
    /// then never see the last command.
    fn drop(&mut self) {
        let start = Instant::now();
        if self.0.close(None).is_ok() {
            while start.elapsed() < SEND_TIMEOUT && self.next_text().is_ok() {}
        }
    }
}
