//! What a player asks of a world.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::drawing::one;
use crate::{
    Access, Budget, Claim, Edges, Figure, GestureId, LabelChange, LabelId, Measure, Moment,
    NewLabel, NewRules, Paint, PersonId, PlotChange, PlotId, PlotRules, Power, SaveId, Say, Size,
    SnapshotId,
};

/// A request to change the world. The server decides what comes of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Intent {
    /// Draw a stroke.
    Paint(Paint),
    /// Draw figures, each over those before it, in one generation and as one gesture.
    Draw {
        /// At most [`MAX_FIGURES`](crate::limits::MAX_FIGURES).
        figures: Vec<Figure>,
    },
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
    /// Go far ahead as one gesture, which can be undone. The world waits until it has arrived.
    Jump {
        /// How far.
        generations: u64,
    },
    /// Stop the jump that is under way, which then changes nothing. For its author or a host.
    Cancel,
    /// Set the pace.
    Speed {
        /// Generations a second; 1,000,000 is as fast as it can.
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
    /// Change the rules.
    Rules(NewRules),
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
    /// Chat, or point something out. Viewers may too.
    Say(Say),
    /// For the host. Over HTTP, all but `revert` go ahead of whatever else waits.
    Moderate {
        /// Whom it is about.
        person: PersonId,
        /// What is done.
        measure: Measure,
    },
    /// For the host. Make the world what it was in a snapshot, with its settings of then.
    RestoreSnapshot {
        /// Which.
        snapshot: SnapshotId,
    },
    /// Pin words to a cell.
    AddLabel(NewLabel),
    /// For the label's author or the host.
    EditLabel(LabelChange),
    /// For the label's author or the host. It cannot be undone.
    RemoveLabel {
        /// Which.
        label: LabelId,
    },
    /// Take a plot.
    Claim(Claim),
    /// For the plot's owner or the host.
    ChangePlot(PlotChange),
    /// For the plot's owner or the host. Its cells stay.
    FreePlot {
        /// Which.
        plot: PlotId,
    },
    /// Go back to placing cells, and keep those that are placed: from a challenge's run, or from
    /// being ready in a match. A sandbox is restored to just after its last edit.
    Reset,
    /// Run somebody else's solution of this world's challenge. It wins nothing.
    Demonstrate {
        /// A pattern file of the world's size.
        solution: String,
    },
    /// End the team's planning for this round.
    Ready,
    /// Ask for another match in the same world. It begins when both teams have asked.
    Rematch,
}

/// Settings to change. Those left out stay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Configure {
    /// The world's name.
    pub name: Option<String>,
    /// What every visitor is told of it; may be empty.
    pub description: Option<String>,
    /// What lies beyond its border. A change of these can be undone.
    pub edges: Option<Edges>,
    /// With `edges` that have one: by how many cells their seam is shifted. 0 unless given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shift: Option<i16>,
    /// Whether it runs with nobody in it. For the host only.
    pub keep_running: Option<bool>,
    /// What somebody without a key may do. For the host only.
    pub access: Option<Access>,
    /// Whether the lobby leaves it out. For the host only.
    pub unlisted: Option<bool>,
    /// Whether it grows back towards its home, which is the present when this is turned on. For the
    /// host only.
    pub heal: Option<bool>,
    /// Makes the present its home, and so makes it heal. For the host only.
    pub new_home: Option<bool>,
    /// What players may claim. For the host only.
    pub plots: Option<PlotRules>,
    /// How much players may paint. For the host only.
    pub budget: Option<Budget>,
    /// Whether everyone but its hosts only watches. Freezing also pauses it. For the host only.
    pub frozen: Option<bool>,
    /// All that is to be kept to hosts. For the host only.
    pub reserved: Option<Vec<Power>>,
}

/// The part of a world that stays in place when it is resized.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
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

impl From<Paint> for Intent {
    fn from(paint: Paint) -> Self {
        Self::Paint(paint)
    }
}

impl From<Figure> for Intent {
    fn from(figure: Figure) -> Self {
        Self::Draw { figures: vec![figure] }
    }
}
