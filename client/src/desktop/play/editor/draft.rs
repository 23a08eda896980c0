//! Figures that wait, so that they can land in one generation.

use lifepool_protocol::limits::{MAX_FIGURES, MAX_REQUEST_BYTES};
use lifepool_protocol::{Area, Figure, encode};

use super::shift;
use crate::desktop::render::Cell;

/// Room for the fields around the figures.
const ENVELOPE_BYTES: usize = 256;

/// A larger request would cost the connection.
pub(super) fn fit_in_request(figures: &[Figure]) -> bool {
    figures.len() <= MAX_FIGURES && encode(&figures).len() + ENVELOPE_BYTES <= MAX_REQUEST_BYTES
}

/// One use of a tool.
#[derive(Clone, Default)]
pub(crate) struct Step {
    pub(crate) figures: Vec<Figure>,
    /// The world's origin when it was drawn.
    pub(crate) origin: Cell,
    /// Where it took the selection's box from, and where to.
    pub(crate) moved: Option<[Area; 2]>,
}

#[derive(Default)]
pub(crate) struct Draft {
    /// What the tools draw comes here.
    pub(super) is_on: bool,
    pub(super) steps: Vec<Step>,
}

impl Draft {
    pub(crate) fn is_on(&self) -> bool {
        self.is_on
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// In a world with this origin. The steps keep what a resize cuts off, in case that is undone.
    pub(crate) fn figures(&self, origin: Cell, world: Area) -> Vec<Figure> {
        let shifted = |step: &Step| {
            let by = shift::between(step.origin, origin);
            step.figures.clone().into_iter().flat_map(move |it| shift::figure(it, by, world))
        };
        self.steps.iter().flat_map(shifted).collect()
    }
}
