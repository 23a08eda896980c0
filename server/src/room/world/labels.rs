//! A world's labels.

use lifepool_engine::{Author, Scene};
use lifepool_protocol::common::area;
use lifepool_protocol::limits::{MAX_LABELS, MAX_LABELS_EACH};
use lifepool_protocol::{ErrorCode, Label, LabelId, NewLabel, Refusal};
use serde::{Deserialize, Serialize};

use super::known_people::person_id;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Labels {
    /// The oldest is first.
    list: Vec<Entry>,
    next_id: u64,
    #[serde(skip)]
    version: u64,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    id: LabelId,
    text: String,
    /// On the plane that stays put, so that it follows its cell through a resize and the undo of one.
    place: [i32; 2],
    /// Nobody, if it came with the world.
    by: Option<Signature>,
    is_reverted: bool,
}

/// A label's author, with their name and colour at the time.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Signature {
    pub(crate) author: Author,
    pub(crate) name: String,
    pub(crate) color: String,
}

/// The place of a cell on the plane that stays put.
pub(crate) fn place_of(cell: [i32; 2], origin: [i32; 2]) -> [i32; 2] {
    [0, 1].map(|axis| cell[axis].wrapping_add(origin[axis]))
}

/// The cell at such a place, if the scene reaches it.
pub(crate) fn cell_at(place: [i32; 2], scene: &Scene) -> Option<[i32; 2]> {
    let cell = [0, 1].map(|axis| place[axis].wrapping_sub(scene.origin()[axis]));
    area::covers(scene.grid.area(), cell).then_some(cell)
}

impl Entry {
    /// Nothing while it is reverted, or cut off by a resize.
    fn cell(&self, scene: &Scene) -> Option<[i32; 2]> {
        cell_at(self.place, scene).filter(|_| !self.is_reverted)
    }

    fn is_by(&self, author: Author) -> bool {
        self.by.as_ref().is_some_and(|by| by.author == author)
    }
}

impl Labels {
    /// Those of a new world, which has `scene`. They must have been checked.
    pub(crate) fn of(labels: Vec<NewLabel>, scene: &Scene) -> Self {
        let mut all = Self::default();
        labels.into_iter().for_each(|it| all.push(it.text, place_of(it.at, scene.origin()), None));
        all
    }

    /// What a copy of `scene` gets. That may be a past scene, with another size.
    pub(crate) fn copied(&self, scene: &Scene) -> Vec<NewLabel> {
        let copy =
            |it: &Entry| Some(NewLabel::builder().text(&it.text).at(it.cell(scene)?).build());
        self.list.iter().filter_map(copy).collect()
    }

    pub(crate) fn list(&self, world: &str, scene: &Scene) -> Vec<Label> {
        let shown = |it: &Entry| {
            let label = Label::builder().id(it.id).text(&it.text).at(it.cell(scene)?);
            let label = label.maybe_author(it.by.as_ref().map(|by| &by.name));
            Some(label.maybe_person(it.by.as_ref().map(|by| person_id(world, by.author))).build())
        };
        self.list.iter().filter_map(shown).collect()
    }

    /// Differs whenever they do.
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    /// Until it has had one, a world has no record of labels.
    pub(crate) fn were_ever_used(&self) -> bool {
        self.next_id > 0
    }

    /// Of those that are not reverted.
    pub(crate) fn signatures(&self) -> impl Iterator<Item = &Signature> {
        self.list.iter().filter(|it| !it.is_reverted).filter_map(|it| it.by.as_ref())
    }

    pub(crate) fn is_foreign(&self, id: LabelId, author: Author) -> bool {
        self.list.iter().any(|it| it.id == id && !it.is_by(author))
    }

    /// In a world that is full of labels, one that does not show gives way.
    pub(crate) fn add(
        &mut self,
        (text, place): (String, [i32; 2]),
        (by, is_host): (Signature, bool),
        scene: &Scene,
    ) -> Result<(), Refusal> {
        let own = self.list.iter().filter(|it| it.is_by(by.author) && it.cell(scene).is_some());
        let full = |who, most| {
            ErrorCode::Full.because(format!("{who} {most} labels at most. Remove one first."))
        };
        if !is_host && own.count() >= MAX_LABELS_EACH {
            return Err(full("A player may pin", MAX_LABELS_EACH));
        }
        if self.list.len() >= MAX_LABELS {
            let hidden = self.list.iter().position(|it| it.cell(scene).is_none());
            self.list.remove(hidden.ok_or_else(|| full("A world has", MAX_LABELS))?);
        }
        self.push(text, place, Some(by));
        Ok(())
    }

    fn push(&mut self, text: String, place: [i32; 2], by: Option<Signature>) {
        self.list.push(Entry { id: LabelId(self.next_id), text, place, by, is_reverted: false });
        (self.next_id, self.version) = (self.next_id + 1, self.version + 1);
    }

    pub(crate) fn edit(
        &mut self,
        id: LabelId,
        text: Option<String>,
        place: Option<[i32; 2]>,
    ) -> Result<(), Refusal> {
        let index = self.index_of(id)?;
        let entry = &mut self.list[index];
        entry.place = place.unwrap_or(entry.place);
        text.into_iter().for_each(|text| entry.text = text);
        self.version += 1;
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: LabelId) -> Result<(), Refusal> {
        self.list.remove(self.index_of(id)?);
        self.version += 1;
        Ok(())
    }

    pub(crate) fn remove_all_by(&mut self, author: Author) {
        self.list.retain(|it| !it.is_by(author));
        self.version += 1;
    }

    pub(super) fn set_reverted(&mut self, author: Author, is_reverted: bool) {
        self.list
            .iter_mut()
            .filter(|it| it.is_by(author))
            .for_each(|it| it.is_reverted = is_reverted);
        self.version += 1;
    }

    fn index_of(&self, id: LabelId) -> Result<usize, Refusal> {
        let index = self.list.iter().position(|it| it.id == id && !it.is_reverted);
        index.ok_or_else(|| ErrorCode::NotFound.because("That label is not there any more."))
    }
}
