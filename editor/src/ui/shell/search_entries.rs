//! What the search box offers, and what choosing it does.

use std::sync::Arc;

use egui::{Pos2, vec2};
use fieldroute_core::{Name, NodeType};

use crate::ui::board::Card;
use crate::ui::commands::{Command, GraphCommand, MENUS};
use crate::ui::editing::{Pin, Plug};
use crate::ui::theme::emblem;
use crate::ui::workbench::{Purpose, Request, Target, Workbench};

pub(super) struct Entry {
    pub icon: &'static str,
    pub title: String,
    /// At the right of its line.
    pub detail: String,
    pub help: String,
    pub choice: Choice,
}

#[derive(Clone)]
pub(super) enum Choice {
    Command(Command),
    Open(Target),
    Reveal(Name),
    /// A type, where its card goes, and the pin to wire it to.
    Add(Arc<NodeType>, Pos2, Option<Pin>),
    Connect(Pin, Pin),
}

/// The prompt, and the entries in the order that suits an empty query.
pub(super) fn entries(purpose: &Purpose, bench: &mut Workbench) -> (String, Vec<Entry>) {
    match purpose {
        Purpose::Commands => ("Run a command".into(), commands(bench)),
        Purpose::Find => ("Find a node".into(), nodes(bench)),
        Purpose::Add(at, None) => {
            let mut entries = new_nodes(bench, *at, None);
            entries.extend(commands(bench).into_iter().filter(|it| {
                matches!(
                    it.choice,
                    Choice::Command(Command::Graph(GraphCommand::Add(_)))
                )
            }));
            ("Add a node".into(), entries)
        }
        Purpose::Add(at, Some(pin)) => (
            format!("Add a node for {pin}"),
            new_nodes(bench, *at, Some(pin)),
        ),
        Purpose::Connect(pin, mates) => (
            format!("Wire {pin} with"),
            mates.iter().filter_map(|it| mate(bench, pin, it)).collect(),
        ),
        Purpose::Fill(pin) => {
            let board = bench.board();
            let side = if matches!(pin, Pin::Sink(_)) {
                -1.0
            } else {
                1.0
            };
            let beside = board
                .card_of(pin.node())
                .map_or(bench.canvas_view.center(), |it| {
                    it.rect.min + vec2(side * Card::COLUMN, 0.0)
                });
            let (here, plug) = (bench.here(), Plug::of(bench.here(), pin));
            let others = here.scope.nodes.keys().filter(|it| *it != pin.node());
            let mates = others
                .filter_map(|it| Some(plug.as_ref()?.mates(it, &*here.type_of(it)?)))
                .flatten();
            let mut entries: Vec<Entry> = mates.filter_map(|it| mate(bench, pin, &it)).collect();
            let corner = board.free_spot(beside, Card::USUAL_SIZE);
            entries.extend(new_nodes(
                bench,
                corner + vec2(if side < 0.0 { Card::WIDTH } else { 0.0 }, 0.0),
                Some(pin),
            ));
            (format!("Wire {pin} with"), entries)
        }
    }
}

fn commands(bench: &Workbench) -> Vec<Entry> {
    let listed = MENUS
        .iter()
        .flat_map(|(menu, sections)| sections.iter().copied().flatten().map(move |it| (menu, it)));
    let commands = listed.map(|(menu, entry)| Entry {
        icon: entry.icon,
        title: if *menu == "Add" && !matches!(entry.command, Command::Graph(GraphCommand::Join(_)))
        {
            format!("Add {}", entry.title.to_lowercase())
        } else {
            entry.title.into()
        },
        detail: entry.key_text(&bench.window),
        help: format!("In the {menu} menu."),
        choice: Choice::Command(entry.command),
    });
    let examples = fieldroute_scenes::EXAMPLES.iter().map(|it| Entry {
        icon: egui_phosphor::regular::BOOK_OPEN,
        title: it.title.into(),
        detail: "example".into(),
        help: "Opens this example.".into(),
        choice: Choice::Open(Target::Example(*it)),
    });
    commands.chain(examples).collect()
}

fn nodes(bench: &Workbench) -> Vec<Entry> {
    let here = bench.here();
    let entry = |(name, node): (&Name, _)| {
        let node_type = here.catalog.type_of(node);
        Entry {
            icon: emblem(&node_type).0,
            title: name.to_string(),
            detail: node_type.name.to_string(),
            help: String::new(),
            choice: Choice::Reveal(name.clone()),
        }
    };
    here.scope.nodes.iter().map(entry).collect()
}

fn new_nodes(bench: &Workbench, at: Pos2, pin: Option<&Pin>) -> Vec<Entry> {
    let here = bench.here();
    let plug = pin.and_then(|it| Plug::of(here, it));
    let prototypes = here
        .document
        .prototypes
        .keys()
        .filter_map(|it| here.catalog.named(it));
    let entry = |node_type: &Arc<NodeType>| {
        let mate = match &plug {
            Some(plug) => Some(plug.mates(&node_type.name, node_type).into_iter().next()?),
            None => None,
        };
        Some(Entry {
            icon: emblem(node_type).0,
            title: node_type.name.to_string(),
            detail: mate
                .as_ref()
                .and_then(Pin::field)
                .map_or(node_type.category.into(), |it| it.field.to_string()),
            help: node_type.help.clone(),
            choice: Choice::Add(node_type.clone(), at, pin.cloned()),
        })
    };
    let mut types: Vec<_> = prototypes.chain(here.catalog.registry().types()).collect();
    // A loose route is seldom meant for a new body or light.
    let is_route = matches!(&plug, Some(Plug::Sends(_)))
        || matches!(&plug, Some(Plug::Takes(it)) if !it.holds_nodes());
    types.sort_by_key(|it| is_route && it.needs_place);
    types.into_iter().filter_map(entry).collect()
}

fn mate(bench: &Workbench, pin: &Pin, mate: &Pin) -> Option<Entry> {
    let node_type = bench.here().type_of(mate.node())?;
    let help = mate
        .field()
        .and_then(|it| node_type.field(&it.field))
        .map_or(&node_type.help, |it| &it.help);
    Some(Entry {
        icon: emblem(&node_type).0,
        title: mate
            .field()
            .map_or(mate.node().to_string(), ToString::to_string),
        detail: node_type.name.to_string(),
        help: help.clone(),
        choice: Choice::Connect(pin.clone(), mate.clone()),
    })
}

impl Choice {
    pub fn take(self, bench: &mut Workbench) {
        match self {
            Self::Command(command) => bench.ask(command),
            Self::Open(target) => bench.requests.push(Request::Open(target)),
            Self::Reveal(node) => bench.reveal(&node),
            Self::Connect(pin, mate) => {
                if let Some(it) = &pin.link(&mate) {
                    bench.connect(it, None);
                }
            }
            Self::Add(node_type, at, pin) => {
                // A node that feeds the loose wire lies to the left of its end.
                let corner = if matches!(pin, Some(Pin::Sink(_))) {
                    at - vec2(Card::WIDTH, 0.0)
                } else {
                    at
                };
                let added = bench.change(&format!("Add {}", node_type.name), |draft, board| {
                    let corner = board.free_spot(corner, Card::USUAL_SIZE);
                    let name = draft.add(&node_type.name, corner)?;
                    let link = pin.and_then(|pin| {
                        pin.link(
                            Plug::of(draft.here(), &pin)?
                                .mates(&name, &node_type)
                                .first()?,
                        )
                    });
                    link.iter()
                        .try_for_each(|it| draft.connect(it, corner))
                        .map(|()| name)
                });
                if let Some(it) = added {
                    if bench.here().is_script(&it) {
                        bench.enter(&it);
                    }
                    bench.select([it]);
                }
            }
        }
    }
}
