//! The coding of a chunk's cells. `docs/protocol.md` gives the format.
//!
//! Not part of the public interface: programs hand their frames to a [`Replica`](crate::Replica).

mod packing;
mod plane;
mod rle;

use bytes::Bytes;

use crate::Area;
use crate::common::area;
pub use rle::{RleHeader, rle_phase, rle_rule_name, write_excerpt, write_rle};

/// The side of a tile, in cells.
pub const TILE_SIDE: u32 = 64;
/// The side of a chunk, in tiles.
pub const CHUNK_TILES: u32 = 4;
/// The side of a chunk, in cells or in the dots of a coarser level.
pub const CHUNK_SIDE: u32 = CHUNK_TILES * TILE_SIDE;

/// The planes that a tile's header has a bit for. They hold 16 species.
const PLANES: usize = 4;
/// The most planes of a tile.
pub const MAX_PLANES: usize = 8;
/// In a header: the tile's data begins with a byte that has a bit for each further plane.
const MORE_PLANES: u8 = 0x80;
const TILES: usize = (CHUNK_TILES * CHUNK_TILES) as usize;

/// One bit of the species of each cell in a tile: a word per row, the leftmost cell lowest.
pub type Plane = [u64; TILE_SIDE as usize];

/// The tiles of a chunk, row by row. Each is its planes, the lowest bit first; those left out are 0.
pub type Tiles<'a> = [&'a [Plane]; TILES];

/// A tile's top left cell, and its planes.
pub type PlacedTile<'a> = ([i32; 2], &'a [Plane]);

/// As [`Tiles`], owned.
pub type OwnedTiles = [Vec<Plane>; TILES];

const BLANK: Plane = [0; TILE_SIDE as usize];

/// The species of the world's cell `x`, `y`, given the tile that holds it.
#[inline]
pub fn species_at(tile: &[Plane], x: u32, y: u32) -> u8 {
    let (column, row) = (x % TILE_SIDE, (y % TILE_SIDE) as usize);
    tile.iter().rev().fold(0, |species, plane| species << 1 | (plane[row] >> column & 1) as u8)
}

/// The smallest area around the cells that are not empty, if there are any.
pub fn bounds<'a>(tiles: impl Iterator<Item = PlacedTile<'a>>) -> Option<Area> {
    let of_tile = |([left, top], planes): PlacedTile| {
        let row = |y: usize| planes.iter().fold(0, |all, plane| all | plane[y]);
        let mut rows = (0..BLANK.len()).filter(|y| row(*y) != 0);
        let (first, columns) =
            (rows.next()?, planes.as_flattened().iter().fold(0, |all, row| all | row));
        let last = [columns.ilog2() as i32 + left, rows.next_back().unwrap_or(first) as i32 + top];
        Some(area::between([columns.trailing_zeros() as i32 + left, first as i32 + top], last))
    };
    tiles.fold(None, |all: Option<Area>, tile| {
        let whole = Area { x: tile.0[0], y: tile.0[1], width: TILE_SIDE, height: TILE_SIDE };
        if tile.1.is_empty() || all.is_some_and(|all| area::contains(all, whole)) {
            return all;
        }
        all.into_iter().chain(of_tile(tile)).reduce(area::around)
    })
}

fn plane_of(tile: &[Plane], bit: usize) -> &Plane {
    tile.get(bit).unwrap_or(&BLANK)
}

/// By plane, as far as either has any.
fn difference<'a>(tile: &'a [Plane], base: &'a [Plane]) -> impl Iterator<Item = Plane> + 'a {
    (0..tile.len().max(base.len())).map(|bit| {
        let (new, old) = (plane_of(tile, bit), plane_of(base, bit));
        std::array::from_fn(|row| new[row] ^ old[row])
    })
}

/// Codes each tile against whichever is nearest: empty space, or the same tile in one of `bases`.
///
/// `bases` are the versions that the receiver holds, the newest first: none for a keyframe, and
/// at most two are used.
pub fn encode(tiles: &Tiles, bases: &[Tiles]) -> Bytes {
    let mut headers = Vec::with_capacity(TILES);
    let mut planes = Vec::new();
    for (index, tile) in tiles.iter().enumerate() {
        let candidates = [&[][..]].into_iter().chain(bases.iter().map(|base| base[index]));
        let nearest = (0..=2).zip(candidates).min_by_key(|(_, base)| weight(tile, base));
        let ((age, base), start, mut changed) = (nearest.unwrap_or_default(), planes.len(), 0u8);
        for (bit, changes) in difference(tile, base).enumerate().filter(|(_, it)| *it != BLANK) {
            changed |= 1 << bit;
            plane::write(&changes, &mut planes);
        }
        let mut header = age << PLANES | changed & 0xf;
        if changed >> PLANES != 0 {
            header |= MORE_PLANES;
            planes.insert(start, changed >> PLANES);
        }
        headers.push(header);
    }
    headers.append(&mut planes);
    packing::pack(&headers).into()
}

fn weight(tile: &[Plane], base: &[Plane]) -> u32 {
    difference(tile, base).map(|plane| plane.iter().map(|row| row.count_ones()).sum::<u32>()).sum()
}

/// The reverse of [`encode`], or nothing if `data` is not its output.
pub fn decode(data: &[u8], bases: &[&OwnedTiles]) -> Option<OwnedTiles> {
    let body = packing::unpack(data, TILES * (2 + MAX_PLANES * plane::MAX_BYTES))?;
    let (headers, planes) = body.split_at_checked(TILES)?;
    let mut planes = planes.iter().copied();
    let mut tiles = OwnedTiles::default();
    for (index, (tile, header)) in tiles.iter_mut().zip(headers).enumerate() {
        if let Some(age) = usize::from((header & !MORE_PLANES) >> PLANES).checked_sub(1) {
            tile.clone_from(&bases.get(age)?[index]);
        }
        let more = if header & MORE_PLANES == 0 { 0 } else { planes.next()? };
        let changed = more << PLANES | header & 0xf;
        for bit in (0..MAX_PLANES).filter(|bit| changed >> bit & 1 == 1) {
            tile.resize(tile.len().max(bit + 1), BLANK);
            plane::apply(&mut planes, &mut tile[bit])?;
        }
    }
    planes.next().is_none().then_some(tiles)
}

/// The CRC-32 of four planes of each tile, or all eight if it has a species above 15, as
/// little-endian words.
pub fn checksum(tiles: &Tiles) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    for tile in tiles {
        let is_wide = tile.iter().skip(PLANES).any(|plane| *plane != BLANK);
        for bit in 0..if is_wide { MAX_PLANES } else { PLANES } {
            crc.update(plane_of(tile, bit).map(u64::to_le_bytes).as_flattened());
        }
    }
    crc.finalize()
}
