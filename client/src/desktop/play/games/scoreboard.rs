//! Both teams' cells, the round and the clock.

use eframe::egui::{Align, Label, Layout, Ui};
use lifepool_protocol::{Ghost, Match, MatchPhase, Team};

use crate::desktop::play::world::World;
use crate::desktop::{render::filled_cells, widgets};

/// With no more seconds than this, the clock warns.
const HURRY_SECONDS: u32 = 10;

/// It counts what is on show, which may be the replay or a frame of the look `ahead`.
pub(super) fn show(ui: &mut Ui, world: &World, state: &Match, ahead: Option<&Ghost>) {
    let [first, second] = &state.teams[..] else { return };
    let in_replay =
        world.live.map(|_| world.replica.generation().saturating_sub(state.first_generation + 1));
    let scores = match (ahead, in_replay.and_then(|at| state.scores.get(at as usize))) {
        (Some(frame), _) => [first, second]
            .map(|team| filled_cells(frame).filter(|it| it.1 == team.species).count() as u32),
        (None, Some(scores)) => *scores,
        (None, None) => [first.cells, second.cells],
    };
    ui.columns_const(|[left, middle, right]| {
        show_team(left, world, state, first, scores[0], Align::Min);
        show_team(right, world, state, second, scores[1], Align::Max);
        middle.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::note(ui, "Round");
            ui.label(widgets::bold(format!("{} of {}", state.round, state.rounds)));
            if let Some(seconds) = state.seconds_left {
                let color = if seconds <= HURRY_SECONDS { widgets::WARNING } else { widgets::TEXT };
                ui.label(
                    widgets::bold(format!("{}:{:02}", seconds / 60, seconds % 60))
                        .size(widgets::LARGE)
                        .color(color),
                );
            }
        });
    });
    let total = (scores[0] as f32 + scores[1] as f32).max(1.0);
    let share = |team: &Team, cells: u32| (cells as f32 / total, world.color_of(team.species));
    widgets::meter(ui, &[share(first, scores[0]), share(second, scores[1])]);
}

fn show_team(ui: &mut Ui, world: &World, state: &Match, team: &Team, cells: u32, side: Align) {
    let name = match team.name.as_str() {
        _ if world.team() == Some(team) => "You",
        "" => "Free seat",
        name => name,
    };
    ui.with_layout(Layout::top_down(side), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add(Label::new(widgets::bold(name).color(world.color_of(team.species))).truncate());
        ui.label(widgets::bold(widgets::grouped(cells.into())).size(26.0));
        match team.ready && state.phase != MatchPhase::Over {
            true => {
                _ = ui.label(widgets::bold("ready").size(widgets::SMALL).color(widgets::ACCENT))
            }
            false => widgets::note(ui, if cells == 1 { "cell" } else { "cells" }),
        }
    });
}
