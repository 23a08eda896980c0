//! The worlds that a new server has, so that its first visitor sees something alive.

use std::sync::Arc;

use lifepool_engine::{Edit, Pattern};
use lifepool_protocol::{Edges, NewWorld, Refusal, limits::MAX_SIDE};

use crate::settings;
use crate::worlds::Worlds;

/// The id of the world that the printed link leads to.
pub(crate) const FIRST: &str = "commons";

const STARTERS: [(&str, &str, &str); 2] = [
    (FIRST, "The Commons", include_str!("../scenes/commons.rle")),
    ("tides", "Tidal Sea", include_str!("../scenes/sea.rle")),
];

pub(crate) async fn create(worlds: &Arc<Worlds>) -> Result<(), Refusal> {
    for (id, name, scene) in STARTERS {
        let scene = Pattern::read(scene.as_bytes(), None, MAX_SIDE)?;
        let (size, edges) = scene.surface()?.unwrap_or((scene.size(), Edges::Dead));
        if size.checked(worlds.config.max_side).is_err() {
            continue;
        }
        let wish = NewWorld::builder().name(name).width(size.width).height(size.height);
        let wish =
            wish.rules(&scene.rules()?.palette().name).edges(edges).keep_running(true).build();
        let (settings, mut world) = settings::resolve(&wish, MAX_SIDE)?;
        world.apply(&Edit::Replace(scene.centred_in(size)?));
        worlds.add(id.to_owned(), settings, world).await?;
    }
    Ok(())
}
