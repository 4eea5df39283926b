//! The one road by which edits reach the document, its history and the run.

use std::collections::HashSet;

use fieldroute_core::{Authored, Catalog, Edit, Endpoint, Name, PhysicsSettings, ScopeName, Value};

use super::notices::Tone;
use super::state::Workbench;
use crate::ui::board::Board;
use crate::ui::editing::{Draft, Link};
use crate::ui::live::Order;

impl Workbench {
    /// Makes a change as one step of undo, or tells the user why it cannot be made.
    pub fn change<T>(
        &mut self,
        label: &str,
        work: impl FnOnce(&mut Draft, &Board) -> Result<T, String>,
    ) -> Option<T> {
        self.change_during(label, None, work)
    }

    /// The same, as part of a gesture.
    pub fn change_during<T>(
        &mut self,
        label: &str,
        gesture: Option<egui::Id>,
        work: impl FnOnce(&mut Draft, &Board) -> Result<T, String>,
    ) -> Option<T> {
        let board = self.board();
        let mut draft = Draft::new(self.here());
        let outcome =
            work(&mut draft, &board).and_then(|it| fix_layout(&mut draft, &board).map(|()| it));
        match outcome {
            Ok(result) => (draft.steps().is_empty() || self.apply(label, draft.finish(), gesture))
                .then_some(result),
            Err(why) => {
                self.refuse(&why);
                None
            }
        }
    }

    pub fn refuse(&mut self, why: &str) {
        self.notices.add(Tone::Refused, format!("Not done: {why}."));
    }

    /// Edits of one `gesture`, such as a drag, undo together.
    pub fn apply(&mut self, label: &str, edit: Edit, gesture: Option<egui::Id>) -> bool {
        let keeps_cards = edit.steps().all(|step| match step {
            Edit::SetField {
                field,
                value: Some(Authored::Value(_)),
                ..
            } => matches!(self.here().authored(field), Some(Authored::Value(_))),
            other => matches!(other, Edit::SetPhysics(_)),
        });
        let history = &mut self.scene.history;
        let outcome = match gesture {
            Some(gesture) => history.apply_during(gesture.value(), label, &edit),
            None => history.apply(label, &edit),
        };
        match &outcome {
            Ok(()) if keeps_cards => self.live.order(Order::Edit(edit)),
            Ok(()) => self.follow(edit),
            Err(why) => self.refuse(&why.to_string()),
        }
        outcome.is_ok()
    }

    /// Authors values, if their fields allow them. A field that has keys gets one at the playhead.
    pub fn set_values(&mut self, values: Vec<(Endpoint, Value)>, gesture: Option<egui::Id>) {
        let refusal = values.iter().find_map(|(field, value)| {
            Some(format!(
                "{field}: {}",
                self.here().field(field)?.check(value).err()?
            ))
        });
        if let Some(why) = refusal.or_else(|| self.hand_over_among(&values)) {
            return self.refuse(&why);
        }
        let (keyed, values): (Vec<_>, Vec<_>) = values
            .into_iter()
            .partition(|it| self.track_of(&it.0).is_some());
        if !keyed.is_empty() {
            self.set_keys(keyed, false, gesture);
        }
        let values: Vec<_> = values
            .into_iter()
            .filter_map(|(field, value)| {
                let value = self.at_start(&field, value)?;
                Some(self.before_pivot(field, value))
            })
            .collect();
        let Some(label) = values
            .first()
            .map(|(field, _)| format!("Set {}", field.field))
        else {
            return;
        };
        let step = |(field, value)| Edit::SetField {
            scope: self.scope.clone(),
            field,
            value: Some(Authored::Value(value)),
        };
        self.apply(
            &label,
            Edit::Batch(values.into_iter().map(step).collect()),
            gesture,
        );
    }

    pub fn set_physics(
        &mut self,
        label: &str,
        gesture: Option<egui::Id>,
        change: impl FnOnce(&mut PhysicsSettings),
    ) {
        let mut settings = self.scene.document().physics.clone();
        change(&mut settings);
        match PhysicsSettings::check_frequency(settings.frequency) {
            _ if settings == self.scene.document().physics => {}
            Err(why) if settings.frequency != self.scene.document().physics.frequency => {
                self.refuse(&why)
            }
            _ => {
                self.apply(label, Edit::SetPhysics(settings), gesture);
            }
        }
    }

    /// Makes a wire, in place of `replaced` if there is one.
    pub fn connect(&mut self, link: &Link, replaced: Option<&Link>) {
        let count = self.here().scope.nodes.len();
        self.change("Wire", |draft, board| {
            replaced.iter().try_for_each(|it| draft.disconnect(it))?;
            draft.connect(link, board.spot_between(link))
        });
        if let Some((converter, _)) = self.here().scope.nodes.get_index(count) {
            self.select([converter.clone()]);
        }
    }

    pub fn unwire(&mut self, link: &Link) {
        self.change("Unwire", |draft, _| draft.disconnect(link));
    }

    pub fn rename(&mut self, node: &Name, to: &str) {
        if **node == *to.trim() {
            return;
        }
        let renamed = self.change("Rename", |draft, board| {
            board
                .corner_of(node)
                .map_or(Ok(()), |it| draft.place(node, Some(it)))?;
            draft.rename(node, to)
        });
        self.selection.nodes.extend(renamed);
    }

    pub fn set_note_text(&mut self, note: usize, text: String) {
        let mut notes = self.here().scope.notes.clone();
        if let Some(it) = notes.get_mut(note) {
            it.text.clone_from(&text);
        }
        self.change("Edit note", |draft, _| draft.set_notes(notes));
    }

    /// Renames the subgraph being edited, and stays in it.
    pub fn rename_subgraph(&mut self, to: &str) {
        let mut trail = self.trail.clone();
        if let Some(level) = trail.last_mut().filter(|it| *it.prototype != *to.trim())
            && let Some(new) = self.change("Rename subgraph", |draft, _| {
                draft.rename_prototype(&level.prototype, to)
            })
        {
            level.prototype = new;
            self.set_trail(trail);
        }
    }

    pub fn undo(&mut self) {
        if let Some(edit) = self.scene.history.undo() {
            self.follow(edit);
        }
    }

    pub fn redo(&mut self) {
        if let Some(edit) = self.scene.history.redo() {
            self.follow(edit);
        }
    }

    /// Brings everything else in line with an edit that the document has had.
    fn follow(&mut self, edit: Edit) {
        let document = self.scene.history.document();
        self.scene.catalog = Catalog::new(self.toolkit.registry(), document);
        if let Some(gone) = self
            .trail
            .iter()
            .position(|it| !document.prototypes.contains_key(&it.prototype))
        {
            self.set_trail(self.trail[..gone].to_vec());
        }
        let mut selection = std::mem::take(&mut self.selection);
        selection.drop_missing(self.here());
        self.selection = selection;
        let is_redeclared = !self.trail.is_empty()
            && edit
                .steps()
                .any(|it| matches!(it, Edit::SetPrototype { .. }));
        if is_redeclared && self.live.frame().tick > 0 {
            self.notices.add(
                Tone::Refused,
                "The subgraph's fields have changed, so every node starts afresh.",
            );
        }
        self.board = None;
        self.live.order(Order::Edit(edit));
    }
}

/// Once one card is put somewhere by hand, the file keeps the places of all.
fn fix_layout(draft: &mut Draft, board: &Board) -> Result<(), String> {
    let own: &ScopeName = draft.here().name;
    let moves = draft
        .steps()
        .iter()
        .flat_map(Edit::steps)
        .filter_map(|step| match step {
            Edit::SetLayout {
                scope,
                node,
                position,
            } if scope == own => Some((node.clone(), position.is_some())),
            _ => None,
        });
    let moves: HashSet<(Name, bool)> = moves.collect();
    if moves.iter().any(|(_, is_placed)| *is_placed) {
        for card in &board.cards {
            let is_settled = draft.here().scope.layout.contains_key(&card.name)
                || moves.contains(&(card.name.clone(), false));
            if !is_settled && draft.here().type_of(&card.name).is_some() {
                draft.place(&card.name, Some(card.rect.min))?;
            }
        }
    }
    Ok(())
}
