//! The task that owns a room, and the handle by which everyone else reaches it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use lifepool_protocol::{ErrorCode, PlayerId, Refusal, Request, WorldStatus};
use tokio::sync::{mpsc, oneshot, watch};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{Action, Command, Glimpse, Inbox, Reply, Room, outbox};
use crate::access::Visitor;

/// When this many commands wait, senders wait too, which slows a flood down at its socket.
const MAX_COMMANDS: usize = 256;
/// How old the generation and population in the lobby may be.
const STATUS_AGE: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(crate) struct RoomHandle {
    commands: mpsc::Sender<Command>,
    status: watch::Receiver<WorldStatus>,
    joins: Arc<AtomicU32>,
}

/// A player's place in a room. Dropping it leaves.
pub(crate) struct Seat {
    room: RoomHandle,
    player: PlayerId,
}

fn closed() -> Refusal {
    ErrorCode::ShuttingDown.because("This world is closing. Try again in a moment.")
}

impl RoomHandle {
    pub(crate) fn spawn(room: Room, tasks: &TaskTracker, stopping: CancellationToken) -> Self {
        let (commands, queue) = mpsc::channel(MAX_COMMANDS);
        let (publisher, status) = watch::channel(room.status());
        tasks.spawn(stopping.run_until_cancelled_owned(run(Box::new(room), queue, publisher)));
        Self { commands, status, joins: Arc::default() }
    }

    /// A recent status, without waiting for the room.
    pub(crate) fn status(&self) -> WorldStatus {
        self.status.borrow().clone()
    }

    pub(crate) async fn join(
        &self,
        visitor: Visitor,
        name: String,
    ) -> Result<(Seat, Inbox), Refusal> {
        let (outbox, inbox) = outbox::channel();
        let id = PlayerId(self.joins.fetch_add(1, Relaxed));
        self.send(Command::Join { id, visitor, name, outbox }).await?;
        Ok((Seat { room: self.clone(), player: id }, inbox))
    }

    /// Returns the generation once the action is done.
    pub(crate) async fn act(&self, visitor: Visitor, action: Action) -> Result<u64, Refusal> {
        self.ask(|reply| Command::Act(visitor, action, reply)).await
    }

    pub(crate) async fn look(&self) -> Result<Glimpse, Refusal> {
        self.ask(Command::Look).await
    }

    async fn ask<T>(&self, command: impl FnOnce(Reply<T>) -> Command) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.send(command(reply)).await?;
        answer.await.map_err(|_| closed())?
    }

    async fn send(&self, command: Command) -> Result<(), Refusal> {
        self.commands.send(command).await.map_err(|_| closed())
    }
}

impl Seat {
    pub(crate) async fn request(&self, request: Request) -> Result<(), Refusal> {
        self.room.send(Command::Request(self.player, request)).await
    }

    pub(crate) async fn refuse(&self, seq: Option<u32>, refusal: Refusal) -> Result<(), Refusal> {
        self.room.send(Command::Refuse { player: self.player, seq, refusal }).await
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let (room, player) = (self.room.clone(), self.player);
        tokio::spawn(async move { room.send(Command::Leave(player)).await });
    }
}

async fn run(
    mut room: Box<Room>,
    mut queue: mpsc::Receiver<Command>,
    status: watch::Sender<WorldStatus>,
) {
    let mut last_turn = Instant::now();
    let mut published = last_turn;
    loop {
        let mut commands = Vec::new();
        let due = room.next_turn(last_turn);
        tokio::select! {
            biased;
            count = queue.recv_many(&mut commands, MAX_COMMANDS) => if count == 0 { return },
            () = tokio::time::sleep_until(due.unwrap_or(last_turn).into()), if due.is_some() => {}
        }

        last_turn = Instant::now();
        let status = status.clone();
        // Off the I/O threads, so that a heavy world does not delay a light one.
        let turn = tokio::task::spawn_blocking(move || {
            room.turn(commands, last_turn);
            if last_turn >= published + STATUS_AGE || room.differs_from(&status.borrow()) {
                status.send_replace(room.status());
                published = last_turn;
            }
            (room, published)
        });
        match turn.await {
            Ok(outcome) => (room, published) = outcome,
            Err(error) => return tracing::error!(%error, "a room failed"),
        }
    }
}

impl Room {
    /// Whether a status is wrong in a way that no later generation will mend.
    fn differs_from(&self, status: &WorldStatus) -> bool {
        status.info != self.info() || status.players as usize != self.audience.len()
    }
}
