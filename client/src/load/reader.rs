//! Decodes for a whole crowd. Players who hold the same cells and get the same bytes must come to
//! the same result, so that is worked out once, and the crowd costs less than the server does.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::quality::RandomState;
use lifepool_protocol::{Event, Replica};

use crate::Error;
use crate::link;

/// The readings are forgotten when there are this many.
const MOST_READINGS: usize = 1024;

/// A replica, and a hash of all that it holds.
#[derive(Clone, Default)]
pub(super) struct Cells(pub(super) Rc<Replica>, u64);

pub(super) struct Reading {
    pub(super) event: Event,
    /// Nothing if a frame did not fit.
    pub(super) cells: Option<Cells>,
}

#[derive(Default)]
pub(super) struct Reader {
    hasher: RandomState,
    readings: HashMap<u64, Rc<Reading>>,
}

impl Reader {
    pub(super) fn read(&mut self, before: &Cells, message: &[u8]) -> Result<Rc<Reading>, Error> {
        let key = self.hasher.hash_one((before.1, message));
        if let Some(reading) = self.readings.get(&key) {
            return Ok(reading.clone());
        }
        let event = link::event_in(message)?;
        let cells = if let Event::Frame(frame) = &event {
            let mut replica = Replica::clone(&before.0);
            let hash = replica.apply(frame).ok().map(|()| self.hasher.hash_one(&replica));
            hash.map(|hash| Cells(replica.into(), hash))
        } else {
            Some(before.clone())
        };
        if self.readings.len() >= MOST_READINGS {
            self.readings.clear();
        }
        Ok(self.readings.entry(key).or_insert(Reading { event, cells }.into()).clone())
    }
}
