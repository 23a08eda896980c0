//! What lies beyond a world's border.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{ErrorCode, Refusal, Size};

/// What lies beyond a world's border. Each has a name, by which it travels and is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(
    test,
    ts(
        type = r#""dead" | "wrap" | "endless" | "cross" | "sphere" | `klein:${"top" | "sides"}${"" | "+1"}` | `shifted:${"top" | "sides"}${"+" | "-"}${number}`"#
    )
)]
#[non_exhaustive]
pub enum Edges {
    /// `dead`: empty space.
    #[default]
    Dead,
    /// `wrap`: the opposite side.
    Wrap,
    /// One from a later version.
    Unknown,
    /// `endless`: more of the same plane, [`ENDLESS_REACH`](crate::limits::ENDLESS_REACH) cells in every
    /// direction. The world's size then only says where it begins, and where its middle is.
    Endless,
    /// `cross`: the opposite side, reversed.
    Cross,
    /// `sphere`: the top joins the left side, and the bottom the right. The world is square.
    Sphere,
    /// `klein:top` or `klein:sides`, and either with `+1`: as `wrap`, but one seam is reversed.
    Klein {
        /// The seam that is reversed.
        seam: Seam,
        /// It is also shifted by one cell, if its length is even.
        shifted: bool,
    },
    /// Such as `shifted:top+5` or `shifted:sides-2`: as `wrap`, but one seam is shifted.
    Shifted {
        /// The seam that is shifted.
        seam: Seam,
        /// What leaves at the bottom, or at the right, comes back this much further right, or down.
        by: i16,
    },
}

/// Two opposite edges that are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seam {
    /// The top and the bottom.
    Top,
    /// The left and the right.
    Sides,
}

impl Seam {
    fn name(self) -> &'static str {
        if self == Self::Top { "top" } else { "sides" }
    }
}

impl Edges {
    /// Whether they join in some other way than plain wrapping.
    #[doc(hidden)]
    pub fn is_twisted(self) -> bool {
        matches!(self, Self::Cross | Self::Sphere | Self::Klein { .. } | Self::Shifted { .. })
    }

    /// These edges, if a world of `size` can have them.
    #[doc(hidden)]
    pub fn checked(self, size: Size) -> Result<Self, Refusal> {
        if self != Self::Sphere || size.width == size.height {
            return Ok(self);
        }
        Err(ErrorCode::OutOfRange.because(format!("A sphere must be square, and {size} is not.")))
    }

    /// The end of a rule's name that gives Golly this world, such as `:T30,20`.
    #[doc(hidden)]
    pub fn rle_suffix(self, Size { width, height }: Size) -> String {
        let (letter, seam, mark) = match self {
            Self::Dead | Self::Endless | Self::Unknown => return String::new(),
            Self::Sphere => return format!(":S{width}"),
            Self::Wrap => ('T', Seam::Top, String::new()),
            Self::Cross => ('C', Seam::Top, String::new()),
            Self::Klein { seam, shifted } => ('K', seam, if shifted { "*+1" } else { "*" }.into()),
            Self::Shifted { seam, by } => ('T', seam, format!("{by:+}")),
        };
        match seam {
            Seam::Top => format!(":{letter}{width}{mark},{height}"),
            Seam::Sides => format!(":{letter}{width},{height}{mark}"),
        }
    }

    fn named(name: &str) -> Option<Self> {
        let Some((kind, rest)) = name.split_once(':') else {
            let plain = [Self::Dead, Self::Wrap, Self::Endless, Self::Cross, Self::Sphere];
            return plain.into_iter().find(|edges| edges.to_string() == name);
        };
        let (seam, shift) = [Seam::Top, Seam::Sides]
            .into_iter()
            .find_map(|seam| Some((seam, rest.strip_prefix(seam.name())?)))?;
        match (kind, shift) {
            ("klein", "" | "+1") => Some(Self::Klein { seam, shifted: !shift.is_empty() }),
            ("shifted", _) if shift.starts_with(['+', '-']) => {
                shift.parse().ok().map(|by| Self::Shifted { seam, by })
            }
            _ => None,
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Dead => f.write_str("dead"),
            Self::Wrap => f.write_str("wrap"),
            Self::Unknown => f.write_str("unknown"),
            Self::Endless => f.write_str("endless"),
            Self::Cross => f.write_str("cross"),
            Self::Sphere => f.write_str("sphere"),
            Self::Klein { seam, shifted } => {
                write!(f, "klein:{}{}", seam.name(), if shifted { "+1" } else { "" })
            }
            Self::Shifted { seam, by } => write!(f, "shifted:{}{by:+}", seam.name()),
        }
    }
}

impl Serialize for Edges {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Edges {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXAMPLES: &[&str] = &[
            "dead",
            "wrap",
            "endless",
            "cross",
            "sphere",
            "klein:top",
            "klein:sides+1",
            "shifted:top+5",
        ];
        let name = String::deserialize(deserializer)?;
        Self::named(&name).ok_or_else(|| D::Error::unknown_variant(&name, EXAMPLES))
    }
}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for Edges {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        use utoipa::openapi::{ObjectBuilder, OneOfBuilder, Schema, Type};
        let text = || ObjectBuilder::new().schema_type(Type::String);
        let choices = OneOfBuilder::new()
            .item(text().enum_values(Some(["dead", "wrap", "endless", "cross", "sphere"])))
            .item(text().pattern(Some(r"^(klein:(top|sides)(\+1)?|shifted:(top|sides)[+-]\d+)$")));
        Schema::OneOf(choices.description(Some("What lies beyond a world's border.")).build())
            .into()
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for Edges {}
