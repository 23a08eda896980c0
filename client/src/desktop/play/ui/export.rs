//! Exports the selection, or else the world, as it is on show.

use eframe::egui::Ui;
use lifepool_client::protocol::Area;
use lifepool_client::protocol::common::choices::{
    FASTEST_GIF_RATE, FORMATS, USUAL_GIF_GENERATIONS, USUAL_GIF_RATE,
};
use lifepool_client::protocol::limits::MAX_GIF_FRAMES;

use super::Dialog;
use crate::desktop::look::{self, Button};
use crate::desktop::net::query_for;
use crate::desktop::play::Play;
use crate::desktop::play::errands::Download;

pub(crate) struct ExportForm {
    extension: &'static str,
    from: u64,
    generations: u64,
    rate: u32,
}

impl ExportForm {
    /// In the past it offers the stretch up to the present, and otherwise what comes next.
    pub(super) fn new(Play { rewind, .. }: &Play) -> Self {
        let behind = rewind.present.saturating_sub(rewind.generation());
        let generations = if behind > 0 { behind } else { USUAL_GIF_GENERATIONS };
        Self { extension: "rle", from: rewind.generation(), generations, rate: USUAL_GIF_RATE }
    }
}

impl Play {
    pub(super) fn show_export(&mut self, ui: &mut Ui, form: &mut ExportForm) {
        let (area, moment) = (self.selection(), self.rewind.moment);
        ui.label(area.map_or("The whole world".into(), |it| {
            format!("The selection, {} × {} cells", it.width, it.height)
        }));
        look::choice(ui, "Format", &mut form.extension, &FORMATS);
        if form.extension == "gif" {
            ui.horizontal(|ui| {
                look::number(ui, "From generation", &mut form.from, 0..=u64::MAX);
                look::number(ui, "Generations", &mut form.generations, 1..=u64::from(u32::MAX));
                look::number(ui, "Pictures a second", &mut form.rate, 1..=FASTEST_GIF_RATE);
            });
            look::note(
                ui,
                format!("A long one skips generations, to stay within {MAX_GIF_FRAMES} pictures."),
            );
        }
        if !ui.add(Button::primary("Save as…")).clicked() {
            return;
        }
        let crop = area.map(|Area { x, y, width, height }| {
            format!("&x={x}&y={y}&width={width}&height={height}")
        });
        let ExportForm { extension, from, generations, rate } = *form;
        let what = if extension == "gif" {
            let film =
                format!("&from={from}&generations={generations}&delay={}", 1000 / rate.max(1));
            Download::Animation(film + &crop.unwrap_or_default())
        } else {
            let options = crop.unwrap_or_default() + &query_for(moment);
            Download::Route(format!("/cells?format={extension}{options}"))
        };
        self.dialog = Some(Dialog::save_as(self, what, extension));
    }
}
