//! The design tokens. Colours are `0xrrggbb`, and lengths are in CSS pixels or points.

macro_rules! tokens {
    ($list:ident: $kind:ty { $($name:ident = $value:literal,)* }) => {
        $(pub const $name: $kind = $value;)*
        #[cfg(test)]
        pub(crate) const $list: &[(&str, $kind)] = &[$((stringify!($name), $name)),*];
    };
}

tokens!(COLORS: u32 {
    PAGE = 0x07080c,
    WELL = 0x0e1016,
    PANEL = 0x161923,
    HOVER = 0x222634,
    SELECTED = 0x2d3345,
    LINE = 0x282d3c,
    TEXT = 0xe9ecf4,
    MUTED = 0x98a0b5,
    ACCENT = 0x6fe0c4,
    WARNING = 0xf3c577,
    DANGER = 0xff8f87,
    PAST = 0xb9a5ff,
    ON_BRIGHT = 0x0b0d12,
    ON_ACCENT = 0x0b0d12,
});

/// The colours that differ in the web client's light theme. `ON_BRIGHT` goes on a player's colour,
/// and `ON_ACCENT` on `ACCENT` or `DANGER`.
#[cfg(test)]
pub(crate) const LIGHT_COLORS: &[(&str, u32)] = &[
    ("PAGE", 0xeceae3),
    ("WELL", 0xf3f1eb),
    ("PANEL", 0xffffff),
    ("HOVER", 0xeeece6),
    ("SELECTED", 0xe2e0d8),
    ("LINE", 0xd3d0c6),
    ("TEXT", 0x191c26),
    ("MUTED", 0x52586a),
    ("ACCENT", 0x006b5a),
    ("WARNING", 0x7d5000),
    ("DANGER", 0xad231b),
    ("PAST", 0x5b3cc4),
    ("ON_ACCENT", 0xffffff),
];

tokens!(LENGTHS: u8 {
    TEXT_TINY = 10,
    TEXT_SMALL = 12,
    TEXT_NORMAL = 14,
    TEXT_LARGE = 17,
    GAP = 8,
    CONTROL = 36,
    RADIUS = 8,
    RADIUS_LARGE = 12,
});

/// By species' number. They were found by a search that pushes the closest pair apart under each of
/// the three dichromacies, and the first seven, which most rules stay within, furthest.
pub const COLOR_BLIND_COLORS: [&str; 16] = [
    "#0e1016", "#f5f5f5", "#ac3fa1", "#3cb884", "#b73400", "#2a56e5", "#ffc92a", "#ea8bc1",
    "#e47a15", "#d4a5fe", "#85ba61", "#865571", "#636645", "#afff81", "#6affaf", "#9c81ff",
];

/// In calm mode, a cell that changes twice within about this long is flickering.
pub const CALM_HOLD_MS: u32 = 300;

/// How long a "look here" stays on the world.
pub const PING_SHOWN_MS: u32 = 4000;

/// How often the inspector asks again while the cells or the pointer move.
pub const INSPECT_EVERY_MS: u32 = 250;
