//! The routes for a world's host.

use axum::Json;
use axum::response::IntoResponse;
use lifepool_protocol::{Configure, ErrorCode, Intent, Keys, People, Role, SnapshotId, Snapshots};

use super::error::Answer;
use super::extract::{NumberInPath, RoleInPath, Visit};
use crate::access::{self, Caller};
use crate::room::{Action, RoomHandle};

/// The world's keys. For its host.
#[utoipa::path(get, path = "/api/worlds/{id}/keys", responses((status = OK, body = Keys)))]
pub(super) async fn keys(visit: Visit) -> Answer<Json<Keys>> {
    keys_for(visit.visitor.caller, &visit.room)
}

/// Replaces one key, and ends the access of all who used it. For the host.
#[utoipa::path(post, path = "/api/worlds/{id}/keys/{role}", params(("role" = Role, Path)), responses((status = OK, body = Keys)))]
pub(super) async fn renew(visit: Visit, RoleInPath(role): RoleInPath) -> Answer<Json<Keys>> {
    visit.visitor.permit(Role::Host)?;
    // A room renews no link while it cannot save, and learns of that only by trying.
    let nothing = Intent::Configure(Configure::default());
    _ = visit.room.act(visit.visitor.clone(), Action::Intent(nothing)).await;
    let (key, mut caller) = (access::new_key()?, visit.visitor.caller.clone());
    if role == Role::Host {
        caller.swap_key(&visit.room.summary().policy.keys.host, &key);
    }
    match visit.room.act(visit.visitor, Action::Renew(role, key)).await {
        // The key is in force then too, and the host must not be left without it.
        Err(why) if why.error != ErrorCode::NotSaved => Err(why.into()),
        _ => keys_for(caller, &visit.room),
    }
}

/// Asks the policy that holds the keys, since another host may just have locked this one out.
fn keys_for(caller: Caller, room: &RoomHandle) -> Answer<Json<Keys>> {
    let summary = room.summary();
    summary.policy.admit(caller, summary.status.info.access)?.permit(Role::Host)?;
    Ok(Json(summary.policy.keys.clone()))
}

/// Who is here, has left a trace, or was dealt with. For the host.
#[utoipa::path(get, path = "/api/worlds/{id}/people", responses((status = OK, body = People)))]
pub(super) async fn people(visit: Visit) -> Answer<Json<People>> {
    visit.visitor.permit(Role::Host)?;
    Ok(Json(visit.room.ask(|room| Ok(room.people())).await?))
}

/// The copies of the world that the server has kept by itself. For the host.
#[utoipa::path(get, path = "/api/worlds/{id}/snapshots", responses((status = OK, body = Snapshots)))]
pub(super) async fn snapshots(visit: Visit) -> Answer<Json<Snapshots>> {
    visit.visitor.permit(Role::Host)?;
    let list = visit.room.ask(|room| Ok(room.world().snapshots.list())).await?;
    Ok(Json(Snapshots::builder().snapshots(list).build()))
}

/// A small picture of one of them. For the host.
#[utoipa::path(get, path = "/api/worlds/{id}/snapshots/{snapshot}/thumbnail.png", params(("snapshot" = u64, Path)), responses((status = OK, content_type = "image/png")))]
pub(super) async fn snapshot_thumbnail(
    visit: Visit,
    NumberInPath(number): NumberInPath,
) -> Answer<impl IntoResponse> {
    visit.visitor.permit(Role::Host)?;
    visit.thumbnail(move |room| room.snapshot(SnapshotId(number))).await
}
