//! Owns the parts of the screen, and hands each its events, keys and actions.

use eframe::egui::{Align2, Event as Input, Role as Kind, Sense, Ui, WidgetInfo, vec2};
use lifepool_protocol::common::controls::{Action, SPECIES_KEYS};
use lifepool_protocol::{Event, Fork, NoticeKind, Role};

use super::actions::{ActionState, Buttons, all_actions, enabled, switch};
use super::chat::{self, Chat};
use super::dialogs::{Dialogs, Prompt};
use super::escape::{Escape, EscapeGuard};
use super::jobs::{JobResult, Jobs};
use super::keys::{self, KeyInput};
use super::{bars, canvas, labels, notices, painter::WorldPainter, tool_options, transport};
use super::{editor::Editor, inspector::Inspector, overview::Overview, presence::Presence};
use super::{subscription::Subscription, timeline::Timeline, world::World};
use crate::desktop::render::{CellLayer, Viewport, cell_at};
use crate::desktop::widgets::{BAR, GAP, bar, forbid_second_click};
use crate::desktop::{files, net::Ticket, services::Destination};

#[derive(Default)]
pub(crate) struct PlayScreen {
    viewport: Viewport,
    cells: CellLayer,
    subscription: Subscription,
    editor: Editor,
    timeline: Timeline,
    presence: Presence,
    chat: Chat,
    overview: Option<Overview>,
    inspector: Option<Inspector>,
    dialogs: Dialogs,
    jobs: Jobs,
    escape: EscapeGuard,
    /// The latest clear that Escape made.
    cleared: Ticket,
    /// A control had the keyboard at the end of the last frame.
    had_focus: bool,
}

impl PlayScreen {
    #[cfg(test)]
    pub(crate) fn viewport(&self) -> &Viewport {
        &self.viewport
    }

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

    pub(crate) fn show(&mut self, world: &mut World, ui: &mut Ui) -> Option<Destination> {
        let mut uncovered = ui.max_rect().shrink(GAP);
        uncovered.min += vec2(BAR, BAR);
        uncovered.max.y -= self.timeline.top() + BAR - GAP;
        self.viewport.arrange(world.replica.size(), uncovered, ui.pixels_per_point());
        self.watch_closings(world);
        let after_job = self.finish_job(world);
        self.editor.finish_lifting(world);
        if !self.dialogs.is_open() && !self.chat.is_typing() {
            // The keys that are used leave the input, so that Space presses no button as well.
            let mut events = ui.input_mut(|input| std::mem::take(&mut input.events));
            events.retain(|event| self.handle_key(world, event).is_none());
            ui.input_mut(|input| input.events = events);
        }
        if let Some(path) = files::dropped(ui) {
            self.dialogs.close();
            self.jobs.open_file(world, path);
        }
        self.show_canvas(world, ui);
        let mut buttons = Buttons::new(|action| self.state(world, action));
        let from_bar = self.show_bars(world, &mut buttons);
        let from_panel = self.show_panels(world, &mut buttons);
        for action in buttons.into_chosen() {
            self.run(world, action);
            ui.request_repaint();
        }

        let Self { viewport, editor, .. } = self;
        editor.update(world, viewport);
        self.presence.update(world, viewport);
        let selection = editor.selection().area(world);
        self.subscription.update(world, viewport.camera(), self.overview.is_some(), selection);
        self.timeline.update(world);
        self.had_focus = ui.memory(|memory| memory.focused().is_some());
        after_job.or(from_bar).or(from_panel)
    }

    fn show_canvas(&mut self, world: &World, ui: &mut Ui) {
        let Self { viewport, editor, chat, .. } = self;
        let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Kind::Canvas, true, "The world"));
        let in_hand = (editor.cursor_icon(world), chat.is_aiming());
        canvas::handle_pointer(&response, self.dialogs.is_open(), world, viewport, editor, chat);
        if in_hand != (editor.cursor_icon(world), chat.is_aiming()) {
            forbid_second_click(ui.ctx());
        }
        if response.hovered() {
            ui.set_cursor_icon(editor.cursor_icon(world));
        }
        editor.send_stroke(world);
        let painter =
            WorldPainter { painter: ui.painter().clone(), camera: viewport.camera(), world };
        canvas::paint(&painter, &mut self.cells, viewport, editor);
        labels::show(ui, world, viewport.camera());
        canvas::paint_players(&painter, self.presence.followed(world));
        chat.paint_pings(ui.painter(), world, viewport);
    }

    fn show_bars(&mut self, world: &World, buttons: &mut Buttons) -> Option<Destination> {
        let tools = self.editor.tools();
        let ctx = world.ctx();
        let (mut leaves, mut species) = (false, None);
        bar(ctx, "World", Align2::LEFT_TOP, 0.0, |ui| leaves = bars::show_title(ui, world));
        bar(ctx, "Time", Align2::CENTER_TOP, 0.0, |ui| transport::show(ui, world, buttons));
        bar(ctx, "People", Align2::RIGHT_TOP, 0.0, |ui| {
            if bars::show_corner(ui, world, buttons, &self.chat) {
                self.dialogs.open_people(world);
            }
        });
        bar(ctx, "Tools", Align2::LEFT_CENTER, 0.0, |ui| bars::show_tools(ui, tools, buttons));
        bar(ctx, "Species", Align2::CENTER_BOTTOM, 0.0, |ui| {
            species = bars::show_species(ui, world, tools)
        });
        species.into_iter().for_each(|species| self.editor.choose_species(world, species));
        leaves.then(|| self.leave_for(world, world.lobby()))?
    }

    fn show_panels(&mut self, world: &mut World, buttons: &mut Buttons) -> Option<Destination> {
        let Self { viewport, editor, timeline, presence, chat, jobs, .. } = self;
        let above = timeline.top();
        tool_options::show(world, editor, buttons, above);
        timeline.show(world, buttons);
        bar(world.ctx(), "Overview switch", Align2::RIGHT_BOTTOM, above, |ui| {
            buttons.show(ui, &[Action::Inspect, Action::Overview])
        });
        self.overview.iter_mut().for_each(|overview| overview.show(world, viewport, above));
        self.inspector.iter_mut().for_each(|inspector| inspector.show(world, viewport));
        chat.show(world, viewport, buttons);
        let rejoin = notices::show(world, editor, chat, presence, jobs, buttons);
        self.dialogs.show(world, viewport, editor, presence, jobs, buttons).or(rejoin)
    }

    fn finish_job(&mut self, world: &mut World) -> Option<Destination> {
        match self.jobs.poll(world)? {
            JobResult::Read(pattern) => {
                world.rewind.go_to(None);
                let stamp = &pattern.stamp;
                if stamp.pastable && stamp.warning.is_none() && stamp.too_big.is_none() {
                    let (at, size) = (self.viewport.focal_point(), world.replica.size());
                    self.editor.hold(world, &pattern, at, size);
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

    /// Asks first, if leaving would lose something.
    fn leave_for(&mut self, world: &World, destination: Destination) -> Option<Destination> {
        if self.editor.draft().is_empty() && (world.is_connected() || world.sync().is_saved) {
            return Some(destination);
        }
        self.dialogs.ask(Prompt::Leave(Some(destination)));
        None
    }

    /// Gives nothing for an event that is left to the controls.
    fn handle_key(&mut self, world: &mut World, event: &Input) -> Option<()> {
        if self.dialogs.is_open() && !matches!(event, Input::Text(_)) {
            return None;
        }
        let has_focus = world.ctx().memory(|it| it.focused().is_some());
        match keys::interpret(event, has_focus, self.had_focus)? {
            KeyInput::Shortcut(shortcut) => self.press(world, &shortcut),
            KeyInput::Action(action) => self.run_first(world, &[action]),
            KeyInput::Arrow(by) => self.editor.steer(world, &mut self.viewport, by),
            KeyInput::Paste(text) => self.jobs.paste_text(world, text, false),
            KeyInput::PasteImage => {
                world.toasts.warn("A picture cannot be pasted. Open its file instead.")
            }
            KeyInput::Ignored => {}
        }
        Some(())
    }

    fn press(&mut self, world: &mut World, shortcut: &str) {
        if shortcut == "Esc" {
            return self.press_escape(world);
        }
        if self.timeline.holds_back(world, shortcut) {
            return;
        }
        let actions = all_actions().filter(|it| it.control().shortcut == shortcut);
        match SPECIES_KEYS.iter().take(world.colors().len()).position(|key| *key == shortcut) {
            Some(species) if world.can_paint() => self.editor.choose_species(world, species as u8),
            _ => self.run_first(world, &Vec::from_iter(actions)),
        }
    }

    fn press_escape(&mut self, world: &mut World) {
        let now = world.ctx().time();
        if self.back_out(world) {
            return self.escape.backed_out(now);
        }
        if !self.state(world, Action::Clear).is_enabled {
            return;
        }
        if world.session().last_ticket() != self.cleared {
            self.escape.edited();
        }
        match self.escape.press(now) {
            Escape::Clear => {
                self.run(world, Action::Clear);
                self.cleared = world.session().last_ticket();
            }
            Escape::Held => world
                .toasts
                .warn("To clear the world, wait two seconds and press Esc again, or use the bin."),
            Escape::Ignored => {}
        }
    }

    /// An Escape may be on its way to something that a click, or time, closes first. So the wait
    /// starts again in each frame that begins with anything open.
    fn watch_closings(&mut self, world: &World) {
        let Self { editor, chat, escape, .. } = self;
        let now = world.ctx().time();
        escape.set_full_screen(world.ctx().input(|it| it.viewport().fullscreen == Some(true)), now);
        let selection = editor.selection();
        if self.had_focus
            || self.dialogs.is_open()
            || chat.is_aiming()
            || chat.is_open()
            || selection.area(world).or(selection.floating_area()).is_some()
            || editor.draft().is_on()
            || self.viewport.key_cursor().is_some()
            || self.timeline.is_open()
            || self.presence.followed(world).is_some()
            || self.inspector.is_some()
            || self.overview.is_some()
            || self.jobs.status().is_some()
        {
            escape.backed_out(now);
        }
    }

    /// Ends the innermost thing that is going on, and tells whether there was one.
    fn back_out(&mut self, world: &mut World) -> bool {
        let Self { editor, chat, .. } = self;
        editor.cancel_gesture(world)
            || chat.set_aiming(false)
            || editor.deselect(world)
            || world.rewind.is_in_past().then(|| world.rewind.go_to(None)).is_some()
            || editor.dismiss()
            || self.viewport.hide_key_cursor()
            || editor.draft().is_on().then(|| editor.discard_draft(world)).is_some()
            || self.timeline.close()
            || self.presence.stop_following(world)
            || chat.is_open().then(|| chat.toggle()).is_some()
            || self.inspector.take().is_some()
            || self.overview.take().is_some()
            || self.jobs.cancel()
    }

    fn state(&self, world: &World, action: Action) -> ActionState {
        use Action::*;
        let state = transport::state(world, action).or(self.timeline.state(world, action));
        state.or_else(|| self.editor.state(world, action)).unwrap_or_else(|| match action {
            Library | Open => enabled(world.is_editor()),
            Chat => switch(self.chat.is_open()),
            Ping => switch(self.chat.is_aiming()).enabled(chat::can_speak(world)),
            Inspect => switch(self.inspector.is_some()),
            Overview => switch(self.overview.is_some()),
            Play | PausePast | MirrorAcross | MirrorDown | MirrorBoth => enabled(false),
            _ => enabled(true),
        })
    }

    fn run_first(&mut self, world: &mut World, actions: &[Action]) {
        if let Some(action) = actions.iter().find(|it| self.state(world, **it).is_enabled) {
            self.run(world, *action);
        }
    }

    fn run(&mut self, world: &mut World, action: Action) {
        let Self { viewport, editor, chat, .. } = self;
        match action {
            Action::Chat => chat.toggle(),
            Action::Ping => match viewport.pointed_at() {
                Some(at) => chat::ping(world, cell_at(at)),
                None => _ = chat.set_aiming(!chat.is_aiming()),
            },
            Action::ZoomIn => viewport.zoom_step(1.0, None),
            Action::ZoomOut => viewport.zoom_step(-1.0, None),
            Action::Fit => viewport.fit(),
            Action::Inspect => self.inspector = self.inspector.is_none().then(Default::default),
            Action::Overview => self.overview = self.overview.is_none().then(Default::default),
            Action::About => world.read_description.clear(),
            Action::Calm => world.services.profile.change(|data| data.calm ^= true),
            Action::Rules => {
                world.toasts.warn("The rule editor is in the browser. Share has this world's link.")
            }
            Action::Fork => {
                let moment = world.rewind.moment();
                let from = Fork::builder().maybe_generation(moment.map(|it| it.generation));
                self.jobs.fork(world, from.maybe_before(moment.and_then(|it| it.before)).build());
            }
            // Each of these ignores an action that is not its own.
            _ => {
                editor.run(world, viewport, action);
                transport::run(world, action);
                self.timeline.run(world, action);
                self.dialogs.run(world, &mut self.jobs, action);
            }
        }
    }
}
