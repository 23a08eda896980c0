//! What a room takes of the server, and the limits that an action meets.

use lifepool_engine::Reversal;
use lifepool_protocol::{Configure, Intent, Measure, Refusal, Size};

use super::{Action, Room};
use crate::access::Caller;
use crate::limits::{Resource, Usage};

/// A grid is counted as if it were full, since a few cells can fill it by themselves.
pub(crate) fn memory_for(Size { width, height }: Size) -> u64 {
    u64::from(width) * u64::from(height)
}

impl Room {
    pub(super) fn check_limits(&self, action: &Action, caller: &Caller) -> Result<(), Refusal> {
        let (allowance, capacity) = (&caller.allowance, &self.services.capacity);
        let grows_by = |memory| capacity.admit_growth(self.creator, self.usage(), memory);
        // These may bring back a larger size, which is known only afterwards.
        let may_regrow =
            || allowance.check(Resource::Work).and(capacity.admit_load(self.creator, 0));
        let reversing = |reversal| match self.timeline.is_sweeping(caller.author, reversal) {
            true => may_regrow(),
            false => allowance.check(Resource::Work),
        };
        let intent = match action {
            Action::Intent(intent) => intent,
            Action::Replace(_) => return allowance.check(Resource::Cells).and(grows_by(0)),
            Action::Renew(..) => return Ok(()),
        };
        match *intent {
            // Somebody who has just replayed an hour can still use the brush.
            Intent::Paint(_) => allowance.check(Resource::Cells).and(grows_by(0)),
            Intent::Draw { .. } => allowance
                .check(Resource::Cells)
                .and(allowance.check(Resource::Work))
                .and(grows_by(0)),
            Intent::Resize { width, height, .. } => {
                let more = memory_for(Size { width, height })
                    .checked_sub(memory_for(self.present().grid.size()));
                let is_possible = width.max(height) <= self.services.max_side;
                allowance
                    .check(Resource::Work)
                    .and(more.filter(|_| is_possible).map_or(Ok(()), grows_by))
            }
            Intent::Save { .. } => {
                allowance.check(Resource::Work).and(capacity.admit_storing(self.creator))
            }
            Intent::Restore(_) | Intent::LoadSave { .. } => may_regrow().and(grows_by(0)),
            Intent::Undo => reversing(Reversal::Undo),
            Intent::Redo => reversing(Reversal::Redo),
            Intent::Revert { .. } | Intent::Moderate { measure: Measure::Revert, .. } => {
                may_regrow()
            }
            Intent::Rules(_) => allowance.check(Resource::Work).and(grows_by(0)),
            Intent::Clear | Intent::Step { .. } => allowance.check(Resource::Work),
            Intent::Configure(Configure { keep_running: Some(true), .. })
                if !self.settings.keep_running && !caller.is_admin =>
            {
                capacity.admit_running(self.creator)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn usage(&self) -> Usage {
        let grids = memory_for(self.present().grid.size()) * (1 + self.audience.in_the_past());
        let history = self.timeline.bytes() as u64;
        Usage {
            memory: grids + history + self.held.bytes() as u64,
            disk: history + self.saves.bytes() as u64,
            worlds: 1,
            loaded: 1,
            running: self.settings.keep_running.into(),
        }
    }
}
