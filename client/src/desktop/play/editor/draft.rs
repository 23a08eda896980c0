//! Figures that wait, so that they can land in one generation.

use lifepool_protocol::limits::{MAX_FIGURES, MAX_REQUEST_BYTES};
use lifepool_protocol::{Figure, encode};

/// Room for the fields around the figures.
const ENVELOPE_BYTES: usize = 256;

/// A larger request would cost the connection.
pub(super) fn fit_in_request(figures: &[Figure]) -> bool {
    figures.len() <= MAX_FIGURES && encode(&figures).len() + ENVELOPE_BYTES <= MAX_REQUEST_BYTES
}

/// While it is on, the figures of each use of a tool.
#[derive(Default)]
pub(crate) struct Draft(Option<Vec<Vec<Figure>>>);

impl Draft {
    /// An empty one.
    pub(super) fn new(is_on: bool) -> Self {
        Self(is_on.then(Vec::new))
    }

    pub(crate) fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_ref().is_none_or(Vec::is_empty)
    }

    pub(super) fn figures(&self) -> Vec<Figure> {
        self.0.as_deref().unwrap_or_default().concat()
    }

    pub(super) fn push(&mut self, step: Vec<Figure>) {
        self.0.get_or_insert_default().push(step);
    }

    pub(super) fn pop(&mut self) {
        self.0.as_mut().map(Vec::pop);
    }

    /// Empties it, and gives what it held.
    pub(super) fn take(&mut self) -> Vec<Figure> {
        self.0.as_mut().map(std::mem::take).unwrap_or_default().concat()
    }
}
