//! The choices for each part and each suggestion.

use egui::{ComboBox, Grid, RichText, Ui, WidgetType};
use fieldroute_nodes::cad::{
    Bond, COLLIDERS, Joining, Options, Outcome, PartRow, SUBSTANCES, Verdict,
};
use nalgebra::Point3;

use crate::cad::wording;
use crate::ui::widgets::label_as;

/// Every row is laid out in each frame.
const MOST_ROWS: usize = 300;

/// Gives what is chosen, if that is new.
fn menu<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    shown: &str,
    now: T,
    choices: impl Iterator<Item = (T, String)>,
) -> Option<T> {
    let mut chosen = now;
    let menu = ComboBox::from_id_salt(label)
        .width(64.0)
        .selected_text(shown)
        .show_ui(ui, |ui| {
            choices.for_each(|(choice, text)| _ = ui.selectable_value(&mut chosen, choice, text));
        });
    label_as(&menu.response, WidgetType::ComboBox, label);
    Some(chosen).filter(|it| *it != now)
}

fn say_if_cut_short(ui: &mut Ui, count: usize) {
    if let Some(more @ 1..) = count.checked_sub(MOST_ROWS) {
        ui.weak(format!(
            "And {more} more, which can be changed in the inspector afterwards."
        ));
    }
}

/// Gives the anchor of the one that the pointer is on.
pub(super) fn suggestions(
    ui: &mut Ui,
    outcome: &Outcome,
    options: &mut Options,
) -> Option<Point3<f32>> {
    if outcome.joinings.is_empty() {
        ui.weak("There are none.");
    }
    let (moving, others): (Vec<_>, Vec<_>) =
        outcome.joinings.iter().partition(|it| it.suggested.moves());
    let mut pointed_at = None;
    for (place, joining) in moving.into_iter().chain(others).take(MOST_ROWS).enumerate() {
        if ui
            .push_id(place, |ui| suggestion(ui, joining, options))
            .response
            .contains_pointer()
        {
            pointed_at = Some(joining.anchor);
        }
    }
    say_if_cut_short(ui, outcome.joinings.len());
    pointed_at
}

fn suggestion(ui: &mut Ui, joining: &Joining, options: &mut Options) {
    let title = joining.parts.join(" and ");
    let verdict = options.verdicts.iter().find(|it| it.parts == joining.parts);
    let now = verdict.map_or(joining.bond, |it| it.bond);
    let chosen = ui.horizontal(|ui| {
        let mut is_accepted = now != Bond::None;
        let tick = ui.checkbox(&mut is_accepted, "");
        label_as(&tick, WidgetType::Checkbox, &format!("Accept {title}"));
        let changed = menu(
            ui,
            &format!("Kind of {title}"),
            now.name(),
            now,
            Bond::ALL.into_iter().map(|it| (it, it.name().into())),
        );
        ui.label(&title);
        ui.weak(format!("{:.0}%", 100.0 * joining.confidence))
            .on_hover_text("Confidence");
        changed.or(tick.changed().then_some(if is_accepted {
            joining.suggested
        } else {
            Bond::None
        }))
    });
    ui.label(RichText::new(&joining.reason).small().weak());
    if let Some(bond) = chosen.inner {
        options.verdicts.retain(|it| it.parts != joining.parts);
        options
            .verdicts
            .extend((bond != joining.suggested).then(|| Verdict {
                parts: joining.parts.clone(),
                bond,
            }));
    }
}

pub(super) fn parts(ui: &mut Ui, outcome: &Outcome, options: &mut Options) {
    let [before, after] = outcome.totals();
    ui.weak(format!(
        "{} meshes, {} points and {} triangles are drawn. {} colliders are made from {} points and {} triangles.",
        before.objects, before.points, before.triangles, after.objects, after.points, after.triangles
    ));
    Grid::new("parts").striped(true).show(ui, |ui| {
        for heading in ["Part", "Fixed", "Body", "Collider", "Mass"] {
            ui.weak(heading);
        }
        ui.end_row();
        for row in outcome.parts.iter().take(MOST_ROWS) {
            part(ui, row, outcome, options);
            ui.end_row();
        }
    });
    say_if_cut_short(ui, outcome.parts.len());
}

fn part(ui: &mut Ui, row: &PartRow, outcome: &Outcome, options: &mut Options) {
    let name = &row.name;
    ui.label(name);
    let mut is_fixed = options.fixed.contains(name);
    let tick = ui.add_enabled(
        !row.is_animated,
        egui::Checkbox::new(&mut is_fixed, "")
            .indeterminate(row.is_fixed && !options.fixed.contains(name)),
    );
    label_as(&tick, WidgetType::Checkbox, &format!("Fix {name}"));
    if tick.changed() {
        options.fixed.retain(|it| it != name);
        options.fixed.extend(is_fixed.then(|| name.clone()));
    }

    let leader = options
        .merges
        .iter()
        .find(|it| it[1] == *name)
        .map(|it| it[0].clone());
    let others = outcome
        .parts
        .iter()
        .filter(|it| it.name != *name)
        .map(|it| (Some(&*it.name), format!("With {}", it.name)));
    let choices = std::iter::once((None, "As suggested".into())).chain(others);
    if let Some(chosen) = menu(
        ui,
        &format!("Body of {name}"),
        row.body.as_deref().unwrap_or_default(),
        leader.as_deref(),
        choices,
    ) {
        options.merges.retain(|it| it[1] != *name);
        options
            .merges
            .extend(chosen.map(|it| vec![it.into(), name.clone()]));
    }

    let word = |it: &'static str| {
        (
            Some(it),
            if it == "NONE" {
                "leave out".into()
            } else {
                it.to_lowercase()
            },
        )
    };
    let colliders = COLLIDERS.iter().copied().map(word).collect();
    choose(
        ui,
        &format!("Collider of {name}"),
        &wording::collider(row),
        name,
        &mut options.colliders,
        colliders,
    );
    let substances = std::iter::once((None, "as the model suggests".into()))
        .chain(SUBSTANCES.iter().copied().map(word));
    choose(
        ui,
        &format!("Substance of {name}"),
        &wording::mass(row),
        name,
        &mut options.substances,
        substances.collect(),
    );
}

fn choose(
    ui: &mut Ui,
    label: &str,
    shown: &str,
    part: &str,
    made: &mut Vec<(String, &'static str)>,
    choices: Vec<(Option<&'static str>, String)>,
) {
    let now = made.iter().find(|it| it.0 == part).map(|it| it.1);
    if let Some(chosen) = menu(ui, label, shown, now, choices.into_iter()) {
        made.retain(|it| it.0 != part);
        made.extend(chosen.map(|it| (part.into(), it)));
    }
}
