//! The player's name, the choice of a server, and keeping its list of worlds fresh.

use std::time::{Duration, Instant};

use anyhow::Result;
use eframe::egui::{Align, Layout, Ui, vec2};
use lifepool_client::ServerUrl;
use lifepool_protocol::{Lobby, limits::MAX_PLAYER_NAME};

use super::server::Server;
use crate::desktop::net::{Api, PageQuery, Task};
use crate::desktop::profile::THIS_COMPUTER;
use crate::desktop::services::{Destination, Services};
use crate::desktop::widgets::{self, Button, Field};
use crate::target::Target;

const REFRESH: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Connector {
    name: String,
    address: String,
    /// The latest server that was asked, with the password that the address no longer shows.
    opened: Option<ServerUrl>,
    failure: Option<String>,
    fetching: Option<Task<Result<(ServerUrl, Lobby)>>>,
    asked: PageQuery,
    refresh_at: Option<Instant>,
    pub(super) server: Option<Server>,
}

impl Connector {
    pub(super) fn new(services: &Services, server: Option<ServerUrl>) -> Self {
        let name = services.profile.read().name.clone().unwrap_or_default();
        let mut connector = Self { name, ..Self::default() };
        server.into_iter().for_each(|server| connector.open(services, server));
        connector
    }

    pub(super) fn is_connecting(&self) -> bool {
        self.fetching.is_some()
    }

    pub(super) fn keep_name(&self, services: &Services) {
        let name = Some(self.name.trim().to_owned()).filter(|name| !name.is_empty());
        services.profile.change(|data| data.name.clone_from(&name));
    }

    /// The address may be any link too.
    fn connect(&mut self, services: &Services) -> Option<Destination> {
        if let Some(target) = Target::of_link(&self.address) {
            return Some(target.into());
        }
        (self.server, self.failure, self.fetching) = Default::default();
        match self.address.parse::<ServerUrl>().ok() {
            Some(url) => self.open(services, url.or_login_of(self.opened.as_ref())),
            None => {
                let text = "Give a server's address, such as localhost:7878, or a world's link.";
                self.failure = Some(text.into());
            }
        }
        None
    }

    fn open(&mut self, services: &Services, url: ServerUrl) {
        self.fetch(services, Api::new(&url, String::new()), PageQuery::default());
        self.address = if services.local.is(&url) { String::new() } else { url.to_string() };
        self.opened = Some(url);
    }

    fn fetch(&mut self, services: &Services, api: Api, query: PageQuery) {
        self.asked.clone_from(&query);
        self.fetching = Some(Task::start(&services.ctx, move || api.lobby(&query)));
        self.refresh_at = Some(Instant::now() + REFRESH);
    }

    pub(super) fn poll(&mut self, services: &Services) {
        match Task::finish(&mut self.fetching) {
            Some(Ok((url, listing))) => {
                self.failure = None;
                services.profile.change(|data| data.visit(&url.to_string()));
                let (thumbnails, query) =
                    self.server.take().map(|it| (it.thumbnails, it.query)).unwrap_or_default();
                self.server = Some(Server { api: services.api(&url), listing, query, thumbnails });
            }
            Some(Err(error)) => self.failure = Some(format!("{error:#}")),
            None => {}
        }
        let Some((server, due)) = self.server.as_ref().zip(self.refresh_at) else { return };
        let is_stale = server.query != self.asked && self.fetching.is_none();
        match due.checked_duration_since(Instant::now()).filter(|_| !is_stale) {
            Some(wait) => services.ctx.request_repaint_after(wait),
            None => self.fetch(services, server.api.clone(), server.query.clone()),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, services: &Services) -> Option<Destination> {
        let mut wants_to_connect = self.show_fields(ui);
        let mut recent = services.profile.read().recent.clone();
        if !recent.is_empty() {
            recent.retain(|origin| origin != THIS_COMPUTER);
            let plays_here = ui.horizontal_wrapped(|ui| {
                widgets::note(ui, "Recent servers");
                let plays_here = ui.add(Button::link("This computer")).clicked();
                for origin in recent {
                    if ui.add(Button::link(origin.trim_start_matches("http://"))).clicked() {
                        (self.address, wants_to_connect) = (origin, true);
                    }
                }
                plays_here
            });
            if plays_here.inner {
                return Some(Destination::Local(None));
            }
        }
        widgets::failure(ui, services.profile.error().as_deref());
        widgets::failure(ui, self.failure.as_deref());
        if wants_to_connect && self.address.trim().is_empty() {
            self.address = "localhost:7878".into();
        }
        wants_to_connect.then(|| self.connect(services))?
    }

    /// Tells whether the player wants to connect.
    fn show_fields(&mut self, ui: &mut Ui) -> bool {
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
                let field = if self.opened.is_none() { field.focused() } else { field };
                wants_to_connect |= field.hint("localhost:7878").show(ui);
            });
            column(ui, 90.0, &mut |ui| {
                ui.add_space(widgets::SMALL + widgets::GAP + 2.0);
                wants_to_connect |= ui.add(Button::plain("Connect").wide(92.0)).clicked();
            });
        });
        wants_to_connect
    }
}
