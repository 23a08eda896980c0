//! The fields of "New world".

use eframe::egui::{Context, Ui};
use lifepool_client::protocol::common::choices::{ACCESS, USUAL_SIZE};
use lifepool_client::protocol::limits::MAX_WORLD_NAME;
use lifepool_client::protocol::{Access, Edges, Library, LibraryEntry, Lobby, NewWorld, Size};

use super::Server;
use crate::desktop::look::{self, Field, Tile};
use crate::desktop::net::{Api, Pending};

pub(super) struct NewWorldForm {
    name: String,
    library: Option<Pending<anyhow::Result<Library>>>,
    scenes: Vec<LibraryEntry>,
    scene: Option<LibraryEntry>,
    size: Size,
    rules: String,
    edges: Edges,
    access: Access,
}

impl NewWorldForm {
    pub(super) fn new(ctx: &Context, api: &Api, lobby: &Lobby) -> Self {
        let api = api.clone();
        Self {
            name: String::new(),
            library: Some(Pending::start(ctx, move || api.library())),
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
        if let Some(Ok(library)) = Pending::finish(&mut self.library) {
            self.scenes = library.entries.into_iter().filter(|entry| entry.scene).collect();
        }
        let usual_name = self.scene.as_ref().map_or("Untitled world", |scene| &scene.name);
        let entered = Field::new("Name", &mut self.name)
            .hint(usual_name)
            .limit(MAX_WORLD_NAME)
            .focused()
            .show(ui);
        self.show_scenes(ui, server);
        ui.columns_const(|[left, right]| {
            match &self.scene {
                Some(scene) => look::note(left, &scene.about),
                None => {
                    look::size_fields(right, &mut self.size, server.listing.max_side);
                    let presets = server.listing.rulesets.iter();
                    let rulesets: Vec<_> =
                        presets.map(|it| (it.name.clone(), &*it.title, &*it.about)).collect();
                    look::choice(left, "Rules", &mut self.rules, &rulesets);
                    Field::new("Or any rulestring", &mut self.rules).show(left);
                    look::edges_choice(right, &mut self.edges);
                }
            }
            look::choice(right, "Access", &mut self.access, &ACCESS);
        });
        entered
    }

    fn show_scenes(&mut self, ui: &mut Ui, server: &mut Server) {
        look::note(ui, "Start with");
        let ctx = ui.ctx().clone();
        ui.horizontal_wrapped(|ui| {
            for scene in [None].into_iter().chain(self.scenes.iter().map(Some)) {
                let name = scene.map_or("Nothing", |scene| &scene.name);
                let tile = Tile {
                    name,
                    facts: "",
                    width: 100.0,
                    is_selected: scene == self.scene.as_ref(),
                };
                let picture = || {
                    let path = format!("/library/{}/thumbnail.png", scene?.id);
                    server.pictures.get(&ctx, &server.api, &path)
                };
                if tile.show(ui, picture).clicked() {
                    self.scene = scene.cloned();
                }
            }
        });
    }

    pub(super) fn wish(&self) -> NewWorld {
        let name = Some(self.name.trim()).filter(|name| !name.is_empty());
        let wish = NewWorld::builder().maybe_name(name).access(self.access);
        let Size { width, height } = self.size;
        match &self.scene {
            Some(scene) => wish.scene(&scene.id).build(),
            None => wish.width(width).height(height).rules(&self.rules).edges(self.edges).build(),
        }
    }
}
