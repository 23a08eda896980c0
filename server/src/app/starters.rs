//! Makes the worlds that a new server has, so that its first visitor sees something alive.

use lifepool_protocol::{ErrorCode, Refusal};

use super::state::App;
use crate::content::{settings, starters};
use crate::room::WorldState;

/// Gives the ids of the worlds that are stored then.
pub(crate) async fn create(app: &App) -> Result<Vec<String>, Refusal> {
    for (id, scene) in starters::ALL {
        // A server whose limits are too tight for the scenes starts empty, and a node that starts
        // with others may find that they were quicker.
        let Ok((settings, world)) =
            settings::resolve(&starters::request(scene), app.config.max_side)
        else {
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
