//! The links that bring others in, and for a host, what those may do.

use eframe::egui::{Checkbox, Label, Ui};
use lifepool_protocol::common::choices::{ACCESS, LISTING, POWERS};
use lifepool_protocol::{Access, Configure, Intent, MatchPhase, Power, Role};
use lucide_icons::Icon;

use super::loopholes;
use crate::desktop::invitation;
use crate::desktop::play::{jobs::Jobs, world::World};
use crate::desktop::widgets::{self, Button};

const LINKS: [(Role, &str, &str); 3] = [
    (Role::Editor, "editor", "Whoever has it can paint."),
    (Role::Viewer, "viewer", "Whoever has it can watch and chat."),
    (Role::Host, "host", "Whoever has it can do all that you can, and can lock you out."),
];
const MATCH_LINKS: [(&str, &str); 3] = [
    ("Opponent", "Whoever opens it plays against you. The match begins when they do."),
    ("Teammate", "Whoever opens it sees and changes your plan."),
    ("Spectator", "Whoever opens it watches, and sees no plan."),
];

pub(super) struct ShareForm {
    role: Role,
    /// In a match, the name of the link on show.
    guest: &'static str,
    is_confirming: bool,
}

impl ShareForm {
    pub(super) fn new(world: &World, jobs: &mut Jobs) -> Self {
        if world.is_host() {
            jobs.fetch_keys(world, None);
        }
        let is_waiting =
            world.match_state.as_ref().is_some_and(|it| it.phase == MatchPhase::Waiting);
        let guest = if is_waiting { "Opponent" } else { "Spectator" };
        Self { role: Role::Editor, guest, is_confirming: false }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, world: &World, jobs: &mut Jobs) {
        let (url, local) = (world.session().url(), &world.services.local);
        let origin =
            if local.is(url.server()) { invitation::show(ui, local) } else { Some(url.origin()) };
        match origin.map(|origin| format!("{origin}/w/{}", url.id())) {
            Some(page) if world.match_state.is_some() => self.show_match_links(ui, world, &page),
            Some(page) => self.show_links(ui, world, jobs, &page),
            None => {}
        }
        if world.is_host() {
            ui.separator();
            show_access(ui, world);
        }
    }

    fn show_match_links(&mut self, ui: &mut Ui, world: &World, page: &str) {
        let data = world.services.profile.read();
        let known = data.known(world.session().url());
        let with_key = |key: Option<&String>| Some(format!("{page}#key={}", key?));
        let links = [
            with_key(known.and_then(|it| it.opponent())),
            with_key(known.and_then(|it| it.seat())),
            Some(page.into()),
        ];
        let held: Vec<_> =
            MATCH_LINKS.into_iter().zip(links).filter_map(|(it, link)| Some((it, link?))).collect();
        let Some(((guest, _), link)) = held.iter().find(|it| it.0.0 == self.guest).or(held.last())
        else {
            return;
        };
        let options = Vec::from_iter(held.iter().map(|&((name, about), _)| (name, name, about)));
        ui.horizontal_top(|ui| {
            widgets::qr_code(ui, link);
            ui.vertical(|ui| {
                self.guest = widgets::setting(ui, "Link", *guest, &options).unwrap_or(guest);
                show_link(ui, link);
                show_copy_button(ui, world, link);
            });
        });
    }

    fn show_links(&mut self, ui: &mut Ui, world: &World, jobs: &mut Jobs, page: &str) {
        // Until the keys have arrived, an admin's key may be where the host's belongs.
        let is_ready = |role: Role| role < Role::Host || world.is_host() && jobs.status().is_none();
        let is_held = |role| is_ready(role) && link_for(world, page, role).is_some();
        let held: Vec<_> = LINKS.into_iter().filter(|it| is_held(it.0)).collect();
        let Some(&(role, name, _)) = held.iter().find(|it| it.0 == self.role).or(held.first())
        else {
            return widgets::note(ui, "You hold no link to pass on. Ask the host for one.");
        };
        let link = link_for(world, page, role).unwrap_or_default();
        ui.horizontal_top(|ui| {
            widgets::qr_code(ui, &link);
            ui.vertical(|ui| {
                if let Some(chosen) = widgets::setting(ui, "Link", role, &held) {
                    (self.role, self.is_confirming) = (chosen, false);
                }
                show_link(ui, &link);
                if ui.horizontal(|ui| self.show_link_buttons(ui, world, link)).inner {
                    jobs.fetch_keys(world, Some(name));
                }
                let find =
                    if self.is_confirming { loopholes::of_renewal } else { loopholes::of_link };
                if let Some(loophole) = find(role, world.info.access) {
                    loophole.show(ui, world, jobs);
                }
            });
        });
    }

    /// Tells whether the link is to be renewed.
    fn show_link_buttons(&mut self, ui: &mut Ui, world: &World, link: String) -> bool {
        if self.is_confirming {
            let renews = ui.add(Button::danger("Lock out all who use it")).clicked();
            self.is_confirming = !(renews | ui.add(Button::plain("Cancel")).clicked());
            return renews;
        }
        let has_key = link.contains("#key=");
        show_copy_button(ui, world, &link);
        self.is_confirming = world.is_host() && has_key && ui.add(Button::plain("Renew")).clicked();
        false
    }
}

fn show_link(ui: &mut Ui, link: &str) {
    ui.add(Label::new(link).truncate());
    if ["//localhost", "//127.", "//[::1]"].iter().any(|own| link.contains(own)) {
        ui.colored_label(widgets::WARNING, "This address works only on this computer.");
    }
}

fn show_copy_button(ui: &mut Ui, world: &World, link: &str) {
    if ui.add(Button::primary("Copy link").icon(Icon::Link)).clicked() {
        ui.copy_text(link.into());
        world.toasts.tell("copied the link");
    }
}

/// The link that gives `role`, if this player has one.
fn link_for(world: &World, page: &str, role: Role) -> Option<String> {
    let (url, data) = (world.session().url(), world.services.profile.read());
    match (world.info.access, role) {
        (Access::Open, Role::Editor) | (Access::Watch, Role::Viewer) => Some(page.into()),
        _ => Some(format!("{page}#key={}", data.known(url)?.key(role)?)),
    }
}

fn show_access(ui: &mut Ui, world: &World) {
    let (mut change, mut reserved) = (Configure::default(), world.info.reserved.clone());
    change.access = widgets::setting(ui, "Without a link", world.info.access, &ACCESS);
    if world.info.access != Access::Private {
        change.unlisted = widgets::setting(ui, "Lobby", world.info.unlisted, &LISTING);
    }
    widgets::note(ui, "Keep to hosts");
    // The list is sent whole, which would drop what this version cannot name.
    let has_unknown = reserved.contains(&Power::Unknown);
    if has_unknown {
        widgets::note(ui, "It takes a newer Lifepool to change these.");
    }
    ui.horizontal_wrapped(|ui| {
        for (power, label, _) in POWERS {
            let mut is_reserved = reserved.contains(&power);
            if ui.add_enabled(!has_unknown, Checkbox::new(&mut is_reserved, label)).changed() {
                reserved.retain(|other| *other != power);
                reserved.extend(is_reserved.then_some(power));
                change.reserved = Some(reserved.clone());
            }
        }
    });
    if change != Configure::default() {
        world.submit(Intent::Configure(change));
    }
}
