//! Runs a few queries on a store at a time, off the I/O threads.

use std::sync::Arc;

use lifepool_protocol::Refusal;
use tokio::sync::Semaphore;

use crate::limits::{Allowance, Resource};
use crate::util::{blocking, task_failed};

/// So that a crowd at one store leaves threads and database connections to the worlds.
const MOST_AT_ONCE: usize = 3;

pub(super) struct Queries<Store> {
    store: Store,
    permits: Arc<Semaphore>,
}

impl<Store: Clone + Send + 'static> Queries<Store> {
    pub(super) fn new(store: Store) -> Self {
        Self { store, permits: Semaphore::new(MOST_AT_ONCE).into() }
    }

    /// Its time counts as work against `allowance`.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        allowance: &Allowance,
        query: impl FnOnce(&Store) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        allowance.check(Resource::Work)?;
        let permit = self.permits.clone().acquire_owned().await.map_err(task_failed)?;
        // Their earlier queries may have used it up meanwhile.
        allowance.check(Resource::Work)?;
        let (store, allowance) = (self.store.clone(), allowance.clone());
        blocking(move || {
            let _held_even_if_the_client_hangs_up = permit;
            allowance.timed(|| query(&store))
        })
        .await
    }
}
