//! Shows the others where this player points and looks, and follows what another one sees.

use lifepool_protocol::{Area, Player, PlayerId, Request, common::area};

use super::world::World;
use crate::desktop::{net::Throttle, render::Viewport, render::with_margin};

const CURSOR_MS: u64 = 70;
const VIEW_MS: u64 = 125;
/// Outside a world's border, the server takes no view that reaches much further.
const REACH: u32 = 65_536;

#[derive(Default)]
pub(super) struct Presence {
    followed: Option<PlayerId>,
    followed_view: Option<Area>,
    /// The viewport's count at the last update. A pan or zoom of the follower's own ends it.
    moves: u32,
    cursor: Throttle<Option<[f32; 2]>>,
    view: Throttle<Option<Area>>,
}

impl Presence {
    pub(super) fn followed<'a>(&self, world: &'a World) -> Option<&'a Player> {
        world.player(self.followed?)
    }

    pub(super) fn follow(&mut self, world: &World, player: Option<PlayerId>) {
        (self.followed, self.followed_view) = (player, None);
        world.session().send(Request::Follow { player });
    }

    /// Tells whether anyone was followed.
    pub(super) fn stop_following(&mut self, world: &World) -> bool {
        self.followed.inspect(|_| self.follow(world, None)).is_some()
    }

    pub(super) fn receive_view(&mut self, player: PlayerId, at: Area) {
        if self.followed == Some(player) {
            self.followed_view = Some(at);
        }
    }

    pub(super) fn update(&mut self, world: &World, viewport: &mut Viewport) {
        let has_moved = std::mem::replace(&mut self.moves, viewport.moves()) != self.moves;
        if has_moved || self.followed(world).is_none() {
            self.stop_following(world);
        }
        self.followed_view.into_iter().for_each(|view| viewport.show(view));

        let is_shown = !world.rewind.is_in_past() && viewport.pointed_cell().is_some();
        let at = viewport.pointed_at().filter(|_| is_shown).map(|at| [at.x as f32, at.y as f32]);
        if self.cursor.passes(world.ctx(), &at, CURSOR_MS) {
            world.session().send(Request::Cursor { at });
        }
        // Two who follow each other on unlike screens would otherwise zoom each other out for ever.
        let view = self.followed_view.unwrap_or(viewport.visible());
        let view = area::overlap(view, with_margin(world.area(), REACH));
        if let Some(at) = view.filter(|_| self.view.passes(world.ctx(), &view, VIEW_MS)) {
            world.session().send(Request::Looking { at });
        }
    }
}
