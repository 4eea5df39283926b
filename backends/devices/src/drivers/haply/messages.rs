//! The JSON of Haply's Inverse service. Its axes are right, away from the user and up.

use nalgebra::{Quaternion, UnitQuaternion, Vector3};
use serde_json::{Value, json};

use crate::Reading;

/// The first message: who is calling, and that positions are from the middle of the workspace.
pub(super) fn introduction(id: &str) -> Value {
    json!({
        "session": { "configure": {
            "profile": { "name": "fieldroute" },
            "basis": { "permutation": "XYZ" },
        } },
        "inverse3": [{
            "device_id": id,
            "configure": { "preset": { "preset": "arm_front_centered" } },
            "commands": { "probe_position": {} },
        }],
    })
}

/// Drives a device with `force`, N, for one of the service's ticks.
pub(super) fn command(id: &str, force: Vector3<f64>) -> Value {
    let force = json!({ "x": force.x, "y": -force.z, "z": force.y });
    // The service renamed this key, in a version that is not known.
    let commands = json!({ "set_cursor_force": { "vector": force, "values": force } });
    json!({ "inverse3": [{ "device_id": id, "commands": commands }] })
}

/// A message from the service. Any key may be missing.
pub(super) struct State(Value);

impl State {
    /// `None` unless it is JSON with a list of Inverse3s.
    pub fn parse(text: &str) -> Option<Self> {
        let value: Value = serde_json::from_str(text).ok()?;
        value["inverse3"].is_array().then_some(Self(value))
    }

    /// The Inverse3s' ids, in the service's order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        (self.list("inverse3")).filter_map(|it| it["device_id"].as_str())
    }

    /// Why the device with this id cannot be driven, if it cannot.
    pub fn check(&self, id: &str) -> Result<(), String> {
        let fault = match self.arm(id).map(|it| &it["status"]) {
            None => "was unplugged",
            Some(it) if it["power_supply"] == false => "has no power: plug in its supply",
            Some(it) if it["calibrated"] == false => "needs calibrating: do that in Haply Hub",
            Some(it) if it["ready"] == false => "is not ready: see why in Haply Hub",
            Some(_) => return Ok(()),
        };
        Err(format!("Inverse3 {id} {fault}"))
    }

    /// The `index`th VerseGrip, counting those on a cable first.
    pub fn grip(&self, index: usize) -> Option<Grip> {
        let mut grips = (self.list("verse_grip")).chain(self.list("wireless_verse_grip"));
        let id = grips.nth(index)?["device_id"].clone();
        Some(Grip { id, index })
    }

    /// An arm's position with its grip's orientation and buttons. Where the grip tells no
    /// orientation, as when it sleeps, `last` is kept.
    pub fn reading(
        &self,
        id: &str,
        grip: Option<&Grip>,
        last: UnitQuaternion<f64>,
    ) -> Option<Reading> {
        let position = vector(&self.arm(id)?["state"]["cursor_position"])?;
        let grip = grip.and_then(|it| self.state_of(it));
        let grip = grip.unwrap_or(&Value::Null);
        let [a, b, c] = ["a", "b", "c"].map(|it| grip["buttons"][it] == true);
        let buttons = [a || grip["button"] == true, b, c];
        let reading = Reading::new(
            position,
            orientation(&grip["orientation"]).unwrap_or(last),
            (buttons.iter()).rfold(0, |mask, it| mask << 1 | u32::from(*it)),
        );
        reading.is_finite().then_some(reading)
    }

    fn state_of(&self, grip: &Grip) -> Option<&Value> {
        let mut grips = (self.list("verse_grip")).chain(self.list("wireless_verse_grip"));
        let found = match &grip.id {
            Value::Null => grips.nth(grip.index),
            id => grips.find(|it| it["device_id"] == *id),
        };
        found.map(|it| &it["state"])
    }

    fn arm(&self, id: &str) -> Option<&Value> {
        self.list("inverse3").find(|it| it["device_id"] == id)
    }

    fn list(&self, key: &str) -> impl Iterator<Item = &Value> {
        self.0[key].as_array().into_iter().flatten()
    }
}

/// A VerseGrip, known by its id if it has one, since its place changes when another sleeps.
pub(super) struct Grip {
    id: Value,
    index: usize,
}

fn vector(value: &Value) -> Option<Vector3<f64>> {
    let [x, y, z] = ["x", "y", "z"].map(|it| value[it].as_f64());
    Some(Vector3::new(x?, z?, -y?))
}

fn orientation(value: &Value) -> Option<UnitQuaternion<f64>> {
    let quaternion = Quaternion::from_parts(value["w"].as_f64()?, vector(value)?);
    (quaternion.norm().is_normal()).then(|| UnitQuaternion::new_normalize(quaternion))
}
