//! The tables of classes. The same statements serve both back ends, and all calls block.

mod pupils;
mod transfer;

use std::net::IpAddr;
use std::sync::Arc;

use lifepool_protocol::{ErrorCode, Refusal};

use super::sql::{Row, Sql, sql};
use crate::util::unix_time;
pub(crate) use pupils::PupilRow;

#[derive(Clone)]
pub(crate) struct ClassStore(Arc<dyn Sql>);

#[derive(Clone)]
pub(crate) struct ClassRow {
    pub(crate) code: String,
    pub(crate) is_frozen: bool,
    pub(crate) is_closed: bool,
    /// The store knows nothing of their meaning.
    pub(crate) details: Vec<u8>,
}

fn address_text(address: Option<IpAddr>) -> String {
    address.map(|address| address.to_string()).unwrap_or_default()
}

impl ClassStore {
    /// Makes the tables if the database is from before there were classes.
    pub(crate) fn open(database: Arc<dyn Sql>) -> Result<Self, Refusal> {
        if Self::existing(database.clone())?.is_none() {
            database.change(include_str!("tables.sql").split(';').map(|it| sql!(it)).collect())?;
        }
        Ok(Self(database))
    }

    pub(super) fn existing(database: Arc<dyn Sql>) -> Result<Option<Self>, Refusal> {
        Ok(database.has_table("lifepool_classes")?.then_some(Self(database)))
    }

    pub(crate) fn count(&self) -> Result<u64, Refusal> {
        let rows = self.0.select(sql!("SELECT count(*) FROM lifepool_classes"))?;
        rows.into_iter().next().map_or(Ok(0), |mut row| row.number())
    }

    /// Adds nothing, and gives false, if there are `most` classes already: in all, or of `address`.
    pub(crate) fn add(
        &self,
        code: &str,
        address: Option<IpAddr>,
        [details, content]: [&[u8]; 2],
        most: [u64; 2],
    ) -> Result<bool, Refusal> {
        let address = &*address_text(address);
        let class = sql!(
            "INSERT INTO lifepool_classes SELECT ?, ?, 0, 0, ?, ?
             WHERE (SELECT count(*) FROM lifepool_classes) < ?
                AND (SELECT count(*) FROM lifepool_classes WHERE address = ?) < ?",
            code,
            address,
            unix_time(),
            details,
            most[0],
            address,
            most[1]
        );
        let content = sql!(
            "INSERT INTO lifepool_class_contents SELECT code, ?, ? FROM lifepool_classes WHERE code = ?",
            u64::from(crc32fast::hash(content)),
            content,
            code
        );
        Ok(self.0.change(vec![class, content])?.first() == Some(&1))
    }

    pub(crate) fn find(&self, code: &str) -> Result<Option<ClassRow>, Refusal> {
        let read = |mut row: Row| {
            let (is_frozen, is_closed) = (row.number()? != 0, row.number()? != 0);
            Ok(ClassRow { code: code.into(), is_frozen, is_closed, details: row.bytes()? })
        };
        let find =
            sql!("SELECT frozen, closed, details FROM lifepool_classes WHERE code = ?", code);
        self.0.select(find)?.pop().map(read).transpose()
    }

    pub(crate) fn content(&self, code: &str) -> Result<Option<Vec<u8>>, Refusal> {
        let find = sql!("SELECT crc, data FROM lifepool_class_contents WHERE class = ?", code);
        let Some(mut row) = self.0.select(find)?.pop() else { return Ok(None) };
        let (crc, data) = (row.number()?, row.bytes()?);
        if crc != u64::from(crc32fast::hash(&data)) {
            return Err(ErrorCode::Damaged.because("This assignment's world is damaged."));
        }
        Ok(Some(data))
    }

    pub(crate) fn set_frozen(&self, code: &str, is_frozen: bool) -> Result<(), Refusal> {
        let set = sql!("UPDATE lifepool_classes SET frozen = ? WHERE code = ?", is_frozen, code);
        self.0.change(vec![set]).map(drop)
    }

    pub(crate) fn close(&self, code: &str) -> Result<(), Refusal> {
        let close = sql!("UPDATE lifepool_classes SET closed = 1 WHERE code = ?", code);
        self.0.change(vec![close]).map(drop)
    }

    /// Its worlds are not the store's to delete.
    pub(crate) fn remove(&self, code: &str) -> Result<(), Refusal> {
        let statements = vec![
            sql!("DELETE FROM lifepool_pupils WHERE class = ?", code),
            sql!("DELETE FROM lifepool_class_contents WHERE class = ?", code),
            sql!("DELETE FROM lifepool_classes WHERE code = ?", code),
        ];
        self.0.change(statements).map(drop)
    }

    pub(crate) fn note_use(&self, code: &str) -> Result<(), Refusal> {
        let note =
            sql!("UPDATE lifepool_classes SET last_used = ? WHERE code = ?", unix_time(), code);
        self.0.change(vec![note]).map(drop)
    }

    /// The codes of a few such classes. The admin's are never among them.
    pub(crate) fn unused_since(&self, time: u64) -> Result<Vec<String>, Refusal> {
        let find = sql!(
            "SELECT code FROM lifepool_classes WHERE last_used < ? AND address <> '' LIMIT 16",
            time
        );
        self.0.select(find)?.iter_mut().map(Row::text).collect()
    }
}
