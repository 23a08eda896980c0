//! What happens in a room's turn because time has passed.

use lifepool_protocol::limits::MAX_SPEED;
use lifepool_protocol::{Notice, NoticeKind};

use super::{Reports, Room};
use crate::room::commands::usage;
use crate::room::world::{Game, Setting, WorldState};

impl Room {
    pub(super) fn follow_game(&mut self, budget: &mut u64) {
        if !self.commands.has_job() && self.referee.follow(&mut self.world, self.now, budget) {
            self.persistence.request_commit();
            self.reports = Reports::default();
        }
    }

    pub(super) fn restore_if_due(&mut self) {
        if self.commands.has_job() {
            return;
        }
        let Self { world, members, held, services, .. } = self;
        world.keep_healing_in_time();
        // Or else it would resume a world that the server has paused for lack of room.
        let may_run = |world: &WorldState| {
            services.capacity.admit_growth(world.creator, usage(world, members, held), 0).is_ok()
                && world.check_not_outgrown(&services.config.limits).is_ok()
        };
        if let Some(notice) = self.restoration.follow(world, (self.now, services.patience), may_run)
        {
            self.members.announce(notice);
            self.persistence.request_commit();
        }
    }

    pub(super) fn let_time_pass(&mut self, mut budget: u64) {
        self.pace.set_speed(self.is_running().then_some(self.world.settings.speed), self.now);
        let (before, limits) = (self.world.present().generation, &self.services.config.limits);
        let bytes = self.world.timeline.bytes();
        let skips =
            self.world.settings.speed == MAX_SPEED && matches!(self.world.game, Game::Sandbox);
        while self.is_running()
            && budget > 0
            && let due @ 1.. = self.pace.due(self.now)
        {
            if skips {
                self.pace.count_as_taken(self.world.fast_forward(due, &mut budget, limits));
                break;
            }
            self.world.step(&mut budget);
            self.pace.count_as_taken(1);
        }
        let may_go_on = || match self.world.timeline.bytes() > bytes {
            true => self.admit_growth(0),
            false => Ok(()),
        };
        if self.world.present().generation > before
            && let Err(why) = self.world.check_not_outgrown(limits).and_then(|()| may_go_on())
        {
            self.world.set(None, Setting::Paused(true));
            let notice = Notice::builder().name("The server").kind(NoticeKind::Paused);
            let text = format!("paused the world. {}", why.message.trim_end_matches('.'));
            self.members.announce(notice.text(text).build());
            self.persistence.request_commit();
        }
    }
}
