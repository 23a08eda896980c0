//! How everyone else reaches a room, loaded or not.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Instant;

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, PlayerId, Refusal, Request};
use tokio::sync::{mpsc, oneshot, watch};

use super::keeper::{Keeper, MAX_COMMANDS};
use super::{Action, Arrival, Command, Head, Inbox, Posted, Reply, Room, Services, outbox};
use crate::access::Visitor;
use crate::limits::Share;

#[derive(Clone)]
pub(crate) struct RoomHandle {
    commands: mpsc::Sender<Command>,
    deletions: mpsc::Sender<Reply<()>>,
    state: watch::Receiver<Posted>,
    joins: Arc<AtomicU32>,
}

/// A player's place in a room. Dropping it leaves.
pub(crate) struct Seat {
    room: RoomHandle,
    player: PlayerId,
    inbox: Inbox,
}

fn closed() -> Refusal {
    ErrorCode::Unavailable.because("This world is closing. Try again in a moment.")
}

impl RoomHandle {
    /// For a world in the store. It is loaded on its first visit, or now if it keeps running.
    pub(crate) fn stored(head: Head, services: Services) -> Self {
        let (owner, posted) = (head.creator, Posted::from_head(head));
        let share = services.capacity.share(owner, posted.usage);
        let (handle, keeper) = Self::with_keeper(posted, share, services.clone());
        services.tasks.spawn(services.evicted.clone().run_until_cancelled_owned(keeper.run(None)));
        handle
    }

    /// For a new world, once it is saved. `make` may block.
    pub(crate) async fn create(
        make: impl FnOnce() -> Room + Send + 'static,
        services: Services,
    ) -> Result<Self, Refusal> {
        let prepare = move || {
            let mut room = Box::new(make());
            (room.commit(), Posted::of(&room), room)
        };
        let (commit, posted, mut room) =
            tokio::task::spawn_blocking(prepare).await.map_err(crate::failed)?;
        services
            .capacity
            .admit_load(room.creator, posted.usage.memory)
            .and(services.capacity.admit_storing(room.creator))?;
        let share = services.capacity.share(room.creator, posted.usage);
        services.storage.clone().commit(commit).await?;
        room.committed(Ok(()));
        let (handle, keeper) = Self::with_keeper(posted, share, services.clone());
        services.tasks.spawn(keeper.run(Some(room)));
        Ok(handle)
    }

    /// Saves a new world and no more, so that the node which has room for it can claim it.
    pub(crate) async fn store_only(
        make: impl FnOnce() -> Room + Send + 'static,
        services: Services,
    ) -> Result<(), Refusal> {
        let prepare = move || {
            let mut room = make();
            (room.creator, room.commit())
        };
        let (creator, commit) =
            tokio::task::spawn_blocking(prepare).await.map_err(crate::failed)?;
        services.capacity.admit_storing(creator)?;
        services.storage.commit(commit).await
    }

    /// Whether there is no other handle, and so no player and no request.
    pub(crate) fn is_alone(&self) -> bool {
        self.commands.strong_count() == 1
    }

    fn with_keeper(posted: Posted, share: Share, services: Services) -> (Self, Keeper) {
        let id = posted.status.info.id.clone();
        let (commands, queue) = mpsc::channel(MAX_COMMANDS);
        let (deletions, deletion_queue) = mpsc::channel(1);
        let (publisher, state) = watch::channel(posted);
        let keeper = Keeper {
            id,
            services,
            share,
            commands: queue,
            deletions: deletion_queue,
            state: publisher,
        };
        (Self { commands, deletions, state, joins: Arc::default() }, keeper)
    }

    /// The room waits while this is held.
    pub(crate) fn posted(&self) -> watch::Ref<'_, Posted> {
        self.state.borrow()
    }

    pub(crate) async fn join(&self, arrival: Arrival) -> Result<(Seat, Inbox), Refusal> {
        let (outbox, inbox) = outbox::channel();
        let player = PlayerId(self.joins.fetch_add(1, Relaxed));
        self.send(Command::Join(player, arrival, outbox)).await?;
        Ok((Seat { room: self.clone(), player, inbox: inbox.clone() }, inbox))
    }

    /// Returns the generation once the action is done and saved.
    pub(crate) async fn act(&self, visitor: Visitor, action: Action) -> Result<u64, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.send(Command::Act(visitor, action, reply)).await?;
        let message = "The world closed before it answered. Look whether the change was made.";
        answer.await.map_err(|_| ErrorCode::InDoubt.because(message))?
    }

    /// Runs `question` in the room's turn, so it must be quick.
    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Room) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let command = |reply: Reply<T>| {
            Command::Ask(Box::new(|room| _ = reply.send(room.and_then(question))))
        };
        call(&self.commands, command).await
    }

    pub(crate) async fn thumbnail(&self) -> Result<Bytes, Refusal> {
        call(&self.commands, Command::Thumbnail).await
    }

    pub(crate) async fn delete(&self) -> Result<(), Refusal> {
        call(&self.deletions, |reply| reply).await
    }

    async fn send(&self, command: Command) -> Result<(), Refusal> {
        self.commands.send(command).await.map_err(|_| closed())
    }
}

async fn call<M, T>(
    queue: &mpsc::Sender<M>,
    message: impl FnOnce(Reply<T>) -> M,
) -> Result<T, Refusal> {
    let (reply, answer) = oneshot::channel();
    queue.send(message(reply)).await.map_err(|_| closed())?;
    answer.await.map_err(|_| closed())?
}

/// If the room has gone, these do nothing: its member learns why through the inbox.
impl Seat {
    pub(crate) async fn request(&self, request: Request) {
        if let Request::Ack { frame } = request
            && !self.inbox.acknowledge(frame, Instant::now())
        {
            return;
        }
        _ = self.room.send(Command::Request(self.player, request)).await;
    }

    pub(crate) async fn refuse(&self, seq: Option<u32>, refusal: Refusal) {
        _ = self.room.send(Command::Refuse { player: self.player, seq, refusal }).await;
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let (room, player) = (self.room.clone(), self.player);
        tokio::spawn(async move { room.send(Command::Leave(player)).await });
    }
}
