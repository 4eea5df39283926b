//! What the canvas says of the thing under the pointer.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{PopupAnchor, Response, Tooltip, Ui};
use fieldroute_core::{Diagnostic, Name, ScopeName, Severity};

use super::drag::LooseWire;
use super::hit::{Hit, Spot};
use crate::ui::board::{Board, Card, Row, Wire};
use crate::ui::editing::{Source, Verdict};
use crate::ui::theme::Palette;
use crate::ui::widgets::{field_help, summary};
use crate::ui::workbench::Workbench;

/// The problems of one scope, by node.
#[derive(Default)]
pub(super) struct Marks {
    of: (Arc<Vec<Diagnostic>>, ScopeName),
    by_node: HashMap<Name, Vec<Diagnostic>>,
}

impl Marks {
    pub fn keep_up(&mut self, bench: &Workbench) {
        let (problems, scope) = (&bench.live.frame().problems, bench.here().name);
        if Arc::ptr_eq(&self.of.0, problems) && self.of.1 == *scope {
            return;
        }
        *self = Self {
            of: (problems.clone(), scope.clone()),
            by_node: HashMap::new(),
        };
        for problem in bench.problems().filter(|it| it.scope == *scope) {
            if let Some(it) = problem.subject.node() {
                self.by_node
                    .entry(it.clone())
                    .or_default()
                    .push(problem.clone());
            }
        }
    }

    fn on<'a>(&'a self, card: &'a Card) -> impl Iterator<Item = &'a Diagnostic> {
        std::iter::once(&card.name)
            .chain(&card.folded)
            .filter_map(|it| self.by_node.get(it))
            .flatten()
    }

    pub fn worst(&self, card: &Card) -> Option<Severity> {
        self.on(card).map(|it| it.severity).max()
    }
}

pub(super) fn explain(
    response: &Response,
    hit: &Hit,
    board: &Board,
    marks: &Marks,
    bench: &mut Workbench,
) {
    /// How long the pointer must rest, s.
    const DELAY: f32 = 0.6;
    let rest = response.ctx.input(|it| {
        it.pointer
            .time_since_last_movement()
            .min(it.pointer.time_since_last_click())
    });
    if !matches!(hit, Hit::Card(..) | Hit::Wire(_)) || matches!(hit, Hit::Card(_, Spot::Footer)) {
        return;
    }
    // A card that has come up under a resting pointer is not being asked about.
    if response
        .ctx
        .input(|it| it.pointer.time_since_last_click() <= it.pointer.time_since_last_movement())
        || rest > 8.0
    {
        return;
    }
    if rest < DELAY {
        return response.ctx.request_repaint_after_secs(DELAY - rest);
    }
    at_pointer(response, |ui| match hit {
        Hit::Wire(wire) => of_wire(ui, &board.wires[*wire]),
        Hit::Card(card, spot) => {
            let card = &board.cards[*card];
            let row = match spot {
                Spot::Row(row) | Spot::Value(row, _) => card.rows.get(*row),
                Spot::Pin(pin) => card.rows.iter().find(|it| Some(&it.field) == pin.field()),
                Spot::Body | Spot::Footer => None,
            };
            match row {
                Some(row) => of_row(ui, row, bench),
                None => of_card(ui, card, marks),
            }
        }
        _ => {}
    });
}

fn at_pointer(response: &Response, contents: impl FnOnce(&mut Ui)) {
    let mut tooltip = Tooltip::always_open(
        response.ctx.clone(),
        response.layer_id,
        response.id,
        PopupAnchor::Pointer,
    )
    .gap(14.0);
    tooltip.popup = tooltip.popup.interactable(false);
    tooltip.show(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        contents(ui);
    });
}

fn of_card(ui: &mut Ui, card: &Card, marks: &Marks) {
    ui.strong(&*card.node_type.name);
    ui.label(if card.is_interface() {
        "The fields that each instance has. What one receives comes out here."
    } else {
        &card.node_type.help
    });
    for problem in marks.on(card).take(6) {
        ui.colored_label(
            Palette::of(ui).of_severity(problem.severity).1,
            problem.to_string(),
        );
    }
}

fn of_row(ui: &mut Ui, row: &Row, bench: &mut Workbench) {
    let Some(info) = row.info() else {
        ui.label(if row.field.field.is_empty() {
            &row.owner.help
        } else {
            "This build does not know the field. It is kept, and saved back."
        });
        return;
    };
    field_help(ui, info, bench.here().measure(&row.field));
    if let Some(value) = bench
        .reading(&row.field, true)
        .and_then(|it| it.value)
        .filter(|it| !it.field_type().is_node())
    {
        ui.colored_label(
            Palette::of(ui).running,
            summary(&bench.here().measure(&row.field).shown(&value)),
        );
    }
}

fn of_wire(ui: &mut Ui, wire: &Wire) {
    ui.label(match &wire.link.from {
        Source::Node(held) => format!("{} holds {held}", wire.link.to),
        Source::Field(from) => format!("{from} is routed to {}", wire.link.to),
    });
    if wire.is_muted {
        ui.weak("Muted: it carries nothing.");
    } else if wire.is_on_loop {
        let part = if wire.closes_loop() {
            "closes"
        } else {
            "lies on"
        };
        ui.colored_label(
            Palette::of(ui).warning,
            format!("It {part} a loop. Each event goes round once."),
        );
    }
}

/// Says why the pin under a dragged wire will not take it.
pub(super) fn explain_drop(
    response: &Response,
    wire: &LooseWire,
    hit: &Hit,
    board: &Board,
    bench: &Workbench,
) {
    let link = wire
        .target(board, hit)
        .and_then(|it| wire.fixed.link(&it))
        .filter(|it| Some(it) != wire.lifted.as_ref());
    match link.map(|it| bench.here().judge(&it)) {
        Some(Verdict::Refused(why)) => at_pointer(response, |ui| {
            ui.colored_label(Palette::of(ui).error, why);
        }),
        Some(Verdict::Convertible { why, converter }) => at_pointer(response, |ui| {
            ui.colored_label(Palette::of(ui).warning, why);
            ui.label(format!("Let go to put a {converter} between them."));
        }),
        _ => {}
    }
}
