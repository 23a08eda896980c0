//! Changes that were asked for, on their way from the permission check to their answer.

use std::collections::HashSet;

use lifepool_engine::{Byline, Edit, Replay, Reversal, Rewriting};
use lifepool_protocol::{
    ErrorCode, Intent, Measure, NoticeKind, PlayerId, Progress, Refusal, Role, Submit, encode,
};

use super::member::Member;
use super::receipts::Ticket;
use super::{Action, Pace, Reply, Room};
use crate::access::Visitor;
use crate::limits::Resource;
use crate::names;

/// Beyond this much in waiting orders, new ones are refused. Each weighs 1, and 1 for each 4 KiB.
const MAX_WEIGHT: usize = 4096;
/// The least that an order counts for in a turn's budget.
const ORDER_WORK: u64 = 32;
/// A job's share of a turn: short beside a frame, so that it delays nobody's strokes.
const JOB_BUDGET: u64 = 2048;
/// On the timeline, for those who act over HTTP.
const SCRIPT_COLOR: &str = "#b6bdcc";

pub(super) struct Order {
    action: Action,
    asker: Asker,
    weight: usize,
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
    Step {
        left: u32,
        of: u32,
    },
    /// `news` is what everyone is told afterwards, in place of the gesture's own words.
    Reverse {
        reversal: Reversal,
        news: Option<String>,
        percent: u8,
    },
    Restore {
        replay: Box<Replay>,
        generation: u64,
    },
}

pub(super) struct Job {
    task: Task,
    /// None for a step that began before the world was loaded.
    asker: Option<Asker>,
}

impl Order {
    fn new(action: Action, asker: Asker) -> Self {
        let weight = match &action {
            Action::Intent(intent) => 1 + encode(intent).len() / 4096,
            // It holds a whole grid.
            Action::Replace(_) => MAX_WEIGHT / 4,
            Action::Renew(..) => 1,
        };
        Self { action, asker, weight }
    }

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
        Self::new(Action::Intent(submit.intent), asker)
    }

    pub(super) fn over_http(visitor: Visitor, action: Action, reply: Reply<u64>) -> Self {
        let (name, color) = (names::made_up(visitor.caller.author), SCRIPT_COLOR.into());
        Self::new(action, Asker { visitor, name, color, route: Route::Http(reply) })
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
            Task::Reverse { reversal: Reversal::Redo, percent, .. } => ("Redoing", *percent),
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
        match self.has_room_for(&order) {
            Ok(()) => self.orders.push_back(order),
            Err(why) => self.answer(order.asker, Err(why)),
        }
    }

    /// No viewer and no one address can fill the queue, and nobody can for a host.
    fn has_room_for(&self, Order { action, asker, weight }: &Order) -> Result<(), Refusal> {
        let visitor = &asker.visitor;
        if !matches!(action, Action::Intent(Intent::Say(_))) {
            visitor.permit(Role::Editor)?;
        }
        let address = visitor.caller.limited_address;
        let (mut all, mut own) = (*weight, *weight);
        for waiting in &self.orders {
            all += waiting.weight;
            own += if waiting.asker.visitor.caller.limited_address == address {
                waiting.weight
            } else {
                0
            };
        }
        let has_room = match visitor.role {
            Role::Host => all <= MAX_WEIGHT + MAX_WEIGHT / 4,
            _ => all <= MAX_WEIGHT && (address.is_none() || own <= MAX_WEIGHT / 2),
        };
        let message = "Too many changes to this world are waiting. Try again soon.";
        if has_room { Ok(()) } else { Err(ErrorCode::Busy.because(message)) }
    }

    pub(super) fn carry_out_orders(&mut self, budget: &mut u64) {
        if self.job.is_some() {
            self.draw_during_step(budget);
            *budget = (*budget).clamp(1, JOB_BUDGET);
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

    /// A step is only time passing, so others' strokes need not wait for it. Nobody's own overtake.
    fn draw_during_step(&mut self, budget: &mut u64) {
        let Some(Job { task: Task::Step { .. }, asker }) = &self.job else { return };
        let mut held_up: HashSet<_> =
            asker.iter().map(|asker| asker.visitor.caller.author).collect();
        for order in std::mem::take(&mut self.orders) {
            let author = order.asker.visitor.caller.author;
            let is_stroke = matches!(
                order.action,
                Action::Intent(Intent::Paint(_) | Intent::Draw { .. } | Intent::Say(_))
            );
            if is_stroke && *budget > 0 && !held_up.contains(&author) {
                *budget = budget.saturating_sub(ORDER_WORK);
                self.carry_out(order, budget);
            } else {
                held_up.insert(author);
                self.orders.push_back(order);
            }
        }
    }

    fn carry_out(&mut self, Order { action, mut asker, .. }: Order, budget: &mut u64) {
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
            (Task::Reverse { reversal, news, percent }, Some(asker)) => {
                match self.timeline.rewrite(budget)? {
                    Rewriting::Unfinished { percent: done } => {
                        *percent = done;
                        return Ok(false);
                    }
                    Rewriting::Done { .. } if let Some(text) = news => {
                        self.announce(asker, NoticeKind::Moderated, text, None);
                    }
                    Rewriting::Done { sweeping: None } => {}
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
