//! The keyboard and the clipboard.

use eframe::egui::{Event, Key, Modifiers, Vec2};
use lifepool_protocol::common::controls::{Action, SPECIES_KEYS};

const STRIDE_WITH_SHIFT: f32 = 8.0;

/// What an event asks of the screen.
pub(super) enum KeyInput {
    /// As the controls write it.
    Shortcut(String),
    Action(Action),
    Arrow(Vec2),
    Paste(String),
    PasteImage,
    /// It does nothing, and no control may get it either.
    Ignored,
}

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
        _ if let Some(digit) = digit.filter(|_| !modifiers.shift) => digit,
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

/// Gives nothing for an event that is left to the controls. `has_focus` is whether one of those has
/// the keyboard, and `had_focus` whether one had it at the end of the last frame.
pub(super) fn interpret(event: &Event, has_focus: bool, had_focus: bool) -> Option<KeyInput> {
    let Event::Key { key, physical_key, pressed, repeat, modifiers } = *event else {
        return match event {
            // The letter that opened a dialog is not typed into it.
            Event::Text(_) => Some(KeyInput::Ignored),
            Event::Copy => Some(KeyInput::Action(Action::Copy)),
            Event::Cut => Some(KeyInput::Action(Action::Cut)),
            Event::Paste(text) => Some(KeyInput::Paste(text.clone())),
            Event::PasteImage(_) => Some(KeyInput::PasteImage),
            _ => None,
        };
    };
    match key {
        Key::Tab => None,
        // It has just taken the focus from a control, and that is all that it should do.
        Key::Escape if had_focus => Some(KeyInput::Ignored),
        // These scale the controls.
        Key::Plus | Key::Equals | Key::Minus | Key::Num0 if modifiers.command => None,
        Key::Enter if has_focus => None,
        _ if pressed && let Some(way) = direction_of(key) => {
            let stride = if modifiers.shift { STRIDE_WITH_SHIFT } else { 1.0 };
            (!has_focus).then_some(KeyInput::Arrow(way * stride))
        }
        _ => {
            let shortcut = shortcut_of(key, physical_key, modifiers).filter(|_| pressed && !repeat);
            Some(shortcut.map_or(KeyInput::Ignored, KeyInput::Shortcut))
        }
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
