//! What each material looks like: the shape and grain of a cell, and how its colour varies.

use eframe::egui::{Color32, Pos2, Vec2, vec2};
use lifepool_protocol::Material::{self, *};

use super::camera::Cell;

/// A sprite can only darken. So textured ones rest at this brightness, and their tint makes up for it.
const RESTING: f32 = 0.86;

/// The picture of a square cell.
#[derive(Clone, Copy)]
pub(super) struct Square {
    material: Material,
    /// Whether empty space lies to its left, above it, to its right and below it.
    is_open: [bool; 4],
    /// Neighbours differ in grain, and are the two halves of a brick.
    is_odd: bool,
}

impl Square {
    pub(super) const COUNT: usize = Unknown as usize * 32;

    pub(super) fn new(material: Material, is_open: [bool; 4], [x, y]: Cell) -> Self {
        match material {
            Life | Flat => Self { material, is_open: [material == Life; 4], is_odd: false },
            _ => Self { material, is_open, is_odd: (x ^ y) & 1 == 1 },
        }
    }

    pub(super) fn number(self) -> usize {
        let flags = self.is_open.into_iter().chain([self.is_odd]);
        flags.fold(self.material as usize, |number, flag| number * 2 + usize::from(flag))
    }

    /// Its brightness at a place in the unit square, and how far that lies inside its outline.
    pub(super) fn sample(self, at: Pos2, side: f32) -> (f32, f32) {
        let Self { material, is_open, is_odd } = self;
        let to_sides = [at.x, at.y, 1.0 - at.x, 1.0 - at.y];
        let [left, top, right, bottom] =
            std::array::from_fn(|it| if is_open[it] { to_sides[it] } else { 2.0 });
        let radius: f32 = match material {
            Slime | Cloud | Fire => 0.5,
            Water => 0.4,
            Life => 0.3,
            Sand | Stone => 0.2,
            Plant if (at.x < 0.5) == (at.y < 0.5) => 0.15,
            Plant => 0.5,
            _ => 0.0,
        };
        let nearest = vec2(left.min(right), top.min(bottom));
        let rounded = radius - (Vec2::splat(radius) - nearest).max(Vec2::ZERO).length();
        let depth = match material {
            _ if radius == 0.0 => 1.0,
            Life => rounded - 0.04,
            Cloud | Fire => rounded * (2.6 / side).min(1.0),
            _ => rounded + 0.02,
        };

        let edge = |distance: f32| (1.0 - distance * 2.6).max(0.0);
        let bevel = (0.6 * edge(left)).max(edge(top)) - (0.6 * edge(right)).max(edge(bottom));
        let grains = (side / 2.5).floor().min(5.0);
        let grain = speck([(at.x * grains) as i32 + 8 * i32::from(is_odd), (at.y * grains) as i32]);
        let shade = match material {
            Flat | Life => return (1.0, depth),
            Slime | Metal => 0.3 * bevel,
            Stone => 0.3 * bevel + 0.13 * grain,
            Plant => 0.16 * bevel,
            Sand => 0.08 * bevel + 0.11 * grain,
            Water => 0.16 * edge(top),
            Brick => {
                let from_joint = if is_odd { at.y } else { at.x.min(at.y) } * side;
                let mortar = ((0.11 * side).max(1.0) + 0.5 - from_joint).clamp(0.0, 1.0);
                0.08 * grain + 0.14 * (0.5 - at.y) - 0.45 * mortar
            }
            _ => 0.0,
        };
        ((RESTING * (1.0 + shade)).min(1.0), depth)
    }
}

/// From -1 to 1, and unrelated from cell to cell.
fn speck([x, y]: Cell) -> f32 {
    let hash = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA6B);
    let hash = (hash ^ hash >> 15).wrapping_mul(0xC2B2_AE35);
    (hash >> 16) as f32 / 32_768.0 - 1.0
}

/// From -1 to 1, and smooth over about one unit.
fn patches(at: Vec2) -> f32 {
    let (corner, within) = (at.floor(), at - at.floor());
    let near = |right, down| speck([corner.x as i32 + right, corner.y as i32 + down]);
    let mix = |a: f32, b: f32, share: f32| a + (b - a) * share * share * (3.0 - 2.0 * share);
    mix(mix(near(0, 0), near(1, 0), within.x), mix(near(0, 1), near(1, 1), within.x), within.y)
}

/// The colour of one cell. Its `heat` falls from 1 after its birth, and `time` is in seconds.
pub(super) fn tint(
    material: Material,
    color: Color32,
    cell: Cell,
    heat: f32,
    time: f32,
) -> Color32 {
    // Far cells repeat the near ones, as an `f32` could not tell them apart.
    let at = vec2((cell[0] & 0xffff) as f32, (cell[1] & 0xffff) as f32);
    let drifting = |x: f32, y: f32| patches((at + vec2(x, y) * time) * vec2(0.15, 0.25));
    let (shade, pale) = match material {
        Life => (-0.08 * (1.0 - heat), 0.35 * heat.powi(3)),
        Slime => (0.16 * drifting(0.9, 0.5) - 0.04, 0.12 * heat),
        Water => (0.1 * drifting(0.9, 0.5) + 0.06 * drifting(-1.7, 1.1) - 0.03, 0.08 * heat),
        Sand => (0.07 * speck(cell) + 0.06 * drifting(0.0, 0.0) - 0.06, 0.0),
        Brick => (0.14 * speck([cell[0].wrapping_add(cell[1]) >> 1, cell[1]]), 0.0),
        Stone => (0.2 * drifting(0.0, 0.0) + 0.1 * speck(cell), 0.0),
        Plant => (0.14 * speck(cell) + 0.16 * drifting(0.0, 0.0) - 0.08, 0.1 * heat),
        Fire => {
            let flame = patches((at + vec2(0.0, 9.0 * time)) * vec2(0.6, 0.3));
            (0.25 * flame, 0.3 * flame.max(0.0))
        }
        Cloud => (0.12 * drifting(-0.8, 0.0) - 0.06, 0.0),
        Metal => (0.1 * ((at.x + at.y) * 0.45).sin(), 0.0),
        _ => return color,
    };
    let wanted = (1.0 + shade) / if material == Life { 1.0 } else { RESTING };
    // Past its brightest channel, a colour would change its hue.
    let factor = wanted.min(255.0 / f32::from(color.r().max(color.g()).max(color.b()).max(1)));
    let [r, g, b] = [color.r(), color.g(), color.b()].map(|it| (f32::from(it) * factor) as u8);
    Color32::from_rgb(r, g, b).lerp_to_gamma(Color32::WHITE, pale)
}

/// How much light a cell sheds: always, just after its birth, and just after its death.
pub(super) fn glow(material: Material) -> [f32; 3] {
    match material {
        Life => [0.3, 1.0, 0.75],
        Slime => [0.3, 0.5, 0.35],
        Water => [0.15, 0.3, 0.4],
        Plant => [0.1, 0.5, 0.25],
        Fire => [1.0, 1.0, 0.7],
        Cloud => [0.6, 0.6, 0.4],
        _ => [0.0; 3],
    }
}
