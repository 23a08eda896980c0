//! Changes that were asked for, on their way from the permission check to their answer.

use lifepool_engine::{Byline, Edit, Replay, Reversal, Rewriting};
use lifepool_protocol::{
    ErrorCode, Intent, Measure, NoticeKind, PlayerId, Progress, Refusal, Submit,
};

use super::member::Member;
use super::receipts::Ticket;
use super::{Action, Pace, Reply, Room};
use crate::access::Visitor;
use crate::limits::Resource;
use crate::names;

/// Beyond this many waiting orders, new ones are refused.
const MAX_ORDERS: usize = 4096;
/// Each of these holds a whole grid.
const MAX_REPLACEMENTS: usize = 4;
/// The least that an order counts for in a turn's budget.
const ORDER_WORK: u64 = 32;
/// On the timeline, for those who act over HTTP.
const SCRIPT_COLOR: &str = "#b6bdcc";

pub(super) struct Order {
    action: Action,
    asker: Asker,
}

pub(super) struct Asker {
    pub(super) visitor: Visitor,
    pub(super) name: String,
    pub(super) color: String,
    route: Route,
}

enum Route {
    Member(PlayerId, Ticket),
    Http(Reply<u64>),
}

/// Work that may take many turns.
pub(super) enum Task {
    Step { left: u32, of: u32 },
    Reverse { reversal: Reversal, percent: u8 },
    Restore { replay: Box<Replay>, generation: u64 },
}

pub(super) struct Job {
    task: Task,
    /// None for a step that began before the world was loaded.
    asker: Option<Asker>,
}

impl Order {
    pub(super) fn from_member(member: &Member, submit: Submit) -> Self {
        let Member { player, visitor, session, .. } = member;
        let ticket = Ticket { session: *session, seq: submit.seq, gesture: submit.gesture };
        let (name, color) = (player.name.clone(), player.color.clone());
        let asker = Asker {
            visitor: visitor.clone(),
            name,
            color,
            route: Route::Member(player.id, ticket),
        };
        Self { action: Action::Intent(submit.intent), asker }
    }

    pub(super) fn over_http(visitor: Visitor, action: Action, reply: Reply<u64>) -> Self {
        let (name, color) = (names::made_up(visitor.caller.author), SCRIPT_COLOR.into());
        Self { action, asker: Asker { visitor, name, color, route: Route::Http(reply) } }
    }

    /// A host who deals with a vandal does not wait behind the vandal's orders.
    fn is_urgent(&self) -> bool {
        let skips_timeline = match self.action {
            Action::Intent(Intent::Moderate { measure, .. }) => measure != Measure::Revert,
            ref action => matches!(action, Action::Renew(..)),
        };
        skips_timeline && matches!(self.asker.route, Route::Http(_))
    }
}

impl Asker {
    pub(super) fn player(&self) -> Option<PlayerId> {
        if let Route::Member(player, _) = self.route { Some(player) } else { None }
    }

    pub(super) fn ticket(&self) -> Option<Ticket> {
        if let Route::Member(_, ticket) = self.route { Some(ticket) } else { None }
    }

    pub(super) fn byline(&self, text: &str) -> Byline {
        let (name, color) = (self.name.clone(), self.color.clone());
        Byline { author: self.visitor.caller.author, name, color, text: text.into() }
    }
}

impl Job {
    pub(super) fn owing(generations: u32) -> Option<Self> {
        let task = Task::Step { left: generations, of: generations };
        (generations > 0).then_some(Self { task, asker: None })
    }

    pub(super) fn owed_generations(&self) -> u32 {
        if let Task::Step { left, .. } = self.task { left } else { 0 }
    }

    pub(super) fn progress(&self) -> Progress {
        let (text, percent) = match &self.task {
            Task::Step { left, of } => {
                ("Stepping", (100 - u64::from(*left) * 100 / u64::from(*of)) as u8)
            }
            Task::Reverse { reversal: Reversal::Redo, percent } => ("Redoing", *percent),
            Task::Reverse { percent, .. } => ("Undoing", *percent),
            Task::Restore { replay, .. } => ("Restoring", replay.percent()),
        };
        Progress::builder().text(text).percent(percent).build()
    }
}

impl Room {
    pub(super) fn order(&mut self, order: Order) {
        let is_resent =
            order.asker.ticket().is_some_and(|it| self.receipts.earlier_outcome(it).is_some());
        if !is_resent
            && let Err(why) = order.asker.visitor.caller.allowance.take(Resource::Intents, 1)
        {
            return self.answer(order.asker, Err(why));
        }
        if order.is_urgent() {
            return self.carry_out(order, &mut 0);
        }
        let replaces = |order: &&Order| matches!(order.action, Action::Replace(_));
        let is_too_heavy =
            replaces(&&order) && self.orders.iter().filter(replaces).count() >= MAX_REPLACEMENTS;
        if self.orders.len() < MAX_ORDERS && !is_too_heavy {
            return self.orders.push_back(order);
        }
        let message = "Too many changes to this world are waiting. Try again soon.";
        self.answer(order.asker, Err(ErrorCode::Busy.because(message)));
    }

    pub(super) fn carry_out_orders(&mut self, budget: &mut u64) {
        if self.job.is_some() {
            self.advance_job(budget);
            // Time stood still on purpose, so the world is not behind.
            self.pace = Pace::new(self.settings.speed, self.now);
        }
        while self.job.is_none()
            && *budget > 0
            && let Some(order) = self.orders.pop_front()
        {
            *budget = budget.saturating_sub(ORDER_WORK);
            self.carry_out(order, budget);
        }
    }

    fn carry_out(&mut self, Order { action, mut asker }: Order, budget: &mut u64) {
        if let Some(outcome) =
            asker.ticket().and_then(|ticket| self.receipts.earlier_outcome(ticket))
        {
            return self.answer(asker, outcome);
        }
        // A member who has renewed their own link since goes on under the new one.
        let member = asker.player().and_then(|id| self.audience.member(id));
        let caller = &member.map_or(&asker.visitor, |member| &member.visitor).caller;
        let begun = self.authorize(&action, caller).and_then(|visitor| {
            asker.visitor = visitor;
            asker.visitor.caller.allowance.timed(|| self.begin(action, &asker, budget))
        });
        match begun {
            Ok(Some(task)) => {
                // What is left of a step is stored, so it must not begin again after a crash.
                if let (Task::Step { .. }, Some(ticket)) = (&task, asker.ticket()) {
                    self.receipts.stamp(ticket);
                }
                self.job = Some(Job { task, asker: Some(asker) });
                self.advance_job(budget);
            }
            outcome => self.answer(asker, outcome.map(|_| ())),
        }
    }

    /// Stops the job and the orders of those for whom there is a reason to.
    pub(super) fn refuse_orders(&mut self, reason: impl Fn(&Asker) -> Option<Refusal>) {
        if let Some(why) = self.job.as_ref().and_then(|job| reason(job.asker.as_ref()?))
            && let Some(asker) = self.job.take().and_then(|job| job.asker)
        {
            self.pace = Pace::new(self.settings.speed, self.now);
            self.answer(asker, Err(why));
        }
        for order in std::mem::take(&mut self.orders) {
            match reason(&order.asker) {
                Some(why) => self.answer(order.asker, Err(why)),
                None => self.orders.push_back(order),
            }
        }
        self.changed();
    }

    /// Tells a script whose step is under way not to ask for it again.
    pub(super) fn interrupt(&mut self) {
        let step = self.job.as_mut().filter(|job| job.owed_generations() > 0);
        if let Some(Asker { route: Route::Http(reply), .. }) = step.and_then(|job| job.asker.take())
        {
            let message =
                "The server is stopping. The step has begun, and is finished when it is back.";
            _ = reply.send(Err(ErrorCode::Unfinished.because(message)));
        }
    }

    fn advance_job(&mut self, budget: &mut u64) {
        let Some(mut job) = self.job.take() else { return };
        let allowance =
            job.asker.as_ref().map(|it| it.visitor.caller.allowance.clone()).unwrap_or_default();
        match (allowance.timed(|| self.advance(&mut job, budget)), job.asker.take()) {
            (Ok(false), asker) => self.job = Some(Job { asker, ..job }),
            (outcome, Some(asker)) => self.answer(asker, outcome.map(|_| ())),
            (_, None) => self.ledger.hurry(),
        }
        self.changed();
    }

    /// Returns whether the job is done.
    fn advance(&mut self, job: &mut Job, budget: &mut u64) -> Result<bool, Refusal> {
        match (&mut job.task, &job.asker) {
            (Task::Step { left, .. }, _) => {
                while *left > 0 && *budget > 0 {
                    self.step(budget);
                    *left -= 1;
                }
                return Ok(*left == 0);
            }
            (Task::Reverse { reversal, percent }, Some(asker)) => {
                match self.timeline.rewrite(budget)? {
                    Rewriting::Unfinished { percent: done } => {
                        *percent = done;
                        return Ok(false);
                    }
                    Rewriting::Done { sweeping: None } => {}
                    Rewriting::Done { sweeping: Some(Byline { name, .. }) }
                        if matches!(reversal, Reversal::Purge(_)) =>
                    {
                        self.announce(
                            asker,
                            NoticeKind::Moderated,
                            &format!("reverted what {name} did"),
                            None,
                        );
                    }
                    Rewriting::Done { sweeping: Some(Byline { name, text, .. }) } => {
                        let (kind, verb) = match reversal {
                            Reversal::Redo => (NoticeKind::Redone, "redid"),
                            _ => (NoticeKind::Undone, "undid"),
                        };
                        self.announce(asker, kind, &format!("{verb} “{name} {text}”"), None);
                    }
                }
            }
            (Task::Restore { replay, generation }, Some(asker)) => {
                let Some(scene) = replay.advance(budget) else { return Ok(false) };
                let (edit, text) = (
                    Edit::Restore(scene.clone().into()),
                    format!("went back to generation {generation}"),
                );
                self.sweep(edit, asker, NoticeKind::Restored, &text, budget);
            }
            (_, None) => {}
        }
        Ok(true)
    }

    fn answer(&mut self, asker: Asker, outcome: Result<(), Refusal>) {
        match (asker.route, outcome) {
            (Route::Member(player, ticket), Ok(())) => {
                self.receipts.stamp(ticket);
                self.audience.confirm(player, ticket.seq);
                self.ledger.confirm_when_saved(player, ticket.seq, self.now);
            }
            (Route::Member(player, ticket), Err(why)) => {
                self.receipts.note_refusal(ticket, why.error);
                self.audience.refuse(player, Some(ticket.seq), why);
            }
            (Route::Http(reply), Ok(())) => {
                self.ledger.reply_when_saved(reply, self.timeline.world().generation(), self.now);
            }
            (Route::Http(reply), Err(why)) => _ = reply.send(Err(why)),
        }
    }
}
