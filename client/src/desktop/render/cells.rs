//! The world's cells, drawn in as much detail as there is room for.

use eframe::egui::{Color32, Painter};
use lifepool_protocol::codec::{CHUNK_SIDE, CHUNK_TILES, TILE_SIDE, species_at};
use lifepool_protocol::{Area, Material, Pane, Replica, common::area};

use super::{camera::Camera, chunks::ChunkLayer, shapes::fill_cells};
use super::{sprites::SpriteLayer, viewport::WorldShape};

/// How a world's species are drawn. The lists go by their numbers.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Look {
    pub(crate) colors: Vec<Color32>,
    /// It is empty for flat cells.
    pub(crate) materials: Vec<Material>,
    pub(crate) has_glyphs: bool,
}

impl Look {
    pub(super) fn color(&self, species: u8) -> Color32 {
        self.colors.get(usize::from(species)).copied().unwrap_or_default()
    }

    pub(super) fn material(&self, species: u8) -> Material {
        let named = self.materials.get(usize::from(species)).filter(|_| species > 0);
        named.copied().filter(|it| *it != Material::Unknown).unwrap_or_default()
    }
}

/// What there is to draw.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    pub(crate) replica: &'a Replica,
    /// Grows whenever the replica changes.
    pub(crate) revision: u64,
    pub(crate) pane: Pane,
    pub(crate) world: WorldShape,
    pub(crate) look: &'a Look,
    /// Turns calm mode on.
    pub(crate) hold: Option<u8>,
}

#[derive(Default)]
pub(crate) struct CellLayer {
    chunks: ChunkLayer,
    sprites: SpriteLayer,
}

impl CellLayer {
    pub(crate) fn paint(&mut self, painter: &Painter, camera: Camera, cells: &Cells) {
        let on_screen = camera.cells_in(painter.clip_rect());
        let Some(visible) = area::overlap(cells.world.reach(), on_screen) else { return };
        fill_cells(painter, camera, visible, cells.look.color(0));
        if SpriteLayer::suits(camera, cells, visible) {
            self.chunks = ChunkLayer::default();
            self.sprites.paint(painter, camera, cells, visible);
        } else {
            self.sprites = SpriteLayer::default();
            self.chunks.paint(painter, camera, cells, visible);
        }
    }
}

/// The species of each cell, row by row. What is not held at full detail counts as empty.
pub(crate) fn read_cells(replica: &Replica, cells: Area) -> Vec<u8> {
    let mut species = Vec::with_capacity(cells.width as usize * cells.height as usize);
    let chunk_of =
        |at: i32| replica.origin(0).wrapping_add_signed(at.div_euclid(CHUNK_SIDE as i32));
    let [right, bottom] = area::end(cells);
    for y in cells.y..bottom {
        let mut x = cells.x;
        while x < right {
            let end = right.min((x | (TILE_SIDE as i32 - 1)) + 1);
            let [column, row] = [x, y].map(|at| at as u32 / TILE_SIDE % CHUNK_TILES);
            let chunk = replica.chunk(0, chunk_of(x), chunk_of(y));
            match chunk.map(|tiles| &tiles[(row * CHUNK_TILES + column) as usize]) {
                Some(tile) if !tile.is_empty() => {
                    species.extend((x..end).map(|x| species_at(tile, x as u32, y as u32)));
                }
                _ => species.resize(species.len() + (end - x) as usize, 0),
            }
            x = end;
        }
    }
    species
}
