//! A grid that is kept equal to the owner's by its frames.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use lifepool_engine::Grid;
use lifepool_protocol::{Desync, Frame, Palette, Replica, encode};

use crate::stream::Shown;

/// A replica never forgets a chunk of an endless world. After so many have become empty, it is
/// worth starting again.
const MOST_EMPTIED: u32 = 16_384;

pub(super) struct Mirror {
    replica: Replica,
    grid: Grid,
    palette: Palette,
    revision: u64,
    emptied: u32,
}

fn revision_of(palette: &Palette) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(encode(palette))
}

impl Mirror {
    pub(super) fn new(palette: Palette) -> Self {
        let (replica, grid, emptied) = Default::default();
        Self { replica, grid, revision: revision_of(&palette), palette, emptied }
    }

    pub(super) fn set_palette(&mut self, palette: Palette) {
        (self.revision, self.palette) = (revision_of(&palette), palette);
    }

    pub(super) fn apply(&mut self, frame: &Frame) -> Result<(), Desync> {
        self.replica.apply(frame)?;
        if let Some(size) = frame.reset {
            self.grid = if frame.endless { Grid::endless(size) } else { Grid::new(size) };
        }
        let origin = self.replica.origin(0) as i32;
        for chunk in &frame.chunks {
            let tiles = self.replica.chunk(0, chunk.x, chunk.y).ok_or(Desync::OutOfBounds)?;
            self.grid.set_chunk_at([chunk.x, chunk.y].map(|at| at as i32 - origin), tiles);
            let is_empty = || tiles.iter().flatten().flatten().all(|row| *row == 0);
            self.emptied += u32::from(self.grid.is_endless() && is_empty());
        }
        Ok(())
    }

    /// Whether to ask for a frame with `reset`. It says so once.
    pub(super) fn take_wish_for_reset(&mut self) -> bool {
        let has_wish = self.emptied >= MOST_EMPTIED;
        self.emptied %= MOST_EMPTIED;
        has_wish
    }

    /// Counted as a room counts its grid, and once more for the replica.
    pub(super) fn memory(&self) -> u64 {
        2 * 64 * 64 * self.grid.stored_tiles() as u64
    }
}

impl Shown for Mirror {
    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn generation(&self) -> u64 {
        self.replica.generation()
    }

    fn palette(&self) -> (u64, &Palette) {
        (self.revision, &self.palette)
    }
}
