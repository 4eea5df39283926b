//! The past values of the plotted fields.

use fieldroute_core::{Endpoint, FieldType, Value};

use crate::ui::editing::numbers_of;

/// Ten minutes at 100 Hz. Past it, the older half is dropped.
const MOST_SAMPLES: usize = 60_000;
/// Of a list, only this many numbers are plotted.
const MOST_COMPONENTS: usize = 16;

/// One field at one tick.
pub(super) struct Sample {
    pub field: Endpoint,
    pub time: f64,
    /// `None` if there is no such field.
    pub field_type: Option<FieldType>,
    pub numbers: Vec<f64>,
}

impl Sample {
    pub fn new(field: &Endpoint, time: f64, value: Option<&Value>) -> Self {
        let mut numbers = value.map(numbers_of).unwrap_or_default();
        numbers.truncate(MOST_COMPONENTS);
        Self {
            field: field.clone(),
            time,
            field_type: value.map(Value::field_type),
            numbers,
        }
    }
}

/// One field over time.
pub struct Trace {
    pub field: Endpoint,
    pub field_type: Option<FieldType>,
    /// Whether the running scene lacks it, as when its node has been deleted.
    pub is_missing: bool,
    /// For each of its numbers, times and values. A NaN marks a gap.
    pub components: Vec<Vec<[f64; 2]>>,
}

#[derive(Default)]
pub struct Traces {
    pub all: Vec<Trace>,
}

impl Traces {
    /// Whether a field of this type has anything to plot.
    pub fn can_plot(field_type: FieldType) -> bool {
        field_type.numbers_per_element().is_some()
            || matches!(field_type, FieldType::SFBool | FieldType::MFBool)
    }

    pub fn fields(&self) -> Vec<Endpoint> {
        self.all.iter().map(|it| it.field.clone()).collect()
    }

    pub fn has(&self, field: &Endpoint) -> bool {
        self.all.iter().any(|it| it.field == *field)
    }

    pub fn toggle(&mut self, field: &Endpoint) {
        if self.has(field) {
            self.all.retain(|it| it.field != *field);
        } else {
            self.all.push(Trace {
                field: field.clone(),
                field_type: None,
                is_missing: false,
                components: Vec::new(),
            });
        }
    }

    pub(super) fn add(&mut self, sample: Sample) {
        let Some(trace) = self.all.iter_mut().find(|it| it.field == sample.field) else {
            return;
        };
        trace.is_missing = sample.field_type.is_none();
        trace.field_type = sample.field_type.or(trace.field_type);
        trace
            .components
            .resize(trace.components.len().max(sample.numbers.len()), Vec::new());
        let numbers = sample
            .numbers
            .into_iter()
            .chain(std::iter::repeat(f64::NAN));
        for (points, number) in trace.components.iter_mut().zip(numbers) {
            // The run has started over, or this tick is sampled again.
            points.truncate(points.partition_point(|it| it[0] < sample.time));
            if points.len() >= MOST_SAMPLES {
                points.drain(..MOST_SAMPLES / 2);
            }
            points.push([sample.time, number]);
        }
    }
}
