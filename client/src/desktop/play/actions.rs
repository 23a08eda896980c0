//! The buttons of actions. Each part of the screen says how its own actions stand, and runs them.

use eframe::egui::Ui;
use lifepool_protocol::common::controls::{Action, GROUPS};
use lucide_icons::Icon;

use crate::desktop::widgets::Button;

#[derive(Default)]
pub(super) struct ActionState {
    pub(super) is_enabled: bool,
    /// For a switch, or one of several choices.
    pub(super) is_on: Option<bool>,
    /// Another action, whose label and icon it has for now.
    pub(super) shown_as: Option<Action>,
    /// Why the server would refuse it.
    pub(super) refusal: Option<String>,
}

impl ActionState {
    pub(super) fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }
}

pub(super) fn enabled(is_enabled: bool) -> ActionState {
    ActionState::default().enabled(is_enabled)
}

pub(super) fn switch(is_on: bool) -> ActionState {
    ActionState { is_on: Some(is_on), ..enabled(true) }
}

/// In the order of their numbers.
pub(super) fn all_actions() -> impl Iterator<Item = Action> {
    GROUPS.iter().flat_map(|(_, actions)| actions.iter().copied())
}

/// The next of some rising `steps` from `value`.
pub(super) fn next_step(steps: &[u32], value: u32, goes_up: bool) -> Option<u32> {
    let mut steps = steps.iter().copied();
    if goes_up { steps.find(|it| *it > value) } else { steps.rfind(|it| *it < value) }
}

/// Shows buttons for one frame, and collects the actions that were chosen.
pub(super) struct Buttons {
    states: Vec<ActionState>,
    chosen: Vec<Action>,
}

impl Buttons {
    pub(super) fn new(state_of: impl Fn(Action) -> ActionState) -> Self {
        Self { states: all_actions().map(state_of).collect(), chosen: Vec::new() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, actions: &[Action]) {
        actions.iter().for_each(|action| self.show_as(ui, *action, |button| button));
    }

    pub(super) fn show_as(&mut self, ui: &mut Ui, action: Action, with: impl Fn(Button) -> Button) {
        let ActionState { is_enabled, is_on, shown_as, refusal } = &self.states[action as usize];
        let control = shown_as.unwrap_or(action).control();
        let icon = Icon::try_from(control.icon).unwrap_or(Icon::Circle);
        let button = Button::symbol(icon, control.label).refusal(refusal.clone());
        let button = button.key(Some(control.shortcut)).enabled(*is_enabled);
        let button = match *is_on {
            Some(is_on) => button.selected(is_on),
            None => button.lit(*shown_as == Some(Action::Play)),
        };
        if ui.add(with(button)).clicked() {
            self.choose(action);
        }
    }

    pub(super) fn choose(&mut self, action: Action) {
        self.chosen.push(action);
    }

    pub(super) fn into_chosen(self) -> Vec<Action> {
        self.chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_is_listed_at_its_number_and_has_its_icon() {
        for (number, action) in all_actions().enumerate() {
            assert_eq!(action as usize, number);
            assert!(Icon::try_from(action.control().icon).is_ok(), "{action:?}");
        }
    }
}
