//! One connection: its socket, acknowledgements and pings.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use lifepool_protocol::limits::{ACK_BYTES, ACK_FRAMES, PING_INTERVAL_MS, SILENCE_LIMIT_MS};
use lifepool_protocol::{Event, Frame, Hello, Request, decode, encode};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::http::StatusCode;
use tokio_tungstenite::tungstenite::{
    self, ClientRequestBuilder, Message, protocol::WebSocketConfig,
};
use tokio_tungstenite::{
    Connector, MaybeTlsStream, WebSocketStream, connect_async_tls_with_config,
};

use crate::{error::Error, url::WorldUrl};

const PING_INTERVAL: Duration = Duration::from_millis(PING_INTERVAL_MS);
const SILENCE_LIMIT: Duration = Duration::from_millis(SILENCE_LIMIT_MS);
const MAX_EVENT_BYTES: usize = 1 << 20;
const CHECK_THE_ADDRESS: &str = "Check the address, and that the server runs.";

pub(crate) struct Connection {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    outgoing: VecDeque<Bytes>,
    is_flushed: bool,
    frames_since_ack: u32,
    bytes_since_ack: usize,
    next_ping: Instant,
    /// When the oldest ping went out that nothing has followed.
    waiting_since: Option<Instant>,
}

fn lost(cause: impl std::fmt::Display) -> Error {
    Error::Connection(format!("The connection was lost: {cause}."))
}

/// Trusts whom the system trusts. The provider is named, as a program may have linked several.
fn tls() -> Result<Connector, rustls::Error> {
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let config = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_platform_verifier()?;
    Ok(Connector::Rustls(Arc::new(config.with_no_client_auth())))
}

fn explain(error: tungstenite::Error) -> String {
    match error {
        tungstenite::Error::Http(answer) if answer.status().is_redirection() => {
            "the server sends visitors elsewhere. Try the address with https://.".into()
        }
        tungstenite::Error::Http(answer) if answer.status() == StatusCode::UNAUTHORIZED => {
            "it wants the right user and password. Put USER:PASSWORD@ before the host.".into()
        }
        tungstenite::Error::Http(answer) => {
            let status = answer.status();
            format!("it does not answer as Lifepool does ({status}). {CHECK_THE_ADDRESS}")
        }
        tungstenite::Error::Io(error) => match error.get_ref().and_then(|it| it.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(why)) => {
                format!("its certificate is not trusted ({why}). Tell whoever runs the server.")
            }
            Some(_) => "it does not speak TLS. Try the address with http://.".into(),
            None => format!("{error}. {CHECK_THE_ADDRESS}"),
        },
        error => format!("{error}. {CHECK_THE_ADDRESS}"),
    }
}

impl Connection {
    pub(crate) async fn open(url: &WorldUrl, hello: Hello) -> Result<Self, Error> {
        let config = WebSocketConfig::default()
            .read_buffer_size(4096)
            .max_message_size(Some(MAX_EVENT_BYTES));
        let unreachable = |why: String| Error::Connection(format!("Cannot reach {url}: {why}"));
        let tls = url.socket().starts_with("wss:").then(tls).transpose();
        let tls = tls.map_err(|error| unreachable(format!("{error}.")))?;
        let mut request = ClientRequestBuilder::new(url.socket().parse().or(Err(Error::BadUrl))?);
        if let Some(authorization) = url.server().authorization() {
            request = request.with_header("Authorization", authorization);
        }
        let connecting = connect_async_tls_with_config(request, Some(config), true, tls);
        let (socket, _) = timeout(SILENCE_LIMIT, connecting)
            .await
            .map_err(|_| unreachable(format!("no answer. {CHECK_THE_ADDRESS}")))?
            .map_err(|error| unreachable(explain(error)))?;
        let now = Instant::now();
        Ok(Self {
            socket,
            outgoing: [encode(&Request::Hello(hello))].into(),
            is_flushed: false,
            frames_since_ack: 0,
            bytes_since_ack: 0,
            next_ping: now + PING_INTERVAL,
            waiting_since: None,
        })
    }

    /// It goes out during [`Connection::flush`] or [`Connection::next`].
    pub(crate) fn queue(&mut self, request: &Request) {
        self.outgoing.push_back(encode(request));
        self.is_flushed = false;
    }

    /// Loses nothing if it is cancelled.
    pub(crate) async fn flush(&mut self) -> Result<(), Error> {
        if self.is_flushed {
            return Ok(());
        }
        let write = async {
            while let Some(message) = self.outgoing.front() {
                self.socket.feed(Message::Binary(message.clone())).await?;
                self.outgoing.pop_front();
            }
            self.socket.flush().await.map(|()| self.is_flushed = true)
        };
        timeout(SILENCE_LIMIT, write)
            .await
            .map_err(|_| lost("the server does not read"))?
            .map_err(lost)
    }

    /// Loses nothing if it is cancelled.
    pub(crate) async fn next(&mut self) -> Result<Event, Error> {
        let message = self.next_message().await?;
        decode_event(&message).inspect(|event| self.acknowledge(event, message.len()))
    }

    /// As [`Connection::next`], for a caller that decodes it and then calls [`Connection::acknowledge`].
    pub(crate) async fn next_message(&mut self) -> Result<Bytes, Error> {
        loop {
            // If writing fails, the reason may still wait to be read.
            let written = self.flush().await;
            tokio::select! {
                biased;
                message = self.socket.next() => {
                    self.waiting_since = None;
                    match message.ok_or_else(|| lost("the server closed it"))?.map_err(lost)? {
                        Message::Binary(bytes) => {
                            self.next_ping = Instant::now() + PING_INTERVAL;
                            return Ok(bytes);
                        }
                        _ => continue,
                    }
                }
                () = sleep_until(self.next_ping) => written?,
            }
            let now = Instant::now();
            if now - *self.waiting_since.get_or_insert(now) > SILENCE_LIMIT {
                return Err(lost("the server fell silent"));
            }
            self.queue(&Request::Ping);
            self.next_ping = now + PING_INTERVAL;
        }
    }

    /// Counts what has arrived, and tells the server when enough has.
    pub(crate) fn acknowledge(&mut self, event: &Event, bytes: usize) {
        self.bytes_since_ack += bytes;
        if let Event::Frame(Frame { number, more: false, .. }) = event {
            self.frames_since_ack += 1;
            if self.frames_since_ack >= ACK_FRAMES || self.bytes_since_ack >= ACK_BYTES {
                self.queue(&Request::Ack { frame: *number });
                (self.frames_since_ack, self.bytes_since_ack) = (0, 0);
            }
        }
    }
}

pub(crate) fn decode_event(message: &[u8]) -> Result<Event, Error> {
    match decode(message).map_err(|error| lost(format!("a message made no sense ({error})")))? {
        Event::Closing { refusal, retry: true } => Err(Error::NotNow(refusal)),
        Event::Closing { refusal, retry: false } => Err(refusal.into()),
        event => Ok(event),
    }
}
