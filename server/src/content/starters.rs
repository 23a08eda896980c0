//! The server's own worlds. Every other id is random and longer, so no other world has one of theirs.

use lifepool_protocol::NewWorld;

/// Each world's id and its scene, in the lobby's order.
pub(crate) const ALL: [(&str, &str); 3] =
    [(FIRST, "commons"), ("garden", "garden"), ("tides", "sea")];

/// The id of the world that the printed link leads to.
pub(crate) const FIRST: &str = "commons";

/// Where a world comes among them, if it is one.
pub(crate) fn position(id: &str) -> Option<usize> {
    ALL.iter().position(|(own, _)| *own == id)
}

/// What makes one of this scene.
pub(crate) fn request(scene: &str) -> NewWorld {
    NewWorld::builder().scene(scene).keep_running(true).heal(true).build()
}
