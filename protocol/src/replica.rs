//! A client's copy of the cells.

use std::collections::HashMap;

use crate::codec::{self, CHUNK_TILES, OwnedTiles, RleHeader, TILE_SIDE, species_at};
use crate::{Chunk, Edges, Frame, Palette, Size, limits::MAX_SIDE};

const CHUNK_SIDE: u32 = CHUNK_TILES * TILE_SIDE;

/// The cells of a world, as its frames tell them.
#[derive(Clone, Debug, Default)]
pub struct Replica {
    size: Size,
    generation: u64,
    chunks: HashMap<(u32, u32), Versions>,
}

#[derive(Clone, Debug, Default)]
struct Versions {
    number: u64,
    latest: OwnedTiles,
    before: Option<OwnedTiles>,
}

/// A frame does not fit the replica. Send [`Request::Resync`](crate::Request::Resync), and skip
/// frames until one has `reset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Desync {
    /// The size or a chunk's place is impossible.
    #[error("the frame lies outside the world")]
    OutOfBounds,
    /// A delta is for a version that the replica does not hold.
    #[error("a delta is for another version of its chunk")]
    WrongBase,
    /// A chunk's data cannot be decoded.
    #[error("a chunk cannot be decoded")]
    Undecodable,
    /// The cells are not the server's.
    #[error("a chunk's checksum differs")]
    Checksum,
}

impl Replica {
    /// Brings the replica up to a frame, or to one piece of it.
    pub fn apply(&mut self, frame: &Frame) -> Result<(), Desync> {
        if let Some(size) = frame.reset {
            if size.width.max(size.height) > MAX_SIDE {
                return Err(Desync::OutOfBounds);
            }
            *self = Self { size, ..Self::default() };
        }
        self.generation = frame.generation;
        frame.chunks.iter().try_for_each(|chunk| self.apply_chunk(chunk))
    }

    fn apply_chunk(&mut self, chunk: &Chunk) -> Result<(), Desync> {
        let Size { width, height } = self.size;
        if chunk.x >= width.div_ceil(CHUNK_SIDE) || chunk.y >= height.div_ceil(CHUNK_SIDE) {
            return Err(Desync::OutOfBounds);
        }
        let held = self.chunks.entry((chunk.x, chunk.y)).or_default();
        let bases = match chunk.base {
            None => Vec::new(),
            Some(base) if base == held.number => {
                [&held.latest].into_iter().chain(&held.before).collect()
            }
            Some(_) => return Err(Desync::WrongBase),
        };
        let tiles = codec::decode(&chunk.data, &bases).ok_or(Desync::Undecodable)?;
        let checksum = || codec::checksum(&tiles.each_ref().map(Vec::as_slice));
        if chunk.checksum.is_some_and(|expected| expected != checksum()) {
            return Err(Desync::Checksum);
        }
        let replaced = std::mem::replace(&mut held.latest, tiles);
        held.before = chunk.base.map(|_| replaced);
        held.number = chunk.version;
        Ok(())
    }

    /// The size of the world; 0 by 0 before the first frame.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The generation that the cells show.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The species of one cell; 0 outside the world.
    pub fn get(&self, x: u32, y: u32) -> u8 {
        species_at(self.tile(x / TILE_SIDE, y / TILE_SIDE), x, y)
    }

    /// The species of each cell of one row, from the left.
    pub fn row(&self, y: u32) -> impl Iterator<Item = u8> {
        let width = self.size.width;
        (0..width).step_by(TILE_SIDE as usize).flat_map(move |left| {
            let tile = self.tile(left / TILE_SIDE, y / TILE_SIDE);
            (left..width.min(left + TILE_SIDE)).map(move |x| species_at(tile, x, y))
        })
    }

    /// The cells as RLE, exactly as the server would write them.
    pub fn to_rle(&self, palette: &Palette, edges: Edges) -> String {
        let (rules, species) = (Some(palette.name.as_str()), palette.species.len());
        codec::write_rle(RleHeader { size: self.size, rules, species, edges }, |x, y| {
            self.tile(x, y)
        })
    }

    fn tile(&self, column: u32, row: u32) -> &[codec::Plane] {
        let index = (row % CHUNK_TILES * CHUNK_TILES + column % CHUNK_TILES) as usize;
        let chunk = self.chunks.get(&(column / CHUNK_TILES, row / CHUNK_TILES));
        chunk.map_or(&[], |held| &held.latest[index])
    }
}
