//! The gallery's creations, a page at a time. Choosing one makes a copy to play with.

use eframe::egui::Ui;
use lifepool_protocol::Creation;

use super::{paging, server::Server};
use crate::desktop::net::{Fetched, PageQuery, Throttle};
use crate::desktop::widgets::{self, Tile};
use crate::desktop::{launch::Launch, services::Destination};

const SEARCH_MS: u64 = 300;

#[derive(Default)]
pub(super) struct GalleryPage {
    query: PageQuery,
    asked: Throttle<PageQuery>,
    page: Option<Fetched<lifepool_protocol::GalleryPage>>,
}

impl GalleryPage {
    pub(super) fn show(&mut self, ui: &mut Ui, server: &mut Server) -> Option<Destination> {
        paging::show_search(ui, "Search the gallery", &mut self.query);
        if self.asked.passes(ui, &self.query, SEARCH_MS) {
            let (api, query) = (server.api.clone(), self.query.clone());
            self.page = Some(Fetched::start(ui, move || api.gallery(&query)));
        }
        let page = self.page.as_mut()?.show(ui)?;
        if page.creations.is_empty() {
            widgets::note(ui, "Nothing was found.");
        }
        let (width, mut chosen) = (widgets::tile_width(ui, 240.0), None);
        ui.horizontal_wrapped(|ui| {
            for creation in &page.creations {
                let tile = Tile {
                    name: &creation.title,
                    subtitle: &summary(creation),
                    width,
                    is_selected: false,
                };
                if server
                    .show_tile(ui, tile, &format!("/gallery/{}/thumbnail.png", creation.id))
                    .clicked()
                {
                    chosen = Some(creation.id.clone());
                }
            }
        });
        paging::show_turning(ui, &mut self.query, page.next.as_ref());
        Some(server.launch(Launch::Creation(chosen?)))
    }
}

fn summary(creation: &Creation) -> String {
    let kind = if creation.challenge { "challenge" } else { &creation.rules };
    match creation.author.as_str() {
        "" => kind.into(),
        author => format!("by {author} · {kind}"),
    }
}
