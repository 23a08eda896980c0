//! How the server says no.

use serde::{Deserialize, Serialize};

/// Why something was refused. It is also the body of every HTTP error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// For programs.
    pub error: ErrorCode,
    /// A sentence for people.
    pub message: String,
    /// After this many seconds it is worth trying again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub retry_after: Option<u32>,
}

impl Refusal {
    /// The same, with [`Refusal::retry_after`].
    pub fn retry_in(self, seconds: u32) -> Self {
        Self { retry_after: Some(seconds), ..self }
    }
}

/// The kinds of [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The message cannot be read, or is not expected now.
    Malformed,
    /// The message is longer than its limit.
    TooLarge,
    /// A value is outside its limits, or outside the world.
    OutOfRange,
    /// A ruleset or rulestring cannot be used.
    BadRules,
    /// A pattern file cannot be read, or does not suit the world.
    BadPattern,
    /// The client or the server is too old for the other, or for this world.
    UnsupportedVersion,
    /// A key is needed, or the one given is wrong.
    Unauthorized,
    /// The role does not allow this.
    Forbidden,
    /// A host has sent the player away. They may come back.
    Kicked,
    /// A host keeps the player out.
    Banned,
    /// The player, or their address, has asked for more than a limit allows in this time.
    RateLimited,
    /// There is no such world or route.
    NotFound,
    /// The route does not take this HTTP method.
    MethodNotAllowed,
    /// The server holds as many of these as it may.
    Full,
    /// Too much is waiting to be done.
    Busy,
    /// The client did not speak, or did not read, in time.
    Timeout,
    /// Somebody else has changed it since the version that this was made from.
    Conflict,
    /// There is nothing to undo, redo, revert or cancel.
    NothingToDo,
    /// It lies further back than the world's history or its undo reaches.
    TooOld,
    /// A world file cannot be read, or is from a later version.
    BadFile,
    /// The server cannot write to its storage.
    NotSaved,
    /// What is stored of the world cannot be read. It is left as it is.
    Damaged,
    /// The server is stopping.
    ShuttingDown,
    /// The server is stopping in the middle of this, and will finish it when it is back.
    Unfinished,
    /// The server cannot get at the world just now.
    Unavailable,
    /// The world closed or moved before it answered. The change may have been made.
    InDoubt,
    /// The fault is the server's.
    Internal,
    /// Somebody has stopped it before it was done, so it has changed nothing.
    Cancelled = 28,
    /// A code from a later version. It keeps the number that it was released with.
    #[serde(other)]
    Unknown = 27,
}

impl ErrorCode {
    /// A refusal of this kind.
    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { error: self, message: message.into(), retry_after: None }
    }
}
