//! Predicts what becomes of one cell in the next step, for the inspector.

use lifepool_protocol::Edges;

use super::chance::Dice;
use super::swap::PREFERENCE;
use crate::grid::Grid;
use crate::rules::{OFFSETS, opposite};
use crate::scene::Physics;
use crate::surface::cell_at;
use crate::tile::BLANK;

pub(crate) struct Prediction {
    pub(crate) species: u8,
    /// Its neighbours' species, row by row.
    pub(crate) around: [u8; 8],
    /// The place of the rule that it follows, among the species' rules.
    pub(crate) fires: Option<usize>,
    /// The first rule that holds, and whose roll fails.
    pub(crate) failed_roll: Option<usize>,
    /// The neighbour that this rule asks to swap.
    pub(crate) asks: Option<usize>,
    /// The neighbour that it accepts a swap from, and the place of that one's rule.
    pub(crate) accepts: Option<(usize, usize)>,
    pub(crate) next: u8,
    /// Under the rules of a family, what decides that.
    pub(crate) reason: Option<String>,
}

struct Predictor<'a> {
    grid: &'a Grid,
    laws: &'a Physics,
    dice: Dice,
}

impl Prediction {
    /// Of a cell inside `grid`, which is at `generation`.
    pub(crate) fn of(cell: [i32; 2], grid: &Grid, laws: &Physics, generation: u64) -> Self {
        let predictor = Predictor { grid, laws, dice: Dice::new(laws.seed, generation) };
        let mut own = predictor.follow_rules(cell);
        if let Some(family) = laws.rules.family() {
            let around = |offset| predictor.species_beside(cell, offset);
            own.next = family.next(&around, generation);
            own.reason = Some(family.reason(&around, generation));
        }
        own.accepts = predictor.accepted_by(cell);
        let is_granted = |asked: &usize| {
            let answer = predictor.neighbour(cell, *asked).and_then(|it| predictor.accepted_by(it));
            answer.is_some_and(|(accepted, _)| accepted == opposite(*asked))
        };
        if let Some(partner) = own.asks.filter(is_granted).or(own.accepts.map(|it| it.0)) {
            own.next = own.around[partner];
        }
        own
    }
}

impl Predictor<'_> {
    fn species_beside(&self, [x, y]: [i32; 2], [dx, dy]: [i32; 2]) -> u8 {
        self.grid.get_on(self.laws.border(), [x + dx, y + dy])
    }

    /// The one to swap with. There is none beyond a dead or a twisted edge.
    fn neighbour(&self, [x, y]: [i32; 2], neighbour: usize) -> Option<[i32; 2]> {
        let ([dx, dy], edges) = (OFFSETS[neighbour], self.laws.edges);
        let edges = if edges.is_twisted() { Edges::Dead } else { edges };
        cell_at([x + dx, y + dy], self.grid.size(), (edges, 0))
    }

    fn directions(&self, y: i32) -> impl Iterator<Item = usize> {
        let leans_left = self.dice.leans_left(y);
        PREFERENCE.into_iter().flat_map(move |[a, b]| if leans_left { [a, b] } else { [b, a] })
    }

    /// As if nothing swapped.
    fn follow_rules(&self, [x, y]: [i32; 2]) -> Prediction {
        let inside: [_; 8] =
            std::array::from_fn(|at| self.neighbour([x, y], at).map(|cell| self.grid.get_at(cell)));
        let (species, around) =
            (self.grid.get_at([x, y]), OFFSETS.map(|offset| self.species_beside([x, y], offset)));
        let (fires, failed_roll, asks, accepts, reason) = Default::default();
        let mut it = Prediction {
            species,
            around,
            fires,
            failed_roll,
            asks,
            accepts,
            next: species,
            reason,
        };
        for (position, rule) in self.laws.rules.of(species).iter().enumerate() {
            let partner = rule.swap.as_ref().map(|swap| {
                let suits = |at: usize| inside[at].is_some_and(|it| swap.with.contains(it));
                self.directions(y).find(|at| swap.among.contains(*at) && suits(*at))
            });
            if !rule.holds_with(around) || partner == Some(None) {
                continue;
            }
            let mut cell = BLANK;
            cell[0] = 1;
            rule.odds.inspect(|odds| self.dice.roll(&mut cell, [x, y], position, *odds));
            if cell[0] == 1 {
                (it.fires, it.asks, it.next) = (Some(position), partner.flatten(), rule.to);
                break;
            }
            it.failed_roll.get_or_insert(position);
        }
        it
    }

    fn accepted_by(&self, cell: [i32; 2]) -> Option<(usize, usize)> {
        let own = self.laws.rules.has_swaps().then(|| self.follow_rules(cell))?;
        if own.asks.is_some() || own.next != own.species {
            return None;
        }
        self.directions(cell[1]).find_map(|direction| {
            let theirs = self.follow_rules(self.neighbour(cell, opposite(direction))?);
            (theirs.asks == Some(direction)).then_some((opposite(direction), theirs.fires?))
        })
    }
}
