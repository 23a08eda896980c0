//! Small pictures of worlds.

use bytes::Bytes;
use lifepool_engine::Scene;

const MAX_SIDE: u32 = 384;

/// A PNG with a pixel for each cell, or for each few cells of a large world.
pub(crate) fn render(Scene { grid, laws, .. }: &Scene) -> Bytes {
    let size = grid.size();
    let scale = size.width.max(size.height).div_ceil(MAX_SIDE);
    let (width, height) = (size.width.div_ceil(scale), size.height.div_ceil(scale));
    let row = |y| (0..width).map(move |x| grid.get(x * scale, y * scale));
    let pixels: Vec<u8> = (0..height).flat_map(row).collect();
    let colors = laws.rules.palette().species.iter().flat_map(|species| {
        let [_, rgb @ ..] = u32::from_str_radix(&species.color[1..], 16).unwrap_or(0).to_be_bytes();
        rgb
    });

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colors.collect::<Vec<_>>());
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels))
        .expect("the pixels match the header, and go to memory");
    file.into()
}
