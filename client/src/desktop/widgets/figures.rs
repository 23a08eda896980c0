//! Small drawings among the controls: QR codes, stars and meters.

use eframe::egui::{
    Color32, Mesh, Painter, Pos2, Rect, Role as Kind, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use qrcodegen::{QrCode, QrCodeEcc};

use super::theme::*;

const QR_SIDE: f32 = 180.0;
const STAR: f32 = 16.0;
pub(crate) const STARS_WIDTH: f32 = 3.0 * STAR;

pub(crate) fn qr_code(ui: &mut Ui, link: &str) {
    let Ok(code) = QrCode::encode_text(link, QrCodeEcc::Low) else { return };
    let (place, response) = ui.allocate_exact_size(vec2(QR_SIDE, QR_SIDE), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Kind::Image, true, "QR code of the link"));
    ui.painter().rect_filled(place, RADIUS, Color32::WHITE);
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

/// So many of three.
pub(crate) fn stars(ui: &mut Ui, count: usize) {
    let (place, response) = ui.allocate_exact_size(vec2(STARS_WIDTH, STAR), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Kind::Image, true, format!("{count} of 3 stars")));
    paint_stars(ui.painter(), place.left_center(), count);
}

pub(crate) fn paint_stars(painter: &Painter, left: Pos2, count: usize) {
    for star in 0..3 {
        let middle = left + vec2((star as f32 + 0.5) * STAR, 0.5);
        let color = if star < count { WARNING } else { SELECTED };
        let corner = |at: u32| {
            let radius = STAR * if at.is_multiple_of(2) { 0.46 } else { 0.21 };
            middle + radius * Vec2::angled((at as f32 / 5.0 - 0.5) * std::f32::consts::PI)
        };
        let mut mesh = Mesh::default();
        mesh.colored_vertex(middle, color);
        for at in 0..10 {
            mesh.colored_vertex(corner(at), color);
            mesh.add_triangle(0, 1 + at, 1 + (at + 1) % 10);
        }
        painter.add(mesh);
        // A mesh has hard edges, which this line smooths.
        painter.line((0..=10).map(corner).collect(), (1.0, color));
    }
}

/// A bar across the whole width, with shares of it in colours, from the left.
pub(crate) fn meter(ui: &mut Ui, shares: &[(f32, Color32)]) {
    let (_, mut rest) = ui.allocate_space(vec2(ui.available_width(), 6.0));
    let width = rest.width();
    ui.painter().rect_filled(rest, 3, SELECTED);
    for (share, color) in shares.iter().filter(|it| it.0 > 0.0) {
        let part;
        (part, rest) = rest.split_left_right_at_x(rest.left() + width * share.min(1.0));
        ui.painter().rect_filled(part, 3, *color);
    }
}
