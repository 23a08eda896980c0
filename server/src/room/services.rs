//! What all rooms and their keepers share.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use lifepool_protocol::{ErrorCode, Refusal};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::limits::Capacity;
use crate::metrics::Metrics;
use crate::store::{Commit, Storage};

/// The work of one turn, in tiles stepped: some tens of milliseconds. Between turns the room
/// hears its players and sends frames.
const TURN_BUDGET: u64 = 8192;

#[derive(Clone)]
pub(crate) struct Services {
    pub(crate) storage: Storage,
    pub(crate) stopping: CancellationToken,
    /// In a cluster, the world's lease has ended: its room is dropped as it is.
    pub(crate) evicted: CancellationToken,
    /// What the server waits for when it stops.
    pub(crate) tasks: TaskTracker,
    /// Why a world's last commit failed as the server stopped.
    pub(crate) loss: Arc<OnceLock<Refusal>>,
    pub(crate) capacity: Arc<Capacity>,
    pub(crate) metrics: Arc<Metrics>,
    pub(super) max_side: u32,
    pub(super) max_players: u32,
    pub(super) unload_after: Duration,
    pub(super) turn_budget: u64,
}

impl Services {
    pub(crate) fn new(storage: Storage, config: &crate::Config) -> Self {
        let (stopping, evicted, tasks, loss) = Default::default();
        Self {
            storage,
            stopping,
            evicted,
            tasks,
            loss,
            capacity: Capacity::new(config.clone()),
            metrics: Metrics::new().into(),
            max_side: config.max_side,
            max_players: config.limits.max_players,
            unload_after: config.unload_after,
            turn_budget: TURN_BUDGET,
        }
    }

    /// For one world of a cluster.
    pub(crate) fn under_lease(&self, epoch: i64, evicted: CancellationToken) -> Self {
        let mut services = Self { evicted, ..self.clone() };
        services.storage.epoch = Some(epoch);
        services
    }

    /// A commit that its lease no longer covers ends the room, which could never save again.
    pub(super) async fn commit(self, commit: Commit) -> Result<(), Refusal> {
        let world = commit.world.clone();
        self.storage.clone().commit(commit).await.inspect_err(|why| {
            if why.error == ErrorCode::Conflict && self.storage.epoch.is_some() {
                tracing::warn!(world, "is no longer this node's, and is closed here");
                self.evicted.cancel();
            }
        })
    }
}
