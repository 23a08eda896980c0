//! The worlds that a new server has, so that its first visitor sees something alive.

use lifepool_protocol::{ErrorCode, NewWorld, Refusal};

use super::state::App;
use crate::content::settings;
use crate::room::WorldState;

/// The id of the world that the printed link leads to.
pub(crate) const FIRST: &str = "commons";

/// Gives the ids of the worlds that are stored then.
pub(crate) async fn create(app: &App) -> Result<Vec<String>, Refusal> {
    for (id, scene) in [(FIRST, "commons"), ("tides", "sea")] {
        let request = NewWorld::builder().scene(scene).keep_running(true).build();
        // A server whose limits are too tight for the scenes starts empty, and a node that starts
        // with others may find that they were quicker.
        let Ok((settings, world)) = settings::resolve(&request, app.config.max_side) else {
            continue;
        };
        let mut world = WorldState::new(settings, world)?;
        world.id = id.into();
        if let Err(why) = app.worlds.create(None, world).await
            && why.error == ErrorCode::NotSaved
        {
            return Err(why);
        }
    }
    app.worlds.stored_ids().await
}
