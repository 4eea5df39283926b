//! Each number of a track as a curve over the ticks, with its keys and their handles.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, pos2};
use fieldroute_core::FieldType;
use fieldroute_nodes::curve::Tween;

use super::gestures::Spot;
use super::key_selection::KeySelection;
use super::ruler::Axis;
use crate::ui::editing::{Here, Track};
use crate::ui::theme::Palette;
use crate::ui::widgets::diamond;

const COLORS: [Color32; 4] = [
    Color32::from_rgb(232, 96, 88),
    Color32::from_rgb(96, 184, 84),
    Color32::from_rgb(82, 146, 240),
    Color32::from_rgb(214, 160, 40),
];

/// One number of a track, as it is shown.
pub(super) struct Channel {
    pub name: &'static str,
    pub color: Color32,
    /// Among a key's numbers.
    pub place: usize,
    /// What that is multiplied by.
    pub factor: f64,
}

/// A track's channels, and their unit: its target's, but degrees for angles.
pub(super) fn channels(here: Here<'_>, track: &Track) -> (Vec<Channel>, String) {
    let (count, measure) = (
        track.curve_count(),
        track.targets.first().map(|it| here.measure(it)),
    );
    let names = match track.value_type {
        _ if count == 1 => ["value"; 4],
        FieldType::MFColor | FieldType::MFColorRGBA => ["r", "g", "b", "a"],
        FieldType::MFRotation => ["x", "y", "z", "angle"],
        _ => ["x", "y", "z", "w"],
    };
    let channel = |shown: usize| {
        let (place, factor) = measure
            .filter(|_| count != 2)
            .map_or((shown, 1.0), |it| it.source(shown));
        Channel {
            name: names[shown],
            color: COLORS[if count == 1 { 3 } else { shown }],
            place,
            factor: if track.is_angles {
                factor.to_degrees()
            } else {
                factor
            },
        }
    };
    let unit = if track.is_angles {
        "°".into()
    } else {
        measure.map(|it| it.symbol()).unwrap_or_default()
    };
    ((0..count).map(channel).collect(), unit)
}

/// The values to show, from the top down. `played` has each curve's in view, which may overshoot its keys.
pub(super) fn fitted(track: &Track, channels: &[&Channel], played: &[Vec<f64>]) -> [f64; 2] {
    let mut values = Vec::new();
    for channel in channels {
        values.extend(played[channel.place].iter().map(|it| it * channel.factor));
        track.with_curve(channel.place, |curve| {
            for (place, key) in track.keys.iter().enumerate() {
                let tips = curve.handles(place).map(|it| {
                    if key.tween == Tween::Bezier {
                        it[1]
                    } else {
                        0.0
                    }
                });
                values.extend(
                    [0.0, tips[0], tips[1]]
                        .map(|it| (key.value[channel.place] + it) * channel.factor),
                );
            }
        });
    }
    let (least, most) = values
        .iter()
        .fold((f64::MAX, f64::MIN), |(least, most), it| {
            (least.min(*it), most.max(*it))
        });
    match most - least {
        range if range > 0.0 => [most + 0.12 * range, least - 0.12 * range],
        0.0 => [most + most.abs().max(1.0), most - most.abs().max(1.0)],
        _ => [1.0, -1.0],
    }
}

/// The ticks and the values, on the screen.
pub(super) struct Chart<'a> {
    pub painter: &'a Painter,
    pub palette: &'a Palette,
    pub rect: Rect,
    pub ticks: Axis,
    pub values: Axis,
}

impl Chart<'_> {
    pub fn paint_scale(&self, unit: &str) {
        for mark in self.values.marks(28.0) {
            let y = self.values.point(mark);
            self.painter.hline(
                self.rect.x_range(),
                y,
                Stroke::new(1.0, self.palette.line.gamma_multiply(0.6)),
            );
            let text = format!("{} {unit}", mark as f32);
            self.painter.text(
                pos2(self.rect.left() + 3.0, y),
                Align2::LEFT_BOTTOM,
                text,
                FontId::proportional(10.5),
                self.palette.faint,
            );
        }
    }

    /// Paints a curve of the track at `place`, and appends its keys and handles to `spots`. `played` has its
    /// value at each point across.
    pub fn paint(
        &self,
        (place, track): (usize, &Track),
        (channel, played): (&Channel, &[f64]),
        selection: &KeySelection,
        spots: &mut Vec<Spot>,
    ) {
        let at = |tick: f64, value: f64| {
            pos2(
                self.ticks.point(tick),
                self.values.point(value * channel.factor),
            )
        };
        let grain = Some((channel.place, self.values.grain() / channel.factor));
        let point = |(across, value): (usize, &f64)| {
            pos2(
                self.rect.left() + across as f32,
                self.values.point(value * channel.factor),
            )
        };
        let points: Vec<Pos2> = played.iter().enumerate().map(point).collect();
        self.painter
            .add(Shape::line(points, Stroke::new(1.6, channel.color)));
        track.with_curve(channel.place, |curve| {
            for (key, it) in track.keys.iter().enumerate() {
                let (value, is_selected) = (it.value[channel.place], selection.has(track, it));
                let mut spot = |at, handle| {
                    spots.push(Spot {
                        at,
                        track: place,
                        key,
                        channel: grain,
                        handle,
                    })
                };
                let stretches = [
                    key.checked_sub(1),
                    Some(key).filter(|it| it + 1 < track.keys.len()),
                ];
                for side in (0..2).filter(|&side| {
                    is_selected
                        && stretches[side].is_some_and(|it| track.keys[it].tween == Tween::Bezier)
                }) {
                    let [ticks, rise] = curve.handles(key)[side];
                    let tip = at(it.tick + ticks, value + rise);
                    self.painter.line_segment(
                        [at(it.tick, value), tip],
                        Stroke::new(1.0, self.palette.faint),
                    );
                    self.painter.circle(
                        tip,
                        3.5,
                        self.palette.canvas,
                        Stroke::new(1.5, channel.color),
                    );
                    spot(tip, Some(side));
                }
                diamond(
                    self.painter,
                    at(it.tick, value),
                    5.0,
                    if is_selected {
                        self.palette.selected
                    } else {
                        channel.color
                    },
                    self.palette.canvas,
                );
                spot(at(it.tick, value), None);
            }
        });
    }
}
