//! Keeps the names in a room apart, so that nobody passes for another.

use std::collections::HashMap;

use lifepool_engine::Author;
use lifepool_protocol::PlayerId;
use lifepool_protocol::limits::MAX_PLAYER_NAME;

use crate::util::names::normalized;

/// Whose each normalized name is, and in how many connections.
#[derive(Default)]
pub(super) struct NamesInUse(HashMap<String, (Author, u32)>);

impl NamesInUse {
    /// A name that somebody else here has gets a number. So does "You", which clients show in
    /// place of the player's own name.
    pub(super) fn free_form_of(&self, wanted: &str, author: Author, mut number: u64) -> String {
        let mut name = wanted.to_owned();
        let is_taken = |name| {
            name == normalized("You")
                || self.0.get(&name).is_some_and(|(owner, _)| *owner != author)
        };
        while is_taken(normalized(&name)) {
            number += 1;
            let room = MAX_PLAYER_NAME - format!(" {number}").len();
            name = format!("{wanted:.room$} {number}");
        }
        name
    }

    pub(super) fn claim(&mut self, id: PlayerId, author: Author, wanted: &str) -> String {
        let name = self.free_form_of(wanted, author, id.0.into());
        self.0.entry(normalized(&name)).or_insert((author, 0)).1 += 1;
        name
    }

    pub(super) fn release(&mut self, name: &str) {
        let name = normalized(name);
        if let Some((author, uses @ 2..)) = self.0.remove(&name) {
            self.0.insert(name, (author, uses - 1));
        }
    }
}
