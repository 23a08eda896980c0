//! Shows how far a long run has come, and hears Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::{consts::SIGINT, flag};

/// A run that ends sooner shows no progress.
const SHORT_RUN: Duration = Duration::from_millis(500);

pub(super) struct Progress {
    /// It shows only on a terminal.
    bar: ProgressBar,
    is_interrupted: Arc<AtomicBool>,
}

impl Progress {
    /// From now on, only a second Ctrl-C ends the process.
    pub(super) fn start(generations: u64) -> anyhow::Result<Self> {
        let is_interrupted = Arc::<AtomicBool>::default();
        flag::register_conditional_default(SIGINT, is_interrupted.clone())?;
        flag::register(SIGINT, is_interrupted.clone())?;
        let style = ProgressStyle::with_template(
            "{wide_bar} {human_pos} of {human_len} generations in {elapsed}",
        )?;
        Ok(Self { bar: ProgressBar::new(generations).with_style(style), is_interrupted })
    }

    /// An error if the run is to stop here.
    pub(super) fn report(&self, done: u64) -> anyhow::Result<()> {
        if self.bar.elapsed() > SHORT_RUN {
            self.bar.set_position(done);
        }
        anyhow::ensure!(!self.is_interrupted.load(Ordering::Relaxed), "The run was interrupted");
        Ok(())
    }

    pub(super) fn warn(&self, text: &str) {
        self.bar.suspend(|| eprintln!("lifepool: {text}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
