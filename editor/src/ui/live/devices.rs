//! The window's haptic devices. They stay open while scenes come and go.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use fieldroute_devices::{Pointer, Spec};
use fieldroute_haptics::{Notice, Station};

use super::handle::Live;
use crate::rig::Rig;

#[derive(Default)]
pub struct Devices {
    rig: Option<Rig>,
    /// Whether the user has chosen them. The mouse that comes by itself goes when it has no work.
    is_chosen: bool,
    opening: Option<Receiver<Result<Rig, String>>>,
    /// Counts the changes of `rig`.
    generation: u64,
    /// Why the last choice could not be opened.
    pub refusal: Option<String>,
}

impl Devices {
    pub fn new(rig: Option<Rig>) -> Self {
        Self {
            is_chosen: rig.is_some(),
            generation: rig.is_some().into(),
            rig,
            ..Self::default()
        }
    }

    pub fn station(&self) -> Option<&Station> {
        self.rig.as_ref().map(|it| &it.station)
    }

    pub fn specs(&self) -> Vec<Spec> {
        self.rig
            .as_ref()
            .map_or_else(|| vec![Spec::default()], |it| it.specs.clone())
    }

    pub fn pointer(&mut self) -> Option<&mut Pointer> {
        self.rig.as_mut()?.pointer.as_mut()
    }

    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// Whether it has any but the mouse. Those can be lost and found while nothing else happens.
    pub fn may_bring_news(&self) -> bool {
        self.is_opening() || self.specs().iter().any(|it| *it != Spec::default())
    }

    pub fn is_armed(&self) -> bool {
        self.station()
            .is_some_and(|it| it.status().devices.iter().all(|it| it.is_armed))
    }

    pub fn arm(&self, is_armed: bool) {
        self.station().iter().for_each(|it| it.arm(is_armed));
    }

    /// Closes the devices, and opens others, disarmed. Both can be slow, and happen on a thread.
    pub fn choose(&mut self, specs: Vec<Spec>, window: &egui::Context) {
        self.arm(false);
        let (old, window) = (self.rig.take(), window.clone());
        let (sender, receiver) = channel();
        std::thread::spawn(move || {
            old.iter().for_each(|it| it.station.close());
            // With no one waiting, the devices close again.
            let _ = sender.send(Rig::open(&specs));
            window.request_repaint();
        });
        (self.opening, self.refusal, self.is_chosen) = (Some(receiver), None, true);
        self.generation += 1;
    }

    /// Call it in every frame. It sees that the running scene has the devices, and gives their news.
    pub fn serve(&mut self, live: &mut Live) -> Vec<Notice> {
        let is_wanted = live.frame().is_haptic;
        let outcome = |it: &Receiver<_>| match it.try_recv() {
            Ok(opened) => Some(opened),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("the device's driver failed".into())),
        };
        if let Some(opened) = self.opening.as_ref().and_then(outcome) {
            (self.opening, self.is_chosen) = (None, opened.is_ok());
            self.take(opened);
        } else if !self.is_chosen && live.has_frame() && self.rig.is_some() != is_wanted {
            match self.rig.take() {
                Some(_) => self.generation += 1,
                None => self.take(Rig::open(&[])),
            }
        }
        live.use_devices(self.generation, self.station());
        self.station()
            .map(Station::take_notices)
            .unwrap_or_default()
    }

    fn take(&mut self, opened: Result<Rig, String>) {
        match opened {
            Ok(rig) => {
                self.rig = Some(rig);
                self.generation += 1;
            }
            Err(why) => self.refusal = Some(why),
        }
    }
}
