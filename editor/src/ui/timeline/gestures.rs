//! Selecting and dragging keys, the same in the dope sheet and among the curves.

use std::rc::Rc;

use egui::{PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui};

use super::key_selection::{KeySelection, scaled};
use super::ruler::{Axis, snapped};
use crate::ui::editing::{Key, Track};
use crate::ui::theme::Palette;
use crate::ui::workbench::Workbench;

/// How near the pointer must be, in points.
const REACH: f32 = 8.0;

/// Something that is drawn, and can be taken hold of.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub at: Pos2,
    /// Places among all tracks, and in the track.
    pub track: usize,
    pub key: usize,
    /// On a curve: which of the key's numbers, and how much of it a point of the screen is, downwards.
    pub channel: Option<(usize, f64)>,
    /// The handle back, or the one on.
    pub handle: Option<usize>,
}

enum Drag {
    Box {
        start: Pos2,
        kept: KeySelection,
    },
    /// With all as it was when the drag began.
    Keys {
        spot: Spot,
        tracks: Rc<[Track]>,
        selection: KeySelection,
        scales: bool,
    },
}

#[derive(Default)]
pub(super) struct Gestures {
    pub selection: KeySelection,
    drag: Option<Drag>,
}

impl Gestures {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Gives the place of a double click on nothing.
    pub fn follow(
        &mut self,
        ui: &Ui,
        response: &Response,
        bench: &mut Workbench,
        axis: &Axis,
        spots: &[Spot],
    ) -> Option<Pos2> {
        let (modifiers, origin) = ui.input(|it| (it.modifiers, it.pointer.press_origin()));
        let (pointer, tracks) = (response.interact_pointer_pos(), bench.tracks());
        let nearest = |to: Pos2| {
            let near = spots.iter().filter(|it| it.at.distance(to) <= REACH);
            near.min_by(|a, b| a.at.distance(to).total_cmp(&b.at.distance(to)))
                .copied()
        };
        let key_of = |it: &Spot| (&tracks[it.track], &tracks[it.track].keys[it.key]);
        if let Some(start) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            self.drag = Some(match nearest(start) {
                Some(spot) => {
                    let (track, key) = key_of(&spot);
                    if !self.selection.has(track, key) {
                        self.selection.pick(track, key, modifiers.shift);
                    }
                    let (tracks, selection) = (tracks.clone(), self.selection.clone());
                    Drag::Keys {
                        spot,
                        tracks,
                        selection,
                        scales: modifiers.alt,
                    }
                }
                None if modifiers.shift => Drag::Box {
                    start,
                    kept: self.selection.clone(),
                },
                None => Drag::Box {
                    start,
                    kept: KeySelection::default(),
                },
            });
        }
        self.drag.take_if(|_| !response.dragged());
        match (&self.drag, pointer?) {
            (Some(Drag::Box { start, kept }), pointer) => {
                let area = Rect::from_two_pos(*start, pointer);
                ui.painter_at(response.rect).rect_stroke(
                    area,
                    0,
                    Stroke::new(1.0, Palette::of(ui).accent),
                    StrokeKind::Inside,
                );
                let within = spots
                    .iter()
                    .filter(|it| it.handle.is_none() && area.contains(it.at))
                    .map(key_of);
                self.selection = kept.clone();
                self.selection
                    .0
                    .extend(within.map(|(track, key)| (track.node.clone(), key.tick)));
            }
            (
                Some(Drag::Keys {
                    spot,
                    tracks,
                    selection,
                    scales,
                }),
                _,
            ) => {
                let travel = response.total_drag_delta()?;
                let (held, mut moved) = (&tracks[spot.track], selection.clone());
                let (ticks, rise) = (
                    f64::from(travel.x) * axis.grain(),
                    spot.channel
                        .map(|(it, grain)| (it, f64::from(travel.y) * grain)),
                );
                let centre = bench.tick();
                let (label, changed) = match (spot.handle, rise) {
                    (Some(side), Some((channel, rise))) => (
                        "Move handle",
                        vec![with_handle(
                            held,
                            spot.key,
                            channel,
                            side,
                            [ticks, rise],
                            modifiers.alt,
                        )],
                    ),
                    _ if *scales => {
                        let arm = held.keys[spot.key].tick - centre;
                        let factor = Some((arm + snapped(ui, ticks)) / arm)
                            .filter(|it| it.is_finite() && *it != 0.0)?;
                        (
                            "Scale keys",
                            moved.changed(tracks, |_, it| Some(scaled(it, centre, factor))),
                        )
                    }
                    _ => (
                        "Move keys",
                        moved.changed(tracks, |track, key| {
                            Some(shifted(
                                key,
                                snapped(ui, ticks),
                                rise.filter(|_| track.node == held.node),
                            ))
                        }),
                    ),
                };
                self.selection = moved;
                bench.write_tracks(label, &changed, Some(response.id));
            }
            (None, pointer) if response.clicked() => match nearest(pointer) {
                Some(spot) => {
                    let (track, key) = key_of(&spot);
                    self.selection.pick(track, key, modifiers.shift);
                }
                None if response.double_clicked() => return Some(pointer),
                None => self.selection.0.retain(|_| modifiers.shift),
            },
            _ => {}
        }
        None
    }
}

/// To a thousandth of `step`'s power of ten, so that files get no noise.
fn tidy(number: f64, step: f64) -> f64 {
    let grain = 10_f64.powf(step.abs().log10().floor() - 2.0);
    if grain > 0.0 {
        (number / grain).round() * grain
    } else {
        number
    }
}

fn shifted(mut key: Key, ticks: f64, rise: Option<(usize, f64)>) -> Key {
    key.tick += ticks;
    if let Some((channel, rise)) = rise {
        key.value[channel] += tidy(rise, rise);
    }
    key
}

/// Unless `is_alone`, the other handle turns to stay in line with it.
fn with_handle(
    track: &Track,
    key: usize,
    channel: usize,
    side: usize,
    travel: [f64; 2],
    is_alone: bool,
) -> Track {
    let mut handles = track.with_curve(channel, |it| it.handles(key));
    let forwards = if side == 0 { -1.0 } else { 1.0 };
    let ticks = forwards * (forwards * (handles[side][0] + travel[0])).max(0.01);
    handles[side] = [ticks, handles[side][1] + travel[1]];
    if !is_alone {
        handles[1 - side][1] = handles[1 - side][0] * handles[side][1] / ticks;
    }
    let mut track = track.clone();
    track.keys[key].handles[channel] = nalgebra::Vector4::from_iterator(
        handles
            .as_flattened()
            .iter()
            .map(|it| tidy(*it, *it / 10.0) as f32),
    );
    track
}
