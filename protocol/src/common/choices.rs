//! The values that players choose among.

use crate::limits::{MAX_BRUSH, MAX_SPEED};
use crate::{Access, Direction, Edges, Material, Measure, Power, Size};

pub const USUAL_SIZE: Size = Size { width: 192, height: 108 };

/// Generations a second.
pub const SPEEDS: [u32; 12] = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, MAX_SPEED];
/// The timeline plays and measures the past of a faster world as if it had this speed.
pub const FASTEST_REPLAY: u32 = 1000;
/// A selection of up to this many cells is kept at full detail, ready to be copied.
pub const MOST_CELLS_TO_COPY: u32 = 2048 * 2048;
pub const BRUSH_SIZES: [u32; 11] = [1, 2, 3, 5, 8, 12, 16, 24, 32, 48, MAX_BRUSH];
/// Of a random fill, in percent.
pub const DENSITIES: [u32; 13] = [1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];
pub const USUAL_BRUSH_SIZE: u32 = 3;
pub const USUAL_DENSITY: u32 = 30;
/// Most of a spray stays empty, so at a brush's size it would often paint nothing.
pub const SPRAY_SPREAD: u32 = 3;

pub const USUAL_GIF_GENERATIONS: u64 = 100;
/// Pictures a second.
pub const USUAL_GIF_RATE: u32 = 15;
/// Browsers slow a faster GIF down.
pub const FASTEST_GIF_RATE: u32 = 50;

/// A value, its label, and a sentence about it, which may be empty.
pub type Choice<T> = (T, &'static str, &'static str);

pub const ACCESS: [Choice<Access>; 3] = [
    (Access::Open, "Open", "Anyone who finds it or has its address can paint."),
    (Access::Watch, "View only", "Anyone who finds it can watch. Painting takes your editor link."),
    (Access::Private, "Private", "Only a link with one of your keys gets people in."),
];

/// By whether a world is unlisted. A private one always is.
pub const LISTING: [Choice<bool>; 2] = [
    (true, "Unlisted", "Not in the lobby. People find it only through a link."),
    (false, "Listed", "Everyone on this server sees it in the lobby."),
];

pub const EDGES: [Choice<Edges>; 3] = [
    (Edges::Dead, "Bounded", "Beyond the border is only empty space."),
    (Edges::Wrap, "Wrapping", "What leaves on one side comes back on the other."),
    (Edges::Endless, "Endless", "There is no border, so what flies away keeps flying."),
];

/// The further ways in which edges can join.
pub const SURFACES: [Choice<Edges>; 6] = [
    (
        Edges::KleinTop,
        "Klein bottle",
        "The edges wrap, and what crosses the top or the bottom comes back mirrored.",
    ),
    (
        Edges::KleinSides,
        "Klein bottle, sideways",
        "The edges wrap, and what crosses a side comes back upside down.",
    ),
    (Edges::Cross, "Cross-surface", "What crosses any edge comes back mirrored on the other side."),
    (Edges::Sphere, "Sphere", "The top joins the left side, and the bottom joins the right."),
    (
        Edges::ShiftedTop,
        "Shifted torus",
        "The edges wrap, and what leaves at the bottom comes back further along.",
    ),
    (
        Edges::ShiftedSides,
        "Shifted torus, sideways",
        "The edges wrap, and what leaves at the right comes back further down.",
    ),
];

pub const MATERIALS: [Choice<Material>; 11] = [
    (Material::Flat, "Flat", "A plain square."),
    (Material::Life, "Life", "Glows at birth and leaves a fading trail."),
    (Material::Slime, "Slime", "Glistens and throbs."),
    (Material::Water, "Water", "Ripples."),
    (Material::Sand, "Sand", "Has grain."),
    (Material::Brick, "Brick", "Is laid in mortar."),
    (Material::Stone, "Stone", "Is rough and mottled."),
    (Material::Plant, "Plant", "Varies in shade, like leaves."),
    (Material::Fire, "Fire", "Flickers."),
    (Material::Cloud, "Cloud", "Is soft."),
    (Material::Metal, "Metal", "Has a sheen."),
];

/// A cell's neighbours, row by row.
pub const DIRECTIONS: [Direction; 8] = {
    use Direction::*;
    [AboveLeft, Above, AboveRight, Left, Right, BelowLeft, Below, BelowRight]
};

/// Sets of those, with a bit for each: their name in a ruleset file, and their words in a sentence.
/// Larger sets come first.
pub const PLACES: [Choice<u8>; 14] = [
    (0b1111_1111, "all", "beside it"),
    (0b0000_0111, "row-above", "in the row above"),
    (0b1110_0000, "row-below", "in the row below"),
    (0b0000_0101, "corners-above", "diagonally above"),
    (0b1010_0000, "corners-below", "diagonally below"),
    (0b0001_1000, "sides", "at the sides"),
    (0b0000_0010, "above", "above"),
    (0b0100_0000, "below", "below"),
    (0b0000_1000, "left", "to the left"),
    (0b0001_0000, "right", "to the right"),
    (0b0000_0001, "above-left", "at the upper left"),
    (0b0000_0100, "above-right", "at the upper right"),
    (0b0010_0000, "below-left", "at the lower left"),
    (0b1000_0000, "below-right", "at the lower right"),
];

/// How much of the timeline is on show, in seconds at the world's speed.
pub const TIME_SPANS: [Choice<u32>; 4] =
    [(10, "10 s", ""), (60, "1 min", ""), (600, "10 min", ""), (u32::MAX, "All", "")];

/// What can be exported, by the file's extension.
pub const FORMATS: [Choice<&str>; 5] = [
    ("rle", "RLE", "For Golly, LifeViewer, the forums and Lifepool."),
    ("mc", "Macrocell", "For Golly. It is small even for a huge, regular pattern."),
    ("cells", "Plaintext", "A sign for each cell. It holds only one species."),
    ("png", "PNG", "A picture, which Lifepool can also read back."),
    ("gif", "GIF", "An animation. It may run on past the present."),
];

pub const POWERS: [Choice<Power>; 5] = [
    (Power::Pause, "Pause, step and speed", ""),
    (Power::Clear, "Clear, or erase most of the world", ""),
    (Power::Resize, "Resize", ""),
    (Power::Rules, "Rules, edges, name and description", ""),
    (Power::Chat, "Chat, pings and labels", ""),
];
/// Restoring, loading a save and undoing a sweeping change may do any of these, so keeping one of
/// them to hosts keeps those too.
pub const SWEEPING_POWERS: [Power; 3] = [Power::Clear, Power::Resize, Power::Rules];

/// Those with a sentence are confirmed first.
pub const MEASURES: [Choice<Measure>; 9] = [
    (Measure::Promote, "Let them paint", ""),
    (Measure::Demote, "Make view-only", ""),
    (Measure::Mute, "Mute", ""),
    (Measure::Unmute, "Unmute", ""),
    (Measure::Kick, "Kick", ""),
    (
        Measure::Ban,
        "Ban",
        "They are kept out, and their chat and labels are removed. Another browser gets them in again while their link, or the public one, still works.",
    ),
    (
        Measure::BanAddress,
        "Ban their network",
        "Everyone at their address is kept out, which may be a whole class. Hosts, and players whom you let paint, still get in.",
    ),
    (Measure::Unban, "Lift the ban", ""),
    (
        Measure::Revert,
        "Revert their edits",
        "What they painted, saved, labelled and set is taken back, with what came of it. Redo brings it back.",
    ),
];
