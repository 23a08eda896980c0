//! This server's membership of a cluster, and what it knows of the other members.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use dashmap::DashSet;
use lifepool_protocol::{ErrorCode, Refusal, decode};
use tokio::sync::{Semaphore, watch};
use tokio_util::sync::CancellationToken;

use super::load::NodeLoad;
use crate::access::KeyDigest;
use crate::store::{FORMAT, NodeId, NodeRecord, Postgres};
use crate::util::blocking;

/// The most addresses that are remembered as those of other nodes.
const MAX_NODE_ADDRESSES: usize = 4096;
/// The most queries to the database that hold a thread. The others wait their turn without one.
const MAX_QUERIES: usize = 32;

/// A node for as long as one lease of it lasts. After that it enrols as another.
pub(crate) struct Peer {
    pub(crate) record: NodeRecord,
    pub(super) load: Option<NodeLoad>,
    pub(crate) ended: CancellationToken,
}

pub(crate) struct Node {
    database: Postgres,
    /// Or else why it has no lease.
    pub(super) own: watch::Sender<Result<Arc<Peer>, Refusal>>,
    /// All living nodes, as last seen.
    peers: watch::Sender<HashMap<NodeId, Arc<Peer>>>,
    /// Where other nodes have connected from.
    node_addresses: DashSet<IpAddr>,
    queries: Arc<Semaphore>,
}

pub(super) fn unavailable(message: &str) -> Refusal {
    ErrorCode::Unavailable.because(message).retry_in(1)
}

impl Node {
    pub(crate) fn new(database: Postgres) -> Self {
        let own = watch::Sender::new(Err(unavailable("The server is starting.")));
        let (peers, node_addresses) = Default::default();
        let queries = Semaphore::new(MAX_QUERIES).into();
        Self { database, own, peers, node_addresses, queries }
    }

    pub(crate) async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Postgres) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = self.queries.clone().acquire_owned().await;
        self.query_at_once(move |database| query(database).inspect(|_| drop(turn))).await
    }

    /// For the lease, which must not wait behind visitors.
    pub(super) async fn query_at_once<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Postgres) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let database = self.database.clone();
        blocking(move || query(&database)).await
    }

    pub(crate) fn member(&self) -> Result<Arc<Peer>, Refusal> {
        self.own.borrow().clone()
    }

    /// Gives the countersign, if a caller from `ip` has shown this node's password.
    pub(crate) fn recognise(&self, ip: IpAddr, shown: &str) -> Option<String> {
        let own = self.member().ok()?;
        KeyDigest::of(shown).matches(KeyDigest::of(&own.record.password)).then(|| {
            if self.node_addresses.len() >= MAX_NODE_ADDRESSES {
                self.node_addresses.clear();
            }
            self.node_addresses.insert(ip);
            own.record.countersign.clone()
        })
    }

    pub(crate) fn knows_a_node_at(&self, ip: IpAddr) -> bool {
        self.node_addresses.contains(&ip)
    }

    /// Nothing unless that node lives.
    pub(crate) async fn peer(&self, id: NodeId) -> Result<Option<Arc<Peer>>, Refusal> {
        let known = || self.peers.borrow().get(&id).cloned();
        if known().is_none() {
            self.refresh_peers().await?;
        }
        Ok(known())
    }

    /// Of the nodes other than `own` that read `format` and have `memory` to spare.
    pub(crate) fn emptiest_peer(
        &self,
        own: &Peer,
        format: usize,
        memory: u64,
    ) -> Option<(NodeLoad, Arc<Peer>)> {
        let peers = self.peers.borrow();
        let others =
            peers.values().filter(|it| it.record.id != own.record.id && it.record.format >= format);
        let roomy =
            others.filter_map(|it| Some((it.load.filter(|it| it.free_memory >= memory)?, it)));
        let (load, emptiest) = roomy.min_by(|a, b| a.0.fullness.total_cmp(&b.0.fullness))?;
        Some((load, emptiest.clone()))
    }

    pub(super) fn has_older_peer(&self) -> bool {
        self.peers.borrow().values().any(|peer| peer.record.format < FORMAT)
    }

    pub(crate) async fn refresh_peers(&self) -> Result<(), Refusal> {
        let living = self.query(Postgres::living_nodes).await?;
        self.peers.send_modify(|peers| {
            let mut before = std::mem::take(peers);
            for record in living {
                let ended =
                    before.remove(&record.id).map(|it| it.ended.clone()).unwrap_or_default();
                let load = record.load.as_deref().and_then(|it| decode(it).ok());
                peers.insert(record.id, Peer { record, load, ended }.into());
            }
            before.values().for_each(|gone| gone.ended.cancel());
        });
        Ok(())
    }

    /// Lets the others take its worlds now, and not when the lease runs out.
    pub(crate) async fn resign(&self) {
        let Ok(member) = self.member() else { return };
        member.ended.cancel();
        if let Err(why) =
            self.query_at_once(move |database| database.resign(member.record.id)).await
        {
            tracing::warn!("cannot hand the worlds over: {why}");
        }
    }
}
