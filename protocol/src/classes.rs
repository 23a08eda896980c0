//! Classes: a teacher's assignment, and each pupil's own copy of it.

use std::fmt;

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::{Keys, WorldStatus};

/// The body of `POST /api/worlds/ID/assignment`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct NewAssignment {
    /// The world's name unless given.
    pub title: Option<String>,
    /// What pupils are to do. The world's description unless given.
    pub task: Option<String>,
}

/// The answer to that.
#[derive(Clone, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct CreatedClass {
    /// What pupils type. Case, spaces and dashes do not matter.
    pub code: String,
    /// Makes its holder the teacher. It cannot be learnt later.
    pub key: String,
}

/// What everyone who knows a class's code is told: `GET /api/classes/CODE`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Assignment {
    /// The class's code, in capitals and without dashes.
    pub code: String,
    /// Names it for people.
    pub title: String,
    /// What pupils are to do; may be empty.
    pub task: String,
    /// It is a challenge, so the server knows who has won.
    pub challenge: bool,
    /// The teacher has frozen the class.
    pub frozen: bool,
    /// The names under which the player who asks has joined.
    pub joined_as: Vec<String>,
}

/// The body of `POST /api/classes/CODE/join`.
#[derive(Clone, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct JoinClass {
    /// The pupil's name.
    pub name: String,
    /// For a pupil who has joined before, as another player.
    pub return_code: Option<String>,
}

/// The answer to that.
#[derive(Clone, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct JoinedClass {
    /// The id of the pupil's copy.
    pub world: String,
    /// Its editor's key.
    pub key: String,
    /// Who they have joined as.
    pub pupil: Pupil,
    /// Their earlier copy has expired or been deleted, so this is a new one.
    pub replaced: bool,
}

/// Somebody who has joined a class.
#[derive(Clone, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Pupil {
    /// Names them in URLs.
    pub id: String,
    /// As they first typed it.
    pub name: String,
    /// With the name, it finds their copy from another browser.
    pub return_code: String,
    /// When they last handed in, in seconds since 1970.
    pub handed_in: Option<u64>,
    /// What they wrote then; may be empty.
    pub note: String,
}

/// The answer to `GET /api/worlds/ID/assignment`, for a pupil's copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PupilAssignment {
    /// What it is a copy of.
    pub assignment: Assignment,
    /// Whose it is.
    pub pupil: Pupil,
}

/// The body of `POST /api/worlds/ID/hand-in`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct HandIn {
    /// For the teacher.
    pub note: Option<String>,
}

/// The body of `POST /api/classes/CODE/freeze`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct FreezeClass {
    /// Whether every copy is paused, and its pupil only watches.
    pub frozen: bool,
}

/// What the teacher sees: `GET /api/classes/CODE/pupils`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ClassResults {
    /// What was set.
    pub assignment: Assignment,
    /// By name.
    pub pupils: Vec<PupilResult>,
}

/// How one pupil is doing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PupilResult {
    /// Who it is.
    pub pupil: Pupil,
    /// Their copy, unless it has expired, has been deleted or cannot be read.
    pub world: Option<WorldStatus>,
    /// The keys of that copy.
    pub keys: Option<Keys>,
}

/// Without the keys and return codes, which do not belong in a log.
macro_rules! debug_only {
    ($($name:ident.$field:ident),*) => {$(
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut shown = f.debug_struct(stringify!($name));
                shown.field(stringify!($field), &self.$field).finish_non_exhaustive()
            }
        }
    )*};
}

debug_only!(CreatedClass.code, JoinClass.name, JoinedClass.world, Pupil.name);
