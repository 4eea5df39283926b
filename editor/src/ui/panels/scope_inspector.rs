//! What the inspector shows when no node is selected: the scene, a subgraph or a wire.

use egui::{Align, Id, Layout, RichText, Ui, WidgetType};
use egui_phosphor::regular as icon;
use fieldroute_core::{Access, Edit, FieldInfo, LengthUnit, Name, ScopeName, UpAxis, Value};

use crate::ui::commands::GraphCommand;
use crate::ui::editing::{Link, Source};
use crate::ui::widgets::{
    ValueChange, command_item, committed_text, icon_button, label_as, value_editor,
};
use crate::ui::workbench::Workbench;

pub(super) fn scope_inspector(ui: &mut Ui, bench: &mut Workbench) {
    match bench.here().name.clone() {
        ScopeName::Prototype(name) => subgraph(ui, bench, &name),
        _ => scene(ui, bench),
    }
}

fn scene(ui: &mut Ui, bench: &mut Workbench) {
    let document = bench.scene.document();
    ui.heading(&bench.scene.title);
    ui.weak(format!(
        "Nodes: {}. Routes: {}.",
        document.scene.nodes.len(),
        document.scene.routes.len()
    ));
    let infos = document
        .scene
        .nodes
        .values()
        .take(50)
        .filter(|it| &*it.type_name == "WorldInfo");
    for info in infos.filter_map(|it| it.fields.get("info")) {
        if let fieldroute_core::Authored::Value(Value::MFString(lines)) = info {
            for line in lines.iter().take(10) {
                ui.label(&**line);
            }
        }
    }
    ui.separator();
    let frequency = Value::SFDouble(document.physics.frequency);
    let change = ui.horizontal(|ui| {
        ui.label("Steps a second");
        value_editor(
            ui,
            "Frequency",
            &FieldInfo::new("frequency", Access::InputOutput, frequency.clone()).at_least(1.0),
            &frequency,
        )
    });
    match change.inner {
        Some(ValueChange::Number(_, hertz)) => {
            bench.set_physics("Set frequency", Some(Id::new("frequency")), |it| {
                it.frequency = hertz
            })
        }
        Some(ValueChange::Unreadable(why)) => bench.refuse(&why),
        _ => {}
    }
    units(ui, bench);
    ui.separator();
    ui.weak("Select a node to see its fields. F1 lists the keys and gestures.");
}

fn units(ui: &mut Ui, bench: &mut Workbench) {
    const HELP: &str = "How numbers are shown and typed. It moves nothing, and changes no result.";
    let mut units = bench.scene.document().units;
    ui.horizontal(|ui| {
        ui.label("Lengths in").on_hover_text(HELP);
        LengthUnit::ALL
            .iter()
            .for_each(|it| _ = ui.selectable_value(&mut units.length, *it, it.symbol()));
    });
    ui.horizontal(|ui| {
        ui.label("Axis").on_hover_text(HELP);
        UpAxis::ALL.iter().for_each(|it| {
            _ = ui.selectable_value(&mut units.up, *it, format!("{} up", it.symbol()))
        });
    });
    if units != bench.scene.document().units {
        bench.apply("Set units", Edit::SetUnits(units), None);
    }
}

fn subgraph(ui: &mut Ui, bench: &mut Workbench, name: &Name) {
    ui.heading("Subgraph");
    let (response, typed) = committed_text(ui, Id::new(("subgraph", name)), name, false);
    label_as(&response, WidgetType::TextEdit, "Subgraph name");
    if let Some(new) = typed {
        return bench.rename_subgraph(&new);
    }
    ui.separator();
    ui.strong("Exposed fields");
    let declares = bench
        .scene
        .document()
        .prototypes
        .get(name)
        .map(|it| it.declares.clone())
        .unwrap_or_default();
    for field in declares {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if icon_button(ui, icon::TRASH, &format!("Remove {}", field.name)).clicked() {
                    bench.change("Remove field", |draft, _| {
                        draft.redeclare(&field.name, None)
                    });
                }
                ui.label(RichText::new(field.field_type().name()).small().weak());
                let (response, typed) =
                    committed_text(ui, Id::new(("exposed", &field.name)), &field.name, false);
                label_as(
                    &response,
                    WidgetType::TextEdit,
                    &format!("Name of {}", field.name),
                );
                if let Some(new) = typed {
                    bench.change("Rename field", |draft, _| {
                        draft.redeclare(&field.name, Some(&new))
                    });
                }
            });
        });
    }
    ui.weak("To expose another, right-click it on its card, or drag its pin onto the card of exposed fields.");
    ui.separator();
    command_item(ui, bench, GraphCommand::Leave);
}

pub(super) fn wire_inspector(ui: &mut Ui, bench: &mut Workbench, link: &Link) {
    match (&link.from, bench.here().route_of(link)) {
        (Source::Field(from), Some((_, route))) => {
            ui.heading("Route");
            ui.label(format!("From {from}\nto {}", link.to));
            let (mut is_muted, mut is_silent) = (route.muted, route.silent);
            let muting = ui
                .checkbox(&mut is_muted, "Muted")
                .on_hover_text("It carries nothing.");
            let help = "It waits for the first write, as X3D's routes do. Otherwise it also sends its source's value at load.";
            let silencing = ui
                .checkbox(&mut is_silent, "Silent at load")
                .on_hover_text(help);
            if muting.changed() || silencing.changed() {
                bench.change("Change route", |draft, _| {
                    draft.change_route(link, |it| (it.muted, it.silent) = (is_muted, is_silent))
                });
            }
        }
        (from, _) => {
            ui.heading("Structure wire");
            ui.label(format!("{} holds {}", link.to, from.node()));
        }
    }
    command_item(ui, bench, GraphCommand::Delete);
}
