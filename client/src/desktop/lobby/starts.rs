//! What a new world starts with: nothing, a scene, or a random fill under well-known rules.

use eframe::egui::{Context, ScrollArea, Ui};
use lifepool_protocol::common::choices::USUAL_SIZE;
use lifepool_protocol::{
    Area, Edges, Figure, Library, LibraryEntry, Lobby, NamedRule, NamedRules, Scatter, Size,
};

use super::server::Server;
use crate::desktop::net::{Fetched, escaped};
use crate::desktop::widgets::{self, Tile};

/// A row and a half, which shows that there are more and leaves room for the other fields.
const HEIGHT: f32 = 140.0;
const TILE_WIDTH: f32 = 100.0;

#[derive(Clone, Default, PartialEq)]
pub(super) enum Start {
    #[default]
    Nothing,
    Scene(LibraryEntry),
    Rule(NamedRule),
}

impl Start {
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Self::Nothing => None,
            Self::Scene(scene) => Some(&scene.name),
            Self::Rule(rule) => Some(&rule.title),
        }
    }

    /// The size and the rules that go with it.
    pub(super) fn usual(&self, lobby: &Lobby) -> (Size, String) {
        match self {
            Self::Nothing => {
                (USUAL_SIZE, lobby.rulesets.first().map(|it| it.name.clone()).unwrap_or_default())
            }
            Self::Scene(scene) => {
                (Size { width: scene.width, height: scene.height }, scene.rules.clone())
            }
            Self::Rule(rule) => (USUAL_SIZE, rule.name.clone()),
        }
    }

    /// Nothing where a scene brings its own.
    pub(super) fn usual_edges(&self) -> Option<Edges> {
        match self {
            _ if self.scene().is_some() => None,
            // A whole fill would fray at a border, and what grows from a patch would run into itself.
            Self::Rule(NamedRule { patch: None, .. }) => Some(Edges::Wrap),
            _ => Some(Edges::Dead),
        }
    }

    pub(super) fn scene(&self) -> Option<&String> {
        match self {
            Self::Nothing => None,
            Self::Scene(scene) => Some(&scene.id),
            Self::Rule(rule) => rule.scene.as_ref(),
        }
    }

    /// What to draw into the new world.
    pub(super) fn fill(&self, world: Size) -> Option<Figure> {
        let Self::Rule(rule @ NamedRule { scene: None, .. }) = self else { return None };
        let [width, height] =
            [world.width, world.height].map(|side| rule.patch.unwrap_or(side).min(side));
        let [x, y] = [world.width - width, world.height - height].map(|spare| spare as i32 / 2);
        // Wolfram's rules grow downwards from one row.
        let is_row = rule.name.strip_prefix('W').is_some_and(|it| it.parse::<u8>().is_ok());
        let area =
            if is_row { Area { x, y: 0, width, height: 1 } } else { Area { x, y, width, height } };
        let fill =
            Scatter::builder().species(1).area(area).percent(rule.density).seed(fastrand::u32(..));
        Some(Figure::Scatter(fill.build()))
    }

    fn picture(&self) -> Option<String> {
        match (self, self.scene()) {
            (_, Some(scene)) => Some(format!("/library/{scene}/thumbnail.png")),
            (Self::Rule(rule), None) => {
                let patch = rule.patch.map_or(String::new(), |side| format!("&patch={side}"));
                Some(format!(
                    "/rules/thumbnail.png?rules={}&density={}{patch}",
                    escaped(&rule.name),
                    rule.density
                ))
            }
            _ => None,
        }
    }
}

pub(super) struct StartChoice {
    library: Fetched<Library>,
    rules: Fetched<NamedRules>,
    /// Of the rules on show, or nothing for the scenes.
    group: Option<String>,
    pub(super) chosen: Start,
}

impl StartChoice {
    pub(super) fn new(ctx: &Context, server: &Server) -> Self {
        let (api, other) = (server.api.clone(), server.api.clone());
        let library = Fetched::start(ctx, move || api.library());
        let rules = Fetched::start(ctx, move || other.named_rules());
        Self { library, rules, group: None, chosen: Start::Nothing }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, server: &mut Server) {
        let rules = self.rules.get().map_or(&[][..], |it| &it.rules);
        let mut groups = vec![(None, "Scenes", "")];
        for NamedRule { group, .. } in rules.iter().filter(|it| it.scene.is_none()) {
            if groups.iter().all(|it| it.1 != group) {
                groups.push((Some(group.clone()), group, ""));
            }
        }
        widgets::choice(
            ui,
            "Start with a scene, or with a random fill under other rules",
            &mut self.group,
            &groups,
        );
        let starts: Vec<_> = match &self.group {
            Some(group) => {
                rules.iter().filter(|it| it.group == *group).cloned().map(Start::Rule).collect()
            }
            None => {
                let scenes =
                    self.library.get().into_iter().flat_map(|it| &it.entries).filter(|it| it.scene);
                [Start::Nothing].into_iter().chain(scenes.cloned().map(Start::Scene)).collect()
            }
        };
        let tiles = |ui: &mut Ui| {
            for start in starts {
                let (name, is_selected) = (start.name().unwrap_or("Nothing"), start == self.chosen);
                let tile = Tile { name, subtitle: "", width: TILE_WIDTH, is_selected };
                let response = match start.picture() {
                    Some(route) => server.show_tile(ui, tile, &route),
                    None => tile.show(ui, || None),
                };
                if response.clicked() {
                    self.chosen = start;
                }
            }
        };
        let scroll =
            ScrollArea::vertical().id_salt(&self.group).max_height(HEIGHT).auto_shrink(false);
        scroll.show(ui, |ui| ui.horizontal_wrapped(tiles));
        match &self.chosen {
            // It takes the same room as a sentence, so that the dialog stays in place.
            Start::Nothing => widgets::note(ui, "An empty world."),
            Start::Scene(LibraryEntry { about, .. }) | Start::Rule(NamedRule { about, .. }) => {
                widgets::note(ui, about)
            }
        }
    }
}
