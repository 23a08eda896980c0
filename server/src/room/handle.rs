//! How everyone else reaches a room, loaded or not.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, PlayerId, Refusal, Request};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::Instant;

use super::actor::{MAX_MESSAGES, RoomActor};
use super::commands::Action;
use super::members::JoinRequest;
use super::persistence::Reply;
use super::services::Services;
use super::state::{Message, Room};
use super::summary::{Progress, RoomSummary};
use super::world::WorldState;
use crate::access::Visitor;
use crate::limits::Reservation;
use crate::store::Commit;
use crate::stream::{Inbox, Link, Outbox};

#[derive(Clone)]
pub(crate) struct RoomHandle {
    messages: mpsc::Sender<Message>,
    deletions: mpsc::Sender<Reply<()>>,
    summary: watch::Receiver<RoomSummary>,
    joins: Arc<AtomicU32>,
}

/// A player's place in a room. Dropping it leaves.
pub(crate) struct Membership {
    room: RoomHandle,
    player: PlayerId,
    inbox: Inbox,
}

fn closed() -> Refusal {
    ErrorCode::Unavailable.because("This world is closing. Try again in a moment.")
}

impl RoomHandle {
    /// For a world in the store. It is loaded on its first visit, or now if it keeps running.
    pub(crate) fn open(summary: RoomSummary, services: Services) -> Self {
        let reservation = services.capacity.reserve(summary.creator, summary.usage);
        Self::spawn(None, summary, reservation, services)
    }

    /// For a new world, once it is saved.
    pub(crate) async fn create(world: WorldState, services: Services) -> Result<Self, Refusal> {
        let (mut room, commit, summary) = first_commit(world, &services).await?;
        services.capacity.admit_load(summary.creator, summary.usage.memory)?;
        let reservation = services.capacity.reserve(summary.creator, summary.usage);
        services.storage.clone().commit(commit).await?;
        room.committed(Ok(()));
        Ok(Self::spawn(Some(room), summary, reservation, services))
    }

    /// Saves a new world and no more, so that the node which has room for it can claim it.
    pub(crate) async fn store_only(world: WorldState, services: Services) -> Result<(), Refusal> {
        let (_, commit, _) = first_commit(world, &services).await?;
        services.storage.commit(commit).await
    }

    fn spawn(
        room: Option<Box<Room>>,
        summary: RoomSummary,
        reservation: Reservation,
        services: Services,
    ) -> Self {
        let (id, tasks, evicted) =
            (summary.status.info.id.clone(), services.tasks.clone(), services.evicted.clone());
        let (messages, deletions, summary) =
            (mpsc::channel(MAX_MESSAGES), mpsc::channel(1), watch::channel(summary));
        let actor = RoomActor {
            id,
            services,
            reservation,
            messages: messages.1,
            deletions: deletions.1,
            summary: summary.0,
        };
        tasks.spawn(evicted.run_until_cancelled_owned(actor.run(room)));
        Self {
            messages: messages.0,
            deletions: deletions.0,
            summary: summary.1,
            joins: Arc::default(),
        }
    }

    /// Whether there is no other handle, and so no player and no request.
    pub(crate) fn is_alone(&self) -> bool {
        self.messages.strong_count() == 1
    }

    /// The room waits while this is held.
    pub(crate) fn summary(&self) -> watch::Ref<'_, RoomSummary> {
        self.summary.borrow()
    }

    /// If the room does not take them, `outbox` is closed with the reason.
    pub(crate) async fn join(&self, request: JoinRequest, outbox: Outbox) -> Membership {
        let (player, inbox) = (PlayerId(self.joins.fetch_add(1, Relaxed)), outbox.inbox());
        if let Err(unsent) = self.messages.send(Message::Join(player, request, outbox)).await {
            unsent.0.fail(closed());
        }
        Membership { room: self.clone(), player, inbox }
    }

    /// Takes an `ack`, a `resync` or a `history` from a node that follows the world.
    pub(crate) async fn request_for_node(&self, link: &Link, request: Request) {
        if link.0.note(&request) {
            _ = self.send(Message::FromNode(link.id(), request)).await;
        }
    }

    /// Returns once `has_come` says so, or the world is gone.
    pub(crate) async fn wait_for(&self, has_come: impl Fn(Progress) -> bool) {
        _ = self.summary.clone().wait_for(|summary| has_come(summary.progress)).await;
    }

    /// Returns the generation once the action is done and saved.
    pub(crate) async fn act(&self, visitor: Visitor, action: Action) -> Result<u64, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.send(Message::Act(visitor, action, reply)).await?;
        let message = "The world closed before it answered. Look whether the change was made.";
        answer.await.map_err(|_| ErrorCode::InDoubt.because(message))?
    }

    /// Runs `question` in the room's turn, so it must be quick.
    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Room) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let message = |reply: Reply<T>| {
            Message::Ask(Box::new(|room| _ = reply.send(room.and_then(question))))
        };
        call(&self.messages, message).await
    }

    pub(crate) async fn thumbnail(&self) -> Result<Bytes, Refusal> {
        call(&self.messages, Message::Thumbnail).await
    }

    pub(crate) async fn delete(&self) -> Result<(), Refusal> {
        call(&self.deletions, |reply| reply).await
    }

    async fn send(&self, message: Message) -> Result<(), Refusal> {
        self.messages.send(message).await.map_err(|_| closed())
    }
}

async fn first_commit(
    world: WorldState,
    services: &Services,
) -> Result<(Box<Room>, Commit, RoomSummary), Refusal> {
    let (own, priority) = (services.clone(), (world.creator, Default::default()));
    let prepare = move || {
        let mut room = Box::new(Room::new(world, own.clone(), Instant::now()));
        own.capacity.admit_storing(room.world().creator)?;
        let (commit, summary) = (room.commit(), RoomSummary::of(&mut room, Default::default()));
        Ok((room, commit, summary))
    };
    services.run(&services.load_pool, priority, prepare).await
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
impl Membership {
    pub(crate) async fn request(&self, request: Request) {
        if self.inbox.note(&request) {
            _ = self.room.send(Message::Request(self.player, request)).await;
        }
    }

    pub(crate) async fn refuse(&self, seq: Option<u32>, refusal: Refusal) {
        _ = self.room.send(Message::Refuse(self.player, seq, refusal)).await;
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        let (room, player) = (self.room.clone(), self.player);
        tokio::spawn(async move { room.send(Message::Leave(player)).await });
    }
}
