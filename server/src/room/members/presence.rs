//! What members show each other: cursors, drafts, and where they look.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lifepool_protocol::common::area;
use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Area, Cursor, Draft, ErrorCode, PlayerId, Refusal};

/// These keep presence from growing with the square of the crowd.
const MAX_CURSORS: usize = 32;
const MAX_DRAFTS: usize = 32;

#[derive(Default)]
pub(super) struct Presence {
    /// Each with the count of moves when it last moved.
    cursors: BTreeMap<PlayerId, (u64, Cursor)>,
    moves: u64,
    /// The latest is last.
    drafts: Vec<Draft>,
    drafts_version: u64,
    /// What each member's screen shows.
    views: BTreeMap<PlayerId, Area>,
    /// Whose view each follows.
    leaders: BTreeMap<PlayerId, PlayerId>,
}

impl Presence {
    pub(super) fn point(
        &mut self,
        id: PlayerId,
        at: Option<[f32; 2]>,
        world: Area,
    ) -> Result<(), Refusal> {
        if at.is_some_and(|at| !at.iter().all(|place| place.is_finite())) {
            return Err(ErrorCode::OutOfRange.because("A cursor is at two finite numbers."));
        }
        let [right, bottom] = area::end(world);
        let within =
            |place: f32, start: i32, end: i32| (start as f32..=end as f32).contains(&place);
        self.moves += 1;
        match at.filter(|[x, y]| within(*x, world.x, right) && within(*y, world.y, bottom)) {
            Some([x, y]) => self
                .cursors
                .insert(id, (self.moves, Cursor::builder().player(id).x(x).y(y).build())),
            None => self.cursors.remove(&id),
        };
        Ok(())
    }

    pub(super) fn moves(&self) -> u64 {
        self.moves
    }

    /// Of those `among` whose cursors moved last.
    pub(super) fn cursors(&self, among: &[PlayerId]) -> Vec<Cursor> {
        let mut latest: Vec<_> = among.iter().filter_map(|id| self.cursors.get(id)).collect();
        latest.sort_by_key(|(moved, _)| Reverse(*moved));
        latest.into_iter().take(MAX_CURSORS).map(|(_, cursor)| *cursor).collect()
    }

    /// Returns whether that changes anything.
    pub(super) fn set_draft(&mut self, id: PlayerId, draft: Option<Draft>) -> bool {
        let had_one = self.drafts.extract_if(.., |draft| draft.player == id).count() > 0;
        let changes = had_one || draft.is_some();
        self.drafts.extend(draft);
        self.drafts.drain(..self.drafts.len().saturating_sub(MAX_DRAFTS));
        self.drafts_version += u64::from(changes);
        changes
    }

    pub(super) fn drafts(&self) -> (u64, &[Draft]) {
        (self.drafts_version, &self.drafts)
    }

    pub(super) fn look(&mut self, id: PlayerId, at: Area, world: Area) -> Result<(), Refusal> {
        let reach = if world == area::ENDLESS { u32::MAX } else { 64 * MAX_SIDE };
        if at.x.unsigned_abs().max(at.y.unsigned_abs()).max(at.width).max(at.height) > reach {
            let message = format!("A view lies within {reach} cells of the world.");
            return Err(ErrorCode::OutOfRange.because(message));
        }
        self.views.insert(id, at);
        Ok(())
    }

    pub(super) fn follow(&mut self, id: PlayerId, leader: Option<PlayerId>) {
        self.leaders.remove(&id);
        self.leaders.extend(leader.map(|leader| (id, leader)));
    }

    pub(super) fn is_following(&self, id: PlayerId) -> bool {
        self.leaders.contains_key(&id)
    }

    pub(super) fn view_followed_by(&self, id: PlayerId) -> Option<(&PlayerId, &Area)> {
        self.views.get_key_value(self.leaders.get(&id)?)
    }

    /// All but their draft.
    pub(super) fn forget(&mut self, id: PlayerId) {
        _ = (self.cursors.remove(&id), self.views.remove(&id), self.leaders.remove(&id));
    }
}
