//! The teams' homes on the world, and this team's ground and plan.

use eframe::egui::{Align2, FontId};
use lifepool_protocol::{Match, MatchPhase, common::area};

use crate::desktop::play::painter::WorldPainter;
use crate::desktop::{render::filled_cells, widgets};

pub(super) fn paint(on: &WorldPainter, state: &Match) {
    if !matches!(state.phase, MatchPhase::Waiting | MatchPhase::Planning) {
        return;
    }
    let (world, plan) = (on.world, on.world.plan.as_ref());
    if let Some((ground, team)) = plan.and_then(|it| it.ground.as_ref()).zip(world.team()) {
        filled_cells(ground)
            .for_each(|(cell, _)| on.fill(area::between(cell, cell), team.species, 0.16));
    }
    for team in &state.teams {
        let color = world.color_of(team.species);
        on.dashed_border(team.home, (1.0, color.gamma_multiply(0.7)));
        if state.round == 1 {
            let name = if world.team() == Some(team) { "Your home" } else { &team.name };
            let (place, font) =
                (on.camera.place(team.home).shrink(6.0), FontId::proportional(widgets::SMALL));
            on.painter.text(place.center_top(), Align2::CENTER_TOP, name, font, color);
        }
    }
    let planned = || plan.and_then(|it| it.cells.as_ref()).into_iter().flat_map(filled_cells);
    planned().for_each(|(cell, species)| on.fill(area::between(cell, cell), species, 1.0));
    planned().for_each(|(cell, _)| on.rim(cell, widgets::TEXT));
}
