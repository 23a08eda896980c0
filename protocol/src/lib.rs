//! What Lifepool's server and clients say to each other.
//!
//! A client sends [`Request`]s and receives [`Event`]s, each one MessagePack map in one binary
//! WebSocket message. Cells arrive as [`Frame`]s, which a [`Replica`] puts together.
//!
//! Types that may gain fields are built with their `builder()`, so that programs keep compiling.

mod challenges;
mod chat;
mod classes;
#[doc(hidden)]
pub mod codec;
#[doc(hidden)]
pub mod common;
mod credit;
mod drawing;
mod edges;
mod envelope;
mod error;
mod features;
mod frame;
mod gallery;
mod hosting;
mod intent;
mod labels;
pub mod limits;
mod matches;
mod material;
mod message;
mod patterns;
mod player;
mod plots;
mod replica;
mod rules;
mod timeline;
#[cfg(test)]
mod typescript;
mod window;
mod workbench;
mod world;

pub use challenges::{
    Allow, Attempt, AttemptPhase, Campaign, Challenge, ChallengeInfo, ChallengeRecord, Chapter,
    Goal, GoalProgress, GoalState, PlayChallenge, Zone,
};
pub use chat::{ChatLine, Say};
pub use classes::{
    Assignment, ClassResults, CreatedClass, FreezeClass, HandIn, JoinClass, JoinedClass,
    NewAssignment, Pupil, PupilAssignment, PupilResult,
};
pub use credit::{Credit, PlacedCredit};
pub use drawing::{Area, Draft, Figure, Fill, Ghost, Mirror, Paint, Paste, Scatter, Shape};
pub use edges::Edges;
pub use envelope::{Malformed, decode, encode};
pub use error::{ErrorCode, Refusal};
pub use features::FEATURES;
pub use frame::{Chunk, Cursor, Frame, Size};
pub use gallery::{
    Creation, GalleryMode, GalleryPage, GalleryReview, Original, Play, Publish, Published, Report,
    ReviewItem,
};
pub use hosting::{Gauge, Measure, Overview, People, Person, PersonId, Power, WorldLoad};
pub use intent::{Anchor, Configure, Intent};
pub use labels::{Label, LabelChange, LabelId, NewLabel};
pub use matches::{
    Arena, Arenas, ComputerLevel, LookAhead, Match, MatchPhase, NewMatch, Plan, Price, Team,
};
pub use material::Material;
pub use message::{Event, Hello, Notice, NoticeKind, Request, Submit, Welcome};
pub use patterns::{Library, LibraryEntry, Stamp};
pub use player::{Player, PlayerId, Role};
pub use plots::{Budget, Claim, Plot, PlotChange, PlotId, PlotMember, PlotRules};
pub use replica::{Desync, Replica};
pub use rules::{
    Condition, Demo, Direction, Finding, Group, Growth, Inspection, Loss, NewRules, Renaming, Rule,
    RuleBook, RulesDraft, RulesReport, SpeciesRules, Swap, Trial, TrialRun,
};
pub use timeline::{
    Fork, GestureId, History, Mark, Moment, Save, SaveId, Snapshot, SnapshotId, Snapshots,
    UndoState,
};
pub use window::{Pane, Window};
pub use workbench::{
    Experiment, ExperimentFrame, ExperimentRun, Identification, NamedRule, NamedRules,
};
pub use world::{
    Access, Brush, Created, Keys, Lobby, NewWorld, Palette, Preset, Progress, Species, WorldInfo,
    WorldStatus,
};

/// The protocol version that this crate speaks. New fields and events do not change it.
pub const VERSION: u32 = 1;
