//! Turns successive grids into frames.
//!
//! Each chunk is coded at most once for each kind of receiver, and each frame once for all who need
//! the same chunks. All that is kept for a client is a [`Bookmark`].

use bytes::Bytes;
use lifepool_engine::{Grid, Size, Tile};
use lifepool_protocol::codec::{self, CHUNK_TILES};
use lifepool_protocol::{Chunk, Event, Frame, encode};

/// A socket's write buffer stays as large as the largest message, so frames are cut near this.
const PIECE_BYTES: usize = 32 * 1024;
/// What a chunk's fields add to its data, at most.
const CHUNK_OVERHEAD: usize = 64;
const CHECKSUM_EVERY: u64 = 32;

/// Counts the grids that a feed has been shown.
type Capture = u64;

const TILES: usize = (CHUNK_TILES * CHUNK_TILES) as usize;

/// A client has been sent every capture from `first` to `last`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bookmark {
    first: Capture,
    last: Capture,
}

/// What one client needs of the latest capture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Plan {
    reset: bool,
    /// Each chunk's index, and how many versions before its latest the client holds.
    chunks: Vec<(usize, usize)>,
}

#[derive(Default)]
pub(super) struct Feed {
    size: Size,
    /// The first capture of this size.
    since: Capture,
    latest: Capture,
    chunks: Vec<History>,
    /// The indices of the chunks that the latest capture changed.
    changed: Vec<usize>,
}

struct History {
    x: u32,
    y: u32,
    version: u64,
    /// The latest three versions, and the captures that brought them. The newest is first.
    states: [([Tile; TILES], Capture); 3],
    /// The latest version, coded against none, one and both of the others.
    coded: [Option<Chunk>; 3],
}

impl Feed {
    /// Starts again from empty chunks, as a replica does after a reset.
    fn reset(&mut self, grid: &Grid) {
        let empty = Grid::new(Size::default()).chunk(0, 0).map(Tile::clone);
        let history = |(x, y)| {
            let states = std::array::from_fn(|_| (empty.clone(), 0));
            History { x, y, version: 0, states, coded: Default::default() }
        };
        self.chunks = grid.chunk_places().map(history).collect();
        (self.size, self.since) = (grid.size(), self.latest);
    }

    pub(super) fn capture(&mut self, grid: &Grid) {
        self.latest += 1;
        if grid.size() != self.size {
            self.reset(grid);
        }
        self.changed.clear();
        for (index, chunk) in self.chunks.iter_mut().enumerate() {
            let tiles = grid.chunk(chunk.x, chunk.y);
            if tiles != chunk.states[0].0.each_ref() {
                chunk.states.rotate_right(1);
                chunk.states[0] = (tiles.map(Tile::clone), self.latest);
                chunk.version += 1;
                chunk.coded = Default::default();
                self.changed.push(index);
            }
        }
    }

    /// What brings a client up to the latest capture. Moves its bookmark there.
    pub(super) fn plan(&self, bookmark: &mut Option<Bookmark>) -> Plan {
        bookmark.take_if(|bookmark| bookmark.last < self.since);
        let (first, chunks) = match *bookmark {
            Some(Bookmark { first, last }) if last + 1 == self.latest => {
                // It holds two versions if the newer of them reached it as a delta.
                let held =
                    |index: usize| if self.chunks[index].states[1].1 > first { 2 } else { 1 };
                (first, self.changed.iter().map(|index| (*index, held(*index))).collect())
            }
            _ => {
                let last = bookmark.map_or(0, |bookmark| bookmark.last);
                let missed =
                    (0..self.chunks.len()).filter(|at| self.chunks[*at].states[0].1 > last);
                (self.latest, missed.map(|index| (index, 0)).collect())
            }
        };
        Plan { reset: bookmark.replace(Bookmark { first, last: self.latest }).is_none(), chunks }
    }

    /// The messages of `frame`, with the chunks of `plan` added.
    pub(super) fn encode(&mut self, plan: &Plan, mut frame: Frame) -> Vec<Bytes> {
        let mut messages = Vec::new();
        let mut bytes = 0;
        frame.reset = plan.reset.then_some(self.size);
        for (index, held) in &plan.chunks {
            let chunk = self.chunks[*index].coded_against(*held);
            let length = chunk.data.len() + CHUNK_OVERHEAD;
            if bytes > 0 && bytes + length > PIECE_BYTES {
                let mut piece = frame.clone();
                (piece.more, piece.cursors) = (true, None);
                messages.push(encode(&Event::Frame(piece)));
                (frame.reset, frame.chunks, bytes) = (None, Vec::new(), 0);
            }
            frame.chunks.push(chunk);
            bytes += length;
        }
        messages.push(encode(&Event::Frame(frame)));
        messages
    }
}

impl History {
    fn coded_against(&mut self, bases: usize) -> Chunk {
        let code = || {
            let [tiles, older @ ..] =
                self.states.each_ref().map(|(tiles, _)| tiles.each_ref().map(Tile::planes));
            let checked = bases == 0 || self.version.is_multiple_of(CHECKSUM_EVERY);
            Chunk::builder()
                .x(self.x)
                .y(self.y)
                .version(self.version)
                .maybe_base((bases > 0).then(|| self.version - 1))
                .data(codec::encode(&tiles, &older[..bases]))
                .maybe_checksum(checked.then(|| codec::checksum(&tiles)))
                .build()
        };
        self.coded[bases].get_or_insert_with(code).clone()
    }
}
