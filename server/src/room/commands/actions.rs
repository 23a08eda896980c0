//! What each action does to a world.

use lifepool_engine::{CreditChange, Edit, HealingEdit, Reversal, Ruleset, Size};
use lifepool_protocol::common::area;
use lifepool_protocol::limits::{MAX_CHAT_TEXT, MAX_SPEED, MAX_STEP, MAX_WORLD_NAME};
use lifepool_protocol::{
    Anchor, ChatLine, Configure, Edges, ErrorCode, Figure, Intent, Moment, NewRules, NoticeKind,
    Power, Refusal, Say, SnapshotId,
};

use super::command::{Action, Requester};
use super::context::Context;
use super::job::{FollowUp, Job};
use super::jump::Jump;
use super::playing::{Handling, not_in_this_world};
use super::requirements::{Effect, check_drawing, unknown_intent};
use super::{claiming, labelling, moderation};
use crate::content::{rule_drafts::revision_of, settings};
use crate::limits::Resource;
use crate::room::world::Setting;
use crate::util::{exact_unix_time, names, unix_time};

/// The most tiles times generations in one step: some tens of seconds, while other commands wait.
const MAX_STEP_WORK: u32 = 1 << 24;

/// An action that has met its requirements.
pub(super) struct Execution<'a, 'b> {
    pub(super) room: &'a mut Context<'b>,
    pub(super) by: &'a Requester,
    pub(super) effect: Effect,
}

impl Execution<'_, '_> {
    /// After an error, nothing has changed.
    pub(super) fn begin(mut self, action: Action) -> Result<FollowUp, Refusal> {
        let handling = match self.play(&action)? {
            Handling::Done => return Ok(FollowUp::Nothing),
            handling => handling,
        };
        let follow_up = self.begin_as_usual(action)?;
        self.finish_playing(handling).map(|()| follow_up)
    }

    fn begin_as_usual(&mut self, action: Action) -> Result<FollowUp, Refusal> {
        let (world, by) = (&mut *self.room.world, self.by);
        let intent = match action {
            Action::Intent(intent) => intent,
            Action::Renew(role, key) => return moderation::renew(self.room, by, role, key),
            Action::Replace(pattern) => {
                let grid = pattern.placed_in(world.size(), world.present().laws.edges)?;
                world.present().laws.admit(&grid)?;
                by.visitor.caller.allowance.spend(Resource::Cells, grid.occupied() as f64);
                let credits = CreditChange::of_whole(pattern.credit(), grid.frame());
                let is_inverted = pattern.is_inverted_under(&world.present().laws.rules);
                self.room.match_phase(&self.room.world.present().laws.rules.clone(), is_inverted);
                self.edit_crediting(Edit::Replace(grid), credits, "replaced the cells")?;
                return Ok(FollowUp::Nothing);
            }
        };
        match intent {
            Intent::Paint(paint) => self.draw(&[Figure::Paint(paint)])?,
            Intent::Draw { figures } => self.draw(&figures)?,
            Intent::Clear => self.edit(Edit::Clear, "cleared the world")?,
            Intent::Resize { width, height, anchor } => {
                self.resize(Size { width, height }, anchor)?
            }
            Intent::Pause { paused: false }
                if let Err(why) = world.check_not_outgrown(&self.room.services.config.limits) =>
            {
                return Err(why);
            }
            Intent::Pause { paused } => match (self.set(Setting::Paused(paused)), paused) {
                (true, true) => self.announce(NoticeKind::Paused, "paused the world"),
                (true, false) => self.announce(NoticeKind::Resumed, "resumed the world"),
                _ => {}
            },
            Intent::Speed { speed } => self.set_speed(speed)?,
            Intent::Configure(request) => return self.configure(request),
            Intent::Rules(request) => self.change_rules(request)?,
            Intent::Step { generations } => return self.step(generations),
            Intent::Jump { generations } => {
                let jump = Jump::new(generations, self.effect, self.room)?;
                return Ok(FollowUp::Run(Job::Jump(jump.into())));
            }
            Intent::Cancel => return Ok(FollowUp::StopJump),
            Intent::Undo => return self.reverse(Reversal::Undo),
            Intent::Redo => return self.reverse(Reversal::Redo),
            Intent::Revert { gesture } => return self.reverse(Reversal::Revert(gesture)),
            Intent::Restore(moment) => return self.restore(moment),
            Intent::Reset => return self.restore(self.room.world.timeline.last_edit().into()),
            Intent::Save { name } => {
                let name = world.saves.add(
                    &name,
                    world.timeline.world().scene(),
                    &by.visitor,
                    &by.name,
                )?;
                self.room.spend(self.room.world.tiles().into());
                self.announce(NoticeKind::Saved, &format!("saved “{name}”"));
            }
            Intent::LoadSave { save } => {
                let text = format!("loaded “{}”", world.saves.get(save)?.0.name);
                let packed = world.saves.fetch(save, &self.room.services.storage, &world.id)?;
                self.edit(Edit::Restore(packed.unpack()?.into()), &text)?;
            }
            Intent::RestoreSnapshot { snapshot } => self.restore_snapshot(snapshot)?,
            Intent::RenameSave { save, name } => world.saves.rename(save, &name)?,
            Intent::DeleteSave { save } => world.saves.delete(save)?,
            Intent::Say(say) => self.say(say)?,
            Intent::AddLabel(label) => labelling::add(world, by, label)?,
            Intent::EditLabel(change) => labelling::edit(world, by, change)?,
            Intent::RemoveLabel { label } => world.labels.remove(label)?,
            Intent::Claim(claim) => self.claim(claim)?,
            Intent::ChangePlot(change) => self.change_plot(change)?,
            Intent::FreePlot { plot } => self.free_plot(plot)?,
            Intent::Demonstrate { .. } | Intent::Ready | Intent::Rematch => {
                return Err(not_in_this_world());
            }
            Intent::Moderate { person, measure } => {
                return moderation::moderate(self.room, by, &person, measure);
            }
            _ => return Err(unknown_intent()),
        }
        Ok(FollowUp::Nothing)
    }

    pub(super) fn edit(&mut self, edit: Edit, text: &str) -> Result<(), Refusal> {
        self.room.edit(self.by, self.effect, edit, text).map(drop)
    }

    fn edit_crediting(
        &mut self,
        edit: Edit,
        credits: CreditChange,
        text: &str,
    ) -> Result<(), Refusal> {
        let gesture = self.room.edit(self.by, self.effect, edit, text)?;
        self.room.world.timeline.credit(gesture, credits);
        Ok(())
    }

    /// Returns whether that changes anything.
    fn set(&mut self, value: Setting) -> bool {
        if self.by.is_host() {
            self.room.world.set_at_home(value.clone());
        }
        self.room.world.set(Some(self.by.author()), value)
    }

    fn restore(&self, moment: Moment) -> Result<FollowUp, Refusal> {
        let replay = self.room.world.timeline.replay(moment, None)?.into();
        Ok(FollowUp::Run(Job::Restore {
            replay,
            generation: moment.generation,
            effect: self.effect,
        }))
    }

    fn restore_snapshot(&mut self, id: SnapshotId) -> Result<(), Refusal> {
        let (world, storage) = (&*self.room.world, &self.room.services.storage);
        let (entry, scene) =
            (world.snapshots.get(id)?, world.snapshots.fetch(id, storage, &world.id)?.unpack()?);
        let settings = [
            Setting::Name(entry.snapshot.name.clone()),
            Setting::Description(entry.description.clone()),
            Setting::Speed(entry.speed),
            Setting::Paused(entry.paused),
        ];
        let text = format!("restored the snapshot “{}”", entry.snapshot.about);
        self.edit(Edit::Restore(scene.into()), &text)?;
        settings.into_iter().for_each(|value| _ = self.set(value));
        Ok(())
    }

    pub(super) fn announce(&mut self, kind: NoticeKind, text: &str) {
        self.room.announce(self.by, kind, text, None);
    }

    fn draw(&mut self, figures: &[Figure]) -> Result<(), Refusal> {
        let Context { world, held, services, budget, .. } = self.room;
        let mut sketch = held.sketch(
            self.by.origin,
            figures,
            world.present(),
            services.config.max_side,
            budget,
        )?;
        if !figures.iter().all(|figure| matches!(figure, Figure::Erase { .. })) {
            world.check_not_outgrown(&services.config.limits)?;
        }
        world.plots.mask(&self.by.visitor, world.present(), &mut sketch)?;
        check_drawing(&self.by.visitor, world, &sketch)?;
        self.by.visitor.caller.allowance.spend(Resource::Cells, sketch.cells() as f64);
        let budget = world.settings.budget.as_ref().filter(|_| !self.by.is_host());
        let cost = budget.map(|budget| (budget, sketch.cells_changed()));
        let (edit, credits) = (sketch.to_edit(), sketch.credits);
        if let Some((budget, changed)) = cost {
            world.budgets.spend(&self.by.visitor.caller, changed, budget, exact_unix_time())?;
        }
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
        self.edit_crediting(edit, credits, text)
    }

    fn resize(&mut self, size: Size, anchor: Anchor) -> Result<(), Refusal> {
        if self.room.world.present().grid.is_endless() {
            return Err(ErrorCode::Conflict.because("An endless world has no border to move."));
        }
        let old = self.room.world.size();
        if size.checked(self.room.world.longest_side_allowed(self.room.services.config.max_side))?
            == old
        {
            return Ok(());
        }
        self.room.world.present().laws.edges.checked(size)?;
        let text = format!("resized the world to {} × {}", size.width, size.height);
        self.edit(Edit::Resize { size, offset: anchor.offset(old, size) }, &text)
    }

    fn set_speed(&mut self, speed: u32) -> Result<(), Refusal> {
        if self.set(Setting::Speed(settings::checked_speed(speed)?)) {
            let text = match speed {
                MAX_SPEED => "set the world to run as fast as it can".into(),
                _ => format!("set the speed to {speed} a second"),
            };
            self.announce(NoticeKind::Speed, &text);
        }
        Ok(())
    }

    fn configure(&mut self, request: Configure) -> Result<FollowUp, Refusal> {
        if request.reserved.as_ref().is_some_and(|powers| powers.contains(&Power::Unknown)) {
            let message = "What can be reserved is pause, clear, resize, rules and chat.";
            return Err(ErrorCode::Malformed.because(message));
        }
        let (heal, is_new_home) = (request.heal, request.new_home == Some(true));
        if is_new_home && heal == Some(false) {
            return Err(ErrorCode::Malformed.because("A world that does not heal has no home."));
        }
        request.budget.iter().try_for_each(claiming::check_budget)?;
        request.edges.map(|edges| edges.checked(self.room.world.size())).transpose()?;
        let shift = request.edges.unwrap_or_default().checked_shift(request.shift)?;
        let name = request.name.map(|name| names::checked(&name, MAX_WORLD_NAME)).transpose()?;
        let description = request.description.as_deref().map(settings::checked_description);
        if description.transpose()?.is_some_and(|text| self.set(Setting::Description(text))) {
            self.announce(NoticeKind::Configured, "changed the description");
        }
        if let Some(name) = name.filter(|name| self.set(Setting::Name(name.clone()))) {
            self.announce(NoticeKind::Configured, &format!("renamed the world to “{name}”"));
        }
        if let Some(edges) =
            request.edges.filter(|it| (*it, shift) != self.room.world.present().laws.border())
        {
            let text = match edges {
                Edges::Dead => "made the edges dead",
                Edges::Wrap => "made the edges wrap",
                Edges::Endless => "made the world endless",
                _ => "changed how the edges join",
            };
            self.edit(Edit::of_border((edges, shift)), text)?;
        }
        match (self.room.world.home().is_some(), heal, is_new_home) {
            (false, Some(true), _) | (false, _, true) => self.take_home("made the world heal")?,
            (true, _, true) => self.take_home("made the present the world's home")?,
            (true, Some(false), _) => {
                self.edit(Edit::Healing(HealingEdit::Stop), "stopped the world from healing")?
            }
            _ => {}
        }
        request.plots.into_iter().for_each(|rules| self.set_plot_rules(rules));
        if request.frozen == Some(true) {
            self.set(Setting::Paused(true));
        }
        let settings = &mut self.room.world.settings;
        settings.frozen = request.frozen.unwrap_or(settings.frozen);
        settings.budget = request.budget.or(settings.budget.take()).filter(|it| it.cells > 0);
        settings.keep_running = request.keep_running.unwrap_or(settings.keep_running);
        settings.access = request.access.unwrap_or(settings.access);
        settings.unlisted = request.unlisted.unwrap_or(settings.unlisted);
        if let Some(mut reserved) = request.reserved {
            reserved.sort();
            reserved.dedup();
            settings.reserved = reserved;
        }
        let changes_roles = request.access.is_some() || request.frozen.is_some();
        Ok(if changes_roles { FollowUp::ReviewAccess } else { FollowUp::Nothing })
    }

    fn take_home(&mut self, text: &str) -> Result<(), Refusal> {
        self.edit(self.room.world.edit_to_heal(), text)?;
        self.room.world.home_settings = Some(self.room.world.settings.clone());
        Ok(())
    }

    fn change_rules(&mut self, request: NewRules) -> Result<(), Refusal> {
        let (rules, scene) = (Ruleset::parse(&request.rules)?, self.room.world.present());
        let old = &scene.laws.rules;
        if request.base.is_some_and(|base| base != revision_of(old)) {
            let message =
                "Somebody else has changed the rules since you began. Look at theirs first.";
            return Err(ErrorCode::Conflict.because(message));
        }
        if rules == *old && request.renamings.is_empty() {
            return Ok(());
        }
        let text = match &rules.palette().name {
            name if *name == old.palette().name => "changed the rules".into(),
            name => format!("changed the rules to “{name}”"),
        };
        self.edit(scene.change_of_rules(rules, &request.renamings)?, &text)
    }

    fn step(&self, generations: u32) -> Result<FollowUp, Refusal> {
        let most = MAX_STEP.min(MAX_STEP_WORK / self.room.world.tiles());
        if (1..=most).contains(&generations) {
            return Ok(FollowUp::Run(Job::Step { left: generations, of: generations }));
        }
        let message =
            format!("A step in this world is 1 to {most} generations, not {generations}.");
        Err(ErrorCode::OutOfRange.because(message))
    }

    fn reverse(&mut self, reversal: Reversal) -> Result<FollowUp, Refusal> {
        let verb = if reversal == Reversal::Redo { "redid a change" } else { "undid a change" };
        self.room.world.check_reversal(&self.by.visitor, reversal)?;
        self.room.world.timeline.reverse(self.by.byline(verb), reversal)?;
        Ok(FollowUp::Run(Job::Reverse { reversal, notice: None, percent: 0 }))
    }

    fn say(&mut self, Say { text, at, .. }: Say) -> Result<(), Refusal> {
        let (world, by) = (&mut *self.room.world, self.by);
        world.policy.permit_words(&by.visitor)?;
        let text = match (text.filter(|text| !names::is_blank(text)), at) {
            (None, Some(_)) => String::new(),
            (text, _) => {
                names::one_line("A line of chat", &text.unwrap_or_default(), MAX_CHAT_TEXT)?
            }
        };
        if at.is_some_and(|at| !area::covers(world.present().grid.area(), at)) {
            return Err(ErrorCode::OutOfRange.because("That place is outside the world."));
        }
        by.visitor.caller.allowance.spend(Resource::Chat, 1.0);
        let line = ChatLine::builder().maybe_player(by.player()).name(&by.name).color(&by.color);
        let line = line.by_host(by.is_host()).text(text).maybe_at(at);
        world.chat.add(by.author(), |id| line.id(id).time(unix_time()).build());
        Ok(())
    }
}
