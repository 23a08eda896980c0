//! A world is its timeline: checkpoints, and a journal of the edits since the oldest of them.

mod cell_query;
mod checkpoints;
mod explanation;
mod journal;
mod marks;
mod outline;
mod replay;
mod reversal;
mod rewrite;

use lifepool_protocol::{ErrorCode, GestureId, Moment, Refusal};

use crate::credits::CreditChange;
use crate::edit::Edit;
use crate::fast_forward::{FastForward, Leap};
use crate::world::World;
pub use cell_query::CellQuery;
use checkpoints::{Checkpoint, Checkpoints, Cost, Position};
use journal::{Action, Entry, Fallback, Journal};
pub use journal::{Author, Byline};
pub use outline::Outline;
pub use replay::Replay;
pub use reversal::Reversal;
use rewrite::Rewrite;
pub use rewrite::{Rewriting, Rewritten};

/// A world, and as much of its past as its bounds allow.
pub struct Timeline {
    world: World,
    journal: Journal,
    checkpoints: Checkpoints,
    /// Counts the undos and redos, each of which makes the past another one.
    revision: u64,
    /// The first generation that the latest of those changed.
    rewritten_from: u64,
    rewrite: Option<Box<Rewrite>>,
    /// In seconds.
    time: u64,
    /// For as long as nothing else takes the world on.
    fast: Option<Box<FastForward>>,
}

impl Timeline {
    /// History begins here.
    pub fn new(world: World) -> Self {
        let checkpoints = Checkpoints::beginning_with(&world);
        Self::of(world, Journal::starting_at(0), checkpoints)
    }

    fn of(world: World, journal: Journal, checkpoints: Checkpoints) -> Self {
        Self {
            world,
            journal,
            checkpoints,
            revision: 0,
            rewritten_from: 0,
            rewrite: None,
            time: 0,
            fast: None,
        }
    }

    /// Tells it the time in seconds, by which it keeps sweeping edits undoable for ten minutes.
    pub fn set_time(&mut self, time: u64) {
        self.time = time;
        self.checkpoints.release_pins(time);
    }

    /// How often the past has been rewritten, and from which generation on the last time.
    pub fn rewrites(&self) -> (u64, u64) {
        (self.revision, self.rewritten_from)
    }

    /// The most cells that an undo or a redo could give the world.
    pub fn largest_area(&self) -> u64 {
        let home = self.world.home().map(|(home, _)| home.grid.size());
        let sizes = self.journal.sizes().chain([self.world.grid().size()]).chain(home);
        let areas = sizes.map(|size| u64::from(size.width) * u64::from(size.height));
        areas.fold(self.checkpoints.largest_area(), u64::max)
    }

    /// The id that the next gesture gets.
    pub fn next_gesture(&self) -> GestureId {
        GestureId(self.journal.ids().end)
    }

    /// Whether history begins after this gesture.
    pub fn has_forgotten(&self, gesture: GestureId) -> bool {
        gesture.0 < self.journal.ids().start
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
        self.fast = None;
        self.count(Cost { work, bytes: 0 });
        work
    }

    /// As [`FastForward::advance`], with these `max_bytes`. History keeps it as so many single steps.
    pub fn fast_forward(&mut self, most: u64, budget: &mut u64, max_bytes: usize) -> Leap {
        let fast = self.fast.get_or_insert_with(|| FastForward::new(max_bytes).into());
        let leap = fast.advance(&mut self.world, most, budget);
        self.count(Cost { work: leap.work, bytes: 0 });
        leap
    }

    /// The memory that [`Timeline::fast_forward`] holds on to.
    pub fn fast_forward_bytes(&self) -> usize {
        self.fast.as_ref().map_or(0, |fast| fast.bytes())
    }

    /// Goes to a later generation with the same cells, which a jump is about to replace. If that is
    /// undone, they must still be in phase, so it may take one real step.
    pub fn skip_to(&mut self, generation: u64) {
        if self.world.laws().rules.palette().alternates
            && (generation - self.world.generation()) % 2 == 1
        {
            self.step();
        }
        if let generations @ 1.. = generation - self.world.generation() {
            self.edit_unsigned(Edit::Skip(generations));
        }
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
        let gesture = continuing.unwrap_or(self.next_gesture());
        (gesture, self.apply(gesture, edit, continuing.is_none().then_some(byline), None))
    }

    /// As [`Timeline::edit`]. If the world heals, a change of size, edges or rules is made to its
    /// home too, and a restored scene becomes its home. One undo takes back both.
    pub fn edit_with_home(
        &mut self,
        edit: Edit,
        byline: Byline,
        continuing: Option<GestureId>,
    ) -> (GestureId, u64) {
        let for_home = self.world.same_for_home(&edit);
        let (gesture, work) = self.edit(edit, byline, continuing);
        (gesture, work + for_home.map_or(0, |edit| self.apply(gesture, edit, None, None)))
    }

    /// Applies and records an edit that is nobody's gesture, so it has no mark and no undo. Returns
    /// the work that it took. It gives up an unfinished undo or redo.
    pub fn edit_unsigned(&mut self, edit: Edit) -> u64 {
        self.apply(self.next_gesture(), edit, None, None)
    }

    /// Adds to the gesture that was just made what it does to the credits, if it changes them.
    pub fn credit(&mut self, gesture: GestureId, change: CreditChange) {
        let scene = self.world.scene();
        if change.applied(&scene.credits, [0, 0], scene.grid.area()) != scene.credits {
            self.apply(gesture, Edit::Credit(change), None, None);
        }
    }

    /// Returns the work that it took.
    fn apply(
        &mut self,
        gesture: GestureId,
        edit: Edit,
        byline: Option<Byline>,
        fallback: Option<Fallback>,
    ) -> u64 {
        if edit.is_sweeping() && byline.is_some() {
            self.checkpoints.pin(self.now(), self.time);
            self.checkpoint();
        }
        let (origin, species_ids) = (self.world.scene().origin, self.world.scene().species_ids());
        let (work, byline) = (self.world.apply_from(origin, &edit), byline.map(Box::new));
        self.record(gesture, Action::Edit { edit, origin, species_ids, byline, fallback }, work);
        work
    }

    /// Takes a checkpoint now, so that the present needs no replay when it is loaded.
    pub fn checkpoint(&mut self) {
        if self.checkpoints.newest().label.position != self.now() {
            self.rewrite = None;
            self.checkpoints.take(&self.world, self.now().entry);
            self.trim();
        }
    }

    /// A replay that ends at `moment`. It goes on from `earlier` where that saves work.
    pub fn replay(&self, moment: Moment, earlier: Option<Replay>) -> Result<Replay, Refusal> {
        let target = self.position_of(moment)?;
        let base = self.base_to_show(target)?;
        let on_the_way = |replay: &Replay| {
            let position = replay.position();
            replay.revision == self.revision
                && base.label.position.leads_to(position)
                && position.leads_to(target)
        };
        let start = match earlier.filter(on_the_way) {
            _ if target == self.now() => (self.world.clone(), target.entry),
            Some(replay) => (replay.world, replay.entry),
            None => (base.world()?, base.label.position.entry),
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

    /// The checkpoint from which to replay up to `position`.
    fn base_to_show(&self, position: Position) -> Result<&Checkpoint, Refusal> {
        let skipped = self.journal.get(position.entry).and_then(|entry| entry.skipped());
        let message = match self.checkpoints.last_before(position) {
            _ if let Some(span) = skipped.filter(|span| span.start < position.generation) => {
                format!(
                    "The world jumped from generation {} to {}, so it never was in between.",
                    span.start, span.end
                )
            }
            Some(base)
                if self
                    .checkpoints
                    .gap_after(base)
                    .is_none_or(|[last, _]| position.generation <= last) =>
            {
                return Ok(base);
            }
            Some(_) => "The world ran too fast to keep this part of its history.".into(),
            None => format!("This world's history begins in generation {}.", self.oldest()),
        };
        Err(ErrorCode::TooOld.because(message))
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
        self.fast = None;
        self.count(Cost { work, bytes });
    }

    fn count(&mut self, cost: Cost) {
        self.rewrite = None;
        self.checkpoints.count(cost, &self.world, self.journal.ids().end);
        self.trim();
    }

    fn trim(&mut self) {
        while self.checkpoints.drop_excess(self.journal.bytes()) {
            self.journal.forget_before(self.checkpoints.oldest().label.position.entry);
        }
    }
}
