//! A haptic device's force over the last few seconds, at the force loop's own rate.

use egui::Ui;
use egui_plot::{AxisHints, Corner, Legend, Line, LineStyle, Plot};
use fieldroute_haptics::ForceSample;

use super::plots::{COLORS, thinned};
use crate::ui::theme::Palette;

const HEIGHT: f32 = 150.0;

pub(super) fn force_plot(ui: &mut Ui, device: usize, history: &[ForceSample]) {
    let palette = Palette::of(ui);
    let now = history.last().map_or(0.0, |it| it.time);
    let line = |name: &str, value: &dyn Fn(&ForceSample) -> f64| {
        let points: Vec<[f64; 2]> = history
            .iter()
            .map(|it| [it.time - now, value(it)])
            .collect();
        Line::new(name, thinned(&points))
    };
    let axis = |hints: AxisHints<'static>, unit: &'static str| {
        hints.formatter(move |mark, _| format!("{} {unit}", mark.value as f32))
    };
    Plot::new(("force", device))
        .height(HEIGHT)
        .include_x(-5.0)
        .include_y(-0.5)
        .include_y(1.0)
        .allow_scroll(false)
        .grid_color(palette.faint.gamma_multiply(0.5))
        .legend(
            Legend::default()
                .position(Corner::LeftTop)
                .follow_insertion_order(true),
        )
        .custom_x_axes(vec![axis(
            AxisHints::new_x().label_spacing(24.0..=32.0),
            "s",
        )])
        .custom_y_axes(vec![axis(
            AxisHints::new_y().label_spacing(12.0..=18.0),
            "N",
        )])
        .show(ui, |plot| {
            for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
                plot.line(line(name, &|it| it.sent[axis]).color(COLORS[axis]));
            }
            plot.line(
                line("asked", &|it| it.wanted)
                    .color(palette.faint)
                    .style(LineStyle::dashed_dense()),
            );
        });
}
