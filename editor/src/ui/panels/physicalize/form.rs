//! The options that concern the whole model.

use egui::{CollapsingHeader, DragValue, Grid, Ui, WidgetType};
use fieldroute_core::{LengthUnit, UpAxis};
use fieldroute_nodes::cad::{Import, Model, Options};

use crate::cad::wording;
use crate::ui::theme::Palette;
use crate::ui::widgets::label_as;

pub(super) fn import(ui: &mut Ui, import: &mut Import, model: Option<&Model>, states_units: bool) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Drawn in");
        for &unit in LengthUnit::ALL {
            ui.selectable_value(&mut import.units, unit, unit.symbol());
        }
        ui.separator();
        for &up in UpAxis::ALL {
            ui.selectable_value(&mut import.up, up, format!("{} up", up.symbol()));
        }
    });
    if let Some(model) = model {
        let [wide, high, deep] = model.extents().map(wording::length);
        ui.weak(format!(
            "That makes it {wide} wide, {high} high and {deep} deep."
        ));
        if wording::doubt_units(model.size()).is_some()
            && !states_units
            && import.units == LengthUnit::Metre
        {
            ui.colored_label(
                Palette::of(ui).warning,
                "Its format states no unit. Is it in millimetres?",
            );
        }
    }
    ui.checkbox(&mut import.splits, "Split loose shells into parts");
}

/// A length that is kept in metres, and shown in millimetres.
fn millimetres(ui: &mut Ui, label: &str, help: &str, metres: f64) -> Option<f64> {
    let mut shown = 1e3 * metres;
    ui.label(label).on_hover_text(help);
    let response = ui
        .add(
            DragValue::new(&mut shown)
                .range(0.0..=1e7)
                .speed(0.05)
                .suffix(" mm"),
        )
        .on_hover_text(help);
    label_as(&response, WidgetType::DragValue, label);
    ui.end_row();
    response.changed().then_some(shown / 1e3)
}

pub(super) fn options(ui: &mut Ui, options: &mut Options) {
    if ui
        .checkbox(&mut options.finds_joints, "Find joints")
        .changed()
    {
        options.verdicts.clear();
    }
    CollapsingHeader::new("Preparing").show(ui, |ui| {
        Grid::new("preparing").show(ui, |ui| {
            let size = millimetres(
                ui,
                "Leave out parts under",
                "They are drawn, and neither collide nor weigh",
                options.least_size,
            );
            options.least_size = size.unwrap_or(options.least_size);
            let tolerance = millimetres(
                ui,
                "Collider tolerance",
                "How far a collider may stand out. 0 is 0.5% of the part's width",
                options.tolerance.into(),
            );
            options.tolerance = tolerance.map_or(options.tolerance, |it| it as f32);

            let mut kept = 100.0 * options.simplify_ratio.unwrap_or(1.0);
            ui.label("Triangles kept");
            let response = ui
                .add(DragValue::new(&mut kept).range(0.1..=100.0).suffix("%"))
                .on_hover_text("For colliders. What is drawn stays as it is");
            label_as(&response, WidgetType::DragValue, "Triangles kept");
            if response.changed() {
                options.simplify_ratio = Some(kept / 100.0).filter(|it| *it < 1.0);
            }
            ui.end_row();
            let error = millimetres(
                ui,
                "Simplify by at most",
                "How far simplifying may move a surface. 0 is no bound",
                options.simplify_error.into(),
            );
            options.simplify_error = error.map_or(options.simplify_error, |it| it as f32);

            ui.label("Floor");
            ui.horizontal(|ui| {
                for (choice, text) in [
                    (None, "If nothing is fixed"),
                    (Some(true), "Yes"),
                    (Some(false), "No"),
                ] {
                    ui.selectable_value(&mut options.floor, choice, text);
                }
            });
        });
    });
}
