//! Connecting, and bringing the tables to the current format.

use std::io;

use deadpool_postgres::Transaction;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio_postgres::{Row, error::SqlState};

use super::params::{Params, params};
use super::pool::{IDLE_SECONDS, Outcome, Pool, QUICK, SLOW, begin, in_words};
use crate::store::record::{FORMAT, database_too_new};
use crate::util::LogThrottle;

/// For each node's reads. It has one more for its commits, and one for its lease.
const CONNECTIONS: usize = 5;
/// Makes nodes that start together take turns at the tables. It is "Life" in ASCII.
const SETUP_LOCK: i64 = 0x4c69_6665;

/// Each leads to the next format. It runs while nodes of the format before it serve, so it may
/// only add. One that is released never changes.
const MIGRATIONS: [&str; FORMAT] =
    [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];

pub(crate) type NodeId = i64;

#[derive(Clone)]
pub(crate) struct Postgres {
    pub(super) pool: Pool,
    /// These two are apart, so that no queue of reads delays a commit or a renewal.
    pub(super) commit_pool: Pool,
    pub(super) lease_pool: Pool,
}

/// The cause may name a host or a user, so it is for the log alone.
fn log_failure(cause: &str) {
    static THROTTLE: LogThrottle = LogThrottle::new();
    THROTTLE.run(|| tracing::warn!(cause, "the database fails"));
}

pub(super) fn unavailable(cause: String) -> Refusal {
    log_failure(&cause);
    ErrorCode::Unavailable.because("The server cannot reach its database.").retry_in(2)
}

pub(super) fn unwritable(cause: String) -> Refusal {
    log_failure(&cause);
    ErrorCode::NotSaved.because("The server cannot write to its database.")
}

/// No error quotes the URL, which may hold a password.
fn unusable(cause: String) -> io::Error {
    io::Error::other(format!("Cannot use the database: {cause}"))
}

impl Postgres {
    pub(crate) fn is_url(text: &str) -> bool {
        text.starts_with("postgres://") || text.starts_with("postgresql://")
    }

    pub(crate) fn connect(url: &str) -> io::Result<Self> {
        if !Self::is_url(url) {
            return Err(unusable("give a URL such as postgres://user:password@host/name".into()));
        }
        let pool = |size| Pool::new(url, size).map_err(|error| unusable(in_words(&*error)));
        Ok(Self { pool: pool(CONNECTIONS)?, commit_pool: pool(1)?, lease_pool: pool(1)? })
    }

    pub(crate) fn is_set_up(&self) -> io::Result<bool> {
        let format = self.pool.run(SLOW, async |it| format_of(&it.transaction().await?).await);
        Ok(format.map_err(unusable)? > 0)
    }

    /// Makes the tables, or brings them to the current format.
    pub(crate) fn migrated(self) -> io::Result<Self> {
        let migrate = self.pool.run(SLOW, async |client| {
            loop {
                let transaction = begin(client, IDLE_SECONDS).await?;
                transaction
                    .execute_typed("SELECT pg_advisory_xact_lock($1)", params![SETUP_LOCK])
                    .await?;
                let format = format_of(&transaction).await?;
                let Some(statements) = MIGRATIONS.get(format) else { return Ok(()) };
                let mark = format!(
                    "DELETE FROM lifepool_format; INSERT INTO lifepool_format VALUES ({})",
                    format + 1
                );
                match transaction.batch_execute(&format!("{statements} {mark}")).await {
                    // Running nodes lock the same tables, in either order.
                    Err(error) if error.code() == Some(&SqlState::T_R_DEADLOCK_DETECTED) => {}
                    Err(error) => return Err(error.into()),
                    Ok(()) => transaction.commit().await?,
                }
            }
        });
        migrate.map(|()| self).map_err(unusable)
    }

    pub(super) fn rows<T>(
        &self,
        query: &str,
        values: &Params,
        read: impl Fn(&Row) -> Outcome<T>,
    ) -> Result<Vec<T>, Refusal> {
        let rows = self.pool.run(QUICK, async |client| {
            client.query_typed(query, values).await?.iter().map(read).collect()
        });
        rows.map_err(unavailable)
    }
}

/// It is 0 without our tables, and an error if it is too new.
async fn format_of(transaction: &Transaction<'_>) -> Outcome<usize> {
    let find =
        "SELECT FROM pg_tables WHERE schemaname = current_schema AND tablename = 'lifepool_format'";
    if transaction.query_typed(find, &[]).await?.is_empty() {
        return Ok(0);
    }
    let row = transaction.query_typed_one("SELECT version FROM lifepool_format", &[]).await?;
    match row.try_get::<_, i32>(0)? as usize {
        format @ ..=FORMAT => Ok(format),
        format => Err(database_too_new(format).into()),
    }
}
