//! Setting keys on fields, with the nodes and routes that that takes.

use std::f64::consts::{PI, TAU};

use egui::Pos2;
use fieldroute_core::{
    Access, Declared, Endpoint, FieldInfo, FieldType, Name, NodeDef, Route, ScopeName, Value,
};
use fieldroute_nodes::library::{RotationKeyframes, Timeline};
use fieldroute_nodes::timeline::Span;
use nalgebra::{UnitQuaternion, Vector3};

use super::draft::{Draft, Outcome};
use super::here::Here;
use super::tracks::{Track, numbers_of};

impl Here<'_> {
    /// The type of node that keys a field, if any does.
    pub fn keyframes_for(self, field: &FieldInfo) -> Option<Name> {
        let types = self
            .catalog
            .registry()
            .types()
            .filter(|it| it.category == "Keyframes");
        let mut fitting = types.filter(|it| {
            it.field("value_changed")
                .is_some_and(|it| it.field_type() == field.field_type())
        });
        fitting
            .next()
            .filter(|_| field.access == Access::InputOutput)
            .map(|it| it.name.clone())
    }

    fn feeder(self, field: &Endpoint) -> Option<Endpoint> {
        self.scope
            .routes
            .iter()
            .rfind(|it| it.to == *field && !it.muted)
            .map(|it| it.from.clone())
    }

    /// The field that says where something stands: its own, or if it turns about a pivot, that of its keyframes.
    pub fn before_pivot(self, field: &Endpoint) -> Endpoint {
        let is_turned = |it: &Endpoint| {
            *it.field == *RotationKeyframes::position_changed.name()
                && self
                    .type_of(&it.node)
                    .is_some_and(|it| &*it.name == RotationKeyframes::NAME)
        };
        let feeder = self.feeder(field).filter(is_turned);
        feeder.map_or(field.clone(), |it| {
            Endpoint::new(it.node, RotationKeyframes::position.name())
        })
    }
}

/// The angles about x, y and z that make `turn` and lie nearest to `near`, so that turns add up.
fn angles_near(turn: UnitQuaternion<f32>, near: &[f64]) -> Vec<f64> {
    let near = Vector3::from_fn(|axis, _| near.get(axis).copied().unwrap_or(0.0));
    let turn = UnitQuaternion::new_normalize(turn.into_inner().cast::<f64>());
    let (mut x, mut y, mut z) = turn.euler_angles();
    if y.cos() < 1e-3 {
        // Here x and z turn about the same line, so z stays as it is.
        (y, z) = (y.signum() * PI / 2.0, near.z);
        x = (UnitQuaternion::from_euler_angles(0.0, y, z).inverse() * turn)
            .euler_angles()
            .0;
    }
    let unwound = |angles: Vector3<f64>| {
        angles.zip_map(&near, |it, near| it + TAU * ((near - it) / TAU).round())
    };
    let [one, other] = [Vector3::new(x, y, z), Vector3::new(x + PI, PI - y, z + PI)].map(unwound);
    let nearest = if (one - near).norm() <= (other - near).norm() {
        one
    } else {
        other
    };
    nearest
        .iter()
        .map(|it| (it * 1e6).round() / 1e6 + 0.0)
        .collect()
}

impl Draft {
    /// The scene's Timeline, which is added at `card` if there is none.
    pub fn timeline(&mut self, card: Option<Pos2>) -> Outcome<Name> {
        if let Some((name, _)) = Span::of(self.here().document) {
            return Ok(name.clone());
        }
        self.within(ScopeName::Scene, |draft| {
            let name = draft.insert(Timeline::NAME, NodeDef::of::<Timeline>())?;
            card.map_or(Ok(()), |it| draft.place(&name, Some(it)))
                .map(|()| name)
        })
    }

    /// Authors a field of the scene, from whichever scope.
    pub fn set_in_scene(&mut self, field: &Endpoint, value: Value) -> Outcome {
        self.within(ScopeName::Scene, |draft| {
            let verdict = draft
                .here()
                .field(field)
                .map_or(Ok(()), |it| it.check(&value));
            verdict.map_err(|why| format!("{field}: {why}"))?;
            draft.set_value(&field.node, &field.field, value)
        })
    }

    fn track_of(&self, field: &Endpoint) -> Option<Track> {
        let span = Span::of(self.here().document).map_or(Span::USUAL, |it| it.1);
        self.here()
            .tracks(span)
            .into_iter()
            .find(|it| it.targets.contains(field))
    }

    /// Keys a field at a tick. The nodes that it adds have no places on the canvas yet.
    pub fn set_key(&mut self, field: &Endpoint, tick: f64, value: &Value) -> Outcome {
        let mut track = match self.track_of(field) {
            Some(track) => track,
            None => self.add_keyframes(field)?,
        };
        let numbers = match value {
            Value::SFRotation(turn) if track.is_angles => {
                angles_near(turn.quaternion(), &track.value_at(tick))
            }
            other => numbers_of(other),
        };
        if track
            .keys
            .first()
            .is_some_and(|it| it.value.len() != numbers.len())
        {
            return Err(format!("the keys of {field} are of another length"));
        }
        track.set_key(tick, numbers);
        self.write_track(&track)
    }

    fn add_keyframes(&mut self, field: &Endpoint) -> Outcome<Track> {
        let here = self.here();
        let kind = here.field(field).and_then(|it| here.keyframes_for(&it));
        let kind = kind.ok_or_else(|| {
            format!(
                "{field} cannot be keyed: only one number, vector, colour, rotation or switch can"
            )
        })?;
        if *here.name != ScopeName::Scene {
            return Err(
                "keys belong to the scene's timeline: expose the field, and key it on an instance"
                    .into(),
            );
        }
        if let Some(feeder) = here.feeder(field) {
            return Err(format!("{field} follows {feeder}: unwire that to key it"));
        }
        let timeline = self.timeline(None)?;
        let node = self.insert(
            &format!("{}_{}", field.node, field.field),
            NodeDef::new(kind),
        )?;
        let end = |name: &str| Endpoint::new(node.clone(), name);
        self.add_route(Route::new(
            Endpoint::new(timeline, Timeline::tick.name()),
            end("set_tick"),
        ))?;
        self.add_route(Route::new(end("value_changed"), field.clone()))?;
        self.track_of(field)
            .ok_or_else(|| format!("{field} cannot be keyed"))
    }

    /// Has what `keyframes` turn swing about their pivot, by leading its `position` through them.
    pub fn add_pivot(&mut self, keyframes: &Name, position: &Endpoint) -> Outcome {
        let own = Endpoint::new(keyframes.clone(), RotationKeyframes::position.name());
        let standing = self
            .here()
            .value(position)
            .filter(|it| it.field_type() == FieldType::SFVec3f);
        self.set_value(keyframes, &own.field, standing.ok_or("it has no position")?)?;
        self.reroute(position, &own)?;
        self.add_route(Route::new(
            Endpoint::new(
                keyframes.clone(),
                RotationKeyframes::position_changed.name(),
            ),
            position.clone(),
        ))
    }

    /// Leads the route that ends at one field to another.
    fn reroute(&mut self, old: &Endpoint, new: &Endpoint) -> Outcome {
        let Some(feeder) = self.here().feeder(old) else {
            return Ok(());
        };
        let route = Route::new(feeder.clone(), old.clone());
        self.remove_route(route)?;
        self.add_route(Route::new(feeder, new.clone()))
    }

    /// Keys of a position that went through them go straight again.
    pub(super) fn remove_keyframes(&mut self, node: &Name) -> Outcome {
        let output = Endpoint::new(node.clone(), RotationKeyframes::position_changed.name());
        let turned = self
            .here()
            .scope
            .routes
            .iter()
            .find(|it| it.from == output)
            .map(|it| it.to.clone());
        if let Some(position) = turned {
            self.reroute(
                &Endpoint::new(node.clone(), RotationKeyframes::position.name()),
                &position,
            )?;
        }
        let doomed = self.here().with_own_keyframes([node.clone()].into());
        self.remove(&doomed)
    }
}
