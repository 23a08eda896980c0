//! Puts the player's edits of the world and of the draft in one order, for undo and redo.
//! `protocol/tests/vectors/draft-undo.json` has examples.

use super::draft::{Draft, Step};
use crate::desktop::net::Ticket;

/// Of each of the two lists. Older edits can still be undone, by the server alone.
const MOST_ENTRIES: usize = 256;

/// Something that the player did to the shared world, which only the server can take back.
#[derive(Default)]
pub(crate) struct WorldEdit {
    /// Of its first submission.
    pub(crate) ticket: Option<Ticket>,
    pub(crate) step: Step,
    /// The draft that it landed, which comes back if it is refused.
    pub(crate) landed: Vec<Step>,
}

enum Done {
    Edit(WorldEdit),
    Discarded(Vec<Step>),
    DraftStarted,
}

enum Undone {
    Edit(WorldEdit),
    Step(Step),
}

/// What an undo or a redo acts on.
#[derive(Debug, PartialEq)]
pub(crate) enum Target {
    Draft,
    World,
    Nothing,
}

#[derive(Default)]
pub(crate) struct UndoHistory {
    draft: Draft,
    /// The latest last. The draft's own steps come after all of these.
    done: Vec<Done>,
    undone: Vec<Undone>,
}

fn push_bounded<T>(list: &mut Vec<T>, entry: T) {
    list.push(entry);
    list.drain(..list.len().saturating_sub(MOST_ENTRIES));
}

impl UndoHistory {
    pub(crate) fn draft(&self) -> &Draft {
        &self.draft
    }

    /// While a draft is on, it does not reach what was done to the world before.
    pub(crate) fn undo_target(&self) -> Target {
        match self.done.last() {
            _ if !self.draft.is_empty() || self.discarded().is_some() => Target::Draft,
            Some(Done::Edit(_)) => Target::World,
            _ if self.draft.is_on => Target::Nothing,
            _ => Target::World,
        }
    }

    pub(crate) fn redo_target(&self) -> Target {
        match self.undone.last() {
            _ if !self.draft.is_on => Target::World,
            Some(Undone::Edit(_)) => Target::World,
            Some(Undone::Step(_)) => Target::Draft,
            None => Target::Nothing,
        }
    }

    /// The place in `done` of a draft that was discarded after the last edit.
    fn discarded(&self) -> Option<usize> {
        let at = self.done.iter().rposition(|it| !matches!(it, Done::DraftStarted))?;
        matches!(self.done[at], Done::Discarded(_)).then_some(at)
    }

    pub(crate) fn start_draft(&mut self) {
        self.draft.is_on = true;
        self.undone.clear();
        push_bounded(&mut self.done, Done::DraftStarted);
    }

    /// What the draft still holds is discarded.
    pub(crate) fn stop_draft(&mut self) {
        let Draft { steps, .. } = std::mem::take(&mut self.draft);
        if !steps.is_empty() {
            push_bounded(&mut self.done, Done::Discarded(steps));
        }
        self.done.retain(|it| !matches!(it, Done::DraftStarted));
        self.undone.retain(|it| matches!(it, Undone::Edit(_)));
    }

    /// They go ahead of what has been drafted since.
    fn restore(&mut self, steps: Vec<Step>) {
        self.draft.steps.splice(..0, steps);
        self.start_draft();
    }

    /// Also those that undo or redo would bring back. Tells whether the draft held anything.
    pub(super) fn forget_drafts(&mut self) -> bool {
        self.done.retain(|it| !matches!(it, Done::Discarded(_)));
        self.undone.retain(|it| matches!(it, Undone::Edit(_)));
        !std::mem::take(&mut self.draft.steps).is_empty()
    }

    pub(crate) fn add_to_draft(&mut self, step: Step) {
        self.draft.steps.push(step);
        self.undone.clear();
    }

    pub(crate) fn edited(&mut self, edit: WorldEdit) {
        push_bounded(&mut self.done, Done::Edit(edit));
        self.undone.clear();
    }

    /// The draft has gone to the server.
    pub(crate) fn landed(&mut self, ticket: Ticket) {
        let landed = std::mem::take(&mut self.draft.steps);
        self.edited(WorldEdit { ticket: Some(ticket), landed, step: Step::default() });
    }

    /// Forgets an edit that was refused or called off, and gives its step.
    pub(crate) fn forget(&mut self, ticket: Ticket) -> Option<Step> {
        let edit = self.take_edit(|edit| edit.ticket == Some(ticket))?;
        if !edit.landed.is_empty() {
            self.restore(edit.landed);
        }
        Some(edit.step)
    }

    fn take_edit(&mut self, matches: impl Fn(&WorldEdit) -> bool) -> Option<WorldEdit> {
        let at =
            self.done.iter().rposition(|it| matches!(it, Done::Edit(edit) if matches(edit)))?;
        let Done::Edit(edit) = self.done.remove(at) else { return None };
        Some(edit)
    }

    /// Gives the step that goes. Asking the server is the caller's part.
    pub(crate) fn undo(&mut self) -> Option<Step> {
        if self.undo_target() == Target::World {
            return Some(self.undo_edit());
        }
        if let Some(step) = self.draft.steps.pop() {
            push_bounded(&mut self.undone, Undone::Step(step.clone()));
            return Some(step);
        }
        if let Done::Discarded(steps) = self.done.remove(self.discarded()?) {
            self.restore(steps);
        }
        None
    }

    pub(super) fn undo_edit(&mut self) -> Step {
        let edit = self.take_edit(|_| true).unwrap_or_default();
        let step = edit.step.clone();
        push_bounded(&mut self.undone, Undone::Edit(edit));
        step
    }

    /// Gives the step that comes back.
    pub(crate) fn redo(&mut self) -> Option<Step> {
        if self.redo_target() != Target::Draft {
            return (self.redo_target() == Target::World).then(|| self.redo_edit());
        }
        let Undone::Step(step) = self.undone.pop()? else { return None };
        self.draft.steps.push(step.clone());
        Some(step)
    }

    pub(super) fn redo_edit(&mut self) -> Step {
        let edit = match self.undone.pop_if(|it| matches!(it, Undone::Edit(_))) {
            Some(Undone::Edit(edit)) => edit,
            _ => WorldEdit::default(),
        };
        let step = edit.step.clone();
        push_bounded(&mut self.done, Done::Edit(edit));
        step
    }
}
