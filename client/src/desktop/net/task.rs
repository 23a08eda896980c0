//! Work on another thread.

use std::sync::mpsc::{Receiver, sync_channel};

use eframe::egui::Context;

/// It wakes the window when it is done. Dropping it drops the outcome.
pub(crate) struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub(crate) fn start(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (ctx, (sender, receiver)) = (ctx.clone(), sync_channel(1));
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                ctx.request_repaint();
            }
        });
        Self(receiver)
    }

    pub(crate) fn poll(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// Empties `slot` once its work is done.
    pub(crate) fn finish(slot: &mut Option<Self>) -> Option<T> {
        slot.as_ref()?.poll().inspect(|_| *slot = None)
    }
}
