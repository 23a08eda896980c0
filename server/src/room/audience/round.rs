//! One frame's way to every member, with whatever else each of them is owed.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Instant;

use bytes::Bytes;
use lifepool_engine::{Reversal, Scene, Timeline};
use lifepool_protocol::{Event, Frame, Role, UndoState, encode};

use super::Audience;
use super::broadcast::Broadcast;
use crate::metrics::Metrics;
use crate::room::Chat;
use crate::room::feed::{Bookmark, Delivery, Feed};
use crate::room::member::Member;
use crate::room::outbox::weight;
use crate::room::subscription::Panes;

/// Time alone can put an undo out of reach, which is looked for once in this many frames.
const UNDO_CHECK_EVERY: u64 = 16;

/// What is made once, and shared by all who need it.
struct Round<'a> {
    broadcast: &'a mut Broadcast,
    timeline: &'a Timeline,
    metrics: &'a Metrics,
    now: Instant,
    /// By whom they are for, and whether they have the cursors.
    frames: HashMap<(Option<Bookmark>, Panes, bool), Rc<Delivery>>,
    population: OnceCell<Bytes>,
}

impl Audience {
    pub(super) fn send_round(
        &mut self,
        timeline: &Timeline,
        chat: &Chat,
        is_paused: bool,
        is_for_all: bool,
        now: Instant,
    ) {
        let broadcast = &mut self.broadcast;
        // Otherwise the grid is as it was, and those who are left out must miss no capture.
        if is_for_all {
            broadcast.feed.capture(timeline.world().grid());
        }
        broadcast.frame_number += 1;
        let notices = std::mem::take(&mut broadcast.notices);
        let may_affect_undo =
            !notices.is_empty() || broadcast.frame_number.is_multiple_of(UNDO_CHECK_EVERY);
        let mut round = Round {
            broadcast,
            timeline,
            metrics: &self.metrics,
            now,
            frames: HashMap::new(),
            population: OnceCell::new(),
        };
        let (mut chat_news, mut palettes, mut choked) =
            (HashMap::new(), HashMap::new(), Vec::new());

        for (id, member) in
            self.members.iter_mut().filter(|(_, it)| is_for_all || it.bookmark.is_none())
        {
            let Some(most_bytes) = member.outbox.offer_frame(now) else {
                self.metrics.skipped_frames.increment(1);
                continue;
            };
            let past = self.pasts.get_mut(id).and_then(|past| past.shown.as_mut());
            let rules =
                &past.as_ref().map_or(timeline.world().scene(), |(scene, _)| scene).laws.rules;
            if member.told.palette.replace(rules.revision()) != Some(rules.revision()) {
                let message = || encode(&Event::Palette(rules.palette().clone()));
                member.pass_on([palettes.entry(rules.revision()).or_insert_with(message).clone()]);
            }
            round.broadcast.post_bulletins(member);
            let read = member.told.chat.replace(chat.end());
            if read != Some(chat.end()) {
                member.pass_on([chat_news
                    .entry(read)
                    .or_insert_with(|| encode(&chat.since(read)))
                    .clone()]);
            }
            if may_affect_undo || member.applied.is_some() || member.told.undo.is_none() {
                round.tell_undo_state(member);
            }
            match past {
                Some((scene, feed)) => round.show_past(member, scene, feed),
                // A picture that stands still is worth waiting for.
                None if is_paused => round.show_present(member, usize::MAX),
                None => round.show_present(member, most_bytes),
            }
            if let Some((&player, &at)) = member.leader.and_then(|id| self.views.get_key_value(&id))
                && member.told.view.replace(at) != Some(at)
            {
                member.tell(&Event::View { player, at });
            }
            member.pass_on(notices.iter().cloned());
            member.applied.take().inspect(|&seq| member.tell(&Event::Applied { seq }));
            member.saved.take().inspect(|&seq| member.tell(&Event::Saved { seq }));
            choked.extend((!member.flush()).then_some(*id));
        }
        choked.into_iter().for_each(|id| _ = self.leave(id));
    }
}

impl Round<'_> {
    fn show_present(&mut self, member: &mut Member, most_bytes: usize) {
        let Broadcast { feed, frame_number, cursors, cursors_edition, .. } = self.broadcast;
        let scene = self.timeline.world().scene();
        let lacks_cursors =
            std::mem::replace(&mut member.told.cursors, *cursors_edition) != *cursors_edition;
        let deliver = |panes| {
            let make = || {
                let frame = Frame::builder().number(*frame_number).generation(scene.generation);
                let frame = frame.maybe_cursors(lacks_cursors.then(|| cursors.clone())).build();
                Rc::new(feed.deliver(member.bookmark, panes, frame))
            };
            self.frames.entry((member.bookmark, panes, lacks_cursors)).or_insert_with(make).clone()
        };
        let bounds = (scene.grid.size(), most_bytes, self.now);
        let delivery = member.subscription.fit(bounds, deliver, |it| weight(&it.messages));
        member.show(*frame_number, &delivery, self.metrics, self.now);
        if std::mem::take(&mut member.wants_population) {
            member.pass_on([self.population.get_or_init(|| population(scene)).clone()]);
        }
    }

    fn show_past(&self, member: &mut Member, scene: &Scene, feed: &mut Feed) {
        let number = self.broadcast.frame_number;
        let frame = Frame::builder().number(number).generation(scene.generation);
        let frame = frame.live(self.timeline.world().generation()).cursors(Vec::new()).build();
        member.told.cursors = 0;
        feed.capture(&scene.grid);
        let deliver = |panes| feed.deliver(member.bookmark, panes, frame.clone());
        let delivery =
            member.subscription.fit((scene.grid.size(), usize::MAX, self.now), deliver, |_| 0);
        member.show(number, &delivery, self.metrics, self.now);
        if std::mem::take(&mut member.wants_population) {
            member.pass_on([population(scene)]);
        }
    }

    fn tell_undo_state(&self, member: &mut Member) {
        let visitor = &member.visitor;
        let why_not = |reversal| {
            let permitted = visitor.permit(Role::Editor);
            Some(
                permitted
                    .and_then(|()| self.timeline.check(visitor.caller.author, reversal))
                    .err()?
                    .message,
            )
        };
        let state = UndoState::builder().maybe_no_undo(why_not(Reversal::Undo));
        let state = state.maybe_no_redo(why_not(Reversal::Redo)).build();
        if member.told.undo.replace(state.clone()).as_ref() != Some(&state) {
            member.tell(&Event::UndoState(state));
        }
    }
}

fn population(Scene { laws, grid, generation, .. }: &Scene) -> Bytes {
    let counts = grid.population()[..laws.rules.palette().species.len()].to_vec();
    encode(&Event::Population { generation: *generation, counts })
}
