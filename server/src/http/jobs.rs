//! Slow work, off the I/O threads. Only a few jobs run at once, which bounds their memory.

use lifepool_protocol::Refusal;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

use crate::limits::{Allowance, Lane, Resource};

/// By [`Lane`]. One address gets half of each.
static LANES: [Semaphore; 2] = [Semaphore::const_new(4), Semaphore::const_new(2)];

/// The right to run one job. Take it before fetching anything large, so that those who wait hold nothing.
pub(super) struct Turn {
    allowance: Allowance,
    _permits: (Vec<OwnedSemaphorePermit>, Option<SemaphorePermit<'static>>),
}

impl Turn {
    pub(super) async fn take(allowance: &Allowance) -> Result<Self, Refusal> {
        Self::take_in(Lane::Quick, allowance).await
    }

    pub(super) async fn take_in(lane: Lane, allowance: &Allowance) -> Result<Self, Refusal> {
        let own = allowance.turns(lane).await;
        allowance.check(Resource::Work)?;
        Ok(Self {
            allowance: allowance.clone(),
            _permits: (own, LANES[lane as usize].acquire().await.ok()),
        })
    }

    pub(super) async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let job = tokio::task::spawn_blocking(move || {
            let turn = self;
            turn.allowance.timed(work)
        });
        job.await.map_err(crate::failed)?
    }
}
