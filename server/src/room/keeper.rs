//! The task that owns one world for as long as it exists: it loads the room, gives it its turns,
//! carries its commits to the store, and unloads it.

use std::time::{Duration, Instant};

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio::sync::{mpsc, watch};
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::sleep_until;

use super::{Command, Condition, Posted, Reply, Room, Services, memory_for};
use crate::limits::{Share, Usage};
use crate::store::Commit;

/// When this many commands wait, senders wait too, which slows a flood down at its socket.
pub(super) const MAX_COMMANDS: usize = 256;
/// After this, a world that should keep running and does not is loaded again.
const RESTART_PAUSE: Duration = Duration::from_secs(2);

/// Logs what is wrong with a stored world, and returns what its visitors are told.
pub(crate) fn report_damage(world: &str, why: Refusal) -> Refusal {
    tracing::error!(world, "cannot be loaded: {why}");
    if why.error != ErrorCode::Damaged {
        return why;
    }
    ErrorCode::Damaged.because(format!(
        "What is stored of this world is damaged: {why}. It is left as it is, and whoever runs the \
         server can restore it from a backup."
    ))
}

pub(super) struct Keeper {
    pub(super) id: String,
    pub(super) services: Services,
    pub(super) commands: mpsc::Receiver<Command>,
    pub(super) deletions: mpsc::Receiver<Reply<()>>,
    pub(super) state: watch::Sender<Posted>,
    pub(super) share: Share,
}

/// The world is deleted, or the server stops.
struct Ended;

/// The commit that is under way, if there is one.
type Commits = JoinSet<Result<(), Refusal>>;

impl Keeper {
    pub(super) async fn run(mut self, mut room: Option<Box<Room>>) {
        let (mut first, mut pause) = (None, Duration::ZERO);
        loop {
            if let Some(room) = room.take() {
                self.set(Condition::Loaded);
                let Ok(()) = self.host(room, first.take()).await else { return };
                self.set(Condition::Stored);
            }
            let should_run = {
                let state = self.state.borrow();
                state.status.info.keep_running && state.condition != Condition::Damaged
            };
            let restart = should_run.then(|| Instant::now() + pause);
            pause = RESTART_PAUSE;
            let Ok(visit) = self.await_visit(restart).await else { return };
            match self.load().await {
                Ok(loaded) => (room, first) = (Some(loaded), visit),
                Err(why) => visit.into_iter().for_each(|visit| visit.fail(why.clone())),
            }
        }
    }

    fn set(&mut self, condition: Condition) {
        if condition != Condition::Loaded {
            self.share.set(Usage { memory: 0, loaded: 0, ..self.share.usage() });
        }
        self.state.send_modify(|state| {
            (state.condition, state.usage, state.status.players) =
                (condition, self.share.usage(), 0);
        });
    }

    async fn load(&mut self) -> Result<Box<Room>, Refusal> {
        let memory = memory_for(self.state.borrow().status.info.size());
        self.services.capacity.admit_load(self.share.owner(), memory)?;
        self.share.set(Usage { memory, ..self.share.usage() });
        let (id, services) = (self.id.clone(), self.services.clone());
        let load = move || Room::load(&id, &services, Instant::now()).map(Box::new);
        let room = spawn_blocking(load).await.map_err(crate::failed).flatten();
        let is_damaged = room.as_ref().is_err_and(|why| why.error == ErrorCode::Damaged);
        self.set(if is_damaged { Condition::Damaged } else { Condition::Stored });
        room.map_err(|why| report_damage(&self.id, why))
    }

    /// Answers what it can without a room, up to the first command that needs one, or `restart`.
    async fn await_visit(&mut self, restart: Option<Instant>) -> Result<Option<Command>, Ended> {
        let mut thumbnail = None;
        loop {
            tokio::select! {
                biased;
                () = self.services.stopping.cancelled() => return Err(Ended),
                Some(reply) = self.deletions.recv() => self.delete(reply).await?,
                () = until(restart) => return Ok(None),
                command = self.commands.recv() => match command.ok_or(Ended)? {
                    Command::Thumbnail(reply) => {
                        let is_lasting = |it: &Result<_, Refusal>| !matches!(it, Err(why) if why.error != ErrorCode::Damaged);
                        let picture = match thumbnail.take().filter(is_lasting) {
                            Some(picture) => picture,
                            None => self.draw_thumbnail().await,
                        };
                        _ = reply.send(thumbnail.insert(picture).clone());
                    }
                    Command::Leave(_) | Command::Request(..) | Command::Refuse { .. } => {}
                    visit => return Ok(Some(visit)),
                },
            }
        }
    }

    async fn draw_thumbnail(&mut self) -> Result<Bytes, Refusal> {
        let mut room = self.load().await?;
        spawn_blocking(move || room.thumbnail()).await.map_err(crate::failed)
    }

    /// Returns once the room is unloaded. After a panic in a turn, the room is dropped unsaved,
    /// and its players come back to what the store has.
    async fn host(&mut self, mut room: Box<Room>, first: Option<Command>) -> Result<(), Ended> {
        let (mut commands, mut commits) = (Vec::from_iter(first), Commits::new());
        loop {
            let state = self.state.clone();
            // Off the I/O threads, so that a heavy world does not delay a light one.
            let turn = spawn_blocking(move || {
                let now = Instant::now();
                room.turn(commands, now);
                let (status, took) = (room.status_news(), now.elapsed());
                room.services.metrics.tick.record(took);
                state.send_modify(|state| {
                    state.follow(&room, status);
                    state.effort.add(took);
                });
                (room.next_commit().is_some_and(|due| due <= now).then(|| room.commit()), room)
            });
            let Ok((commit, returned)) = turn.await else {
                tracing::error!(world = self.id, "the room failed, and is closed");
                self.services.metrics.room_failures.increment(1);
                commits.join_next().await;
                return Ok(());
            };
            (room, commands) = (returned, Vec::new());
            self.share.set(self.state.borrow().usage);
            if let Some(commit) = commit {
                commits.spawn(self.services.clone().commit(commit));
            }

            let unload = room
                .unneeded_since()
                .and_then(|since| since.checked_add(self.services.unload_after));
            tokio::select! {
                biased;
                () = self.services.stopping.cancelled() => {
                    let unsaved = self.save(room, &mut commits, Room::interrupt).await;
                    if let Some(why) = unsaved.as_ref().and_then(|room| room.ledger.trouble()) {
                        _ = self.services.loss.set(why.clone());
                    }
                    return Err(Ended);
                }
                Some(reply) = self.deletions.recv() => {
                    settle(&mut room, &mut commits).await;
                    self.delete(reply).await.inspect_err(|Ended| room.audience.dismiss(&deleted()))?;
                }
                Some(outcome) = commits.join_next() => {
                    room.committed(outcome.map_err(crate::failed).flatten());
                    // Or else a world that is always saving would never hear its players.
                    commands.extend(std::iter::from_fn(|| self.commands.try_recv().ok()).take(MAX_COMMANDS));
                }
                () = until(unload), if self.commands.is_empty() => {
                    match self.save(room, &mut commits, |room| room.timeline.checkpoint()).await {
                        Some(unsaved) => room = unsaved,
                        None => return Ok(()),
                    }
                }
                1.. = self.commands.recv_many(&mut commands, MAX_COMMANDS) => {}
                () = until(room.next_turn()) => {}
            }
        }
    }

    /// Makes a room's last commit. Hands the room back if that fails.
    async fn save(
        &self,
        mut room: Box<Room>,
        commits: &mut Commits,
        prepare: fn(&mut Room),
    ) -> Option<Box<Room>> {
        settle(&mut room, commits).await;
        let last_commit = move || {
            prepare(&mut room);
            room.reports = Default::default();
            (room.commit(), room.status_at_rest(), room)
        };
        let (commit, status, mut room) = spawn_blocking(last_commit).await.ok()?;
        room.committed(self.services.clone().commit(commit).await);
        self.state.send_modify(|state| state.follow(&room, Some(status)));
        room.ledger.trouble().is_some().then_some(room)
    }

    async fn delete(&self, reply: Reply<()>) -> Result<(), Ended> {
        let outcome = self.services.clone().commit(Commit::deleting(self.id.clone())).await;
        let is_gone = outcome.is_ok();
        _ = reply.send(outcome);
        if is_gone { Err(Ended) } else { Ok(()) }
    }
}

fn deleted() -> Refusal {
    ErrorCode::NotFound.because("This world has been deleted.")
}

async fn settle(room: &mut Room, commits: &mut Commits) {
    if let Some(outcome) = commits.join_next().await {
        room.committed(outcome.map_err(crate::failed).flatten());
    }
}

/// A moment that has passed is ready at once, without waiting for the timer's next tick.
async fn until(moment: Option<Instant>) {
    match moment {
        Some(moment) if moment <= Instant::now() => {}
        Some(moment) => sleep_until(moment.into()).await,
        None => std::future::pending().await,
    }
}
