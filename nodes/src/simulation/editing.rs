//! Edits to a scene that is running.

use fieldroute_core::{Edit, EditError};

use super::{Simulation, choose_engine, frequency};
use crate::inertness::Inertness;

impl Simulation {
    /// Edits the document, and returns the inverse. In mid-run it takes effect at once. At time 0
    /// the scene is loaded afresh, so that what plays is exactly what would be saved.
    pub fn apply(&mut self, edit: &Edit) -> Result<Edit, EditError> {
        self.edit(edit, self.tick() == 0)
    }

    /// Edits the document as if it had always been so: the run starts over with the same inputs, unless
    /// the edit has no path to simulated state.
    #[doc(hidden)]
    pub fn revise(&mut self, edit: &Edit) -> Result<Edit, EditError> {
        self.edit(edit, true)
    }

    fn edit(&mut self, edit: &Edit, starts_over: bool) -> Result<Edit, EditError> {
        if edit.is_layout_only() {
            return self.graph.apply(edit);
        }
        let inertness = Inertness {
            graph: &self.graph,
            inputs: self.inputs(),
            is_viewer_felt: self.surroundings.follows_viewer()
                || self.is_haptic()
                || self.viewer.moves > 1,
        };
        if self.tick() > 0 && inertness.holds_for(edit) {
            self.amend_cache(edit)?;
            let inverse = self.graph.apply(edit)?;
            self.settle();
            return Ok(inverse);
        }
        let (settings, old_frequency) = (self.document().physics.clone(), self.frequency());
        let inverse = self.graph.apply(edit)?;
        if starts_over {
            let inputs = self.inputs_after(edit, old_frequency);
            self.restart(inputs);
            return Ok(inverse);
        }
        self.is_diverged = true;
        self.empty_cache();
        self.haptics.note_edit();
        let new = &self.graph.document().physics;
        if new.backend != settings.backend {
            self.physics
                .switch(choose_engine(&self.toolkit, new, &mut self.problems));
        }
        if new.frequency != settings.frequency {
            self.clock.set_frequency(frequency(new));
        }
        // A name can say what a material is.
        if edit
            .steps()
            .any(|it| matches!(it, Edit::SetRoot { .. } | Edit::RenameNode { .. }))
        {
            self.physics.look_again();
        }
        self.settle();
        self.read_takes(false);
        if self.haptics.station().is_none() || self.plays_device_takes {
            self.play_device_takes();
        }
        Ok(inverse)
    }
}
