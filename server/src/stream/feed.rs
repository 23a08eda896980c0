//! Turns successive grids into frames.
//!
//! Only the chunks that somebody is sent are looked at, and each is coded at most once for each
//! kind of receiver. All that is kept for a client is a [`Bookmark`].

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use bytes::Bytes;
use lifepool_engine::{Grid, Pyramid, Tile};
use lifepool_protocol::codec::{self, CHUNK_TILES};
use lifepool_protocol::{Chunk, Event, Frame, Pane, encode};
use rayon::prelude::*;

use super::subscription::{Extent, Panes};

/// A socket's write buffer stays as large as the largest message, so frames are cut near this.
const PIECE_BYTES: usize = 32 * 1024;
/// What a chunk's fields add to its data, at most.
const CHUNK_OVERHEAD: usize = 64;
const CHECKSUM_EVERY: u64 = 32;
/// Below this many chunks, coding them on one thread is faster.
const CHUNKS_PER_THREAD: usize = 8;
/// After this many captures, a chunk that nobody is sent is forgotten, and so is when a client
/// began to follow. All who keep up then have the same bookmark.
const MEMORY: Capture = 64;
/// In a larger pane of an endless world, chunks are found from the cells and not from the pane.
const MAX_CHUNKS_SEARCHED: u32 = 256;

/// Counts the grids that a feed has been shown.
type Capture = u64;
/// A chunk's level, column and row.
type Place = (u8, u32, u32);

const TILES: usize = (CHUNK_TILES * CHUNK_TILES) as usize;

/// A client has been sent these panes of every capture from `first` to `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bookmark {
    first: Capture,
    last: Capture,
    panes: Panes,
}

/// What brings a client up to the latest capture, and its bookmark afterwards.
pub(super) struct Delivery {
    pub(super) messages: Vec<Bytes>,
    pub(super) bookmark: Bookmark,
}

pub(super) struct Feed {
    highest: Pyramid,
    sampled: Pyramid,
    extent: Extent,
    /// The first capture of this size and kind.
    since: Capture,
    latest: Capture,
    /// By place, and by whether their dots are samples.
    chunks: HashMap<(Place, bool), ChunkVersions>,
}

impl Default for Feed {
    fn default() -> Self {
        let (highest, extent, since, latest, chunks) = Default::default();
        Self { highest, sampled: Pyramid::keeping_density(), extent, since, latest, chunks }
    }
}

struct ChunkVersions {
    /// The first and the last capture at which it was looked at.
    born: Capture,
    seen: Capture,
    version: u64,
    /// The latest three versions, and the captures that brought them. The newest is first.
    states: [([Tile; TILES], Capture); 3],
    /// The latest version, coded against none, one and both of the others.
    coded: [OnceLock<Chunk>; 3],
}

fn is_among(panes: &[Option<Pane>], (level, x, y): Place) -> bool {
    panes.iter().flatten().any(|pane| pane.has(level, x, y))
}

fn is_empty(tiles: [&Tile; TILES]) -> bool {
    tiles.iter().all(|tile| tile.planes().is_empty())
}

/// `grid` is that of the chunk's level.
fn chunk_of(grid: &Grid, (level, x, y): Place) -> [&Tile; TILES] {
    let origin = if grid.is_endless() { Pane::endless_origin(level) } else { 0 };
    grid.chunk_at([x, y].map(|at| at as i32 - origin as i32))
}

impl Feed {
    pub(super) fn capture(&mut self, grid: &Grid) {
        self.latest += 1;
        self.highest.show(grid);
        self.sampled.show(grid);
        let (size, is_endless) = (grid.size(), grid.is_endless());
        if (size, is_endless) != (self.extent.size, self.extent.is_endless) {
            (self.since, self.chunks) = (self.latest, HashMap::new());
        }
        self.extent =
            Extent { size, is_endless, bounds: is_endless.then(|| grid.bounds()).flatten() };
        if self.latest.is_multiple_of(MEMORY) {
            self.chunks.retain(|_, ChunkVersions { seen, states: [(tiles, changed), ..], .. }| {
                let is_gone = is_endless && is_empty(tiles.each_ref());
                (if is_gone { *changed } else { *seen }) + MEMORY > self.latest
            });
        }
    }

    pub(super) fn extent(&self) -> Extent {
        self.extent
    }

    /// The messages of `frame`, with what the owner of `bookmark` lacks of `panes` added.
    pub(super) fn deliver(
        &mut self,
        bookmark: Option<Bookmark>,
        panes: Panes,
        density: bool,
        mut frame: Frame,
    ) -> Delivery {
        // Of an endless world, a client may hold cells whose end has been forgotten since.
        let remembered =
            if self.extent.is_endless { self.latest.saturating_sub(MEMORY - 1) } else { 0 };
        let bookmark = bookmark.filter(|bookmark| bookmark.last >= self.since.max(remembered));
        let same_panes = bookmark.filter(|bookmark| bookmark.panes == panes);
        frame.reset = bookmark.is_none().then_some(self.extent.size);
        (frame.endless, frame.bounds) =
            (bookmark.is_none() && self.extent.is_endless, self.extent.bounds);
        frame.panes = same_panes.is_none().then(|| panes.into_iter().flatten().collect());
        let unbroken = same_panes.filter(|bookmark| bookmark.last + 1 == self.latest);
        let first = unbroken.map_or(self.latest, |bookmark| bookmark.first);

        let mut wanted = Vec::new();
        for (index, pane) in panes.into_iter().flatten().enumerate() {
            // Full detail is the same for all.
            let is_sampled = density && pane.level > 0;
            let places =
                self.places_in(pane, is_sampled).into_iter().map(|(x, y)| (pane.level, x, y));
            for place in places.filter(|place| !is_among(&panes[..index], *place)) {
                let holder = bookmark.filter(|bookmark| is_among(&bookmark.panes, place));
                let key = (place, is_sampled);
                wanted.extend(self.refresh(key).bases_for(holder).map(|bases| (key, bases)));
            }
        }
        let code = |(key, bases): &(_, usize)| Some(self.chunks.get(key)?.coded(key.0, *bases));
        let chunks = wanted.par_iter().with_min_len(CHUNKS_PER_THREAD).filter_map(code).collect();
        let first = first.max(self.latest.saturating_sub(MEMORY));
        Delivery {
            messages: in_pieces(frame, chunks),
            bookmark: Bookmark { first, last: self.latest, panes },
        }
    }

    /// Those of its chunks that may have to be sent. Most of an endless world has never had a cell.
    fn places_in(&mut self, pane: Pane, is_sampled: bool) -> Vec<(u32, u32)> {
        if !self.extent.is_endless {
            return pane.places().collect();
        }
        let pyramid = if is_sampled { &mut self.sampled } else { &mut self.highest };
        let (grid, origin) = (pyramid.level(pane.level), Pane::endless_origin(pane.level));
        if pane.columns.saturating_mul(pane.rows) <= MAX_CHUNKS_SEARCHED {
            let matters = |&(x, y): &(u32, u32)| {
                self.chunks.contains_key(&((pane.level, x, y), is_sampled))
                    || !is_empty(chunk_of(grid, (pane.level, x, y)))
            };
            return pane.places().filter(matters).collect();
        }
        let occupied = grid.occupied_chunks().into_iter();
        let occupied = occupied.map(|chunk| chunk.map(|at| origin.wrapping_add_signed(at)));
        let known = self.chunks.keys().filter(|key| key.1 == is_sampled).map(|key| key.0);
        let all = occupied.map(|[x, y]| (pane.level, x, y)).chain(known);
        let inside = all.filter(|&(level, x, y)| pane.has(level, x, y)).map(|(_, x, y)| (x, y));
        BTreeSet::from_iter(inside).into_iter().collect()
    }

    fn refresh(&mut self, key @ (place, is_sampled): (Place, bool)) -> &ChunkVersions {
        let chunk = self.chunks.entry(key).or_insert_with(|| ChunkVersions::empty(self.latest));
        if std::mem::replace(&mut chunk.seen, self.latest) != self.latest {
            let pyramid = if is_sampled { &mut self.sampled } else { &mut self.highest };
            let tiles = chunk_of(pyramid.level(place.0), place);
            if tiles != chunk.states[0].0.each_ref() {
                chunk.states.rotate_right(1);
                chunk.states[0] = (tiles.map(Tile::clone), self.latest);
                (chunk.version, chunk.coded) = (chunk.version + 1, Default::default());
            }
        }
        chunk
    }
}

fn in_pieces(mut frame: Frame, chunks: Vec<Chunk>) -> Vec<Bytes> {
    let (mut messages, mut bytes) = (Vec::new(), 0);
    for chunk in chunks {
        let length = chunk.data.len() + CHUNK_OVERHEAD;
        if bytes > 0 && bytes + length > PIECE_BYTES {
            let mut piece = frame.clone();
            (piece.more, piece.cursors) = (true, None);
            messages.push(encode(&Event::Frame(piece)));
            (frame.reset, frame.panes, frame.chunks, bytes) = (None, None, Vec::new(), 0);
            frame.endless = false;
        }
        frame.chunks.push(chunk);
        bytes += length;
    }
    messages.push(encode(&Event::Frame(frame)));
    messages
}

impl ChunkVersions {
    /// As a replica has a chunk that is new to it.
    fn empty(born: Capture) -> Self {
        let tiles = Grid::default().chunk(0, 0).map(Tile::clone);
        let states = std::array::from_fn(|_| (tiles.clone(), 0));
        Self { born, seen: 0, version: 0, states, coded: Default::default() }
    }

    /// How many older versions a client holds, unless it has the latest. `holder` is its bookmark,
    /// if that takes this chunk in.
    fn bases_for(&self, holder: Option<Bookmark>) -> Option<usize> {
        let [newest, older, _] = self.states.each_ref().map(|(_, capture)| *capture);
        match holder {
            None => (self.version > 0).then_some(0),
            Some(Bookmark { last, .. }) if last < self.born || last < older => Some(0),
            Some(Bookmark { last, .. }) if last >= newest => None,
            // It holds two if the newer of them reached it as a delta.
            Some(Bookmark { first, .. }) => Some(if older > first.max(self.born) { 2 } else { 1 }),
        }
    }

    fn coded(&self, (level, x, y): Place, bases: usize) -> Chunk {
        let code = || {
            let [tiles, older @ ..] =
                self.states.each_ref().map(|(tiles, _)| tiles.each_ref().map(Tile::planes));
            let checked = bases == 0 || self.version.is_multiple_of(CHECKSUM_EVERY);
            Chunk::builder()
                .level(level)
                .x(x)
                .y(y)
                .version(self.version)
                .maybe_base((bases > 0).then(|| self.version - 1))
                .data(codec::encode(&tiles, &older[..bases]))
                .maybe_checksum(checked.then(|| codec::checksum(&tiles)))
                .build()
        };
        self.coded[bases].get_or_init(code).clone()
    }
}

#[cfg(test)]
mod tests {
    use lifepool_engine::{Edit, Size};
    use lifepool_protocol::common::area;
    use lifepool_protocol::{Area, Edges, NewWorld, Replica, decode};

    use super::*;

    const SIZE: Size = Size { width: 600, height: 300 };

    fn any_panes(random: &mut fastrand::Rng) -> Panes {
        let mut pane = || {
            let (x, y) = (random.u32(..SIZE.width), random.u32(..SIZE.height));
            let (width, height) = (random.u32(1..=SIZE.width - x), random.u32(1..=SIZE.height - y));
            Some(Pane::over(Area { x: x as i32, y: y as i32, width, height }, random.u8(..3)))
        };
        [pane(), pane(), None, None]
    }

    /// Blinkers, so that the version before last is what most deltas name.
    fn blinkers(seed: u32) -> Grid {
        Grid::from_fn(SIZE, |x, y| {
            u8::from(x % 50 < 3 && y % 50 == 5 + seed && x / 256 != seed % 3)
        })
    }

    #[test]
    fn a_replica_of_an_endless_world_loses_what_has_flown_away_and_so_does_the_feed() {
        let request =
            NewWorld::builder().edges(Edges::Endless).rules("Life").scene("glider").build();
        let mut world = crate::content::settings::resolve(&request, 4096).unwrap().1;
        let panes = [Some(Pane::over_endless(area::ENDLESS, 0)), None, None, None];
        let (mut feed, mut clients) =
            (Feed::default(), [1, 3, 63, 64, 150].map(|every| (every, Replica::default(), None)));
        for number in 0..600 {
            (0..301).for_each(|_| _ = world.step());
            feed.capture(world.grid());
            for (_, replica, bookmark) in clients.iter_mut().filter(|it| number % it.0 == 0) {
                let frame = Frame::builder().number(number).generation(0).build();
                let delivery = feed.deliver(*bookmark, panes, false, frame);
                *bookmark = Some(delivery.bookmark);
                let Ok(Event::Frame(frame)) = decode(&delivery.messages[0]) else { unreachable!() };
                replica.apply(&frame).unwrap();
                assert_eq!(frame.bounds, world.grid().bounds());
                assert_eq!(
                    replica.to_rle(world.laws().rules.palette(), Edges::Endless),
                    world.scene().to_rle()
                );
            }
            assert!(feed.chunks.len() < 120);
        }
    }

    #[test]
    fn replicas_that_wander_and_stall_are_right_whenever_they_are_sent_a_frame() {
        let request = NewWorld::builder().width(SIZE.width).height(SIZE.height).build();
        let (mut world, mut random) = (
            crate::content::settings::resolve(&request, 4096).unwrap().1,
            fastrand::Rng::with_seed(1),
        );
        let mut feed = Feed::default();
        let mut truths = [Pyramid::default(), Pyramid::keeping_density()];
        let mut clients = [(); 3].map(|()| (Replica::default(), None, any_panes(&mut random), 0));
        for number in 0..1500 {
            match random.u8(..100) {
                0 => world.apply(&Edit::Replace(blinkers(random.u32(..9)))),
                1..70 => _ = world.step(),
                _ => {}
            }
            feed.capture(world.grid());
            for (index, (replica, bookmark, panes, stalled_until)) in clients.iter_mut().enumerate()
            {
                let (density, truth) = (index % 2 == 1, &mut truths[index % 2]);
                truth.show(world.grid());
                match random.u8(..200) {
                    0 => *stalled_until = number + 150,
                    1..12 => *stalled_until = number + random.u64(1..4),
                    12..24 => *panes = any_panes(&mut random),
                    _ => {}
                }
                if number < *stalled_until {
                    continue;
                }
                let frame = Frame::builder().number(number).generation(0).build();
                let delivery = feed.deliver(*bookmark, *panes, density, frame);
                *bookmark = Some(delivery.bookmark);
                for message in delivery.messages {
                    let Ok(Event::Frame(frame)) = decode(&message) else { unreachable!() };
                    replica.apply(&frame).unwrap();
                }
                for (level, (x, y)) in
                    panes.iter().flatten().flat_map(|it| it.places().map(|at| (it.level, at)))
                {
                    let held = replica.chunk(level, x, y).cloned().unwrap_or_default();
                    let expected = truth.level(level).chunk(x, y).map(Tile::planes);
                    assert_eq!(
                        codec::checksum(&held.each_ref().map(Vec::as_slice)),
                        codec::checksum(&expected)
                    );
                }
            }
        }
    }
}
