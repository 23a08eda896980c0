//! The connect screen: a server's address, and the worlds that it has.

mod new_world;

use std::time::{Duration, Instant};

use anyhow::Result;
use eframe::egui::{Align, Layout, Rect, ScrollArea, Ui, UiBuilder, vec2};
use lifepool_client::protocol::limits::MAX_PLAYER_NAME;
use lifepool_client::protocol::{self, Access, Created, WorldStatus};
use lucide_icons::Icon;

use super::app::{Desk, Goto};
use super::files::{self, Answer, Question};
use super::look::{self, Button, Field, Tile};
use super::net::{Api, Pending, Pictures};
use new_world::NewWorldForm;

const WIDTH: f32 = 1000.0;
const REFRESH: Duration = Duration::from_secs(10);
/// The server lists the busiest first.
const MOST_CARDS: usize = 200;

pub(super) struct Lobby {
    desk: Desk,
    address: String,
    name: String,
    failure: Option<String>,
    /// Why the last attempt to list the worlds failed.
    unreachable: Option<String>,
    fetching: Option<Pending<Result<(String, protocol::Lobby)>>>,
    server: Option<Server>,
    form: Option<NewWorldForm>,
    upload: Option<Question>,
    creating: Option<Pending<Result<Created>>>,
}

struct Server {
    api: Api,
    listing: protocol::Lobby,
    asked_at: Instant,
    pictures: Pictures,
}

impl Lobby {
    pub(super) fn new(desk: &Desk, origin: Option<String>) -> Self {
        let name = desk.profile.read().name.clone().unwrap_or_default();
        let (failure, unreachable, fetching, server, form, upload, creating) = Default::default();
        let (desk, address) = (desk.clone(), String::new());
        let mut lobby = Self {
            desk,
            address,
            name,
            failure,
            unreachable,
            fetching,
            server,
            form,
            upload,
            creating,
        };
        if let Some(origin) = origin {
            lobby.address = origin;
            lobby.connect();
        }
        lobby
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Goto> {
        let created = self.catch_up();
        let room = ui.max_rect().shrink2(vec2(24.0, 0.0));
        let column =
            Rect::from_center_size(room.center(), vec2(room.width().min(WIDTH), room.height()));
        let page = ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            ui.add_space(28.0);
            ui.label(look::bold("Lifepool").size(26.0));
            let chosen = self.show_connect(ui);
            ui.add_space(look::GAP);
            self.show_worlds(ui).or(chosen)
        });
        self.show_dialogs();
        let next = created.or(page.inner)?;
        let name = Some(self.name.trim().to_owned()).filter(|name| !name.is_empty());
        self.desk.profile.change(|stored| stored.name.clone_from(&name));
        Some(next)
    }

    /// The address may be a world's too.
    fn connect(&mut self) -> Option<Goto> {
        if let Ok(url) = self.address.parse() {
            return Some(Goto::World(url));
        }
        (self.server, self.failure, self.unreachable, self.fetching) = Default::default();
        match origin_of(&self.address) {
            Some(origin) => self.fetch(Api::new(&origin, String::new())),
            None => {
                let text = "Give a server's address, such as localhost:7878, or a world's link.";
                self.failure = Some(text.into());
            }
        }
        None
    }

    fn fetch(&mut self, api: Api) {
        self.fetching = Some(Pending::start(&self.desk.ctx, move || api.lobby()));
    }

    fn catch_up(&mut self) -> Option<Goto> {
        match Pending::finish(&mut self.fetching) {
            Some(Ok((origin, listing))) => {
                self.unreachable = None;
                self.desk.profile.change(|stored| stored.visit(&origin));
                let pictures = self.server.take().map(|server| server.pictures).unwrap_or_default();
                let api = self.desk.api(&origin);
                self.server = Some(Server { api, listing, asked_at: Instant::now(), pictures });
            }
            Some(Err(error)) => self.unreachable = Some(format!("{error:#}")),
            None => {}
        }
        let server = self.server.as_mut()?;
        let api = server.api.clone();
        match REFRESH.checked_sub(server.asked_at.elapsed()) {
            Some(wait) => self.desk.ctx.request_repaint_after(wait),
            None => {
                server.asked_at = Instant::now();
                self.fetch(api.clone());
            }
        }
        let created = Pending::finish(&mut self.creating)?;
        let entered = created.and_then(|created| Ok(self.desk.adopt(api.origin(), &created)?));
        entered.inspect_err(|error| self.failure = Some(format!("{error:#}"))).ok()
    }

    fn show_connect(&mut self, ui: &mut Ui) -> Option<Goto> {
        let mut wants_to_connect = false;
        ui.horizontal_top(|ui| {
            let column = |ui: &mut Ui, width: f32, content: &mut dyn FnMut(&mut Ui)| {
                ui.allocate_ui_with_layout(
                    vec2(width, 60.0),
                    Layout::top_down(Align::Min),
                    content,
                );
            };
            column(ui, 200.0, &mut |ui| {
                Field::new("Your name", &mut self.name)
                    .hint("Optional")
                    .limit(MAX_PLAYER_NAME)
                    .show(ui);
            });
            column(ui, ui.available_width() - 100.0, &mut |ui| {
                let field = Field::new("Server, or a world's link", &mut self.address);
                let field = if self.server.is_none() { field.focused() } else { field };
                wants_to_connect |= field.hint("localhost:7878").show(ui);
            });
            column(ui, 90.0, &mut |ui| {
                ui.add_space(look::SMALL + look::GAP + 2.0);
                wants_to_connect |= ui.add(Button::plain("Connect")).clicked();
            });
        });
        let recent = self.desk.profile.read().recent.clone();
        if !recent.is_empty() {
            ui.horizontal_wrapped(|ui| {
                look::note(ui, "Recent servers");
                for origin in recent {
                    if ui.add(Button::link(origin.trim_start_matches("http://"))).clicked() {
                        (self.address, wants_to_connect) = (origin, true);
                    }
                }
            });
        }
        look::failure(ui, self.desk.profile.trouble().as_deref());
        look::failure(ui, self.unreachable.as_deref());
        look::failure(ui, self.failure.as_deref().filter(|_| self.form.is_none()));
        if wants_to_connect && self.address.trim().is_empty() {
            self.address = "localhost:7878".into();
        }
        wants_to_connect.then(|| self.connect())?
    }

    fn show_worlds(&mut self, ui: &mut Ui) -> Option<Goto> {
        let Some(server) = &mut self.server else {
            let text =
                "Paste the link that a friend sent, or run the lifepool server to host your own.";
            let title = if self.fetching.is_some() { "Connecting…" } else { "Join a world" };
            look::message(ui, Icon::Waves, title, text, |_| ());
            return None;
        };
        let may_create = !server.listing.only_admins_create;
        let row = vec2(ui.available_width(), look::CONTROL);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            if ui.add(Button::primary("New world").icon(Icon::Plus).enabled(may_create)).clicked() {
                self.form = Some(NewWorldForm::new(&self.desk.ctx, &server.api, &server.listing));
                self.failure = None;
            }
            if ui
                .add(Button::plain("Upload a world").icon(Icon::Upload).enabled(may_create))
                .clicked()
            {
                self.upload = Some(Question::open(ui, self.desk.chooser));
            }
            if !may_create {
                look::note(ui, "Only this server's admin makes worlds.");
            }
            let title = look::bold("Worlds").size(look::LARGE);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.label(title));
        });
        let id = ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| server.show_cards(ui, &self.desk));
        format!("{}/w/{}", server.api.origin(), id.inner?).parse().ok().map(Goto::World)
    }

    fn show_dialogs(&mut self) {
        let (ctx, Some(server)) = (&self.desk.ctx, &mut self.server) else { return };
        let mut path = ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        match self.upload.as_mut().map(|question| question.show(ctx)) {
            Some(Answer::Chosen(chosen)) => (path, self.upload) = (Some(chosen), None),
            Some(Answer::Cancelled) => self.upload = None,
            _ => {}
        }
        let api = server.api.clone();
        if let Some(path) = path {
            self.creating = Some(Pending::start(ctx, move || api.upload(&files::read(&path)?)));
        } else if let Some(form) = &mut self.form {
            let shown = look::dialog(ctx, "New world", 750.0, |ui| {
                let entered = form.show(ui, server) && self.creating.is_none();
                look::failure(ui, self.failure.as_deref());
                ui.add(Button::primary("Create world").enabled(self.creating.is_none())).clicked()
                    || entered
            });
            let wish = form.wish();
            match shown {
                Some(true) => self.creating = Some(Pending::start(ctx, move || api.create(&wish))),
                Some(false) => {}
                None => (self.form, self.failure) = (None, None),
            }
        }
    }
}

impl Server {
    /// Gives the id of the world that was chosen.
    fn show_cards(&mut self, ui: &mut Ui, desk: &Desk) -> Option<String> {
        let stored = desk.profile.read();
        let known = stored.servers.get(self.api.origin()).map(|server| &server.worlds);
        let listed = &self.listing.worlds;
        let unlisted = known.into_iter().flatten().filter(|(id, world)| {
            !world.keys.is_empty() && listed.iter().all(|status| status.info.id != **id)
        });
        let cards = unlisted
            .map(|(id, world)| (id, &world.name, "private".into()))
            .chain(listed.iter().map(|it| (&it.info.id, &it.info.name, facts(it))));

        let columns = (ui.available_width() / 240.0).floor().max(1.0);
        let width = ((ui.available_width() + look::GAP) / columns - look::GAP).floor();
        let (ctx, mut chosen) = (&desk.ctx, None);
        ui.horizontal_wrapped(|ui| {
            for (id, name, facts) in cards.take(MOST_CARDS) {
                let picture = || {
                    let key = known.and_then(|worlds| worlds.get(id)?.best_key());
                    let world = self.api.world(id, key.cloned());
                    self.pictures.get(ctx, &world.server, &world.path("/thumbnail.png"))
                };
                if (Tile { name, facts: &facts, width, is_selected: false })
                    .show(ui, picture)
                    .clicked()
                {
                    chosen = Some(id.clone());
                }
            }
        });
        chosen
    }
}

fn facts(WorldStatus { info, players, .. }: &WorldStatus) -> String {
    let facts = [
        (*players > 0).then(|| format!("{players} playing")),
        Some(info.rules.clone()),
        Some(format!("{} × {}", info.width, info.height)),
        info.paused.then(|| "paused".into()),
        (info.access == Access::Watch).then(|| "view only".into()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn origin_of(address: &str) -> Option<String> {
    let address = address.trim();
    let url = match address.split_once("://").unwrap_or(("http", address)) {
        ("http" | "ws", rest) => format!("http://{rest}"),
        ("https" | "wss", rest) => format!("https://{rest}"),
        _ => return None,
    };
    Some(url::Url::parse(&url).ok()?.origin().ascii_serialization())
}
