//! The links that bring others in, and for a host, what those may do.

use eframe::egui::{Color32, Label, Rect, Role as Kind, Sense, Ui, WidgetInfo, vec2};
use lifepool_client::protocol::common::choices::{ACCESS, POWERS};
use lifepool_client::protocol::{Access, Configure, Intent, Role};
use lucide_icons::Icon;
use qrcodegen::{QrCode, QrCodeEcc};

use crate::desktop::look::{self, Button};
use crate::desktop::play::Play;

const LINKS: [(Role, &str, &str); 3] = [
    (Role::Editor, "editor", "Whoever has it can paint."),
    (Role::Viewer, "viewer", "Whoever has it can watch and chat."),
    (Role::Host, "host", "Whoever has it can do all that you can, and can lock you out."),
];
const QR_SIDE: f32 = 180.0;

pub(crate) struct ShareForm {
    role: Role,
    is_confirming: bool,
}

impl ShareForm {
    pub(crate) fn new(play: &mut Play) -> Self {
        if play.is_host() {
            play.fetch_keys(None);
        }
        Self { role: Role::Editor, is_confirming: false }
    }
}

impl Play {
    /// The link that gives `role`, if this player has one.
    fn link_for(&self, role: Role) -> Option<String> {
        let (url, stored) = (self.remote.url(), self.desk.profile.read());
        match (self.seen.world.access, role) {
            (Access::Open, Role::Editor) | (Access::Watch, Role::Viewer) => Some(url.to_string()),
            _ => Some(format!("{url}#key={}", stored.known(url)?.keys.get(&role)?)),
        }
    }

    pub(super) fn show_share(&mut self, ui: &mut Ui, form: &mut ShareForm) {
        // Until the keys have arrived, an admin's key may be where the host's belongs.
        let is_ready = |role: Role| role < Role::Host || self.is_host() && self.errand.is_none();
        let held: Vec<_> = LINKS
            .into_iter()
            .filter(|it| is_ready(it.0) && self.link_for(it.0).is_some())
            .collect();
        let Some(&(role, name, _)) = held.iter().find(|it| it.0 == form.role).or(held.first())
        else {
            return look::note(ui, "You hold no link to pass on. Ask the host for one.");
        };
        let link = self.link_for(role).unwrap_or_default();
        ui.horizontal_top(|ui| {
            show_qr(ui, &link);
            ui.vertical(|ui| {
                let mut chosen = role;
                if look::choice(ui, "Link", &mut chosen, &held) {
                    (form.role, form.is_confirming) = (chosen, false);
                }
                ui.add(Label::new(&link).truncate());
                if ["//localhost", "//127.", "//[::1]"].iter().any(|own| link.contains(own)) {
                    ui.colored_label(look::WARNING, "This address works only on this computer.");
                }
                ui.horizontal(|ui| self.show_link_buttons(ui, form, name, link));
            });
        });
        if self.is_host() {
            ui.separator();
            self.show_who_may(ui);
        }
    }

    fn show_link_buttons(
        &mut self,
        ui: &mut Ui,
        form: &mut ShareForm,
        name: &'static str,
        link: String,
    ) {
        if form.is_confirming {
            if ui.add(Button::danger("Lock out all who use it")).clicked() {
                self.fetch_keys(Some(name));
                form.is_confirming = false;
            }
            form.is_confirming &= !ui.add(Button::plain("Cancel")).clicked();
            return;
        }
        let has_key = link.contains("#key=");
        if ui.add(Button::primary("Copy link").icon(Icon::Link)).clicked() {
            ui.copy_text(link);
            self.toasts.tell("copied the link");
        }
        form.is_confirming = self.is_host() && has_key && ui.add(Button::plain("Renew")).clicked();
    }

    fn show_who_may(&mut self, ui: &mut Ui) {
        let (mut access, mut reserved) = (self.seen.world.access, self.seen.world.reserved.clone());
        let mut change = Configure::default();
        change.access = look::choice(ui, "Without a link", &mut access, &ACCESS).then_some(access);
        look::note(ui, "Keep to hosts");
        ui.horizontal_wrapped(|ui| {
            for (power, label, _) in POWERS {
                let mut is_reserved = reserved.contains(&power);
                if ui.checkbox(&mut is_reserved, label).changed() {
                    reserved.retain(|other| *other != power);
                    reserved.extend(is_reserved.then_some(power));
                    change.reserved = Some(reserved.clone());
                }
            }
        });
        if change != Configure::default() {
            self.submit(Intent::Configure(change));
        }
    }
}

fn show_qr(ui: &mut Ui, link: &str) {
    let Ok(code) = QrCode::encode_text(link, QrCodeEcc::Low) else { return };
    let (place, response) = ui.allocate_exact_size(vec2(QR_SIDE, QR_SIDE), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Kind::Image, true, "QR code of the link"));
    ui.painter().rect_filled(place, look::RADIUS, Color32::WHITE);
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
