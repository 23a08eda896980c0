//! Drawings that are shown and not made: a player's own previews, and drafts that everyone sees.

use std::collections::VecDeque;

use lifepool_protocol::{Draft, Event, Figure, Ghost, PlayerId, Refusal, Role};

use super::Room;
use crate::limits::Resource;

/// Enough for a full picture of noise in a world of the default size.
pub(crate) const PREVIEW_RUNS: usize = 32 * 1024;
/// Far fewer, since all drafts go to everyone whenever one changes.
const DRAFT_RUNS: usize = 1024;
/// The least that a ghost counts for in a turn's budget.
const GHOST_WORK: u64 = 64;

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Preview { id: u32 },
    Draft,
}

/// At most one of each purpose waits for each player: a later one takes its place.
#[derive(Default)]
pub(super) struct Wishes(VecDeque<(PlayerId, Purpose, Vec<Figure>)>);

impl Wishes {
    pub(super) fn add(&mut self, player: PlayerId, purpose: Purpose, figures: Vec<Figure>) {
        let kind = std::mem::discriminant(&purpose);
        match self
            .0
            .iter_mut()
            .find(|wish| wish.0 == player && std::mem::discriminant(&wish.1) == kind)
        {
            Some(wish) => *wish = (player, purpose, figures),
            None => self.0.push_back((player, purpose, figures)),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Room {
    pub(super) fn draw_ghosts(&mut self, mut budget: u64) {
        while budget > 0
            && let Some((player, purpose, figures)) = self.wishes.0.pop_front()
        {
            budget = budget.saturating_sub(GHOST_WORK);
            match purpose {
                Purpose::Preview { id } => {
                    let ghost =
                        self.ghost(player, &figures, PREVIEW_RUNS, &mut budget).ok().flatten();
                    self.audience.tell(player, &Event::Preview { id, ghost });
                }
                Purpose::Draft => match self.ghost(player, &figures, DRAFT_RUNS, &mut budget) {
                    Ok(ghost) => {
                        let draft =
                            ghost.map(|ghost| Draft::builder().player(player).ghost(ghost).build());
                        self.audience.set_draft(player, draft);
                    }
                    Err(why) => self.audience.refuse(player, None, why),
                },
            }
        }
    }

    fn ghost(
        &self,
        player: PlayerId,
        figures: &[Figure],
        runs: usize,
        budget: &mut u64,
    ) -> Result<Option<Ghost>, Refusal> {
        let Some(member) = self.audience.member(player).filter(|_| !figures.is_empty()) else {
            return Ok(None);
        };
        member.visitor.permit(Role::Editor)?;
        let allowance = &member.visitor.caller.allowance;
        allowance.check(Resource::Work)?;
        allowance.timed(|| Ok(self.sketch(figures, budget)?.ghost(runs)))
    }
}
