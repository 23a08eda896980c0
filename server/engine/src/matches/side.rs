//! One team: its seat, its plan, and the changes that it can take back.

use lifepool_protocol::ComputerLevel;
use serde::{Deserialize, Serialize};

use crate::cells::Cell;

const MOST_UNDOS: usize = 64;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Side {
    /// Nothing until its seat has been used.
    pub(super) name: Option<String>,
    pub(super) computer: Option<ComputerLevel>,
    pub(super) is_ready: bool,
    pub(super) plan: Vec<Cell>,
    #[serde(skip)]
    pub(super) earlier: Vec<Vec<Cell>>,
    #[serde(skip)]
    pub(super) undone: Vec<Vec<Cell>>,
    #[serde(skip)]
    last_stroke: Option<u64>,
}

impl Side {
    /// Changes with the same `stroke` that follow each other are taken back together.
    pub(super) fn change_plan(&mut self, plan: Vec<Cell>, stroke: Option<u64>) {
        if plan == self.plan {
            return;
        }
        let old = std::mem::replace(&mut self.plan, plan);
        if stroke.is_none() || stroke != self.last_stroke {
            self.earlier.push(old);
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDOS));
        }
        (self.undone, self.last_stroke) = (Vec::new(), stroke);
    }

    /// Returns whether there was anything to undo, or to redo.
    pub(super) fn reverse(&mut self, is_redo: bool) -> bool {
        let Self { plan, earlier, undone, last_stroke, .. } = self;
        let (from, to) = if is_redo { (undone, earlier) } else { (earlier, undone) };
        *last_stroke = None;
        from.pop().map(|other| to.push(std::mem::replace(plan, other))).is_some()
    }

    /// Gives up its plan, and begins anew.
    pub(super) fn end_round(&mut self) -> Vec<Cell> {
        let fresh = Self { name: self.name.take(), computer: self.computer, ..Self::default() };
        std::mem::replace(self, fresh).plan
    }
}
