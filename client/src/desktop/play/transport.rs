//! Pausing, stepping, speed and clearing, which act for everyone.

use eframe::egui::Ui;
use lifepool_protocol::common::{choices::SPEEDS, controls::Action};
use lifepool_protocol::{Intent, Power, limits::MAX_SPEED};

use super::actions::{ActionState, Buttons, enabled, next_step};
use super::world::World;
use crate::desktop::widgets;

fn next_speed(world: &World, action: Action) -> Option<u32> {
    next_step(&SPEEDS, world.info.speed, action == Action::Faster)
}

pub(super) fn state(world: &World, action: Action) -> Option<ActionState> {
    let (power, has_effect) = match action {
        Action::Pause | Action::Step => (Power::Pause, true),
        Action::Slower | Action::Faster => (Power::Pause, next_speed(world, action).is_some()),
        Action::Clear => (Power::Clear, true),
        _ => return None,
    };
    if world.match_state.is_some() {
        // A match keeps its own time, and the bin empties only the player's plan.
        return Some(enabled(action == Action::Clear && world.can_edit()));
    }
    let may = world.may(&[power]);
    Some(ActionState {
        shown_as: (action == Action::Pause && world.info.paused).then_some(Action::Play),
        refusal: (!may).then(|| "Only the host may do that in this world.".into()),
        ..enabled(world.can_edit() && may && has_effect)
    })
}

pub(super) fn run(world: &World, action: Action) {
    if action == Action::Step && !world.info.paused {
        world.submit(Intent::Pause { paused: true });
    }
    world.submit(match (action, next_speed(world, action)) {
        (Action::Pause, _) => Intent::Pause { paused: !world.info.paused },
        (Action::Step, _) => Intent::Step { generations: 1 },
        (Action::Slower | Action::Faster, Some(speed)) => Intent::Speed { speed },
        (Action::Clear, _) => Intent::Clear,
        _ => return,
    });
}

pub(super) fn show(ui: &mut Ui, world: &World, buttons: &mut Buttons) {
    if let Some(state) = &world.match_state {
        let generation = world.replica.generation().saturating_sub(state.first_generation);
        widgets::readout(ui, 80.0, &widgets::grouped(generation), "generation");
        return buttons.show_as(ui, Action::Clear, |it| it.renamed("Empty your plan").key(None));
    }
    buttons.show(ui, &[Action::Pause, Action::Step]);
    let state = if world.info.paused { "paused" } else { "generation" };
    let generation = widgets::grouped(world.rewind.present());
    widgets::readout(ui, (9.0 * generation.len() as f32).max(80.0), &generation, state);
    widgets::divider(ui);
    buttons.show(ui, &[Action::Slower]);
    match world.info.speed {
        MAX_SPEED => widgets::readout(ui, 50.0, "Max", "speed"),
        speed => widgets::readout(ui, 50.0, &speed.to_string(), "a second"),
    }
    buttons.show(ui, &[Action::Faster]);
    widgets::divider(ui);
    buttons.show(ui, &[Action::Timeline]);
    buttons.show_as(ui, Action::Clear, |button| match world.is_game() {
        true => button.renamed("Take all cells back").key(None),
        false => button,
    });
}
