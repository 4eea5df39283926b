//! An editor for a value of any type but nodes.

use egui::{
    Align2, ComboBox, CursorIcon, Id, Response, Sense, TextStyle, Ui, UiBuilder, WidgetInfo,
    WidgetType, vec2,
};
use fieldroute_core::{Access, Color, ColorRgba, Endpoint, FieldInfo, FieldType, Value};

use super::buttons::label_as;
use super::numbers::{brief_part, dragged_number, exact_text, parse_number, summary, with_number};
use super::text::{committed_text, is_typing};
use crate::columns::component_names;
use crate::ui::workbench::Workbench;

/// A longer list is too much for a text box.
const MOST_TYPED: usize = 200;

/// What the user did to a value.
pub enum ValueChange {
    Whole(Value),
    /// One of its numbers. Several nodes edited at once keep their others.
    Number(usize, f64),
    /// Typed something unreadable, for this reason.
    Unreadable(String),
}

impl ValueChange {
    pub fn typed_number(place: usize, text: &str) -> Self {
        parse_number(text).map_or_else(
            || Self::Unreadable(format!("`{text}` is not a number")),
            |it| Self::Number(place, it),
        )
    }

    pub fn applied_to(&self, old: &Value) -> Result<Value, String> {
        match self {
            Self::Whole(new) => Ok(new.clone()),
            Self::Number(place, number) => {
                with_number(old, *place, *number).ok_or_else(|| "that does not fit".into())
            }
            Self::Unreadable(why) => Err(why.clone()),
        }
    }
}

/// Makes one change to each of `fields`, as they show in the project's units. All that one press of the mouse does undoes together.
pub fn author(bench: &mut Workbench, fields: &[Endpoint], change: &ValueChange) {
    let changed = |field: &Endpoint| {
        let old = bench
            .shown_value(field)
            .ok_or_else(|| format!("{field} is not supported"))?;
        let old = bench.begin_change(field, old);
        let measure = bench.here().measure(field);
        let new = change.applied_to(&measure.shown(&old));
        Ok((
            field.clone(),
            measure.stored(&old, new.map_err(|why| format!("{field}: {why}"))?),
        ))
    };
    match fields
        .iter()
        .map(changed)
        .collect::<Result<Vec<_>, String>>()
    {
        Ok(values) => bench.set_values(values, Some(Id::new(fields))),
        Err(why) => bench.refuse(&why),
    }
}

/// Fills the width. `label` names it for screen readers, and must differ from all others shown.
pub fn value_editor(
    ui: &mut Ui,
    label: &str,
    info: &FieldInfo,
    value: &Value,
) -> Option<ValueChange> {
    let changed = |response: Response, kind, new: Value| {
        label_as(&response, kind, label);
        response.changed().then_some(ValueChange::Whole(new))
    };
    let field_type = info.field_type();
    match value {
        Value::SFBool(old) => {
            let mut new = *old;
            changed(ui.checkbox(&mut new, ""), WidgetType::Checkbox, new.into())
        }
        Value::SFColor(Color(rgb)) | Value::SFColorRGBA(ColorRgba([rgb @ .., _])) => {
            let mut bytes = rgb.map(|it| (it * 255.0).round() as u8);
            let swatch = ui.color_edit_button_srgb(&mut bytes);
            let picked = bytes
                .iter()
                .map(|it| (f64::from(*it) / 0.255).round() / 1000.0);
            let numbers: Vec<f64> = picked.chain(value.numbers().into_iter().skip(3)).collect();
            changed(
                swatch,
                WidgetType::ColorButton,
                Value::from_numbers(field_type, &numbers)?,
            )
            .or(number_boxes(ui, label, info, value))
        }
        Value::SFString(old) if !info.choices.is_empty() => {
            let mut chosen = &**old;
            let choices = |ui: &mut Ui| {
                for it in info.choices.iter() {
                    ui.selectable_value(&mut chosen, it, *it);
                }
            };
            let menu = ComboBox::from_id_salt(label)
                .width(ui.available_width())
                .height(520.0)
                .selected_text(&**old)
                .show_ui(ui, choices);
            label_as(&menu.response, WidgetType::ComboBox, label);
            (chosen != &**old).then(|| ValueChange::Whole(Value::SFString(chosen.into())))
        }
        Value::SFString(old) => {
            typed(ui, label, old, false).map(|it| ValueChange::Whole(Value::SFString(it.into())))
        }
        _ if !field_type.is_multiple()
            && matches!(field_type.numbers_per_element(), Some(1..=4)) =>
        {
            number_boxes(ui, label, info, value)
        }
        _ if value.element_count() > MOST_TYPED
            || matches!(field_type, FieldType::SFImage | FieldType::MFImage) =>
        {
            ui.weak(summary(value))
                .on_hover_text("Too long to edit here: change it in the file.");
            None
        }
        _ => {
            let text = value.to_string();
            let typed = typed(ui, label, &text, text.len() > 36)?;
            Some(
                Value::parse(field_type, &typed)
                    .map_or_else(ValueChange::Unreadable, ValueChange::Whole),
            )
        }
    }
}

fn typed(ui: &mut Ui, label: &str, current: &str, is_multiline: bool) -> Option<String> {
    let (response, text) = committed_text(ui, Id::new(label), current, is_multiline);
    label_as(&response, WidgetType::TextEdit, label);
    text
}

fn number_boxes(ui: &mut Ui, label: &str, info: &FieldInfo, value: &Value) -> Option<ValueChange> {
    const SPACING: f32 = 3.0;
    let count = value.numbers().len();
    let width = (ui.available_width() - SPACING * (count - 1) as f32) / count as f32;
    let names = component_names(info.field_type());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = SPACING;
        let number_box = |place: usize| {
            let label = names
                .get(place)
                .map_or(label.to_owned(), |it| format!("{label} {it}"));
            number_box(ui, &label, width.floor(), info, value, place)
        };
        (0..count).map(number_box).fold(None, Option::or)
    })
    .inner
}

/// Dragged, it changes by steps. Clicked or tabbed to, it takes typing. egui's own drops the typing
/// when the value moves, as running values do, and drops a slip of the keys without a word.
fn number_box(
    ui: &mut Ui,
    label: &str,
    width: f32,
    info: &FieldInfo,
    value: &Value,
    place: usize,
) -> Option<ValueChange> {
    let id = Id::new(label);
    let (rect, _) = ui.allocate_exact_size(
        vec2(width.max(20.0), ui.spacing().interact_size.y),
        Sense::hover(),
    );
    if is_typing(ui, id) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
        return typed(ui, label, &exact_text(value, place), false)
            .map(|it| ValueChange::typed_number(place, &it));
    }
    let number = value.numbers()[place];
    let response = ui
        .interact(rect, id, Sense::click_and_drag())
        .on_hover_cursor(CursorIcon::ResizeHorizontal);
    response.widget_info(|| WidgetInfo {
        label: Some(label.into()),
        ..WidgetInfo::drag_value(true, number)
    });
    let look = ui.style().interact(&response);
    ui.painter()
        .rect_filled(rect, look.corner_radius, look.bg_fill);
    let text = brief_part(&value.numbers(), place, (width / 7.5) as usize);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        TextStyle::Body.resolve(ui.style()),
        look.text_color(),
    );
    if response.clicked() {
        response.request_focus();
    } else if response.drag_started() {
        ui.data_mut(|it| it.insert_temp(id, number));
    }
    let dragged = dragged_number(
        info,
        ui.data(|it| it.get_temp(id))?,
        response.total_drag_delta()?.x,
    );
    (with_number(value, place, dragged)? != *value).then_some(ValueChange::Number(place, dragged))
}

/// One number that is no field's, in a box of this width.
pub fn number_editor(
    ui: &mut Ui,
    bench: &mut Workbench,
    label: &str,
    number: f64,
    width: f32,
) -> Option<f64> {
    let value = Value::SFFloat(number as f32);
    let info = FieldInfo::new(label, Access::InputOutput, value.clone());
    match number_box(ui, label, width, &info, &value, 0)? {
        ValueChange::Number(_, number) => return Some(number),
        ValueChange::Unreadable(why) => bench.refuse(&why),
        ValueChange::Whole(_) => {}
    }
    None
}
