//! Creations: frozen moments of worlds, which anyone may browse and play.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::{GestureId, SaveId};

/// Whether a server has a gallery, and what it takes to get into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GalleryMode {
    /// What is published shows at once.
    #[default]
    Open,
    /// What is published shows once the admin has approved it.
    Approval,
    /// Nobody browses, plays or publishes. The creations are kept.
    Off,
}

/// The body of `POST /api/worlds/ID/publish`. With no moment and no save, it takes the present.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Publish {
    /// What the creation is called.
    pub title: String,
    /// Who made it; nobody is named unless given.
    pub author: Option<String>,
    /// The world's own unless given.
    pub description: Option<String>,
    /// Take this generation.
    pub generation: Option<u64>,
    /// As in [`Moment`](crate::Moment).
    pub before: Option<GestureId>,
    /// Take this save.
    pub save: Option<SaveId>,
    /// Only those who have its link find it.
    pub unlisted: Option<bool>,
}

/// The answer to `POST /api/worlds/ID/publish`. It has no `Debug`, as its key belongs in no log.
#[derive(Clone, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Published {
    /// The new creation's id.
    pub id: String,
    /// Withdraws the creation, and shows it while it waits. It cannot be learnt later.
    pub key: String,
    /// It is in the gallery only once the admin has approved it.
    pub waiting: bool,
}

/// `GET /api/gallery/ID`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Creation {
    /// Names it in URLs.
    pub id: String,
    /// What it is called.
    pub title: String,
    /// Who made it, in their own words; may be empty.
    pub author: String,
    /// What its author says of it; may be empty.
    pub description: String,
    /// It is one of the scenes that come with Lifepool.
    pub built_in: bool,
    /// When, in seconds since 1970.
    pub published: u64,
    /// Cells across.
    pub width: u32,
    /// Cells down.
    pub height: u32,
    /// It has no border.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    #[builder(default)]
    pub endless: bool,
    /// The generation at which it was frozen.
    pub generation: u64,
    /// The name of its ruleset.
    pub rules: String,
    /// No built-in ruleset has those species and rules.
    pub own_rules: bool,
    /// It is a challenge.
    pub challenge: bool,
    /// Only those who have its link find it.
    pub unlisted: bool,
    /// How many players like it.
    pub likes: u64,
    /// Whoever asks is one of them.
    pub liked: bool,
    /// The admin has yet to approve it.
    pub waiting: bool,
    /// The creation that its world was started from.
    pub remix_of: Option<Original>,
}

/// What a remix came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Original {
    /// That creation's id.
    pub id: String,
    /// Its title, while it is in the gallery.
    pub title: Option<String>,
    /// Its author, while it is in the gallery.
    pub author: Option<String>,
}

/// `GET /api/gallery`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GalleryPage {
    /// In the order that was asked for.
    pub creations: Vec<Creation>,
    /// If there are more, what to give as `after` to get them.
    pub next: Option<String>,
    /// A new creation waits for the admin's approval.
    pub needs_approval: bool,
}

/// The body of `POST /api/gallery/ID/play`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Play {
    /// As its world was when it was published, unless given.
    pub paused: Option<bool>,
    /// Take its rules, edges, size and speed, and none of its cells.
    pub empty: Option<bool>,
}

/// A visitor's complaint about a creation: the body of `POST /api/gallery/ID/report`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Report {
    /// What is wrong with it. Only the admin reads this.
    pub reason: String,
}

/// A creation that is reported, or that waits for approval.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ReviewItem {
    /// Which it is.
    pub creation: Creation,
    /// How many players have reported it.
    pub reports: u64,
    /// What the latest of them say.
    pub reasons: Vec<String>,
}

/// `GET /api/admin/gallery`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GalleryReview {
    /// The mode that holds now.
    pub mode: GalleryMode,
    /// The server's settings give the mode, so the admin cannot change it here.
    pub mode_is_fixed: bool,
    /// The first that need a decision: the most reported, and then the oldest.
    pub items: Vec<ReviewItem>,
    /// How many need one in all.
    pub total: u64,
}
