//! Fields over time.

use egui::text::LayoutJob;
use egui::{Button, Color32, FontId, TextFormat, Ui, WidgetType};
use egui_phosphor::regular as icon;
use egui_plot::{AxisHints, Line, Plot, VLine};

use crate::columns::component_names;
use crate::ui::commands::FileCommand;
use crate::ui::theme::Palette;
use crate::ui::widgets::{command_button, label_as};
use crate::ui::workbench::Workbench;

/// More than a panel has pixels across.
const MOST_POINTS: usize = 3000;
pub(super) const COLORS: [Color32; 6] = [
    Color32::from_rgb(230, 96, 90),
    Color32::from_rgb(76, 175, 100),
    Color32::from_rgb(74, 144, 235),
    Color32::from_rgb(214, 160, 40),
    Color32::from_rgb(168, 116, 226),
    Color32::from_rgb(44, 178, 186),
];

pub fn plots(ui: &mut Ui, bench: &mut Workbench) {
    if bench.traces.all.is_empty() && bench.live.frame().recorded.is_none() {
        ui.weak("Right-click a field, on a card or in the inspector, and choose Plot.");
        return;
    }
    ui.horizontal_wrapped(|ui| legend(ui, bench));
    let time = AxisHints::new_x()
        .label_spacing(24.0..=32.0)
        .formatter(|mark, _| format!("{} s", mark.value as f32));
    let values = AxisHints::new_y().label_spacing(12.0..=18.0);
    let playhead = Palette::of(ui).accent;
    Plot::new("plots")
        .grid_color(Palette::of(ui).faint.gamma_multiply(0.5))
        .custom_x_axes(vec![time])
        .custom_y_axes(vec![values])
        .show(ui, |plot| {
            if !bench.live.frame().is_present {
                plot.vline(VLine::new("", bench.live.playhead()).color(playhead));
            }
            let components = bench.traces.all.iter().flat_map(|it| &it.components);
            for (points, color) in components.zip(COLORS.iter().cycle()) {
                for stretch in points
                    .split(|it| !it[1].is_finite())
                    .filter(|it| !it.is_empty())
                {
                    plot.line(Line::new("", thinned(stretch)).width(1.5).color(*color));
                }
            }
        });
}

/// The record button, and a chip for each field in the colours of its lines.
fn legend(ui: &mut Ui, bench: &mut Workbench) {
    let (palette, recorded) = (Palette::of(ui), bench.live.frame().recorded);
    command_button(ui, bench, FileCommand::Record.into(), recorded.is_some());
    if let Some(rows) = recorded {
        ui.colored_label(palette.error, format!("{rows} rows"));
    }
    let mut colors = COLORS.into_iter().cycle();
    let mut unwanted = None;
    for trace in &bench.traces.all {
        let names = trace.field_type.map_or(&[][..], component_names);
        let lines = (0..trace.components.len()).zip(&mut colors);
        let keys =
            lines.map(|(place, color)| (*names.get(place).unwrap_or(&icon::LINE_SEGMENT), color));
        let (field, mut text) = (trace.field.to_string(), LayoutJob::default());
        let remark = trace.is_missing.then_some(("(gone)", palette.warning));
        for (part, color) in [(&*field, palette.text)]
            .into_iter()
            .chain(keys)
            .chain(remark)
            .chain([(icon::X, palette.faint)])
        {
            text.append(
                part,
                3.0,
                TextFormat::simple(FontId::proportional(12.0), color),
            );
        }
        let chip = ui.add(Button::new(text).small());
        label_as(&chip, WidgetType::Button, &format!("Stop plotting {field}"));
        unwanted = unwanted.or(chip.clicked().then(|| trace.field.clone()));
    }
    if let Some(field) = unwanted {
        bench.toggle_plot(&field);
    }
}

/// Keeps the least and the greatest of each stretch, so that no spike is lost.
pub(super) fn thinned(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    if points.len() <= MOST_POINTS {
        return points.to_vec();
    }
    let extremes = |stretch: &[[f64; 2]]| {
        let (low, high) = stretch
            .iter()
            .fold((stretch[0], stretch[0]), |(low, high), it| {
                (
                    if it[1] < low[1] { *it } else { low },
                    if it[1] > high[1] { *it } else { high },
                )
            });
        if low[0] < high[0] {
            [low, high]
        } else {
            [high, low]
        }
    };
    points
        .chunks(points.len().div_ceil(MOST_POINTS / 2))
        .flat_map(extremes)
        .collect()
}
