//! Who has joined each class.

use lifepool_protocol::{Pupil, Refusal};

use super::{ClassRow, ClassStore};
use crate::store::sql::{Row, sql};
use crate::util::names;

#[derive(Clone)]
pub(crate) struct PupilRow {
    pub(crate) pupil: Pupil,
    /// The id of their copy, which may be gone.
    pub(crate) world: String,
    /// Fingerprints of the players who need no return code, the newest first.
    pub(crate) players: Vec<String>,
}

fn read(mut row: Row) -> Result<PupilRow, Refusal> {
    let pupil = Pupil::builder().id(row.text()?).name(row.text()?).return_code(row.text()?);
    let pupil = pupil.maybe_handed_in(Some(row.number()?).filter(|time| *time > 0));
    Ok(PupilRow {
        pupil: pupil.note(row.text()?).build(),
        world: row.text()?,
        players: row.text()?.split_whitespace().map(Into::into).collect(),
    })
}

impl ClassStore {
    /// By name.
    pub(crate) fn pupils(&self, code: &str) -> Result<Vec<PupilRow>, Refusal> {
        let find = sql!(
            "SELECT id, name, return_code, handed_in, note, world, players
             FROM lifepool_pupils WHERE class = ?",
            code
        );
        let mut pupils =
            self.0.select(find)?.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
        pupils.sort_by_cached_key(|it| names::normalized(&it.pupil.name));
        Ok(pupils)
    }

    /// Gives false if the class has `most` pupils or one of that name, or is no longer as `class` says.
    pub(crate) fn add_pupil(
        &self,
        class: &ClassRow,
        PupilRow { pupil, world, players }: &PupilRow,
        most: u64,
    ) -> Result<bool, Refusal> {
        let add = sql!(
            "INSERT INTO lifepool_pupils SELECT code, ?, ?, ?, ?, ?, ?, 0, '' FROM lifepool_classes
             WHERE code = ? AND frozen = ? AND closed = 0
                AND (SELECT count(*) FROM lifepool_pupils WHERE class = code) < ?
             ON CONFLICT DO NOTHING",
            &*pupil.id,
            &*pupil.name,
            &*names::normalized(&pupil.name),
            &**world,
            &*pupil.return_code,
            &*players.join(" "),
            &*class.code,
            class.is_frozen,
            most
        );
        Ok(self.0.change(vec![add])? == [1])
    }

    /// Gives false if the pupil or the class is no longer as `old` and `class` say.
    pub(crate) fn replace_copy(
        &self,
        class: &ClassRow,
        old: &PupilRow,
        world: &str,
    ) -> Result<bool, Refusal> {
        let replace = sql!(
            "UPDATE lifepool_pupils SET world = ? WHERE world = ? AND class IN
                (SELECT code FROM lifepool_classes WHERE code = ? AND frozen = ? AND closed = 0)",
            world,
            &*old.world,
            &*class.code,
            class.is_frozen
        );
        Ok(self.0.change(vec![replace])? == [1])
    }

    pub(crate) fn set_players(&self, code: &str, row: &PupilRow) -> Result<(), Refusal> {
        let set = sql!(
            "UPDATE lifepool_pupils SET players = ? WHERE class = ? AND id = ?",
            &*row.players.join(" "),
            code,
            &*row.pupil.id
        );
        self.0.change(vec![set]).map(drop)
    }

    pub(crate) fn hand_in(&self, code: &str, pupil: &Pupil) -> Result<(), Refusal> {
        let set = sql!(
            "UPDATE lifepool_pupils SET handed_in = ?, note = ? WHERE class = ? AND id = ?",
            pupil.handed_in.unwrap_or_default(),
            &*pupil.note,
            code,
            &*pupil.id
        );
        self.0.change(vec![set]).map(drop)
    }

    pub(crate) fn remove_pupil(&self, code: &str, id: &str) -> Result<(), Refusal> {
        let remove = sql!("DELETE FROM lifepool_pupils WHERE class = ? AND id = ?", code, id);
        self.0.change(vec![remove]).map(drop)
    }
}
