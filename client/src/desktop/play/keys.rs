//! The keyboard and the clipboard.

use eframe::egui::{Context, Event, Key, Modifiers, Vec2, vec2};
use lifepool_client::protocol::common::controls::{Action, GROUPS, SPECIES_KEYS};

use super::{Cell, Play, Tool, cell_at, middle_of_cell};

const STRIDE_WITH_SHIFT: f32 = 8.0;
const PAN_POINTS: f32 = 24.0;

/// The shortcut that a key press stands for, as the controls write it.
fn shortcut_of(key: Key, position: Option<Key>, modifiers: Modifiers) -> Option<String> {
    let name = key.symbol_or_name();
    let is_letter = name.len() == 1 && name.as_bytes()[0].is_ascii_uppercase();
    let shift = if modifiers.shift && (is_letter || matches!(key, Key::Delete | Key::Backspace)) {
        "Shift+"
    } else {
        ""
    };
    // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
    match (key, modifiers.command && !modifiers.alt) {
        (Key::Y, true) => return Some("Ctrl+Shift+Z".into()),
        (_, true) => return is_letter.then(|| format!("Ctrl+{shift}{name}")),
        _ if modifiers.alt && is_letter => return None,
        _ => {}
    }
    // Digits go by position, as AZERTY types signs there.
    let digit = position.map(Key::name).filter(|name| SPECIES_KEYS.contains(name));
    let name = match key {
        Key::OpenBracket | Key::CloseBracket => name,
        _ if !modifiers.shift
            && let Some(digit) = digit =>
        {
            digit
        }
        Key::Escape => "Esc",
        Key::Backspace => "Delete",
        Key::Equals => "+",
        Key::Minus => "-",
        _ => name,
    };
    Some(format!("{shift}{name}"))
}

fn direction_of(key: Key) -> Option<Vec2> {
    Some(match key {
        Key::ArrowLeft => Vec2::LEFT,
        Key::ArrowRight => Vec2::RIGHT,
        Key::ArrowUp => Vec2::UP,
        Key::ArrowDown => Vec2::DOWN,
        _ => return None,
    })
}

impl Play {
    /// Takes the keys that it uses out of the input, so that Space presses no button as well.
    pub(super) fn listen_to_keys(&mut self, ctx: &Context) {
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            self.dialog.is_some() && !matches!(event, Event::Text(_))
                || !self.take_event(ctx, event)
        });
        ctx.input_mut(|input| input.events = events);
    }

    fn take_event(&mut self, ctx: &Context, event: &Event) -> bool {
        let focused = ctx.memory(|memory| memory.focused());
        match *event {
            // The letter that opened a dialog is not typed into it.
            Event::Text(_) => {}
            Event::Copy => self.run_first(&[Action::Copy]),
            Event::Cut => self.run_first(&[Action::Cut]),
            Event::Paste(ref text) => self.paste_text(text.clone(), false),
            Event::PasteImage(_) => {
                self.toasts.warn("A picture cannot be pasted. Open its file instead.")
            }
            Event::Key { key: Key::Tab, .. } => return false,
            // It has just taken the focus from a control, and that is all that it should do.
            Event::Key { key: Key::Escape, .. } if self.had_focus => {}
            // These scale the controls.
            Event::Key {
                key: Key::Plus | Key::Equals | Key::Minus | Key::Num0, modifiers, ..
            } if modifiers.command => return false,
            Event::Key { key: Key::Enter, .. } if focused.is_some() => return false,
            Event::Key { key, pressed: true, modifiers, .. }
                if let Some(way) = direction_of(key) =>
            {
                if focused.is_some() {
                    return false;
                }
                self.steer(way * if modifiers.shift { STRIDE_WITH_SHIFT } else { 1.0 });
            }
            Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } => {
                shortcut_of(key, physical_key, modifiers).iter().for_each(|it| self.press(it));
            }
            Event::Key { .. } => {}
            _ => return false,
        }
        true
    }

    fn press(&mut self, shortcut: &str) {
        if shortcut == "Esc" && self.back_out() {
            return;
        }
        match SPECIES_KEYS.iter().take(self.colors.len()).position(|key| *key == shortcut) {
            Some(species) if self.can_paint() => self.choose_species(species as u8),
            _ => {
                let all = GROUPS.iter().flat_map(|(_, actions)| actions.iter().copied());
                self.run_first(
                    &all.filter(|it| it.control().shortcut == shortcut).collect::<Vec<_>>(),
                );
            }
        }
    }

    fn run_first(&mut self, actions: &[Action]) {
        if let Some(action) = actions.iter().find(|action| self.is_possible(**action)) {
            self.run(*action);
        }
    }

    /// An arrow key moves what is in hand: a floating pattern, the view, or else the cursor.
    fn steer(&mut self, by: Vec2) {
        if let Some(floating) = &mut self.floating {
            floating.middle += by;
        } else if self.tool() == Tool::Hand {
            self.viewport.pan(-by * PAN_POINTS);
        } else {
            // The first press only shows where it is.
            let step = if self.key_cursor.is_some() { by } else { Vec2::ZERO };
            let cell = self.put_cursor(cell_at(self.focal_point() + step));
            self.move_gesture(middle_of_cell(cell));
        }
    }

    fn put_cursor(&mut self, [x, y]: Cell) -> Cell {
        let size = self.seen.replica.size();
        let cell = [x.min(size.width as i32 - 1).max(0), y.min(size.height as i32 - 1).max(0)];
        let point = self.viewport.camera().to_screen(middle_of_cell(cell));
        let shortfall = self.viewport.clearing.shrink(8.0).clamp(point) - point;
        if shortfall != vec2(0.0, 0.0) {
            self.viewport.pan(shortfall);
        }
        *self.key_cursor.insert(cell)
    }

    /// A click, or with a tool that needs a drag, the start or end of one.
    pub(super) fn press_at_cursor(&mut self) {
        if self.floating.is_some() && self.gesture.is_none() {
            return self.run_first(&[Action::Place]);
        }
        self.hold_at_cursor();
        if !self.tool().spans_cells() {
            self.finish_gesture();
        }
    }

    pub(super) fn hold_at_cursor(&mut self) {
        if self.gesture.is_some() {
            return self.finish_gesture();
        }
        let cell = self.put_cursor(cell_at(self.focal_point()));
        self.begin_gesture(middle_of_cell(cell), false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_go_by_position_and_letters_by_what_they_type() {
        let (none, shift, ctrl) = (Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND);
        for (key, position, modifiers, shortcut) in [
            (Key::Minus, Key::Num6, none, Some("6")),
            (Key::Z, Key::W, ctrl, Some("Ctrl+Z")),
            (Key::Y, Key::Y, ctrl, Some("Ctrl+Shift+Z")),
            (Key::OpenBracket, Key::Num5, ctrl | Modifiers::ALT, Some("[")),
            (Key::Questionmark, Key::Slash, shift, Some("?")),
            (Key::Backspace, Key::Backspace, shift, Some("Shift+Delete")),
            (Key::Minus, Key::Minus, none, Some("-")),
            (Key::Comma, Key::M, none, Some(",")),
            (Key::F, Key::F, Modifiers::ALT, None),
            (Key::Plus, Key::Equals, ctrl, None),
        ] {
            assert_eq!(shortcut_of(key, Some(position), modifiers).as_deref(), shortcut, "{key:?}");
        }
    }
}
