//! A thumbnail as a large picture.

use std::error::Error;
use std::io::Cursor;

use lifepool_protocol::{ErrorCode, Refusal, Size};

/// Beside a thumbnail of another shape.
const MARGIN: [u8; 3] = [0x07, 0x08, 0x0c];

/// A PNG of `size`, with the whole thumbnail as large as it fits in the middle.
pub fn enlarge_thumbnail(thumbnail: &[u8], size: Size) -> Result<Vec<u8>, Refusal> {
    enlarge(thumbnail, size).map_err(|error| {
        ErrorCode::Internal.because(format!("The picture cannot be made: {error}."))
    })
}

fn enlarge(thumbnail: &[u8], Size { width, height }: Size) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut decoder = png::Decoder::new(Cursor::new(thumbnail));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info()?;
    let mut dots = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    let small = reader.next_frame(&mut dots)?;

    let scale = (width as f32 / small.width as f32).min(height as f32 / small.height as f32);
    // The dot under a pixel, along one side.
    let dot = |pixel: u32, pixels: u32, dots: u32| {
        let at = (pixel as f32 + 0.5 - pixels as f32 / 2.0) / scale + dots as f32 / 2.0;
        (0.0..dots as f32).contains(&at).then_some(at as usize)
    };
    let columns: Vec<_> = (0..width).map(|x| dot(x, width, small.width)).collect();
    let mut pixels = Vec::new();
    for row in (0..height).map(|y| dot(y, height, small.height)) {
        for column in &columns {
            let start =
                row.zip(*column).map(|(y, x)| y * small.line_size + x * small.color_type.samples());
            pixels.extend_from_slice(start.and_then(|at| dots.get(at..at + 3)).unwrap_or(&MARGIN));
        }
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    // Most rows repeat the one above.
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
