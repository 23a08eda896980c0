//! Cells from close by: each is a small picture of its material or of a hexagon, with its glyph.

use std::sync::Arc;

use eframe::egui::{Mesh, Painter, Rect, Shape, Vec2};
use lifepool_protocol::{Area, Material, common::area};

use super::camera::{Camera, HEXAGON_ROW, cells_of, middle_of_cell};
use super::cells::{Cells, Look, read_cells};
use super::sheet::{Sheet, Sprite};
use super::{calm::Calm, glow::Glow, glyphs, materials, shapes::cell_count};

/// In pixels. A smaller cell has no room for a shape.
const SMALLEST_CELL: f32 = 4.0;
/// Each costs four vertices in every frame.
const MOST_CELLS: u64 = 160_000;
/// In points.
const SMALLEST_WITH_GLYPH: f32 = 10.0;
const FRAME_SECONDS: f32 = 0.033;

#[derive(Default)]
pub(super) struct SpriteLayer {
    sheet: Option<Sheet>,
    /// What the mesh was made from.
    source: Option<(Camera, Area, u64, Look, Option<u8>)>,
    generation: u64,
    calm: Option<(Area, Calm)>,
    glow: Glow,
    mesh: Arc<Mesh>,
}

fn shows_glyphs(camera: Camera, look: &Look) -> bool {
    look.has_glyphs && camera.scale / camera.ratio >= SMALLEST_WITH_GLYPH
}

impl SpriteLayer {
    pub(super) fn suits(camera: Camera, cells: &Cells, visible: Area) -> bool {
        let has_materials = cells.look.materials.iter().any(|it| *it != Material::Flat);
        (has_materials || camera.is_hexagonal || shows_glyphs(camera, cells.look))
            && cells.pane.level == 0
            && camera.scale >= SMALLEST_CELL
            && cell_count(visible) <= MOST_CELLS
    }

    pub(super) fn paint(
        &mut self,
        painter: &Painter,
        camera: Camera,
        cells: &Cells,
        visible: Area,
    ) {
        let (ctx, look) = (painter.ctx(), cells.look);
        let source = Some((camera, visible, cells.revision, look.clone(), cells.hold));
        if source != self.source || self.glow.is_fading() {
            self.source = source;
            let species = read_cells(cells.replica, visible);
            let generation = cells.replica.generation();
            let advanced = std::mem::replace(&mut self.generation, generation) != generation;
            let calm = self.calm.take().filter(|(area, _)| *area == visible);
            self.calm = cells.hold.map(|hold| {
                let mut calm = calm.map_or_else(|| Calm::new(&species), |(_, calm)| calm);
                calm.update(&species, hold, advanced);
                (visible, calm)
            });
            self.glow.update(ctx, look, (visible, &species), advanced, cells.hold.is_some());
            self.mesh = self.build(painter, camera, cells, (visible, &species)).into();
        }
        self.glow.paint(painter, camera);
        painter.add(Shape::Mesh(self.mesh.clone()));
        if self.glow.is_fading() {
            ctx.request_repaint_after_secs(FRAME_SECONDS);
        }
    }

    fn build(
        &mut self,
        painter: &Painter,
        camera: Camera,
        Cells { look, hold, .. }: &Cells,
        (visible, all): (Area, &[u8]),
    ) -> Mesh {
        // Hexagons do not lie on whole pixels, and would blur without a finer picture.
        let scale = if camera.is_hexagonal { 2.0 * camera.scale } else { camera.scale };
        self.sheet.take_if(|sheet| !sheet.suits(scale));
        let sheet = self.sheet.get_or_insert_with(|| Sheet::new(painter.ctx(), scale));
        let mut mesh = Mesh::with_texture(sheet.texture_id());
        let (has_glyphs, width) = (shows_glyphs(camera, look), visible.width as usize);
        let time = if hold.is_some() { 0.0 } else { (painter.ctx().time() % 3600.0) as f32 };
        let side = camera.scale / camera.ratio;
        for (at, cell) in cells_of(visible).enumerate() {
            let shade = self.calm.as_ref().map_or([all[at]; 2], |(_, calm)| calm.shades[at]);
            let (species, other) = (shade[0].max(shade[1]), shade[0].min(shade[1]));
            if species == 0 {
                continue;
            }
            let (material, column) = (look.material(species), at % width);
            let (sprite, place) = if camera.is_hexagonal {
                let size = Vec2::splat(side / HEXAGON_ROW as f32);
                (
                    Sprite::Hexagon,
                    Rect::from_center_size(camera.to_screen(middle_of_cell(cell)), size),
                )
            } else {
                let left = (column > 0).then(|| at - 1);
                let right = (column + 1 < width).then_some(at + 1);
                let sides = [left, at.checked_sub(width), right, Some(at + width)];
                let is_open = sides.map(|side| side.and_then(|at| all.get(at)) == Some(&0));
                let sprite = Sprite::Square(materials::Square::new(material, is_open, cell));
                (sprite, camera.place(area::between(cell, cell)))
            };
            let color =
                materials::tint(material, look.color(species), cell, self.glow.heat(at), time);
            let color = match other == species {
                true => color,
                false => color.lerp_to_gamma(look.color(other), 0.5),
            };
            mesh.add_rect_with_uv(place, sheet.place_of(sprite), color);
            if has_glyphs {
                let ink = glyphs::ink_on(color);
                let place = if camera.is_hexagonal { place.scale_from_center(0.8) } else { place };
                mesh.add_rect_with_uv(
                    place,
                    sheet.place_of(Sprite::Glyph(glyphs::of(species))),
                    ink,
                );
            }
        }
        mesh
    }
}
