//! What a player asks of a world.

use bon::Builder;
use serde::{Deserialize, Serialize};

/// A wish to change the world. The server decides what comes of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Intent {
    /// Draw a stroke.
    Paint(Paint),
    /// Stop or start time.
    Pause {
        /// The wanted state, so that two players who pause together do not cancel each other.
        paused: bool,
    },
    /// Empty every cell. The generation number stays.
    Clear,
    /// Go forward at once, paused or not.
    Step {
        /// How far.
        #[serde(default = "one")]
        generations: u32,
    },
    /// Set the pace.
    Speed {
        /// Generations a second.
        speed: u32,
    },
}

/// A round brush drawn along a line that has no diagonal gaps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
}

impl From<Paint> for Intent {
    fn from(paint: Paint) -> Self {
        Self::Paint(paint)
    }
}

fn one() -> u32 {
    1
}
