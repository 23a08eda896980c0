//! Request bodies, within their bounds of size, time and memory.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, Request};
use bytes::Bytes;
use futures_util::StreamExt;
use lifepool_protocol::{ErrorCode, Refusal, limits::MAX_REQUEST_BYTES};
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
        let most = app.config.limits.max_message_bytes;
        let body = read(
            app,
            None,
            request.into_body(),
            most.into(),
            limit_note("max-message-bytes", most),
        )
        .await?;
        let json = if body.bytes.trim_ascii().is_empty() { b"{}" } else { &body.bytes[..] };
        serde_json::from_slice(json).map(Self).map_err(|error| {
            let message = format!("The body cannot be read: {:.300}.", error.to_string());
            ErrorCode::Malformed.because(message).into()
        })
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
    let fits = |length: u64| match length <= most {
        true => Ok(()),
        false => {
            Err(ErrorCode::TooLarge.because(format!("That is too large for this server {limit}.")))
        }
    };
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
