//! Slow work, off the I/O threads. Only a few jobs run at once, which bounds their memory.

use lifepool_protocol::Refusal;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

use crate::limits::{Allowance, JobQueue, Resource};
use crate::util::blocking;

/// By [`JobQueue`]. One address gets half of each.
static QUEUES: [Semaphore; 2] = [Semaphore::const_new(4), Semaphore::const_new(2)];

/// The right to run one job. Take it before fetching anything large, so that those who wait hold nothing.
pub(super) struct JobPermit {
    allowance: Allowance,
    _permits: (Vec<OwnedSemaphorePermit>, Option<SemaphorePermit<'static>>),
}

impl JobPermit {
    pub(super) async fn take(allowance: &Allowance) -> Result<Self, Refusal> {
        Self::take_in(JobQueue::Quick, allowance).await
    }

    pub(super) async fn take_in(queue: JobQueue, allowance: &Allowance) -> Result<Self, Refusal> {
        let own = allowance.job_permits(queue).await;
        allowance.check(Resource::Work)?;
        Ok(Self {
            allowance: allowance.clone(),
            _permits: (own, QUEUES[queue as usize].acquire().await.ok()),
        })
    }

    pub(super) async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        blocking(move || {
            let permit = self;
            permit.allowance.timed(work)
        })
        .await
    }
}
