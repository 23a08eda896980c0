//! The engine's values as bytes. What is written here must stay readable by every later version.

use bytes::Bytes;
use lifepool_protocol::codec::{self, CHUNK_TILES};
use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{ErrorCode, Refusal, Size, decode};
use rayon::prelude::*;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grid::Grid;
use crate::place::Place;
use crate::rules::Ruleset;
use crate::tile::Tile;

/// Below this many chunks, coding them on one thread is faster.
const CHUNKS_PER_THREAD: usize = 8;

pub(crate) fn damaged(what: impl std::fmt::Display) -> Refusal {
    ErrorCode::Damaged.because(what.to_string())
}

/// Decodes a stored record. One with a field or a kind that this version does not know is from a
/// later version, and not damaged. `what` begins the refusal.
pub fn read_record<T: DeserializeOwned>(what: &str, bytes: Option<&[u8]>) -> Result<T, Refusal> {
    let bytes = bytes.ok_or_else(|| damaged(format_args!("{what} is missing")))?;
    decode(bytes).map_err(|error| match error.to_string() {
        cause if cause.contains("unknown field") || cause.contains("unknown variant") => {
            ErrorCode::UnsupportedVersion.because(format!("{what} needs a newer Lifepool: {cause}"))
        }
        cause => damaged(format_args!("{what} cannot be read: {cause}")),
    })
}

/// The chunks that are not empty, each with its column and row, coded as keyframes are.
#[derive(Serialize, Deserialize)]
struct StoredGrid {
    size: Size,
    chunks: Vec<(i32, i32, Bytes)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    endless: bool,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let places = self.occupied_chunks();
        let code = |&[x, y]: &[i32; 2]| {
            (x, y, codec::encode(&self.chunk_at([x, y]).map(Tile::planes), &[]))
        };
        let chunks = places.par_iter().with_min_len(CHUNKS_PER_THREAD).map(code).collect();
        StoredGrid { size: self.size(), chunks, endless: self.is_endless() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGrid { size, chunks, endless } = StoredGrid::deserialize(deserializer)?;
        if size.width.max(size.height) > MAX_SIDE {
            return Err(Error::custom("a grid is too large"));
        }
        let mut grid = if endless { Grid::endless(size) } else { Grid::new(size) };
        for (x, y, data) in chunks {
            let tiles =
                codec::decode(&data, &[]).ok_or_else(|| Error::custom("a chunk is garbled"))?;
            for (at, stored) in (0..).zip(tiles).filter(|(_, stored)| !stored.is_empty()) {
                let side = CHUNK_TILES as i32;
                let place = Place {
                    row: y.saturating_mul(side) | (at / side),
                    column: x.saturating_mul(side) | (at % side),
                };
                if !grid.has(place) {
                    return Err(Error::custom("a tile lies outside its grid"));
                }
                grid.set(place, Tile::new(stored, grid.extent(place)));
            }
        }
        Ok(grid)
    }
}

impl Serialize for Ruleset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source().serialize(serializer)
    }
}

/// For storage only, since no limit applies. Give untrusted text to [`Ruleset::parse`].
impl<'de> Deserialize<'de> for Ruleset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ruleset::from_stored(&String::deserialize(deserializer)?).map_err(Error::custom)
    }
}

/// Stores a world that does not heal as its scene.
pub(crate) mod as_scene {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::{Scene, World};

    pub(crate) fn serialize<S: Serializer>(world: &World, to: S) -> Result<S::Ok, S::Error> {
        world.scene().serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<World, D::Error> {
        Scene::deserialize(from).map(World::from)
    }
}
