//! The end of a match: the winner, the graph, the replay and the rematch.

use std::time::Instant;

use eframe::egui::{Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use lifepool_protocol::{Intent, Match};
use lucide_icons::Icon;

use crate::desktop::widgets::{self, Button};
use crate::desktop::{play::world::World, services::Destination};

pub(super) fn toggle_replay(world: &mut World, state: &Match) {
    if world.rewind.moment().is_none() {
        world.rewind.go_to(Some(state.first_generation.into()));
    }
    world.rewind.toggle_playback(Instant::now());
}

fn may_ask_for_rematch(world: &World) -> bool {
    world.is_connected() && world.team().is_some_and(|team| !team.ready)
}

pub(super) fn ask_for_rematch(world: &World) {
    if may_ask_for_rematch(world) {
        world.submit(Intent::Rematch);
    }
}

pub(super) fn show(ui: &mut Ui, world: &mut World, state: &Match) -> Option<Destination> {
    let outcome = match state.winner.and_then(|team| state.teams.get(usize::from(team))) {
        None => "It is a draw".into(),
        winner if winner == world.team() => "You win".into(),
        Some(winner) => format!("{} wins", winner.name),
    };
    ui.label(widgets::bold(outcome).size(22.0));
    ui.colored_label(widgets::MUTED, afterword(world, state));
    show_graph(ui, world, state);
    let half = (ui.available_width() - widgets::GAP) / 2.0;
    let leaves = ui.horizontal(|ui| {
        let (label, icon) =
            if world.rewind.is_playing() { ("Pause", Icon::Pause) } else { ("Replay", Icon::Play) };
        if ui.add(Button::plain(label).icon(icon).key(Some("Space")).wide(half)).clicked() {
            toggle_replay(world, state);
        }
        ui.add(Button::plain("New match").wide(half)).clicked()
    });
    let rematch = Button::primary("Rematch").icon(Icon::RotateCcw).key(Some("Shift+D"));
    if world.team().is_some()
        && ui.add(rematch.enabled(may_ask_for_rematch(world)).wide(ui.available_width())).clicked()
    {
        ask_for_rematch(world);
    }
    leaves.inner.then(|| world.lobby())
}

fn afterword(world: &World, state: &Match) -> String {
    let [first, second] = &state.teams[..] else { return String::new() };
    let is_own = |team| world.team() == Some(team);
    match ([first, second].into_iter().find(|it| it.ready), first.cells, second.cells) {
        (Some(asker), ..) if is_own(asker) => "Waiting for the other team to accept…".into(),
        (Some(asker), ..) => format!("{} wants a rematch.", asker.name),
        (None, 0, 0) => "Both teams died out.".into(),
        (None, 0, _) if is_own(first) => "Your life died out.".into(),
        (None, _, 0) if is_own(second) => "Your life died out.".into(),
        (None, 0, _) => format!("{}'s life died out.", first.name),
        (None, _, 0) => format!("{}'s life died out.", second.name),
        (None, a, b) if a == b => "Both have as many cells.".into(),
        (None, a, b) => format!("By {}.", widgets::cells_in_words(a.abs_diff(b))),
    }
}

/// Each team's cells over time. Dragging along it moves the replay.
fn show_graph(ui: &mut Ui, world: &mut World, state: &Match) {
    let (place, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 110.0), Sense::click_and_drag());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Image, true, "Both teams' cells in each generation")
    });
    let (painter, plot) = (ui.painter(), place.shrink(6.0));
    painter.rect_filled(place, widgets::RADIUS, widgets::WELL);
    let length = state.scores.len().max(1) as f32;
    let most = state.scores.iter().flatten().copied().max().unwrap_or(0).max(1) as f32;
    let upright = |generation: f32, color| {
        painter.vline(
            plot.lerp_inside(vec2(generation / length, 0.0)).x,
            plot.y_range(),
            Stroke::new(1.0, color),
        );
    };
    (1..state.round.min(lifepool_protocol::limits::MAX_ROUNDS))
        .for_each(|round| upright(round as f32 * state.generations as f32, widgets::LINE));
    for (number, team) in state.teams.iter().take(2).enumerate() {
        let point = |(at, cells): (usize, &[u32; 2])| {
            plot.lerp_inside(vec2((at + 1) as f32 / length, 1.0 - cells[number] as f32 / most))
        };
        painter.line(
            state.scores.iter().enumerate().map(point).collect(),
            Stroke::new(1.5, world.color_of(team.species)),
        );
    }
    if let Some(moment) = world.rewind.moment() {
        upright(moment.generation.saturating_sub(state.first_generation) as f32, widgets::TEXT);
    }
    if let Some(pointer) = response.interact_pointer_pos() {
        let along = ((pointer.x - plot.left()) / plot.width() * length) as u64;
        world.rewind.go_to(Some(state.first_generation.saturating_add(along).into()));
    }
}
