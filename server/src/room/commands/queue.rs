//! The commands that wait, and the one that is under way.

use std::collections::{HashSet, VecDeque};

use lifepool_protocol::{ErrorCode, Progress, Refusal, Role, encode};

use super::actions::Execution;
use super::before_change::BeforeChange;
use super::command::{Action, Requester, Route};
use super::context::Context;
use super::job::{FollowUp, Job};
use super::requirements::{Priority, Requirements};
use crate::limits::{Allowance, Resource};
use crate::room::world::SubmissionId;

/// Beyond this much in waiting commands, new ones are refused. Each weighs 1, and 1 for each 4 KiB.
const MAX_WEIGHT: usize = 4096;
/// The least that a command counts for in a turn's budget.
const COMMAND_WORK: u64 = 32;
/// A job gets this part of a turn: short beside a frame, so that it delays nobody's strokes.
const JOB_DIVISOR: u64 = 4;

struct Command {
    action: Action,
    by: Requester,
    weight: usize,
    priority: Priority,
    /// It has come before, so it shares the outcome of the first.
    is_resent: bool,
}

impl Command {
    fn earlier_outcome(&self, room: &Context) -> Option<Result<(), Refusal>> {
        room.world.receipts.earlier_outcome(self.by.submission().filter(|_| self.is_resent)?)
    }

    /// What was applied when it first came is not reported as refused.
    fn refuse(self, why: Refusal, room: &mut Context) {
        let outcome = self.earlier_outcome(room).unwrap_or(Err(why));
        room.answer(self.by, outcome);
    }
}

pub(crate) struct CommandQueue {
    /// The oldest is first.
    waiting: VecDeque<Command>,
    /// Time and most other commands wait for it. A step from before the world was loaded has no requester.
    job: Option<(Job, Option<Requester>)>,
}

impl CommandQueue {
    pub(crate) fn new(owed_generations: u32) -> Self {
        let step = Job::Step { left: owed_generations, of: owed_generations };
        Self { waiting: VecDeque::new(), job: (owed_generations > 0).then_some((step, None)) }
    }

    /// What is left of a step that is under way.
    pub(crate) fn owed_generations(&self) -> u32 {
        if let Some((Job::Step { left, .. }, _)) = self.job { left } else { 0 }
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        self.job.as_ref().map(|(job, _)| job.progress())
    }

    /// The memory that a jump holds.
    pub(crate) fn job_bytes(&self) -> usize {
        if let Some((Job::Jump(jump), _)) = &self.job { jump.bytes() } else { 0 }
    }

    pub(crate) fn has_job(&self) -> bool {
        self.job.is_some()
    }

    pub(crate) fn has_work(&self) -> bool {
        self.has_job() || !self.waiting.is_empty()
    }

    pub(crate) fn submit(&mut self, action: Action, by: Requester, room: &mut Context) {
        let weight = match &action {
            Action::Intent(intent) => 1 + encode(intent).len() / 4096,
            // It holds a whole grid.
            Action::Replace(_) => MAX_WEIGHT / 4,
            Action::Renew(..) => 1,
        };
        let is_resent = by.submission().is_some_and(|it| self.has_seen(it, room));
        let mut command = Command { action, by, weight, priority: Priority::InOrder, is_resent };
        match self.admit(&mut command, room) {
            Ok(()) if command.priority == Priority::First => self.carry_out(command, room),
            Ok(()) => self.waiting.push_back(command),
            Err(why) => command.refuse(why, room),
        }
    }

    fn has_seen(&self, submission: SubmissionId, room: &Context) -> bool {
        let at_work = self.job.iter().filter_map(|(_, by)| by.as_ref());
        let requesters = self.waiting.iter().map(|command| &command.by).chain(at_work);
        room.world.receipts.earlier_outcome(submission).is_some()
            || requesters.filter_map(Requester::submission).any(|it| it.is_for_same(submission))
    }

    /// No viewer and no one address can fill the queue, and nobody can for a host.
    fn admit(&self, command: &mut Command, room: &Context) -> Result<(), Refusal> {
        // An earlier refusal is repeated at once, so that no later submission is confirmed first.
        command.earlier_outcome(room).transpose()?;
        let (visitor, max_side) = (&command.by.visitor, room.services.config.max_side);
        if !command.is_resent {
            visitor.caller.allowance.take(Resource::Intents, 1)?;
        }
        let needs = Requirements::of(&command.action, &visitor.caller, room.world, max_side)?;
        command.priority = match (needs.priority, &command.by.route) {
            (Priority::First, Route::Socket(..)) => Priority::InOrder,
            (priority, _) => priority,
        };
        if command.priority == Priority::First {
            return Ok(());
        }
        visitor.permit(needs.role.min(Role::Editor))?;
        let (address, mut all, mut own) =
            (visitor.caller.limited_address, command.weight, command.weight);
        for Command { by, weight, .. } in &self.waiting {
            all += weight;
            own += if by.visitor.caller.limited_address == address { *weight } else { 0 };
        }
        let has_room = match visitor.role {
            Role::Host => all <= MAX_WEIGHT + MAX_WEIGHT / 4,
            _ => all <= MAX_WEIGHT && (address.is_none() || own <= MAX_WEIGHT / 2),
        };
        let message = "Too many changes to this world are waiting. Try again soon.";
        if has_room { Ok(()) } else { Err(ErrorCode::Busy.because(message)) }
    }

    /// Works until the turn's budget is spent.
    pub(crate) fn run(&mut self, room: &mut Context) {
        if self.has_job() {
            self.run_during_step(room);
            room.budget = room.budget.clamp(1, room.services.turn_budget / JOB_DIVISOR);
            self.advance_job(room);
        }
        while !self.has_job()
            && room.budget > 0
            && let Some(command) = self.waiting.pop_front()
        {
            self.carry_out(command, room);
        }
    }

    /// Nobody's commands overtake their own.
    fn run_during_step(&mut self, room: &mut Context) {
        let Some((Job::Step { .. }, by)) = &self.job else { return };
        let mut held_up: HashSet<_> = by.iter().map(Requester::author).collect();
        for command in std::mem::take(&mut self.waiting) {
            let author = command.by.author();
            if command.priority == Priority::DuringSteps
                && room.budget > 0
                && !held_up.contains(&author)
            {
                self.carry_out(command, room);
            } else {
                held_up.insert(author);
                self.waiting.push_back(command);
            }
        }
    }

    fn carry_out(&mut self, command: Command, room: &mut Context) {
        room.spend(COMMAND_WORK);
        if let Some(outcome) = command.earlier_outcome(room) {
            return room.answer(command.by, outcome);
        }
        let Command { action, mut by, .. } = command;
        let follow_up = match authorize(&action, &mut by, room).and_then(|needs| {
            if !needs.is_charged() {
                by.visitor.caller.allowance = Allowance::default();
            }
            by.visitor.caller.allowance.timed(|| {
                let before = BeforeChange::of(needs.effect, &by, room);
                let follow_up = Execution { room, by: &by, effect: needs.effect }.begin(action)?;
                before.into_iter().for_each(|before| before.keep(&by, room));
                Ok(follow_up)
            })
        }) {
            Ok(follow_up) => follow_up,
            Err(why) => return room.answer(by, Err(why)),
        };
        room.world.version += 1;
        match follow_up {
            FollowUp::Nothing => {}
            FollowUp::ReviewAccess => self.review_access(room),
            FollowUp::Cancel(author, why) => {
                self.cancel(room, |by, _| (by.author() == author).then(|| why.clone()))
            }
            FollowUp::StopJump => {
                let outcome = self.stop_jump(&by, room);
                return room.answer(by, outcome);
            }
            FollowUp::Run(job) => {
                // What is left of a step is stored, so it must not begin again after a crash.
                if let (Job::Step { .. }, Some(submission)) = (&job, by.submission()) {
                    room.world.receipts.stamp(submission);
                }
                self.job = Some((job, Some(by)));
                return self.advance_job(room);
            }
        }
        room.answer(by, Ok(()));
    }

    fn advance_job(&mut self, room: &mut Context) {
        let Some((mut job, by)) = self.job.take() else { return };
        let allowance =
            by.as_ref().map(|by| by.visitor.caller.allowance.clone()).unwrap_or_default();
        match (allowance.timed(|| job.advance(by.as_ref(), room)), by) {
            (Ok(false), by) => self.job = Some((job, by)),
            (outcome, Some(by)) => room.answer(by, outcome.map(|_| ())),
            (_, None) => room.persistence.request_commit(),
        }
        room.world.version += 1;
    }

    fn stop_jump(&mut self, by: &Requester, room: &mut Context) -> Result<(), Refusal> {
        let Some((Job::Jump(_), Some(jumper))) = &self.job else {
            return Err(ErrorCode::NothingToDo.because("No jump is under way."));
        };
        if jumper.author() != by.author() && !by.is_host() {
            let message = format!("Only {} or a host can cancel this jump.", jumper.name);
            return Err(ErrorCode::Forbidden.because(message));
        }
        if let Some((_, Some(jumper))) = self.job.take() {
            let who = if jumper.author() == by.author() { "You" } else { &by.name };
            let message = format!("{who} cancelled the jump, so nothing has changed.");
            room.answer(jumper, Err(ErrorCode::Cancelled.because(message)));
        }
        Ok(())
    }

    fn review_access(&mut self, room: &mut Context) {
        room.members.review_access(room.world);
        self.cancel(room, |by, room| {
            room.readmit(by)
                .and_then(|visitor| visitor.permit(by.visitor.role.min(Role::Editor)))
                .err()
        });
    }

    /// Stops the job and the commands of those for whom there is a reason to.
    fn cancel(
        &mut self,
        room: &mut Context,
        reason: impl Fn(&Requester, &Context) -> Option<Refusal>,
    ) {
        if let Some(why) = self.job.as_ref().and_then(|(_, by)| reason(by.as_ref()?, room))
            && let Some((_, Some(by))) = self.job.take()
        {
            room.answer(by, Err(why));
        }
        for command in std::mem::take(&mut self.waiting) {
            match reason(&command.by, room) {
                Some(why) => command.refuse(why, room),
                None => self.waiting.push_back(command),
            }
        }
    }

    /// Tells a script whose step is under way not to ask for it again.
    pub(crate) fn interrupt(&mut self) {
        if let Some((Job::Step { .. }, by)) = &mut self.job
            && let Some(Requester { route: Route::Http(reply), .. }) = by.take()
        {
            let message =
                "The server is stopping. The step has begun, and is finished when it is back.";
            _ = reply.send(Err(ErrorCode::Unfinished.because(message)));
        }
    }
}

/// Every action passes here just before it begins. It brings the requester's role up to date.
fn authorize(action: &Action, by: &mut Requester, room: &Context) -> Result<Requirements, Refusal> {
    by.visitor = room.readmit(by)?;
    let needs =
        Requirements::of(action, &by.visitor.caller, room.world, room.services.config.max_side)?;
    needs.check(&by.visitor, room.world, room.usage(), room.services)?;
    Ok(needs)
}
