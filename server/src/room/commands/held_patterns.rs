//! Patterns that are too large to travel in a request. Pastes name them instead.

use std::collections::VecDeque;

use lifepool_engine::{Pattern, Reading, Scene, Sketch};
use lifepool_protocol::{ErrorCode, Figure, Refusal};

use crate::access;
use crate::content::stamps::MAX_PORTABLE_CELL_BYTES;

/// Beyond either, the oldest are dropped; the newest always stays.
const MAX_PATTERNS: usize = 32;
const MAX_BYTES: usize = 32 << 20;

const PREFIX: &str = "held:";

/// The newest is first.
#[derive(Clone, Default)]
pub(crate) struct HeldPatterns(VecDeque<(String, Pattern)>);

impl HeldPatterns {
    pub(crate) fn bytes(&self) -> usize {
        self.0.iter().map(|(_, pattern)| pattern.grid().bytes()).sum()
    }

    /// Returns the text by which a paste can name it.
    pub(crate) fn hold(&mut self, pattern: Pattern) -> Result<String, Refusal> {
        let name = format!("{PREFIX}{}", access::token::<16>()?);
        self.0.push_front((name.clone(), pattern));
        while self.0.len() > MAX_PATTERNS || self.0.len() > 1 && self.bytes() > MAX_BYTES {
            self.0.pop_back();
        }
        Ok(name)
    }

    /// The pattern that a file holds or names, for the world of `scene`.
    pub(crate) fn read(
        &self,
        file: &[u8],
        scene: &Scene,
        max_side: u32,
    ) -> Result<Pattern, Refusal> {
        if !file.starts_with(PREFIX.as_bytes()) {
            let endless_bytes = scene.grid.is_endless().then_some(MAX_PORTABLE_CELL_BYTES);
            let rules = Some(&scene.laws.rules);
            return Pattern::read_as(
                file,
                Reading { rules, max_side, endless_bytes, ..Reading::default() },
            );
        }
        let held = self.0.iter().find(|(name, _)| name.as_bytes() == file);
        let message = "The server no longer holds that pattern. Open or paste it again.";
        held.map(|(_, pattern)| pattern.clone()).ok_or_else(|| ErrorCode::NotFound.because(message))
    }

    /// What `figures` would paint in `scene`. The work is taken from `budget`.
    pub(crate) fn sketch<'a>(
        &self,
        origin: Option<[i32; 2]>,
        figures: &[Figure],
        scene: &'a Scene,
        max_side: u32,
        budget: &mut u64,
    ) -> Result<Sketch<'a>, Refusal> {
        let read = |text: &str| self.read(text.as_bytes(), scene, max_side);
        let sketch = Sketch::drawn_at(origin, figures, scene, read);
        // A refusal may have cost as much as the largest drawing.
        *budget = sketch.as_ref().map_or(0, |sketch| budget.saturating_sub(sketch.work()));
        sketch
    }
}
