//! What members show of their work and their screens, and the counts that they ask for.

use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Area, Draft, ErrorCode, PlayerId, Refusal};

use super::Audience;

const MAX_DRAFTS: usize = 32;

impl Audience {
    pub(in crate::room) fn set_draft(&mut self, id: PlayerId, draft: Option<Draft>) {
        let before = self.drafts.len();
        self.drafts.retain(|draft| draft.player != id);
        if draft.is_some() || self.drafts.len() < before {
            self.drafts.extend(draft);
            self.drafts.drain(..self.drafts.len().saturating_sub(MAX_DRAFTS));
            self.broadcast.drafts_changed();
        }
    }

    pub(in crate::room) fn look(&mut self, id: PlayerId, at: Area) -> Result<(), Refusal> {
        let reach = 64 * MAX_SIDE;
        if [at.x.unsigned_abs(), at.y.unsigned_abs(), at.width, at.height]
            .iter()
            .any(|value| *value > reach)
        {
            return Err(ErrorCode::OutOfRange
                .because(format!("A view lies within {reach} cells of the world.")));
        }
        self.views.insert(id, at);
        self.world_changed();
        Ok(())
    }

    pub(in crate::room) fn follow(&mut self, id: PlayerId, leader: Option<PlayerId>) {
        if let Some(member) = self.members.get_mut(&id) {
            (member.leader, member.told.view) = (leader, None);
            self.world_changed();
        }
    }

    pub(in crate::room) fn count_cells_for(&mut self, id: PlayerId) {
        if let Some(member) = self.members.get_mut(&id) {
            member.wants_population = true;
            self.world_changed();
        }
    }
}
