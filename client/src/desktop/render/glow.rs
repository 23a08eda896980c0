//! The light around cells, and the trail that they leave.

use eframe::egui::{Color32, ColorImage, Context, Painter, TextureHandle, TextureOptions};
use lifepool_protocol::{Area, Material};

use super::shapes::{WHOLE_TEXTURE, quad};
use super::{camera::Camera, cells::Look, materials};

const FADE_SECONDS: f64 = 0.5;
/// The most that light shifts empty space towards its colour. Below a half, it is never a cell.
const STRONGEST: f32 = 0.45;
/// White or black life would leave a grey smudge, so it sheds light of this colour instead.
const COLORLESS_AURA: Color32 = Color32::from_rgb(70, 170, 255);
/// The most by which the channels of a colourless colour differ.
const COLORLESS_SPREAD: u8 = 40;

#[derive(Clone, Copy, Default)]
struct Trace {
    species: u8,
    /// The species that last came or went.
    source: u8,
    /// How recently that was, from 1 down to 0.
    heat: f32,
}

#[derive(Default)]
pub(super) struct Glow {
    area: Option<Area>,
    traces: Vec<Trace>,
    updated: f64,
    is_fading: bool,
    light: Option<TextureHandle>,
}

impl Glow {
    pub(super) fn is_fading(&self) -> bool {
        self.is_fading
    }

    /// Of a cell of the latest area, counted row by row.
    pub(super) fn heat(&self, at: usize) -> f32 {
        self.traces.get(at).map_or(0.0, |trace| trace.heat)
    }

    /// Only the changes of a world that has `advanced` are births and deaths.
    pub(super) fn update(
        &mut self,
        ctx: &Context,
        look: &Look,
        (area, cells): (Area, &[u8]),
        advanced: bool,
        is_calm: bool,
    ) {
        let glows = Vec::from_iter((0..=u8::MAX).map(|it| materials::glow(look.material(it))));
        if is_calm || glows.iter().all(|glow| *glow == [0.0; 3]) {
            *self = Self::default();
            return;
        }
        if self.area.replace(area) != Some(area) {
            let at_rest = |&species| Trace { species, source: species, heat: 0.0 };
            self.traces = cells.iter().map(at_rest).collect();
        }
        let fade =
            ((ctx.time() - std::mem::replace(&mut self.updated, ctx.time())) / FADE_SECONDS) as f32;
        for (trace, &species) in self.traces.iter_mut().zip(cells) {
            if species == trace.species {
                trace.heat = (trace.heat - fade).max(0.0);
            } else {
                let source = if species > 0 { species } else { trace.species };
                *trace = Trace { species, source, heat: u8::from(advanced).into() };
            }
        }
        self.is_fading = self.traces.iter().any(|trace| trace.heat > 0.0);

        let auras = Vec::from_iter((0..=u8::MAX).map(|species| aura(look, species)));
        let shed = |&Trace { species, source, heat }: &Trace| {
            let [steady, birth, trail] = glows[usize::from(source)];
            let strength = match species {
                0 => trail * heat * heat,
                _ => steady + (birth - steady) * heat * heat * heat,
            };
            match strength > 0.0 {
                true => auras[usize::from(source)].gamma_multiply(STRONGEST * strength),
                false => Color32::TRANSPARENT,
            }
        };
        let size = [area.width, area.height].map(|side| side as usize);
        let image = ColorImage::new(size, blurred(self.traces.iter().map(shed).collect(), size[0]));
        match &mut self.light {
            Some(light) => light.set(image, TextureOptions::LINEAR),
            None => self.light = Some(ctx.load_texture("glow", image, TextureOptions::LINEAR)),
        }
    }

    pub(super) fn paint(&self, painter: &Painter, camera: Camera) {
        if let Some((light, area)) = self.light.as_ref().zip(self.area) {
            painter.add(quad(light.id(), camera.corners(area), WHOLE_TEXTURE, Color32::WHITE));
        }
    }
}

fn aura(look: &Look, species: u8) -> Color32 {
    let color = look.color(species);
    let [r, g, b, _] = color.to_array();
    let is_colorless = r.max(g).max(b) - r.min(g).min(b) < COLORLESS_SPREAD;
    if is_colorless && look.material(species) == Material::Life { COLORLESS_AURA } else { color }
}

/// Each pixel keeps half of its light and gives a quarter to either side, across and then down.
fn blurred(pixels: Vec<Color32>, width: usize) -> Vec<Color32> {
    // A channel in each quarter of the number, so that all four are added at once.
    let spread =
        |it: Color32| it.to_array().into_iter().fold(0, |all, it| all << 16 | u64::from(it));
    let mut light: Vec<u64> = pixels.into_iter().map(spread).collect();
    for (step, line) in [(1, width), (width, light.len())] {
        let before = light.clone();
        for (at, sum) in light.iter_mut().enumerate() {
            let earlier = if at % line >= step { at - step } else { at };
            let later = if at % line + step < line { at + step } else { at };
            *sum += before[earlier] + before[at] + before[later];
        }
    }
    let gather = |sum: u64| {
        let channel = |shift: u32| (sum >> (shift + 4)) as u8;
        Color32::from_rgba_premultiplied(channel(48), channel(32), channel(16), channel(0))
    };
    light.into_iter().map(gather).collect()
}
