//! Editing in place, over a card or a note.

use egui::{Area, Frame, Id, Key, Order, Popup, Rect, Ui, WidgetType};
use fieldroute_core::{Endpoint, Name};

use super::view::View;
use crate::ui::widgets::{ValueChange, author, committed_text, exact_text, label_as, value_editor};
use crate::ui::workbench::Workbench;

pub(super) enum Subject {
    /// One of a field's numbers.
    Number(Endpoint, usize),
    Value(Endpoint),
    Name(Name),
    Note(usize),
}

pub(super) struct Inline {
    subject: Subject,
    /// On the canvas.
    area: Rect,
    has_begun: bool,
}

impl Inline {
    pub fn new(subject: Subject, area: Rect) -> Self {
        Self {
            subject,
            area,
            has_begun: false,
        }
    }

    /// Says whether it stays open.
    pub fn show(&mut self, ctx: &egui::Context, view: &View, bench: &mut Workbench) -> bool {
        let rect = view.rect_on_screen(self.area);
        let area = Area::new(Id::new("inline editor"))
            .order(Order::Middle)
            .fixed_pos(rect.min)
            .fade_in(false);
        let shown = area.show(ctx, |ui| {
            let is_open = match &self.subject {
                Subject::Value(field) => {
                    Frame::popup(ui.style())
                        .show(ui, |ui| edit_value(ui, field, bench))
                        .inner
                }
                _ => {
                    ui.set_width(rect.width().max(72.0));
                    self.edit_text(ui, bench)
                }
            };
            let has_begun = std::mem::replace(&mut self.has_begun, !ui.is_sizing_pass());
            is_open.map(|it| it || !has_begun)
        });
        let is_dismissed =
            matches!(self.subject, Subject::Value(_)) && !Popup::is_any_open(ctx) && {
                let is_elsewhere = |it: &egui::InputState| {
                    it.pointer
                        .press_origin()
                        .is_some_and(|it| !shown.response.rect.contains(it))
                };
                ctx.input(|it| {
                    (it.pointer.any_pressed() && is_elsewhere(it))
                        || it.key_pressed(Key::Escape)
                        || it.key_pressed(Key::Enter)
                })
            };
        shown.inner == Some(true) && !is_dismissed
    }

    fn edit_text(&self, ui: &mut Ui, bench: &mut Workbench) -> Option<bool> {
        let (current, is_multiline) = match &self.subject {
            Subject::Number(field, place) => {
                (exact_text(&bench.measured_value(field)?, *place), false)
            }
            Subject::Name(name) => (name.to_string(), false),
            Subject::Note(note) => bench
                .here()
                .scope
                .notes
                .get(*note)
                .map(|it| (it.text.clone(), !it.is_frame))?,
            Subject::Value(_) => return None,
        };
        let id = Id::new("inline text");
        if !self.has_begun {
            ui.memory_mut(|it| it.request_focus(id));
        }
        let (response, typed) = committed_text(ui, id, &current, is_multiline);
        label_as(&response, WidgetType::TextEdit, "Edit in place");
        match (&self.subject, typed) {
            (Subject::Number(field, place), Some(text)) => author(
                bench,
                std::slice::from_ref(field),
                &ValueChange::typed_number(*place, &text),
            ),
            (Subject::Name(name), Some(text)) => bench.rename(name, &text),
            (Subject::Note(note), Some(text)) => bench.set_note_text(*note, text),
            _ => {}
        }
        Some(ui.memory(|it| it.has_focus(id)))
    }
}

fn edit_value(ui: &mut Ui, field: &Endpoint, bench: &mut Workbench) -> Option<bool> {
    let (info, value) = (bench.here().field(field)?, bench.measured_value(field)?);
    let info = bench.here().measure(field).info(&info);
    ui.set_width(230.0);
    ui.weak(field.to_string());
    let change = ui
        .horizontal(|ui| value_editor(ui, &format!("{field} in place"), &info, &value))
        .inner;
    if let Some(it) = &change {
        author(bench, std::slice::from_ref(field), it);
    }
    Some(true)
}
