//! Takes of values sent to fields.

use std::collections::VecDeque;

use fieldroute_core::{Endpoint, Input, List, NodeDef, NodeId, Text, Time};

use crate::library::Take;
use crate::reader::Reader;

/// What the scene's takes have yet to send, soonest first.
#[derive(Default)]
pub(crate) struct Cues(VecDeque<Cue>);

/// Its value is read when it is due, as its node may have yet to be spawned.
pub(crate) struct Cue {
    pub take: NodeId,
    pub seconds: f64,
    pub field: Endpoint,
    pub value: Text,
}

impl Cues {
    pub fn read(reader: &mut Reader<'_>, among: &[NodeId]) -> Self {
        let mut cues = Vec::new();
        for take in super::playing::<Take>(reader, among, Take::enabled) {
            let times = reader.get(take, Take::time);
            let [fields, values] = [Take::field, Take::value].map(|it| reader.get(take, it));
            for (&Time(seconds), (field, value)) in
                times.iter().zip(fields.iter().zip(values.iter().cloned()))
            {
                match field.parse() {
                    Ok(field) => cues.push(Cue {
                        take,
                        seconds,
                        field,
                        value,
                    }),
                    Err(why) => {
                        reader.warn_about(take, Take::field, format!("a row is dropped: {why}"))
                    }
                }
            }
        }
        cues.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Self(cues.into())
    }

    pub fn take_if(&mut self, is_due: impl FnOnce(f64) -> bool) -> Option<Cue> {
        self.0.pop_front_if(|it| is_due(it.seconds))
    }
}

/// A Take that sends `inputs`, if there are any.
pub(crate) fn take_of(inputs: &[Input], seconds_at: impl Fn(u64) -> f64) -> Option<NodeDef> {
    let texts = |text: fn(&Input) -> String| {
        inputs
            .iter()
            .map(|it| Text::from(text(it)))
            .collect::<List<Text>>()
    };
    let times: List<Time> = inputs.iter().map(|it| Time(seconds_at(it.tick))).collect();
    (!inputs.is_empty()).then(|| {
        NodeDef::of::<Take>()
            .with(Take::time, times)
            .with(Take::field, texts(|it| it.to.to_string()))
            .with(Take::value, texts(|it| it.value.to_json()))
    })
}
