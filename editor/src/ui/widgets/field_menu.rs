//! What can be learnt of a field and done to it, on a card and in the inspector alike.

use egui::{Button, Ui, WidgetType};
use egui_phosphor::regular as icon;
use fieldroute_core::{Endpoint, FieldInfo, ScopeName};

use super::buttons::label_as;
use super::numbers::summary;
use crate::ui::commands::{Command, Pane};
use crate::ui::editing::{Measure, Pin, Source};
use crate::ui::live::Traces;
use crate::ui::workbench::{Purpose, Request, Workbench};

pub fn field_help(ui: &mut Ui, info: &FieldInfo, measure: Measure) {
    let info = &measure.info(info);
    ui.strong(&*info.name);
    if !info.help.is_empty() {
        ui.label(&info.help);
    }
    let default = (info.access.is_authored() && !info.field_type().is_node())
        .then(|| format!("default {}", summary(&info.default)));
    let unit = Some(measure.symbol()).filter(|it| !it.is_empty());
    let facts = [
        Some(info.field_type().to_string()),
        Some(info.access.name().into()),
        unit,
        info.range_text(),
        default,
    ];
    ui.weak(facts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    if let Some(reason) = info.no_effect {
        ui.colored_label(ui.visuals().warn_fg_color, format!("No effect: {reason}."));
    }
}

/// The lines of a field's menu. `fields` is that field of each node being edited.
pub fn field_menu(ui: &mut Ui, bench: &mut Workbench, fields: &[Endpoint], info: &FieldInfo) {
    let Some(first) = fields.first() else {
        return;
    };
    let mut item = |is_offered: bool, icon: &str, title: &str| {
        is_offered && {
            let response = ui.add(Button::new(format!("{icon}  {title}")));
            label_as(&response, WidgetType::Button, title);
            response.clicked()
        }
    };
    let here = bench.here();
    let is_own = &*first.node == Endpoint::SELF;
    let is_authored = fields.iter().any(|it| here.authored(it).is_some());
    let is_pinned = here
        .scope
        .pins
        .get(&first.node)
        .is_some_and(|it| it.contains(&first.field));
    let can_expose = *here.name != ScopeName::Scene && !is_own && fields.len() == 1;
    let running: Vec<Endpoint> = fields.iter().filter_map(|it| bench.running(it)).collect();
    let is_plotted = running.iter().all(|it| bench.traces.has(it));

    if item(
        is_authored && !info.holds_nodes(),
        icon::ARROW_COUNTER_CLOCKWISE,
        "Reset to default",
    ) {
        bench.change("Reset to default", |draft, _| {
            fields.iter().try_for_each(|it| draft.set(it, None))
        });
    }
    if item(
        !is_own,
        icon::PUSH_PIN,
        if is_pinned {
            "Unpin from the card"
        } else {
            "Pin to the card"
        },
    ) {
        bench.change("Pin field", |draft, _| {
            fields.iter().try_for_each(|it| draft.pin(it, !is_pinned))
        });
    }
    let can_plot = !running.is_empty() && Traces::can_plot(info.field_type());
    if item(
        can_plot,
        icon::CHART_LINE,
        if is_plotted { "Stop plotting" } else { "Plot" },
    ) {
        for field in &running {
            if bench.traces.has(field) == is_plotted {
                bench.toggle_plot(field);
            }
        }
        bench.ask(Command::Show(Pane::Plots));
    }
    let can_key = bench.here().keyframes_for(info).is_some();
    if item(can_key, icon::KEY, "Key or unkey at this tick") {
        bench.toggle_keys(fields);
    }
    let is_single = fields.len() == 1;
    if item(
        is_single && (info.access.receives() || info.holds_nodes()),
        icon::SIGN_IN,
        "Wire from…",
    ) {
        bench.requests.push(Request::Search(
            Purpose::Fill(Pin::Sink(first.clone())),
            None,
        ));
    }
    if item(
        is_single && info.access.sends() && !info.holds_nodes(),
        icon::SIGN_OUT,
        "Wire to…",
    ) {
        bench.requests.push(Request::Search(
            Purpose::Fill(Pin::Source(Source::Field(first.clone()))),
            None,
        ));
    }
    for (is_offered, as_output, title) in [
        (info.access.receives(), false, "Expose as an input"),
        (info.access.sends(), true, "Expose as an output"),
    ] {
        if item(can_expose && is_offered, icon::EXPORT, title) {
            bench.change("Expose field", |draft, _| draft.expose(first, as_output));
        }
    }
}
