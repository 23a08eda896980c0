//! What a player asks of a world.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::{Edges, GestureId, Moment, SaveId, Size};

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
    /// Change the size. Cells outside the new border are cut off.
    Resize {
        /// Cells across.
        width: u32,
        /// Cells down.
        height: u32,
        /// The part that stays where it is.
        #[serde(default)]
        anchor: Anchor,
    },
    /// Change settings.
    Configure(Configure),
    /// Take back the player's last gesture, and all that came of it.
    Undo,
    /// Put back what the player last took back.
    Redo,
    /// Take back a gesture that changed the whole world, whoever made it.
    Revert {
        /// From a notice or a mark.
        gesture: GestureId,
    },
    /// Make the world what it was. The generation number stays.
    Restore(Moment),
    /// Keep the world as it is now.
    Save {
        /// What to call it.
        name: String,
    },
    /// Make the world what it was in a save. The generation number stays.
    LoadSave {
        /// Which.
        save: SaveId,
    },
    /// For the save's author or the host.
    RenameSave {
        /// Which.
        save: SaveId,
        /// Its new name.
        name: String,
    },
    /// For the save's author or the host. It cannot be undone.
    DeleteSave {
        /// Which.
        save: SaveId,
    },
}

/// Settings to change. Those left out stay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Configure {
    /// The world's name.
    pub name: Option<String>,
    /// What lies beyond its border. A change of these can be undone.
    pub edges: Option<Edges>,
    /// Whether it runs with nobody in it. For the host only.
    pub keep_running: Option<bool>,
}

/// The part of a world that stays in place when it is resized.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    #[default]
    #[serde(alias = "centre")]
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// Where the old top left cell lies in the resized world. Halves are rounded towards zero, so
    /// that growing and shrinking again puts every cell back.
    pub fn offset(self, old: Size, new: Size) -> [i32; 2] {
        let shift = |old: u32, new: u32, halves: i32| (new as i32 - old as i32) * halves / 2;
        [
            shift(old.width, new.width, self as i32 % 3),
            shift(old.height, new.height, self as i32 / 3),
        ]
    }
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
