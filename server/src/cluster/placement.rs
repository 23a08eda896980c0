//! Finding a world's owner, becoming it, and giving a world up again.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use lifepool_protocol::{Refusal, encode};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep};

use super::lease::{self, HEARTBEAT};
use super::liveness::watch_peers;
use super::load::{LoadReport, LocalLoad};
use super::node::{Node, Peer};
use crate::registry::no_such_world;
use crate::room::{LoadState, RoomHandle, RoomSummary, memory_for};
use crate::store::{FORMAT, Ownership, Postgres, world_too_new};
use crate::util::{blocking, unix_time};

/// A world stays where it is asked for, which saves a hop, unless another node is this much emptier.
const TOLERANCE: f32 = 0.25;

pub(crate) struct Cluster {
    pub(crate) node: Arc<Node>,
    local: LocalLoad,
    /// Held to claim or release a world, so that the registry and the leases agree.
    claims: Mutex<()>,
    /// What the nodes last said of their worlds, and when that was read.
    pub(super) reports: Mutex<Option<(Instant, Arc<LoadReport>)>>,
}

pub(crate) enum Location {
    /// The world stays here while the handle is held. One whose head cannot be read has none.
    Here(Option<RoomHandle>),
    There(Arc<Peer>),
    /// It has no owner, and that node should take it.
    BetterThere(Arc<Peer>),
    /// It is changing hands. Ask again.
    Moving,
}

impl Cluster {
    pub(crate) fn new(database: Postgres, local: LocalLoad) -> Self {
        let (claims, reports) = Default::default();
        Self { node: Node::new(database).into(), local, claims, reports }
    }

    /// Returns what keeps this node in the cluster, which never ends.
    pub(crate) async fn join(
        &self,
        listening: SocketAddr,
    ) -> Result<impl Future<Output = ()> + use<>, Refusal> {
        let (local, advertise) = (self.local.clone(), self.local.services.config.advertise.clone());
        let news = move || (local.load(), encode(&local.report()));
        lease::join(self.node.clone(), advertise, listening, news).await
    }

    /// Claims the world if it has no owner, unless it `may_go_elsewhere` and is better off there.
    pub(crate) async fn locate(
        &self,
        id: &str,
        may_go_elsewhere: bool,
    ) -> Result<Location, Refusal> {
        let (own, world) = (self.node.member()?, id.to_owned());
        if let Some(room) = self.local.registry.get(id) {
            return Ok(Location::Here(room.ok()));
        }
        let found = self.node.query(move |database| database.ownership(&world)).await?;
        let Ownership { owner, status, format } = found.ok_or_else(no_such_world)?;
        if let Some(owner) = owner.filter(|owner| *owner != own.record.id) {
            return Ok(self.node.peer(owner).await?.map_or(Location::Moving, Location::There));
        }
        let memory = status.map_or(0, |status| memory_for(status.info.size()));
        let other = self.node.emptiest_peer(&own, format, memory).filter(|(there, _)| {
            let is_better = || {
                let here = self.local.load();
                here.free_memory < memory || here.fullness > there.fullness + TOLERANCE
            };
            format > FORMAT || may_go_elsewhere && owner.is_none() && is_better()
        });
        match other {
            Some((_, other)) => Ok(Location::BetterThere(other)),
            None if format > FORMAT => Err(world_too_new()),
            None => self.claim(&own, id).await,
        }
    }

    async fn claim(&self, own: &Peer, id: &str) -> Result<Location, Refusal> {
        let (_alone, registry) = (self.claims.lock().await, &self.local.registry);
        let (world, owner) = (id.to_owned(), own.record.id);
        if registry.get(id).is_none()
            && let Some(epoch) = self.node.query(move |it| it.claim(&world, owner)).await?
        {
            let services = self.local.services.under_lease(epoch, own.ended.child_token());
            let (world, storage) = (id.to_owned(), services.storage.clone());
            match blocking(move || RoomSummary::read(&storage, &world)).await {
                Err(why) if LoadState::after(&why).is_readable() => return Err(why),
                summary => registry.insert_stored(id.into(), summary, &services),
            }
        }
        Ok(registry.get(id).map_or(Location::Moving, |room| Location::Here(room.ok())))
    }

    /// Never ends.
    pub(crate) async fn maintain(self: Arc<Self>) {
        let rebalance = async {
            loop {
                if let Err(why) = self.rebalance().await {
                    tracing::debug!("{why}");
                }
                sleep(HEARTBEAT / 2).await;
            }
        };
        tokio::join!(watch_peers(&self.node), rebalance, self.count_other_worlds());
    }

    /// Counts them against this node's limits on disk and running worlds. Never ends.
    async fn count_other_worlds(&self) {
        let (mut reservations, capacity) = (Vec::new(), &self.local.services.capacity);
        loop {
            let (start, own) = (Instant::now(), self.node.member().ok().map(|it| it.record.id));
            if let Ok(usage) = self.node.query(move |database| database.usage_outside(own)).await {
                reservations.clear();
                reservations.extend(usage.into_iter().map(|(by, it)| capacity.reserve(by, it)));
            }
            // It goes through every world, so with many it is done less often.
            sleep((start.elapsed() * 50).clamp(HEARTBEAT / 2, HEARTBEAT * 10)).await;
        }
    }

    async fn rebalance(&self) -> Result<(), Refusal> {
        let (node, services) = (&self.node, &self.local.services);
        let own = node.member()?.record.id;
        node.refresh_peers().await?;
        // An older node cannot claim what this one has stored, but it can relay to an owner.
        let idle = if node.has_older_peer() { Duration::MAX } else { services.config.unload_after };
        let alone = self.claims.lock().await;
        let evicted = self.local.registry.evict_idle(idle);
        if !evicted.is_empty() {
            node.query(move |database| database.release(evicted)).await?;
        }
        drop(alone);

        let lifetime = services.config.expire_after.map_or(u64::MAX, |after| after.as_secs());
        let expiry = unix_time().saturating_sub(lifetime);
        for world in node.query(move |database| database.to_be_hosted(own, expiry)).await? {
            // Whoever is to have it finds it in the same way.
            _ = self.locate(&world, true).await;
        }
        node.query(Postgres::index_worlds).await
    }
}
