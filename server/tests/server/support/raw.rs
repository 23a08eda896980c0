//! A client that follows no rules.

use futures_util::{SinkExt, StreamExt};
use lifepool_protocol::{ErrorCode, Event, decode, encode};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use super::{TestWorld, soon};

pub(crate) struct Raw(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Raw {
    pub(crate) async fn connect(world: &TestWorld) -> Self {
        let url = format!("ws://{}{}", world.api.for_sockets(), world.path("/ws"));
        Self(connect_async(url).await.unwrap().0)
    }

    pub(crate) async fn join(world: &TestWorld) -> Self {
        let mut raw = Self::connect(world).await;
        raw.send(json!({"type": "hello", "version": 1})).await;
        raw
    }

    pub(crate) async fn send(&mut self, message: Value) {
        self.send_message(encode(&message)).await;
    }

    pub(crate) async fn send_message(&mut self, message: impl Into<Message>) {
        self.0.send(message.into()).await.unwrap();
    }

    pub(crate) async fn bytes(&mut self) -> bytes::Bytes {
        loop {
            if let Message::Binary(bytes) = soon(self.0.next()).await.unwrap().unwrap() {
                return bytes;
            }
        }
    }

    pub(crate) async fn first<T>(&mut self, mut pick: impl FnMut(Event) -> Option<T>) -> T {
        loop {
            if let Some(picked) = pick(decode(&self.bytes().await).unwrap()) {
                return picked;
            }
        }
    }

    /// Why the intent was refused, if it was.
    pub(crate) async fn outcome(&mut self, seq: u32, intent: Value) -> Option<ErrorCode> {
        self.send(json!({"type": "submit", "seq": seq, "intent": intent})).await;
        self.first(|event| match event {
            Event::Applied { .. } => Some(None),
            Event::Refused { refusal, .. } => Some(Some(refusal.error)),
            _ => None,
        })
        .await
    }

    /// The reason for closing, whether to retry, and the WebSocket's own code.
    pub(crate) async fn closing(mut self) -> (ErrorCode, bool, u16) {
        let (error, retry) = self
            .first(|event| match event {
                Event::Closing { refusal, retry } => Some((refusal.error, retry)),
                _ => None,
            })
            .await;
        match soon(self.0.next()).await.unwrap().unwrap() {
            Message::Close(Some(frame)) => (error, retry, frame.code.into()),
            other => panic!("{other:?} follows the reason"),
        }
    }
}
