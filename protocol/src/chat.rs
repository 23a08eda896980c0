//! What players say to each other.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::PlayerId;

/// Words, a place to look at, or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Say {
    /// One line of at most [`MAX_CHAT_TEXT`](crate::limits::MAX_CHAT_TEXT) characters.
    pub text: Option<String>,
    /// "Look here": a cell of the world.
    pub at: Option<[i32; 2]>,
}

/// One entry of a world's chat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct ChatLine {
    /// Grows from line to line.
    pub id: u64,
    /// Who said it, if it is news and did not come over HTTP.
    pub player: Option<PlayerId>,
    /// Their name at the time.
    pub name: String,
    /// Their colour at the time.
    pub color: String,
    /// They were a host.
    pub by_host: bool,
    /// Plain text. It is empty in a ping with no words.
    pub text: String,
    /// The cell that they want everyone to look at.
    pub at: Option<[i32; 2]>,
    /// When, in seconds since 1970.
    pub time: u64,
}
