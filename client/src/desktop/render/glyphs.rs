//! A symbol for each species, for those who cannot tell the colours apart. The web client has the same.

use eframe::egui::{Color32, Painter, Pos2, Rect, Stroke, Vec2, pos2};

/// The side of the box in which they are drawn, and the width of their line.
const BOX: f32 = 16.0;
const LINE: f32 = 2.0;

enum Glyph {
    /// With its radius.
    Circle(f32),
    Lines(&'static [&'static [[f32; 2]]]),
}

use Glyph::{Circle, Lines};

#[rustfmt::skip]
const GLYPHS: [Glyph; COUNT] = [
    Circle(0.9),
    Lines(&[&[[4.5, 4.5], [11.5, 11.5]], &[[11.5, 4.5], [4.5, 11.5]]]),
    Lines(&[&[[8.0, 4.0], [8.0, 12.0]], &[[4.0, 8.0], [12.0, 8.0]]]),
    Lines(&[&[[4.5, 4.5], [11.5, 4.5], [11.5, 11.5], [4.5, 11.5], [4.5, 4.5]]]),
    Lines(&[&[[3.0, 9.0], [4.5, 6.8], [6.2, 6.3], [9.8, 9.7], [11.5, 9.2], [13.0, 7.0]]]),
    Lines(&[&[[8.0, 4.0], [12.5, 11.5], [3.5, 11.5], [8.0, 4.0]]]),
    Circle(4.0),
    Lines(&[&[[4.0, 5.5], [12.0, 5.5]], &[[4.0, 10.5], [12.0, 10.5]]]),
    Lines(&[&[[4.5, 11.5], [11.5, 4.5]]]),
    Lines(&[&[[4.0, 5.5], [8.0, 11.0], [12.0, 5.5]]]),
    Lines(&[&[[5.5, 4.0], [5.5, 12.0]], &[[10.5, 4.0], [10.5, 12.0]]]),
    Lines(&[&[[8.0, 3.0], [13.0, 8.0], [8.0, 13.0], [3.0, 8.0], [8.0, 3.0]]]),
    Lines(&[&[[4.0, 4.5], [12.0, 4.5]], &[[8.0, 4.5], [8.0, 12.0]]]),
    Lines(&[&[[4.5, 4.5], [11.5, 11.5]]]),
    Lines(&[&[[5.0, 4.0], [5.0, 11.5], [12.0, 11.5]]]),
];
pub(super) const COUNT: usize = 15;

/// Beyond 15 they repeat, shifted so that each meets other colours of the colour-blind palette.
pub(super) fn of(species: u8) -> usize {
    let number = usize::from(species.saturating_sub(1));
    (number + number / COUNT) % COUNT
}

/// Black or white, whichever stands out more.
pub(super) fn ink_on(color: Color32) -> Color32 {
    if color.intensity() > 0.5 { Color32::from_black_alpha(204) } else { Color32::WHITE }
}

/// On a swatch of this `color`.
pub(crate) fn paint_glyph(painter: &Painter, place: Rect, species: u8, color: Color32) {
    let scale = place.width() / BOX;
    let stroke = Stroke::new(LINE * scale, ink_on(color));
    match GLYPHS[of(species)] {
        Circle(radius) => {
            _ = painter.circle_stroke(
                place.center(),
                (radius - LINE / 2.0).max(0.1) * scale,
                stroke,
            )
        }
        Lines(lines) => {
            let points = |line: &[[f32; 2]]| {
                line.iter().map(|it| place.min + Vec2::from(it) * scale).collect()
            };
            lines.iter().for_each(|line| _ = painter.line(points(line), stroke));
        }
    }
}

/// How far a place in the unit square lies inside a glyph's line.
pub(super) fn depth(glyph: usize, at: Pos2) -> f32 {
    let at = at * BOX;
    let to_leg = |leg: &[[f32; 2]]| {
        let (from, along) = (Pos2::from(leg[0]), Pos2::from(leg[1]) - Pos2::from(leg[0]));
        at.distance(from + along * ((at - from).dot(along) / along.length_sq()).clamp(0.0, 1.0))
    };
    let distance = match GLYPHS[glyph] {
        Circle(radius) => (at.distance(pos2(BOX / 2.0, BOX / 2.0)) - radius).abs(),
        Lines(lines) => lines.iter().flat_map(|it| it.windows(2)).map(to_leg).fold(BOX, f32::min),
    };
    (LINE / 2.0 - distance) / BOX
}
