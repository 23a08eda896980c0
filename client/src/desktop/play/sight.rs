//! What changes no cell: counting the population, following a player, and being seen by the others.

use lifepool_client::protocol::common::area;
use lifepool_client::protocol::{Area, PlayerId, Request, Window};

use super::{Play, cell_at};
use crate::desktop::net::Throttle;
use crate::desktop::view::CellLayer;

const CENSUS_MS: u64 = 200;
/// Half a minute's worth.
const MOST_COUNTS: usize = 150;
const CURSOR_MS: u64 = 70;
const VIEW_MS: u64 = 125;
/// The server takes no number beyond this.
const REACH: i32 = 65_536;

pub(super) struct Following {
    pub(super) player: PlayerId,
    view: Option<Area>,
    /// A pan or zoom of the follower's own ends it.
    own_moves: u32,
}

#[derive(Default)]
pub(super) struct Sight {
    /// The overview.
    pub(super) is_open: bool,
    pub(super) minimap: CellLayer,
    /// Each with its generation, the latest last.
    pub(super) counts: Vec<(u64, Vec<u64>)>,
    pub(super) following: Option<Following>,
    census: Throttle<u64>,
    cursor: Throttle<Option<[f32; 2]>>,
    view: Throttle<Area>,
    pub(super) windows: Throttle<Vec<Window>>,
}

impl Sight {
    /// A new connection knows nothing of the old one.
    pub(super) fn start_afresh(&mut self) {
        (self.following, self.census, self.cursor, self.view) = Default::default();
    }

    /// A count of the past ends the graph there, and one of the same generation corrects it.
    pub(super) fn count(&mut self, generation: u64, counts: Vec<u64>) {
        self.counts.retain(|(earlier, _)| *earlier < generation);
        self.counts.push((generation, counts));
        self.counts.drain(..self.counts.len().saturating_sub(MOST_COUNTS));
    }

    pub(super) fn see_view(&mut self, player: PlayerId, at: Area) {
        if let Some(following) = self.following.as_mut().filter(|it| it.player == player) {
            following.view = Some(at);
        }
    }
}

impl Play {
    pub(super) fn follow(&mut self, player: Option<PlayerId>) {
        let own_moves = self.viewport.moves;
        self.sight.following = player.map(|player| Following { player, view: None, own_moves });
        self.remote.send(Request::Follow { player });
    }

    pub(super) fn update_sight(&mut self) {
        let is_over = |it: &Following| {
            it.own_moves != self.viewport.moves || self.player(it.player).is_none()
        };
        if self.sight.following.as_ref().is_some_and(is_over) {
            self.follow(None);
        }
        let followed = self.sight.following.as_ref().and_then(|following| following.view);
        followed.into_iter().for_each(|view| self.viewport.show(view));

        self.subscribe();

        let is_shown =
            |at: &_| !self.rewind.is_in_past() && area::covers(self.whole(), cell_at(*at));
        let at = self.pointed_at().filter(is_shown).map(Into::into);
        let (ctx, sight) = (&self.desk.ctx, &mut self.sight);
        if sight.cursor.passes(ctx, &at, CURSOR_MS) {
            self.remote.send(Request::Cursor { at });
        }
        // Two who follow each other on unlike screens would otherwise zoom each other out for ever.
        let view = followed.unwrap_or(self.viewport.camera().cells_in(self.viewport.clearing));
        let reach = area::between([-REACH / 2; 2], [REACH / 2 - 1; 2]);
        if let Some(at) =
            area::overlap(view, reach).filter(|at| sight.view.passes(ctx, at, VIEW_MS))
        {
            self.remote.send(Request::Looking { at });
        }
        if !sight.is_open {
            (sight.counts, sight.census, sight.minimap) = Default::default();
        } else if sight.census.passes(ctx, &self.seen.tally.revision, CENSUS_MS) {
            self.remote.send(Request::Population);
        }
    }
}
