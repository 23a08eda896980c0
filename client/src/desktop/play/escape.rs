//! Decides whether an Escape that finds nothing open clears the world.
//! `protocol/tests/vectors/escape.json` has examples.

use super::quiet_period::QuietPeriod;

#[derive(Debug, PartialEq)]
pub(super) enum Escape {
    Clear,
    Held,
    Ignored,
}

#[derive(Default)]
pub(super) struct EscapeGuard {
    after_backing_out: QuietPeriod,
    /// More clears would bury the one that the notice's Undo should take back.
    after_clearing: QuietPeriod,
    is_full_screen: bool,
    /// The first press in full screen is most likely meant to leave it.
    has_just_entered: bool,
}

impl EscapeGuard {
    /// Something was closed, cancelled or left, by Escape or otherwise.
    pub(super) fn backed_out(&mut self, now: f64) {
        self.after_backing_out.start(now);
    }

    /// The player changed the world, so there may be something to clear again.
    pub(super) fn edited(&mut self) {
        self.after_clearing = QuietPeriod::default();
    }

    pub(super) fn set_full_screen(&mut self, is_on: bool, now: f64) {
        if std::mem::replace(&mut self.is_full_screen, is_on) != is_on {
            self.has_just_entered = is_on;
            self.backed_out(now);
        }
    }

    pub(super) fn press(&mut self, now: f64) -> Escape {
        if std::mem::take(&mut self.has_just_entered) {
            self.backed_out(now);
        }
        if self.after_backing_out.holds_back(now) {
            return Escape::Held;
        }
        if self.after_clearing.holds_back(now) {
            return Escape::Ignored;
        }
        self.after_clearing.start(now);
        Escape::Clear
    }
}
