//! Decides which part of the screen a key is for.

use eframe::egui::{Event as Input, Ui};
use lifepool_protocol::common::controls::{Action, SPECIES_KEYS};

use super::PlayScreen;
use crate::desktop::play::keys::{self, KeyInput};
use crate::desktop::play::{actions::all_actions, escape::Escape, world::World};

impl PlayScreen {
    /// The keys that are used leave the input, so that Space presses no button as well.
    pub(super) fn handle_keys(&mut self, world: &mut World, ui: &Ui) {
        if self.dialogs.is_open() || self.chat.is_typing() || self.games.is_typing() {
            return;
        }
        let mut events = ui.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| self.handle_key(world, event).is_none());
        ui.input_mut(|input| input.events = events);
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
        if shortcut == "Home" {
            return self.viewport.go_home();
        }
        if self.timeline.holds_back(world, shortcut)
            || self.games.press(world, &mut self.editor, shortcut)
        {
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
        if world.is_game() || !self.state(world, Action::Clear).is_enabled {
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
    pub(super) fn watch_closings(&mut self, world: &World) {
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
            || editor.claim().is_some()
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
            || editor.stop_claim()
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
            || self.games.back_out(world)
    }
}
