//! The gallery's tables. The same statements serve both back ends, and all calls block.

mod creations;
mod pages;
mod solutions;
#[cfg(test)]
mod tests;
mod transfer;
mod votes;

use std::sync::Arc;

use lifepool_protocol::Refusal;

use super::sql::{Sql, sql};
pub(crate) use creations::NewCreation;
pub(crate) use pages::{CreationFilter, CreationOrder, CreationRow, PageStart};
pub(crate) use solutions::RecordKey;
pub(crate) use votes::{Vote, VoteKind};

#[derive(Clone)]
pub(crate) struct GalleryStore(Arc<dyn Sql>);

impl GalleryStore {
    /// Makes the tables if the database is from before the gallery.
    pub(crate) fn open(database: Arc<dyn Sql>) -> Result<Self, Refusal> {
        if Self::existing(database.clone())?.is_none() {
            database.change(include_str!("tables.sql").split(';').map(|it| sql!(it)).collect())?;
        }
        Ok(Self(database))
    }

    pub(super) fn existing(database: Arc<dyn Sql>) -> Result<Option<Self>, Refusal> {
        Ok(database.has_table("lifepool_creations")?.then_some(Self(database)))
    }

    /// As it was last given to [`Self::set_mode`].
    pub(crate) fn mode(&self) -> Result<Option<String>, Refusal> {
        let find = sql!("SELECT value FROM lifepool_gallery_settings WHERE name = 'mode'");
        self.0.select(find)?.pop().map(|mut row| row.text()).transpose()
    }

    pub(crate) fn set_mode(&self, mode: &str) -> Result<(), Refusal> {
        let set = sql!(
            "INSERT INTO lifepool_gallery_settings VALUES ('mode', ?)
             ON CONFLICT (name) DO UPDATE SET value = excluded.value",
            mode
        );
        self.0.change(vec![set]).map(drop)
    }
}
