//! Pattern files.

mod rle;
mod text;

use lifepool_protocol::{Edges, ErrorCode::BadPattern, Refusal, Size};

use crate::grid::Grid;
use crate::rules::Ruleset;
pub use text::decode_text;

/// The cells of a pattern file, and what it says about their world.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// As large as the declared box, or as the cells if they overflow it.
    grid: Grid,
    rule: Option<String>,
    surface: Option<String>,
}

impl Pattern {
    /// Reads RLE whose cells span at most `max_side` each way.
    ///
    /// `rules` are those that the cells are meant for, where the file names none.
    pub fn read(file: &[u8], rules: Option<&Ruleset>, max_side: u32) -> Result<Self, Refusal> {
        rle::read(&decode_text(file), rules, max_side)
    }

    /// The size of its box.
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// The rules that the file names, or Life.
    pub fn rules(&self) -> Result<Ruleset, Refusal> {
        Ruleset::parse(self.rule.as_deref().unwrap_or("Life"))
    }

    /// The world that the rule's suffix asks for, such as `:T100,100` or `:P30,20`.
    pub fn surface(&self) -> Result<Option<(Size, Edges)>, Refusal> {
        let parse = |text: &str| {
            let edges = match text.get(..1)? {
                "P" | "p" => Edges::Dead,
                "T" | "t" => Edges::Wrap,
                _ => return None,
            };
            let (width, height) = text[1..].split_once(',').unwrap_or((&text[1..], &text[1..]));
            let side = |text: &str| text.trim().parse().ok().filter(|side| *side > 0);
            Some((Size { width: side(width)?, height: side(height)? }, edges))
        };
        let Some(text) = &self.surface else { return Ok(None) };
        parse(text).map(Some).ok_or_else(|| {
            BadPattern.because(format!(
                "The surface {text:?} is not supported: a world is a plain torus such as \
                 :T100,100 or a plane such as :P30,20."
            ))
        })
    }

    /// A grid of `size` with the pattern's box in its middle, unless that would cut cells off.
    pub fn centred_in(&self, size: Size) -> Result<Grid, Refusal> {
        let own = self.size();
        let margin = |outer: u32, inner: u32| (outer as i32 - inner as i32).div_euclid(2);
        let (left, top) = (margin(size.width, own.width), margin(size.height, own.height));
        let grid = self.grid.reframed(-left, -top, size);
        if left.min(top) < 0 && grid.occupied() < self.grid.occupied() {
            return Err(
                BadPattern.because(format!("The pattern is {own}, too big for a {size} world."))
            );
        }
        Ok(grid)
    }
}
