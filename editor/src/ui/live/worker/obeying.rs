//! Carries out the window's orders.

use fieldroute_core::{Declared, Edit, Endpoint, Input, Value};
use fieldroute_nodes::Gesture;
use fieldroute_nodes::library::Timeline;
use fieldroute_nodes::timeline::Span;

use super::Worker;
use crate::ui::live::observer::Observer;
use crate::ui::live::order::{Order, Timed};
use crate::ui::live::recorder::Recorder;

impl Worker {
    pub(super) fn obey(&mut self, orders: impl Iterator<Item = Order>) {
        // An edit may load the scene afresh, so those that have piled up go in as one.
        let mut edits = Vec::new();
        for order in orders {
            self.orders_done += 1;
            if !matches!(order, Order::Edit(_) | Order::Watch(_) | Order::Look(_)) {
                self.apply(&mut edits);
            }
            match order {
                Order::Edit(edit) => edits.push(edit),
                Order::Play(is_playing) => self.set_playing(is_playing),
                Order::Step => self.step_once(),
                Order::Seek(seconds) => self.seek(seconds),
                Order::Simulate(is_wanted) => self.simulate_ahead(is_wanted),
                Order::Speed(speed) => {
                    self.transport.own_speed = speed;
                    self.transport.move_to(self.transport.playhead);
                }
                Order::Watch(watch) => {
                    self.sweeps.watch(&watch.traced, &watch.trailed);
                    self.watch = watch;
                }
                Order::SendAt(timed) => self.timed.push((timed, false)),
                Order::Look(look) => self.look = Some(look),
                Order::Devices(station) => self.simulation.use_devices(station.as_ref()),
                Order::Record(recorder) => {
                    self.record(Recorder::flush);
                    self.recorder = recorder;
                    if self.is_present() {
                        self.record_row();
                    }
                }
                Order::MakeTake => self.take = Some(self.simulation.take()),
                Order::ForgetInputs => {
                    self.simulation.reset();
                    self.start_over();
                }
                Order::MoveTo(folder) => self.move_to_folder(&folder),
                input => self.offer(input),
            }
            self.send_due();
        }
        self.apply(&mut edits);
    }

    /// Whether an edit takes effect in the run as it stands, which otherwise starts over.
    pub(super) fn is_edited_in_mid_run(&self) -> bool {
        self.transport.span.is_none()
            && self.is_present()
            && (self.transport.is_playing() || !self.transport.is_scrubbed)
    }

    fn apply(&mut self, edits: &mut Vec<Edit>) {
        if edits.is_empty() {
            return;
        }
        let edit = Edit::Batch(std::mem::take(edits));
        let adds_timeline = |it: &Edit| matches!(it, Edit::AddNode { node, .. } if &*node.type_name == Timeline::NAME);
        let is_live = self.is_edited_in_mid_run() && !edit.steps().any(adds_timeline);
        let applied = if is_live {
            self.simulation.apply(&edit)
        } else {
            self.simulation.revise(&edit)
        };
        if let Err(why) = applied {
            self.failures.push(format!(
                "the running scene refused an edit ({why}): reset it"
            ));
        }
        if edit.is_layout_only() {
            return;
        }
        self.observer = Observer::default();
        self.transport.span = Span::of(self.simulation.document()).map(|it| it.1);
        (self.transport.is_held_back, self.is_cancelled) = (false, false);
        if !is_live {
            self.sweeps.start_over();
            self.transport.move_to(self.transport.playhead);
        }
    }

    /// Input takes the run over at the playhead. What only passes by does not, and is heard in the present alone.
    fn offer(&mut self, input: Order) {
        let is_passing = matches!(
            input,
            Order::Point(Gesture::Move | Gesture::Release, ..)
                | Order::Bump(_)
                | Order::PullTo(_)
                | Order::LetGo
        );
        let is_present = self.is_present() && self.waiting.is_empty();
        if is_present && (!is_passing || !self.simulation.has_later_inputs()) {
            self.hear(input, is_passing);
        } else if !is_passing || !self.waiting.is_empty() {
            self.waiting.push(input);
        }
    }

    pub(super) fn hear(&mut self, input: Order, is_passing: bool) {
        if !is_passing {
            self.simulation.drop_later_inputs();
            self.transport.is_held_back = true;
        }
        let logged = self.simulation.inputs().len();
        match input {
            Order::Send(field, value) => self.send(field, value),
            Order::Grab(body, at) => {
                let held = self.simulation.grab(&body, at);
                self.failures.extend(held.err().map(|why| why.to_string()));
            }
            Order::PullTo(target) => self.simulation.pull_to(target),
            Order::LetGo => self.simulation.let_go(),
            Order::Point(gesture, ray, hit) => self.simulation.point(gesture, ray, hit),
            Order::Key(key, is_down) => self.simulation.key(&key, is_down),
            Order::Bump(item) => self.simulation.bump(item),
            _ => {}
        }
        if !is_passing || self.simulation.inputs().len() != logged {
            self.sweeps.forget_future(&self.simulation);
        }
    }

    fn send(&mut self, field: Endpoint, value: Value) {
        let sent = self
            .simulation
            .send(Input::new(self.simulation.tick(), field, value));
        self.failures.extend(sent.err().map(|why| why.to_string()));
    }

    pub(super) fn send_due(&mut self) {
        for place in 0..self.timed.len() {
            let (timed, is_sent) = &mut self.timed[place];
            if *is_sent || self.simulation.tick_at(timed.seconds) > self.simulation.tick() {
                continue;
            }
            *is_sent = true;
            let Timed { field, value, .. } = timed.clone();
            let old = self.simulation.value(&field).map_err(|why| why.to_string());
            match old.and_then(|old| Value::parse(old.field_type(), &value)) {
                Ok(value) => self.send(field, value),
                Err(why) => self.failures.push(format!("--set {field}: {why}")),
            }
        }
    }

    pub(super) fn record_row(&mut self) {
        let written = self
            .recorder
            .as_mut()
            .map(|it| it.write_row(&mut self.simulation));
        self.record(|_| written.unwrap_or(Ok(())));
    }

    /// A failure ends the recording.
    pub(super) fn record(&mut self, work: impl FnOnce(&mut Recorder) -> Result<(), String>) {
        if let Some(Err(why)) = self.recorder.as_deref_mut().map(work) {
            self.failures.push(why);
            self.recorder = None;
        }
    }
}
