//! The task that owns one world for as long as it exists: it loads the room, gives it its turns,
//! carries its commits to the store, and unloads it.

use std::time::Duration;

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::persistence::{Reply, load_present};
use super::services::Services;
use super::state::{Message, Room};
use super::summary::{LoadState, RoomSummary};
use super::world::{memory_for, report_unreadable};
use crate::limits::{CpuShare, Owner, Reservation, Usage};
use crate::store::Commit;
use crate::util::task_failed;

/// When this many messages wait, senders wait too, which slows a flood down at its socket.
pub(super) const MAX_MESSAGES: usize = 256;
/// After this, a world that should keep running and does not is loaded again.
const RESTART_PAUSE: Duration = Duration::from_secs(2);

pub(super) struct RoomActor {
    pub(super) id: String,
    pub(super) services: Services,
    pub(super) messages: mpsc::Receiver<Message>,
    pub(super) deletions: mpsc::Receiver<Reply<()>>,
    pub(super) summary: watch::Sender<RoomSummary>,
    pub(super) reservation: Reservation,
}

/// The world is deleted, or the server stops.
struct Ended;

/// The commit that is under way, if there is one.
type Commits = JoinSet<Result<(), Refusal>>;

impl RoomActor {
    pub(super) async fn run(mut self, mut room: Option<Box<Room>>) {
        let (mut first, mut pause) = (None, Duration::ZERO);
        loop {
            if let Some(room) = room.take() {
                let Ok(()) = self.serve(room, first.take()).await else { return };
                self.set_unloaded(LoadState::Stored);
            }
            let should_run = {
                let summary = self.summary.borrow();
                summary.status.info.keep_running && summary.state.is_readable()
            };
            let restart = should_run.then(|| Instant::now() + pause);
            pause = RESTART_PAUSE;
            let Ok(visit) = self.await_visit(restart).await else { return };
            match self.read(|id, services| Room::load(id, services, Instant::now())).await {
                Ok(loaded) => (room, first) = (Some(loaded.into()), visit),
                Err(why) => visit.into_iter().for_each(|visit| visit.fail(why.clone())),
            }
        }
    }

    fn priority(&self) -> (Owner, CpuShare) {
        (self.reservation.owner(), self.summary.borrow().cpu)
    }

    fn set_unloaded(&mut self, state: LoadState) {
        let usage = Usage { memory: 0, loaded: 0, ..self.reservation.usage() };
        self.reservation.set(usage);
        self.summary.send_modify(|RoomSummary { state: old, usage: used, status, .. }| {
            (*old, *used, status.players) = (state, usage, 0);
            (status.info.lagging, status.info.not_saved, status.info.busy) = (false, None, None);
        });
    }

    /// Reads from the store, within the memory that the server has left.
    async fn read<T: Send + 'static>(
        &mut self,
        read: impl FnOnce(&str, Services) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let memory = memory_for(self.summary.borrow().status.info.size());
        self.services.capacity.admit_load(self.reservation.owner(), memory)?;
        self.reservation.set(Usage { memory, ..self.reservation.usage() });
        let (id, services) = (self.id.clone(), self.services.clone());
        let outcome = self
            .services
            .run(&self.services.load_pool, self.priority(), move || read(&id, services))
            .await;
        outcome.map_err(|why| {
            self.set_unloaded(LoadState::after(&why));
            report_unreadable(&self.id, why)
        })
    }

    /// Answers what it can without a room, up to the first message that needs one, or `restart`.
    async fn await_visit(&mut self, restart: Option<Instant>) -> Result<Option<Message>, Ended> {
        let mut thumbnail = None;
        loop {
            tokio::select! {
                biased;
                () = self.services.stopping.cancelled() => return Err(Ended),
                Some(reply) = self.deletions.recv() => self.delete(reply).await?,
                () = until(restart) => return Ok(None),
                message = self.messages.recv() => match message.ok_or(Ended)? {
                    Message::Thumbnail(reply) => _ = reply.send(self.thumbnail(&mut thumbnail).await),
                    Message::Leave(_) | Message::Request(..) | Message::FromNode(..) | Message::Refuse(..) => {}
                    visit => return Ok(Some(visit)),
                },
            }
        }
    }

    async fn thumbnail(
        &mut self,
        kept: &mut Option<Result<Bytes, Refusal>>,
    ) -> Result<Bytes, Refusal> {
        let may_pass = |why: &Refusal| LoadState::after(why).is_readable();
        if let Some(picture) = kept.clone().filter(|it| !it.as_ref().is_err_and(may_pass)) {
            return picture;
        }
        let state = self.summary.borrow().state;
        let picture =
            self.read(|id, it| Ok(load_present(&it.storage, id)?.thumbnail().into())).await;
        kept.insert(picture.inspect(|_| self.set_unloaded(state))).clone()
    }

    /// Returns once the room is unloaded. After a panic, the room is dropped unsaved, and its
    /// players come back to what the store has.
    async fn serve(&mut self, mut room: Box<Room>, first: Option<Message>) -> Result<(), Ended> {
        let (mut messages, mut commits) = (Vec::from_iter(first), Commits::new());
        loop {
            let received = std::mem::take(&mut messages);
            let turn = self.work_on(room, move |room| {
                room.turn(received, Instant::now());
                room.commit_if_due()
            });
            let Ok((returned, commit)) = turn.await else {
                commits.join_next().await;
                return Ok(());
            };
            room = returned;
            if let Some(commit) = commit {
                commits.spawn(self.services.clone().commit(commit));
            }

            let unload = room
                .unneeded_since()
                .and_then(|it| it.checked_add(self.services.config.unload_after));
            tokio::select! {
                biased;
                () = self.services.stopping.cancelled() => {
                    let outcome = self.save(room, &mut commits, Room::prepare_to_stop).await;
                    if let Err(why) = outcome.and_then(|(_, outcome)| outcome) {
                        _ = self.services.loss.set(why);
                    }
                    return Err(Ended);
                }
                Some(reply) = self.deletions.recv() => {
                    finish_commit(&mut room, &mut commits).await;
                    let deleted = ErrorCode::NotFound.because("This world has been deleted.");
                    self.delete(reply).await.inspect_err(|Ended| room.disconnect_everyone(&deleted))?;
                }
                Some(outcome) = commits.join_next() => {
                    room.committed(outcome.map_err(task_failed).flatten());
                    // Or else a world that is always saving would never hear its players.
                    messages.extend(std::iter::from_fn(|| self.messages.try_recv().ok()).take(MAX_MESSAGES));
                }
                () = until(unload), if self.messages.is_empty() => {
                    match self.save(room, &mut commits, Room::prepare_to_unload).await {
                        Ok((unsaved, Err(_))) => room = unsaved,
                        _ => return Ok(()),
                    }
                }
                1.. = self.messages.recv_many(&mut messages, MAX_MESSAGES) => {}
                () = until(room.next_turn()) => {}
            }
        }
    }

    /// Publishes the room's summary afterwards. An error is a panic, which has cost the room.
    async fn work_on<T: Send + 'static>(
        &mut self,
        mut room: Box<Room>,
        work: impl FnOnce(&mut Room) -> T + Send + 'static,
    ) -> Result<(Box<Room>, T), Refusal> {
        let (summary, metrics) = (self.summary.clone(), self.services.metrics.clone());
        let outcome = self.services.run(&self.services.turn_pool, self.priority(), move || {
            let (start, cpu) = (Instant::now(), summary.borrow().cpu);
            let result = work(&mut room);
            metrics.tick.record(start.elapsed());
            summary.send_replace(RoomSummary::of(&mut room, cpu.plus(start.elapsed())));
            Ok((room, result))
        });
        let outcome = outcome.await.inspect_err(|_| {
            tracing::error!(world = self.id, "the room failed, and is closed");
            self.services.metrics.room_failures.increment(1);
        });
        outcome.inspect(|_| self.reservation.set(self.summary.borrow().usage))
    }

    /// Makes a room's last commit, and gives its outcome.
    async fn save(
        &mut self,
        mut room: Box<Room>,
        commits: &mut Commits,
        prepare: fn(&mut Room),
    ) -> Result<(Box<Room>, Result<(), Refusal>), Refusal> {
        finish_commit(&mut room, commits).await;
        let last_commit = move |room: &mut Room| {
            prepare(room);
            room.commit()
        };
        let (mut room, commit) = self.work_on(room, last_commit).await?;
        let outcome = self.services.clone().commit(commit).await;
        room.committed(outcome.clone());
        Ok((room, outcome))
    }

    async fn delete(&self, reply: Reply<()>) -> Result<(), Ended> {
        let outcome = self.services.clone().commit(Commit::deleting(self.id.clone())).await;
        let is_gone = outcome.is_ok();
        _ = reply.send(outcome);
        if is_gone { Err(Ended) } else { Ok(()) }
    }
}

async fn finish_commit(room: &mut Room, commits: &mut Commits) {
    if let Some(outcome) = commits.join_next().await {
        room.committed(outcome.map_err(task_failed).flatten());
    }
}

/// A moment that has passed is ready at once, without waiting for the timer's next tick.
async fn until(moment: Option<Instant>) {
    match moment {
        Some(moment) if moment <= Instant::now() => {}
        Some(moment) => sleep_until(moment).await,
        None => std::future::pending().await,
    }
}
