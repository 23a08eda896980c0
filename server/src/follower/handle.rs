//! How sockets reach a followed world.

use std::net::IpAddr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Duration;

use bytes::Bytes;
use dashmap::DashMap;
use lifepool_protocol::{Refusal, Request};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::{OnceCell, mpsc};
use tokio_util::sync::CancellationToken;

use super::actor::{self, MAX_MESSAGES};
use super::world::Message;
use crate::room::Services;
use crate::store::NodeId;
use crate::stream::{ClientStream, Inbox, Outbox, Subscription};

/// How long a link outlasts its last client. Their last strokes get through, and a reload finds it open.
const LINGER: Duration = Duration::from_secs(2);

/// The worlds that this node follows, by id and owner. Each has a socket, which bounds them.
#[derive(Default)]
pub(crate) struct Followers(DashMap<(String, NodeId), Weak<Shared>>);

struct Shared {
    /// Nothing in it if the link could not be opened.
    messages: OnceCell<Option<mpsc::Sender<Message>>>,
    joins: AtomicU32,
    ended: CancellationToken,
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.ended.cancel();
    }
}

/// The world is followed for as long as one of these is held.
#[derive(Clone)]
pub(crate) struct Follower {
    messages: mpsc::Sender<Message>,
    shared: Arc<Shared>,
}

impl Followers {
    /// Of all who ask together, one opens the link. It ends with the owner's lease, `owner_ended`.
    pub(crate) async fn find_or_open<Io: AsyncRead + AsyncWrite + Send + 'static>(
        &self,
        world_and_owner: (String, NodeId),
        owner_ended: &CancellationToken,
        services: &Services,
        open: impl Future<Output = Option<Io>>,
    ) -> Option<Follower> {
        let shared = self.entry(world_and_owner, owner_ended);
        let start = async || {
            let (connection, queue) = (open.await?, mpsc::channel(MAX_MESSAGES));
            let sender = queue.0.clone();
            tokio::spawn(actor::run(connection, queue, services.clone(), shared.ended.clone()));
            Some(sender)
        };
        let messages = shared.messages.get_or_init(start).await.clone()?;
        Some(Follower { messages, shared })
    }

    fn entry(&self, key: (String, NodeId), owner_ended: &CancellationToken) -> Arc<Shared> {
        let mut entry = self.0.entry(key).or_default();
        entry.upgrade().filter(|shared| !shared.ended.is_cancelled()).unwrap_or_else(|| {
            let (messages, joins) = Default::default();
            let shared = Arc::new(Shared { messages, joins, ended: owner_ended.child_token() });
            *entry = Arc::downgrade(&shared);
            shared
        })
    }

    /// Forgets those that nobody holds.
    pub(crate) fn sweep(&self) {
        self.0.retain(|_, shared| shared.strong_count() > 0);
    }
}

/// A client's place in a followed world. Dropping it leaves.
pub(crate) struct RemoteMembership {
    follower: Follower,
    client: u32,
    inbox: Inbox,
}

impl Follower {
    /// If the owner does not take them, `outbox` is closed with the reason.
    pub(crate) async fn join(
        self,
        (ip, hello): (IpAddr, Bytes),
        subscription: Subscription,
        outbox: Outbox,
    ) -> RemoteMembership {
        let (client, inbox) = (self.shared.joins.fetch_add(1, Relaxed), outbox.inbox());
        let stream = ClientStream::new(outbox, subscription).into();
        _ = self.messages.send(Message::Join(client, stream, ip, hello)).await;
        RemoteMembership { follower: self, client, inbox }
    }
}

/// If the link has gone, these do nothing: the client learns of that through its inbox.
impl RemoteMembership {
    /// `message` is the bytes that `request` was read from.
    pub(crate) async fn request(&self, request: Request, message: Bytes) {
        if self.inbox.note(&request) {
            _ = self
                .follower
                .messages
                .send(Message::Request(self.client, request.into(), message))
                .await;
        }
    }

    pub(crate) async fn refuse(&self, seq: Option<u32>, refusal: Refusal) {
        _ = self.follower.messages.send(Message::Refuse(self.client, seq, refusal)).await;
    }
}

impl Drop for RemoteMembership {
    fn drop(&mut self) {
        let (follower, client) = (self.follower.clone(), self.client);
        tokio::spawn(async move {
            _ = follower.messages.send(Message::Leave(client)).await;
            tokio::time::sleep(LINGER).await;
            drop(follower);
        });
    }
}
