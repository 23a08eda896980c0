//! Finding a world's owner, becoming it, and giving a world up again.

use std::sync::Arc;

use lifepool_protocol::{ErrorCode, Refusal, Size};
use tokio::task::spawn_blocking;

use super::census::vitals_of;
use crate::limits::Share;
use crate::node::{BEAT, Node, Peer};
use crate::room::{Head, RoomHandle, memory_for};
use crate::store::Whereabouts;
use crate::worlds::{Worlds, no_such_world};

/// A world stays where it is asked for, which saves a hop, unless another node is this much emptier.
const TOLERANCE: f32 = 0.25;

pub(crate) enum Location {
    /// The world stays here while the handle is held.
    Here(RoomHandle),
    There(Arc<Peer>),
    /// It is changing hands. Ask again.
    Moving,
}

/// Claims the world if it has no owner, unless it `may_go_elsewhere` and is better off there.
pub(crate) async fn locate(
    node: &Node,
    worlds: &Worlds,
    id: &str,
    may_go_elsewhere: bool,
) -> Result<Location, Refusal> {
    let own = node.member()?;
    if let Some(room) = worlds.room(id) {
        return room.map(Location::Here);
    }
    let world = id.to_owned();
    let found = node.ask(move |database| database.whereabouts(&world)).await?;
    let Whereabouts { owner, status } = found.ok_or_else(no_such_world)?;
    let size = status.map_or(Size::default(), |status| status.info.size());
    match owner.filter(|owner| *owner != own.enrolled.id) {
        Some(owner) => Ok(node.peer(owner).await?.map_or(Location::Moving, Location::There)),
        None => match better_home(node, worlds, &own, memory_for(size)) {
            Some(other) if may_go_elsewhere && owner.is_none() => Ok(Location::There(other)),
            _ => claim(node, worlds, &own, id).await,
        },
    }
}

fn better_home(node: &Node, worlds: &Worlds, own: &Peer, memory: u64) -> Option<Arc<Peer>> {
    let (here, (there, emptiest)) = (vitals_of(worlds), node.emptiest_peer(own, memory)?);
    (here.free_memory < memory || here.fullness > there.fullness + TOLERANCE).then_some(emptiest)
}

async fn claim(node: &Node, worlds: &Worlds, own: &Peer, id: &str) -> Result<Location, Refusal> {
    let _alone = node.deeds.lock().await;
    if let Some(room) = worlds.room(id) {
        return room.map(Location::Here);
    }
    let (world, owner) = (id.to_owned(), own.enrolled.id);
    let Some(epoch) = node.ask(move |database| database.claim(&world, owner)).await? else {
        return Ok(Location::Moving);
    };
    let services = worlds.services.under_lease(epoch, own.ended.child_token());
    let (world, storage) = (id.to_owned(), services.storage.clone());
    match spawn_blocking(move || Head::read(&storage, &world)).await.map_err(crate::failed)? {
        Err(why) if why.error != ErrorCode::Damaged => return Err(why),
        head => worlds.take_in(id.into(), head, services),
    }
    worlds.room(id).map_or(Ok(Location::Moving), |room| room.map(Location::Here))
}

/// Never ends.
pub(crate) async fn tend(node: Arc<Node>, worlds: Arc<Worlds>) {
    let mut elsewhere = Vec::new();
    loop {
        if let Err(why) = do_rounds(&node, &worlds, &mut elsewhere).await {
            tracing::debug!("{why}");
        }
        tokio::time::sleep(BEAT / 2).await;
    }
}

/// `elsewhere` counts the other worlds against this node's limits on disk and running worlds.
async fn do_rounds(
    node: &Node,
    worlds: &Worlds,
    elsewhere: &mut Vec<Share>,
) -> Result<(), Refusal> {
    let own = node.member()?.enrolled.id;
    node.refresh_roster().await?;
    let alone = node.deeds.lock().await;
    let idle = worlds.let_idle_ones_go();
    if !idle.is_empty() {
        node.ask(move |database| database.release(idle)).await?;
    }
    drop(alone);

    let lifetime = worlds.config.expire_after.map_or(u64::MAX, |after| after.as_secs());
    let expiry = crate::unix_time().saturating_sub(lifetime);
    for world in node.ask(move |database| database.to_be_hosted(own, expiry)).await? {
        // Whoever is to have it finds it in their own rounds.
        _ = locate(node, worlds, &world, true).await;
    }
    let usage = node.ask(move |database| database.usage_elsewhere(own)).await?;
    elsewhere.clear();
    elsewhere
        .extend(usage.into_iter().map(|(owner, it)| worlds.services.capacity.share(owner, it)));
    Ok(())
}
