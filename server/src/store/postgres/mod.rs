//! The store in PostgreSQL, which several nodes share. All calls block.

mod leases;
mod listings;
mod pool;
mod tls;

use std::io;
use std::ops::Range;

use bytes::Bytes;
use deadpool_postgres::Transaction;
use futures_util::future::try_join_all;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio_postgres::{Row, types::ToSql};

use super::{Commit, FORMAT, SERVER, Shelf, Store, too_new, verified};
use crate::seldom::Seldom;
pub(crate) use leases::{Enrolled, NodeId, Whereabouts};
pub(crate) use listings::Listing;
use pool::{Outcome, Pool, QUICK, SLOW, in_words};

/// For each node's reads. It has one more for its commits, and one for its lease.
const CONNECTIONS: usize = 5;
/// Makes nodes that start together take turns at the tables. It is "Life" in ASCII.
const SETUP_LOCK: i64 = 0x4c69_6665;

#[derive(Clone)]
pub(crate) struct Postgres {
    pool: Pool,
    /// These two are apart, so that no queue of reads delays a commit or a renewal.
    commit_pool: Pool,
    lease_pool: Pool,
}

/// The cause may name a host or a user, so it is for the log alone.
fn log(cause: &str) {
    static SELDOM: Seldom = Seldom::new();
    SELDOM.now_and_then(|| tracing::warn!(cause, "the database fails"));
}

fn away(cause: String) -> Refusal {
    log(&cause);
    ErrorCode::Unavailable.because("The server cannot reach its database.").retry_in(2)
}

impl Postgres {
    pub(crate) fn is_url(text: &str) -> bool {
        text.starts_with("postgres://") || text.starts_with("postgresql://")
    }

    /// Makes the tables if they are missing.
    pub(crate) fn open(url: &str) -> io::Result<Self> {
        Self::connect(url, true)
    }

    /// No error quotes the URL, which may hold a password.
    pub(super) fn connect(url: &str, may_set_up: bool) -> io::Result<Self> {
        let failed = |cause| io::Error::other(format!("Cannot use the database: {cause}"));
        if !Self::is_url(url) {
            return Err(failed("give a URL such as postgres://user:password@host/name".into()));
        }
        let pool = |size| Pool::new(url, size).map_err(|error| failed(in_words(&*error)));
        let store = Self { pool: pool(CONNECTIONS)?, commit_pool: pool(1)?, lease_pool: pool(1)? };
        let set_up = store.pool.run(SLOW, async |client| {
            let step = client.transaction().await?;
            step.execute("SELECT pg_advisory_xact_lock($1)", &[&SETUP_LOCK]).await?;
            let find = "SELECT NOT EXISTS (SELECT FROM pg_tables
                WHERE schemaname = current_schema AND tablename = 'lifepool_format')";
            if step.query_one(find, &[]).await?.try_get(0)? {
                if !may_set_up {
                    return Err("no Lifepool server has used it".into());
                }
                step.batch_execute(include_str!("schema.sql")).await?;
                step.execute("INSERT INTO lifepool_format VALUES ($1)", &[&FORMAT]).await?;
            }
            match step.query_one("SELECT version FROM lifepool_format", &[]).await?.try_get(0)? {
                FORMAT => Ok(step.commit().await?),
                format => Err(too_new(format).into()),
            }
        });
        set_up.map(|()| store).map_err(failed)
    }

    fn rows<T>(
        &self,
        query: &str,
        values: &[&(dyn ToSql + Sync)],
        read: impl Fn(&Row) -> Outcome<T>,
    ) -> Result<Vec<T>, Refusal> {
        let rows = self.pool.run(QUICK, async |client| {
            client
                .query(&client.prepare_cached(query).await?, values)
                .await?
                .iter()
                .map(read)
                .collect()
        });
        rows.map_err(away)
    }
}

impl Store for Postgres {
    fn worlds(&self) -> Result<Vec<String>, Refusal> {
        let ids = self.pool.run(QUICK, async |client| {
            let rows =
                client.query("SELECT id FROM lifepool_worlds WHERE id <> $1", &[&SERVER]).await?;
            Ok(rows.iter().map(|row| row.try_get(0)).collect::<Result<_, _>>()?)
        });
        ids.map_err(away)
    }

    fn read(
        &self,
        world: &str,
        shelf: Shelf,
        numbers: Range<u64>,
    ) -> Result<Vec<(u64, Bytes)>, Refusal> {
        let rows = self.pool.run(SLOW, async |client| {
            let query = "SELECT number, crc, data FROM lifepool_records
                WHERE world = $1 AND shelf = $2 AND number >= $3 AND number < $4 ORDER BY number";
            let (query, [start, end]) =
                (client.prepare_cached(query).await?, [numbers.start as i64, numbers.end as i64]);
            let rows = client.query(&query, &[&world, &(shelf as i16), &start, &end]).await?;
            let fields =
                |row: Row| Ok((row.try_get(0)?, row.try_get::<_, i64>(1)? as u32, row.try_get(2)?));
            rows.into_iter().map(fields).collect::<Outcome<Vec<_>>>()
        });
        rows.map_err(away)?.into_iter().map(|row| verified(shelf, row)).collect()
    }

    fn commit(&self, commits: &[&Commit]) -> Result<(), Refusal> {
        let records = commits.iter().flat_map(|commit| &commit.put);
        let mebibytes = records.map(|(.., data)| data.len()).sum::<usize>() >> 20;
        let outcome = self.commit_pool.run(SLOW, async |client| {
            let step = client.transaction().await?;
            if mebibytes > 4 {
                // The database counts the time in which a statement arrives as idle.
                let longer =
                    format!("SET LOCAL idle_in_transaction_session_timeout = '{mebibytes}s'");
                step.batch_execute(&longer).await?;
            }
            let admitted = try_join_all(commits.iter().map(|commit| admit(&step, commit))).await?;
            if admitted.contains(&false) {
                return Ok(false);
            }
            write(&step, commits).await?;
            try_join_all(commits.iter().map(|commit| listings::follow(&step, commit))).await?;
            Ok(step.commit().await.map(|()| true)?)
        });
        let is_made = outcome.map_err(|cause| {
            log(&cause);
            ErrorCode::NotSaved.because("The server cannot write to its database.")
        })?;
        is_made
            .then_some(())
            .ok_or_else(|| ErrorCode::Conflict.because("Another node has this world."))
    }
}

/// Whether the commit's lease holds. Its lock keeps that so until the transaction ends.
async fn admit(step: &Transaction<'_>, Commit { world, epoch, .. }: &Commit) -> Outcome<bool> {
    let rows = if let Some(epoch) = epoch {
        let check =
            "SELECT FROM lifepool_worlds world JOIN lifepool_nodes node ON node.id = world.node
            WHERE world.id = $1 AND epoch = $2 AND expires > clock_timestamp() FOR UPDATE OF world";
        step.execute(&step.prepare_cached(check).await?, &[world, epoch]).await?
    } else {
        let make = "INSERT INTO lifepool_worlds (id) VALUES ($1) ON CONFLICT DO NOTHING";
        step.execute(&step.prepare_cached(make).await?, &[world]).await?
    };
    Ok(rows == 1)
}

/// Two statements, however many worlds and records there are.
async fn write(step: &Transaction<'_>, commits: &[&Commit]) -> Outcome<()> {
    let remove = "DELETE FROM lifepool_records record
        USING unnest($1::text[], $2::smallint[], $3::bigint[], $4::bigint[]) gone (world, shelf, low, high)
        WHERE record.world = gone.world AND record.shelf = gone.shelf AND number >= low AND number < high";
    let put = "INSERT INTO lifepool_records (world, shelf, number, crc, data)
        SELECT * FROM unnest($1::text[], $2::smallint[], $3::bigint[], $4::bigint[], $5::bytea[])
        ON CONFLICT (world, shelf, number) DO UPDATE SET crc = excluded.crc, data = excluded.data";
    let (remove, put) = (step.prepare_cached(remove).await?, step.prepare_cached(put).await?);

    let gone = commits.iter().flat_map(|commit| {
        let row = |(shelf, numbers): &(Shelf, Range<u64>)| {
            (&*commit.world, *shelf as i16, numbers.start as i64, numbers.end as i64)
        };
        commit.remove.iter().map(row)
    });
    let (worlds, shelves, lows, highs): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = gone.collect();
    if !worlds.is_empty() {
        step.execute(&remove, &[&worlds, &shelves, &lows, &highs]).await?;
    }
    let new = commits.iter().flat_map(|commit| {
        commit.put.iter().map(|(shelf, number, data)| {
            (
                &*commit.world,
                *shelf as i16,
                *number as i64,
                i64::from(crc32fast::hash(data)),
                &data[..],
            )
        })
    });
    let (worlds, shelves, numbers, crcs, data): (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
        new.collect();
    step.execute(&put, &[&worlds, &shelves, &numbers, &crcs, &data]).await?;
    Ok(())
}
