//! Copies a gallery from one database into another.

use std::collections::HashSet;

use lifepool_protocol::Refusal;

use super::GalleryStore;
use crate::store::sql::{Row, Statement, sql};

/// For each table, how a creation's rows are read, and how one of them is written.
const TABLES: [[&str; 2]; 3] = [
    [
        "SELECT id, waiting, own_rules, challenge, unlisted, likes, reports, bytes, address, remix_of,
            words, details
         FROM lifepool_creations WHERE id = ?",
        "INSERT INTO lifepool_creations
         SELECT ?, coalesce(max(serial), 0) + 1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?
         FROM lifepool_creations",
    ],
    [
        "SELECT * FROM lifepool_creation_contents WHERE creation = ?",
        "INSERT INTO lifepool_creation_contents VALUES (?, ?, ?)",
    ],
    [
        "SELECT * FROM lifepool_creation_votes WHERE creation = ?",
        "INSERT INTO lifepool_creation_votes VALUES (?, ?, ?, ?, ?, ?)",
    ],
];

impl GalleryStore {
    /// Nothing in `target` is overwritten. Each creation is one transaction, so after an
    /// interruption this can run again.
    pub(in crate::store) fn copy_into(&self, target: &Self) -> Result<(), Refusal> {
        let write =
            |text, rows: Vec<Row>| rows.into_iter().map(move |it| Statement::new(text, it.0));
        // These go first, so that a server started too soon does not add the scenes again.
        let settings = self.0.select(sql!("SELECT * FROM lifepool_gallery_settings"))?;
        let keep = "INSERT INTO lifepool_gallery_settings VALUES (?, ?) ON CONFLICT DO NOTHING";
        target.0.change(write(keep, settings).collect())?;

        let solutions = self.0.select(sql!("SELECT * FROM lifepool_solutions"))?;
        let keep = "INSERT INTO lifepool_solutions VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING";
        target.0.change(write(keep, solutions).collect())?;

        let there: HashSet<_> = target.ids()?.into_iter().collect();
        for id in self.ids()?.iter().filter(|id| !there.contains(*id)) {
            let mut statements = Vec::new();
            for [select, insert] in TABLES {
                statements.extend(write(insert, self.0.select(sql!(select, &**id))?));
            }
            target.0.change(statements)?;
        }
        Ok(())
    }

    fn ids(&self) -> Result<Vec<String>, Refusal> {
        let oldest_first = sql!("SELECT id FROM lifepool_creations ORDER BY serial");
        self.0.select(oldest_first)?.iter_mut().map(Row::text).collect()
    }
}
