//! In a cluster, takes each request for a world to the node that owns it.

use std::time::Duration;

use axum::Extension;
use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use lifepool_protocol::{ErrorCode, Refusal};
use tokio::time::{Instant, sleep};

use super::error::Failure;
use super::extract::IdInPath;
use super::gate::{Client, is_socket};
use super::relay::{Miss, Parcel};
use super::{App, body};
use crate::cluster::{Location, locate};
use crate::node::Node;
use crate::room::RoomHandle;
use crate::worlds::{Worlds, no_such_world};

/// A request waits this long for a dead owner's lease to run out. Clients wait ten seconds.
const PATIENCE: Duration = Duration::from_secs(9);
const RETRY_EVERY: Duration = Duration::from_millis(100);
/// A body of up to this size is kept, so that it can be sent again.
const MOST_KEPT_BYTES: u64 = 64 * 1024;

enum Way {
    Here(RoomHandle),
    Answered(Response),
}

pub(super) async fn to_owner(
    State(worlds): App,
    Extension(mut client): Extension<Client>,
    IdInPath(id): IdInPath,
    request: Request,
    next: Next,
) -> Response {
    let is_for_a_world = request.uri().path().starts_with("/api/worlds/") && !id.is_empty();
    let Some(node) = worlds.node.as_deref().filter(|_| is_for_a_world && client.refusal.is_none())
    else {
        return next.run(request).await;
    };
    let (parts, body) = request.into_parts();
    let mut parcel = Parcel { parts, body, kept: None };
    match find_way(&worlds, node, &id, &client, &mut parcel).await {
        Ok(Way::Answered(response)) => return response,
        Ok(Way::Here(room)) => client.room = Some(room),
        Err(why) if is_socket(parcel.parts.uri.path()) => client.refusal = Some(why),
        Err(why) => return Failure(why).into_response(),
    }
    let _held = client.room.clone();
    parcel.parts.extensions.insert(client);
    let body = parcel.kept.map_or(parcel.body, Body::from);
    next.run(Request::from_parts(parcel.parts, body)).await
}

async fn find_way(
    worlds: &Worlds,
    node: &Node,
    id: &str,
    client: &Client,
    parcel: &mut Parcel,
) -> Result<Way, Refusal> {
    // PostgreSQL's text cannot hold every character.
    if !id.bytes().all(|letter| letter.is_ascii_alphanumeric()) {
        return Err(no_such_world());
    }
    if client.is_relayed {
        // One hop at most: the node that the client reached looks again.
        let is_staying = !worlds.services.stopping.is_cancelled() && node.member().is_ok();
        return Ok(match is_staying {
            true if let Location::Here(room) = locate(node, worlds, id, false).await? => {
                Way::Here(room)
            }
            _ => Way::Answered(StatusCode::MISDIRECTED_REQUEST.into_response()),
        });
    }
    keep_small_body(worlds, parcel).await?;
    let (deadline, mut may_go_elsewhere) = (Instant::now() + PATIENCE, true);
    while Instant::now() < deadline && !worlds.services.stopping.is_cancelled() {
        match locate(node, worlds, id, may_go_elsewhere).await? {
            Location::Here(room) => return Ok(Way::Here(room)),
            Location::There(owner) => match parcel.relay(&owner, client, worlds).await {
                Ok(response) => return Ok(Way::Answered(response)),
                Err(Miss::Harmless) => may_go_elsewhere = false,
                Err(Miss::Spent) => {
                    let message = "The server that has this world did not answer. Look whether the change was made.";
                    return Err(ErrorCode::InDoubt.because(message));
                }
            },
            Location::Moving => {}
        }
        sleep(RETRY_EVERY).await;
    }
    let message = "The server that has this world did not answer. Try again in a moment.";
    Err(ErrorCode::Unavailable.because(message).retry_in(1))
}

async fn keep_small_body(worlds: &Worlds, parcel: &mut Parcel) -> Result<(), Refusal> {
    if parcel.body.size_hint().upper().is_some_and(|bytes| bytes <= MOST_KEPT_BYTES) {
        let body = body::read_small(worlds, std::mem::take(&mut parcel.body)).await?;
        parcel.kept = Some(body);
    }
    Ok(())
}
