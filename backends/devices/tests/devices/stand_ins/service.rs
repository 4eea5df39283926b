//! Haply's Inverse service, on a free loopback port.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};
use tungstenite::Message;

#[derive(Default)]
pub struct Desk {
    /// The greeting, and the answer to every message.
    pub state: Value,
    /// Sent in place of the state.
    pub nonsense: Option<String>,
    pub is_silent: bool,
    /// It hangs up on everyone.
    pub is_down: bool,
    pub received: Vec<Value>,
    pub clients: usize,
    is_ending: bool,
}

pub struct Service {
    pub port: u16,
    desk: Arc<Mutex<Desk>>,
    listener: Option<JoinHandle<()>>,
}

/// A healthy Inverse3.
pub fn arm(id: &str, [x, y, z]: [f64; 3]) -> Value {
    json!({
        "device_id": id,
        "state": { "cursor_position": { "x": x, "y": y, "z": z }, "mode": "idle" },
        "status": { "calibrated": true, "power_supply": true, "ready": true, "in_use": false },
    })
}

impl Service {
    pub fn start(state: Value) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = listener.local_addr().unwrap().port();
        let desk = Arc::new(Mutex::new(Desk {
            state,
            ..Desk::default()
        }));
        let shared = Arc::clone(&desk);
        let listener = thread::spawn(move || {
            let is_open = |_: &TcpStream| !shared.lock().unwrap().is_ending;
            for stream in listener.incoming().flatten().take_while(is_open) {
                let desk = Arc::clone(&shared);
                desk.lock().unwrap().clients += 1;
                thread::spawn(move || {
                    serve(stream, &desk);
                    desk.lock().unwrap().clients -= 1;
                });
            }
        });
        Self {
            port,
            desk,
            listener: Some(listener),
        }
    }

    pub fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap()
    }

    /// The last force that the device with this id was told to give.
    pub fn force(&self, id: &str) -> Option<[f64; 3]> {
        let desk = self.desk();
        let mut orders = desk.received.iter().map(|it| &it["inverse3"][0]);
        let order = orders.rfind(|it| it["device_id"] == id)?;
        let force = &order["commands"]["set_cursor_force"];
        assert_eq!(force["vector"], force["values"]);
        let [x, y, z] = ["x", "y", "z"].map(|it| force["vector"][it].as_f64());
        Some([x?, y?, z?])
    }
}

/// Until either side hangs up.
fn serve(stream: TcpStream, desk: &Mutex<Desk>) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    (!desk.lock().unwrap().is_down).then_some(())?;
    let mut socket = tungstenite::accept(stream).ok()?;
    loop {
        let answer = {
            let desk = desk.lock().unwrap();
            (!desk.is_down).then_some(())?;
            (!desk.is_silent).then(|| desk.nonsense.clone().unwrap_or(desk.state.to_string()))
        };
        if let Some(answer) = answer {
            socket.send(Message::text(answer)).ok()?;
        }
        let Message::Text(text) = socket.read().ok()? else {
            // The answer to a close.
            return socket.flush().ok();
        };
        let message = serde_json::from_str(&text).unwrap();
        desk.lock().unwrap().received.push(message);
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        if let Ok(mut desk) = self.desk.lock() {
            desk.is_ending = true;
        }
        // Wakes the listener, which still holds the port.
        if TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).is_ok() {
            let _ = self.listener.take().map(JoinHandle::join);
        }
    }
}
