//! Keeps the store up with a room.
//!
//! A commit is the difference between the room and what is known to be stored, and only one is
//! under way at a time. So nothing queues up behind a failing disk: the next try is a new difference.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use lifepool_engine::Outline;
use lifepool_protocol::{ErrorCode, PlayerId, Refusal, encode};

use super::job::Job;
use super::{Head, Reply, Room, Saves};
use crate::store::{ALL, Commit, Shelf};

/// How often a running world's generation is saved, and how often a failed commit is tried again.
const INTERVAL: Duration = Duration::from_secs(1);
/// The least time between commits for members, who are told with the next frame anyway.
const GATHERING: Duration = Duration::from_millis(25);

#[derive(Default, PartialEq)]
struct Contents {
    timeline: Outline,
    saves: Vec<u64>,
}

/// Who is told of the outcome of a commit.
#[derive(Default)]
struct Waiters {
    /// Each member's last submission.
    members: BTreeMap<PlayerId, u32>,
    /// Each with the generation to answer.
    requests: Vec<(Reply<u64>, u64)>,
    /// When the first of them began to wait.
    since: Option<Instant>,
}

impl Waiters {
    fn note(&mut self, player: PlayerId, seq: u32) {
        let last = self.members.entry(player).or_default();
        *last = seq.max(*last);
    }
}

pub(super) struct Ledger {
    stored: Contents,
    under_way: Option<(Contents, Waiters)>,
    waiting: Waiters,
    /// More than time has moved on since the last commit began.
    is_behind: bool,
    last_commit: Instant,
    /// Why the last commit failed. It may have been made all the same.
    trouble: Option<Refusal>,
}

impl Ledger {
    pub(super) fn empty(now: Instant) -> Self {
        let (stored, waiting) = Default::default();
        Self { stored, under_way: None, waiting, is_behind: true, last_commit: now, trouble: None }
    }

    pub(super) fn holding(timeline: Outline, saves: &Saves, now: Instant) -> Self {
        Self {
            stored: Contents { timeline, saves: saves.numbers() },
            is_behind: false,
            ..Self::empty(now)
        }
    }

    pub(super) fn trouble(&self) -> Option<&Refusal> {
        self.trouble.as_ref()
    }

    /// Asks for a commit as soon as can be.
    pub(super) fn hurry(&mut self) {
        self.is_behind = true;
    }

    pub(super) fn confirm_when_saved(&mut self, player: PlayerId, seq: u32, now: Instant) {
        self.waiting.since.get_or_insert(now);
        self.waiting.note(player, seq);
        self.hurry();
    }

    pub(super) fn reply_when_saved(&mut self, reply: Reply<u64>, generation: u64, now: Instant) {
        self.waiting.since.get_or_insert(now);
        self.waiting.requests.push((reply, generation));
        self.hurry();
    }

    pub(super) fn forget(&mut self, player: PlayerId) {
        self.waiting.members.remove(&player);
    }
}

/// The numbers around and between `kept`, which rise.
fn all_but(kept: &[u64]) -> impl Iterator<Item = Range<u64>> {
    let starts = [ALL.start].into_iter().chain(kept.iter().map(|number| number + 1));
    let ends = kept.iter().copied().chain([ALL.end]);
    starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty())
}

impl Room {
    /// When the next commit is due, unless one is under way or none is needed.
    pub(super) fn next_commit(&self) -> Option<Instant> {
        let ledger = &self.ledger;
        let has_aged = self.timeline.world().generation() != ledger.stored.timeline.generation;
        match ledger.is_behind {
            _ if ledger.under_way.is_some() => None,
            true if ledger.trouble.is_none() && ledger.waiting.requests.is_empty() => {
                Some(ledger.last_commit + GATHERING)
            }
            true if ledger.trouble.is_none() => Some(self.now),
            is_behind => (is_behind || has_aged).then_some(ledger.last_commit + INTERVAL),
        }
    }

    /// Its outcome must come back through [`Room::committed`] before the next one is made.
    pub(super) fn commit(&mut self) -> Commit {
        let new = Contents { timeline: self.timeline.outline(), saves: self.saves.numbers() };
        let (old, in_doubt) = (&self.ledger.stored, self.ledger.trouble.is_some());
        let (mut remove, mut put) = (Vec::new(), Vec::new());

        let entries = &new.timeline.entries;
        if entries.start != old.timeline.entries.start {
            remove.push((Shelf::Journal, ALL.start..entries.start));
        }
        for number in entries.start.max(old.timeline.entries.end)..entries.end {
            put.extend(
                self.timeline.entry_record(number).map(|data| (Shelf::Journal, number, data)),
            );
        }
        for (shelf, old, new) in [
            (Shelf::Checkpoints, &old.timeline.checkpoints, &new.timeline.checkpoints),
            (Shelf::Saves, &old.saves, &new.saves),
        ] {
            if in_doubt || !new.starts_with(old) {
                remove.extend(all_but(new).map(|gap| (shelf, gap)));
            }
            for &number in new.iter().filter(|number| !old.contains(number)) {
                let data = match shelf {
                    Shelf::Saves => self.saves.unstored.get(&number).cloned(),
                    _ => self.timeline.checkpoint_record(number),
                };
                put.extend(data.map(|data| (shelf, number, data)));
            }
        }
        put.push((Shelf::Head, 0, encode(&self.head(new.timeline.clone()))));

        let ledger = &mut self.ledger;
        ledger.under_way = Some((new, std::mem::take(&mut ledger.waiting)));
        (ledger.is_behind, ledger.last_commit) = (false, self.now);
        Commit { remove, put, ..Commit::on(self.id.clone()) }
    }

    fn head(&self, timeline: Outline) -> Head {
        Head {
            keys: self.door.keys.clone(),
            standings: self.door.standings.clone(),
            chat: self.chat.clone(),
            creator: self.creator,
            last_visit: self.visited_at,
            bytes: self.usage().disk,
            settings: self.settings.clone(),
            timeline,
            saves: self.saves.clone(),
            receipts: self.receipts.clone(),
            owed_generations: self.job.as_ref().map_or(0, Job::owed_generations),
            status: self.status_at_rest(),
        }
    }

    pub(super) fn committed(&mut self, outcome: Result<(), Refusal>) {
        let ledger = &mut self.ledger;
        let Some((contents, waiters)) = ledger.under_way.take() else { return };
        if outcome.is_ok() {
            self.saves.unstored.retain(|number, _| !contents.saves.contains(number));
            ledger.stored = contents;
            waiters.since.inspect(|since| self.services.metrics.save_lag.record(since.elapsed()));
        } else {
            ledger.waiting.since = waiters.since.or(ledger.waiting.since);
            ledger.hurry();
        }
        for (player, seq) in waiters.members {
            match outcome {
                Ok(()) => self.audience.confirm_saved(player, seq),
                Err(_) if self.audience.member(player).is_none() => {}
                Err(_) => ledger.waiting.note(player, seq),
            }
        }
        for (reply, generation) in waiters.requests {
            _ = reply.send(outcome.as_ref().map(|()| generation).map_err(|why| {
                ErrorCode::NotSaved.because(format!("The change is made, but not saved yet. {why}"))
            }));
        }
        if std::mem::replace(&mut ledger.trouble, outcome.err()) != ledger.trouble {
            self.changed();
        }
    }
}
