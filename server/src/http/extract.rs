//! The parts of a request, with errors in the API's own form.

use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Query, RawPathParams, Request};
use axum::http::{HeaderMap, request::Parts};
use lifepool_engine::Pattern;
use lifepool_protocol::{ErrorCode, Refusal, SaveId, limits::MAX_REQUEST_BYTES};
use serde::de::DeserializeOwned;

use super::error::{Answer, Failure};
use crate::access::{Credentials, Visitor};
use crate::room::RoomHandle;
use crate::worlds::Worlds;

/// The `{id}` in the path.
pub(super) struct IdInPath(pub(super) String);

impl<S: Send + Sync> FromRequestParts<S> for IdInPath {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        Ok(Self(path_part(parts, state, "id").await))
    }
}

/// The `{save}` in the path.
pub(super) struct SaveInPath(pub(super) SaveId);

impl<S: Send + Sync> FromRequestParts<S> for SaveInPath {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Answer<Self> {
        let number = path_part(parts, state, "save").await.parse();
        Ok(Self(SaveId(number.map_err(|_| ErrorCode::NotFound.because("Saves go by number."))?)))
    }
}

/// Empty where it is no text, which then names nothing.
async fn path_part(parts: &mut Parts, state: &(impl Send + Sync), name: &str) -> String {
    let params = RawPathParams::from_request_parts(parts, state).await.ok();
    params.iter().flatten().find(|(key, _)| *key == name).map_or("", |(_, value)| value).to_owned()
}

/// The query string.
pub(super) struct Options<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Options<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Answer<Self> {
        let query = Query::try_from_uri(&parts.uri);
        Ok(Self(query.map_err(|error| ErrorCode::Malformed.because(format!("{error}.")))?.0))
    }
}

fn credentials(headers: &HeaderMap) -> Credentials {
    let text = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
    // Another scheme is meant for a proxy in front.
    let key = text("authorization").and_then(|value| {
        let (scheme, key) = value.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| key.trim().to_owned())
    });
    Credentials { key, player: text("lifepool-player").map(Into::into) }
}

/// The world in the path, for a request that may at least look at it.
pub(super) struct Visit {
    pub(super) room: RoomHandle,
    pub(super) visitor: Visitor,
}

impl FromRequestParts<Arc<Worlds>> for Visit {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, worlds: &Arc<Worlds>) -> Answer<Self> {
        let IdInPath(id) = IdInPath::from_request_parts(parts, worlds).await?;
        let credentials = credentials(&parts.headers);
        let (room, visitor) = worlds.enter(&id, &credentials)?;
        Ok(Self { room, visitor })
    }
}

/// A JSON body, whatever its declared type. An empty one is `{}`.
pub(super) struct JsonBody<T>(pub(super) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for JsonBody<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Answer<Self> {
        let bytes = read_body(request.into_body(), MAX_REQUEST_BYTES).await?;
        let json = if bytes.trim_ascii().is_empty() { b"{}" } else { &bytes[..] };
        serde_json::from_slice(json).map(Self).map_err(|error| {
            let message = format!("The body cannot be read: {:.300}.", error.to_string());
            ErrorCode::Malformed.because(message).into()
        })
    }
}

/// A pattern or a world file.
pub(super) async fn read_file(body: Body, max_side: u32) -> Result<Bytes, Refusal> {
    read_body(body, Pattern::max_file_bytes(max_side)).await
}

async fn read_body(body: Body, limit: usize) -> Result<Bytes, Refusal> {
    let too_large =
        || ErrorCode::TooLarge.because(format!("This body may have {limit} bytes at most."));
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    axum::body::to_bytes(body, limit).await.map_err(|_| too_large())
}
