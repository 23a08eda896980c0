//! What a world remembers of the people who came last, so that a host can deal with them after
//! they have left.

use std::net::IpAddr;

use lifepool_engine::Author;
use lifepool_protocol::{GestureId, PersonId, Role, SnapshotId};
use serde::{Deserialize, Serialize};

use crate::access::fingerprint;

/// Beyond this many, those who only looked are forgotten first, and then the earliest.
const MAX_PEOPLE: usize = 200;

pub(crate) fn person_id(world: &str, Author(number): Author) -> PersonId {
    PersonId(format!("{:016x}", fingerprint(&format!("person {world} {number}"))))
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct KnownPeople(Vec<KnownPerson>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KnownPerson {
    pub(crate) author: Author,
    pub(crate) name: String,
    pub(crate) color: String,
    pub(crate) network: IpAddr,
    /// The role of the key that they came with.
    pub(crate) link: Option<Role>,
    pub(crate) first_edit: Option<GestureId>,
    /// The snapshots below this id are from before their first change.
    pub(crate) first_change: Option<SnapshotId>,
    pub(crate) was_moderated: bool,
}

impl KnownPeople {
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &KnownPerson> {
        self.0.iter()
    }

    pub(crate) fn get(&self, author: Author) -> Option<&KnownPerson> {
        self.0.iter().find(|person| person.author == author)
    }

    pub(super) fn remember(
        &mut self,
        author: Author,
        [name, color]: [&str; 2],
        network: IpAddr,
        link: Option<Role>,
    ) -> &mut KnownPerson {
        let index = self.0.iter().position(|person| person.author == author).unwrap_or_else(|| {
            if self.0.len() >= MAX_PEOPLE {
                let weight =
                    |at: &usize| (self.0[*at].was_moderated, self.0[*at].first_change.is_some());
                self.0.remove((0..self.0.len()).min_by_key(weight).unwrap_or(0));
            }
            let (name, color, first_edit, first_change, was_moderated) = Default::default();
            self.0.push(KnownPerson {
                author,
                name,
                color,
                network,
                link,
                first_edit,
                first_change,
                was_moderated,
            });
            self.0.len() - 1
        });
        let person = &mut self.0[index];
        name.clone_into(&mut person.name);
        color.clone_into(&mut person.color);
        (person.network, person.link) = (network, link);
        person
    }

    pub(crate) fn note_moderated(&mut self, author: Author) {
        self.0.iter_mut().filter(|it| it.author == author).for_each(|it| it.was_moderated = true);
    }

    /// For a world whose history begins anew.
    pub(crate) fn forget_edits(&mut self) {
        self.0.iter_mut().for_each(|person| person.first_edit = None);
    }
}
