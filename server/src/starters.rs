//! The worlds that a new server has, so that its first visitor sees something alive.

use std::sync::Arc;

use lifepool_protocol::{ErrorCode, NewWorld, Refusal};
use tokio::task::spawn_blocking;

use crate::settings;
use crate::worlds::Worlds;

/// The id of the world that the printed link leads to.
pub(crate) const FIRST: &str = "commons";

/// Gives the ids of the worlds that are stored then.
pub(crate) async fn create(worlds: &Arc<Worlds>) -> Result<Vec<String>, Refusal> {
    for (id, scene) in [(FIRST, "commons"), ("tides", "sea")] {
        let wish = NewWorld::builder().scene(scene).keep_running(true).build();
        // A server whose limits are too tight for the scenes starts empty, and a node that starts
        // with others may find that they were quicker.
        if let Ok((settings, world)) = settings::resolve(&wish, worlds.config.max_side)
            && let Err(why) = worlds.add(id.to_owned(), None, settings, world).await
            && why.error == ErrorCode::NotSaved
        {
            return Err(why);
        }
    }
    let storage = worlds.services.storage.clone();
    spawn_blocking(move || storage.worlds()).await.map_err(crate::failed)?
}
