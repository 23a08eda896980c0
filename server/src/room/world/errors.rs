//! What is said of a world whose records cannot be used.

use lifepool_protocol::{ErrorCode, Refusal};

use crate::store::world_too_new;

/// Logs the cause, and returns what the world's visitors are told.
pub(crate) fn report_unreadable(world: &str, why: Refusal) -> Refusal {
    let told = match why.error {
        ErrorCode::UnsupportedVersion => world_too_new(),
        ErrorCode::Damaged => ErrorCode::Damaged.because(format!(
            "What is stored of this world is damaged: {why}. It is left as it is, and its host can \
             recover what is intact."
        )),
        _ => why.clone(),
    };
    tracing::error!(world, "cannot be loaded: {why}");
    told
}
