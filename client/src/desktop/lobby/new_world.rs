//! The fields of "New world".

use eframe::egui::{Context, ScrollArea, Ui};
use lifepool_protocol::common::choices::{ACCESS, EDGES, USUAL_SIZE};
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{Access, Edges, Library, LibraryEntry, Lobby, NewWorld, Size};

use super::server::Server;
use crate::desktop::net::Task;
use crate::desktop::widgets::{self, Button, Field, Tile};

/// A row and a half, which shows that there are more and leaves room for the other fields.
const SCENES_HEIGHT: f32 = 140.0;

pub(super) struct NewWorldForm {
    name: String,
    library: Option<Task<anyhow::Result<Library>>>,
    scenes: Vec<LibraryEntry>,
    scene: Option<LibraryEntry>,
    size: Size,
    rules: String,
    /// Once the player has chosen.
    edges: Option<Edges>,
    access: Access,
    is_listed: bool,
}

impl NewWorldForm {
    pub(super) fn new(ctx: &Context, server: &Server) -> Self {
        let (api, (size, rules)) = (server.api.clone(), usual_for(None, &server.listing));
        Self {
            name: String::new(),
            library: Some(Task::start(ctx, move || api.library())),
            scenes: Vec::new(),
            scene: None,
            size,
            rules,
            edges: None,
            access: Access::Open,
            is_listed: false,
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
        let (old_size, old_rules) = usual_for(self.scene.as_ref(), &server.listing);
        self.show_scenes(ui, server);
        let (size, rules) = usual_for(self.scene.as_ref(), &server.listing);
        widgets::follow(&mut self.size, &old_size, &size);
        widgets::follow(&mut self.rules, &old_rules, &rules);
        self.scene.iter().for_each(|scene| widgets::note(ui, &scene.about));
        if self.scene.is_some() && (self.size, &self.rules) != (size, &rules) {
            ui.horizontal_wrapped(|ui| {
                let Size { width, height } = size;
                let text = format!("Your size and rules are kept. The scene is made for {width} × {height} and {rules}.");
                ui.colored_label(widgets::WARNING, text);
                if ui.add(Button::link("Use the scene's")).clicked() {
                    (self.size, self.rules) = (size, rules);
                }
            });
        }
        ui.columns_const(|[left, right]| {
            widgets::size_fields(right, &mut self.size, server.listing.max_side);
            let presets = server.listing.rulesets.iter();
            let rulesets: Vec<_> =
                presets.map(|it| (it.name.clone(), &*it.title, &*it.about)).collect();
            widgets::choice(left, "Rules", &mut self.rules, &rulesets);
            Field::new("Or any rulestring", &mut self.rules).show(left);
            let as_in_scene = self.scene.as_ref().map(|_| (None, "As in the scene", ""));
            let edges = EDGES.map(|(edges, label, about)| (Some(edges), label, about));
            let usual = self.scene.is_none().then_some(Edges::Dead);
            let mut chosen = self.edges.or(usual);
            widgets::choice(
                right,
                "Edges",
                &mut chosen,
                &Vec::from_iter(as_in_scene.into_iter().chain(edges)),
            );
            if chosen != self.edges.or(usual) {
                self.edges = chosen;
            }
            widgets::choice(right, "Access", &mut self.access, &ACCESS);
            right.checkbox(&mut self.is_listed, "List it in the lobby");
        });
        entered
    }

    fn show_scenes(&mut self, ui: &mut Ui, server: &mut Server) {
        widgets::note(ui, "Start with");
        let ctx = ui.ctx().clone();
        let tiles = |ui: &mut Ui| {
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
        };
        ScrollArea::vertical()
            .max_height(SCENES_HEIGHT)
            .show(ui, |ui| ui.horizontal_wrapped(tiles));
    }

    pub(super) fn request(&self) -> NewWorld {
        let name = Some(self.name.trim()).filter(|name| !name.is_empty());
        let request =
            NewWorld::builder().maybe_name(name).access(self.access).unlisted(!self.is_listed);
        let Size { width, height } = self.size;
        let request = request.maybe_scene(self.scene.as_ref().map(|scene| &scene.id));
        request.width(width).height(height).rules(&self.rules).maybe_edges(self.edges).build()
    }
}

/// The size and the rules that go with a scene, or with none.
fn usual_for(scene: Option<&LibraryEntry>, lobby: &Lobby) -> (Size, String) {
    let Some(scene) = scene else {
        return (USUAL_SIZE, lobby.rulesets.first().map(|it| it.name.clone()).unwrap_or_default());
    };
    (Size { width: scene.width, height: scene.height }, scene.rules.clone())
}
