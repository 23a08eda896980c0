//! Making keys, and knowing them again.

use lifepool_protocol::{ErrorCode, Keys, Refusal};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

/// Stands for a key, and does not give it away.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct KeyDigest([u8; 32]);

impl KeyDigest {
    pub(crate) fn of(key: &str) -> Self {
        Self(Sha256::digest(key).into())
    }

    /// In constant time, whatever the lengths of the keys.
    pub(crate) fn matches(self, other: Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

/// Stands for a secret, and does not give it away.
pub(crate) fn fingerprint(secret: &str) -> u64 {
    let KeyDigest(digest) = KeyDigest::of(secret);
    u64::from_le_bytes(std::array::from_fn(|at| digest[at]))
}

/// 130 bits.
pub(crate) fn new_key() -> Result<String, Refusal> {
    token::<26>()
}

pub(crate) fn new_keys() -> Result<Keys, Refusal> {
    Ok(Keys { host: new_key()?, editor: new_key()?, viewer: new_key()? })
}

/// Random characters of five bits each, without the letters that look like digits.
pub(crate) fn token<const LENGTH: usize>() -> Result<String, Refusal> {
    const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).map_err(|error| {
        ErrorCode::Internal.because(format!("The server has no source of randomness: {error}."))
    })?;
    Ok(bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect())
}
