//! The web client's colours, sizes and type.

use eframe::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, IconData,
    RichText, Shadow, Stroke, TextStyle, Theme, Ui, vec2,
};
use lifepool_protocol::common::look as tokens;
use lucide_icons::Icon;

pub(crate) const PAGE: Color32 = rgb(tokens::PAGE);
pub(crate) const WELL: Color32 = rgb(tokens::WELL);
pub(crate) const PANEL: Color32 = rgb(tokens::PANEL);
pub(crate) const HOVER: Color32 = rgb(tokens::HOVER);
pub(crate) const SELECTED: Color32 = rgb(tokens::SELECTED);
pub(crate) const LINE: Color32 = rgb(tokens::LINE);
pub(crate) const TEXT: Color32 = rgb(tokens::TEXT);
pub(crate) const MUTED: Color32 = rgb(tokens::MUTED);
pub(crate) const ACCENT: Color32 = rgb(tokens::ACCENT);
pub(crate) const WARNING: Color32 = rgb(tokens::WARNING);
pub(crate) const DANGER: Color32 = rgb(tokens::DANGER);
pub(crate) const PAST: Color32 = rgb(tokens::PAST);
pub(crate) const ON_BRIGHT: Color32 = rgb(tokens::ON_BRIGHT);

pub(crate) const GAP: f32 = tokens::GAP as f32;
pub(crate) const CONTROL: f32 = tokens::CONTROL as f32;
pub(crate) const RADIUS: u8 = tokens::RADIUS;
pub(crate) const SMALL: f32 = tokens::TEXT_SMALL as f32;
pub(crate) const NORMAL: f32 = tokens::TEXT_NORMAL as f32;
pub(crate) const LARGE: f32 = tokens::TEXT_LARGE as f32;
/// The height of a bar, and the gap beside it.
pub(crate) const BAR: f32 = CONTROL + 10.0 + GAP;
pub(crate) const BORDER: Stroke = Stroke { width: 1.0, color: LINE };
pub(super) const SHADOW: Shadow =
    Shadow { offset: [0, 6], blur: 24, spread: 0, color: Color32::from_black_alpha(115) };

pub(crate) const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// A colour as the server writes them.
pub(crate) fn color(hex: &str) -> Color32 {
    Color32::from_hex(hex).unwrap_or(MUTED)
}

pub(crate) fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let faces = [
        ("icons", lucide_icons::LUCIDE_FONT_BYTES),
        ("text", damascene_fonts_inter::INTER_VARIABLE),
    ];
    // Inter has signs of its own where the icons are, so those are a family apart.
    fonts.families.insert(icon_family(), vec!["icons".into(), "text".into()]);
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "text".into());
    let data = faces.map(|(name, face)| (name.into(), FontData::from_static(face).into()));
    fonts.font_data.extend(data);
    ctx.set_fonts(fonts);

    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        let sizes =
            [(TextStyle::Small, SMALL), (TextStyle::Body, NORMAL), (TextStyle::Button, NORMAL)];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        style.spacing.item_spacing = vec2(GAP, GAP);
        style.spacing.button_padding = vec2(10.0, 6.0);
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;

        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.panel_fill, visuals.extreme_bg_color) = (PANEL, PAGE, WELL);
        (visuals.window_stroke, visuals.popup_shadow) = (BORDER, SHADOW);
        (visuals.weak_text_color, visuals.menu_corner_radius) = (Some(MUTED), RADIUS.into());
        visuals.selection.bg_fill = ACCENT.gamma_multiply(0.35);
        visuals.selection.stroke = Stroke::new(1.0, ACCENT);
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        for (widget, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, SELECTED),
            (&mut widgets.hovered, HOVER),
            (&mut widgets.active, SELECTED),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, BORDER);
            (widget.fg_stroke.color, widget.expansion) = (TEXT, 0.0);
            widget.corner_radius = CornerRadius::same(RADIUS / 2);
        }
    });
}

fn icon_family() -> FontFamily {
    FontFamily::Name("icons".into())
}

pub(crate) fn icon(icon: Icon, size: f32) -> RichText {
    RichText::new(icon.unicode()).family(icon_family()).size(size)
}

pub(crate) fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).variation("wght", 600.0)
}

pub(crate) fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).size(SMALL).color(MUTED));
}

pub(crate) fn failure(ui: &mut Ui, text: Option<&str>) {
    if let Some(text) = text {
        ui.colored_label(DANGER, text);
    }
}

/// A number with its thousands apart.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A shortcut as it is written on this computer's keyboard.
pub(crate) fn key_caps(shortcut: &str) -> String {
    if !cfg!(target_os = "macos") {
        return shortcut.into();
    }
    shortcut.replace("Ctrl+Shift+", "⇧⌘").replace("Ctrl+", "⌘").replace("Shift+", "⇧")
}

/// A glider.
pub(crate) fn window_icon() -> IconData {
    const CELLS: [&[u8; 5]; 5] = [b".....", b"..o..", b"...o.", b".ooo.", b"....."];
    const CELL: usize = 12;
    let side = CELLS.len() * CELL;
    let pixel = |at: usize| match CELLS[at / side / CELL][at % side / CELL] {
        b'o' => ACCENT.to_array(),
        _ => PANEL.to_array(),
    };
    let rgba = (0..side * side).flat_map(pixel).collect();
    IconData { rgba, width: side as u32, height: side as u32 }
}

pub(crate) fn cells_in_words(count: u32) -> String {
    if count == 1 { "1 cell".into() } else { format!("{} cells", grouped(count.into())) }
}
