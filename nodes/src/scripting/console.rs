//! What scripts have printed, and what is wrong with the code that each now has.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use fieldroute_core::{Diagnostic, Name, ScopeName};

/// The most printed lines, and the most faults, that are kept.
pub(super) const MOST_KEPT: usize = 1000;

/// An exception, or another problem, in a Script that the document has.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptFault {
    /// The scope and the name of the node.
    pub script: (ScopeName, Name),
    /// The line of its code, counted from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
    /// The same, as the run reported it.
    pub(super) problem: Diagnostic,
}

/// The output of a run's scripts. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Console {
    /// The latest lines, oldest first, each with the path of the script that printed it.
    pub lines: Arc<VecDeque<(Name, Arc<str>)>>,
    /// A script's faults go when its code changes.
    pub faults: Arc<Vec<ScriptFault>>,
    /// The problems of the faults that have gone.
    mended: Arc<HashSet<Diagnostic>>,
}

/// Something that has happened in a script's turn.
pub(super) enum News {
    Printed(Name, Arc<str>),
    Problem(Box<Diagnostic>, Option<Box<ScriptFault>>),
    NewCode(ScopeName, Name),
}

impl News {
    /// Drops the printed lines that a console would not keep, and nothing else.
    pub(super) fn drop_old_lines(news: &mut Vec<Self>) {
        let is_line = |it: &Self| matches!(it, Self::Printed(..));
        let count = news.iter().filter(|it| is_line(it)).count();
        let lines = news.extract_if(.., |it| is_line(it));
        lines.take(count.saturating_sub(MOST_KEPT)).for_each(drop);
    }
}

impl Console {
    /// A run's warnings, with those about scripts brought up to date with their code.
    pub fn amended(&self, warnings: &[Diagnostic]) -> Vec<Diagnostic> {
        let standing = || warnings.iter().filter(|it| !self.mended.contains(it));
        let listed: HashSet<&Diagnostic> = standing().collect();
        let present = self.faults.iter().map(|it| &it.problem);
        (standing()
            .chain(present.filter(|it| !listed.contains(it)))
            .cloned())
        .collect()
    }

    /// Returns the problem, if that is what it is.
    pub(super) fn take_in(&mut self, news: News) -> Option<Diagnostic> {
        match news {
            News::Printed(script, text) => {
                let lines = Arc::make_mut(&mut self.lines);
                if lines.len() == MOST_KEPT {
                    lines.pop_front();
                }
                lines.push_back((script, text));
                None
            }
            News::Problem(problem, fault) => {
                let is_new = |it: &ScriptFault| !self.faults.contains(it);
                if let Some(fault) = fault
                    .map(|it| *it)
                    .filter(|it| self.faults.len() < MOST_KEPT && is_new(it))
                {
                    Arc::make_mut(&mut self.faults).push(fault);
                }
                Some(*problem)
            }
            News::NewCode(scope, name) => {
                let script = (scope, name);
                let gone = Arc::make_mut(&mut self.faults).extract_if(.., |it| it.script == script);
                Arc::make_mut(&mut self.mended).extend(gone.map(|it| it.problem));
                None
            }
        }
    }
}
