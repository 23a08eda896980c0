//! Likes and reports. A player has at most one of each on a creation.

use std::net::IpAddr;

use lifepool_protocol::Refusal;

use super::GalleryStore;
use super::creations::address_text;
use crate::store::sql::{Row, Statement, sql};
use crate::util::unix_time;

pub(crate) enum VoteKind {
    Like,
    /// With its reason.
    Report(String),
}

pub(crate) struct Vote {
    pub(crate) creation: String,
    pub(crate) kind: VoteKind,
    pub(crate) player: String,
    /// None where no limit applies.
    pub(crate) address: Option<IpAddr>,
}

/// The counts are repeated in the creation's row, so that an index can order by them.
fn recount(id: &str) -> Statement {
    sql!(
        "UPDATE lifepool_creations SET (likes, reports) = (
            SELECT count(*) FILTER (WHERE kind = 'like'), count(*) FILTER (WHERE kind = 'report')
            FROM lifepool_creation_votes WHERE creation = ?)
         WHERE id = ?",
        id,
        id
    )
}

impl GalleryStore {
    /// Tells whether it counts. It does not if its creation is gone, or if `per_address` other
    /// players at its address have cast the same. It replaces the player's own earlier one.
    pub(crate) fn vote(&self, vote: &Vote, per_address: u32) -> Result<bool, Refusal> {
        let (kind, reason) = match &vote.kind {
            VoteKind::Like => ("like", ""),
            VoteKind::Report(reason) => ("report", reason.as_str()),
        };
        let (id, player, address) = (&*vote.creation, &*vote.player, &*address_text(vote.address));
        let mut add = sql!(
            "INSERT INTO lifepool_creation_votes
             SELECT id, ?, ?, ?, ?, ? FROM lifepool_creations WHERE id = ?",
            kind,
            player,
            address,
            reason,
            unix_time(),
            id
        );
        if vote.address.is_some() {
            add.append(sql!(
                "AND ? > (SELECT count(*) FROM lifepool_creation_votes
                    WHERE creation = ? AND kind = ? AND address = ? AND player <> ?)",
                u64::from(per_address),
                id,
                kind,
                address,
                player
            ));
        }
        add.append(sql!(
            "ON CONFLICT (creation, kind, player) DO UPDATE SET reason = excluded.reason"
        ));
        Ok(self.0.change(vec![add, recount(id)])?.first() == Some(&1))
    }

    pub(crate) fn take_like_back(&self, id: &str, player: &str) -> Result<(), Refusal> {
        let remove = sql!(
            "DELETE FROM lifepool_creation_votes WHERE creation = ? AND kind = 'like' AND player = ?",
            id,
            player
        );
        self.0.change(vec![remove, recount(id)]).map(drop)
    }

    pub(crate) fn dismiss_reports(&self, id: &str) -> Result<(), Refusal> {
        let remove =
            sql!("DELETE FROM lifepool_creation_votes WHERE creation = ? AND kind = 'report'", id);
        self.0.change(vec![remove, recount(id)]).map(drop)
    }

    /// The latest first, and each only once.
    pub(crate) fn reasons(&self, id: &str, limit: u64) -> Result<Vec<String>, Refusal> {
        let find = sql!(
            "SELECT reason FROM lifepool_creation_votes WHERE creation = ? AND kind = 'report'
             GROUP BY reason ORDER BY max(time) DESC, reason LIMIT ?",
            id,
            limit
        );
        self.0.select(find)?.iter_mut().map(Row::text).collect()
    }
}
