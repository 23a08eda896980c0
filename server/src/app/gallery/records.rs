//! The best solution of each challenge that many people play.

use lifepool_protocol::{ChallengeRecord, Refusal};

use super::Gallery;
use crate::access::Caller;
use crate::room::{ChallengeSource, RecordEntry};
use crate::store::RecordKey;

impl Gallery {
    /// Only somebody who has won gets the solution. A challenge that nobody else plays has its own
    /// best win as its record.
    pub(crate) async fn record(
        &self,
        entry: RecordEntry,
        caller: &Caller,
    ) -> Result<ChallengeRecord, Refusal> {
        let RecordEntry { source, fingerprint, best } = entry;
        let has_won = best.is_some();
        let key = source.map(|source| match source {
            ChallengeSource::Campaign(_) => RecordKey { creation: None, fingerprint },
            ChallengeSource::Creation(id) => RecordKey { creation: Some(id), fingerprint },
        });
        let best = match key {
            Some(key) => {
                self.queries
                    .run(&caller.allowance, move |store| store.enter_solution(&key, best))
                    .await?
            }
            None => best,
        };
        let (cells, solution) = best.unzip();
        Ok(ChallengeRecord::builder()
            .maybe_cells(cells)
            .maybe_solution(solution.filter(|_| has_won))
            .build())
    }
}
