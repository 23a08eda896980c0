//! Patterns that are too large to travel in a request. Pastes name them instead.

use std::collections::VecDeque;

use lifepool_engine::{Pattern, Sketch};
use lifepool_protocol::{ErrorCode, Figure, Refusal};

use super::Room;
use crate::access;

/// Beyond either, the oldest are dropped; the newest always stays.
const MAX_PATTERNS: usize = 32;
const MAX_BYTES: usize = 32 << 20;

const PREFIX: &str = "held:";

/// The newest is first.
#[derive(Default)]
pub(super) struct HeldPatterns(VecDeque<(String, Pattern)>);

impl HeldPatterns {
    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|(_, pattern)| pattern.grid().bytes()).sum()
    }
}

impl Room {
    /// Returns the text by which a paste can name it.
    pub(crate) fn hold(&mut self, pattern: Pattern) -> Result<String, Refusal> {
        self.services.capacity.admit_growth(
            self.creator,
            self.usage(),
            pattern.grid().bytes() as u64,
        )?;
        let (name, held) = (format!("{PREFIX}{}", access::token::<16>()?), &mut self.held.0);
        held.push_front((name.clone(), pattern));
        let mut bytes = 0;
        let fits = |(_, pattern): &&(String, Pattern)| {
            bytes += pattern.grid().bytes();
            bytes <= MAX_BYTES
        };
        held.truncate(held.iter().take_while(fits).count().clamp(1, MAX_PATTERNS));
        Ok(name)
    }

    /// What `figures` would paint now.
    pub(super) fn sketch(
        &self,
        figures: &[Figure],
        budget: &mut u64,
    ) -> Result<Sketch<'_>, Refusal> {
        let sketch = Sketch::of(figures, self.present(), |text| {
            if !text.starts_with(PREFIX) {
                return Pattern::read(
                    text.as_bytes(),
                    Some(&self.present().laws.rules),
                    self.services.max_side,
                );
            }
            let held = self.held.0.iter().find(|(name, _)| name == text);
            held.map(|(_, pattern)| pattern.clone()).ok_or_else(|| {
                ErrorCode::NotFound
                    .because("The server no longer holds that pattern. Open or paste it again.")
            })
        });
        // A refusal may have cost as much as the largest drawing.
        *budget = sketch.as_ref().map_or(0, |sketch| budget.saturating_sub(sketch.work()));
        sketch
    }
}
