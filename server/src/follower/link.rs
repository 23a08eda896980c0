//! The connection between a world's owner and a node that follows it: messages, each after its length.
//!
//! The owner sends what `stream/link.rs` describes, and the follower sends these requests.

use std::net::IpAddr;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use lifepool_protocol::Request;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncWrite, ReadHalf, WriteHalf};
use tokio::time::timeout;
use tokio_util::codec::{FramedRead, FramedWrite, LengthDelimitedCodec};

/// The `Upgrade` header that opens a link. Nodes that differ in it relay each socket instead.
pub(crate) const PROTOCOL: &str = "lifepool-link/1";
/// A side that has had nothing to say for this long sends an empty message.
pub(crate) const KEEP_ALIVE: Duration = Duration::from_secs(5);
const SILENCE_LIMIT: Duration = Duration::from_secs(20);
/// The longest is a keyframe of the past of the largest world.
const MAX_MESSAGE_BYTES: usize = 512 << 20;

/// A client's messages stay as they came, since the owner may know fields that its node does not.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LinkRequest {
    Join {
        client: u32,
        ip: IpAddr,
        hello: Bytes,
    },
    FromClient {
        client: u32,
        message: Bytes,
    },
    Leave {
        client: u32,
    },
    /// An `ack`, a `resync` or a `history` of the node itself.
    FromNode(Box<Request>),
}

pub(crate) struct Reader<Io>(FramedRead<ReadHalf<Io>, LengthDelimitedCodec>);
pub(crate) struct Writer<Io>(FramedWrite<WriteHalf<Io>, LengthDelimitedCodec>);

pub(crate) fn split<Io: AsyncRead + AsyncWrite>(connection: Io) -> (Reader<Io>, Writer<Io>) {
    let (reading, writing) = tokio::io::split(connection);
    let codec = *LengthDelimitedCodec::builder().max_frame_length(MAX_MESSAGE_BYTES);
    (Reader(codec.new_read(reading)), Writer(codec.new_write(writing)))
}

impl<Io: AsyncRead> Reader<Io> {
    /// Nothing once the link is lost.
    pub(crate) async fn next(&mut self) -> Option<Bytes> {
        loop {
            let message = timeout(SILENCE_LIMIT, self.0.next()).await.ok()??.ok()?;
            if !message.is_empty() {
                // A copy, or whatever is kept of it would keep the whole buffer alive.
                return Some(Bytes::copy_from_slice(&message));
            }
        }
    }
}

impl<Io: AsyncWrite> Writer<Io> {
    /// With no messages, it keeps the link alive.
    pub(crate) async fn send(&mut self, messages: Vec<Bytes>) -> std::io::Result<()> {
        let sign_of_life = messages.is_empty().then(Bytes::new);
        for message in messages.into_iter().chain(sign_of_life) {
            self.0.feed(message).await?;
        }
        SinkExt::<Bytes>::flush(&mut self.0).await
    }
}
