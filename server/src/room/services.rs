//! What all rooms and their actors share.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use lifepool_protocol::{ErrorCode, Refusal};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::restoration::PATIENCE;
use crate::config::Config;
use crate::limits::{Capacity, CpuShare, Owner, Scheduler};
use crate::store::{Commit, Storage};
use crate::util::Metrics;

/// The work of one turn, in tiles stepped: some tens of milliseconds. Between turns the room
/// hears its players and sends frames.
const TURN_BUDGET: u64 = 8192;

#[derive(Clone)]
pub(crate) struct Services {
    pub(crate) config: Arc<Config>,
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
    /// Loading has threads of its own, since it may wait for the store.
    pub(crate) turn_pool: Arc<Scheduler>,
    pub(super) load_pool: Arc<Scheduler>,
    pub(super) turn_budget: u64,
    /// How long a guest's change of settings lasts in a world that heals.
    pub(super) patience: Duration,
    /// With this, work takes so long by the paused clock and needs no thread, so a seed decides all.
    #[cfg(test)]
    pub(super) simulated_work: Option<Duration>,
}

impl Services {
    pub(crate) fn new(storage: Storage, config: Arc<Config>) -> Self {
        let (stopping, evicted, tasks, loss) = Default::default();
        Self {
            capacity: Capacity::new(config.clone()),
            config,
            storage,
            stopping,
            evicted,
            tasks,
            loss,
            metrics: Metrics::new().into(),
            turn_pool: Scheduler::new(),
            load_pool: Scheduler::new(),
            turn_budget: TURN_BUDGET,
            patience: PATIENCE,
            #[cfg(test)]
            simulated_work: None,
        }
    }

    /// For one world of a cluster.
    pub(crate) fn under_lease(&self, epoch: i64, evicted: CancellationToken) -> Self {
        let mut services = Self { evicted, ..self.clone() };
        services.storage.epoch = Some(epoch);
        services
    }

    /// Runs a room's work off the I/O threads, so that a heavy world does not delay a light one.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        pool: &Arc<Scheduler>,
        (owner, cpu): (Owner, CpuShare),
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        #[cfg(test)]
        if let Some(duration) = self.simulated_work {
            tokio::time::sleep(duration).await;
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
            return outcome.map_err(crate::util::task_failed)?;
        }
        pool.run(owner, cpu, work).await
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
