//! One WebSocket: the handshake, then requests in and events out.

use std::convert::Infallible;
use std::error::Error as _;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use bytes::Bytes;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use lifepool_protocol::limits::{MAX_PLAYER_NAME, MAX_REQUEST_BYTES};
use lifepool_protocol::{ErrorCode, Event, Refusal, Request, VERSION, decode, encode};
use serde::Deserialize;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::tungstenite;

use crate::access::Credentials;
use crate::names;
use crate::room::{Arrival, Inbox, Seat};
use crate::worlds::Worlds;

const HELLO_LIMIT: Duration = Duration::from_secs(10);
/// Well inside the minute after which proxies drop a quiet socket.
const PING_INTERVAL: Duration = Duration::from_secs(15);
const SILENCE_LIMIT: Duration = Duration::from_secs(60);
const GOODBYE_LIMIT: Duration = Duration::from_secs(1);

type Sink = SplitSink<WebSocket, Message>;
type Source = SplitStream<WebSocket>;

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
            Some(tungstenite::Error::Capacity(_)) => ErrorCode::TooLarge
                .because(format!("A message may have {MAX_REQUEST_BYTES} bytes at most."))
                .into(),
            _ => Self::Gone,
        }
    }
}

pub(crate) async fn serve(socket: WebSocket, worlds: Arc<Worlds>, id: String) {
    let (mut sink, mut source) = socket.split();
    let conversation = async {
        let (seat, inbox) = greet(&mut source, &worlds, &id).await?;
        tokio::select! {
            end = listen(&mut source, &seat) => end,
            end = speak(&mut sink, inbox) => end,
        }
    };
    let Err(end) = tokio::select! {
        biased;
        () = worlds.services.stopping.cancelled() => {
            Err(ErrorCode::ShuttingDown.because("The server is stopping.").into())
        }
        end = conversation => end,
    };
    if let End::Refused(refusal) = end {
        _ = timeout(GOODBYE_LIMIT, say_goodbye(sink, source, refusal)).await;
    }
}

async fn greet(source: &mut Source, worlds: &Worlds, id: &str) -> Result<(Seat, Inbox), End> {
    let first = timeout(HELLO_LIMIT, receive(source)).await;
    let first = first.map_err(|_| ErrorCode::Timeout.because("No hello came in time."))??;
    let Request::Hello(hello) = parse(&first)? else {
        return Err(ErrorCode::Malformed.because("The first message must be hello.").into());
    };
    if hello.version != VERSION {
        let message = format!(
            "The client speaks protocol version {}, and this server {VERSION}. Update the older one.",
            hello.version
        );
        return Err(ErrorCode::UnsupportedVersion.because(message).into());
    }
    let (room, visitor) =
        worlds.enter(id, &Credentials { key: hello.key, player: hello.player })?;
    let name = match hello.name {
        Some(name) => names::checked(&name, MAX_PLAYER_NAME)?,
        None => names::made_up(visitor.author),
    };
    Ok(room.join(Arrival { visitor, name, session: visitor.session(hello.session)? }).await?)
}

async fn listen(source: &mut Source, seat: &Seat) -> Result<Infallible, End> {
    #[derive(Deserialize)]
    struct Numbered {
        seq: u32,
    }
    loop {
        let bytes = receive(source).await?;
        match parse(&bytes) {
            Ok(request) => seat.request(request).await,
            Err(why) => seat.refuse(decode(&bytes).ok().map(|Numbered { seq }| seq), why).await,
        }
    }
}

async fn receive(source: &mut Source) -> Result<Bytes, End> {
    loop {
        let message = timeout(SILENCE_LIMIT, source.next()).await;
        let message = message.map_err(|_| ErrorCode::Timeout.because("The client fell silent."))?;
        match message.ok_or(End::Gone)?? {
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

fn parse(bytes: &[u8]) -> Result<Request, Refusal> {
    decode(bytes).map_err(|error| {
        ErrorCode::Malformed
            .because(format!("The message cannot be read: {:.200}.", error.to_string()))
    })
}

async fn speak(sink: &mut Sink, mut inbox: Inbox) -> Result<Infallible, End> {
    let mut pings = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            _ = pings.tick() => sink.feed(Message::Ping(Bytes::new())).await?,
            parcel = inbox.next() => {
                for message in parcel? {
                    sink.feed(Message::Binary(message)).await?;
                }
            }
        }
        sink.flush().await?;
    }
}

async fn say_goodbye(
    mut sink: Sink,
    mut source: Source,
    refusal: Refusal,
) -> Result<(), axum::Error> {
    let (code, retry) = match refusal.error {
        ErrorCode::ShuttingDown => (close_code::RESTART, true),
        ErrorCode::Timeout | ErrorCode::Busy | ErrorCode::Full => (close_code::AGAIN, true),
        ErrorCode::Internal => (close_code::ERROR, true),
        ErrorCode::TooLarge => (close_code::SIZE, false),
        _ => (close_code::POLICY, false),
    };
    // A close frame has room for 123 bytes.
    let reason = refusal.message[..refusal.message.floor_char_boundary(123)].into();
    sink.feed(Message::Binary(encode(&Event::Closing { refusal, retry }))).await?;
    sink.send(Message::Close(Some(CloseFrame { code, reason }))).await?;
    // Closing a socket with unread input resets it, which could lose the reason on its way.
    while let Some(Ok(message)) = source.next().await {
        if let Message::Close(_) = message {
            return Ok(());
        }
    }
    std::future::pending().await
}
