//! The commands that work on the selection.

use egui::{Rect, Vec2, ViewportCommand};
use fieldroute_core::{Endpoint, Name, ScopeName};
use fieldroute_nodes::roles;

use super::notices::Tone;
use super::selection::Selection;
use super::state::Workbench;
use crate::ui::board::{Arrangement, Board};
use crate::ui::commands::GraphCommand;
use crate::ui::editing::{Here, Link, Source};

impl Workbench {
    /// Says what a command lacks, if it cannot be done now.
    pub fn obstacle(&self, command: GraphCommand) -> Option<&'static str> {
        use GraphCommand as G;
        let (here, nodes) = (self.here(), &self.selection.nodes);
        let (is_met, lack) = match command {
            G::Cut | G::Copy | G::Duplicate | G::Collapse => (
                nodes.iter().any(|it| &**it != Endpoint::SELF),
                "select some nodes first",
            ),
            G::Delete => (!self.selection.is_empty(), "select something first"),
            G::Mute => (
                !nodes.is_empty() || !self.selection.wires.is_empty(),
                "select a route, or a node that sends some",
            ),
            G::Fold => (
                nodes.iter().any(|it| here.plays(it, roles::SHAPE)),
                "select a Shape first",
            ),
            G::Unpack => (
                nodes.last().is_some_and(|it| here.is_instance(it)),
                "select a subgraph first",
            ),
            G::Enter => (
                nodes
                    .last()
                    .is_some_and(|it| here.prototype_of(it).is_some()),
                "select a subgraph or a Spawner first",
            ),
            G::Leave => (!self.trail.is_empty(), "this is the scene itself"),
            G::AlignAcross(_) | G::AlignDown(_) => (nodes.len() > 1, "select several nodes first"),
            G::Join(_) => (
                (1..=2).contains(&nodes.len())
                    && nodes.iter().all(|it| here.plays(it, roles::BODY)),
                "select two bodies to join, or one to join to the world",
            ),
            G::Paste | G::SelectAll | G::AddFrame | G::AddNote | G::Arrange | G::Add(_) => {
                return None;
            }
        };
        (!is_met).then_some(lack)
    }

    pub fn perform(&mut self, command: GraphCommand) {
        use GraphCommand as G;
        match self.obstacle(command) {
            // Escape also closes menus and ends drags.
            Some(_) if command == G::Leave => return,
            Some(lack) => return self.refuse(lack),
            None => {}
        }
        let nodes = self.selection.names();
        match command {
            G::Copy => self.copy(&nodes),
            G::Cut => {
                self.copy(&nodes);
                self.delete("Cut");
            }
            G::Paste => self.window.send_viewport_cmd(ViewportCommand::RequestPaste),
            G::Delete => self.delete("Delete"),
            G::Duplicate => self.duplicate(&nodes),
            G::SelectAll => {
                self.selection = Selection::of(self.board().cards.iter().map(|it| it.name.clone()))
            }
            G::Mute => self.mute(),
            G::Fold => self.fold(&nodes),
            G::Collapse => {
                let instance = self.change("Collapse", |draft, board| {
                    draft.collapse(&nodes, |it| board.corner_of(it))
                });
                if let Some(it) = instance {
                    self.select([it]);
                }
            }
            G::Unpack => self.unpack(&nodes[nodes.len() - 1]),
            G::Enter => {
                self.enter(&nodes[nodes.len() - 1]);
            }
            G::Leave => {
                let mut trail = self.trail.clone();
                let left = trail.pop();
                self.set_trail(trail);
                self.selection = Selection::of(left.and_then(|it| it.instance));
            }
            G::AddFrame => self.add_note(true),
            G::AddNote => self.add_note(false),
            G::AlignAcross(side) => self.align(&nodes, 0, side),
            G::AlignDown(side) => self.align(&nodes, 1, side),
            G::Arrange => self.arrange(&nodes),
            G::Add(kind) => self.add_ready_made(kind),
            G::Join(kind) => self.join(kind, &nodes),
        }
    }

    fn copy(&mut self, nodes: &[Name]) {
        let board = self.board();
        self.window
            .copy_text(self.here().copy(nodes, |it| board.corner_of(it)));
        self.notices.add(Tone::Done, "Copied as JSON.");
    }

    pub fn paste(&mut self, text: &str) {
        let corner = self.spot_for_card();
        if let Some(nodes) = self.change("Paste", |draft, _| draft.paste(text, corner)) {
            self.select_cards(nodes);
        }
    }

    fn select_cards(&mut self, nodes: Vec<Name>) {
        let board = self.board();
        self.select(nodes.into_iter().filter(|it| board.corner_of(it).is_some()));
    }

    fn delete(&mut self, label: &str) {
        let selection = self.selection.clone();
        self.change(label, |draft, _| {
            selection
                .wires
                .iter()
                .try_for_each(|it| draft.disconnect(it))?;
            if !selection.notes.is_empty() {
                let notes = draft.here().scope.notes.iter().enumerate();
                draft.set_notes(
                    notes
                        .filter(|(it, _)| !selection.notes.contains(it))
                        .map(|(_, it)| it.clone())
                        .collect(),
                )?;
            }
            match selection.names() {
                nodes if nodes.iter().all(|it| &**it == Endpoint::SELF) => Ok(()),
                nodes => draft.delete(&nodes),
            }
        });
        self.selection = Selection::default();
    }

    fn duplicate(&mut self, nodes: &[Name]) {
        let copies = self.change("Duplicate", |draft, board| {
            let all = Vec::from_iter(draft.here().with_contents_and_keyframes(nodes));
            let offset = board
                .bounds_of(&all)
                .map(|it| board.free_spot(it.min, it.size()) - it.min);
            draft.duplicate(nodes, |it| board.corner_of(it), offset.unwrap_or_default())
        });
        if let Some(it) = copies {
            self.select(it);
        }
    }

    fn unpack(&mut self, instance: &Name) {
        let corner = self
            .board()
            .corner_of(instance)
            .unwrap_or_else(|| self.spot_for_card());
        let unpacked = self.change("Unpack", |draft, board| {
            let size = draft
                .here()
                .prototype_of(instance)
                .map(|it| board_size(draft.here(), it));
            let area = Rect::from_min_size(corner, size.unwrap_or_default());
            let is_clear = board
                .cards
                .iter()
                .all(|it| it.name == *instance || !it.rect.intersects(area));
            draft.unpack(
                instance,
                if is_clear {
                    corner
                } else {
                    board.free_spot(corner, area.size())
                },
            )
        });
        if let Some(nodes) = unpacked {
            self.select_cards(nodes);
        }
    }

    /// The selected routes or, with none, those that the selected nodes send.
    fn mute(&mut self) {
        let mut links = self.selection.wires.clone();
        let here = self.here();
        if links.is_empty() {
            let sent = here
                .scope
                .routes
                .iter()
                .filter(|it| self.selection.nodes.contains(&it.from.node));
            links.extend(sent.map(|it| Link {
                from: Source::Field(it.from.clone()),
                to: it.to.clone(),
            }));
        }
        let is_muted = links
            .iter()
            .all(|it| here.route_of(it).is_some_and(|(_, route)| route.muted));
        self.change(
            if is_muted { "Unmute" } else { "Mute" },
            |draft, _| match links.as_slice() {
                [] => Err("the selected nodes send no routes".into()),
                links => links
                    .iter()
                    .try_for_each(|it| draft.change_route(it, |route| route.muted = !is_muted)),
            },
        );
    }
}

/// The room that a prototype's nodes take on its canvas.
fn board_size(here: Here<'_>, prototype: &Name) -> Vec2 {
    let scope = ScopeName::Prototype(prototype.clone());
    let board = Board::new(
        Here::new(here.document, here.catalog, &scope),
        &mut Arrangement::default(),
    );
    let cards = board.cards.iter().filter(|it| !it.is_interface());
    cards
        .map(|it| it.rect)
        .reduce(Rect::union)
        .map_or(Vec2::ZERO, |it| it.size())
}
