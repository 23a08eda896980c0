//! The cells of small worlds as hexadecimal digits: one for each, or two above 16 species.

use lifepool_engine::Ruleset;
use lifepool_protocol::limits::MAX_SPECIES;

pub(super) fn write(cells: impl Iterator<Item = u8>, rules: &Ruleset) -> String {
    let skipped = usize::from(rules.palette().species.len() <= MAX_SPECIES);
    let digits = cells.flat_map(|species| [species >> 4, species & 0xf].into_iter().skip(skipped));
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}

/// So many cells in either form, whatever the rules are now.
pub(super) fn read(text: &str, cells: usize) -> Option<Vec<u8>> {
    let width = [1, 2].into_iter().find(|width| text.len() == width * cells)?;
    let species = |digits: &[u8]| {
        digits.iter().try_fold(0, |all, it| Some(all << 4 | char::from(*it).to_digit(16)? as u8))
    };
    text.as_bytes().chunks(width).map(species).collect()
}
