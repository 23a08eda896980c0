//! What every node may know of every world without owning it.

use std::net::IpAddr;

use deadpool_postgres::Transaction;
use lifepool_protocol::{Refusal, WorldStatus, decode, encode};
use serde::Deserialize;
use tokio_postgres::Row;

use super::database::{NodeId, Postgres};
use super::params::params;
use super::pool::Outcome;
use crate::limits::Usage;
use crate::store::record::{Commit, FORMAT, RecordKind, SERVER};

pub(crate) struct Listing {
    pub(crate) id: String,
    /// Nothing if its head cannot be read.
    pub(crate) status: Option<WorldStatus>,
    pub(crate) is_too_new: bool,
    pub(crate) last_visit: u64,
    pub(crate) bytes: u64,
}

/// Keeps a world's row in line with its head.
pub(super) async fn follow(transaction: &Transaction<'_>, commit: &Commit) -> Outcome<()> {
    #[derive(Deserialize)]
    struct Listed {
        status: WorldStatus,
        creator: Option<IpAddr>,
        #[serde(default = "crate::util::unix_time")]
        last_visit: u64,
        #[serde(default)]
        bytes: u64,
        format: Option<i32>,
    }
    let head = commit.put.iter().find(|(kind, ..)| *kind == RecordKind::Head);
    if let Some(Ok(Listed { status, creator, last_visit, bytes, format })) =
        head.map(|(.., it)| decode(it))
    {
        let update = "UPDATE lifepool_worlds
            SET (status, keeps_running, creator, last_visit, bytes, format) = ($2, $3, $4, $5, $6, $7)
            WHERE id = $1";
        let (coded, runs, format) =
            (encode(&status), status.info.keep_running, format.unwrap_or(1));
        let (coded, [last_visit, bytes]) = (&coded[..], [last_visit as i64, bytes as i64]);
        transaction
            .execute_typed(
                update,
                params![commit.world, coded, runs, creator, last_visit, bytes, format],
            )
            .await?;
    } else if commit.is_deletion() {
        transaction
            .execute_typed("DELETE FROM lifepool_worlds WHERE id = $1", params![commit.world])
            .await?;
    }
    Ok(())
}

pub(super) fn status_in(row: &Row) -> Outcome<Option<WorldStatus>> {
    Ok(row.try_get::<_, Option<&[u8]>>("status")?.and_then(|status| decode(status).ok()))
}

pub(super) fn format_in(row: &Row) -> Outcome<usize> {
    Ok(row.try_get::<_, i32>("format")? as usize)
}

fn amount(row: &Row, column: &str) -> Outcome<u64> {
    Ok(row.try_get::<_, i64>(column)? as u64)
}

impl Postgres {
    pub(crate) fn listings(&self) -> Result<Vec<Listing>, Refusal> {
        let query =
            "SELECT id, status, last_visit, bytes, format FROM lifepool_worlds WHERE id <> $1";
        self.rows(query, params![SERVER], |row| {
            let (last_visit, bytes) = (amount(row, "last_visit")?, amount(row, "bytes")?);
            let (status, is_too_new) = (status_in(row)?, format_in(row)? > FORMAT);
            Ok(Listing { id: row.try_get("id")?, status, is_too_new, last_visit, bytes })
        })
    }

    /// How many worlds there are, and how many of them `creator` made.
    pub(crate) fn count_worlds(&self, creator: Option<IpAddr>) -> Result<[u32; 2], Refusal> {
        let query = "SELECT count(*) AS every, count(*) FILTER (WHERE creator = $2) AS own
            FROM lifepool_worlds WHERE id <> $1";
        let read = |row: &Row| Ok([amount(row, "every")? as u32, amount(row, "own")? as u32]);
        Ok(self.rows(query, params![SERVER, creator], read)?.pop().unwrap_or_default())
    }

    /// What the worlds that `node` does not own take, by who made them.
    pub(crate) fn usage_elsewhere(
        &self,
        node: NodeId,
    ) -> Result<Vec<(Option<IpAddr>, Usage)>, Refusal> {
        let query = "SELECT creator, count(*) AS worlds, sum(bytes)::bigint AS disk,
                count(*) FILTER (WHERE keeps_running) AS running
            FROM lifepool_worlds WHERE id <> $1 AND node IS DISTINCT FROM $2 GROUP BY creator";
        self.rows(query, params![SERVER, node], |row| {
            let (worlds, disk, running) =
                (amount(row, "worlds")?, amount(row, "disk")?, amount(row, "running")?);
            Ok((row.try_get("creator")?, Usage { worlds, disk, running, ..Usage::default() }))
        })
    }

    /// Some worlds that no other node owns, and that need an owner unasked: they keep running, were
    /// last visited before `expiry`, or are too new for a living node, which can then relay to
    /// their owner. Its own are among them, as it may not have heard that a claim went through.
    pub(crate) fn to_be_hosted(&self, node: NodeId, expiry: u64) -> Result<Vec<String>, Refusal> {
        let query =
            "SELECT id FROM lifepool_worlds WHERE (node IS NULL OR node = $1) AND format <= $3
            AND (keeps_running OR creator IS NOT NULL AND last_visit < $2
                OR format > (SELECT min(format) FROM lifepool_nodes))
            ORDER BY node NULLS FIRST, random() LIMIT 32";
        self.rows(query, params![node, expiry as i64, FORMAT as i32], |row| Ok(row.try_get("id")?))
    }
}
