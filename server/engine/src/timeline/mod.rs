//! A world is its timeline: checkpoints, and a journal of the edits since the oldest of them.

mod cell_query;
mod checkpoints;
mod journal;
mod marks;
mod outline;
mod replay;
mod rewrite;

use lifepool_protocol::{ErrorCode, GestureId, Moment, Refusal};

use crate::edit::Edit;
use crate::world::World;
pub use cell_query::CellQuery;
use checkpoints::{Checkpoints, Cost, Position};
use journal::{Action, Entry, Journal};
pub use journal::{Author, Byline};
pub use outline::Outline;
pub use replay::Replay;
use rewrite::Rewrite;
pub use rewrite::{Reversal, Rewriting};

/// A world, and as much of its past as its bounds allow.
pub struct Timeline {
    world: World,
    journal: Journal,
    checkpoints: Checkpoints,
    /// Counts the undos and redos, each of which makes the past another one.
    revision: u64,
    rewrite: Option<Box<Rewrite>>,
}

impl Timeline {
    /// History begins here.
    pub fn new(world: World) -> Self {
        let checkpoints = Checkpoints::beginning_with(world.scene());
        Self { world, journal: Journal::starting_at(0), checkpoints, revision: 0, rewrite: None }
    }

    /// The present.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The earliest generation that can be replayed.
    pub fn oldest(&self) -> u64 {
        self.checkpoints.oldest().label.position.generation
    }

    /// About what its past takes, in memory and when it is stored.
    pub fn bytes(&self) -> usize {
        self.journal.bytes() + self.checkpoints.bytes()
    }

    /// Who has made gestures, the latest first: their last byline, and how many are in effect.
    pub fn authors(&self) -> Vec<(&Byline, usize)> {
        let mut authors: Vec<_> = self.journal.authors().collect();
        authors.sort_unstable();
        authors
            .into_iter()
            .rev()
            .filter_map(|(last, count)| Some((self.journal.start_of(last)?.byline, count)))
            .collect()
    }

    /// As [`World::step`]. It gives up an unfinished undo or redo.
    pub fn step(&mut self) -> u64 {
        let work = self.world.step();
        self.count(Cost { work, bytes: 0 });
        work
    }

    /// Applies an edit and records it, and returns its gesture and the work that it took.
    ///
    /// It becomes part of `continuing` if that is still its author's last gesture and both are
    /// strokes. It gives up an unfinished undo or redo.
    pub fn edit(
        &mut self,
        edit: Edit,
        byline: Byline,
        continuing: Option<GestureId>,
    ) -> (GestureId, u64) {
        let continuing = continuing.filter(|gesture| {
            let is_stroke =
                self.journal.start_of(*gesture).is_some_and(|first| !first.edit.is_sweeping());
            is_stroke
                && !edit.is_sweeping()
                && self.journal.next_undo(byline.author) == Some(*gesture)
        });
        let gesture = continuing.unwrap_or(GestureId(self.journal.ids().end));
        let (origin, species_ids) = (self.world.scene().origin, self.world.scene().species_ids());
        self.world.apply(&edit);
        let work = edit.work(self.world.grid());
        let byline = continuing.is_none().then(|| Box::new(byline));
        self.record(gesture, Action::Edit { edit, origin, species_ids, byline }, work);
        (gesture, work)
    }

    /// Takes a checkpoint now, so that the present needs no replay when it is loaded.
    pub fn checkpoint(&mut self) {
        if self.checkpoints.newest().label.position != self.now() {
            self.rewrite = None;
            self.checkpoints.take(self.world.scene(), self.now().entry);
            self.trim();
        }
    }

    /// A replay that ends at `moment`. It goes on from `earlier` where that saves work.
    pub fn replay(&self, moment: Moment, earlier: Option<Replay>) -> Result<Replay, Refusal> {
        let target = self.position_of(moment)?;
        let base = self.checkpoints.last_before(target).ok_or_else(|| self.before_history())?;
        let on_the_way = |replay: &Replay| {
            let position = replay.position();
            replay.revision == self.revision
                && base.label.position.leads_to(position)
                && position.leads_to(target)
        };
        let start = match earlier.filter(on_the_way) {
            _ if target == self.now() => (self.world.clone(), target.entry),
            Some(replay) => (replay.world, replay.entry),
            None => (base.scene()?.into(), base.label.position.entry),
        };
        let entries = self.journal.current(start.1..target.entry);
        Ok(Replay::new(start, target.generation, entries, self.revision))
    }

    /// A replay that can be stopped at each generation from `from` on, with all the edits since.
    pub fn replay_from(&self, from: u64) -> Result<Replay, Refusal> {
        let Replay { world, entry, .. } = self.replay(from.into(), None)?;
        let entries = self.journal.current(entry..self.now().entry);
        Ok(Replay::new((world, entry), self.world.generation(), entries, self.revision))
    }

    /// Whether an undo or redo has changed the past since `replay` was made.
    pub fn has_outdated(&self, replay: &Replay) -> bool {
        replay.revision != self.revision
    }

    fn before_history(&self) -> Refusal {
        ErrorCode::TooOld
            .because(format!("This world's history begins in generation {}.", self.oldest()))
    }

    fn position_of(&self, Moment { generation, before, .. }: Moment) -> Result<Position, Refusal> {
        let now = self.world.generation();
        if generation > now {
            let message =
                format!("Generation {generation} has not happened yet: the world is at {now}.");
            return Err(ErrorCode::OutOfRange.because(message));
        }
        let during = self.journal.during(generation);
        match before {
            None => Ok(Position { generation, entry: during.end }),
            Some(GestureId(entry))
                if during.contains(&entry) || entry < self.journal.ids().start =>
            {
                Ok(Position { generation, entry })
            }
            Some(GestureId(entry)) => {
                let message = format!("No gesture {entry} began in generation {generation}.");
                Err(ErrorCode::OutOfRange.because(message))
            }
        }
    }

    fn now(&self) -> Position {
        Position { generation: self.world.generation(), entry: self.journal.ids().end }
    }

    fn record(&mut self, gesture: GestureId, action: Action, work: u64) {
        let entry = Entry { generation: self.world.generation(), gesture, action };
        let bytes = entry.bytes();
        self.journal.push(entry);
        self.count(Cost { work, bytes });
    }

    fn count(&mut self, cost: Cost) {
        self.rewrite = None;
        self.checkpoints.count(cost, self.world.scene(), self.journal.ids().end);
        self.trim();
    }

    fn trim(&mut self) {
        while self.checkpoints.drop_excess(self.journal.bytes()) {
            self.journal.forget_before(self.checkpoints.oldest().label.position.entry);
        }
    }
}
