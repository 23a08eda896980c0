//! Worlds by name, for the lobby's pages and searches.

use lifepool_protocol::{Access, Refusal, WorldInfo};
use tokio_postgres::Row;

use super::database::{Postgres, unavailable};
use super::listings::status_in;
use super::params::params;
use super::pool::{IDLE_SECONDS, Outcome, SLOW, begin};
use crate::store::record::{FORMAT, SERVER};

/// The rows that one transaction indexes.
const BATCH: usize = 1000;

/// Which worlds are wanted.
#[derive(Clone)]
pub(crate) struct WorldFilter {
    /// A part of the name, in lower case.
    pub(crate) search: String,
    pub(crate) only_listed: bool,
}

/// A world's name in lower case, and its id.
pub(crate) type NamedWorld = (String, String);

pub(crate) fn sort_name(name: &str) -> String {
    name.to_lowercase()
}

pub(super) fn is_listed(world: &WorldInfo) -> bool {
    world.access != Access::Private && !world.unlisted
}

impl WorldFilter {
    /// The world's [`sort_name`], if it is wanted.
    pub(crate) fn pick(&self, world: &WorldInfo) -> Option<String> {
        let name = (!self.only_listed || is_listed(world)).then(|| sort_name(&world.name));
        name.filter(|name| name.contains(&self.search))
    }
}

/// The same as [`WorldFilter::pick`]. A world whose head cannot be read has no name.
const WANTED: &str = "SELECT sort_name, id FROM lifepool_worlds
    WHERE sort_name > '' AND strpos(sort_name, $1) > 0 AND (listed OR NOT $2) AND format <= $3";

fn named(row: &Row) -> Outcome<NamedWorld> {
    Ok((row.try_get(0)?, row.try_get(1)?))
}

impl Postgres {
    pub(crate) fn worlds_among(
        &self,
        filter: &WorldFilter,
        ids: Vec<&str>,
    ) -> Result<Vec<NamedWorld>, Refusal> {
        let query = format!("{WANTED} AND id = ANY($4)");
        self.rows(&query, params![filter.search, filter.only_listed, FORMAT as i32, ids], named)
    }

    /// The first `count` that sort after the given one.
    pub(crate) fn worlds_after(
        &self,
        filter: &WorldFilter,
        (name, id): NamedWorld,
        except: Vec<&str>,
        count: usize,
    ) -> Result<Vec<NamedWorld>, Refusal> {
        let query = format!(
            r#"{WANTED} AND (sort_name, id COLLATE "C") > ($4, $5) AND id <> ALL($6)
            ORDER BY sort_name, id COLLATE "C" LIMIT $7"#
        );
        let (WorldFilter { search, only_listed }, count) = (filter.clone(), count as i64);
        self.rows(
            &query,
            params![search, only_listed, FORMAT as i32, name, id, except, count],
            named,
        )
    }

    pub(crate) fn worlds_without_a_head(&self) -> Result<Vec<String>, Refusal> {
        let query = "SELECT id FROM lifepool_worlds
            WHERE sort_name = '' AND indexed AND id <> $1 AND format <= $2";
        self.rows(query, params![SERVER, FORMAT as i32], |row| Ok(row.try_get(0)?))
    }

    /// Notes the names of the worlds that nodes of format 1 have saved.
    pub(crate) fn index_worlds(&self) -> Result<(), Refusal> {
        // A row that is locked is being saved, and so will be marked again.
        let find = "SELECT id, status FROM lifepool_worlds WHERE NOT indexed
            LIMIT $1 FOR UPDATE SKIP LOCKED";
        let update = "UPDATE lifepool_worlds world
            SET (sort_name, listed, indexed) = (name, new.listed, true)
            FROM unnest($1, $2, $3) new (id, name, listed) WHERE world.id = new.id";
        let columns = |row: &Row| {
            let info = status_in(row)?.map(|status| status.info);
            let (name, listed) =
                info.map(|it| (sort_name(&it.name), is_listed(&it))).unwrap_or_default();
            Ok((row.try_get::<_, String>("id")?, name, listed))
        };
        let index_some = || {
            self.pool.run(SLOW, async |client| {
                let transaction = begin(client, IDLE_SECONDS).await?;
                let rows = transaction.query_typed(find, params![BATCH as i64]).await?;
                let (ids, names, listed): (Vec<_>, Vec<_>, Vec<_>) =
                    rows.iter().map(columns).collect::<Outcome<_>>()?;
                transaction.execute_typed(update, params![ids, names, listed]).await?;
                Ok(transaction.commit().await.map(|()| rows.len())?)
            })
        };
        while index_some().map_err(unavailable)? == BATCH {}
        Ok(())
    }
}
