//! A client's copy of the cells.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::codec::{self, CHUNK_SIDE, CHUNK_TILES, OwnedTiles, RleHeader, TILE_SIDE, species_at};
use crate::common::area;
use crate::limits::{MAX_ENDLESS_LEVEL, MAX_LEVEL, MAX_SIDE, MAX_WINDOWS};
use crate::{Area, Chunk, Edges, Frame, Palette, Pane, Size};

/// The cells of a world, as its frames tell them. A clone shares them.
///
/// It holds what its client has subscribed to, which is everything unless that says otherwise.
#[derive(Clone, Debug, Default, Hash)]
pub struct Replica {
    size: Size,
    is_endless: bool,
    generation: u64,
    panes: Vec<Pane>,
    /// By level, column and row.
    chunks: BTreeMap<(u8, u32, u32), Versions>,
}

#[derive(Clone, Debug, Default, Hash)]
struct Versions {
    number: u64,
    latest: Arc<OwnedTiles>,
    before: Option<Arc<OwnedTiles>>,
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
            *self = Self { size, is_endless: frame.endless, ..Self::default() };
            self.panes = vec![self.pane_over(self.area(), 0)];
        }
        if let Some(panes) = &frame.panes {
            if panes.len() > MAX_WINDOWS || !panes.iter().all(|pane| self.has_room_for(pane)) {
                return Err(Desync::OutOfBounds);
            }
            self.chunks.retain(|&(level, x, y), _| panes.iter().any(|it| it.has(level, x, y)));
            self.panes.clone_from(panes);
        }
        self.generation = frame.generation;
        frame.chunks.iter().try_for_each(|chunk| self.apply_chunk(chunk))
    }

    /// Where cells may be.
    fn area(&self) -> Area {
        if self.is_endless { area::ENDLESS } else { area::whole(self.size) }
    }

    fn pane_over(&self, cells: Area, level: u8) -> Pane {
        if self.is_endless { Pane::over_endless(cells, level) } else { Pane::over(cells, level) }
    }

    /// The column and row of the chunk that begins with the cell at 0, 0.
    #[doc(hidden)]
    pub fn origin(&self, level: u8) -> u32 {
        if self.is_endless { Pane::endless_origin(level) } else { 0 }
    }

    fn has_room_for(&self, pane: &Pane) -> bool {
        let all = self.pane_over(self.area(), pane.level);
        pane.level <= if self.is_endless { MAX_ENDLESS_LEVEL } else { MAX_LEVEL }
            && pane.x.saturating_add(pane.columns) <= all.columns
            && pane.y.saturating_add(pane.rows) <= all.rows
    }

    fn is_sent(&self, level: u8, x: u32, y: u32) -> bool {
        self.panes.iter().any(|pane| pane.has(level, x, y))
    }

    fn apply_chunk(&mut self, chunk: &Chunk) -> Result<(), Desync> {
        if !self.is_sent(chunk.level, chunk.x, chunk.y) {
            return Err(Desync::OutOfBounds);
        }
        let held = self.chunks.entry((chunk.level, chunk.x, chunk.y)).or_default();
        let bases = match chunk.base {
            None => Vec::new(),
            Some(base) if base == held.number => {
                [&*held.latest].into_iter().chain(held.before.as_deref()).collect()
            }
            Some(_) => return Err(Desync::WrongBase),
        };
        let tiles = codec::decode(&chunk.data, &bases).ok_or(Desync::Undecodable)?;
        let checksum = || codec::checksum(&tiles.each_ref().map(Vec::as_slice));
        if chunk.checksum.is_some_and(|expected| expected != checksum()) {
            return Err(Desync::Checksum);
        }
        let replaced = std::mem::replace(&mut held.latest, tiles.into());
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

    /// What it holds, for each window.
    pub fn panes(&self) -> &[Pane] {
        &self.panes
    }

    /// Whether it holds all of `area` that lies in the world, at full detail.
    pub fn knows(&self, area: Area) -> bool {
        let wanted = area::overlap(area, self.area()).map(|it| self.pane_over(it, 0));
        let Pane { x, y, columns, rows, .. } = wanted.unwrap_or_default();
        // One pane may have far too many chunks to go through.
        let has_all = |it: &Pane| it.has(0, x, y) && it.has(0, x + columns - 1, y + rows - 1);
        wanted.is_none_or(|wanted| {
            self.panes.iter().any(has_all) || wanted.places().all(|(x, y)| self.is_sent(0, x, y))
        })
    }

    /// The species of one cell, or of its dot at the finest level that is held there; otherwise 0.
    pub fn get(&self, x: u32, y: u32) -> u8 {
        i32::try_from(x).ok().zip(i32::try_from(y).ok()).map_or(0, |(x, y)| self.get_at([x, y]))
    }

    /// As [`Replica::get`], also for the cells of an endless world that lie left of or above 0, 0.
    pub fn get_at(&self, cell: [i32; 2]) -> u8 {
        let is_held = |it: &&Pane| {
            let [x, y] = cell.map(|at| self.chunk_of(at >> it.level, it.level));
            it.has(it.level, x, y)
        };
        let level = self.panes.iter().filter(is_held).map(|pane| pane.level).min().unwrap_or(0);
        let [x, y] = cell.map(|at| at >> level);
        species_at(self.tile(level, [x, y]), x as u32, y as u32)
    }

    fn chunk_of(&self, dot: i32, level: u8) -> u32 {
        self.origin(level).wrapping_add_signed(dot.div_euclid(CHUNK_SIDE as i32))
    }

    /// The species of each cell of one row, from the left. This and the two below take what is not
    /// held at full detail for empty.
    pub fn row(&self, y: u32) -> impl Iterator<Item = u8> {
        let width = self.size.width;
        (0..width).step_by(TILE_SIDE as usize).flat_map(move |left| {
            let tile = self.tile(0, [left as i32, y as i32]);
            (left..width.min(left + TILE_SIDE)).map(move |x| species_at(tile, x, y))
        })
    }

    /// The cells as RLE, exactly as the server would write them.
    pub fn to_rle(&self, palette: &Palette, edges: Edges) -> String {
        self.to_shifted_rle(palette, edges, 0)
    }

    /// The same, for edges that have a shift.
    pub fn to_shifted_rle(&self, palette: &Palette, edges: Edges, shift: i16) -> String {
        let (name, species) = (palette.rle_name(), palette.species.len());
        let mut tiles = Vec::new();
        for (&(_, x, y), held) in self.chunks.range(..(1, 0, 0)) {
            let [left, top] =
                [x, y].map(|at| (at as i32 - self.origin(0) as i32) * CHUNK_SIDE as i32);
            for (at, planes) in (0..).zip(held.latest.iter()) {
                let [dx, dy] =
                    [at % CHUNK_TILES, at / CHUNK_TILES].map(|it| (it * TILE_SIDE) as i32);
                tiles.push(([left + dx, top + dy], &planes[..]));
            }
        }
        tiles.sort_unstable_by_key(|([x, y], _)| (*y, *x));
        let area = match self.is_endless {
            true => codec::bounds(tiles.iter().copied()).unwrap_or(area::whole(self.size)),
            false => area::whole(self.size),
        };
        let header = RleHeader { area, rules: Some(&name), species, edges, shift };
        codec::rle_phase(palette, self.generation).to_owned()
            + &codec::write_rle(header, tiles.into_iter())
    }

    /// A part of the world as RLE for pasting, unless it has no cells. If it has only species 1 and
    /// that plays a Life-like rule, it has that rule, which other programs know.
    pub fn excerpt(&self, area: Area, palette: &Palette) -> Option<String> {
        let Area { x, y, width, height } = area::overlap(area, area::whole(self.size))?;
        let cells_in = |row: u32| {
            let cells = (0..width).zip(self.row(y as u32 + row).skip(x as usize));
            cells.filter(|(_, species)| *species != 0).map(move |(column, it)| ([column, row], it))
        };
        let mut cells = (0..height).flat_map(cells_in).peekable();
        cells.peek()?;
        let rle = codec::write_excerpt(Size { width, height }, cells, palette);
        Some(codec::rle_phase(palette, self.generation).to_owned() + &rle)
    }

    /// The same allocation for as long as the chunk stays as it is. Not part of the public interface.
    #[doc(hidden)]
    pub fn chunk(&self, level: u8, x: u32, y: u32) -> Option<&Arc<OwnedTiles>> {
        self.chunks.get(&(level, x, y)).map(|held| &held.latest)
    }

    /// The one that holds a dot.
    fn tile(&self, level: u8, dot: [i32; 2]) -> &[codec::Plane] {
        let [column, row] = dot.map(|at| at as u32 / TILE_SIDE % CHUNK_TILES);
        let [x, y] = dot.map(|at| self.chunk_of(at, level));
        let chunk = self.chunks.get(&(level, x, y));
        chunk.map_or(&[], |held| &held.latest[(row * CHUNK_TILES + column) as usize])
    }
}
