//! Where a pattern lies in a world, and the bounded world that its rule may ask for.

use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Edges, ErrorCode::BadPattern, Refusal, Size};

use super::Pattern;
use crate::grid::Grid;

impl Pattern {
    /// The world that the rule's suffix asks for, such as `:T100,100` or `:P30,20`, with the
    /// pattern where Golly puts it.
    pub fn on_its_surface(&self) -> Result<Option<(Grid, Edges)>, Refusal> {
        let Some((size, edges)) = self.surface()? else { return Ok(None) };
        Ok(Some((self.placed(size, self.corner_on(size))?, edges)))
    }

    /// A grid of `size` with the pattern's box in its middle, unless that would cut cells off. If
    /// that is the size of its own surface, the pattern lies where it does there.
    pub fn centred_in(&self, size: Size) -> Result<Grid, Refusal> {
        if let Ok(Some((surface, _))) = self.surface()
            && surface == size
            && let Ok(grid) = self.placed(size, self.corner_on(size))
        {
            return Ok(grid);
        }
        let own = self.size();
        let margin = |outer: u32, inner: u32| (outer as i32 - inner as i32).div_euclid(2);
        self.placed(size, [margin(size.width, own.width), margin(size.height, own.height)])
    }

    /// The same cells in a box whose middle is that of their surface, if they have one. Whoever
    /// centres that box there puts them in their places.
    pub fn balanced_on_its_surface(&self) -> Option<Self> {
        let (grid, _) = self.on_its_surface().ok()??;
        let (surface, own) = (grid.size(), self.size());
        let margin = |start: i32, inner: u32, outer: u32| {
            start.min(outer as i32 - inner as i32 - start).max(0)
        };
        let [left, top] = self.corner_on(surface);
        let [x, y] =
            [margin(left, own.width, surface.width), margin(top, own.height, surface.height)];
        let size =
            Size { width: surface.width - 2 * x as u32, height: surface.height - 2 * y as u32 };
        let mut meta = self.meta.clone();
        meta.position = Some([x - surface.width as i32 / 2, y - surface.height as i32 / 2]);
        Some(Self { grid: grid.reframed(x, y, size), meta })
    }

    fn surface(&self) -> Result<Option<(Size, Edges)>, Refusal> {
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
        let Some(text) = &self.meta.surface else { return Ok(None) };
        let (size, edges) = parse(text).ok_or_else(|| {
            BadPattern.because(format!(
                "The surface {text:?} is not supported: a world is a plain torus such as \
                 :T100,100 or a plane such as :P30,20."
            ))
        })?;
        Ok(Some((size.checked(MAX_SIDE)?, edges)))
    }

    /// Where Golly puts the top left of the box.
    fn corner_on(&self, surface: Size) -> [i32; 2] {
        let middle = |size: Size| [size.width as i32 / 2, size.height as i32 / 2];
        let [x, y] = self.meta.position.unwrap_or(middle(self.size()).map(|half| -half));
        let [left, top] = middle(surface);
        [left + x, top + y]
    }

    fn placed(&self, size: Size, [left, top]: [i32; 2]) -> Result<Grid, Refusal> {
        let (grid, own) = (self.grid.reframed(-left, -top, size), self.size());
        if grid.occupied() == self.grid.occupied() {
            return Ok(grid);
        }
        Err(BadPattern.because(if own.width <= size.width && own.height <= size.height {
            format!("The pattern's position puts some of its cells outside its {size} world.")
        } else {
            format!("The pattern is {own}, too big for a {size} world.")
        }))
    }
}
