//! What a species looks like.

use serde::{Deserialize, Serialize};

/// How clients draw a species. It has no effect on the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Material {
    #[default]
    Flat,
    Life,
    Slime,
    Water,
    Sand,
    Brick,
    Stone,
    Plant,
    Fire,
    Cloud,
    Metal,
    /// One from a later version.
    #[serde(skip_deserializing)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}
