//! From the windows that a client asks for to the panes that it is sent.

use std::time::Duration;

use lifepool_protocol::common::area;
use lifepool_protocol::limits::{MAX_ENDLESS_LEVEL, MAX_LEVEL, MAX_WINDOWS};
use lifepool_protocol::{Area, ErrorCode, Pane, Refusal, Size, Window};
use tokio::time::Instant;

/// The dots around a window that are sent too, so that a pan shows no gap.
const MARGIN: u32 = 32;
/// A world of so few chunks is sent whole, which lets all its viewers share every frame.
const FEW_CHUNKS: u32 = 4;
/// The most levels that a slow link takes from a picture.
const MOST_BLUR: u8 = 4;
/// How often a finer level is tried for a slow link.
const SHARPEN_EVERY: Duration = Duration::from_secs(1);

/// One for each window.
pub(super) type Panes = [Option<Pane>; MAX_WINDOWS];

/// Where a world's cells are.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) size: Size,
    pub(super) is_endless: bool,
    /// The box around the cells of an endless world.
    pub(super) bounds: Option<Area>,
}

#[derive(Default)]
pub(crate) struct Subscription {
    windows: [Option<Window>; MAX_WINDOWS],
    /// It never changes, as a replica has one version of each chunk.
    pub(super) density: bool,
    /// The levels that are added for a slow link.
    blur: u8,
    sharpened: Option<Instant>,
}

impl Subscription {
    pub(crate) fn to(windows: &[Window]) -> Result<Self, Refusal> {
        let mut subscription = Self::default();
        subscription.change(windows).map(|()| subscription)
    }

    /// At full detail.
    pub(crate) fn to_everything() -> Self {
        let windows = std::array::from_fn(|index| (index == 0).then(Window::default));
        Self { windows, ..Self::default() }
    }

    pub(crate) fn with_density(self, density: bool) -> Self {
        Self { density, ..self }
    }

    pub(super) fn change(&mut self, windows: &[Window]) -> Result<(), Refusal> {
        if windows.len() > MAX_WINDOWS {
            let message = format!("A client has {MAX_WINDOWS} windows at most.");
            return Err(ErrorCode::OutOfRange.because(message));
        }
        self.windows = std::array::from_fn(|index| windows.get(index).copied());
        Ok(())
    }

    /// Makes frames, ever coarser, until one `weighs` at most `most` bytes or none is coarser.
    pub(super) fn fit<F>(
        &mut self,
        (world, most, now): (Extent, usize, Instant),
        mut make: impl FnMut(Panes) -> F,
        weigh: impl Fn(&F) -> usize,
    ) -> F {
        let before = self.blur;
        if most == usize::MAX {
            self.blur = 0;
        } else if self.sharpened.is_none_or(|last| now >= last + SHARPEN_EVERY) {
            (self.blur, self.sharpened) = (before.saturating_sub(1), Some(now));
        }
        loop {
            let frame = make(self.windows.map(|window| Some(pane(window?, world, self.blur))));
            // A finer level must fit with room to spare, or the picture would flicker between two.
            let most = if self.blur < before { most / 3 * 2 } else { most };
            if weigh(&frame) <= most || self.blur == MOST_BLUR {
                return frame;
            }
            self.blur += 1;
        }
    }
}

fn pane(window: Window, world: Extent, blur: u8) -> Pane {
    let home = area::whole(world.size);
    let (whole, top, over): (_, _, fn(Area, u8) -> Pane) = match world.is_endless {
        true => (area::ENDLESS, MAX_ENDLESS_LEVEL, Pane::over_endless),
        false => (home, MAX_LEVEL, Pane::over),
    };
    let Some(pixels) = window.pixels else {
        let wanted = area::overlap(window.area.unwrap_or(whole), whole);
        return wanted.map(|it| over(it, 0)).unwrap_or_default();
    };
    let all = over(whole, 0);
    if all.columns.saturating_mul(all.rows) <= if blur == 0 { FEW_CHUNKS } else { 1 } {
        return all;
    }
    let wanted = window.area.unwrap_or(world.bounds.into_iter().fold(home, area::around));
    // A view that is not aligned with the cells shows a part of one more on each side.
    let fits = |cells: u32, pixels: u32, level: u8| cells.saturating_sub(2) >> level <= pixels;
    let level = (0..top).find(|level| {
        fits(wanted.width, pixels.width, *level) && fits(wanted.height, pixels.height, *level)
    });
    let level = (level.unwrap_or(top) + blur).min(top);
    let margin = MARGIN << level;
    let wider = Area {
        x: wanted.x.saturating_sub_unsigned(margin),
        y: wanted.y.saturating_sub_unsigned(margin),
        width: wanted.width.saturating_add(2 * margin),
        height: wanted.height.saturating_add(2 * margin),
    };
    area::overlap(wider, whole).map(|it| over(it, level)).unwrap_or_default()
}
