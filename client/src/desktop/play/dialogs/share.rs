//! The links that bring others in, and for a host, what those may do.

use eframe::egui::{Checkbox, Color32, Label, Rect, Role as Kind, Sense, Ui, WidgetInfo, vec2};
use lifepool_protocol::common::choices::{ACCESS, LISTING, POWERS};
use lifepool_protocol::{Access, Configure, Intent, Power, Role};
use lucide_icons::Icon;
use qrcodegen::{QrCode, QrCodeEcc};

use super::loopholes;
use crate::desktop::play::{jobs::Jobs, world::World};
use crate::desktop::widgets::{self, Button};

const LINKS: [(Role, &str, &str); 3] = [
    (Role::Editor, "editor", "Whoever has it can paint."),
    (Role::Viewer, "viewer", "Whoever has it can watch and chat."),
    (Role::Host, "host", "Whoever has it can do all that you can, and can lock you out."),
];
const QR_SIDE: f32 = 180.0;

pub(super) struct ShareForm {
    role: Role,
    is_confirming: bool,
}

impl ShareForm {
    pub(super) fn new(world: &World, jobs: &mut Jobs) -> Self {
        if world.is_host() {
            jobs.fetch_keys(world, None);
        }
        Self { role: Role::Editor, is_confirming: false }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, world: &World, jobs: &mut Jobs) {
        // Until the keys have arrived, an admin's key may be where the host's belongs.
        let is_ready = |role: Role| role < Role::Host || world.is_host() && jobs.status().is_none();
        let is_held = |role| is_ready(role) && link_for(world, role).is_some();
        let held: Vec<_> = LINKS.into_iter().filter(|it| is_held(it.0)).collect();
        let Some(&(role, name, _)) = held.iter().find(|it| it.0 == self.role).or(held.first())
        else {
            return widgets::note(ui, "You hold no link to pass on. Ask the host for one.");
        };
        let link = link_for(world, role).unwrap_or_default();
        ui.horizontal_top(|ui| {
            show_qr(ui, &link);
            ui.vertical(|ui| {
                if let Some(chosen) = widgets::setting(ui, "Link", role, &held) {
                    (self.role, self.is_confirming) = (chosen, false);
                }
                ui.add(Label::new(&link).truncate());
                if ["//localhost", "//127.", "//[::1]"].iter().any(|own| link.contains(own)) {
                    ui.colored_label(widgets::WARNING, "This address works only on this computer.");
                }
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
        if world.is_host() {
            ui.separator();
            show_access(ui, world);
        }
    }

    /// Tells whether the link is to be renewed.
    fn show_link_buttons(&mut self, ui: &mut Ui, world: &World, link: String) -> bool {
        if self.is_confirming {
            let renews = ui.add(Button::danger("Lock out all who use it")).clicked();
            self.is_confirming = !(renews | ui.add(Button::plain("Cancel")).clicked());
            return renews;
        }
        let has_key = link.contains("#key=");
        if ui.add(Button::primary("Copy link").icon(Icon::Link)).clicked() {
            ui.copy_text(link);
            world.toasts.tell("copied the link");
        }
        self.is_confirming = world.is_host() && has_key && ui.add(Button::plain("Renew")).clicked();
        false
    }
}

/// The link that gives `role`, if this player has one.
fn link_for(world: &World, role: Role) -> Option<String> {
    let (url, data) = (world.session().url(), world.services.profile.read());
    match (world.info.access, role) {
        (Access::Open, Role::Editor) | (Access::Watch, Role::Viewer) => Some(url.to_string()),
        _ => Some(format!("{url}#key={}", data.known(url)?.key(role)?)),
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

fn show_qr(ui: &mut Ui, link: &str) {
    let Ok(code) = QrCode::encode_text(link, QrCodeEcc::Low) else { return };
    let (place, response) = ui.allocate_exact_size(vec2(QR_SIDE, QR_SIDE), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Kind::Image, true, "QR code of the link"));
    ui.painter().rect_filled(place, widgets::RADIUS, Color32::WHITE);
    // Scanners want four empty squares on each side.
    let square = (QR_SIDE * ui.pixels_per_point() / (code.size() + 8) as f32).floor()
        / ui.pixels_per_point();
    let corner = place.center() - vec2(square, square) * code.size() as f32 / 2.0;
    let squares = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    for (x, y) in squares.filter(|(x, y)| code.get_module(*x, *y)) {
        let at = corner + vec2(x as f32, y as f32) * square;
        ui.painter().rect_filled(Rect::from_min_size(at, vec2(square, square)), 0, Color32::BLACK);
    }
}
