//! What each action does to a world.

use std::time::SystemTime;

use lifepool_engine::{Edit, Pattern, Reversal, Size};
use lifepool_protocol::codec::TILE_SIDE;
use lifepool_protocol::limits::{MAX_SPEED, MAX_STEP, MAX_WORLD_NAME};
use lifepool_protocol::{
    Anchor, Configure, Edges, ErrorCode, Figure, GestureId, Intent, Notice, NoticeKind, Power,
    Refusal, Role,
};

use super::job::Task;
use super::orders::Asker;
use super::{Pace, Room};
use crate::limits::Resource;
use crate::{names, settings};

/// The most tiles times generations in one step: some tens of seconds, while other orders wait.
const MAX_STEP_WORK: u32 = 1 << 24;

/// A change that somebody asks for.
pub(crate) enum Action {
    Intent(Intent),
    /// Replaces the cells with a pattern.
    Replace(Pattern),
    /// Gives a role this key in place of its old one.
    Renew(Role, String),
}

pub(super) fn tiles_in(size: Size) -> u32 {
    size.width.div_ceil(TILE_SIDE) * size.height.div_ceil(TILE_SIDE)
}

impl Room {
    /// Does it, or returns the task that will. After an error, nothing has changed.
    pub(super) fn begin(
        &mut self,
        action: Action,
        asker: &Asker,
        budget: &mut u64,
    ) -> Result<Option<Task>, Refusal> {
        let world = self.timeline.world();
        let intent = match action {
            Action::Intent(intent) => intent,
            Action::Renew(role, key) => return self.renew(role, key, asker).map(|()| None),
            Action::Replace(pattern) => {
                let grid = pattern.centred_in(world.grid().size())?;
                world.laws().admit(&grid)?;
                asker.visitor.caller.allowance.spend(Resource::Cells, grid.occupied() as f64);
                self.sweep(
                    Edit::Replace(grid),
                    asker,
                    NoticeKind::Replaced,
                    "replaced the cells",
                    budget,
                );
                return Ok(None);
            }
        };
        match intent {
            Intent::Paint(paint) => self.draw(&[Figure::Paint(paint)], asker, budget)?,
            Intent::Draw { figures } => self.draw(&figures, asker, budget)?,
            Intent::Clear => {
                self.sweep(Edit::Clear, asker, NoticeKind::Cleared, "cleared the world", budget)
            }
            Intent::Resize { width, height, anchor } => {
                self.resize(Size { width, height }, anchor, asker, budget)?
            }
            Intent::Pause { paused } => self.set_paused(paused, asker),
            Intent::Speed { speed } => self.set_speed(speed, asker)?,
            Intent::Configure(wish) => self.configure(wish, asker, budget)?,
            Intent::Step { generations } => return self.step_task(generations).map(Some),
            Intent::Undo => return self.reverse(Reversal::Undo, asker).map(Some),
            Intent::Redo => return self.reverse(Reversal::Redo, asker).map(Some),
            Intent::Revert { gesture } => {
                return self.reverse(Reversal::Revert(gesture), asker).map(Some);
            }
            Intent::Restore(moment) => {
                let replay = self.timeline.replay(moment, None)?.into();
                return Ok(Some(Task::Restore { replay, generation: moment.generation }));
            }
            Intent::Save { name } => {
                let name = self.saves.add(&name, world.scene(), asker, SystemTime::now())?;
                *budget = budget.saturating_sub(tiles_in(world.grid().size()).into());
                self.announce(asker, NoticeKind::Saved, &format!("saved “{name}”"), None);
            }
            Intent::LoadSave { save } => {
                let (name, packed) = self.saves.fetch(save, &self.services.storage, &self.id)?;
                let edit = Edit::Restore(packed.unpack()?.into());
                self.sweep(edit, asker, NoticeKind::Restored, &format!("loaded “{name}”"), budget);
            }
            Intent::RenameSave { save, name } => self.saves.rename(save, &name)?,
            Intent::DeleteSave { save } => self.saves.delete(save)?,
            Intent::Rules(wish) => self.change_rules(wish, asker, budget)?,
            Intent::Say(say) => self.say(say, asker)?,
            Intent::Moderate { person, measure } => return self.moderate(&person, measure, asker),
            _ => return Err(ErrorCode::Malformed.because("This server does not know that intent.")),
        }
        self.changed();
        Ok(None)
    }

    fn draw(&mut self, figures: &[Figure], asker: &Asker, budget: &mut u64) -> Result<(), Refusal> {
        let sketch = self.sketch(figures, budget)?;
        asker.visitor.caller.allowance.spend(Resource::Cells, sketch.cells() as f64);
        let edit = sketch.to_edit();
        let text = match figures {
            [Figure::Paint(_)] => "painted",
            [Figure::Rectangle(_)] => "drew a rectangle",
            [Figure::Ellipse(_)] => "drew an ellipse",
            [Figure::Fill(_) | Figure::Scatter(_)] => "filled an area",
            [Figure::Erase { .. }] => "erased an area",
            [Figure::Paste(_)] => "pasted a pattern",
            [Figure::Erase { .. }, Figure::Paste(_)] => "moved a selection",
            _ => "landed a draft",
        };
        self.edit(edit, asker, text, budget);
        Ok(())
    }

    fn edit(&mut self, edit: Edit, asker: &Asker, text: &str, budget: &mut u64) -> GestureId {
        let continuing = asker.ticket().and_then(|ticket| self.receipts.gesture_of(ticket));
        let (gesture, work) = self.timeline.edit(edit, asker.byline(text), continuing);
        asker.ticket().inspect(|ticket| self.receipts.note_gesture(*ticket, gesture));
        *budget = budget.saturating_sub(work);
        self.changed();
        gesture
    }

    /// Makes an edit that everyone is told of, and offered to undo.
    pub(super) fn sweep(
        &mut self,
        edit: Edit,
        asker: &Asker,
        kind: NoticeKind,
        text: &str,
        budget: &mut u64,
    ) {
        let gesture = self.edit(edit, asker, text, budget);
        self.announce(asker, kind, text, Some(gesture));
    }

    pub(super) fn announce(
        &mut self,
        asker: &Asker,
        kind: NoticeKind,
        text: &str,
        gesture: Option<GestureId>,
    ) {
        let author = asker.visitor.caller.author;
        let player = asker.player().or_else(|| Some(self.audience.player_of(author)?.id));
        let notice = Notice::builder().maybe_player(player).name(&asker.name).kind(kind);
        self.audience.announce(notice.text(text).maybe_gesture(gesture).build());
    }

    fn resize(
        &mut self,
        size: Size,
        anchor: Anchor,
        asker: &Asker,
        budget: &mut u64,
    ) -> Result<(), Refusal> {
        let old = self.timeline.world().grid().size();
        if size.checked(self.services.max_side.max(old.width).max(old.height))? != old {
            let text = format!("resized the world to {} × {}", size.width, size.height);
            self.sweep(
                Edit::Resize { size, offset: anchor.offset(old, size) },
                asker,
                NoticeKind::Resized,
                &text,
                budget,
            );
        }
        Ok(())
    }

    fn set_paused(&mut self, paused: bool, asker: &Asker) {
        if std::mem::replace(&mut self.settings.paused, paused) != paused {
            self.pace = Pace::new(self.settings.speed, self.now);
            match paused {
                true => self.announce(asker, NoticeKind::Paused, "paused the world", None),
                false => self.announce(asker, NoticeKind::Resumed, "resumed the world", None),
            }
        }
    }

    fn set_speed(&mut self, speed: u32, asker: &Asker) -> Result<(), Refusal> {
        if std::mem::replace(&mut self.settings.speed, settings::checked_speed(speed)?) != speed {
            self.pace = Pace::new(speed, self.now);
            self.announce(
                asker,
                NoticeKind::Speed,
                &match speed {
                    MAX_SPEED => "set the world to run as fast as it can".into(),
                    _ => format!("set the speed to {speed} a second"),
                },
                None,
            );
        }
        Ok(())
    }

    fn configure(
        &mut self,
        wish: Configure,
        asker: &Asker,
        budget: &mut u64,
    ) -> Result<(), Refusal> {
        if wish.reserved.as_ref().is_some_and(|powers| powers.contains(&Power::Unknown)) {
            return Err(ErrorCode::Malformed
                .because("What can be reserved is pause, clear, resize, rules and chat."));
        }
        let name = wish.name.map(|name| names::checked(&name, MAX_WORLD_NAME)).transpose()?;
        if let Some(name) = name.filter(|name| *name != self.settings.name) {
            self.announce(
                asker,
                NoticeKind::Configured,
                &format!("renamed the world to “{name}”"),
                None,
            );
            self.settings.name = name;
        }
        if let Some(edges) = wish.edges.filter(|edges| *edges != self.timeline.world().laws().edges)
        {
            let text =
                if edges == Edges::Wrap { "made the edges wrap" } else { "made the edges dead" };
            self.sweep(Edit::Edges(edges), asker, NoticeKind::Configured, text, budget);
        }
        self.settings.keep_running = wish.keep_running.unwrap_or(self.settings.keep_running);
        if let Some(mut reserved) = wish.reserved {
            reserved.sort();
            reserved.dedup();
            self.settings.reserved = reserved;
        }
        if let Some(access) = wish.access {
            self.settings.access = access;
            self.review_everyone();
        }
        Ok(())
    }

    fn step_task(&self, generations: u32) -> Result<Task, Refusal> {
        let most = MAX_STEP.min(MAX_STEP_WORK / tiles_in(self.timeline.world().grid().size()));
        if (1..=most).contains(&generations) {
            return Ok(Task::Step { left: generations, of: generations });
        }
        let message =
            format!("A step in this world is 1 to {most} generations, not {generations}.");
        Err(ErrorCode::OutOfRange.because(message))
    }

    fn reverse(&mut self, reversal: Reversal, asker: &Asker) -> Result<Task, Refusal> {
        self.timeline.reverse(asker.visitor.caller.author, reversal)?;
        Ok(Task::Reverse { reversal, news: None, percent: 0 })
    }
}
