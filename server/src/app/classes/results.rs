//! How each pupil is doing, and that as a table for a spreadsheet.

use std::time::{Duration, Instant, UNIX_EPOCH};

use lifepool_protocol::{ClassResults, PupilResult, Refusal};
use unicode_normalization::UnicodeNormalization;

use super::Class;
use crate::access::Caller;
use crate::app::worlds::Worlds;
use crate::limits::Resource;
use crate::util::task_failed;

/// Without it, Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Class {
    pub(crate) async fn results(
        self,
        worlds: &Worlds,
        caller: &Caller,
    ) -> Result<ClassResults, Refusal> {
        let (assignment, start) = (self.describe(caller), Instant::now());
        let mut copies =
            worlds.look_up(self.pupils.iter().map(|it| it.world.clone()).collect()).await?;
        caller.allowance.spend(Resource::Work, start.elapsed().as_secs_f64());
        let pupils = self.pupils.into_iter().map(|row| {
            let (world, keys) = copies.remove(&row.world).unzip();
            PupilResult::builder().pupil(row.pupil).maybe_world(world).maybe_keys(keys).build()
        });
        Ok(ClassResults::builder().assignment(assignment).pupils(pupils.collect()).build())
    }
}

/// An apostrophe keeps a spreadsheet from taking words for a formula, a number or a date. Where
/// columns are split at semicolons, each piece between those could become a cell.
fn as_text(words: &str) -> String {
    let guarded = |piece: &str| {
        let first = piece.nfkc().find(|it| !it.is_whitespace() && *it != '"');
        let is_number =
            piece.contains(|it: char| it.is_numeric()) && !piece.contains(char::is_alphabetic);
        let needs_guard = is_number || matches!(first, Some('=' | '+' | '-' | '@'));
        format!("{}{piece}", if needs_guard { "'" } else { "" })
    };
    words.split(';').map(guarded).collect::<Vec<_>>().join(";")
}

/// As spreadsheets read it: `2030-01-31 09:05:00`.
fn time_text(seconds: u64) -> Option<String> {
    const YEAR_10_000: u64 = 253_402_300_800;
    let time = (seconds < YEAR_10_000).then(|| UNIX_EPOCH + Duration::from_secs(seconds))?;
    Some(humantime::format_rfc3339_seconds(time).to_string().replace('T', " ").replace('Z', ""))
}

pub(crate) fn to_csv(results: &ClassResults) -> Result<Vec<u8>, Refusal> {
    let mut table = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    let header = ["Name", "Won", "Stars", "Cells", "Handed in (UTC)", "Note", "Generation"];
    table.write_record(header).map_err(task_failed)?;
    for PupilResult { pupil, world, .. } in &results.pupils {
        let attempt = world.as_ref().and_then(|world| world.attempt.as_ref());
        let row = [
            Some(as_text(&pupil.name)),
            attempt.map(|it| if it.best.is_some() { "yes" } else { "no" }.into()),
            attempt.map(|it| it.stars.to_string()),
            attempt.and_then(|it| Some(it.best?.to_string())),
            pupil.handed_in.and_then(time_text),
            Some(as_text(&pupil.note)),
            world.as_ref().map(|it| it.generation.to_string()),
        ];
        table.write_record(row.map(Option::unwrap_or_default)).map_err(task_failed)?;
    }
    table.into_inner().map_err(task_failed)
}
