//! Steps a tile under the rules of any family.

use lifepool_protocol::codec::{MAX_PLANES, Plane};

use super::padded_tile::{Bitboard, EMPTY, ROWS, gather, neighbour_plane};
use super::surroundings::Surroundings;
use super::tile::Step;
use super::{range, shape, table};
use crate::families::{Aging, Family, KILLER, LifeTest, Neighbourhood};
use crate::rules::OFFSETS;
use crate::tile::{BLANK, SIDE, cells_of, plane_at};

pub(super) struct Kernel {
    boards: [Bitboard; MAX_PLANES],
    shape: shape::Kernel,
    range: range::Kernel,
}

/// What a kernel has written.
pub(super) struct Written {
    pub(super) planes: usize,
    /// In tiles of the fused kernel.
    pub(super) cost: u64,
}

impl Kernel {
    pub(super) fn new() -> Self {
        Self { boards: [EMPTY; MAX_PLANES], shape: shape::Kernel::NEW, range: range::Kernel::NEW }
    }

    /// Writes the next cells of the tile at `corner`, and anything beyond its extent.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        family: &Family,
        step: &Step,
        (around, corner): (&Surroundings, [i32; 2]),
        next: &mut [Plane; MAX_PLANES],
    ) -> Written {
        let boards = &mut self.boards[..around.depth()];
        if !family.is_range() {
            for (bit, board) in boards.iter_mut().enumerate() {
                gather(around, bit, board);
            }
        }
        let (tests, aging) = match family {
            Family::Table(tree) => return table::step(tree, boards, around.extent, next),
            Family::Living { .. } if boards.is_empty() && !step.looks_across_edges => {
                return Written { planes: 0, cost: 0 };
            }
            Family::Living { tests, aging } => (tests, *aging),
        };
        let (own, width) = (around.centre().planes(), around.extent.width);
        let (lives, cost) = match LifeTest::of(tests, step.generation) {
            LifeTest::Range(rule) => self.range.lives(rule, step, around, corner),
            LifeTest::Shape(_, circuit) => {
                let deciding =
                    if let Aging::Marks(_) = aging { boards.len().min(1) } else { boards.len() };
                self.shape.lives(circuit, &cells_if_any(1, &boards[..deciding]), width)
            }
        };
        let planes = match aging {
            Aging::Fading(states) => fade(own, &lives, states, next),
            Aging::Marks(on) => mark(own, &lives, &beside_killers(boards, on, width), next),
        };
        Written { planes, cost: cost + planes as u64 }
    }
}

/// The cells of a species, which the planes need not be deep enough for.
#[inline(always)]
pub(super) fn cells_if_any<const N: usize>(species: u8, planes: &[[u64; N]]) -> [u64; N] {
    if u32::from(species) >> planes.len() == 0 {
        cells_of(species, planes, [u64::MAX; N])
    } else {
        [0; N]
    }
}

/// Adds 1 to each cell that is neither empty nor lives on. Returns how many planes it wrote.
#[inline(always)]
fn fade(own: &[Plane], lives: &Plane, states: usize, next: &mut [Plane; MAX_PLANES]) -> usize {
    if states == 2 {
        next[0] = *lives;
        return 1;
    }
    let (void, alive) = (cells_if_any(0, own), cells_if_any(1, own));
    let (last, mut carry) = (cells_if_any((states - 1) as u8, own), BLANK);
    for y in 0..SIDE {
        carry[y] = !void[y] & !(alive[y] & lives[y]) | void[y] & lives[y];
    }
    let depth = MAX_PLANES.min(own.len() + 1);
    for (bit, plane) in next[..depth].iter_mut().enumerate() {
        let old = plane_at(own, bit);
        for y in 0..SIDE {
            plane[y] = (old[y] ^ carry[y]) & !last[y];
            carry[y] &= old[y];
        }
    }
    depth
}

#[inline(always)]
fn beside_killers(boards: &[Bitboard], on: Neighbourhood, width: usize) -> Plane {
    let (killers, mut cells): ([u64; 2 * ROWS], _) = (cells_if_any(KILLER, boards), BLANK);
    for (neighbour, offset) in OFFSETS.into_iter().enumerate() {
        if on.has(offset) && crate::tile::any(&killers) {
            let seen = neighbour_plane(&killers, neighbour, width);
            for y in 0..SIDE {
                cells[y] |= seen[y];
            }
        }
    }
    cells
}

/// The table of [`Aging::next`] for marks, bit by bit. Returns how many planes it wrote.
#[inline(always)]
fn mark(own: &[Plane], lives: &Plane, doomed: &Plane, next: &mut [Plane; MAX_PLANES]) -> usize {
    let [ones, twos, fours] = [plane_at(own, 0), plane_at(own, 1), plane_at(own, 2)];
    for y in 0..SIDE {
        let (alive, two, four) = (ones[y], twos[y], fours[y]);
        let (born, dies) = (!alive & lives[y] & !(two & four), alive & (!lives[y] | doomed[y]));
        let (stays, is_marked) = (!(born | dies), two | four);
        next[0][y] = born | alive & !dies;
        next[1][y] = stays & two | born & four | dies & !is_marked;
        next[2][y] = stays & four | dies & is_marked;
    }
    3
}
