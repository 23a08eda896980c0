//! Adding and removing creations, and what they take.

use std::net::IpAddr;

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal};

use super::GalleryStore;
use super::pages::searchable;
use crate::store::sql::{Row, Statement, sql};

pub(crate) struct NewCreation {
    pub(crate) id: String,
    pub(crate) is_waiting: bool,
    pub(crate) has_own_rules: bool,
    pub(crate) is_challenge: bool,
    pub(crate) is_unlisted: bool,
    /// The network that it was published from.
    pub(crate) address: Option<IpAddr>,
    pub(crate) remix_of: Option<String>,
    /// All that a search looks through.
    pub(crate) words: String,
    /// What pages show, and what playing takes. The store knows nothing of their meaning.
    pub(crate) details: Bytes,
    pub(crate) content: Bytes,
}

pub(super) fn address_text(address: Option<IpAddr>) -> String {
    address.map(|address| address.to_string()).unwrap_or_default()
}

impl NewCreation {
    pub(crate) fn bytes(&self) -> u64 {
        (self.words.len() + self.details.len() + self.content.len()) as u64
    }

    /// They do nothing if a scene of its id has been added before.
    fn statements(&self) -> [Statement; 2] {
        let (id, crc) = (&*self.id, u64::from(crc32fast::hash(&self.content)));
        let mut statements = [
            sql!(
                "INSERT INTO lifepool_creations
                    (id, serial, waiting, own_rules, challenge, unlisted, bytes, address, remix_of,
                    words, details)
                 SELECT ?, (SELECT coalesce(max(serial), 0) + 1 FROM lifepool_creations),
                    ?, ?, ?, ?, ?, ?, ?, ?, ?",
                id,
                self.is_waiting,
                self.has_own_rules,
                self.is_challenge,
                self.is_unlisted,
                self.bytes(),
                &*address_text(self.address),
                self.remix_of.as_deref().unwrap_or_default(),
                &*searchable(&self.words),
                &self.details[..],
            ),
            sql!("INSERT INTO lifepool_creation_contents SELECT ?, ?, ?", id, crc, &*self.content),
        ];
        let is_new =
            "WHERE NOT EXISTS (SELECT 1 FROM lifepool_gallery_settings WHERE name = 'scene ' || ?)";
        statements.iter_mut().for_each(|statement| statement.append(sql!(is_new, id)));
        statements
    }
}

impl GalleryStore {
    pub(crate) fn add(&self, creation: &NewCreation) -> Result<(), Refusal> {
        self.0.change(creation.statements().into()).map(drop)
    }

    /// Adds each at most once in the life of the database, whichever node asks and however often.
    pub(crate) fn add_scenes(&self, scenes: &[NewCreation]) -> Result<(), Refusal> {
        let mark = "INSERT INTO lifepool_gallery_settings VALUES ('scene ' || ?, ?)
            ON CONFLICT DO NOTHING";
        let add = |scene: &NewCreation| {
            scene.statements().into_iter().chain([sql!(mark, &*scene.id, &*scene.id)])
        };
        self.0.change(scenes.iter().flat_map(add).collect()).map(drop)
    }

    /// The ids of the scenes that were ever added.
    pub(crate) fn added_scenes(&self) -> Result<Vec<String>, Refusal> {
        let find = sql!("SELECT value FROM lifepool_gallery_settings WHERE name LIKE 'scene %'");
        self.0.select(find)?.iter_mut().map(Row::text).collect()
    }

    /// Exactly as it was added, or else an error.
    pub(crate) fn content(&self, id: &str) -> Result<Option<Vec<u8>>, Refusal> {
        let find = sql!("SELECT crc, data FROM lifepool_creation_contents WHERE creation = ?", id);
        let Some(mut row) = self.0.select(find)?.pop() else { return Ok(None) };
        match (row.number()?, row.bytes()?) {
            (crc, data) if crc == u64::from(crc32fast::hash(&data)) => Ok(Some(data)),
            _ => Err(ErrorCode::Damaged.because("This creation is damaged in the server's store.")),
        }
    }

    pub(crate) fn approve(&self, id: &str) -> Result<(), Refusal> {
        let approve = sql!("UPDATE lifepool_creations SET waiting = 0 WHERE id = ?", id);
        self.0.change(vec![approve]).map(drop)
    }

    pub(crate) fn remove(&self, id: &str) -> Result<(), Refusal> {
        let statements = vec![
            sql!("DELETE FROM lifepool_creations WHERE id = ?", id),
            sql!("DELETE FROM lifepool_creation_contents WHERE creation = ?", id),
            sql!("DELETE FROM lifepool_creation_votes WHERE creation = ?", id),
            sql!("DELETE FROM lifepool_solutions WHERE creation = ?", id),
        ];
        self.0.change(statements).map(drop)
    }

    /// How many creations each network has published, and their bytes.
    pub(crate) fn usage(&self) -> Result<Vec<(Option<IpAddr>, u64, u64)>, Refusal> {
        let sums = sql!(
            "SELECT address, count(*), CAST(sum(bytes) AS bigint) FROM lifepool_creations
             GROUP BY address"
        );
        let read = |mut row: Row| Ok((row.text()?.parse().ok(), row.number()?, row.number()?));
        self.0.select(sums)?.into_iter().map(read).collect()
    }
}
