//! The world's cells, as a texture for each chunk in view.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};
use lifepool_protocol::codec::{CHUNK_SIDE, CHUNK_TILES, OwnedTiles, TILE_SIDE};
use lifepool_protocol::{Area, Pane, Replica, Size, common::area};

use super::calm::{Calm, shade};
use super::camera::Camera;

const COARSEST_LEVEL: u32 = CHUNK_SIDE.ilog2();

/// A change of any of these makes every texture stale.
#[derive(Default, PartialEq)]
struct Style {
    world: Size,
    colors: Vec<Color32>,
    /// A dot stands for `1 << level` cells each way.
    level: u32,
    /// The level of the chunks, from which the dots are made.
    sent_level: u8,
    hold: Option<u8>,
}

struct ChunkTexture {
    tiles: Arc<OwnedTiles>,
    texture: TextureHandle,
    calm: Option<Calm>,
    /// It has blends, which must be looked at in each generation until they end.
    is_holding: bool,
}

#[derive(Default)]
pub(crate) struct CellLayer {
    style: Style,
    generation: u64,
    chunks: HashMap<(u32, u32), ChunkTexture>,
}

impl CellLayer {
    /// Draws the pane of one `window`. `hold` turns calm mode on.
    pub(crate) fn paint(
        &mut self,
        painter: &Painter,
        camera: Camera,
        (replica, window): (&Replica, usize),
        colors: &[Color32],
        hold: Option<u8>,
    ) {
        // A dot is never smaller than a pixel, so a lone cell stays visible.
        let level = ((-camera.scale.log2()).ceil().max(0.0) as u32).min(COARSEST_LEVEL);
        let pane = replica.panes().get(window).or(replica.panes().first());
        let sent_level = pane.map_or(0, |pane| pane.level);
        let level = level.max(sent_level.into());
        let style = Style { world: replica.size(), colors: colors.into(), level, sent_level, hold };
        if style != self.style {
            (self.style, self.chunks) = (style, HashMap::new());
        }
        let advanced =
            std::mem::replace(&mut self.generation, replica.generation()) != self.generation;
        let world = area::whole(replica.size());
        let painter = painter.with_clip_rect(camera.place(world));
        painter.rect_filled(camera.place(world), 0, colors.first().copied().unwrap_or_default());

        let mut before = std::mem::take(&mut self.chunks);
        let Some(visible) = area::overlap(world, camera.cells_in(painter.clip_rect())) else {
            return;
        };
        for (x, y) in Pane::over(visible, sent_level).places() {
            let origin = replica.origin(sent_level);
            let Some(tiles) = replica.chunk(sent_level, origin + x, origin + y) else { continue };
            let is_current =
                |it: &ChunkTexture| Arc::ptr_eq(&it.tiles, tiles) && !(advanced && it.is_holding);
            let shown = match before.remove(&(x, y)) {
                Some(shown) if is_current(&shown) => shown,
                stale => self.redraw(&painter, (x, y), tiles, stale, advanced),
            };
            let [width, height] = shown.texture.resolution().map(|dots| (dots as u32) << level);
            let [left, top] = [x, y].map(|chunk| ((chunk * CHUNK_SIDE) << sent_level) as i32);
            let cells = Area { x: left, y: top, width, height };
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(shown.texture.id(), camera.place(cells), whole, Color32::WHITE);
            self.chunks.insert((x, y), shown);
        }
    }

    fn redraw(
        &self,
        painter: &Painter,
        (x, y): (u32, u32),
        tiles: &Arc<OwnedTiles>,
        stale: Option<ChunkTexture>,
        advanced: bool,
    ) -> ChunkTexture {
        let Style { world, ref colors, level, sent_level, hold } = self.style;
        let span = CHUNK_SIDE << sent_level;
        let side = |index: u32, cells: u32| (cells - index * span).min(span).div_ceil(1 << level);
        let size = [side(x, world.width), side(y, world.height)].map(|dots| dots as usize);
        let dots = dots(tiles, size, level - u32::from(sent_level));
        let (texture, calm) = stale.map_or((None, None), |shown| (Some(shown.texture), shown.calm));

        let mut calm = hold.map(|_| calm.unwrap_or_else(|| Calm::new(&dots)));
        let is_holding =
            calm.as_mut().zip(hold).is_some_and(|(calm, hold)| calm.update(&dots, hold, advanced));
        let color = |species: usize| colors.get(species).copied().unwrap_or_default();
        let shades: [Color32; 256] =
            std::array::from_fn(|it| color(it & 15).lerp_to_gamma(color(it >> 4), 0.5));
        let pixels = match &calm {
            Some(calm) => calm.shades.iter().map(|it| shades[usize::from(*it)]).collect(),
            None => dots.iter().map(|it| shades[usize::from(shade(*it, *it))]).collect(),
        };
        let image = ColorImage::new(size, pixels);
        let texture = match texture {
            Some(mut texture) => {
                texture.set(image, TextureOptions::NEAREST);
                texture
            }
            None => painter.ctx().load_texture("cells", image, TextureOptions::NEAREST),
        };
        ChunkTexture { tiles: tiles.clone(), texture, calm, is_holding }
    }
}

/// The highest species among the cells of each dot, row by row.
fn dots(tiles: &OwnedTiles, [width, height]: [usize; 2], level: u32) -> Vec<u8> {
    let (side, across) = (TILE_SIDE as usize, CHUNK_TILES as usize);
    let mut dots = vec![0; width * height];
    for (index, planes) in tiles.iter().enumerate().filter(|(_, planes)| !planes.is_empty()) {
        let (left, top) = (index % across * side, index / across * side);
        for row in (0..side).take_while(|row| (top + row) >> level < height) {
            let line = &mut dots[((top + row) >> level) * width..][..width];
            let mut used = planes.iter().fold(0, |all, plane| all | plane[row]);
            while used != 0 {
                let column = used.trailing_zeros() as usize;
                used &= used - 1;
                let bits = planes.iter().rev().map(|plane| (plane[row] >> column & 1) as u8);
                let species = bits.fold(0, |high, bit| high << 1 | bit);
                if let Some(dot) = line.get_mut((left + column) >> level) {
                    *dot = species.max(*dot);
                }
            }
        }
    }
    dots
}
