//! All that waits for the network. It runs on other threads, which wake the window.

mod api;
mod pictures;
mod remote;

use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use eframe::egui::Context;

pub(super) use api::{Api, Progress, WorldApi, query_for};
pub(super) use pictures::Pictures;
pub(super) use remote::{Remote, Seen, Status, Ticket};

/// Work on a thread of its own. Dropping it drops the outcome.
pub(super) struct Pending<T>(Receiver<T>);

impl<T: Send + 'static> Pending<T> {
    pub(super) fn start(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (ctx, (sender, receiver)) = (ctx.clone(), sync_channel(1));
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                ctx.request_repaint();
            }
        });
        Self(receiver)
    }

    pub(super) fn poll(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// Empties `slot` once its work is done.
    pub(super) fn finish(slot: &mut Option<Self>) -> Option<T> {
        slot.as_ref()?.poll().inspect(|_| *slot = None)
    }
}

/// Lets a value through when it has changed, but not too often.
pub(super) struct Throttle<T> {
    passed: Option<(T, Instant)>,
}

impl<T> Default for Throttle<T> {
    fn default() -> Self {
        Self { passed: None }
    }
}

impl<T: Clone + PartialEq> Throttle<T> {
    /// Wakes the window for a change that has to wait.
    pub(super) fn passes(&mut self, ctx: &Context, value: &T, gap_ms: u64) -> bool {
        if let Some((passed, at)) = &self.passed {
            if passed == value {
                return false;
            }
            if let Some(wait) = Duration::from_millis(gap_ms).checked_sub(at.elapsed()) {
                ctx.request_repaint_after(wait);
                return false;
            }
        }
        self.passed = Some((value.clone(), Instant::now()));
        true
    }
}
