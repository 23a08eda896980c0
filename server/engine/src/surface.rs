//! Which cell lies at a place beyond the border, for each way in which edges join.

use lifepool_protocol::common::area;
use lifepool_protocol::{Edges, Size};

use crate::grid::Grid;

/// The cell that is at `place`, which may be outside. None beyond a dead edge.
pub(crate) fn cell_at(
    place: [i32; 2],
    size: Size,
    (edges, shift): (Edges, i16),
) -> Option<[i32; 2]> {
    if edges == Edges::Endless {
        return area::covers(area::ENDLESS, place).then_some(place);
    }
    let sides = [size.width as i32, size.height as i32];
    let laps = [0, 1].map(|axis| place[axis].div_euclid(sides[axis]));
    // The axis that runs along a seam, and how often the seam is crossed.
    let axis = usize::from(matches!(edges, Edges::KleinSides | Edges::ShiftedSides));
    let crossings = laps[1 - axis];
    let mirrored = |axis: usize| sides[axis] - 1 - place[axis];
    let mut cell = place;
    match edges {
        _ if laps == [0, 0] => {}
        Edges::Wrap => {}
        Edges::ShiftedTop | Edges::ShiftedSides => cell[axis] += crossings * i32::from(shift),
        Edges::KleinTop | Edges::KleinSides => {
            if crossings & 1 == 1 {
                cell[axis] = mirrored(axis) - i32::from(shift != 0 && sides[axis] % 2 == 0);
            }
        }
        Edges::Cross => {
            cell = [0, 1].map(|at| if laps[1 - at] % 2 == 0 { place[at] } else { mirrored(at) });
        }
        Edges::Sphere => {
            cell = [0, 1].map(|at| if laps[at] % 2 == 0 { place[at] } else { mirrored(at) });
            if (laps[0] + laps[1]) % 2 != 0 {
                cell = [1, 0].map(|at| cell[at].rem_euclid(sides[at]));
            }
        }
        _ => return None,
    }
    Some([0, 1].map(|axis| cell[axis].rem_euclid(sides[axis])))
}

impl Grid {
    /// The species at `place`, which may be outside.
    pub(crate) fn get_on(&self, border: (Edges, i16), place: [i32; 2]) -> u8 {
        cell_at(place, self.size(), border).map_or(0, |cell| self.get_at(cell))
    }
}
