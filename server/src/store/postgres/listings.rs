//! What every node may know of every world without owning it.

use std::net::IpAddr;

use deadpool_postgres::Transaction;
use lifepool_protocol::{Refusal, WorldStatus, decode, encode};
use serde::Deserialize;
use tokio_postgres::Row;

use super::pool::Outcome;
use super::{NodeId, Postgres};
use crate::limits::Usage;
use crate::store::{Commit, SERVER, Shelf};

pub(crate) struct Listing {
    pub(crate) id: String,
    /// Nothing if its head cannot be read.
    pub(crate) status: Option<WorldStatus>,
    pub(crate) last_visit: u64,
    pub(crate) bytes: u64,
}

/// Keeps a world's row in line with its head.
pub(super) async fn follow(step: &Transaction<'_>, commit: &Commit) -> Outcome<()> {
    #[derive(Deserialize)]
    struct Listed {
        status: WorldStatus,
        creator: Option<IpAddr>,
        #[serde(default = "crate::unix_time")]
        last_visit: u64,
        #[serde(default)]
        bytes: u64,
    }
    let head = commit.put.iter().find(|(shelf, ..)| *shelf == Shelf::Head);
    if let Some(Ok(Listed { status, creator, last_visit, bytes })) = head.map(|(.., it)| decode(it))
    {
        let update = "UPDATE lifepool_worlds
            SET (status, keeps_running, creator, last_visit, bytes) = ($2, $3, $4, $5, $6) WHERE id = $1";
        let (update, coded) = (step.prepare_cached(update).await?, encode(&status));
        let [last_visit, bytes] = [last_visit as i64, bytes as i64];
        let runs = status.info.keep_running;
        step.execute(&update, &[&commit.world, &&coded[..], &runs, &creator, &last_visit, &bytes])
            .await?;
    } else if commit.is_deletion() {
        step.execute("DELETE FROM lifepool_worlds WHERE id = $1", &[&commit.world]).await?;
    }
    Ok(())
}

pub(super) fn status_in(row: &Row) -> Outcome<Option<WorldStatus>> {
    Ok(row.try_get::<_, Option<&[u8]>>("status")?.and_then(|status| decode(status).ok()))
}

fn amount(row: &Row, column: &str) -> Outcome<u64> {
    Ok(row.try_get::<_, i64>(column)? as u64)
}

impl Postgres {
    pub(crate) fn listings(&self) -> Result<Vec<Listing>, Refusal> {
        let query = "SELECT id, status, last_visit, bytes FROM lifepool_worlds WHERE id <> $1";
        self.rows(query, &[&SERVER], |row| {
            let (last_visit, bytes) = (amount(row, "last_visit")?, amount(row, "bytes")?);
            Ok(Listing { id: row.try_get("id")?, status: status_in(row)?, last_visit, bytes })
        })
    }

    /// How many worlds there are, and how many of them `creator` made.
    pub(crate) fn count_worlds(&self, creator: Option<IpAddr>) -> Result<[u32; 2], Refusal> {
        let query = "SELECT count(*) AS every, count(*) FILTER (WHERE creator = $2) AS own
            FROM lifepool_worlds WHERE id <> $1";
        let read = |row: &Row| Ok([amount(row, "every")? as u32, amount(row, "own")? as u32]);
        Ok(self.rows(query, &[&SERVER, &creator], read)?.pop().unwrap_or_default())
    }

    /// What the worlds that `node` does not own take, by who made them.
    pub(crate) fn usage_elsewhere(
        &self,
        node: NodeId,
    ) -> Result<Vec<(Option<IpAddr>, Usage)>, Refusal> {
        let query = "SELECT creator, count(*) AS worlds, sum(bytes)::bigint AS disk,
                count(*) FILTER (WHERE keeps_running) AS running
            FROM lifepool_worlds WHERE id <> $1 AND node IS DISTINCT FROM $2 GROUP BY creator";
        self.rows(query, &[&SERVER, &node], |row| {
            let (worlds, disk, running) =
                (amount(row, "worlds")?, amount(row, "disk")?, amount(row, "running")?);
            Ok((row.try_get("creator")?, Usage { worlds, disk, running, ..Usage::default() }))
        })
    }

    /// Some worlds that no other node owns, and that keep running or were last visited before
    /// `expiry`. Its own are among them, as it may not have heard that a claim went through.
    pub(crate) fn to_be_hosted(&self, node: NodeId, expiry: u64) -> Result<Vec<String>, Refusal> {
        let query = "SELECT id FROM lifepool_worlds WHERE (node IS NULL OR node = $1)
            AND (keeps_running OR creator IS NOT NULL AND last_visit < $2)
            ORDER BY node NULLS FIRST, random() LIMIT 32";
        self.rows(query, &[&node, &(expiry as i64)], |row| Ok(row.try_get("id")?))
    }
}
