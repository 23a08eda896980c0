//! Copies classes from one database into another.

use lifepool_protocol::Refusal;

use super::ClassStore;
use crate::store::sql::{Statement, sql};

/// For each table, how a class's rows are read, and how one of them is written.
const TABLES: [[&str; 2]; 3] = [
    [
        "SELECT * FROM lifepool_classes WHERE code = ?",
        "INSERT INTO lifepool_classes VALUES (?, ?, ?, ?, ?, ?)",
    ],
    [
        "SELECT * FROM lifepool_class_contents WHERE class = ?",
        "INSERT INTO lifepool_class_contents VALUES (?, ?, ?)",
    ],
    [
        "SELECT * FROM lifepool_pupils WHERE class = ?",
        "INSERT INTO lifepool_pupils VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    ],
];

impl ClassStore {
    /// Nothing in `target` is overwritten. Each class is one transaction, so after an interruption
    /// this can run again.
    pub(in crate::store) fn copy_into(&self, target: &Self) -> Result<(), Refusal> {
        for mut row in self.0.select(sql!("SELECT code FROM lifepool_classes"))? {
            let (code, mut statements) = (row.text()?, Vec::new());
            if target.find(&code)?.is_some() {
                continue;
            }
            for [select, insert] in TABLES {
                let rows = self.0.select(sql!(select, &*code))?;
                statements.extend(rows.into_iter().map(|row| Statement::new(insert, row.0)));
            }
            target.0.change(statements)?;
        }
        Ok(())
    }
}
