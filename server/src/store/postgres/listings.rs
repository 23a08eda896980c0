//! What every node may know of every world without owning it.

use std::net::IpAddr;

use deadpool_postgres::Transaction;
use lifepool_protocol::{Refusal, WorldStatus, decode, encode};
use serde::Deserialize;
use tokio_postgres::Row;

use super::database::{NodeId, Postgres};
use super::lobby::{is_listed, sort_name};
use super::params::params;
use super::pool::Outcome;
use crate::limits::Usage;
use crate::store::record::{Commit, FORMAT, RecordKind, SERVER};

pub(crate) struct Listing {
    pub(crate) status: WorldStatus,
    pub(crate) last_visit: u64,
    pub(crate) bytes: u64,
}

/// Keeps the worlds' rows in line with their heads.
pub(super) async fn follow(transaction: &Transaction<'_>, commits: &[&Commit]) -> Outcome<()> {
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
    let head_of = |commit: &Commit| {
        let (.., head) = commit.put.iter().find(|(kind, ..)| *kind == RecordKind::Head)?;
        decode::<Listed>(head).ok()
    };
    let heads: Vec<_> = commits.iter().filter_map(|it| Some((&*it.world, head_of(it)?))).collect();
    let coded: Vec<_> = heads.iter().map(|(_, head)| encode(&head.status)).collect();
    let rows = heads.iter().zip(&coded).map(|((id, head), coded)| {
        let (info, format) = (&head.status.info, head.format.unwrap_or(1));
        let listing = (sort_name(&info.name), is_listed(info), head.last_visit as i64);
        ((*id, &coded[..], format), listing, (info.keep_running, head.creator, head.bytes as i64))
    });
    type Columns<A, B, C> = (Vec<A>, Vec<B>, Vec<C>);
    let (world, listing, usage): (Columns<_, _, _>, Columns<_, _, _>, Columns<_, _, _>) =
        rows.collect();
    let update = "UPDATE lifepool_worlds world
        SET (status, format, sort_name, listed, last_visit, keeps_running, creator, bytes, indexed)
            = (new.status, new.format, name, new.listed, visit, runs, new.creator, new.bytes, true)
        FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9)
            new (id, status, format, name, listed, visit, runs, creator, bytes)
        WHERE world.id = new.id";
    let values = params![
        world.0, world.1, world.2, listing.0, listing.1, listing.2, usage.0, usage.1, usage.2
    ];
    transaction.execute_typed(update, values).await?;

    let gone: Vec<_> = commits.iter().filter(|it| it.is_deletion()).map(|it| &*it.world).collect();
    if !gone.is_empty() {
        let delete = "DELETE FROM lifepool_worlds WHERE id = ANY($1)";
        transaction.execute_typed(delete, params![gone]).await?;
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
    /// Those of the worlds that this version can read, in the same order.
    pub(crate) fn listings(&self, ids: Vec<String>) -> Result<Vec<Listing>, Refusal> {
        let query = "SELECT status, last_visit, bytes
            FROM unnest($1) WITH ORDINALITY wanted (id, place) JOIN lifepool_worlds USING (id)
            WHERE format <= $2 ORDER BY place";
        let listings = self.rows(query, params![ids, FORMAT as i32], |row| {
            let (last_visit, bytes) = (amount(row, "last_visit")?, amount(row, "bytes")?);
            Ok(status_in(row)?.map(|status| Listing { status, last_visit, bytes }))
        });
        Ok(listings?.into_iter().flatten().collect())
    }

    /// How many worlds there are, and how many of them `creator` made.
    pub(crate) fn count_worlds(&self, creator: Option<IpAddr>) -> Result<[u32; 2], Refusal> {
        let query = "SELECT count(*) AS every, count(*) FILTER (WHERE creator = $2) AS own
            FROM lifepool_worlds WHERE id <> $1";
        let read = |row: &Row| Ok([amount(row, "every")? as u32, amount(row, "own")? as u32]);
        Ok(self.rows(query, params![SERVER, creator], read)?.pop().unwrap_or_default())
    }

    /// What the worlds take, by who made them. Those that `node` owns are left out.
    pub(crate) fn usage_outside(
        &self,
        node: Option<NodeId>,
    ) -> Result<Vec<(Option<IpAddr>, Usage)>, Refusal> {
        let query = "SELECT creator, count(*) AS worlds, sum(bytes)::bigint AS disk,
                count(*) FILTER (WHERE keeps_running) AS running
            FROM lifepool_worlds WHERE id <> $1 AND (node = $2) IS NOT TRUE GROUP BY creator";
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
        // In parts, so that only a cluster that has expiry or old nodes goes through every world.
        let query = "SELECT id FROM (
                SELECT id, node, format FROM lifepool_worlds WHERE keeps_running
                UNION SELECT id, node, format FROM lifepool_worlds
                    WHERE $2 > 0 AND creator IS NOT NULL AND last_visit < $2
                UNION SELECT id, node, format FROM lifepool_worlds
                    WHERE (SELECT min(format) FROM lifepool_nodes) < $3
                    AND format > (SELECT min(format) FROM lifepool_nodes)
            ) world WHERE (node IS NULL OR node = $1) AND format <= $3
            ORDER BY node NULLS FIRST, random() LIMIT 32";
        self.rows(query, params![node, expiry as i64, FORMAT as i32], |row| Ok(row.try_get("id")?))
    }
}
