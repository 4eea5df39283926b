//! One field in the inspector.

use egui::{
    Align, Button, Color32, Label, Layout, Popup, RichText, Sense, TextStyle, Ui, WidgetType, vec2,
};
use egui_phosphor::regular as icon;
use fieldroute_core::{Access, Authored, Endpoint, FieldInfo, FieldType, Name, Time, Value};

use crate::ui::editing::{Link, Pin, Source};
use crate::ui::theme::Palette;
use crate::ui::widgets::{
    author, field_help, field_menu, icon_button, key_button, label_as, number_editor, summary,
    value_editor,
};
use crate::ui::workbench::{Purpose, Request, Workbench};

/// The width of a value that shares its line with its name.
const NARROW: f32 = 72.0;

/// The width of the dot and the buttons on that line.
const BUTTONS: f32 = 64.0;

/// The field `info` of every one of `nodes`.
pub(super) fn field_row(ui: &mut Ui, bench: &mut Workbench, nodes: &[Name], info: &FieldInfo) {
    let fields: Vec<Endpoint> = nodes
        .iter()
        .map(|it| Endpoint::new(it.clone(), info.name.clone()))
        .collect();
    let field_type = info.field_type();
    let is_short = field_type == FieldType::SFBool
        || (!field_type.is_multiple() && field_type.numbers_per_element() == Some(1));
    let measure = bench.here().measure(&fields[0]);
    let info = &measure.info(info);
    let title = format!("{} ({})", info.name, measure.symbol());
    let title = ui.painter().layout_no_wrap(
        title,
        TextStyle::Body.resolve(ui.style()),
        Color32::PLACEHOLDER,
    );
    let is_narrow = is_short && title.size().x + NARROW + BUTTONS < ui.available_width();
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let menu = ui.add(
                Button::new(icon::DOTS_THREE_VERTICAL)
                    .frame(false)
                    .min_size(vec2(16.0, 0.0)),
            );
            label_as(&menu, WidgetType::Button, &format!("{} menu", fields[0]));
            Popup::menu(&menu).show(|ui| field_menu(ui, bench, &fields, info));
            if bench.here().keyframes_for(info).is_some() {
                key_button(ui, bench, &fields);
            }
            if is_narrow {
                ui.allocate_ui_with_layout(
                    vec2(NARROW, 20.0),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.set_min_width(NARROW);
                        value(ui, bench, &fields, info);
                    },
                );
            } else if info.holds_nodes()
                && icon_button(ui, icon::PLUS, &format!("Put a node in {}", fields[0])).clicked()
            {
                bench.requests.push(Request::Search(
                    Purpose::Fill(Pin::Sink(fields[0].clone())),
                    None,
                ));
            }
            let is_authored =
                !info.holds_nodes() && fields.iter().any(|it| bench.here().authored(it).is_some());
            if is_authored {
                let reset = ui.add(
                    Button::new(RichText::new(icon::ARROW_COUNTER_CLOCKWISE).weak()).frame(false),
                );
                label_as(&reset, WidgetType::Button, &format!("Reset {}", fields[0]));
                if reset
                    .on_hover_text(format!("Reset to {}", summary(&info.default)))
                    .clicked()
                {
                    bench.change("Reset to default", |draft, _| {
                        fields.iter().try_for_each(|it| draft.set(it, None))
                    });
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                name(ui, bench, &fields, info)
            });
        });
    });
    if info.holds_nodes() {
        held_nodes(ui, bench, &fields[0]);
    } else if !is_narrow {
        ui.horizontal(|ui| value(ui, bench, &fields, info));
    }
    if let [field] = fields.as_slice() {
        sources(ui, bench, field);
        if field_type == FieldType::SFRotation {
            turning(ui, bench, field);
        }
    }
}

fn name(ui: &mut Ui, bench: &mut Workbench, fields: &[Endpoint], info: &FieldInfo) {
    let palette = Palette::of(ui);
    let (dot, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().circle_filled(
        dot.left_center() + vec2(3.0, 0.0),
        3.0,
        palette.of_type(Some(info.field_type())),
    );
    let first = bench.here().authored(&fields[0]);
    let is_mixed = fields.iter().any(|it| bench.here().authored(it) != first);
    let mut text = egui::text::LayoutJob::default();
    let measure = bench.here().measure(&fields[0]);
    let symbol = measure.symbol();
    let remarks = [&*symbol, if is_mixed { "they differ" } else { "" }];
    let remarks: Vec<&str> = remarks.into_iter().filter(|it| !it.is_empty()).collect();
    let remarks = if remarks.is_empty() {
        String::new()
    } else {
        format!(" ({})", remarks.join(", "))
    };
    RichText::new(&*info.name).color(palette.text).append_to(
        &mut text,
        ui.style(),
        Default::default(),
        Align::Center,
    );
    RichText::new(remarks).small().weak().append_to(
        &mut text,
        ui.style(),
        Default::default(),
        Align::Center,
    );
    let label = ui.add(
        Label::new(text)
            .truncate()
            .show_tooltip_when_elided(false)
            .sense(Sense::CLICK),
    );
    label
        .on_hover_ui(|ui| {
            bench
                .here()
                .field(&fields[0])
                .iter()
                .for_each(|it| field_help(ui, it, measure))
        })
        .context_menu(|ui| field_menu(ui, bench, fields, info));
}

fn value(ui: &mut Ui, bench: &mut Workbench, fields: &[Endpoint], info: &FieldInfo) {
    let (field, label) = (&fields[0], fields[0].to_string());
    if info.access.is_authored() {
        if matches!(bench.here().authored(field), Some(Authored::Kept(_))) {
            ui.colored_label(Palette::of(ui).error, icon::WARNING_OCTAGON)
                .on_hover_text("The file's value cannot be read, so the default is in use.");
        }
        let shown = bench
            .measured_value(field)
            .unwrap_or_else(|| info.default.clone());
        if let Some(it) = &value_editor(ui, &label, info, &shown) {
            author(bench, fields, it);
        }
        return;
    }
    let measure = bench.here().measure(field);
    let running = bench
        .reading(field, true)
        .and_then(|it| it.value)
        .map(|it| measure.shown(&it));
    match (info.access, info.field_type()) {
        (Access::InputOnly, FieldType::SFBool) => {
            for state in [true, false] {
                send_button(ui, bench, field, &state.to_string(), state.into());
            }
        }
        (Access::InputOnly, FieldType::SFTime) => send_button(
            ui,
            bench,
            field,
            "now",
            Time(bench.live.frame().time).into(),
        ),
        (Access::InputOnly, other) if !other.is_node() => {
            let old = running.unwrap_or_else(|| info.default.clone());
            match value_editor(ui, &label, info, &old).map(|it| it.applied_to(&old)) {
                Some(Ok(new)) => bench.send(field, measure.stored(&other.zero(), new)),
                Some(Err(why)) => bench.refuse(&why),
                None => {}
            }
        }
        _ => {
            let text = running.as_ref().map_or(String::new(), summary);
            let shown =
                ui.add(Label::new(RichText::new(&text).color(Palette::of(ui).running)).truncate());
            label_as(&shown, WidgetType::Other, &format!("{label} is {text}"));
        }
    }
}

/// The angles of a keyed rotation, which count whole turns, and its pivot.
fn turning(ui: &mut Ui, bench: &mut Workbench, field: &Endpoint) {
    let Some(mut track) = bench
        .track_of(field)
        .filter(|it| it.is_angles && it.curve_count() == 3)
    else {
        return;
    };
    let (measure, tick) = (bench.here().measure(field), bench.tick());
    let (angles, is_handed_over) = (track.value_at(tick), bench.is_handed_over(&field.node));
    ui.horizontal(|ui| {
        if is_handed_over {
            ui.weak("Physics turns it here.");
            return;
        }
        ui.weak("degrees");
        let width = ui.available_width() / 3.0 - ui.spacing().item_spacing.x;
        for (shown, axis) in ["x", "y", "z"].into_iter().enumerate() {
            let ((place, sign), label) = (
                measure.source(shown),
                format!("{field} degrees about {axis}"),
            );
            if let Some(degrees) =
                number_editor(ui, bench, &label, sign * angles[place].to_degrees(), width)
            {
                let mut angles = angles.clone();
                angles[place] = sign * degrees.to_radians();
                track.set_key(bench.key_tick(), angles);
                bench.write_tracks(
                    "Set key",
                    std::slice::from_ref(&track),
                    Some(egui::Id::new(label)),
                );
            }
        }
    });
    // A Transform has a `center` of its own.
    let position = Endpoint::new(field.node.clone(), "position");
    if bench.here().before_pivot(&position).node == track.node {
        let pivot = bench
            .here()
            .field(&Endpoint::new(track.node.clone(), "pivot"));
        pivot
            .iter()
            .for_each(|it| field_row(ui, bench, std::slice::from_ref(&track.node), it));
    } else if bench.here().field(&position).is_some()
        && ui.small_button("Turn about a pivot").clicked()
    {
        bench.change("Add pivot", |draft, _| {
            draft.add_pivot(&track.node, &position)
        });
    }
}

fn send_button(ui: &mut Ui, bench: &mut Workbench, field: &Endpoint, text: &str, value: Value) {
    let button = ui
        .small_button(text)
        .on_hover_text("Sends this to the running scene. It is not saved.");
    label_as(
        &button,
        WidgetType::Button,
        &format!("Send {text} to {field}"),
    );
    if button.clicked() {
        bench.send(field, value);
    }
}

fn held_nodes(ui: &mut Ui, bench: &mut Workbench, field: &Endpoint) {
    const MOST: usize = 8;
    let held = bench.here().held_in(field);
    let (shown, more) = (
        held[..held.len().min(MOST)].to_vec(),
        held.len().saturating_sub(MOST),
    );
    for node in shown {
        wire_line(
            ui,
            bench,
            &node.clone(),
            &Link {
                from: Source::Node(node),
                to: field.clone(),
            },
        );
    }
    if more > 0 {
        ui.weak(format!("and {more} more, in the outliner"));
    }
}

/// The routes that write the field.
fn sources(ui: &mut Ui, bench: &mut Workbench, field: &Endpoint) {
    let routes = bench
        .here()
        .scope
        .routes
        .iter()
        .filter(|it| it.to == *field);
    for from in routes.take(8).map(|it| it.from.clone()).collect::<Vec<_>>() {
        wire_line(
            ui,
            bench,
            &format!("from {from}"),
            &Link {
                from: Source::Field(from),
                to: field.clone(),
            },
        );
    }
}

fn wire_line(ui: &mut Ui, bench: &mut Workbench, text: &str, link: &Link) {
    ui.horizontal(|ui| {
        ui.add_space(10.0);
        let unwire = ui.add(Button::new(RichText::new(icon::X).weak()).frame(false));
        label_as(
            &unwire,
            WidgetType::Button,
            &format!("Unwire {} from {}", link.from.node(), link.to),
        );
        if unwire.on_hover_text("Unwire").clicked() {
            bench.unwire(link);
        }
        let jump = ui.add(
            Button::new(RichText::new(text).color(Palette::of(ui).accent))
                .frame(false)
                .truncate(),
        );
        label_as(
            &jump,
            WidgetType::Link,
            &format!("Go to {}", link.from.node()),
        );
        if jump.clicked() {
            bench.reveal(link.from.node());
        }
    });
}
