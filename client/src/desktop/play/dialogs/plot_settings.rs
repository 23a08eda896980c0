//! What a host sets so that many can build in one world: plots, and a budget of paint.

use eframe::egui::Ui;
use lifepool_protocol::{Budget, Configure, Intent, PlotRules};

use crate::desktop::{play::world::World, widgets};

const PLOT_COUNTS: [u32; 4] = [1, 2, 3, 5];
const PLOT_SIDES: [u32; 5] = [8, 16, 32, 64, 128];
const TANKS: [u32; 4] = [50, 200, 500, 5000];
const REFILLS: [f64; 4] = [0.0, 1.0, 5.0, 50.0];

pub(super) fn show(ui: &mut Ui, world: &World) {
    ui.separator();
    let (plots, budget) = (show_plot_rules(ui, world), show_budget(ui, world));
    if plots.is_some() || budget.is_some() {
        world.submit(Intent::Configure(
            Configure::builder().maybe_plots(plots).maybe_budget(budget).build(),
        ));
    }
}

/// The chosen amount is offered too, as the API may have set any.
fn amount<T: Copy + PartialEq>(
    ui: &mut Ui,
    legend: &str,
    chosen: &mut T,
    usual: &[T],
    describe: fn(T) -> String,
) {
    let all = usual.iter().copied().chain(Some(*chosen).filter(|it| !usual.contains(it)));
    let labelled = Vec::from_iter(all.map(|it| (it, describe(it))));
    widgets::note(ui, legend);
    widgets::segments(
        ui,
        chosen,
        &Vec::from_iter(labelled.iter().map(|(it, label)| (*it, label.as_str(), ""))),
    );
}

/// Gives the new rules, if they were changed.
fn show_plot_rules(ui: &mut Ui, world: &World) -> Option<PlotRules> {
    // The largest size of which about a dozen fit into the world.
    let side = PLOT_SIDES
        .into_iter()
        .rfind(|side| 12 * side * side <= world.info.width * world.info.height);
    let none = || {
        PlotRules::builder().per_player(0).max_cells(side.unwrap_or(PLOT_SIDES[0]).pow(2)).build()
    };
    let old = world.info.plots.clone().unwrap_or_else(none);
    let (mut rules, mut is_on) = (old.clone(), old.per_player > 0);
    if ui.checkbox(&mut is_on, "Let players claim plots").changed() {
        rules.per_player = is_on.into();
    } else if is_on {
        amount(ui, "Plots for each player", &mut rules.per_player, &PLOT_COUNTS, |it| {
            it.to_string()
        });
        amount(
            ui,
            "Largest plot",
            &mut rules.max_cells,
            &PLOT_SIDES.map(|side| side * side),
            |cells| match cells.isqrt() {
                side if side * side == cells => format!("{side} × {side}"),
                _ => widgets::cells_in_words(cells),
            },
        );
    }
    (rules != old).then_some(rules)
}

/// Gives the new budget, if it was changed.
fn show_budget(ui: &mut Ui, world: &World) -> Option<Budget> {
    let mut is_on = world.info.budget.is_some();
    if ui.checkbox(&mut is_on, "Limit each player's paint").changed() {
        return Some(Budget::builder().cells(if is_on { 500 } else { 0 }).per_second(5.0).build());
    }
    let mut budget = world.info.budget.clone()?;
    amount(ui, "Cells in a full meter", &mut budget.cells, &TANKS, |it| {
        widgets::grouped(it.into())
    });
    amount(ui, "Cells that come back in a second", &mut budget.per_second, &REFILLS, |it| {
        it.to_string()
    });
    Some(budget).filter(|it| Some(it) != world.info.budget.as_ref())
}
