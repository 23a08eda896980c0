//! The fields of "New world".

use anyhow::Result;
use eframe::egui::{Context, Ui};
use lifepool_protocol::common::choices::{ACCESS, EDGES};
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{Access, Created, Edges, NewWorld, Size};

use super::server::Server;
use super::starts::{Start, StartChoice};
use crate::desktop::net::Task;
use crate::desktop::services::{Destination, Services};
use crate::desktop::widgets::{self, Button, Field};

pub(super) struct NewWorldForm {
    name: String,
    start: StartChoice,
    size: Size,
    rules: String,
    /// Once the player has chosen.
    edges: Option<Edges>,
    access: Access,
    is_listed: bool,
    creating: Option<Task<Result<Created>>>,
    failure: Option<String>,
}

impl NewWorldForm {
    pub(super) fn new(ctx: &Context, server: &Server) -> Self {
        let (size, rules) = Start::Nothing.usual(&server.listing);
        Self {
            name: String::new(),
            start: StartChoice::new(ctx, server),
            size,
            rules,
            edges: None,
            access: Access::Open,
            is_listed: false,
            creating: None,
            failure: None,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        services: &Services,
        server: &mut Server,
    ) -> Option<Destination> {
        let field = Field::new("Name", &mut self.name)
            .hint(self.start.chosen.name().unwrap_or("Untitled world"));
        let entered = field.limit(MAX_WORLD_NAME).focused().show(ui);
        self.show_start(ui, server);
        let is_clicked = ui.columns_const(|[left, right]| {
            self.show_settings(left, right, server);
            widgets::failure(left, self.failure.as_deref());
            left.add(Button::primary("Create world").enabled(self.creating.is_none())).clicked()
        });
        if is_clicked || entered && self.creating.is_none() {
            self.create(ui, server);
        }
        let created = Task::finish(&mut self.creating)?;
        let entered = created.map(|new| services.keep_world(server.api.url(), &new));
        entered.inspect_err(|error| self.failure = Some(format!("{error:#}"))).ok()
    }

    fn show_start(&mut self, ui: &mut Ui, server: &mut Server) {
        let (old_size, old_rules) = self.start.chosen.usual(&server.listing);
        let before = self.start.chosen.clone();
        self.start.show(ui, server);
        let (size, rules) = self.start.chosen.usual(&server.listing);
        widgets::follow(&mut self.size, &old_size, &size);
        widgets::follow(&mut self.rules, &old_rules, &rules);
        match &self.start.chosen {
            Start::Rule(_) if self.start.chosen != before => self.rules = rules,
            Start::Scene(_) if (self.size, &self.rules) != (size, &rules) => {
                ui.horizontal_wrapped(|ui| {
                    let Size { width, height } = size;
                    let text = format!("Your size and rules are kept. The scene is made for {width} × {height} and {rules}.");
                    ui.colored_label(widgets::WARNING, text);
                    if ui.add(Button::link("Use the scene's")).clicked() {
                        (self.size, self.rules) = (size, rules);
                    }
                });
            }
            _ => {}
        }
    }

    fn show_settings(&mut self, left: &mut Ui, right: &mut Ui, server: &Server) {
        let presets = server.listing.rulesets.iter();
        let rulesets: Vec<_> =
            presets.map(|it| (it.name.clone(), &*it.title, &*it.about)).collect();
        widgets::choice(left, "Rules", &mut self.rules, &rulesets);
        Field::new("Or any rulestring", &mut self.rules).show(left);

        widgets::size_fields(right, &mut self.size, server.listing.max_side);
        let usual = self.start.chosen.usual_edges();
        let as_in_scene = usual.is_none().then_some((None, "As in the scene", ""));
        let edges = EDGES.map(|(edges, label, about)| (Some(edges), label, about));
        let edges = Vec::from_iter(as_in_scene.into_iter().chain(edges));
        if let Some(chosen) = widgets::setting(right, "Edges", self.edges.or(usual), &edges) {
            self.edges = chosen;
        }
        widgets::choice(right, "Access", &mut self.access, &ACCESS);
        right.checkbox(&mut self.is_listed, "List it in the lobby");
    }

    fn create(&mut self, ctx: &Context, server: &Server) {
        let (start, Size { width, height }) = (&self.start.chosen, self.size);
        let name = Some(self.name.trim()).filter(|name| !name.is_empty()).or(start.name());
        let request =
            NewWorld::builder().maybe_name(name).access(self.access).unlisted(!self.is_listed);
        let request =
            request.maybe_scene(start.scene()).maybe_edges(self.edges.or(start.usual_edges()));
        let request = request.width(width).height(height).rules(&self.rules).build();
        let (api, fill) = (server.api.clone(), start.fill(self.size));
        self.creating = Some(Task::start(ctx, move || {
            let mut created = api.create(&request)?;
            // The world exists, and another try would make a second one.
            if let Some(Err(error)) = fill.map(|it| api.as_host(&created).submit(&it.into())) {
                created.note = Some(format!("The world could not be filled. {error:#}"));
            }
            Ok(created)
        }));
    }
}
