//! Words that are pinned to places in a world.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::PersonId;

/// Names a label within its world. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LabelId(pub u64);

/// Words and their place. It is all of a label that goes into a copy of its world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct NewLabel {
    /// One line of at most [`MAX_LABEL_TEXT`](crate::limits::MAX_LABEL_TEXT) characters.
    pub text: String,
    /// A cell of the world.
    pub at: [i32; 2],
}

/// New words for a label, a new place, or both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct LabelChange {
    /// Which.
    pub label: LabelId,
    /// Its new words.
    pub text: Option<String>,
    /// Its new cell.
    pub at: Option<[i32; 2]>,
}

/// A label in a world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Label {
    /// Which it is.
    pub id: LabelId,
    /// Plain text.
    pub text: String,
    /// The cell that it is pinned to.
    pub at: [i32; 2],
    /// Who pinned it, unless it came with the world.
    pub author: Option<String>,
    /// The same, as `welcome` names a player to themselves.
    pub person: Option<PersonId>,
}
