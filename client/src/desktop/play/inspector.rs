//! The inspector: the server's account of the cell that is pointed at.

use anyhow::Result;
use eframe::egui::{Align2, Area, Id, LayerId, Stroke, Ui, vec2};
use lifepool_protocol::{Inspection, Moment, common::area, common::look::INSPECT_EVERY_MS};

use super::world::World;
use crate::desktop::net::{Task, Throttle};
use crate::desktop::render::{Cell, Viewport, draw_border};
use crate::desktop::widgets::{self, BAR, GAP};

const WIDTH: f32 = 280.0;

#[derive(Default)]
pub(super) struct Inspector {
    /// The cell, the revision of the cells, and the moment.
    asked: Throttle<(Cell, u64, Option<Moment>)>,
    answer: Option<Task<(Cell, Result<Inspection>)>>,
    shown: Option<(Cell, Result<Inspection>)>,
}

impl Inspector {
    pub(super) fn show(&mut self, world: &World, viewport: &Viewport) {
        let (ctx, camera, pointed) = (world.ctx(), viewport.camera(), viewport.pointed_cell());
        self.shown = Task::finish(&mut self.answer).or(self.shown.take());
        let (revision, moment) = (world.sync().revision, world.rewind.moment());
        if let Some(cell) = pointed
            && self.answer.is_none()
            && self.asked.passes(ctx, &(cell, revision, moment), INSPECT_EVERY_MS.into())
        {
            let api = world.api();
            self.answer = Some(Task::start(ctx, move || (cell, api.inspect(cell, moment))));
        }
        // On the side that the pointer is not on.
        let is_left =
            viewport.pointed_at().is_none_or(|at| camera.to_screen(at).x > WIDTH + 2.0 * BAR);
        let (side, offset) =
            if is_left { (Align2::LEFT_TOP, BAR + GAP) } else { (Align2::RIGHT_TOP, -GAP) };
        let card = Area::new(Id::unique("Inspector")).anchor(side, vec2(offset, BAR + GAP));
        card.interactable(false).fade_in(false).show(ctx, |ui| {
            widgets::frame().inner_margin(12).show(ui, |ui| {
                ui.set_width(WIDTH);
                match self.shown.as_ref().filter(|_| pointed.is_some()) {
                    None => widgets::note(ui, "Point at a cell to inspect it."),
                    Some((_, Err(error))) => widgets::failure(ui, Some(&error.to_string())),
                    Some((cell, Ok(inspection))) => show_inspection(ui, world, *cell, inspection),
                }
            });
        });
        if let Some([x, y]) = pointed {
            let painter = ctx.layer_painter(LayerId::background());
            for (reach, color) in [(0, widgets::ACCENT), (1, widgets::MUTED)] {
                let cells = area::between([x - reach, y - reach], [x + reach, y + reach]);
                draw_border(&painter, camera, cells, Stroke::new(1.5, color));
            }
        }
    }
}

fn show_inspection(ui: &mut Ui, world: &World, [x, y]: Cell, inspection: &Inspection) {
    let name = |species| world.name_of(species);
    let heading = |ui: &mut Ui, species: u8, text: String| {
        ui.horizontal(|ui| {
            widgets::swatch(ui, world.color_of(species));
            ui.label(widgets::bold(text));
        });
    };
    let species = widgets::capitalized(name(inspection.species));
    heading(ui, inspection.species, format!("{species} at {x}, {y}"));
    let counted = (0..=u8::MAX).zip(&inspection.neighbours).filter(|(_, count)| **count > 0);
    let counted: Vec<_> =
        counted.map(|(species, count)| format!("{count} {}", name(species))).collect();
    ui.label(format!("Neighbours: {}", counted.join(", ")));
    widgets::note(ui, &inspection.cause);
    heading(ui, inspection.next, format!("Next: {}", name(inspection.next)));
    widgets::note(ui, &inspection.fate);
}
