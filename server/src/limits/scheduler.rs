//! A bounded pool of threads that the worlds of all addresses share fairly.
//!
//! An address gets at most half of the threads, so there is one free for somebody else. When jobs
//! have to wait, the address that has used the least time lately goes first. Its own jobs go in
//! order, except that those of a busy world let others pass for a while. The queue holds at most one job for each world.

use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use lifepool_protocol::Refusal;
use tokio::sync::oneshot;

use super::capacity::Owner;
use super::cpu::CpuShare;
use crate::util::task_failed;

/// A world with this share of a core or more lets others pass for `LONGEST_DELAY`.
const BUSY: f32 = 0.01;
const LONGEST_DELAY: Duration = Duration::from_secs(1);
/// Beyond one for each core, so that an address's light worlds get past its few heavy ones.
const SPARE_THREADS: usize = 6;

type Job = Box<dyn FnOnce() + Send>;

pub(crate) struct Scheduler {
    threads_per_owner: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    threads: usize,
    jobs_queued: u64,
    /// Only those with a job that runs or waits.
    owners: HashMap<Owner, Queue>,
}

#[derive(Default)]
struct Queue {
    running: usize,
    cpu: CpuShare,
    /// By when they are due, and then in order of arrival.
    waiting: BTreeMap<(Instant, u64), Job>,
}

impl Scheduler {
    pub(crate) fn new() -> Arc<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Arc::new(Self { threads_per_owner: cores + SPARE_THREADS, state: Mutex::default() })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `cpu` is that of the world that it is for. A panic is an error.
    pub(crate) async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        owner: Owner,
        cpu: CpuShare,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, outcome) = oneshot::channel();
        let job = move || {
            if !reply.is_closed() {
                _ = reply.send(work());
            }
        };
        if self.enqueue(owner, cpu, Box::new(job)) {
            let scheduler = self.clone();
            tokio::task::spawn_blocking(move || scheduler.work());
        }
        outcome.await.map_err(task_failed)?
    }

    /// Returns whether another thread is to start.
    fn enqueue(&self, owner: Owner, cpu: CpuShare, job: Job) -> bool {
        let State { threads, jobs_queued, owners } = &mut *self.lock();
        let queue = owners.entry(owner).or_default();
        *jobs_queued += 1;
        let due = Instant::now() + LONGEST_DELAY.mul_f32((cpu.get() / BUSY).min(1.0));
        queue.waiting.insert((due, *jobs_queued), job);
        let starts =
            queue.running < self.threads_per_owner && *threads < 2 * self.threads_per_owner;
        *threads += usize::from(starts);
        starts
    }

    fn work(&self) {
        let mut last = None;
        while let Some((owner, job)) = self.next_job(last) {
            last = Some((owner, Instant::now()));
            _ = catch_unwind(AssertUnwindSafe(job));
        }
    }

    /// `last` is the owner and the start of the job that this thread has just done.
    fn next_job(&self, last: Option<(Owner, Instant)>) -> Option<(Owner, Job)> {
        let State { threads, owners, .. } = &mut *self.lock();
        if let Some((owner, start)) = last
            && let Some(queue) = owners.get_mut(&owner)
        {
            (queue.running, queue.cpu) = (queue.running - 1, queue.cpu.plus(start.elapsed()));
            if queue.running == 0 && queue.waiting.is_empty() {
                owners.remove(&owner);
            }
        }
        let may_run =
            |queue: &Queue| queue.running < self.threads_per_owner && !queue.waiting.is_empty();
        let ready = owners.iter_mut().filter(|(_, queue)| may_run(queue));
        let Some((owner, queue)) = ready.min_by(|a, b| a.1.cpu.get().total_cmp(&b.1.cpu.get()))
        else {
            *threads -= 1;
            return None;
        };
        queue.running += 1;
        Some((*owner, queue.waiting.pop_first()?.1))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn an_address_leaves_threads_to_the_others_and_its_light_worlds_go_first() {
        let scheduler = Arc::new(Scheduler { threads_per_owner: 1, state: Mutex::default() });
        let [eve, ann] = [1, 2].map(|last| Some([192, 0, 2, last].into()));
        let (heavy, order) =
            (CpuShare::default().plus(Duration::from_secs(1)), Arc::new(Mutex::new(Vec::new())));
        let ((started, has_started), (release, released)) =
            (oneshot::channel(), mpsc::channel::<()>());
        let hold = move || {
            _ = (started.send(()), released.recv());
            Ok(())
        };
        let mut jobs = vec![scheduler.run(eve, heavy, hold).boxed()];
        assert!((&mut jobs[0]).now_or_never().is_none() && has_started.await.is_ok());
        for (name, cpu) in [("heavy", heavy), ("heavy", heavy), ("light", CpuShare::default())] {
            let order = order.clone();
            let note = move || {
                order.lock().unwrap().push(name);
                Ok(())
            };
            let mut job = scheduler.run(eve, cpu, note).boxed();
            assert!((&mut job).now_or_never().is_none());
            jobs.push(job);
        }

        assert_eq!(scheduler.run(ann, heavy, || Ok(7)).await, Ok(7));
        assert!(scheduler.run::<()>(ann, heavy, || panic!("a bug")).await.is_err());
        assert!(order.lock().unwrap().is_empty());
        drop(release);
        futures_util::future::try_join_all(jobs).await.unwrap();
        assert_eq!(*order.lock().unwrap(), ["light", "heavy", "heavy"]);
    }
}
