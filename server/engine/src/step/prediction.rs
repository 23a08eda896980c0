//! Predicts which rule one cell follows in the next step, for the inspector.

use lifepool_protocol::Edges;

use super::chance::Dice;
use crate::grid::Grid;
use crate::scene::Physics;
use crate::species::MAX_SPECIES;
use crate::tile::BLANK;

pub(crate) struct Prediction {
    pub(crate) species: u8,
    /// By species.
    pub(crate) neighbours: [u8; MAX_SPECIES],
    /// Its place among the species' rules.
    pub(crate) fires: Option<usize>,
    /// The first rule that holds, and whose roll fails.
    pub(crate) failed_roll: Option<usize>,
    pub(crate) next: u8,
}

impl Prediction {
    /// Of a cell inside `grid`, which is at `generation`.
    pub(crate) fn of([x, y]: [u32; 2], grid: &Grid, laws: &Physics, generation: u64) -> Self {
        let size = grid.size();
        let beside = |at: u32, by: i32, side: u32| match laws.edges {
            Edges::Wrap => (at + side).wrapping_add_signed(by) % side,
            _ => at.wrapping_add_signed(by),
        };
        let mut neighbours = [0; MAX_SPECIES];
        for (dx, dy) in
            (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))).filter(|by| *by != (0, 0))
        {
            neighbours
                [usize::from(grid.get(beside(x, dx, size.width), beside(y, dy, size.height)))] += 1;
        }
        let species = grid.get(x, y);
        let mut prediction =
            Self { species, neighbours, fires: None, failed_roll: None, next: species };
        let rules = laws.rules.of(species).iter().enumerate();
        for (position, rule) in rules.filter(|(_, rule)| rule.holds_with(&neighbours)) {
            let mut cell = BLANK;
            cell[0] = 1;
            rule.odds.inspect(|odds| {
                Dice::new(laws.seed, generation).roll(&mut cell, (x, y), position, *odds)
            });
            if cell[0] == 1 {
                (prediction.fires, prediction.next) = (Some(position), rule.to);
                break;
            }
            prediction.failed_roll.get_or_insert(position);
        }
        prediction
    }
}
