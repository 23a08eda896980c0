//! The way to the store: reads go straight to it, and commits are written in groups.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio::sync::{mpsc, oneshot, watch};

use super::record::{Commit, RecordKind, Store};

/// The most commits in one transaction. As many again may wait, and then their senders do.
const GROUP: usize = 1024;
/// After a quiet time, so many transactions may follow each other without a pause.
const BURST: u32 = 10;
/// A failure counts against health this long: longer than rooms wait before they try again.
const FAILURE_MEMORY: Duration = Duration::from_millis(2500);
/// How long a failed group's commits are tried one by one. Each may have to time out.
const RETRY_SINGLY_FOR: Duration = Duration::from_secs(3);

type Outcome = Result<(), Refusal>;
type Job = (Commit, oneshot::Sender<Outcome>);
type Failure = Option<(Instant, Refusal)>;

#[derive(Clone)]
pub(crate) struct Storage {
    store: Arc<dyn Store>,
    jobs: mpsc::Sender<Job>,
    failure: watch::Sender<Failure>,
    /// That of the lease under which it commits.
    pub(crate) epoch: Option<i64>,
}

fn recent(failure: &Failure) -> Option<Refusal> {
    failure.clone().filter(|(when, _)| when.elapsed() < FAILURE_MEMORY).map(|(_, why)| why)
}

impl Storage {
    pub(crate) fn new(store: Arc<dyn Store>) -> Self {
        let (storage, queue) = Self::without_writer(store);
        let (store, failure) = (storage.store.clone(), storage.failure.clone());
        std::thread::spawn(move || write_groups(&*store, queue, &failure));
        storage
    }

    pub(crate) fn without_writer(store: Arc<dyn Store>) -> (Self, mpsc::Receiver<Job>) {
        let (jobs, queue) = mpsc::channel(GROUP);
        (Self { store, jobs, failure: watch::Sender::new(None), epoch: None }, queue)
    }

    pub(crate) async fn commit(self, commit: Commit) -> Outcome {
        let (reply, outcome) = oneshot::channel();
        _ = self.jobs.send((Commit { epoch: self.epoch, ..commit }, reply)).await;
        outcome
            .await
            .map_err(|_| ErrorCode::NotSaved.because("The server's storage has failed."))?
    }

    /// Why writing fails, while it does.
    pub(crate) fn trouble(&self) -> Option<Refusal> {
        recent(&self.failure.borrow())
    }

    /// Blocks, as the other reads do.
    pub(crate) fn worlds(&self) -> Result<Vec<String>, Refusal> {
        self.store.worlds()
    }

    pub(crate) fn find(
        &self,
        world: &str,
        kind: RecordKind,
        number: u64,
    ) -> Result<Option<Bytes>, Refusal> {
        Ok(self.store.read(world, kind, number..number + 1)?.pop().map(|(_, record)| record))
    }

    pub(crate) fn records(
        &self,
        world: &str,
        kind: RecordKind,
        numbers: Range<u64>,
    ) -> Result<BTreeMap<u64, Bytes>, Refusal> {
        self.store.read(world, kind, numbers).map(BTreeMap::from_iter)
    }

    pub(crate) fn record(
        &self,
        world: &str,
        kind: RecordKind,
        number: u64,
    ) -> Result<Bytes, Refusal> {
        let missing =
            || ErrorCode::Damaged.because(format!("record {number} of {kind:?} is missing"));
        self.find(world, kind, number)?.ok_or_else(missing)
    }
}

/// Whatever gathers during one transaction goes into the next, and shares its wait for the disk.
fn write_groups(
    store: &dyn Store,
    mut queue: mpsc::Receiver<Job>,
    failure: &watch::Sender<Failure>,
) {
    let (mut jobs, mut due, interval) = (Vec::new(), Instant::now(), store.transaction_interval());
    while queue.blocking_recv_many(&mut jobs, GROUP) > 0 {
        let now = Instant::now();
        due = due.max(now) + interval;
        std::thread::sleep((due - now).saturating_sub(interval * BURST));
        let room = GROUP - jobs.len();
        jobs.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(room));
        let commits: Vec<_> = jobs.iter().map(|(commit, _)| commit).collect();
        let (together, alone) = (store.commit(&commits), commits.len() == 1);
        let failed_at = Instant::now();
        for (index, (commit, reply)) in jobs.drain(..).enumerate() {
            // One world's commit may be what fails, and must not take the others with it.
            let tries_alone = !alone && failed_at.elapsed() < RETRY_SINGLY_FOR;
            let outcome = match &together {
                Ok(outcomes) => outcomes[index].clone(),
                Err(_) if tries_alone => store.commit_one(&commit),
                Err(why) => Err(why.clone()),
            };
            if let Err(why) = &outcome
                && why.error == ErrorCode::NotSaved
                && recent(&failure.send_replace(Some((Instant::now(), why.clone())))).is_none()
            {
                tracing::error!("{why}");
            }
            _ = reply.send(outcome);
        }
    }
}
