//! The inspector: the server's account of the cell that is pointed at.

use anyhow::Result;
use eframe::egui::{Align2, Area, Context, Id, LayerId, Stroke, StrokeKind, Ui, vec2};
use lifepool_client::protocol::common::area;
use lifepool_client::protocol::common::look::INSPECT_EVERY_MS;
use lifepool_client::protocol::{Inspection, Moment};

use crate::desktop::look::{self, BAR, GAP};
use crate::desktop::net::{Pending, Throttle};
use crate::desktop::play::{Cell, Play, cell_at};

const WIDTH: f32 = 280.0;

#[derive(Default)]
pub(crate) struct Inspector {
    /// The cell, the revision of the cells, and the moment.
    asked: Throttle<(Cell, u64, Option<Moment>)>,
    answer: Option<Pending<(Cell, Result<Inspection>)>>,
    shown: Option<(Cell, Result<Inspection>)>,
}

impl Play {
    pub(super) fn show_inspector(&mut self, ctx: &Context) {
        let pointed =
            self.pointed_at().map(cell_at).filter(|cell| area::covers(self.whole(), *cell));
        let Some(inspector) = &mut self.inspector else { return };
        inspector.shown = Pending::finish(&mut inspector.answer).or(inspector.shown.take());
        let moment = self.rewind.moment;
        if let Some(cell) = pointed
            && inspector.answer.is_none()
            && inspector.asked.passes(
                ctx,
                &(cell, self.seen.tally.revision, moment),
                INSPECT_EVERY_MS.into(),
            )
        {
            let api = self.api.clone();
            inspector.answer = Some(Pending::start(ctx, move || (cell, api.inspect(cell, moment))));
        }

        let (camera, shown) =
            (self.viewport.camera(), self.inspector.as_ref().and_then(|it| it.shown.as_ref()));
        // On the side that the pointer is not on.
        let is_left = self.pointed_at().is_none_or(|at| camera.to_screen(at).x > WIDTH + 2.0 * BAR);
        let (side, offset) =
            if is_left { (Align2::LEFT_TOP, BAR + GAP) } else { (Align2::RIGHT_TOP, -GAP) };
        let card = Area::new(Id::unique("Inspector")).anchor(side, vec2(offset, BAR + GAP));
        card.interactable(false).fade_in(false).show(ctx, |ui| {
            look::frame().inner_margin(12).show(ui, |ui| {
                ui.set_width(WIDTH);
                match shown.filter(|_| pointed.is_some()) {
                    None => look::note(ui, "Point at a cell to inspect it."),
                    Some((_, Err(error))) => look::failure(ui, Some(&error.to_string())),
                    Some((cell, Ok(inspection))) => self.show_inspection(ui, *cell, inspection),
                }
            });
        });
        if let Some([x, y]) = pointed {
            let painter = ctx.layer_painter(LayerId::background());
            for (reach, color) in [(0, look::ACCENT), (1, look::MUTED)] {
                let place =
                    camera.place(area::between([x - reach, y - reach], [x + reach, y + reach]));
                painter.rect_stroke(place, 0, Stroke::new(1.5, color), StrokeKind::Outside);
            }
        }
    }

    fn show_inspection(&self, ui: &mut Ui, [x, y]: Cell, inspection: &Inspection) {
        let name = |species: u8| {
            self.seen.palette.species.get(usize::from(species)).map_or("", |it| &it.name)
        };
        let heading = |ui: &mut Ui, species: u8, text: String| {
            ui.horizontal(|ui| {
                look::swatch(ui, self.color_of(species));
                ui.label(look::bold(text));
            });
        };
        heading(
            ui,
            inspection.species,
            format!("{} at {x}, {y}", look::capitalized(name(inspection.species))),
        );
        let counted = (0..).zip(&inspection.neighbours).filter(|(_, count)| **count > 0);
        let counted: Vec<_> =
            counted.map(|(species, count)| format!("{count} {}", name(species))).collect();
        ui.label(format!("Neighbours: {}", counted.join(", ")));
        look::note(ui, &inspection.cause);
        heading(ui, inspection.next, format!("Next: {}", name(inspection.next)));
        look::note(ui, &inspection.fate);
    }
}
