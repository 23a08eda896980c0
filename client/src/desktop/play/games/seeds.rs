//! Small patterns that are worth their cells in a match, for a player who knows none.

use eframe::egui::{
    Align2, FontId, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use lifepool_protocol::{Ghost, Size, Stamp, codec, common::area};

use crate::desktop::play::{jobs::Pattern, world::World};
use crate::desktop::render::cells_of;
use crate::desktop::widgets;

pub(super) const HEIGHT: f32 = 58.0;
const DOT: f32 = 5.0;

pub(super) struct Seed {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    /// As the first team places it. One that moves goes towards the other team.
    rows: &'static str,
}

pub(super) const SEEDS: [Seed; 5] = [
    Seed { name: "Sprout", about: "A sprout grows for a long time.", rows: ".oo oo. .o." },
    Seed { name: "Burst", about: "A burst spreads fast.", rows: "ooo ..o ooo" },
    Seed {
        name: "Acorn",
        about: "It starts slowly, and grows the most.",
        rows: ".o..... ...o... oo..ooo",
    },
    Seed {
        name: "Glider",
        about: "It flies at a slant, 15 cells in a round.",
        rows: ".o. ..o ooo",
    },
    Seed {
        name: "Ship",
        about: "It flies straight, 30 cells in a round.",
        rows: "o..o. ....o o...o .oooo",
    },
];

impl Seed {
    pub(super) fn cost(&self) -> u32 {
        self.rows.matches('o').count() as u32
    }

    fn size(&self) -> Size {
        let height = self.rows.split(' ').count() as u32;
        Size { width: self.rows.len() as u32 / height, height }
    }

    /// Each cell, and whether it is alive. The second team's are half a turn round, as its home is.
    fn cells(&self, world: &World) -> impl Iterator<Item = ([i32; 2], bool)> + Clone {
        let mut alive =
            Vec::from_iter(self.rows.chars().filter(|it| *it != ' ').map(|it| it == 'o'));
        if world.plan.as_ref().is_some_and(|plan| plan.team == 1) {
            alive.reverse();
        }
        Vec::from_iter(cells_of(area::whole(self.size())).zip(alive)).into_iter()
    }

    pub(super) fn pattern(&self, world: &World, species: u8) -> Pattern {
        let cells = self.cells(world);
        let runs = Vec::from_iter(
            cells
                .clone()
                .map(|(_, is_alive)| (1, if is_alive { 1 + u16::from(species) } else { 0 })),
        );
        let alive = cells
            .filter(|it| it.1 && species > 0)
            .map(|(cell, _)| (cell.map(|it| it as u32), species));
        let rle = codec::write_excerpt(self.size(), alive, &world.palette);
        let stamp = Stamp::builder().name(self.name).pattern(&rle).portable(true).pastable(true);
        let stamp = stamp.ghost(Ghost::of_runs(area::whole(self.size()), 1, &runs)).build();
        Pattern { stamp: stamp.into(), file: rle.into(), repeats: true }
    }

    /// A button with its picture and its cost.
    pub(super) fn show(
        &self,
        ui: &mut Ui,
        world: &World,
        width: f32,
        is_in_hand: bool,
    ) -> Response {
        let (place, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.name));
        let fill = if response.hovered() { widgets::HOVER } else { widgets::WELL };
        let rim = if is_in_hand || response.has_focus() { widgets::ACCENT } else { widgets::LINE };
        let painter = ui.painter();
        painter.rect(place, widgets::RADIUS, fill, Stroke::new(1.0, rim), StrokeKind::Inside);
        let Size { width: across, height: down } = self.size();
        let corner = (place.center_top() + vec2(0.0, 21.0)
            - vec2(across as f32, down as f32) * DOT / 2.0)
            .round();
        let color = world.color_of(world.team().map_or(0, |team| team.species));
        for ([x, y], _) in self.cells(world).filter(|it| it.1) {
            let dot =
                Rect::from_min_size(corner + vec2(x as f32, y as f32) * DOT, Vec2::splat(DOT));
            painter.rect_filled(dot, 0, color);
        }
        let (font, inner) = (FontId::proportional(widgets::SMALL), place.shrink(6.0));
        painter.text(
            inner.center_bottom(),
            Align2::CENTER_BOTTOM,
            self.name,
            font.clone(),
            widgets::TEXT,
        );
        painter.text(inner.right_top(), Align2::RIGHT_TOP, self.cost(), font, widgets::MUTED);
        response.on_hover_text(self.about)
    }
}
