//! The parts of a room that commands work on.

use lifepool_engine::{Edit, Ruleset};
use lifepool_protocol::{ErrorCode, GestureId, Notice, NoticeKind, Refusal};
use tokio::time::Instant;

use super::command::{Requester, Route};
use super::held_patterns::HeldPatterns;
use super::requirements::Effect;
use crate::access::Visitor;
use crate::limits::Usage;
use crate::room::members::Members;
use crate::room::persistence::Persistence;
use crate::room::services::Services;
use crate::room::world::{WorldState, memory_for};

/// What a room takes of the server.
pub(crate) fn usage(world: &WorldState, members: &Members, held: &HeldPatterns) -> Usage {
    // An undo that is under way may bring back any size, and is counted for the largest.
    let (timeline, present) = (&world.timeline, world.memory_for_grids());
    let own = if timeline.may_resize() { timeline.largest_area().max(present) } else { present };
    // A challenge also holds its start and a run.
    let copies = members.in_the_past() as u64 + if world.game.challenge().is_ok() { 2 } else { 0 };
    let grids = own + present * copies;
    Usage {
        memory: grids + (timeline.bytes() + timeline.fast_forward_bytes() + held.bytes()) as u64,
        disk: world.disk_bytes(),
        worlds: 1,
        loaded: 1,
        running: world.settings.keep_running.into(),
        answers: 0,
    }
}

pub(crate) struct Context<'a> {
    pub(crate) world: &'a mut WorldState,
    pub(crate) members: &'a mut Members,
    pub(crate) persistence: &'a mut Persistence,
    pub(crate) held: &'a HeldPatterns,
    pub(crate) services: &'a Services,
    pub(crate) now: Instant,
    /// The work that is left of this turn.
    pub(crate) budget: u64,
}

impl Context<'_> {
    pub(super) fn spend(&mut self, work: u64) {
        self.budget = self.budget.saturating_sub(work);
    }

    pub(super) fn usage(&self) -> Usage {
        usage(self.world, self.members, self.held)
    }

    /// What a requester is now. A member who has renewed their own link goes on under the new one.
    pub(super) fn readmit(&self, by: &Requester) -> Result<Visitor, Refusal> {
        let member = by.player().and_then(|id| self.members.get(id));
        self.world.admit(&member.map_or(&by.visitor, |member| &member.visitor).caller)
    }

    /// For cells that are about to replace the world's. If their rules show odd generations inverted,
    /// they need a generation like their own, so the world may first take a step.
    pub(super) fn match_phase(&mut self, rules: &Ruleset, is_inverted: bool) {
        if rules.palette().alternates && is_inverted != (self.world.present().generation % 2 == 1) {
            self.world.step(&mut self.budget);
        }
    }

    /// Applies an edit and journals it. `text` is the words that follow the requester's name.
    pub(super) fn edit(
        &mut self,
        by: &Requester,
        effect: Effect,
        edit: Edit,
        text: &str,
    ) -> Result<GestureId, Refusal> {
        let notice = match effect {
            Effect::Stroke if !edit.is_sweeping() => None,
            Effect::Sweeping(kind) if edit.is_sweeping() => Some(kind),
            _ => return Err(ErrorCode::Internal.because("That intent may not make such an edit.")),
        };
        // Other worlds may have grown while this one replayed.
        let new_memory = edit.new_size().map_or(0, memory_for);
        if let more @ 1.. = new_memory.saturating_sub(memory_for(self.world.size())) {
            self.services.capacity.admit_load(self.world.creator, more)?;
        }
        if let Edit::Restore(scene) = &edit {
            self.match_phase(&scene.laws.rules, scene.is_inverted());
        }
        let (world, byline) = (&mut *self.world, by.byline(text));
        let continuing = by.submission().and_then(|it| world.receipts.gesture_of(it));
        let (gesture, work) = match by.is_host() && notice != Some(NoticeKind::Jumped) {
            true => world.timeline.edit_with_home(edit, byline, continuing),
            false => world.timeline.edit(edit, byline, continuing),
        };
        by.submission().inspect(|it| world.receipts.note_gesture(*it, gesture));
        world.remember(&by.visitor.caller, &by.name, &by.color).first_edit.get_or_insert(gesture);
        self.spend(work);
        notice.inspect(|kind| self.announce(by, *kind, text, Some(gesture)));
        Ok(gesture)
    }

    pub(super) fn announce(
        &mut self,
        by: &Requester,
        kind: NoticeKind,
        text: &str,
        gesture: Option<GestureId>,
    ) {
        let player = by.player().or_else(|| Some(self.members.of(by.author()).next()?.player.id));
        let notice = Notice::builder().maybe_player(player).name(&by.name).kind(kind);
        self.members.announce(notice.text(text).maybe_gesture(gesture).build());
    }

    pub(super) fn answer(&mut self, to: Requester, outcome: Result<(), Refusal>) {
        match (to.route, outcome) {
            (Route::Socket(player, submission), Ok(())) => {
                self.world.receipts.stamp(submission);
                self.members.with_next_frame(player, |it| it.confirm_applied(submission.seq));
                self.persistence.confirm_when_saved(player, submission.seq, self.now);
            }
            (Route::Socket(player, submission), Err(why)) => {
                self.world.receipts.note_refusal(submission, why.error);
                self.members.refuse(player, Some(submission.seq), why);
            }
            (Route::Http(reply), Ok(())) => {
                self.persistence.reply_when_saved(reply, self.world.shown().generation, self.now);
            }
            (Route::Http(reply), Err(why)) => _ = reply.send(Err(why)),
        }
    }
}
