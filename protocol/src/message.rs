//! The whole conversation on a world's WebSocket.

use std::fmt;

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::{
    Area, Attempt, ChallengeInfo, ChatLine, Draft, FEATURES, Figure, Frame, GestureId, Ghost,
    History, Intent, Label, Match, Moment, Palette, PersonId, PlacedCredit, Plan, Player, PlayerId,
    Plot, Refusal, Save, UndoState, VERSION, Window, WorldInfo,
};

/// From client to server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// The first message, and only then.
    Hello(Hello),
    /// Asks for a change. `applied` or `refused` answers it.
    Submit(Submit),
    /// Moves the player's cursor.
    Cursor {
        /// `[x, y]` in cells, or nothing to hide it.
        at: Option<[f32; 2]>,
    },
    /// Chooses the cells to be sent. A frame with `panes` answers, if that changes anything.
    Subscribe {
        /// At most four.
        windows: Vec<Window>,
    },
    /// Says what the player's screen shows, for those who follow them.
    Looking {
        /// It may reach beyond the world.
        at: Area,
    },
    /// Asks for a `view` now, and whenever that player looks elsewhere.
    Follow {
        /// Whom to follow, or nothing to stop.
        player: Option<PlayerId>,
    },
    /// Asks what a drawing would paint. Of several that wait, only the last gets its `preview`.
    Preview {
        /// Comes back in the answer.
        id: u32,
        /// The drawing.
        figures: Vec<Figure>,
    },
    /// Shows everyone a drawing that the player has not made yet.
    Draft {
        /// All of it; none to withdraw it.
        figures: Vec<Figure>,
    },
    /// Changes the player's name.
    Rename {
        /// The new name.
        name: String,
    },
    /// Keeps frames coming. A client that stops acknowledging is skipped until it does again.
    Ack {
        /// The number of the last whole frame received.
        frame: u64,
    },
    /// The replica is wrong: asks for a frame with `reset`.
    Resync,
    /// Shows this client alone the past. Its frames carry `live` once they do.
    Rewind {
        /// What to show, or nothing to return to the present.
        to: Option<Moment>,
    },
    /// Asks for a `history`.
    History,
    /// Asks for a `population` after the next frame.
    Population,
    /// Asks for a `pong`.
    Ping,
}

/// From server to client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "boxing a variant would break programs that match it")]
pub enum Event {
    /// Answers `hello`. `palette` and `world` follow, then the other states, then a frame with `reset`.
    Welcome(Welcome),
    /// The species of the frames that follow, whenever they change, also on a visit to the past.
    Palette(Palette),
    /// The world's settings, whenever they change.
    World(WorldInfo),
    /// Who is here, whenever that changes.
    Players {
        /// How many there are.
        count: u32,
        /// The first hundred, by role and then by arrival.
        players: Vec<Player>,
    },
    /// The world's saves, whenever they change.
    Saves {
        /// Oldest first.
        saves: Vec<Save>,
    },
    /// The world's labels, whenever they change or a resize moves them.
    Labels {
        /// Oldest first.
        labels: Vec<Label>,
    },
    /// What the files of the patterns in the present said of them, whenever that changes.
    Credits {
        /// Oldest first.
        credits: Vec<PlacedCredit>,
    },
    /// The challenge that the world is for.
    Challenge(ChallengeInfo),
    /// How that challenge stands, whenever that changes. Frames show the run.
    Attempt(Attempt),
    /// How the world's match stands, whenever that changes.
    Match(Match),
    /// For those who have a seat in it, their team's plan.
    Plan(Plan),
    /// The world's plots, whenever they change or a resize moves them.
    Plots {
        /// Oldest first.
        plots: Vec<Plot>,
    },
    /// What is left of this player's budget, after each change but its steady refilling.
    BudgetLeft {
        /// How many they may paint now.
        cells: u32,
    },
    /// What this player's undo and redo would do, whenever that changes.
    UndoState(UndoState),
    /// Answers `history`.
    History(History),
    /// Answers `population`, for the cells that this client is shown.
    Population {
        /// The generation that was counted.
        generation: u64,
        /// By species' number.
        counts: Vec<u64>,
    },
    /// Answers `preview`.
    Preview {
        /// From the request.
        id: u32,
        /// Nothing if the drawing would paint no cell, or be refused.
        ghost: Option<Ghost>,
    },
    /// The latest 32 drafts, the client's own too, whenever they change.
    Drafts {
        /// Large ones are coarser than their previews.
        drafts: Vec<Draft>,
    },
    /// What the followed player's screen shows.
    View {
        /// Who that is.
        player: PlayerId,
        /// As they last said.
        at: Area,
    },
    /// What was said.
    Chat {
        /// Oldest first.
        lines: Vec<ChatLine>,
        /// These are the whole history, in place of what the client has, and not news.
        replace: bool,
    },
    /// The client's own player, whenever its name, role or muting changes.
    You(Player),
    /// Cells and cursors.
    Frame(Frame),
    /// Somebody changed the world for everyone.
    Notice(Notice),
    /// Follows the frame that shows the outcome of this submission and of all before it.
    Applied {
        /// The submission's number.
        seq: u32,
    },
    /// This submission and all before it will survive a crash. It never comes before `applied`.
    Saved {
        /// The submission's number.
        seq: u32,
    },
    /// A request changed nothing. The connection stays open.
    Refused {
        /// The submission's number, if it was one.
        seq: Option<u32>,
        /// Why.
        refusal: Refusal,
    },
    /// Answers `ping`.
    Pong,
    /// The last message. A connection that ends without one is worth trying again.
    Closing {
        /// Why.
        refusal: Refusal,
        /// Whether connecting again may help.
        retry: bool,
    },
    /// An event from a later version, to be ignored.
    #[serde(other)]
    Unknown,
}

/// Who wants to join.
#[derive(Clone, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Hello {
    /// The protocol version that the client speaks.
    #[builder(default = VERSION)]
    pub version: u32,
    /// One of the world's keys.
    pub key: Option<String>,
    /// A random secret that the client keeps, by which the server knows the player again.
    pub player: Option<String>,
    /// Random, and the same in each connection that goes on counting the same submissions. A
    /// submission that comes twice in one session is applied once.
    pub session: Option<String>,
    /// The player's name.
    pub name: Option<String>,
    /// As in `subscribe`. The whole world at full detail unless given.
    pub windows: Option<Vec<Window>>,
    /// Be a viewer, whatever the key or the world would allow.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    #[builder(default)]
    pub only_watch: bool,
    /// The dots of coarser levels are samples of their cells, and so show how dense a region is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    #[builder(default)]
    pub density: bool,
    /// The features that the client understands. A world that needs another does not let it in.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>"))]
    #[builder(default = FEATURES.iter().map(|name| name.to_string()).collect())]
    pub understands: Vec<String>,
}

/// Without the secrets, which do not belong in a log.
impl fmt::Debug for Hello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hello")
            .field("version", &self.version)
            .field("name", &self.name)
            .field("windows", &self.windows)
            .field("only_watch", &self.only_watch)
            .finish_non_exhaustive()
    }
}

/// A numbered intent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Submit {
    /// Counts the client's submissions, from 1. They take effect in order.
    pub seq: u32,
    /// What is asked for.
    pub intent: Intent,
    /// Strokes that follow each other with the same number are one gesture, and one undo.
    pub gesture: Option<u32>,
    /// The world's `origin` when this was drawn. If that has moved since, so does the drawing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<[i32; 2]>,
}

/// The client is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Welcome {
    /// The protocol version that the server will speak.
    #[builder(default = VERSION)]
    pub version: u32,
    /// The client's own player.
    pub you: Player,
    /// Names them in this world across their visits, as a save's `person` does.
    #[serde(default)]
    pub person: Option<PersonId>,
}

/// Who did what, sent to everyone, the doer too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Notice {
    /// The doer, unless they only act over HTTP.
    pub player: Option<PlayerId>,
    /// The doer's name.
    pub name: String,
    /// For programs.
    pub kind: NoticeKind,
    /// The words that follow the name, such as "cleared the world".
    pub text: String,
    /// What `revert` takes to undo it, if it can.
    pub gesture: Option<GestureId>,
}

/// The changes that everyone is told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoticeKind {
    /// Time stopped.
    Paused,
    /// Time went on.
    Resumed,
    /// Every cell was emptied.
    Cleared,
    /// The pace changed.
    Speed,
    /// Every cell was replaced.
    Replaced,
    /// The size changed.
    Resized,
    /// Name, edges or another setting changed.
    Configured,
    /// The world went back to an earlier moment or to a save.
    Restored,
    /// A gesture that changed the whole world was taken back.
    Undone,
    /// Such a gesture was put back.
    Redone,
    /// A save was made.
    Saved,
    /// The rules changed.
    Rules,
    /// A host did something about a player.
    Moderated,
    /// The world jumped ahead.
    Jumped = 14,
    /// A kind from a later version. It keeps the number that it was released with.
    #[serde(other)]
    Unknown = 13,
}
