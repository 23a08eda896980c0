//! One WebSocket: the handshake, then requests in and events out.

use std::convert::Infallible;
use std::error::Error as _;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use bytes::Bytes;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use lifepool_protocol::{ErrorCode, Event, Refusal, encode};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::{self, error::CapacityError};

use super::error::Answer;
use super::extract::IdInPath;
use super::gate::Client;
use super::hello::{Newcomer, parse};
use super::listener::RemoteEnd;
use super::shared_writer::SharedWriter;
use crate::app::App;
use crate::config::limit_note;
use crate::follower::RemoteMembership;
use crate::limits::{Allowance, Resource};
use crate::room::Membership;
use crate::stream::{self, Inbox};

/// The default of 128 KiB would be most of a connection's memory.
pub(super) const SOCKET_BUFFER: usize = 4096;
/// A long message counts once more for each such piece.
const BYTES_PER_MESSAGE: u32 = 2048;
/// Well inside the minute after which proxies drop a quiet socket.
const PING_INTERVAL: Duration = Duration::from_secs(15);
const SILENCE_LIMIT: Duration = Duration::from_secs(60);
const CLOSE_LIMIT: Duration = Duration::from_secs(1);
const MOST_READ_AFTER_CLOSE: usize = 256;

type Sink = SplitSink<WebSocket, Message>;
type Source = SplitStream<WebSocket>;

/// Where a client's requests go.
enum Place {
    Here(Membership),
    /// Another node has the world.
    Remote(RemoteMembership),
}

enum End {
    /// There is nobody left to tell.
    Gone,
    Refused(Refusal),
}

impl From<Refusal> for End {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<axum::Error> for End {
    fn from(error: axum::Error) -> Self {
        match error.source().and_then(|source| source.downcast_ref()) {
            Some(tungstenite::Error::Capacity(CapacityError::MessageTooLong {
                max_size, ..
            })) => {
                let limit = limit_note("max-message-bytes", *max_size as u32);
                ErrorCode::TooLarge.because(format!("That message is too long {limit}.")).into()
            }
            _ => Self::Gone,
        }
    }
}

/// The WebSocket. Its key travels in `hello`, since browsers cannot read a refused upgrade.
#[utoipa::path(get, path = "/api/worlds/{id}/ws", responses((status = SWITCHING_PROTOCOLS)))]
pub(super) async fn socket(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    Extension(client): Extension<Client>,
    Extension(RemoteEnd { writer, .. }): Extension<RemoteEnd>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Answer<Response> {
    let upgrade =
        upgrade.map_err(|_| ErrorCode::Malformed.because("This route is a WebSocket."))?;
    let most = app.config.limits.max_message_bytes as usize;
    Ok(upgrade
        .read_buffer_size(SOCKET_BUFFER)
        .write_buffer_size(SOCKET_BUFFER)
        .max_frame_size(most)
        .max_message_size(most)
        .on_upgrade(move |socket| {
            app.services.tasks.clone().track_future(async move {
                serve((socket, writer), &app, &id, &client).await;
            })
        }))
}

async fn serve(
    (socket, writer): (WebSocket, Weak<SharedWriter>),
    app: &App,
    id: &str,
    client: &Client,
) {
    let (mut sink, mut source) = socket.split();
    let stopping = || async {
        app.services.stopping.cancelled().await;
        End::from(ErrorCode::ShuttingDown.because("The server is stopping."))
    };
    let conversation = async {
        let (place, inbox, allowance) = tokio::select! {
            biased;
            end = stopping() => Err(end),
            joined = handshake(&mut source, app, id, client) => joined,
        }?;
        let _allowed = writer.upgrade().map(|writer| inbox.allow_direct_writes(writer));
        tokio::select! {
            biased;
            end = stopping() => Err(end),
            end = ask_for_pings(&inbox) => match end {},
            end = read_requests(&mut source, &place, &allowance) => end,
            end = write_events(&mut sink, &inbox) => end,
        }
    };
    let Err(end) = conversation.await;
    if let End::Refused(refusal) = end {
        app.services.metrics.count_refusal(refusal.error);
        _ = timeout(CLOSE_LIMIT, close(sink, source, refusal)).await;
    }
}

async fn handshake(
    source: &mut Source,
    app: &App,
    id: &str,
    client: &Client,
) -> Result<(Place, Inbox, Allowance), End> {
    // A socket that is past a limit is opened only to be told so.
    let (address, follower) =
        (client.refusal.clone().map_or(Ok(client.address), Err)?, client.follower.clone());
    let seconds = app.config.limits.hello_seconds;
    let late = |_| {
        ErrorCode::Timeout
            .because(format!("No hello came in time {}.", limit_note("hello-seconds", seconds)))
    };
    let first = timeout(
        Duration::from_secs(seconds.into()),
        receive(source, &app.allowances.of(address.limited(), None)),
    )
    .await
    .map_err(late)??;
    let (newcomer, (outbox, inbox)) = (Newcomer::read(app, &first, address)?, stream::channel());
    let allowance = newcomer.caller.allowance.clone();
    let place = if let Some(follower) = follower {
        Place::Remote(follower.join((client.ip, first), newcomer.subscription()?, outbox).await)
    } else {
        let (room, request) = newcomer.enter(app, id)?;
        Place::Here(room.join(request, outbox).await)
    };
    Ok((place, inbox, allowance))
}

async fn read_requests(
    source: &mut Source,
    place: &Place,
    allowance: &Allowance,
) -> Result<Infallible, End> {
    loop {
        let bytes = receive(source, allowance).await?;
        match (parse(&bytes), place) {
            (Ok(request), Place::Here(member)) => member.request(request).await,
            (Ok(request), Place::Remote(member)) => member.request(request, bytes).await,
            (Err((seq, why)), Place::Here(member)) => member.refuse(seq, why).await,
            (Err((seq, why)), Place::Remote(member)) => member.refuse(seq, why).await,
        }
    }
}

async fn receive(source: &mut Source, allowance: &Allowance) -> Result<Bytes, End> {
    loop {
        let message = timeout(SILENCE_LIMIT, source.next()).await;
        let message = message.map_err(|_| ErrorCode::Timeout.because("The client fell silent."))?;
        let message = message.ok_or(End::Gone)??;
        allowance.take(Resource::Messages, 1 + message_bytes(&message) / BYTES_PER_MESSAGE)?;
        match message {
            Message::Binary(bytes) => return Ok(bytes),
            Message::Text(_) => {
                return Err(ErrorCode::Malformed
                    .because("Messages are binary MessagePack.")
                    .into());
            }
            // The socket answers these by itself, and ends after a close.
            Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {}
        }
    }
}

fn message_bytes(message: &Message) -> u32 {
    if let Message::Binary(bytes) = message { bytes.len() as u32 } else { 0 }
}

async fn ask_for_pings(inbox: &Inbox) -> Infallible {
    loop {
        sleep(PING_INTERVAL).await;
        inbox.nudge();
    }
}

async fn write_events(sink: &mut Sink, inbox: &Inbox) -> Result<Infallible, End> {
    let mut messages = Vec::new();
    loop {
        inbox.take(&mut messages).await?;
        if messages.is_empty() {
            sink.feed(Message::Ping(Bytes::new())).await?;
        }
        for message in messages.drain(..) {
            sink.feed(Message::Binary(message)).await?;
        }
        sink.flush().await?;
    }
}

async fn close(mut sink: Sink, source: Source, refusal: Refusal) -> Result<(), axum::Error> {
    let (code, retry) = match refusal.error {
        ErrorCode::ShuttingDown | ErrorCode::Unavailable => (close_code::RESTART, true),
        ErrorCode::Timeout | ErrorCode::Busy | ErrorCode::Full | ErrorCode::RateLimited => {
            (close_code::AGAIN, true)
        }
        ErrorCode::Internal => (close_code::ERROR, true),
        ErrorCode::TooLarge => (close_code::SIZE, false),
        _ => (close_code::POLICY, false),
    };
    // A close frame has room for 123 bytes.
    let reason = refusal.message[..refusal.message.floor_char_boundary(123)].into();
    sink.feed(Message::Binary(encode(&Event::Closing { refusal, retry }))).await?;
    sink.send(Message::Close(Some(CloseFrame { code, reason }))).await?;
    // Closing a socket with unread input resets it, which could lose the reason on its way.
    let mut rest = source.take(MOST_READ_AFTER_CLOSE);
    while let Some(Ok(message)) = rest.next().await {
        if let Message::Close(_) = message {
            return Ok(());
        }
    }
    std::future::pending().await
}
