//! Thumbnails, fetched as they come into view.

use std::collections::HashMap;
use std::io::Cursor;

use eframe::egui::{ColorImage, Context, TextureFilter, TextureHandle, TextureOptions};
use image::{ImageFormat, ImageReader, Limits};

use super::{api::Api, task::Task};

const MOST_AT_ONCE: usize = 4;
const MOST_KEPT: usize = 256;
const LONGEST_SIDE: u32 = 1024;

#[derive(Default)]
pub(crate) struct Thumbnails {
    /// Nothing stands for one that could not be had.
    fetched: HashMap<String, Option<TextureHandle>>,
    fetching: HashMap<String, Task<anyhow::Result<ColorImage>>>,
}

impl Thumbnails {
    pub(crate) fn get(&mut self, ctx: &Context, api: &Api, path: &str) -> Option<TextureHandle> {
        self.collect(ctx);
        if let Some(picture) = self.fetched.get(path) {
            return picture.clone();
        }
        if self.fetching.len() < MOST_AT_ONCE && !self.fetching.contains_key(path) {
            let (api, route) = (api.clone(), path.to_owned());
            self.fetching.insert(path.into(), Task::start(ctx, move || decode(&api.file(&route)?)));
        }
        None
    }

    fn collect(&mut self, ctx: &Context) {
        if self.fetched.len() >= MOST_KEPT {
            self.fetched.clear();
        }
        self.fetching.retain(|path, task| {
            let Some(outcome) = task.poll() else { return true };
            let options =
                TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
            let texture = outcome.ok().map(|image| ctx.load_texture(path, image, options));
            self.fetched.insert(path.clone(), texture);
            false
        });
    }
}

fn decode(png: &[u8]) -> anyhow::Result<ColorImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    reader.limits(limits);
    let image = reader.decode()?.into_rgba8();
    let size = [image.width(), image.height()].map(|side| side as usize);
    Ok(ColorImage::from_rgba_unmultiplied(size, &image))
}
