//! The two ends of the link by which one node follows a world that another owns.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use lifepool_protocol::{ErrorCode, Refusal, decode};
use tokio::time::timeout;

use super::error::Answer;
use super::extract::IdInPath;
use super::gate::Client;
use super::hello::{Newcomer, parse};
use super::listener::too_many_from_address;
use super::relay::RelayedRequest;
use crate::app::App;
use crate::cluster::{Location, Peer};
use crate::follower::Follower;
use crate::follower::link::{self, KEEP_ALIVE, LinkRequest, PROTOCOL, Reader};
use crate::limits::Slot;
use crate::room::{JoinRequest, Membership, RoomHandle};
use crate::stream::{Link, Subscription};

/// It is not below `/api/worlds`, so no node relays a client's request to it.
pub(super) const PATH: &str = "/cluster/follow/{id}";
/// A link carries every cell, and a relayed socket only a screenful. So a world is followed if it
/// has no more tiles than 1024x1024 cells have, and so many more for each of its players.
const TILES_FOLLOWED: u32 = 256;
const TILES_PER_PLAYER: u32 = 64;

/// Nothing if the socket is to be relayed instead.
pub(super) async fn follow(app: &App, id: &str, owner: &Peer, client: &Client) -> Option<Follower> {
    let open = async {
        // If this node has no memory for a copy, it can still relay.
        app.services.capacity.admit_load(None, 0).ok()?;
        let request = Request::get(PATH.replace("{id}", id)).header(header::CONNECTION, "upgrade");
        let (parts, body) =
            request.header(header::UPGRADE, PROTOCOL).body(Body::empty()).ok()?.into_parts();
        let response =
            RelayedRequest { parts, body, kept: None }.relay(owner, client, app).await.ok()?;
        hyper::upgrade::on(response).await.ok().map(TokioIo::new)
    };
    let key = (id.to_owned(), owner.record.id);
    app.followers.find_or_open(key, &owner.ended, &app.services, open).await
}

pub(super) async fn accept(
    State(app): State<Arc<App>>,
    IdInPath(id): IdInPath,
    Extension(client): Extension<Client>,
    request: Request,
) -> Answer<Response> {
    let cluster = app.cluster.as_ref().filter(|_| client.is_relayed);
    let cluster =
        cluster.ok_or_else(|| ErrorCode::Forbidden.because("This route is for other nodes."))?;
    let is_worth_it = |room: &RoomHandle| {
        let summary = room.summary();
        summary.tiles <= TILES_FOLLOWED + TILES_PER_PLAYER * summary.status.players
    };
    let is_understood = request.headers().get(header::UPGRADE).is_some_and(|it| it == PROTOCOL);
    let room = match cluster.locate(&id, false).await? {
        Location::Here(Some(room)) if is_understood && is_worth_it(&room) => room,
        _ => return Ok(StatusCode::MISDIRECTED_REQUEST.into_response()),
    };
    let serving = app.services.stopping.clone().run_until_cancelled_owned(async move {
        if let Ok(connection) = hyper::upgrade::on(request).await {
            serve(TokioIo::new(connection), &app, &id, room).await;
        }
    });
    tokio::spawn(serving);
    let headers = [(header::CONNECTION, "upgrade"), (header::UPGRADE, PROTOCOL)];
    Ok((StatusCode::SWITCHING_PROTOCOLS, headers).into_response())
}

async fn serve(connection: TokioIo<Upgraded>, app: &App, id: &str, room: RoomHandle) {
    let ((reader, mut writer), link) = (link::split(connection), Link::default());
    let write = async {
        loop {
            let mut messages = Vec::new();
            timeout(KEEP_ALIVE, link.0.take(&mut messages)).await.unwrap_or(Ok(())).ok()?;
            writer.send(messages).await.ok()?;
        }
    };
    let _lost: Option<()> = tokio::select! {
        lost = write => lost,
        lost = read_requests(reader, &link, app, id, room) => lost,
    };
}

async fn read_requests(
    mut reader: Reader<TokioIo<Upgraded>>,
    link: &Link,
    app: &App,
    id: &str,
    mut room: RoomHandle,
) -> Option<()> {
    // The room bounds them: the other node says that a client has left as soon as it is refused.
    let mut members = HashMap::<u32, (Membership, Slot)>::new();
    loop {
        match decode(&reader.next().await?).ok()? {
            LinkRequest::Join { client, ip, hello } => match admit(app, id, ip, &hello).await {
                Ok((current, request, slot)) => {
                    room = current;
                    members
                        .insert(client, (room.join(request, link.outbox_for(client)).await, slot));
                }
                Err(why) => link.outbox_for(client).close(why),
            },
            LinkRequest::FromClient { client, message } => {
                let Some((member, _)) = members.get(&client) else { continue };
                match parse(&message) {
                    Ok(request) => member.request(request).await,
                    Err((seq, why)) => member.refuse(seq, why).await,
                }
            }
            LinkRequest::Leave { client } => _ = members.remove(&client),
            LinkRequest::FromNode(request) => room.request_for_node(link, *request).await,
        }
    }
}

/// The slot counts the client against its address, over all the nodes that it may use.
async fn admit(
    app: &App,
    id: &str,
    ip: IpAddr,
    hello: &Bytes,
) -> Result<(RoomHandle, JoinRequest, Slot), Refusal> {
    let (address, limits) = (app.config.address_of(ip), &app.config.limits);
    let slot = app.forwarded.take(address.limited());
    if slot.of_address > limits.connections_per_address {
        return Err(too_many_from_address(limits));
    }
    if let Some(cluster) = &app.cluster {
        // The room may have been closed since the link was opened, and must then be claimed again.
        cluster.locate(id, false).await?;
    }
    let (room, request) = Newcomer::read(app, hello, address)?.enter(app, id)?;
    // Only its views of the past are sent from here, and those go whole to its node.
    Ok((room, JoinRequest { subscription: Subscription::to_everything(), ..request }, slot))
}
