//! The key that opens everything.

use lifepool_protocol::{ErrorCode, Refusal, decode, encode};
use serde::{Deserialize, Serialize};

use super::secrets::{KeyDigest, new_key};
use crate::store::{Commit, RecordKind, SERVER, Storage};
use crate::util::blocking;

const SHORTEST: usize = 16;

/// Only its digest is kept, in memory and in the store.
#[derive(Serialize, Deserialize)]
pub(crate) struct AdminKey {
    admin_key_sha256: KeyDigest,
}

impl AdminKey {
    /// The one that is given, or else the stored one, or else a new one, which is returned too.
    pub(crate) async fn establish(
        given: Option<&str>,
        storage: &Storage,
    ) -> Result<(Self, Option<String>), Refusal> {
        let of = |key| Self { admin_key_sha256: KeyDigest::of(key) };
        if let Some(key) = given {
            // It travels in a header and in a link.
            let is_plain = key.bytes().all(|it| it.is_ascii_graphic() && !b"#%&".contains(&it));
            let advice = format!(
                "admin-key must be {SHORTEST} or more ASCII characters, with no space, #, % or &."
            );
            return (is_plain && key.len() >= SHORTEST)
                .then(|| (of(key), None))
                .ok_or(ErrorCode::Malformed.because(advice));
        }
        if let Some(stored) = Self::stored(storage).await? {
            return Ok((stored, None));
        }
        let key = new_key()?;
        let put = vec![(RecordKind::Server, 0, encode(&of(&key)))];
        match storage.clone().commit(Commit { put, ..Commit::on(SERVER.into()) }).await {
            Ok(()) => Ok((of(&key), Some(key.clone()))),
            // Another node may have been quicker.
            Err(why) => Ok((Self::stored(storage).await?.ok_or(why)?, None)),
        }
    }

    async fn stored(storage: &Storage) -> Result<Option<Self>, Refusal> {
        let unreadable = |why: String| {
            ErrorCode::Damaged.because(format!(
                "The stored admin key cannot be read ({why}). Set LIFEPOOL_ADMIN_KEY."
            ))
        };
        let reader = storage.clone();
        let stored = blocking(move || reader.find(SERVER, RecordKind::Server, 0));
        let record = stored.await.map_err(|why| unreadable(why.message))?;
        record
            .map(|record| decode(&record).map_err(|error| unreadable(error.to_string())))
            .transpose()
    }

    pub(super) fn is(&self, key: KeyDigest) -> bool {
        self.admin_key_sha256.matches(key)
    }
}
