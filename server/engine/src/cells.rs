//! Lists of single cells, for the few that a player places in a game.

use lifepool_protocol::common::area;
use lifepool_protocol::{Area, Ghost};

use crate::edit::{Edit, Patch};
use crate::ghost::ghost;
use crate::grid::Grid;
use crate::place::Place;
use crate::runs::{Run, runs_in, words_of};
use crate::tile::differences;

/// Its column, its row and its species.
pub type Cell = (u16, u16, u8);

/// The runs lie in a world that is not endless.
pub(crate) fn cells_in(runs: impl Iterator<Item = Run>) -> impl Iterator<Item = Cell> {
    runs.flat_map(|(x, y, length, species)| {
        (0..length).map(move |at| (x as u16 + at, y as u16, species))
    })
}

/// Of all of a world of this grid's size.
pub(crate) fn picture(grid: &Grid, runs: impl Iterator<Item = Run>) -> Ghost {
    ghost(area::whole(grid.size()), runs, usize::MAX - 1)
}

impl Edit {
    /// The stroke that sets these cells.
    pub fn of_cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        let runs = cells.into_iter().map(|(x, y, species)| (x.into(), y.into(), 1, species));
        Self::Paint(Patch { runs: runs.collect() })
    }
}

impl Grid {
    /// Its own cells where `other`, which has the same size, has others.
    pub(crate) fn cells_unlike(&self, other: &Self) -> Vec<Cell> {
        let mut places = self.places_unlike(other);
        places.sort();
        let of_tile = places.into_iter().flat_map(|place| {
            let own = self.at(place).planes();
            cells_in(runs_in(own, differences(own, other.at(place).planes()), place.corner()))
        });
        of_tile.collect()
    }

    /// How many cells of `area` have one of these species.
    pub(crate) fn count_in(&self, area: Area, counted: &[u8]) -> u32 {
        let rows = area.y..area.y + area.height as i32;
        let words = rows.flat_map(|y| words_of(self, area.x..area.x + area.width as i32, y));
        let count = |(place, row, cells): (Place, usize, u64)| -> u32 {
            let tile = self.at(place);
            let present = counted.iter().copied().filter(|species| tile.may_hold(*species));
            let of_species = |species: u8| {
                let planes = tile.planes().iter().enumerate();
                planes.fold(cells, |cells, (bit, plane)| match species >> bit & 1 {
                    1 => cells & plane[row],
                    _ => cells & !plane[row],
                })
            };
            present.map(|species| of_species(species).count_ones()).sum()
        };
        words.map(count).sum()
    }
}
