//! Exports the selection, or else the world, as it is on show.

use eframe::egui::Ui;
use lifepool_protocol::common::choices::{
    FASTEST_GIF_RATE, FORMATS, USUAL_GIF_GENERATIONS, USUAL_GIF_RATE,
};
use lifepool_protocol::{Area, Edges, limits::MAX_GIF_FRAMES};

use super::{context::DialogContext, prompts::Prompt};
use crate::desktop::net::query_for;
use crate::desktop::play::{jobs::Download, rewind::Rewind, world::World};
use crate::desktop::widgets::{self, Button};

pub(super) struct ExportForm {
    extension: &'static str,
    keeps_border: bool,
    from: u64,
    generations: u64,
    rate: u32,
}

impl ExportForm {
    /// In the past it offers the stretch up to the present, and otherwise what comes next.
    pub(super) fn new(rewind: &Rewind) -> Self {
        let behind = rewind.present().saturating_sub(rewind.generation());
        let generations = if behind > 0 { behind } else { USUAL_GIF_GENERATIONS };
        let (from, rate) = (rewind.generation(), USUAL_GIF_RATE);
        Self { extension: "rle", keeps_border: false, from, generations, rate }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, world: &World, cx: &mut DialogContext) {
        let area = cx.selection;
        ui.label(area.map_or("The whole world".into(), |it| {
            format!("The selection, {} × {} cells", it.width, it.height)
        }));
        widgets::choice(ui, "Format", &mut self.extension, &FORMATS);
        let has_border =
            self.extension == "rle" && world.info.edges == Edges::Dead && area.is_none();
        if has_border {
            ui.checkbox(&mut self.keeps_border, "Keep the border for Golly");
            widgets::note(
                ui,
                "Without it, Golly runs the cells on an endless plane, so those near the border act differently.",
            );
        }
        if self.extension == "gif" {
            ui.horizontal(|ui| {
                widgets::number(ui, "From generation", &mut self.from, 0..=u64::MAX);
                widgets::number(ui, "Generations", &mut self.generations, 1..=u64::from(u32::MAX));
                widgets::number(ui, "Pictures a second", &mut self.rate, 1..=FASTEST_GIF_RATE);
            });
            let text =
                format!("A long one skips generations, to stay within {MAX_GIF_FRAMES} pictures.");
            widgets::note(ui, text);
        }
        if !ui.add(Button::primary("Save as…")).clicked() {
            return;
        }
        let crop = area.map(|Area { x, y, width, height }| {
            format!("&x={x}&y={y}&width={width}&height={height}")
        });
        let ExportForm { extension, keeps_border, from, generations, rate } = *self;
        let what = if extension == "gif" {
            let options =
                format!("&from={from}&generations={generations}&delay={}", 1000 / rate.max(1));
            Download::Animation(options + &crop.unwrap_or_default())
        } else {
            let options = crop.unwrap_or_default() + &query_for(world.rewind.moment());
            let bounded = if has_border && keeps_border { "&bounded=true" } else { "" };
            Download::Route(format!("/cells?format={extension}{options}{bounded}"))
        };
        cx.prompt = Some(Prompt::save_as(world, what, extension));
    }
}
