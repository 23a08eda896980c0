//! This server's membership of a cluster, and what it knows of the other members.

mod lease;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use dashmap::DashSet;
use lifepool_protocol::{ErrorCode, Refusal, decode};
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, Semaphore, watch};
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use crate::access::KeyDigest;
use crate::store::{Enrolled, NodeId, Postgres};
pub(crate) use lease::BEAT;

/// The most addresses that are remembered as those of other nodes.
const MAX_NODE_ADDRESSES: usize = 4096;
/// The most questions to the database that hold a thread. The others wait their turn without one.
const MAX_QUESTIONS: usize = 32;

/// What decides where a world goes. Nodes of other versions read it, so fields are only added.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Vitals {
    pub(crate) free_memory: u64,
    /// The largest share that is used of its memory, connections or cores.
    pub(crate) fullness: f32,
}

/// A node for as long as one lease of it lasts. After that it enrols as another.
pub(crate) struct Peer {
    pub(crate) enrolled: Enrolled,
    vitals: Option<Vitals>,
    pub(crate) ended: CancellationToken,
}

pub(crate) struct Node {
    database: Postgres,
    /// Or else why it has no lease.
    own: watch::Sender<Result<Arc<Peer>, Refusal>>,
    /// All living nodes, as last seen.
    roster: watch::Sender<HashMap<NodeId, Arc<Peer>>>,
    /// Where other nodes have connected from.
    node_addresses: DashSet<IpAddr>,
    /// Held to claim or release a world, so that the list of rooms and the leases agree.
    pub(crate) deeds: Mutex<()>,
    questions: Arc<Semaphore>,
}

fn unavailable(message: &str) -> Refusal {
    ErrorCode::Unavailable.because(message).retry_in(1)
}

impl Node {
    pub(crate) fn new(database: Postgres) -> Self {
        let own = watch::Sender::new(Err(unavailable("The server is starting.")));
        let (roster, node_addresses, deeds) = Default::default();
        let questions = Semaphore::new(MAX_QUESTIONS).into();
        Self { database, own, roster, node_addresses, deeds, questions }
    }

    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&Postgres) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = self.questions.clone().acquire_owned().await;
        self.ask_at_once(move |database| question(database).inspect(|_| drop(turn))).await
    }

    /// For the lease, which must not wait behind visitors.
    async fn ask_at_once<T: Send + 'static>(
        &self,
        question: impl FnOnce(&Postgres) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let database = self.database.clone();
        spawn_blocking(move || question(&database)).await.map_err(crate::failed)?
    }

    pub(crate) fn member(&self) -> Result<Arc<Peer>, Refusal> {
        self.own.borrow().clone()
    }

    /// Gives the countersign, if a caller from `ip` has shown this node's password.
    pub(crate) fn recognise(&self, ip: IpAddr, shown: &str) -> Option<String> {
        let own = self.member().ok()?;
        KeyDigest::of(shown).matches(KeyDigest::of(&own.enrolled.password)).then(|| {
            if self.node_addresses.len() >= MAX_NODE_ADDRESSES {
                self.node_addresses.clear();
            }
            self.node_addresses.insert(ip);
            own.enrolled.countersign.clone()
        })
    }

    pub(crate) fn knows_a_node_at(&self, ip: IpAddr) -> bool {
        self.node_addresses.contains(&ip)
    }

    /// Nothing unless that node lives.
    pub(crate) async fn peer(&self, id: NodeId) -> Result<Option<Arc<Peer>>, Refusal> {
        let known = || self.roster.borrow().get(&id).cloned();
        if known().is_none() {
            self.refresh_roster().await?;
        }
        Ok(known())
    }

    /// Of the nodes other than `own` that have `memory` to spare.
    pub(crate) fn emptiest_peer(&self, own: &Peer, memory: u64) -> Option<(Vitals, Arc<Peer>)> {
        let roster = self.roster.borrow();
        let others = roster.values().filter(|other| other.enrolled.id != own.enrolled.id);
        let roomy =
            others.filter_map(|it| Some((it.vitals.filter(|it| it.free_memory >= memory)?, it)));
        let (vitals, emptiest) = roomy.min_by(|a, b| a.0.fullness.total_cmp(&b.0.fullness))?;
        Some((vitals, emptiest.clone()))
    }

    pub(crate) async fn refresh_roster(&self) -> Result<(), Refusal> {
        let living = self.ask(Postgres::living_nodes).await?;
        self.roster.send_modify(|roster| {
            let mut before = std::mem::take(roster);
            for enrolled in living {
                let ended =
                    before.remove(&enrolled.id).map(|it| it.ended.clone()).unwrap_or_default();
                let vitals = enrolled.vitals.as_deref().and_then(|it| decode(it).ok());
                roster.insert(enrolled.id, Peer { enrolled, vitals, ended }.into());
            }
            before.values().for_each(|gone| gone.ended.cancel());
        });
        Ok(())
    }
}
