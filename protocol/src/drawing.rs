//! What the editor's tools ask for. The server turns figures into cells.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::PlayerId;

/// One use of a tool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Figure {
    /// A stroke, or with two points a line.
    Paint(Paint),
    /// A rectangle.
    Rectangle(Shape),
    /// The ellipse inside a rectangle.
    Ellipse(Shape),
    /// A flood fill.
    Fill(Fill),
    /// A random fill.
    Scatter(Scatter),
    /// Empties a rectangle, or everything else.
    Erase {
        /// The rectangle.
        area: Area,
        /// Empty what lies outside it.
        #[serde(default)]
        outside: bool,
    },
    /// A pattern.
    Paste(Paste),
}

/// A rectangle of cells. What lies outside the world is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Area {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// Cells across.
    pub width: u32,
    /// Cells down.
    pub height: u32,
}

/// Repeats a figure across the middle of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mirror {
    /// Column `x` also paints column `width - 1 - x`.
    LeftRight,
    /// The same for rows.
    TopBottom,
    /// Four times in all.
    Both,
}

/// A brush drawn along a line that has no diagonal gaps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Paint {
    /// The species' number in the world's palette; 0 erases.
    pub species: u8,
    /// The cells that the line passes through, as `[x, y]` from the top left. All are in the world.
    #[builder(into)]
    pub points: Vec<[i32; 2]>,
    /// The brush's width in cells.
    #[serde(default = "one")]
    #[builder(default = 1)]
    pub size: u32,
    /// A square brush, not a round one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    #[builder(default)]
    pub square: bool,
    /// The brush is round where cells are drawn as hexagons.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    #[builder(default)]
    pub hexagonal: bool,
    /// Paints only one cell in eight, chosen by this number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spray: Option<u32>,
    /// Its symmetry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mirror: Option<Mirror>,
}

/// A rectangle or an ellipse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Shape {
    /// What it is made of.
    pub species: u8,
    /// Its outer bounds.
    pub area: Area,
    /// The thickness of its outline, which has no diagonal gaps. Without one, it is filled.
    pub outline: Option<u32>,
    /// Its symmetry.
    pub mirror: Option<Mirror>,
}

/// Replaces the cells that are of one species and joined to a cell side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Fill {
    /// What they become.
    pub species: u8,
    /// Where it starts, inside the world.
    pub at: [i32; 2],
    /// It starts at the mirrored places too.
    pub mirror: Option<Mirror>,
}

/// Replaces a rectangle with one species, strewn over empty space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Scatter {
    /// What is strewn.
    pub species: u8,
    /// Where.
    pub area: Area,
    /// How much of it, 0 to 100.
    pub percent: u8,
    /// The same number gives the same cells, so a preview is exact.
    #[serde(default)]
    #[builder(default)]
    pub seed: u32,
}

/// Puts a pattern down.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Paste {
    /// The text of a pattern file, or a [`Stamp`](crate::Stamp)'s `pattern`.
    pub pattern: String,
    /// The top left cell of its box, once it is flipped and turned.
    pub at: [i32; 2],
    /// First, swap its left and right.
    #[serde(default)]
    #[builder(default)]
    pub flip: bool,
    /// Then turn it clockwise by this many quarters.
    #[serde(default)]
    #[builder(default)]
    pub turns: u8,
    /// Its empty cells erase what is under them.
    #[serde(default)]
    #[builder(default)]
    pub replace: bool,
}

/// A picture of cells that are not in the world yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Ghost {
    /// The cells that it covers.
    pub area: Area,
    /// A dot stands for this many cells each way. It is 1 unless the picture would be too large.
    pub scale: u32,
    /// The dots, row by row, `ceil(width / scale)` to a row, in runs that go on from row to row.
    /// A run is `32 * length + value`, where the value is 0 for nothing, or else a species plus 1.
    pub runs: Vec<u32>,
    /// A run is `512 * length + value`, since a species is above 30.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    #[builder(default)]
    pub wide: bool,
}

impl Ghost {
    /// From runs of dots, each as its length and its value.
    #[doc(hidden)]
    pub fn of_runs(area: Area, scale: u32, runs: &[(u32, u16)]) -> Self {
        let wide = runs.iter().any(|(_, value)| u32::from(*value) >= radix(false));
        let runs = runs.iter().map(|(length, value)| length * radix(wide) + u32::from(*value));
        Self { area, scale, runs: runs.collect(), wide }
    }

    /// The species of each dot that has one, row by row.
    #[doc(hidden)]
    pub fn dots(&self) -> impl Iterator<Item = Option<u8>> {
        let radix = radix(self.wide);
        self.runs.iter().flat_map(move |run| {
            let species = (run % radix).checked_sub(1).map(|species| species as u8);
            std::iter::repeat_n(species, (run / radix) as usize)
        })
    }
}

fn radix(is_wide: bool) -> u32 {
    if is_wide { 512 } else { 32 }
}

/// What a player is about to draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Draft {
    /// Whose it is.
    pub player: PlayerId,
    /// What it looks like.
    pub ghost: Ghost,
}

pub(crate) fn one() -> u32 {
    1
}
