//! The worlds that a new server has, so that its first visitor sees something alive.

use std::sync::Arc;

use lifepool_protocol::{ErrorCode, NewWorld, Refusal};

use crate::settings;
use crate::worlds::Worlds;

/// The id of the world that the printed link leads to.
pub(crate) const FIRST: &str = "commons";

pub(crate) async fn create(worlds: &Arc<Worlds>) -> Result<(), Refusal> {
    for (id, scene) in [(FIRST, "commons"), ("tides", "sea")] {
        let wish = NewWorld::builder().scene(scene).keep_running(true).build();
        // A server whose limits are too tight for the scenes starts empty.
        if let Ok((settings, world)) = settings::resolve(&wish, worlds.config.max_side) {
            match worlds.add(id.to_owned(), None, settings, world).await {
                Err(why) if why.error == ErrorCode::NotSaved => return Err(why),
                _ => {}
            }
        }
    }
    Ok(())
}
