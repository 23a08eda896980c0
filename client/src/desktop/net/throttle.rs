//! Lets a value through when it has changed, but not too often.

use std::time::{Duration, Instant};

use eframe::egui::Context;

#[derive(Default)]
pub(crate) struct Throttle<T>(Option<(T, Instant)>);

impl<T: Clone + PartialEq> Throttle<T> {
    /// Wakes the window for a change that has to wait.
    pub(crate) fn passes(&mut self, ctx: &Context, value: &T, gap_ms: u64) -> bool {
        if let Some((passed, at)) = &self.0 {
            if passed == value {
                return false;
            }
            if let Some(wait) = Duration::from_millis(gap_ms).checked_sub(at.elapsed()) {
                ctx.request_repaint_after(wait);
                return false;
            }
        }
        self.0 = Some((value.clone(), Instant::now()));
        true
    }
}
