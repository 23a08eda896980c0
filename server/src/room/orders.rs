//! Changes that were asked for, on their way from the permission check to their answer.

use std::collections::HashSet;

use lifepool_engine::Byline;
use lifepool_protocol::{ErrorCode, Intent, Measure, PlayerId, Refusal, Role, Submit, encode};

use super::audience::Audience;
use super::job::{Job, Task};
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
/// A job gets this part of a turn: short beside a frame, so that it delays nobody's strokes.
const JOB_DIVISOR: u64 = 4;
/// On the timeline, for those who only act over HTTP.
const SCRIPT_COLOR: &str = "#b6bdcc";

pub(super) struct Order {
    action: Action,
    asker: Asker,
    weight: usize,
    /// It has come before, so it shares the outcome of the first.
    is_resent: bool,
}

pub(super) struct Asker {
    pub(super) visitor: Visitor,
    pub(super) name: String,
    pub(super) color: String,
    pub(super) route: Route,
}

pub(super) enum Route {
    Member(PlayerId, Ticket),
    Http(Reply<u64>),
}

impl Order {
    fn new(action: Action, asker: Asker) -> Self {
        let weight = match &action {
            Action::Intent(intent) => 1 + encode(intent).len() / 4096,
            // It holds a whole grid.
            Action::Replace(_) => MAX_WEIGHT / 4,
            Action::Renew(..) => 1,
        };
        Self { action, asker, weight, is_resent: false }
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

    /// Clients send some changes this way, so whoever is here too acts under their own name.
    pub(super) fn over_http(
        visitor: Visitor,
        action: Action,
        reply: Reply<u64>,
        audience: &Audience,
    ) -> Self {
        let author = visitor.caller.author;
        let (name, color) = match audience.player_of(author) {
            Some(player) => (player.name.clone(), player.color.clone()),
            None => (names::made_up(author), SCRIPT_COLOR.into()),
        };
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

impl Room {
    pub(super) fn order(&mut self, mut order: Order) {
        order.is_resent = order.asker.ticket().is_some_and(|ticket| self.has_seen(ticket));
        // At once, so that no later submission is confirmed first.
        if let Some(Err(why)) = self.earlier_outcome(&order) {
            return self.answer(order.asker, Err(why));
        }
        if !order.is_resent
            && let Err(why) = order.asker.visitor.caller.allowance.take(Resource::Intents, 1)
        {
            return self.answer(order.asker, Err(why));
        }
        if order.is_urgent() {
            return self.carry_out(order, &mut 0);
        }
        match self.has_room_for(&order) {
            Ok(()) => self.orders.push_back(order),
            Err(why) => self.turn_away(order, why),
        }
    }

    fn has_seen(&self, ticket: Ticket) -> bool {
        let at_work = self.job.iter().filter_map(|job| job.asker.as_ref());
        let mut askers = self.orders.iter().map(|order| &order.asker).chain(at_work);
        self.receipts.earlier_outcome(ticket).is_some()
            || askers.any(|asker| asker.ticket().is_some_and(|other| other.is_for_same(ticket)))
    }

    fn earlier_outcome(&self, order: &Order) -> Option<Result<(), Refusal>> {
        self.receipts.earlier_outcome(order.asker.ticket().filter(|_| order.is_resent)?)
    }

    /// What was applied when it first came is not reported as refused.
    fn turn_away(&mut self, order: Order, why: Refusal) {
        let outcome = self.earlier_outcome(&order).unwrap_or(Err(why));
        self.answer(order.asker, outcome);
    }

    /// No viewer and no one address can fill the queue, and nobody can for a host.
    fn has_room_for(&self, Order { action, asker, weight, .. }: &Order) -> Result<(), Refusal> {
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
            *budget = (*budget).clamp(1, self.services.turn_budget / JOB_DIVISOR);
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

    fn carry_out(&mut self, order: Order, budget: &mut u64) {
        if let Some(outcome) = self.earlier_outcome(&order) {
            return self.answer(order.asker, outcome);
        }
        let Order { action, mut asker, .. } = order;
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
                Some(why) => self.turn_away(order, why),
                None => self.orders.push_back(order),
            }
        }
        self.changed();
    }

    pub(super) fn answer(&mut self, asker: Asker, outcome: Result<(), Refusal>) {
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
