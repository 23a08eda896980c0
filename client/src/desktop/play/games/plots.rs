//! The panel of a world with plots or a budget: the paint meter, claiming, and the list of plots.

use std::time::Instant;

use eframe::egui::{Checkbox, Label, Popup, ScrollArea, Ui};
use lifepool_protocol::{
    Area, Budget, Claim, Configure, Intent, Plot, PlotChange, PlotId, common::area,
};
use lucide_icons::Icon;

use crate::desktop::play::{editor::Editor, world::World};
use crate::desktop::render::Viewport;
use crate::desktop::widgets::{self, Button, CONTROL};

const METER_SECONDS: f32 = 0.2;

#[derive(Default)]
pub(super) struct PlotsPanel {
    wants_no_wall: bool,
    /// The player is asked whether to free this one.
    freeing: Option<PlotId>,
}

fn budget(world: &World) -> Option<&Budget> {
    world.info.budget.as_ref().filter(|_| world.is_editor() && !world.is_host())
}

pub(super) fn has_panel(world: &World) -> bool {
    !world.plots.is_empty() || may_claim(world) || budget(world).is_some()
}

pub(super) fn may_claim(world: &World) -> bool {
    let allowed = world.info.plots.as_ref().map_or(0, |rules| rules.per_player as usize);
    let owned = world.plots.iter().filter(|plot| world.owns(plot)).count();
    world.is_editor() && allowed > 0 && (owned < allowed || world.is_host())
}

fn walls_are_down(world: &World) -> bool {
    world.info.plots.as_ref().is_some_and(|rules| rules.walls == Some(false))
}

pub(super) fn has_wall(world: &World, plot: &Plot) -> bool {
    plot.walled && !walls_are_down(world)
}

pub(super) fn name_of(world: &World, plot: &Plot) -> String {
    if world.owns(plot) { "Your plot".into() } else { format!("{}'s plot", plot.owner.name) }
}

pub(super) fn why_not_there(world: &World, cells: Area) -> Option<String> {
    let other = world.plots.iter().find(|plot| area::overlap(plot.area, cells).is_some())?;
    Some(if world.owns(other) {
        "That overlaps your plot.".into()
    } else {
        format!("That overlaps {}.", name_of(world, other))
    })
}

impl PlotsPanel {
    pub(super) fn press(&mut self, world: &World, editor: &mut Editor, shortcut: &str) -> bool {
        let is_for_claim = shortcut == "Enter" && editor.claim().is_some();
        if is_for_claim {
            self.claim(world, editor);
        }
        is_for_claim
    }

    fn claim(&self, world: &World, editor: &mut Editor) {
        editor.finish_gesture(world);
        if let Some(cells) =
            editor.claim().and_then(|it| it.area()).filter(|it| why_not_there(world, *it).is_none())
        {
            world.submit(Intent::Claim(
                Claim::builder().area(cells).walled(!self.wants_no_wall).build(),
            ));
            editor.stop_claim();
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        world: &World,
        editor: &mut Editor,
        viewport: &mut Viewport,
    ) {
        if let Some(budget) = budget(world) {
            show_meter(ui, world, budget);
        }
        if editor.claim().is_some() {
            return self.show_claim(ui, world, editor);
        }
        let claim = Button::primary("Claim a plot").icon(Icon::LandPlot).enabled(world.can_edit());
        if may_claim(world) && ui.add(claim.wide(ui.available_width())).clicked() {
            editor.start_claim(world);
        }
        let mut plots = Vec::from_iter(&world.plots);
        plots.sort_by_key(|plot| (!world.owns(plot), !world.may_paint_in(plot)));
        for plot in plots {
            ui.push_id(plot.id.0, |ui| self.show_plot(ui, world, viewport, plot));
        }
        if let Some(mut rules) = world
            .info
            .plots
            .clone()
            .filter(|_| world.is_host() && world.plots.iter().any(|it| it.walled))
        {
            let label = if walls_are_down(world) {
                "Raise the walls again"
            } else {
                "Finale: drop all walls"
            };
            if ui
                .add(Button::plain(label).enabled(world.can_edit()).wide(ui.available_width()))
                .clicked()
            {
                rules.walls = Some(walls_are_down(world));
                world.submit(Intent::Configure(Configure::builder().plots(rules).build()));
            }
        }
    }

    fn show_claim(&mut self, ui: &mut Ui, world: &World, editor: &mut Editor) {
        let cells = editor.claim().and_then(|claim| claim.area());
        let trouble = cells.and_then(|it| why_not_there(world, it));
        ui.label(cells.map_or("Drag a rectangle, or click to mark a square.".into(), |it| {
            format!("{} × {} cells. Drag from inside to move it.", it.width, it.height)
        }));
        widgets::failure(ui, trouble.as_deref());
        let mut is_walled = !self.wants_no_wall;
        ui.checkbox(&mut is_walled, "Wall: nothing gets in or out");
        self.wants_no_wall = !is_walled;
        ui.horizontal(|ui| {
            if ui
                .add(
                    Button::primary("Claim")
                        .key(Some("Enter"))
                        .enabled(cells.is_some() && trouble.is_none()),
                )
                .clicked()
            {
                self.claim(world, editor);
            }
            if ui.add(Button::plain("Cancel").key(Some("Esc"))).clicked() {
                editor.stop_claim();
            }
        });
    }

    fn show_plot(&mut self, ui: &mut Ui, world: &World, viewport: &mut Viewport, plot: &Plot) {
        let is_own = world.owns(plot);
        let name = |ui: &mut Ui| {
            widgets::swatch(ui, widgets::color(&plot.owner.color));
            ui.add(Label::new(widgets::bold(name_of(world, plot))).truncate());
        };
        widgets::row(ui, CONTROL, name, |ui| {
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let free = Button::symbol(
                    Icon::Trash,
                    if is_own { "Give up this plot" } else { "Free this plot" },
                );
                if (is_own || world.is_host()) && ui.add(free.enabled(world.can_edit())).clicked() {
                    self.freeing = Some(plot.id);
                }
                if ui.add(Button::symbol(Icon::LocateFixed, "Go to this plot")).clicked() {
                    viewport.go_to(plot.area);
                }
            });
        });
        if self.freeing == Some(plot.id) {
            widgets::note(
                ui,
                "Its cells stay, but any wall goes, and anybody may paint there or claim it.",
            );
            ui.horizontal(|ui| {
                if ui.add(Button::danger(if is_own { "Give it up" } else { "Free it" })).clicked() {
                    world.submit(Intent::FreePlot { plot: plot.id });
                    self.freeing = None;
                }
                self.freeing.take_if(|_| ui.add(Button::plain("Keep it")).clicked());
            });
        } else if is_own {
            ui.add_enabled_ui(world.can_edit(), |ui| show_own_plot(ui, world, plot));
        } else if world.may_paint_in(plot) && !world.is_host() {
            widgets::note(ui, "You may paint in it.");
        }
    }
}

fn show_meter(ui: &mut Ui, world: &World, budget: &Budget) {
    let refilled = |(cells, since): (u32, Instant)| {
        cells.saturating_add((since.elapsed().as_secs_f64() * budget.per_second) as u32)
    };
    let left = world.budget_left.map_or(budget.cells, refilled).min(budget.cells);
    if left < budget.cells && budget.per_second > 0.0 {
        ui.request_repaint_after_secs(METER_SECONDS);
    }
    let amount =
        format!("{} of {}", widgets::grouped(left.into()), widgets::grouped(budget.cells.into()));
    widgets::row(ui, 18.0, |ui| ui.label(widgets::bold("Paint")), |ui| ui.label(amount));
    let share = left as f32 / budget.cells.max(1) as f32;
    widgets::meter(ui, &[(share, if share < 0.1 { widgets::WARNING } else { widgets::ACCENT })]);
}

/// Its wall and its guests.
fn show_own_plot(ui: &mut Ui, world: &World, plot: &Plot) {
    let unchanged = PlotChange::builder().plot(plot.id).build();
    let (mut change, mut is_walled) = (unchanged.clone(), plot.walled);
    change.walled = ui.add(Checkbox::new(&mut is_walled, "Wall")).changed().then_some(is_walled);
    if is_walled && walls_are_down(world) {
        widgets::note(ui, "The host has dropped all walls for now.");
    }
    for guest in &plot.guests {
        let name = |ui: &mut Ui| ui.add(Label::new(&guest.name).truncate());
        if widgets::row(ui, 22.0, name, |ui| ui.add(Button::link("Shut out")).clicked()).1 {
            change.shut_out = Some(guest.person.clone());
        }
    }
    // The list of players does not say who is which person, so guests are known by their names.
    let is_outside = |name: &String| plot.guests.iter().all(|guest| guest.name != *name);
    let others = Vec::from_iter(
        world.players.iter().filter(|it| it.id != world.you.id && is_outside(&it.name)),
    );
    if !others.is_empty() {
        let button = ui.add(Button::link("Let somebody in"));
        Popup::menu(&button).show(|ui| {
            ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                for player in others {
                    if ui
                        .add(Button::quiet(&player.name).swatch(widgets::color(&player.color)))
                        .clicked()
                    {
                        change.let_in = Some(player.id);
                    }
                }
            });
        });
    }
    if change != unchanged {
        world.submit(Intent::ChangePlot(change));
    }
}
