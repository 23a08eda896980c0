//! The gallery: who may see, publish and remove a creation. `docs/gallery.md` describes it.

mod browsing;
mod details;
mod moderation;
mod pictures;
mod publishing;
mod records;
mod scenes;
mod votes;

use std::sync::Arc;

use lifepool_protocol::{ErrorCode, GalleryMode, Refusal};
use tokio::sync::Mutex;

use super::queries::Queries;
use crate::access::Caller;
use crate::config::Config;
use crate::limits::{Capacity, Reservation};
use crate::room::Services;
use crate::store::{CreationRow, GalleryStore};
pub(crate) use browsing::page_start;
pub(crate) use details::Credits;
use details::Details;
pub(crate) use pictures::{PictureCache, PictureKind};
pub(crate) use publishing::Publication;

pub(crate) struct Gallery {
    config: Arc<Config>,
    capacity: Arc<Capacity>,
    queries: Queries<GalleryStore>,
    /// Counts the creations against the limits on disk. It is held while one is added, so that no
    /// two get the last place.
    reservations: Mutex<Vec<Reservation>>,
    pub(crate) pictures: PictureCache,
}

fn no_such_creation() -> Refusal {
    ErrorCode::NotFound.because("The gallery has no such creation. It may have been withdrawn.")
}

/// Other text names nothing, and PostgreSQL's text cannot hold every character.
fn checked_id(id: &str) -> Result<String, Refusal> {
    let is_id = !id.is_empty() && id.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
    is_id.then(|| id.to_owned()).ok_or_else(no_such_creation)
}

impl Gallery {
    pub(crate) fn new(store: GalleryStore, services: &Services) -> Self {
        Self {
            config: services.config.clone(),
            capacity: services.capacity.clone(),
            queries: Queries::new(store),
            reservations: Mutex::default(),
            pictures: PictureCache::default(),
        }
    }

    /// A failure is no reason not to serve: on a full disk, that is how room is made.
    pub(crate) async fn start(&self) {
        if let Err(why) = self.add_scenes().await.and(self.recount().await) {
            tracing::warn!("the gallery lacks its scenes or its count until the next start: {why}");
        }
    }

    /// It is read each time, so that all nodes agree. One that this version does not know is off.
    async fn mode(&self, caller: &Caller) -> Result<GalleryMode, Refusal> {
        if let Some(mode) = self.config.gallery {
            return Ok(mode);
        }
        let stored = self.queries.run(&caller.allowance, GalleryStore::mode).await?;
        let parse = |text: String| serde_json::from_str(&text).unwrap_or(GalleryMode::Off);
        Ok(stored.map(parse).unwrap_or_default())
    }

    /// Refuses if the gallery is off, and otherwise tells whether new creations need approval.
    pub(crate) async fn check_on(&self, caller: &Caller) -> Result<bool, Refusal> {
        match self.mode(caller).await? {
            GalleryMode::Off => Err(ErrorCode::Forbidden.because("This server's gallery is off.")),
            mode => Ok(mode == GalleryMode::Approval),
        }
    }

    /// Whatever the mode, and whoever asks.
    async fn row(&self, id: &str, caller: &Caller) -> Result<CreationRow, Refusal> {
        let (id, player) = (checked_id(id)?, caller.voter());
        let row =
            self.queries.run(&caller.allowance, move |store| store.find(&id, &player)).await?;
        row.ok_or_else(no_such_creation)
    }
}

/// The admin, and whoever has the key that publishing gave.
fn may_manage(row: &CreationRow, caller: &Caller) -> bool {
    let key = Details::read(&row.details).ok().and_then(|details| details.key);
    caller.is_admin || key.is_some_and(|key| caller.holds(key))
}
