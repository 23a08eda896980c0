//! Scenes as pixels.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use lifepool_protocol::common::area;
use lifepool_protocol::{Area, Edges, Palette};

use crate::grid::Grid;
use crate::pattern::{PNG_CHUNK, PNG_KEYWORD};
use crate::pyramid::Pyramid;
use crate::scene::{Physics, Scene};

const THUMBNAIL_SIDE: u32 = 384;
const EXPORT_SIDE: u32 = 4096;
/// A small world is enlarged towards this, but no cell beyond [`LARGEST_CELL`] pixels.
const COMFORTABLE_SIDE: u32 = 800;
const LARGEST_CELL: u32 = 16;
/// Pillow refuses a picture with a text chunk that unpacks to more, and libpng limits chunks too.
const MAX_CHUNK_BYTES: usize = 1 << 20;

/// How an area's cells map to pixels.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    area: Area,
    /// At most one of these two is above 1.
    cells_per_pixel: u32,
    pixels_per_cell: u32,
}

impl Projection {
    pub(super) fn fitting(area: Area, max_side: u32) -> Self {
        let side = area.width.max(area.height);
        let pixels_per_cell = (COMFORTABLE_SIDE.min(max_side) / side).clamp(1, LARGEST_CELL);
        Self { area, cells_per_pixel: side.div_ceil(max_side), pixels_per_cell }
    }

    pub(super) fn unscaled(scene: &Scene) -> Self {
        Self { area: area::whole(scene.grid.size()), cells_per_pixel: 1, pixels_per_cell: 1 }
    }

    pub(super) fn size(self) -> (u32, u32) {
        let pixels = |cells: u32| cells.div_ceil(self.cells_per_pixel) * self.pixels_per_cell;
        (pixels(self.area.width), pixels(self.area.height))
    }

    /// The species under each pixel, row by row.
    pub(super) fn pixels(self, grid: &Grid) -> Vec<u8> {
        if grid.is_endless() && self.cells_per_pixel > 1 {
            return self.pixels_from_cells(grid);
        }
        let (Area { x, y, width, height }, zoom) = (self.area, self.pixels_per_cell as usize);
        let cells = |start: i32, length: u32| {
            let offsets = (0..length).step_by(self.cells_per_pixel as usize);
            offsets.map(move |offset| start.wrapping_add_unsigned(offset))
        };
        let mut pixels = Vec::new();
        for y in cells(y, height) {
            let start = pixels.len();
            pixels.extend(
                cells(x, width).flat_map(|x| std::iter::repeat_n(grid.get_at([x, y]), zoom)),
            );
            let row = start..pixels.len();
            (1..zoom).for_each(|_| pixels.extend_from_within(row.clone()));
        }
        pixels
    }

    /// For a plane that is mostly empty, where samples would miss its cells.
    fn pixels_from_cells(self, grid: &Grid) -> Vec<u8> {
        let (width, height) = self.size();
        let mut pixels = vec![0; (width * height) as usize];
        for (x, y, length, species) in grid.runs() {
            let run = Area { x, y, width: length.into(), height: 1 };
            let Some(run) = area::overlap(run, self.area) else { continue };
            let (left, top) = (run.x.abs_diff(self.area.x), run.y.abs_diff(self.area.y));
            let row = &mut pixels[(top / self.cells_per_pixel * width) as usize..];
            let [first, last] =
                [left, left + run.width - 1].map(|x| (x / self.cells_per_pixel) as usize);
            row[first..=last].fill(species);
        }
        pixels
    }
}

/// Red, green and blue of each species.
pub(super) fn colors(palette: &Palette) -> Vec<u8> {
    let rgb = |color: &str| {
        let [_, rgb @ ..] = u32::from_str_radix(&color[1..], 16).unwrap_or(0).to_be_bytes();
        rgb
    };
    palette.species.iter().flat_map(|species| rgb(&species.color)).collect()
}

pub(super) fn export(scene: &Scene) -> Vec<u8> {
    // Single samples of a huge, sparse plane would miss all its cells.
    let shown = if scene.grid.is_endless() { &scene.dots_within(EXPORT_SIDE) } else { scene };
    png(shown, Projection::fitting(shown.frame(), EXPORT_SIDE), Some(scene.to_rle()))
}

impl Scene {
    /// A small PNG, with a pixel for each cell or for each few. It shows how dense each region is,
    /// and lone cells too.
    pub fn thumbnail(&self) -> Vec<u8> {
        let dots = self.thumbnail_dots();
        png(&dots, Projection::unscaled(&dots), None)
    }

    /// It with one cell for each pixel of its thumbnail.
    #[doc(hidden)]
    pub fn thumbnail_dots(&self) -> Self {
        self.dots_within(THUMBNAIL_SIDE)
    }

    /// A bounded scene with a cell for each dot of a picture that is about `side` dots wide at most.
    fn dots_within(&self, side: u32) -> Self {
        let frame = match (self.laws.edges, area::whole(self.grid.size())) {
            (Edges::Endless, home) => area::around(home, self.frame()),
            _ => self.frame(),
        };
        let level = frame.width.max(frame.height).div_ceil(side).next_power_of_two().ilog2();
        let mut pyramid = Pyramid::keeping_density();
        pyramid.show(&self.grid);
        let [first, last] = [[frame.x, frame.y], area::end(frame).map(|end| end - 1)]
            .map(|it| it.map(|at| at >> level));
        let grid = pyramid.level(level as u8).cut_out(area::between(first, last));
        Self { grid, laws: Physics { edges: Edges::Dead, ..self.laws.clone() }, ..self.clone() }
    }
}

fn png(scene: &Scene, projection: Projection, rle: Option<String>) -> Vec<u8> {
    try_png(scene, projection, rle)
        .expect("the text is ASCII, the pixels match the header, and it all goes to memory")
}

fn try_png(
    scene: &Scene,
    projection: Projection,
    rle: Option<String>,
) -> Result<Vec<u8>, png::EncodingError> {
    let (mut file, mut packed) = (Vec::new(), Vec::new());
    let (width, height) = projection.size();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colors(scene.laws.rules.palette()));
    if let Some(rle) = rle {
        if rle.len() >= MAX_CHUNK_BYTES || !rle.is_ascii() {
            let mut gzip = GzEncoder::new(&mut packed, Compression::fast());
            gzip.write_all(rle.as_bytes())?;
            gzip.finish()?;
        }
        // Version 0.1.0 reads only this chunk, which cannot hold every character of a comment.
        if rle.len() < MAX_CHUNK_BYTES {
            let ascii = rle.replace(|it: char| !it.is_ascii(), "?");
            encoder.add_ztxt_chunk(PNG_KEYWORD.into(), ascii)?;
        }
    }
    let mut writer = encoder.write_header()?;
    for piece in packed.chunks(MAX_CHUNK_BYTES) {
        writer.write_chunk(png::chunk::ChunkType(PNG_CHUNK), piece)?;
    }
    writer.write_image_data(&projection.pixels(&scene.grid))?;
    writer.finish()?;
    Ok(file)
}
