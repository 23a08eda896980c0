//! Reading and writing the records.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use bytes::Bytes;
use deadpool_postgres::Transaction;
use futures_util::future::try_join_all;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio_postgres::Row;

use super::database::{Postgres, unavailable, unwritable};
use super::listings;
use super::params::params;
use super::pool::{IDLE_SECONDS, Outcome, SLOW, begin};
use crate::store::record::{Commit, RecordKind, SERVER, Store, verified};

impl Store for Postgres {
    fn worlds(&self) -> Result<Vec<String>, Refusal> {
        let query = "SELECT id FROM lifepool_worlds WHERE id <> $1";
        self.rows(query, params![SERVER], |row| Ok(row.try_get(0)?))
    }

    fn read(
        &self,
        world: &str,
        kind: RecordKind,
        numbers: Range<u64>,
    ) -> Result<Vec<(u64, Bytes)>, Refusal> {
        let rows = self.pool.run(SLOW, async |client| {
            let query = "SELECT number, crc, data FROM lifepool_records
                WHERE world = $1 AND shelf = $2 AND number >= $3 AND number < $4 ORDER BY number";
            let [start, end] = [numbers.start as i64, numbers.end as i64];
            let rows = client.query_typed(query, params![world, kind as i16, start, end]).await?;
            let fields =
                |row: Row| Ok((row.try_get(0)?, row.try_get::<_, i64>(1)? as u32, row.try_get(2)?));
            rows.into_iter().map(fields).collect::<Outcome<Vec<_>>>()
        });
        rows.map_err(unavailable)?.into_iter().map(|row| verified(kind, row)).collect()
    }

    fn transaction_interval(&self) -> Duration {
        // With its other statements, a node stays below 100 transactions a second.
        Duration::from_secs(1) / 60
    }

    fn commit(&self, commits: &[&Commit]) -> Result<Vec<Result<(), Refusal>>, Refusal> {
        let records = commits.iter().flat_map(|commit| &commit.put);
        let mebibytes = records.map(|(.., data)| data.len()).sum::<usize>() >> 20;
        let outcome = self.commit_pool.run(SLOW, async |client| {
            // The database counts the time in which a statement arrives as idle.
            let transaction = begin(client, IDLE_SECONDS.max(mebibytes)).await?;
            let admitted = admit(&transaction, commits).await?;
            let made = commits.iter().zip(&admitted).filter(|(_, is_admitted)| **is_admitted);
            let made: Vec<_> = made.map(|(commit, _)| *commit).collect();
            write(&transaction, &made).await?;
            listings::follow(&transaction, &made).await?;
            Ok(transaction.commit().await.map(|()| admitted)?)
        });
        let admitted = outcome.map_err(unwritable)?;
        let conflict = || ErrorCode::Conflict.because("Another node has this world.");
        Ok(admitted.into_iter().map(|is_made| is_made.then_some(()).ok_or_else(conflict)).collect())
    }
}

/// Whether each commit's lease holds. The locks keep that so until the transaction ends.
async fn admit(transaction: &Transaction<'_>, commits: &[&Commit]) -> Outcome<Vec<bool>> {
    let check = "SELECT world.id, epoch FROM unnest($1, $2) lease (id, epoch)
        JOIN lifepool_worlds world USING (id, epoch) JOIN lifepool_nodes node ON node.id = world.node
        WHERE expires > clock_timestamp() FOR UPDATE OF world";
    let (worlds, epochs): (Vec<_>, Vec<_>) =
        commits.iter().filter_map(|commit| Some((&*commit.world, commit.epoch?))).unzip();
    let rows = transaction.query_typed(check, params![worlds, epochs]).await?;
    let held: HashSet<(&str, i64)> =
        rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect::<Outcome<_>>()?;

    let make = "INSERT INTO lifepool_worlds (id) VALUES ($1) ON CONFLICT DO NOTHING";
    let admit = async |Commit { world, epoch, .. }: &Commit| match epoch {
        Some(epoch) => Ok(held.contains(&(world, *epoch))),
        None => Ok(transaction.execute_typed(make, params![*world]).await? == 1),
    };
    try_join_all(commits.iter().map(|commit| admit(commit))).await
}

/// Two statements, however many worlds and records there are.
async fn write(transaction: &Transaction<'_>, commits: &[&Commit]) -> Outcome<()> {
    let remove = "DELETE FROM lifepool_records record
        USING unnest($1::text[], $2::smallint[], $3::bigint[], $4::bigint[]) gone (world, shelf, low, high)
        WHERE record.world = gone.world AND record.shelf = gone.shelf AND number >= low AND number < high";
    let put = "INSERT INTO lifepool_records (world, shelf, number, crc, data)
        SELECT * FROM unnest($1::text[], $2::smallint[], $3::bigint[], $4::bigint[], $5::bytea[])
        ON CONFLICT (world, shelf, number) DO UPDATE SET crc = excluded.crc, data = excluded.data";

    let gone = commits.iter().flat_map(|commit| {
        let row = |(kind, numbers): &(RecordKind, Range<u64>)| {
            (&*commit.world, *kind as i16, numbers.start as i64, numbers.end as i64)
        };
        commit.remove.iter().map(row)
    });
    let (worlds, kinds, lows, highs): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = gone.collect();
    if !worlds.is_empty() {
        transaction.execute_typed(remove, params![worlds, kinds, lows, highs]).await?;
    }
    let new = commits.iter().flat_map(|commit| {
        commit.put.iter().map(|(kind, number, data)| {
            (
                &*commit.world,
                *kind as i16,
                *number as i64,
                i64::from(crc32fast::hash(data)),
                &data[..],
            )
        })
    });
    let (worlds, kinds, numbers, crcs, data): (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
        new.collect();
    transaction.execute_typed(put, params![worlds, kinds, numbers, crcs, data]).await?;
    Ok(())
}
