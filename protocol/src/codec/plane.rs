//! A sparse plane as nested masks: which bands of eight rows, which 8×8 blocks in each band, which
//! rows in each block, and then those rows.

use super::Plane;

/// What a plane with no empty row takes.
pub(super) const MAX_BYTES: usize = 1 + 8 * (1 + 8 * (1 + 8));

fn nonzero(bytes: [u8; 8]) -> u8 {
    bytes.iter().rev().fold(0, |mask, byte| mask << 1 | u8::from(*byte != 0))
}

fn set_bits(mask: u8) -> impl Iterator<Item = usize> {
    (0..8).filter(move |bit| mask >> bit & 1 == 1)
}

pub(super) fn write(plane: &Plane, out: &mut Vec<u8>) {
    let (bands, _) = plane.as_chunks::<8>();
    let block_masks: [u8; 8] = std::array::from_fn(|band| {
        nonzero(bands[band].iter().fold(0, |any, row| any | row).to_le_bytes())
    });
    out.push(nonzero(block_masks));
    for (band, blocks) in bands.iter().zip(block_masks).filter(|(_, blocks)| *blocks != 0) {
        out.push(blocks);
        for block in set_bits(blocks) {
            let rows = band.map(|row| row.to_le_bytes()[block]);
            out.push(nonzero(rows));
            out.extend(rows.iter().filter(|row| **row != 0));
        }
    }
}

/// Flips the bits that [`write`] recorded. Nothing if `bytes` ends early.
pub(super) fn apply(bytes: &mut impl Iterator<Item = u8>, plane: &mut Plane) -> Option<()> {
    for band in set_bits(bytes.next()?) {
        for block in set_bits(bytes.next()?) {
            for row in set_bits(bytes.next()?) {
                plane[band * 8 + row] ^= u64::from(bytes.next()?) << (block * 8);
            }
        }
    }
    Some(())
}
