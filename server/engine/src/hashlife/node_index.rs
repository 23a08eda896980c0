//! Finds nodes by their hash.
//!
//! A large run spends its time waiting for memory. Unlike a general hash table, this one can guess an
//! id without a branch, so that the processor waits for several searches at once.

use super::huge_pages;
use super::tree::{EMPTY, Id};

/// A guess looks at this many slots.
const GUESSED_SLOTS: usize = 4;

pub(super) struct NodeIndex {
    /// Hashes and ids, each at or after the slot that its hash names. Their number is a power of two.
    slots: Vec<(u32, Id)>,
    used: usize,
}

impl Default for NodeIndex {
    fn default() -> Self {
        Self { slots: vec![(0, EMPTY); 64], used: 0 }
    }
}

impl NodeIndex {
    /// The most for each id: it may be three eighths full, and its old copy lasts while it grows.
    pub(super) const BYTES_PER_ID: usize = 32;

    /// Most likely the id with this hash, if there is one, and else [`EMPTY`].
    #[inline(always)]
    pub(super) fn guess(&self, hash: u32) -> Id {
        (0..GUESSED_SLOTS).fold(EMPTY, |found, further| {
            let (its_hash, id) = self.slots[(hash as usize + further) & (self.slots.len() - 1)];
            std::hint::select_unpredictable(its_hash == hash, id, found)
        })
    }

    /// The id with this hash of which `is_it` holds. If there is none, that is `new` from now on.
    #[inline(always)]
    pub(super) fn find_or_add(&mut self, hash: u32, is_it: impl Fn(Id) -> bool, new: Id) -> Id {
        let mut at = hash as usize;
        loop {
            at &= self.slots.len() - 1;
            match self.slots[at] {
                (_, EMPTY) => break,
                (its_hash, id) if its_hash == hash && is_it(id) => return id,
                _ => at += 1,
            }
        }
        (self.slots[at], self.used) = ((hash, new), self.used + 1);
        if 4 * self.used > 3 * self.slots.len() {
            self.grow();
        }
        new
    }

    #[cold]
    fn grow(&mut self) {
        let larger = Self { slots: vec![(0, EMPTY); 2 * self.slots.len()], used: 0 };
        huge_pages::advise(&larger.slots);
        for (hash, id) in std::mem::replace(self, larger).slots {
            if id != EMPTY {
                self.find_or_add(hash, |_| false, id);
            }
        }
    }
}
