//! The first screen: which server to play on, and all that there is to play there.

mod challenges;
mod class;
mod connect;
mod gallery;
mod matches;
mod new_world;
mod paging;
mod server;
mod starts;
mod worlds;

use std::path::PathBuf;

use eframe::egui::{Label, ScrollArea, Ui, UiBuilder, vec2};
use lifepool_client::ServerUrl;
use lucide_icons::Icon;

use super::files::FilePrompt;
use super::services::{Destination, Services};
use super::widgets::{self, Button};
use super::{browser, invitation, launch::Launch, local_server::Invitation};
use {challenges::ChallengesPage, class::ClassPage, connect::Connector, gallery::GalleryPage};
use {matches::MatchPage, new_world::NewWorldForm, server::Server};

const WIDTH: f32 = 1000.0;

#[derive(Clone, PartialEq)]
pub(super) enum Page {
    Worlds,
    Challenges,
    Match,
    Gallery,
    /// With the code from a link, or an empty one.
    Class(String),
}

const PAGES: [(Page, &str, Icon); 5] = [
    (Page::Worlds, "Worlds", Icon::Paintbrush),
    (Page::Challenges, "Challenges", Icon::Puzzle),
    (Page::Match, "Match", Icon::Swords),
    (Page::Gallery, "Gallery", Icon::Images),
    (Page::Class(String::new()), "Join a class", Icon::GraduationCap),
];

/// A page that has been opened on a server.
enum Content {
    Worlds,
    Challenges(ChallengesPage),
    Match(MatchPage),
    Gallery(GalleryPage),
    Class(ClassPage),
}

enum Dialog {
    NewWorld(Box<NewWorldForm>),
    Open(FilePrompt),
    Invite,
}

pub(super) struct LobbyScreen {
    services: Services,
    connector: Connector,
    page: Page,
    content: Option<Content>,
    dialog: Option<Dialog>,
    /// What came of opening the browser.
    note: Option<&'static str>,
}

impl LobbyScreen {
    pub(super) fn new(services: &Services, server: Option<ServerUrl>, page: Page) -> Self {
        let connector = Connector::new(services, server);
        Self {
            services: services.clone(),
            connector,
            page,
            content: None,
            dialog: None,
            note: None,
        }
    }

    /// The one whose worlds are on show.
    pub(super) fn server(&self) -> Option<&ServerUrl> {
        Some(self.connector.server.as_ref()?.api.url())
    }

    pub(super) fn destination_of(&self, file: PathBuf) -> Destination {
        match self.server() {
            Some(server) => Destination::Launch(server.clone(), Launch::File(file)),
            None => Destination::Local(Some(file)),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Destination> {
        self.connector.poll(&self.services);
        let room = ui.max_rect().shrink2(vec2(24.0, 0.0));
        let column = room.shrink2(vec2((room.width() - WIDTH).max(0.0) / 2.0, 0.0));
        let page = ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            ui.add_space(20.0);
            self.show_heading(ui);
            let chosen = self.connector.show(ui, &self.services);
            ui.add_space(widgets::GAP);
            self.show_server(ui).or(chosen)
        });
        let next = self.show_dialog().or(page.inner)?;
        self.connector.keep_name(&self.services);
        Some(next)
    }

    fn show_heading(&mut self, ui: &mut Ui) {
        let (server, local) = (self.server().cloned(), &self.services.local);
        let is_local = server.as_ref().is_some_and(|it| local.is(it));
        let title = |ui: &mut Ui| {
            ui.label(widgets::bold("Lifepool").size(26.0));
            if is_local {
                ui.colored_label(widgets::MUTED, "on this computer");
            }
        };
        widgets::row(ui, widgets::CONTROL, title, |ui| {
            let Some(server) = &server else { return };
            if is_local && ui.add(Button::plain("Invite").icon(Icon::Wifi)).clicked() {
                if !matches!(local.invitation(), Invitation::Open(it) if !it.is_empty()) {
                    local.invite();
                }
                self.dialog = Some(Dialog::Invite);
            }
            if ui.add(Button::quiet("Admin").icon(Icon::ExternalLink)).clicked() {
                self.note = Some(browser::open_admin(&self.services, server));
            }
        });
        self.note.iter().for_each(|note| widgets::note(ui, *note));
    }

    fn show_welcome(&mut self, ui: &mut Ui) -> Option<Destination> {
        let text = "Paint, solve challenges and play matches, with no set-up and no network. To \
            join a friend, paste their link above.";
        let title = if self.connector.is_connecting() { "Connecting…" } else { "Come and play" };
        widgets::message(ui, Icon::Waves, title, text, |ui| {
            let plays =
                ui.add(Button::primary("Play on this computer").icon(Icon::Play).wide(220.0));
            if ui.add(Button::quiet("Open a file").icon(Icon::FolderOpen)).clicked() {
                self.dialog = Some(Dialog::Open(FilePrompt::open(&self.services)));
            }
            plays.clicked().then_some(Destination::Local(None))
        })
    }

    fn show_server(&mut self, ui: &mut Ui) -> Option<Destination> {
        let Some(server) = &mut self.connector.server else {
            self.content = None;
            return self.show_welcome(ui);
        };
        let (services, may_create) = (&self.services, !server.listing.only_admins_create);
        let tabs = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (page, label, icon) in PAGES {
                let is_open = std::mem::discriminant(&page) == std::mem::discriminant(&self.page);
                if ui.add(Button::quiet(label).icon(icon).selected(is_open)).clicked() {
                    (self.page, self.content, self.note) = (page, None, None);
                }
            }
        };
        widgets::row(ui, widgets::CONTROL, tabs, |ui| {
            if ui.add(Button::primary("New world").icon(Icon::Plus).enabled(may_create)).clicked() {
                self.dialog = Some(Dialog::NewWorld(NewWorldForm::new(ui, server).into()));
            }
            let open = Button::plain("Open a file").icon(Icon::FolderOpen).enabled(may_create);
            if ui.add(open.labelled(ui.available_width() > 740.0)).clicked() {
                self.dialog = Some(Dialog::Open(FilePrompt::open(services)));
            }
        });
        if !may_create {
            widgets::note(ui, "Only this server's admin makes worlds.");
        }
        let content =
            self.content.get_or_insert_with(|| Content::new(services, server, &self.page));
        let scroll = ScrollArea::vertical().id_salt(std::mem::discriminant(&self.page));
        let shown = scroll.auto_shrink(false).show(ui, |ui| match content {
            Content::Worlds => worlds::show(ui, services, server),
            Content::Challenges(page) => page.show(ui, services, server),
            Content::Match(page) => page.show(ui, services, server),
            Content::Gallery(page) => page.show(ui, server),
            Content::Class(page) => page.show(ui, services, server),
        });
        shown.inner
    }

    fn show_dialog(&mut self) -> Option<Destination> {
        let (services, ctx) = (&self.services, &self.services.ctx);
        let (mut destination, mut file) = (None, None);
        let stays_open = match (self.dialog.as_mut()?, &mut self.connector.server) {
            (Dialog::NewWorld(form), Some(server)) => {
                widgets::dialog(ctx, "New world", 750.0, |ui| {
                    destination = form.show(ui, services, server);
                })
            }
            (Dialog::NewWorld(_), None) => None,
            (Dialog::Open(prompt), _) => prompt.show(ctx, |path| file = Some(path)),
            (Dialog::Invite, _) => {
                widgets::dialog(ctx, "Invite", 560.0, |ui| show_invitation(ui, services))
            }
        };
        self.dialog.take_if(|_| stays_open.is_none());
        destination.or(file.map(|path| self.destination_of(path)))
    }
}

impl Content {
    fn new(services: &Services, server: &Server, page: &Page) -> Self {
        match page {
            Page::Worlds => Self::Worlds,
            Page::Challenges => Self::Challenges(ChallengesPage::new(&services.ctx, server)),
            Page::Match => Self::Match(MatchPage::new(&services.ctx, server)),
            Page::Gallery => Self::Gallery(GalleryPage::default()),
            Page::Class(code) => Self::Class(ClassPage::new(services, code)),
        }
    }
}

fn show_invitation(ui: &mut Ui, services: &Services) {
    let Some(link) = invitation::show(ui, &services.local) else { return };
    ui.horizontal_top(|ui| {
        widgets::qr_code(ui, &link);
        ui.vertical(|ui| {
            ui.add(Label::new(widgets::bold(&link).size(widgets::LARGE)).selectable(true));
            ui.label("Friends open it in a browser or in this app, and see the listed worlds.");
            widgets::note(ui, "To bring them into one world, open it and press Share.");
            if ui.add(Button::primary("Copy link").icon(Icon::Link)).clicked() {
                ui.copy_text(link);
            }
        });
    });
}
