//! The fields of "New world".

use eframe::egui::{Context, Ui};
use lifepool_protocol::common::choices::{ACCESS, EDGES, USUAL_SIZE};
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{Access, Edges, Library, LibraryEntry, NewWorld, Size};

use super::server::Server;
use crate::desktop::net::Task;
use crate::desktop::widgets::{self, Field, Tile};

pub(super) struct NewWorldForm {
    name: String,
    library: Option<Task<anyhow::Result<Library>>>,
    scenes: Vec<LibraryEntry>,
    scene: Option<LibraryEntry>,
    size: Size,
    rules: String,
    edges: Edges,
    access: Access,
}

impl NewWorldForm {
    pub(super) fn new(ctx: &Context, server: &Server) -> Self {
        let (api, lobby) = (server.api.clone(), &server.listing);
        Self {
            name: String::new(),
            library: Some(Task::start(ctx, move || api.library())),
            scenes: Vec::new(),
            scene: None,
            size: USUAL_SIZE,
            rules: lobby.rulesets.first().map(|rules| rules.name.clone()).unwrap_or_default(),
            edges: Edges::Dead,
            access: Access::Open,
        }
    }

    /// Tells whether Enter was pressed in the name.
    pub(super) fn show(&mut self, ui: &mut Ui, server: &mut Server) -> bool {
        if let Some(Ok(library)) = Task::finish(&mut self.library) {
            self.scenes = library.entries.into_iter().filter(|entry| entry.scene).collect();
        }
        let usual_name = self.scene.as_ref().map_or("Untitled world", |scene| &scene.name);
        let field = Field::new("Name", &mut self.name).hint(usual_name);
        let entered = field.limit(MAX_WORLD_NAME).focused().show(ui);
        self.show_scenes(ui, server);
        ui.columns_const(|[left, right]| {
            match &self.scene {
                Some(scene) => widgets::note(left, &scene.about),
                None => {
                    widgets::size_fields(right, &mut self.size, server.listing.max_side);
                    let presets = server.listing.rulesets.iter();
                    let rulesets: Vec<_> =
                        presets.map(|it| (it.name.clone(), &*it.title, &*it.about)).collect();
                    widgets::choice(left, "Rules", &mut self.rules, &rulesets);
                    Field::new("Or any rulestring", &mut self.rules).show(left);
                    widgets::choice(right, "Edges", &mut self.edges, &EDGES);
                }
            }
            widgets::choice(right, "Access", &mut self.access, &ACCESS);
        });
        entered
    }

    fn show_scenes(&mut self, ui: &mut Ui, server: &mut Server) {
        widgets::note(ui, "Start with");
        let ctx = ui.ctx().clone();
        ui.horizontal_wrapped(|ui| {
            for scene in [None].into_iter().chain(self.scenes.iter().map(Some)) {
                let name = scene.map_or("Nothing", |scene| &scene.name);
                let is_selected = scene == self.scene.as_ref();
                let tile = Tile { name, subtitle: "", width: 100.0, is_selected };
                let picture = || {
                    let path = format!("/library/{}/thumbnail.png", scene?.id);
                    server.thumbnails.get(&ctx, &server.api, &path)
                };
                if tile.show(ui, picture).clicked() {
                    self.scene = scene.cloned();
                }
            }
        });
    }

    pub(super) fn request(&self) -> NewWorld {
        let name = Some(self.name.trim()).filter(|name| !name.is_empty());
        let request = NewWorld::builder().maybe_name(name).access(self.access);
        let Size { width, height } = self.size;
        match &self.scene {
            Some(scene) => request.scene(&scene.id).build(),
            None => {
                request.width(width).height(height).rules(&self.rules).edges(self.edges).build()
            }
        }
    }
}
