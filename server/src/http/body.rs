//! Request bodies, within their bounds of size, time and memory.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, Request};
use bytes::Bytes;
use futures_util::StreamExt;
use lifepool_protocol::limits::{MAX_REQUEST_BYTES, MAX_RULE_FILE_BYTES};
use lifepool_protocol::{ErrorCode, Refusal};
use serde::de::DeserializeOwned;

use super::error::{Answer, Failure};
use crate::access::Caller;
use crate::app::App;
use crate::config::limit_note;
use crate::limits::{Reservation, Usage};

/// A JSON body, whatever its declared type. An empty one is `{}`.
pub(super) struct JsonBody<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for JsonBody<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &Arc<App>) -> Answer<Self> {
        read_message(app, request.into_body(), 0).await?.json().map(Self).map_err(Failure)
    }
}

/// As [`JsonBody`], which may be longer if it holds a `.rule` file.
pub(super) struct RulesBody<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for RulesBody<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &Arc<App>) -> Answer<Self> {
        // JSON writes a line break with two characters.
        let body = read_message(app, request.into_body(), 2 * MAX_RULE_FILE_BYTES as u64).await?;
        let most = app.config.limits.max_message_bytes;
        if body.bytes.len() > most as usize && !body.bytes.windows(5).any(|it| it == b"@RULE") {
            return Err(too_large(&limit_note("max-message-bytes", most)).into());
        }
        Ok(Self(body.json()?))
    }
}

/// It counts against the server's memory for as long as it is held.
pub(super) struct Upload {
    bytes: Vec<u8>,
    reservation: Reservation,
}

impl Upload {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn json<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        let json = if self.bytes.trim_ascii().is_empty() { b"{}" } else { &self.bytes[..] };
        serde_json::from_slice(json).map_err(unreadable)
    }
}

pub(super) fn unreadable(error: serde_json::Error) -> Refusal {
    ErrorCode::Malformed.because(format!("The body cannot be read: {:.300}.", error.to_string()))
}

fn too_large(limit: &str) -> Refusal {
    ErrorCode::TooLarge.because(format!("That is too large for this server {limit}."))
}

/// A body as long as a message may be, and `more` bytes.
pub(super) async fn read_message(app: &App, body: Body, more: u64) -> Result<Upload, Refusal> {
    let most = app.config.limits.max_message_bytes;
    read(app, None, body, u64::from(most) + more, limit_note("max-message-bytes", most)).await
}

/// A pattern or a world file.
pub(super) async fn read_file(app: &App, caller: &Caller, body: Body) -> Result<Upload, Refusal> {
    let most = app.config.limits.max_upload_mib;
    read(
        app,
        caller.limited_address,
        body,
        u64::from(most) << 20,
        limit_note("max-upload-mib", most),
    )
    .await
}

/// A body whose declared length has been found small.
pub(super) async fn read_small(app: &App, body: Body) -> Result<Bytes, Refusal> {
    Ok(read(app, None, body, u64::MAX, String::new()).await?.bytes.into())
}

async fn read(
    app: &App,
    owner: Option<IpAddr>,
    body: Body,
    most: u64,
    limit: String,
) -> Result<Upload, Refusal> {
    let (capacity, seconds) = (&app.services.capacity, app.config.limits.body_seconds);
    let fits = |length: u64| if length <= most { Ok(()) } else { Err(too_large(&limit)) };
    fits(body.size_hint().lower())?;
    let receive = async {
        let mut upload =
            Upload { bytes: Vec::new(), reservation: capacity.reserve(owner, Usage::default()) };
        let mut pieces = body.into_data_stream();
        while let Some(piece) = pieces.next().await {
            let piece =
                piece.map_err(|_| ErrorCode::Malformed.because("The request broke off."))?;
            let length = upload.bytes.len() + piece.len();
            fits(length as u64)?;
            // On a full server, a host can still send the small request that makes room.
            if length > MAX_REQUEST_BYTES {
                capacity.admit_load(owner, piece.len() as u64)?;
                upload.reservation.set(Usage { memory: length as u64, ..Usage::default() });
            }
            upload.bytes.extend_from_slice(&piece);
        }
        Ok(upload)
    };
    let too_slow = |_| {
        ErrorCode::Timeout
            .because(format!("The request took too long {}.", limit_note("body-seconds", seconds)))
    };
    tokio::time::timeout(Duration::from_secs(seconds.into()), receive).await.map_err(too_slow)?
}
