//! Decodes for a whole crowd. Players who hold the same cells and get the same bytes must come to
//! the same result, so that is worked out once, and the crowd costs less than the server does.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::quality::RandomState;
use lifepool_protocol::{Event, Replica};

use crate::{connection::decode_event, error::Error};

/// The cache is emptied when it has this many entries.
const MAX_CACHED: usize = 1024;

/// A replica, and a hash of all that it holds.
#[derive(Clone, Default)]
pub(super) struct HashedReplica(pub(super) Rc<Replica>, u64);

pub(super) struct Decoded {
    pub(super) event: Event,
    /// Nothing if a frame did not fit.
    pub(super) cells: Option<HashedReplica>,
}

#[derive(Default)]
pub(super) struct SharedDecoder {
    hasher: RandomState,
    cache: HashMap<u64, Rc<Decoded>>,
}

impl SharedDecoder {
    pub(super) fn decode(
        &mut self,
        old: &HashedReplica,
        bytes: &[u8],
    ) -> Result<Rc<Decoded>, Error> {
        let key = self.hasher.hash_one((old.1, bytes));
        if let Some(decoded) = self.cache.get(&key) {
            return Ok(decoded.clone());
        }
        let event = decode_event(bytes)?;
        let cells = if let Event::Frame(frame) = &event {
            let mut replica = Replica::clone(&old.0);
            let hash = replica.apply(frame).ok().map(|()| self.hasher.hash_one(&replica));
            hash.map(|hash| HashedReplica(replica.into(), hash))
        } else {
            Some(old.clone())
        };
        if self.cache.len() >= MAX_CACHED {
            self.cache.clear();
        }
        Ok(self.cache.entry(key).or_insert(Decoded { event, cells }.into()).clone())
    }
}
