//! Which cells a challenge lets a player place, and how many.

use lifepool_protocol::common::area;
use lifepool_protocol::limits::MAX_ALLOWED_CELLS;
use lifepool_protocol::{Allow, Area, Challenge, ErrorCode, Refusal};

use super::{faulty, unknown, zone};
use crate::cells::Cell;
use crate::scene::Scene;

#[derive(Debug)]
pub(super) struct Allowance {
    pub(super) species: u8,
    pub(super) area: Area,
    written: Allow,
}

/// Two may be for the same species in zones that overlap.
#[derive(Debug)]
pub(super) struct Allowances(pub(super) Vec<Allowance>);

impl Allowance {
    fn covers(&self, (x, y, species): Cell) -> bool {
        species == self.species && area::covers(self.area, [x.into(), y.into()])
    }

    fn words(&self) -> String {
        let Allow { species, cells, zone, .. } = &self.written;
        let place = zone.as_ref().map_or(String::new(), |zone| format!(" in “{zone}”"));
        format!("{cells} {species}{place}")
    }
}

impl Allowances {
    pub(super) fn new(challenge: &Challenge, start: &Scene) -> Result<Self, Refusal> {
        let names: Vec<_> = start.laws.rules.palette().species.iter().map(|it| &*it.name).collect();
        let check = |allow: &Allow| match names.iter().position(|name| *name == allow.species) {
            None => Err(unknown("species", &allow.species, names.clone())),
            Some(0) => {
                Err(faulty(format!("“{}” is empty space, which cannot be placed.", names[0])))
            }
            _ if !(1..=MAX_ALLOWED_CELLS).contains(&allow.cells) => Err(faulty(format!(
                "An allowance is 1 to {MAX_ALLOWED_CELLS} cells, not {}.",
                allow.cells
            ))),
            Some(species) => {
                let area = zone(allow.zone.as_deref(), challenge, start)?;
                Ok(Allowance { species: species as u8, area, written: allow.clone() })
            }
        };
        challenge.allow.iter().map(check).collect::<Result<_, _>>().map(Self)
    }

    /// A bit for each allowance that could pay for the cell.
    fn payers(&self, cell: Cell) -> usize {
        (0..self.0.len()).filter(|at| self.0[*at].covers(cell)).map(|at| 1 << at).sum()
    }

    pub(super) fn admit(&self, cell: Cell) -> bool {
        self.payers(cell) != 0
    }

    fn why_not(&self, (x, y, _): Cell) -> Refusal {
        let message = format!("That cannot be placed at {x}, {y}. You may place {}.", self.words());
        ErrorCode::Forbidden.because(message)
    }

    /// For somebody who sees the place, and needs no numbers.
    pub(super) fn why_not_drawn(&self, species: u8) -> Refusal {
        let own = || self.0.iter().filter(|it| it.species == species).map(|it| &it.written);
        let zones: Vec<_> =
            own().filter_map(|it| Some(format!("“{}”", it.zone.as_ref()?))).collect();
        ErrorCode::Forbidden.because(match own().next() {
            Some(allow) => {
                format!("You can place {} only in {}.", allow.species, zones.join(" or "))
            }
            None => format!("That species cannot be placed here. You may place {}.", self.words()),
        })
    }

    fn words(&self) -> String {
        self.0.iter().map(Allowance::words).collect::<Vec<_>>().join(", and ")
    }

    /// The cells can be shared out if no set of allowances has more that only it could pay for.
    pub(super) fn check(&self, placed: &[Cell]) -> Result<(), Refusal> {
        let mut by_payers = vec![0; 1 << self.0.len()];
        for cell in placed {
            match self.payers(*cell) {
                0 => return Err(self.why_not(*cell)),
                payers => by_payers[payers] += 1,
            }
        }
        for set in 1..by_payers.len() {
            let subsets = by_payers.iter().enumerate().filter(|(payers, _)| payers & !set == 0);
            let needed: u32 = subsets.map(|(_, cells)| cells).sum();
            let members =
                || (0..self.0.len()).filter(|at| set >> at & 1 == 1).map(|at| &self.0[at]);
            if needed > members().map(|it| it.written.cells).sum() {
                let allowed = members().map(Allowance::words).collect::<Vec<_>>().join(", and ");
                return Err(ErrorCode::Forbidden
                    .because(format!("That makes {needed} cells, and you may place {allowed}.")));
            }
        }
        Ok(())
    }

    /// The cells with the least choice go first, each to the first allowance that has room.
    pub(super) fn used(&self, placed: &[Cell]) -> Vec<u32> {
        let mut payers: Vec<_> = placed.iter().map(|cell| self.payers(*cell)).collect();
        payers.sort_by_key(|payers| payers.count_ones());
        let mut used = vec![0; self.0.len()];
        for payers in payers {
            let mut able = (0..used.len()).filter(|at| payers >> at & 1 == 1);
            let with_room = able.clone().find(|at| used[*at] < self.0[*at].written.cells);
            with_room.or(able.next()).into_iter().for_each(|at| used[at] += 1);
        }
        used
    }
}
