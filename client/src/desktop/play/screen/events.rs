//! Hands the parts of the screen what the server has said, and what jobs have brought.

use lifepool_protocol::{Event, NoticeKind, Role};

use super::PlayScreen;
use crate::desktop::play::{dialogs::Prompt, jobs::JobResult, notices, overview::Overview};
use crate::desktop::play::{presence::Presence, world::World};
use crate::desktop::services::Destination;

impl PlayScreen {
    /// Takes in what the server has said. This goes on while the window is hidden.
    pub(crate) fn receive(&mut self, world: &mut World) {
        let Self { editor, presence, chat, overview, .. } = self;
        if world.receive() {
            *presence = Presence::default();
            editor.reconnected();
        }
        if editor.follow_species(world) {
            overview.iter_mut().for_each(|overview| *overview = Overview::default());
        }
        editor.follow_resize(world);
        if let Some(overview) = overview {
            overview.follow_rewrites(world.info.rewrites, world.info.rewritten_from);
        }
        for event in world.session().take_events() {
            match event {
                Event::Notice(notice) => {
                    let is_own = notice.player == Some(world.you.id);
                    if is_own
                        && notice.gesture.is_some()
                        && !matches!(notice.kind, NoticeKind::Undone | NoticeKind::Redone)
                    {
                        editor.note_sweeping_edit();
                    }
                    let author = notice.player.and_then(|id| world.player(id));
                    world.toasts.announce(notice, author, world.you.id);
                }
                Event::Refused { seq, refusal } => {
                    match seq {
                        Some(ticket) => editor.refused(ticket),
                        None => world.rewind.refused(),
                    }
                    world.toasts.warn(refusal);
                }
                Event::Chat { lines, replace: false } => {
                    lines.iter().for_each(|line| chat.receive(world, line))
                }
                Event::You(you) if you.role < Role::Editor => editor.stop_drawing(),
                Event::History(history) => world.rewind.receive_history(history),
                Event::Population { generation, counts } if let Some(overview) = overview => {
                    overview.receive_counts(generation, counts)
                }
                Event::Preview { id, ghost } => editor.receive_preview(world, id, ghost),
                Event::View { player, at } => presence.receive_view(player, at),
                _ => {}
            }
        }
    }

    pub(super) fn finish_job(&mut self, world: &mut World) -> Option<Destination> {
        match self.jobs.poll(world)? {
            JobResult::Read(pattern) => {
                world.rewind.go_to(None);
                let stamp = &pattern.stamp;
                // Whatever its rule, a pattern lands in a match as the team's life.
                let suits = stamp.warning.is_none() || world.match_state.is_some();
                if stamp.pastable && suits && stamp.too_big.is_none() {
                    self.editor.hold(world, &pattern, self.viewport.focal_point());
                    world.note = notices::credit(stamp).or(world.note.take());
                } else {
                    self.dialogs.ask(Prompt::UnsuitablePattern(pattern));
                }
                None
            }
            JobResult::Created(destination) => self.leave_for(world, destination),
            JobResult::Deleted => {
                world.services.profile.change(|data| data.forget(world.session().url()));
                Some(world.lobby())
            }
        }
    }
}
