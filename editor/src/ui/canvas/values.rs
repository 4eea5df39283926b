//! The values on a card's rows.

use egui::{Align2, Color32, Rect, pos2, vec2};
use egui_phosphor::regular as icon;
use fieldroute_core::{Authored, Color, ColorRgba, FieldInfo, FieldType, Kept, Value};

use super::brush::Brush;
use crate::ui::board::Row;
use crate::ui::widgets::{brief_part, summary};
use crate::ui::workbench::Workbench;

/// From a card's edge to its text.
pub(super) const PADDING: f32 = 11.0;
pub(super) const TEXT: f32 = 12.0;

/// How many numbers of a field have boxes of their own.
pub(super) fn number_count(info: &FieldInfo) -> Option<usize> {
    let field_type = info.field_type();
    let is_boxed = !field_type.is_multiple()
        && !matches!(field_type, FieldType::SFColor | FieldType::SFColorRGBA);
    field_type
        .numbers_per_element()
        .filter(|it| is_boxed && *it <= 4)
}

/// Where a row's value goes: a box for each number, or one for the whole.
pub(super) fn slots(row: &Row, rect: Rect) -> impl Iterator<Item = Rect> + use<> {
    let (count, width) = match (
        row.info().and_then(number_count),
        row.info().map(FieldInfo::field_type),
    ) {
        (Some(count), _) => (count, [64.0, 48.0, 41.0, 35.0][count - 1]),
        (_, Some(FieldType::SFBool)) => (1, 17.0),
        (_, Some(FieldType::SFColor | FieldType::SFColorRGBA)) => (1, 64.0),
        _ => (1, 110.0),
    };
    let right = rect.right() - PADDING;
    (1..=count).rev().map(move |it| {
        Rect::from_min_size(
            pos2(right + 2.0 - it as f32 * (width + 2.0), rect.top() + 2.0),
            vec2(width, 17.0),
        )
    })
}

/// Whether the row's value is the author's to set.
pub(super) fn is_editable(row: &Row) -> bool {
    !row.is_driven
        && row
            .info()
            .is_some_and(|it| it.access.is_authored() && !it.holds_nodes())
}

/// What a row has to show.
pub(super) enum Shown {
    Authored(Value),
    Running(Value),
    /// Nothing has needed the value, so it has not been computed.
    Unevaluated,
    Text(String),
}

impl Shown {
    /// Only if `computes` is a lazy value worked out for the occasion.
    pub fn of(bench: &mut Workbench, row: &Row, computes: bool) -> Self {
        let stored = Self::stored(bench, row, computes);
        let measured = |value: Value| match value.field_type().is_multiple()
            || bench.scene.document().units == Default::default()
        {
            true => value,
            false => bench.here().measure(&row.field).shown(&value),
        };
        match stored {
            Self::Authored(value) => Self::Authored(measured(value)),
            Self::Running(value) => Self::Running(measured(value)),
            other => other,
        }
    }

    fn stored(bench: &mut Workbench, row: &Row, computes: bool) -> Self {
        let authored = match (bench.here().authored(&row.field), row.info()) {
            (Some(Authored::Value(value)), _) => value.clone(),
            (Some(Authored::Kept(Kept::Json(text) | Kept::X3d(text))), _) => {
                return Self::Text(text.chars().take(40).collect());
            }
            (None, Some(info)) if !info.field_type().is_node() => info.default.clone(),
            (held, _) => {
                return Self::Text(match held.map_or(&[][..], Authored::nodes) {
                    [] => String::new(),
                    [one] => one.to_string(),
                    many => format!("{} nodes", many.len()),
                });
            }
        };
        let is_own = is_editable(row);
        if is_own && bench.live.frame().tick == 0 {
            return Self::Authored(authored);
        }
        match bench.reading(&row.field, computes).map(|it| it.value) {
            Some(Some(value))
                if !is_own || (value != authored && bench.live.has_followed_edits()) =>
            {
                Self::Running(value)
            }
            Some(None) => Self::Unevaluated,
            _ if is_own => Self::Authored(authored),
            _ => Self::Text(String::new()),
        }
    }

    pub fn paint(&self, brush: &Brush, row: &Row, rect: Rect) {
        let palette = brush.palette;
        let whole = slots(row, rect).fold(Rect::NOTHING, Rect::union);
        let remark = |text: &str| {
            brush.line(whole, Align2::RIGHT_CENTER, text, TEXT, palette.faint);
        };
        let (value, color) = match self {
            Self::Authored(value) => (value, palette.text),
            Self::Running(value) => (value, palette.running),
            Self::Unevaluated => return remark("lazy"),
            Self::Text(text) => return remark(text),
        };
        let numbers = row.info().and_then(number_count).map(|_| value.numbers());
        for (place, slot) in slots(row, rect).enumerate() {
            if is_editable(row) {
                brush.fill(slot, brush.radius(3.0), palette.well);
            }
            match (value, &numbers) {
                (_, Some(numbers)) => {
                    let text = brief_part(numbers, place, (slot.width() / 7.0) as usize);
                    brush.line(slot, Align2::CENTER_CENTER, &text, TEXT, color);
                }
                (Value::SFBool(true), _) => brush.icon(slot.center(), icon::CHECK, TEXT, color),
                (Value::SFBool(false), _) if is_editable(row) => {}
                (Value::SFBool(false), _) => brush.icon(slot.center(), icon::MINUS, TEXT, color),
                (Value::SFColor(Color(rgb)) | Value::SFColorRGBA(ColorRgba([rgb @ .., _])), _) => {
                    let [r, g, b] = rgb.map(|it| (it * 255.0) as u8);
                    brush.fill(
                        slot.shrink(1.0),
                        brush.radius(3.0),
                        Color32::from_rgb(r, g, b),
                    );
                }
                _ => {
                    brush.line(
                        slot.shrink2(vec2(4.0, 0.0)),
                        Align2::RIGHT_CENTER,
                        &summary(value),
                        TEXT,
                        color,
                    );
                }
            }
        }
    }
}
