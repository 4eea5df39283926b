//! The clock of keyframes.

use fieldroute_core::{
    Authored, Declared, Document, Field, FieldValue, Name, NodeDef, Role, Time, Unit, node,
};

use crate::timeline::Span;

node! {
    /// The animation's limits in ticks, and how long it lasts. Route its `tick` to keyframes. The scene's
    /// first is the one that the editor shows, and that `bake` and `render` take their length from.
    pub struct Timeline {
        /// The tick at scene time 0.
        inout start: f32 = Span::USUAL.start => principal();
        /// The tick at which the animation ends.
        inout end: f32 = Span::USUAL.end => principal();
        /// How long it takes from `start` to `end`. Changing it retimes every key.
        inout duration: Time = Span::USUAL.seconds => unit(Unit::Time).above(0.0).principal();
        /// Whether playing starts again at the end. Otherwise it stops there.
        inout r#loop: bool;
        /// Scene seconds for each real one, when it is played. It changes no result.
        inout speed: f32 = 1.0 => range(0.01, 100.0);
        /// Scene time. Unless a route ends here, it is sent before each step of the physics, so that
        /// keyframed bodies arrive as the step ends.
        input set_time: Time => unit(Unit::Time).continuous();
        /// The present tick. It goes on past `end`.
        output tick: f32 => principal();
        /// How far it is from `start` to `end`, from 0 to 1, for X3D's interpolators.
        output fraction_changed: f32;
    }
    category("Keyframes")
        .role(Role::CHILD)
        .with(Timeline)
        .pure(|io| {
            let span = Span {
                start: io.get(Self::start),
                end: io.get(Self::end),
                seconds: io.get(Self::duration).0,
                ..Span::USUAL
            }
            .made_sound();
            let Time(time) = io.get(Self::set_time);
            io.set(Self::tick, span.tick_at(time) as f32);
            io.set(Self::fraction_changed, (time / span.seconds).clamp(0.0, 1.0) as f32);
        })
        .checked_by(|io| {
            (io.get(Self::end) <= io.get(Self::start))
                .then(|| "its `end` is not after its `start`, so it counts as one tick later".into())
        })
}

impl Span {
    /// The scene's first Timeline, as it is authored.
    pub fn of(document: &Document) -> Option<(&Name, Self)> {
        fn given<T: FieldValue>(node: &NodeDef, field: Field<T>) -> Option<T> {
            match node.fields.get(field.name())? {
                Authored::Value(value) => T::within(value).cloned(),
                _ => None,
            }
        }
        let mut nodes = document.scene.nodes.iter();
        let (name, node) = nodes.find(|(_, it)| &*it.type_name == Timeline::NAME)?;
        let span = Self {
            start: given(node, Timeline::start).unwrap_or(Self::USUAL.start),
            end: given(node, Timeline::end).unwrap_or(Self::USUAL.end),
            seconds: given(node, Timeline::duration).map_or(Self::USUAL.seconds, |it| it.0),
            loops: given(node, Timeline::r#loop).unwrap_or_default(),
            speed: given(node, Timeline::speed).map_or(1.0, f64::from),
        };
        Some((name, span.made_sound()))
    }
}
