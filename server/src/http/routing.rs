//! In a cluster, takes each request for a world to the node that owns it, and each socket to this
//! node's copy of the world if it can have one.

use std::sync::Arc;

use std::time::Duration;

use axum::Extension;
use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use lifepool_protocol::{ErrorCode, Refusal};
use tokio::time::{Instant, sleep};

use super::body;
use super::error::Failure;
use super::extract::IdInPath;
use super::following;
use super::gate::{Client, is_socket};
use super::relay::{RelayError, RelayedRequest};
use crate::app::App;
use crate::cluster::{Cluster, Location};
use crate::follower::Follower;
use crate::registry::no_such_world;
use crate::room::RoomHandle;

/// A request waits this long for a dead owner's lease to run out. Clients wait ten seconds.
const TIMEOUT: Duration = Duration::from_secs(9);
const RETRY_EVERY: Duration = Duration::from_millis(100);
/// A body of up to this size is kept, so that it can be sent again.
const MOST_KEPT_BYTES: u64 = 64 * 1024;

pub(super) enum Routed {
    Here(Option<RoomHandle>),
    /// For a socket.
    Followed(Follower),
    Answered(Response),
}

pub(super) async fn to_owner(
    State(app): State<Arc<App>>,
    Extension(mut client): Extension<Client>,
    IdInPath(id): IdInPath,
    request: Request,
    next: Next,
) -> Response {
    let is_for_a_world = request.uri().path().starts_with("/api/worlds/") && !id.is_empty();
    let Some(cluster) =
        app.cluster.as_deref().filter(|_| is_for_a_world && client.refusal.is_none())
    else {
        return next.run(request).await;
    };
    let (parts, body) = request.into_parts();
    let mut relayed = RelayedRequest { parts, body, kept: None };
    match route(&app, cluster, &id, &client, &mut relayed).await {
        Ok(Routed::Answered(response)) => return response,
        Ok(Routed::Here(room)) => client.room = room,
        Ok(Routed::Followed(follower)) => client.follower = Some(follower),
        Err(why) if is_socket(relayed.parts.uri.path()) => client.refusal = Some(why),
        Err(why) => return Failure(why).into_response(),
    }
    let _held = client.room.clone();
    relayed.parts.extensions.insert(client);
    let body = relayed.kept.map_or(relayed.body, Body::from);
    next.run(Request::from_parts(relayed.parts, body)).await
}

pub(super) async fn route(
    app: &App,
    cluster: &Cluster,
    id: &str,
    client: &Client,
    relayed: &mut RelayedRequest,
) -> Result<Routed, Refusal> {
    // PostgreSQL's text cannot hold every character.
    if !id.bytes().all(|letter| letter.is_ascii_alphanumeric()) {
        return Err(no_such_world());
    }
    if client.is_relayed {
        // One hop at most: the node that the client reached looks again.
        let is_staying = !app.services.stopping.is_cancelled() && cluster.node.member().is_ok();
        return Ok(match is_staying {
            true if let Location::Here(room) = cluster.locate(id, false).await? => {
                Routed::Here(room)
            }
            _ => Routed::Answered(StatusCode::MISDIRECTED_REQUEST.into_response()),
        });
    }
    keep_small_body(app, relayed).await?;
    let (deadline, mut may_go_elsewhere) = (Instant::now() + TIMEOUT, true);
    while Instant::now() < deadline && !app.services.stopping.is_cancelled() {
        let location = cluster.locate(id, may_go_elsewhere).await?;
        if let Location::There(owner) = &location
            && is_socket(relayed.parts.uri.path())
            && let Some(follower) = following::follow(app, id, owner, client).await
        {
            return Ok(Routed::Followed(follower));
        }
        match location {
            Location::Here(room) => return Ok(Routed::Here(room)),
            Location::There(owner) | Location::BetterThere(owner) => {
                match relayed.relay(&owner, client, app).await {
                    Ok(response) => return Ok(Routed::Answered(response)),
                    Err(RelayError::Retryable) => may_go_elsewhere = false,
                    Err(RelayError::Final) => {
                        let message = "The server that has this world did not answer. Look whether the change was made.";
                        return Err(ErrorCode::InDoubt.because(message));
                    }
                }
            }
            Location::Moving => {}
        }
        sleep(RETRY_EVERY).await;
    }
    let message = "The server that has this world did not answer. Try again in a moment.";
    Err(ErrorCode::Unavailable.because(message).retry_in(1))
}

async fn keep_small_body(app: &App, relayed: &mut RelayedRequest) -> Result<(), Refusal> {
    if relayed.body.size_hint().upper().is_some_and(|bytes| bytes <= MOST_KEPT_BYTES) {
        let body = body::read_small(app, std::mem::take(&mut relayed.body)).await?;
        relayed.kept = Some(body);
    }
    Ok(())
}
