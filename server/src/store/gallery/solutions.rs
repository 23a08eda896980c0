//! The solution with the fewest cells, for each challenge of the campaign and the gallery.

use lifepool_protocol::Refusal;

use super::GalleryStore;
use crate::store::sql::{Row, sql};

pub(crate) struct RecordKey {
    /// None for the campaign.
    pub(crate) creation: Option<String>,
    /// So that a challenge that a later version changes begins with no record.
    pub(crate) fingerprint: u64,
}

impl GalleryStore {
    /// Keeps `entry` if it has fewer cells than the record, and gives the record. Each is a number of
    /// cells and their RLE.
    pub(crate) fn enter_solution(
        &self,
        key: &RecordKey,
        entry: Option<(u32, String)>,
    ) -> Result<Option<(u32, String)>, Refusal> {
        let (creation, fingerprint) =
            (key.creation.as_deref().unwrap_or_default(), &*format!("{:x}", key.fingerprint));
        let find = sql!(
            "SELECT cells, solution FROM lifepool_solutions WHERE creation = ? AND fingerprint = ?",
            creation,
            fingerprint
        );
        let read = |mut row: Row| Ok::<_, Refusal>((row.number()? as u32, row.text()?));
        let record = self.0.select(find)?.pop().map(read).transpose()?;
        let Some((cells, solution)) =
            entry.filter(|it| record.as_ref().is_none_or(|old| it.0 < old.0))
        else {
            return Ok(record);
        };
        self.0.change(vec![sql!(
            "INSERT INTO lifepool_solutions SELECT ?, ?, ?, ?
             WHERE ? = '' OR EXISTS (SELECT 1 FROM lifepool_creations WHERE id = ?)
             ON CONFLICT (creation, fingerprint) DO UPDATE
             SET cells = excluded.cells, solution = excluded.solution
             WHERE excluded.cells < lifepool_solutions.cells",
            creation,
            fingerprint,
            u64::from(cells),
            &*solution,
            creation,
            creation
        )])?;
        Ok(Some((cells, solution)))
    }
}
