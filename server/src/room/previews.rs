//! Drawings that are shown and not made: a player's own previews, and drafts that everyone sees.

use std::collections::VecDeque;
use std::mem::discriminant;

use lifepool_engine::Sketch;
use lifepool_protocol::{Draft, Event, Figure, PlayerId, Refusal, Role};

use super::members::Members;
use crate::content::stamps::PREVIEW_RUNS;
use crate::limits::Resource;

/// Far fewer than in a preview, since all drafts go to everyone whenever one changes.
const DRAFT_RUNS: usize = 1024;
/// The least that a preview counts for in a turn's budget.
const PREVIEW_WORK: u64 = 64;

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Preview { id: u32 },
    Draft,
}

/// At most one of each purpose waits for each player: a later one takes its place.
#[derive(Default)]
pub(super) struct PreviewQueue(VecDeque<(PlayerId, Purpose, Vec<Figure>)>);

impl PreviewQueue {
    pub(super) fn add(&mut self, player: PlayerId, purpose: Purpose, figures: Vec<Figure>) {
        match self
            .0
            .iter_mut()
            .find(|it| it.0 == player && discriminant(&it.1) == discriminant(&purpose))
        {
            Some(waiting) => *waiting = (player, purpose, figures),
            None => self.0.push_back((player, purpose, figures)),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `sketch` works out what figures would paint, and takes that work from the budget.
    pub(super) fn answer<'a>(
        &mut self,
        members: &mut Members,
        mut budget: u64,
        sketch: impl Fn(&[Figure], &mut u64) -> Result<Sketch<'a>, Refusal>,
    ) {
        while budget > 0
            && let Some((player, purpose, figures)) = self.0.pop_front()
        {
            budget = budget.saturating_sub(PREVIEW_WORK);
            let mut ghost = |runs| {
                let Some(member) = members.get(player).filter(|_| !figures.is_empty()) else {
                    return Ok(None);
                };
                // Viewers draw too, when they try something privately.
                member.visitor.permit(if let Purpose::Draft = purpose {
                    Role::Editor
                } else {
                    Role::Viewer
                })?;
                let allowance = &member.visitor.caller.allowance;
                allowance.check(Resource::Work)?;
                allowance.timed(|| Ok(sketch(&figures, &mut budget)?.ghost(runs)))
            };
            match (
                purpose,
                ghost(if let Purpose::Draft = purpose { DRAFT_RUNS } else { PREVIEW_RUNS }),
            ) {
                (Purpose::Preview { id }, ghost) => {
                    members.tell(player, &Event::Preview { id, ghost: ghost.ok().flatten() });
                }
                (Purpose::Draft, Ok(ghost)) => {
                    let draft = ghost.map(|it| Draft::builder().player(player).ghost(it).build());
                    members.set_draft(player, draft);
                }
                (Purpose::Draft, Err(why)) => members.refuse(player, None, why),
            }
        }
    }
}
