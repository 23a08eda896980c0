//! What lies beyond a world's border.

use serde::{Deserialize, Serialize};

use crate::{ErrorCode, Refusal, Size};

/// What lies beyond a world's border. Some kinds have a `shift`, which is a field beside them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edges {
    /// Empty space.
    #[default]
    Dead,
    /// The opposite side.
    Wrap,
    /// More of the same plane, [`ENDLESS_REACH`](crate::limits::ENDLESS_REACH) cells in every direction.
    /// The world's size then only says where it begins, and where its middle is.
    Endless,
    /// The opposite side, reversed.
    Cross,
    /// The top joins the left side, and the bottom the right. The world is square.
    Sphere,
    /// As `wrap`, but the top is reversed. With a shift, it also moves by one cell if its length is even.
    #[serde(rename = "klein:top")]
    KleinTop,
    /// The same for the sides.
    #[serde(rename = "klein:sides")]
    KleinSides,
    /// As `wrap`, but what leaves at the bottom comes back further right by the shift.
    #[serde(rename = "shifted:top")]
    ShiftedTop,
    /// As `wrap`, but what leaves at the right comes back further down by the shift.
    #[serde(rename = "shifted:sides")]
    ShiftedSides,
    /// One from a later version.
    #[serde(skip_deserializing)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

impl Edges {
    /// Whether they join in some other way than plain wrapping.
    #[doc(hidden)]
    pub fn is_twisted(self) -> bool {
        !matches!(self, Self::Dead | Self::Wrap | Self::Endless | Self::Unknown)
    }

    /// These edges, if a world of `size` can have them.
    #[doc(hidden)]
    pub fn checked(self, size: Size) -> Result<Self, Refusal> {
        if self != Self::Sphere || size.width == size.height {
            return Ok(self);
        }
        Err(ErrorCode::OutOfRange.because(format!("A sphere must be square, and {size} is not.")))
    }

    /// That shift or else 0, if these edges can have it.
    #[doc(hidden)]
    pub fn checked_shift(self, shift: Option<i16>) -> Result<i16, Refusal> {
        match (self, shift.unwrap_or(0)) {
            (Self::KleinTop | Self::KleinSides, shift @ 1)
            | (Self::ShiftedTop | Self::ShiftedSides, shift)
            | (_, shift @ 0) => Ok(shift),
            _ => Err(ErrorCode::OutOfRange.because(
                "A shift goes with the edges of a shifted torus, or as 1 with a Klein bottle's.",
            )),
        }
    }

    /// The end of a rule's name that gives Golly this world, such as `:T30,20`.
    #[doc(hidden)]
    pub fn rle_suffix(self, shift: i16, Size { width, height }: Size) -> String {
        let twist = if shift == 0 { "*" } else { "*+1" };
        match self {
            Self::Dead | Self::Endless | Self::Unknown => String::new(),
            Self::Sphere => format!(":S{width}"),
            Self::Wrap => format!(":T{width},{height}"),
            Self::Cross => format!(":C{width},{height}"),
            Self::KleinTop => format!(":K{width}{twist},{height}"),
            Self::KleinSides => format!(":K{width},{height}{twist}"),
            Self::ShiftedTop => format!(":T{width}{shift:+},{height}"),
            Self::ShiftedSides => format!(":T{width},{height}{shift:+}"),
        }
    }
}
