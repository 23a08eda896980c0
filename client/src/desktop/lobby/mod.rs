//! The connect screen: a server's address, and the worlds that it has.

mod new_world;
mod server;

use std::time::{Duration, Instant};

use anyhow::Result;
use eframe::egui::{Align, Layout, ScrollArea, Ui, UiBuilder, vec2};
use lifepool_client::{ServerUrl, WorldUrl};
use lifepool_protocol::{Created, Lobby, limits::MAX_PLAYER_NAME};
use lucide_icons::Icon;

use super::files::{self, FilePrompt};
use super::net::{Api, Task};
use super::services::{Destination, Services};
use super::widgets::{self, Button, Field};
use {new_world::NewWorldForm, server::Server};

const WIDTH: f32 = 1000.0;
const REFRESH: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct LobbyScreen {
    services: Services,
    address: String,
    /// The latest server that was asked, with the password that the address no longer shows.
    opened: Option<ServerUrl>,
    name: String,
    failure: Option<String>,
    /// Why the last attempt to list the worlds failed.
    unreachable: Option<String>,
    fetching: Option<Task<Result<(ServerUrl, Lobby)>>>,
    server: Option<Server>,
    refresh_at: Option<Instant>,
    form: Option<NewWorldForm>,
    upload: Option<FilePrompt>,
    creating: Option<Task<Result<Created>>>,
}

impl LobbyScreen {
    pub(super) fn new(services: &Services, server: Option<ServerUrl>) -> Self {
        let name = services.profile.read().name.clone().unwrap_or_default();
        let mut lobby = Self { services: services.clone(), name, ..Self::default() };
        server.into_iter().for_each(|server| lobby.open(server));
        lobby
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Destination> {
        let created = self.poll();
        let room = ui.max_rect().shrink2(vec2(24.0, 0.0));
        let column = room.shrink2(vec2((room.width() - WIDTH).max(0.0) / 2.0, 0.0));
        let page = ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            ui.add_space(28.0);
            ui.label(widgets::bold("Lifepool").size(26.0));
            let chosen = self.show_connect(ui);
            ui.add_space(widgets::GAP);
            self.show_worlds(ui).or(chosen)
        });
        self.show_dialogs();
        let next = created.or(page.inner)?;
        let name = Some(self.name.trim().to_owned()).filter(|name| !name.is_empty());
        self.services.profile.change(|data| data.name.clone_from(&name));
        Some(next)
    }

    /// The address may be a world's too.
    fn connect(&mut self) -> Option<Destination> {
        if let Ok(url) = self.address.parse() {
            return Some(Destination::World(url));
        }
        (self.server, self.failure, self.unreachable, self.fetching) = Default::default();
        match self.address.parse::<ServerUrl>().ok() {
            Some(url) => self.open(url.or_login_of(self.opened.as_ref())),
            None => {
                let text = "Give a server's address, such as localhost:7878, or a world's link.";
                self.failure = Some(text.into());
            }
        }
        None
    }

    fn open(&mut self, url: ServerUrl) {
        self.fetch(Api::new(&url, String::new()));
        (self.address, self.opened) = (url.to_string(), Some(url));
    }

    fn fetch(&mut self, api: Api) {
        self.fetching = Some(Task::start(&self.services.ctx, move || api.lobby()));
    }

    fn poll(&mut self) -> Option<Destination> {
        match Task::finish(&mut self.fetching) {
            Some(Ok((url, listing))) => {
                self.unreachable = None;
                self.services.profile.change(|data| data.visit(&url.to_string()));
                let thumbnails = self.server.take().map(|it| it.thumbnails).unwrap_or_default();
                let api = self.services.api(&url);
                self.server = Some(Server { api, listing, thumbnails });
                self.refresh_at = Some(Instant::now() + REFRESH);
            }
            Some(Err(error)) => self.unreachable = Some(format!("{error:#}")),
            None => {}
        }
        let api = self.server.as_ref()?.api.clone();
        match self.refresh_at?.checked_duration_since(Instant::now()) {
            Some(wait) => self.services.ctx.request_repaint_after(wait),
            None => {
                self.refresh_at = Some(Instant::now() + REFRESH);
                self.fetch(api.clone());
            }
        }
        let created = Task::finish(&mut self.creating)?;
        let entered = created.map(|new| self.services.keep_world(api.url(), &new));
        entered.inspect_err(|error| self.failure = Some(format!("{error:#}"))).ok()
    }

    fn show_connect(&mut self, ui: &mut Ui) -> Option<Destination> {
        let mut wants_to_connect = false;
        ui.horizontal_top(|ui| {
            let column = |ui: &mut Ui, width: f32, content: &mut dyn FnMut(&mut Ui)| {
                let layout = Layout::top_down(Align::Min);
                ui.allocate_ui_with_layout(vec2(width, 60.0), layout, content);
            };
            column(ui, 200.0, &mut |ui| {
                let field = Field::new("Your name", &mut self.name).hint("Optional");
                field.limit(MAX_PLAYER_NAME).show(ui);
            });
            column(ui, ui.available_width() - 100.0, &mut |ui| {
                let field = Field::new("Server, or a world's link", &mut self.address);
                let field = if self.server.is_none() { field.focused() } else { field };
                wants_to_connect |= field.hint("localhost:7878").show(ui);
            });
            column(ui, 90.0, &mut |ui| {
                ui.add_space(widgets::SMALL + widgets::GAP + 2.0);
                wants_to_connect |= ui.add(Button::plain("Connect")).clicked();
            });
        });
        let recent = self.services.profile.read().recent.clone();
        if !recent.is_empty() {
            ui.horizontal_wrapped(|ui| {
                widgets::note(ui, "Recent servers");
                for origin in recent {
                    if ui.add(Button::link(origin.trim_start_matches("http://"))).clicked() {
                        (self.address, wants_to_connect) = (origin, true);
                    }
                }
            });
        }
        widgets::failure(ui, self.services.profile.error().as_deref());
        widgets::failure(ui, self.unreachable.as_deref());
        widgets::failure(ui, self.failure.as_deref().filter(|_| self.form.is_none()));
        if wants_to_connect && self.address.trim().is_empty() {
            self.address = "localhost:7878".into();
        }
        wants_to_connect.then(|| self.connect())?
    }

    fn show_worlds(&mut self, ui: &mut Ui) -> Option<Destination> {
        let Some(server) = &mut self.server else {
            let text =
                "Paste the link that a friend sent, or run the lifepool server to host your own.";
            let title = if self.fetching.is_some() { "Connecting…" } else { "Join a world" };
            widgets::message(ui, Icon::Waves, title, text, |_| ());
            return None;
        };
        let may_create = !server.listing.only_admins_create;
        let row = vec2(ui.available_width(), widgets::CONTROL);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            if ui.add(Button::primary("New world").icon(Icon::Plus).enabled(may_create)).clicked() {
                self.form = Some(NewWorldForm::new(ui, server));
                self.failure = None;
            }
            let upload = Button::plain("Upload a world").icon(Icon::Upload);
            if ui.add(upload.enabled(may_create)).clicked() {
                self.upload = Some(FilePrompt::open(&self.services));
            }
            if !may_create {
                widgets::note(ui, "Only this server's admin makes worlds.");
            }
            let title = widgets::bold("Worlds").size(widgets::LARGE);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.label(title));
        });
        let (data, cards) =
            (self.services.profile.read(), ScrollArea::vertical().auto_shrink(false));
        let id = cards.show(ui, |ui| server.show_cards(ui, &data));
        Some(Destination::World(WorldUrl::on(server.api.url(), &id.inner?)))
    }

    fn show_dialogs(&mut self) {
        let (ctx, Some(server)) = (&self.services.ctx, &mut self.server) else { return };
        let mut path = files::dropped(ctx);
        self.upload.take_if(|prompt| prompt.show(ctx, |chosen| path = Some(chosen)).is_none());
        let (api, is_idle) = (server.api.clone(), self.creating.is_none());
        if let Some(path) = path {
            self.creating = Some(Task::start(ctx, move || api.upload(&files::read(&path)?)));
        } else if let Some(form) = &mut self.form {
            let shown = widgets::dialog(ctx, "New world", 750.0, |ui| {
                let entered = form.show(ui, server) && is_idle;
                widgets::failure(ui, self.failure.as_deref());
                ui.add(Button::primary("Create world").enabled(is_idle)).clicked() || entered
            });
            let request = form.request();
            match shown {
                Some(true) => self.creating = Some(Task::start(ctx, move || api.create(&request))),
                Some(false) => {}
                None => (self.form, self.failure) = (None, None),
            }
        }
    }
}
