//! Counts each large answer against the server's memory until its client has read it.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Extension;
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::Response;
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use lifepool_protocol::Refusal;

use super::error::Answer;
use super::gate::Client;
use crate::app::App;
use crate::limits::Owner;
use crate::util::task_failed;

/// An answer of up to this size is not counted. A larger one is handed over in pieces of this
/// size, since the connection would copy all that it is given.
const PIECE: usize = 32 * 1024;

pub(super) async fn count(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Client>,
    request: Request,
    next: Next,
) -> Answer<Response> {
    let response = next.run(request).await;
    let Some(length) = response.body().size_hint().exact().filter(|it| *it > PIECE as u64) else {
        return Ok(response);
    };
    let (mut parts, body) = response.into_parts();
    parts.headers.insert(header::CONTENT_LENGTH, length.into());
    let bytes = to_bytes(body, usize::MAX).await.map_err(task_failed)?;
    let pieces = in_pieces(&app, client.address.limited(), bytes)?;
    Ok(Response::from_parts(parts, Body::from_stream(pieces.map(Ok::<_, Infallible>))))
}

pub(super) fn in_pieces(
    app: &App,
    owner: Owner,
    bytes: Bytes,
) -> Result<impl Stream<Item = Bytes> + use<>, Refusal> {
    let reservation = app.services.capacity.reserve_answer(owner, bytes.len() as u64)?;
    Ok(stream::unfold((bytes, reservation), async |(mut rest, reservation)| {
        let piece = rest.split_to(rest.len().min(PIECE));
        (!piece.is_empty()).then_some((piece, (rest, reservation)))
    }))
}
