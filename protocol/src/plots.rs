//! Plots, which only their owners may change, and budgets of paint.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::{Area, PersonId, PlayerId};

/// What a host lets players claim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PlotRules {
    /// How many plots. With 0, nobody claims any more.
    pub per_player: u32,
    /// The largest area of one.
    pub max_cells: u32,
    /// With `false`, no plot has its wall, until this is set again.
    pub walls: Option<bool>,
}

/// How much each player but the hosts may paint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Budget {
    /// What a full budget holds. With 0, there is no budget.
    pub cells: u32,
    /// How many cells come back in a second.
    pub per_second: f64,
}

/// Names a plot within its world. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PlotId(pub u64);

/// A request for a plot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Claim {
    /// Its cells, inside the world and clear of other plots.
    pub area: Area,
    /// Nothing gets in or out.
    pub walled: Option<bool>,
}

/// Changes to a plot. What is left out stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PlotChange {
    /// Which.
    pub plot: PlotId,
    /// Whether nothing gets in or out.
    pub walled: Option<bool>,
    /// Somebody who is here, and may then paint in it.
    pub let_in: Option<PlayerId>,
    /// A guest who then may not.
    pub shut_out: Option<PersonId>,
}

/// Somebody who may paint in a plot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PlotMember {
    /// As `welcome` names a player to themselves.
    pub person: PersonId,
    /// What they were called then.
    pub name: String,
    /// Their colour then.
    pub color: String,
}

/// A part of a world that belongs to somebody.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Plot {
    /// Which it is.
    pub id: PlotId,
    /// Its cells. A resize may have left some outside the world.
    pub area: Area,
    /// Its owner wants a wall, which stands unless the host has dropped all walls.
    pub walled: bool,
    /// Who claimed it.
    pub owner: PlotMember,
    /// Whom they have let in.
    pub guests: Vec<PlotMember>,
}
