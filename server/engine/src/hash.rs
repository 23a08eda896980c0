//! Hashes that stored histories depend on, so they never change.

/// SplitMix64's output function.
#[inline(always)]
pub(crate) fn mix(z: u64) -> u64 {
    let z = multiplied(z);
    z ^ z >> 31
}

/// All of [`mix`] but its last round.
#[inline(always)]
pub(crate) fn multiplied(z: u64) -> u64 {
    let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB)
}

/// Species are known by this.
pub(crate) fn hash(text: &str) -> u64 {
    text.bytes().fold(text.len() as u64, |hash, byte| mix(hash ^ u64::from(byte)))
}
