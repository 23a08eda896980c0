//! Cells as flat squares: a texture for each chunk in view.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, Vec2};
use lifepool_protocol::codec::{CHUNK_SIDE, CHUNK_TILES, OwnedTiles, TILE_SIDE};
use lifepool_protocol::{Area, Pane, common::area};

use super::shapes::{WHOLE_TEXTURE, quad};
use super::{
    calm::Calm, camera::Camera, camera::Point, camera::point, cells::Cells, viewport::WorldShape,
};

/// A chunk shrinks to one dot after this many levels.
const CHUNK_LEVELS: u32 = CHUNK_SIDE.ilog2();
/// No screen shows more. A pane that is far too fine is only there until the next one comes.
const MOST_CHUNKS: usize = 4096;
/// Where no more dots than this are in view, each is drawn so many pixels wide, or it would be lost.
const MOST_LONE_DOTS: usize = 400;
const LONE_DOT: f32 = 3.0;

/// A change of any of these makes every texture stale.
#[derive(Default, PartialEq)]
struct Style {
    world: WorldShape,
    colors: Vec<Color32>,
    /// A dot stands for `1 << level` cells each way.
    level: u32,
    /// The level of the chunks, from which the dots are made.
    sent_level: u32,
    hold: Option<u8>,
}

struct ChunkTexture {
    tiles: Arc<OwnedTiles>,
    texture: TextureHandle,
    calm: Option<Calm>,
    /// It has blends, which must be looked at in each generation until they end.
    is_holding: bool,
    /// The middle and the colour of each dot, up to one more than count as lone.
    first_dots: Vec<(Point, Color32)>,
}

#[derive(Default)]
pub(super) struct ChunkLayer {
    style: Style,
    generation: u64,
    chunks: HashMap<(u32, u32), ChunkTexture>,
}

impl ChunkLayer {
    pub(super) fn paint(
        &mut self,
        painter: &Painter,
        camera: Camera,
        cells: &Cells,
        visible: Area,
    ) {
        let Cells { replica, world, look, pane, hold, .. } = *cells;
        let sent_level = u32::from(pane.level);
        // A dot is never smaller than a pixel, so a lone cell stays visible.
        let level =
            ((-camera.scale.log2()).ceil() as u32).clamp(sent_level, sent_level + CHUNK_LEVELS);
        let style = Style { world, colors: look.colors.clone(), level, sent_level, hold };
        if style != self.style {
            (self.style, self.chunks) = (style, HashMap::new());
        }
        let advanced =
            std::mem::replace(&mut self.generation, replica.generation()) != self.generation;
        let mut before = std::mem::take(&mut self.chunks);
        let over = if world.is_endless { Pane::over_endless } else { Pane::over };
        let (origin, span) = (replica.origin(pane.level), CHUNK_SIDE << sent_level);
        for (x, y) in shared_places(over(visible, pane.level), pane).take(MOST_CHUNKS) {
            let Some(tiles) = replica.chunk(pane.level, x, y) else { continue };
            let [left, top] =
                [x, y].map(|chunk| chunk.wrapping_sub(origin).wrapping_mul(span) as i32);
            let whole = Area { x: left, y: top, width: span, height: span };
            let Some(covered) = area::overlap(whole, world.reach()) else { continue };
            let is_current =
                |it: &ChunkTexture| Arc::ptr_eq(&it.tiles, tiles) && !(advanced && it.is_holding);
            let shown = match before.remove(&(x, y)) {
                Some(shown) if is_current(&shown) => shown,
                stale => self.redraw(painter, covered, tiles, stale, advanced),
            };
            // The last dots may stand for fewer cells than the others.
            let [across, down] =
                shown.texture.resolution().map(|dots| ((dots as u64) << level) as f32);
            let (right, bottom) = (covered.width as f32 / across, covered.height as f32 / down);
            let from = WHOLE_TEXTURE.map(|it| (it.x * right, it.y * bottom).into());
            painter.add(quad(shown.texture.id(), camera.corners(covered), from, Color32::WHITE));
            self.chunks.insert((x, y), shown);
        }
        let dots = self.chunks.values().flat_map(|chunk| &chunk.first_dots);
        if camera.scale < 1.0 && dots.clone().count() <= MOST_LONE_DOTS {
            for (at, color) in dots {
                let size = Vec2::splat(LONE_DOT / camera.ratio);
                painter.rect_filled(Rect::from_center_size(camera.to_screen(*at), size), 0, *color);
            }
        }
    }

    fn redraw(
        &self,
        painter: &Painter,
        covered: Area,
        tiles: &Arc<OwnedTiles>,
        stale: Option<ChunkTexture>,
        advanced: bool,
    ) -> ChunkTexture {
        let Style { ref colors, level, sent_level, hold, .. } = self.style;
        let size = [covered.width, covered.height].map(|cells| cells.div_ceil(1 << level) as usize);
        let dots = dots(tiles, size, level - sent_level);
        let (texture, calm) = stale.map_or((None, None), |shown| (Some(shown.texture), shown.calm));

        let mut calm = hold.map(|_| calm.unwrap_or_else(|| Calm::new(&dots)));
        let is_holding =
            calm.as_mut().zip(hold).is_some_and(|(calm, hold)| calm.update(&dots, hold, advanced));
        let color = |species: u8| colors.get(usize::from(species)).copied().unwrap_or_default();
        let blend = |&[species, other]: &[u8; 2]| match species == other {
            true => color(species),
            false => color(species).lerp_to_gamma(color(other), 0.5),
        };
        let middle = |dot: usize| (dot as f64 + 0.5) * f64::from(1_u32 << level);
        let filled =
            dots.iter().enumerate().filter(|(_, species)| **species > 0).take(MOST_LONE_DOTS + 1);
        let place = |at| point(covered.x, covered.y) + [middle(at % size[0]), middle(at / size[0])];
        let first_dots = filled.map(|(at, species)| (place(at), color(*species))).collect();
        let pixels = match &calm {
            Some(calm) => calm.shades.iter().map(blend).collect(),
            None => dots.into_iter().map(color).collect(),
        };
        let image = ColorImage::new(size, pixels);
        let texture = match texture {
            Some(mut texture) => {
                texture.set(image, TextureOptions::NEAREST);
                texture
            }
            None => painter.ctx().load_texture("cells", image, TextureOptions::NEAREST),
        };
        ChunkTexture { tiles: tiles.clone(), texture, calm, is_holding, first_dots }
    }
}

fn shared_places(a: Pane, b: Pane) -> impl Iterator<Item = (u32, u32)> {
    let columns = a.x.max(b.x)..(a.x + a.columns).min(b.x + b.columns);
    let rows = a.y.max(b.y)..(a.y + a.rows).min(b.y + b.rows);
    let rows = rows.take(if columns.is_empty() { 0 } else { MOST_CHUNKS });
    rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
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
