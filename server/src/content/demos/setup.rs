//! The starts that a demo may have, and what comes of them.

use std::collections::BTreeSet;

use lifepool_engine::{Edges, Grid, Physics, Ruleset, Size, World};
use lifepool_protocol::Refusal;

pub(super) const SIZE: Size = Size { width: 30, height: 20 };
const FRAMES: usize = 40;
/// Rules that are meant to run fast change little in one generation, so their demos skip some.
const SPEED_PER_STEP: u32 = 30;
const MOST_STEPS_PER_FRAME: u32 = 4;
/// A run ends this many frames after its last change.
const STILL_AT_END: usize = 4;

/// A set of cells. Whatever may fall is placed high, and whatever may climb is placed low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Drop,
    Blob,
    /// Half the cells of a patch, by one of several seeds.
    Soup(u8),
    Field,
    /// What has come of a soup after it was left alone for as long as a run lasts.
    Grown,
    /// Touches the field's lower left corner.
    FieldCorner,
    /// One cell wide, and winding.
    Track,
    TrackStart,
    /// Holds what falls into it, and keeps out what spreads towards it from the side.
    Bowl,
    /// A closed wall.
    Ring,
    Corner,
    Floor,
    /// A few cells that stand on the floor.
    Seeds,
}

impl Shape {
    fn has(self, x: u32, y: u32) -> bool {
        let within =
            |left, top, right, bottom| (left..=right).contains(&x) && (top..=bottom).contains(&y);
        let from = |cx: u32, cy: u32| x.abs_diff(cx).pow(2) + y.abs_diff(cy).pow(2);
        match self {
            Self::Drop => from(15, 6) <= 2,
            Self::Blob => from(15, 5) <= 20,
            Self::Soup(seed) => {
                let roll = crc32fast::hash(&[x as u8, y as u8, seed]).wrapping_mul(0x9E37_79B1);
                within(10, 6, 19, 13) && roll >> 31 == 0
            }
            Self::Grown => false,
            Self::Field => within(4, 6, 27, 19),
            Self::FieldCorner => within(2, 17, 4, 19),
            Self::Track => {
                let rows = [4, 10, 16].contains(&y) && within(6, 0, 23, 19);
                rows || within(23, 4, 23, 10) || within(6, 10, 6, 16)
            }
            Self::TrackStart => (x, y) == (6, 4),
            Self::Bowl => (49..81).contains(&from(15, 8)) && y >= 10,
            Self::Ring => (30..56).contains(&from(17, 10)),
            Self::Corner => from(3, 3) <= 2,
            Self::Floor => y >= 17,
            Self::Seeds => y == 16 && x % 6 == 3,
        }
    }
}

/// Shapes and their species. A later one covers an earlier one.
pub(super) type Setup = Vec<(Shape, u8)>;

/// Each frame's species, row by row.
pub(super) struct Run(Vec<Vec<u8>>);

fn cells(species_at: impl Fn(u32, u32) -> u8) -> Vec<u8> {
    (0..SIZE.width * SIZE.height).map(|at| species_at(at % SIZE.width, at / SIZE.width)).collect()
}

impl Run {
    pub(super) fn of(rules: &Ruleset, setup: &[(Shape, u8)]) -> Result<Self, Refusal> {
        let ground = match setup.first() {
            Some(&(Shape::Grown, species)) => {
                Self::of(rules, &[(Shape::Soup(0), species)])?.0.pop()
            }
            _ => None,
        };
        let start = |x, y| match setup.iter().rfind(|(shape, _)| shape.has(x, y)) {
            Some((_, species)) => *species,
            None => ground.as_ref().map_or(0, |cells| cells[(y * SIZE.width + x) as usize]),
        };
        let laws = Physics::new(rules.clone(), Edges::Dead, 0);
        let mut world = World::new(laws, Grid::from_fn(SIZE, start))?;
        let speed = rules.book().speed.unwrap_or_default();
        let steps = (speed / SPEED_PER_STEP).clamp(1, MOST_STEPS_PER_FRAME);
        let frames = (0..=FRAMES).map(|_| {
            let frame = cells(|x, y| world.grid().get(x, y));
            (0..steps).for_each(|_| _ = world.step());
            frame
        });
        Ok(Self(frames.collect()))
    }

    /// Empty space does nothing by itself, so its demo is a stroke of it through a paused world.
    pub(super) fn erasing() -> Self {
        let frames = (0..SIZE.width).map(|reached| {
            cells(|x, y| {
                let is_erased = (0..reached).any(|at| {
                    x.abs_diff(at).pow(2) + y.abs_diff(6 + at.abs_diff(15) / 2).pow(2) <= 5
                });
                u8::from((3..27).contains(&x) && (3..17).contains(&y) && !is_erased)
            })
        });
        Self(frames.collect())
    }

    /// How much happens, counting the cells for which `counts(before, after)` holds. Going on for
    /// long is worth more than a lot at once.
    pub(super) fn activity(&self, enough: usize, counts: impl Fn(u8, u8) -> bool) -> f32 {
        let of_step = |pair: &[Vec<u8>]| {
            let changes = pair[0].iter().zip(&pair[1]).filter(|(a, b)| a != b && counts(**a, **b));
            (changes.take(enough).count() as f32 / enough as f32).sqrt()
        };
        self.0.windows(2).map(of_step).sum::<f32>() / FRAMES as f32
    }

    /// Whether something passed through the cells, and left nearly all of them as they were.
    pub(super) fn leaves_no_trace(&self) -> bool {
        let (Some(first), Some(last)) = (self.0.first(), self.0.last()) else { return false };
        first.iter().zip(last).filter(|(before, after)| before != after).count() <= 4
    }

    /// How many species it ends with that it did not begin with.
    pub(super) fn new_species_at_end(&self) -> usize {
        let species =
            |frame: Option<&Vec<u8>>| BTreeSet::from_iter(frame.into_iter().flatten().copied());
        species(self.0.last()).difference(&species(self.0.first())).count()
    }

    /// In how many cells it ends differently from `other`, leaving out those that are `ignored`.
    /// Only squares of like cells count, so chaos that was merely stirred counts for little.
    pub(super) fn difference(&self, other: &Self, ignored: u8) -> usize {
        let (Some(own), Some(other)) = (self.0.last(), other.0.last()) else { return 0 };
        let width = SIZE.width as usize;
        let is_plain = |cells: &[u8], at: usize| {
            [1, width, width + 1].iter().all(|by| cells.get(at + by) == cells.get(at))
        };
        let differs = |at: &usize| own[*at] != other[*at] && own[*at] != ignored;
        (0..own.len())
            .filter(differs)
            .filter(|at| is_plain(own, *at) && is_plain(other, *at))
            .count()
    }

    pub(super) fn digits(&self, rules: &Ruleset) -> Vec<String> {
        let last_change = self.0.windows(2).rposition(|pair| pair[0] != pair[1]).unwrap_or(0);
        let digits = |frame: &Vec<u8>| crate::content::digits::write(frame.iter().copied(), rules);
        self.0.iter().take(last_change + 2 + STILL_AT_END).map(digits).collect()
    }
}
