//! Successive scenes as a GIF.

use lifepool_protocol::common::area::{around, whole};
use lifepool_protocol::limits::MAX_GIF_FRAMES;
use lifepool_protocol::{Area, ErrorCode, Refusal};

use super::picture::{Projection, colors};
use crate::scene::Scene;

const MAX_SIDE: u32 = 1024;
/// No further picture is added to a file of this size.
const MAX_BYTES: usize = 64 << 20;

/// A looping GIF in the making.
pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    projection: Projection,
    /// That of the first picture.
    palette: Vec<u8>,
    /// In hundredths of a second.
    delay: u16,
}

fn failed(error: impl std::fmt::Display) -> Refusal {
    ErrorCode::Internal.because(format!("The GIF cannot be made: {error}."))
}

impl Animation {
    /// How many generations apart pictures are, for an animation of `generations` after its first picture.
    /// That is `every` if it is given, or else as few as the limit allows.
    pub fn spacing(generations: u64, every: Option<u64>) -> Result<u64, Refusal> {
        let least = generations.div_ceil(u64::from(MAX_GIF_FRAMES) - 1).max(1);
        match every {
            Some(every) if every < least => Err(ErrorCode::OutOfRange.because(format!(
                "A GIF has {MAX_GIF_FRAMES} pictures at most: take one every {least} generations or more."
            ))),
            _ => Ok(every.unwrap_or(least)),
        }
    }

    /// An animation of `area`, or of all of `scene`, with no picture yet. Each shows for `delay_ms`.
    pub fn new(scene: &Scene, area: Option<Area>, delay_ms: u32) -> Result<Self, Refusal> {
        let area =
            scene.part_inside(area.unwrap_or(around(whole(scene.grid.size()), scene.frame())))?;
        Self::start(scene, area, Projection::fitting(area, MAX_SIDE), delay_ms)
    }

    /// The same of all of `scene`, with one pixel for each cell.
    #[doc(hidden)]
    pub fn unscaled(scene: &Scene, delay_ms: u32) -> Result<Self, Refusal> {
        Self::start(scene, whole(scene.grid.size()), Projection::unscaled(scene), delay_ms)
    }

    fn start(
        scene: &Scene,
        area: Area,
        projection: Projection,
        delay_ms: u32,
    ) -> Result<Self, Refusal> {
        let (width, height) = projection.size();
        let palette = colors(scene.laws.rules.palette());
        let mut encoder =
            gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let credit = scene.credits.of_part(area).of_all().to_lines(["", "By ", ""]);
        if !credit.is_empty() {
            let comment = gif::Extension::Comment.into();
            encoder.write_raw_extension(comment, &[credit.as_bytes()]).map_err(failed)?;
        }
        // Browsers slow anything shorter than this down.
        Ok(Self {
            encoder,
            projection,
            palette,
            delay: (delay_ms.saturating_add(5) / 10).clamp(2, 6000) as u16,
        })
    }

    /// The size of the file so far.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        self.encoder.get_ref().len()
    }

    /// Adds the next picture.
    pub fn add(&mut self, scene: &Scene) -> Result<(), Refusal> {
        if self.bytes() > MAX_BYTES {
            let message = format!(
                "The GIF would pass {} MiB. Choose less of the world or of time.",
                MAX_BYTES >> 20
            );
            return Err(ErrorCode::TooLarge.because(message));
        }
        let (width, height) = self.projection.size();
        let mut frame = gif::Frame::from_indexed_pixels(
            width as u16,
            height as u16,
            self.projection.pixels(&scene.grid),
            None,
        );
        frame.palette = Some(colors(scene.laws.rules.palette())).filter(|it| *it != self.palette);
        frame.delay = self.delay;
        self.encoder.write_frame(&frame).map_err(failed)
    }

    /// The file.
    pub fn finish(self) -> Result<Vec<u8>, Refusal> {
        self.encoder.into_inner().map_err(failed)
    }
}
